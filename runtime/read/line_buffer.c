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
    free(buffer->tokens);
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

/* The last state, with room for `count` more after it. */
static Word *reserve(LineBuffer *buffer, const Game *game, int count)
{
    while (buffer->line.move_count + count >= buffer->capacity)
        grow(buffer, game);
    return state_nth(game, buffer->states, (size_t)buffer->line.move_count);
}

static void add_move(LineBuffer *buffer, const Rules *rules, const Move *move)
{
    Word *state = reserve(buffer, rules->game, 1);
    rules->apply(state, move, state + rules->game->state_words);
    buffer->moves[buffer->line.move_count++] = *move;
}

/* Adds up to `count` moves by their patterns, without listing other moves. Returns how many. */
static int play_patterns(LineBuffer *buffer, const Rules *rules, const Pattern *patterns, int count,
                         bool states_only)
{
    Word *state = reserve(buffer, rules->game, count);
    if (states_only && rules->play) {
        count = pattern_play(rules, state, patterns, count, state + rules->game->state_words);
        buffer->line.move_count += count;
        return count;
    }
    Move move;
    if (!rules->find || !pattern_find(rules, state, *patterns, &move))
        return 0;
    add_move(buffer, rules, &move);
    return 1;
}

/* Adds the move that the text names, which may be a null move. */
static bool play_text(LineBuffer *buffer, const Rules *rules, Slice text, ErrorText *error)
{
    Word *state = reserve(buffer, rules->game, 1);
    if (!move_play(rules, state, text.start, text.length, &buffer->found,
                   state + rules->game->state_words, error))
        return false;
    buffer->moves[buffer->line.move_count++] =
        buffer->found.count ? buffer->found.items[0] : (Move){.action = NULL_MOVE_ACTION};
    return true;
}

/* If the record left out a pass before its next move, adds that to the line and to the record. */
static bool play_omitted_pass(LineBuffer *buffer, const Rules *rules, Record *record, Slice next)
{
    int index = buffer->line.move_count;
    if ((index > 0 && !record->moves[index - 1].length) ||
        !move_follows_omitted_pass(rules, reserve(buffer, rules->game, 0), next.start, next.length,
                                   &buffer->found))
        return false;
    add_move(buffer, rules, buffer->found.items);
    size_t count = (size_t)record->move_count++;
    if (record->moves != buffer->tokens) {
        buffer->tokens = memory_resize(buffer->tokens, 2 * count, sizeof(Token));
        record->moves = memcpy(buffer->tokens, record->moves, count * sizeof(Token));
    }
    Token *token = &buffer->tokens[index];
    memmove(token + 1, token, (count - (size_t)index) * sizeof(Token));
    token->length = 0;
    return true;
}

bool line_buffer_play_record(LineBuffer *buffer, const Rules *rules, Record *record,
                             const Pattern *patterns, bool states_only, ErrorText *error)
{
    for (int left; (left = record->move_count - buffer->line.move_count) > 0;) {
        int made = play_patterns(buffer, rules, patterns, left, states_only);
        patterns += made;
        if (made)
            continue;
        Slice text = record_move(record, buffer->line.move_count - record->lead_in);
        if (play_omitted_pass(buffer, rules, record, text))
            continue;
        if (!play_text(buffer, rules, text, error))
            return false;
        patterns++;
    }
    return true;
}

static bool play_lexed(LineBuffer *buffer, const Rules *rules, const LexedGame *lexed,
                       ErrorText *error)
{
    ErrorText cause;
    Record record = {.text = lexed->text, .moves = lexed->tokens, .move_count = lexed->ply_count};
    if (!line_buffer_play_record(buffer, rules, &record, lexed->patterns, false, &cause))
        return error_text_set(error, "ply %d: %s", buffer->line.move_count + 1, cause.text);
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
