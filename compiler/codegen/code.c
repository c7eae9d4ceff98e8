#include "compiler/codegen/code.h"

#include "compiler/codegen/writer.h"
#include "compiler/support/embedded.h"
#include "runtime/rules.h"

#include <inttypes.h>
#include <string.h>

enum { CALL_COST = 32 };    /* of a budget, in which one iteration of an inner loop costs 1 */
enum { LARGE_GUARD = 100 }; /* nodes: it is worth a test to skip the lanes that are not used */

void code_print(const Output *output, const char *text)
{
    const Names *names = &output->names;
    for (const char *at; (at = strchr(text, '@')); text = at + 2) {
        fwrite(text, 1, (size_t)(at - text), output->out);
        fputs(at[1] == 'p'   ? names->prefix
              : at[1] == 'M' ? names->macro
              : at[1] == 'g' ? names->game
              : at[1] == 'b' ? names_budget(names->metered)
              : at[1] == 'B' ? names_budget_parameter(names->metered)
                             : names->inner,
              output->out);
    }
    fputs(text, output->out);
}

void code_helpers(const Output *output)
{
    code_print(output, embedded_find("runtime/generated/helpers.inc")->text);
}

static void print_struct(const Output *output, bool by_column)
{
    FILE *out = output->out;
    fputs("typedef struct {\n", out);
    for (int i = 0; i < output->names.member_count; i++) {
        const Member *member = &output->names.members[i];
        int length = fprintf(out, "    uint64_t %s", member->name);
        if (member->words > 1)
            length += fprintf(out, "[%d]", member->words);
        if (by_column)
            fprintf(out, "[%d];\n", BLOCK_SIZE);
        else
            fprintf(out, ";%*s /* %s */\n", length < 24 ? 24 - length : 0, "", member->about);
    }
    code_print(output,
               by_column ? "    uint64_t used; /* bit i: position i has been set */\n} @gblock;\n\n"
                         : "} @gposition;\n\n");
}

static void print_copies(const Output *output, const char *format)
{
    for (int i = 0; i < output->game->state_words; i++) {
        fputs("    ", output->out);
        fprintf(output->out, format, output->names.words[i], output->names.words[i]);
    }
}

void code_types(const Output *output)
{
    print_struct(output, false);
    code_print(output, "/* 64 positions, by column. Start from one that is zeroed. */\n");
    print_struct(output, true);
    code_print(
        output,
        "static inline void @gblock_set(@gblock *block, size_t i, const @gposition *p)\n{\n");
    print_copies(output, "block->%s[i] = p->%s;\n");
    code_print(
        output,
        "    block->used |= (uint64_t)1 << i;\n}\n\n"
        "static inline void @gblock_get(const @gblock *block, size_t i, @gposition *p)\n{\n");
    print_copies(output, "p->%s = block->%s[i];\n");
    fputs("}\n\n", output->out);
}

static void print_table(const Output *output, const Table *table)
{
    FILE *out = output->out;
    const Names *names = &output->names;
    int per_line = table->of_bytes ? 24 : 4;
    fprintf(out, "#ifndef %sHAS_%s\n#define %sHAS_%s\n", names->macro, table->name, names->macro,
            table->name);
    fprintf(out, "static const %s %s%s[%d] = {", table->of_bytes ? "uint8_t" : "uint64_t",
            names->prefix, table->name, table->count);
    for (int i = 0; i < table->count; i++)
        fprintf(out, table->of_bytes ? "%s%" PRIu64 "," : "%s0x%016" PRIx64 "u,",
                i % per_line ? " " : "\n    ", table->entries[i]);
    fputs("\n};\n#endif\n\n", out);
}

/* Calls that wait in a block until their sieves can run on all of them. */
static void print_queue(const Output *output, Arena *arena, Function *function)
{
    const char *inner = output->names.inner;
    Output named = *output;
    named.names.inner = arena_format(arena, "%s%s", inner, function->name);
    named.names.metered = function_takes_budget(function);
    if (function->result == TYPE_BOOL) {
        code_prover(output, function->name, function);
        fprintf(output->out, "static inline uint64_t %s%s_block(const %sblock *block%s)\n", inner,
                function->name, output->names.game,
                names_budget_parameter(function_takes_budget(function)));
        code_block_body(output, function->name,
                        (RecognizerPlan){function, .guard = function->sieves[0]});
    }
    const char *path = function->result == TYPE_BOOL ? "runtime/generated/queue.inc"
                                                     : "runtime/generated/tally.inc";
    code_print(&named, embedded_find(path)->text);
}

/* Finds the nodes that are used twice, and prints the tables and queues that have not been. */
static void survey(const Output *output, Writer *writer, ExprMap *printed, Expr *expr)
{
    Graph *graph = writer->graph;
    if (map_get(&writer->seen, expr)) {
        map_put(graph, &writer->shared, expr, expr);
        return;
    }
    map_put(graph, &writer->seen, expr, expr);
    for (int i = 0; i < expr->count; i++)
        survey(output, writer, printed, expr->operands[i]);
    if ((expr->op == OP_QUEUE || expr->op == OP_BATCH) && !map_get(printed, expr->function->body)) {
        map_put(graph, printed, expr->function->body, expr);
        print_queue(output, graph->arena, expr->function);
    }
    if (expr->op == OP_CALL)
        list_push(graph, &writer->calls, expr);
    Expr *key =
        expr->table ? expr_intern(graph, (Expr){.op = OP_CONSTANT, .table = expr->table}) : NULL;
    if (key && !map_get(printed, key)) {
        map_put(graph, printed, key, key);
        print_table(output, expr->table);
    }
}

static const char *signature(Writer *writer, const Function *function)
{
    Arena *arena = writer->graph->arena;
    const char *parameters = "";
    for (int i = 0; i < function->parameters.count; i++) {
        Expr *parameter = function->parameters.items[i];
        const char *name = i == 0 ? "p" : writer_fresh_name(writer, parameter->name);
        writer_bind(writer, parameter, name);
        parameters = arena_format(arena, "%s%s%s", parameters, i ? ", " : "",
                                  writer_declarator(writer, parameter->type, name));
    }
    const char *result = function->result == TYPE_BOOL ? "bool" : "int64_t";
    if (function->result == TYPE_STATE) {
        result = "void";
        parameters = arena_format(arena, "%s, %sposition *next", parameters, writer->names->game);
    } else if (function->result == TYPE_TUPLE) {
        result = "void";
        parameters = arena_format(arena, "%s, int i, uint64_t *passed", parameters);
    } else if (function->in_lanes) {
        result = function->result == TYPE_BOOL
                     ? "uint64_t"
                     : arena_format(arena, "%slanes", writer->names->prefix);
        parameters = arena_format(arena, "%s, int i", parameters);
    }
    if (function->hops && writer->names->counts_hops)
        parameters = arena_format(arena, "%s, int64_t *hops", parameters);
    return arena_format(arena, "static inline %s %s%s(%s%s)", result, writer->names->inner,
                        function->name, parameters,
                        names_budget_parameter(function_takes_budget(function)));
}

static Writer writer_for(const Output *output, Module *module, const Function *function)
{
    return (Writer){.graph = &module->graph,
                    .out = output->out,
                    .names = &output->names,
                    .function = function,
                    .in_lanes = function->in_lanes};
}

/* Declares those of a function's callees that come after it. */
static void declare_callees(const Output *output, Module *module, int caller, ExprList calls)
{
    for (int i = caller + 1; i < module->function_count; i++)
        for (int j = 0; j < calls.count; j++)
            if (calls.items[j]->function == module->functions[i]) {
                Writer writer = writer_for(output, module, module->functions[i]);
                fprintf(output->out, "%s;\n\n", signature(&writer, module->functions[i]));
                break;
            }
}

static void print_function(const Output *output, Module *module, int index, ExprMap *printed)
{
    Function *function = module->functions[index];
    if (function->text) {
        code_print(output, function->text);
        return;
    }
    Writer writer = writer_for(output, module, function);
    survey(output, &writer, printed, function->body);
    function->size = writer.seen.count;
    declare_callees(output, module, index, writer.calls);
    if (function->in_lanes)
        code_print(output, "#if @MLANES > 1\n");
    writer_open(&writer, "%s", signature(&writer, function));
    for (int i = 0; i < function->parameters.count; i++)
        if (!expr_depends(function->body, function->parameters.items[i]))
            writer_line(&writer, "(void)%s;", writer_bound(&writer, function->parameters.items[i]));
    if (function->budget == BUDGET_OWNED)
        writer_line(&writer, "int64_t *budget = &(int64_t){%d};", RECOGNIZER_BUDGET * CALL_COST);
    writer_spend(&writer, CALL_COST);
    if (function->hops && output->names.counts_hops)
        writer_line(&writer, "if (++*hops > %d && wyl_overflow)\n        wyl_overflow();",
                    HOP_COUNT_MAX);
    write_body(&writer, function);
    writer_close(&writer, 1);
    fputs(function->in_lanes ? "#endif\n\n" : "\n", output->out);
}

void code_module(const Output *output, Module *module)
{
    ExprMap printed = {0};
    for (int i = 0; i < module->function_count; i++)
        print_function(output, module, i, &printed);
}

void code_prover(const Output *output, const char *name, const Function *test)
{
    const Names *names = &output->names;
    fprintf(output->out,
            "%sAPART uint64_t %s%s_among(const %sblock *block, uint64_t candidates%s)\n{\n",
            names->macro, names->inner, name, names->game,
            names_budget_parameter(function_takes_budget(test)));
    code_print(output, "    uint64_t hits = 0;\n"
                       "    for (; candidates; candidates &= candidates - 1) {\n"
                       "        size_t i = (size_t)@MLOWEST(candidates);\n"
                       "        @gposition p;\n"
                       "        @gblock_get(block, i, &p);\n");
    fprintf(output->out,
            "        hits |= (uint64_t)%s%s(&p%s) << i;\n    }\n    return hits;\n}\n\n",
            output->names.inner, test->name, names_budget(function_takes_budget(test)));
}

void code_block_body(const Output *output, const char *prover, RecognizerPlan plan)
{
    FILE *out = output->out;
    const char *inner = output->names.inner;
    fputs("{\n    uint64_t candidates = block->used;\n", out);
    if (plan.guard) {
        code_print(output, "#if @MLANES > 1\n"
                           "    uint64_t passed = 0;\n");
        code_print(output, plan.guard->size > LARGE_GUARD
                               ? "    for (int i = 0; i < 64 && candidates >> i; i += @MLANES)\n"
                               : "    for (int i = 0; i < 64; i += @MLANES)\n");
        fprintf(out, "        passed |= %s%s(block, i) << i;\n", inner, plan.guard->name);
        fputs(plan.exact ? "    return candidates & passed;\n#else\n"
                         : "    candidates &= passed;\n#endif\n",
              out);
    }
    fprintf(out, "    return candidates ? %s%s_among(block, candidates%s) : 0;\n", inner, prover,
            names_budget(function_takes_budget(plan.test)));
    fputs(plan.guard && plan.exact ? "#endif\n}\n\n" : "}\n\n", out);
}
