/* The page holds the scan's results as JSON, and the scripts in page/ draw those that are in view.
 * Text from a file goes only into that JSON, where no `<` is left to end the script or open a
 * comment.
 *
 * The JSON is an array: the game, each match, and null. A match is as in the JSON format, and each
 * of its proofs also has `frames`; see page_frames.h. */
#include "compiler/explain/match_formats.h"

#include "compiler/explain/page_frames.h"
#include "compiler/explain/svg_shapes.h"
#include "compiler/support/embedded.h"
#include "runtime/notation/notation.h"
#include "runtime/notation/position.h"
#include "runtime/scan/format_json.h"
#include "runtime/scan/formats.h"
#include "runtime/state.h"

#define PAGE(file) "compiler/explain/page/" file

static const char *const styles[] = {PAGE("page.css"), PAGE("card.css"), PAGE("phone.css"),
                                     PAGE("print.css"), NULL};

/* They share one scope. Each comes after those that it needs as it loads. */
static const char *const scripts[] = {
    PAGE("dom.js"),        PAGE("data.js"),          PAGE("words.js"),  PAGE("links.js"),
    PAGE("board.js"),      PAGE("exercise.js"),      PAGE("search.js"), PAGE("filters.js"),
    PAGE("match_card.js"), PAGE("exercise_card.js"), PAGE("list.js"),   PAGE("address.js"),
    PAGE("sheet.js"),      PAGE("keys.js"),          PAGE("main.js"),   NULL};

static void print_files(FILE *out, const char *const *paths)
{
    for (; *paths; paths++)
        fprintf(out, "\n%s", embedded_find(*paths)->text);
}

static void print_match(const Match *match)
{
    const Rules *rules = explainer_rules(match->scan);
    int side = state_side(rules->game, match->at.state);
    json_t *object = format_json_object(match, format_file_name(&match->at.place));
    json_t *proofs = json_object_get(object, "proofs");
    for (int i = 0, told = 0; i < match->scan->concept_count; i++) {
        const MatchProof *proof = &match->proofs[i];
        if (match->concepts[i])
            json_object_set_new(
                json_array_get(proofs, (size_t)told++), "frames",
                page_frames(rules, &match->at, proof->variation, side ^ proof->defends));
    }
    format_json_print(object, true, match->scan->out);
    fputs(",\n", match->scan->out);
}

/* Each place has its centre, and the name of its square or the svg_piece() that is held there. */
static void add_places(json_t *object, const Game *game)
{
    json_t *centres = json_array(), *squares = json_array(), *hands = json_array();
    for (int place = 0; place < svg_place_count(game); place++) {
        Point at = svg_centre(game, place);
        json_array_append_new(centres, json_pack("[ff]", at.x, at.y));
        if (place < game->files * game->ranks) {
            Name name;
            notation_square_name(game, place, name);
            json_array_append_new(squares, json_string(name));
        } else {
            Occupant spot = svg_hand_spot(game, place);
            json_array_append_new(hands, json_integer(svg_piece(spot.piece, spot.side)));
        }
    }
    json_object_set_new(object, "centres", centres);
    json_object_set_new(object, "squares", squares);
    json_object_set_new(object, "hands", hands);
}

static json_t *game_of(const Scan *scan, const Game *game)
{
    json_t *concepts = json_array(), *pieces = json_array();
    for (int i = 0; i < scan->concept_count; i++)
        json_array_append_new(concepts, json_string(scan->names[i]));
    for (int piece = 0; piece < game->piece_count; piece++)
        json_array_append_new(pieces, json_string(game->pieces[piece]));
    Point size = svg_size(game);
    json_t *object =
        json_pack("{s:s, s:o, s:[ss], s:o, s:[ff], s:i, s:b, s:b, s:b}", "name", game->name,
                  "concepts", concepts, "sides", game->sides[0], game->sides[1], "pieces", pieces,
                  "size", size.x, size.y, "firstCode", FIRST_CODE, "turns", svg_can_turn(game),
                  "wedges", game->diagram.shape == PIECES_AS_WEDGES, "numbersPlies",
                  position_move_number(game, 1, 0, 1) > 1);
    add_places(object, game);
    return object;
}

static void print_head(const Scan *scan)
{
    const Game *game = rules_current(scan->rules)->game;
    FILE *out = scan->out;
    fputs(embedded_find(PAGE("head.html"))->text, out);
    fputs("<style>", out);
    print_files(out, styles);
    fprintf(out, "</style>\n%s<svg id='shapes' aria-hidden='true'>\n",
            embedded_find(PAGE("body.html"))->text);
    svg_print_shapes(out, game, true);
    fputs("</svg>\n<script type='application/json' id='data'>[", out);
    format_json_print(game_of(scan, game), true, out);
    fputs(",\n", out);
}

static void print_foot(const Scan *scan)
{
    fputs("null]</script>\n<script>\n'use strict';\n", scan->out);
    print_files(scan->out, scripts);
    fputs("</script>\n</html>\n", scan->out);
}

const ScanFormat format_html = {
    .begin = print_head, .match = print_match, .end = print_foot, .omits_repeats = true};
