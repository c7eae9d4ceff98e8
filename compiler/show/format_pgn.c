/* A game is copied as it was written, with its own comments and variations. A puzzle, or a position
 * on its own, is first written out as a game. The text after a match is held back until the next
 * match shows whether it is in the same game. */
#include "compiler/show/formats.h"

#include "runtime/memory.h"
#include "runtime/notation/position.h"
#include "runtime/read/puzzle.h"
#include "runtime/read/tags.h"
#include "runtime/scan/formats.h"
#include "runtime/state.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

typedef struct Held {
    Arena arena;
    Place place; /* of the last match */
    const char *text, *ending;
    size_t length, printed;
    char open;   /* the `{`, `[` or `;` that what has been printed ends within; or 0 */
    bool quoted; /* and within a tag's value */
    int position_count;
    size_t *ply_ends; /* where each position's comment goes; NULL in a game that was copied */
} Held;

/* Some readers know no `;`, so a remark that runs to the end of its line gets braces. */
static void print_byte(Held *held, char byte, FILE *out)
{
    char open = held->open;
    if (byte == '\n' && open == ';')
        fputc('}', out);
    if (open == '{' ? byte == '}' : byte == '\n' || (open == '[' && byte == ']' && !held->quoted))
        held->open = 0;
    else if (!open && byte && strchr("{[;", byte))
        held->open = byte;
    held->quoted = held->open == '[' && held->quoted != (byte == '"');
    if (byte != '\r' && !(open == ';' && byte == '}'))
        fputc_unlocked(!open && byte == ';' ? '{' : byte, out);
}

static void print_up_to(Held *held, size_t end, FILE *out)
{
    for (; held->printed < end; held->printed++)
        print_byte(held, held->text[held->printed], out);
}

static void release(const Scan *scan)
{
    Held *held = scan->narrator->held;
    if (!held)
        return;
    print_up_to(held, held->length, scan->out);
    for (const char *at = held->ending; *at; at++)
        print_byte(held, *at, scan->out);
    fputs("\n\n", scan->out);
    arena_free(&held->arena);
    free(held);
    scan->narrator->held = NULL;
}

static void add_text(Held *held, const char *text)
{
    held->text = arena_format(&held->arena, "%s%s", held->text ? held->text : "", text);
    held->length = strlen(held->text);
}

static void add_tag(Held *held, const char *name, const char *value)
{
    char *escaped = ARENA_ARRAY(&held->arena, char, 2 * strlen(value) + 1), *end = escaped;
    for (; *value; value++) {
        if (*value == '"' || *value == '\\')
            *end++ = '\\';
        *end++ = (char)((unsigned char)*value < ' ' ? ' ' : *value);
    }
    if (*escaped)
        add_text(held, arena_format(&held->arena, "[%s \"%s\"]\n", name, escaped));
}

static void add_start(Held *held, const Game *game, const char *position, const char *result)
{
    add_tag(held, "Result", result);
    held->ending = result;
    add_tag(held, "Variant", game->notation.variant);
    add_tag(held, "GameType", game->notation.game_type);
    add_tag(held, "SetUp", "1");
    add_tag(held, "FEN", position);
    add_text(held, "\n");
    ARENA_PUSH(&held->arena, held->ply_ends, held->position_count, held->length);
}

static void hold_position(Held *held, const Match *match, const Game *game)
{
    const Place *place = &match->sighting.place;
    add_tag(held, "Event", arena_format(&held->arena, "%s:%" PRIu64, place->path, place->line));
    add_start(held, game, match->position, "*");
}

/* PGN's result, if the side to move is in the worst goal and cannot move. */
static const char *result_of(const Rules *rules, const Word *state)
{
    bool lost = rules->game->notation.style == MOVES_AS_SAN && rules->in_goal &&
                rules->moves(state, NULL, 0) == 0 && rules->in_goal(state, NULL, 0);
    return !lost ? "*" : state_side(rules->game, state) ? "1-0" : "0-1";
}

static void add_solution(Held *held, const Rules *rules, const Sighting *posed, int ply_count)
{
    const Game *game = rules->game;
    Move *moves = ARENA_ARRAY(&held->arena, Move, ply_count);
    int count = puzzle_solution(rules, posed, moves, ply_count);
    State *states = ARENA_ARRAY(&held->arena, State, count + 1);
    state_copy(game, states[0], posed->state);
    for (int ply = 0; ply < count; ply++)
        rules->apply(states[ply], &moves[ply], states[ply + 1]);
    PositionText text;
    position_write(rules, posed->state, posed->move_number, text);
    add_start(held, game, text, result_of(rules, states[count]));
    for (int ply = 0; ply < count; ply++) {
        int turn = ply + state_side(game, posed->state);
        if (ply == 0 || turn % 2 == 0)
            add_text(held, arena_format(&held->arena, "%d%s ", posed->move_number + turn / 2,
                                        turn % 2 ? "..." : "."));
        add_text(held, story_move(&held->arena, rules, states[ply], &moves[ply]));
        ARENA_PUSH(&held->arena, held->ply_ends, held->position_count, held->length);
        add_text(held, " ");
    }
}

/* The row was read once already, so neither reading can fail. */
static void hold_puzzle(Held *held, const Rules *rules, const Sighting *sighting)
{
    Row row;
    Puzzle puzzle;
    State state;
    Cause cause;
    puzzle_row(sighting, &row);
    puzzle_read(rules, sighting->table, sighting->record, &puzzle, state, &cause);
    add_tag(held, "Event", arena_format(&held->arena, "Puzzle %s", row.fields[COLUMN_ID]));
    add_tag(held, "Site", row.fields[COLUMN_URL]);
    add_tag(held, "Themes", row.fields[COLUMN_THEMES]);
    Sighting posed = {
        .state = state, puzzle.move_number, sighting->record, .table = sighting->table};
    add_solution(held, rules, &posed, puzzle.score.ply_count);
}

static void hold_game(Held *held, const Game *game, Slice record)
{
    while ((unsigned char)record.start[record.length - 1] <= ' ')
        record.length--;
    held->text = arena_copy(&held->arena, record.start, record.length);
    held->length = record.length;
    held->ending = score_ends_in_result(game, record) ? "" : "\n*";
}

static Held *hold(const Match *match)
{
    const Rules *rules = narrator_rules(match->scan);
    release(match->scan);
    Held *held = memory_new(1, sizeof *held);
    if (match->sighting.table)
        hold_puzzle(held, rules, &match->sighting);
    else if (match->sighting.place.game)
        hold_game(held, rules->game, match->sighting.record);
    else
        hold_position(held, match, rules->game);
    return match->scan->narrator->held = held;
}

/* After the move that led to the position, or else after the tags and the blanks that follow. */
static size_t comment_place(const Held *held, const Sighting *sighting)
{
    if (held->ply_ends)
        return held->ply_ends[sighting->place.ply];
    if (sighting->place.ply)
        return (size_t)(sighting->last_move.start - sighting->record.start) +
               sighting->last_move.length;
    Slice rest = sighting->record;
    for (Tag tag; tags_next(&rest, &tag);)
        continue;
    size_t place = (size_t)(rest.start - sighting->record.start) + strspn(rest.start, " \t\r\n");
    return place < held->length ? place : held->length;
}

/* The same file may be named twice, so a game is also new if its plies start again. */
static void print_match(const Match *match)
{
    Held *held = match->scan->narrator->held;
    FILE *out = match->scan->out;
    Place place = match->sighting.place;
    if (!held || !place.game || place.game != held->place.game || place.path != held->place.path ||
        place.ply <= held->place.ply)
        held = hold(match);
    held->place = place;
    print_up_to(held, comment_place(held, &match->sighting), out);
    for (int i = 0; i < match->scan->concept_count; i++)
        if (match->concepts[i]) {
            fprintf(out, "%s{ %s", place.ply ? " " : "", match->scan->names[i]);
            format_print_telling(match, i, ": ", out);
            fputs(place.ply ? " }" : " } ", out);
        }
}

const ScanFormat format_pgn = {.match = print_match, .end = release};
