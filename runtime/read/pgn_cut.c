#include "runtime/read/pgn_lexer.h"

#include "runtime/read/bytes.h"
#include "runtime/read/pgn_tags.h"

#include <ctype.h>

/* Does a result, or a move that looks like one, come last before `at`? */
static bool follows_moves(const char *text, const char *at)
{
    at = bytes_trim(text, at);
    if (at == text || !(isdigit((unsigned char)at[-1]) || at[-1] == '*'))
        return false;
    char first = *bytes_skip_blanks(bytes_line_start(text, at), at);
    return first != '[' && !bytes_opens_line_comment(first);
}

static bool may_be_in_comment(const char *text, const char *at)
{
    const char *open = memrchr(text, '{', (size_t)(at - text));
    return open && !memchr(open, '}', (size_t)(at - open));
}

/* The last tag that follows moves, which starts a game unless it is in a comment. */
static size_t cut_before_tag(Slice text)
{
    const char *at = slice_end(text);
    while ((at = memrchr(text.start, '[', (size_t)(at - text.start))) && at > text.start)
        if (at[-1] == '\n' && pgn_tag_starts_at(at, true) && follows_moves(text.start, at))
            return may_be_in_comment(text.start, at) ? 0 : (size_t)(at - text.start);
    return 0;
}

/* Reads every game, and cuts before the last one whose start no further text could change. */
static size_t cut_by_lexing(PgnLexer *lexer, Slice text, size_t margin)
{
    const char *at = text.start, *end = slice_end(text);
    size_t cut = 0;
    for (LexedGame game; pgn_lexer_next(lexer, &at, end, &game);)
        if ((size_t)(end - at) > margin)
            cut = (size_t)(at - text.start);
    return cut;
}

size_t pgn_cut(PgnLexer *lexer, Slice text, bool final)
{
    size_t cut = final ? 0 : cut_before_tag(text);
    return cut ? cut : cut_by_lexing(lexer, text, final ? 0 : PGN_LOOKAHEAD);
}

static bool may_end_with_result(Slice text)
{
    const char *end = bytes_trim(text.start, slice_end(text));
    return end - text.start > 3 && slice_end(text)[-1] == '\n' &&
           ((end[-1] == '*' && bytes_is_blank(end[-2])) ||
            (strchr("012", end[-1]) && strchr("-/", end[-2]) && strchr("012", end[-3])));
}

/* An error may be an open comment that further text would close. */
size_t pgn_cut_after_result(PgnLexer *lexer, Slice text)
{
    if (!may_end_with_result(text))
        return 0;
    const char *at = text.start, *end = slice_end(text);
    LexedGame game;
    while (pgn_lexer_next(lexer, &at, end, &game) && !game.error)
        if (bytes_skip_blanks(at, end) == end)
            return game.result.length ? text.length : 0;
    return 0;
}

size_t pgn_cut_first(Slice text)
{
    const char *end = slice_end(text);
    for (const char *at = text.start; (at = bytes_line_end(at, end)) < end;)
        if (pgn_tag_starts_at(++at, true) && follows_moves(text.start, at))
            return (size_t)(at - text.start);
    return 0;
}
