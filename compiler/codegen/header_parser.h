/* The position parser of a generated header: the runtime's own text, and one game's table. */
#ifndef WYL_CODEGEN_HEADER_PARSER_H
#define WYL_CODEGEN_HEADER_PARSER_H

#include "runtime/game.h"

#include <stdio.h>

/* Prints `<prefix><game>_read(reader, position, text)`, which checks syntax alone. The position's
 * type must be a struct of the state's words. Every other name starts with
 * `<prefix><game>_spelling`, in some case of that last word. */
void emit_parser(const Game *game, const char *prefix, FILE *out);

/* Prints an embedded file with `stem` before each of its own names. Those begin with `word` and an
 * underscore, or with that word capitalised. */
void emit_renamed(const char *path, const char *word, const char *stem, FILE *out);

#endif
