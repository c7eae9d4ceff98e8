/* This folder converts between text and states or moves: position.h for FEN and EPD, and move.h for
 * SAN, UCI and PDN. It assumes a Game whose `notation` rules were resolved by notation_resolve, and
 * works on one position or move at a time; files are read in runtime/read/. */
#ifndef WYL_RUNTIME_NOTATION_NOTATION_H
#define WYL_RUNTIME_NOTATION_NOTATION_H

#include "runtime/error_text.h"
#include "runtime/game.h"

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
    int setting; /* index of the wrong setting, or -1 if one is missing */
    char message[2 * MESSAGE_MAX];
} NotationError;

/* Fills `game->notation` from the settings and the rest of the game. Missing settings get defaults.
 * Of two settings with one key, the later wins. */
bool notation_resolve(Game *game, const NotationSetting *settings, size_t count,
                      NotationError *error);

/* A square's name in this game (`e4`, `22`), and the square of a name or -1. */
void notation_square_name(const Game *game, int square, Name name);
int notation_square(const Game *game, const char *name);

/* The name of a square, piece or direction. A square's is written to `buffer`. */
const char *notation_value_name(const Game *game, Sort sort, int value, Name buffer);

/* Reads a square's name from the start of `*text` and steps past it, or returns -1. */
int notation_take_square(const Game *game, const char **text);

#endif
