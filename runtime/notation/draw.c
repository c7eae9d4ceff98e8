/* A square is a column for its piece's owner, if the pieces do not show that; the piece; and a
 * column for its mark. Blanks are written only before something else, so no line ends in one. */
#include "runtime/notation/draw.h"

#include "runtime/notation/notation.h"
#include "runtime/state.h"
#include "runtime/terminal.h"

#include <ctype.h>
#include <inttypes.h>
#include <string.h>

typedef struct {
    const Game *game;
    const Word *state;
    const Marks *marks;
    FILE *out;
    bool colour;
    bool has_glyphs;  /* every piece has one, so they replace the letters */
    bool shows_owner; /* the sides' pieces look alike, so the second side's get a `v` */
    Bits promoted;    /* the pieces that get a `~`, as in FEN */
    int left, pitch;  /* the column of the first file, and the columns from one to the next */
    int column;       /* how much of the line is written */
} Drawing;

/* ANSI colour codes (SGR parameters). */
static const char *const side_styles[2] = {"1;33", "1;36"};
static const char mark_style[] = "1;35", faint_style[] = "2";

void draw_mark(Marks *marks, const Bits *squares, char mark)
{
    BITS_EACH (square, squares)
        marks->on[square] = mark;
}

/* Writes text that is `width` columns wide, from a column on. `style` may be NULL. */
static void put(Drawing *drawing, int column, const char *style, const char *text, int width)
{
    for (; drawing->column < column; drawing->column++)
        fputc(' ', drawing->out);
    if (drawing->colour && style)
        fprintf(drawing->out, "\033[%sm%s\033[0m", style, text);
    else
        fputs(text, drawing->out);
    drawing->column += width;
}

static void put_char(Drawing *drawing, int column, const char *style, char character)
{
    put(drawing, column, style, (char[]){character, 0}, 1);
}

/* Writes ASCII that ends just before a column. */
static void put_before(Drawing *drawing, int column, const char *text)
{
    int width = (int)strlen(text);
    put(drawing, column - width, NULL, text, width);
}

static void end_line(Drawing *drawing)
{
    fputc('\n', drawing->out);
    drawing->column = 0;
}

static int column_of(const Drawing *drawing, int file)
{
    return drawing->left + file * drawing->pitch;
}

/* PDN's letters do not tell the sides apart. There a piece shows its side's letter, as a capital if
 * the piece has a letter of its own. */
static Glyph glyph_of(const Drawing *drawing, int piece, int side)
{
    const Notation *notation = &drawing->game->notation;
    if (drawing->has_glyphs)
        return drawing->game->diagram.glyphs[piece][side];
    const char *symbol = notation->symbols[piece][side];
    unsigned char initial = (unsigned char)notation->spelling.sides[side];
    if (notation->spelling.pdn)
        return (Glyph){{(char)(*symbol ? toupper(initial) : tolower(initial))}, .width = 1};
    Glyph glyph = {.width = (int)strlen(symbol)};
    memcpy(glyph.text, symbol, (size_t)glyph.width);
    return glyph;
}

static void draw_square(Drawing *drawing, int square)
{
    const Game *game = drawing->game;
    int side = state_owner(game, drawing->state, square);
    int column = column_of(drawing, square % game->files);
    char mark = drawing->marks->on[square];
    if (side == 1 && drawing->shows_owner)
        put_char(drawing, column - 1, side_styles[side], 'v');
    if (side != NOBODY) {
        Glyph glyph = glyph_of(drawing, state_piece(game, drawing->state, square), side);
        put(drawing, column, side_styles[side], glyph.text, glyph.width);
        if (bits_has(&drawing->promoted, square))
            put_char(drawing, column, side_styles[side], '~');
    }
    if (mark)
        put_char(drawing, column, mark_style, mark);
    if (side == NOBODY && !mark)
        put_char(drawing, column, faint_style, game->diagram.grid == GRID_POINTS ? '+' : '.');
}

/* The line from a point to the next on its rank. */
static void draw_edge(Drawing *drawing, int square)
{
    const Game *game = drawing->game;
    int end = column_of(drawing, square % game->files + 1) - drawing->shows_owner;
    if (game->diagram.grid == GRID_POINTS && game_offset(game, square, 1, 0) >= 0)
        while (drawing->column < end)
            put_char(drawing, 0, faint_style, '-');
}

/* The numbers of a rank's squares, beside the board. */
static void draw_key(Drawing *drawing, int rank)
{
    const Game *game = drawing->game;
    int width = game->notation.spelling.square_count < 100 ? 2 : 4;
    for (int file = 0; file < game->files; file++) {
        Name name;
        if (!bits_has(&game->squares, rank * game->files + file))
            continue;
        notation_square_name(game, rank * game->files + file, name);
        put_before(drawing, column_of(drawing, game->files) + 3 + (file + 1) * width, name);
    }
}

static void draw_rank(Drawing *drawing, int rank)
{
    const Game *game = drawing->game;
    bool numbered = game->notation.spelling.numbered;
    Name name;
    notation_rank_name(game, rank, name);
    if (!numbered && !game->diagram.labels_top_right)
        put_before(drawing, drawing->left - drawing->shows_owner - 2, name);
    for (int square = rank * game->files; square < (rank + 1) * game->files; square++)
        if (bits_has(&game->squares, square)) {
            draw_square(drawing, square);
            draw_edge(drawing, square);
        }
    if (numbered)
        draw_key(drawing, rank);
    else if (game->diagram.labels_top_right)
        put(drawing, column_of(drawing, game->files), NULL, name, (int)strlen(name));
    end_line(drawing);
}

/* What is drawn in the cell between a point and the one below it and to its right; or 0. */
static char cell_filling(const Game *game, int square)
{
    const Bits *palaces = &game->diagram.palaces;
    int below = square - game->files;
    if (bits_has(palaces, square) || bits_has(palaces, below + 1))
        return '\\';
    if (bits_has(palaces, square + 1) || bits_has(palaces, below))
        return '/';
    return square / game->files == game->diagram.river ? '~' : 0;
}

/* The lines from a rank of points to the rank below. Only the outer ones cross the river. */
static void draw_between_ranks(Drawing *drawing, int rank)
{
    const Game *game = drawing->game;
    for (int file = 0, square = rank * game->files; file < game->files; file++, square++) {
        int column = column_of(drawing, file);
        bool is_last = file == game->files - 1;
        bool is_cut = rank == game->diagram.river && file > 0 && !is_last;
        if (bits_has(&game->squares, square) && game_offset(game, square, 0, -1) >= 0)
            put_char(drawing, column, faint_style, is_cut ? '~' : '|');
        if (!is_last && cell_filling(game, square))
            put_char(drawing, column + drawing->pitch / 2, faint_style, cell_filling(game, square));
    }
    end_line(drawing);
}

static void draw_file_labels(Drawing *drawing)
{
    for (int file = 0; file < drawing->game->files; file++) {
        Name name;
        notation_file_name(drawing->game, file, name);
        put(drawing, column_of(drawing, file), NULL, name, (int)strlen(name));
    }
    end_line(drawing);
}

static void draw_hand(Drawing *drawing, int side)
{
    const Game *game = drawing->game;
    bool is_empty = true;
    fprintf(drawing->out, "%s's hand:", game->sides[side]);
    for (int piece = 1; piece < game->piece_count; piece++) {
        int64_t count = state_hand(game, drawing->state, side, piece);
        if (count > 0)
            put(drawing, drawing->column + 1, side_styles[side],
                glyph_of(drawing, piece, side).text, 0);
        if (count > 1)
            fprintf(drawing->out, "%" PRId64, count);
        is_empty &= count <= 0;
    }
    fputs(is_empty ? " empty" : "", drawing->out);
    end_line(drawing);
}

static void choose_columns(Drawing *drawing)
{
    const Game *game = drawing->game;
    drawing->has_glyphs = true;
    for (int piece = 1; piece < game->piece_count; piece++)
        drawing->has_glyphs &= game->diagram.glyphs[piece][0].code != 0;
    int widest = 1, margin = 0;
    for (int piece = 1; piece < game->piece_count; piece++) {
        Glyph first = glyph_of(drawing, piece, 0), second = glyph_of(drawing, piece, 1);
        drawing->shows_owner |= strcmp(first.text, second.text) == 0;
        widest = first.width > widest ? first.width : widest;
        widest = second.width > widest ? second.width : widest;
    }
    Name last_rank;
    if (!game->notation.spelling.numbered && !game->diagram.labels_top_right)
        margin = (int)strlen(notation_rank_name(game, game->ranks - 1, last_rank));
    drawing->left = margin + 2 + drawing->shows_owner;
    drawing->pitch = drawing->shows_owner + widest + (bits_next(&drawing->promoted, 0) >= 0) + 1;
    if (game->diagram.grid == GRID_POINTS && drawing->pitch < 4)
        drawing->pitch = 4;
}

void draw_board(const Game *game, const Word *state, const Marks *marks, FILE *out)
{
    static const State bare_board;
    static const Marks no_marks;
    Drawing drawing = {game, state ? state : bare_board, marks ? marks : &no_marks, out,
                       .colour = terminal_has_colour(out)};
    bool has_hands = state && game_has_hands(game), labelled = !game->notation.spelling.numbered;
    if (game->notation.promoted >= 0)
        drawing.promoted = state_flag(game, drawing.state, game->notation.promoted);
    choose_columns(&drawing);
    if (has_hands)
        draw_hand(&drawing, 1);
    if (labelled && game->diagram.labels_top_right)
        draw_file_labels(&drawing);
    for (int rank = game->ranks - 1; rank >= 0; rank--) {
        draw_rank(&drawing, rank);
        if (rank > 0 && game->diagram.grid == GRID_POINTS)
            draw_between_ranks(&drawing, rank);
    }
    if (labelled && !game->diagram.labels_top_right)
        draw_file_labels(&drawing);
    if (has_hands)
        draw_hand(&drawing, 0);
}
