/* Why a concept is true or false of a position, as data. The test interpreter decides each part, so
 * an explanation never disagrees with it. */
#ifndef WYL_INTERP_EXPLANATION_H
#define WYL_INTERP_EXPLANATION_H

#include "compiler/interp/interpreter.h"
#include "compiler/interp/prover.h"
#include "runtime/arena.h"

#include <stdio.h>

typedef struct Proof Proof;
typedef struct Explanation Explanation;

typedef enum {
    CASE_MATCHES, /* it matches the step, and `rest` is the proof of the later steps */
    CASE_EXCUSED, /* a move of a `forall` that its `unless` excuses */
    CASE_MISMATCH /* a move of a `forall` that does not match the step */
} CaseKind;

/* One way to satisfy a step, or one move of a `forall`. */
typedef struct {
    CaseKind kind;
    const Move *move;  /* also of a `played`, or the note's answer; NULL for other steps */
    const int *values; /* of the line's variables once the step is met, on the board; -1 for none */
    const Proof *rest; /* NULL where the line ends */
} ProofCase;

/* The static exchange evaluation of a gain goal. */
typedef struct {
    int worse; /* a goal that counts as the loss, or -1; the rest is then 0 */
    int loss;  /* since the root, once the best exchange is over */
    int move_count;
    struct ExchangePly {
        const Word *state;
        Move move;
    } * moves; /* of that exchange */
} ExchangeResult;

/* The proof or refutation of a step at one state, and of the steps after it. Its cases are:
 *
 *                if it holds            if it fails
 *     forall     every legal move       a move that refutes it, perhaps after one that fixed the
 *                                       globals; or only excused moves, or none
 *     others     one way that works     the ways that get furthest, if there are any
 */
struct Proof {
    const Step *step;
    const Word *state;
    int index;              /* of `state` in the played line, if the step has ply 0 */
    const PlayedLine *line; /* the caller's; NULL after a move that was not played */
    int gain;    /* for a STEP_GAIN that has its plies: what the concept's side has gained */
    bool holds;  /* this step and all after it */
    int reached; /* where it fails, the index of the last step that it gets to */
    int tried;   /* where it fails, how many ways there were; `cases` has only the first few */
    int case_count;
    ProofCase *cases;
    const Explanation *inner;       /* of the concept that the step names, if it names one */
    const ExchangeResult *exchange; /* for a gain goal */
    const Move *escape; /* for `best`: a move after which the goal cannot be forced, or NULL */
    int move_count, best_count; /* for `best`: how many moves there are, and are the least bad */
};

typedef struct {
    const Line *line;
    const Proof *proof;
} LineProof;

struct Explanation {
    const Concept *concept;
    Verdict verdict;
    int side, index; /* where the concept is asked: who is to move, and the place in the line */
    int line_count; /* the line that holds, or all if none does; 0 if the budget does not suffice */
    LineProof *lines;

    /* In place of lines, for a reachability game that is won: the best play. If the loser is to
     * move and escapes, its first move. */
    int turn_count;
    struct PlayedPly {
        const Word *state;
        Move move;
    } * turns;
};

/* The arguments are those of interpreter_test(). The result lives in the arena. */
const Explanation *proof_explain(Arena *arena, const Program *program, const Rules *rules,
                                 const Concept *concept, const Word *state, uint64_t budget);

/* The same for the position after `index` moves of a played line. */
const Explanation *proof_explain_line(Arena *arena, const Program *program, const Rules *rules,
                                      const Concept *concept, const PlayedLine *line, int index,
                                      uint64_t budget);

/* The proof of one line that is known to hold, or with NULL of a reachability game. `first_state`
 * is as in a LineSearch. The result has no line if the budget runs out. */
const Explanation *proof_follow(Arena *arena, Prover *prover, const Concept *concept,
                                const Line *line, const Word *state, const Word *first_state);

/* Prints a move or a note's answer as `name(slot: value, ...)`. */
void proof_print_slots(FILE *out, const Game *game, const Signature *signature, const Move *move);

/* A step's own words after its keyword, on one line and without comments. */
const char *proof_step_text(Arena *arena, const Step *step);

/* Prints the verdict, and then the proofs as an indented tree. */
void proof_print(FILE *out, const Rules *rules, const Explanation *explanation);

#endif
