/* The check that emitted C must pass before it is written. */
#ifndef WYL_COMPACT_AUDIT_H
#define WYL_COMPACT_AUDIT_H

#include "compiler/compact/census.h"
#include "runtime/host.h"

/* Compiles a structure for the survey's target, and runs it on each valid position of the extent
 * and on the census's flagged ones. It must agree with the compiled proof, and on a seeded sample
 * with the test interpreter. No verdict of the proof is taken from a reflection of the position, so
 * a false symmetry cannot pass. The survey's rules need AUDIT_PARTS. False after a message, which
 * names a position on which they differ. */
bool audit_structure(const Survey *survey, const Extent *extent, const Census *census,
                     Structure structure, const Host *host);

enum { AUDIT_PARTS = VERDICTS_PARTS | PART_MOVES | PART_PROOF };

#endif
