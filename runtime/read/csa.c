/* A game is a list of statements, separated by line ends or commas. It ends with a statement that
 * starts with `%` or `/`, or where the next game's header starts. The record's text is a copy with
 * the same layout, in which each move is in USI, each comment is PGN's, and the rest is blank. */
#include "runtime/read/csa.h"

#include "runtime/memory.h"
#include "runtime/notation/notation.h"
#include "runtime/notation/position.h"
#include "runtime/read/bytes.h"
#include "runtime/read/fields.h"
#include "runtime/read/san_cache.h"
#include "runtime/state.h"

#include <ctype.h>
#include <stdlib.h>

typedef enum { STAGE_NONE, STAGE_HEADER, STAGE_POSITION, STAGE_MOVES, STAGE_ENDED } Stage;

struct CsaReader {
    const Game *game;
    CsaBoard initial;
    char *text; /* all spaces, but for the first `used` bytes */
    size_t used, capacity;

    CsaGame found;
    Stage stage;
    bool failed; /* the remaining statements are only skipped */
    CsaBoard start, board;
    Fields tags;
    PositionText start_text;
    MainLine line;
};

CsaReader *csa_open(const Game *game)
{
    CsaReader *reader = memory_new(1, sizeof *reader);
    reader->game = game;
    reader->initial = csa_initial_board(game);
    return reader;
}

void csa_close(CsaReader *reader)
{
    if (!reader)
        return;
    fields_free(&reader->tags);
    free(reader->text);
    free(reader);
}

static bool is_sign(char c)
{
    return c == '+' || c == '-';
}

static bool is_version(const char *at)
{
    return at[0] == 'V' && isdigit((unsigned char)at[1]);
}

bool csa_is_typical_line(Slice line)
{
    const char *at = line.start;
    if (is_version(at))
        return strspn(at + 1, "0123456789.") + 1 == line.length;
    if (at[0] == 'P' && at[1] == '1')
        return strchr("+-*", at[2 + strspn(at + 2, " ")]) && line.length > strlen("P1-KY");
    if (at[0] == 'P' && (at[1] == 'I' || is_sign(at[1])))
        return line.length == 2 || strspn(at + 2, "0123456789") == 2;
    return is_sign(at[0]) && strspn(at + 1, "0123456789") == 4 && isupper((unsigned char)at[5]);
}

static void fail(CsaReader *r, Slice statement, const char *what)
{
    Name excerpt;
    if (r->failed)
        return;
    r->failed = true;
    r->found.error_at = statement.start;
    error_text_set(&r->found.error, "%s \"%s\"", what,
                   notation_excerpt(statement.start, statement.length, excerpt));
}

static char *copy_of(const CsaReader *r, const char *at)
{
    return r->text + (at - r->found.at);
}

/* A game with no position starts from the initial one. */
static void begin_moves(CsaReader *r)
{
    if (r->stage < STAGE_POSITION)
        r->start = r->initial;
    r->board = r->start;
    r->stage = STAGE_MOVES;
}

/* A move that cannot be translated is kept as it is, to be reported like any other bad move. */
static void take_move(CsaReader *r, Slice move)
{
    if (r->stage < STAGE_MOVES)
        begin_moves(r);
    if (r->line.count == MAIN_LINE_MAX && !r->failed) {
        fail(r, move, "the game has more than 20,000 plies, at");
        r->found.has_record = false;
    }
    if (!r->failed) {
        char *usi = copy_of(r, move.start);
        Pattern *pattern = &r->line.patterns[r->line.count];
        size_t length = csa_translate_move(r->game, &r->board, move, usi, pattern);
        if (!length) {
            memcpy(usi, move.start, length = move.length);
            *pattern = (Pattern){.first = PATTERN_NONE};
            r->failed = true;
        }
        r->line.tokens[r->line.count++] = (Token){(uint32_t)(usi - r->text), (uint32_t)length};
    }
    r->board.side = *move.start == '+';
}

static bool ends_statement(char c)
{
    return c == '\n' || c == ',' || c == '\r';
}

/* Steps over a time such as `T12`, and the separator after it, if that is what stands here. */
static const char *skip_time(const char *at)
{
    if (*at != 'T' || (unsigned)(at[1] - '0') > 9)
        return at;
    const char *after = at + 2;
    while ((unsigned)(*after - '0') <= 9)
        after++;
    return ends_statement(*after) ? after + 1 + (after[1] == '\n') : at;
}

/* The fast path for most of a game: well-formed moves and their times, with no spaces. */
static const char *take_plain_moves(CsaReader *r, const char *at, const char *end)
{
    MainLine *line = &r->line;
    if (r->stage != STAGE_MOVES || r->failed)
        return at;
    while (end - at > CSA_MOVE_LENGTH && is_sign(*at) && ends_statement(at[CSA_MOVE_LENGTH]) &&
           line->count < MAIN_LINE_MAX) {
        char *usi = copy_of(r, at);
        size_t length = csa_translate_move(r->game, &r->board, (Slice){at, CSA_MOVE_LENGTH}, usi,
                                           &line->patterns[line->count]);
        if (!length)
            break;
        line->tokens[line->count++] = (Token){(uint32_t)(usi - r->text), (uint32_t)length};
        r->board.side ^= 1;
        at += CSA_MOVE_LENGTH + 1;
        at = skip_time(at + (*at == '\n'));
    }
    return at < end ? at : end;
}

static void take_comment(CsaReader *r, Slice comment)
{
    char *copy = copy_of(r, comment.start);
    *(char *)mempcpy(copy, comment.start, comment.length) = '\n';
    *copy = ';';
}

/* A position in error gives no record. */
static void take_position(CsaReader *r, Slice statement)
{
    if (r->stage < STAGE_POSITION)
        r->start = is_sign(*statement.start) ? r->initial : (CsaBoard){0};
    r->stage = STAGE_POSITION;
    if (is_sign(*statement.start)) {
        r->start.side = *statement.start == '-';
    } else if (!csa_set_up(r->game, &r->initial, &r->start, statement)) {
        fail(r, statement, "bad position at");
        r->found.has_record = false;
    }
}

static void add_tag(CsaReader *r, Field field, Slice name, Slice value)
{
    if (!memchr(name.start, '\0', name.length) && !memchr(value.start, '\0', value.length))
        fields_add(&r->tags, field, name, value);
}

/* `$NAME:VALUE`. The start time, as in `2003/05/03 10:30:00`, also gives the date. */
static void take_information(CsaReader *r, Slice line)
{
    const char *colon = bytes_find(line.start, slice_end(line), ':', ':');
    Slice name = slice_between(line.start + 1, colon);
    Slice value = slice_between(colon + (colon < slice_end(line)), slice_end(line));
    add_tag(r,
            slice_is_any_case(name, "EVENT")  ? FIELD_EVENT
            : slice_is_any_case(name, "SITE") ? FIELD_SITE
                                              : FIELD_OTHER,
            name, value);
    char date[] = "2003.05.03";
    if (!slice_is_any_case(name, "START_TIME") || value.length < strlen(date) ||
        value.start[4] != '/' || value.start[7] != '/')
        return;
    memcpy(date, value.start, sizeof date - 1);
    date[4] = date[7] = '.';
    add_tag(r, FIELD_DATE, slice_of(""), slice_of(date));
}

/* The result, by the side to move; NULL where the ending tells none. */
static const char *result_of(Slice ending, int side)
{
    static const char win[] = "1-0", loss[] = "0-1", draw[] = "1/2-1/2";
    static const struct {
        const char *name, *results[2];
    } endings[] = {{"TORYO", {loss, win}},          {"TSUMI", {loss, win}},
                   {"TIME_UP", {loss, win}},        {"ILLEGAL_MOVE", {loss, win}},
                   {"KACHI", {win, loss}},          {"+ILLEGAL_ACTION", {loss, loss}},
                   {"-ILLEGAL_ACTION", {win, win}}, {"SENNICHITE", {draw, draw}},
                   {"JISHOGI", {draw, draw}},       {"HIKIWAKE", {draw, draw}},
                   {"MAX_MOVES", {draw, draw}}};
    for (size_t i = 0; i < COUNT_OF(endings); i++)
        if (slice_is_any_case(ending, endings[i].name))
            return endings[i].results[side];
    return NULL;
}

static void take_ending(CsaReader *r, Slice statement)
{
    if (r->stage < STAGE_MOVES)
        begin_moves(r);
    Slice ending = {statement.start + 1, statement.length - 1};
    const char *result = result_of(ending, r->board.side);
    add_tag(r, FIELD_OTHER, slice_of("Termination"), ending);
    if (result)
        add_tag(r, FIELD_RESULT, slice_of(""), slice_of(result));
    r->stage = STAGE_ENDED;
}

static void take_statement(CsaReader *r, Slice statement)
{
    const char *at = statement.start;
    if (is_sign(*at) && (statement.length > 1 || r->stage == STAGE_MOVES))
        take_move(r, statement);
    else if (*at == '\'')
        take_comment(r, statement);
    else if (*at == 'P' || is_sign(*at))
        take_position(r, statement);
    else if (*at == 'N' && is_sign(at[1]))
        add_tag(r, at[1] == '+' ? FIELD_BLACK : FIELD_WHITE, slice_of(""),
                slice_between(at + 2, slice_end(statement)));
    else if (*at == '$')
        take_information(r, statement);
    else if (*at == '%')
        take_ending(r, statement);
    else if (!is_version(at))
        fail(r, statement, "CSA has no statement");
}

/* Names, information and comments may contain commas. */
static Slice statement_at(const char *at, const char *end)
{
    bool is_free_text = *at == '\'' || *at == 'N' || *at == '$';
    const char *stop = bytes_find(at, end, '\n', is_free_text ? '\n' : ',');
    return slice_between(at, bytes_trim(at, stop));
}

static bool starts_next_game(const CsaReader *r, const char *at)
{
    return is_version(at) ? r->stage > STAGE_NONE
                          : r->stage == STAGE_MOVES && (*at == 'P' || *at == 'N');
}

/* Times are skipped, and so are comments between games. */
static bool is_ignored(const CsaReader *r, const char *at)
{
    return (*at == 'T' && isdigit((unsigned char)at[1])) || (*at == '\'' && r->stage == STAGE_NONE);
}

static const char *take_game(CsaReader *r, const char *at, const char *end)
{
    while (r->stage != STAGE_ENDED && (at = bytes_skip_blanks(at, end)) < end) {
        const char *after = *at == ',' ? at + 1 : take_plain_moves(r, at, end);
        if (after > at) {
            at = after;
            continue;
        }
        if (starts_next_game(r, at))
            break;
        Slice statement = statement_at(at, end);
        at = slice_end(statement);
        if (*statement.start == '/' && statement.length == 1)
            break;
        if (is_ignored(r, statement.start))
            continue;
        if (r->stage == STAGE_NONE) {
            r->found.at = statement.start;
            r->stage = STAGE_HEADER;
        }
        take_statement(r, statement);
    }
    return at;
}

/* `size` bounds the length of the game. */
static void begin_game(CsaReader *r, const char *at, size_t size)
{
    if (size + BYTES_PADDING > r->capacity) {
        r->used = r->capacity = size + BYTES_PADDING;
        r->text = memory_resize(r->text, r->capacity, 1);
    }
    memset(r->text, ' ', r->used);
    r->found.at = at;
    r->found.error_at = NULL;
    r->found.has_record = true;
    r->stage = STAGE_NONE;
    r->failed = false;
    r->line.count = 0;
    fields_clear(&r->tags);
}

static Slice start_of_game(CsaReader *r)
{
    if (memcmp(&r->start, &r->initial, sizeof r->start) == 0)
        return (Slice){0};
    State state;
    csa_board_state(r->game, &r->start, state);
    return (Slice){r->start_text, position_format(r->game, state, 1, r->start_text)};
}

static void finish_game(CsaReader *r, const char *end)
{
    CsaGame *found = &r->found;
    size_t length = (size_t)(end - found->at);
    bytes_pad(r->text + length);
    r->used = length + BYTES_PADDING;
    found->is_game = r->stage > STAGE_HEADER;
    found->has_record &= found->is_game;
    if (!found->has_record)
        return;
    Slice tags = {r->tags.tags.length ? r->tags.tags.bytes : "", r->tags.tags.length};
    found->record = (Record){RECORD_GAME,    start_of_game(r), {r->text, length},  tags,
                             r->line.tokens, r->line.count,    .source = found->at};
    found->patterns = r->line.patterns;
}

const CsaGame *csa_next(CsaReader *reader, const char **at, const char *end)
{
    while (*at < end) {
        begin_game(reader, *at, (size_t)(end - *at));
        *at = take_game(reader, *at, end);
        finish_game(reader, *at);
        if (reader->found.is_game || reader->found.error_at)
            return &reader->found;
    }
    return NULL;
}

/* Where a game ends or starts, judging by one whole line; or NULL. */
static const char *boundary_at(const char *line, const char *line_end)
{
    if (*line == '%' || (*line == '/' && bytes_trim(line, line_end) == line + 1))
        return line_end + 1;
    return is_version(line) ? line : NULL;
}

size_t csa_cut(Slice text)
{
    const char *next = bytes_line_start(text.start, slice_end(text));
    for (const char *line; next > text.start; next = line) {
        line = bytes_line_start(text.start, next - 1);
        const char *boundary = boundary_at(line, next - 1);
        if (boundary)
            return (size_t)(boundary - text.start);
    }
    return 0;
}

size_t csa_cut_first(Slice text)
{
    const char *end = slice_end(text), *line = bytes_line_end(text.start, end) + 1;
    for (const char *stop; (stop = bytes_line_end(line, end)) < end; line = stop + 1)
        if (boundary_at(line, stop))
            return (size_t)(boundary_at(line, stop) - text.start);
    return 0;
}
