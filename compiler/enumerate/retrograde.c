/* The rules cannot take a move back, so the tablebase's moves are all made, twice: once to count
 * those that arrive at each node, and once to list where they come from. Wins then spread along
 * those lists, the quickest first. A winner's node is won by any one move. A loser's is lost once
 * it has no move left that is not known to lose. */
#include "compiler/enumerate/retrograde.h"

#include "compiler/interp/reachability_game.h"
#include "runtime/memory.h"
#include "runtime/state.h"

#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>

enum { UNIT_SIZE = 1 << 12 };

/* Of a loser's node. */
typedef struct {
    uint32_t open;    /* its moves within the tablebase that are not known to lose */
    uint16_t slowest; /* the plies that its other moves take at most */
} Defence;

typedef struct {
    Tablebase *tablebase;
    RetrogradeContext backdrop;
    uint16_t *plies;
    Defence *defences;
    _Atomic uint32_t
        *starts;       /* of each node's list; until they are filled, its end or its length */
    uint32_t *origins; /* the lists; NULL during the count */
    _Atomic uint64_t move_count;
    atomic_flag waits;
    Material *awaited;
} Solver;

/* One node while its moves are made. */
typedef struct {
    Solver *solver;
    const Prover *prover;
    uint32_t node;
    bool wins;
    int inner, outer; /* its moves that stay in the tablebase, and the others */
    int best;         /* of the others */
} Mover;

const Tablebase *retrograde_find(const Tablebase *known, const Material *material, int winner)
{
    while (known && (known->winner != winner || !material_equal(&known->material, material)))
        known = known->next;
    return known;
}

static void note_outer(Mover *mover, int plies)
{
    plies += plies < TABLEBASE_NEVER;
    if (mover->outer++ == 0 || (plies < mover->best) == mover->wins)
        mover->best = plies;
}

/* False if the tablebase that the move leads to is not solved. */
static bool leave(Mover *mover, const Word *next)
{
    Solver *solver = mover->solver;
    Material material = material_of(mover->prover->rules->game, next);
    const Tablebase *other =
        retrograde_find(solver->backdrop.known, &material, solver->tablebase->winner);
    if (other && other->plies)
        note_outer(mover, other->plies[tablebase_node(other, next)]);
    else if (!atomic_flag_test_and_set(&solver->waits))
        *solver->awaited = material;
    return other && other->plies;
}

static bool visit_move(void *context, const Move *move, SearchNode next)
{
    (void)move;
    Mover *mover = context;
    Solver *solver = mover->solver;
    const Tablebase *tablebase = solver->tablebase;
    if (mover->wins && reachability_is_met_by(mover->prover, tablebase->reachability, next)) {
        note_outer(mover, 0);
        return false;
    }
    if (!space_holds(&tablebase->layers[state_side(mover->prover->rules->game, next.state)].space,
                     next.state))
        return !solver->origins && !leave(mover, next.state);
    _Atomic uint32_t *start = &solver->starts[tablebase_node(tablebase, next.state)];
    if (solver->origins)
        solver->origins[--*start] = mover->node;
    else
        ++*start;
    mover->inner++;
    return false;
}

static bool is_in_goal(const Prover *prover, const ReachabilityGame *reachability,
                       const Word *state)
{
    const Rules *rules = prover->rules;
    if (reachability->aim)
        return rules->recognizers->test(state);
    return !reachability_ends_on_move(prover->program, reachability) &&
           rules->in_goal(state, NULL, reachability->goal);
}

static void start_node(Solver *solver, const Mover *mover)
{
    bool decided = mover->outer > 0 && (mover->wins || mover->inner == 0);
    solver->plies[mover->node] = decided ? (uint16_t)mover->best : TABLEBASE_NEVER;
    solver->defences[mover->node] = (Defence){(uint32_t)mover->inner, (uint16_t)mover->best};
}

/* The number of its moves within the tablebase, or -1 if one has to wait. */
static int make_moves(Solver *solver, Prover *prover, uint32_t node, MoveList *list)
{
    const Rules *rules = prover->rules;
    State state;
    if (!tablebase_state(solver->tablebase, node, state) || rules->invalid(state))
        return 0;
    Mover mover = {solver, prover, node,
                   .wins = state_side(rules->game, state) == solver->tablebase->winner};
    if (!mover.wins &&
        (solver->origins ? solver->plies[node] == 0
                         : is_in_goal(prover, solver->tablebase->reachability, state))) {
        solver->plies[node] = 0;
        return 0;
    }
    if (reachability_each_move(prover, solver->tablebase->reachability, mover.wins, state, list,
                               (WayVisitor){visit_move, &mover}))
        return -1;
    if (!solver->origins)
        start_node(solver, &mover);
    return mover.inner;
}

static bool move_unit(void *context, uint64_t unit)
{
    Solver *solver = context;
    Prover prover = {solver->backdrop.program, rules_current(solver->backdrop.rules),
                     .budget = UINT64_MAX};
    MoveList list = {0};
    uint64_t count = 0;
    int made = 0;
    for (uint64_t node = unit * UNIT_SIZE;
         node < (unit + 1) * UNIT_SIZE && node < solver->tablebase->node_count && made >= 0;
         node++) {
        made = make_moves(solver, &prover, (uint32_t)node, &list);
        count += made > 0 ? (uint64_t)made : 0;
    }
    solver->move_count += count;
    moves_free(&list);
    return made >= 0;
}

static bool make_all_moves(Solver *solver, const char *doing)
{
    const Tablebase *tablebase = solver->tablebase;
    return space_parallel_for(&tablebase->layers[tablebase->winner].space,
                              (ParallelLoop){solver->backdrop.host, doing, 0,
                                             tablebase->node_count / UNIT_SIZE + 1, move_unit,
                                             solver});
}

/* Tells the nodes that lead here that this one takes so many plies, as none that is left betters.
 */
static void tell_origins(Solver *solver, uint32_t node, uint16_t plies)
{
    const Tablebase *tablebase = solver->tablebase;
    bool origin_wins = (node >= tablebase->layers[1].first_node) != tablebase->winner;
    for (uint32_t i = solver->starts[node], end = solver->starts[node + 1]; i < end; i++) {
        uint32_t origin = solver->origins[i];
        Defence *defence = &solver->defences[origin];
        if (origin_wins && solver->plies[origin] > plies)
            solver->plies[origin] = plies + 1;
        else if (!origin_wins && --defence->open == 0)
            solver->plies[origin] = defence->slowest > plies ? defence->slowest : plies + 1;
    }
}

/* False if some win takes too long to record. */
static bool spread(Solver *solver)
{
    for (int plies = 0, slowest = 0; plies <= slowest; plies++) {
        if (plies == TABLEBASE_NEVER - 2)
            return false;
        for (uint32_t node = 0; node < solver->tablebase->node_count; node++)
            if (solver->plies[node] == plies)
                tell_origins(solver, node, (uint16_t)plies);
        for (uint32_t node = 0; node < solver->tablebase->node_count && slowest == plies; node++)
            if (solver->plies[node] > slowest && solver->plies[node] < TABLEBASE_NEVER)
                slowest = solver->plies[node];
    }
    return true;
}

static bool has_any_win(const Solver *solver)
{
    for (uint32_t node = 0; node < solver->tablebase->node_count; node++)
        if (solver->plies[node] < TABLEBASE_NEVER)
            return true;
    return false;
}

static RetrogradeOutcome solve(Solver *solver)
{
    if (!make_all_moves(solver, "counting the moves of"))
        return RETROGRADE_WAITS;
    solver->tablebase->is_barren = !has_any_win(solver);
    if (solver->tablebase->is_barren)
        return RETROGRADE_SOLVED;
    if (solver->move_count > RETROGRADE_MOVES_MAX)
        return RETROGRADE_TOO_LARGE;
    for (uint32_t node = 0; node < solver->tablebase->node_count; node++)
        solver->starts[node + 1] += solver->starts[node];
    solver->origins = memory_new(solver->move_count + 1, sizeof *solver->origins);
    make_all_moves(solver, "solving");
    return spread(solver) ? RETROGRADE_SOLVED : RETROGRADE_TOO_LARGE;
}

RetrogradeOutcome retrograde_solve(Tablebase *tablebase, RetrogradeContext backdrop,
                                   Material *awaited)
{
    size_t count = (size_t)tablebase->node_count + 1;
    Solver solver = {tablebase,
                     backdrop,
                     memory_new(count, sizeof(uint16_t)),
                     memory_new(count, sizeof(Defence)),
                     memory_new(count, sizeof(uint32_t)),
                     .waits = ATOMIC_FLAG_INIT,
                     .awaited = awaited};
    memset(solver.plies, 0xff, count * sizeof *solver.plies);
    RetrogradeOutcome outcome = solve(&solver);
    if (outcome == RETROGRADE_SOLVED)
        tablebase->plies = solver.plies;
    else
        free(solver.plies);
    free(solver.defences);
    free((void *)solver.starts);
    free(solver.origins);
    return outcome;
}

typedef struct {
    const Tablebase *tablebase;
    RetrogradeContext backdrop;
    const Space *space;
    atomic_flag failed;
    Word *wrong;
} Checker;

/* One position while its plies are worked out from those after its moves. */
typedef struct {
    const Checker *checker;
    Mover mover;
} Backup;

/* It ends the search at a material that no solved position has led to. */
static bool back_up_move(void *context, const Move *move, SearchNode next)
{
    (void)move;
    Backup *backup = context;
    const Game *game = backup->checker->space->game;
    const Tablebase *tablebase = backup->checker->tablebase;
    if (backup->mover.wins &&
        reachability_is_met_by(backup->mover.prover, tablebase->reachability, next)) {
        note_outer(&backup->mover, 0);
        return false;
    }
    if (!space_holds(&tablebase->layers[state_side(game, next.state)].space, next.state)) {
        Material material = material_of(game, next.state);
        tablebase = retrograde_find(backup->checker->backdrop.known, &material, tablebase->winner);
        if (!tablebase || !tablebase->plies)
            return true;
    }
    note_outer(&backup->mover, tablebase->plies[tablebase_node(tablebase, next.state)]);
    return false;
}

static bool is_consistent(const Checker *checker, Prover *prover, const Word *state, MoveList *list)
{
    const Tablebase *tablebase = checker->tablebase;
    int plies = tablebase->plies[tablebase_node(tablebase, state)];
    bool wins = checker->space->side == tablebase->winner;
    if (!wins && is_in_goal(prover, tablebase->reachability, state))
        return plies == 0;
    Backup backup = {checker, {.prover = prover, .wins = wins, .best = TABLEBASE_NEVER}};
    return !reachability_each_move(prover, tablebase->reachability, wins, state, list,
                                   (WayVisitor){back_up_move, &backup}) &&
           plies == backup.mover.best;
}

static bool check_unit(void *context, uint64_t unit)
{
    Checker *checker = context;
    const Space *space = checker->space;
    Prover prover = {checker->backdrop.program, rules_current(checker->backdrop.rules),
                     .budget = UINT64_MAX};
    MoveList list = {0};
    State state;
    bool sound = true;
    for (uint64_t i = unit * UNIT_SIZE; i < (unit + 1) * UNIT_SIZE && i < space->size && sound; i++)
        sound = !space_state(space, i, state) || prover.rules->invalid(state) ||
                is_consistent(checker, &prover, state, &list);
    if (!sound && !atomic_flag_test_and_set(&checker->failed))
        state_copy(space->game, checker->wrong, state);
    moves_free(&list);
    return sound;
}

/* A position with flags has a node of its own, so the solver has made its moves already. */
bool retrograde_check(const Tablebase *tablebase, RetrogradeContext backdrop, Word *wrong)
{
    for (int side = 0; side < 2; side++) {
        const Space *space = &tablebase->layers[side].space;
        Checker checker = {tablebase, backdrop, space, ATOMIC_FLAG_INIT, wrong};
        if (!space_parallel_for(space,
                                (ParallelLoop){backdrop.host, "checking", 0,
                                               space->size / UNIT_SIZE + 1, check_unit, &checker}))
            return false;
    }
    return true;
}
