/* A fact that is asked after some move names at least one slot of that move, if it names any, so it
 * has one place in a line. Facts come in families: those of slots, of each note and of
 * each term. To say a fact is to say its ply, its family, and which of that family it is. */
#include "compiler/learn/catalogue.h"

#include <math.h>
#include <string.h>

/* A term's values are told apart from -VALUE_OFFSET up, as far as a Bits reaches. */
enum { VALUE_OFFSET = BITS_MAX / 2 };

/* Surcharges on likely accidents: what holds before any move, and where on the board a move is. */
enum { ROOT_BITS = 6, PLACE_BITS = 1 };

static void add_range(Arena *arena, Ranges *ranges, const Game *game, Sort sort, Bits set)
{
    Bits all = game_values(game, sort);
    for (int i = 0; i < ranges->counts[sort]; i++)
        if (memcmp(&ranges->sets[sort][i], &set, sizeof set) == 0)
            return;
    if (bits_count(&set) > 0 && bits_count(&set) < bits_count(&all))
        ARENA_PUSH(arena, ranges->sets[sort], ranges->counts[sort], set);
}

/* Ways for a value to resemble another of its sort. */
static bool is_same(const Game *game, int a, int b)
{
    (void)game;
    return a == b;
}

static bool is_other(const Game *game, int a, int b)
{
    return !is_same(game, a, b);
}

static bool is_worth_as_much(const Game *game, int a, int b)
{
    return a != PIECE_NONE && game->worth[a] >= game->worth[b];
}

static bool shares_rank(const Game *game, int a, int b)
{
    return a / game->files == b / game->files;
}

static bool shares_file(const Game *game, int a, int b)
{
    return a % game->files == b % game->files;
}

static bool is_parallel(const Game *game, int a, int b)
{
    const Direction *one = &game->directions[a], *other = &game->directions[b];
    return one->files * other->ranks == one->ranks * other->files;
}

static const struct {
    Sort sort;
    bool (*resembles)(const Game *game, int a, int b);
} likenesses[] = {{SORT_PIECE, is_same},          {SORT_PIECE, is_other},
                  {SORT_PIECE, is_worth_as_much}, {SORT_SQUARE, shares_rank},
                  {SORT_SQUARE, shares_file},     {SORT_DIRECTION, is_parallel}};

static void add_named_ranges(Arena *arena, Ranges *ranges, const Game *game, const NamedSet *named)
{
    Bits others = game_values(game, named->sort);
    BITS_EACH (value, &named->members)
        words_remove(others.word, value);
    add_range(arena, ranges, game, named->sort, named->members);
    if (named->sort == SORT_SQUARE)
        add_range(arena, ranges, game, named->sort, others);
}

Ranges catalogue_ranges(Arena *arena, const Domain *domain)
{
    const Game *game = &domain->game;
    Ranges ranges = {0};
    for (int i = 0; i < domain->set_count; i++)
        if (domain->sets[i].of_game)
            add_named_ranges(arena, &ranges, game, &domain->sets[i]);
    for (size_t i = 0; i < sizeof likenesses / sizeof *likenesses; i++) {
        Bits all = game_values(game, likenesses[i].sort);
        BITS_EACH (model, &all) {
            Bits set = {0};
            BITS_EACH (value, &all)
                if (likenesses[i].resembles(game, value, model))
                    bits_add(&set, value);
            add_range(arena, &ranges, game, likenesses[i].sort, set);
        }
    }
    return ranges;
}

typedef struct {
    Arena *arena;
    const Domain *domain;
    const Ranges *ranges;
    const Frame *frame;
    int ply;
    int cell_count; /* of the moves so far, but for slots that hold a set */
    Cell cells[LESSON_DEPTH_MAX * SLOT_MAX];
    Facts facts; /* with one FACT_AT_LEAST for all the bounds on a term */
} Lister;

static Sort sort_of(const Lister *lister, Cell cell)
{
    return lister->domain->game.actions[lister->frame->actions[cell.ply]].slots[cell.slot].sort;
}

static void add(Lister *lister, Fact fact)
{
    bool is_place = fact.kind == FACT_AMONG && sort_of(lister, fact.cells[0]) == SORT_SQUARE;
    fact.cost = lister->ply == 0 ? ROOT_BITS : is_place ? PLACE_BITS : 0;
    fact.ply = lister->ply;
    fact.left = lister->frame->aim.depth - lister->ply;
    ARENA_PUSH(lister->arena, lister->facts.items, lister->facts.count, fact);
}

static void add_each_range(Lister *lister, Fact fact, Sort sort)
{
    for (int i = 0; i < lister->ranges->counts[sort]; i++) {
        fact.values = &lister->ranges->sets[sort][i];
        add(lister, fact);
    }
}

static void list_slots(Lister *lister)
{
    for (const Cell *cell = lister->cells; cell < lister->cells + lister->cell_count; cell++)
        if (cell->ply == lister->ply)
            add_each_range(lister, (Fact){FACT_AMONG, .cell_count = 1, .cells = {*cell}},
                           sort_of(lister, *cell));
}

static void list_pairs(Lister *lister)
{
    for (const Cell *b = lister->cells; b < lister->cells + lister->cell_count; b++)
        for (const Cell *a = lister->cells; a < b && b->ply == lister->ply; a++)
            if (sort_of(lister, *a) == sort_of(lister, *b)) {
                add(lister, (Fact){FACT_SAME, .cell_count = 2, .cells = {*a, *b}});
                add(lister, (Fact){FACT_DIFFER, .cell_count = 2, .cells = {*a, *b}});
            }
}

static void list_answers(Lister *lister, int note)
{
    const Signature *signature = &lister->domain->game.notes[note];
    add(lister, (Fact){FACT_NOTE, .index = note, .slot = -1});
    for (int slot = 0; slot < signature->slot_count; slot++) {
        Sort sort = signature->slots[slot].sort;
        if (sort == SORT_SQUARES)
            continue;
        add_each_range(lister, (Fact){FACT_NOTE, .index = note, .slot = slot}, sort);
        for (const Cell *cell = lister->cells; cell < lister->cells + lister->cell_count; cell++)
            if (sort_of(lister, *cell) == sort && sort != SORT_PIECE)
                add(lister, (Fact){FACT_NOTE, .index = note, .slot = slot, .cell_count = 1,
                                   .cells = {*cell}});
    }
}

/* Completes a term's arguments in every way that names no cell twice. */
static void list_arguments(Lister *lister, Fact fact, bool is_recent)
{
    const Query *term = lister->domain->terms[fact.index];
    if (fact.cell_count == term->parameter_count) {
        if (is_recent || fact.cell_count == 0)
            add(lister, fact);
        return;
    }
    int given = fact.cell_count++;
    for (const Cell *cell = lister->cells; cell < lister->cells + lister->cell_count; cell++) {
        bool fits = sort_of(lister, *cell) == term->parameters[given]->sort;
        for (int i = 0; i < given; i++)
            fits &= memcmp(&fact.cells[i], cell, sizeof *cell) != 0;
        fact.cells[given] = *cell;
        if (fits)
            list_arguments(lister, fact, is_recent || cell->ply == lister->ply);
    }
}

static void list_ply(Lister *lister)
{
    const Game *game = &lister->domain->game;
    int action = lister->ply > 0 ? lister->frame->actions[lister->ply] : -1;
    for (int slot = 0; action >= 0 && slot < game->actions[action].slot_count; slot++)
        if (game->actions[action].slots[slot].sort != SORT_SQUARES)
            lister->cells[lister->cell_count++] = (Cell){lister->ply, slot};
    list_slots(lister);
    list_pairs(lister);
    for (int note = 0; note < game->note_count; note++)
        list_answers(lister, note);
    for (int term = 0; term < lister->domain->term_count; term++)
        list_arguments(lister, (Fact){FACT_AT_LEAST, .index = term}, false);
}

typedef struct {
    const Frame *frame;
    Path *path;
    Facts facts;
    Bits *seen; /* by fact: the values of its term, or else 1 if it ever holds */
} FactTask;

/* The facts from `next` on are of this ply or a later one. */
static void survey(const FactTask *task, int ply, int next, const Tree *tree)
{
    for (; next < task->facts.count && task->facts.items[next].ply == ply; next++) {
        const Fact *fact = &task->facts.items[next];
        int64_t value = fact->kind == FACT_AT_LEAST ? fact_measure(fact, task->path) + VALUE_OFFSET
                                                    : fact_holds(fact, task->path);
        if (value > 0 && value < BITS_MAX)
            bits_add(&task->seen[next], (int)value);
    }
    for (int i = 0; i < tree->moves.count; i++) {
        const Branch *branch = &tree->moves.items[i];
        if (frame_takes(task->frame, ply + 1, branch)) {
            path_play(task->path, ply + 1, &branch->move);
            survey(task, ply + 1, next, branch->next);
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

static bool is_kin(const Fact *a, const Fact *b)
{
    static const int families[] = {[FACT_AMONG] = 0, [FACT_SAME] = 0,     [FACT_DIFFER] = 0,
                                   [FACT_NOTE] = 1,  [FACT_AT_LEAST] = 2, [FACT_AT_MOST] = 2};
    return a->ply == b->ply && families[a->kind] == families[b->kind] && a->index == b->index;
}

static void set_costs(Facts facts, const Domain *domain, int depth)
{
    double choices = (depth + 1.0) * (1 + domain->game.note_count + domain->term_count);
    for (int first = 0, end = 0; first < facts.count; first = end) {
        while (end < facts.count && is_kin(&facts.items[first], &facts.items[end]))
            end++;
        for (int i = first; i < end; i++)
            facts.items[i].cost += log2(choices * (end - first));
    }
}

Facts catalogue_facts(Arena *arena, const Domain *domain, const Ranges *ranges, const Frame *frame,
                      Path *path, Witnesses witnesses)
{
    Lister lister = {arena, domain, ranges, frame, .ply = 0};
    for (; lister.ply <= frame->aim.depth; lister.ply++)
        list_ply(&lister);
    FactTask task = {frame, path, lister.facts, ARENA_ARRAY(arena, Bits, lister.facts.count)};
    for (int i = 0; i < witnesses.count; i++)
        if (witnesses.trees[i]) {
            path_begin(path, witnesses.samples[i].state);
            survey(&task, 0, 0, witnesses.trees[i]);
        }
    Facts kept = {0};
    for (int i = 0; i < lister.facts.count; i++)
        keep_seen(arena, domain, &kept, lister.facts.items[i], &task.seen[i]);
    set_costs(kept, domain, frame->aim.depth);
    return kept;
}
