/* The rules cannot unmake a move, so predecessor lists are built by making every move twice: once
 * to count each node's predecessors, and once to store them. Wins are then propagated backwards, in
 * order of distance. A node with the winner to move is won by any one move. A node with the loser
 * to move is lost once all of its moves are known to lose. */
#include "compiler/enumerate/tablebase.h"

#include "compiler/interp/reachability_game.h"
#include "runtime/memory.h"

#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>

enum { UNIT_SIZE = 1 << 12 };

/* For a node with the loser to move. */
typedef struct {
    uint32_t open;    /* its moves within the tablebase that are not known to lose */
    uint16_t slowest; /* the plies that its other moves take at most */
} PendingMoves;

typedef struct {
    const Tablebase *tablebase;
    RetrogradeContext setup;
    uint16_t *plies;
    PendingMoves *pending;
    /* Where each node's predecessors start. During the count it holds their number, and while they
     * are stored it falls from their end to their start. */
    _Atomic uint32_t *starts;
    uint32_t *predecessors; /* NULL during the count */
    _Atomic uint64_t move_count;
    atomic_flag incomplete;
    Material *missing;
} RetrogradeSolver;

/* One node while its moves are made. */
typedef struct {
    RetrogradeSolver *solver;
    Prover *prover;
    uint32_t node;
    bool wins;
    int inner, outer; /* its moves that stay in the tablebase, and the others */
    int best;         /* the best distance that one of the others gives */
} NodeExpansion;

const Tablebase *retrograde_find(const Tablebase *known, const Material *material, int winner)
{
    while (known && (known->winner != winner || !material_equal(&known->material, material)))
        known = known->next;
    return known;
}

static void add_known_result(NodeExpansion *expansion, int plies)
{
    plies += plies < TABLEBASE_NEVER;
    if (expansion->outer++ == 0 || (plies < expansion->best) == expansion->wins)
        expansion->best = plies;
}

/* False if the tablebase that the move leads to is not solved. */
static bool follow_exit(NodeExpansion *expansion, const Word *next)
{
    RetrogradeSolver *solver = expansion->solver;
    Material material = material_of(expansion->prover->rules->game, next);
    const Tablebase *other =
        retrograde_find(solver->setup.known, &material, solver->tablebase->winner);
    if (other && other->plies)
        add_known_result(expansion, other->plies[tablebase_node(other, next)]);
    else if (!atomic_flag_test_and_set(&solver->incomplete))
        *solver->missing = material;
    return other && other->plies;
}

/* Counts a move or stores it; or, in a solved tablebase, looks up where it leads. Ends the search
 * at a move to a material that is not solved. */
static bool visit_move(void *context, const Move *move, SearchNode next)
{
    (void)move;
    NodeExpansion *expansion = context;
    RetrogradeSolver *solver = expansion->solver;
    const Tablebase *tablebase = solver->tablebase;
    if (expansion->wins &&
        reachability_is_met_by(expansion->prover, tablebase->reachability, next)) {
        add_known_result(expansion, 0);
        return false;
    }
    if (!space_holds(
            &tablebase->layers[state_side(expansion->prover->rules->game, next.state)].space,
            next.state))
        return !solver->predecessors && !follow_exit(expansion, next.state);
    uint32_t node = tablebase_node(tablebase, next.state);
    if (tablebase->plies) {
        add_known_result(expansion, tablebase->plies[node]);
        return false;
    }
    _Atomic uint32_t *start = &solver->starts[node];
    if (solver->predecessors)
        solver->predecessors[--*start] = expansion->node;
    else
        ++*start;
    expansion->inner++;
    return false;
}

static bool is_in_goal(const Prover *prover, const ReachabilityGame *reachability,
                       const Word *state)
{
    const Rules *rules = prover->rules;
    if (reachability->goal_concept)
        return rules->recognizers->test(state);
    return !reachability_ends_on_move(prover->program, reachability) &&
           rules->in_goal(state, NULL, reachability->goal);
}

static void start_node(RetrogradeSolver *solver, const NodeExpansion *expansion)
{
    bool decided = expansion->outer > 0 && (expansion->wins || expansion->inner == 0);
    solver->plies[expansion->node] = decided ? (uint16_t)expansion->best : TABLEBASE_NEVER;
    solver->pending[expansion->node] =
        (PendingMoves){(uint32_t)expansion->inner, (uint16_t)expansion->best};
}

/* The number of its moves within the tablebase, or -1 if one leads to an unsolved tablebase. */
static int make_moves(RetrogradeSolver *solver, Prover *prover, uint32_t node, MoveList *list)
{
    const Rules *rules = prover->rules;
    State state;
    if (!tablebase_state(solver->tablebase, node, state) || rules->invalid(state))
        return 0;
    NodeExpansion expansion = {solver, prover, node,
                               .wins = state_side(rules->game, state) == solver->tablebase->winner};
    if (!expansion.wins &&
        (solver->predecessors ? solver->plies[node] == 0
                              : is_in_goal(prover, solver->tablebase->reachability, state))) {
        solver->plies[node] = 0;
        return 0;
    }
    if (reachability_each_move(prover, solver->tablebase->reachability, expansion.wins, state, list,
                               (StepVisitor){visit_move, &expansion}))
        return -1;
    if (!solver->predecessors)
        start_node(solver, &expansion);
    return expansion.inner;
}

static bool move_unit(void *context, uint64_t unit)
{
    RetrogradeSolver *solver = context;
    Prover prover = {solver->setup.program, rules_current(solver->setup.rules),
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

static bool make_all_moves(RetrogradeSolver *solver, const char *task)
{
    const Tablebase *tablebase = solver->tablebase;
    return space_parallel_for(&tablebase->layers[tablebase->winner].space,
                              (ParallelLoop){solver->setup.host, task, 0,
                                             tablebase->node_count / UNIT_SIZE + 1, move_unit,
                                             solver});
}

/* Updates the predecessors of a node whose distance is final. */
static void update_predecessors(RetrogradeSolver *solver, uint32_t node, uint16_t plies)
{
    const Tablebase *tablebase = solver->tablebase;
    bool predecessor_wins = (node >= tablebase->layers[1].first_node) != tablebase->winner;
    for (uint32_t i = solver->starts[node], end = solver->starts[node + 1]; i < end; i++) {
        uint32_t predecessor = solver->predecessors[i];
        PendingMoves *pending = &solver->pending[predecessor];
        if (predecessor_wins && solver->plies[predecessor] > plies)
            solver->plies[predecessor] = plies + 1;
        else if (!predecessor_wins && --pending->open == 0)
            solver->plies[predecessor] = pending->slowest > plies ? pending->slowest : plies + 1;
    }
}

/* False if some win takes too long to record. */
static bool propagate(RetrogradeSolver *solver)
{
    for (int plies = 0, slowest = 0; plies <= slowest; plies++) {
        if (plies == TABLEBASE_NEVER - 2)
            return false;
        for (uint32_t node = 0; node < solver->tablebase->node_count; node++)
            if (solver->plies[node] == plies)
                update_predecessors(solver, node, (uint16_t)plies);
        for (uint32_t node = 0; node < solver->tablebase->node_count && slowest == plies; node++)
            if (solver->plies[node] > slowest && solver->plies[node] < TABLEBASE_NEVER)
                slowest = solver->plies[node];
    }
    return true;
}

static bool has_any_win(const RetrogradeSolver *solver)
{
    for (uint32_t node = 0; node < solver->tablebase->node_count; node++)
        if (solver->plies[node] < TABLEBASE_NEVER)
            return true;
    return false;
}

static RetrogradeOutcome solve(RetrogradeSolver *solver)
{
    if (!make_all_moves(solver, "counting the moves of"))
        return RETROGRADE_INCOMPLETE;
    if (!has_any_win(solver))
        return RETROGRADE_SOLVED;
    if (solver->move_count > RETROGRADE_MOVES_MAX)
        return RETROGRADE_TOO_LARGE;
    for (uint32_t node = 0; node < solver->tablebase->node_count; node++)
        solver->starts[node + 1] += solver->starts[node];
    solver->predecessors = memory_new(solver->move_count + 1, sizeof *solver->predecessors);
    make_all_moves(solver, "solving");
    return propagate(solver) ? RETROGRADE_SOLVED : RETROGRADE_TOO_LARGE;
}

RetrogradeOutcome retrograde_solve(Tablebase *tablebase, RetrogradeContext setup, Material *missing)
{
    size_t count = (size_t)tablebase->node_count + 1;
    RetrogradeSolver solver = {tablebase,
                               setup,
                               memory_new(count, sizeof(uint16_t)),
                               memory_new(count, sizeof(PendingMoves)),
                               memory_new(count, sizeof(uint32_t)),
                               .incomplete = ATOMIC_FLAG_INIT,
                               .missing = missing};
    memset(solver.plies, 0xff, count * sizeof *solver.plies);
    RetrogradeOutcome outcome = solve(&solver);
    tablebase->has_no_wins = outcome == RETROGRADE_SOLVED && !has_any_win(&solver);
    if (outcome == RETROGRADE_SOLVED)
        tablebase->plies = solver.plies;
    else
        free(solver.plies);
    free(solver.pending);
    free((void *)solver.starts);
    free(solver.predecessors);
    return outcome;
}

typedef struct {
    RetrogradeSolver solver; /* it only follows moves */
    const Space *space;
    atomic_flag failed;
    Word *wrong;
} TablebaseCheck;

static bool is_consistent(TablebaseCheck *check, Prover *prover, const Word *state, MoveList *list)
{
    const Tablebase *tablebase = check->solver.tablebase;
    int plies = tablebase->plies[tablebase_node(tablebase, state)];
    bool wins = check->space->side == tablebase->winner;
    if (!wins && is_in_goal(prover, tablebase->reachability, state))
        return plies == 0;
    NodeExpansion expansion = {&check->solver, prover, .wins = wins, .best = TABLEBASE_NEVER};
    return !reachability_each_move(prover, tablebase->reachability, wins, state, list,
                                   (StepVisitor){visit_move, &expansion}) &&
           plies == expansion.best;
}

static bool check_unit(void *context, uint64_t unit)
{
    TablebaseCheck *check = context;
    const Space *space = check->space;
    Prover prover = {check->solver.setup.program, rules_current(check->solver.setup.rules),
                     .budget = UINT64_MAX};
    MoveList list = {0};
    State state;
    bool ok = true;
    for (uint64_t i = unit * UNIT_SIZE; i < (unit + 1) * UNIT_SIZE && i < space->size && ok; i++)
        ok = !space_state(space, i, state) || prover.rules->invalid(state) ||
             is_consistent(check, &prover, state, &list);
    if (!ok && !atomic_flag_test_and_set(&check->failed))
        state_copy(space->game, check->wrong, state);
    moves_free(&list);
    return ok;
}

/* A position with flags has a node of its own, so the solver has made its moves already. */
bool retrograde_check(const Tablebase *tablebase, RetrogradeContext setup, Word *wrong)
{
    for (int side = 0; side < 2; side++) {
        const Space *space = &tablebase->layers[side].space;
        Material unsolved;
        RetrogradeSolver solver = {tablebase, setup, .missing = &unsolved};
        TablebaseCheck check = {solver, space, ATOMIC_FLAG_INIT, wrong};
        if (!space_parallel_for(space,
                                (ParallelLoop){setup.host, "checking", 0,
                                               space->size / UNIT_SIZE + 1, check_unit, &check}))
            return false;
    }
    return true;
}
