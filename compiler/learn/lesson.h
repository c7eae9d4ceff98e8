/* What the learner is given, and the limits within which it works. */
#ifndef WYL_LEARN_LESSON_H
#define WYL_LEARN_LESSON_H

#include "compiler/front/program.h"
#include "runtime/rules_source.h"

enum {
    LESSON_OPEN = -1,       /* a depth or a goal that the learner is to find */
    LESSON_DEPTH_TRIED = 8, /* plies, where the depth is open */
    LESSON_DEPTH_MAX = 16,
    LESSON_NODES_TRIED = 4 * 1000 * 1000, /* for each example, where the depth is open */
    LESSON_NODES_MAX = 50 * 1000 * 1000   /* where it is given */
};

/* The moves of both sides that a puzzle gives as its answer. */
typedef struct {
    int count;
    const Move *moves;
} Hint;

typedef struct {
    const char *text;   /* the one spelling of its state */
    const char *origin; /* where the user gave it, for messages */
    const Word *state;
    bool recorded; /* the concept's file has it already, so it cannot be set aside */
    Hint solution; /* may have no moves */
} Sample;

/* Sorted, with no two alike, so that nothing depends on the order they came in. */
typedef struct {
    int count;
    Sample *items;
} Samples;

/* Where a line ends: in one of the lesson's goals, after exactly so many plies. */
typedef struct {
    int depth, goal;
} Aim;

typedef struct {
    const char *name;
    const Program *program; /* the game, and the concepts among the goals */
    RulesSource rules;      /* with INTERPRETER_PARTS */
    int goal_count;
    Goal *goals; /* the worst first */
    Aim fixed;   /* what the user asked for; each part may be LESSON_OPEN */
    Aim earlier; /* that of the concept being extended, which is tried first; or LESSON_OPEN */
    const Concept *extended; /* that concept, as one of the program's; or NULL */
    Samples examples, near_misses;
    Samples background; /* unlabelled positions, most of which are no instances; may be none */
    int noise;          /* how many examples and near misses may be set aside, in all */
    bool later_notes;   /* notes are asked at every ply. The learner sets this, if it has to */
} Lesson;

#endif
