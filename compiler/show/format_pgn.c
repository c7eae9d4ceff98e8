/* Each game that has a match is written anew, with a comment at each match. A puzzle, or a position
 * on its own, becomes a game. A game is held back until a match in another one, or the end. */
#include "compiler/show/formats.h"

#include "compiler/show/pgn_import.h"
#include "runtime/memory.h"
#include "runtime/read/puzzle.h"
#include "runtime/scan/formats.h"

#include <inttypes.h>
#include <stdlib.h>

typedef struct Held {
    Scorer *scorer;
    PgnGame game; /* its line is NULL before the first match */
    Place place;  /* of the last match */
} Held;

static void compose_position(PgnGame *game, const Sighting *sighting)
{
    const Place *place = &sighting->place;
    pgn_add_tag(game, "Event",
                arena_format(&game->arena, "%s:%" PRIu64, format_file_name(place), place->line));
    pgn_add_start(game, sighting->state, sighting->move_number);
    game->line = pgn_new_line(game, sighting->state, sighting->move_number);
}

/* The row was read once already, so neither reading can fail. */
static void compose_puzzle(PgnGame *game, const Sighting *sighting)
{
    Row row;
    Puzzle puzzle;
    State state;
    Cause cause;
    puzzle_row(sighting, &row);
    puzzle_read(game->rules, sighting->table, sighting->record, &puzzle, state, &cause);
    pgn_add_tag(game, "Event", arena_format(&game->arena, "Puzzle %s", row.fields[COLUMN_ID]));
    pgn_add_tag(game, "Site", row.fields[COLUMN_URL]);
    pgn_add_tag(game, "Themes", row.fields[COLUMN_THEMES]);
    pgn_add_start(game, state, puzzle.move_number);
    game->line = pgn_new_line(game, state, puzzle.move_number);

    Sighting posed = {
        .state = state, puzzle.move_number, sighting->record, .table = sighting->table};
    Move *moves = ARENA_ARRAY(&game->arena, Move, puzzle.score.ply_count);
    int count = puzzle_solution(game->rules, &posed, moves, puzzle.score.ply_count);
    for (int ply = 0; ply < count; ply++)
        pgn_add_move(game, game->line, &moves[ply]);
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
    held->game = (PgnGame){.rules = narrator_rules(match->scan)};
    if (!held->scorer)
        held->scorer = score_open(held->game.rules->game);
    if (match->sighting.table)
        compose_puzzle(&held->game, &match->sighting);
    else if (match->sighting.place.game)
        pgn_import(&held->game, held->scorer, match->sighting.record);
    else
        compose_position(&held->game, &match->sighting);
}

/* A comment for each concept that is true. */
static const char *finding_of(Arena *arena, const Match *match)
{
    char *text;
    size_t length;
    FILE *out = memory_check(open_memstream(&text, &length));
    for (int i = 0, count = 0; i < match->scan->concept_count; i++)
        if (match->concepts[i]) {
            fprintf(out, "%s{ %s", count++ ? " " : "", match->scan->names[i]);
            format_print_telling(match, i, ": ", out);
            fputs(" }", out);
        }
    fclose(out);
    const char *finding = length ? arena_copy(arena, text, length + 1) : NULL;
    free(text);
    return finding;
}

/* The same file may be named twice, so a game is also new if its plies start again. */
static void print_match(const Match *match)
{
    Held *held = match->scan->narrator->held;
    Place place = match->sighting.place;
    if (!place.game || place.game != held->place.game || place.path != held->place.path ||
        place.ply <= held->place.ply)
        hold(held, match);
    held->place = place;
    if (place.ply < held->game.line->count)
        held->game.line->plies[place.ply].finding = finding_of(&held->game.arena, match);
}

static void begin(const Scan *scan)
{
    scan->narrator->held = memory_new(1, sizeof(Held));
}

static void end(const Scan *scan)
{
    Held *held = scan->narrator->held;
    release(held, scan->out);
    score_close(held->scorer);
    free(held);
}

const ScanFormat format_pgn = {.begin = begin, .match = print_match, .end = end};
