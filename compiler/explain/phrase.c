#include "compiler/explain/phrase.h"

#include "compiler/explain/claim.h"
#include "runtime/memory.h"
#include "runtime/notation/notation.h"
#include "runtime/state.h"

#include <ctype.h>
#include <string.h>

enum { LIST_MAX = 8 };

const char *phrase_list(Arena *arena, const char *const *items, int count, const char *last)
{
    int shown = count > LIST_MAX ? LIST_MAX - 2 : count;
    Text text = {.arena = arena};
    for (int i = 0; i < shown; i++) {
        if (i > 0 && i + 1 == count)
            text_printf(&text, " %s ", last);
        else
            text_separate(&text, ", ");
        text_add(&text, items[i]);
    }
    if (shown < count)
        text_printf(&text, " %s %d more", last, count - shown);
    return text_string(&text);
}

const char *phrase_sentence(Arena *arena, const char *phrase)
{
    bool is_square = isdigit((unsigned char)phrase[1]); /* as in "g8 is attacked" */
    return arena_format(arena, "%c%s.", is_square ? *phrase : toupper((unsigned char)*phrase),
                        phrase + 1);
}

const char *phrase_square(Arena *arena, const Game *game, const Word *state, int square,
                          bool with_side)
{
    Name name;
    notation_square_name(game, square, name);
    int side = state_owner(game, state, square);
    if (side == NOBODY)
        return arena_format(arena, "%s", name);
    return arena_format(arena, "the %s%s%s on %s", with_side ? game->sides[side] : "",
                        with_side ? " " : "",
                        claim_words(arena, game->pieces[state_piece(game, state, square)]), name);
}

const char *phrase_with_article(Arena *arena, const char *noun)
{
    return arena_format(arena, "%s %s", strchr("aeiou", *noun) ? "an" : "a", noun);
}

const char *phrase_piece_on(Arena *arena, const Game *game, int piece, int square)
{
    Name name;
    notation_square_name(game, square, name);
    return arena_format(arena, "%s on %s",
                        phrase_with_article(arena, claim_words(arena, game->pieces[piece])), name);
}

const char *phrase_note(Arena *arena, const Game *game, const Word *state, const Move *answer)
{
    Event event = variation_event(game, EVENT_NOTE, state, answer);
    Text text = {.arena = arena};
    text_printf(&text, "there is %s", claim_words(arena, game->notes[answer->action].name));
    if (event.from >= 0)
        text_printf(&text, " from %s", phrase_square(arena, game, state, event.from, true));
    if (event.to >= 0)
        text_printf(&text, " %s %s", event.from >= 0 ? "to" : "at",
                    phrase_square(arena, game, state, event.to, true));
    return text.bytes;
}

/* The other side's pieces that a move takes, or else those that it turns into its own. */
static const char *describe_captures(Arena *arena, const Game *game, const Event *event,
                                     const Word *next, bool turned)
{
    const char **items = NULL;
    int count = 0, side = state_side(game, event->state);
    BITS_EACH (square, &game->squares) {
        int after = state_owner(game, next, square);
        if (state_owner(game, event->state, square) == !side && after != !side &&
            turned == (after == side && square != event->to))
            ARENA_PUSH(arena, items, count,
                       phrase_square(arena, game, event->state, square, false));
    }
    if (count == 0)
        return NULL;
    return arena_format(arena, "%s %s", turned ? "turns" : "takes",
                        count > 3 ? arena_format(arena, "%d pieces", count)
                                  : phrase_list(arena, items, count, "and"));
}

static const char *promotion(Arena *arena, const Game *game, const Event *event, const Word *next)
{
    int piece = event->from < 0 || event->to < 0 ? PIECE_NONE : state_piece(game, next, event->to);
    if (piece == PIECE_NONE || piece == state_piece(game, event->state, event->from) ||
        state_owner(game, event->state, event->to) == state_side(game, event->state))
        return NULL;
    return arena_format(arena, "makes a new %s", claim_words(arena, game->pieces[piece]));
}

/* The piece that a move brings onto the board, in a game with more than one kind. */
static const char *drop(Arena *arena, const Game *game, const Event *event, const Word *next)
{
    if (event->from >= 0 || event->to < 0 || !game_piece_planes(game) ||
        state_piece(game, event->state, event->to) != PIECE_NONE)
        return NULL;
    int piece = state_piece(game, next, event->to);
    return piece == PIECE_NONE
               ? NULL
               : arena_format(arena, "drops %s", phrase_piece_on(arena, game, piece, event->to));
}

const char *phrase_move(Arena *arena, const Rules *rules, const Word *state, const Move *move)
{
    const Game *game = rules->game;
    Event event = variation_event(game, EVENT_MOVE, state, move);
    State next;
    rules->apply(state, move, next);
    const char *effects[] = {
        drop(arena, game, &event, next), describe_captures(arena, game, &event, next, false),
        describe_captures(arena, game, &event, next, true), promotion(arena, game, &event, next)};
    Text text = {.arena = arena};
    text_add(&text, variation_move(arena, rules, state, move));
    for (int i = 0, count = 0; i < (int)COUNT_OF(effects); i++)
        if (effects[i])
            text_printf(&text, "%s %s", count++ ? " and" : ", which", effects[i]);
    return text.bytes;
}
