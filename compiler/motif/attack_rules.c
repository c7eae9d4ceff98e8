#include "compiler/motif/attack_rules.h"

#include "compiler/front/ast_build.h"

static const NodeKind owner_kinds[] = {
    [OWNER_ANY] = NODE_ANY, [OWNER_OWN] = NODE_OWN, [OWNER_ENEMY] = NODE_ENEMY};

const Node *attack_rules_occupancy(Arena *arena, const Domain *domain, Owner owner,
                                   const Bits *pieces, const Node *square)
{
    int count = bits_count(pieces), kinds = domain->game.piece_count - 1;
    if (bits_has(pieces, PIECE_NONE) && count == 1)
        return ast_at(arena, NODE_EMPTY, NULL, square);
    if (bits_has(pieces, PIECE_NONE))
        return ast_binary(arena, NODE_IN, square, ast_name(arena, "board"));
    const Node *listed = count < kinds ? ast_constants(arena, domain, SORT_PIECE, pieces) : NULL;
    return ast_binary(arena, NODE_AT, ast_unary(arena, owner_kinds[owner], listed), square);
}

static const Node *name(RuleContext context, const char *suggestion)
{
    return context.variable(context.context, suggestion);
}

static const Node *member_of(RuleContext context, const Node *variable, Sort sort,
                             const Bits *values)
{
    return ast_binary(context.arena, NODE_IN, variable,
                      ast_constants(context.arena, context.domain, sort, values));
}

static int arrows_along(const CaptureShape *shape, int direction)
{
    int count = 0;
    for (int i = 0; i < shape->atom_count; i++)
        count += shape->atoms[i].kind != ATOM_AT && shape->atoms[i].direction == direction;
    return count;
}

/* A direction needs a variable only if two arrows must agree on it. */
static bool needs_name(const CaptureShape *shape, int variable)
{
    return shape->sorts[variable] == SORT_SQUARE ||
           (shape->sorts[variable] == SORT_DIRECTION && arrows_along(shape, variable) > 1 &&
            bits_count(&shape->values[variable]) > 1);
}

static bool is_restricted(RuleContext context, const CaptureShape *shape, int variable)
{
    Bits every = game_values(&context.domain->game, shape->sorts[variable]);
    return bits_count(&shape->values[variable]) < bits_count(&every);
}

static int count_mentions(RuleContext context, const CaptureShape *shape, int square)
{
    int count = is_restricted(context, shape, square);
    for (const Atom *atom = shape->atoms; atom < shape->atoms + shape->atom_count; atom++)
        count += (atom->square == square) + (atom->kind != ATOM_AT && atom->other == square);
    return count;
}

static const Node *shape_value(RuleContext context, const CaptureShape *shape, int variable)
{
    Sort sort = shape->sorts[variable];
    if (variable <= SHAPE_TO)
        return name(context, variable == SHAPE_FROM ? "from" : "to");
    if (sort == SORT_SQUARE && count_mentions(context, shape, variable) == 1)
        return ast_name(context.arena, "_");
    if (!needs_name(shape, variable))
        return ast_constants(context.arena, context.domain, sort, &shape->values[variable]);
    int number = 1;
    for (int i = SHAPE_TO + 1; i < variable; i++)
        number += shape->sorts[i] == sort && needs_name(shape, i);
    const char *stem = sort == SORT_SQUARE ? "sq" : "dir";
    return name(context, number > 1 ? arena_format(context.arena, "%s_%d", stem, number) : stem);
}

static const Node *ray(Arena *arena, const Node *from, const Node *direction, const Node *to,
                       const Node *through)
{
    Node *arrow = ast_binary(arena, NODE_RAY, direction, to);
    arrow->body = through;
    Node *chain = ast_binary(arena, NODE_ARROWS, from, NULL);
    ast_append(arena, chain, arrow);
    return chain;
}

static const Node *atom_condition(RuleContext context, const CaptureShape *shape, Atom atom)
{
    Arena *arena = context.arena;
    const Node *square = shape_value(context, shape, atom.square);
    if (atom.kind == ATOM_AT)
        return attack_rules_occupancy(arena, context.domain, atom.owner, &shape->values[atom.other],
                                      square);
    const Node *direction = shape_value(context, shape, atom.direction);
    const Node *to = shape_value(context, shape, atom.other);
    if (atom.kind == ATOM_STEP)
        return ast_arrow(arena, square, NODE_STEP, direction, to);
    return ray(arena, square, direction, to,
               atom.through == THROUGH_EMPTY ? NULL : ast_node(arena, owner_kinds[atom.owner]));
}

static const Node *shape_condition(RuleContext context, const CaptureShape *shape)
{
    const Node *all = NULL;
    for (int i = 0; i < shape->atom_count; i++)
        all = ast_and(context.arena, all, atom_condition(context, shape, shape->atoms[i]));
    for (int i = 0; i < shape->variable_count; i++)
        if (needs_name(shape, i) && is_restricted(context, shape, i))
            all = ast_and(context.arena, all,
                          member_of(context, shape_value(context, shape, i), shape->sorts[i],
                                    &shape->values[i]));
    return all;
}

static bool mentions_target(const CaptureShape *shape)
{
    for (int i = 0; i < shape->atom_count; i++)
        if (shape->atoms[i].kind != ATOM_AT &&
            (shape->atoms[i].square == SHAPE_TO || shape->atoms[i].other == SHAPE_TO))
            return true;
    return false;
}

const Node *attack_rules_attacks(RuleContext context, CaptureShapes shapes)
{
    const Node *any = NULL;
    for (int i = 0; i < shapes.count; i++)
        if (mentions_target(&shapes.items[i]))
            any =
                ast_or(context.arena, any,
                       ast_on_new_line(context.arena, shape_condition(context, &shapes.items[i])));
    return any;
}

const Node *attack_rules_x_rays(RuleContext context, CaptureShapes shapes)
{
    Arena *arena = context.arena;
    const Node *from = name(context, "from"), *front = name(context, "front");
    const Node *direction = name(context, "dir"), *any = NULL;
    for (int i = 0; i < shapes.count; i++) {
        Bits pieces;
        const Atom *slide = capture_shape_slide(&shapes.items[i], &pieces);
        if (!slide)
            continue;
        const Bits *directions = &shapes.items[i].values[slide->direction];
        any = ast_or(
            arena, any,
            ast_on_new_line(
                arena,
                ast_and(arena,
                        attack_rules_occupancy(arena, context.domain, OWNER_OWN, &pieces, from),
                        member_of(context, direction, SORT_DIRECTION, directions))));
    }
    const Node *line = ast_arrow(arena, ray(arena, from, direction, front, NULL), NODE_RAY,
                                 direction, name(context, "to"));
    const Node *blocked = ast_and(arena, line, ast_at(arena, NODE_ANY, NULL, front));
    return any ? ast_and(arena, blocked, ast_on_new_line(arena, any)) : NULL;
}

const Node *attack_rules_between(RuleContext context, const Bits *directions)
{
    Arena *arena = context.arena;
    const Node *direction = name(context, "dir"), *square = name(context, "sq");
    const Node *anything = ast_node(arena, NODE_ANY);
    return ast_and(arena, member_of(context, direction, SORT_DIRECTION, directions),
                   ast_and(arena, ray(arena, name(context, "a"), direction, square, anything),
                           ray(arena, square, direction, name(context, "b"), anything)));
}
