#include "compiler/enumerate/tablebase.h"

#include "runtime/memory.h"
#include "runtime/state.h"

#include <stdlib.h>

/* An empty board has no digit, and so one row of one node. */
static Digit leading_digit(const Space *space)
{
    return space->digit_count > 0 ? space->digits[0] : (Digit){.ways = 1, .stride = 1};
}

/* An image has a lesser value than its original, so its row is known by then. */
static void find_rows(TablebaseSide *layer, const Symmetries *group)
{
    const Space *space = &layer->space;
    uint64_t ways = leading_digit(space).ways;
    layer->mappings = memory_new(ways, sizeof *layer->mappings);
    layer->row_values = memory_new(ways, sizeof *layer->row_values);
    for (uint32_t value = 0; value < ways; value++) {
        State state;
        state_clear(space->game, state, space->side);
        space_put(space, 0, value, state);
        const SquareMap *map = symmetry_canonical_map(group, space, state);
        if (map == group->maps) {
            layer->mappings[value] = (RowMapping){map, layer->row_count};
            layer->row_values[layer->row_count++] = value;
        } else {
            layer->mappings[value] =
                (RowMapping){map, layer->mappings[space_digit(space, 0, state, map)].row};
        }
    }
}

static bool index_side(Tablebase *tablebase, RulesSource rules, const Host *host, int side)
{
    TablebaseSide *layer = &tablebase->layers[side];
    space_open(&layer->space, rules_current(rules)->game, &tablebase->material, side);
    find_rows(layer, &tablebase->group);
    layer->first_node = tablebase->node_count;
    layer->first_flagged =
        layer->first_node + layer->row_count * (uint32_t)leading_digit(&layer->space).stride;
    bool found =
        flagged_find(&layer->flagged, (FlagSearch){&layer->space, .rules = rules, .host = host});
    tablebase->node_count = layer->first_flagged + (uint32_t)layer->flagged.count;
    return found;
}

bool tablebase_fits(const Game *game, const Material *material, ErrorText *error)
{
    MaterialText text;
    double size = 2 * space_size(game, material);
    return size <= TABLEBASE_SIZE_MAX ||
           error_text_set(error, "%s has %.3g placements, and the limit for solving is %.3g",
                          material_write(game, material, text), size, (double)TABLEBASE_SIZE_MAX);
}

bool tablebase_number_nodes(Tablebase *tablebase, RulesSource rules, const Host *host,
                            ErrorText *error)
{
    const Game *game = rules_current(rules)->game;
    MaterialText text;
    if (!tablebase_fits(game, &tablebase->material, error))
        return false;
    return (index_side(tablebase, rules, host, 0) && index_side(tablebase, rules, host, 1)) ||
           error_text_set(error, "in %s more than %d flags can stand at once, which is the limit",
                          material_write(game, &tablebase->material, text), FLAGGED_AT_ONCE_MAX);
}

void tablebase_free(Tablebase *tablebase)
{
    for (const TablebaseSide *layer = tablebase->layers; layer < tablebase->layers + 2; layer++) {
        free(layer->mappings);
        free(layer->row_values);
        free(layer->flagged.states);
    }
    free(tablebase->plies);
}

uint32_t tablebase_node(const Tablebase *tablebase, const Word *state)
{
    const Game *game = tablebase->layers->space.game;
    const TablebaseSide *layer = &tablebase->layers[state_side(game, state)];
    const Space *space = &layer->space;
    if (state_has_flags(game, state))
        return layer->first_flagged + (uint32_t)flagged_index(&layer->flagged, space, state);
    RowMapping mapping = layer->mappings[space_digit(space, 0, state, NULL)];
    uint64_t skipped = (layer->row_values[mapping.row] - mapping.row) * leading_digit(space).stride;
    return layer->first_node + (uint32_t)(space_index(space, state, mapping.map) - skipped);
}

bool tablebase_state(const Tablebase *tablebase, uint32_t node, Word *state)
{
    const TablebaseSide *layer = &tablebase->layers[node >= tablebase->layers[1].first_node];
    const Game *game = layer->space.game;
    if (node >= layer->first_flagged) {
        state_copy(game, state,
                   state_nth(game, layer->flagged.states, node - layer->first_flagged));
        return true;
    }
    uint64_t stride = leading_digit(&layer->space).stride, at = node - layer->first_node;
    return space_state(&layer->space, layer->row_values[at / stride] * stride + at % stride, state);
}
