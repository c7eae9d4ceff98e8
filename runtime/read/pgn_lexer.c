/* The runs of cached moves that make up most of a game are lexed by san_cache.c. This file handles
 * whatever that stops at, one element at a time. */
#include "runtime/read/pgn_lexer.h"

#include "runtime/memory.h"
#include "runtime/notation/move.h"
#include "runtime/notation/notation.h"
#include "runtime/read/bytes.h"
#include "runtime/read/pgn_tags.h"

#include <ctype.h>
#include <stdlib.h>

struct PgnLexer {
    const Game *game;
    const char *end;
    LexedGame *lexed;
    Slice first_tag;
    bool in_moves;
    ErrorText message;        /* of an error that quotes the text */
    PgnElementVisitor *visit; /* may be NULL */
    void *context;
    SanCache cache;
    MainLine line;
};

PgnLexer *pgn_lexer_open(const Game *game)
{
    PgnLexer *lexer = memory_new(1, sizeof *lexer);
    lexer->game = game;
    san_cache_init(&lexer->cache);
    return lexer;
}

void pgn_lexer_close(PgnLexer *lexer)
{
    free(lexer);
}

void pgn_lexer_set_visitor(PgnLexer *lexer, PgnElementVisitor *visit, void *context)
{
    lexer->visit = visit;
    lexer->context = context;
}

static const char *visit_element(const PgnLexer *s, PgnElementKind kind, const char *start,
                                 const char *end)
{
    if (s->visit)
        s->visit(s->context, kind, slice_between(start, end));
    return end;
}

/* Records the first error of a game, and keeps the moves before it. */
static void set_error(PgnLexer *s, const char *at, const char *what)
{
    LexedGame *lexed = s->lexed;
    if (lexed->error)
        return;
    lexed->error = what;
    lexed->error_at = at;
    lexed->ply_count = s->line.count;
}

static const char *take_cached_moves(PgnLexer *s, const char *at)
{
    return s->visit ? at : san_cache_take(&s->cache, at, s->end, s->lexed->text.start, &s->line);
}

bool pgn_lexer_is_move(const Game *game, Slice word)
{
    MoveText text;
    ParsedMove parsed_move;
    return move_plain_text(word.start, word.length, text) &&
           (piece_letter_is_foreign(game, text) || move_is_null(text) ||
            pattern_parse(game, text, &parsed_move));
}

/* The game's other letters cannot be trusted either, so none of its moves count. */
static void reject_language(PgnLexer *s, Slice word)
{
    Name excerpt;
    if (s->lexed->error)
        return;
    error_text_set(&s->message,
                   "the piece letter in \"%s\" is not English; is the game in another language?",
                   notation_excerpt(word.start, word.length, excerpt));
    set_error(s, word.start, s->message.text);
    s->lexed->ply_count = 0;
    s->lexed->rejected = s->lexed->other_language = true;
}

/* The pattern of a move; PATTERN_NONE if the move must be found from its full text. */
static Pattern parse_move(PgnLexer *s, Slice word)
{
    MoveText text;
    ParsedMove parsed_move;
    Pattern none = {.first = PATTERN_NONE};
    if (!move_plain_text(word.start, word.length, text))
        return none;
    const Notation *notation = &s->game->notation;
    bool parsed = pattern_parse(s->game, text, &parsed_move);
    bool doubtful = !parsed || *text == notation->symbols[notation->unlettered][0][0];
    if (doubtful && piece_letter_is_foreign(s->game, text)) {
        reject_language(s, word);
        return none;
    }
    if (!parsed)
        return none;
    Pattern pattern = pattern_suffices(&parsed_move) ? parsed_move.pattern : none;
    if (slice_end(word)[-1] != '*') /* which may end the game */
        san_cache_add(&s->cache, word, pattern);
    return pattern;
}

static void add_move(PgnLexer *s, Slice word, Pattern pattern)
{
    s->line.patterns[s->line.count] = pattern;
    s->line.tokens[s->line.count++] =
        (Token){(uint32_t)(word.start - s->lexed->text.start), (uint32_t)word.length};
}

/* Takes one move, or several that run together. */
static void take_move(PgnLexer *s, Slice word)
{
    while (s->game->notation.run_together && s->line.count <= MAIN_LINE_MAX) {
        Pattern pattern;
        size_t length = move_first_of_run(s->game, word.start, word.length, &pattern);
        if (length == word.length)
            break;
        add_move(s, (Slice){word.start, length}, pattern);
        word = slice_between(word.start + length, slice_end(word));
    }
    add_move(s, word, parse_move(s, word));
}

static bool is_one_of(Slice word, const char *const *words)
{
    for (; *words; words++)
        if (**words == *word.start && slice_equals(word, slice_of(*words)))
            return true;
    return false;
}

/* Two numbers, such as reversi's `33-31`. */
static bool is_score(Slice word)
{
    size_t first = strspn(word.start, "0123456789");
    return first > 0 && first + 1 < word.length && word.start[first] == '-' &&
           first + 1 + strspn(word.start + first + 1, "0123456789") == word.length;
}

static bool is_result(const Game *game, Slice word)
{
    static const char *const results[] = {"1-0", "0-1", "1/2-1/2",   "*",   "1/2",
                                          "½-½", "1:0", "\xbd-\xbd", "0:1", NULL};
    static const char *const points[] = {"2-0", "0-2", "1-1", "0-0", NULL};
    static const char *const usi_endings[] = {"resign", "win", "rep_draw", NULL};
    return is_one_of(word, results) ||
           (pattern_has_coordinates(&game->notation) && is_score(word)) ||
           (game->notation.style == MOVES_AS_USI && is_one_of(word, usi_endings)) ||
           (game->notation.style != MOVES_AS_SAN && is_one_of(word, points));
}

static bool consists_of(Slice word, const char *characters)
{
    return strspn(word.start, characters) >= word.length;
}

/* A move number, a glyph such as `$1` or `+-`, or `e.p.`. */
static bool is_annotation(Slice word)
{

    static const char *const en_passant[] = {"e.p.", "ep", NULL};
    Slice number = {word.start + (*word.start == '$'), word.length - (*word.start == '$')};
    return consists_of(number, "0123456789") || is_one_of(word, en_passant) ||
           (consists_of(word, "!?+-=/#~") && !slice_equals(word, slice_of("--")));
}

/* `N` after a move marks a novelty. After a move number, it is a knight split from its square. */
static bool is_novelty(const PgnLexer *s, Slice word)
{
    static const char *const novelties[] = {"N", "TN", NULL};
    return s->line.count && is_one_of(word, novelties) &&
           bytes_trim(s->lexed->text.start, word.start)[-1] != '.';
}

/* The bytes of a blank, a full stop, a byte order mark, a no-break or wide space, or an ellipsis;
 * or 0. */
static inline int gap_length(const char *at)
{
    if (bytes_is_blank(*at) || *at == '.')
        return 1;
    if ((unsigned char)*at < 0x80)
        return 0;
    if (memcmp(at, "\xef\xbb\xbf", 3) == 0 || memcmp(at, "…", 3) == 0 ||
        memcmp(at, "\xe3\x80\x80", 3) == 0)
        return 3;
    return memcmp(at, "\xc2\xa0", 2) == 0 ? 2 : 0;
}

static bool is_punctuation(char c)
{
    return c == '{' || c == '}' || c == '(' || c == ')' || c == '[' || c == ';' || c == '$';
}

/* Old PDN pads a short number after its sign: `9- 6`. */
static bool is_padding(const PgnLexer *s, const char *start, const char *at)
{
    return s->game->notation.style == MOVES_AS_PDN && at[0] == ' ' && at - start > 1 &&
           (at[-1] == '-' || at[-1] == 'x') && strchr("0123456789", at[-2]) && at[1] > '0' &&
           at[1] <= '9';
}

/* WXF writes a sideways move with a full stop: `C2.5`. */
static bool is_sideways_sign(const PgnLexer *s, const char *start, const char *at)
{
    return s->game->notation.wxf && at - start == 2 && *at == '.' &&
           !isdigit((unsigned char)*start) && isdigit((unsigned char)at[1]);
}

static Slice word_at(const PgnLexer *s, const char *start)
{
    const char *at = start;
    do
        at += memcmp(at, "e.p.", 4) == 0 ? 4 : 1;
    while (!is_punctuation(*at) &&
           (!gap_length(at) || is_padding(s, start, at) || is_sideways_sign(s, start, at)));
    return slice_between(start, at);
}

static const char *first_tag_line(const char *at, const char *end)
{
    while ((at = bytes_line_end(at, end)) < end)
        if (pgn_tag_starts_at(at = bytes_skip_blanks(at, end), true))
            return at;
    return NULL;
}

/* Comments do not nest. See PGN_LOOKAHEAD for one that is left open. */
static const char *skip_comment(PgnLexer *s, const char *open)
{
    const char *close = bytes_find(open + 1, s->end, '}', '{');
    if (*close == '}' && close - open < PGN_LOOKAHEAD)
        return close + 1;
    const char *tag = NULL;
    for (const char *from = open;; from = close, close = bytes_find(close + 1, s->end, '}', '{')) {
        tag = first_tag_line(from, close);
        if (*close == '}' && (!tag || close - tag < PGN_LOOKAHEAD))
            return close + 1;
        if (tag || close == s->end)
            break;
    }
    set_error(s, open, "a comment is not closed");
    s->in_moves = true;
    return tag ? tag : s->end;
}

static const char *skip_variation(PgnLexer *s, const char *open)
{
    const char *at = open;
    for (size_t depth = 0; at < s->end && !pgn_tag_starts_at(at, true);
         at += strcspn(at, "(){;[")) {
        depth += (size_t)((*at == '(') - (*at == ')'));
        if (depth == 0)
            return at + 1;
        at = *at == '{' ? skip_comment(s, at) : *at == ';' ? bytes_line_end(at, s->end) : at + 1;
    }
    set_error(s, open, "a variation is not closed");
    return at < s->end ? at : s->end;
}

static void remember_tag(LexedGame *lexed, const Tag *tag)
{
    int initial = *tag->name.start | 0x20;
    if (initial == 'f' && slice_is_any_case(tag->name, "FEN"))
        lexed->fen = tag->value;
    else if (initial == 'v' && slice_is_any_case(tag->name, "Variant"))
        lexed->variant = tag->value;
    else if (initial == 'g' && slice_is_any_case(tag->name, "GameType"))
        lexed->game_type = tag->value;
}

/* Is this the start of a tag that is neither remembered nor the game's first again? */
static bool is_ordinary_tag(const PgnLexer *s, const char *at)
{
    return at[0] == '[' && at[1] >= 'A' && at[1] <= 'Z' && at[1] != 'F' && at[1] != 'G' &&
           at[1] != 'V' &&
           (at[1] != s->first_tag.start[0] ||
            (at[2] != s->first_tag.start[1] && s->first_tag.length > 1));
}

/* From the end of one tag, steps over the lines that hold one ordinary, well-formed tag each. Most
 * tags are such, and need not be parsed. */
static const char *skip_ordinary_tags(const PgnLexer *s, const char *at)
{
    for (const char *line; *(line = at + (*at == '\r')) == '\n' && is_ordinary_tag(s, line + 1);) {
        const char *close = bytes_find(line + 1, s->end, ']', '\n');
        if (*close != ']' || close[-1] != '"' || close[-2] == ' ' || close[-2] == '\\')
            break;
        at = close + 1;
    }
    return at;
}

/* Gives NULL for a tag that belongs to the next game. */
static const char *take_tag(PgnLexer *s, const char *at)
{
    LexedGame *lexed = s->lexed;
    Tag tag;
    if (s->in_moves || s->line.count)
        return NULL;
    const char *after = pgn_tag_parse(at, s->end, &tag);
    if (!lexed->tagged) {
        lexed->tagged = true;
        lexed->text.start = at;
        s->first_tag = tag.name;
    } else if (slice_equals(tag.name, s->first_tag)) {
        return NULL;
    }
    if (after) {
        remember_tag(lexed, &tag);
        return skip_ordinary_tags(s, after);
    }
    set_error(s, at, "a tag is not closed");
    lexed->rejected = true;
    return bytes_line_end(at, s->end);
}

/* A word with ASCII dashes and no glyph at its end. Most words are that already. */
static Slice plain_word(Slice word, MoveText text)
{
    for (size_t i = 0; i < word.length; i++)
        if ((signed char)word.start[i] <= ' ')
            return move_plain_text(word.start, word.length, text) ? slice_of(text) : word;
    return word;
}

/* PDN may have spaces around a move's sign: `11 - 15`, or `9x18 x 25`. The square before the sign
 * has been taken already, for a move number or as the end of the last move. Given the word that
 * starts with the sign, this gives the whole move; and any other word as it is. */
static Slice join_spaced_move(PgnLexer *s, Slice word, Slice plain)
{
    const char *game = s->lexed->text.start, *start = bytes_trim(game, word.start);
    const char *next = slice_end(word) + strspn(slice_end(word), " \t");
    if (start == game || !isdigit((unsigned char)start[-1]) ||
        !isdigit((unsigned char)(plain.length > 1 ? plain.start[1] : *next)))
        return word;
    Token last = s->line.count ? s->line.tokens[s->line.count - 1] : (Token){0};
    if (game + last.offset + last.length == start) {
        if (*plain.start != 'x')
            return word;
        start = game + s->line.tokens[--s->line.count].offset;
    }
    while (start > game && isdigit((unsigned char)start[-1]))
        start--;
    return slice_between(start, slice_end(plain.length > 1 ? word : word_at(s, next)));
}

/* A star right after a move is an annotation in PDN, but it is the result if the game ends
 * there. */
static bool ends_with_star_result(const PgnLexer *s, Slice word)
{
    if (slice_end(word)[-1] != '*')
        return false;
    const char *next = bytes_skip_blanks(slice_end(word), s->end);
    return next == s->end || *next == '[' || (memcmp(next, "1.", 2) == 0 && next[2] != '.');
}

static const char *take_word(PgnLexer *s, const char *at)
{
    MoveText text;
    Slice word = word_at(s, at), plain = plain_word(word, text);
    if (s->game->notation.style == MOVES_AS_PDN && (*plain.start == '-' || *plain.start == 'x')) {
        word = join_spaced_move(s, word, plain);
        plain = plain_word(word, text);
    }
    if (is_result(s->game, plain)) {
        s->lexed->result = word;
    } else if (is_annotation(plain) || is_novelty(s, word)) {
        return visit_element(s, PGN_ANNOTATION, at, slice_end(word));
    } else if (*at == ')' || *at == '}') {
        set_error(s, at, *at == ')' ? "this ) closes no variation" : "this } closes no comment");
        word.length = 1;
    } else if (ends_with_star_result(s, word)) {
        take_move(s, (Slice){word.start, word.length - 1});
        s->lexed->result = (Slice){slice_end(word) - 1, 1};
    } else {
        take_move(s, word);
    }
    s->in_moves = true;
    return slice_end(word);
}

/* Takes what stands at `at`, which is no gap. Gives NULL where the next game starts. */
static const char *take_element(PgnLexer *s, const char *at, bool opens_line)
{
    if (*at == '{')
        return visit_element(s, PGN_COMMENT, at, skip_comment(s, at));
    if (*at == '[' && pgn_tag_starts_at(at, false))
        return take_tag(s, at);
    if (*at == ';' || (opens_line && bytes_opens_line_comment(*at)))
        return visit_element(s, PGN_COMMENT, at, bytes_line_end(at, s->end));
    if (*at != '(')
        return take_word(s, at);
    s->in_moves = true;
    return visit_element(s, PGN_VARIATION, at, skip_variation(s, at));
}

/* A game past the limit is still read to its end, over the moves that were kept. */
static void enforce_ply_limit(PgnLexer *s)
{
    if (s->line.count <= MAIN_LINE_MAX)
        return;
    s->line.count = 0;
    s->lexed->error = NULL;
    set_error(s, s->lexed->text.start, "the game has more than 20,000 plies");
    s->lexed->rejected = true;
}

static bool is_before_tag(const char *at)
{
    return bytes_is_blank(at[0]) && at[1 + (at[0] == '\r' && at[1] == '\n')] == '[';
}

static const char *take_game(PgnLexer *s, const char *at, bool opens_line)
{
    while (!s->lexed->result.length) {
        for (int gap; at < s->end && (gap = gap_length(at)); at += gap)
            opens_line |= *at == '\n';
        const char *after = at < s->end ? take_element(s, at, opens_line) : NULL;
        if (!after)
            break;
        at = s->lexed->result.length || is_before_tag(after) ? after : take_cached_moves(s, after);
        opens_line = at[-1] == '\n';
        enforce_ply_limit(s);
    }
    return at < s->end ? at : s->end;
}

/* In SAN, a final `0-0` is castling, unless the Result tag says the same or it is the first move
 * from the initial position. Then it is the result of a double forfeit. */
static void take_double_forfeit(PgnLexer *s)
{
    Slice forfeit = slice_of("0-0");
    LexedGame *lexed = s->lexed;
    MoveText text;
    Slice word = pgn_lexer_move(lexed, s->line.count - 1);
    if (!slice_equals(plain_word(word, text), forfeit))
        return;
    Slice tag = pgn_tag_find(lexed->text, "Result");
    if ((s->line.count == 1 && !lexed->fen.length) ||
        (tag.length && slice_equals(plain_word(tag, text), forfeit))) {
        lexed->result = word;
        s->line.count--;
    }
}

bool pgn_lexer_next(PgnLexer *lexer, const char **at, const char *end, LexedGame *lexed)
{
    lexer->end = end;
    lexer->lexed = lexed;
    while ((*at = bytes_skip_blanks(*at, end)) < end) {
        *lexed = (LexedGame){
            .text.start = *at, .patterns = lexer->line.patterns, .tokens = lexer->line.tokens};
        lexer->in_moves = false;
        lexer->line.count = 0;
        const char *after = **at == '[' ? *at : take_cached_moves(lexer, *at);
        *at = take_game(lexer, after, after == *at || after[-1] == '\n');
        lexed->text.length = (size_t)(*at - lexed->text.start);
        if (!lexed->result.length && lexer->line.count)
            take_double_forfeit(lexer);
        if (!lexed->error)
            lexed->ply_count = lexer->line.count;
        lexer->line.tokens[lexed->ply_count] = (Token){0};
        if (lexed->tagged || lexed->ply_count || lexed->error)
            return true;
    }
    return false;
}
