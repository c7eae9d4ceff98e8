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
    bool per_side; /* it is hot enough to be specialized for each side */
};

static inline bool function_takes_budget(const Function *function)
{
    return function->budget == BUDGET_PASSED;
}

struct Table {
    const char *name;
    bool of_bytes;
    int count;
    const Word *entries;
};

typedef struct {
    Graph graph;
    int function_count, table_count;
    Function **functions;
    const Table **tables;
} Module;

/* A function with no body yet, whose name starts with `stem`. */
Function *module_add(Module *module, const char *stem, Type result, ExprList parameters);

/* Drops the functions that no entry point reaches, and puts callees before callers where it can. */
void module_prune(Module *module);

/* The table with these entries, which is added if it is new. */
const Table *module_table(Module *module, Table table);

void module_print(Module *module, FILE *out);

#endif
