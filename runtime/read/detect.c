#include "runtime/read/detect.h"

#include "runtime/memory.h"
#include "runtime/notation/position.h"
#include "runtime/read/bytes.h"
#include "runtime/read/csa.h"
#include "runtime/read/csv_table.h"
#include "runtime/read/pgn_tags.h"
#include "runtime/state.h"

#include <ctype.h>
#include <strings.h>

/* How well a line fits a format. */
typedef enum { FIT_NONE, FIT_POSSIBLE, FIT_CERTAIN } LineFit;

typedef struct {
    const Game *game;
    PgnLexer *lexer;
    Prefix *prefix;
    const char *at;     /* the start of the lines that are yet to be seen */
    int other_lines;    /* lines so far that were not a certain fit */
    const char *header; /* the last line that may be a table's header, or NULL */
    CsvKey key;
    InputFormat guess; /* from the first line that was a possible fit */
} Detector;

static bool is_comment(const Game *game, const char *line)
{
    CsvKey key;
    if (*line == '\'')
        return game->notation.csa;
    return bytes_opens_line_comment(*line) &&
           !(*line == ';' && line[1] != ' ' && csv_is_header(line, &key));
}

/* The next line that is neither blank nor a comment. A tab at its start is kept, for a table. */
static bool next_line(Detector *d, Slice *line)
{
    for (Prefix *prefix = d->prefix;;) {
        const char *end = slice_end(prefix->text), *start = bytes_skip_blanks(d->at, end);
        const char *stop = bytes_line_end(start, end);
        if (stop == end && !prefix->complete) {
            if (prefix->interactive && d->other_lines > (d->header != NULL))
                return false;
            prefix->extend(prefix);
            continue;
        }
        d->at = stop;
        *line = slice_between(start, bytes_trim(start, stop));
        if (start == end || !is_comment(d->game, start))
            return start < end;
    }
}

static const char *with_leading_tabs(const Detector *d, const char *line)
{
    while (line > d->prefix->text.start && line[-1] == '\t')
        line--;
    return line;
}

static LineFit fit_position(const Game *game, const char *at)
{
    State state;
    size_t length = strcspn(at, " \t\r\n");
    const char *colon = memchr(at, ':', length);
    if (position_parse(game, at, state, NULL, NULL))
        return FIT_CERTAIN;
    if (game->notation.spelling.pdn) {
        if (colon != at + 1 || !isalpha((unsigned char)*at))
            return FIT_NONE;
        return length > 2 && isalpha((unsigned char)at[2]) && memchr(colon + 1, ':', length - 2)
                   ? FIT_CERTAIN
                   : FIT_POSSIBLE;
    }
    int slashes = 0;
    for (size_t i = 0; i < length && !colon; i++)
        slashes += at[i] == '/';
    return slashes == game->ranks - 1  ? FIT_CERTAIN
           : slashes > game->ranks / 2 ? FIT_POSSIBLE
                                       : FIT_NONE;
}

static LineFit fit_position_line(const Game *game, Slice line)
{
    Slice position, moves;
    if (record_transcript_moves(game, line) > 1)
        return FIT_CERTAIN;
    if (!record_split_line(line, &position, &moves))
        return fit_position(game, line.start);
    return position.length ? fit_position(game, position.start) : FIT_CERTAIN;
}

/* A line of moves alone is a certain fit. A move followed by other words may be a sentence. */
static LineFit fit_moves(const Detector *d, Slice line)
{
    enum { SAMPLE = 256 };
    char text[SAMPLE + BYTES_PADDING];
    size_t length = line.length < SAMPLE ? line.length : SAMPLE;
    bytes_pad(mempcpy(text, line.start, length));
    const char *at = text;
    LexedGame lexed;
    if (!pgn_lexer_next(d->lexer, &at, text + length, &lexed))
        return FIT_NONE;
    if (lexed.other_language)
        return FIT_POSSIBLE;
    int words = lexed.ply_count - (length < line.length && lexed.ply_count > 1), moves = 0;
    while (moves < words && pgn_lexer_is_move(d->game, pgn_lexer_move(&lexed, moves)))
        moves++;
    return moves == 0 ? FIT_NONE : moves == words || moves > 2 ? FIT_CERTAIN : FIT_POSSIBLE;
}

static bool is_row(const Detector *d, const char *line)
{
    if (!d->header) {
        const char *fen = csv_after_id(line);
        return fen && fit_position(d->game, fen) == FIT_CERTAIN;
    }
    Slice cell = csv_key_cell(with_leading_tabs(d, line), d->key);
    if (d->key.field == FIELD_FEN)
        /* The second test is for the last line of a row that has several. */
        return (cell.length && fit_position(d->game, cell.start) == FIT_CERTAIN) ||
               (d->key.index > 0 && fit_position(d->game, line) == FIT_CERTAIN &&
                *bytes_find(line, slice_end(d->prefix->text), '\n', d->key.delimiter) != '\n');
    return cell.length && (*cell.start == '[' || fit_moves(d, cell) != FIT_NONE);
}

static bool is_json(const Detector *d, const char *line)
{
    for (Prefix *prefix = d->prefix;; prefix->extend(prefix)) {
        bool unsure, json = json_split_starts_at(line, slice_end(prefix->text), &unsure);
        if (!unsure || prefix->complete)
            return json;
    }
}

static bool has_ending(Slice line, const char *ending)
{
    size_t length = strlen(ending);
    return line.length >= length &&
           slice_is_any_case((Slice){slice_end(line) - length, length}, ending);
}

/* Does a line start like a header of KIF or KI2: the handicap, a player, the moves, the time or a
 * hand? They come in UTF-8 or in Shift JIS. */
static bool is_kif_header(const char *line)
{
    static const char *const headers[] = {"手合割",   "\x8e\xe8\x8d\x87\x8a\x84",
                                          "先手：",   "\x90\xe6\x8e\xe8\x81\x46",
                                          "下手：",   "\x89\xba\x8e\xe8\x81\x46",
                                          "手数-",    "\x8e\xe8\x90\x94-",
                                          "開始日時", "\x8a\x4a\x8e\x6e\x93\xfa\x8e\x9e",
                                          "後手の持", "\x8c\xe3\x8e\xe8\x82\xcc\x8e\x9d"};
    for (size_t i = 0; i < COUNT_OF(headers); i++)
        if (strncmp(line, headers[i], strlen(headers[i])) == 0)
            return true;
    return false;
}

/* SGF opens with a tree, a node and a property: `(;GM[2]`. */
static bool is_sgf(const char *at)
{
    static const char blanks[] = " \t\r\n";
    if (*at != '(' || *(at += 1 + strspn(at + 1, blanks)) != ';')
        return false;
    at += 1 + strspn(at + 1, blanks);
    size_t name = strspn(at, "ABCDEFGHIJKLMNOPQRSTUVWXYZ");
    return name > 0 && at[name] == '[';
}

/* What a line shows the text to be, if that is something that wyl does not read; or NULL. */
static const char *unsupported_kind(const Detector *d, Slice line)
{
    const unsigned char *first = (const unsigned char *)d->prefix->text.start;
    bool may_be_record = d->header || pgn_tag_starts_at(line.start, true) ||
                         fit_position(d->game, line.start) == FIT_CERTAIN;
    if (!*first || (!may_be_record && memchr(line.start, '\0', line.length))) {
        bool wide = !first[0] == !first[2] && !first[1] == !first[3] && !first[0] != !first[1];
        return wide ? "UTF-16 text with no byte order mark" : "binary data";
    }
    if (strncasecmp(line.start, "<!doctype html", strlen("<!doctype html")) == 0 ||
        strncasecmp(line.start, "<html", strlen("<html")) == 0 || has_ending(line, "<br>") ||
        has_ending(line, "<br/>") || has_ending(line, "<br />") || has_ending(line, "</p>"))
        return "a web page (html)";
    if (!d->header && is_kif_header(line.start))
        return "a shogi record in KIF or KI2";
    if (is_sgf(line.start))
        return "a game record in SGF";
    return strncmp(line.start, "<?xml", strlen("<?xml")) == 0 ? "XML" : NULL;
}

static LineFit fit_line(const Detector *d, Slice line, InputFormat *format)
{
    *format = FORMAT_JSON;
    if (is_json(d, line.start))
        return d->other_lines ? FIT_POSSIBLE : FIT_CERTAIN;
    *format = FORMAT_PGN;
    if (pgn_tag_starts_at(line.start, true))
        return FIT_CERTAIN;
    if (*line.start == '{' && !has_ending(line, "{}"))
        return d->other_lines ? FIT_POSSIBLE : FIT_CERTAIN;
    *format = FORMAT_CSA;
    if (csa_is_typical_line(line))
        return d->game->notation.csa ? FIT_CERTAIN : FIT_POSSIBLE;
    *format = FORMAT_CSV;
    if (is_row(d, line.start))
        return FIT_CERTAIN;
    LineFit position = fit_position_line(d->game, line);
    LineFit moves = position == FIT_CERTAIN ? FIT_NONE : fit_moves(d, line);
    *format = moves > position ? FORMAT_PGN : FORMAT_POSITIONS;
    return moves > position ? moves : position;
}

/* After a certain fit, checks the rest of the prefix: a README may contain an example game. */
static bool is_mostly_prose(Detector *d)
{
    int lead = d->other_lines - (d->header != NULL) - 1;
    InputFormat format;
    for (Slice line; next_line(d, &line);)
        lead += fit_line(d, line, &format) == FIT_NONE ? 1 : -1;
    return lead > 0;
}

static Detection decide(Detector *d, Slice line, InputFormat format)
{
    bool after_prose = d->other_lines > (d->header != NULL) &&
                       !pgn_tag_starts_at(line.start, true) && format != FORMAT_CSA;
    if (after_prose && !d->prefix->named && is_mostly_prose(d))
        return (Detection){.format = FORMAT_UNSUPPORTED};
    return (Detection){format, d->header ? d->header : with_leading_tabs(d, line.start), NULL};
}

/* No line was a certain fit. A single bad line is parsed as a position, for a more precise
 * error. */
static Detection guess(const Detector *d)
{
    const Prefix *prefix = d->prefix;
    if (d->header && (prefix->named || d->other_lines == 1))
        return (Detection){FORMAT_CSV, d->header, NULL};
    if (!d->other_lines || !prefix->complete)
        return (Detection){.format = FORMAT_UNDECIDED};
    if (prefix->named && d->guess)
        return (Detection){.format = d->guess};
    bool by_line = prefix->named && (d->other_lines == 1 || prefix->interactive);
    return (Detection){.format = by_line ? FORMAT_POSITIONS : FORMAT_UNSUPPORTED};
}

Detection detect_format(const Game *game, PgnLexer *lexer, Prefix *prefix)
{
    Detector d = {game, lexer, prefix, .at = prefix->text.start};
    for (Slice line; next_line(&d, &line); d.other_lines++) {
        const char *kind = unsupported_kind(&d, line), *row = with_leading_tabs(&d, line.start);
        if (kind)
            return (Detection){FORMAT_UNSUPPORTED, NULL, kind};
        InputFormat format;
        LineFit fit = fit_line(&d, line, &format);
        if (fit == FIT_CERTAIN)
            return decide(&d, line, format);
        CsvKey key;
        if (fit == FIT_NONE && csv_is_header(row, &key)) {
            d.header = row;
            d.key = key;
        } else if (fit == FIT_POSSIBLE && !d.guess) {
            d.guess = format;
        }
    }
    return guess(&d);
}
