/* Finds the flags and counters that no function of a module reads, so that moves need not update
 * them. Fields are numbered like the operands of OP_STATE. */
#include "compiler/codegen/lower/lowering.h"

typedef struct {
    Graph *graph;
    bool *unread;
    bool has_changed;
    ExprMap seen;
} FieldSearch;

int field_at_word(const Game *game, int word)
{
    int past_side = word - game_side_word(game);
    return past_side < 0 ? word / game->set_words : game_plane_count(game) + past_side;
}

static void mark_read(FieldSearch *search, int field)
{
    search->has_changed |= search->unread[field];
    search->unread[field] = false;
}

/* It does not count as a read if the value only feeds an unread field, or tells whether there is a
 * flag to clear. */
static void find_reads(FieldSearch *search, Expr *expr)
{
    if (!map_visit(search->graph, &search->seen, expr))
        return;
    if (expr->op == OP_FIELD)
        mark_read(search, field_at_word(search->graph->game, (int)expr->number));
    for (int i = 0; i < (expr->op == OP_SETTLED ? 1 : expr->count); i++)
        if (expr->op != OP_STATE || !search->unread[i])
            find_reads(search, expr->operands[i]);
}

/* Code outside the module may read any field of a state that it is given. */
static bool returns_state(const Function *function)
{
    for (int i = 0; i < function->parameters.count; i++)
        if (function->parameters.items[i]->type == TYPE_RESULT)
            return true;
    return function->result == TYPE_STATE && function->entry;
}

bool fields_are_all_kept(const Module *module, const Function *function)
{
    for (int i = 0; function->result == TYPE_STATE && i < module->function_count; i++)
        if (returns_state(module->functions[i]))
            return true;
    return returns_state(function);
}

const bool *fields_find_unread(Module *module)
{
    Graph *graph = &module->graph;
    const Game *game = graph->game;
    FieldSearch search = {graph, .unread = ARENA_ARRAY(graph->arena, bool, game->state_words)};
    bool has_text = false; /* a function that is given as C may read any flag */
    for (int i = 0; i < module->function_count; i++)
        has_text |= module->functions[i]->text != NULL;
    for (int flag = 0; !has_text && flag < game->flag_count; flag++)
        search.unread[game_flag_plane(game, flag)] = search.has_changed = true;
    for (int word = game_side_word(game) + 1; word < game->state_words; word++)
        search.unread[field_at_word(game, word)] = search.has_changed = true;
    while (search.has_changed) {
        search = (FieldSearch){graph, .unread = search.unread};
        for (int i = 0; i < module->function_count; i++)
            if (!returns_state(module->functions[i]))
                find_reads(&search, module->functions[i]->body);
    }
    return search.unread;
}
