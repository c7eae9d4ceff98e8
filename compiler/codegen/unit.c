#include "compiler/codegen/unit.h"

#include "compiler/codegen/preamble.h"
#include "compiler/codegen/unit_gates.h"
#include "runtime/notation/pattern.h"

#include <string.h>

_Static_assert(SLOT_MAX == 8 && BITS_WORDS == 6 && PATTERN_MOVER == 361,
               "runtime/generated/ repeats these values");

CWriter unit_open(Arena *arena, FILE *out)
{
    CWriter c = c_writer_open(arena, out, "unit_", "");
    c.game_prefix = "game_";
    c.private_prefix = "rule_";
    c_insert_file(&c, "runtime/generated/unit.inc", NULL);
    return c;
}

/* Exports a function that fills an array of moves. */
static void export_move_list(CWriter *c, const char *name, const char *parameters,
                             const char *arguments)
{
    c_open(c, "int wyl_%s(const @game_position *p%s, @wyl_move *moves, int capacity)", name,
           parameters);
    c_line(c, "@wyl_list list = {moves, capacity, 0};");
    c_line(c, "@private_%s(p%s, &list);", name, arguments);
    c_line(c, "return list.count;");
    c_close(c);
}

static void export_proof(CWriter *c)
{
    export_move_list(c, "answers", ", int note", ", note");
    c_open(c, "bool wyl_in_goal(const @game_position *p, const @wyl_move *last, int goal)");
    c_line(c, "static const @wyl_move no_move = {0xffff, 0, {0}, {0}};");
    c_line(c, "return @private_goal_met(p, last ? last : &no_move, goal);");
    c_close(c);
    c_short_function(
        c, "bool wyl_holds(const @game_position *p, int condition, const uint16_t *values)",
        "return @private_holds(p, condition, values);");
}

static void export_squares(CWriter *c)
{
    c_open(c, "void wyl_squares(const @game_position *p, int query, int first, @wyl_move *answer)");
    c_line(c, "@wyl_list list = {answer, 1, 0};");
    c_line(c, "@private_squares(p, query, first, &list);");
    c_close(c);
}

static void export_play(CWriter *c, const Module *module)
{
    bool has_simd = false;
    for (int i = 0; i < module->function_count; i++)
        has_simd |= strcmp(module->functions[i]->name, "play_first") == 0;
    c_unindented(c, "#define @WYL_PLAY_LANES %s", has_simd ? "@WYL_LANES" : "1");
    c_insert_file(c, "runtime/generated/play.inc", NULL);
}

static void export_rules(CWriter *c, const Module *module, unsigned parts)
{
    c_short_function(c, "void wyl_settle(const @game_position *p, @game_position *next)",
                     "@private_settle(p, next);");
    c_short_function(c, "int wyl_invalid(const @game_position *p)",
                     "return (int)@private_invalid(p);");
    if (parts & PART_MOVES) {
        export_move_list(c, "moves", "", "");
        c_short_function(
            c,
            "void wyl_apply(const @game_position *p, const @wyl_move *move, @game_position *next)",
            "@private_apply(p, move, next);");
    }
    if (parts & PART_FIND)
        export_move_list(c, "find", ", const uint16_t *pattern",
                         ", pattern[0], pattern[1], pattern[2], pattern[3]");
    if (parts & PART_PROOF)
        export_proof(c);
    if (parts & PART_TERMS)
        c_short_function(
            c, "int64_t wyl_term(const @game_position *p, int term, const uint16_t *values)",
            "return @private_term(p, term, values);");
    if (parts & PART_SETS)
        export_squares(c);
    if (parts & PART_PERFT)
        c_short_function(c, "uint64_t wyl_perft(const @game_position *p, int depth)",
                         "return (uint64_t)@private_perft(p, depth);");
    if (parts & PART_PLAY)
        export_play(c, module);
}

static bool is_deep(RecognizerPlan plan)
{
    return plan.test->budget == BUDGET_OWNED ||
           (plan.line_test && plan.line_test->budget == BUDGET_OWNED);
}

static bool can_raise(const Module *module)
{
    for (int i = 0; i < module->function_count; i++)
        if (module->functions[i]->hops || module->functions[i]->budget == BUDGET_OWNED)
            return true;
    return false;
}

static void export_line_test(CWriter *c, int index, RecognizerPlan plan)
{
    c_line(c, "const bool wyl_needs_line_%d = %d;", index, plan.line_test != NULL);
    c_open(c, "bool wyl_test_line_%d(const @wyl_record *line, int at)", index);
    c_line(c, "const @game_position *p = (const @game_position *)line->states + at;");
    if (plan.line_test)
        c_line(c, "return @private_%s(p, line->moves, line->move_count, line->posed, at);",
               plan.line_test->name);
    else
        c_line(c, "return @private_%s(p);", plan.test->name);
    c_close(c);
}

static void export_recognizer(const SourceFile *file, unsigned parts, int index,
                              RecognizerPlan plan)
{
    CWriter *c = file->c;
    const char *number = C_TEXT(c, "%d", index);
    c_line(c, "const bool wyl_deep_%d = %d;", index, is_deep(plan));
    c_short_function(c, C_TEXT(c, "bool wyl_test_%d(const @game_position *p)", index),
                     "return @private_%s(p);", plan.test->name);
    export_line_test(c, index, plan);
    if (parts & PART_GATED)
        unit_gates_export(c, index, plan.gated);
    if (parts & PART_PRUNE)
        c_short_function(
            c,
            C_TEXT(c, "bool wyl_may_complete_%d(const @game_position *p, const uint16_t *unplaced)",
                   index),
            "return @private_%s(p, unplaced);", plan.pruner->name);
    if (parts & (PART_BLOCKS | PART_SCAN))
        emit_candidate_test(file, number, plan.test);
    if (parts & PART_BLOCKS)
        emit_block_test(file,
                        C_TEXT(c, "uint64_t wyl_test_block_%d(const @game_block *block)", index),
                        number, plan);
}

static bool is_first_with_skeleton(const RecognizerPlan *plans, int index)
{
    for (int i = 0; i < index; i++)
        if (plans[i].skeleton == plans[index].skeleton)
            return false;
    return plans[index].skeleton && !is_deep(plans[index]);
}

/* Searches once, in the positions that pass the guard of any plan with this one's skeleton. */
static void emit_shared_search(CWriter *c, const RecognizerPlan *plans, int count, int first)
{
    const Function *skeleton = plans[first].skeleton;
    c_line(c, "uint64_t shared_%d = 0;", first);
    for (int i = first; i < count; i++)
        if (plans[i].skeleton == skeleton)
            c_line(c, "shared_%d |= places[%d] >= 0 ? passed[%d] : 0;", first, i, i);
    c_line(c, "shared_%d = @private_%s_among(block, block->used & shared_%d);", first,
           skeleton->name, first);
    for (int i = first; i < count; i++)
        if (plans[i].skeleton == skeleton)
            c_line(c, "passed[%d] &= shared_%d;", i, first);
}

/* Tests a block for all targets, with their guards merged into one function. */
static void export_combined_test(const SourceFile *file, const RecognizerPlan *plans, int count)
{
    CWriter *c = file->c;
    for (int i = 0; i < count; i++)
        if (is_first_with_skeleton(plans, i))
            emit_candidate_test(file, plans[i].skeleton->name, plans[i].skeleton);
    c_open(c,
           "void wyl_test_together(const @game_block *block, const int *places, uint64_t *hits)");
    c_line(c, "uint64_t passed[%d + 1] = {0};", count);
    c_unindented(c, "#if @WYL_LANES > 1");
    c_control(c, "for (int i = 0; i < 64 && block->used >> i; i += @WYL_LANES)");
    c_line(c, "@private_guards(block, i, passed);");
    c_unindented(c, "#else");
    c_control(c, "for (size_t i = 0; i < sizeof passed / sizeof passed[0]; i++)");
    c_line(c, "passed[i] = block->used;");
    c_unindented(c, "#endif");
    for (int i = 0; i < count; i++) {
        if (is_first_with_skeleton(plans, i))
            emit_shared_search(c, plans, count, i);
        c_open(c, "if (places[%d] >= 0)", i);
        c_line(c, "uint64_t found = %s & passed[%d];", is_deep(plans[i]) ? "0" : "block->used", i);
        c_control(c, plans[i].exact && plans[i].guard ? "if (found && @WYL_LANES == 1)"
                                                      : "if (found)");
        c_line(c, "found = @private_%d_among(block, found);", i);
        c_line(c, "hits[places[%d]] = found;", i);
        c_close(c);
    }
    c_close(c);
}

void unit_emit(const SourceFile *file, Module *module, unsigned parts, const RecognizerPlan *plans,
               int plan_count)
{
    preamble_fragment(file, "move");
    preamble_fragment(file, "apart");
    preamble_fragment(file, "lanes");
    emit_shared(file, module);
    emit_types(file);
    for (int i = 0; parts & PART_GATED && i < plan_count; i++)
        unit_gates_define(file->c->arena, plans[i].gated);
    emit_module(file, module);
    c_line(file->c, "const bool wyl_can_raise = %d;", can_raise(module));
    export_rules(file->c, module, parts);
    for (int i = 0; i < plan_count; i++)
        export_recognizer(file, parts, i, plans[i]);
    if (parts & PART_SCAN)
        export_combined_test(file, plans, plan_count);
}
