/* The page holds its matches as JSON, and page.js draws those that are in view. Text from a file
 * goes only into that JSON, where no `<` is left to end the script or open a comment. */
#include "compiler/explain/match_formats.h"

#include "compiler/explain/svg.h"
#include "compiler/support/embedded.h"
#include "runtime/notation/move.h"
#include "runtime/scan/format_json.h"
#include "runtime/scan/formats.h"
#include "runtime/state.h"

#include <math.h>

enum { FIRST_CODE = 'A' }; /* a board is a character for each square: this plus svg_piece() */

static json_t *board_of(const Game *game, const Word *state)
{
    char codes[SQUARE_MAX + 1] = "";
    for (int square = 0; square < game->files * game->ranks; square++) {
        int side = state_owner(game, state, square);
        codes[square] =
            (char)(side == NOBODY ? '.'
                                  : FIRST_CODE + svg_piece(state_piece(game, state, square), side));
    }
    return json_string(codes);
}

static json_t *stroke_of(const Game *game, const Event *event)
{
    Stroke stroke = svg_stroke(game, event);
    const char *kind = svg_class(event->kind);
    return stroke.ring
               ? json_pack("[sff]", kind, stroke.to.x, stroke.to.y)
               : json_pack("[sffff]", kind, stroke.from.x, stroke.from.y, stroke.to.x, stroke.to.y);
}

static json_t *add_frame(json_t *frames, const Game *game, const Word *state, const char *move)
{
    json_t *strokes = json_array();
    json_array_append_new(frames, json_pack("{s:o, s:s*, s:o}", "board", board_of(game, state),
                                            "move", move, "strokes", strokes));
    return strokes;
}

/* A frame is a board, the move that led to it, and the arrows of its notes and its next move. */
static json_t *frames_of(const Rules *rules, const Word *state, const Variation *variation)
{
    const Game *game = rules->game;
    json_t *frames = json_array(), *strokes = add_frame(frames, game, state, NULL);
    for (int i = 0; variation && i < variation->event_count; i++) {
        const Event *event = &variation->events[i];
        if (event->to >= 0)
            json_array_append_new(strokes, stroke_of(game, event));
        if (event->kind == EVENT_NOTE)
            continue;
        State next;
        MoveText text;
        rules->apply(event->state, event->move, next);
        strokes = add_frame(frames, game, next, move_write(rules, event->state, event->move, text));
    }
    return frames;
}

static void print_match(const Match *match)
{
    const Rules *rules = explainer_rules(match->scan);
    const Word *state = match->at.state;
    json_t *object = format_json_object(match, format_file_name(&match->at.place));
    json_t *proofs = json_object_get(object, "proofs");
    json_object_set_new(object, "side", json_integer(state_side(rules->game, state)));
    for (int i = 0, told = 0; i < match->scan->concept_count; i++)
        if (match->concepts[i])
            json_object_set_new(json_array_get(proofs, (size_t)told++), "frames",
                                frames_of(rules, state, match->proofs[i].variation));
    format_json_print(object, true, match->scan->out);
    fputs(",\n", match->scan->out);
}

static json_t *game_of(const Game *game)
{
    json_t *centres = json_array();
    for (int square = 0; square < game->files * game->ranks; square++) {
        Point at = svg_centre(game, square);
        json_array_append_new(centres, json_pack("[ff]", at.x, at.y));
    }
    Point size = svg_size(game);
    return json_pack("{s:[ss], s:[ff], s:o, s:i}", "sides", game->sides[0], game->sides[1], "size",
                     size.x, size.y, "centres", centres, "firstCode", FIRST_CODE);
}

static void print_head(const Scan *scan)
{
    const Game *game = rules_current(scan->rules)->game;
    FILE *out = scan->out;
    fputs("<!DOCTYPE html>\n<html lang='en'>\n<meta charset='utf-8'>\n<title>", out);
    for (int i = 0; i < scan->concept_count; i++)
        fprintf(out, "%s%s", i ? ", " : "", scan->names[i]);
    fprintf(out, " in %s</title>\n%s<svg id='shapes' aria-hidden='true'>\n", game->name,
            embedded_find("compiler/explain/page.html")->text);
    svg_print_definitions(out, game);
    fputs("</svg>\n<script type='application/json' id='data'>[", out);
    format_json_print(game_of(game), true, out);
    fputs(",\n", out);
}

static void print_foot(const Scan *scan)
{
    fprintf(scan->out, "null]</script>\n<script>\n%s</script>\n</html>\n",
            embedded_find("compiler/explain/page.js")->text);
}

const ScanFormat format_html = {
    .begin = print_head, .match = print_match, .end = print_foot, .omits_repeats = true};
