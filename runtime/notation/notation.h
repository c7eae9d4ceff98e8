/* How a game's positions and moves are spelled. The formats (FEN, SAN, PDN) belong to the readers;
 * a game's `notation` rules map them to its own pieces, slots, flags and counters. */
#ifndef WYL_RUNTIME_NOTATION_H
#define WYL_RUNTIME_NOTATION_H

#include "runtime/limits.h"

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#include "runtime/notation/spelling.inc"

struct Game;

typedef enum { MOVES_AS_SQUARES, MOVES_AS_SAN, MOVES_AS_PDN } MoveStyle;

/* The slots of one action that its text speaks of. Each is -1 where the action has none. */
typedef struct {
    int piece, from, to, capture, promotion, set;
} Roles;

/* Plain data, with no pointer. */
typedef struct {
    /* For each action, the two slots that a Pattern gives: (piece, to) under SAN, (from, to)
     * otherwise. An action that lacks one has -1 there, and matches whatever is given. */
    int find_slots[ACTION_MAX][2];

    Spelling spelling;
    char letters[PIECE_MAX][2];   /* by piece and side; 0 for PDN's unlettered piece */
    uint16_t numbers[SQUARE_MAX]; /* PDN's, by square */
    int castling, en_passant;     /* FEN's flags, or -1 */

    MoveStyle style;
    Roles roles[ACTION_MAX];
    uint16_t origins[SQUARE_MAX]; /* each square's part of a key; see pattern.h */
    int unlettered, castler;      /* SAN's pieces; PIECE_NONE where there is none */
    int check;                    /* the note that SAN marks with `+`, or -1 */
    Name variant, game_type;      /* what the Variant and GameType tags must say, if not empty */
} Notation;

/* Why some text was refused, as a phrase that can follow `error: `. */
typedef struct {
    char text[4 * MESSAGE_MAX];
} ErrorText;

/* Sets the cause, and returns false. */
__attribute__((format(printf, 2, 3))) bool error_text_set(ErrorText *cause, const char *format,
                                                          ...);

/* Copies the start of a user's text for a message, with `?` for each control character. */
const char *notation_excerpt(const char *text, size_t length, Name excerpt);

/* Copies text with a hyphen for each of a word processor's dashes, and a NUL after it. Returns the
 * new length, which is never greater. */
size_t notation_plain_dashes(const char *text, size_t length, char *plain);

/* One `key = value` of a `notation FORMAT` rule. */
typedef struct {
    const char *format, *key, *value;
} NotationSetting;

typedef struct {
    int setting; /* the one at fault, or -1 where one is missing */
    char message[2 * MESSAGE_MAX];
} NotationError;

/* Fills `game->notation`, given the rest of the game, laid out. With no settings it chooses
 * defaults. Of two settings for one key, the later holds. */
bool notation_resolve(struct Game *game, const NotationSetting *settings, size_t count,
                      NotationError *error);

/* A square's name in this game (`e4`, `22`), and the square of a name or -1. */
void notation_square_name(const struct Game *game, int square, Name name);
int notation_square(const struct Game *game, const char *name);

/* Reads a square's name from the start of `*text` and steps past it, or returns -1. */
int notation_take_square(const struct Game *game, const char **text);

#endif
