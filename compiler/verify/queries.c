#include "compiler/verify/queries.h"

#include "runtime/state.h"

int queries_count(const Program *program)
{
    return program->condition_count + program->domain->term_count;
}

const Query *queries_at(const Program *program, int index)
{
    int fact = index - program->condition_count;
    return fact < 0 ? program->conditions[index] : program->domain->terms[fact];
}

int64_t queries_ask(const ProgramUnderTest *tested, const Word *state, int index,
                    const uint16_t *arguments)
{
    int fact = index - tested->program->condition_count;
    return fact < 0 ? tested->rules->holds(state, index, arguments)
                    : tested->rules->term(state, fact, arguments);
}

/* 0 for an empty set. */
static uint16_t choose_member(Random *random, Bits set)
{
    int skips = (int)random_below(random, (uint32_t)bits_count(&set));
    for (int i = 0; i < BITS_WORDS; i++)
        for (Word word = set.word[i]; word; word &= word - 1)
            if (skips-- == 0)
                return (uint16_t)(i * WORD_BITS + __builtin_ctzll(word));
    return 0;
}

uint16_t queries_choose_value(const Game *game, Random *random, Sort sort)
{
    return choose_member(random, game_values(game, sort));
}

/* Mostly a square that is occupied, or that lies in line with `previous`, which may be -1. */
static int choose_square(const ProgramUnderTest *tested, Random *random, const Word *state,
                         int previous)
{
    const Game *game = tested->rules->game;
    uint32_t choice = random_below(random, 4);
    if (choice > 1 && previous >= 0 && game->direction_count > 0) {
        int direction = queries_choose_value(game, random, SORT_DIRECTION), square = previous;
        while (tested->reference->neighbours[square][direction] >= 0 &&
               (square == previous || random_below(random, 2)))
            square = tested->reference->neighbours[square][direction];
        return square;
    }
    Bits occupied = {0};
    for (int i = 0; i < game->set_words; i++)
        occupied.word[i] =
            state_plane(game, state, PLANE_OWN)[i] | state_plane(game, state, PLANE_ENEMY)[i];
    return choose_member(random, choice && bits_next(&occupied, 0) >= 0 ? occupied : game->squares);
}

void queries_choose_arguments(const ProgramUnderTest *tested, Random *random, const Word *state,
                              const Query *query, uint16_t *arguments)
{
    for (int i = 0, square = -1; i < query->parameter_count; i++) {
        Sort sort = query->parameters[i]->sort;
        if (sort == SORT_SQUARE) {
            square = choose_square(tested, random, state, square);
            arguments[i] = (uint16_t)square;
        } else {
            arguments[i] = queries_choose_value(tested->rules->game, random, sort);
        }
    }
}
