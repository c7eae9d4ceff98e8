/* Rates a player's moves by the tactics that it knows. A move is good if it starts or continues
 * one, and bad if it lets the opponent start one. The goal of a tactic counts as a tactic of one
 * move, since a fork of the queen is no use to a player that will not take her.
 *
 * Tactics are tested by their compiled recognizers, so every answer is exact. */
#ifndef WYL_PLAY_TACTICS_H
#define WYL_PLAY_TACTICS_H

#include "compiler/interp/interpreter.h"
#include "compiler/jit/engine.h"
#include "compiler/play/tactic_outcome.h"
#include "runtime/arena.h"
#include "runtime/state.h"

enum { TACTIC_PARTS = INTERPRETER_PARTS | PART_TEST };

typedef struct {
    const char *name;
    ConceptOutcome outcome;
    const Program *program;
    const Engine *engine; /* of the program, with TACTIC_PARTS */
    int target;           /* of the program; or -1 for a goal */
    FixpointCache fixpoints;

    /* How often it was started; how often some move would have allowed it, and another was played;
     * and how many searches for it ran out of budget. */
    uint64_t played, avoided, unknown;
} Tactic;

/* A tactic that a side has started and not yet finished. */
typedef struct {
    Tactic *tactic; /* NULL if there is none */
    int plies;      /* that are left, at that side's next turn */
    State root;     /* from which a gain is counted */
} TacticPlan;

/* Set the arena, and leave the rest zeroed. */
typedef struct {
    Arena *arena;
    int count;
    Tactic *items;
    TacticPlan plans[2]; /* by side */
    uint64_t nodes;      /* spent since the caller last cleared this */
} Tactics;

/* Adds a target of the program, and its goal. tactic_outcome_of must accept it. */
void tactics_add(Tactics *tactics, const Program *program, const Engine *engine, int target);
void tactics_free(Tactics *tactics);

/* The worst that one side can force on the other. */
typedef struct {
    Tactic *tactic; /* NULL if it can force nothing */
    int plies;      /* from the position that is being rated */
    int gain;       /* of material, for a gain goal */
    bool planned;   /* it continues that side's plan */
} Prospect;

typedef struct {
    Move move;
    Prospect won, allowed;
} MoveRating;

/* Fills in each rating, given its move. */
void tactics_rate(Tactics *tactics, const Word *state, MoveRating *ratings, int count);

/* Higher is better, and 0 is for a move that neither wins nor allows anything. */
double tactics_score(const MoveRating *rating);

/* Records which of the rated moves is played. Returns the name of the tactic that it serves, or
 * NULL. */
const char *tactics_play(Tactics *tactics, const Word *state, const MoveRating *ratings, int count,
                         const Move *move);

#endif
