/* A piece matters because of something that happens later, so each search goes to the end of its
 * line first, and traces the pieces back from there. */
#include "compiler/explain/key_pieces.h"

#include "compiler/explain/witness.h"
#include "compiler/front/bounds.h"
#include "runtime/moves.h"
#include "runtime/state.h"

static void add_piece(const Game *game, const Word *state, Bits *pieces, int square)
{
    if (square >= 0 && state_owner(game, state, square) != NOBODY)
        bits_add(pieces, square);
}

/* Where the pieces of state `a` are in state `b`. The one on `start` goes to `end`; either may be
 * -1. Any other is left out, unless it stands on the same square in both. */
static Bits trace(const Game *game, const Bits *pieces, const Word *a, const Word *b, int start,
                  int end)
{
    Bits traced = {0};
    BITS_EACH (square, pieces)
        if (square == start)
            add_piece(game, b, &traced, end);
        else if (state_owner(game, a, square) == state_owner(game, b, square) &&
                 state_piece(game, a, square) == state_piece(game, b, square))
            bits_add(&traced, square);
    return traced;
}

static void add_witnesses(const Program *program, const Proof *proof, int side, Bits *pieces)
{
    const Game *game = &program->domain->game;
    bool other_side = state_side(game, proof->state) != side;
    const Query *condition = program->conditions[step_condition_index(proof->step, other_side)];
    int arguments[VARIABLE_MAX];
    for (int i = 0; i < condition->parameter_count; i++)
        arguments[i] = proof->cases[0].values[proof->step->arguments[i]->index];
    Bits squares = witness_squares(program->domain, proof->state, condition, arguments);
    BITS_EACH (square, &squares)
        add_piece(game, proof->state, pieces, square);
}

/* In the state of this step. `side` is the concept's. */
static Bits of_step(const Program *program, const Proof *proof, int side)
{
    const Game *game = &program->domain->game;
    StepKind kind = proof->step->kind;
    Bits pieces = {0};
    if (kind == STEP_FORALL || kind == STEP_BEST || proof->case_count == 0)
        return pieces;
    const ProofCase *branch = &proof->cases[0];
    if (branch->rest) {
        Event move = {.from = -1, .to = -1};
        if (kind == STEP_EXISTS || kind == STEP_PLAYED)
            move = variation_event(game, EVENT_MOVE, proof->state, branch->move);
        pieces = of_step(program, branch->rest, side);
        pieces = trace(game, &pieces, branch->rest->state, proof->state, move.to, move.from);
    } else if (proof->inner) {
        pieces = key_pieces_of_proof(program, proof->inner);
    }
    if (kind == STEP_HOLDS)
        add_witnesses(program, proof, side, &pieces);
    return pieces;
}

Bits key_pieces_of_proof(const Program *program, const Explanation *explanation)
{
    const LineProof *line = variation_line(explanation);
    if (!line || explanation->verdict != VERDICT_TRUE)
        return (Bits){0};
    return of_step(program, line->proof, explanation->side);
}

static void add_ends(const Game *game, const Event *event, Bits *pieces)
{
    add_piece(game, event->state, pieces, event->from);
    add_piece(game, event->state, pieces, event->to);
}

static void add_checks(const Rules *rules, const Word *state, Bits *pieces)
{
    MoveList checks = {0};
    if (rules->game->notation.check >= 0)
        moves_try(&checks, rules, state, rules->game->notation.check);
    for (int i = 0; i < checks.count; i++) {
        Event check = variation_event(rules->game, EVENT_NOTE, state, &checks.items[i]);
        add_ends(rules->game, &check, pieces);
    }
    moves_free(&checks);
}

/* Pieces that are only turned, as in reversi, are not counted: they would be half of the board. */
static void add_victims(const Game *game, const Word *state, const Word *next, Bits *pieces)
{
    BITS_EACH (square, &game->squares)
        if (state_owner(game, next, square) == NOBODY)
            add_piece(game, state, pieces, square);
}

Bits key_pieces_of_variation(const Rules *rules, const Variation *variation, int solver)
{
    const Game *game = rules->game;
    Bits pieces = {0};
    for (int i = variation->event_count - 1; i >= 0; i--) {
        const Event *event = &variation->events[i];
        if (event->kind == EVENT_NOTE) {
            add_ends(game, event, &pieces);
            continue;
        }
        State next;
        rules->apply(event->state, event->move, next);
        bool is_solvers = state_side(game, event->state) == solver;
        if (is_solvers)
            add_checks(rules, next, &pieces);
        pieces = trace(game, &pieces, next, event->state, event->to, event->from);
        if (is_solvers) {
            add_ends(game, event, &pieces);
            add_victims(game, event->state, next, &pieces);
        }
    }
    BITS_EACH (square, &variation->key_pieces)
        bits_add(&pieces, square);
    return pieces;
}

Bits key_pieces_after(const Game *game, const Bits *pieces, const Event *move, const Word *next,
                      int solver)
{
    Bits after = trace(game, pieces, move->state, next, move->from, move->to);
    if (state_side(game, move->state) == solver)
        add_piece(game, next, &after, move->to);
    return after;
}
