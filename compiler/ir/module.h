/* A module: the functions that planning has made, over one graph. */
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
    Function *sieves[2]; /* for queued calls, in lanes: a guard; or its value, for each side */
    Expr *body;          /* NULL while it is being planned */
    const char *text;    /* its definition in C, if that is given; the body is then a dummy */
    int size;            /* in nodes, once it has been written out */
    bool entry;          /* code outside the module calls it */
    bool shared;         /* it can serve whoever needs the same body */
    bool in_lanes;       /* it is straight-line code, to run on the columns of a block */
    Budget budget;
    bool hops;     /* it calls itself for each next hop of a chain */
    int only_side; /* 0, or 1 plus the side that is to move whenever it is called */
    bool per_side; /* it is hot enough to have a copy for each side */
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

/* Drops the functions that no entry needs, and puts callees before their callers where it can. */
void module_prune(Module *module);

/* The table with these entries, which is added if it is new. */
const Table *module_table(Module *module, Table table);

void module_print(Module *module, FILE *out);

#endif
