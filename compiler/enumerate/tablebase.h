/* An endgame tablebase: for each position of one material, with either side to move, the number of
 * plies in which a given side wins a reachability game. Each position has a node number. Symmetric
 * positions mostly share a node, and each position with flags has its own. */
#ifndef WYL_ENUMERATE_TABLEBASE_H
#define WYL_ENUMERATE_TABLEBASE_H

#include "compiler/enumerate/symmetry.h"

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

/* retrograde.c: retrograde analysis: solves a tablebase backwards from its goal positions, and from
 * the moves that lead to other tablebases. */

enum { RETROGRADE_MOVES_MAX = 500 * 1000 * 1000 };

/* If the game's goal is a concept, the rules must have that as their first recognizer. */
enum { RETROGRADE_PARTS = PART_MOVES | PART_PROOF | PART_TEST };

typedef enum {
    RETROGRADE_SOLVED,
    RETROGRADE_INCOMPLETE, /* a move leads to a tablebase that must be solved first */
    RETROGRADE_TOO_LARGE
} RetrogradeOutcome;

typedef struct {
    const Program *program;
    RulesSource rules;
    const Tablebase *known; /* a list of the tablebases of the same reachability game */
    const Host *host;
} RetrogradeContext;

/* NULL if the list has no such tablebase. */
const Tablebase *retrograde_find(const Tablebase *known, const Material *material, int winner);

/* Sets the tablebase's plies, or else sets `missing` to a material that is not solved yet. */
RetrogradeOutcome retrograde_solve(Tablebase *tablebase, RetrogradeContext setup,
                                   Material *missing);

/* Checks a solved tablebase with no use of its symmetries: the plies of every position must follow
 * from those after its moves, and only the true solution has that property. Otherwise it returns
 * false and copies the position to `wrong`. */
bool retrograde_check(const Tablebase *tablebase, RetrogradeContext setup, Word *wrong);

#endif
