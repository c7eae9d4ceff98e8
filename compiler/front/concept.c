/* Checks a concept: its `material` and `goals`, then lines separated by `or`, then its examples. It
 * is added to the program after every concept that it uses. */
#include "compiler/front/line.h"

static bool is_example(const Node *item)
{
    return item->kind == NODE_EXAMPLE || item->kind == NODE_NEAR_MISS;
}

static void order_goals(Checker *checker, ConceptCheck *check, const Node *rule)
{
    int previous = -1;
    NODE_EACH (name, rule) {
        int index = line_goal(checker, check, name);
        if (index >= 0 && index <= previous)
            checker_error(checker, name->span,
                          "name each once, the worst first; the game's own goals keep their order, "
                          "and come before concepts",
                          "'%s' is out of order", name->text);
        previous = index;
    }
}

static void add_examples(Checker *checker, Concept *concept, const Node *rule, int first)
{
    Example *examples = NULL, *near_misses = NULL;
    for (int i = first; i < rule->count; i++) {
        const Node *item = rule->items[i];
        Example example = {item->left->text, item->left->span};
        if (item->kind == NODE_EXAMPLE)
            ARENA_PUSH(checker->arena, examples, concept->example_count, example);
        else
            ARENA_PUSH(checker->arena, near_misses, concept->near_miss_count, example);
    }
    concept->examples = examples;
    concept->near_misses = near_misses;
}

/* Where the line that starts at `first` ends, or -1 after an error. */
static int end_of_line(Checker *checker, const Node *rule, int first, int end)
{
    int steps = 0, i = first;
    for (; i < end && rule->items[i]->kind != NODE_NEXT_LINE; i++) {
        const Node *item = rule->items[i];
        if (is_example(item) || item->kind == NODE_GOALS || item->kind == NODE_MATERIAL) {
            checker_error(checker, item->span, NULL,
                          is_example(item) ? "examples come after the last line of a concept"
                          : item->kind == NODE_MATERIAL
                              ? "'material' comes first in a concept, and once"
                              : "'goals' comes first in a concept");
            return -1;
        }
        steps += item->kind != NODE_GLOBAL;
    }
    if (!steps)
        checker_error(checker, (first ? rule->items[first - 1] : rule->name)->span, NULL,
                      "a line with at least one step must follow");
    return steps ? i : -1;
}

static void add_lines(Checker *checker, Concept *concept, ConceptCheck *check, const Node *rule,
                      int first, int end)
{
    Line *lines = NULL;
    while (first <= end) {
        int last = end_of_line(checker, rule, first, end);
        if (last < 0 ||
            !checker_within_limit(checker, rule->items[first]->span, concept->line_count,
                                  LINE_COUNT_MAX, "a concept", "lines"))
            break;
        Line line = line_check(checker, check, rule->items + first, last - first);
        ARENA_PUSH(checker->arena, lines, concept->line_count, line);
        first = last + 1;
    }
    concept->lines = lines;
}

void concept_check(Checker *checker, Symbol *symbol)
{
    const Node *rule = symbol->rule;
    Concept *concept = ARENA_NEW(checker->arena, Concept);
    *concept = (Concept){symbol->name, symbol->span, .rule = rule->span};
    ConceptCheck *check = ARENA_NEW(checker->arena, ConceptCheck);
    for (; check->goal_count < checker->game->goal_count; check->goal_count++)
        check->goals[check->goal_count].name = checker->game->goals[check->goal_count];

    int first = 0, end = rule->count;
    Step material_step;
    check->concept = concept;
    if (end && rule->items[0]->kind == NODE_MATERIAL) {
        material_step = endgame_material(checker, concept, rule->items[first++]);
        check->material_step = &material_step;
    }
    if (first < end && rule->items[first]->kind == NODE_GOALS)
        order_goals(checker, check, rule->items[first++]);
    while (end && is_example(rule->items[end - 1]))
        end--;
    add_lines(checker, concept, check, rule, first, end);
    if (!inherit_is_inherited(checker, rule->span)) /* they are positions of its own game */
        add_examples(checker, concept, rule, end);

    concept->rule.end = (end ? rule->items[end - 1] : rule->name)->span.end;
    concept->goal_count = check->goal_count;
    concept->goals = check->goals;
    concept->needs_line = check->needs_line;
    traits_derive(concept);
    concept->index = checker->program->concept_count;
    ARENA_PUSH(checker->arena, checker->concepts, checker->program->concept_count, concept);
    symbol->concept = concept;
}
