/* The test interpreter: a slow, simple definition of what a concept means, with which every
 * compiled recognizer must agree. It takes a checked program and a settled, valid state, and gives
 * a verdict (here) or an explanation (explanation.h). It searches the concept's lines itself, and
 * gets moves and conditions from either the compiled rules or the reference evaluator
 * (reference.h). It keeps no state between calls, so any thread may call it. */
#ifndef WYL_INTERP_INTERPRETER_H
#define WYL_INTERP_INTERPRETER_H

#include "compiler/front/program.h"
#include "compiler/interp/reference.h"
#include "runtime/rules.h"

enum {
    INTERPRETER_PARTS = PART_MOVES | PART_PROOF, /* what the rules must be compiled with */
    INTERPRETER_BUDGET = 50 * 1000 * 1000        /* the default number of nodes for one position */
};

/* Is the concept true of a settled, valid state? `rules` are those of `program`. A node is a move
 * made or a condition tried; if more than `budget` are needed, the verdict is unknown. */
Verdict interpreter_test(const Program *program, const Rules *rules, const Concept *concept,
                         const Word *state, uint64_t budget);

/* The same with no compiled code: the reference evaluator gives the moves, notes, goals and
 * conditions. The verdict is unknown if its budget runs out. */
Verdict interpreter_test_on_reference(const Program *program, Reference *reference,
                                      const Concept *concept, const Word *state);

/* The same two, for the position after `index` moves of a played line. Those above take their state
 * as a line with no moves. */
Verdict interpreter_test_line(const Program *program, const Rules *rules, const Concept *concept,
                              const PlayedLine *line, int index, uint64_t budget);
Verdict interpreter_test_line_on_reference(const Program *program, Reference *reference,
                                           const Concept *concept, const PlayedLine *line,
                                           int index);

/* One thread's solved positions for the `forces` and `suffers` of one program. Zeroed, it is empty.
 * It saves budget, so it can turn an unknown verdict into a known one. */
typedef struct {
    struct GameGraph *graphs;
} FixpointCache;

Verdict interpreter_test_cached(FixpointCache *fixpoints, const Program *program,
                                const Rules *rules, const Concept *concept, const Word *state,
                                uint64_t budget);
Verdict interpreter_test_line_cached(FixpointCache *fixpoints, const Program *program,
                                     const Rules *rules, const Concept *concept,
                                     const PlayedLine *line, int index, uint64_t budget);
void fixpoint_cache_free(FixpointCache *fixpoints);

#endif
