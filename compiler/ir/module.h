/* A module: the functions that planning has made, over one graph. */
#ifndef WYL_IR_MODULE_H
#define WYL_IR_MODULE_H

#include "compiler/ir/expr.h"

#include <stdio.h>

struct Function {
    const char *name; /* a C identifier once it has a prefix; unique in its module */
    const char *about;
    ExprList parameters;
    Type result;
    Function *sieves[2]; /* for queued calls, in lanes: a guard; or its value, for each side */
    Expr *body;          /* NULL while it is being planned */
    const char *text;    /* its definition in C, if that is given; the body is then a dummy */
    int size;            /* in nodes, once it has been written out */
    bool entry;          /* code outside the module calls it */
    bool shared;         /* it can serve whoever needs the same body */
    bool in_lanes;       /* it is straight-line code, to run on the columns of a block */
    bool metered;        /* each call takes one from a budget, and gives up if none is left */
    bool hops;           /* it calls itself for each next hop of a chain */
    bool met;            /* by the pass that decides that */
    int only_side;       /* 0, or 1 plus the side that is to move whenever it is called */
    bool per_side;       /* it is hot enough to have a copy for each side */
};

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
