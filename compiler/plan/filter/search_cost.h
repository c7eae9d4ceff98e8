/* Estimates the cost of a concept's search from its steps alone, and so finds the concepts and the
 * moves that are worth filtering. No clock is read, so what follows from an estimate is repeatable.
 * The unit is about the cost of making one move. */
#ifndef WYL_PLAN_FILTER_SEARCH_COST_H
#define WYL_PLAN_FILTER_SEARCH_COST_H

#include "compiler/front/program.h"
#include "runtime/arena.h"

/* Computing and scoring the features of a position, and of a move; and the cost per position below
 * which a filter cannot pay. */
enum { POSITION_FEATURES_COST = 40, MOVE_FEATURES_COST = 15, FILTERED_COST_MIN = 100 };

typedef struct {
    double whole;    /* the exact search */
    double ungated;  /* the part of that which no move's gate can save */
    double per_move; /* the search after a move that has a gate; 0 if none has */
} SearchCost;

/* The cost of each concept, by index, for a position that passes its guard. */
const SearchCost *search_costs(Arena *arena, const Program *program, double branching);

/* Could a filter pay for this concept on some input? */
bool search_may_be_filtered(Arena *arena, const Program *program, const Concept *concept);

/* For each line, the index of its first move if that is an `exists` with a costly search after it,
 * or else -1. */
const int *search_gated_steps(Arena *arena, const Program *program, const Concept *concept);

/* If the line makes no move, and ends by asking that another concept be true, that concept. */
const Concept *search_delegate(const Program *program, const Line *line);

#endif
