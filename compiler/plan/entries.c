#include "compiler/plan/entries.h"

#include "compiler/plan/guards/guards.h"
#include "compiler/plan/regression/effects.h"
#include "compiler/plan/search/concept_search.h"
#include "compiler/plan/search/played_proof.h"
#include "compiler/plan/search/skeleton.h"
#include "compiler/plan/simd/simd.h"
#include "runtime/rules.h"

Function *entries_add(Planner *planner, const char *name, ExprList parameters, Expr *body)
{
    Function *function = module_add(planner->module, name, body->type, parameters);
    function->body = body;
    function->entry = true;
    return function;
}

static Expr *is_number(Graph *graph, Expr *value, int number)
{
    return expr_equal(graph, value, expr_number(graph, number));
}

/* values[index], or the last value if the index is out of range. */
static Expr *select_by_index(Graph *graph, Expr *index, ExprList values, Expr *if_none)
{
    Expr *chosen = values.count ? values.items[values.count - 1] : if_none;
    for (int i = values.count - 2; i >= 0; i--)
        chosen = expr_if(graph, is_number(graph, index, i), values.items[i], chosen);
    return chosen;
}

void entries_plan_validity(Planner *planner)
{
    Graph *graph = planner->graph;
    effects_settle_function(planner)->entry = true;

    Expr *broken_rule = expr_number(graph, 0);
    for (int i = planner->game->validity_rule_count - 1; i >= 0; i--) {
        Expr *met =
            translate_query(planner, planner->board, planner->domain->validity_rules[i], NULL);
        broken_rule = expr_if(graph, met, broken_rule, expr_number(graph, i + 1));
    }
    entries_add(planner, "invalid", EXPR_LIST(graph->state), broken_rule)->comment =
        "The number of the first `valid` rule that a position breaks, or 0.";
}

static Expr *visit_listed(Planner *planner, SymbolicMove *move, const MoveVisitor *visitor)
{
    Graph *graph = planner->graph;
    ExprList operands = {0};
    list_push(graph, &operands, (Expr *)visitor->context);
    list_push(graph, &operands, expr_number(graph, move->action_index));
    list_push(graph, &operands, expr_number(graph, move->clause_index));
    for (int i = 0; i < move->slots.count; i++)
        list_push(graph, &operands, move->slots.items[i]);
    return expr_node(graph, OP_EMIT, TYPE_NUMBER, 0, operands.count, operands.items);
}

static MoveVisitor listing_visitor(const Expr *list)
{
    return (MoveVisitor){FOLD_SUM, visit_listed, list, REQUIRE_NOTHING};
}

static void plan_moves(Planner *planner)
{
    Graph *graph = planner->graph;
    Expr *list = expr_variable(graph, TYPE_LIST, "list");
    entries_add(planner, "moves", EXPR_LIST(graph->state, list),
                moves_fold(planner, planner->board, listing_visitor(list)))
        ->comment = "Lists the legal moves.";
}

static TextMove text_move_parameters(Graph *graph)
{
    TextMove wanted = {0};
    wanted.slots[0] = expr_variable(graph, TYPE_NUMBER, "first");
    wanted.slots[1] = expr_variable(graph, TYPE_NUMBER, "second");
    wanted.mask = expr_variable(graph, TYPE_NUMBER, "mask");
    wanted.key = expr_variable(graph, TYPE_NUMBER, "key");
    return wanted;
}

/* Adds a function of a pattern's fields, which visits each legal move that matches. The visitor's
 * context is its last parameter. */
static void plan_text_move(Planner *planner, const char *name, MoveVisitor visitor)
{
    Graph *graph = planner->graph;
    TextMove wanted = text_move_parameters(graph);
    entries_add(planner, name,
                EXPR_LIST(graph->state, wanted.slots[0], wanted.slots[1], wanted.mask, wanted.key,
                          (Expr *)visitor.context),
                text_move_fold(planner, wanted, visitor));
}

static void plan_find(Planner *planner)
{
    plan_text_move(planner, "find",
                   listing_visitor(expr_variable(planner->graph, TYPE_LIST, "list")));
}

static Expr *visit_played(Planner *planner, SymbolicMove *move, const MoveVisitor *visitor)
{
    Graph *graph = planner->graph;
    Expr *next = board_state(planner, move_next(planner, move));
    return EXPR_NODE(graph, OP_STORE, TYPE_NUMBER, 0, (Expr *)visitor->context, next,
                     expr_number(graph, 1));
}

static void plan_play(Planner *planner)
{
    Graph *graph = planner->graph;
    Expr *next = expr_variable(graph, TYPE_RESULT, "next");
    plan_text_move(planner, "play", (MoveVisitor){FOLD_SUM, visit_played, next, REQUIRE_NOTHING});

    Expr *pattern = expr_variable(graph, TYPE_WORD, "pattern");
    Expr *fast_path = simd_replay(planner, pattern, next, &(Obstacles){0});
    for (int side = 0; fast_path && side < 2; side++) {
        Function *function = entries_add(planner, side ? "play_second" : "play_first",
                                         EXPR_LIST(graph->state, pattern, next), fast_path);
        function->is_simd = true;
        function->only_side = 1 + side;
    }
}

static Expr *apply_action(Planner *planner, Expr *move, int index)
{
    Graph *graph = planner->graph;
    const Action *action = &planner->domain->actions[index];
    ExprList slots = {translate_slots(planner, move, action->signature),
                      action->signature->slot_count};
    ExprList states = {0};
    for (int i = 0; i < action->clause_count; i++) {
        SymbolicMove made = {action, index, i, slots, planner->board, NULL, NULL, NULL};
        list_push(graph, &states, board_state(planner, move_next(planner, &made)));
    }
    return select_by_index(graph, EXPR_NODE(graph, OP_CLAUSE, TYPE_NUMBER, 0, move), states,
                           graph->state);
}

static void plan_apply(Planner *planner)
{
    Graph *graph = planner->graph;
    Expr *move = expr_variable(graph, TYPE_MOVE, "move");
    ExprList states = {0};
    for (int i = 0; i < planner->game->action_count; i++)
        list_push(graph, &states, apply_action(planner, move, i));
    entries_add(planner, "apply", EXPR_LIST(graph->state, move),
                select_by_index(graph, EXPR_NODE(graph, OP_ACTION, TYPE_NUMBER, 0, move), states,
                                graph->state))
        ->comment = "Makes a legal move.";
}

static void plan_answers(Planner *planner)
{
    Graph *graph = planner->graph;
    Expr *list = expr_variable(graph, TYPE_LIST, "list");
    Expr *note = expr_variable(graph, TYPE_NUMBER, "note");
    ExprList answers = {0};
    for (int i = 0; i < planner->game->note_count; i++)
        list_push(graph, &answers,
                  moves_fold_answers(planner, planner->board, i, listing_visitor(list)));
    entries_add(planner, "answers", EXPR_LIST(graph->state, note, list),
                select_by_index(graph, note, answers, expr_number(graph, 0)));
}

static void plan_in_goal(Planner *planner)
{
    Graph *graph = planner->graph;
    Expr *last = expr_variable(graph, TYPE_MOVE, "last");
    Expr *goal = expr_variable(graph, TYPE_NUMBER, "goal");
    SymbolicBoard *board = board_copy(planner, planner->board);
    board->last = (LastMove){EXPR_NODE(graph, OP_ACTION, TYPE_NUMBER, 0, last), NULL, last};
    ExprList goals = {0};
    for (int i = 0; i < planner->game->goal_count + planner->game->has_win; i++)
        list_push(graph, &goals, translate_goal(planner, board, i));
    entries_add(planner, "goal_met", EXPR_LIST(graph->state, last, goal),
                select_by_index(graph, goal, goals, graph->no));
}

/* A query's parameters, as the elements of an array. */
static ExprList arguments_in(Graph *graph, Expr *values, const Query *query)
{
    ExprList arguments = {0};
    for (int i = 0; i < query->parameter_count; i++) {
        Type type = planner_value_type(query->parameters[i]->sort);
        list_push(graph, &arguments, EXPR_NODE(graph, OP_ELEMENT, type, i, values));
    }
    return arguments;
}

/* Puts the body in its own function, so that `values` is read only after the query has been
 * selected. The array is only as long as that query's parameter list. */
static Expr *call_with_values(Planner *planner, const char *name, Expr *values, Expr *body)
{
    return planner_call(planner, planner_function(planner, name, EXPR_LIST(values), body),
                        planner->board);
}

static void plan_holds(Planner *planner)
{
    Graph *graph = planner->graph;
    Expr *index = expr_variable(graph, TYPE_NUMBER, "condition");
    Expr *values = expr_variable(graph, TYPE_ARRAY, "values");
    ExprList conditions = {0};
    for (int i = 0; i < planner->program->condition_count; i++) {
        const Query *condition = planner->program->conditions[i];
        ExprList arguments = arguments_in(graph, values, condition);
        Expr *body = translate_query(planner, planner->board, condition, arguments.items);
        list_push(graph, &conditions, call_with_values(planner, "condition", values, body));
    }
    entries_add(planner, "holds", EXPR_LIST(graph->state, index, values),
                select_by_index(graph, index, conditions, graph->no));
}

static Expr *term_value(Planner *planner, const Query *term, ExprList arguments)
{
    Graph *graph = planner->graph;
    if (term->number)
        return translate_number(
            environment_new(planner, planner->board, term->variable_count, arguments),
            term->number);
    return expr_if(graph, translate_query(planner, planner->board, term, arguments.items),
                   expr_number(graph, 1), expr_number(graph, 0));
}

/* values[index - first], by binary search. There must be a value. */
static Expr *bisect_by_index(Graph *graph, Expr *index, int first, ExprList values)
{
    int half = values.count / 2;
    if (half == 0)
        return values.items[0];
    return expr_if(graph, expr_less(graph, index, expr_number(graph, first + half)),
                   bisect_by_index(graph, index, first, (ExprList){values.items, half}),
                   bisect_by_index(graph, index, first + half,
                                   (ExprList){values.items + half, values.count - half}));
}

/* Lists the set as the one slot of one answer. */
static Expr *list_squares(Planner *planner, const Query *query, Expr *first, Expr *list)
{
    Graph *graph = planner->graph;
    Expr *zero = expr_number(graph, 0);
    Expr *last = planner_unknown(planner, query->parameters[query->parameter_count - 1]);
    Expr *arguments[] = {EXPR_NODE(graph, OP_AS, TYPE_SQUARE, 0, first), last};
    Expr *holds = translate_query(planner, planner->board, query,
                                  query->parameter_count == 2 ? arguments : &arguments[1]);
    Expr *listed = EXPR_NODE(graph, OP_EMIT, TYPE_NUMBER, 0, list, zero, zero,
                             solve_selection(graph, last, holds));
    return planner_call(planner, planner_function(planner, "set", EXPR_LIST(first, list), listed),
                        planner->board);
}

static void plan_squares(Planner *planner)
{
    Graph *graph = planner->graph;
    Expr *index = expr_variable(graph, TYPE_NUMBER, "query");
    Expr *first = expr_variable(graph, TYPE_NUMBER, "first");
    Expr *list = expr_variable(graph, TYPE_LIST, "list");
    Expr *zero = expr_number(graph, 0);
    ExprList sets = {0};
    for (int i = 0; i < planner->domain->query_count; i++) {
        const Query *query = planner->domain->queries[i];
        list_push(graph, &sets,
                  query_is_set(query) ? list_squares(planner, query, first, list) : zero);
    }
    list_push(graph, &sets, zero);
    entries_add(planner, "squares", EXPR_LIST(graph->state, index, first, list),
                bisect_by_index(graph, index, 0, sets));
}

static void plan_terms(Planner *planner)
{
    Graph *graph = planner->graph;
    Expr *index = expr_variable(graph, TYPE_NUMBER, "term");
    Expr *values = expr_variable(graph, TYPE_ARRAY, "values");
    ExprList terms = {0};
    for (int i = 0; i < planner->domain->term_count; i++) {
        const Query *term = planner->domain->terms[i];
        Expr *body = term_value(planner, term, arguments_in(graph, values, term));
        list_push(graph, &terms, call_with_values(planner, "fact", values, body));
    }
    entries_add(planner, "term", EXPR_LIST(graph->state, index, values),
                select_by_index(graph, index, terms, expr_number(graph, 0)));
}

static Expr *visit_deeper(Planner *planner, SymbolicMove *move, const MoveVisitor *visitor)
{
    return planner_call(planner, (Function *)visitor->context, move_next(planner, move));
}

static void plan_perft(Planner *planner)
{
    Graph *graph = planner->graph;
    Expr *one = expr_number(graph, 1);
    Function *count = planner_function(planner, "count_moves", (ExprList){0},
                                       moves_count(planner, planner->board));
    count->per_side = true;

    Expr *depth = expr_variable(graph, TYPE_NUMBER, "depth");
    ExprList parameters = EXPR_LIST(graph->state, depth);
    Function *below = module_add(planner->module, "count_below", TYPE_NUMBER, parameters);
    Function *branch = module_add(planner->module, "count_branches", TYPE_NUMBER, parameters);
    Expr *deeper = expr_call(
        graph, branch, EXPR_LIST(graph->state, expr_arithmetic(graph, OP_SUBTRACT, depth, one)));
    Expr *is_simd = count->body->heavy ? simd_count_moves(planner, &(Obstacles){0}) : NULL;
    if (is_simd) {
        Function *last_two = planner_function(planner, "count_replies", (ExprList){0},
                                              batch_sum(planner, count, is_simd));
        deeper = expr_if(graph, is_number(graph, depth, 2),
                         planner_call(planner, last_two, planner->board), deeper);
    }
    below->body = expr_if(graph, is_number(graph, depth, 1),
                          planner_call(planner, count, planner->board), deeper);
    branch->body = moves_fold(planner, planner->board,
                              (MoveVisitor){FOLD_SUM, visit_deeper, below, REQUIRE_NOTHING});
    entries_add(
        planner, "perft", parameters,
        expr_if(graph, expr_less(graph, depth, one), one, expr_call(graph, below, parameters)));
}

void entries_plan_rules(Planner *planner, unsigned parts)
{
    if (parts & PART_PLAY)
        plan_play(planner);
    if (parts & PART_FIND)
        plan_find(planner);
    if (parts & PART_MOVES) {
        plan_moves(planner);
        plan_apply(planner);
    }
    if (parts & PART_PROOF) {
        plan_answers(planner);
        plan_in_goal(planner);
        plan_holds(planner);
    }
    if (parts & PART_TERMS)
        plan_terms(planner);
    if (parts & PART_SETS)
        plan_squares(planner);
    if (parts & PART_PERFT)
        plan_perft(planner);
}

/* The visitor's context is the parameters of `moves_to`: the state, the list and the bitboards. */
static Expr *visit_leading_to(Planner *planner, SymbolicMove *move, const MoveVisitor *visitor)
{
    Graph *graph = planner->graph;
    const ExprList *parameters = visitor->context;
    const SymbolicBoard *next = move_next(planner, move);
    Expr *differences = graph->nowhere;
    for (int plane = 0; plane < game_flag_plane(planner->game, 0); plane++) {
        Expr *wanted = parameters->items[2 + plane];
        Expr *found = plane == PLANE_OWN ? next->all[OWNER_OWN]
                      : plane == PLANE_ENEMY
                          ? next->all[OWNER_ENEMY]
                          : next->kinds[OWNER_ANY][1 + plane - game_piece_plane(1)];
        differences = expr_any(graph, TYPE_SET,
                               EXPR_LIST(differences, expr_minus(graph, wanted, found),
                                         expr_minus(graph, found, wanted)));
    }
    MoveVisitor listing = listing_visitor(parameters->items[1]);
    return expr_when(graph, expr_not(graph, expr_some(graph, differences)),
                     visit_listed(planner, move, &listing));
}

void entries_plan_line(Planner *planner)
{
    Graph *graph = planner->graph;
    entries_plan_rules(planner, PART_MOVES);
    ExprList parameters = {0};
    list_push(graph, &parameters, graph->state);
    list_push(graph, &parameters, expr_variable(graph, TYPE_LIST, "list"));
    for (int plane = 0; plane < game_flag_plane(planner->game, 0); plane++)
        list_push(graph, &parameters, expr_variable(graph, TYPE_SET, "wanted"));
    MoveVisitor visitor = {FOLD_SUM, visit_leading_to, &parameters, REQUIRE_NOTHING};
    entries_add(planner, "moves_to", parameters, moves_fold(planner, planner->board, visitor))
        ->comment = "Lists the legal moves that leave the pieces on the wanted squares.";
}

RecognizerPlan entries_plan_recognizer(Planner *planner, const Concept *concept, bool for_blocks)
{
    Graph *graph = planner->graph;
    RecognizerPlan plan = {.test = concept_function(planner, concept)};
    plan.test->entry = true;
    if (concept->needs_line) {
        plan.line_test = played_function(planner, concept);
        plan.line_test->entry = true;
    }
    if (!for_blocks || concept->needs_line || planner->economy >= ECONOMY_SCALAR)
        return plan;
    Expr *proof = plan.test->body;
    plan.exact = !proof->heavy && weaken(graph, proof, NULL) == proof;
    Expr *guard = plan.exact ? proof : simd_concept_guard(planner, concept);
    if (guard->op != OP_CONSTANT) {
        const char *name = concept == planner->subject
                               ? "may_hold"
                               : arena_format(graph->arena, "may_be_%s", concept->name);
        plan.guard = entries_add(planner, name, EXPR_LIST(graph->state), guard);
        plan.guard->is_simd = true;
        plan.guard->comment = plan.exact
                                  ? "The same test, with a position in each lane."
                                  : "A necessary condition, tested with a position in each lane.";
    }
    return plan;
}

void entries_plan_combined_guards(Planner *planner, const RecognizerPlan *plans, int count,
                                  bool keep_separate)
{
    Graph *graph = planner->graph;
    ExprList guards = {0};
    for (int i = 0; i < count; i++) {
        list_push(graph, &guards, plans[i].guard ? plans[i].guard->body : graph->yes);
        if (plans[i].guard)
            plans[i].guard->entry = keep_separate;
    }
    Expr *all = expr_node(graph, OP_TUPLE, TYPE_TUPLE, 0, guards.count, guards.items);
    entries_add(planner, "guards", EXPR_LIST(graph->state), all)->is_simd = true;
}

void entries_plan_shared_skeletons(Planner *planner, RecognizerPlan *plans, int count)
{
    Function **searches = ARENA_ARRAY(planner->graph->arena, Function *, count);
    for (int i = 0; count > 1 && i < count; i++) {
        searches[i] = skeleton_search(planner, planner->program->targets[i]);
        for (int j = 0; searches[i] && j < i; j++)
            if (searches[j] == searches[i]) {
                plans[i].skeleton = plans[j].skeleton = searches[i];
                searches[i]->entry = true;
            }
    }
}

Function *entries_plan_pruner(Planner *planner, const Concept *concept)
{
    Graph *graph = planner->graph;
    Expr *unplaced = expr_variable(graph, TYPE_ARRAY, "unplaced");
    const char *name = arena_format(graph->arena, "may_become_%s", concept->name);
    return entries_add(planner, name, EXPR_LIST(graph->state, unplaced),
                       weaken_unplaced(graph, guard_of(planner, concept, false), unplaced));
}
