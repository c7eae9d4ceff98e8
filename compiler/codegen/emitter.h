/* Emits one lowered function as C. A value is computed where it is first needed, and reused until
 * that block ends. Loop invariants are computed before the loop. libtcc does not optimise, so this
 * is the only scheduling that its code gets. */
#ifndef WYL_CODEGEN_EMITTER_H
#define WYL_CODEGEN_EMITTER_H

#include "compiler/codegen/emit_module.h"
#include "compiler/ir/build.h"

/* A node whose value a C local holds. */
typedef struct LocalBinding {
    Expr *expr;
    const char *name;
    int depth; /* of the block that declares the local */
    struct LocalBinding *older;
    struct LocalBinding *shadowed; /* an outer binding of the same node */
} LocalBinding;

typedef struct {
    Graph *graph;
    CWriter *c;
    const SourceFile *file;
    const Function *function;
    int name_count, loop_depth;
    ExprMap seen, shared; /* the nodes that are used at least once, and at least twice */
    ExprList calls;
    ExprMap bindings;
    LocalBinding *newest;
} Emitter;

/* emitter.c. Blocks are opened and closed through these, so that bindings end with their block. */
void emitter_open(Emitter *emitter, const char *heading);
void emitter_else(Emitter *emitter);
void emitter_close(Emitter *emitter, int blocks);
/* If the function has a budget, emits code that takes `cost` from it and stops once it is spent. */
void emitter_spend(Emitter *emitter, int cost);
const char *emitter_fresh_name(Emitter *emitter, const char *stem);
const char *emitter_bind(Emitter *emitter, Expr *expr, const char *name);
const char *emitter_bound(const Emitter *emitter, const Expr *expr);
/* `uint64_t name`, `int64_t name`, and so on. */
const char *emitter_declarator(const Emitter *emitter, Type type, const char *name);

/* emit_expression.c. Returns a C expression for a value, after any statements that it needs. */
const char *emit_value(Emitter *emitter, Expr *value);
/* The same, but the expression is a name or a constant. */
const char *emit_named(Emitter *emitter, Expr *value);
/* Stores a state where `pointer` points. */
void emit_state_into(Emitter *emitter, Expr *state, const char *pointer);
/* Is the value so cheap that it may be computed whether or not it is needed? */
bool emit_is_cheap(Emitter *emitter, Expr *value);

/* emit_statement.c. Computes a value that needs loops or branches, and returns its name. */
const char *emit_statements(Emitter *emitter, Expr *value, const char *stem);
void emit_body(Emitter *emitter);

#endif
