#include "compiler/plan/play.h"

#include "compiler/plan/entries.h"
#include "runtime/notation/pattern.h"

static Expr *origin_of(Planner *planner, Expr *from)
{
    Graph *graph = planner->graph;
    int squares = planner->game->files * planner->game->ranks;
    Word *entries = ARENA_ARRAY(graph->arena, Word, squares);
    for (int square = 0; square < squares; square++)
        entries[square] = planner->game->notation.origins[square];
    const Table *table = module_table(planner->module, (Table){"origins", false, squares, entries});
    return expr_intern(
        graph,
        (Expr){
            .op = OP_LOOKUP, .type = TYPE_NUMBER, .table = table, .count = 1, .operands = &from});
}

/* pattern_key, of a move whose slots are expressions. */
static Expr *key_of(Planner *planner, const SymbolicMove *move)
{
    Graph *graph = planner->graph;
    Roles roles = planner->game->notation.roles[move->action_index];
    if (roles.to < 0)
        return expr_number(graph, KEY_NO_TARGET);
    Expr *key = roles.from < 0 ? expr_number(graph, KEY_ORIGIN)
                               : origin_of(planner, move->slots.items[roles.from]);
    if (roles.promotion < 0)
        return key;
    Expr *promotion = expr_bitwise(graph, OP_UP, move->slots.items[roles.promotion],
                                   expr_number(graph, KEY_PROMOTION_SHIFT));
    return expr_bitwise(graph, OP_BIT_OR, key, promotion);
}

static Expr *has_key(Planner *planner, const Wanted *wanted, const SymbolicMove *move)
{
    Graph *graph = planner->graph;
    return expr_equal(graph, expr_bitwise(graph, OP_BIT_AND, key_of(planner, move), wanted->mask),
                      wanted->key);
}

Expr *play_has_slots(Planner *planner, const Wanted *wanted, const SymbolicMove *move)
{
    Graph *graph = planner->graph;
    Expr *fits = graph->yes;
    for (int i = 0; i < 2; i++) {
        int slot = planner->game->notation.find_slots[move->action_index][i];
        if (slot < 0)
            continue;
        Expr *value = move->slots.items[slot];
        Expr *given = wanted->slots[i]->op == OP_CONSTANT
                          ? expr_constant(graph, value->type, wanted->slots[i]->number)
                          : EXPR_NODE(graph, OP_AS, value->type, 0, wanted->slots[i]);
        fits = expr_and(graph, fits, expr_equal(graph, value, given));
    }
    return fits;
}

static Expr *visit_wanted(Planner *planner, SymbolicMove *move, const Visitor *visitor)
{
    Graph *graph = planner->graph;
    const Wanted *wanted = visitor->context;
    Expr *fits =
        expr_and(graph, play_has_slots(planner, wanted, move), has_key(planner, wanted, move));
    if (fits == graph->no)
        return expr_number(graph, 0);
    Expr *next = board_state(planner, move_next(planner, move));
    return expr_when(
        graph, fits,
        EXPR_NODE(graph, OP_STORE, TYPE_NUMBER, 0, wanted->next, next, expr_number(graph, 1)));
}

static Expr *play_wanted(Planner *planner, const Wanted *wanted)
{
    return moves_fold(planner, planner->board,
                      (Visitor){FOLD_SUM, visit_wanted, wanted, NEED_NOTHING});
}

/* Where text names a piece, one branch on it leads to the code for that piece alone. */
static Expr *play_by_piece(Planner *planner, Wanted wanted)
{
    Graph *graph = planner->graph;
    Expr *piece = wanted.slots[0];
    Expr *played = expr_number(graph, 0);
    for (int kind = planner->game->piece_count - 1; kind > 0; kind--) {
        wanted.slots[0] = expr_number(graph, kind);
        played = expr_if(graph, expr_equal(graph, piece, wanted.slots[0]),
                         play_wanted(planner, &wanted), played);
    }
    return played;
}

void entries_plan_play(Planner *planner)
{
    Graph *graph = planner->graph;
    Wanted wanted = {.next = expr_variable(graph, TYPE_RESULT, "next")};
    wanted.slots[0] = expr_variable(graph, TYPE_NUMBER, "first");
    wanted.slots[1] = expr_variable(graph, TYPE_NUMBER, "second");
    wanted.mask = expr_variable(graph, TYPE_NUMBER, "mask");
    wanted.key = expr_variable(graph, TYPE_NUMBER, "key");
    bool names_piece = planner->game->notation.style == MOVES_AS_SAN;
    entries_add(planner, "play",
                EXPR_LIST(graph->state, wanted.slots[0], wanted.slots[1], wanted.mask, wanted.key,
                          wanted.next),
                names_piece ? play_by_piece(planner, wanted) : play_wanted(planner, &wanted));

    Expr *pattern = expr_variable(graph, TYPE_WORD, "pattern");
    Expr *usual = usual_play(planner, pattern, wanted.next);
    for (int side = 0; usual && side < 2; side++) {
        Function *function = entries_add(planner, side ? "play_second" : "play_first",
                                         EXPR_LIST(graph->state, pattern, wanted.next), usual);
        function->in_lanes = true;
        function->only_side = 1 + side;
    }
}
