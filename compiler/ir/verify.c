/* Each check returns NULL, or what is wrong. */
#include "compiler/ir/verify.h"

#include "compiler/ir/analysis.h"

#include <string.h>

typedef struct {
    const Module *module;
    IrStage stage;
    Graph scratch;         /* a copy of the module's graph, with an arena of its own */
    HashTable functions;   /* those of the module, by address */
    HashTable checked;     /* the functions that have been reached, by address */
    const Function *where; /* of the violation */
    const Expr *node;      /* of the violation, or NULL */
} IrVerifier;

/* The letter of each Type in the signatures of ops.h. Pieces and directions occur only as `i`. */
static const char type_letters[] = {
    [TYPE_BOOL] = 'b',      [TYPE_NUMBER] = 'n', [TYPE_SQUARE] = 'q', [TYPE_PIECE] = 'p',
    [TYPE_DIRECTION] = 'd', [TYPE_SET] = 'S',    [TYPE_PIECES] = 'c', [TYPE_DIRECTIONS] = 'c',
    [TYPE_STATE] = 's',     [TYPE_RESULT] = 'r', [TYPE_MOVE] = 'm',   [TYPE_LIST] = 'l',
    [TYPE_BATCH] = 'B',     [TYPE_ARRAY] = 'a',  [TYPE_ENTRY] = 'e',  [TYPE_WORD] = 'w',
    [TYPE_TUPLE] = 't'};

static bool is_integer(Type type)
{
    return strchr("nqpdw", type_letters[type]);
}

/* Lowering turns constant squares, pieces and directions into numbers. */
static bool types_agree(const IrVerifier *verifier, Type a, Type b)
{
    return a == b || (verifier->stage == IR_LOWERED && is_integer(a) && is_integer(b));
}

static bool type_matches(const IrVerifier *verifier, char letter, Type type, Type result)
{
    switch (letter) {
    case '?':
        return true;
    case '=':
        return types_agree(verifier, type, result);
    case 'i':
        return is_integer(type);
    case 'x':
        return is_integer(type) || strchr("Sct", type_letters[type]);
    default:
        return letter == type_letters[type];
    }
}

static bool matches_signature(const IrVerifier *verifier, const Expr *expr, const char *signature)
{
    const char *letter = signature + 2;
    for (int i = 0; i < expr->count; i++) {
        if (!type_matches(verifier, *letter, expr->operands[i]->type, expr->type))
            return false;
        letter += letter[1] != '*';
    }
    return (*letter == ')' || letter[1] == '*') &&
           type_matches(verifier, *signature, expr->type, expr->type);
}

static const char *check_types(const IrVerifier *verifier, const Expr *expr)
{
    const OpInfo *info = &op_info[expr->op];
    if (info->operands >= 0 && info->operands != expr->count)
        return "it has the wrong number of operands";
    if (expr_binds(expr) && expr->operands[0]->op != OP_VARIABLE)
        return "it binds something that is not a variable";
    if ((expr->op == OP_LOOKUP || expr->op == OP_ENTRY) != (expr->table != NULL))
        return "it lacks a table, or has one that it cannot use";
    for (const char *open = strchr(info->signature, '('); open; open = strchr(open + 1, '('))
        if (matches_signature(verifier, expr, open - 1))
            return NULL;
    return "its types do not match its signature";
}

static const char *check_stage(const IrVerifier *verifier, const Function *function,
                               const Expr *expr)
{
    bool lowered = verifier->stage == IR_LOWERED;
    if (type_is_choice(expr->type) && expr->op != OP_CONSTANT)
        return "a symbolic choice is left";
    if (!(op_info[expr->op].stages & verifier->stage))
        return "the operation cannot occur at this stage";
    if (lowered && (expr->type == TYPE_SET || type_is_choice(expr->type)))
        return "a set has not been split into words";
    /* A lowered SIMD function holds its conditions as masks, so a boolean would be a branch. */
    bool branches = lowered && expr->type == TYPE_BOOL && expr->op != OP_STORE;
    if (function->is_simd && (!op_info[expr->op].simd || branches))
        return "a SIMD function must be straight-line code, with no call or table";
    return NULL;
}

static bool same_free_variables(const Expr *a, const Expr *b)
{
    for (int i = 0; i < a->free_count; i++)
        if (!expr_depends(b, a->free[i]))
            return false;
    return a->free_count == b->free_count;
}

static const char *check_derived(IrVerifier *verifier, const Expr *expr)
{
    if (graph_find(&verifier->module->graph, expr) != expr)
        return "it is not the graph's one node of its shape";
    Expr fresh = {0};
    memcpy(&fresh, expr, offsetof(Expr, id));
    analysis_derive(&verifier->scratch, &fresh);
    if (expr->op == OP_VARIABLE ? expr->free_count != 1 || expr->free[0] != expr
                                : !same_free_variables(&fresh, expr))
        return "its list of free variables is wrong";
    /* Which pieces are unique depends on whether the node's function may assume a valid state. */
    if (expr->op == OP_CELLS)
        fresh.single = expr->single && __builtin_popcountll(fresh.may) == 1;
    bool same = fresh.may == expr->may && fresh.must == expr->must &&
                fresh.single == expr->single && fresh.heavy == expr->heavy &&
                fresh.cost == expr->cost;
    return same ? NULL : "its derived properties do not follow from its operands";
}

static const char *check_arguments(const IrVerifier *verifier, const Expr *call)
{
    ExprList parameters = call->function->parameters;
    if (call->op != OP_CALL && call->op != OP_HELPER)
        return parameters.count == 1 ? NULL : "its callee takes more than a state";
    if (call->count != parameters.count)
        return "it has the wrong number of arguments";
    for (int i = 0; i < call->count; i++)
        if (!types_agree(verifier, call->operands[i]->type, parameters.items[i]->type))
            return "an argument's type is not its parameter's";
    return call->type == call->function->result ? NULL : "its type is not its callee's result";
}

static const char *check_call(const IrVerifier *verifier, const Function *caller, const Expr *expr)
{
    bool calls = expr->op == OP_CALL || expr->op == OP_SETTLED || expr->op == OP_QUEUE ||
                 expr->op == OP_BATCH || expr->op == OP_HELPER;
    if (calls != (expr->function != NULL))
        return "it lacks a callee, or has one that it cannot use";
    if (!calls)
        return NULL;
    if (function_takes_budget(expr->function) && !function_takes_budget(caller) &&
        caller->budget != BUDGET_OWNED)
        return "its callee takes a budget, and the caller has none";
    if (expr->op == OP_QUEUE && !expr->function->prefilters[0])
        return "its callee has no prefilter";
    return check_arguments(verifier, expr);
}

/* Marks an address in the table. False if it was marked already. */
static bool mark(IrVerifier *verifier, HashTable *table, const void *address)
{
    if (hash_table_get(table, (uintptr_t)address))
        return false;
    hash_table_add(verifier->scratch.arena, table, (uintptr_t)address, table);
    return true;
}

static const char *check_function(IrVerifier *verifier, const Function *function);

static const char *check_node(IrVerifier *verifier, const Function *function, HashTable *visited,
                              const Expr *expr)
{
    if (!mark(verifier, visited, expr))
        return NULL;
    const char *error = NULL;
    for (int i = 0; !error && i < expr->count; i++)
        error = check_node(verifier, function, visited, expr->operands[i]);
    if (error)
        return error;
    verifier->where = function;
    verifier->node = expr;
    error = check_stage(verifier, function, expr);
    error = error ? error : check_types(verifier, expr);
    error = error ? error : check_call(verifier, function, expr);
    error = error ? error : check_derived(verifier, expr);
    if (!error && expr->function)
        error = check_function(verifier, expr->function);
    for (int i = 0; !error && expr->op == OP_QUEUE && i < 2 && expr->function->prefilters[i]; i++)
        error = check_function(verifier, expr->function->prefilters[i]);
    return error;
}

static const char *check_interface(const IrVerifier *verifier, const Function *function)
{
    const Expr *body = function->body;
    ExprList parameters = function->parameters;
    if (!hash_table_get(&verifier->functions, (uintptr_t)function))
        return "it is called, but is not in the module";
    if (!body)
        return "it has no body";
    Type first = parameters.count ? parameters.items[0]->type : TYPE_BOOL;
    if (!function->is_helper && first != TYPE_STATE)
        return "its first parameter is not a state";
    for (int i = 0; i < parameters.count; i++)
        if (parameters.items[i]->op != OP_VARIABLE)
            return "a parameter is not a variable";
    for (int i = 0; i < body->free_count; i++)
        if (!list_has(parameters, body->free[i]))
            return "a free variable of its body is not a parameter";
    bool is_mask = function->is_simd && verifier->stage == IR_LOWERED && body->type == TYPE_WORD;
    if (!is_mask && !types_agree(verifier, body->type, function->result))
        return "its body's type is not its result";
    return NULL;
}

static const char *check_function(IrVerifier *verifier, const Function *function)
{
    if (!mark(verifier, &verifier->checked, function))
        return NULL;
    verifier->where = function;
    verifier->node = NULL;
    const char *error = check_interface(verifier, function);
    return error ? error : check_node(verifier, function, &(HashTable){0}, function->body);
}

const char *ir_verify(const Module *module, IrStage stage)
{
    Arena arena = {0};
    IrVerifier verifier = {.module = module, .stage = stage, .scratch = module->graph};
    verifier.scratch.arena = &arena;
    for (int i = 0; i < module->function_count; i++)
        mark(&verifier, &verifier.functions, module->functions[i]);
    const char *error = NULL;
    for (int i = 0; !error && i < module->function_count; i++)
        if (module->functions[i]->entry)
            error = check_function(&verifier, module->functions[i]);
    arena_free(&arena);
    if (!error)
        return NULL;
    if (!verifier.node)
        return arena_format(module->graph.arena, "function '%s': %s", verifier.where->name, error);
    return arena_format(module->graph.arena, "function '%s', node '%s': %s", verifier.where->name,
                        op_info[verifier.node->op].name, error);
}
