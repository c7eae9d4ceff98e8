/* Checks one line of a concept. */
#ifndef WYL_FRONT_LINE_H
#define WYL_FRONT_LINE_H

#include "compiler/front/checker.h"

/* A concept that is being checked. Its goals grow as its lines mention them. */
typedef struct {
    const Concept *concept;
    const Step *opening; /* what each line starts with; or NULL */
    int goal_count;
    Goal goals[CONCEPT_GOAL_MAX];
} ConceptCheck;

/* The index of a goal, which joins the list if it is a concept; -1 after an error. */
int line_goal(Checker *checker, ConceptCheck *outer, const Node *name);

/* There is at least one item. */
Line line_check(Checker *checker, ConceptCheck *outer, const Node *const *items, int count);

/* Names a condition of a `holds`, and gives its index in the program. */
int line_add_condition(Checker *checker, Query query);

/* endgame.c: reads a concept's materials, and gives the step that asks for one of them. */
Step endgame_material(Checker *checker, Concept *concept, const Node *node);

/* The concept that a `forces` or `suffers` at this ply stands for. */
const Concept *endgame_reachability(Checker *checker, const Concept *owner, const Node *node,
                                    int ply);

#endif
