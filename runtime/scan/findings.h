/* What a thread has found in a chunk, kept until all that comes before it has been printed. */
#ifndef WYL_RUNTIME_SCAN_FINDINGS_H
#define WYL_RUNTIME_SCAN_FINDINGS_H

#include "runtime/read/replay.h"
#include "runtime/scan/scan.h"

/* It starts zeroed. Its matches point into their chunk. */
typedef struct {
    char *bytes;
    size_t length, room;
    size_t weight; /* about how many bytes they take, with their tellings */
    Arena tellings;
} Findings;

void findings_add_match(Findings *findings, const Scan *scan, const Rules *rules,
                        const Sighting *sighting, const bool *concepts);
void findings_add_problem(Findings *findings, const Problem *problem);

/* Prints them and forgets them, given what came before their chunk. False if one is an error. */
bool findings_print(Findings *findings, const Scan *scan, Extent before);

void findings_forget(Findings *findings);
void findings_free(Findings *findings);

#endif
