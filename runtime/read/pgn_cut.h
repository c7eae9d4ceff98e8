/* Finds game boundaries in PGN and PDN, at which the text can be split without changing how it is
 * read. Each function returns the length of the first part, or 0. The text must be padded; see
 * runtime/read/bytes.h. */
#ifndef WYL_RUNTIME_READ_PGN_CUT_H
#define WYL_RUNTIME_READ_PGN_CUT_H

#include "runtime/read/pgn_lexer.h"

/* The whole games at the start of a text that breaks off. With `final`, no more will come. */
size_t pgn_cut(PgnLexer *lexer, Slice text, bool final);

/* All of a text that ends with a game's result and a line end. */
size_t pgn_cut_after_result(PgnLexer *lexer, Slice text);

/* Up to where the next game seems to start, in a text that starts in the middle of one. */
size_t pgn_cut_first(Slice text);

#endif
