#include "runtime/read/chunker.h"

#include "runtime/memory.h"
#include "runtime/read/bytes.h"
#include "runtime/read/csa.h"
#include "runtime/read/members.h"

#include <stdlib.h>

/* The state of the member that is being read. */
typedef struct {
    InputMember *member; /* NULL between members; it holds the error of a failure */
    InputFormat format;
    JsonSplitter json;
    bool started;       /* a chunk was returned */
    bool ended, failed; /* the stream */
    bool fills_chunks;  /* as the chunker does */
    bool bare_returns;  /* lines end in CR alone */
} MemberState;

struct Chunker {
    const Game *game;
    const Decoders *decoders;
    bool interactive;
    bool fills_chunks;
    Members *members;
    PgnLexer *lexer;
    MemberState current;
    CsvTable table;
    Chunk rest; /* what was read past the last cut */
};

Chunker *chunker_open(const Game *game, const char *path, const Decoders *decoders, int threads,
                      bool interactive)
{
    Chunker *c = memory_new(1, sizeof *c);
    c->game = game;
    c->decoders = decoders;
    c->interactive = interactive;
    c->members = members_open(path, decoders, threads);
    c->lexer = pgn_lexer_open(game);
    return c;
}

void chunker_fill_chunks(Chunker *chunker)
{
    chunker->fills_chunks = true;
}

void chunker_close(Chunker *chunker)
{
    members_close(chunker->members);
    pgn_lexer_close(chunker->lexer);
    chunk_free(&chunker->rest);
    free(chunker);
}

void chunk_free(Chunk *chunk)
{
    free(chunk->text);
    free(chunk->path);
    *chunk = (Chunk){0};
}

static void resize(Chunk *chunk, size_t capacity)
{
    chunk->text = memory_resize(chunk->text, capacity + BYTES_PADDING, 1);
    chunk->capacity = capacity;
}

void chunk_shrink(Chunk *chunk)
{
    if (chunk->capacity > CHUNK_SIZE)
        resize(chunk, CHUNK_SIZE);
    chunk->length = 0;
}

static void set_length(Chunk *chunk, size_t length)
{
    chunk->length = length;
    bytes_pad(chunk->text + length);
}

static void set_text(Chunk *chunk, const char *text, size_t length)
{
    if (!chunk->text || chunk->capacity < length)
        resize(chunk, length > CHUNK_SIZE ? length : CHUNK_SIZE);
    if (length)
        memmove(chunk->text, text, length);
    set_length(chunk, length);
}

void chunk_copy(Chunk *copy, const Chunk *chunk)
{
    chunk_free(copy);
    *copy = *chunk;
    copy->text = copy->path = NULL;
    set_text(copy, chunk->text, chunk->length);
    copy->path = memory_check(strdup(chunk->path));
}

static Slice text_of(const Chunk *chunk)
{
    return (Slice){chunk->text, chunk->length};
}

static bool is_full(const Chunk *chunk)
{
    return chunk->length == chunk->capacity;
}

static void translate_returns(char *text, size_t length)
{
    for (size_t i = 0; i < length; i++)
        if (text[i] == '\r')
            text[i] = '\n';
}

/* Reads until a line end comes, the chunk is full or the member ends. */
static void read_line(MemberState *current, Chunk *chunk)
{
    InputMember *member = current->member;
    while (!current->ended && !is_full(chunk)) {
        char *start = chunk->text + chunk->length;
        ptrdiff_t count = member->stream->read(member->stream, start,
                                               chunk->capacity - chunk->length, &member->error);
        current->ended = count <= 0;
        current->failed = count < 0;
        size_t length = current->ended ? 0 : (size_t)count;
        if (current->bare_returns)
            translate_returns(start, length);
        set_length(chunk, chunk->length + length);
        if (!current->fills_chunks && memchr(start, '\n', length))
            return;
    }
}

typedef struct {
    Prefix prefix;
    MemberState *current;
    Chunk *chunk;
} ChunkPrefix;

static void extend_prefix(Prefix *prefix)
{
    MemberState *current = ((ChunkPrefix *)prefix)->current;
    Chunk *chunk = ((ChunkPrefix *)prefix)->chunk;
    read_line(current, chunk);
    prefix->text = text_of(chunk);
    prefix->complete = current->ended || is_full(chunk);
    if (!memchr(chunk->text, '\n', chunk->length) && memchr(chunk->text, '\r', chunk->length)) {
        current->bare_returns = true;
        translate_returns(chunk->text, chunk->length);
    }
}

/* Overwrites titles with spaces, which keeps the line numbers. A title is any line above the
 * header, or a line above the first row that cannot hold a position. */
static void blank_titles(char *at, const char *first, bool has_header)
{
    for (const char *end; at < first; at += end - at + 1) {
        end = bytes_line_end(at, first);
        if (has_header || bytes_find(at, end, '/', ':') == end)
            memset(at, ' ', (size_t)(end - at));
    }
}

/* Sets the error that says why the member is not read, unless its stream has already failed. */
static void reject_member(Chunker *c, Detection found)
{
    InputMember *member = c->current.member;
    if (c->current.failed)
        return;
    if (found.format == FORMAT_CSA) {
        error_text_set(&member->error, "this is a shogi record in CSA, which %s does not read",
                       c->game->name);
    } else if (found.format != FORMAT_UNSUPPORTED) {
        error_text_set(&member->error, "this program does not read %s; `wyl positions` does",
                       found.format == FORMAT_CSV ? "CSV with quotes" : "JSON");
    } else if (found.kind) {
        members_reject(member, found.kind);
    } else if (member->named) {
        error_text_set(&member->error,
                       "this text is not PGN, JSON, a table with a FEN, Moves or PGN column, or "
                       "positions of %s, which look like %.200s",
                       c->game->name, c->game->start);
    } else {
        member->severity = SEVERITY_WARNING;
        error_text_set(&member->error, "skipped: it is not a file of games or positions of %s",
                       c->game->name);
    }
}

static void choose_format(Chunker *c, Chunk *chunk)
{
    MemberState *current = &c->current;
    ChunkPrefix p = {
        {text_of(chunk), current->ended, extend_prefix, current->member->named, c->interactive},
        current,
        chunk};
    Detection found = detect_format(c->game, c->lexer, &p.prefix);
    current->format = found.format;
    bool needs_decoders =
        found.format == FORMAT_JSON ||
        (found.format == FORMAT_CSV && found.line[strcspn(found.line, "\"\n")] == '"');
    if (found.format == FORMAT_UNSUPPORTED || (needs_decoders && !c->decoders) ||
        (found.format == FORMAT_CSA && !c->game->notation.csa)) {
        reject_member(c, found);
        current->format = FORMAT_UNSUPPORTED;
        current->ended = current->failed = true;
        set_length(chunk, 0);
    } else if (found.format == FORMAT_CSV) {
        csv_open(&c->table, c->decoders ? c->decoders->split_csv : NULL, found.line,
                 chunk->text + chunk->length);
        blank_titles(chunk->text, found.line, c->table.has_header);
    }
}

/* The length of the whole records at the start of a chunk. Looking for the end of a game takes
 * time, so that is done only for a full chunk, or where the text so far ends with a result. */
static size_t whole_length(Chunker *c, Chunk *chunk)
{
    Slice text = text_of(chunk);
    bool ended = c->current.ended;
    switch (c->current.format) {
    case FORMAT_PGN:
        return ended || is_full(chunk) ? pgn_cut(c->lexer, text, ended)
                                       : pgn_cut_after_result(c->lexer, text);
    case FORMAT_CSV:
        return csv_cut(text, ended);
    case FORMAT_CSA:
        return csa_cut(text);
    case FORMAT_JSON:
        return json_split_unwrap(&c->current.json, chunk->text, chunk->length, false);
    default:
        return (size_t)(bytes_line_start(text.start, slice_end(text)) - text.start);
    }
}

static void cut(Chunker *c, Chunk *chunk, size_t length)
{
    chunk_shrink(&c->rest);
    set_text(&c->rest, chunk->text + length, chunk->length - length);
    set_length(chunk, length);
}

/* The length of what is left of a record that began before the chunk, or 0 if it goes on. */
static size_t remainder_length(InputFormat format, const Chunk *chunk)
{
    if (format == FORMAT_PGN)
        return pgn_cut_first(text_of(chunk));
    if (format == FORMAT_CSA)
        return csa_cut_first(text_of(chunk));
    const char *end = memchr(chunk->text, '\n', chunk->length);
    return end ? (size_t)(end + 1 - chunk->text) : 0;
}

/* Skips a record that is too large. Enough is kept each time to see where it ends. */
static void skip_record(Chunker *c, Chunk *chunk)
{
    enum { KEPT = 1 << 12 };
    MemberState *current = &c->current;
    size_t length;
    while (!(length = remainder_length(current->format, chunk)) && !current->ended) {
        size_t dropped = chunk->length > KEPT ? chunk->length - KEPT : 0;
        chunk->lines_skipped += bytes_count_lines(chunk->text, chunk->text + dropped);
        set_text(chunk, chunk->text + dropped, chunk->length - dropped);
        read_line(current, chunk);
    }
    length = length ? length : chunk->length;
    chunk->lines_skipped += bytes_count_lines(chunk->text, chunk->text + length);
    chunk->games_skipped = current->format == FORMAT_PGN || current->format == FORMAT_CSA;
    cut(c, chunk, length);
    set_length(chunk, 0);
    chunk->failed = true;
    error_text_set(&chunk->failure, "the %s is longer than %d MB",
                   chunk->games_skipped             ? "game"
                   : current->format == FORMAT_JSON ? "JSON value"
                                                    : "line",
                   RECORD_SIZE_MAX >> 20);
}

/* After a read error the incomplete last record is dropped, since it could pass for a whole one. */
static void finish_member(Chunker *c, Chunk *chunk)
{
    MemberState *current = &c->current;
    chunk->last = true;
    if (current->failed) {
        set_length(chunk, whole_length(c, chunk));
        chunk->failed = true;
        chunk->severity = current->member->severity;
        chunk->failure = current->member->error;
    } else if (current->format == FORMAT_JSON) {
        json_split_unwrap(&current->json, chunk->text, chunk->length, true);
        chunk->failed = current->json.depth > 0;
        error_text_set(&chunk->failure, "the JSON text is truncated: a bracket is not closed");
    }
    chunk_shrink(&c->rest);
}

static void fill(Chunker *c, Chunk *chunk)
{
    if (c->current.format == FORMAT_UNDECIDED)
        choose_format(c, chunk);
    else
        read_line(&c->current, chunk);
    size_t length = 0;
    while (!c->current.ended && !(length = whole_length(c, chunk))) {
        if (chunk->length == RECORD_SIZE_MAX) {
            skip_record(c, chunk);
            return;
        }
        if (is_full(chunk))
            resize(chunk,
                   2 * chunk->capacity < RECORD_SIZE_MAX ? 2 * chunk->capacity : RECORD_SIZE_MAX);
        read_line(&c->current, chunk);
    }
    if (c->current.ended)
        finish_member(c, chunk);
    else
        cut(c, chunk, length);
}

static bool open_member(Chunker *c)
{
    InputMember *member = members_next(c->members);
    c->current = (MemberState){.member = member, .fills_chunks = c->fills_chunks};
    if (member && !member->stream) {
        c->current.format = FORMAT_UNSUPPORTED;
        c->current.ended = c->current.failed = true;
    }
    return member;
}

bool chunker_next(Chunker *chunker, Chunk *chunk)
{
    MemberState *current = &chunker->current;
    if (!current->member && !open_member(chunker))
        return false;
    chunk_shrink(chunk);
    set_text(chunk, chunker->rest.text, chunker->rest.length);
    chunk->failed = chunk->last = false;
    chunk->severity = SEVERITY_ERROR;
    chunk->lines_skipped = chunk->games_skipped = 0;
    fill(chunker, chunk);

    chunk->format = current->format;
    if (chunk->format == FORMAT_CSV)
        chunk->table = chunker->table;
    chunk->decoders = chunker->decoders;
    free(chunk->path);
    chunk->path = memory_check(strdup(current->member->path));
    chunk->first = !current->started;
    current->started = true;
    if (chunk->last)
        current->member = NULL;
    return true;
}
