/* Checks one line of a concept. */
#ifndef WYL_FRONT_LINE_H
#define WYL_FRONT_LINE_H

#include "compiler/front/checker.h"

/* A concept's goals, which grow as its lines mention them. */
typedef struct {
    int count;
    Goal goals[CONCEPT_GOAL_MAX];
} GoalList;

/* The index of a goal, which joins the list if it is a concept; -1 after an error. */
int line_goal(Checker *checker, GoalList *goals, const Node *name);

/* There is at least one item. */
Line line_check(Checker *checker, GoalList *goals, const Node *const *items, int count);

#endif
