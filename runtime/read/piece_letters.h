/* SAN in other languages, which must not be taken for English: Dutch `Pf3` is a knight's move, and
 * French `Rf1` a king's. */
#ifndef WYL_RUNTIME_READ_PIECE_LETTERS_H
#define WYL_RUNTIME_READ_PIECE_LETTERS_H

#include "runtime/game.h"

/* Is this a move whose piece, or promotion, has a letter of another language? */
bool piece_letter_is_foreign(const Game *game, const char *move);

#endif
