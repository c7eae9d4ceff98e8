/* What a thread has found in a chunk, kept until all that comes before it has been printed. */
#ifndef WYL_RUNTIME_SCAN_FINDINGS_H
#define WYL_RUNTIME_SCAN_FINDINGS_H

#include "runtime/read/replay.h"
#include "runtime/scan/scan.h"

/* It starts zeroed. Its matches point into their chunk. */
typedef struct {
    char *bytes;
    size_t length, room;
} Findings;

void findings_add_match(Findings *findings, const Rules *rules, const Sighting *sighting,
                        const bool *concepts, int concept_count);
void findings_add_problem(Findings *findings, const Problem *problem);

/* Prints them and forgets them, given what came before their chunk. False if one is an error. */
bool findings_print(Findings *findings, const Scan *scan, Extent before);

void findings_free(Findings *findings);

#endif
