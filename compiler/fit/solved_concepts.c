/* A tablebase is solved after those that its moves lead to, which are discovered while solving it.
 */
#include "compiler/fit/solved_concepts.h"

#include "compiler/codegen/pipeline.h"
#include "compiler/enumerate/tablebase.h"
#include "compiler/fit/compiled_form.h"
#include "compiler/jit/jit.h"
#include "compiler/support/diagnostic.h"
#include "runtime/memory.h"
#include "runtime/notation/position.h"
#include "runtime/state.h"

#include <stdlib.h>

enum { UNIT_SIZE = 1 << 14, TABLEBASES_MAX = 1000 };

/* One reachability game, which several concepts may ask about. */
typedef struct {
    const Program *program;
    const Concept *concept; /* the one being solved */
    RulesSource rules;
    Tablebase *tablebases;
    int tablebase_count;
    bool check_tables;
    const Host *host;
    ErrorText error;
} Solution;

static bool material_error(Solution *solution, const Material *material, const char *why)
{
    MaterialText text;
    return error_text_set(&solution->error, "%s %s",
                          material_write(&solution->program->domain->game, material, text), why);
}

static bool check(Solution *solution, const Tablebase *tablebase, RetrogradeContext context)
{
    State wrong;
    if (tablebase->group.count == 1 || retrograde_check(tablebase, context, wrong))
        return true;
    PositionText text;
    position_format(&solution->program->domain->game, wrong, 1, text);
    return error_text_set(&solution->error, "a 'symmetry' rule of the game does not hold for %s",
                          text);
}

static const Tablebase *tablebase_of(Solution *solution, const Material *material, int winner);

static bool solve(Solution *solution, Tablebase *tablebase)
{
    symmetry_find(&tablebase->group, solution->program, solution->concept, &tablebase->material);
    if (!tablebase_number_nodes(tablebase, solution->rules, solution->host, &solution->error))
        return false;
    for (;;) {
        Material awaited;
        RetrogradeContext context = {solution->program, solution->rules, solution->tablebases,
                                     solution->host};
        RetrogradeOutcome outcome = retrograde_solve(tablebase, context, &awaited);
        if (outcome == RETROGRADE_SOLVED)
            return !solution->check_tables || check(solution, tablebase, context);
        if (outcome == RETROGRADE_TOO_LARGE)
            return material_error(solution, &tablebase->material, "has more moves than the limit");
        if (!tablebase_of(solution, &awaited, tablebase->winner))
            return false;
    }
}

static const Tablebase *tablebase_of(Solution *solution, const Material *material, int winner)
{
    const Tablebase *known = retrograde_find(solution->tablebases, material, winner);
    if (known)
        return known->plies ||
                       material_error(solution, material, "can be left and then reached again")
                   ? known
                   : NULL;
    if (solution->tablebase_count++ == TABLEBASES_MAX) {
        error_text_set(&solution->error, "play reaches more than %d materials", TABLEBASES_MAX);
        return NULL;
    }
    Tablebase *tablebase = memory_new(1, sizeof *tablebase);
    tablebase->reachability = solution->concept->reachability;
    tablebase->material = *material;
    tablebase->winner = winner;
    tablebase->next = solution->tablebases;
    solution->tablebases = tablebase;
    return solve(solution, tablebase) ? tablebase : NULL;
}

/* Reads one space's verdicts from a tablebase, in which the colours may be swapped. */
typedef struct {
    const Solution *solution;
    const Tablebase *tablebase;
    bool swapped;
    SquareMap view;
    Verdicts verdicts;
} VerdictCopy;

static bool is_won(const VerdictCopy *copy, const Word *state)
{
    State image;
    if (copy->swapped)
        symmetry_swap_colours(copy->verdicts.space.game, copy->view.of, state, image);
    int plies =
        copy->tablebase->plies[tablebase_node(copy->tablebase, copy->swapped ? image : state)];
    return plies < TABLEBASE_NEVER && plies <= copy->solution->concept->plies;
}

/* A unit covers whole words of the bit sets, so no two threads write to the same word. */
static bool read_unit(void *context, uint64_t unit)
{
    const VerdictCopy *copy = context;
    const Space *space = &copy->verdicts.space;
    const Rules *rules = rules_current(copy->solution->rules);
    State state;
    for (uint64_t i = unit * UNIT_SIZE; i < (unit + 1) * UNIT_SIZE && i < space->size; i++) {
        if (!space_state(space, i, state) || rules->invalid(state))
            continue;
        verdicts_add(copy->verdicts.valid, i);
        if (is_won(copy, state))
            verdicts_add(copy->verdicts.instances, i);
    }
    return true;
}

static void read_exceptions(VerdictCopy *copy)
{
    Verdicts *verdicts = &copy->verdicts;
    const Space *space = &verdicts->space;
    const FlaggedList *all = &copy->tablebase->layers[space->side != copy->swapped].flagged;
    for (size_t i = 0; i < all->count; i++) {
        State image;
        const Word *state = state_nth(space->game, all->states, i);
        if (copy->swapped) {
            symmetry_swap_colours(space->game, copy->view.of, state, image);
            state = image;
        }
        if (is_won(copy, state) !=
            verdicts_has(verdicts->instances, space_index(space, state, NULL)))
            flagged_add(&verdicts->exceptions, space->game, state);
    }
}

static bool add_space(Solution *solution, Dataset *dataset, const Material *material, int side)
{
    const Game *game = &solution->program->domain->game;
    int winner = solution->concept->wins ? side : !side;
    bool swapped = winner == 1 && !solution->program->asks_side;
    Material solved = swapped ? material_swapped(material) : *material;
    VerdictCopy copy = {solution, tablebase_of(solution, &solved, winner != swapped), swapped,
                        .view = space_map(game, game->view)};
    if (!copy.tablebase || copy.tablebase->has_no_wins)
        return copy.tablebase;
    Verdicts *verdicts = &copy.verdicts;
    verdicts_open(verdicts, game, material, side, true);
    space_parallel_for(&verdicts->space,
                       (ParallelLoop){solution->host, "reading", 0,
                                      verdicts->space.size / UNIT_SIZE + 1, read_unit, &copy});
    verdicts_count(verdicts);
    read_exceptions(&copy);
    dataset_add(dataset, verdicts);
    verdicts_free(verdicts);
    return true;
}

static bool materials_fit(Solution *solution)
{
    for (int i = 0; i < solution->concept->material_count; i++) {
        const Material *material = &solution->concept->materials[i];
        if (material_size(material) > ROW_PIECES_MAX)
            return error_text_set(&solution->error, "a table is for at most %d pieces",
                                  ROW_PIECES_MAX);
        if (!tablebase_fits(&solution->program->domain->game, material, &solution->error))
            return false;
    }
    return true;
}

static bool tabulate(Solution *solution, Arena *arena, CompiledForm *form)
{
    Arena scratch = {0};
    Scope scope = {0};
    Dataset *dataset = dataset_open(&scratch, solution->program, solution->concept, true);
    bool done =
        materials_fit(solution) && scope_add_stated(&scratch, &scope, solution->program->domain,
                                                    solution->concept, &solution->error);
    for (int i = 0; i < 2 * scope.count && done; i++)
        done = add_space(solution, dataset, &scope.materials[i / 2], i % 2);
    Fit fit;
    done = done && method_fit(&fit, &table_method, dataset, &(FitOptions){0}, &solution->error);
    if (done)
        *form = (CompiledForm){arena_format(arena, "%s", compiled_form_of(&fit).text),
                               .complete = true};
    arena_free(&scratch);
    return done;
}

static void free_tablebases(Solution *solution)
{
    while (solution->tablebases) {
        Tablebase *tablebase = solution->tablebases;
        solution->tablebases = tablebase->next;
        tablebase_free(tablebase);
        free(tablebase);
    }
}

/* Installs a table for each needed concept that has this reachability game. */
static const Program *install_reachability(Arena *arena, const Program *program,
                                           const ReachabilityGame *reachability, bool *needed,
                                           bool check_tables, const Host *host)
{
    Program own = *program;
    own.targets = &reachability->goal_concept;
    own.target_count = reachability->goal_concept != NULL;
    Engine *engine = solved_concepts_open(&own, RETROGRADE_PARTS, host);
    engine_close_on_limit(engine);
    if (!engine)
        return NULL;
    Solution solution = {program, .rules = engine_source(engine), .check_tables = check_tables,
                         .host = host};
    for (int i = 0; program && i < program->concept_count; i++) {
        const Concept *concept = solution.concept = program->concepts[i];
        if (!needed[i] || concept->reachability != reachability)
            continue;
        CompiledForm form;
        bool solved = tabulate(&solution, arena, &form);
        if (!solved)
            diagnostic_error(host, concept->span, NULL, "this cannot be solved: %s",
                             solution.error.text);
        program = solved ? compiled_form_install(arena, program, concept, form) : NULL;
        needed[i] = false;
    }
    free_tablebases(&solution);
    engine_close(engine);
    return program;
}

static void mark_dependencies(const Concept *concept, bool *needed)
{
    for (int i = 0; i < concept->goal_count; i++)
        if (concept->goals[i].concept)
            needed[concept->goals[i].concept->index] = true;
    for (const Line *line = concept->lines; line && line < concept->lines + concept->line_count;
         line++)
        for (int i = 0; i < line->step_count; i++)
            if (line->steps[i].concept)
                needed[line->steps[i].concept->index] = true;
}

const Program *solved_concepts_install(Arena *arena, const Program *program, bool check_tables,
                                       const Host *host)
{
    bool *needed = ARENA_ARRAY(arena, bool, program->concept_count);
    for (int i = 0; i < program->target_count; i++)
        needed[program->targets[i]->index] = true;
    for (int i = program->concept_count; i-- > 0;) {
        needed[i] &= !program->compiled_forms || !program->compiled_forms[i].complete;
        if (needed[i])
            mark_dependencies(program->concepts[i], needed);
    }
    for (int i = 0; program && i < program->concept_count; i++)
        if (needed[i] && program->concepts[i]->reachability)
            program = install_reachability(arena, program, program->concepts[i]->reachability,
                                           needed, check_tables, host);
    return program;
}

static bool print_unit(const Program *program, unsigned parts, FILE *out, const Host *host)
{
    CodeRequest request = {PRODUCT_UNIT, parts, .solve = solved_concepts_install};
    return generate_code(program, request, out, host);
}

Engine *solved_concepts_open(const Program *program, unsigned parts, const Host *host)
{
    return jit_open_with(program, parts, print_unit, host);
}
