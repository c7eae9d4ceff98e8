/* Converts a record, however loosely its PGN was written, to a PgnGame. */
#ifndef WYL_EXPLAIN_PGN_IMPORT_H
#define WYL_EXPLAIN_PGN_IMPORT_H

#include "compiler/explain/pgn_game.h"
#include "runtime/read/pgn_lexer.h"

/* Adds a record's tags, except SetUp and FEN, which are written from the parsed position. */
void pgn_import_tags(PgnGame *game, const Record *record);

/* Adds the start of a record that has been replayed, and its moves, comments and variations from
 * ply 0 on. A line ends at its first error, and the rest of its text becomes a comment. */
void pgn_import_moves(PgnGame *game, PgnLexer *lexer, const Record *record);

#endif
