/* The runs of familiar moves that make up most of a game are left to known.c. This file takes
 * whatever that stops at, one element at a time. */
#include "runtime/read/score.h"

#include "runtime/memory.h"
#include "runtime/notation/move.h"
#include "runtime/read/bytes.h"
#include "runtime/read/tags.h"

#include <stdlib.h>

struct Scorer {
    const Game *game;
    const char *end;
    Score *score;
    Slice first_tag;
    bool in_moves;
    KnownMoves known;
    MainLine line;
};

Scorer *score_open(const Game *game)
{
    Scorer *scorer = memory_new(1, sizeof *scorer);
    scorer->game = game;
    known_start(&scorer->known);
    return scorer;
}

void score_close(Scorer *scorer)
{
    free(scorer);
}

/* Keeps the first fault, and the moves before it. */
static void fault(Scorer *s, const char *at, const char *what)
{
    Score *score = s->score;
    if (score->fault)
        return;
    score->fault = what;
    score->fault_at = at;
    score->ply_count = s->line.count;
}

static const char *take_known_moves(Scorer *s, const char *at)
{
    return known_take(&s->known, at, s->end, s->score->text.start, &s->line);
}

static bool parse_word(const Game *game, Slice word, Phrase *phrase)
{
    MoveText copy;
    if (word.length >= sizeof copy)
        return false;
    *(char *)mempcpy(copy, word.start, word.length) = '\0';
    return pattern_parse(game, copy, phrase);
}

bool score_is_move(const Game *game, Slice word)
{
    Phrase phrase;
    return parse_word(game, word, &phrase);
}

Pattern score_pattern(const Game *game, Slice word)
{
    Phrase phrase;
    bool suffices = parse_word(game, word, &phrase) && pattern_suffices(&phrase);
    return suffices ? phrase.pattern : (Pattern){.first = PATTERN_NONE};
}

static void take_move(Scorer *s, Slice word)
{
    Pattern pattern = score_pattern(s->game, word);
    if (pattern.first != PATTERN_NONE || score_is_move(s->game, word))
        known_add(&s->known, word, pattern);
    s->line.patterns[s->line.count] = pattern;
    s->line.tokens[s->line.count++] =
        (Token){(uint32_t)(word.start - s->score->text.start), (uint32_t)word.length};
}

static bool is_one_of(Slice word, const char *const *words)
{
    for (; *words; words++)
        if (**words == *word.start && strlen(*words) == word.length &&
            memcmp(*words, word.start, word.length) == 0)
            return true;
    return false;
}

static bool is_result(const Game *game, Slice word)
{
    static const char *const results[] = {"1-0",     "0-1", "1/2-1/2",   "*",   "1/2",
                                          "½-½",     "1–0", "0–1",       "½–½", "1:0",
                                          "1/2–1/2", "0:1", "\xbd-\xbd", NULL};
    static const char *const points[] = {"2-0", "0-2", "1-1", "0-0", NULL};
    return is_one_of(word, results) ||
           (game->notation.style != MOVES_AS_SAN && is_one_of(word, points));
}

static bool consists_of(Slice word, const char *characters)
{
    return strspn(word.start, characters) >= word.length;
}

/* A move number, a glyph such as `$1` or `+-`, or a remark on the move before. */
static bool is_aside(Slice word)
{
    static const char *const null_moves[] = {"--", NULL};
    static const char *const asides[] = {"e.p.", "ep", "±", "∓", "⩲", "⩱", "∞", NULL};
    Slice number = {word.start + (*word.start == '$'), word.length - (*word.start == '$')};
    return consists_of(number, "0123456789") || is_one_of(word, asides) ||
           (consists_of(word, "!?+-=/#~") && !is_one_of(word, null_moves));
}

/* The bytes of a blank, a full stop, a byte order mark, a no-break space or an ellipsis; or 0. */
static int gap_length(const char *at)
{
    if (bytes_is_blank(*at) || *at == '.')
        return 1;
    if ((unsigned char)*at < 0x80)
        return 0;
    if (memcmp(at, "\xef\xbb\xbf", 3) == 0 || memcmp(at, "…", 3) == 0)
        return 3;
    return memcmp(at, "\xc2\xa0", 2) == 0 ? 2 : 0;
}

static bool is_punctuation(char c)
{
    return c == '{' || c == '}' || c == '(' || c == ')' || c == '[' || c == ';' || c == '$';
}

bool score_ends_in_result(const Game *game, Slice text)
{
    const char *end = text.start + text.length, *at = end;
    while (at > text.start && !gap_length(at - 1) && !is_punctuation(at[-1]))
        at--;
    return at < end && is_result(game, (Slice){at, (size_t)(end - at)});
}

/* Old PDN pads a short number after its sign: `9- 6`. */
static bool is_padding(const Scorer *s, const char *start, const char *at)
{
    return s->game->notation.style == MOVES_AS_PDN && at[0] == ' ' && at - start > 1 &&
           (at[-1] == '-' || at[-1] == 'x') && strchr("0123456789", at[-2]) && at[1] > '0' &&
           at[1] <= '9';
}

static Slice word_at(const Scorer *s, const char *start)
{
    const char *at = start;
    do
        at += memcmp(at, "e.p.", 4) == 0 ? 4 : 1;
    while (!is_punctuation(*at) && (!gap_length(at) || is_padding(s, start, at)));
    return (Slice){start, (size_t)(at - start)};
}

static const char *first_tag_line(const char *at, const char *end)
{
    while ((at = bytes_line_end(at, end)) < end)
        if (tags_start_at(at = bytes_skip_blanks(at, end), true))
            return at;
    return NULL;
}

/* Comments do not nest. See SCORE_LOOKAHEAD for one that is left open. */
static const char *skip_comment(Scorer *s, const char *open)
{
    const char *close = bytes_find(open + 1, s->end, '}', '{');
    if (*close == '}' && close - open < SCORE_LOOKAHEAD)
        return close + 1;
    const char *tag = NULL;
    for (const char *from = open;; from = close, close = bytes_find(close + 1, s->end, '}', '{')) {
        tag = first_tag_line(from, close);
        if (*close == '}' && (!tag || close - tag < SCORE_LOOKAHEAD))
            return close + 1;
        if (tag || close == s->end)
            break;
    }
    fault(s, open, "a comment is not closed");
    s->in_moves = true;
    return tag ? tag : s->end;
}

static const char *skip_variation(Scorer *s, const char *open)
{
    const char *at = open;
    for (size_t depth = 0; at < s->end && !tags_start_at(at, true); at += strcspn(at, "(){;[")) {
        depth += (size_t)((*at == '(') - (*at == ')'));
        if (depth == 0)
            return at + 1;
        at = *at == '{' ? skip_comment(s, at) : *at == ';' ? bytes_line_end(at, s->end) : at + 1;
    }
    fault(s, open, "a variation is not closed");
    return at < s->end ? at : s->end;
}

static bool repeats_first_tag(const Scorer *s, const Tag *tag)
{
    return *tag->name.start == *s->first_tag.start && tag->name.length == s->first_tag.length &&
           memcmp(tag->name.start, s->first_tag.start, tag->name.length) == 0;
}

static void heed_tag(Score *score, const Tag *tag)
{
    int initial = *tag->name.start | 0x20;
    if (initial == 'f' && tags_named(tag, "FEN"))
        score->fen = tag->value;
    else if (initial == 'v' && tags_named(tag, "Variant"))
        score->variant = tag->value;
    else if (initial == 'g' && tags_named(tag, "GameType"))
        score->game_type = tag->value;
}

/* Gives NULL for a tag that belongs to the next game. */
static const char *take_tag(Scorer *s, const char *at)
{
    Score *score = s->score;
    Tag tag;
    if (s->in_moves || s->line.count)
        return NULL;
    const char *after = tags_parse(at, s->end, &tag);
    if (!score->tagged) {
        score->tagged = true;
        score->text.start = at;
        s->first_tag = tag.name;
    } else if (repeats_first_tag(s, &tag)) {
        return NULL;
    }
    if (after) {
        heed_tag(score, &tag);
        return after;
    }
    fault(s, at, "a tag is not closed");
    score->refused_whole = true;
    return bytes_line_end(at, s->end);
}

static const char *take_word(Scorer *s, const char *at)
{
    Slice word = word_at(s, at);
    if (is_result(s->game, word)) {
        s->score->has_result = true;
    } else if (is_aside(word)) {
        return at + word.length;
    } else if (*at == ')' || *at == '}') {
        fault(s, at, *at == ')' ? "this ) closes no variation" : "this } closes no comment");
        word.length = 1;
    } else {
        take_move(s, word);
    }
    s->in_moves = true;
    return at + word.length;
}

/* Takes what stands at `at`, which is no gap. Gives NULL where the next game starts. */
static const char *take_element(Scorer *s, const char *at, bool opens_line)
{
    if (*at == '{')
        return skip_comment(s, at);
    if (*at == '[' && tags_start_at(at, false))
        return take_tag(s, at);
    if (*at == ';' || (opens_line && bytes_opens_remark(*at)))
        return bytes_line_end(at, s->end);
    if (*at != '(')
        return take_word(s, at);
    s->in_moves = true;
    return skip_variation(s, at);
}

/* A game past the limit is still read to its end, over the moves that were kept. */
static void hold_to_limit(Scorer *s)
{
    if (s->line.count <= MAIN_LINE_MAX)
        return;
    s->line.count = 0;
    s->score->fault = NULL;
    fault(s, s->score->text.start, "the game has more than 20,000 plies");
    s->score->refused_whole = true;
}

static bool is_before_tag(const char *at)
{
    return bytes_is_blank(at[0]) && at[1 + (at[0] == '\r' && at[1] == '\n')] == '[';
}

static const char *take_game(Scorer *s, const char *at, bool opens_line)
{
    while (!s->score->has_result) {
        for (int gap; at < s->end && (gap = gap_length(at)); at += gap)
            opens_line |= *at == '\n';
        const char *after = at < s->end ? take_element(s, at, opens_line) : NULL;
        if (!after)
            break;
        at = s->score->has_result || is_before_tag(after) ? after : take_known_moves(s, after);
        opens_line = at[-1] == '\n';
        hold_to_limit(s);
    }
    return at < s->end ? at : s->end;
}

bool score_next(Scorer *scorer, const char **at, const char *end, Score *score)
{
    scorer->end = end;
    scorer->score = score;
    while ((*at = bytes_skip_blanks(*at, end)) < end) {
        *score = (Score){
            .text.start = *at, .patterns = scorer->line.patterns, .tokens = scorer->line.tokens};
        scorer->in_moves = false;
        scorer->line.count = 0;
        *at = take_game(scorer, *at, true);
        score->text.length = (size_t)(*at - score->text.start);
        if (!score->fault)
            score->ply_count = scorer->line.count;
        scorer->line.tokens[score->ply_count] = (Token){0};
        if (score->tagged || score->ply_count || score->fault)
            return true;
    }
    return false;
}
