#include "compiler/motif/played_rows.h"

#include "runtime/notation/move.h"
#include "runtime/random.h"
#include "runtime/read/decoders.h"
#include "runtime/read/read.h"
#include "runtime/state.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>
#include <xxhash.h>

typedef struct {
    PlayedRowReader *reader;
    Labelling labelling;
    uint64_t example_bound, other_bound; /* rows with a greater key would be dropped */
} Reading;

static int compare_keys(const void *a, const void *b)
{
    uint64_t left = ((const PlayedRow *)a)->key, right = ((const PlayedRow *)b)->key;
    return (left > right) - (left < right);
}

/* Keeps the distinct rows with the least keys. Returns the least key that was dropped. */
static uint64_t thin(PlayedRows *rows, int row_limit, int window_limit)
{
    if (rows->count > 1)
        qsort(rows->items, (size_t)rows->count, sizeof *rows->items, compare_keys);
    int all = rows->count;
    rows->count = 0;
    for (int i = 0; i < all; i++) {
        PlayedRow row = rows->items[i];
        if (rows->count > 0 && rows->items[rows->count - 1].key == row.key)
            continue;
        if (rows->count == row_limit || (window_limit -= row.count) < 0)
            return row.key;
        rows->items[rows->count++] = row;
    }
    return UINT64_MAX;
}

static void add_row(Reading *reading, PlayedRow row, bool is_example)
{
    PlayedRowReader *reader = reading->reader;
    PlayedRows *rows = is_example ? &reader->examples : &reader->others;
    uint64_t *bound = is_example ? &reading->example_bound : &reading->other_bound;
    int limit = is_example ? EXAMPLE_ROWS_MAX : OTHER_ROWS_MAX;
    if (row.count > 0 && row.key < *bound)
        ARENA_PUSH(reader->arena, rows->items, rows->count, row);
    if (rows->count == 2 * limit) {
        uint64_t dropped = thin(rows, limit, WINDOWS_MAX);
        *bound = dropped < *bound ? dropped : *bound;
    }
}

/* As far as its moves are legal, and are not null moves. The reader has reported any bad one. */
static const PlayedLine *replay(const PlayedRowReader *reader, const Record *record)
{
    const Rules *rules = reader->rules;
    size_t words = (size_t)rules->game->state_words;
    Move *moves = ARENA_ARRAY(reader->arena, Move, record->move_count);
    Word *states = ARENA_ARRAY(reader->arena, Word, (size_t)(record->move_count + 1) * words);
    PlayedLine line = {0, record->lead_in, moves, states};
    MoveList found = {0};
    ErrorText error;
    bool ok = record_start(rules, record, states, &(int){0}, &error);
    for (; ok && line.move_count < record->move_count; line.move_count++, states += words) {
        Slice text = record_move(record, line.move_count - record->lead_in);
        if (!move_find(rules, states, text.start, text.length, &found, &error))
            break;
        moves[line.move_count] = found.items[0];
        rules->apply(states, found.items, states + words);
    }
    moves_free(&found);
    return arena_copy(reader->arena, &line, sizeof line);
}

static bool is_word_byte(char byte)
{
    return isalnum((unsigned char)byte) || byte == '_';
}

/* In any case, and with a space for any underscore. */
static bool has_word(const char *text, size_t length, const char *word)
{
    size_t size = strlen(word);
    for (size_t at = 0; at + size <= length; at++) {
        size_t same = 0;
        while (same < size &&
               (tolower((unsigned char)text[at + same]) == tolower((unsigned char)word[same]) ||
                (text[at + same] == ' ' && word[same] == '_')))
            same++;
        if (same == size && (at == 0 || !is_word_byte(text[at - 1])) &&
            (at + size == length || !is_word_byte(text[at + size])))
            return true;
    }
    return false;
}

bool played_record_has_theme(const Record *record, const char *name)
{
    char *themes = record_tag(record, "Themes");
    bool found = themes && has_word(themes, strlen(themes), name);
    free(themes);
    return found;
}

static bool has_theme(PlayedRowReader *reader, const Record *record)
{
    char *themes = reader->has_themes ? NULL : record_tag(record, "Themes");
    reader->has_themes |= themes != NULL;
    free(themes);
    return played_record_has_theme(record, reader->name);
}

/* Only a comment can hold a word between one move and the next. */
bool played_record_is_marked(const Record *record, int move, const char *name)
{
    size_t begin = record->moves[move].offset + record->moves[move].length;
    size_t end =
        move + 1 < record->move_count ? record->moves[move + 1].offset : record->text.length;
    return has_word(record->text.start + begin, end - begin, name);
}

PlayedRow played_row_of(Arena *arena, const PlayedLine *line, int first, int stride, uint64_t key)
{
    int count = (line->move_count - first + stride - 1) / stride;
    LineMove *moves = ARENA_ARRAY(arena, LineMove, count);
    for (int i = 0; i < count; i++)
        moves[i] = (LineMove){line, first + stride * (count - 1 - i)};
    return (PlayedRow){count, moves, key};
}

static void add_marked_game(Reading *reading, const Record *record, uint64_t key)
{
    PlayedRowReader *reader = reading->reader;
    const PlayedLine *line = replay(reader, record);
    for (int move = 0; move < line->move_count; move++) {
        bool marked = played_record_is_marked(record, move, reader->name);
        reader->marked |= marked;
        (marked ? &reader->examples : &reader->others)->seen++;
        add_row(reading,
                played_row_of(reader->arena, line, move, line->move_count,
                              random_at(key + (uint64_t)move)),
                marked);
    }
}

/* In a puzzle only the solver's moves count. */
static void add_whole_record(Reading *reading, const Record *record, uint64_t key, bool is_example)
{
    PlayedRowReader *reader = reading->reader;
    (is_example ? &reader->examples : &reader->others)->seen++;
    if (key >= (is_example ? reading->example_bound : reading->other_bound))
        return;
    const PlayedLine *line = replay(reader, record);
    int stride = record->kind == RECORD_PUZZLE ? 2 : 1;
    add_row(reading, played_row_of(reader->arena, line, line->posed, stride, key), is_example);
}

static uint64_t key_of(const Record *record)
{
    uint64_t key = XXH3_64bits(record->start.start, record->start.length);
    for (int i = 0; i < record->move_count; i++)
        key = XXH3_64bits_withSeed(record->text.start + record->moves[i].offset,
                                   record->moves[i].length, key);
    return key;
}

static bool visit(void *context, const RecordPosition *at)
{
    Reading *reading = context;
    const Record *record = at->record;
    if (at->place.ply > 0 || record->move_count == 0)
        return true;
    bool is_example = reading->labelling == LABEL_BY_MARK ||
                      (reading->labelling == LABEL_BY_THEME && has_theme(reading->reader, record));
    if (reading->labelling == LABEL_BY_MARK && record->kind == RECORD_GAME)
        add_marked_game(reading, record, key_of(record));
    else
        add_whole_record(reading, record, key_of(record), is_example);
    return !task_cancelled();
}

bool played_rows_read(PlayedRowReader *reader, const char *path, Labelling labelling)
{
    Reading reading = {reader, labelling, UINT64_MAX, UINT64_MAX};
    PositionVisitor visitor = {.position = visit, .context = &reading};
    return read_file(reader->rules, path, &all_decoders, &visitor, reader->host);
}

/* The examples may take up to a third of the windows. */
void played_rows_limit(PlayedRows *examples, PlayedRows *others)
{
    int windows = WINDOWS_MAX;
    thin(examples, EXAMPLE_ROWS_MAX, windows / 3);
    for (int i = 0; i < examples->count; i++)
        windows -= examples->items[i].count;
    thin(others, OTHER_ROWS_MAX, windows);
}
