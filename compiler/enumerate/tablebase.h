/* An endgame tablebase: for each position of one material, with either side to move, the number of
 * plies in which a given side wins a reachability game. Each position has a node number. Symmetric
 * positions mostly share a node, and each position with flags has its own. */
#ifndef WYL_ENUMERATE_TABLEBASE_H
#define WYL_ENUMERATE_TABLEBASE_H

#include "compiler/enumerate/flagged.h"
#include "compiler/enumerate/symmetry.h"
#include "runtime/error_text.h"

enum { TABLEBASE_SIZE_MAX = 100 * 1000 * 1000, TABLEBASE_NEVER = UINT16_MAX };

/* How to find the nodes of the positions that have one value of the leading digit. */
typedef struct {
    const SquareMap *map; /* gives such a position's canonical form */
    uint32_t row;         /* of the canonical forms; a row's length is the digit's stride */
} RowMapping;

/* The nodes with one side to move: first the rows, and then those with flags. */
typedef struct {
    Space space;
    RowMapping *mappings;
    uint32_t row_count;
    uint32_t *row_values; /* of the leading digit */
    uint32_t first_node, first_flagged;
    FlaggedList flagged;
} TablebaseSide;

typedef struct Tablebase {
    const ReachabilityGame *reachability;
    Material material;
    int winner;
    Symmetries group;
    TablebaseSide layers[2]; /* by the side to move */
    uint32_t node_count;
    uint16_t *plies;  /* by node; NULL until it is solved */
    bool has_no_wins; /* no position in it is won */
    struct Tablebase *next;
} Tablebase;

/* Are the placements of a material, with either side to move, within TABLEBASE_SIZE_MAX? */
bool tablebase_fits(const Game *game, const Material *material, ErrorText *error);

/* Numbers the nodes, given the fields up to `group`. False if the tablebase exceeds a limit. */
bool tablebase_number_nodes(Tablebase *tablebase, RulesSource rules, const Host *host,
                            ErrorText *error);
void tablebase_free(Tablebase *tablebase);

/* The node of a valid state that has the tablebase's material. */
uint32_t tablebase_node(const Tablebase *tablebase, const Word *state);

/* False if the node is no position. The state may not be valid. */
bool tablebase_state(const Tablebase *tablebase, uint32_t node, Word *state);

#endif
