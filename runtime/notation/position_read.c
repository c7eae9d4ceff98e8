/* Runs the parser that generated headers also contain, and turns its error codes into messages. */
#include "runtime/notation/position.h"

#include "runtime/state.h"

#include <string.h>

#include "runtime/notation/spelling_text.inc"

#include "runtime/notation/notation.h"
#include "runtime/notation/spelling_read.inc"

static bool explain(const Game *game, const SpellingReader *r, ErrorText *error)
{
    const Spelling *s = r->spelling;
    Name word;
    size_t length = strcspn(r->at, r->error == SPELLING_BAD_HAND ? " \t\r\n]" : " \t\r\n/:,;=");
    notation_excerpt(r->at, length ? length : !spelling_is_end(*r->at), word);
    switch (r->error) {
    case SPELLING_NO_PIECE:
        return error_text_set(error, "no piece of %s is written \"%s\"", game->name,
                              *r->at & 0x80 ? word : notation_excerpt(r->at, 1, word));
    case SPELLING_NO_SIDE:
        return error_text_set(error, "expected the letter of a side, %c or %c", s->sides[0],
                              s->sides[1]);
    case SPELLING_NO_SQUARE:
        return *word ? error_text_set(error, "there is no square %s", word)
                     : error_text_set(error, "a square is missing at the end");
    case SPELLING_LONG_RANK:
    case SPELLING_SHORT_RANK:
        return error_text_set(error, "rank %s has %s than %d squares",
                              notation_rank_name(game, r->detail - 1, word),
                              r->error == SPELLING_LONG_RANK ? "more" : "fewer", s->files);
    case SPELLING_RANK_COUNT:
        return error_text_set(error, "expected %d ranks with / between them", s->ranks);
    case SPELLING_NOT_PLAYED_ON:
    case SPELLING_TWICE:
        return error_text_set(error, "square %s is %s",
                              notation_value_name(game, SORT_SQUARE, r->detail, word),
                              r->error == SPELLING_TWICE ? "used twice" : "not played on");
    case SPELLING_BAD_CASTLING:
        return error_text_set(error, "the castling field cannot hold \"%s\"", word);
    case SPELLING_BAD_NUMBER:
        return error_text_set(error, "bad number at \"%s\"", word);
    case SPELLING_BAD_HAND:
        return error_text_set(error, "a hand in %s cannot hold \"%s\"", game->name, word);
    case SPELLING_NO_EXTRA:
        return error_text_set(error, "%s has no flag or counter \"%s\"", game->name, word);
    default:
        return *word ? error_text_set(error, "unexpected \"%s\"", word)
                     : error_text_set(error, "the position ends too soon");
    }
}

static bool parse(SpellingReader *r, const Game *game, const char *text, Word *state,
                  int *move_number, ErrorText *error)
{
    const Spelling *s = &game->notation.spelling;
    if (spelling_read(r, s, text, state)) {
        if (move_number)
            *move_number = r->move_number;
        return true;
    }
    const char *separators = s->pdn ? ":\n" : "/\n";
    if (s->ranks > 1 && text[strcspn(text, separators)] != separators[0])
        return error_text_set(error, "not a position of %s, which looks like %.200s", game->name,
                              game->start);
    return explain(game, r, error);
}

bool position_parse(const Game *game, const char *text, Word *state, int *move_number,
                    ErrorText *error)
{
    SpellingReader r;
    return parse(&r, game, text, state, move_number, error);
}

typedef struct {
    const Rules *rules;
    const Word *state;
    int failed; /* as Rules.invalid gives it */
} Validation;

static void validate(void *context)
{
    Validation *validation = context;
    validation->failed = validation->rules->invalid(validation->state);
}

bool position_check(const Rules *rules, const Word *state, ErrorText *error)
{
    Validation validation = {rules, state, 0};
    Limit limit = rules_protect(rules, validate, &validation);
    if (limit)
        return error_text_set(error, "%s", limit_message(limit));
    return !validation.failed || error_text_set(error, "illegal position: the rules demand that %s",
                                                rules->game->validity_rules[validation.failed - 1]);
}

bool position_read(const Rules *rules, const char *text, Word *state, int *move_number,
                   ErrorText *error)
{
    SpellingReader r;
    State written;
    if (!parse(&r, rules->game, text, written, move_number, error))
        return false;
    rules->settle(written, state);
    if (spelling_lost_rights(&r, written, state))
        return error_text_set(error, "these castling rights are not possible in %s (Chess960?)",
                              rules->game->name);
    return position_check(rules, state, error);
}
