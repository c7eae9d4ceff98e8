/* The parts that conditions are built from in one game, each with its cost in bits. */
#ifndef WYL_MOTIF_CONDITION_PARTS_H
#define WYL_MOTIF_CONDITION_PARTS_H

#include "compiler/motif/condition.h"

typedef struct {
    int square_count, piece_count, relation_count, occupancy_count, property_count;
    int local_occupancy_count; /* the occupancies after these are only for counts on the whole board
                                */
    int piece_set_count, square_set_count;
    Operand *squares, *pieces;
    SquareRelation *relations; /* the first is RELATION_SELF */
    Occupancy *occupancies;    /* the first admits anything, and the second any piece */
    SquareProperty *properties;
    ValueSet *piece_sets, *square_sets;
} ConditionParts;

ConditionParts condition_parts_list(Arena *arena, const InventedTerms *terms);

/* The cost of speaking of a board, and of a square on a board. */
float condition_board_cost(int board);
float condition_square_cost(const Operand *square, int board);

#endif
