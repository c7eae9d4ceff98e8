/* An tablebase: the positions of one material in a reachability game, with one side as the winner
 * and either to move, each as a node with the number of plies that the winner needs. Positions that
 * a symmetry maps onto one another mostly share a node, and each that has flags has its own. */
#ifndef WYL_ENUMERATE_TABLEBASE_H
#define WYL_ENUMERATE_TABLEBASE_H

#include "compiler/enumerate/flagged.h"
#include "compiler/enumerate/symmetry.h"
#include "runtime/error_text.h"

enum { TABLEBASE_SIZE_MAX = 100 * 1000 * 1000, TABLEBASE_NEVER = UINT16_MAX };

/* Where the positions with one value of the leading digit have their nodes. */
typedef struct {
    const SquareMap *map; /* gives the image that stands for such a position */
    uint32_t row;         /* of the nodes of those images; a row is the digit's stride long */
} Lead;

/* The nodes with one side to move: first the rows, and then those with flags. */
typedef struct {
    Space space;
    Lead *leads;
    uint32_t row_count;
    uint32_t *row_values; /* of the leading digit */
    uint32_t first_node, first_flagged;
    FlaggedList flagged;
} Layer;

typedef struct Tablebase {
    const ReachabilityGame *reachability;
    Material material;
    int winner;
    Symmetries group;
    Layer layers[2]; /* by the side to move */
    uint32_t node_count;
    uint16_t *plies; /* by node; NULL until it is solved */
    bool is_barren;  /* nothing in it is won */
    struct Tablebase *next;
} Tablebase;

/* Are the placements of a material, with either side to move, within TABLEBASE_SIZE_MAX? */
bool tablebase_fits(const Game *game, const Material *material, ErrorText *cause);

/* Lays out the nodes, given the fields up to `group`. False if the tablebase is past a limit. */
bool tablebase_lay_out(Tablebase *tablebase, RulesSource rules, const Host *host, ErrorText *cause);
void tablebase_free(Tablebase *tablebase);

/* The node of a valid state that has the tablebase's material. */
uint32_t tablebase_node(const Tablebase *tablebase, const Word *state);

/* False if the node is no position. The state may not be valid. */
bool tablebase_state(const Tablebase *tablebase, uint32_t node, Word *state);

#endif
