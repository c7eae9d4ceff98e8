/* Helper functions on bitboards, which a header calls where a unit has their code inline. */
#include "compiler/codegen/lower/lowering.h"

#include <string.h>

/* Geometry on a wide board is long, and inlining it everywhere would be slow to compile. */
static bool is_out_of_line(const Lowering *lowering, const Helper *helper)
{
    return lowering->module->style == STYLE_SHIFTS && lowering->width > 1 && !lowering->is_simd &&
           helper->directions;
}

/* Headers share a helper by its name, so that has a hash of the geometry on which it depends. */
static unsigned hash_meaning(const Module *module, const Helper *helper)
{
    const Graph *graph = &module->graph;
    const Game *game = graph->game;
    Word hash = hash_mix(hash_mix((Word)game->files, (Word)game->ranks << 8), game->view);
    for (int i = 0; i < game->set_words; i++)
        hash = hash_mix(hash, game->squares.word[i]);
    for (int i = 0; i < graph->vector_count; i++)
        if (helper->directions ? bits_has(helper->directions, i) : i < module->common_directions)
            hash = hash_mix(hash_mix(hash, (Word)graph->vectors[i].files),
                            (Word)graph->vectors[i].ranks);
    return (unsigned)(hash >> 32);
}

static const char *name_of(const Lowering *lowering, const Helper *helper)
{
    Arena *arena = lowering->graph->arena;
    const char *name = arena_format(arena, lowering->is_simd ? "%s_lanes" : "%s", helper->name);
    return helper->suits_any_board ? arena_format(arena, "%s%d", name, lowering->width * WORD_BITS)
                                   : arena_format(arena, "%s_%08x", name,
                                                  hash_meaning(lowering->module, helper) +
                                                      is_out_of_line(lowering, helper));
}

static Function *find_helper(const Module *module, const char *name)
{
    for (int i = 0; i < module->function_count; i++)
        if (module->functions[i]->is_helper && strcmp(module->functions[i]->stem, name) == 0)
            return module->functions[i];
    return NULL;
}

static Function *add_helper(Lowering *lowering, const Helper *helper, const char *name,
                            ExprList arguments)
{
    Graph *graph = lowering->graph;
    ExprList parameters = {0};
    for (int i = 0; i < arguments.count; i++) {
        Type type = arguments.items[i]->type;
        list_push(graph, &parameters,
                  expr_variable(graph, type == TYPE_WORD || type == TYPE_TUPLE ? type : TYPE_NUMBER,
                                helper->parameters[i]));
    }
    Lowering inner = *lowering;
    inner.packs = false;
    Expr *body = helper->body(&inner, helper, parameters);
    Function *function = module_add(lowering->module, name, body->type, parameters);
    function->body = body;
    function->comment = helper->comment;
    function->is_helper = true;
    function->is_rare = is_out_of_line(lowering, helper);
    function->is_simd = lowering->is_simd;
    return function;
}

Expr *helper_call(Lowering *lowering, Helper helper, ExprList arguments)
{
    Graph *graph = lowering->graph;
    const char *name = name_of(lowering, &helper);
    Function *function = find_helper(lowering->module, name);
    if (!function)
        function = add_helper(lowering, &helper, name, arguments);
    if (function->body->op == OP_CONSTANT)
        return function->body;
    return expr_with_callee(graph, OP_HELPER, function->result, function, arguments);
}

Words helper_call_set(Lowering *lowering, Helper helper, ExprList arguments)
{
    return words_unpack(lowering, helper_call(lowering, helper, arguments));
}
