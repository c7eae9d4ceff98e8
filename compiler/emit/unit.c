/* A unit: a module, and the functions of runtime/rules.h as thin doors to it. */
#include "compiler/emit/unit.h"

#include "compiler/base/embedded.h"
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

/* Recognizer.judge, and a test that has no other way to say that the budget ran out. */
static void print_judge(const Output *output, int index, const Function *search, const char *test)
{
    const Names *names = &output->names;
    fprintf(output->out,
            "static int judge_%d(const %sposition *p)\n{\n    int64_t budget = %d;\n"
            "    bool holds = %s%s(p, &budget);\n    return budget < 0 ? %d : holds;\n}\n\n",
            index, names->game, RECOGNIZER_BUDGET, names->inner, search->name, VERDICT_UNKNOWN);
    fprintf(output->out,
            "static bool %s%s(const %sposition *p)\n{\n    int verdict = judge_%d(p);\n"
            "    if (verdict == %d)\n        wyl_exhausted();\n    return verdict;\n}\n\n",
            names->inner, test, names->game, index, VERDICT_UNKNOWN);
}

static void print_recognizer(const Output *output, unsigned parts, int index, RecognizerPlan plan)
{
    const Names *names = &output->names;
    Name judge = "0", sure;
    Function test = {.name = sure};
    if (plan.test->metered) {
        snprintf(judge, sizeof judge, "judge_%d", index);
        snprintf(sure, sizeof sure, "%d_or_stop", index);
        print_judge(output, index, plan.test, sure);
        plan.test = &test;
    }
    fprintf(output->out, "int (*wyl_judge_%d)(const %sposition *p) = %s;\n\n", index, names->game,
            judge);
    if (parts & PART_TEST)
        fprintf(output->out, "bool wyl_test_%d(const %sposition *p)\n{\n    return %s%s(p);\n}\n\n",
                index, names->game, names->inner, plan.test->name);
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
        fprintf(out, "    hits[%d] = %s;\n", i, plans[i].test->metered ? "0" : "block->used");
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
