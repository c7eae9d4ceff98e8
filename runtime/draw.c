/* Each square takes two columns: its piece, and then its mark if it is occupied. */
#include "runtime/draw.h"

#include "runtime/state.h"
#include "runtime/terminal.h"

#include <ctype.h>

typedef struct {
    const Game *game;
    const Word *state;
    const Marks *marks;
    FILE *out;
    bool colour;
} Drawing;

/* ANSI colour codes (SGR parameters). */
static const char *const side_styles[2] = {"1;33", "1;36"};
static const char mark_style[] = "1;35", faint_style[] = "2";

void draw_mark(Marks *marks, const Bits *squares, char mark)
{
    BITS_EACH (square, squares)
        marks->on[square] = mark;
}

static void put_styled(const Drawing *drawing, const char *style, char glyph)
{
    if (drawing->colour)
        fprintf(drawing->out, "\033[%sm%c\033[0m", style, glyph);
    else
        fputc(glyph, drawing->out);
}

/* PDN's letters do not tell the sides apart. There a piece shows its side's letter, as a capital if
 * the piece has a letter of its own. */
static char piece_letter(const Notation *notation, int piece, int side)
{
    char letter = notation->letters[piece][side];
    if (!notation->spelling.numbered)
        return letter;
    unsigned char initial = (unsigned char)notation->spelling.sides[side];
    return (char)(letter ? toupper(initial) : tolower(initial));
}

/* Returns the number of trailing blanks that the square still needs. */
static int draw_square(const Drawing *drawing, int square)
{
    const Game *game = drawing->game;
    int side = state_owner(game, drawing->state, square);
    char mark = drawing->marks->on[square];
    if (side != NOBODY)
        put_styled(drawing, side_styles[side],
                   piece_letter(&game->notation, state_piece(game, drawing->state, square), side));
    if (mark)
        put_styled(drawing, mark_style, mark);
    if (side == NOBODY && !mark)
        put_styled(drawing, faint_style, '.');
    return side != NOBODY && mark ? 0 : 1;
}

/* Blanks are written only before something else, so that no line ends in one. */
static void draw_rank(const Drawing *drawing, int rank)
{
    const Game *game = drawing->game;
    int blanks = 2;
    for (int square = rank * game->files; square < (rank + 1) * game->files; square++) {
        if (bits_has(&game->squares, square)) {
            fprintf(drawing->out, "%*s", blanks, "");
            blanks = draw_square(drawing, square);
        } else {
            blanks += 2;
        }
    }
    if (!game->notation.spelling.numbered)
        return;
    int width = game->notation.spelling.square_count < 100 ? 2 : 4;
    blanks += 3;
    for (int square = rank * game->files; square < (rank + 1) * game->files; square++) {
        blanks += width;
        if (bits_has(&game->squares, square)) {
            fprintf(drawing->out, "%*d", blanks, game->notation.numbers[square]);
            blanks = 0;
        }
    }
}

void draw_board(const Game *game, const Word *state, const Marks *marks, FILE *out)
{
    static const State bare_board;
    static const Marks no_marks;
    Drawing drawing = {game, state ? state : bare_board, marks ? marks : &no_marks, out,
                       terminal_has_colour(out)};
    bool labelled = !game->notation.spelling.numbered;
    int margin = game->ranks < 10 ? 1 : 2;
    for (int rank = game->ranks - 1; rank >= 0; rank--) {
        if (labelled)
            fprintf(out, "%*d", margin, rank + 1);
        draw_rank(&drawing, rank);
        fputc('\n', out);
    }
    if (!labelled)
        return;
    fprintf(out, "%*s", margin + 1, "");
    for (int file = 0; file < game->files; file++)
        fprintf(out, " %c", 'a' + file);
    fputc('\n', out);
}
