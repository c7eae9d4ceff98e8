/* Describes moves and notes in English. A move's effects are found by comparing the boards before
 * and after it, so this works for any game. */
#ifndef WYL_EXPLAIN_PHRASE_H
#define WYL_EXPLAIN_PHRASE_H

#include "compiler/explain/variation.h"

/* A move, and what it drops, captures, flips or promotes to: "Nxd4, which takes the queen on d4".
 */
const char *phrase_move(Arena *arena, const Rules *rules, const Word *state, const Move *move);

/* "the knight on f3", or with its side "the black knight on f3"; "f3" if it is empty. */
const char *phrase_square(Arena *arena, const Game *game, const Word *state, int square,
                          bool with_side);

/* "a knight on f3", whatever stands there. */
const char *phrase_piece_on(Arena *arena, const Game *game, int piece, int square);

/* The noun after "a" or "an". */
const char *phrase_with_article(Arena *arena, const char *noun);

/* "there is check from the black knight on f3 to the white king on g1". */
const char *phrase_note(Arena *arena, const Game *game, const Word *state, const Move *answer);

/* "a, b and c", with `last` for "and". A long list ends in a count of the rest. */
const char *phrase_list(Arena *arena, const char *const *items, int count, const char *last);

/* The phrase with a capital and a full stop. */
const char *phrase_sentence(Arena *arena, const char *phrase);

#endif
