/* The top plies are made here, and only small trees are left to the compiled perft, so that faster
 * code can take over in the course of a long count. */
#include "runtime/cli/common.h"

#include "runtime/notation/move.h"
#include "runtime/state.h"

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

/* A forced move says little of the plies below it, so a tree is taken to branch at least this much.
 */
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

static uint64_t divide_tree(RulesSource source, const Word *state, int depth)
{
    MoveList moves = {0};
    moves_legal(&moves, rules_current(source), state);
    uint64_t total = count_branches(source, state, &moves, depth, stdout);
    moves_free(&moves);
    return total;
}

Status cli_perft(const Call *call, RulesSource rules, Strings operands)
{
    const Rules *first = rules_current(rules);
    bool divide = cli_flag(call, "divide");
    int depth;
    State state;
    if (!cli_parse_number("the depth", operands.items[0], divide ? 1 : 0, PERFT_DEPTH_MAX,
                          &depth) ||
        !cli_position(first, operands.count > 1 ? operands.items[1] : first->game->start, state))
        return STATUS_ERROR;
    printf("%" PRIu64 "\n", (divide ? divide_tree : count_tree)(rules, state, depth));
    return STATUS_OK;
}
