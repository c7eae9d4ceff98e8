/* The learner. It takes a Lesson (a game, examples, and perhaps near misses and unlabelled
 * positions) and gives the lines of a concept. It assumes that the positions are valid and that the
 * game's rules are compiled. It works in two stages.
 *
 * 1. Explanation-based learning. A search proves that each example reaches a goal (endpoint.h,
 * proof_tree.h). Examples whose proofs have the same steps are grouped (shape.c), and each group is
 * generalized to the most specific line that covers it (line_pattern.h, generalize.c).
 *
 * 2. If those lines cover a near miss, or there are unlabelled positions, a beam search adds
 * conditions to the lines, and chooses among them by minimum description length (refine.c). The
 * conditions come from the game's `facts`, and from terms that are invented (motif/proposals.h).
 *
 * Examples whose winner repeats one kind of move get a recursive step instead (recursion.h).
 * concept_file.h puts the result into a `.wyl` file. */
#ifndef WYL_LEARN_LEARN_H
#define WYL_LEARN_LEARN_H

#include "compiler/front/ast.h"
#include "compiler/learn/endpoint.h"
#include "compiler/learn/fact.h"
#include "compiler/learn/line_pattern.h"
#include "compiler/motif/condition_text.h"

#include <stdio.h>

/* A fact that the second stage added to a line, and how many positions it alone excludes. */
typedef struct {
    Fact fact;
    int near_misses, background;
} AddedFact;

typedef struct {
    Endpoint endpoint;
    LinePattern *pattern;
    int example_count;
    const Sample **examples; /* those that it was learned from */
    bool refined;            /* it comes from the second stage */
    int addition_count;
    AddedFact *additions;       /* ply by ply */
    const InventedTerms *terms; /* that its facts may use, with a closed engine; or NULL */
} LearnedLine;

typedef enum {
    OUTLIER_UNPROVED,  /* an example that does not reach the others' endpoint */
    OUTLIER_UNCOVERED, /* an example that is not worth covering */
    OUTLIER_COVERED    /* a near miss that is not worth excluding */
} OutlierKind;

typedef struct {
    const Sample *sample;
    OutlierKind reason;
} Outlier;

typedef struct Recursion Recursion;

typedef struct {
    int line_count;
    LearnedLine *lines;
    const Recursion *recursion; /* in place of lines; or NULL */
    const Sample *noted_for;    /* the near miss that required notes after the root, or NULL */
    int outlier_count;
    Outlier *outliers; /* at most the lesson's noise */
} Learned;

/* Finds lines that cover the examples and no near miss, apart from outliers. If there are no such
 * lines it returns the closest, and learn_replay() reports their errors. Returns NULL after
 * reporting the examples that have no proof. */
const Learned *learn_concept(Arena *arena, const Lesson *lesson, const Host *host);

/* The lesson without its outliers. These are the positions that the concept's file keeps. */
Lesson learn_kept(Arena *arena, const Lesson *lesson, const Learned *learned);

/* Does the concept, as loaded from the learned text, cover each example and no near miss? If not, a
 * message names the positions. `rules` are those of `program`. */
bool learn_replay(const Lesson *lesson, const Program *program, const Rules *rules,
                  const Concept *concept, const Host *host);

/* The concept in the rule language, without examples and without a last newline. */
const char *learn_rule_text(Arena *arena, const Lesson *lesson, const Learned *learned);

/* A list of the rules that define the invented terms in that concept. */
const Node *learn_definitions(Arena *arena, const Lesson *lesson, const Learned *learned);

/* Tells the user what was learned: the constants that were kept, what was added and why, and what
 * was set aside. */
void learn_print_summary(FILE *out, const Lesson *lesson, const Learned *learned);

/* Shared by the two stages. */
void learn_add_outlier(Arena *arena, Learned *learned, const Sample *sample, OutlierKind reason);
bool learn_is_within_noise(const Lesson *lesson, const Learned *learned);

/* refine.c: the learner's second stage. It adds facts to lines, when constants and shared variables
 * are not enough to exclude the near misses, or when there is a background. */

/* With fewer near misses and background positions, we cannot tell which constraints matter. */
enum { OTHERS_ENOUGH = 20 };

/* The lines with the shortest description that misclassify no more positions than the lesson's
 * noise allows, or failing that the closest. With `invent` they may use invented terms. Returns
 * NULL after reporting an error. */
Learned *refine_concept(Arena *arena, const Lesson *lesson, const ExampleProofs *proofs,
                        bool invent, const Host *host);

/* proof_rows.c: the paths through proofs, from which terms are invented. */

/* Adds some paths through a position's tree to its row, following only the loser's best moves. */
void proof_row_add(Arena *arena, const Rules *rules, PlayedRow *row, const Word *root,
                   const ProofTree *tree, int depth);

/* line_syntax.c: the syntax trees of a learned line's parts, which both the concept's text
 * (line_syntax.c) and the summary of the lesson (summary.c) show. */

/* A learned line, with a name for each of its variables. */
typedef struct {
    Arena *arena;
    const Lesson *lesson;
    const Game *game;
    const LearnedLine *line;
    const LinePattern *pattern;
    const char *names[LINE_PATTERN_COLUMN_MAX]; /* by leader column; NULL if it needs no variable */
    ConditionText *text; /* names the other variables of invented facts, as they are written */
} NamedLine;

const NamedLine *line_name_variables(Arena *arena, const Lesson *lesson, const LearnedLine *line);

/* A fact as a condition, or as a note's pattern. FACT_AMONG and FACT_SAME are never steps of their
 * own, so they name their slots in prose, as in "ply 1's to". */
const Node *line_fact_syntax(const NamedLine *named, const Fact *fact);

const char *line_slot_name(const LinePattern *pattern, int column);

/* Whether the column has a constant that the action's own condition does not already imply. */
bool line_shows_constant(const Domain *domain, const LinePattern *pattern, int column);

#endif
