#include "compiler/plan/simd/packed_pattern.h"

#include "compiler/ir/geometry.h"
#include "runtime/notation/pattern.h"

static Expr *bits_at(Graph *graph, Expr *word, int shift, Word mask)
{
    return expr_bitwise(graph, OP_BIT_AND,
                        expr_bitwise(graph, OP_SHIFT_RIGHT, word, expr_number(graph, shift)),
                        expr_word(graph, mask));
}

static Expr *is_word(Graph *graph, Expr *word, Word value)
{
    return expr_equal(graph, word, expr_word(graph, value));
}

/* A constant set that is the same whichever side is to move. */
static Expr *absolute_set(Graph *graph, const Bits *squares)
{
    Bits playable = bits_common(squares, &graph->game->squares);
    Bits seen = game_set_seen_by(graph->game, 1, SORT_SQUARE, &playable);
    Expr *side = EXPR_NODE(graph, OP_FIELD, TYPE_NUMBER, game_side_word(graph->game), graph->state);
    return expr_if(graph, expr_equal(graph, side, expr_number(graph, 0)),
                   expr_constant_set(graph, TYPE_SET, &playable),
                   expr_constant_set(graph, TYPE_SET, &seen));
}

/* The file or rank with this index. On a board of one word it is the first one, shifted. */
static Expr *line_at(Graph *graph, Expr *index, bool is_rank)
{
    const Game *game = graph->game;
    Expr *line = graph->nowhere;
    for (int i = 0; i < (is_rank ? game->ranks : game->files); i++) {
        Bits squares = {0};
        for (int j = 0; j < (is_rank ? game->files : game->ranks); j++)
            bits_add(&squares, is_rank ? i * game->files + j : j * game->files + i);
        if (game->set_words == 1) {
            Expr *stride = expr_word(graph, is_rank ? (Word)game->files : 1);
            Expr *offset = expr_arithmetic(graph, OP_MULTIPLY, index, stride);
            return EXPR_NODE(graph, OP_AS, TYPE_SET, 0,
                             expr_bitwise(graph, OP_SHIFT_LEFT, expr_word(graph, squares.word[0]),
                                          bits_at(graph, offset, 0, WORD_BITS - 1)));
        }
        line = expr_if(graph, is_word(graph, index, (Word)i), absolute_set(graph, &squares), line);
    }
    return line;
}

/* The file or rank that the pattern names, or the whole board if it names none. */
static Expr *named_line(Graph *graph, const TextMove *wanted, bool is_rank)
{
    int shift = is_rank ? KEY_RANK_SHIFT : 0;
    Expr *is_free = is_word(graph, bits_at(graph, wanted->mask, shift, KEY_FILE), 0);
    return expr_if(graph, is_free, graph->everywhere,
                   line_at(graph, bits_at(graph, wanted->key, shift, KEY_FILE), is_rank));
}

Expr *packed_origins(Graph *graph, const TextMove *wanted)
{
    Expr *lines =
        expr_and(graph, named_line(graph, wanted, false), named_line(graph, wanted, true));
    Expr *dropped = is_word(graph, bits_at(graph, wanted->key, 0, KEY_FILE), KEY_FILE);
    return expr_named(graph, "allowed", expr_when(graph, expr_not(graph, dropped), lines));
}

Expr *packed_has_kind(Graph *graph, const TextMove *wanted, int key)
{
    Word bits = key == KEY_NO_ORIGIN ? KEY_ALL : KEY_ALL & ~KEY_ORIGIN;
    return is_word(graph, bits_at(graph, wanted->key, 0, bits), (Word)key);
}

Expr *packed_ignores_kind(Graph *graph, const TextMove *wanted)
{
    Word bits = KEY_ALL & ~KEY_ORIGIN;
    return expr_not(graph, is_word(graph, bits_at(graph, wanted->mask, 0, bits), bits));
}

/* The bits that a square's number may have. */
static Word square_mask(const Game *game)
{
    return game->set_words == 1 ? WORD_BITS - 1 : PACKED_SQUARE_LIMIT - 1;
}

/* On every target that has SIMD code, a Pattern's fields lie in its word from the lowest bits up.
 */
TextMove packed_unpack(Graph *graph, Expr *pattern)
{
    enum { BITS = 16 };
    return (TextMove){{bits_at(graph, pattern, 0, square_mask(graph->game)),
                       bits_at(graph, pattern, BITS, square_mask(graph->game))},
                      bits_at(graph, pattern, 2 * BITS, UINT16_MAX),
                      bits_at(graph, pattern, 3 * BITS, UINT16_MAX)};
}

Expr *packed_is_complete(Graph *graph, Expr *pattern)
{
    return is_word(graph, bits_at(graph, pattern, 0, UINT16_MAX & ~square_mask(graph->game)), 0);
}
