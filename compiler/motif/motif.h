/* Learns a motif from lines that were played. This folder takes a game and labelled rows, and gives
 * a concept with the definitions of the terms that it uses. It assumes no vocabulary beyond the
 * rules.
 *
 *     invented_terms    queries about squares, from the ways in which the game's pieces capture
 *     condition_table   each condition over those terms, as a column with a bit for each window
 *     rule_search       the rule with the shortest description, from those columns
 *     motif_text        that rule in the language
 *     proposals         the same search, to find conditions for a lesson from positions
 *
 * A given line is an explanation that the teacher vouches for, so nothing is proved by search. */
#ifndef WYL_MOTIF_MOTIF_H
#define WYL_MOTIF_MOTIF_H

#include "compiler/front/ast.h"
#include "compiler/front/program.h"
#include "compiler/motif/played_rows.h"
#include "compiler/motif/rule_search.h"

enum {
    MOTIF_EXAMPLES_MIN = 5, /* unless their moves are marked */
    MOTIF_OTHERS_MIN = 20,
    HOLDOUT_EXAMPLES_MIN = 10
};

typedef struct {
    const char *name;
    const Program *program;
    const char *uses; /* `use` lines that load that program from the working folder */
    PlayedRows examples, others;
    bool marked; /* each row is one move, at which the motif starts */
} MotifLesson;

typedef struct {
    Coverage rows, covered;
} MotifScore;

typedef struct {
    const Node *concept;
    const Node *definitions; /* a list of the new rules that it needs */
    MotifScore training;     /* of the concept, on all rows */
    /* Of the rule that was learned without a fifth of the rows, on those. The concept is that rule,
     * revised on all rows. With too few examples, no rows are held out. */
    MotifScore held_out;
} LearnedMotif;

/* False after a message: there are too few rows, or no rule fits them. */
bool motif_learn(Arena *arena, const MotifLesson *lesson, LearnedMotif *learned, const Host *host);

#endif
