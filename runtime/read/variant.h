/* Detects games that were played under other rules, such as Chess960. */
#ifndef WYL_RUNTIME_READ_VARIANT_H
#define WYL_RUNTIME_READ_VARIANT_H

#include "runtime/error_text.h"
#include "runtime/read/record.h"

/* Checks the values of the Variant and GameType tags, which may be empty. Returns the one that
 * names other rules, and sets the message; or NULL. */
const char *variant_foreign(const Game *game, Slice variant, Slice game_type, ErrorText *error);

/* Words to add to the error about the move at a ply, if it points to other rules that no tag names;
 * otherwise an empty string. */
const char *variant_hint(const Rules *rules, const Record *record, int ply);

#endif
