/* `test`, `scan` and `perft`, from the point where their rules are at hand. wyl gets those from its
 * engine, and a built program has them linked in. */
#ifndef WYL_RUNTIME_CLI_COMMON_H
#define WYL_RUNTIME_CLI_COMMON_H

#include "runtime/cli/frame.h"
#include "runtime/scan/scan.h"

#define TEST_SUMMARY "say whether a concept is true of each position"
#define SCAN_SUMMARY "find a concept in files of games or positions"
#define PERFT_SUMMARY "count the sequences of moves of a given length"
#define PERFT_DETAILS                                                                              \
    "Prints the number of sequences of DEPTH legal moves, from POSITION or from the\n"             \
    "start. It uses one thread and no hashing."

// clang-format off
#define SCAN_OPTIONS \
    {"count", 'c', NULL, "print only the number of positions that match"}, \
    {"tally", 0, NULL, "print only each concept's name and number"}, \
    {"jobs", 'j', "N", "use N threads; the default is one for each core"}
#define PERFT_OPTIONS {"divide", 0, NULL, "first print the count after each first move"}
// clang-format on

typedef struct {
    RulesSource rules;
    int concept_count;        /* with none, every valid position is true */
    const Decoders *decoders; /* may be NULL */
    /* Is a concept true of a state? If this is NULL, the concept's recognizer answers. */
    Verdict (*verdict)(const void *context, const Rules *rules, int concept, const Word *state);
    const void *context;
} Judge;

/* Will cli_test read standard input, and so need READ_PARTS? */
bool cli_test_reads(Strings positions);

/* Prints a line of verdicts for each position. */
Status cli_test(Judge judge, Strings positions);

/* Runs a scan that has its rules, concepts, decoders and format, as the SCAN_OPTIONS ask. */
Status cli_scan(Call *call, Scan scan, Strings paths);

/* The operands are a depth and perhaps a position. */
Status cli_perft(const Call *call, RulesSource rules, Strings operands);

static inline Strings cli_but_first(Strings strings)
{
    return (Strings){strings.count - 1, strings.items + 1};
}

#endif
