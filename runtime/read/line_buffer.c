#include "runtime/read/line_buffer.h"

#include "runtime/memory.h"
#include "runtime/notation/move.h"
#include "runtime/notation/pattern.h"
#include "runtime/notation/position.h"
#include "runtime/read/bytes.h"
#include "runtime/state.h"

#include <stdlib.h>

enum { FIRST_CAPACITY = 16 };

void line_buffer_free(LineBuffer *buffer)
{
    free(buffer->moves);
    free(buffer->states);
    moves_free(&buffer->found);
    if (buffer->lexer)
        pgn_lexer_close(buffer->lexer);
    free(buffer->text);
}

/* The states have room for a whole block after the last, since block_fill() reads that many. */
static void grow(LineBuffer *buffer, const Game *game)
{
    size_t capacity = buffer->capacity ? 2 * (size_t)buffer->capacity : FIRST_CAPACITY;
    buffer->line.moves = buffer->moves = memory_resize(buffer->moves, capacity, sizeof(Move));
    buffer->line.states = buffer->states =
        memory_resize(buffer->states, capacity + BLOCK_SIZE, state_size(game));
    buffer->capacity = (int)capacity;
}

Word *line_buffer_begin(LineBuffer *buffer, const Game *game)
{
    if (!buffer->capacity)
        grow(buffer, game);
    buffer->line.move_count = buffer->line.posed = 0;
    return buffer->states;
}

bool line_buffer_play(LineBuffer *buffer, const Rules *rules, Slice text, const Pattern *pattern,
                      ErrorText *error)
{
    int count = buffer->line.move_count;
    if (count + 1 == buffer->capacity)
        grow(buffer, rules->game);
    Move *move = &buffer->moves[count];
    Word *state = &buffer->states[(ptrdiff_t)count * rules->game->state_words];
    Word *next = state + rules->game->state_words;
    if (pattern && rules->find && pattern_find(rules, state, *pattern, move))
        rules->apply(state, move, next);
    else if (move_play(rules, state, text.start, text.length, &buffer->found, next, error))
        *move = buffer->found.count ? buffer->found.items[0] : (Move){.action = NULL_MOVE_ACTION};
    else
        return false;
    buffer->line.move_count++;
    return true;
}

static bool play_lexed(LineBuffer *buffer, const Rules *rules, const LexedGame *lexed,
                       ErrorText *error)
{
    ErrorText cause;
    for (int i = 0; i < lexed->ply_count; i++)
        if (!line_buffer_play(buffer, rules, pgn_lexer_move(lexed, i), &lexed->patterns[i], &cause))
            return error_text_set(error, "ply %d: %s", i + 1, cause.text);
    return !lexed->error || error_text_set(error, "%s", lexed->error);
}

/* The moves are read as the movetext of one game, so they may have numbers and comments. */
static bool read_parts(LineBuffer *buffer, const Rules *rules, Slice position, Slice moves,
                       ErrorText *error)
{
    Word *state = line_buffer_begin(buffer, rules->game);
    if (!record_start(rules, &(Record){.start = position}, state, NULL, error))
        return false;
    if (!moves.length)
        return true;
    if (!buffer->lexer)
        buffer->lexer = pgn_lexer_open(rules->game);
    buffer->text = memory_resize(buffer->text, moves.length + BYTES_PADDING, 1);
    char *end = mempcpy(buffer->text, moves.start, moves.length);
    bytes_pad(end);
    LexedGame lexed;
    const char *at = buffer->text;
    if (pgn_lexer_next(buffer->lexer, &at, end, &lexed) &&
        !play_lexed(buffer, rules, &lexed, error))
        return false;
    return bytes_skip_blanks(at, end) >= end || error_text_set(error, "text follows the result");
}

bool line_buffer_read(LineBuffer *buffer, const Rules *rules, const char *text, ErrorText *error)
{
    Slice position, moves;
    if (record_split_line((Slice){text, strcspn(text, "\r\n")}, &position, &moves))
        return read_parts(buffer, rules, position, moves, error);
    return position_read(rules, text, line_buffer_begin(buffer, rules->game), NULL, error);
}

bool line_buffer_read_puzzle(LineBuffer *buffer, const Rules *rules, const char *position,
                             const char *moves, ErrorText *error)
{
    if (!*position)
        return error_text_set(error, "it has no position");
    if (!read_parts(buffer, rules, slice_of(position), slice_of(moves), error))
        return false;
    buffer->line.posed = record_puzzle_lead_in(buffer->line.move_count);
    return true;
}
