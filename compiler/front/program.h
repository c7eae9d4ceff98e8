/* Checked concepts, and the program that holds them with their game. docs/language.md says what a
 * concept means, and the test interpreter is that meaning in code. */
#ifndef WYL_FRONT_PROGRAM_H
#define WYL_FRONT_PROGRAM_H

#include "compiler/front/domain.h"
#include "compiler/front/material.h"

typedef struct Concept Concept;

/* What a step asks of one slot. Of a set slot, it asks for such a member. */
typedef struct {
    const Variable *variable; /* or NULL */
    bool restricted;
    Bits values; /* if restricted; as the concept's side to move sees them, at every ply */
} SlotPattern;

typedef enum {
    STEP_NOTE,    /* note `index` has an answer that fits `slots` */
    STEP_HOLDS,   /* condition `index` of the program holds of `arguments` */
    STEP_CONCEPT, /* `concept` is true here, or false if `negated` */
    STEP_EXISTS,  /* some legal move is of action `index` (of any, if -1) and fits `slots` */
    STEP_FORALL,  /* every legal move is, but for those that `unless` excuses */
    STEP_BEST,    /* all legal moves lose, and one of the least bad is as for STEP_EXISTS */
    STEP_GOAL     /* the side to move is in the concept's goal `index`; only as the last step */
} StepKind;

typedef struct {
    StepKind kind;
    Span span;
    int index;
    SlotPattern slots[SLOT_MAX];
    const Variable *const *arguments;
    const Concept *concept;
    bool negated;
    int unless; /* one of the concept's goals, or -1. The line then ends in a goal of this mover */
    int ply;    /* how many moves the line has made before this step */
} Step;

static inline bool step_is_move(StepKind kind)
{
    return kind == STEP_EXISTS || kind == STEP_FORALL || kind == STEP_BEST;
}

static inline const char *step_keyword(StepKind kind)
{
    static const char *const keywords[] = {"note",   "holds", "holds", "exists",
                                           "forall", "best",  "goal"};
    return keywords[kind];
}

typedef struct {
    int step_count;
    const Step *steps;
    int plies;
    int variable_count;
    const Variable *const *variables; /* by index */
    const bool *global;               /* by index */
} Line;

/* One of a concept's goals: the game's own, or a concept that has joined them. */
typedef struct {
    const char *name;
    const Concept *concept; /* NULL for the game's, which keep their indices */
} Goal;

typedef struct {
    const char *position;
    Span span;
} Example;

/* A reachability game in which a winner tries to put the loser, with the loser to move, into a
 * goal. */
typedef struct {
    int goal;           /* of the game; or -1 */
    const Concept *aim; /* which is then the goal */
    Span aim_span;
    const Line *by; /* one `exists`, which each of the winner's moves must fit; or NULL */
} ReachabilityGame;

enum { PLIES_ANY = INT32_MAX };

struct Concept {
    const char *name;
    Span span;
    Span rule; /* its text without the examples */
    int index; /* in Program.concepts */
    int line_count;
    const Line *lines;
    int goal_count;
    const Goal *goals; /* the worst first */
    int example_count, near_miss_count;
    const Example *examples, *near_misses;

    /* As they are written; either colour will do. Each line opens with a `holds` that says so. */
    int material_count;
    const Material *materials;

    /* A step `forces` or `suffers` is a concept with no lines, and is asked only on its materials.
     * It is true if the winner can force the goal within `plies`. */
    const ReachabilityGame *reachability;
    bool wins; /* the side to move is the winner */
    int plies;
};

/* C that answers for a concept without search, and stands in front of its proof. `text` is as
 * code_print takes it, and defines `int64_t @istructure_of_NAME(const @gposition *p)`. That gives 1
 * or 0, or -1 where the proof must answer. */
typedef struct {
    const char *text; /* NULL for a concept that has only its proof */
    bool complete;    /* it never gives -1 */
} CompiledForm;

typedef struct {
    /* One of these is NULL. In a term domain, a concept has only its name, its text and its
     * examples here, and the rest in the algebra. */
    const Domain *domain;
    const struct Algebra *algebra;

    int concept_count;
    const Concept *const *concepts; /* each after all that it uses */
    int target_count;
    const Concept *const *targets; /* those that the user named, in that order */

    /* The conditions of `holds` steps. Their parameters are the variables that they share with the
     * rest of their line. They are seen by the side to move at that step, as any query is: the
     * checker has turned their constants, which the text gives as the concept's side sees them. */
    int condition_count;
    const Query *const *conditions;

    bool asks_side; /* some condition asks who is playing */

    int source_count;
    const Source *game_source;    /* the file that opens with the game's `game` rule */
    const Source *const *sources; /* every file that was read */

    const CompiledForm *compiled_forms; /* by concept; NULL as the front end leaves it */
} Program;

#endif
