/* `wyl perft`. The driver makes the top plies itself, and leaves only small trees to the compiled
 * perft, so that faster code can take over in the course of a long count. */
#include "compiler/cli/commands.h"

#include "compiler/front/load.h"
#include "runtime/moves.h"
#include "runtime/notation/move.h"
#include "runtime/notation/position.h"
#include "runtime/state.h"

#include <inttypes.h>
#include <math.h>

enum { DEPTH_MAX = 100, SMALL_TREE = 1 << 22, SMALL_DEPTH = 2 };

static uint64_t count_tree(const Engine *engine, const Word *state, int depth);

static uint64_t count_branches(const Engine *engine, const Word *state, const MoveList *moves,
                               int depth, FILE *division)
{
    const Rules *rules = engine_rules(engine);
    uint64_t total = 0;
    for (int i = 0; i < moves->count; i++) {
        State next;
        MoveText text;
        rules->apply(state, &moves->items[i], next);
        uint64_t count = count_tree(engine, next, depth - 1);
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
    return depth <= SMALL_DEPTH || pow(fmax(branches, least_branches), depth) <= SMALL_TREE;
}

static uint64_t count_tree(const Engine *engine, const Word *state, int depth)
{
    if (depth == 0)
        return 1;
    const Rules *rules = engine_rules(engine);
    MoveList moves = {0};
    moves_legal(&moves, rules, state);
    uint64_t total = is_small(moves.count, depth)
                         ? rules->perft(state, depth)
                         : count_branches(engine, state, &moves, depth, NULL);
    moves_free(&moves);
    return total;
}

static uint64_t divide_tree(const Engine *engine, const Word *state, int depth)
{
    MoveList moves = {0};
    moves_legal(&moves, engine_rules(engine), state);
    uint64_t total = count_branches(engine, state, &moves, depth, stdout);
    moves_free(&moves);
    return total;
}

static Status run(Call *call)
{
    const char *const *operands = call->operands.items;
    bool divide = cli_flag(call, "divide");
    int depth;
    if (!cli_parse_number("the depth", operands[1], divide ? 1 : 0, DEPTH_MAX, &depth))
        return STATUS_ERROR;
    const Program *program = load_program(&call->arena, operands, 1, stderr);
    unsigned parts = PART_MOVES | PART_PERFT | (divide ? PART_PROOF : 0);
    const Rules *rules = program ? cli_start(call, program, parts) : NULL;
    State state;
    if (!rules ||
        !cli_position(rules, call->operands.count > 2 ? operands[2] : rules->game->start, state))
        return STATUS_ERROR;
    printf("%" PRIu64 "\n", (divide ? divide_tree : count_tree)(call->engine, state, depth));
    return STATUS_OK;
}

const Command perft_command = {
    .name = "perft",
    .summary = "count the sequences of moves of a given length",
    .usage = "DOMAIN DEPTH [POSITION] [--divide]",
    .details = "Prints the number of sequences of DEPTH legal moves, from POSITION or from the\n"
               "start. It uses one thread and no hashing.",
    .example = "wyl perft chess 5",
    .options =
        (const Option[]){{"divide", 0, NULL, "first print the count after each first move"}, {0}},
    .operands_min = 2,
    .operands_max = 3,
    .run = run,
};
