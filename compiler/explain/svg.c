#include "compiler/explain/svg.h"

#include "compiler/explain/svg_shapes.h"
#include "compiler/explain/svg_strokes.h"

#include <inttypes.h>
#include <math.h>
#include <string.h>

enum { PICTURE_WIDTH = 480, CAPTION_COLUMNS = 60, CAPTION_SIZE = 14, CAPTION_PITCH = 20 };

/* Keeps an arrow from hiding that of the reverse move. */
static const double arrow_shift = 0.11;

static void print_occupant(FILE *out, const Game *game, Occupant occupant, Point at)
{
    if (occupant.count <= 0)
        return;
    fprintf(out, "<use href='#p%d' x='%g' y='%g'", svg_piece(occupant.piece, occupant.side), at.x,
            at.y);
    if (occupant.side == 1 && game->diagram.shape == PIECES_AS_WEDGES)
        fprintf(out, " transform='rotate(180 %g %g)'", at.x, at.y);
    fputs("/>\n", out);
    if (occupant.promoted)
        fprintf(out, "<use href='#promoted' x='%g' y='%g'/>\n", at.x, at.y);
    if (occupant.count > 1)
        fprintf(out,
                "<g transform='translate(%g %g)'><use href='#counter'/>"
                "<text class='count' x='.33' y='.42'>%" PRId64 "</text></g>\n",
                at.x, at.y, occupant.count);
}

/* The numbers come last, so that no arrow covers one. */
static void print_variation(FILE *out, const Rules *rules, const Variation *variation)
{
    Arena arena = {0};
    Cleanup cleanup;
    cleanup_push(&cleanup, arena_release, &arena);
    Text badges = {.arena = &arena};
    for (int i = 0, number = 0; i < variation->event_count; i++) {
        const Event *event = &variation->events[i];
        Strokes strokes = svg_strokes(&arena, rules, event, arrow_shift);
        for (int j = 0; j < strokes.count; j++)
            fprintf(out, "<path class='%s' d='%s'/>\n", strokes.items[j].class,
                    strokes.items[j].path);
        number += event->kind != EVENT_NOTE;
        if (strokes.count && event->kind != EVENT_NOTE)
            text_printf(&badges,
                        "<g class='badge %s' transform='translate(%.2f %.2f)'><circle r='.18'/>"
                        "<text y='.1'>%d</text></g>\n",
                        svg_class(event->kind), strokes.badge.x, strokes.badge.y, number);
    }
    fputs(text_string(&badges), out);
    cleanup_remove(&cleanup);
    arena_free(&arena);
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

void svg_print(FILE *out, const Rules *rules, const Word *state, const Variation *variation,
               const char *caption)
{
    const Game *game = rules->game;
    Point size = svg_size(game);
    double scale = PICTURE_WIDTH / size.x, top = round(size.y * scale);
    fprintf(out,
            "<svg xmlns='http://www.w3.org/2000/svg' viewBox='0 0 %1$d %2$g' width='%1$d' "
            "height='%2$g' role='img'>\n<title>%3$s</title>\n",
            PICTURE_WIDTH, top + (print_caption(NULL, caption, top) + 0.6) * CAPTION_PITCH,
            caption);
    svg_print_shapes(out, game, false);
    fprintf(out, "<rect width='100%%' height='100%%' fill='#fff'/>\n");
    fprintf(out, "<g transform='scale(%g)'>\n<use href='#board'/>\n", scale);
    for (int place = 0; place < svg_place_count(game); place++)
        print_occupant(out, game, svg_occupant(game, state, place), svg_centre(game, place));
    print_variation(out, rules, variation);
    fputs("</g>\n<g font-family='sans-serif' text-anchor='middle' fill='#26221f'>\n", out);
    print_caption(out, caption, top);
    fputs("</g>\n</svg>\n", out);
}
