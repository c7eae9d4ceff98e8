#include "runtime/read/fields.h"

#include "runtime/memory.h"
#include "runtime/read/bytes.h"
#include "runtime/read/pgn_tags.h"

#include <ctype.h>
#include <stdio.h>
#include <stdlib.h>
#include <strings.h>
#include <time.h>

/* Each field's tag, if PGN or Lichess has one, and its names with a space on either side. */
static const struct {
    const char *tag, *names;
} known_fields[FIELD_OTHER] = {
    [FIELD_PGN] = {NULL, " pgn "},
    [FIELD_MOVES] = {NULL, " moves movetext gamemoves transcript "},
    [FIELD_FEN] = {NULL, " fen sfen "},
    [FIELD_INITIAL_FEN] = {NULL, " initialfen startfen initialsetup initialsfen "},
    [FIELD_PUZZLE_ID] = {"PuzzleId", " puzzleid "},
    [FIELD_THEMES] = {"Themes", " themes "},
    [FIELD_RATING] = {"Rating", " rating "},
    [FIELD_SITE] = {"Site", " site url gameurl link "},
    [FIELD_EVENT] = {"Event", " event "},
    [FIELD_DATE] = {"Date", " date utcdate "},
    [FIELD_WHITE] = {"White", " white whiteid whitename whiteusername whiteplayer "},
    [FIELD_BLACK] = {"Black", " black blackid blackname blackusername blackplayer "},
    [FIELD_WHITE_ELO] = {"WhiteElo", " whiteelo whiterating "},
    [FIELD_BLACK_ELO] = {"BlackElo", " blackelo blackrating "},
    [FIELD_RESULT] = {"Result", " result "},
    [FIELD_VARIANT] = {"Variant", " variant rules "},
    [FIELD_TIMESTAMP] = {NULL, " createdat starttime endtime "},
    [FIELD_WINNER] = {NULL, " winner "},
    [FIELD_STATUS] = {NULL, " status victorystatus "}};

static bool is_one_of(Slice text, const char *names)
{
    char word[32] = " ";
    size_t length = 1;
    for (size_t i = 0; i < text.length && length < sizeof word - 2; i++)
        if (isalnum((unsigned char)text.start[i]))
            word[length++] = (char)tolower((unsigned char)text.start[i]);
    word[length] = ' ';
    return strstr(names, word) != NULL;
}

Field fields_lookup(Slice name)
{
    Field field = 0;
    while (field < FIELD_OTHER && !is_one_of(name, known_fields[field].names))
        field++;
    return field;
}

const char *fields_tag_name(const char *name)
{
    Field field = fields_lookup(slice_of(name));
    return field != FIELD_OTHER && known_fields[field].tag ? known_fields[field].tag : name;
}

void fields_clear(Fields *fields)
{
    for (Field field = 0; field < FIELD_FIRST_TAG; field++)
        fields->parts[field].length = 0;
    fields->tags.length = 0;
    fields->mentioned = 0;
    memset(fields->tag_offsets, 0, sizeof fields->tag_offsets);
}

void fields_free(Fields *fields)
{
    for (Field field = 0; field < FIELD_FIRST_TAG; field++)
        free(fields->parts[field].bytes);
    free(fields->tags.bytes);
}

/* Lengthens a buffer, reserving space for padding, and returns the start of the new bytes. */
static inline char *extend(FieldBuffer *buffer, size_t more)
{
    buffer->length += more;
    if (buffer->length + BYTES_PADDING > buffer->capacity) {
        buffer->capacity = buffer->length * 3 / 2 + BYTES_PADDING;
        buffer->bytes = memory_resize(buffer->bytes, buffer->capacity, 1);
    }
    return buffer->bytes + buffer->length - more;
}

/* Programs also write moves as lists: `e4,e5` or `['e4', 'e5']`. */
static void blank_list_marks(char *moves)
{
    if (!strchr(moves, ',') && *moves != '[')
        return;
    if (!strchr(moves, '{') && !pgn_tag_starts_at(moves, true))
        while ((moves = strpbrk(moves, ",[]'\"")))
            *moves = ' ';
}

static void add_part(Fields *fields, Field field, Slice value)
{
    FieldBuffer *part = &fields->parts[field];
    if (part->length)
        return;
    bytes_pad(mempcpy(extend(part, value.length), value.start, value.length));
    if (field == FIELD_MOVES)
        blank_list_marks(part->bytes);
}

/* PGN writes 2024-01-05 as 2024.01.05. */
static void normalize_date(char *date)
{
    if (strlen(date) == strlen("2024-01-05") && date[4] == '-' && date[7] == '-')
        date[4] = date[7] = '.';
}

void fields_add(Fields *fields, Field field, Slice name, Slice value)
{
    fields->mentioned |= 1u << field;
    if (!value.length)
        return;
    if (field < FIELD_FIRST_TAG) {
        add_part(fields, field, value);
        return;
    }
    bool first = field != FIELD_OTHER && !fields->tag_offsets[field];
    if (first && known_fields[field].tag)
        name = slice_of(known_fields[field].tag);
    if (!name.length)
        return;
    char *at =
        mempcpy(extend(&fields->tags, name.length + value.length + 2), name.start, name.length);
    *at++ = '\0';
    *(char *)mempcpy(at, value.start, value.length) = '\0';
    if (first)
        fields->tag_offsets[field] = (size_t)(at - fields->tags.bytes);
    if (field == FIELD_DATE)
        normalize_date(at);
}

Slice fields_value(const Fields *fields, Field field)
{
    if (field < FIELD_FIRST_TAG)
        return (Slice){fields->parts[field].bytes, fields->parts[field].length};
    return slice_of(fields->tag_offsets[field] ? fields->tags.bytes + fields->tag_offsets[field]
                                               : "");
}

/* Lichess counts milliseconds since 1970, and chess.com seconds. Any time from 1973 to 5138 can be
 * told apart by its size. */
static void derive_date(Fields *fields)
{
    double count = strtod(fields_value(fields, FIELD_TIMESTAMP).start, NULL);
    if (!(count >= 1e8 && count < 1e14))
        return;
    time_t seconds = (time_t)(count < 1e11 ? count : count / 1000);
    struct tm utc;
    char date[16];
    size_t length = strftime(date, sizeof date, "%Y.%m.%d", gmtime_r(&seconds, &utc));
    fields_add(fields, FIELD_DATE, (Slice){0}, (Slice){date, length});
}

/* The statuses are those of Lichess and chess.com that mean a draw when nobody has won. */
static const char *derived_result(const Fields *fields)
{
    static const char draws[] = " draw stalemate outoftime timeout insufficientmaterialclaim agreed"
                                " repetition insufficient 50move timevsinsufficient ";
    Slice winner = fields_value(fields, FIELD_WINNER);
    if (is_one_of(winner, " white "))
        return "1-0";
    if (is_one_of(winner, " black "))
        return "0-1";
    return is_one_of(winner.length ? winner : fields_value(fields, FIELD_STATUS), draws) ? "1/2-1/2"
                                                                                         : "";
}

void fields_derive_tags(Fields *fields)
{
    const size_t *has = fields->tag_offsets;
    if (!has[FIELD_DATE] && has[FIELD_TIMESTAMP])
        derive_date(fields);
    if (!has[FIELD_RESULT] && (has[FIELD_WINNER] || has[FIELD_STATUS]))
        fields_add(fields, FIELD_RESULT, (Slice){0}, slice_of(derived_result(fields)));
}
