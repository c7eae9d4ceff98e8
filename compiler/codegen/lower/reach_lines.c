/* Lowers the rays from one square to a table look-up for each line through it. */
#include "compiler/codegen/lower/reach_tables.h"

#include <limits.h>

enum { INNER_OCCUPANCIES = 1 << (SHORT_LINE - 2), LINE_WORDS = 5 };

/* For each square of a line of SHORT_LINE squares, and each occupancy of its inner squares, a byte
 * with the squares of the line that a slider attacks. */
static void add_short_lines(Word *words)
{
    for (int position = 0; position < SHORT_LINE; position++)
        for (int blocked = 0; blocked < INNER_OCCUPANCIES; blocked++) {
            Word reached = 0;
            for (int step = -1; step <= 1; step += 2)
                for (int i = position + step; i >= 0 && i < SHORT_LINE; i += step) {
                    reached |= (Word)1 << i;
                    if (blocked << 1 >> i & 1)
                        break;
                }
            int byte = position * INNER_OCCUPANCIES + blocked;
            words[byte / sizeof(Word)] |= reached << byte % sizeof(Word) * CHAR_BIT;
        }
}

/* The table that @LINE of runtime/generated/sliding.inc reads. `down` or `up` may be empty. */
static Table line_table(Lowering *lowering, const Bits *down, const Bits *up)
{
    Graph *graph = lowering->graph;
    int entry_words = square_count(graph) * LINE_WORDS;
    int count = entry_words + SHORT_LINE * INNER_OCCUPANCIES / (int)sizeof(Word);
    Word *words = ARENA_ARRAY(graph->arena, Word, count);
    BITS_EACH (square, &graph->game->squares) {
        Word *entry = &words[(ptrdiff_t)square * LINE_WORDS];
        entry[0] = geometry_reach(graph, square, down, true).word[0];
        entry[1] = geometry_reach(graph, square, up, true).word[0];
        entry[2] = entry[0] | entry[1] | (Word)1 << square;
        entry[3] =
            entry[2] & (entry[2] - 1) & ~((Word)1 << (WORD_BITS - 1 - __builtin_clzll(entry[2])));
        entry[4] = (Word)(entry_words - square * LINE_WORDS) * sizeof(Word) +
                   (Word)__builtin_popcountll(entry[0]) * INNER_OCCUPANCIES;
    }
    add_short_lines(words + entry_words);
    return (Table){.count = count, .entries = words};
}

/* On a board of several words, the squares below and above the piece in each word of a line. */
static Table wide_line_table(Lowering *lowering, const Bits *down, const Bits *up)
{
    Graph *graph = lowering->graph;
    int count = square_count(graph) * lowering->width * 2;
    Word *words = ARENA_ARRAY(graph->arena, Word, count);
    BITS_EACH (square, &graph->game->squares) {
        Bits halves[] = {geometry_reach(graph, square, down, true),
                         geometry_reach(graph, square, up, true)};
        for (int i = 0; i < lowering->width * 2; i++)
            words[square * lowering->width * 2 + i] = halves[i % 2].word[i / 2];
    }
    return (Table){.count = count, .entries = words};
}

static const Table *table_of_line(Lowering *lowering, const Bits *down, const Bits *up)
{
    Graph *graph = lowering->graph;
    Expr *key =
        EXPR_NODE(graph, OP_LINE, TYPE_TUPLE, 0, expr_constant_set(graph, TYPE_DIRECTIONS, down),
                  expr_constant_set(graph, TYPE_DIRECTIONS, up));
    const Table *table = map_get(lowering->tables, key);
    if (!table) {
        Bits both = bits_union(down, up);
        Table named = direction_table(lowering, &both, "lines",
                                      "By square: five words that describe its line. Then the "
                                      "attacks on a line, by position and occupancy.");
        Table filled = (lowering->width == 1 ? line_table : wide_line_table)(lowering, down, up);
        named.count = filled.count;
        named.entries = filled.entries;
        table = module_table(lowering->module, named);
        map_put(graph, lowering->tables, key, (void *)table);
    }
    return table;
}

static Words line_reach(Lowering *lowering, Expr *square, const Bits *down, const Bits *up,
                        Words blockers)
{
    Graph *graph = lowering->graph;
    const Table *table = table_of_line(lowering, down, up);
    Expr *entry = expr_table_entry(graph, TYPE_ENTRY, table, times(graph, square, LINE_WORDS));
    Bits both = bits_union(down, up);
    bool is_short = most_steps(graph, graph->vectors[bits_next(&both, 0)]) < SHORT_LINE;
    return (Words){{EXPR_NODE(graph, is_short ? OP_LINE : OP_LONG_LINE, TYPE_WORD, 0, entry,
                              blockers.word[0])}};
}

static Expr *all_ones_if_zero(Lowering *lowering, Expr *word)
{
    Graph *graph = lowering->graph;
    return expr_arithmetic(graph, OP_SUBTRACT,
                           expr_bitwise(graph, OP_TO_WORD, words_truth(lowering, word), NULL),
                           expr_word(graph, 1));
}

static Expr *half_index(Lowering *lowering, Expr *square, int word, bool is_up)
{
    Graph *graph = lowering->graph;
    return add(graph, times(graph, square, lowering->width * 2),
               expr_number(graph, 2 * (int64_t)word + is_up));
}

/* The part of a line that is in one word, ignoring the blockers in the others. */
static Expr *line_in_word(Lowering *lowering, const Table *table, Expr *square, int word,
                          Expr *blockers, bool only_rises)
{
    Graph *graph = lowering->graph;
    Expr *index = half_index(lowering, square, word, only_rises);
    if (!only_rises)
        return EXPR_NODE(graph, OP_LONG_LINE, TYPE_WORD, 0,
                         expr_table_entry(graph, TYPE_ENTRY, table, index), blockers);
    Expr *ray = expr_table_entry(graph, TYPE_WORD, table, index);
    Expr *met = expr_bitwise(graph, OP_BIT_AND, ray, blockers);
    Expr *below = expr_arithmetic(graph, OP_SUBTRACT, met, expr_word(graph, 1));
    return expr_bitwise(graph, OP_BIT_AND, ray, expr_bitwise(graph, OP_BIT_XOR, met, below));
}

/* Each word is a line of its own, which is cut off if a word nearer to the piece has a blocker. */
static Words wide_line_reach(Lowering *lowering, Expr *square, const Bits *down, const Bits *up,
                             Words blockers)
{
    Graph *graph = lowering->graph;
    const Table *table = table_of_line(lowering, down, up);
    Words reached = {0};
    for (int i = 0; i < lowering->width; i++) {
        Expr *nearer = expr_word(graph, 0);
        for (int j = 0; j < lowering->width; j++)
            if (j != i && bits_count(j < i ? up : down) > 0) {
                Expr *half = expr_table_entry(graph, TYPE_WORD, table,
                                              half_index(lowering, square, j, j < i));
                nearer = expr_bitwise(graph, OP_BIT_OR, nearer,
                                      expr_bitwise(graph, OP_BIT_AND, blockers.word[j], half));
            }
        Expr *line =
            line_in_word(lowering, table, square, i, blockers.word[i], bits_count(down) == 0);
        reached.word[i] = expr_bitwise(graph, OP_BIT_AND, line, all_ones_if_zero(lowering, nearer));
    }
    return reached;
}

Words reach_by_lines(Lowering *lowering, Expr *square, const Bits *directions, Words blockers)
{
    Graph *graph = lowering->graph;
    Words reached = words_constant(lowering, &(Bits){0});
    BITS_EACH (direction, directions) {
        Bits forward = bits_only(direction);
        Bits opposite = geometry_opposites(graph, &forward);
        Bits back = bits_common(&opposite, directions);
        bool rises = bits_of(graph, graph->vectors[direction]) > 0;
        if (rises || bits_count(&back) == 0)
            reached = words_combine(lowering, OP_BIT_OR, reached,
                                    (lowering->width == 1 ? line_reach : wide_line_reach)(
                                        lowering, square, rises ? &back : &forward,
                                        rises ? &forward : &back, blockers));
    }
    return reached;
}
