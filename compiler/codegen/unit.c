/* A unit: a module, and the functions of runtime/rules.h as thin doors to it. */
#include "compiler/codegen/unit.h"

#include "compiler/support/embedded.h"
#include "runtime/memory.h"
#include "runtime/notation/pattern.h"

#include <string.h>

_Static_assert(SLOT_MAX == 8 && BITS_WORDS == 6 && PATTERN_MOVER == 361,
               "runtime/generated spells these out");

#define LISTING(parameters, call)                                                                  \
    "(const @gposition *p, " parameters "@pmove *moves, int room)\n{\n"                            \
    "    @plist list = {moves, room, 0};\n    @i" call "&list);\n    return list.count;\n}\n\n"

static const struct {
    unsigned parts; /* 0 for always */
    const char *text;
} doors[] = {
    {0, "void wyl_settle(const @gposition *p, @gposition *next)\n{\n    @isettle(p, next);\n}\n\n"
        "int wyl_invalid(const @gposition *p)\n{\n    return (int)@iinvalid(p);\n}\n\n"},
    {PART_MOVES, "int wyl_moves" LISTING("", "moves(p, ")},
    {PART_MOVES, "void wyl_apply(const @gposition *p, const @pmove *move, @gposition *next)\n"
                 "{\n    @iapply(p, move, next);\n}\n\n"},
    {PART_PROOF, "int wyl_answers" LISTING("int note, ", "answers(p, note, ")},
    {PART_PROOF, "bool wyl_in_goal(const @gposition *p, const @pmove *last, int goal)\n{\n"
                 "    static const @pmove no_move = {0xffff, 0, {0}, {0}};\n"
                 "    return @igoal_met(p, last ? last : &no_move, goal);\n}\n\n"
                 "bool wyl_holds(const @gposition *p, int condition, const uint16_t *values)\n"
                 "{\n    return @iholds(p, condition, values);\n}\n\n"},
    {PART_TERMS, "int64_t wyl_term(const @gposition *p, int term, const uint16_t *values)\n"
                 "{\n    return @iterm(p, term, values);\n}\n\n"},
    {PART_PERFT, "uint64_t wyl_perft(const @gposition *p, int depth)\n"
                 "{\n    return (uint64_t)@iperft(p, depth);\n}\n\n"},
};

static void print_play(const Output *output, const Module *module)
{
    bool has_usual = false;
    for (int i = 0; i < module->function_count; i++)
        has_usual |= strcmp(module->functions[i]->name, "play_first") == 0;
    code_print(output, has_usual ? "#define @MPLAYS @MLANES\n" : "#define @MPLAYS 1\n");
    code_print(output, embedded_find("runtime/generated/play.inc")->text);
}

static bool is_deep(RecognizerPlan plan)
{
    return plan.test->budget == BUDGET_OWNED;
}

static bool can_raise(const Module *module)
{
    for (int i = 0; i < module->function_count; i++)
        if (module->functions[i]->hops || module->functions[i]->budget == BUDGET_OWNED)
            return true;
    return false;
}

static void print_recognizer(const Output *output, unsigned parts, int index, RecognizerPlan plan)
{
    const Names *names = &output->names;
    fprintf(output->out,
            "const bool wyl_deep_%d = %d;\n\n"
            "bool wyl_test_%d(const %sposition *p)\n{\n    return %s%s(p);\n}\n\n",
            index, is_deep(plan), index, names->game, names->inner, plan.test->name);
    if (parts & PART_PRUNE)
        fprintf(output->out,
                "bool wyl_may_complete_%d(const %sposition *p, const uint16_t *unplaced)\n"
                "{\n    return %s%s(p, unplaced);\n}\n\n",
                index, names->game, names->inner, plan.pruner->name);
    Name prover;
    snprintf(prover, sizeof prover, "%d", index);
    if (parts & (PART_BLOCKS | PART_SCAN))
        code_prover(output, prover, plan.test);
    if (parts & PART_BLOCKS) {
        fprintf(output->out, "uint64_t wyl_test_block_%d(const %sblock *block)\n", index,
                names->game);
        code_block_body(output, prover, plan);
    }
}

static void print_together(const Output *output, const RecognizerPlan *plans, int count)
{
    FILE *out = output->out;
    code_print(output, "void wyl_test_together(const @gblock *block, uint64_t *hits)\n{\n");
    fprintf(out, "    uint64_t passed[%d + 1] = {0};\n", count);
    code_print(output, "#if @MLANES > 1\n"
                       "    for (int i = 0; i < 64 && block->used >> i; i += @MLANES)\n"
                       "        @iguards(block, i, passed);\n"
                       "#else\n"
                       "    for (size_t i = 0; i < sizeof passed / sizeof passed[0]; i++)\n"
                       "        passed[i] = block->used;\n"
                       "#endif\n");
    for (int i = 0; i < count; i++) {
        fprintf(out, "    hits[%d] = %s;\n", i, is_deep(plans[i]) ? "0" : "block->used");
        fprintf(out, "    hits[%d] &= passed[%d];\n", i, i);
        code_print(output, plans[i].exact && plans[i].guard ? "    if (@MLANES == 1)\n    " : "");
        fprintf(out, "    hits[%d] = hits[%d] ? %s%d_among(block, hits[%d]) : 0;\n", i, i,
                output->names.inner, i, i);
    }
    fputs("}\n", out);
}

void unit_print(Output output, Module *module, unsigned parts, const RecognizerPlan *plans,
                int plan_count)
{
    output.names.game = "game_";
    output.names.inner = "rule_";
    output.names.counts_hops = true;
    code_print(&output, embedded_find("runtime/generated/unit.inc")->text);
    code_helpers(&output);
    code_types(&output);
    code_module(&output, module);
    fprintf(output.out, "const bool wyl_can_raise = %d;\n\n", can_raise(module));
    for (size_t i = 0; i < COUNT_OF(doors); i++)
        if (!doors[i].parts || (doors[i].parts & parts))
            code_print(&output, doors[i].text);
    if (parts & PART_PLAY)
        print_play(&output, module);
    for (int i = 0; i < plan_count; i++)
        print_recognizer(&output, parts, i, plans[i]);
    if (parts & PART_SCAN)
        print_together(&output, plans, plan_count);
}
