/* An ending: the positions of one material in a contest, with one side as the winner and either to
 * move, each as a node with the number of plies that the winner needs. Positions that a symmetry
 * maps onto one another mostly share a node, and each that has flags has its own. */
#ifndef WYL_SCOPE_ENDING_H
#define WYL_SCOPE_ENDING_H

#include "compiler/scope/flagged.h"
#include "compiler/scope/symmetry.h"

enum { ENDING_SIZE_MAX = 100 * 1000 * 1000, ENDING_NEVER = UINT16_MAX };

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

typedef struct Ending {
    const Contest *contest;
    Material material;
    int winner;
    Symmetries group;
    Layer layers[2]; /* by the side to move */
    uint32_t node_count;
    uint16_t *plies; /* by node; NULL until it is solved */
    bool is_barren;  /* nothing in it is won */
    struct Ending *next;
} Ending;

/* Are the placements of a material, with either side to move, within ENDING_SIZE_MAX? */
bool ending_fits(const Game *game, const Material *material, Cause *cause);

/* Lays out the nodes, given the fields up to `group`. False if the ending is past a limit. */
bool ending_lay_out(Ending *ending, RulesSource rules, const Host *host, Cause *cause);
void ending_free(Ending *ending);

/* The node of a valid state that has the ending's material. */
uint32_t ending_node(const Ending *ending, const Word *state);

/* False if the node is no position. The state may not be valid. */
bool ending_state(const Ending *ending, uint32_t node, Word *state);

#endif
