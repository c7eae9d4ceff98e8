#include "runtime/read/record.h"

#include "runtime/memory.h"
#include "runtime/notation/move.h"
#include "runtime/notation/notation.h"
#include "runtime/notation/position.h"
#include "runtime/read/bytes.h"
#include "runtime/read/pgn_tags.h"
#include "runtime/state.h"

#include <stdlib.h>

/* Takes a word, and the blanks after it, off the front of some text. */
static bool take_word(Slice *text, const char *word)
{
    size_t length = strlen(word);
    if (text->length < length || memcmp(text->start, word, length) != 0)
        return false;
    const char *after = text->start + length, *end = slice_end(*text);
    const char *next = after;
    while (next < end && bytes_is_blank(*next))
        next++;
    if (next == after && after < end)
        return false;
    *text = slice_between(next, end);
    return true;
}

/* A line without the comment or label that may follow a position. */
static Slice without_comment(Slice line)
{
    if (!memchr(line.start, '|', line.length) && !memchr(line.start, '#', line.length) &&
        !memchr(line.start, ';', line.length))
        return line;
    for (const char *at = line.start + 1; at < slice_end(line); at++)
        if (*at == '|' || (bytes_is_blank(at[-1]) && (*at == '#' || *at == ';')))
            return slice_between(line.start, bytes_trim(line.start, at));
    return line;
}

/* Where the word `moves` follows a position; or NULL, also for a line with EPD operations. */
static const char *find_moves(Slice line)
{
    const char *word = memmem(line.start, line.length, "moves", strlen("moves"));
    if (!word || word == line.start || !bytes_is_blank(word[-1]))
        return NULL;
    size_t before = (size_t)(word - line.start);
    bool in_comment = memchr(line.start, '#', before) || memmem(line.start, before, " [", 2);
    bool is_epd = memchr(line.start, ';', line.length) || memchr(line.start, '"', line.length);
    return in_comment || is_epd ? NULL : word;
}

bool record_split_line(Slice line, Slice *position, Slice *moves)
{
    if (!memchr(line.start, 'o', line.length)) /* a quick test: each keyword has this letter */
        return false;
    line = without_comment(line);
    bool is_command = take_word(&line, "position");
    *position = *moves = (Slice){line.start, 0};
    if (take_word(&line, "startpos")) {
        *moves = line;
        return !line.length || take_word(moves, "moves");
    }
    if (is_command)
        take_word(&line, "fen");
    const char *word = find_moves(line), *end = slice_end(line);
    *position = slice_between(line.start, bytes_trim(line.start, word ? word : end));
    *moves = slice_between(word ? word : end, end);
    return word ? take_word(moves, "moves") : is_command && position->length;
}

int record_transcript_moves(const Game *game, Slice line)
{
    const char *after = line.start;
    Pattern pattern;
    if (!game->notation.run_together || notation_take_square(game, &after) < 0 ||
        memchr(line.start, '/', strcspn(line.start, " \t\r\n")) ||
        memchr(line.start, '\0', line.length))
        return 0;
    return 1 + (move_first_of_run(game, line.start, line.length, &pattern) < line.length);
}

Slice record_move(const Record *record, int ply)
{
    int index = ply + record->lead_in;
    if (index < 0 || index >= record->move_count)
        return (Slice){"", 0};
    Token token = record->moves[index];
    return token.length ? (Slice){record->text.start + token.offset, token.length}
                        : slice_of("pass");
}

bool record_start(const Rules *rules, const Record *record, Word *state, int *move_number,
                  ErrorText *error)
{
    Slice start = record->start;
    if (!start.length)
        return position_read(rules, rules->game->start, state, move_number, error) ||
               error_text_set(error, "a game of %s needs a FEN tag", rules->game->name);
    if (memchr(start.start, '\0', start.length))
        return error_text_set(error, "the line holds a NUL byte");
    char after = *slice_end(start);
    if ((after == '\n' || after == '\r') &&
        position_read(rules, start.start, state, move_number, error))
        return true;
    char *text = memory_new(start.length + 1, 1);
    notation_plain_dashes(start.start, start.length, text);
    bool read = position_read(rules, text, state, move_number, error);
    free(text);
    return read;
}

/* Puts the state after a move in place of the one before it. */
static void advance(const Game *game, Word *state, const Word *next, int *move_number)
{
    *move_number = position_move_number(game, *move_number, state_side(game, state), 1);
    state_copy(game, state, next);
}

bool record_play(const Rules *rules, const Record *record, int count, Word *state, int *move_number)
{
    State next;
    MoveList found = {0};
    bool legal = record_start(rules, record, state, move_number, NULL);
    for (int i = 0; legal && i < count; i++) {
        Slice move = record_move(record, i - record->lead_in);
        if (move_follows_omitted_pass(rules, state, move.start, move.length, &found)) {
            rules->apply(state, found.items, next);
            advance(rules->game, state, next, move_number);
        }
        legal = move_play(rules, state, move.start, move.length, &found, next, NULL);
        if (legal)
            advance(rules->game, state, next, move_number);
    }
    moves_free(&found);
    return legal;
}

int record_solution(const Rules *rules, const Record *record, int ply, const Word *state,
                    Move *moves, int capacity)
{
    MoveList found = {0};
    State states[2];
    int count = 0;
    for (; record->kind == RECORD_PUZZLE && count < capacity; count++) {
        Slice text = record_move(record, ply + count);
        if (!move_find(rules, state, text.start, text.length, &found, NULL))
            break;
        moves[count] = found.items[0];
        rules->apply(state, &moves[count], states[count % 2]);
        state = states[count % 2];
    }
    moves_free(&found);
    return count;
}

/* Takes the next name and value off the front of a record's fields. */
static bool next_field(Slice *fields, Tag *field)
{
    if (!fields->length)
        return false;
    field->name = slice_of(fields->start);
    field->value = slice_of(slice_end(field->name) + 1);
    *fields = slice_between(slice_end(field->value) + 1, slice_end(*fields));
    return true;
}

void record_each_tag(const Record *record, TagVisitor *visit, void *context)
{
    Tag tag;
    for (Slice text = record->text; text.length && pgn_tag_next(&text, &tag);) {
        char *value = pgn_tag_unescape(tag.value);
        visit(context, tag.name, value);
        free(value);
    }
    for (Slice fields = record->fields; next_field(&fields, &tag);)
        visit(context, tag.name, tag.value.start);
}

char *record_tag(const Record *record, const char *name)
{
    Slice value = record->text.length ? pgn_tag_find(record->text, name) : (Slice){0};
    if (value.start)
        return pgn_tag_unescape(value);
    Tag tag;
    for (Slice fields = record->fields; next_field(&fields, &tag);)
        if (slice_is_any_case(tag.name, name))
            return memory_check(strdup(tag.value.start));
    return NULL;
}

size_t record_storage_size(const Record *record)
{
    size_t size = (size_t)record->move_count * sizeof(Token);
    if (!record->fields.start)
        return size;
    size += record->fields.length + record->start.length + record->text.length + 2 + BYTES_PADDING;
    return (size + sizeof(Token) - 1) / sizeof(Token) * sizeof(Token);
}

/* Copies a slice to `at`, with a NUL after it, and returns the end of the copy. */
static char *relocate(Slice *slice, char *at)
{
    if (slice->length)
        memcpy(at, slice->start, slice->length);
    slice->start = at;
    at[slice->length] = '\0';
    return at + slice->length + 1;
}

Record record_keep(const Record *record, void *storage)
{
    Record kept = *record;
    size_t size = (size_t)record->move_count * sizeof(Token);
    if (size)
        kept.moves = memcpy(storage, record->moves, size);
    if (record->fields.start) {
        char *at = relocate(&kept.start, relocate(&kept.fields, (char *)storage + size));
        bytes_pad(relocate(&kept.text, at) - 1);
    }
    return kept;
}
