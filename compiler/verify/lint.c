/* One random walk tests the symmetries and the `valid` rules on its first positions, and continues
 * while some clause has given no move. The planner then tries to prove those clauses dead. */
#include "compiler/verify/lint.h"

#include "compiler/front/bounds.h"
#include "compiler/jit/jit.h"
#include "compiler/support/diagnostic.h"
#include "compiler/verify/random_walk.h"
#include "runtime/notation/move.h"
#include "runtime/notation/position.h"

#include <time.h>

enum {
    CHECKED_POSITIONS = 4000, /* the first of the walk, some of which have every move tried */
    CHECKED_MOVES = 40,       /* moves tried for each of those positions, on average */
    ALL_POSITIONS = 50000,
    SECONDS_MAX = 5 /* of CPU time; only very costly rules reach this limit */
};

typedef struct {
    Arena arena;
    const Program *program;
    const Domain *domain;
    const Host *host;
    bool ok;

    int unused_count; /* how many clauses have given no move yet */
    bool used[ACTION_MAX][CLAUSE_MAX];
    int first_symmetry; /* the condition of the compiled rules that is the first one's `when` */
    bool *broken;       /* by symmetry */
    struct {
        const char *text; /* a move and position that violate the rule */
        bool reachable;
    } violations[VALIDITY_RULE_MAX];
} LintContext;

static void mark_used_clauses(LintContext *lint, const MoveList *moves)
{
    for (int i = 0; i < moves->count; i++) {
        bool *used = &lint->used[moves->items[i].action][moves->items[i].clause];
        lint->unused_count -= !*used;
        *used = true;
    }
}

/* A game may inherit a clause that it has no use for, so an inherited one gets only a warning. */
static void report_unused_clause(LintContext *lint, int index, int clause, int positions)
{
    const Action *action = &lint->domain->actions[index];
    Span span = action->clauses[clause].span;
    const char *what = action->clause_count > 1 ? "this clause of" : "the action";
    if (span.source == lint->domain->source && clause_is_dead(lint->program, index, clause)) {
        diagnostic_error(lint->host, span, "its conditions cannot all hold on this board",
                         "%s '%s' can never give a move", what, action->signature->name);
        lint->ok = false;
    } else {
        diagnostic_warning(lint->host, span,
                           "that is no proof; try 'wyl show' on a position in which it should",
                           "%s '%s' gave no legal move in %d random positions", what,
                           action->signature->name, positions);
    }
}

static void report_unused_clauses(LintContext *lint, int positions)
{
    for (int action = 0; action < lint->domain->game.action_count; action++)
        for (int clause = 0; clause < lint->domain->actions[action].clause_count; clause++)
            if (!lint->used[action][clause])
                report_unused_clause(lint, action, clause, positions);
}

static void check_symmetry(LintContext *lint, const RandomWalk *walk, int index)
{
    const Symmetry *symmetry = &lint->domain->symmetries[index];
    if (lint->broken[index] || !walk->rules->holds(walk->state, lint->first_symmetry + index, NULL))
        return;
    const char *difference = symmetry_difference(&lint->arena, walk->rules, symmetry->transform,
                                                 walk->state, &walk->moves);
    if (!difference)
        return;
    diagnostic_error(lint->host, symmetry->span, difference, "this symmetry does not hold");
    lint->broken[index] = true;
    lint->ok = false;
}

/* A violation in a reachable position replaces one in a position that may be unreachable. */
static void check_validity_rules(LintContext *lint, const RandomWalk *walk, const Move *move)
{
    const Rules *rules = walk->rules;
    State next;
    rules->apply(walk->state, move, next);
    int validity_rule = rules->invalid(next) - 1;
    if (validity_rule < 0 || lint->violations[validity_rule].reachable ||
        (lint->violations[validity_rule].text && !walk->reachable))
        return;
    PositionText position;
    MoveText text;
    position_format(rules->game, walk->state, 1, position);
    lint->violations[validity_rule].reachable = walk->reachable;
    lint->violations[validity_rule].text = arena_format(
        &lint->arena, "%s does so in \"%s\"%s", move_write(rules, walk->state, move, text),
        position, walk->reachable ? "" : ", which is valid but may never arise");
}

static void report_violations(LintContext *lint)
{
    for (int i = 0; i < lint->domain->game.validity_rule_count; i++) {
        if (!lint->violations[i].text)
            continue;
        (lint->violations[i].reachable ? diagnostic_error : diagnostic_warning)(
            lint->host, lint->domain->validity_rules[i]->span, lint->violations[i].text,
            "a legal move can break this demand");
        lint->ok &= !lint->violations[i].reachable;
    }
}

static void check_position(LintContext *lint, const RandomWalk *walk)
{
    for (int i = 0; i < lint->domain->symmetry_count; i++)
        check_symmetry(lint, walk, i);
    for (int i = 0; lint->domain->game.validity_rule_count && i < walk->moves.count; i++)
        check_validity_rules(lint, walk, &walk->moves.items[i]);
}

/* Returns how many positions it saw. */
static int run_walk(LintContext *lint, const Rules *rules, const Word *start)
{
    RandomWalk walk;
    random_walk_open(&walk, lint->domain, rules, start);
    clock_t deadline = clock() + SECONDS_MAX * CLOCKS_PER_SEC;
    int64_t credit = 0;
    int seen = 0;
    for (; seen < (lint->unused_count ? ALL_POSITIONS : CHECKED_POSITIONS) && clock() < deadline;
         seen++) {
        mark_used_clauses(lint, &walk.moves);
        credit += CHECKED_MOVES;
        if (seen < CHECKED_POSITIONS && credit > 0) {
            check_position(lint, &walk);
            credit -= (int64_t)walk.moves.count * (1 + lint->domain->symmetry_count) *
                      rules->game->set_words;
        }
        random_walk_step(&walk);
    }
    moves_free(&walk.moves);
    return seen;
}

/* The program, with each symmetry's `when` as one more condition. The cache could not tell it from
 * the program itself, so it must run on libtcc alone. */
static Engine *open_with_symmetries(LintContext *lint)
{
    const Program *program = lint->program;
    Program *extended = arena_copy(&lint->arena, program, sizeof *program);
    const Query **conditions = NULL;
    extended->condition_count = 0;
    for (int i = 0; i < program->condition_count; i++)
        ARENA_PUSH(&lint->arena, conditions, extended->condition_count, program->conditions[i]);
    lint->first_symmetry = extended->condition_count;
    for (int i = 0; i < lint->domain->symmetry_count; i++)
        ARENA_PUSH(&lint->arena, conditions, extended->condition_count,
                   lint->domain->symmetries[i].when);
    extended->conditions = conditions;
    Host with_libtcc = *lint->host;
    with_libtcc.compiler = "tcc";
    return jit_open(extended, PART_MOVES | PART_PLAY | PART_PROOF, &with_libtcc);
}

static bool check_rules(LintContext *lint, const Rules *rules)
{
    State start;
    ErrorText error;
    if (!position_read(rules, rules->game->start, start, NULL, &error)) {
        diagnostic_error(lint->host, (Span){0}, NULL, "%s: the start position: %s",
                         lint->domain->source->path, error.text);
        return false;
    }
    Rules noteless = *rules; /* formatting a move must not evaluate a note in an invalid state */
    noteless.answers = NULL;
    report_unused_clauses(lint, run_walk(lint, &noteless, start));
    report_violations(lint);
    return lint->ok;
}

bool lint_rules(const Program *program, const Host *host)
{
    const Domain *domain = program->domain;
    LintContext lint = {.program = program, .domain = domain, .host = host, .ok = true};
    Cleanup cleanup;
    cleanup_push(&cleanup, arena_release, &lint.arena);
    lint.broken = ARENA_ARRAY(&lint.arena, bool, domain->symmetry_count);
    for (int i = 0; i < domain->game.action_count; i++)
        lint.unused_count += domain->actions[i].clause_count;
    Engine *engine = open_with_symmetries(&lint);
    engine_close_on_limit(engine);
    bool ok = engine && check_rules(&lint, engine_rules(engine));
    engine_close(engine);
    cleanup_remove(&cleanup);
    arena_free(&lint.arena);
    return ok;
}
