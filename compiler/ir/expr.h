/* The IR: a graph of expressions in which equal expressions are one node, so that comparing
 * pointers compares values. A set has no width here; lowering splits it into words.
 *
 * Every function is planned as if the first side were to move. Lowering turns its constant
 * squares and directions for the side that really is. */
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
    TYPE_PIECES,     /* a choice: a constant set of values, or a variable that planning will */
    TYPE_DIRECTIONS, /* replace by one. No symbolic choice is left in a finished plan. */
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

/* A set of things that can stand on a square of the function's state: bit 0 is nothing, then come
 * the pieces of the side to move, then those of the other side. */
typedef uint64_t Contents;

typedef struct Expr Expr;
typedef struct Function Function;
typedef struct Table Table;

struct Expr {
    Op op;
    Type type;
    int64_t number;
    const Bits *bits; /* of a constant set or choice */
    const char *name; /* of a variable or a named value; a hint for the reader */
    Function *function;
    const Table *table;
    int count;
    Expr *const *operands;
    Expr *domain; /* of a variable: cells, or a constant choice, known to hold it; or NULL */

    /* The rest is derived when the node is made. */
    int id;
    int free_count;
    Expr *const *free;  /* the variables that it depends on */
    Contents may;       /* a set holds no square with any other content */
    Contents must;      /* and it holds every square with one of these */
    bool single;        /* it has exactly one member */
    bool heavy;         /* it loops, calls or emits */
    int cost;           /* rough work, in instructions */
    double probability; /* rough chance that it is true, or that a square is in it */
    int search;         /* the last that has been here */
    Expr *negation;     /* remembered by expr_not */
};

typedef struct {
    int files, ranks;
} Vector;

typedef struct {
    Arena *arena;
    const Game *game;
    Expr *state;       /* the parameter that OP_CELLS reads */
    Contents contents; /* all of them */
    Contents unique;   /* those that stand on exactly one square of `state` */
    Expr *yes, *no, *everywhere, *nowhere;

    int vector_count; /* the game's directions, then those that planning has needed */
    Vector vectors[BITS_MAX];

    HashTable nodes; /* every node, by its shape */
    int node_count;
    int searches;
    int64_t work_left;
    jmp_buf *too_large; /* where to go when that runs out */
} Graph;

typedef struct {
    Expr **items;
    int count;
} ExprList;

void graph_open(Graph *graph, Arena *arena, const Game *game, jmp_buf *too_large);
void graph_spend(Graph *graph, int work);
_Noreturn void graph_give_up(Graph *graph);

/* The graph's node with this shape, or NULL. */
const Expr *graph_find(const Graph *graph, const Expr *shape);

/* The node with this shape, with no simplifying. compiler/ir/build.h is the usual way. */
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
    return expr->op == OP_FOLD || expr->op == OP_SETTLE || expr->op == OP_BATCH;
}

static inline bool type_is_choice(Type type)
{
    return type == TYPE_PIECES || type == TYPE_DIRECTIONS;
}

void list_push(Graph *graph, ExprList *list, Expr *expr);
bool list_has(ExprList list, const Expr *expr);

/* The operands of `expr` if it is an `op`, and otherwise `expr` alone. Do not push onto it. */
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
