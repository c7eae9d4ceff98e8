/* The matches, tagged records and errors that a thread found in one chunk. They are buffered until
 * all earlier chunks have been printed. */
#ifndef WYL_RUNTIME_SCAN_FINDINGS_H
#define WYL_RUNTIME_SCAN_FINDINGS_H

#include "runtime/read/replay.h"
#include "runtime/scan/scan.h"

/* It starts zeroed. Its matches may point into their chunk. */
typedef struct {
    char *bytes;
    size_t length, capacity;
    size_t weight;             /* approximate memory use in bytes, including the arena */
    Arena arena;               /* for proofs and records */
    const Record *last_record; /* of the last match, which was in `last_game` */
    uint64_t last_game;
    bool ends_scan; /* the last is an error after which nothing more is to be printed */
} Findings;

/* The proofs, if any, must be in the arena of the findings. */
void findings_add_match(Findings *findings, const Scan *scan, const Rules *rules,
                        const MatchDraft *match);
void findings_add_record(Findings *findings, const RecordPosition *posed, const Theme *themes,
                         int theme_count);
void findings_add_problem(Findings *findings, const Problem *problem);

/* Prints and clears them. `progress` must have reached their chunk. */
void findings_print(Findings *findings, const Scan *scan, ReadProgress *progress);

void findings_forget(Findings *findings);
void findings_free(Findings *findings);

#endif
