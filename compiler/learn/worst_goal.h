/* Recognizes a lesson in which every example forces the game's worst goal, such as checkmate. Such
 * examples often win material on the way, or could delay the win, so the endpoint that they share
 * would miss their point. */
#ifndef WYL_LEARN_WORST_GOAL_H
#define WYL_LEARN_WORST_GOAL_H

#include "compiler/learn/endpoint.h"
#include "compiler/learn/endpoint_search.h"

enum { WORST_GOAL = 0 };

/* False if the lesson fixes the depth or another goal, or extends a concept that has another. */
bool worst_goal_is_sought(const Lesson *lesson);

/* The first of the goals that are preferred to the worst, if the examples share one sooner. These
 * are the concepts, which the user gave in order to shorten the line. They are all the milder goals
 * if every example's game soon ends whatever is played, since someone must then lose anyway. */
int worst_goal_gives_way_from(const Lesson *lesson);

/* Each example's proof of the worst goal, at the depth of its solution or else the least. Returns
 * NULL if more examples lack one than the noise allows, and is quick if most do. */
ExampleProofs *worst_goal_prove(ProofTask task);

/* Is the endpoint a concept that leads to the worst goal, which all the group's examples force in
 * fewer plies without it? A short line is never taken for such a detour, since that is quicker to
 * try than to rule out. */
bool worst_goal_is_nearer(const EndpointSearch *group, Endpoint endpoint);

#endif
