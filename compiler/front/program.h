/* The front end's output: a game's rules (domain.h) and the concepts defined over them.
 *
 * The front end takes `.wyl` files, which may hold any bytes, and gives either a Program or errors.
 * load.h is its entry point: it parses the files into syntax trees (files.h, ast.h) and checks
 * those (checker.h). Later passes may assume that a Program is well formed and within bounds.h. It
 * lives in one arena. In the other direction, ast_build.h and ast_format.h write `.wyl` text.
 *
 * A concept is a property of positions, such as "the side to move has a fork".
 * docs/reference/language.md defines its meaning, and compiler/interp/ implements that
 * literally. */
#ifndef WYL_FRONT_PROGRAM_H
#define WYL_FRONT_PROGRAM_H

#include "compiler/front/domain.h"
#include "compiler/front/material.h"

typedef struct Concept Concept;

/* A step's constraint on one slot. For a set slot, some member must satisfy it. */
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
    STEP_FORALL,  /* likewise every legal move, except those that `unless` excuses */
    STEP_BEST,    /* all legal moves lose, and one of the least bad is as for STEP_EXISTS */
    STEP_GOAL,    /* the side to move is in the concept's goal `index`; only as the last step */

    /* These read the PlayedLine. None follows an `exists`, `forall` or `best`. */
    STEP_PLAYED, /* its next move fits, as for STEP_EXISTS */
    STEP_BACK,   /* it has `plies` earlier moves, and the line starts before them */
    STEP_LATER,  /* skips any number of its moves; see below */
    STEP_POSED,  /* this is its posed position, or is not if `negated` */
    STEP_ENDED,  /* likewise, this is its last position */
    STEP_GAIN    /* likewise, the concept's side has gained from `least` to `most` over the last
                    `plies` moves, or since the posed position if that is SINCE_POSED */
} StepKind;

enum { SINCE_POSED = -1 };

/* The condition of a `later while` must hold of `arguments` at each position that is skipped. It is
 * `index` after an even number of moves and `index` + 1 after an odd number, so that `own` stays
 * the same side. Earlier steps bind all its arguments. A plain `later` has `index` -1. */
typedef struct {
    StepKind kind;
    Span span;
    int index;
    SlotPattern slots[SLOT_MAX];
    const Variable *const *arguments;
    const Concept *concept;
    bool negated;
    int unless; /* one of the concept's goals, or -1; set only if this mover loses the line */
    int ply;    /* how many `exists`, `forall` and `best` the line has before this step */
    int argument_count;

    /* For `any(slots)`, in place of `slots`: those of each action, or NULL where it lacks one. */
    const SlotPattern *const *action_slots;

    /* After a `later` either side may be to move, so a condition is checked once for each. */
    bool either_side;
    int other_index; /* replaces `index` where the concept's side is not to move */

    int plies, least, most;

    const struct Node *node; /* its syntax tree; NULL if the checker has added the step */
} Step;

/* Does the step choose among the legal moves? */
static inline bool step_is_move(StepKind kind)
{
    return kind == STEP_EXISTS || kind == STEP_FORALL || kind == STEP_BEST;
}

/* Does the step go to another position of the PlayedLine? */
static inline bool step_follows_line(StepKind kind)
{
    return kind == STEP_PLAYED || kind == STEP_BACK || kind == STEP_LATER;
}

static inline const char *step_keyword(StepKind kind)
{
    static const char *const keywords[] = {"note",  "holds", "holds",  "exists", "forall",
                                           "best",  "goal",  "played", "back",   "later",
                                           "holds", "holds", "holds"};
    return keywords[kind];
}

/* What a step with a pattern asks of the slots of this action or note; NULL if it cannot fit. */
static inline const SlotPattern *step_slots(const Step *step, int action)
{
    if (step->action_slots)
        return step->action_slots[action];
    return step->index < 0 || step->index == action ? step->slots : NULL;
}

/* The condition of a `holds` or a `later while`, given who is to move there. */
static inline int step_condition_index(const Step *step, bool other_side)
{
    return step->either_side && other_side ? step->other_index : step->index;
}

/* Is a gain in the range of a STEP_GAIN? If `least` is above `most`, the range is all the numbers
 * but those between them. */
static inline bool step_allows_gain(const Step *step, int64_t gain)
{
    return step->least > step->most ? gain >= step->least || gain <= step->most
                                    : gain >= step->least && gain <= step->most;
}

/* Is the variable in one of the step's slots, or among its arguments? Defined in pattern.c. */
bool step_names(const Step *step, const Variable *variable);

/* One alternative of a concept: a sequence of steps, all of which must hold. */
typedef struct {
    int step_count;
    const Step *steps;
    int plies; /* not counting played moves */
    int variable_count;
    const Variable *const *variables; /* by index */
    const bool *global;               /* by index */
} Line;

/* One of a concept's goals: one of the game's, or another concept that is used as a goal. */
typedef struct {
    const char *name;
    const Concept *concept; /* NULL for the game's, which keep their indices */
} Goal;

/* A position from an `example` or `near_miss` step, not yet parsed. */
typedef struct {
    const char *position;
    Span span;
} Example;

/* What a `forces` or `suffers` step asks: can the winner force a position in which the loser is to
 * move and is in the goal? It is solved by retrograde analysis. */
typedef struct {
    int goal;                    /* one of the game's goals, or -1 */
    const Concept *goal_concept; /* the goal, if `goal` is -1 */
    Span goal_span;
    const Line *by; /* one `exists`, which each of the winner's moves must fit; or NULL */
} ReachabilityGame;

enum { PLIES_ANY = INT32_MAX };

/* Who loses, as far as a concept's lines tell. */
typedef enum {
    LOSER_UNKNOWN, /* no line says that the side to move wins, but some line names no loser */
    LOSER_MOVER,
    LOSER_OPPONENT,
    LOSER_EITHER /* only some lines say that the side to move wins */
} Loser;

enum { OTHER_GOAL = GOAL_MAX, OUTCOME_PLIES_MAX = 999 };

/* What a concept promises. Of several lines, it has the least bad goal and the most plies. */
typedef struct {
    Loser loser;
    int goal;  /* of the game; or OTHER_GOAL, which is less bad than any of those */
    int plies; /* at most OUTCOME_PLIES_MAX */
    /* If not NULL, the concept is this `forces` or `suffers`, with some conditions. */
    const Concept *reachability;
} ConceptOutcome;

static inline bool outcome_has_loser(ConceptOutcome outcome)
{
    return outcome.loser == LOSER_MOVER || outcome.loser == LOSER_OPPONENT;
}

/* A goal is bad for the side to move. Where the lines do not tell, the user is trusted. */
static inline bool outcome_allows_goal(ConceptOutcome outcome)
{
    return outcome.loser == LOSER_UNKNOWN || outcome.loser == LOSER_MOVER;
}

struct Concept {
    const char *name;
    Span span;
    Span rule; /* its text without the examples */
    int index; /* in Program.concepts */
    int line_count;
    const Line *lines;
    int goal_count;
    const Goal *goals; /* the worst first */
    bool needs_line;   /* it is about played moves: one of its steps reads the PlayedLine */
    int example_count, near_miss_count;
    const Example *examples, *near_misses;

    /* From the `material` step; each also matches with the colours swapped. The checker starts
     * every line with a `holds` step that tests for them. */
    int material_count;
    const Material *materials;

    /* A `forces` or `suffers` step becomes a concept with no lines, evaluated only on its
     * materials. It is true if the winner can force the goal within `plies`. */
    const ReachabilityGame *reachability;
    bool wins; /* the side to move is the winner */
    int plies;

    /* These take in the concepts that it names. A `forces` or `suffers` adds no depth. */
    ConceptOutcome outcome;
    bool recursive; /* it rests on a `forces` or `suffers` */
    int depth;      /* the most plies that its search looks ahead */
};

/* Generated C that decides a concept without search, and is tried before its proof. `text` is as
 * c_insert takes it, and defines `int64_t @private_compiled_form_of_NAME(const @game_position *p)`.
 * That gives 1 or 0, or -1 where the proof must answer. */
typedef struct {
    const char *text; /* NULL for a concept that has only its proof */
    bool complete;    /* it never gives -1 */
    /* NULL, or for a memo, the C that defines `bool @private_remember_NAME(const @game_position *p,
     * bool holds)`. That is given each verdict of the proof, and returns it. */
    const char *remember;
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
     * rest of their line. Like any query, they are evaluated from the viewpoint of the side to move
     * at that step. The text gives constants from the viewpoint of the concept's side, so the
     * checker has flipped them where the two differ. */
    int condition_count;
    const Query *const *conditions;

    bool asks_side; /* some condition uses `playing` */

    int source_count;
    const Source *game_source;       /* the file that opens with the game's `game` rule */
    const Source *const *sources;    /* every file that was read */
    const struct File *const *files; /* the same, with their syntax trees */

    const CompiledForm *compiled_forms; /* by concept; NULL as the front end leaves it */
} Program;

#endif
