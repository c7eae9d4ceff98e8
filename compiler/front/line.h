/* Checks one line of a concept. */
#ifndef WYL_FRONT_LINE_H
#define WYL_FRONT_LINE_H

#include "compiler/front/variables.h"

/* A concept that is being checked. Its goals grow as its lines mention them. */
typedef struct {
    const Concept *concept;
    const Step *material_step; /* the test of `material` that starts each line, or NULL */
    int goal_count;
    Goal goals[CONCEPT_GOAL_MAX];
    bool needs_line; /* a step so far reads the PlayedLine */
} ConceptCheck;

/* The index of a goal, or -1 after an error. A concept is added to the goals on first use. */
int line_goal(Checker *checker, ConceptCheck *outer, const Node *name);

/* There is at least one item. */
Line line_check(Checker *checker, ConceptCheck *outer, const Node *const *items, int count);

/* Names a condition of a `holds`, and gives its index in the program. */
int line_add_condition(Checker *checker, Query query);

/* pattern.c: fills the index and the slots of a step that has a pattern. It adds the variables of
 * the slots to `scope`, and sets their entries in `constrained`. */
void pattern_check(VariableScope *scope, bool *constrained, const Node *pattern, Step *step);

/* played.c: fills a step for `holds posed`, `holds ended` or `holds gain`. False if the condition
 * is none of those. `steps` is the list of the line's steps. */
bool played_check_holds(Checker *checker, const Node *steps, const Node *condition, Step *step);

/* traits.c: sets the outcome, depth and `recursive` of a concept that is otherwise complete. */
void traits_derive(Concept *concept);

/* endgame.c: reads a concept's materials, and returns the step that tests for them. */
Step endgame_material(Checker *checker, Concept *concept, const Node *node);

/* The concept that a `forces` or `suffers` stands for. */
const Concept *endgame_reachability(Checker *checker, const Concept *owner, const Node *node,
                                    bool after_move);

#endif
