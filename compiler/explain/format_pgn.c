/* Each game that has a match is rewritten, with a comment at each match. A puzzle or a lone
 * position becomes a game. A game is buffered until a match in another game, or the end of the
 * scan. */
#include "compiler/explain/match_formats.h"

#include "compiler/explain/pgn_import.h"
#include "runtime/memory.h"
#include "runtime/scan/formats.h"
#include "runtime/text.h"

#include <inttypes.h>
#include <stdlib.h>

typedef struct PendingGame {
    PgnLexer *lexer;
    PgnGame game; /* its line is NULL before the first match */
    Place place;  /* of the last match; its path is in the arena of the game */
} PendingGame;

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

static void flush_game(PendingGame *pending, FILE *out)
{
    if (pending->game.line)
        pgn_print(&pending->game, out);
    arena_free(&pending->game.arena);
}

static void begin_game(PendingGame *pending, const Match *match)
{
    flush_game(pending, match->scan->out);
    pending->game = (PgnGame){.rules = explainer_rules(match->scan)};
    if (!pending->lexer)
        pending->lexer = pgn_lexer_open(pending->game.rules->game);
    const Record *record = match->at.record;
    if (record->kind == RECORD_PUZZLE) {
        compose_puzzle(&pending->game, pending->lexer, record);
    } else if (record->kind == RECORD_GAME) {
        pgn_import_tags(&pending->game, record);
        pgn_import_moves(&pending->game, pending->lexer, record);
    } else {
        compose_position(&pending->game, &match->at);
    }
}

const char *format_comments(Arena *arena, const Match *match)
{
    Text text = {.arena = arena};
    FILE *out = text_stream(&text);
    for (int i = 0, count = 0; i < match->scan->concept_count; i++)
        if (match->concepts[i]) {
            fprintf(out, "%s{ %s", count++ ? " " : "", match->scan->names[i]);
            format_print_proof(match, i, ": ", out);
            fputs(" }", out);
        }
    fclose(out);
    return text.bytes;
}

/* The same file may be named twice, so a game is also new if its plies start again. */
static void print_match(const Match *match)
{
    PendingGame *pending = match->scan->explainer->pending;
    Place place = match->at.place;
    if (!place.game || place.game != pending->place.game ||
        strcmp(place.path, pending->place.path) != 0 || place.ply <= pending->place.ply)
        begin_game(pending, match);
    pending->place = place;
    pending->place.path = arena_format(&pending->game.arena, "%s", place.path);
    if (place.ply < pending->game.line->count)
        pending->game.line->plies[place.ply].finding = format_comments(&pending->game.arena, match);
}

static void begin(const Scan *scan)
{
    scan->explainer->pending = memory_new(1, sizeof(PendingGame));
}

static void end(const Scan *scan)
{
    PendingGame *pending = scan->explainer->pending;
    flush_game(pending, scan->out);
    pgn_lexer_close(pending->lexer);
    free(pending);
}

const ScanFormat format_pgn = {.begin = begin, .match = print_match, .end = end};
