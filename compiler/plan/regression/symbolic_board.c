#include "compiler/plan/regression/symbolic_board.h"

#include "compiler/ir/analysis.h"
#include "compiler/plan/regression/effects.h"

static Expr *plane(Graph *graph, int index)
{
    return EXPR_NODE(graph, OP_FIELD, TYPE_SET, (int64_t)index * graph->game->set_words,
                     graph->state);
}

/* A board with the flags and counters of the state, and no pieces yet. */
static SymbolicBoard *board_new(Graph *graph)
{
    const Game *game = graph->game;
    SymbolicBoard *board = ARENA_NEW(graph->arena, SymbolicBoard);
    for (int i = 0; i < game->flag_count; i++)
        board->flags[i] = plane(graph, game_flag_plane(game, i));
    for (int i = 0; i < game->counter_count; i++)
        for (int enemy = 0; enemy < 2; enemy++) {
            int word = game->counters[i].word + (enemy && game->counters[i].per_side);
            board->counters[i][enemy] = EXPR_NODE(graph, OP_FIELD, TYPE_NUMBER, word, graph->state);
        }
    board->last.action = expr_number(graph, -1);
    board->touched = graph->nowhere;
    return board;
}

const SymbolicBoard *board_of_state(Planner *planner)
{
    Graph *graph = planner->graph;
    const Game *game = planner->game;
    SymbolicBoard *board = board_new(graph);
    board->all[OWNER_OWN] = expr_cells(graph, contents_of_side(game, false));
    board->all[OWNER_ENEMY] = expr_cells(graph, contents_of_side(game, true));
    board->all[OWNER_ANY] = expr_or(graph, board->all[OWNER_OWN], board->all[OWNER_ENEMY]);
    for (int piece = 1; piece < game->piece_count; piece++) {
        Contents own = contents_of(game, false, piece);
        Contents enemy = contents_of(game, true, piece);
        board->kinds[OWNER_OWN][piece] = expr_cells(graph, own);
        board->kinds[OWNER_ENEMY][piece] = expr_cells(graph, enemy);
        board->kinds[OWNER_ANY][piece] = expr_cells(graph, own | enemy);
    }
    return board;
}

SymbolicBoard *board_opaque(Planner *planner)
{
    Graph *graph = planner->graph;
    SymbolicBoard *board = board_new(graph);
    board->all[OWNER_OWN] = plane(graph, PLANE_OWN);
    board->all[OWNER_ENEMY] = plane(graph, PLANE_ENEMY);
    board->all[OWNER_ANY] = expr_or(graph, board->all[OWNER_OWN], board->all[OWNER_ENEMY]);
    for (int piece = 1; piece < planner->game->piece_count; piece++) {
        Expr *kind =
            game_piece_planes(planner->game) ? plane(graph, game_piece_plane(piece)) : NULL;
        for (int owner = 0; owner < OWNER_COUNT; owner++)
            board->kinds[owner][piece] = !kind ? board->all[owner]
                                         : owner == OWNER_ANY
                                             ? kind
                                             : expr_and(graph, board->all[owner], kind);
    }
    return board;
}

SymbolicBoard *board_copy(Planner *planner, const SymbolicBoard *board)
{
    graph_spend(planner->graph, 16);
    SymbolicBoard *copy = arena_copy(planner->graph->arena, board, sizeof *board);
    copy->state = NULL;
    return copy;
}

SymbolicBoard *board_flip(Planner *planner, const SymbolicBoard *board)
{
    SymbolicBoard *other = board_copy(planner, board);
    other->flipped = !board->flipped;
    other->all[OWNER_OWN] = board->all[OWNER_ENEMY];
    other->all[OWNER_ENEMY] = board->all[OWNER_OWN];
    for (int piece = 1; piece < planner->game->piece_count; piece++) {
        other->kinds[OWNER_OWN][piece] = board->kinds[OWNER_ENEMY][piece];
        other->kinds[OWNER_ENEMY][piece] = board->kinds[OWNER_OWN][piece];
    }
    for (int i = 0; i < planner->game->counter_count; i++) {
        other->counters[i][0] = board->counters[i][1];
        other->counters[i][1] = board->counters[i][0];
    }
    return other;
}

Expr *board_side(Planner *planner, const SymbolicBoard *board)
{
    Graph *graph = planner->graph;
    Expr *side =
        EXPR_NODE(graph, OP_FIELD, TYPE_NUMBER, game_side_word(planner->game), graph->state);
    return board->flipped ? expr_arithmetic(graph, OP_SUBTRACT, expr_number(graph, 1), side) : side;
}

static ExprList state_parts(Planner *planner, const SymbolicBoard *board)
{
    Graph *graph = planner->graph;
    const Game *game = planner->game;
    ExprList parts = {0};
    list_push(graph, &parts, board->all[OWNER_OWN]);
    list_push(graph, &parts, board->all[OWNER_ENEMY]);
    for (int piece = 1; piece <= game_piece_planes(game); piece++)
        list_push(graph, &parts, board->kinds[OWNER_ANY][piece]);
    for (int i = 0; i < game->flag_count; i++)
        list_push(graph, &parts, board->flags[i]);
    list_push(graph, &parts, board_side(planner, board));
    for (int i = 0; i < game->counter_count; i++)
        for (int j = 0; j <= game->counters[i].per_side; j++)
            list_push(graph, &parts, board->counters[i][j]);
    return parts;
}

Expr *board_explicit_state(Planner *planner, const SymbolicBoard *board)
{
    ExprList parts = state_parts(planner, board);
    ExprList given = state_parts(planner, planner->board);
    for (int i = 0; i < parts.count; i++)
        if (parts.items[i] != given.items[i])
            return expr_node(planner->graph, OP_STATE, TYPE_STATE, 0, parts.count, parts.items);
    return planner->graph->state;
}

Expr *board_state(Planner *planner, const SymbolicBoard *board)
{
    if (board->state)
        return board->state;
    if (!board->may_clear_flags)
        return board_explicit_state(planner, board);
    SymbolicBoard *raised = board_copy(planner, board);
    for (int i = 0; i < planner->game->flag_count; i++)
        raised->flags[i] = board->flags_before[i] ? board->flags_before[i] : board->flags[i];
    Expr *operands[] = {board_explicit_state(planner, raised), board->may_clear_flags};
    return expr_with_callee(planner->graph, OP_SETTLED, TYPE_STATE,
                            effects_settle_function(planner), (ExprList){operands, 2});
}

Expr *board_select_state(Graph *graph, Expr *condition, Expr *then, Expr *otherwise)
{
    ExprList parts = {0};
    for (int i = 0; i < then->count; i++)
        list_push(graph, &parts,
                  expr_if(graph, condition, then->operands[i], otherwise->operands[i]));
    return expr_rebuild(graph, then, parts.items);
}

Expr *board_pieces(Planner *planner, const SymbolicBoard *board, Owner owner, Expr *pieces)
{
    Graph *graph = planner->graph;
    Expr *operands[2 + PIECE_MAX] = {pieces, board->all[owner]};
    operands[2 + PIECE_NONE] =
        owner == OWNER_ANY ? expr_not(graph, board->all[OWNER_ANY]) : graph->nowhere;
    for (int piece = 1; piece < planner->game->piece_count; piece++)
        operands[2 + piece] = board->kinds[owner][piece];
    return expr_pick(graph, operands);
}

/* One of the board's bitboards. Piece 0 means all of the owner's pieces. */
static Expr **set_of(SymbolicBoard *board, int owner, int piece)
{
    return piece ? &board->kinds[owner][piece] : &board->all[owner];
}

static void change(Planner *planner, SymbolicBoard *board, int owner, int piece, Expr *lost,
                   Expr *gained)
{
    Graph *graph = planner->graph;
    Expr **set = set_of(board, owner, piece);
    *set = expr_or(graph, lost == gained ? *set : expr_minus(graph, *set, lost), gained);
    if (piece && gained != graph->nowhere)
        bits_add(&board->arrivals, piece);
}

void board_remove(Planner *planner, SymbolicBoard *board, Expr *squares)
{
    for (int owner = 0; owner < OWNER_COUNT; owner++)
        for (int piece = 0; piece < planner->game->piece_count; piece++)
            change(planner, board, owner, piece, squares, planner->graph->nowhere);
    board->touched = expr_or(planner->graph, board->touched, squares);
}

void board_move(Planner *planner, SymbolicBoard *board, Expr *from, Expr *to)
{
    Graph *graph = planner->graph;
    SymbolicBoard before = *board;
    board_remove(planner, board, from);
    for (int owner = 0; owner < OWNER_COUNT; owner++)
        for (int piece = 0; piece < planner->game->piece_count; piece++) {
            Expr *moves = expr_some(graph, expr_and(graph, from, *set_of(&before, owner, piece)));
            change(planner, board, owner, piece, to, expr_when(graph, moves, to));
        }
    board->touched = expr_or(graph, board->touched, to);
}

/* Those of `squares` that receive a piece of this kind, or of any kind if `kind` is 0. */
static Expr *placed(Planner *planner, SymbolicBoard *before, Expr *piece, int kind, Expr *squares)
{
    Graph *graph = planner->graph;
    if (!piece)
        return expr_and(graph, squares, *set_of(before, OWNER_ANY, kind));
    Expr *is_kind = expr_equal(graph, piece, expr_constant(graph, TYPE_PIECE, kind));
    return expr_when(graph, kind ? is_kind : expr_not(graph, is_kind), squares);
}

void board_put(Planner *planner, SymbolicBoard *board, Owner owner, Expr *piece, Expr *squares)
{
    Graph *graph = planner->graph;
    SymbolicBoard before = *board;
    for (int kind = 0; kind < planner->game->piece_count; kind++) {
        Expr *gained = placed(planner, &before, piece, kind, squares);
        change(planner, board, owner, kind, squares, gained);
        change(planner, board, owner == OWNER_OWN ? OWNER_ENEMY : OWNER_OWN, kind, squares,
               graph->nowhere);
        if (piece)
            change(planner, board, OWNER_ANY, kind, squares, gained);
    }
    board->touched = expr_or(graph, board->touched, squares);
}

Expr *planner_call(Planner *planner, Function *function, const SymbolicBoard *board)
{
    ExprList arguments = {0};
    list_push(planner->graph, &arguments, board_state(planner, board));
    for (int i = 1; i < function->parameters.count; i++)
        list_push(planner->graph, &arguments, function->parameters.items[i]);
    return expr_call(planner->graph, function, arguments);
}

static Expr *cells_on_board(Graph *graph, Expr *node, void *context)
{
    const SymbolicBoard *board = context;
    if (node->op != OP_CELLS)
        return NULL;
    Expr *cells = node->may & 1 ? expr_not(graph, board->all[OWNER_ANY]) : graph->nowhere;
    for (int enemy = 0; enemy < 2; enemy++)
        for (int piece = 1; piece < graph->game->piece_count; piece++)
            if (node->may & contents_of(graph->game, enemy != board->flipped, piece))
                cells = expr_or(graph, cells, board->kinds[enemy ? OWNER_ENEMY : OWNER_OWN][piece]);
    return cells;
}

Expr *board_substitute(Planner *planner, const SymbolicBoard *board, Expr *expr)
{
    return expr_rewrite(planner->graph, expr, planner->graph->state, cells_on_board, (void *)board);
}
