/* An ending is solved after those that its moves lead to, which are found as they are met. */
#include "compiler/scope/solution.h"

#include "compiler/base/diagnostic.h"
#include "compiler/compact/frame.h"
#include "compiler/jit/jit.h"
#include "compiler/scope/backward.h"
#include "runtime/memory.h"
#include "runtime/notation/position.h"
#include "runtime/state.h"

#include <stdlib.h>

enum { UNIT_SIZE = 1 << 14, ENDINGS_MAX = 1000 };

/* One contest, which several concepts may ask about. */
typedef struct {
    const Program *program;
    const Concept *concept; /* the one that is asking */
    RulesSource rules;
    Ending *endings;
    int ending_count;
    bool checked;
    const Host *host;
    Cause cause;
} Solution;

static bool refuse_material(Solution *solution, const Material *material, const char *why)
{
    MaterialText text;
    return notation_refuse(&solution->cause, "%s %s",
                           material_write(&solution->program->domain->game, material, text), why);
}

static bool check(Solution *solution, const Ending *ending, Backdrop backdrop)
{
    State wrong;
    if (ending->group.count == 1 || backward_check(ending, backdrop, wrong))
        return true;
    PositionText text;
    position_spell(&solution->program->domain->game, wrong, 1, text);
    return notation_refuse(&solution->cause, "a 'symmetry' rule of the game does not hold for %s",
                           text);
}

static const Ending *ending_of(Solution *solution, const Material *material, int winner);

static bool solve(Solution *solution, Ending *ending)
{
    symmetry_find(&ending->group, solution->program, solution->concept, &ending->material);
    if (!ending_lay_out(ending, solution->rules, solution->host, &solution->cause))
        return false;
    for (;;) {
        Material awaited;
        Backdrop backdrop = {solution->program, solution->rules, solution->endings, solution->host};
        BackwardOutcome outcome = backward_solve(ending, backdrop, &awaited);
        if (outcome == BACKWARD_SOLVED)
            return !solution->checked || check(solution, ending, backdrop);
        if (outcome == BACKWARD_TOO_LARGE)
            return refuse_material(solution, &ending->material, "has more moves than the limit");
        if (!ending_of(solution, &awaited, ending->winner))
            return false;
    }
}

static const Ending *ending_of(Solution *solution, const Material *material, int winner)
{
    const Ending *known = backward_find(solution->endings, material, winner);
    if (known)
        return known->plies ||
                       refuse_material(solution, material, "can be left and then reached again")
                   ? known
                   : NULL;
    if (solution->ending_count++ == ENDINGS_MAX) {
        notation_refuse(&solution->cause, "play reaches more than %d materials", ENDINGS_MAX);
        return NULL;
    }
    Ending *ending = memory_new(1, sizeof *ending);
    ending->contest = solution->concept->contest;
    ending->material = *material;
    ending->winner = winner;
    ending->next = solution->endings;
    solution->endings = ending;
    return solve(solution, ending) ? ending : NULL;
}

/* Reads one space's verdicts from an ending, which may have the colours the other way round. */
typedef struct {
    const Solution *solution;
    const Ending *ending;
    bool swapped;
    SquareMap view;
    Verdicts verdicts;
} Reader;

static void swap_colours(const Game *game, const SquareMap *view, const Word *state, Word *image)
{
    state_clear(game, image, !state_side(game, state));
    for (int word = 0; word < game_side_word(game); word++) {
        int part = word % game->set_words;
        for (Word rest = state[word]; rest; rest &= rest - 1)
            words_add(image + word - part, view->of[part * WORD_BITS + __builtin_ctzll(rest)]);
    }
}

static bool is_won(const Reader *reader, const Word *state)
{
    State image;
    if (reader->swapped)
        swap_colours(reader->verdicts.space.game, &reader->view, state, image);
    int plies = reader->ending->plies[ending_node(reader->ending, reader->swapped ? image : state)];
    return plies < ENDING_NEVER && plies <= reader->solution->concept->plies;
}

/* A unit is whole words of the sets, so no two threads write to one. */
static bool read_unit(void *context, uint64_t unit)
{
    const Reader *reader = context;
    const Space *space = &reader->verdicts.space;
    const Rules *rules = rules_current(reader->solution->rules);
    State state;
    for (uint64_t i = unit * UNIT_SIZE; i < (unit + 1) * UNIT_SIZE && i < space->size; i++) {
        if (!space_state(space, i, state) || rules->invalid(state))
            continue;
        verdicts_add(reader->verdicts.valid, i);
        if (is_won(reader, state))
            verdicts_add(reader->verdicts.instances, i);
    }
    return true;
}

static void read_exceptions(Reader *reader)
{
    Verdicts *verdicts = &reader->verdicts;
    const Space *space = &verdicts->space;
    const FlaggedList *all = &reader->ending->layers[space->side != reader->swapped].flagged;
    FlaggedList odd = {0};
    for (size_t i = 0; i < all->count; i++) {
        State image;
        const Word *state = flagged_state(all, space->game, i);
        if (reader->swapped) {
            swap_colours(space->game, &reader->view, state, image);
            state = image;
        }
        if (is_won(reader, state) !=
            verdicts_has(verdicts->instances, space_index(space, state, NULL)))
            flagged_add(&odd, space->game, state);
    }
    verdicts->exception_count = odd.count;
    verdicts->exceptions = odd.states;
}

static bool add_space(Solution *solution, Census *census, const Material *material, int side)
{
    const Game *game = &solution->program->domain->game;
    int winner = solution->concept->wins ? side : !side;
    bool swapped = winner == 1 && !solution->program->asks_side;
    Material solved = swapped ? material_swapped(material) : *material;
    Reader reader = {solution, ending_of(solution, &solved, winner != swapped), swapped,
                     .view = space_map(game, game->view)};
    if (!reader.ending || reader.ending->is_barren)
        return reader.ending;
    Verdicts *verdicts = &reader.verdicts;
    verdicts_open(verdicts, game, material, side, true);
    space_parallel_for(&verdicts->space,
                       (ParallelLoop){solution->host, "reading", 0,
                                      verdicts->space.size / UNIT_SIZE + 1, read_unit, &reader});
    verdicts_count(verdicts);
    read_exceptions(&reader);
    census_add(census, verdicts);
    verdicts_free(verdicts);
    return true;
}

static bool materials_fit(Solution *solution)
{
    for (int i = 0; i < solution->concept->material_count; i++) {
        const Material *material = &solution->concept->materials[i];
        if (material_size(material) > LINEUP_MAX)
            return notation_refuse(&solution->cause, "a table is for at most %d pieces",
                                   LINEUP_MAX);
        if (!ending_fits(&solution->program->domain->game, material, &solution->cause))
            return false;
    }
    return true;
}

static bool tabulate(Solution *solution, Arena *arena, Structure *structure)
{
    Arena scratch = {0};
    Extent extent = {0};
    Census *census = census_open(&scratch, solution->program, solution->concept, true);
    bool done =
        materials_fit(solution) && extent_add_stated(&scratch, &extent, solution->program->domain,
                                                     solution->concept, &solution->cause);
    for (int i = 0; i < 2 * extent.count && done; i++)
        done = add_space(solution, census, &extent.materials[i / 2], i % 2);
    Fit fit;
    done = done && method_fit(&fit, &table_method, census, &(Advice){0}, &solution->cause);
    if (done)
        *structure = (Structure){arena_format(arena, "%s", frame_structure(&fit).text), true};
    arena_free(&scratch);
    return done;
}

static Engine *open_rules(const Program *program, Program *own, const Contest *contest,
                          const Host *host)
{
    *own = *program;
    own->targets = &contest->aim;
    own->target_count = contest->aim != NULL;
    return jit_open(own, BACKWARD_PARTS, host);
}

static void free_endings(Solution *solution)
{
    while (solution->endings) {
        Ending *ending = solution->endings;
        solution->endings = ending->next;
        ending_free(ending);
        free(ending);
    }
}

/* Answers for each concept that is needed and has this contest. */
static const Program *install_contest(Arena *arena, const Program *program, const Contest *contest,
                                      bool *needed, bool checked, const Host *host)
{
    Program own;
    Engine *engine = open_rules(program, &own, contest, host);
    if (!engine)
        return NULL;
    Solution solution = {program, .rules = engine_source(engine), .checked = checked, .host = host};
    for (int i = 0; program && i < program->concept_count; i++) {
        const Concept *concept = solution.concept = program->concepts[i];
        if (!needed[i] || concept->contest != contest)
            continue;
        Structure structure;
        bool solved = tabulate(&solution, arena, &structure);
        if (!solved)
            diagnostic_error(host, concept->span, NULL, "this cannot be solved: %s",
                             solution.cause.text);
        program = solved ? frame_install(arena, program, concept, structure) : NULL;
        needed[i] = false;
    }
    free_endings(&solution);
    engine_close(engine);
    return program;
}

static void need_parts(const Concept *concept, bool *needed)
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

static const Program *install(Arena *arena, const Program *program, bool checked, const Host *host)
{
    bool *needed = ARENA_ARRAY(arena, bool, program->concept_count);
    for (int i = 0; i < program->target_count; i++)
        needed[program->targets[i]->index] = true;
    for (int i = program->concept_count; i-- > 0;) {
        needed[i] &= !program->structures || !program->structures[i].complete;
        if (needed[i])
            need_parts(program->concepts[i], needed);
    }
    for (int i = 0; program && i < program->concept_count; i++)
        if (needed[i] && program->concepts[i]->contest)
            program = install_contest(arena, program, program->concepts[i]->contest, needed,
                                      checked, host);
    return program;
}

const Program *solution_install(Arena *arena, const Program *program, const Host *host)
{
    return install(arena, program, false, host);
}

const Program *solution_install_checked(Arena *arena, const Program *program, const Host *host)
{
    return install(arena, program, true, host);
}
