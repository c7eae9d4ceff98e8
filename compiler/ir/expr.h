/* The intermediate representation (IR). This folder takes requests for nodes, and gives a graph of
 * simplified, hash-consed expressions: equal expressions are one node, so that comparing pointers
 * compares values. A set of squares has no fixed width until lowering splits it into words.
 *
 * It assumes that the first side is to move. Lowering mirrors or rotates constant squares and
 * directions for the side that really is. */
#ifndef WYL_IR_EXPR_H
#define WYL_IR_EXPR_H

#include "compiler/ir/ops.h"
#include "compiler/support/hash_table.h"
#include "runtime/game.h"

#include <setjmp.h>

typedef enum {
    TYPE_BOOL,
    TYPE_NUMBER,
    TYPE_SQUARE,
    TYPE_PIECE,
    TYPE_DIRECTION,
    TYPE_SET,
    TYPE_PIECES,     /* a choice: a constant set of values, or a symbolic variable that */
    TYPE_DIRECTIONS, /* planning replaces with one */
    TYPE_STATE,
    TYPE_RESULT, /* where a state is to be stored */
    TYPE_MOVE,
    TYPE_LIST,
    TYPE_BATCH,
    TYPE_ARRAY,
    TYPE_ENTRY,
    TYPE_WORD,
    TYPE_TUPLE
} Type;

/* How the values of a loop's body combine. FOLD_FIRST takes the first that is not 0. */
typedef enum { FOLD_ANY, FOLD_UNION, FOLD_SUM, FOLD_MAX, FOLD_FIRST } Fold;

/* A set of possible contents of a square in the function's state. Bit 0 means empty. Then come the
 * kinds of piece of the side to move, and then those of the other side. */
typedef uint64_t Contents;

typedef struct Expr Expr;
typedef struct Function Function;
typedef struct Table Table;

struct Expr {
    Op op;
    Type type;
    int64_t number;   /* its meaning depends on the operation: see ops.h */
    const Bits *bits; /* of a constant set or choice */
    const char *name; /* only for readable output; may be NULL, except of a variable */
    Function *function;
    const Table *table;
    int count;
    Expr *const *operands;
    Expr *domain; /* of a variable: OP_CELLS or a constant choice that contains it, or NULL */

    /* The remaining fields are derived when the node is created. */
    int id;
    int free_count;
    Expr *const *free;  /* the variables that it depends on */
    Contents may;       /* of a set: each of its squares has one of these contents */
    Contents must;      /* of a set: it includes every square with one of these contents */
    bool single;        /* of a set: it has exactly one member */
    bool scarce;        /* of a set: it has no more than one member, because of `may` */
    bool heavy;         /* it contains a loop, a call, a side effect or an OP_OFFSET */
    int cost;           /* estimated, in instructions */
    double probability; /* estimated: that it is true, or that a given square is in it */
    int search;         /* the last search that visited it */
    Expr *negation;     /* cached by expr_not */
};

typedef struct {
    int files, ranks;
} Vector;

typedef struct {
    Arena *arena;
    const Game *game;
    int square_count;  /* not counting holes in the board */
    Expr *state;       /* the parameter that OP_CELLS reads */
    Contents contents; /* every possible content */
    Contents unique;   /* the pieces that are on exactly one square of `state` */
    Contents scarce;   /* the other pieces that are on no more than one */
    Expr *yes, *no, *everywhere, *nowhere; /* true, false, all squares, the empty set */

    int vector_count; /* the game's directions, then those that planning has added */
    Vector vectors[BITS_MAX];

    HashTable nodes; /* every node, by its shape */
    int node_count;
    int searches;
    int64_t work_left;
    jmp_buf *too_large; /* the target of a longjmp when a limit is passed */
} Graph;

typedef struct {
    Expr **items;
    int count;
} ExprList;

static inline uint64_t hash_mix(uint64_t hash, uint64_t value)
{
    hash = (hash ^ value) * 0x9e3779b97f4a7c15U;
    return hash ^ hash >> 29;
}

void graph_open(Graph *graph, Arena *arena, const Game *game, jmp_buf *too_large);
/* Counts work against a limit, past which it gives up: it jumps to `too_large`. */
void graph_spend(Graph *graph, int work);
_Noreturn void graph_give_up(Graph *graph);

/* The graph's node with this shape, or NULL. */
const Expr *graph_find(const Graph *graph, const Expr *shape);

/* The node with this shape, created if it is new. It does not simplify; build.h does. */
Expr *expr_intern(Graph *graph, Expr shape);
Expr *expr_node(Graph *graph, Op op, Type type, int64_t number, int count, Expr *const *operands);
#define EXPR_NODE(graph, op, type, number, ...)                                                    \
    expr_node(graph, op, type, number, sizeof((Expr *[]){__VA_ARGS__}) / sizeof(Expr *),           \
              (Expr *[]){__VA_ARGS__})

Expr *expr_variable(Graph *graph, Type type, const char *name);
Expr *expr_variable_within(Graph *graph, const char *name, Expr *domain);
Expr *expr_constant(Graph *graph, Type type, int64_t number);
Expr *expr_constant_set(Graph *graph, Type type, const Bits *members);

bool expr_depends(const Expr *expr, const Expr *variable);
bool expr_contains(Graph *graph, Expr *expr, const Expr *part);
/* Its distinct nodes that have this operation. */
ExprList expr_find_all(Graph *graph, Expr *expr, Op op);

static inline bool expr_is_constant(const Expr *expr, int64_t number)
{
    return expr->op == OP_CONSTANT && !expr->bits && expr->number == number;
}

static inline bool expr_is_reach(const Expr *expr)
{
    return expr->op == OP_STEP || expr->op == OP_RAY || expr->op == OP_FLOOD;
}

/* Is its first operand a variable that it binds in its last? */
static inline bool expr_binds(const Expr *expr)
{
    return expr->op == OP_FOLD || expr->op == OP_FOR || expr->op == OP_FIXPOINT ||
           expr->op == OP_BATCH;
}

static inline bool type_is_choice(Type type)
{
    return type == TYPE_PIECES || type == TYPE_DIRECTIONS;
}

/* Gives a node a name for the generated code to use, unless it is a leaf or has one. */
static inline Expr *expr_suggest_name(Expr *expr, const char *name)
{
    if (!expr->name && expr->count > 0)
        expr->name = name;
    return expr;
}

void list_push(Graph *graph, ExprList *list, Expr *expr);
bool list_has(ExprList list, const Expr *expr);

/* The operands of `expr` if it is an `op`, and otherwise `expr` alone. The list must not grow. */
ExprList expr_parts(Graph *graph, Op op, Expr *expr);

/* A map from nodes to pointers. Zeroed, it maps every node to NULL. */
typedef HashTable ExprMap;

/* A HashTable cannot hold NULL, so the address of this is stored in its place. */
extern const char map_null;

static inline void *map_get(const ExprMap *map, const Expr *key)
{
    void *value = hash_table_get(map, (uint64_t)key->id);
    return value == &map_null ? NULL : value;
}

void map_put(Graph *graph, ExprMap *map, const Expr *key, void *value);
/* Marks a node as visited. False if it was marked already. */
bool map_visit(Graph *graph, ExprMap *visited, Expr *expr);

#endif
