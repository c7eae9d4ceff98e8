/* Emits one lowered function as C. A value is computed where it is first needed, and reused until
 * that block ends. Loop invariants are computed before the loop. libtcc does not optimise, so this
 * is the only scheduling that its code gets. */
#ifndef WYL_CODEGEN_EMITTER_H
#define WYL_CODEGEN_EMITTER_H

#include "compiler/codegen/emit_module.h"
#include "compiler/codegen/statements.h"
#include "compiler/ir/build.h"

/* A node whose value a C local holds. */
typedef struct LocalBinding {
    Expr *expr;
    const char *name;
    int depth; /* of the block that declares the local */
    struct LocalBinding *older;
    struct LocalBinding *shadowed; /* an outer binding of the same node */
} LocalBinding;

/* A block that is being built. */
typedef struct OpenBlock {
    Statement *heading; /* NULL for the function's body */
    Statement **end;    /* where its next statement goes */
    struct OpenBlock *outer;
} OpenBlock;

typedef struct {
    Graph *graph;
    CWriter *c;
    const SourceFile *file;
    const Function *function;
    bool packs;       /* wide sets are passed, returned and assigned whole */
    const char *stem; /* of the value that is being emitted, for the locals that hold its parts */
    const char *planned_name; /* that of the innermost OP_NAMED that is being emitted */
    int depth, loop_depth, local_count;
    OpenBlock *block;
    ExprMap seen, shared; /* the nodes that are used at least once, and at least twice */
    ExprList calls;
    ExprMap bindings;
    LocalBinding *newest;
} Emitter;

/* emitter.c. Adds a statement to the open block. An `if` or a loop becomes the open block. */
void emitter_add(Emitter *emitter, Statement statement);
C_PRINTF(2) void emitter_line(Emitter *emitter, const char *format, ...);
void emitter_assign(Emitter *emitter, const char *name, const char *sign, const char *value);
void emitter_return(Emitter *emitter, const char *value);
void emitter_if(Emitter *emitter, const char *condition);
void emitter_for(Emitter *emitter, const char *clauses);
void emitter_else(Emitter *emitter);
void emitter_close(Emitter *emitter, int blocks);
/* If the function has a budget, emits code that takes `cost` from it and stops once it is spent. */
void emitter_spend(Emitter *emitter, int cost);
/* A name for a new local. The stem may be NULL. */
const char *emitter_fresh_name(Emitter *emitter, const char *stem);

/* Declares a local for a value, which starts as `text`. */
const char *emitter_declare(Emitter *emitter, const Expr *value, const char *stem,
                            const char *text);
const char *emitter_bind(Emitter *emitter, Expr *expr, const char *name);
const char *emitter_bound(const Emitter *emitter, const Expr *expr);
/* Does computing it add to a list or a batch, or store a state? */
bool has_effect(const Expr *expr);

/* The name of a function in C. */
const char *emitter_callee(const Emitter *emitter, const Function *function);
/* `uint64_t name`, `int64_t name`, and so on. */
const char *emitter_declarator(const Emitter *emitter, Type type, const char *name);

/* emit_expression.c. Returns a C expression for a value, after any statements that it needs. */
const char *emit_value(Emitter *emitter, Expr *value);
/* The same for a Boolean that is only tested, so that any word but 0 will do for true. */
const char *emit_test(Emitter *emitter, Expr *condition);

/* As emit_value, but the expression is a name or a constant. */
const char *emit_named(Emitter *emitter, Expr *value);
/* Stores a state where `pointer` points. */
void emit_state_into(Emitter *emitter, Expr *state, const char *pointer);
/* Is the value so cheap that it may be computed whether or not it is needed? */
bool emit_is_cheap(Emitter *emitter, Expr *value);

/* emit_statement.c. Computes a value that needs loops or branches, and returns its name. */
const char *emit_statements(Emitter *emitter, Expr *value, const char *stem);
void emit_body(Emitter *emitter);

#endif
