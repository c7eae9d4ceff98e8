/* This folder converts between text and states or moves: position.h for FEN, EPD and SFEN, and
 * move.h for SAN, UCI, USI, WXF and PDN. It assumes a Game whose `notation` rules were resolved by
 * notation_resolve, and works on one position or move at a time; files are read in runtime/read/.
 */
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
 * A repeated key adds a value if notation_key_is_list says so; otherwise the later wins. */
bool notation_resolve(Game *game, const NotationSetting *settings, size_t count,
                      NotationError *error);

/* Does this setting change how a rule writes a square or a material? */
bool notation_key_affects_rules(const Game *game, const NotationSetting *setting);

/* May its key have several values? */
bool notation_key_is_list(const Game *game, const NotationSetting *setting);

/* Do two settings set the same thing, although they may be in rules of different formats? */
bool notation_same_key(const Game *game, const NotationSetting *a, const NotationSetting *b);

/* The label of a file or a rank, counted from 0. Each returns `name`. */
const char *notation_file_name(const Game *game, int file, Name name);
const char *notation_rank_name(const Game *game, int rank, Name name);

/* A square's name in this game (`e4`, `7g`, `22`), and the square of a name or -1. */
void notation_square_name(const Game *game, int square, Name name);
int notation_square(const Game *game, const char *name);

/* The name of a square, piece or direction. A square's is written to `buffer`. */
const char *notation_value_name(const Game *game, Sort sort, int value, Name buffer);

/* The same for the text of a rule, where the first square is `a1` unless squares are numbered. */
const char *notation_name_in_rules(const Game *game, Sort sort, int value, Name buffer);

/* Reads either side's symbol from the start of `*text` and steps past it, or returns PIECE_NONE. */
int notation_take_piece(const Game *game, const char **text);

/* Reads a square's name from the start of `*text` and steps past it, or returns -1. */
int notation_take_square(const Game *game, const char **text);

#endif
