#include "runtime/read/layout.h"

#include "runtime/read/bytes.h"
#include "runtime/read/score.h"
#include "runtime/read/table.h"
#include "runtime/read/tags.h"

#include <ctype.h>

static bool looks_like_position(const Game *game, Slice word)
{
    if (game->notation.spelling.numbered)
        return word.length > 1 && isalpha((unsigned char)word.start[0]) && word.start[1] == ':';
    int slashes = 0;
    for (size_t i = 0; i < word.length; i++)
        slashes += word.start[i] == '/';
    return slashes == game->ranks - 1;
}

static bool looks_like_puzzle(const Game *game, const char *line)
{
    const char *fen = table_after_id(line);
    return table_is_header(line) ||
           (fen && looks_like_position(game, (Slice){fen, strcspn(fen, " \t\r\n")}));
}

static Layout judge_line(const Game *game, const char *at)
{
    if (*at == '{' || tags_start_at(at, true))
        return LAYOUT_GAMES;
    if (looks_like_puzzle(game, at))
        return LAYOUT_PUZZLES;
    const char *after_number = at + strspn(at, "0123456789");
    if (after_number > at && *after_number == '.')
        at = after_number + strspn(after_number, ". \t\xc2\xa0");
    Slice word = {at, strcspn(at, " \t\r\n{($\xc2")};
    if (looks_like_position(game, word))
        return LAYOUT_LINES;
    return score_is_move(game, word) ? LAYOUT_GAMES : LAYOUT_UNKNOWN;
}

Layout layout_detect(const Game *game, Slice text, const char **line)
{
    Layout otherwise = LAYOUT_UNKNOWN;
    const char *end = text.start + text.length;
    for (const char *at = text.start; (at = bytes_skip_blanks(at, end)) < end;
         at = bytes_line_end(at, end)) {
        *line = at;
        if (bytes_opens_remark(*at) && !(*at == ';' && at[1] != ' ' && table_is_header(at)))
            continue;
        Layout layout = judge_line(game, at);
        if (layout != LAYOUT_UNKNOWN)
            return layout;
        otherwise = LAYOUT_LINES;
    }
    return otherwise;
}

const char *layout_foreign(Slice text)
{
    enum { SAMPLE = 16 };
    const unsigned char *bytes = (const unsigned char *)text.start;
    if (text.length < 4)
        return NULL;
    if (bytes[0] + bytes[1] == 0xff + 0xfe || (bytes[0] && !bytes[1] && bytes[2] && !bytes[3]) ||
        (!bytes[0] && bytes[1] && !bytes[2] && bytes[3]))
        return "the text is in UTF-16; save it as UTF-8";
    bool binary = memchr(bytes, 0, text.length < SAMPLE ? text.length : SAMPLE) != NULL;
    return binary ? "this is not a text file, nor one of zstd, gzip, bzip2, xz or zip" : NULL;
}

static const char *line_start(const char *text, const char *at)
{
    const char *before = memrchr(text, '\n', (size_t)(at - text));
    return before ? before + 1 : text;
}

/* Does a result, or a move that looks like one, come last before `at`? */
static bool follows_moves(const char *text, const char *at)
{
    while (at > text && bytes_is_blank(at[-1]))
        at--;
    if (at == text || !(isdigit((unsigned char)at[-1]) || at[-1] == '*'))
        return false;
    char first = *bytes_skip_blanks(line_start(text, at), at);
    return first != '[' && !bytes_opens_remark(first);
}

static bool may_be_in_comment(const char *text, const char *at)
{
    const char *open = memrchr(text, '{', (size_t)(at - text));
    return open && !memchr(open, '}', (size_t)(at - open));
}

/* The last tag that follows moves, which starts a game unless it is in a comment. */
static size_t cut_at_a_glance(Slice text)
{
    const char *at = text.start + text.length;
    while ((at = memrchr(text.start, '[', (size_t)(at - text.start))) && at > text.start)
        if (at[-1] == '\n' && tags_start_at(at, true) && follows_moves(text.start, at))
            return may_be_in_comment(text.start, at) ? 0 : (size_t)(at - text.start);
    return 0;
}

/* Reads every game, and cuts before the last one whose start no further text could change. */
static size_t cut_by_reading(const Game *game, Slice text, size_t margin)
{
    Scorer *scorer = score_open(game);
    const char *at = text.start, *end = at + text.length;
    size_t cut = 0;
    for (Score score; score_next(scorer, &at, end, &score);)
        if ((size_t)(end - at) > margin)
            cut = (size_t)(at - text.start);
    score_close(scorer);
    return cut;
}

static size_t cut_rows(Slice text, bool final)
{
    const char *at = text.start, *end = at + text.length;
    bool unsure = false;
    for (const char *stop; (stop = table_row_end(at, end, &unsure)) < end && (final || !unsure);)
        at = stop + 1;
    return (size_t)(at - text.start);
}

size_t layout_cut(const Game *game, Layout layout, Slice text, bool final)
{
    if (layout == LAYOUT_PUZZLES && memchr(text.start, '"', text.length))
        return cut_rows(text, final);
    if (layout != LAYOUT_GAMES)
        return (size_t)(line_start(text.start, text.start + text.length) - text.start);
    size_t cut = final ? 0 : cut_at_a_glance(text);
    return cut ? cut : cut_by_reading(game, text, final ? 0 : SCORE_LOOKAHEAD);
}

const char *layout_resume(Layout layout, Slice text)
{
    const char *end = text.start + text.length;
    for (const char *at = text.start; (at = bytes_line_end(at, end)) < end;) {
        at++;
        if (layout != LAYOUT_GAMES || (tags_start_at(at, true) && follows_moves(text.start, at)))
            return at;
    }
    return NULL;
}
