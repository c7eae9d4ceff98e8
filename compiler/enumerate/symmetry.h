/* Finds the board symmetries that preserve a concept. If the rules never ask which side is playing
 * (Program.asks_side) there is one more: swapping the colours, and mapping the board by the view.
 */
#ifndef WYL_ENUMERATE_SYMMETRY_H
#define WYL_ENUMERATE_SYMMETRY_H

#include "compiler/enumerate/space.h"
#include "compiler/front/program.h"

enum { SYMMETRIES_MAX = 8 };

/* A group. The first map is the identity. */
typedef struct {
    int count;
    SquareMap maps[SYMMETRIES_MAX];
} Symmetries;

/* The trivial group. */
Symmetries symmetry_none(const Game *game);

/* Moves the pieces and flags of a state by a map of squares. The rest is copied. */
void symmetry_apply(const Game *game, const uint16_t *map, const Word *state, Word *image);

/* The same position with the colours swapped. `view` is the map of the game's view. */
void symmetry_swap_colours(const Game *game, const uint16_t *view, const Word *state, Word *image);

/* The maps that change neither the validity nor the verdict of any position of this material that
 * has no flags, whichever side is to move. */
void symmetry_find(Symmetries *group, const Program *program, const Concept *concept,
                   const Material *material);

/* The first of the maps that minimize a state's leading digit. The image under it is the canonical
 * form of the state. */
const SquareMap *symmetry_canonical_map(const Symmetries *group, const Space *space,
                                        const Word *state);

#endif
