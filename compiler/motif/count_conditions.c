/* Conditions that count related squares: by far the most, so they are evaluated in bulk.
 *
 * Each square of each position has a word with a bit for each property. For 64 windows at a time,
 * the words of their nth related squares are transposed into a layer, which has a word for each
 * property. A bit-sliced saturating counter over the layers then gives a word of each column. */
#include "compiler/motif/condition_table.h"

#include "compiler/support/progress_meter.h"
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

/* One related square of each of 64 windows. Each word has a bit for each window. */
typedef struct {
    Block properties;
    Word contents[CONTENTS_MAX];
} Layer;

typedef struct {
    ConditionTable *table;
    const Windows *windows;
    const ConditionParts *parts;
    const Rules *rules;
    int area;          /* of the board, with squares that are not played on */
    uint8_t *contents; /* by position and square: a piece, plus PIECE_MAX if it is the enemy's */
    int **admitted;    /* by occupancy: its contents, in a list that ends in -1 */

    const SquareProperty *properties; /* those that have bits at present, from bit 1 */
    int property_count;
    Word *term_bits;                 /* by position and square */
    Word region_bits[2][SQUARE_MAX]; /* by the viewer */

    Bits *related; /* by window, for the present relation */
    Word *defined; /* a column of the windows that have its square */
    Layer *layers; /* one for each square of the board */
    Word *wanted;  /* by occupancy and count: the properties whose columns are needed */
    Word *columns; /* by occupancy, count and property */
    Word *holds, *both_defined;
} Counting;

static Owner owner_of(int content)
{
    return content >= PIECE_MAX ? OWNER_ENEMY : content ? OWNER_OWN : OWNER_ANY;
}

static void find_contents(Counting *c, Arena *arena)
{
    const Game *game = c->rules->game;
    for (int i = 0; i < c->parts->occupancy_count; i++) {
        int *list = c->admitted[i] = ARENA_ARRAY(arena, int, CONTENTS_MAX + 1);
        for (int content = 0; content < CONTENTS_MAX; content++)
            if (content % PIECE_MAX < game->piece_count &&
                occupancy_admits(&c->parts->occupancies[i], owner_of(content), content % PIECE_MAX))
                *list++ = content;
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
    const int16_t *squares = source->a ? windows_operand(windows, source->a, source->board) : NULL;
    memset(c->defined, 0, (size_t)windows->word_count * sizeof(Word));
    for (int i = 0; i < windows->word_count * WORD_BITS; i++) {
        const Window *window = &windows->items[i];
        if (!window->row || window->boards[source->board] < 0)
            continue;
        int square = squares ? squares[i] : 0;
        if (square < 0)
            continue;
        words_add(c->defined, i);
        const Word *state = windows->states[window->boards[source->board]];
        c->related[i] =
            source->a ? relation_squares(c->rules, source->relation, state, window->viewer, square)
                      : windows->game->squares;
    }
}

/* Exchanges the off-diagonal squares of this width. It is inlined so that the loops vectorize. */
static inline __attribute__((always_inline)) void swap_squares(Block block, int width)
{
    Word mask = UINT64_MAX / (((Word)1 << width) + 1);
    for (Word *low = block; low < block + WORD_BITS; low += (ptrdiff_t)2 * width)
        for (int i = 0; i < width; i++) {
            Word swapped = (low[i] >> width ^ low[i + width]) & mask;
            low[i] ^= swapped << width;
            low[i + width] ^= swapped;
        }
}

/* Bit j of word i becomes bit i of word j. */
static void transpose(Block block)
{
    swap_squares(block, 32);
    swap_squares(block, 16);
    swap_squares(block, 8);
    swap_squares(block, 4);
    swap_squares(block, 2);
    swap_squares(block, 1);
}

/* Returns the number of layers that the windows of this word need. */
static int fill_layers(Counting *c, int board, int word)
{
    int count = 0;
    WORDS_EACH (lane, &c->defined[word], 1) {
        int index = word * WORD_BITS + lane, depth = 0;
        const Window *window = &c->windows->items[index];
        int first = window->boards[board] * c->area;
        WORDS_EACH (square, c->related[index].word, c->windows->game->set_words) {
            if (depth == count)
                c->layers[count++] = (Layer){0};
            Layer *layer = &c->layers[depth++];
            layer->properties[lane] =
                c->term_bits[first + square] | c->region_bits[window->viewer][square];
            layer->contents[c->contents[first + square]] |= (Word)1 << lane;
        }
    }
    for (int i = 0; i < count; i++)
        transpose(c->layers[i].properties);
    return count;
}

static Word *column_of(const Counting *c, int counter, int bit)
{
    return c->columns + ((ptrdiff_t)counter * WORD_BITS + bit) * c->windows->word_count;
}

static void count_occupancy(Counting *c, int occupancy, int layer_count, int word)
{
    const Word *wanted = &c->wanted[(ptrdiff_t)occupancy * COUNT_MAX], *properties[SQUARE_MAX];
    Word admitted[SQUARE_MAX];
    int count = 0;
    for (const Layer *layer = c->layers; layer < c->layers + layer_count; layer++) {
        admitted[count] = 0;
        for (const int *content = c->admitted[occupancy]; *content >= 0; content++)
            admitted[count] |= layer->contents[*content];
        properties[count] = layer->properties;
        count += admitted[count] != 0;
    }
    WORDS_EACH (bit, wanted, 1) {
        Word at_least[COUNT_MAX] = {0};
        for (int i = 0; i < count; i++) {
            Word found = admitted[i] & properties[i][bit];
#pragma GCC unroll 4
            for (int n = COUNT_MAX - 1; n > 0; n--)
                at_least[n] |= at_least[n - 1] & found;
            at_least[0] |= found;
        }
        for (int n = 0; n < COUNT_MAX && wanted[n] >> bit & 1; n++)
            column_of(c, occupancy * COUNT_MAX + n, bit)[word] = at_least[n];
    }
}

static void count_words(Counting *c, int board, int begin, int end)
{
    for (int word = begin; word < end; word++) {
        int layer_count = fill_layers(c, board, word);
        for (int i = 0; i < c->parts->occupancy_count; i++)
            if (c->wanted[(ptrdiff_t)i * COUNT_MAX])
                count_occupancy(c, i, layer_count, word);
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
        if (counter % COUNT_MAX >= counts ||
            (condition.a && counter / COUNT_MAX >= c->parts->local_occupancy_count))
            continue;
        for (int bit = 0; bit <= c->property_count; bit++)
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
    const int16_t *squares = windows_operand(windows, condition.b, condition.board);
    memset(c->holds, 0, (size_t)windows->word_count * sizeof(Word));
    memset(c->both_defined, 0, (size_t)windows->word_count * sizeof(Word));
    WORDS_EACH (i, c->defined, windows->word_count) {
        int square = squares[i];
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
        if ((relation->kind == RELATION_SELF ? b > a : b != a) &&
            condition_table_allows(c->table, &condition))
            add_related(c, condition,
                        relation->kind == RELATION_SELF ? 0.7F * (a->cost + b->cost)
                                                        : source_cost + b->cost);
    }
}

static void add_for_board(Counting *c, int board)
{
    MotifCondition condition = {CONDITION_COUNT, .board = board};
    if (!condition_table_allows(c->table, &condition))
        return;
    find_related(c, &condition);
    add_counts(c, condition, WHOLE_BOARD_COST + condition_board_cost(board));
    for (int i = 0; i < c->parts->square_count; i++)
        for (int j = 0; j < c->parts->relation_count; j++) {
            condition.a = &c->parts->squares[i];
            condition.relation = &c->parts->relations[j];
            float cost = condition_square_cost(condition.a, board) + condition.relation->cost;
            /* Half a board is costly to count, so it is counted only beside a royal piece. */
            bool too_wide = condition.relation->kind >= RELATION_LEFT && condition.a->slot;
            if (cost > SOURCE_COST_MAX || too_wide || !condition_table_allows(c->table, &condition))
                continue;
            find_related(c, &condition);
            add_counts(c, condition, cost);
            add_all_related(c, condition, cost);
        }
}

void count_conditions_add(ConditionTable *table, const Rules *rules, const Host *host)
{
    Arena arena = {0};
    const ConditionParts *parts = &table->parts;
    const Windows *windows = table->windows;
    int area = rules->game->files * rules->game->ranks, words = windows->word_count;
    int counters = parts->occupancy_count * COUNT_MAX;
    Counting c = {table,
                  windows,
                  parts,
                  rules,
                  area,
                  .contents = ARENA_ARRAY(&arena, uint8_t, windows->state_count * area),
                  .admitted = ARENA_ARRAY(&arena, int *, parts->occupancy_count),
                  .term_bits = ARENA_ARRAY(&arena, Word, windows->state_count * area),
                  .related = ARENA_ARRAY(&arena, Bits, words * WORD_BITS),
                  .defined = ARENA_ARRAY(&arena, Word, words),
                  .layers = ARENA_ARRAY(&arena, Layer, area),
                  .wanted = ARENA_ARRAY(&arena, Word, counters),
                  .columns = ARENA_ARRAY(&arena, Word, counters * WORD_BITS * words),
                  .holds = ARENA_ARRAY(&arena, Word, words),
                  .both_defined = ARENA_ARRAY(&arena, Word, words)};
    find_contents(&c, &arena);
    ProgressMeter meter;
    progress_meter_begin(&meter, host, "trying conditions");
    uint64_t step = 0, steps = (uint64_t)(LAST_BOARD + 1) *
                               (uint64_t)((parts->property_count - 1) / PROPERTIES_AT_ONCE + 1);
    for (int first = 0; first < parts->property_count; first += PROPERTIES_AT_ONCE) {
        int left = parts->property_count - first;
        c.properties = parts->properties + first;
        c.property_count = left < PROPERTIES_AT_ONCE ? left : PROPERTIES_AT_ONCE;
        mark_properties(&c);
        for (int board = LAST_BOARD; board >= 0 && !task_cancelled(); board--) {
            add_for_board(&c, board);
            progress_meter_step(&meter, ++step, steps);
        }
    }
    progress_meter_end(&meter);
    arena_free(&arena);
}
