#include "compiler/learn/evidence.h"

#include <string.h>

struct Trace {
    const Trace *child, *sibling;
    bool best;   /* the move that leads here is among the least bad */
    bool whole;  /* it has a child for every move */
    Word bits[]; /* the words, of a bit for each fact, in which those of its ply lie */
};

static int first_word(const Evidence *evidence, int ply)
{
    return evidence->first[ply] / WORD_BITS;
}

static int word_count(const Evidence *evidence, int ply)
{
    return evidence->first[ply + 1] / WORD_BITS - first_word(evidence, ply) + 1;
}

Evidence *evidence_open(Arena *arena, Frame frame, Facts facts, int position_count)
{
    Evidence *evidence = ARENA_NEW(arena, Evidence);
    *evidence =
        (Evidence){frame, facts, .traces = ARENA_ARRAY(arena, const Trace *, position_count)};
    for (int i = 0; i < facts.count; i++)
        for (int ply = facts.items[i].ply + 1; ply <= frame.aim.depth + 1; ply++)
            evidence->first[ply]++;
    evidence->scratch = ARENA_ARRAY(arena, Word, (frame.aim.depth + 1) * evidence_words(evidence));
    return evidence;
}

static Trace *trace(Arena *arena, const Evidence *evidence, Path *path, int ply, const Tree *tree)
{
    Trace *node =
        arena_alloc(arena, sizeof(Trace) + (size_t)word_count(evidence, ply) * sizeof(Word));
    for (int i = evidence->first[ply]; i < evidence->first[ply + 1]; i++)
        if (fact_holds(&evidence->facts.items[i], path))
            words_add(node->bits, i - first_word(evidence, ply) * WORD_BITS);
    node->whole = true;
    for (int i = 0; i < tree->moves.count; i++)
        node->whole &= frame_takes(&evidence->frame, ply + 1, &tree->moves.items[i]);
    for (int i = 0; i < tree->moves.count; i++) {
        const Branch *branch = &tree->moves.items[i];
        bool counts = node->whole || branch->best || !frame_is_losers(&evidence->frame, ply + 1);
        if (!counts || !frame_takes(&evidence->frame, ply + 1, branch))
            continue;
        path_play(path, ply + 1, &branch->move);
        Trace *child = trace(arena, evidence, path, ply + 1, branch->next);
        child->best = branch->best;
        child->sibling = node->child;
        node->child = child;
    }
    return node;
}

void evidence_add(Arena *arena, Evidence *evidence, Path *path, int position, const Word *root,
                  const Tree *tree)
{
    path_begin(path, root);
    evidence->traces[position] = trace(arena, evidence, path, 0, tree);
}

/* A claim being laid on a trace. If `adding`, the walk of each node leaves in its ply's row of
 * `scratch` the facts, of that ply and later ones, that could be added. */
typedef struct {
    const Claim *claim;
    const Evidence *evidence;
    bool adding;
} Walk;

static Word *row_of(const Evidence *evidence, int ply)
{
    return evidence->scratch + (ptrdiff_t)ply * evidence_words(evidence);
}

static void merge_child(const Evidence *evidence, int ply, bool intersect)
{
    Word *row = row_of(evidence, ply);
    const Word *child = row_of(evidence, ply + 1);
    for (int i = first_word(evidence, ply + 1); i < evidence_words(evidence); i++)
        row[i] = intersect ? row[i] & child[i] : row[i] | child[i];
}

static bool walk_node(const Walk *walk, int ply, int next, const Trace *node);

static bool walk_children(const Walk *walk, int ply, int next, const Trace *node)
{
    bool losers = frame_is_losers(&walk->evidence->frame, ply + 1);
    bool every = losers && walk->claim->every, proved = false;
    if (every && !node->whole)
        return false;
    for (const Trace *child = node->child; child; child = child->sibling) {
        if (losers && !every && !child->best)
            continue;
        bool goes_on = walk_node(walk, ply + 1, next, child);
        if (every ? !goes_on : goes_on && !walk->adding)
            return goes_on;
        if (goes_on && walk->adding)
            merge_child(walk->evidence, ply, every && proved);
        proved |= goes_on;
    }
    return proved;
}

/* The claim's facts from `next` on are of this ply or a later one. */
static bool walk_node(const Walk *walk, int ply, int next, const Trace *node)
{
    const Evidence *evidence = walk->evidence;
    const Claim *claim = walk->claim;
    int first = first_word(evidence, ply);
    for (; next < claim->count && claim->facts[next] < evidence->first[ply + 1]; next++)
        if (!words_have(node->bits, claim->facts[next] - first * WORD_BITS))
            return false;
    Word *row = row_of(evidence, ply) + first;
    if (walk->adding)
        memset(row, 0, (size_t)(evidence_words(evidence) - first) * sizeof(Word));
    if (ply < evidence->frame.aim.depth && !walk_children(walk, ply, next, node))
        return false;
    for (int i = 0; walk->adding && i < word_count(evidence, ply); i++)
        row[i] |= node->bits[i];
    return true;
}

static bool walk_position(const Claim *claim, int position, bool adding)
{
    const Trace *root = claim->evidence->traces[position];
    return root && walk_node(&(Walk){claim, claim->evidence, adding}, 0, 0, root);
}

bool evidence_covers(const Claim *claim, int position)
{
    return walk_position(claim, position, false);
}

const Word *evidence_additions(const Claim *claim, int position)
{
    return walk_position(claim, position, true) ? claim->evidence->scratch : NULL;
}
