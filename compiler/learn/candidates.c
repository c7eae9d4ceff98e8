/* A fact that mentions any slots mentions one of the move just before it, so it has only one place
 * in a line. Facts come in families: one for slots, one for each note and one for each term. A
 * fact's cost is the bits that encode its ply, its family, and its place in the family. */
#include "compiler/learn/fact.h"

#include <math.h>
#include <string.h>

/* A term's values are recorded in a Bits, starting from -VALUE_OFFSET. */
enum { VALUE_OFFSET = BITS_MAX / 2 };

/* Extra costs for likely coincidences: a fact about the root, or about where a move is made. */
enum { ROOT_BITS = 6, PLACE_BITS = 1 };

/* What is added to the cost of an invented condition. An essential one is cheaper, unless the game
 * has facts: those are in the user's own words, and are to be preferred. */
enum { PROPOSAL_BITS = 2, ESSENTIAL_BITS = -4 };

static void add_range(Arena *arena, SlotRanges *ranges, const Game *game, Sort sort, Bits set)
{
    Bits all = game_values(game, sort);
    for (int i = 0; i < ranges->counts[sort]; i++)
        if (memcmp(&ranges->sets[sort][i], &set, sizeof set) == 0)
            return;
    if (bits_count(&set) > 0 && bits_count(&set) < bits_count(&all))
        ARENA_PUSH(arena, ranges->sets[sort], ranges->counts[sort], set);
}

/* Ways for a value to resemble another of its sort. */
typedef enum { SAME_PIECE, OTHER_PIECE, WORTH_AS_MUCH, SAME_RANK, SAME_FILE, PARALLEL } Similarity;

static bool resembles(const Game *game, Similarity similarity, int a, int b)
{
    switch (similarity) {
    case SAME_PIECE:
        return a == b;
    case OTHER_PIECE:
        return a != b;
    case WORTH_AS_MUCH:
        return a != PIECE_NONE && game->worth[a] >= game->worth[b];
    case SAME_RANK:
        return a / game->files == b / game->files;
    case SAME_FILE:
        return a % game->files == b % game->files;
    default:
        return game->directions[a].files * game->directions[b].ranks ==
               game->directions[a].ranks * game->directions[b].files;
    }
}

static void add_named_ranges(Arena *arena, SlotRanges *ranges, const Game *game,
                             const NamedSet *named)
{
    Bits others = game_values(game, named->sort);
    BITS_EACH (value, &named->members)
        words_remove(others.word, value);
    add_range(arena, ranges, game, named->sort, named->members);
    if (named->sort == SORT_SQUARE)
        add_range(arena, ranges, game, named->sort, others);
}

SlotRanges candidate_ranges(Arena *arena, const Domain *domain)
{
    const Game *game = &domain->game;
    SlotRanges ranges = {0};
    for (int i = 0; i < domain->set_count; i++)
        if (domain->sets[i].of_game)
            add_named_ranges(arena, &ranges, game, &domain->sets[i]);
    for (Similarity kind = SAME_PIECE; kind <= PARALLEL; kind++) {
        Sort sort = kind < SAME_RANK ? SORT_PIECE : kind < PARALLEL ? SORT_SQUARE : SORT_DIRECTION;
        Bits all = game_values(game, sort);
        BITS_EACH (model, &all) {
            Bits set = {0};
            BITS_EACH (value, &all)
                if (resembles(game, kind, value, model))
                    bits_add(&set, value);
            add_range(arena, &ranges, game, sort, set);
        }
    }
    return ranges;
}

typedef struct {
    Arena *arena;
    const Domain *domain;
    const SlotRanges *ranges;
    const Proposals *proposals;
    const LineSkeleton *skeleton;
    int ply;
    int ref_count; /* of the moves so far, but for slots that hold a set */
    SlotRef refs[LESSON_DEPTH_MAX * SLOT_MAX];
    Facts facts; /* with one FACT_AT_LEAST for all the bounds on a term */
} CandidateList;

static Sort sort_of(const CandidateList *list, SlotRef cell)
{
    return list->domain->game.actions[list->skeleton->actions[cell.ply]].slots[cell.slot].sort;
}

static void add(CandidateList *list, Fact fact)
{
    bool is_place = fact.kind == FACT_AMONG && sort_of(list, fact.refs[0]) == SORT_SQUARE;
    fact.cost += list->ply == 0 ? ROOT_BITS : is_place ? PLACE_BITS : 0;
    fact.ply = list->ply;
    fact.left = list->skeleton->endpoint.depth - list->ply;
    ARENA_PUSH(list->arena, list->facts.items, list->facts.count, fact);
}

static void add_each_range(CandidateList *list, Fact fact, Sort sort)
{
    for (int i = 0; i < list->ranges->counts[sort]; i++) {
        fact.values = &list->ranges->sets[sort][i];
        add(list, fact);
    }
}

static void list_slots(CandidateList *list)
{
    for (const SlotRef *cell = list->refs; cell < list->refs + list->ref_count; cell++)
        if (cell->ply == list->ply)
            add_each_range(list, (Fact){FACT_AMONG, .ref_count = 1, .refs = {*cell}},
                           sort_of(list, *cell));
}

static void list_pairs(CandidateList *list)
{
    for (const SlotRef *b = list->refs; b < list->refs + list->ref_count; b++)
        for (const SlotRef *a = list->refs; a < b && b->ply == list->ply; a++)
            if (sort_of(list, *a) == sort_of(list, *b)) {
                add(list, (Fact){FACT_SAME, .ref_count = 2, .refs = {*a, *b}});
                add(list, (Fact){FACT_DIFFER, .ref_count = 2, .refs = {*a, *b}});
            }
}

static void list_answers(CandidateList *list, int note)
{
    const Signature *signature = &list->domain->game.notes[note];
    add(list, (Fact){FACT_NOTE, .index = note, .slot = -1});
    for (int slot = 0; slot < signature->slot_count; slot++) {
        Sort sort = signature->slots[slot].sort;
        if (sort == SORT_SQUARES)
            continue;
        add_each_range(list, (Fact){FACT_NOTE, .index = note, .slot = slot}, sort);
        for (const SlotRef *cell = list->refs; cell < list->refs + list->ref_count; cell++)
            if (sort_of(list, *cell) == sort && sort != SORT_PIECE)
                add(list, (Fact){FACT_NOTE, .index = note, .slot = slot, .ref_count = 1,
                                 .refs = {*cell}});
    }
}

/* Completes a term's arguments in every way that names no cell twice. */
static void list_arguments(CandidateList *list, Fact fact, bool is_recent)
{
    const Query *term = list->domain->terms[fact.index];
    if (fact.ref_count == term->parameter_count) {
        if (is_recent || fact.ref_count == 0)
            add(list, fact);
        return;
    }
    int given = fact.ref_count++;
    for (const SlotRef *cell = list->refs; cell < list->refs + list->ref_count; cell++) {
        bool fits = sort_of(list, *cell) == term->parameters[given]->sort;
        for (int i = 0; i < given; i++)
            fits &= memcmp(&fact.refs[i], cell, sizeof *cell) != 0;
        fact.refs[given] = *cell;
        if (fits)
            list_arguments(list, fact, is_recent || cell->ply == list->ply);
    }
}

/* A condition's window ends with a move of the winner's, so its board is a whole number of turns
 * from the end. */
static void list_proposal(CandidateList *list, const Proposal *proposal)
{
    const MotifCondition *condition = &proposal->condition;
    const Operand *operands[] = {condition->a, condition->b, condition->c};
    int board = condition_earliest_board(condition);
    if ((list->skeleton->endpoint.depth - list->ply - (LAST_BOARD - board)) % 2 != 0)
        return;
    bool favoured = proposal->essential && list->domain->term_count == 0;
    Fact fact = {FACT_INVENTED, .condition = condition, .essential = proposal->essential,
                 .cost = proposal->cost + (favoured ? ESSENTIAL_BITS : PROPOSAL_BITS)};
    for (int i = 0; i < 3 && operands[i]; i++) {
        if (!operands[i]->slot)
            continue;
        int ply = list->ply - (board - 1 - operands[i]->move);
        int action = ply > 0 ? list->skeleton->actions[ply] : -1;
        if (action < 0 || operands[i]->slot->index[action] < 0)
            return;
        fact.refs[fact.ref_count++] = (SlotRef){ply, operands[i]->slot->index[action]};
    }
    if (condition->kind == CONDITION_VALUE && condition->a->slot && !condition->negated) {
        fact.kind = FACT_AMONG;
        fact.values = condition->values;
    }
    add(list, fact);
}

static void list_ply(CandidateList *list)
{
    const Game *game = &list->domain->game;
    int action = list->ply > 0 ? list->skeleton->actions[list->ply] : -1;
    for (int slot = 0; action >= 0 && slot < game->actions[action].slot_count; slot++)
        if (game->actions[action].slots[slot].sort != SORT_SQUARES)
            list->refs[list->ref_count++] = (SlotRef){list->ply, slot};
    list_slots(list);
    list_pairs(list);
    for (int note = 0; note < game->note_count; note++)
        list_answers(list, note);
    for (int term = 0; term < list->domain->term_count; term++)
        list_arguments(list, (Fact){FACT_AT_LEAST, .index = term}, false);
    for (int i = 0; i < list->proposals->count; i++)
        list_proposal(list, &list->proposals->items[i]);
}

typedef struct {
    const LineSkeleton *skeleton;
    ProofPath *path;
    Facts facts;
    Bits *seen; /* by fact: the values of its term, or else 1 if it ever holds */
} FactSurvey;

/* The facts from `next` on are of this ply or a later one. */
static void collect_values(const FactSurvey *survey, int ply, int next, const ProofTree *tree)
{
    for (; next < survey->facts.count && survey->facts.items[next].ply == ply; next++) {
        const Fact *fact = &survey->facts.items[next];
        int64_t value = fact->kind == FACT_AT_LEAST
                            ? fact_measure(fact, survey->path) + VALUE_OFFSET
                            : fact_holds(fact, survey->path);
        if (value > 0 && value < BITS_MAX)
            bits_add(&survey->seen[next], (int)value);
    }
    for (int i = 0; i < tree->moves.count; i++) {
        const ProofBranch *branch = &tree->moves.items[i];
        if (skeleton_allows(survey->skeleton, ply + 1, branch)) {
            path_play(survey->path, ply + 1, &branch->move);
            collect_values(survey, ply + 1, next, branch->next);
        }
    }
}

static void keep_seen(Arena *arena, const Domain *domain, Facts *kept, Fact fact, const Bits *seen)
{
    bool is_term = fact.kind == FACT_AT_LEAST;
    bool is_number = is_term && domain->terms[fact.index]->number;
    BITS_EACH (value, seen) {
        fact.bound = is_term ? value - VALUE_OFFSET : 0;
        Fact below = fact;
        below.kind = FACT_AT_MOST;
        if (!is_term || fact.bound != 0)
            ARENA_PUSH(arena, kept->items, kept->count, fact);
        if (is_number || (is_term && fact.bound == 0))
            ARENA_PUSH(arena, kept->items, kept->count, below);
    }
}

static bool same_family(const Fact *a, const Fact *b)
{
    static const int families[] = {
        [FACT_AMONG] = 0,    [FACT_SAME] = 0,    [FACT_DIFFER] = 0,  [FACT_NOTE] = 1,
        [FACT_AT_LEAST] = 2, [FACT_AT_MOST] = 2, [FACT_INVENTED] = 3};
    return a->ply == b->ply && families[a->kind] == families[b->kind] && a->index == b->index;
}

static void set_costs(Facts facts, const Domain *domain, int depth)
{
    double choices = (depth + 1.0) * (1 + domain->game.note_count + domain->term_count);
    for (int first = 0, end = 0; first < facts.count; first = end) {
        while (end < facts.count && same_family(&facts.items[first], &facts.items[end]))
            end++;
        for (int i = first; i < end && !facts.items[i].condition; i++)
            facts.items[i].cost += log2(choices * (end - first));
    }
}

Facts candidate_facts(Arena *arena, const Domain *domain, const SlotRanges *ranges,
                      const Proposals *proposals, const LineSkeleton *skeleton, ProofPath *path,
                      ExampleTrees examples)
{
    CandidateList list = {arena, domain, ranges, proposals, skeleton, .ply = 0};
    for (; list.ply <= skeleton->endpoint.depth; list.ply++)
        list_ply(&list);
    FactSurvey survey = {skeleton, path, list.facts, ARENA_ARRAY(arena, Bits, list.facts.count)};
    for (int i = 0; i < examples.count; i++)
        if (examples.trees[i]) {
            path_begin(path, examples.samples[i].state);
            collect_values(&survey, 0, 0, examples.trees[i]);
        }
    Facts kept = {0};
    for (int i = 0; i < list.facts.count; i++)
        keep_seen(arena, domain, &kept, list.facts.items[i], &survey.seen[i]);
    set_costs(kept, domain, skeleton->endpoint.depth);
    return kept;
}
