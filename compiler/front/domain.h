/* A game's rules after checking: names are resolved, every variable has a sort (square, piece or
 * direction) and a binder, shorthand is expanded, and no definition is recursive. Conditions are
 * formulas of first-order logic over one position.
 *
 * A condition is evaluated from one side's viewpoint, initially that of the side to move. `own`
 * means that side, and a constant square, region or direction is as that side sees it. A variable
 * holds an absolute value, so it keeps its meaning when FORMULA_OPPONENT switches the viewpoint. */
#ifndef WYL_FRONT_DOMAIN_H
#define WYL_FRONT_DOMAIN_H

#include "compiler/support/span.h"
#include "runtime/game.h"

typedef struct Formula Formula;
typedef struct Query Query;

/* A variable ranges over game_values() of its sort. */
typedef struct {
    const char *name;
    Sort sort;
    int index; /* unique within its query, clause or line, where parameters and slots come first */
    Span span;
} Variable;

typedef enum { TERM_ANY, TERM_CONSTANT, TERM_VARIABLE } TermKind;

/* An argument of a formula. TERM_ANY, the wildcard, occurs only where a comment below allows it;
 * elsewhere `_` has become a fresh variable. */
typedef struct {
    TermKind kind;
    Sort sort;
    int value;
    const Variable *variable;
} Term;

typedef enum { OWNER_ANY, OWNER_OWN, OWNER_ENEMY } Owner;

/* A set comprehension: the values of `variable` that satisfy `condition`, which may also use the
 * variables of the enclosing scope. */
typedef struct {
    const Variable *variable;
    const Formula *condition;
} Selection;

typedef enum {
    NUMBER_CONSTANT, /* value */
    NUMBER_COUNTER,  /* counter `value`, of `owner` if each side has one */
    NUMBER_COUNT,    /* how many values `selection` has */
    NUMBER_SUM,      /* of `left`, over the values of `selection` */
    NUMBER_WORTH,    /* of `piece` */
    NUMBER_FILE,     /* of the one argument, from 1, as the side sees it */
    NUMBER_RANK,     /* likewise */
    NUMBER_CALL,     /* the number that `query` names, of `arguments` */
    NUMBER_ADD,      /* left + right */
    NUMBER_SUBTRACT, /* left - right */
    NUMBER_ABS,      /* of left */
    NUMBER_MIN,      /* of left and right */
    NUMBER_MAX,      /* likewise */
    NUMBER_STEPS     /* the entry of `steps` for an offset of left files and right ranks */
} NumberKind;

typedef struct Number {
    NumberKind kind;
    int value;
    Owner owner;
    Selection selection;
    Term piece;
    const struct Number *left, *right;
    int count;
    const Term *arguments;
    const Query *query;
    const uint8_t *steps; /* by measure_offset_index */
} Number;

typedef enum {
    FORMULA_TRUE,
    FORMULA_AND,      /* every one of `parts` */
    FORMULA_OR,       /* some one of `parts` */
    FORMULA_NOT,      /* not `body` */
    FORMULA_OPPONENT, /* `body`, as the other side sees it, and as if it were to move */
    FORMULA_EXISTS,   /* `body`, for some values of `variables` */
    FORMULA_AT,       /* `owner`'s `piece` stands on `a`. TERM_ANY is any real piece; PIECE_NONE
                         stands on every empty square, and has no owner but OWNER_ANY */
    FORMULA_IN,       /* `a` is one of `values` */
    FORMULA_EQUAL,    /* `a` is `b` */
    FORMULA_STEP,     /* `b` is one step from `a` in `direction` */
    FORMULA_RAY,      /* `b` is one or more steps from `a` in `direction`, and every square
                         between them is one of `through` */
    FORMULA_PATH,     /* `b` is none or more steps from `a`, each in one of the directions `values`,
                         and every square of the path, ends too, is one of `through` */
    FORMULA_FLAG,     /* flag `index` stands on `a` */
    FORMULA_CALL,     /* `query` holds of `arguments` */
    FORMULA_LESS,     /* left < right */
    FORMULA_SAME,     /* left = right */
    FORMULA_CAN,      /* action `index` has a move, whatever its priority and whether or not the
                         game is over; with index -1, there is a legal move. If there is a `query`,
                         it must hold after the move's effects, seen by the side that moved */
    FORMULA_LAST,     /* the last move was of action `index`, with `arguments` in its slots (some
                         TERM_ANY; a member, for a set). Only goals depend on it */
    FORMULA_PLAYING   /* the side is side `index` */
} FormulaKind;

struct Formula {
    FormulaKind kind;
    Span span;
    int count; /* of parts, variables or arguments */
    const Formula *const *parts;
    const Variable *const *variables;
    const Term *arguments;
    const Formula *body;
    const Query *query;
    const Number *left, *right;
    Term a, b, piece, direction;
    Owner owner;
    Selection through;
    Bits values;
    int index;
};

struct Query {
    const char *name;
    Span span;
    int parameter_count;
    const Variable *const *parameters;
    int variable_count; /* with the parameters */
    const Formula *body;
    const Number *number; /* in place of a body, for a `number` rule */
    bool reads_last;      /* it depends on FORMULA_LAST */
};

/* Is it a condition on one or two squares, which can be read as a set of squares? */
static inline bool query_is_set(const Query *query)
{
    int count = query->parameter_count;
    return query->body && !query->reads_last && (count == 1 || count == 2) &&
           query->parameters[0]->sort == SORT_SQUARE &&
           query->parameters[count - 1]->sort == SORT_SQUARE;
}

typedef enum {
    EFFECT_MOVE,   /* the piece on `from` goes to `to`, and replaces whatever stood there */
    EFFECT_PUT,    /* `owner`'s `piece` replaces whatever stands on `squares`. With TERM_ANY, the
                      pieces that stand there keep their kind and change hands */
    EFFECT_REMOVE, /* `squares` are emptied */
    EFFECT_FLAG,   /* flag `index` is set on `squares` */
    EFFECT_UNFLAG, /* or cleared */
    EFFECT_SET,    /* counter `index` (`owner`'s, if each side has one) becomes `number` */
    EFFECT_ADD     /* it changes by `number`, which is 1 or -1; but it does not fall from 0 */
} EffectKind;

/* Effects are applied in order, but their conditions and numbers are all evaluated in the state
 * before the move; or for those marked `afterwards`, which come last, in the state that the other
 * effects leave. Their free variables are slots. The set slot may occur only as the `b` of a
 * FORMULA_EQUAL, which then tests whether `a` is a member. */
typedef struct {
    EffectKind kind;
    Span span;
    Selection squares;        /* for PUT, REMOVE, FLAG and UNFLAG */
    const Formula *condition; /* for MOVE, SET and ADD; FORMULA_TRUE if there is none */
    Term from, to, piece;
    Owner owner; /* OWNER_OWN or OWNER_ENEMY */
    int index;
    const Number *number;
    bool afterwards;
} Effect;

/* How a clause fills its set slot: the one slot that may hold several squares, such as captures. */
typedef enum {
    GATHER_NONE,  /* no slot holds a set */
    GATHER_WHERE, /* the set is `members`, given the other slots. `when` does not use the slot */
    GATHER_CHAIN  /* see Chain */
} Gathering;

/* A multiple jump, as in checkers. The clause's `when` describes one hop, in which the set slot is
 * a single square. The piece on slot `from` goes to slot `to` and hops on from there, with its
 * other slots unchanged, and with nothing else on the board changed yet. No square is gathered
 * twice, so every chain ends. The move has the first `from`, the last `to` and all that was
 * gathered. */
typedef struct {
    int from, to;
    bool may_stop; /* or else it must hop for as long as it can */
    bool merged;   /* routes with the same slots are one move; or else each is a move of its own */
} Chain;

/* One `when` of an action or note. Each assignment of the slots that satisfies it is a move. */
typedef struct {
    Span span;
    const char *label;            /* or NULL */
    const Variable *const *slots; /* slot i has index i; the set slot has SORT_SQUARE here */
    int variable_count;           /* with the slots */
    const Formula *when;
    Gathering gathering;
    Selection members;
    Chain chain;
    int effect_count;
    const Effect *effects;
    const Formula *leaving; /* must hold after the effects, seen by the side that moved */
} Clause;

/* A kind of move, whose parameters are called slots. A note has the same form but only observes the
 * position: it has one clause, with no effects and no chain. */
typedef struct {
    const Signature *signature;
    Span span;
    int set_slot; /* or -1 */
    int clause_count;
    const Clause *clauses;
    int tier;     /* its moves are legal only if no action of a lower tier has a move */
    bool longest; /* only its moves with the largest set are legal */
} Action;

/* A mark on squares, such as a castling right. After a move's effects the turn passes, and the flag
 * is cleared wherever `kept_while` is false for the new side to move. `kept_while` depends on no
 * flag and on no FORMULA_CAN. */
typedef struct {
    const Query *kept_while; /* of one square */
    bool for_one_move;       /* every move clears it, before the move's effects */
} Flag;

typedef struct {
    Transform transform;
    const Query *when; /* the states in which it holds */
    Span span;
} Symmetry;

typedef struct {
    const char *name;
    Sort sort;
    Bits members;
    bool of_game; /* declared by the game, not by a concept file */
} NamedSet;

/* Flags, actions, notes, goals and validity rules have the same indices as in `game`. */
typedef struct {
    Game game;
    const Source *source; /* the game's own file; rules from any other are inherited */
    Flag flags[FLAG_MAX];
    Action actions[ACTION_MAX];
    Action notes[NOTE_MAX];
    const Query *goals[GOAL_MAX]; /* for a goal with a `worth`, the query is always true */
    const Query *validity_rules[VALIDITY_RULE_MAX];
    const Query *end;  /* where it holds there is no legal move; may be NULL */
    const Query *draw; /* where it holds there is no legal move and no goal; may be NULL */
    const Query *won;  /* where it holds there is no goal; `end` holds or there is no move */
    bool counter_matters[COUNTER_MAX]; /* something other than its own update reads it */
    int symmetry_count;
    const Symmetry *symmetries;
    int query_count;
    const Query **queries; /* those of `query` rules, each after all that it calls */
    int number_count;
    const Query **numbers; /* those of `number` rules, likewise */
    int term_count;
    const Query *terms[TERM_MAX]; /* the queries and numbers that its `facts` rule lists */
    int set_count;
    NamedSet *sets; /* those of `set`, `region` and `directions` rules */
} Domain;

static inline bool domain_reads_counters(const Domain *domain)
{
    for (int i = 0; i < domain->game.counter_count; i++)
        if (domain->counter_matters[i])
            return true;
    return false;
}

#endif
