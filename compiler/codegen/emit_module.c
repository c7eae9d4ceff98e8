#include "compiler/codegen/emit_module.h"

#include "compiler/codegen/emitter.h"
#include "compiler/codegen/preamble.h"
#include "compiler/codegen/tidy.h"
#include "runtime/rules.h"

#include <string.h>

enum { CALL_COST = 32 };    /* in budget units; one iteration of an inner loop costs 1 */
enum { LARGE_GUARD = 100 }; /* nodes; above this, it pays to skip the lanes that are not in use */

static const char *budget_parameter(const Function *function)
{
    return function_takes_budget(function) ? ", int64_t *budget" : "";
}

static const char *member_declarator(CWriter *c, const PositionMember *member)
{
    return C_TEXT(c, member->words > 1 ? "uint64_t %s[%d]" : "uint64_t %s", member->name,
                  member->words);
}

void emit_types(const SourceFile *file)
{
    CWriter *c = file->c;
    const PositionMembers *members = &file->members;
    c_open_struct(c);
    for (int i = 0; i < members->count; i++)
        c_commented_line(c, C_TEXT(c, "%s;", member_declarator(c, &members->items[i])),
                         members->items[i].comment);
    c_close_struct(c, "@game_position");

    c_comment(c, "64 positions, by column. Start from one that is zeroed.");
    c_open_struct(c);
    for (int i = 0; i < members->count; i++)
        c_line(c, "%s[%d];", member_declarator(c, &members->items[i]), BLOCK_SIZE);
    c_commented_line(c, "uint64_t used;", "bit i: position i has been set");
    c_close_struct(c, "@game_block");

    c_open(c, "static inline void @game_block_set(@game_block *block, size_t i, "
              "const @game_position *p)");
    for (int i = 0; i < file->game->state_words; i++)
        c_line(c, "block->%1$s[i] = p->%1$s;", members->word_access[i]);
    c_line(c, "block->used |= (uint64_t)1 << i;");
    c_close(c);

    c_open(c, "static inline void @game_block_get(const @game_block *block, size_t i, "
              "@game_position *p)");
    for (int i = 0; i < file->game->state_words; i++)
        c_line(c, "p->%1$s = block->%1$s[i];", members->word_access[i]);
    c_close(c);
}

/* The functions that collect calls in a block, so that SIMD code can run on all of them at once. */
static void emit_queue(const SourceFile *file, Function *function)
{
    CWriter *c = file->c;
    const char *name = C_TEXT(c, "%s%s", c->private_prefix, function->name);
    bool is_test = function->result == TYPE_BOOL;
    if (is_test) {
        emit_candidate_test(file, function->name, function);
        emit_block_test(file,
                        C_TEXT(c, "static inline uint64_t %s_block(const @game_block *block%s)",
                               name, budget_parameter(function)),
                        function->name,
                        (RecognizerPlan){function, .guard = function->prefilters[0]});
    }
    c_insert_file(
        c, is_test ? "runtime/generated/test_queue.inc" : "runtime/generated/count_queue.inc",
        (CSubstitution[]){{"@function", name},
                          {"@budget_argument", budget_argument(function)},
                          {"@budget_parameter", budget_parameter(function)},
                          {0}});
}

/* Finds a body's common subexpressions and calls, and emits the queues that it needs
 * unless they are in `emitted`. */
static void scan_body(Emitter *emitter, ExprMap *emitted, Expr *expr)
{
    Graph *graph = emitter->graph;
    if (map_get(&emitter->seen, expr)) {
        map_put(graph, &emitter->shared, expr, expr);
        return;
    }
    map_put(graph, &emitter->seen, expr, expr);
    for (int i = 0; i < expr->count; i++)
        scan_body(emitter, emitted, expr->operands[i]);
    if ((expr->op == OP_QUEUE || expr->op == OP_BATCH) && !map_get(emitted, expr->function->body)) {
        map_put(graph, emitted, expr->function->body, expr);
        emit_queue(emitter->file, expr->function);
    }
    if (expr->op == OP_CALL)
        list_push(graph, &emitter->calls, expr);
}

static const char *parameter_name(Emitter *emitter, int index)
{
    Expr *parameter = emitter->function->parameters.items[index];
    return emitter_bind(emitter, parameter,
                        index == 0 && parameter->type == TYPE_STATE
                            ? "p"
                            : emitter_fresh_name(emitter, parameter->name));
}

static const char *storage_of(const Function *function)
{
    if (function->is_rare)
        return "@WYL_APART";
    return function->is_helper && function->is_simd ? "@WYL_INLINE" : "static inline";
}

/* Also binds the parameters to their names. */
static const char *signature(Emitter *emitter)
{
    CWriter *c = emitter->c;
    const Function *function = emitter->function;
    Text parameters = {.arena = c->arena};
    for (int i = 0; i < function->parameters.count; i++) {
        text_separate(&parameters, ", ");
        text_add(&parameters, emitter_declarator(emitter, function->parameters.items[i]->type,
                                                 parameter_name(emitter, i)));
    }
    const char *result = function->result == TYPE_BOOL ? "bool " : "int64_t ";
    if (function->is_helper) {
        result = emitter_declarator(emitter, function->result, "");
    } else if (function->result == TYPE_STATE) {
        result = "void ";
        text_add(&parameters, ", @game_position *next");
    } else if (function->result == TYPE_TUPLE) {
        result = "void ";
        text_add(&parameters, ", int i, uint64_t *passed");
    } else if (function->is_simd) {
        result = function->result == TYPE_BOOL ? "uint64_t " : "@wyl_lanes ";
        text_add(&parameters, ", int i");
    }
    if (function->hops && emitter->file->has_host)
        text_add(&parameters, ", int64_t *hops");
    return C_TEXT(c, "%s %s%s(%s%s)", storage_of(function), result,
                  emitter_callee(emitter, function), text_string(&parameters),
                  budget_parameter(function));
}

static Emitter emitter_new(const SourceFile *file, Module *module, int index)
{
    return (Emitter){&module->graph, file->c, file, module->functions[index],
                     .packs = module->style != STYLE_INLINE};
}

/* Declares the callees that are defined after their caller. */
static void declare_callees(const SourceFile *file, Module *module, int caller, ExprList calls)
{
    for (int i = caller + 1; i < module->function_count; i++)
        for (int j = 0; j < calls.count; j++)
            if (calls.items[j]->function == module->functions[i]) {
                Emitter callee = emitter_new(file, module, i);
                statements_print(file->c, signature(&callee), NULL);
                break;
            }
}

static void emit_prologue(Emitter *emitter)
{
    CWriter *c = emitter->c;
    const Function *function = emitter->function;
    for (int i = 0; i < function->parameters.count; i++)
        if (!expr_depends(function->body, function->parameters.items[i]))
            emitter_line(emitter, "(void)%s",
                         emitter_bound(emitter, function->parameters.items[i]));
    if (function->budget == BUDGET_OWNED)
        emitter_line(emitter, "int64_t budget[2] = {0, %d}", RECOGNIZER_BUDGET * CALL_COST);
    emitter_spend(emitter, CALL_COST);
    if (function->hops && emitter->file->has_host) {
        emitter_if(emitter, C_TEXT(c, "++*hops > %d && wyl_overflow", HOP_COUNT_MAX));
        emitter_line(emitter, "wyl_overflow()");
        emitter_close(emitter, 1);
    }
}

static void describe(CWriter *c, const Function *function)
{
    if (function->rule) {
        c_open_comment(c, function->comment ? function->comment : "");
        c_comment_quotation(c, function->rule, strlen(function->rule));
        c_close_comment(c);
    } else if (function->comment) {
        c_comment(c, "%s", function->comment);
    }
}

static void emit_function(const SourceFile *file, Module *module, int index, ExprMap *emitted)
{
    Function *function = module->functions[index];
    Emitter emitter = emitter_new(file, module, index);
    scan_body(&emitter, emitted, function->body);
    function->size = emitter.seen.count;
    declare_callees(file, module, index, emitter.calls);
    if (has_comments(file))
        describe(file->c, function);
    const char *heading = signature(&emitter);
    Statement *body = NULL;
    emitter.block = &(OpenBlock){.end = &body};
    emit_prologue(&emitter);
    emit_body(&emitter);
    if (!file->has_host)
        tidy_statements(file->c->arena, &body);
    statements_print(file->c, heading, body);
}

void emit_shared(const SourceFile *file, Module *module)
{
    preamble_emit(file, module);
    for (int i = 0; i < module->function_count; i++) {
        const Function *function = module->functions[i];
        if (function->is_helper && preamble_claim(file, function->stem)) {
            c_unindented(
                file->c,
                function->is_simd
                    ? "#if !defined(@WYL_HAS_%1$s) && @WYL_LANES > 1\n#define @WYL_HAS_%1$s"
                    : "#ifndef @WYL_HAS_%1$s\n#define @WYL_HAS_%1$s",
                function->stem);
            emit_function(file, module, i, NULL);
            c_close_guard(file->c);
        }
    }
}

void emit_module(const SourceFile *file, Module *module)
{
    ExprMap emitted = {0};
    bool in_simd = false;
    for (int i = 0; i < module->function_count; i++) {
        const Function *function = module->functions[i];
        if (function->is_helper)
            continue;
        if (function->is_simd != in_simd)
            c_unindented(file->c, in_simd ? "#endif\n" : "#if @WYL_LANES > 1");
        in_simd = function->is_simd;
        if (function->text)
            c_insert(file->c, function->text);
        else
            emit_function(file, module, i, &emitted);
    }
    if (in_simd)
        c_unindented(file->c, "#endif\n");
}

void emit_candidate_test(const SourceFile *file, const char *name, const Function *test)
{
    CWriter *c = file->c;
    c_open(c, "%s uint64_t @private_%s_among(const @game_block *block, uint64_t candidates%s)",
           file->header.small ? "static inline" : "@WYL_APART", name, budget_parameter(test));
    c_line(c, "uint64_t hits = 0;");
    c_open(c, "for (; candidates; candidates &= candidates - 1)");
    c_line(c, "size_t i = (size_t)@WYL_LOWEST(candidates);");
    c_line(c, "@game_position p;");
    c_line(c, "@game_block_get(block, i, &p);");
    c_line(c, "hits |= (uint64_t)@private_%s(&p%s) << i;", test->name, budget_argument(test));
    c_close(c);
    c_line(c, "return hits;");
    c_close(c);
}

void emit_block_test(const SourceFile *file, const char *signature, const char *name,
                     RecognizerPlan plan)
{
    CWriter *c = file->c;
    c_open(c, "%s", signature);
    if (!plan.guard) {
        c_line(c, "return @private_%s_among(block, block->used%s);", name,
               budget_argument(plan.test));
        c_close(c);
        return;
    }
    c_line(c, "uint64_t candidates = block->used;");
    c_unindented(c, "#if @WYL_LANES > 1");
    c_line(c, "uint64_t passed = 0;");
    c_control(c, "for (int i = 0; i < 64%s; i += @WYL_LANES)",
              plan.guard->size > LARGE_GUARD ? " && candidates >> i" : "");
    c_line(c, "passed |= @private_%s(block, i) << i;", plan.guard->name);
    c_line(c, plan.exact ? "return candidates & passed;" : "candidates &= passed;");
    c_unindented(c, plan.exact ? "#else" : "#endif");
    c_line(c, "return candidates ? @private_%s_among(block, candidates%s) : 0;", name,
           budget_argument(plan.test));
    if (plan.exact)
        c_unindented(c, "#endif");
    c_close(c);
}
