/* From the text of a game, as loosely as wyl reads it, to a PgnGame. */
#ifndef WYL_SHOW_PGN_IMPORT_H
#define WYL_SHOW_PGN_IMPORT_H

#include "compiler/show/pgn_game.h"
#include "runtime/read/score.h"

/* Gives an empty game the tags, moves, comments and variations of a Sighting's record. A line ends
 * at its first fault or bad move, and the rest of its text becomes a comment. */
void pgn_import(PgnGame *game, Scorer *scorer, Slice record);

#endif
