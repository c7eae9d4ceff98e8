#include "runtime/read/feed.h"

#include "runtime/memory.h"
#include "runtime/read/bytes.h"
#include "runtime/read/stream.h"

#include <stdlib.h>

struct Feed {
    const Game *game;
    const char *path;
    Stream *stream;
    Layout layout;
    Table table;
    bool started, ended, finished; /* a chunk was given; the stream is over; the last was given */
    bool bare_returns;             /* lines end in CR alone */
    bool failed;
    Cause failure;
    Chunk rest; /* what was read past the last cut */
};

Feed *feed_open(const Game *game, const char *path, Unpacker *unpack)
{
    Feed *feed = memory_new(1, sizeof *feed);
    feed->game = game;
    feed->path = strcmp(path, "-") == 0 ? "(standard input)" : path;
    feed->stream = stream_open(path, unpack, &feed->failure);
    feed->ended = feed->failed = !feed->stream;
    return feed;
}

void feed_close(Feed *feed)
{
    if (feed->stream)
        feed->stream->close(feed->stream);
    feed_free(&feed->rest);
    free(feed);
}

void feed_free(Chunk *chunk)
{
    free(chunk->text);
    *chunk = (Chunk){0};
}

static void resize(Chunk *chunk, size_t room)
{
    chunk->text = memory_resize(chunk->text, room + BYTES_PADDING, 1);
    chunk->room = room;
}

void feed_shrink(Chunk *chunk)
{
    if (chunk->room > FEED_CHUNK_SIZE)
        resize(chunk, FEED_CHUNK_SIZE);
    chunk->length = 0;
}

static void set_length(Chunk *chunk, size_t length)
{
    chunk->length = length;
    memset(chunk->text + length, 0, BYTES_PADDING);
    chunk->text[length] = '\n';
}

static void set_text(Chunk *chunk, const char *text, size_t length)
{
    if (!chunk->text || chunk->room < length)
        resize(chunk, length > FEED_CHUNK_SIZE ? length : FEED_CHUNK_SIZE);
    if (length)
        memmove(chunk->text, text, length);
    set_length(chunk, length);
}

static Slice text_of(const Chunk *chunk)
{
    return (Slice){chunk->text, chunk->length};
}

static void translate_returns(char *text, size_t length)
{
    for (size_t i = 0; i < length; i++)
        if (text[i] == '\r')
            text[i] = '\n';
}

/* Reads once, and tells whether a line end came. */
static bool read_more(Feed *feed, Chunk *chunk)
{
    char *start = chunk->text + chunk->length;
    ptrdiff_t count =
        feed->stream->read(feed->stream, start, chunk->room - chunk->length, &feed->failure);
    feed->ended = count <= 0;
    feed->failed = count < 0;
    if (feed->ended)
        return false;
    if (feed->bare_returns)
        translate_returns(start, (size_t)count);
    set_length(chunk, chunk->length + (size_t)count);
    return memchr(start, '\n', (size_t)count) != NULL;
}

/* Games wait for a full chunk, and lines only for the end of one. */
static void fill(Feed *feed, Chunk *chunk)
{
    while (!feed->ended && chunk->length < chunk->room)
        if (read_more(feed, chunk) && feed->layout != LAYOUT_GAMES)
            return;
}

static void refuse_file(Feed *feed, Chunk *chunk)
{
    feed->layout = LAYOUT_UNKNOWN;
    feed->ended = feed->failed = true;
    set_length(chunk, 0);
}

/* What stands above a header is a title, and so is a line above the first row that cannot hold a
 * position. A title is blanked, so that lines keep their numbers. */
static void blank_titles(char *at, const char *first, bool headed)
{
    for (size_t length; at < first; at += length + 1) {
        length = (size_t)(bytes_line_end(at, first) - at);
        if (headed || !table_may_hold_position((Slice){at, length}))
            memset(at, ' ', length);
    }
}

static void open_table(Feed *feed, Chunk *chunk, const char *line)
{
    while (line > chunk->text && line[-1] == '\t')
        line--;
    if (table_open(&feed->table, feed->stream->split, line, chunk->text + chunk->length,
                   &feed->failure))
        blank_titles(chunk->text, line, table_is_header(line));
    else
        refuse_file(feed, chunk);
}

static void recognize(Feed *feed, Chunk *chunk)
{
    const char *foreign = layout_foreign(text_of(chunk));
    if (foreign && !feed->started) {
        notation_refuse(&feed->failure, "%s", foreign);
        refuse_file(feed, chunk);
    }
    if (!memchr(chunk->text, '\n', chunk->length) && memchr(chunk->text, '\r', chunk->length)) {
        feed->bare_returns = true;
        translate_returns(chunk->text, chunk->length);
    }
    size_t whole_lines = layout_cut(feed->game, LAYOUT_LINES, text_of(chunk), feed->ended);
    Slice seen = {chunk->text, feed->ended || !whole_lines ? chunk->length : whole_lines};
    const char *line = NULL;
    feed->layout = layout_detect(feed->game, seen, &line);
    if (feed->layout == LAYOUT_PUZZLES)
        open_table(feed, chunk, line);
}

static void cut(Feed *feed, Chunk *chunk, size_t length)
{
    feed_shrink(&feed->rest);
    set_text(&feed->rest, chunk->text + length, chunk->length - length);
    set_length(chunk, length);
}

/* Passes over a line or game that is too large. Enough is kept each time to see where it ends. */
static void skip_record(Feed *feed, Chunk *chunk)
{
    enum { KEPT = 1 << 12 };
    const char *resume;
    while (!(resume = layout_resume(feed->layout, text_of(chunk))) && !feed->ended) {
        size_t dropped = chunk->length > KEPT ? chunk->length - KEPT : 0;
        chunk->lines_lost += bytes_count_lines(chunk->text, chunk->text + dropped);
        set_text(chunk, chunk->text + dropped, chunk->length - dropped);
        fill(feed, chunk);
    }
    size_t dropped = resume ? (size_t)(resume - chunk->text) : chunk->length;
    chunk->lines_lost += bytes_count_lines(chunk->text, chunk->text + dropped);
    chunk->games_lost = feed->layout == LAYOUT_GAMES;
    cut(feed, chunk, dropped);
    set_length(chunk, 0);
    chunk->troubled = true;
    notation_refuse(&chunk->trouble, "the %s is longer than %d MB",
                    chunk->games_lost ? "game" : "line", FEED_RECORD_MAX >> 20);
}

/* What broke off is not read, lest half a move or half a position be taken for a whole one. */
static void finish(Feed *feed, Chunk *chunk)
{
    feed->finished = true;
    if (!feed->failed)
        return;
    set_length(chunk, layout_cut(feed->game, feed->layout, text_of(chunk), true));
    chunk->troubled = true;
    chunk->trouble = feed->failure;
}

/* True once the chunk is ready. */
static bool try_chunk(Feed *feed, Chunk *chunk)
{
    fill(feed, chunk);
    if (feed->layout == LAYOUT_UNKNOWN) {
        recognize(feed, chunk);
        if (feed->layout == LAYOUT_GAMES)
            fill(feed, chunk);
    }
    size_t length = feed->ended ? 0 : layout_cut(feed->game, feed->layout, text_of(chunk), false);
    if (feed->ended)
        finish(feed, chunk);
    else if (length)
        cut(feed, chunk, length);
    else if (chunk->room < FEED_RECORD_MAX)
        return false;
    else
        skip_record(feed, chunk);
    return true;
}

bool feed_next(Feed *feed, Chunk *chunk)
{
    if (feed->finished)
        return false;
    feed_shrink(chunk);
    set_text(chunk, feed->rest.text, feed->rest.length);
    chunk->troubled = false;
    chunk->lines_lost = chunk->games_lost = 0;
    while (!try_chunk(feed, chunk))
        resize(chunk, 2 * chunk->room < FEED_RECORD_MAX ? 2 * chunk->room : FEED_RECORD_MAX);
    chunk->layout = feed->layout;
    chunk->table = feed->table;
    chunk->path = feed->path;
    chunk->first = !feed->started;
    feed->started = true;
    return true;
}
