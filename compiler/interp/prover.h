/* The context of a game-tree search: the rules, a budget of nodes, and the tests of whether a side
 * is in a goal or can be forced into one.
 *
 * Once the budget has run out, every search fails at once and its result is meaningless, so the
 * caller must check `exhausted` before using a result. */
#ifndef WYL_INTERP_PROVER_H
#define WYL_INTERP_PROVER_H

#include "compiler/front/outcome.h"
#include "compiler/interp/interpreter.h"
#include "compiler/interp/verdict_cache.h"
#include "runtime/moves.h"
#include "runtime/state.h"

typedef struct Prover {
    const Program *program;
    const Rules *rules;
    uint64_t budget; /* the nodes that are left */
    bool exhausted;
    bool in_order; /* sort moves by prover_compare, so that the order of search is fixed */
    FixpointCache *fixpoints; /* may be NULL */
    VerdictCache *verdicts;   /* may be NULL */

    /* If not NULL, it gives the moves, notes, goals and conditions in place of `rules`. */
    Reference *reference;

    /* If not NULL, it evaluates the concepts that a line names, instead of a search of their lines.
     */
    bool (*delegate)(struct Prover *prover, const Concept *concept, const Word *state);

    /* If set, a limit that the rules exceed is stored in `limit` and exhausts the prover. Otherwise
     * it is raised. */
    bool catches_limits;
    Limit limit;
} Prover;

/* A state, and how the search reached it. At a root, `last`, `before` and `root` are NULL. */
typedef struct {
    const Word *state;
    const Move *last;
    const Word *before, *root; /* the states before the last move and before the first */

    /* Until a move is made that was not played: the state's place in its line. With no line, the
     * state stands alone. */
    const PlayedLine *line;
    int index;
} SearchNode;

/* Takes nodes from the budget. False if it has too few. */
bool prover_spend(Prover *prover, uint64_t nodes);

/* A search of fewer plies is quicker than the cache. */
enum { CACHED_PLIES_MIN = 3 };

/* A question about a node, and its answer if the prover's cache has one. */
typedef struct {
    Verdict verdict;
    VerdictKey key;
} CachedQuestion;

/* `subject` and the `count` numbers at `details` identify the question. The prover has a cache. */
CachedQuestion prover_look_up(const Prover *prover, const void *subject, const int *details,
                              int count, SearchNode node);

/* Stores the answer to a question that was not found, unless the budget ran out, and returns it. */
bool prover_store(Prover *prover, CachedQuestion question, bool answer);

/* Orders two moves by their action and slots; 0 if they are the same. */
int prover_compare(const Game *game, const Move *a, const Move *b);

/* Lists a note's answers, or the LEGAL_MOVES. */
void prover_list(Prover *prover, const Word *state, int note, MoveList *list);

/* Rules.in_goal and Rules.holds. */
bool prover_in_game_goal(Prover *prover, const Word *state, const Move *last, int goal);
bool prover_holds(Prover *prover, const Word *state, int condition, const uint16_t *values);

bool prover_same_move(const Prover *prover, const Move *a, const Move *b);

/* Makes a legal move, writing the new state to `buffer`. It costs one node. */
SearchNode prover_play(Prover *prover, SearchNode node, const Move *move, Word *buffer);

/* Is a concept that a line names true here? */
bool prover_test_concept(Prover *prover, const Concept *concept, const Word *state);

/* Is the side to move in this goal of the game, or in this one of `goals`? */
bool prover_meets_goal(Prover *prover, int goal, SearchNode node);
bool prover_in_goal(Prover *prover, const Goal *goals, int goal, SearchNode node);

/* The worst goal that holds here and counts in place of a gain goal's material loss, or -1. A goal
 * about the last move never counts, since what that move captured may be won back. */
int prover_worse_than_gain(Prover *prover, int goal, SearchNode node);

/* Does `unless` excuse the move that led to `after`? It does if the mover is then forced into that
 * goal or a worse one, in a way that is worse than the line's own outcome. */
bool prover_excuses(Prover *prover, Outcome line, int unless, SearchNode after);

/* Keeps those of the legal moves that `best` may choose: none, unless each leaves the mover forced
 * into the line's goal or a worse one, and then the least bad. `line` is the outcome after one of
 * the moves. */
void prover_keep_best(Prover *prover, Outcome line, SearchNode node, MoveList *list);

/* The first of these moves that does not leave the mover so forced, or NULL. */
const Move *prover_escape(Prover *prover, Outcome line, SearchNode node, const MoveList *list);

#endif
