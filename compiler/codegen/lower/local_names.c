/* Names for the locals of generated code, in the game's own words: `own_king`, `from_steps`. */
#include "compiler/codegen/lower/lowering.h"

#include "compiler/ir/analysis.h"
#include "runtime/notation/notation.h"

#include <string.h>

static const char *name_cells(Graph *graph, Contents contents)
{
    const Game *game = graph->game;
    if (contents & 1)
        return contents == 1 ? "empty" : "open";
    Contents own = contents & contents_of_side(game, false);
    Contents enemy = (contents & contents_of_side(game, true)) >> (game->piece_count - 1);
    Contents kinds = own | enemy;
    if (own && enemy && own != enemy)
        return "blockers";
    const char *name = own == enemy ? "any" : own ? "own" : "enemy";
    if (kinds == contents_of_side(game, false))
        return own == enemy ? "occupied" : name;
    if (__builtin_popcountll(kinds) > 2)
        return arena_format(graph->arena, "%s_pieces", name);
    for (; kinds; kinds &= kinds - 1)
        name = arena_format(graph->arena, "%s_%s", name, game->pieces[__builtin_ctzll(kinds)]);
    return name;
}

static const char *name_square(Graph *graph, int square)
{
    Name name;
    notation_square_name(graph->game, square, name);
    return arena_format(graph->arena, *name >= 'a' ? "%s" : "square_%s", name);
}

static const char *name_region(Module *module, const Expr *region)
{
    if (region == module->graph.everywhere || region == module->graph.nowhere)
        return region == module->graph.everywhere ? "board" : "none";
    for (int i = 0; i < module->set_name_count; i++)
        if (module->set_names[i].sort == SORT_SQUARE &&
            memcmp(&module->set_names[i].members, region->bits, sizeof(Bits)) == 0)
            return module->set_names[i].name;
    return region->single ? name_square(&module->graph, bits_next(region->bits, 0)) : "region";
}

/* The stem that names a set or square, or NULL. */
static const char *subject_of(Module *module, const Expr *expr)
{
    Graph *graph = &module->graph;
    switch (expr->op) {
    case OP_CELLS:
        return name_cells(graph, expr->may);
    case OP_CONSTANT:
        return expr->type == TYPE_SET      ? name_region(module, expr)
               : expr->type == TYPE_SQUARE ? name_square(graph, (int)expr->number)
                                           : NULL;
    case OP_VARIABLE:
    case OP_NAMED:
    case OP_SLOT:
        return expr->name;
    case OP_ONLY:
    case OP_MEMBER:
    case OP_LEAST:
        return subject_of(module, expr->operands[0]);
    case OP_AND:
    case OP_OR:
        return expr->type == TYPE_SET && !(expr->may & 1) ? name_cells(graph, expr->may) : NULL;
    default:
        return NULL;
    }
}

static bool has_reach(const Expr *set, int depth)
{
    for (int i = 0; depth > 0 && (set->op == OP_AND || set->op == OP_OR) && i < set->count; i++)
        if (has_reach(set->operands[i], depth - 1))
            return true;
    return expr_is_reach(set);
}

static const char *name_combination(Module *module, const Expr *set)
{
    const char *pieces = subject_of(module, set);
    if (!has_reach(set, 2))
        return pieces;
    if (pieces)
        return arena_format(module->graph.arena, "%s_reached", pieces);
    return set->op == OP_AND ? "targets" : "reached";
}

static const char *name_of(Module *module, const Expr *expr)
{
    static const struct {
        const char *format, *otherwise;
    } names[OP_COUNT] = {[OP_ONLY] = {"%s_bit", "bit"},
                         [OP_MEMBER] = {"%s_square", "square"},
                         [OP_STEP] = {"%s_steps", "steps"},
                         [OP_RAY] = {"%s_rays", "rays"},
                         [OP_FLOOD] = {"%s_group", "group"},
                         [OP_BEAM] = {"%s_beam", "beam"},
                         [OP_NOT] = {"not_%s", NULL},
                         [OP_SOME] = {"has_%s", NULL},
                         [OP_MANY] = {"many_%s", "many"},
                         [OP_SIZE] = {"%s_count", "count"},
                         [OP_LEAST] = {"first_%s", "first"},
                         [OP_HEADING] = {"dir_from_%s", "dir"},
                         [OP_CONTENT] = {"piece_at_%s", "piece"}};
    if (expr->name)
        return expr->name;
    if (expr->op == OP_CELLS || expr->op == OP_CONSTANT)
        return subject_of(module, expr);
    if (expr->type == TYPE_SET && (expr->op == OP_AND || expr->op == OP_OR))
        return name_combination(module, expr);
    const char *subject = names[expr->op].format ? subject_of(module, expr->operands[0]) : NULL;
    return subject ? arena_format(module->graph.arena, names[expr->op].format, subject)
                   : names[expr->op].otherwise;
}

void local_name_suggest(Module *module, Expr *lowered, const Expr *planned)
{
    if (module->style != STYLE_INLINE && !lowered->name && lowered->count > 0 &&
        lowered->op != OP_FIELD)
        lowered->name = name_of(module, planned);
}
