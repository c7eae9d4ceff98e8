/* The planner takes a checked program, and gives a module of IR functions over sets of squares. It
 * assumes that the graph's `too_large` is set. Its parts, each of which uses only those above it:
 *
 *     query/       eliminates variables, and orders the loops that remain
 *     regression/  translates formulas and effects on symbolic positions
 *     legality/    the legal moves of one action: checks, pins and chains
 *     moves/       all legal moves, material gain, and moves given as text
 *     guards/      cheap necessary conditions for a concept
 *     simd/        forms of guards, move counts and replay that handle several positions at once
 *     search/      the search that decides a concept
 *     entries.h    the functions that are called from outside the module
 *     speed_report.h  which fast paths a program gets
 *     budget.h     limits on the searches that could run for too long */
#ifndef WYL_PLAN_PLANNER_H
#define WYL_PLAN_PLANNER_H

#include "compiler/plan/regression/regression.h"

void planner_open(Planner *planner, Module *module, const Program *program);

/* Sets whether the functions planned from now on may assume a valid state. At first they may not.
 */
void planner_assume_valid(Planner *planner, bool valid);

#endif
