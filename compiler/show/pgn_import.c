/* The reader finds the moves of each line, so they are the ones that the scan saw. This file takes
 * up what the reader passes over between them: comments, glyphs and variations. */
#include "compiler/show/pgn_import.h"

#include "runtime/memory.h"
#include "runtime/notation/move.h"
#include "runtime/notation/position.h"
#include "runtime/read/bytes.h"
#include "runtime/read/tags.h"
#include "runtime/state.h"

#include <stdlib.h>

enum { DEPTH_MAX = 100, GLYPH_MAX = 255 }; /* a deeper variation becomes a comment */

typedef struct {
    PgnGame *game;
    Scorer *scorer;
    PgnLine *line;
    int depth;
} Import;

static void import_variation(const Import *parent, const char *start, const char *end);

static Slice between(const char *start, const char *end)
{
    return (Slice){start, (size_t)(end - start)};
}

static bool is_word(Slice word, const char *text)
{
    return strlen(text) == word.length && memcmp(word.start, text, word.length) == 0;
}

static void add_comment(const Import *import, const char *start, const char *end)
{
    while (end > start && (end[-1] == '\n' || end[-1] == '\r'))
        end--;
    pgn_add_comment(import->game, import->line, start, (size_t)(end - start));
}

/* The number of a numeric annotation glyph, or of the sign that stands for one; otherwise -1. */
static long glyph_number(Slice word)
{
    static const struct {
        const char *sign;
        int number;
    } signs[] = {{"!", 1},   {"?", 2},    {"!!", 3}, {"??", 4},   {"!?", 5},   {"?!", 6},
                 {"=", 10},  {"∞", 13},   {"~", 13}, {"+=", 14},  {"+/=", 14}, {"⩲", 14},
                 {"=+", 15}, {"=/+", 15}, {"⩱", 15}, {"+/-", 16}, {"±", 16},   {"-/+", 17},
                 {"∓", 17},  {"+-", 18},  {"-+", 19}};
    for (size_t i = 0; i < COUNT_OF(signs); i++)
        if (is_word(word, signs[i].sign))
            return signs[i].number;
    bool numeric = *word.start == '$' && word.length > 1 &&
                   strspn(word.start + 1, "0123456789") >= word.length - 1;
    return numeric ? strtol(word.start + 1, NULL, 10) : -1;
}

/* Move numbers, `e.p.` and signs of check, which the move's own spelling makes needless. */
static bool is_filler(Slice word)
{
    return strspn(word.start, "0123456789.+#…\xc2\xa0\xef\xbb\xbf") >= word.length ||
           is_word(word, "e.p.") || is_word(word, "ep");
}

static const char *import_word(const Import *import, const char *at, const char *end)
{
    const char *after = at + 1;
    while (after < end && !bytes_is_blank(*after) && !strchr("{}()[;$", *after))
        after++;
    PgnPly *ply = &import->line->plies[import->line->count - 1];
    long glyph = glyph_number(between(at, after));
    if (glyph >= 0 && glyph <= GLYPH_MAX && ply->move)
        ply->move = arena_format(&import->game->arena, "%s $%ld", ply->move, glyph);
    else if (!is_filler(between(at, after)))
        add_comment(import, at, after);
    return after;
}

static const char *find_byte(const char *at, const char *end, char byte)
{
    const char *found = memchr(at, byte, (size_t)(end - at));
    return found ? found : end;
}

/* The last byte of the comment or the variation that opens at `at`; `end` if it is left open. */
static const char *find_close(const char *at, const char *end)
{
    if (*at != '(')
        return find_byte(at, end, *at == '{' ? '}' : '\n');
    for (size_t depth = 0; at < end; at += at < end) {
        depth += (size_t)((*at == '(') - (*at == ')'));
        if (depth == 0)
            break;
        at = *at == '{' || *at == ';' ? find_close(at, end) : at;
    }
    return at;
}

/* Takes one element of the text between two moves, and gives its end. */
static const char *import_element(const Import *import, const char *at, const char *end,
                                  bool opens_line)
{
    Tag tag;
    const char *after =
        !import->depth && tags_start_at(at, false) ? tags_parse(at, end, &tag) : NULL;
    if (after)
        return after;
    if (!strchr("{(;", *at) && !(opens_line && bytes_opens_remark(*at)))
        return import_word(import, at, end);
    const char *close = find_close(at, end);
    if (*at == '(')
        import_variation(import, at + 1, close);
    else
        add_comment(import, at + 1, close);
    return close + (close < end && *close != '\n');
}

static void import_gap(const Import *import, const char *at, const char *end)
{
    for (bool opens_line = false; at < end;) {
        bool blank = bytes_is_blank(*at);
        opens_line |= *at == '\n';
        at = blank ? at + 1 : import_element(import, at, end, opens_line);
        opens_line &= blank;
    }
}

/* False if the word names no legal move. It keeps up to two marks such as `!?`. */
static bool import_move(const Import *import, Slice word)
{
    PgnLine *line = import->line;
    MoveList found = {0};
    Cause cause;
    bool legal = move_find(import->game->rules, line->end, word.start, word.length, &found, &cause);
    if (legal) {
        pgn_add_move(import->game, line, found.items);
        size_t bare = strcspn(word.start, "!? \n"), marks = strspn(word.start + bare, "!?");
        PgnPly *ply = &line->plies[line->count - 1];
        if (bare < word.length)
            ply->move = arena_format(&import->game->arena, "%s%.*s", ply->move,
                                     marks < 2 ? (int)marks : 2, word.start + bare);
    }
    moves_free(&found);
    return legal;
}

/* The score's moves lie between `at` and `end`. Its tokens are copied, since the scorer is used
 * again for the variations. */
static void import_line(const Import *import, const Score *score, const char *at, const char *end)
{
    const Token *tokens = arena_copy(&import->game->arena, score->tokens,
                                     (size_t)(score->ply_count + 1) * sizeof *tokens);
    const char *unread = score->fault && score->fault_at < end ? score->fault_at : end;
    for (int ply = 0; ply < score->ply_count; ply++) {
        Slice word = {score->text.start + tokens[ply].offset, tokens[ply].length};
        import_gap(import, at, word.start);
        if (!import_move(import, word)) {
            at = unread = word.start;
            break;
        }
        at = word.start + word.length;
    }
    import_gap(import, at, unread);
    add_comment(import, unread + (unread < end && *unread == '{'), end);
}

/* The scorer needs text that ends as a Chunk's does. False where the text has no game. */
static bool read_score(const Import *import, Slice *text, Score *score)
{
    char *copy = ARENA_ARRAY(&import->game->arena, char, text->length + BYTES_PADDING);
    *(char *)mempcpy(copy, text->start, text->length) = '\n';
    const char *at = text->start = copy;
    return score_next(import->scorer, &at, copy + text->length, score);
}

/* A variation takes the place of the last move of its parent. One that has no move to replace, or
 * no legal move of its own, becomes a comment. */
static void import_variation(const Import *parent, const char *start, const char *end)
{
    const PgnLine *line = parent->line;
    Import import = {parent->game, parent->scorer, .depth = parent->depth + 1};
    Slice text = between(start, end);
    Score score;
    if (line->count > 1 && import.depth <= DEPTH_MAX && read_score(&import, &text, &score)) {
        import.line =
            pgn_new_line(import.game, line->before_last, (line->first_turn + line->count - 2) / 2);
        import_line(&import, &score, text.start, text.start + text.length);
    }
    if (import.line && import.line->count > 1)
        pgn_add_note(import.game, parent->line, (PgnNote){.variation = import.line});
    else
        add_comment(parent, start, end);
}

/* SetUp and FEN are written from the position that was read. */
static void import_tags(PgnGame *game, Slice record)
{
    for (Tag tag; tags_next(&record, &tag);) {
        char *value = tags_unescape(tag.value);
        if (!tags_named(&tag, "FEN") && !tags_named(&tag, "SetUp"))
            pgn_add_tag(game,
                        arena_format(&game->arena, "%.*s", (int)tag.name.length, tag.name.start),
                        value);
        free(value);
    }
}

/* The scan has read this position already, so it is valid. */
static PgnLine *import_start(PgnGame *game, Slice fen)
{
    State state;
    Cause cause;
    int move_number;
    char *text = tags_unescape(fen);
    position_read(game->rules, fen.length ? text : game->rules->game->start, state, &move_number,
                  &cause);
    free(text);
    if (fen.length)
        pgn_add_start(game, state, move_number);
    return pgn_new_line(game, state, move_number);
}

/* Takes the result, which is the last word of a score that has one. Gives its start. */
static const char *import_marker(PgnGame *game, const Score *score)
{
    const char *end = score->text.start + score->text.length, *at = end;
    while (at > score->text.start && !bytes_is_blank(at[-1]) && !strchr("})].", at[-1]))
        at--;
    game->marker = arena_format(&game->arena, "%.*s", (int)(end - at), at);
    return at;
}

void pgn_import(PgnGame *game, Scorer *scorer, Slice record)
{
    Import import = {.game = game, .scorer = scorer};
    Score score = {0};
    read_score(&import, &record, &score);
    import_tags(game, record);
    import.line = game->line = import_start(game, score.fen);
    const char *end = score.has_result ? import_marker(game, &score) : record.start + record.length;
    import_line(&import, &score, record.start, end);
}
