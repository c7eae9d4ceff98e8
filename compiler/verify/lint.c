/* One tour of positions tries every symmetry and demand for a while, and goes on for as long as
 * some clause has given no move. The planner is then asked to refute those that are left. */
#include "compiler/verify/lint.h"

#include "compiler/front/bounds.h"
#include "compiler/jit/jit.h"
#include "compiler/support/diagnostic.h"
#include "compiler/verify/dead_clause.h"
#include "compiler/verify/random_walk.h"
#include "compiler/verify/symmetry_check.h"
#include "runtime/notation/move.h"
#include "runtime/notation/position.h"

#include <time.h>

enum {
    CLOSE_POSITIONS = 4000, /* the first of the tour, some of which have every move tried */
    CLOSE_MOVES = 40,       /* moves tried for each of those positions, on average */
    ALL_POSITIONS = 50000,
    SECONDS_MAX = 5 /* of CPU time; only very dear rules meet this limit */
};

typedef struct {
    Arena arena;
    const Program *program;
    const Domain *domain;
    const Host *host;
    bool sound;

    int awaited; /* how many clauses have given no move yet */
    bool fired[ACTION_MAX][CLAUSE_MAX];
    int first_symmetry; /* the condition of the compiled rules that is the first one's `when` */
    bool *broken;       /* by symmetry */
    struct {
        const char *text; /* a move and position that break the demand */
        bool reachable;
    } breaches[VALIDITY_RULE_MAX];
} Audit;

static void tick_clauses(Audit *audit, const MoveList *moves)
{
    for (int i = 0; i < moves->count; i++) {
        bool *fired = &audit->fired[moves->items[i].action][moves->items[i].clause];
        audit->awaited -= !*fired;
        *fired = true;
    }
}

/* A game may inherit a clause that it has no use for, so that earns no more than a warning. */
static void report_silent_clause(Audit *audit, int index, int clause, int positions)
{
    const Action *action = &audit->domain->actions[index];
    Span span = action->clauses[clause].span;
    const char *what = action->clause_count > 1 ? "this clause of" : "the action";
    if (span.source == audit->domain->source && refute_clause(audit->program, index, clause)) {
        diagnostic_error(audit->host, span, "its conditions cannot all hold on this board",
                         "%s '%s' can never give a move", what, action->signature->name);
        audit->sound = false;
    } else {
        diagnostic_warning(audit->host, span,
                           "that is no proof; try 'wyl show' on a position in which it should",
                           "%s '%s' gave no legal move in %d random positions", what,
                           action->signature->name, positions);
    }
}

static void report_silent_clauses(Audit *audit, int positions)
{
    for (int action = 0; action < audit->domain->game.action_count; action++)
        for (int clause = 0; clause < audit->domain->actions[action].clause_count; clause++)
            if (!audit->fired[action][clause])
                report_silent_clause(audit, action, clause, positions);
}

static void try_symmetry(Audit *audit, const RandomWalk *random_walk, int index)
{
    const Symmetry *symmetry = &audit->domain->symmetries[index];
    if (audit->broken[index] ||
        !random_walk->rules->holds(random_walk->state, audit->first_symmetry + index, NULL))
        return;
    const char *difference =
        mirror_difference(&audit->arena, random_walk->rules, symmetry->transform,
                          random_walk->state, &random_walk->moves);
    if (!difference)
        return;
    diagnostic_error(audit->host, symmetry->span, difference, "this symmetry does not hold");
    audit->broken[index] = true;
    audit->sound = false;
}

/* A breach in real play replaces one that may lie beyond it. */
static void try_validity_rules(Audit *audit, const RandomWalk *random_walk, const Move *move)
{
    const Rules *rules = random_walk->rules;
    State next;
    rules->apply(random_walk->state, move, next);
    int validity_rule = rules->invalid(next) - 1;
    if (validity_rule < 0 || audit->breaches[validity_rule].reachable ||
        (audit->breaches[validity_rule].text && !random_walk->reachable))
        return;
    PositionText position;
    MoveText text;
    position_spell(rules->game, random_walk->state, 1, position);
    audit->breaches[validity_rule].reachable = random_walk->reachable;
    audit->breaches[validity_rule].text = arena_format(
        &audit->arena, "%s does so in \"%s\"%s", move_write(rules, random_walk->state, move, text),
        position, random_walk->reachable ? "" : ", which is valid but may never arise");
}

static void report_breaches(Audit *audit)
{
    for (int i = 0; i < audit->domain->game.validity_rule_count; i++) {
        if (!audit->breaches[i].text)
            continue;
        (audit->breaches[i].reachable ? diagnostic_error : diagnostic_warning)(
            audit->host, audit->domain->validity_rules[i]->span, audit->breaches[i].text,
            "a legal move can break this demand");
        audit->sound &= !audit->breaches[i].reachable;
    }
}

static void look_closely(Audit *audit, const RandomWalk *random_walk)
{
    for (int i = 0; i < audit->domain->symmetry_count; i++)
        try_symmetry(audit, random_walk, i);
    for (int i = 0; audit->domain->game.validity_rule_count && i < random_walk->moves.count; i++)
        try_validity_rules(audit, random_walk, &random_walk->moves.items[i]);
}

/* Returns how many positions it saw. */
static int tour(Audit *audit, const Rules *rules, const Word *start)
{
    RandomWalk random_walk;
    random_walk_open(&random_walk, audit->domain, rules, start);
    clock_t deadline = clock() + SECONDS_MAX * CLOCKS_PER_SEC;
    int64_t credit = 0;
    int seen = 0;
    for (; seen < (audit->awaited ? ALL_POSITIONS : CLOSE_POSITIONS) && clock() < deadline;
         seen++) {
        tick_clauses(audit, &random_walk.moves);
        credit += CLOSE_MOVES;
        if (seen < CLOSE_POSITIONS && credit > 0) {
            look_closely(audit, &random_walk);
            credit -= (int64_t)random_walk.moves.count * (1 + audit->domain->symmetry_count) *
                      rules->game->set_words;
        }
        random_walk_on(&random_walk);
    }
    random_walk_close(&random_walk);
    return seen;
}

/* The program, with each symmetry's `when` as one more condition. The cache could not tell it from
 * the program itself, so it must run on libtcc alone. */
static Engine *open_with_symmetries(Audit *audit)
{
    const Program *program = audit->program;
    Program *wider = arena_copy(&audit->arena, program, sizeof *program);
    const Query **conditions = NULL;
    wider->condition_count = 0;
    for (int i = 0; i < program->condition_count; i++)
        ARENA_PUSH(&audit->arena, conditions, wider->condition_count, program->conditions[i]);
    audit->first_symmetry = wider->condition_count;
    for (int i = 0; i < audit->domain->symmetry_count; i++)
        ARENA_PUSH(&audit->arena, conditions, wider->condition_count,
                   audit->domain->symmetries[i].when);
    wider->conditions = conditions;
    Host with_libtcc = *audit->host;
    with_libtcc.compiler = "tcc";
    return jit_open(wider, PART_MOVES | PART_PLAY | PART_PROOF, &with_libtcc);
}

static bool sample(Audit *audit, const Rules *rules)
{
    State start;
    ErrorText cause;
    if (!position_read(rules, rules->game->start, start, NULL, &cause)) {
        diagnostic_error(audit->host, (Span){0}, NULL, "%s: the start position: %s",
                         audit->domain->source->path, cause.text);
        return false;
    }
    Rules noteless = *rules; /* or a move's text would ask a note of a state that is not valid */
    noteless.answers = NULL;
    report_silent_clauses(audit, tour(audit, &noteless, start));
    report_breaches(audit);
    return audit->sound;
}

bool lint_rules(const Program *program, const Host *host)
{
    const Domain *domain = program->domain;
    Audit audit = {.program = program, .domain = domain, .host = host, .sound = true};
    audit.broken = ARENA_ARRAY(&audit.arena, bool, domain->symmetry_count);
    for (int i = 0; i < domain->game.action_count; i++)
        audit.awaited += domain->actions[i].clause_count;
    Engine *engine = open_with_symmetries(&audit);
    bool sound = engine && sample(&audit, engine_rules(engine));
    engine_close(engine);
    arena_free(&audit.arena);
    return sound;
}
