#include "compiler/learn/fact_index.h"

#include <string.h>

struct FactNode {
    const FactNode *child, *sibling;
    bool best;   /* the move that leads here is among the least bad */
    bool whole;  /* it has a child for every move */
    Word bits[]; /* the part of a set of facts that holds those of this ply */
};

static int first_word(const FactIndex *fact_index, int ply)
{
    return fact_index->first[ply] / WORD_BITS;
}

static int word_count(const FactIndex *fact_index, int ply)
{
    return fact_index->first[ply + 1] / WORD_BITS - first_word(fact_index, ply) + 1;
}

FactIndex *fact_index_open(Arena *arena, LineSkeleton skeleton, Facts facts, int position_count)
{
    FactIndex *fact_index = ARENA_NEW(arena, FactIndex);
    *fact_index =
        (FactIndex){skeleton, facts, .roots = ARENA_ARRAY(arena, const FactNode *, position_count)};
    for (int i = 0; i < facts.count; i++)
        for (int ply = facts.items[i].ply + 1; ply <= skeleton.endpoint.depth + 1; ply++)
            fact_index->first[ply]++;
    fact_index->scratch =
        ARENA_ARRAY(arena, Word, (skeleton.endpoint.depth + 1) * fact_index_words(fact_index));
    return fact_index;
}

static FactNode *index_tree(Arena *arena, const FactIndex *fact_index, ProofPath *path, int ply,
                            const ProofTree *tree)
{
    FactNode *node =
        arena_alloc(arena, sizeof(FactNode) + (size_t)word_count(fact_index, ply) * sizeof(Word));
    for (int i = fact_index->first[ply]; i < fact_index->first[ply + 1]; i++)
        if (fact_holds(&fact_index->facts.items[i], path))
            words_add(node->bits, i - first_word(fact_index, ply) * WORD_BITS);
    node->whole = true;
    for (int i = 0; i < tree->moves.count; i++)
        node->whole &= skeleton_allows(&fact_index->skeleton, ply + 1, &tree->moves.items[i]);
    for (int i = 0; i < tree->moves.count; i++) {
        const ProofBranch *branch = &tree->moves.items[i];
        bool counts =
            node->whole || branch->best || !skeleton_is_losers_ply(&fact_index->skeleton, ply + 1);
        if (!counts || !skeleton_allows(&fact_index->skeleton, ply + 1, branch))
            continue;
        path_play(path, ply + 1, &branch->move);
        FactNode *child = index_tree(arena, fact_index, path, ply + 1, branch->next);
        child->best = branch->best;
        child->sibling = node->child;
        node->child = child;
    }
    return node;
}

void fact_index_add(Arena *arena, FactIndex *fact_index, ProofPath *path, int position,
                    const Word *root, const ProofTree *tree)
{
    path_begin(path, root);
    fact_index->roots[position] = index_tree(arena, fact_index, path, 0, tree);
}

/* The state of testing a hypothesis on one tree. If `adding`, the walk of a node leaves, in its
 * ply's row of `scratch`, the facts of that ply and later ones that could be added. */
typedef struct {
    const Hypothesis *hypothesis;
    const FactIndex *fact_index;
    bool adding;
} IndexWalk;

static Word *row_of(const FactIndex *fact_index, int ply)
{
    return fact_index->scratch + (ptrdiff_t)ply * fact_index_words(fact_index);
}

static void merge_child(const FactIndex *fact_index, int ply, bool intersect)
{
    Word *row = row_of(fact_index, ply);
    const Word *child = row_of(fact_index, ply + 1);
    for (int i = first_word(fact_index, ply + 1); i < fact_index_words(fact_index); i++)
        row[i] = intersect ? row[i] & child[i] : row[i] | child[i];
}

static bool walk_node(const IndexWalk *walk, int ply, int next, const FactNode *node);

static bool walk_children(const IndexWalk *walk, int ply, int next, const FactNode *node)
{
    bool losers = skeleton_is_losers_ply(&walk->fact_index->skeleton, ply + 1);
    bool every = losers && walk->hypothesis->every, proved = false;
    if (every && !node->whole)
        return false;
    for (const FactNode *child = node->child; child; child = child->sibling) {
        if (losers && !every && !child->best)
            continue;
        bool goes_on = walk_node(walk, ply + 1, next, child);
        if (every ? !goes_on : goes_on && !walk->adding)
            return goes_on;
        if (goes_on && walk->adding)
            merge_child(walk->fact_index, ply, every && proved);
        proved |= goes_on;
    }
    return proved;
}

/* The hypothesis's facts from `next` on are of this ply or a later one. */
static bool walk_node(const IndexWalk *walk, int ply, int next, const FactNode *node)
{
    const FactIndex *fact_index = walk->fact_index;
    const Hypothesis *hypothesis = walk->hypothesis;
    int first = first_word(fact_index, ply);
    for (; next < hypothesis->count && hypothesis->facts[next] < fact_index->first[ply + 1]; next++)
        if (!words_have(node->bits, hypothesis->facts[next] - first * WORD_BITS))
            return false;
    Word *row = row_of(fact_index, ply) + first;
    if (walk->adding)
        memset(row, 0, (size_t)(fact_index_words(fact_index) - first) * sizeof(Word));
    if (ply < fact_index->skeleton.endpoint.depth && !walk_children(walk, ply, next, node))
        return false;
    for (int i = 0; walk->adding && i < word_count(fact_index, ply); i++)
        row[i] |= node->bits[i];
    return true;
}

static bool walk_position(const Hypothesis *hypothesis, int position, bool adding)
{
    const FactNode *root = hypothesis->fact_index->roots[position];
    return root && walk_node(&(IndexWalk){hypothesis, hypothesis->fact_index, adding}, 0, 0, root);
}

bool fact_index_covers(const Hypothesis *hypothesis, int position)
{
    return walk_position(hypothesis, position, false);
}

const Word *fact_index_additions(const Hypothesis *hypothesis, int position)
{
    return walk_position(hypothesis, position, true) ? hypothesis->fact_index->scratch : NULL;
}
