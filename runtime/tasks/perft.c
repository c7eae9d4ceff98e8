/* The top plies are made here, and only small trees are left to the compiled perft, so that faster
 * code can take over in the course of a long count. */
#include "runtime/tasks/perft.h"

#include "runtime/notation/move.h"
#include "runtime/state.h"
#include "runtime/tasks/tester.h"

#include <inttypes.h>

enum { SMALL_TREE = 1 << 22, SMALL_DEPTH = 2 };

static uint64_t count_tree(RulesSource source, const Word *state, int depth);

static uint64_t count_branches(RulesSource source, const Word *state, const MoveList *moves,
                               int depth, FILE *division)
{
    const Rules *rules = rules_current(source);
    uint64_t total = 0;
    for (int i = 0; i < moves->count; i++) {
        State next;
        MoveText text;
        rules->apply(state, &moves->items[i], next);
        uint64_t count = count_tree(source, next, depth - 1);
        if (division)
            fprintf(division, "%s\t%" PRIu64 "\n", move_write(rules, state, &moves->items[i], text),
                    count);
        total += count;
    }
    return total;
}

/* A forced move says little about the plies below it, so this assumes a least branching factor. */
static bool is_small(int branches, int depth)
{
    const int least_branches = 4;
    int64_t size = 1;
    for (int ply = 0; ply < depth && size <= SMALL_TREE; ply++)
        size *= branches > least_branches ? branches : least_branches;
    return depth <= SMALL_DEPTH || size <= SMALL_TREE;
}

static uint64_t count_tree(RulesSource source, const Word *state, int depth)
{
    if (depth == 0)
        return 1;
    const Rules *rules = rules_current(source);
    MoveList moves = {0};
    moves_legal(&moves, rules, state);
    uint64_t total = is_small(moves.count, depth)
                         ? rules->perft(state, depth)
                         : count_branches(source, state, &moves, depth, NULL);
    moves_free(&moves);
    return total;
}

static uint64_t divide_tree(RulesSource source, const Word *state, int depth, FILE *division)
{
    MoveList moves = {0};
    moves_legal(&moves, rules_current(source), state);
    uint64_t total = count_branches(source, state, &moves, depth, division);
    moves_free(&moves);
    return total;
}

bool perft_count(RulesSource source, const char *position, int depth, FILE *division,
                 uint64_t *count, const Host *host)
{
    const Rules *rules = rules_current(source);
    State state;
    if (!tester_read_position(rules, position ? position : rules->game->start, state, host))
        return false;
    *count =
        division ? divide_tree(source, state, depth, division) : count_tree(source, state, depth);
    return true;
}
