/* Each game that has a match is written anew, with a comment at each match. A puzzle, or a position
 * on its own, becomes a game. A game is held back until a match in another one, or the end. */
#include "compiler/explain/formats.h"

#include "compiler/explain/pgn_import.h"
#include "runtime/memory.h"
#include "runtime/scan/formats.h"
#include "runtime/text.h"

#include <inttypes.h>
#include <stdlib.h>

typedef struct Held {
    PgnLexer *lexer;
    PgnGame game; /* its line is NULL before the first match */
    Place place;  /* of the last match; its path is in the arena of the game */
} Held;

static void compose_position(PgnGame *game, const RecordPosition *position)
{
    const Place *place = &position->place;
    pgn_import_tags(game, position->record);
    pgn_add_tag(game, "Event",
                arena_format(&game->arena, "%s:%" PRIu64, format_file_name(place), place->line));
    pgn_add_start(game, position->state, position->move_number);
    game->line = pgn_new_line(game, position->state, position->move_number);
}

static void compose_puzzle(PgnGame *game, PgnLexer *lexer, const Record *record)
{
    char *id = record_tag(record, "PuzzleId"), *site = record_tag(record, "Site");
    char *themes = record_tag(record, "Themes");
    pgn_add_tag(game, "Event", arena_format(&game->arena, "Puzzle %s", id ? id : ""));
    pgn_add_tag(game, "Site", site ? site : "");
    pgn_add_tag(game, "Themes", themes ? themes : "");
    pgn_import_moves(game, lexer, record);
    free(id);
    free(site);
    free(themes);
}

static void release(Held *held, FILE *out)
{
    if (held->game.line)
        pgn_print(&held->game, out);
    arena_free(&held->game.arena);
}

static void hold(Held *held, const Match *match)
{
    release(held, match->scan->out);
    held->game = (PgnGame){.rules = explainer_rules(match->scan)};
    if (!held->lexer)
        held->lexer = pgn_lexer_open(held->game.rules->game);
    const Record *record = match->at.record;
    if (record->kind == RECORD_PUZZLE) {
        compose_puzzle(&held->game, held->lexer, record);
    } else if (record->kind == RECORD_GAME) {
        pgn_import_tags(&held->game, record);
        pgn_import_moves(&held->game, held->lexer, record);
    } else {
        compose_position(&held->game, &match->at);
    }
}

/* A comment for each concept that is true. */
static const char *finding_of(Arena *arena, const Match *match)
{
    Text text = {.arena = arena};
    FILE *out = text_stream(&text);
    for (int i = 0, count = 0; i < match->scan->concept_count; i++)
        if (match->concepts[i]) {
            fprintf(out, "%s{ %s", count++ ? " " : "", match->scan->names[i]);
            format_print_telling(match, i, ": ", out);
            fputs(" }", out);
        }
    fclose(out);
    return text.bytes;
}

/* The same file may be named twice, so a game is also new if its plies start again. */
static void print_match(const Match *match)
{
    Held *held = match->scan->explainer->held;
    Place place = match->at.place;
    if (!place.game || place.game != held->place.game ||
        strcmp(place.path, held->place.path) != 0 || place.ply <= held->place.ply)
        hold(held, match);
    held->place = place;
    held->place.path = arena_format(&held->game.arena, "%s", place.path);
    if (place.ply < held->game.line->count)
        held->game.line->plies[place.ply].finding = finding_of(&held->game.arena, match);
}

static void begin(const Scan *scan)
{
    scan->explainer->held = memory_new(1, sizeof(Held));
}

static void end(const Scan *scan)
{
    Held *held = scan->explainer->held;
    release(held, scan->out);
    pgn_lexer_close(held->lexer);
    free(held);
}

const ScanFormat format_pgn = {.begin = begin, .match = print_match, .end = end};
