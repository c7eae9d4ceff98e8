/* The method `list`: a decision list for each material, over the numeric terms and the terms that
 * the learner invents from the game's rules. */
#include "compiler/fit/decision_list.h"

#include "runtime/notation/position.h"

#include <math.h>
enum { EFFORT = 1000 }; /* for all materials together; see decision_list_induce */

const Method list_method = {.name = "list", .describe = decision_list_describe};

/* A position of each material. The start position keeps a piece that the scope happens to give each
 * side once from being taken for royal. */
static TermRequest request_terms(const Dataset *dataset, const Program *vocabulary,
                                 const char *uses)
{
    Arena *arena = dataset->arena;
    const Word **states = NULL;
    int count = 0;
    for (int i = 0; i < dataset->count; i++) {
        const Attributes *none =
            ARENA_COPY(arena, &(Attributes){.material = dataset->materials[i]}, 1);
        RowReader *reader = row_reader_open(arena, none);
        row_reader_go_to(reader, 0);
        ARENA_PUSH(arena, states, count, row_reader_state(reader));
    }
    const Game *game = &vocabulary->domain->game;
    Word *start = arena_alloc(arena, sizeof(State));
    if (position_parse(game, game->start, start, NULL, NULL))
        ARENA_PUSH(arena, states, count, start);
    const char *name = arena_format(arena, "%s_compact", dataset->concept->name);
    return (TermRequest){vocabulary, uses, name, count, states, .exact = true};
}

static bool induce_lists(ListModel *model, ErrorText *error)
{
    const Dataset *dataset = model->dataset;
    for (int i = 0; i < dataset->count; i++)
        if (dataset->materials[i]->instance_count) {
            DecisionList list = {
                .attributes = attributes_choose(dataset->arena, dataset, dataset->materials[i],
                                                model->measures, &model->invented)};
            ARENA_PUSH(dataset->arena, model->lists, model->count, list);
        }
    for (int i = 0; i < model->count; i++)
        if (!decision_list_induce(dataset->arena, &model->lists[i], EFFORT / model->count, error))
            return false;
    return true;
}

bool list_method_fit(Fit *fit, const Dataset *dataset, const Program *vocabulary, const char *uses,
                     const Host *host)
{
    Arena *arena = dataset->arena;
    ListModel *model = ARENA_NEW(arena, ListModel);
    *model = (ListModel){dataset, .measures = terms_invent(arena, dataset->program->domain)};
    *fit = (Fit){&list_method, dataset, .model = model};
    if (!invented_terms_make(arena, request_terms(dataset, vocabulary, uses), &model->invented,
                             host))
        return false;
    engine_close_on_limit(model->invented.engine);
    ErrorText error;
    bool found = induce_lists(model, &error);
    engine_close(model->invented.engine);
    return found || report_error(host, "the method 'list' cannot fit '%s': %s",
                                 dataset->concept->name, error.text);
}
