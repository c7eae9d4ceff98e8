/* The rules cannot take a move back, so the ending's moves are all made, twice: once to count those
 * that arrive at each node, and once to list where they come from. Wins then spread along those
 * lists, the quickest first. A winner's node is won by any one move. A loser's is lost once it has
 * no move left that is not known to lose. */
#include "compiler/scope/backward.h"

#include "compiler/prove/contest.h"
#include "runtime/memory.h"
#include "runtime/state.h"

#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>

enum { UNIT_SIZE = 1 << 12 };

/* Of a loser's node. */
typedef struct {
    uint32_t open;    /* its moves within the ending that are not known to lose */
    uint16_t slowest; /* the plies that its other moves take at most */
} Defence;

typedef struct {
    Ending *ending;
    Backdrop backdrop;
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
    int inner, outer; /* its moves that stay in the ending, and the others */
    int best;         /* of the others */
} Mover;

const Ending *backward_find(const Ending *known, const Material *material, int winner)
{
    while (known && (known->winner != winner || !material_equal(&known->material, material)))
        known = known->next;
    return known;
}

static void note_outer(Mover *mover, int plies)
{
    plies += plies < ENDING_NEVER;
    if (mover->outer++ == 0 || (plies < mover->best) == mover->wins)
        mover->best = plies;
}

/* False if the ending that the move leads to is not solved. */
static bool leave(Mover *mover, const Word *next)
{
    Solver *solver = mover->solver;
    Material material = material_of(mover->prover->rules->game, next);
    const Ending *other = backward_find(solver->backdrop.known, &material, solver->ending->winner);
    if (other && other->plies)
        note_outer(mover, other->plies[ending_node(other, next)]);
    else if (!atomic_flag_test_and_set(&solver->waits))
        *solver->awaited = material;
    return other && other->plies;
}

static bool visit_move(void *context, const Move *move, Moment next)
{
    (void)move;
    Mover *mover = context;
    Solver *solver = mover->solver;
    const Ending *ending = solver->ending;
    if (mover->wins && contest_is_met_by(mover->prover, ending->contest, next)) {
        note_outer(mover, 0);
        return false;
    }
    if (!space_holds(&ending->layers[state_side(mover->prover->rules->game, next.state)].space,
                     next.state))
        return !solver->origins && !leave(mover, next.state);
    _Atomic uint32_t *start = &solver->starts[ending_node(ending, next.state)];
    if (solver->origins)
        solver->origins[--*start] = mover->node;
    else
        ++*start;
    mover->inner++;
    return false;
}

static bool is_in_goal(const Prover *prover, const Contest *contest, const Word *state)
{
    const Rules *rules = prover->rules;
    if (contest->aim)
        return rules->recognizers->test(state);
    return !contest_ends_on_move(prover->program, contest) &&
           rules->in_goal(state, NULL, contest->goal);
}

static void start_node(Solver *solver, const Mover *mover)
{
    bool decided = mover->outer > 0 && (mover->wins || mover->inner == 0);
    solver->plies[mover->node] = decided ? (uint16_t)mover->best : ENDING_NEVER;
    solver->defences[mover->node] = (Defence){(uint32_t)mover->inner, (uint16_t)mover->best};
}

/* The number of its moves within the ending, or -1 if one has to wait. */
static int make_moves(Solver *solver, Prover *prover, uint32_t node, MoveList *list)
{
    const Rules *rules = prover->rules;
    State state;
    if (!ending_state(solver->ending, node, state) || rules->invalid(state))
        return 0;
    Mover mover = {solver, prover, node,
                   .wins = state_side(rules->game, state) == solver->ending->winner};
    if (!mover.wins && (solver->origins ? solver->plies[node] == 0
                                        : is_in_goal(prover, solver->ending->contest, state))) {
        solver->plies[node] = 0;
        return 0;
    }
    if (contest_each_move(prover, solver->ending->contest, mover.wins, state, list,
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
         node < (unit + 1) * UNIT_SIZE && node < solver->ending->node_count && made >= 0; node++) {
        made = make_moves(solver, &prover, (uint32_t)node, &list);
        count += made > 0 ? (uint64_t)made : 0;
    }
    solver->move_count += count;
    moves_free(&list);
    return made >= 0;
}

static bool make_all_moves(Solver *solver, const char *doing)
{
    const Ending *ending = solver->ending;
    return space_parallel_for(&ending->layers[ending->winner].space,
                              (ParallelLoop){solver->backdrop.host, doing, 0,
                                             ending->node_count / UNIT_SIZE + 1, move_unit,
                                             solver});
}

/* Tells the nodes that lead here that this one takes so many plies, as none that is left betters.
 */
static void tell_origins(Solver *solver, uint32_t node, uint16_t plies)
{
    const Ending *ending = solver->ending;
    bool origin_wins = (node >= ending->layers[1].first_node) != ending->winner;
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
        if (plies == ENDING_NEVER - 2)
            return false;
        for (uint32_t node = 0; node < solver->ending->node_count; node++)
            if (solver->plies[node] == plies)
                tell_origins(solver, node, (uint16_t)plies);
        for (uint32_t node = 0; node < solver->ending->node_count && slowest == plies; node++)
            if (solver->plies[node] > slowest && solver->plies[node] < ENDING_NEVER)
                slowest = solver->plies[node];
    }
    return true;
}

static bool has_any_win(const Solver *solver)
{
    for (uint32_t node = 0; node < solver->ending->node_count; node++)
        if (solver->plies[node] < ENDING_NEVER)
            return true;
    return false;
}

static BackwardOutcome solve(Solver *solver)
{
    if (!make_all_moves(solver, "counting the moves of"))
        return BACKWARD_WAITS;
    solver->ending->is_barren = !has_any_win(solver);
    if (solver->ending->is_barren)
        return BACKWARD_SOLVED;
    if (solver->move_count > BACKWARD_MOVES_MAX)
        return BACKWARD_TOO_LARGE;
    for (uint32_t node = 0; node < solver->ending->node_count; node++)
        solver->starts[node + 1] += solver->starts[node];
    solver->origins = memory_new(solver->move_count + 1, sizeof *solver->origins);
    make_all_moves(solver, "solving");
    return spread(solver) ? BACKWARD_SOLVED : BACKWARD_TOO_LARGE;
}

BackwardOutcome backward_solve(Ending *ending, Backdrop backdrop, Material *awaited)
{
    size_t count = (size_t)ending->node_count + 1;
    Solver solver = {ending,
                     backdrop,
                     memory_new(count, sizeof(uint16_t)),
                     memory_new(count, sizeof(Defence)),
                     memory_new(count, sizeof(uint32_t)),
                     .waits = ATOMIC_FLAG_INIT,
                     .awaited = awaited};
    memset(solver.plies, 0xff, count * sizeof *solver.plies);
    BackwardOutcome outcome = solve(&solver);
    if (outcome == BACKWARD_SOLVED)
        ending->plies = solver.plies;
    else
        free(solver.plies);
    free(solver.defences);
    free((void *)solver.starts);
    free(solver.origins);
    return outcome;
}

typedef struct {
    const Ending *ending;
    Backdrop backdrop;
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
static bool back_up_move(void *context, const Move *move, Moment next)
{
    (void)move;
    Backup *backup = context;
    const Game *game = backup->checker->space->game;
    const Ending *ending = backup->checker->ending;
    if (backup->mover.wins && contest_is_met_by(backup->mover.prover, ending->contest, next)) {
        note_outer(&backup->mover, 0);
        return false;
    }
    if (!space_holds(&ending->layers[state_side(game, next.state)].space, next.state)) {
        Material material = material_of(game, next.state);
        ending = backward_find(backup->checker->backdrop.known, &material, ending->winner);
        if (!ending || !ending->plies)
            return true;
    }
    note_outer(&backup->mover, ending->plies[ending_node(ending, next.state)]);
    return false;
}

static bool is_consistent(const Checker *checker, Prover *prover, const Word *state, MoveList *list)
{
    const Ending *ending = checker->ending;
    int plies = ending->plies[ending_node(ending, state)];
    bool wins = checker->space->side == ending->winner;
    if (!wins && is_in_goal(prover, ending->contest, state))
        return plies == 0;
    Backup backup = {checker, {.prover = prover, .wins = wins, .best = ENDING_NEVER}};
    return !contest_each_move(prover, ending->contest, wins, state, list,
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
bool backward_check(const Ending *ending, Backdrop backdrop, Word *wrong)
{
    for (int side = 0; side < 2; side++) {
        const Space *space = &ending->layers[side].space;
        Checker checker = {ending, backdrop, space, ATOMIC_FLAG_INIT, wrong};
        if (!space_parallel_for(space,
                                (ParallelLoop){backdrop.host, "checking", 0,
                                               space->size / UNIT_SIZE + 1, check_unit, &checker}))
            return false;
    }
    return true;
}
