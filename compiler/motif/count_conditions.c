/* Conditions that count related squares: by far the most, so they are evaluated in bulk.
 *
 * Each square of each position has a word with a bit for each property. For one window, a
 * saturating counter over those words counts the related squares for all properties at once. A
 * transposition then turns the counters of 64 windows into a word of each property's column. */
#include "compiler/motif/condition_table.h"

#include "runtime/state.h"

#include <string.h>

enum {
    COUNT_MAX = 5,
    ANY_PROPERTY = 0,                   /* the bit that every square has */
    PROPERTIES_AT_ONCE = WORD_BITS - 1, /* the others */
    CONTENTS_MAX = 2 * PIECE_MAX
};

static const float SOURCE_COST_MAX = 9.5F, WHOLE_BOARD_COST = 2;
static const float count_costs[COUNT_MAX] = {0, 1.5F, 3, 4, 5};

typedef Word Block[WORD_BITS];

typedef struct {
    ConditionTable *table;
    const Windows *windows;
    const ConditionParts *parts;
    const Rules *rules;
    int area;          /* of the board, with squares that are not played on */
    uint8_t *contents; /* by position and square: a piece, plus PIECE_MAX if it is the enemy's */
    int *occupancies[CONTENTS_MAX]; /* that admit each content; each list ends in -1 */

    const SquareProperty *properties; /* those that have bits at present, from bit 1 */
    int property_count;
    Word *term_bits;                 /* by position and square */
    Word region_bits[2][SQUARE_MAX]; /* by the mover's side */

    Bits *related;   /* by window, for the present relation */
    Word *defined;   /* a column of the windows that have its square */
    Block *counters; /* by occupancy and count: a word for each window of a block */
    Word *wanted;    /* by occupancy and count: the properties whose columns are needed */
    Word *columns;   /* by occupancy, count and property */
    Word *holds, *both_defined;
} Counting;

static bool admits(const Occupancy *occupancy, int content)
{
    Owner owner = content >= PIECE_MAX ? OWNER_ENEMY : content ? OWNER_OWN : OWNER_ANY;
    return occupancy->negated != ((occupancy->owner == OWNER_ANY || occupancy->owner == owner) &&
                                  bits_has(&occupancy->pieces, content % PIECE_MAX));
}

static void find_contents(Counting *c, Arena *arena)
{
    const Game *game = c->rules->game;
    for (int content = 0; content < CONTENTS_MAX; content++) {
        int *list = c->occupancies[content] =
            ARENA_ARRAY(arena, int, c->parts->occupancy_count + 1);
        for (int i = 0; i < c->parts->occupancy_count; i++)
            if (admits(&c->parts->occupancies[i], content))
                *list++ = i;
        *list = -1;
    }
    for (int i = 0; i < c->windows->state_count; i++) {
        const Word *state = c->windows->states[i];
        for (int enemy = 0; enemy < 2; enemy++)
            WORDS_EACH (square, state_plane(game, state, enemy ? PLANE_ENEMY : PLANE_OWN),
                        game->set_words)
                c->contents[i * c->area + square] =
                    (uint8_t)(state_piece(game, state, square) + enemy * PIECE_MAX);
    }
}

static void mark_property(Counting *c, const SquareProperty *property, Word bit)
{
    const Game *game = c->rules->game;
    for (int side = 0; side < 2; side++)
        BITS_EACH (square, &property->region)
            c->region_bits[side][game_seen_by(game, side, SORT_SQUARE, square)] |= bit;
    for (int i = 0; property->term && i < c->windows->state_count; i++) {
        Bits squares = invented_terms_ask(c->rules, property->term, c->windows->states[i], 0);
        for (int word = 0; property->negated && word < game->set_words; word++)
            squares.word[word] ^= game->squares.word[word];
        WORDS_EACH (square, squares.word, game->set_words)
            c->term_bits[i * c->area + square] |= bit;
    }
}

static void mark_properties(Counting *c)
{
    memset(c->term_bits, 0, (size_t)c->windows->state_count * (size_t)c->area * sizeof(Word));
    for (int square = 0; square < c->area; square++)
        c->region_bits[0][square] = c->region_bits[1][square] = (Word)1 << ANY_PROPERTY;
    for (int i = 0; i < c->property_count; i++)
        mark_property(c, &c->properties[i], (Word)2 << i);
}

static void find_related(Counting *c, const MotifCondition *source)
{
    const Windows *windows = c->windows;
    const SquareRelation *relation = source->relation;
    memset(c->defined, 0, (size_t)windows->word_count * sizeof(Word));
    for (int i = 0; i < windows->word_count * WORD_BITS; i++) {
        const Window *window = &windows->items[i];
        if (!window->row || window->boards[source->board] < 0)
            continue;
        int square = source->a ? window_operand(windows, window, source->a, source->board) : 0;
        if (square < 0)
            continue;
        words_add(c->defined, i);
        c->related[i] =
            !source->a ? windows->game->squares
            : relation->term
                ? invented_terms_ask(c->rules, relation->term,
                                     windows->states[window->boards[source->board]], square)
                : relation->table[window->side * SQUARE_MAX + square];
    }
}

/* Bit j of word i becomes bit i of word j. */
static void transpose(Block block)
{
    Word mask = UINT32_MAX;
    for (int width = WORD_BITS / 2; width > 0; width /= 2, mask ^= mask << width)
        for (int base = 0; base < WORD_BITS; base += 2 * width)
            for (int i = base; i < base + width; i++) {
                Word swapped = (block[i] >> width ^ block[i + width]) & mask;
                block[i] ^= swapped << width;
                block[i + width] ^= swapped;
            }
}

static void count_window(Counting *c, int board, int index)
{
    const Window *window = &c->windows->items[index];
    int first = window->boards[board] * c->area, lane = index % WORD_BITS;
    WORDS_EACH (square, c->related[index].word, c->windows->game->set_words) {
        Word properties = c->term_bits[first + square] | c->region_bits[window->side][square];
        for (const int *at = c->occupancies[c->contents[first + square]]; *at >= 0; at++) {
            Block *counter = &c->counters[(ptrdiff_t)*at * COUNT_MAX];
            Word carry = properties & c->wanted[(ptrdiff_t)*at * COUNT_MAX];
            for (int count = 0; carry && count < COUNT_MAX; count++) {
                Word before = counter[count][lane];
                counter[count][lane] |= carry;
                carry &= before;
            }
        }
    }
}

static Word *column_of(const Counting *c, int counter, int bit)
{
    return c->columns + ((ptrdiff_t)counter * WORD_BITS + bit) * c->windows->word_count;
}

static void store_counter(Counting *c, int counter, int word)
{
    Word *block = c->counters[counter], any = 0;
    for (int lane = 0; lane < WORD_BITS; lane++)
        any |= block[lane];
    if (any & c->wanted[counter])
        transpose(block);
    for (Word rest = c->wanted[counter]; rest; rest &= rest - 1) {
        int bit = __builtin_ctzll(rest);
        column_of(c, counter, bit)[word] = any >> bit & 1 ? block[bit] : 0;
    }
    if (any)
        memset(block, 0, sizeof(Block));
}

static void count_words(Counting *c, int board, int begin, int end)
{
    for (int word = begin; word < end; word++) {
        for (Word rest = c->defined[word]; rest; rest &= rest - 1)
            count_window(c, board, word * WORD_BITS + __builtin_ctzll(rest));
        for (int counter = 0; counter < c->parts->occupancy_count * COUNT_MAX; counter++)
            if (c->wanted[counter - counter % COUNT_MAX])
                store_counter(c, counter, word);
    }
}

static float cost_of(const Counting *c, float source_cost, int counter, int bit)
{
    int count = counter % COUNT_MAX;
    float cost = source_cost + c->parts->occupancies[counter / COUNT_MAX].cost +
                 count_costs[count] + (bit == ANY_PROPERTY ? 0 : c->properties[bit - 1].cost);
    /* A count above 2 is offered only for a simpler condition. */
    return count >= 2 && cost - count_costs[count] > CHEAP_COST_MAX - 1 ? CONDITION_COST_MAX + 1
                                                                        : cost;
}

#define EACH_WANTED(c, counter, bit)                                                               \
    for (int counter = 0; counter < (c)->parts->occupancy_count * COUNT_MAX; counter++)            \
        WORDS_EACH (bit, &(c)->wanted[counter], 1)

/* The examples are counted first, since they rule most columns out. A higher count costs more and
 * holds less often, so it is wanted only if the count of 1 is. */
static void add_counts(Counting *c, MotifCondition condition, float source_cost)
{
    int example_words = row_group_end(&c->windows->examples);
    int counts = condition.a && condition.relation->kind == RELATION_SELF ? 1 : COUNT_MAX;
    for (int counter = 0; counter < c->parts->occupancy_count * COUNT_MAX; counter++) {
        c->wanted[counter] = 0;
        for (int bit = 0; bit <= c->property_count && counter % COUNT_MAX < counts; bit++)
            c->wanted[counter] |=
                (Word)(cost_of(c, source_cost, counter, bit) <= CONDITION_COST_MAX) << bit;
    }
    count_words(c, condition.board, 0, example_words);
    EACH_WANTED (c, counter, bit)
        if (!condition_table_wants(c->table, cost_of(c, source_cost, counter, bit),
                                   column_of(c, counter, bit)))
            words_remove(&c->wanted[counter], bit);
    count_words(c, condition.board, example_words, c->windows->word_count);
    EACH_WANTED (c, counter, bit) {
        condition.occupancy = &c->parts->occupancies[counter / COUNT_MAX];
        condition.property = bit == ANY_PROPERTY ? NULL : &c->properties[bit - 1];
        condition.number = counter % COUNT_MAX + 1;
        condition_table_add(c->table, condition, cost_of(c, source_cost, counter, bit),
                            column_of(c, counter, bit), c->defined);
    }
}

static void add_related(Counting *c, MotifCondition condition, float cost)
{
    const Windows *windows = c->windows;
    memset(c->holds, 0, (size_t)windows->word_count * sizeof(Word));
    memset(c->both_defined, 0, (size_t)windows->word_count * sizeof(Word));
    WORDS_EACH (i, c->defined, windows->word_count) {
        int square = window_operand(windows, &windows->items[i], condition.b, condition.board);
        if (square >= 0)
            words_add(c->both_defined, i);
        if (square >= 0 && bits_has(&c->related[i], square))
            words_add(c->holds, i);
    }
    condition_table_add(c->table, condition, cost, c->holds, c->both_defined);
}

/* A constant relation between slots is the same on every board, and a term's inverse adds nothing.
 */
static void add_all_related(Counting *c, MotifCondition condition, float source_cost)
{
    const SquareRelation *relation = condition.relation;
    if (relation->term ? relation->term->inverse : condition.board != LAST_BOARD)
        return;
    condition.kind = CONDITION_RELATED;
    for (int i = 0; i < c->parts->square_count; i++) {
        const Operand *a = condition.a, *b = condition.b = &c->parts->squares[i];
        if (relation->kind == RELATION_SELF ? b > a : b != a)
            add_related(c, condition,
                        relation->kind == RELATION_SELF ? 0.7F * (a->cost + b->cost)
                                                        : source_cost + b->cost);
    }
}

static void add_for_board(Counting *c, int board)
{
    MotifCondition condition = {CONDITION_COUNT, .board = board};
    find_related(c, &condition);
    add_counts(c, condition, WHOLE_BOARD_COST + condition_board_cost(board));
    for (int i = 0; i < c->parts->square_count; i++)
        for (int j = 0; j < c->parts->relation_count; j++) {
            condition.a = &c->parts->squares[i];
            condition.relation = &c->parts->relations[j];
            float cost = condition_square_cost(condition.a, board) + condition.relation->cost;
            if (cost > SOURCE_COST_MAX)
                continue;
            find_related(c, &condition);
            add_counts(c, condition, cost);
            add_all_related(c, condition, cost);
        }
}

void count_conditions_add(ConditionTable *table, const ConditionParts *parts, const Rules *rules,
                          const Host *host)
{
    Arena arena = {0};
    const Windows *windows = table->windows;
    int area = rules->game->files * rules->game->ranks, words = windows->word_count;
    int counters = parts->occupancy_count * COUNT_MAX;
    Counting c = {table,
                  windows,
                  parts,
                  rules,
                  area,
                  .contents = ARENA_ARRAY(&arena, uint8_t, windows->state_count * area),
                  .term_bits = ARENA_ARRAY(&arena, Word, windows->state_count * area),
                  .related = ARENA_ARRAY(&arena, Bits, words * WORD_BITS),
                  .defined = ARENA_ARRAY(&arena, Word, words),
                  .counters = ARENA_ARRAY(&arena, Block, counters),
                  .wanted = ARENA_ARRAY(&arena, Word, counters),
                  .columns = ARENA_ARRAY(&arena, Word, counters * WORD_BITS * words),
                  .holds = ARENA_ARRAY(&arena, Word, words),
                  .both_defined = ARENA_ARRAY(&arena, Word, words)};
    find_contents(&c, &arena);
    for (int first = 0; first < parts->property_count; first += PROPERTIES_AT_ONCE) {
        int left = parts->property_count - first;
        c.properties = parts->properties + first;
        c.property_count = left < PROPERTIES_AT_ONCE ? left : PROPERTIES_AT_ONCE;
        mark_properties(&c);
        for (int board = LAST_BOARD; board >= 0 && !task_cancelled(); board--) {
            add_for_board(&c, board);
            if (host->progress)
                host->progress(host->context, "trying conditions",
                               (double)(LAST_BOARD + 1 - board) / (LAST_BOARD + 1));
        }
    }
    arena_free(&arena);
}
