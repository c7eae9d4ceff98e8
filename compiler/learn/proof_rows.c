/* A tree may have thousands of paths, and a row has room for only a few. The room is shared evenly
 * among the branches at each node. */
#include "compiler/learn/learn.h"

#include "runtime/state.h"

enum { PATHS_MAX = 6 };

typedef struct {
    Arena *arena;
    const Rules *rules;
    int depth;
    int count;
    LineMove *ends;
    int fresh; /* the first move that the present path does not share with the last */
    Move moves[LESSON_DEPTH_MAX];
    Word states[(LESSON_DEPTH_MAX + 1) * STATE_WORDS_MAX];
} PathWalk;

/* The row gets each of the winner's moves once. */
static void add_path(PathWalk *walk)
{
    Arena *arena = walk->arena;
    PlayedLine path = {
        walk->depth, 0, ARENA_COPY(arena, walk->moves, walk->depth),
        ARENA_COPY(arena, walk->states, (walk->depth + 1) * walk->rules->game->state_words)};
    const PlayedLine *line = arena_copy(arena, &path, sizeof path);
    for (int move = walk->depth - 1; move >= walk->fresh; move -= 2)
        ARENA_PUSH(arena, walk->ends, walk->count, ((LineMove){line, move}));
    walk->fresh = walk->depth;
}

static bool is_followed(const PathWalk *walk, int ply, const ProofBranch *branch)
{
    return branch->next && (branch->best || (walk->depth - ply) % 2 == 1);
}

static void walk_paths(PathWalk *walk, int ply, const ProofTree *tree, int room)
{
    if (ply == walk->depth) {
        add_path(walk);
        return;
    }
    int count = 0;
    for (int i = 0; i < tree->moves.count; i++)
        count += is_followed(walk, ply, &tree->moves.items[i]);
    Word *state = walk->states + (ptrdiff_t)ply * walk->rules->game->state_words;
    for (int i = 0, number = 0; i < tree->moves.count; i++) {
        const ProofBranch *branch = &tree->moves.items[i];
        if (!is_followed(walk, ply, branch))
            continue;
        int share = room * (number + 1) / count - room * number / count;
        number++;
        if (share == 0)
            continue;
        walk->moves[ply] = branch->move;
        walk->fresh = ply < walk->fresh ? ply : walk->fresh;
        walk->rules->apply(state, &branch->move, state + walk->rules->game->state_words);
        walk_paths(walk, ply + 1, branch->next, share);
    }
}

void proof_row_add(Arena *arena, const Rules *rules, PlayedRow *row, const Word *root,
                   const ProofTree *tree, int depth)
{
    PathWalk walk = {arena, rules, depth, .count = 0};
    for (int i = 0; i < row->count; i++)
        ARENA_PUSH(arena, walk.ends, walk.count, row->moves[i]);
    state_copy(rules->game, walk.states, root);
    walk_paths(&walk, 0, tree, PATHS_MAX);
    row->count = walk.count;
    row->moves = walk.ends;
}
