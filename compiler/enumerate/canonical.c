#include "compiler/enumerate/canonical.h"

#include "compiler/enumerate/tablebase.h"
#include "runtime/random.h"

enum { PIECES_MAX = 9 }; /* a position with more is left as it is */

typedef struct {
    bool is_small; /* enough for a tablebase; the rest is set only then */
    Space space;
    Symmetries group;
    bool swaps_colours;
    SquareMap view;
} MaterialSymmetries;

/* A hash of the concept, and of the pieces of the mover and of the other side. It is 0 if there are
 * too many. */
static uint64_t material_key(const CanonicalForms *forms, const Concept *concept, const Word *state)
{
    const Game *game = &forms->program->domain->game;
    const Word *own = state_plane(game, state, PLANE_OWN);
    int planes = game_piece_planes(game), first = planes ? PLANE_FIRST_PIECE : PLANE_OWN, count = 0;
    uint64_t key = random_at(~(uint64_t) concept->index);
    for (int plane = first; plane < PLANE_FIRST_PIECE + planes; plane++)
        for (int word = 0; word < game->set_words; word++)
            for (Word rest = state_plane(game, state, plane)[word]; rest; rest &= rest - 1) {
                if (++count > PIECES_MAX)
                    return 0;
                key += random_at(2 * (uint64_t)plane + ((rest & -rest & own[word]) != 0));
            }
    return key;
}

static MaterialSymmetries *analyse_material(const CanonicalForms *forms, const Concept *concept,
                                            const Word *state)
{
    const Game *game = &forms->program->domain->game;
    Material material = material_of(game, state);
    MaterialSymmetries *found = ARENA_NEW(forms->arena, MaterialSymmetries);
    ErrorText error;
    found->is_small = tablebase_fits(game, &material, &error);
    if (!found->is_small)
        return found;
    space_open(&found->space, game, &material, state_side(game, state));
    symmetry_find(&found->group, forms->program, concept, &material);
    found->swaps_colours = !forms->program->asks_side;
    found->view = space_map(game, game->view);
    return found;
}

/* NULL if the material is too large for a tablebase. */
static const MaterialSymmetries *symmetries_of(CanonicalForms *forms, const Concept *concept,
                                               const Word *state)
{
    uint64_t key = material_key(forms, concept, state);
    if (!key)
        return NULL;
    MaterialSymmetries *found = hash_table_get(&forms->materials, key);
    if (!found) {
        found = analyse_material(forms, concept, state);
        hash_table_set(forms->arena, &forms->materials, key, found);
    }
    return found->is_small ? found : NULL;
}

const Word *canonical_form(CanonicalForms *forms, const Concept *concept, const Word *state,
                           Word *buffer)
{
    const MaterialSymmetries *found = symmetries_of(forms, concept, state);
    if (!found || state_has_flags(found->space.game, state))
        return NULL;
    const Game *game = found->space.game;
    State swapped;
    if (found->swaps_colours && state_side(game, state) == 1) {
        symmetry_swap_colours(game, found->view.of, state, swapped);
        state = swapped;
    }
    const SquareMap *map = symmetry_canonical_map(&found->group, &found->space, state);
    symmetry_apply(game, map->of, state, buffer);
    return buffer;
}
