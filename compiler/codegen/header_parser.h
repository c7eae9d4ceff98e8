/* The position parser of a generated header. */
#ifndef WYL_CODEGEN_HEADER_PARSER_H
#define WYL_CODEGEN_HEADER_PARSER_H

#include "compiler/codegen/c_writer.h"
#include "runtime/game.h"

/* Writes `@game_parse`, which needs the position type and the private `settle` and `invalid`. It
 * also defines `@game_read`, and names that begin with `@game_spelling` in either case. */
void header_emit_parser(CWriter *c, const Game *game, const char *prefix);

#endif
