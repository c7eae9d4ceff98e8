#include "compiler/explain/svg.h"

#include "runtime/memory.h"
#include "runtime/state.h"

#include <ctype.h>
#include <math.h>
#include <string.h>

static const double margin = 0.45, hexagon_pitch = 0.866;

enum { PICTURE_WIDTH = 480, CAPTION_COLUMNS = 60, CAPTION_SIZE = 14, CAPTION_PITCH = 20 };

static const char style[] =
    "<style>.light{fill:#efe0c3}.dark{fill:#b98d63}"
    ".cell{fill:#e6cb98;stroke:#a8875a;stroke-width:.025}"
    ".label,.piece,.badge text{text-anchor:middle;font-family:'DejaVu Sans',sans-serif}"
    ".label{font-size:.24px;fill:#7d7468}.number{font-size:.19px;fill:#f7eedc}"
    ".piece{stroke-width:.035;stroke-linejoin:round;paint-order:stroke}"
    ".arrow,.ring{fill:none;stroke-width:.13;stroke-linecap:round;opacity:.82}"
    ".ring{stroke-width:.08}.note{stroke-width:.08;stroke-dasharray:.1 .15}"
    ".badge text{font-size:.26px;font-weight:bold;fill:#fff;stroke:none}";

static const struct {
    const char *name, *colour;
} kinds[] = {[EVENT_MOVE] = {"move", "#17753a"},
             [EVENT_REFUTATION] = {"refutation", "#c62828"},
             [EVENT_NOTE] = {"note", "#1559c0"}};

typedef struct {
    const char *name, *fill, *ink;
} Paint;

/* The first two also serve sides that are not named for a colour. */
static const Paint paints[] = {{"black", "#26221f", "#f2ede4"}, {"white", "#fffdf8", "#26221f"},
                               {"red", "#cf3a30", "#fff"},      {"yellow", "#f6c92b", "#26221f"},
                               {"blue", "#2f66c4", "#fff"},     {"green", "#2f8f4e", "#fff"}};

const char *svg_class(EventKind kind)
{
    return kinds[kind].name;
}

static bool has_step(const Game *game, int files, int ranks)
{
    for (int i = 0; i < game->direction_count; i++)
        if (game->directions[i].files == files && game->directions[i].ranks == ranks)
            return true;
    return false;
}

static bool is_hexagonal(const Game *game)
{
    return game->direction_count == 6 && has_step(game, 1, 0) && has_step(game, -1, 0) &&
           has_step(game, 0, 1) && has_step(game, 0, -1) && has_step(game, 1, -1) &&
           has_step(game, -1, 1);
}

/* A game whose pieces move gets a chequered board; one in which they are only placed does not. */
static bool is_chequered(const Game *game)
{
    for (int i = 0; i < game->action_count; i++)
        if (game->notation.roles[i].from >= 0)
            return !is_hexagonal(game);
    return false;
}

/* The file or rank may be off the board. */
static Point place(const Game *game, double file, double rank)
{
    double down = game->ranks - 1 - rank;
    return is_hexagonal(game)
               ? (Point){margin + 0.5 + file + rank / 2, margin + 0.5 + down * hexagon_pitch}
               : (Point){margin + 0.5 + file, margin + 0.5 + down};
}

Point svg_centre(const Game *game, int square)
{
    int rank = square / game->files;
    return place(game, square % game->files, rank);
}

Point svg_size(const Game *game)
{
    return (Point){place(game, game->files - 1, game->ranks - 1).x + 0.5 + margin,
                   place(game, 0, 0).y + 0.5 + margin};
}

static void print_square(FILE *out, const Game *game, int square)
{
    Point at = svg_centre(game, square);
    bool played = bits_has(&game->squares, square), chequered = is_chequered(game);
    bool dark = game->notation.spelling.numbered
                    ? played
                    : (square % game->files + square / game->files) % 2 == 0;
    if (!played && !game->notation.spelling.numbered)
        return;
    if (is_hexagonal(game))
        fprintf(out, "<path class='cell' d='M%g %gm0-.577l.5.289v.577l-.5.289l-.5-.289v-.577z'/>",
                at.x, at.y);
    else
        fprintf(out, "<rect class='%s' x='%g' y='%g' width='1' height='1'/>",
                !chequered ? "cell"
                : dark     ? "dark"
                           : "light",
                at.x - 0.5, at.y - 0.5);
    if (played && game->notation.spelling.numbered)
        fprintf(out, "<text class='label number' x='%g' y='%g'>%d</text>", at.x - 0.36, at.y - 0.32,
                game->notation.numbers[square]);
}

static void print_board(FILE *out, const Game *game)
{
    fputs("<g id='board'>", out);
    for (int square = 0; square < game->files * game->ranks; square++)
        print_square(out, game, square);
    for (int i = 0; !game->notation.spelling.numbered && i < game->files + game->ranks; i++) {
        int rank = i - game->files;
        Point at = rank < 0 ? place(game, i, -0.76) : place(game, -0.74, rank);
        fprintf(out, "<text class='label' x='%g' y='%g'>", at.x, at.y + 0.08);
        fprintf(out, rank < 0 ? "%c</text>" : "%d</text>", rank < 0 ? 'a' + i : rank + 1);
    }
    fputs("</g>\n", out);
}

static const Paint *named_paint(const Game *game, int side)
{
    for (size_t i = 0; i < COUNT_OF(paints); i++)
        if (strcmp(paints[i].name, game->sides[side]) == 0)
            return &paints[i];
    return NULL;
}

/* Figurine notation has a sign for each of SAN's letters. Gives its code point, or 0. */
static int figurine(const Notation *notation, int piece)
{
    static const char letters[] = "KQRBNP";
    char letter = notation->letters[piece][0];
    const char *at = notation->style == MOVES_AS_SAN && letter ? strchr(letters, letter) : NULL;
    return at ? 0x265a + (int)(at - letters) : 0;
}

static void print_piece(FILE *out, const Game *game, int piece, int side)
{
    bool named = named_paint(game, 0) && named_paint(game, 1);
    const Paint *paint = named ? named_paint(game, side) : &paints[side];
    int sign = figurine(&game->notation, piece);
    char letter = game->notation.letters[piece][named ? 0 : side];
    fprintf(out, "<g id='p%d' class='piece' fill='%s' stroke='#26221f'>", svg_piece(piece, side),
            paint->fill);
    if (sign)
        fprintf(out,
                "<text y='.32' font-size='.92' stroke='%s' stroke-width='.05'>&#%d;&#xfe0e;</text>",
                paint->ink, sign);
    else
        fputs("<circle r='.37'/>", out);
    if (!sign && isalnum((unsigned char)letter) && (game->piece_count > 2 || !named))
        fprintf(out, "<text y='.16' font-size='.45' fill='%s' stroke='none'>%c</text>", paint->ink,
                named ? toupper(letter) : letter);
    fputs("</g>\n", out);
}

void svg_print_definitions(FILE *out, const Game *game)
{
    fputs(style, out);
    for (size_t i = 0; i < COUNT_OF(kinds); i++)
        fprintf(out,
                ".%1$s{stroke:%2$s}.badge.%1$s{fill:%2$s;stroke:none}.arrow.%1$s{marker-end:url(#%"
                "1$s)}",
                kinds[i].name, kinds[i].colour);
    fputs("</style>\n<defs>\n", out);
    for (size_t i = 0; i < COUNT_OF(kinds); i++)
        fprintf(out,
                "<marker id='%s' markerUnits='userSpaceOnUse' orient='auto' overflow='visible'>"
                "<path d='M-.08-.19L.24 0L-.08.19z' fill='%s'/></marker>\n",
                kinds[i].name, kinds[i].colour);
    print_board(out, game);
    for (int piece = 1; piece < game->piece_count; piece++)
        for (int side = 0; side < 2; side++)
            print_piece(out, game, piece, side);
    fputs("</defs>\n", out);
}

/* The point at `distance` from `from`, in the direction of `to`. */
static Point towards(Point from, Point to, double distance)
{
    double share = distance / hypot(to.x - from.x, to.y - from.y);
    return (Point){from.x + (to.x - from.x) * share, from.y + (to.y - from.y) * share};
}

Stroke svg_stroke(const Game *game, const Event *event)
{
    Point to = svg_centre(game, event->to);
    if (event->from < 0 || event->from == event->to)
        return (Stroke){to, to, true};
    Point from = svg_centre(game, event->from);
    return (Stroke){towards(from, to, 0.3), towards(to, from, 0.36), false};
}

static void print_stroke(FILE *out, Stroke stroke, EventKind kind)
{
    if (stroke.ring)
        fprintf(out, "<circle class='ring %s' cx='%g' cy='%g' r='.4'/>\n", svg_class(kind),
                stroke.to.x, stroke.to.y);
    else
        fprintf(out, "<path class='arrow %s' d='M%.2f %.2fL%.2f %.2f'/>\n", svg_class(kind),
                stroke.from.x, stroke.from.y, stroke.to.x, stroke.to.y);
}

static void print_badge(FILE *out, Stroke stroke, EventKind kind, int number)
{
    double share = 0.4;
    fprintf(out,
            "<g class='badge %s' transform='translate(%.2f %.2f)'><circle r='.18'/>"
            "<text y='.09'>%d</text></g>\n",
            svg_class(kind), stroke.from.x + (stroke.to.x - stroke.from.x) * share,
            stroke.from.y + (stroke.to.y - stroke.from.y) * share, number);
}

/* Offsets an arrow to its right, so that it does not hide the arrow of the reverse move. */
static Stroke kept_right(Stroke stroke)
{
    if (stroke.ring)
        return stroke;
    Point ahead = towards(stroke.from, stroke.to, 0.11);
    double x = stroke.from.y - ahead.y, y = ahead.x - stroke.from.x;
    return (Stroke){
        {stroke.from.x + x, stroke.from.y + y}, {stroke.to.x + x, stroke.to.y + y}, false};
}

static void print_variation(FILE *out, const Game *game, const Variation *variation)
{
    for (int i = 0; i < variation->event_count; i++)
        if (variation->events[i].to >= 0)
            print_stroke(out, kept_right(svg_stroke(game, &variation->events[i])),
                         variation->events[i].kind);
    for (int i = 0, number = 0; i < variation->event_count; i++) {
        const Event *event = &variation->events[i];
        number += event->kind != EVENT_NOTE;
        if (event->to >= 0 && event->kind != EVENT_NOTE)
            print_badge(out, kept_right(svg_stroke(game, event)), event->kind, number);
    }
}

/* Breaks the caption into lines, and counts them. With no `out` it only counts. */
static int print_caption(FILE *out, const char *at, double top)
{
    int lines = 0;
    for (; *at; at += strspn(at, " \n")) {
        size_t length = strcspn(at, "\n");
        const char *gap = length > CAPTION_COLUMNS ? memrchr(at, ' ', CAPTION_COLUMNS) : NULL;
        length = gap ? (size_t)(gap - at) : length;
        lines++;
        if (out)
            fprintf(out, "<text x='%d' y='%g' font-size='%d'>%.*s</text>\n", PICTURE_WIDTH / 2,
                    top + (lines - 0.2) * CAPTION_PITCH, CAPTION_SIZE, (int)length, at);
        at += length;
    }
    return lines;
}

void svg_print(FILE *out, const Game *game, const Word *state, const Variation *variation,
               const char *caption)
{
    Point size = svg_size(game);
    double scale = PICTURE_WIDTH / size.x, top = round(size.y * scale);
    fprintf(out,
            "<svg xmlns='http://www.w3.org/2000/svg' viewBox='0 0 %1$d %2$g' width='%1$d' "
            "height='%2$g' role='img'>\n<title>%3$s</title>\n",
            PICTURE_WIDTH, top + (print_caption(NULL, caption, top) + 0.6) * CAPTION_PITCH,
            caption);
    svg_print_definitions(out, game);
    fprintf(out, "<rect width='100%%' height='100%%' fill='#fff'/>\n");
    fprintf(out, "<g transform='scale(%g)'>\n<use href='#board'/>\n", scale);
    BITS_EACH (square, &game->squares) {
        int side = state_owner(game, state, square);
        Point at = svg_centre(game, square);
        if (side != NOBODY)
            fprintf(out, "<use href='#p%d' x='%g' y='%g'/>\n",
                    svg_piece(state_piece(game, state, square), side), at.x, at.y);
    }
    print_variation(out, game, variation);
    fputs("</g>\n<g font-family='sans-serif' text-anchor='middle' fill='#26221f'>\n", out);
    print_caption(out, caption, top);
    fputs("</g>\n</svg>\n", out);
}
