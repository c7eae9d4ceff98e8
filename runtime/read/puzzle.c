#include "runtime/read/puzzle.h"

#include "runtime/memory.h"
#include "runtime/notation/move.h"
#include "runtime/notation/position.h"
#include "runtime/read/bytes.h"
#include "runtime/state.h"

#include <stdlib.h>

#define GAPS " \t\r\n"

static bool is_passed_over(Slice row)
{
    return *row.start == '#' || strspn(row.start, ",;\"" GAPS) >= row.length ||
           (!table_may_hold_position(row) && table_is_header(row.start));
}

/* A tab that opens a row may stand after an empty field. */
static const char *row_start(const Table *table, const char *from, const char *end)
{
    const char *at = bytes_skip_blanks(from, end);
    while (table->delimiter == '\t' && at > from && at[-1] == '\t')
        at--;
    return at;
}

bool puzzle_next_row(const Table *table, const char **at, const char *end, Slice *record)
{
    while (*at < end) {
        const char *start = row_start(table, *at, end);
        *at = table_row_end(start, end, NULL);
        *record = (Slice){start, (size_t)(*at - start)};
        if (!is_passed_over(*record))
            return true;
    }
    return false;
}

static Slice next_word(const char **at)
{
    *at += strspn(*at, GAPS);
    Slice word = {*at, strcspn(*at, GAPS)};
    *at += word.length;
    return word;
}

static bool make_move(const Rules *rules, Word *state, Slice word, Move *move, Cause *cause)
{
    MoveList found = {0};
    State before;
    state_copy(rules->game, before, state);
    bool legal = move_find(rules, before, word.start, word.length, &found, cause);
    if (legal) {
        *move = found.items[0];
        rules->apply(before, move, state);
    }
    moves_free(&found);
    return legal;
}

/* Tokens have to point into the record, which outlasts the copy that `moves` is. */
static bool list_solution(const Game *game, Slice record, const char *moves, Puzzle *puzzle)
{
    const char *written = memmem(record.start, record.length, moves, strlen(moves)), *at = moves;
    int count = 0;
    for (Slice word; written && (word = next_word(&at)).length; count++) {
        puzzle->patterns[count] = score_pattern(game, word);
        puzzle->tokens[count] = (Token){(uint32_t)(written - record.start + (word.start - moves)),
                                        (uint32_t)word.length};
    }
    puzzle->tokens[count] = (Token){0};
    puzzle->score = (Score){record, .ply_count = count, puzzle->patterns, puzzle->tokens};
    return written != NULL;
}

bool puzzle_read(const Rules *rules, const Table *table, Slice record, Puzzle *puzzle, Word *state,
                 Cause *cause)
{
    Row row;
    Move move;
    if (!table_read_row(table, record, &row, cause))
        return false;
    const char *fen = row.fields[COLUMN_FEN], *moves = row.fields[COLUMN_MOVES];
    Slice first = next_word(&moves);
    if (!*fen || !first.length)
        return notation_refuse(cause, "the row has no %s", *fen ? "Moves" : "FEN");
    if (!position_read(rules, fen, state, &puzzle->move_number, cause))
        return false;
    puzzle->move_number += state_side(rules->game, state);
    return make_move(rules, state, first, &move, cause) &&
           (list_solution(rules->game, record, moves, puzzle) ||
            notation_refuse(cause, "there is a quote among the moves"));
}

bool puzzle_row(const Sighting *sighting, Row *row)
{
    Cause cause;
    return sighting->table && table_read_row(sighting->table, sighting->record, row, &cause);
}

int puzzle_solution(const Rules *rules, const Sighting *sighting, Move *moves, int room)
{
    Row row;
    State state;
    Cause cause;
    if (!puzzle_row(sighting, &row))
        return 0;
    const char *at = row.fields[COLUMN_MOVES];
    for (int ply = -1; ply < sighting->place.ply; ply++)
        next_word(&at);
    state_copy(rules->game, state, sighting->state);
    int count = 0;
    while (count < room && make_move(rules, state, next_word(&at), &moves[count], &cause))
        count++;
    return count;
}

char *puzzle_field(const Sighting *sighting, Column column)
{
    Row row;
    return puzzle_row(sighting, &row) ? memory_check(strdup(row.fields[column])) : NULL;
}
