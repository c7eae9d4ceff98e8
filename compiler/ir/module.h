/* A module: the functions and tables of one graph. */
#ifndef WYL_IR_MODULE_H
#define WYL_IR_MODULE_H

#include "compiler/ir/expr.h"

#include <stdio.h>

/* How a function takes part in limiting a deep search; see compiler/plan/budget.h. */
typedef enum {
    BUDGET_UNDECIDED,
    BUDGET_NONE,
    BUDGET_PASSED, /* it takes its caller's budget as a parameter, and spends from it */
    BUDGET_OWNED   /* each call starts with a full budget */
} Budget;

/* How lowering trades speed for size. */
typedef enum {
    STYLE_INLINE, /* for libtcc, which inlines nothing: each operation is written out */
    STYLE_TABLES, /* steps, rays and operations on wide bitboards are helper functions */
    STYLE_SHIFTS, /* likewise, but only hot functions get tables of their own */
    STYLE_LOOPS   /* one loop over directions serves all steps and rays */
} CodeStyle;

struct Function {
    const char *name; /* a C identifier once it has a prefix; unique in its module */
    ExprList parameters;
    Type result;
    Function *prefilters[2]; /* SIMD code for queued calls: a guard, or the value for each side */
    Expr *body;              /* NULL while it is being planned */
    const char *text; /* its C definition, if that is given; the body is then a placeholder */
    int size;         /* in nodes; set by the C emitter */
    bool entry;       /* code outside the module calls it */
    bool shared;      /* planner_function may reuse it for an equal body */
    bool is_simd;     /* SIMD: straight-line code for several positions at once */
    Budget budget;
    bool hops;     /* it recurses for each hop of a chain */
    int only_side; /* 0, or 1 plus the side that is to move whenever it is called */
    bool is_hot;   /* no guard has rejected any position before it is called */
    bool is_rare;  /* it is so seldom called that it is better not inlined */
    bool per_side; /* it is hot enough to be specialized for each side */

    const char *stem;    /* of its name */
    const char *comment; /* what it computes, or NULL */
    const char *rule;    /* the text of the steps that it decides, or NULL */
    bool is_helper; /* OP_HELPER calls it. It takes no state, and headers share it by its stem */
};

/* Gives the function a comment, unless it has one. */
static inline Function *function_describe(Function *function, const char *comment)
{
    if (!function->comment)
        function->comment = comment;
    return function;
}

static inline bool function_takes_budget(const Function *function)
{
    return function->budget == BUDGET_PASSED;
}

struct Table {
    const char *name;
    bool of_bytes;
    int count;
    const Word *entries;
    const char *comment;
};

/* A set of squares or directions that the rules have named. */
typedef struct {
    const char *name;
    Sort sort;
    Bits members;
} SetName;

typedef struct {
    Graph graph;
    int function_count, table_count;
    Function **functions;
    const Table **tables;
    CodeStyle style;
    int common_directions; /* the game's own, as either side sees them, and their opposites */
    int set_name_count;
    SetName *set_names;
} Module;

/* Call it before planning. */
void module_set_style(Module *module, CodeStyle style);

/* A function with no body yet, whose name starts with `stem`. */
Function *module_add(Module *module, const char *stem, Type result, ExprList parameters);

/* Drops the functions that no entry point reaches, and puts callees before callers where it can. */
void module_prune(Module *module);

/* The table with these entries, which is added if it is new. Its name starts with the given one. */
const Table *module_table(Module *module, Table table);

void module_print(Module *module, FILE *out);

#endif
