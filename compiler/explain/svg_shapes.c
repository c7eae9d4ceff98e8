#include "compiler/explain/svg_shapes.h"

#include "compiler/support/embedded.h"
#include "runtime/memory.h"
#include "runtime/notation/notation.h"

#include <ctype.h>
#include <string.h>

#define DARK "#26221f"
#define RED "#b3261e"

/* About the origin. */
static const char hexagon[] = "m0-.577l.5.289v.577l-.5.289l-.5-.289v-.577z",
                  wedge[] = "M0-.45L.29-.32L.39.43H-.39L-.29-.32z",
                  crown[] = "M-.19.15L-.24-.13L-.11-.02L0-.21L.11-.02L.24-.13L.19.15z";

typedef struct {
    const char *name, *fill, *ink;
    bool is_dark; /* its fill can serve as ink on wood */
} Paint;

/* The first two also serve sides that are not named for a colour. */
static const Paint paints[] = {
    {"black", DARK, "#f2ede4", true},  {"white", "#fffdf8", DARK, false},
    {"red", "#cf3a30", "#fff", true},  {"yellow", "#f6c92b", DARK, false},
    {"blue", "#2f66c4", "#fff", true}, {"green", "#2f8f4e", "#fff", true}};

/* A board as one side sees it. */
typedef struct {
    FILE *out;
    const Game *game;
    bool turned;
} BoardView;

static Point point_of(BoardView view, double file, double rank)
{
    const Game *game = view.game;
    return view.turned ? svg_point(game, game->files - 1 - file, game->ranks - 1 - rank)
                       : svg_point(game, file, rank);
}

static void print_cell(BoardView view, int file, int rank)
{
    const Game *game = view.game;
    Grid grid = game->diagram.grid;
    Point at = point_of(view, file, rank);
    bool played = bits_has(&game->squares, rank * game->files + file);
    bool pdn = game->notation.spelling.pdn;
    bool dark = pdn ? played : (file + rank) % 2 == 0;
    const char *class = grid != GRID_CHEQUERED ? "cell" : dark ? "dark" : "light";
    if (grid == GRID_HEXAGONS && played)
        fprintf(view.out, "<path class='cell' d='M%g %g%s'/>", at.x, at.y, hexagon);
    else if (grid != GRID_HEXAGONS && (played || pdn))
        fprintf(view.out, "<rect class='%s' x='%g' y='%g' width='1' height='1'/>", class,
                at.x - 0.5, at.y - 0.5);
}

static void print_segment(BoardView view, int file, int rank, int files, int ranks)
{
    Point from = point_of(view, file, rank), to = point_of(view, file + files, rank + ranks);
    fprintf(view.out, "M%g %gL%g %g", from.x, from.y, to.x, to.y);
}

/* The lines from a point to the next ones, and a palace's diagonals if it is the centre of one. */
static void print_lines(BoardView view, int square)
{
    const Game *game = view.game;
    int file = square % game->files, rank = square / game->files;
    bool meets_river = rank + 1 == game->diagram.river && file > 0 && file < game->files - 1;
    if (game_offset(game, square, 1, 0) >= 0)
        print_segment(view, file, rank, 1, 0);
    if (game_offset(game, square, 0, 1) >= 0 && !meets_river)
        print_segment(view, file, rank, 0, 1);
    if (bits_has(&game->diagram.palaces, square)) {
        print_segment(view, file - 1, rank - 1, 2, 2);
        print_segment(view, file - 1, rank + 1, 2, -2);
    }
}

/* The characters are spread along the river, and are upright for either side. */
static void print_inscription(BoardView view)
{
    const Diagram *diagram = &view.game->diagram;
    int count = 0;
    while (count < INSCRIPTION_MAX && diagram->inscription[count].code)
        count++;
    for (int i = 0; diagram->river && i < count; i++) {
        double file = (view.game->files - 1) * (i + 1.0) / (count + 1);
        fprintf(view.out, "<text class='inscription' x='%g' y='%g'>&#%d;</text>",
                svg_point(view.game, file, 0).x, point_of(view, 0, diagram->river - 0.5).y + 0.2,
                diagram->inscription[i].code);
    }
}

static void print_points(BoardView view)
{
    const Game *game = view.game;
    Point corner = svg_point(game, -0.5, game->ranks - 0.5);
    fprintf(view.out, "<rect class='ground' x='%g' y='%g' width='%d' height='%d' rx='.1'/>",
            corner.x, corner.y, game->files, game->ranks);
    fputs("<path class='lines' d='", view.out);
    BITS_EACH (square, &game->squares)
        print_lines(view, square);
    fputs("'/>", view.out);
    print_inscription(view);
}

static void print_numbers(BoardView view)
{
    BITS_EACH (square, &view.game->squares) {
        int rank = square / view.game->files;
        Point at = point_of(view, square % view.game->files, rank);
        fprintf(view.out, "<text class='number' x='%g' y='%g'>%d</text>", at.x - 0.34, at.y - 0.3,
                view.game->notation.numbers[square]);
    }
}

/* The labels stay on the same edges of the picture when the board is turned. */
static void print_labels(BoardView view)
{
    const Game *game = view.game;
    bool top_right = game->diagram.labels_top_right;
    Name name;
    for (int file = 0; file < game->files; file++) {
        Point at = svg_point(game, file, top_right ? game->ranks - 0.26 : -0.76);
        fprintf(view.out, "<text class='label' x='%g' y='%g'>%s</text>", at.x, at.y + 0.08,
                notation_file_name(game, view.turned ? game->files - 1 - file : file, name));
    }
    for (int rank = 0; rank < game->ranks; rank++) {
        Point at = svg_point(game, top_right ? game->files - 0.26 : -0.74, rank);
        fprintf(view.out, "<text class='label' x='%g' y='%g'>%s</text>", at.x, at.y + 0.08,
                notation_rank_name(game, view.turned ? game->ranks - 1 - rank : rank, name));
    }
}

/* The second side's tray is the first side's, turned. */
static void print_trays(BoardView view)
{
    const Game *game = view.game;
    int squares = game->files * game->ranks, kinds = (svg_place_count(game) - squares) / 2;
    Point first = svg_centre(game, squares), last = svg_centre(game, squares + kinds - 1);
    double ys[] = {first.y, svg_size(game).y - first.y};
    for (int side = 0; side < 2; side++)
        fprintf(view.out, "<rect class='tray' x='%g' y='%g' width='%g' height='1' rx='.1'/>",
                first.x - 0.55, ys[side] - 0.5, last.x - first.x + 1.1);
}

static void print_board(BoardView view)
{
    const Game *game = view.game;
    fprintf(view.out, "<g id='%s'>", view.turned ? "turned" : "board");
    if (game->diagram.grid == GRID_POINTS)
        print_points(view);
    else
        for (int square = 0; square < game->files * game->ranks; square++)
            print_cell(view, square % game->files, square / game->files);
    if (game->notation.spelling.numbered)
        print_numbers(view);
    else
        print_labels(view);
    if (game_has_hands(game))
        print_trays(view);
    fputs("</g>\n", view.out);
}

static const Paint *named_paint(const Game *game, int side)
{
    for (size_t i = 0; i < COUNT_OF(paints); i++)
        if (strcmp(paints[i].name, game->sides[side]) == 0)
            return &paints[i];
    return NULL;
}

static bool sides_are_colours(const Game *game)
{
    return named_paint(game, 0) && named_paint(game, 1);
}

/* A piece's own character, or else the figurine for one of SAN's letters; 0 if it has neither. */
static int character_of(const Game *game, int piece, int side)
{
    static const char letters[] = "KQRBNP";
    const char *symbol = game->notation.symbols[piece][0];
    const char *at = strlen(symbol) == 1 ? strchr(letters, *symbol) : NULL;
    if (game->diagram.glyphs[piece][side].code)
        return game->diagram.glyphs[piece][side].code;
    return at && game->diagram.shape == PIECES_AS_FIGURINES ? 0x265a + (int)(at - letters) : 0;
}

/* Writes a piece's character, or else its symbol in the game's notation. */
static void print_face(FILE *out, const Game *game, int piece, int side, const char *ink)
{
    int code = character_of(game, piece, side);
    bool has_case = !sides_are_colours(game) && game->diagram.shape != PIECES_AS_WEDGES;
    fprintf(out, "<text class='%s' y='%s' fill='%s'>", code ? "character" : "letter",
            code ? ".2" : ".16", ink);
    if (code)
        fprintf(out, "&#%d;", code);
    for (const char *at = game->notation.symbols[piece][side]; !code && *at; at++)
        fprintf(out, "&#%d;", has_case ? *at : toupper((unsigned char)*at));
    fputs("</text>", out);
}

/* A disc with a character is of wood, and is inked in its side's colour if that can be read. */
static void print_disc(FILE *out, const Game *game, int piece, int side, const Paint *paint)
{
    bool has_character = character_of(game, piece, side) != 0;
    if (has_character && paint->is_dark) {
        fprintf(out, "<circle class='wood' r='.45'/><circle r='.38' fill='none' stroke='%s'/>",
                paint->fill);
        print_face(out, game, piece, side, paint->fill);
        return;
    }
    fprintf(out, "<circle r='.37' fill='%s'/>", paint->fill);
    bool needs_letter =
        *game->notation.symbols[piece][side] && (game->piece_count > 2 || !sides_are_colours(game));
    if (!has_character && bits_has(&game->diagram.promoted, piece))
        fprintf(out, "<path d='%s' fill='%s' stroke='none'/>", crown, paint->ink);
    else if (has_character || needs_letter)
        print_face(out, game, piece, side, paint->ink);
}

static void print_piece(FILE *out, const Game *game, int piece, int side)
{
    const Diagram *diagram = &game->diagram;
    const Paint *paint = sides_are_colours(game) ? named_paint(game, side) : &paints[side];
    int code = character_of(game, piece, side);
    fprintf(out, "<g id='p%d' class='piece'>", svg_piece(piece, side));
    if (diagram->shape == PIECES_AS_WEDGES) {
        fprintf(out, "<path class='wood' d='%s'/><g transform='translate(0 .04)'>", wedge);
        print_face(out, game, piece, side, bits_has(&diagram->promoted, piece) ? RED : DARK);
        fputs("</g>", out);
    } else if (diagram->shape == PIECES_AS_FIGURINES && code) {
        fprintf(out, "<text class='figurine' y='.32' fill='%s' stroke='%s'>&#%d;&#xfe0e;</text>",
                paint->fill, paint->ink, code);
    } else {
        print_disc(out, game, piece, side, paint);
    }
    fputs("</g>\n", out);
}

static void print_page_shapes(FILE *out, const Game *game)
{
    if (svg_can_turn(game))
        print_board((BoardView){out, game, true});
    if (game->diagram.grid == GRID_HEXAGONS)
        fprintf(out, "<path id='spot' d='%s'/>", hexagon);
    else if (game->diagram.grid == GRID_POINTS)
        fputs("<circle id='spot' r='.56'/>", out);
    else
        fputs("<path id='spot' d='M-.48-.48h.96v.96h-.96z'/>", out);
    fputs("<circle id='dot' r='.15'/>\n", out);
}

void svg_print_shapes(FILE *out, const Game *game, bool for_page)
{
    static const char *const arrows[] = {"move", "refutation", "note"};
    fprintf(out, "<style>\n%s</style>\n<defs>\n",
            embedded_find("compiler/explain/board.css")->text);
    for (size_t i = 0; i < COUNT_OF(arrows); i++)
        fprintf(out,
                "<marker id='%1$s' markerUnits='userSpaceOnUse' orient='auto' overflow='visible'>"
                "<path class='head %1$s' d='M-.08-.19L.24 0L-.08.19z'/></marker>\n",
                arrows[i]);
    print_board((BoardView){out, game, false});
    for (int piece = 1; piece < game->piece_count; piece++)
        for (int side = 0; side < 2; side++)
            print_piece(out, game, piece, side);
    if (game_has_hands(game))
        fputs("<rect id='counter' x='.12' y='.14' width='.42' height='.35' fill='" DARK "'/>\n",
              out);
    if (game->notation.promoted >= 0)
        fputs("<circle id='promoted' cx='.33' cy='-.33' r='.1' fill='" RED "'/>\n", out);
    if (for_page)
        print_page_shapes(out, game);
    fputs("</defs>\n", out);
}
