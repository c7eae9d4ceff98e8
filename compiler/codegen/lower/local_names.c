/* Names for the locals of generated code, in the game's own words: `own_king`, `from_steps`. */
#include "compiler/codegen/lower/lowering.h"

#include "compiler/ir/analysis.h"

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

/* The stem that names a set or square, or NULL. */
static const char *subject_of(Graph *graph, const Expr *expr)
{
    switch (expr->op) {
    case OP_CELLS:
        return name_cells(graph, expr->may);
    case OP_VARIABLE:
    case OP_NAMED:
        return expr->name;
    case OP_ONLY:
    case OP_MEMBER:
    case OP_LEAST:
        return subject_of(graph, expr->operands[0]);
    case OP_AND:
        return expr->type == TYPE_SET && expr->may != graph->contents ? name_cells(graph, expr->may)
                                                                      : NULL;
    default:
        return NULL;
    }
}

static const char *name_of(Graph *graph, const Expr *expr)
{
    static const char *const formats[OP_COUNT] = {
        [OP_ONLY] = "%s_bit",  [OP_MEMBER] = "%s_square", [OP_STEP] = "%s_steps",
        [OP_RAY] = "%s_rays",  [OP_NOT] = "not_%s",       [OP_SOME] = "has_%s",
        [OP_BEAM] = "%s_beam", [OP_LEAST] = "first_%s"};
    if (expr->op == OP_CELLS)
        return name_cells(graph, expr->may);
    const char *subject = formats[expr->op] ? subject_of(graph, expr->operands[0]) : NULL;
    return subject ? arena_format(graph->arena, formats[expr->op], subject) : NULL;
}

void local_name_suggest(Graph *graph, Expr *lowered, const Expr *planned)
{
    if (!lowered->name && lowered->count > 0 && lowered->op != OP_FIELD)
        lowered->name = name_of(graph, planned);
}
