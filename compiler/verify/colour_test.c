#include "compiler/verify/queries.h"

#include "compiler/enumerate/symmetry.h"
#include "compiler/front/bounds.h"
#include "runtime/state.h"

#include <xxhash.h>

enum {
    TRIALS_PER_PARAMETER = 4,
    TRIALS_MAX = 128,     /* for all queries together, but each gets one */
    PERFT_MOVES_MAX = 400 /* with more moves, their replies are not counted */
};

/* Leaves the arguments in `first_arguments` and `second_arguments`. `first` has side 0 to move. */
static bool query_disagrees(const ProgramUnderTest *tested, const Word *first, const Word *second,
                            int index, uint16_t *first_arguments, uint16_t *second_arguments)
{
    const Query *query = queries_at(tested->program, index);
    Random random = {XXH3_64bits_withSeed(first, state_size(tested->rules->game), index)};
    int trials = TRIALS_PER_PARAMETER * query->parameter_count;
    int share = TRIALS_MAX / queries_count(tested->program);
    for (int trial = 0; trial == 0 || (trial < trials && trial < share); trial++) {
        queries_choose_arguments(tested, &random, first, query, first_arguments);
        for (int i = 0; i < query->parameter_count; i++)
            second_arguments[i] =
                (uint16_t)tested->reference->turned[query->parameters[i]->sort][first_arguments[i]];
        if (queries_ask(tested, first, index, first_arguments) !=
            queries_ask(tested, second, index, second_arguments))
            return true;
    }
    return false;
}

static bool find_arguments(const ProgramUnderTest *tested, const Word *state, const Word *image,
                           int query, uint16_t *arguments)
{
    uint16_t others[VARIABLE_MAX];
    return state_side(tested->rules->game, state)
               ? query_disagrees(tested, image, state, query, others, arguments)
               : query_disagrees(tested, state, image, query, arguments, others);
}

bool colour_test_query(const ProgramUnderTest *tested, const Word *state, int query,
                       uint16_t *arguments)
{
    State image;
    symmetry_swap_colours(tested->rules->game,
                          (const uint16_t *)tested->reference->turned[SORT_SQUARE], state, image);
    return !tested->program->asks_side && find_arguments(tested, state, image, query, arguments);
}

static bool rules_disagree(const Rules *rules, const Word *a, const Word *b, bool thorough)
{
    int count = rules->moves(a, NULL, 0);
    bool differ = count != rules->moves(b, NULL, 0) || (uint64_t)count != rules->perft(a, 1);
    for (int note = 0; note < rules->game->note_count; note++)
        differ |= rules->answers(a, note, NULL, 0) != rules->answers(b, note, NULL, 0);
    for (int goal = 0; goal < rules->game->goal_count + rules->game->has_win; goal++)
        differ |= rules->in_goal(a, NULL, goal) != rules->in_goal(b, NULL, goal);
    return differ ||
           (thorough && count <= PERFT_MOVES_MAX && rules->perft(a, 2) != rules->perft(b, 2));
}

bool colour_test_fails(const ProgramUnderTest *tested, const Word *state, bool thorough,
                       Word *image)
{
    const Rules *rules = tested->rules;
    if (tested->program->asks_side)
        return false;
    State a, b;
    symmetry_swap_colours(tested->rules->game,
                          (const uint16_t *)tested->reference->turned[SORT_SQUARE], state, image);
    rules->settle(state, a);
    rules->settle(image, b);
    int invalid = rules->invalid(a);
    if (invalid != rules->invalid(b))
        return true;
    if (invalid)
        return false;
    bool differ = rules_disagree(rules, a, b, thorough);
    uint16_t arguments[VARIABLE_MAX];
    for (int i = 0; thorough && !differ && i < queries_count(tested->program); i++)
        differ = find_arguments(tested, a, b, i, arguments);
    return differ;
}
