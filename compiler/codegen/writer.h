/* Writing a lowered function as C. A value is computed where it is first needed, and is used again
 * for as long as that block lasts. What a loop needs each time and does not change is computed
 * before it. libtcc optimises nothing, so this is all the scheduling that its code gets. */
#ifndef WYL_CODEGEN_WRITER_H
#define WYL_CODEGEN_WRITER_H

#include "compiler/codegen/names.h"
#include "compiler/ir/build.h"
#include "compiler/ir/module.h"

typedef struct Binding {
    Expr *expr;
    const char *name;
    bool visible;
    struct Binding *older;
    struct Binding *hidden; /* an outer binding of the same node */
} Binding;

typedef struct {
    Graph *graph;
    FILE *out;
    const Names *names;
    const Function *function;
    bool in_lanes;
    int depth, name_count;
    int loop_depth;
    ExprMap seen, shared; /* the nodes that are used once or more, and twice or more */
    ExprList calls;
    ExprMap bindings;
    Binding *newest;
    Binding **block_starts; /* for each depth, the newest binding outside it */
} Writer;

/* writer.c */
void writer_line(Writer *writer, const char *format, ...) __attribute__((format(printf, 2, 3)));
/* Ends the line with an opening brace. */
void writer_open(Writer *writer, const char *format, ...) __attribute__((format(printf, 2, 3)));
void writer_else(Writer *writer);
void writer_close(Writer *writer, int blocks);
/* If the function has a budget, takes `cost` from it and stops the search once it is spent. */
void writer_spend(Writer *writer, int cost);
const char *writer_fresh_name(Writer *writer, const char *stem);
const char *writer_bind(Writer *writer, Expr *expr, const char *name);
const char *writer_bound(const Writer *writer, const Expr *expr);
/* `uint64_t name`, `int64_t name`, and so on. */
const char *writer_declarator(const Writer *writer, Type type, const char *name);

/* expression.c: a C expression for a value, after any statements that it needs. */
const char *write_value(Writer *writer, Expr *value);
/* The same, fit to be an operand of `parent`. */
const char *write_operand(Writer *writer, Expr *value, Op parent);
/* A name for a value. */
const char *write_named(Writer *writer, Expr *value);
/* Stores a state where `pointer` points. */
void write_state_into(Writer *writer, Expr *state, const char *pointer);
/* Is it so cheap that it may be computed whether or not it is needed? */
bool write_is_cheap(Writer *writer, Expr *value);

/* statement.c: computes a value that needs loops or branches, and gives its name. */
const char *write_statements(Writer *writer, Expr *value, const char *stem);
void write_body(Writer *writer, const Function *function);

#endif
