#include "compiler/ir/geometry.h"

int geometry_direction(Graph *graph, Vector vector)
{
    for (int i = 0; i < graph->vector_count; i++)
        if (graph->vectors[i].files == vector.files && graph->vectors[i].ranks == vector.ranks)
            return i;
    if (graph->vector_count == BITS_MAX)
        graph_give_up(graph);
    graph->vectors[graph->vector_count] = vector;
    return graph->vector_count++;
}

Bits geometry_opposites(Graph *graph, const Bits *directions)
{
    Bits opposites = {0};
    BITS_EACH (direction, directions) {
        Vector vector = graph->vectors[direction];
        bits_add(&opposites, geometry_direction(graph, (Vector){-vector.files, -vector.ranks}));
    }
    return opposites;
}

Bits geometry_seen(Graph *graph, Sort sort, const Bits *members)
{
    if (sort != SORT_DIRECTION)
        return game_set_seen_by(graph->game, 1, sort, members);
    Bits seen = {0};
    BITS_EACH (direction, members) {
        Vector vector = graph->vectors[direction];
        game_transform_step(graph->game->view, &vector.files, &vector.ranks);
        bits_add(&seen, geometry_direction(graph, vector));
    }
    return seen;
}

Bits geometry_reach(const Graph *graph, int square, const Bits *directions, bool far)
{
    Bits reached = {0};
    BITS_EACH (direction, directions) {
        Vector vector = graph->vectors[direction];
        int target = square;
        do {
            target = game_offset(graph->game, target, vector.files, vector.ranks);
            if (target >= 0)
                bits_add(&reached, target);
        } while (far && target >= 0);
    }
    return reached;
}

bool geometry_rays_overlap(const Graph *graph, const Bits *directions)
{
    BITS_EACH (i, directions)
        BITS_EACH (j, directions) {
            Vector a = graph->vectors[i];
            Vector b = graph->vectors[j];
            if (i < j && a.files * b.ranks == a.ranks * b.files &&
                a.files * b.files + a.ranks * b.ranks > 0)
                return true;
        }
    return false;
}
