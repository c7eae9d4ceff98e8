/* What the learner is given, and the limits within which it works. */
#ifndef WYL_LEARN_LESSON_H
#define WYL_LEARN_LESSON_H

#include "compiler/enumerate/evaluator.h"
#include "compiler/front/program.h"
#include "runtime/arena.h"
#include "runtime/rules_source.h"

enum {
    LESSON_OPEN = -1,       /* a depth or a goal that the learner must find */
    LESSON_DEPTH_TRIED = 8, /* plies, where the depth is open */
    LESSON_DEPTH_MAX = 16,
    LESSON_NODES_TRIED = 4 * 1000 * 1000, /* for each example, where the depth is open */
    LESSON_NODES_MAX = 50 * 1000 * 1000   /* where it is given */
};

/* The moves of both sides that a puzzle gives as its answer. */
typedef struct {
    int count;
    const Move *moves;
} SolutionMoves;

typedef struct {
    const char *text;   /* the canonical text of its state */
    const char *origin; /* where the user gave it, for messages */
    const Word *state;
    bool recorded;          /* it is in the concept's file, so it cannot be an outlier */
    SolutionMoves solution; /* may have no moves */
} Sample;

/* Sorted and without duplicates, so that no result depends on the order of the input. */
typedef struct {
    int count;
    Sample *items;
} Samples;

/* Where a line ends: in one of the lesson's goals, after exactly so many plies. */
typedef struct {
    int depth, goal;
} Endpoint;

typedef struct {
    const char *name;
    const Program *program; /* the game, and the concepts among the goals */
    const char *
        uses; /* `use` lines that load it from the working folder; if NULL, no terms are invented */
    RulesSource rules;    /* with INTERPRETER_PARTS */
    Evaluator *evaluator; /* of the goals that are concepts; if NULL, they are interpreted */
    int goal_count;
    Goal *goals;      /* the worst first */
    Endpoint fixed;   /* what the user asked for; each part may be LESSON_OPEN */
    Endpoint earlier; /* that of the concept being extended, which is tried first; or LESSON_OPEN */
    const Concept *extended; /* that concept, as one of the program's; or NULL */
    Samples examples, near_misses;
    Samples background; /* unlabelled positions, mostly not instances; may be empty */
    int noise;          /* the most outliers allowed among examples and near misses */
    bool later_notes;   /* notes are recorded at every ply; the learner sets this */
    bool as_released;   /* learn as wyl 0.1.0 did, to recognize a rule that it wrote */
} Lesson;

/* samples.c: reads the positions of a lesson from files, strings and the concept's own file. Each
 * function returns false after reporting an error. */

enum { SAMPLES_MAX = 1000, BACKGROUND_MAX = 2000 };

typedef struct {
    Arena *arena;
    const Rules *rules; /* with READ_PARTS */
    Samples *samples;
    const Host *host;
    bool sampling; /* keep a sample of BACKGROUND_MAX, chosen by a hash of their text */
} SampleReader;

bool samples_add_text(SampleReader reader, const char *text, const char *origin);
bool samples_add_file(SampleReader reader, const char *path);

/* Adds a concept's examples, or its near misses, as `recorded`. */
bool samples_add_record(SampleReader reader, const Example *record, int count);

#endif
