#include "compiler/plan/moves/text_move.h"

#include "runtime/notation/pattern.h"

static Expr *origin_of(Planner *planner, Expr *from)
{
    Graph *graph = planner->graph;
    int squares = planner->game->files * planner->game->ranks;
    Word *entries = ARENA_ARRAY(graph->arena, Word, squares);
    for (int square = 0; square < squares; square++)
        entries[square] = planner->game->notation.origins[square];
    const Table *table =
        module_table(planner->module, (Table){"origins", false, squares, .entries = entries});
    return expr_table_entry(graph, TYPE_NUMBER, table, from);
}

/* The IR form of pattern_key. */
static Expr *key_of(Planner *planner, const SymbolicMove *move)
{
    Graph *graph = planner->graph;
    Roles roles = planner->game->notation.roles[move->action_index];
    if (roles.to < 0)
        return expr_number(graph, KEY_NO_TARGET);
    Expr *key = roles.from < 0 ? expr_number(graph, KEY_NO_ORIGIN)
                               : origin_of(planner, move->slots.items[roles.from]);
    if (roles.promotion < 0)
        return key;
    Expr *promotion = move->slots.items[roles.promotion];
    if (planner->game->notation.style == MOVES_AS_USI)
        promotion = expr_if(
            graph, expr_equal(graph, promotion, expr_constant(graph, promotion->type, PIECE_NONE)),
            expr_number(graph, 0), expr_number(graph, 1));
    promotion =
        expr_bitwise(graph, OP_SHIFT_LEFT, promotion, expr_number(graph, KEY_PROMOTION_SHIFT));
    return expr_bitwise(graph, OP_BIT_OR, key, promotion);
}

static Expr *has_key(Planner *planner, const TextMove *wanted, const SymbolicMove *move)
{
    Graph *graph = planner->graph;
    return expr_equal(graph, expr_bitwise(graph, OP_BIT_AND, key_of(planner, move), wanted->mask),
                      wanted->key);
}

Expr *text_move_has_slots(Planner *planner, const TextMove *wanted, const SymbolicMove *move)
{
    Graph *graph = planner->graph;
    Expr *matches = graph->yes;
    for (int i = 0; i < 2; i++) {
        int slot = planner->game->notation.find_slots[move->action_index][i];
        if (slot < 0)
            continue;
        Expr *value = move->slots.items[slot];
        Expr *given = wanted->slots[i]->op == OP_CONSTANT
                          ? expr_constant(graph, value->type, wanted->slots[i]->number)
                          : EXPR_NODE(graph, OP_AS, value->type, 0, wanted->slots[i]);
        matches = expr_and(graph, matches, expr_equal(graph, value, given));
    }
    return matches;
}

typedef struct {
    TextMove wanted;
    MoveVisitor visitor;
} MoveFilter;

static Expr *visit_wanted(Planner *planner, SymbolicMove *move, const MoveVisitor *visitor)
{
    Graph *graph = planner->graph;
    const MoveFilter *filter = visitor->context;
    const TextMove *wanted = &filter->wanted;
    Expr *matches =
        expr_and(graph, text_move_has_slots(planner, wanted, move), has_key(planner, wanted, move));
    if (matches == graph->no)
        return expr_number(graph, 0);
    return expr_when(graph, matches, filter->visitor.visit(planner, move, &filter->visitor));
}

static Expr *fold_wanted(Planner *planner, TextMove wanted, MoveVisitor visitor)
{
    MoveFilter filter = {wanted, visitor};
    return moves_fold(planner, planner->board,
                      (MoveVisitor){FOLD_SUM, visit_wanted, &filter, REQUIRE_NOTHING});
}

/* If the notation names the piece, the code branches on it once, to a version for that piece alone.
 */
Expr *text_move_fold(Planner *planner, TextMove wanted, MoveVisitor visitor)
{
    if (planner->game->notation.style != MOVES_AS_SAN)
        return fold_wanted(planner, wanted, visitor);
    Graph *graph = planner->graph;
    Expr *piece = wanted.slots[0];
    Expr *sum = expr_number(graph, 0);
    for (int kind = planner->game->piece_count - 1; kind > 0; kind--) {
        wanted.slots[0] = expr_number(graph, kind);
        sum = expr_if(graph, expr_equal(graph, piece, wanted.slots[0]),
                      fold_wanted(planner, wanted, visitor), sum);
    }
    return sum;
}
