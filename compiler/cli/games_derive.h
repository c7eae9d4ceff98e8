/* The games' half of `wyl derive`, which `wyl play` also starts with. */
#ifndef WYL_CLI_GAMES_DERIVE_H
#define WYL_CLI_GAMES_DERIVE_H

#include "compiler/cli/cli.h"
#include "compiler/play/criteria.h"

/* The position that `--from` gives, or the game's start. False after a message. */
bool cli_first_position(const Call *call, const Rules *rules, Word *state);

/* Derives criteria as `--depth` and `--seed` ask, for a file at `path` or for none. `game` is moves
 * or a file; with NULL it plays one. The call's engine must be open. False after a message. */
bool cli_regress(Call *call, const Program *program, const char *game, const char *path,
                 Regression *regression);

Status cli_games_derive(Call *call, const Program *program);

#endif
