/* The lexer finds the moves of each line, so they are the ones that the scan saw. It also reports
 * the comments, glyphs and variations between them. Each variation is lexed in its turn. */
#include "compiler/explain/pgn_import.h"

#include "runtime/memory.h"
#include "runtime/notation/move.h"
#include "runtime/read/bytes.h"
#include "runtime/state.h"

#include <stdlib.h>

enum { DEPTH_MAX = 100, GLYPH_MAX = 255 }; /* a deeper variation becomes a comment */

typedef struct {
    PgnElementKind kind;
    Slice text;
} PgnElement;

/* The import of one line: the main line, or a variation. */
typedef struct {
    PgnGame *game;
    PgnLexer *lexer;
    PgnLine *line;
    int depth;
    LexedGame lexed;
    PgnElement *elements; /* in the order of the text */
    int element_count, imported_count;
} Import;

static void import_variation(const Import *parent, const char *start, const char *end);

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
        if (slice_equals(word, slice_of(signs[i].sign)))
            return signs[i].number;
    bool numeric = *word.start == '$' && word.length > 1 &&
                   strspn(word.start + 1, "0123456789") >= word.length - 1;
    return numeric ? strtol(word.start + 1, NULL, 10) : -1;
}

/* Move numbers, `e.p.` and check signs are dropped, since the writer makes its own. */
static void import_annotation(const Import *import, Slice word)
{
    PgnPly *ply = &import->line->plies[import->line->count - 1];
    long glyph = glyph_number(word);
    if (glyph >= 0 && glyph <= GLYPH_MAX && ply->move)
        ply->move = arena_format(&import->game->arena, "%s $%ld", ply->move, glyph);
    else if (strspn(word.start, "0123456789+#") < word.length && *word.start != 'e')
        add_comment(import, word.start, slice_end(word));
}

/* Imports the text of the remaining elements, as far as `limit`. */
static void import_elements(Import *import, const char *limit)
{
    for (; import->imported_count < import->element_count; import->imported_count++) {
        PgnElement element = import->elements[import->imported_count];
        const char *start = element.text.start, *end = slice_end(element.text);
        if (start >= limit)
            return;
        bool closed = (*start == '{' && end[-1] == '}') || (*start == '(' && end[-1] == ')');
        end = end > limit ? limit : end - closed;
        if (element.kind == PGN_ANNOTATION)
            import_annotation(import, element.text);
        else if (element.kind == PGN_VARIATION)
            import_variation(import, start + 1, end);
        else
            add_comment(import, start + 1, end);
    }
}

/* False if the word names no legal move. It keeps up to two marks such as `!?`. */
static bool import_move(const Import *import, Slice word)
{
    PgnLine *line = import->line;
    MoveList found = {0};
    ErrorText error;
    State next;
    const Rules *rules = import->game->rules;
    if (move_follows_omitted_pass(rules, line->end, word.start, word.length, &found)) {
        rules->apply(line->end, found.items, next);
        pgn_add_move(import->game, line, found.items, next);
    }
    bool legal = move_play(rules, line->end, word.start, word.length, &found, next, &error);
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

static void collect_element(void *context, PgnElementKind kind, Slice text)
{
    Import *import = context;
    ARENA_PUSH(&import->game->arena, import->elements, import->element_count,
               ((PgnElement){kind, text}));
}

/* Replaces `*text` by a padded copy, and lexes that. False if it holds no game. The tokens are
 * copied too, since the lexer is used again for the variations. */
static bool lex_text(Import *import, Slice *text)
{
    Arena *arena = &import->game->arena;
    LexedGame *lexed = &import->lexed;
    char *copy = ARENA_ARRAY(arena, char, text->length + BYTES_PADDING);
    bytes_pad(mempcpy(copy, text->start, text->length));
    const char *at = text->start = copy;
    pgn_lexer_set_visitor(import->lexer, collect_element, import);
    if (!pgn_lexer_next(import->lexer, &at, slice_end(*text), lexed))
        return false;
    lexed->tokens = arena_copy(arena, lexed->tokens, (size_t)lexed->ply_count * sizeof(Token));
    return true;
}

/* Imports the lexed game, whose moves end at `end`. The text after an error becomes a comment. */
static void import_line(Import *import, const char *end)
{
    const LexedGame *lexed = &import->lexed;
    const char *unread = lexed->error && lexed->error_at < end ? lexed->error_at : end;
    for (int ply = 0; ply < lexed->ply_count; ply++) {
        Slice word = pgn_lexer_move(lexed, ply);
        import_elements(import, word.start);
        if (!import_move(import, word)) {
            unread = word.start;
            break;
        }
    }
    import_elements(import, unread);
    add_comment(import, unread + (unread < end && *unread == '{'), end);
}

/* A variation may end with the result of the game that it quotes, and with comments after that. */
static void import_variation_text(Import *import, Slice text)
{
    Slice result = import->lexed.result;
    const char *end = slice_end(import->lexed.text);
    import_line(import, result.length ? result.start : end);
    if (result.length)
        add_comment(import, result.start, end);
    Import tail = {import->game, import->lexer, import->line, .depth = import->depth};
    text = slice_between(end, slice_end(text));
    if (lex_text(&tail, &text))
        add_comment(&tail, text.start, slice_end(text));
    else
        import_elements(&tail, slice_end(text));
}

/* A variation is an alternative to the last move of its parent. One that has no move to replace,
 * or no legal move of its own, becomes a comment. */
static void import_variation(const Import *parent, const char *start, const char *end)
{
    const PgnLine *line = parent->line;
    Import import = {parent->game, parent->lexer, .depth = parent->depth + 1};
    Slice text = slice_between(start, end);
    if (line->count > 1 && import.depth <= DEPTH_MAX && lex_text(&import, &text) &&
        !import.lexed.tagged) {
        import.line =
            pgn_new_line(import.game, line->before_last, (line->first_turn + line->count - 2) / 2);
        import_variation_text(&import, text);
    }
    if (import.line && import.line->count > 1)
        pgn_add_note(import.game, parent->line, (PgnNote){.variation = import.line});
    else
        add_comment(parent, start, end);
}

static void import_tag(void *context, Slice name, const char *value)
{
    PgnGame *game = context;
    if (!slice_is_any_case(name, "FEN") && !slice_is_any_case(name, "SetUp"))
        pgn_add_tag(game, arena_format(&game->arena, "%.*s", (int)name.length, name.start), value);
}

/* Readers of PGN do not know the names that JSON has for variants, such as `fromPosition`. */
static void import_field(void *context, Slice name, const char *value)
{
    if (!slice_is_any_case(name, "Variant"))
        import_tag(context, name, value);
}

void pgn_import_tags(PgnGame *game, const Record *record)
{
    record_each_tag(record, record->fields.start ? import_field : import_tag, game);
}

/* The scan has read the record's start and its lead-in already, so they are valid. */
static PgnLine *import_start(PgnGame *game, const Record *record)
{
    State state;
    int move_number;
    record_play(game->rules, record, record->lead_in, state, &move_number);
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
        text = slice_between(text.start + record->moves->offset + record->moves->length,
                             slice_end(text));
    if (!lex_text(&import, &text))
        return;
    Slice result = import.lexed.result;
    MoveText marker;
    if (result.length && move_plain_text(result.start, result.length, marker))
        game->marker = arena_format(&game->arena, "%s", marker);
    import_line(&import, result.length ? result.start : slice_end(text));
}
