#include "compiler/plan/simd/count_masks.h"

#include "compiler/ir/geometry.h"

static Expr *ray_from(Graph *graph, Expr *sources, int direction, Expr *through)
{
    return expr_reach(graph, OP_RAY, sources, expr_constant(graph, TYPE_DIRECTION, direction),
                      through);
}

static void add_pin(Graph *graph, Pins *pins, int direction, Expr *squares)
{
    Expr *known = pins->along[direction] ? pins->along[direction] : graph->nowhere;
    pins->along[direction] = expr_named(graph, "between", expr_or(graph, known, squares));
    bits_add(&pins->rays, direction);
}

static void unite_pins(Graph *graph, Pins *pins)
{
    Expr *all = graph->nowhere;
    BITS_EACH (direction, &pins->rays)
        all = expr_or(graph, all, pins->along[direction]);
    pins->all = expr_named(graph, "pins", all);
}

void pins_find(Graph *graph, const Threat *threat, Pins *pins)
{
    Expr *empty = expr_cells(graph, 1);
    Expr *lifted = expr_or(graph, empty, threat->royal);
    for (int i = 0; i < threat->count; i++)
        BITS_EACH (direction, threat->attacks[i].directions->bits) {
            if (threat->attacks[i].op != OP_RAY)
                break;
            Expr *from_royal = ray_from(graph, threat->royal, direction, empty);
            Expr *attacked =
                expr_reach_back(graph, ray_from(graph, threat->royal, direction, lifted),
                                expr_cells(graph, threat->attacks[i].attackers));
            add_pin(graph, pins, direction, expr_and(graph, from_royal, attacked));
        }
    unite_pins(graph, pins);
}

static Bits both_ways(Graph *graph, int direction)
{
    Bits ahead = bits_only(direction);
    Bits behind = geometry_opposites(graph, &ahead);
    return bits_union(&ahead, &behind);
}

static Expr *pinned_on(Graph *graph, const Pins *pins, const Bits *line)
{
    Expr *pinned = graph->nowhere;
    BITS_EACH (along, line)
        pinned = pins->along[along] ? expr_or(graph, pinned, pins->along[along]) : pinned;
    return pinned;
}

Expr *pins_free_pieces(Graph *graph, const Pins *pins, int direction)
{
    Bits line = both_ways(graph, direction);
    Bits with_rays = bits_union(&line, &pins->rays);
    return geometry_rays_overlap(graph, &with_rays)
               ? NULL
               : expr_or(graph, expr_not(graph, pins->all), pinned_on(graph, pins, &line));
}

Expr *pins_share_line(Graph *graph, const Pins *pins, const Threat *threat, int direction,
                      Expr *squares)
{
    Bits line = both_ways(graph, direction);
    Expr *pinned = expr_and(graph, pinned_on(graph, pins, &line), threat->own);
    Expr *whole = expr_reach(graph, OP_RAY, threat->royal,
                             expr_constant_set(graph, TYPE_DIRECTIONS, &line), graph->everywhere);
    return expr_and(graph, expr_some(graph, pinned),
                    expr_some(graph, expr_and(graph, squares, expr_named(graph, "line", whole))));
}

void count_masks_of_threat(Graph *graph, const Threat *threat, CountMasks *masks)
{
    Expr *empty = expr_cells(graph, 1);
    pins_find(graph, threat, &masks->pins);
    Expr *attackers = expr_named(graph, "attackers",
                                 expr_or(graph, threat_attackers(graph, threat, OP_STEP, NULL),
                                         threat_attackers(graph, threat, OP_RAY, empty)));
    Expr *responses = expr_when(graph, expr_not(graph, expr_many(graph, attackers)),
                                expr_or(graph, attackers, expr_and(graph, masks->pins.all, empty)));
    masks->targets =
        expr_named(graph, "evasions",
                   expr_if(graph, expr_some(graph, attackers), responses, graph->everywhere));
    masks->danger = threat_danger(graph, threat);
    masks->undecided = expr_not(graph, threat->applies);
}

/* Both of two screens are pinned. Gives the squares on which a piece would be the only screen. */
static Expr *add_screens(Graph *graph, const ScreenedThreat *threat, int direction, Pins *pins)
{
    Expr *empty = expr_cells(graph, 1);
    Expr *first = ray_from(graph, threat->open.royal, direction, empty);
    Expr *second = ray_from(graph, expr_minus(graph, first, empty), direction, empty);
    Expr *before = expr_named(graph, "aimed", screened_before_screen(graph, threat, direction));
    Expr *past = expr_named(graph, "hit", screened_past_screen(graph, threat, direction));
    add_pin(graph, pins, direction,
            expr_or(graph, expr_and(graph, first, past), expr_and(graph, second, before)));
    return expr_and(graph, first, before);
}

/* A position with a check, or with a leaper that only its leg keeps from one, is undecided. */
void count_masks_of_screened(Graph *graph, const ScreenedThreat *threat, CountMasks *masks)
{
    Expr *screens = graph->nowhere;
    pins_find(graph, &threat->open, &masks->pins);
    for (int i = 0; i < graph->vector_count; i++)
        if (threat->reaches.screened[i])
            screens = expr_or(graph, screens, add_screens(graph, threat, i, &masks->pins));
    unite_pins(graph, &masks->pins);
    masks->targets = expr_named(graph, "no_screen", expr_not(graph, screens));
    masks->danger = expr_named(graph, "danger", screened_danger(graph, threat));
    Expr *unsure = expr_any(graph, TYPE_SET,
                            EXPR_LIST(masks->danger, screened_leap_targets(graph, threat),
                                      expr_not(graph, threat->squares)));
    masks->undecided = expr_or(graph, expr_not(graph, threat->open.applies),
                               expr_some(graph, expr_and(graph, threat->open.royals,
                                                         expr_named(graph, "unsure", unsure))));
}
