/* Sets of directions: how the rules name them, and how each side sees them. */
#include "compiler/codegen/lower/lowering.h"

#include "compiler/ir/geometry.h"

#include <stdlib.h>

static const char *name_direction(Graph *graph, int direction)
{
    const Game *game = graph->game;
    Vector vector = graph->vectors[direction];
    if (direction < game->direction_count)
        return game->directions[direction].name;
    for (int i = 0; i < game->direction_count; i++)
        if (graph->vectors[i].files == -vector.files && graph->vectors[i].ranks == -vector.ranks)
            return arena_format(graph->arena, "anti_%s", game->directions[i].name);
    return arena_format(graph->arena, "%s%d_%s%d", vector.files < 0 ? "left" : "right",
                        abs(vector.files), vector.ranks < 0 ? "down" : "up", abs(vector.ranks));
}

/* The largest of the rules' named sets of several directions that lies within these, or NULL. */
static const SetName *largest_within(const Module *module, const Bits *directions, int most)
{
    const SetName *best = NULL;
    for (int i = 0; i < module->set_name_count; i++) {
        const SetName *set = &module->set_names[i];
        if (set->sort == SORT_DIRECTION && bits_within(&set->members, directions) &&
            bits_count(&set->members) <= most &&
            bits_count(&set->members) > (best ? bits_count(&best->members) : 1))
            best = set;
    }
    return best;
}

const char *directions_name(Module *module, const Bits *directions, const char *suffix)
{
    Graph *graph = &module->graph;
    Bits opposites = geometry_opposites(graph, directions);
    const SetName *own = largest_within(module, directions, BITS_MAX),
                  *back = largest_within(module, &opposites, BITS_MAX);
    if (!own && back && bits_within(&opposites, &back->members))
        return arena_format(graph->arena, "%s_back_%s", back->name, suffix);
    const char *name = NULL;
    for (Bits rest = *directions; bits_count(&rest) > 0;) {
        const SetName *set = largest_within(module, &rest, BITS_MAX);
        Bits part = set ? set->members : bits_only(bits_next(&rest, 0));
        const char *word = set ? set->name : name_direction(graph, bits_next(&rest, 0));
        name = name ? arena_format(graph->arena, "%s_and_%s", name, word) : word;
        rest = bits_minus(&rest, &part);
    }
    return arena_format(graph->arena, "%s_%s", name ? name : "no", suffix);
}

Bits directions_named_part(const Module *module, const Bits *directions)
{
    const SetName *set = largest_within(module, directions, bits_count(directions) - 2);
    return set ? set->members : (Bits){0};
}

Bits directions_of_both_sides(Graph *graph, const Bits *directions)
{
    Bits seen = geometry_seen(graph, SORT_DIRECTION, directions);
    return bits_union(directions, &seen);
}
