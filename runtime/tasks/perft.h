/* Perft: the number of sequences of legal moves of a given length. */
#ifndef WYL_RUNTIME_TASKS_PERFT_H
#define WYL_RUNTIME_TASKS_PERFT_H

#include "runtime/host.h"
#include "runtime/rules_source.h"

/* Counts from a position, or for NULL from the start. `division`, unless NULL, gets each first move
 * with its count, which needs PART_PROOF and a depth of 1 or more. False after an error. */
bool perft_count(RulesSource rules, const char *position, int depth, FILE *division,
                 uint64_t *count, const Host *host);

#endif
