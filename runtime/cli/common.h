/* The options and the output of `test`, `scan`, `tag` and `perft`, which built programs have too.
 */
#ifndef WYL_RUNTIME_CLI_COMMON_H
#define WYL_RUNTIME_CLI_COMMON_H

#include "runtime/cli/frame.h"

#define TEST_SUMMARY "say whether a concept is true of each position"
#define SCAN_SUMMARY "find a concept in files of games or positions"
#define TAG_SUMMARY "list the concepts that each puzzle or game has"
#define TAG_DETAILS                                                                                \
    "Prints a row for each puzzle or game: its id or number, and the concepts that\n"              \
    "hold at some ply of it; in a puzzle, with the solver to move. Files are read as\n"            \
    "by scan. A bad record is reported and gets no row, and the status is then 2."
#define PERFT_SUMMARY "count the sequences of moves of a given length"
#define PERFT_DETAILS                                                                              \
    "Prints the number of sequences of DEPTH legal moves, from POSITION or from the\n"             \
    "start. It uses one thread and no hashing."

// clang-format off
#define JOBS_OPTION {"jobs", 'j', "N", "use N threads; the default is one for each core"}
#define SCAN_OPTIONS \
    {"count", 'c', NULL, "print only the number of positions that match"}, \
    {"tally", 0, NULL, "print only each concept's name and number"}, \
    JOBS_OPTION
#define TAG_OPTIONS \
    {"score", 0, NULL, "score each concept against the Themes column"}, \
    JOBS_OPTION
#define PERFT_OPTIONS {"divide", 0, NULL, "first print the count after each first move"}
// clang-format on

/* The operands from `first` on, or `-` for standard input if there are none. */
Strings cli_inputs(const Call *call, int first);

/* Is `-` the only one of them? */
bool cli_is_stdin(Strings inputs);

/* Reads the JOBS_OPTION. */
bool cli_jobs(const Call *call, int *threads);

/* Do the SCAN_OPTIONS ask for counts in place of the matches? */
bool cli_scan_only_counts(const Call *call);

/* Prints those counts, if they do. */
void cli_scan_print_counts(const Call *call, uint64_t matches, const char *const *names,
                           const uint64_t *counts, int concept_count);

typedef struct {
    int depth;
    const char *position; /* NULL for the start */
    FILE *division;       /* NULL without --divide */
} PerftArguments;

/* Reads the PERFT_OPTIONS, and the operands from `first` on. */
bool cli_perft_arguments(const Call *call, int first, PerftArguments *arguments);

#endif
