/* A concept holds if any of its lines does, unless compiled code answers for it. */
#include "compiler/plan/search/concept_search.h"

#include "compiler/plan/moves/requirement.h"
#include "compiler/plan/search/line_plan.h"
#include "compiler/plan/search/played_proof.h"

#include <assert.h>

static Expr *prove_lines(Planner *planner, const Concept *concept)
{
    assert(!concept->reachability); /* a recursive concept must have a compiled form */
    if (concept->needs_line)
        return played_proof_alone(planner, concept);
    ExprList lines = {0};
    for (int i = 0; i < concept->line_count; i++)
        list_push(
            planner->graph, &lines,
            line_proof(planner, concept, &concept->lines[i], NULL, expr_number(planner->graph, 0)));
    return expr_any(planner->graph, TYPE_BOOL, lines);
}

static Expr *remember_verdict(Planner *planner, const Concept *concept, const char *text,
                              Expr *verdict)
{
    Graph *graph = planner->graph;
    const char *name = arena_format(graph->arena, "remember_%s", concept->name);
    Expr *holds = expr_variable(graph, TYPE_BOOL, "holds");
    Function *function =
        module_add(planner->module, name, TYPE_BOOL, EXPR_LIST(graph->state, holds));
    function->text = text;
    function->body = holds;
    return expr_call(graph, function, EXPR_LIST(graph->state, verdict));
}

static Expr *use_compiled_form(Planner *planner, const Concept *concept, CompiledForm form)
{
    Graph *graph = planner->graph;
    const char *name = arena_format(graph->arena, "compiled_form_of_%s", concept->name);
    Function *function = module_add(planner->module, name, TYPE_NUMBER, EXPR_LIST(graph->state));
    function->text = form.text;
    function->body =
        EXPR_NODE(graph, OP_FIELD, TYPE_NUMBER, game_side_word(graph->game), graph->state);
    Expr *answer = expr_call(graph, function, EXPR_LIST(graph->state));
    Expr *holds = expr_less(graph, expr_number(graph, 0), answer);
    if (form.complete)
        return holds;
    name = arena_format(graph->arena, "proves_%s", concept->name);
    Function *proof = planner_function(planner, name, (ExprList){0}, prove_lines(planner, concept));
    function_describe(proof, "The search, for positions outside the compiled form's scope.");
    Expr *proved = expr_call(graph, proof, EXPR_LIST(graph->state));
    if (form.remember)
        proved = remember_verdict(planner, concept, form.remember, proved);
    return expr_if(graph, expr_less(graph, answer, expr_number(graph, 0)), proved, holds);
}

/* Quotes the first step of each line. */
static void describe(Arena *arena, Function *function, const Concept *concept)
{
    int count = concept->line_count;
    Step *firsts = ARENA_ARRAY(arena, Step, count);
    const Line *lines = concept->lines;
    for (int i = 0; i < count; i++)
        firsts[i] = lines[i].steps[0];
    line_quote_steps(arena, function, firsts, count);
    function_describe(function, arena_format(arena, "Decides `concept %s`.", concept->name));
}

Function *concept_function(Planner *planner, const Concept *concept)
{
    void **memo = planner_memo(planner, "proof", concept, 0);
    if (*memo)
        return *memo;
    const CompiledForm *compiled_forms = planner->program->compiled_forms;
    Expr *body = compiled_forms && compiled_forms[concept->index].text
                     ? use_compiled_form(planner, concept, compiled_forms[concept->index])
                     : prove_lines(planner, concept);
    const char *name = concept == planner->subject
                           ? "holds"
                           : arena_format(planner->graph->arena, "is_%s", concept->name);
    Function *function = planner_function(planner, name, (ExprList){0}, body);
    if (planner->module->style != STYLE_INLINE)
        describe(planner->graph->arena, function, concept);
    function->is_hot = true;
    return *memo = function;
}

/* The lines are solved on the function's own state, where the simplifier knows most about each
 * square. The board's pieces are then substituted, so nothing else may differ, and no `leaving` may
 * rely on the validity of that state. */
Expr *concept_regressed(Planner *planner, const Concept *concept, const SymbolicBoard *board)
{
    Graph *graph = planner->graph;
    const Game *game = planner->game;
    if (!concept || concept->needs_line || board == planner->board || game->flag_count ||
        game->counter_count || requirement_is_possible(planner))
        return NULL;
    Expr *body = concept_function(planner, concept)->body;
    if (body->heavy || expr_find_all(graph, body, OP_FLOOD).count == 0)
        return NULL;
    const SymbolicBoard *root =
        board->flipped ? board_flip(planner, planner->board) : planner->board;
    Expr *holds = graph->no;
    for (int i = 0; i < concept->line_count; i++)
        holds = expr_or(graph, holds, line_proof_on(planner, concept, &concept->lines[i], root));
    if (holds->heavy || expr_find_all(graph, holds, OP_CALL).count > 0)
        return NULL;
    return expr_named(graph, concept->name, board_substitute(planner, board, holds));
}
