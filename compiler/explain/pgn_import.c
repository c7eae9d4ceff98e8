/* The reader finds the moves of each line, so they are the ones that the scan saw. This file takes
 * up what the reader passes over between them: comments, glyphs and variations. */
#include "compiler/explain/pgn_import.h"

#include "runtime/memory.h"
#include "runtime/notation/move.h"
#include "runtime/read/bytes.h"
#include "runtime/read/pgn_tags.h"
#include "runtime/state.h"

#include <stdlib.h>

enum { DEPTH_MAX = 100, GLYPH_MAX = 255 }; /* a deeper variation becomes a comment */

typedef struct {
    PgnGame *game;
    PgnLexer *lexer;
    PgnLine *line;
    int depth;
} Import;

static void import_variation(const Import *parent, const char *start, const char *end);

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
    long glyph = glyph_number(slice_between(at, after));
    if (glyph >= 0 && glyph <= GLYPH_MAX && ply->move)
        ply->move = arena_format(&import->game->arena, "%s $%ld", ply->move, glyph);
    else if (!is_filler(slice_between(at, after)))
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
        !import->depth && pgn_tag_starts_at(at, false) ? pgn_tag_parse(at, end, &tag) : NULL;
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
    ErrorText cause;
    State next;
    bool legal =
        move_play(import->game->rules, line->end, word.start, word.length, &found, next, &cause);
    if (legal) {
        pgn_add_move(import->game, line, found.count ? found.items : NULL, next);
        size_t bare = strcspn(word.start, "!? \n"), marks = strspn(word.start + bare, "!?");
        PgnPly *ply = &line->plies[line->count - 1];
        if (bare < word.length)
            ply->move = arena_format(&import->game->arena, "%s%.*s", ply->move,
                                     marks < 2 ? (int)marks : 2, word.start + bare);
    }
    moves_free(&found);
    return legal;
}

/* The game's moves lie between `at` and `end`. Its tokens are copied, since the lexer is used
 * again for the variations. */
static void import_line(const Import *import, const LexedGame *lexed, const char *at,
                        const char *end)
{
    const Token *tokens = arena_copy(&import->game->arena, lexed->tokens,
                                     (size_t)(lexed->ply_count + 1) * sizeof *tokens);
    const char *unread = lexed->fault && lexed->fault_at < end ? lexed->fault_at : end;
    for (int ply = 0; ply < lexed->ply_count; ply++) {
        Slice word = {lexed->text.start + tokens[ply].offset, tokens[ply].length};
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

/* The lexer needs text that ends as a Chunk's does. False where the text has no game. */
static bool lex_text(const Import *import, Slice *text, LexedGame *lexed)
{
    char *copy = ARENA_ARRAY(&import->game->arena, char, text->length + BYTES_PADDING);
    *(char *)mempcpy(copy, text->start, text->length) = '\n';
    const char *at = text->start = copy;
    return pgn_lexer_next(import->lexer, &at, copy + text->length, lexed);
}

/* A variation takes the place of the last move of its parent. One that has no move to replace, or
 * no legal move of its own, becomes a comment. */
static void import_variation(const Import *parent, const char *start, const char *end)
{
    const PgnLine *line = parent->line;
    Import import = {parent->game, parent->lexer, .depth = parent->depth + 1};
    Slice text = slice_between(start, end);
    LexedGame lexed;
    if (line->count > 1 && import.depth <= DEPTH_MAX && lex_text(&import, &text, &lexed)) {
        import.line =
            pgn_new_line(import.game, line->before_last, (line->first_turn + line->count - 2) / 2);
        import_line(&import, &lexed, text.start, text.start + text.length);
    }
    if (import.line && import.line->count > 1)
        pgn_add_note(import.game, parent->line, (PgnNote){.variation = import.line});
    else
        add_comment(parent, start, end);
}

static void import_tag(void *context, Slice name, const char *value)
{
    PgnGame *game = context;
    Tag tag = {.name = name};
    if (!pgn_tag_named(&tag, "FEN") && !pgn_tag_named(&tag, "SetUp"))
        pgn_add_tag(game, arena_format(&game->arena, "%.*s", (int)name.length, name.start), value);
}

/* Readers of PGN do not know the names that JSON has for variants, such as `fromPosition`. */
static void import_field(void *context, Slice name, const char *value)
{
    if (!pgn_tag_named(&(Tag){.name = name}, "Variant"))
        import_tag(context, name, value);
}

void pgn_import_tags(PgnGame *game, const Record *record)
{
    record_each_tag(record, record->fields.start ? import_field : import_tag, game);
}

/* The scan has read the record's start and its lead-in already, so they are valid. */
static PgnLine *import_start(PgnGame *game, const Record *record)
{
    State state, before;
    MoveList found = {0};
    ErrorText cause;
    int move_number;
    record_start(game->rules, record, state, &move_number, &cause);
    for (int ply = -record->lead_in; ply < 0; ply++) {
        Slice move = record_move(record, ply);
        state_copy(game->rules->game, before, state);
        move_play(game->rules, before, move.start, move.length, &found, state, &cause);
        move_number += state_side(game->rules->game, before);
    }
    moves_free(&found);
    if (record->start.length)
        pgn_add_start(game, state, move_number);
    return pgn_new_line(game, state, move_number);
}

void pgn_import_moves(PgnGame *game, PgnLexer *lexer, const Record *record)
{
    Import import = {game, lexer, .line = import_start(game, record)};
    game->line = import.line;
    Slice text = record->text;
    if (record->lead_in)
        text = slice_between(slice_end(record_move(record, -1)), slice_end(text));
    LexedGame lexed;
    if (!lex_text(&import, &text, &lexed))
        return;
    MoveText marker;
    if (lexed.result.length && move_plain_text(lexed.result.start, lexed.result.length, marker))
        game->marker = arena_format(&game->arena, "%s", marker);
    import_line(&import, &lexed, text.start,
                lexed.result.length ? lexed.result.start : slice_end(text));
}
