/* A goal that is itself a concept is expanded into the game's own goals, if all its lines allow. */
#include "compiler/explain/claim.h"

#include "compiler/explain/phrase.h"

#include <string.h>

#define LOSS "loss"
#define LOSE "lose_"
#define MATE "mate"

enum {
    DEPTH_MAX = 8,    /* of concepts within concepts, since one may name itself */
    ENDLESS = 1 << 20 /* this many plies, or more, stand for no limit */
};

/* The outcome that every path through some lines guarantees. */
typedef struct {
    bool known;      /* each ends in a goal of the game, with the same loser */
    bool forced;     /* it holds against any defence, and needs no help from the loser */
    int goal, worst; /* the least bad and the worst of those goals */
    int plies;       /* at most; the loser is to move after them */
} Guarantee;

const char *claim_words(Arena *arena, const char *name)
{
    char *words = arena_format(arena, "%s", name);
    for (char *at = words; (at = strchr(at, '_'));)
        *at = ' ';
    return words;
}

static Guarantee weaker_of(Guarantee a, Guarantee b)
{
    return (Guarantee){a.known && b.known && a.plies % 2 == b.plies % 2, a.forced && b.forced,
                       a.goal > b.goal ? a.goal : b.goal, a.worst < b.worst ? a.worst : b.worst,
                       a.plies > b.plies ? a.plies : b.plies};
}

/* `plies` is the distance from the line's root to the goal, where the loser is to move. */
static bool is_forced(const Line *line, int plies)
{
    for (int i = 0; i < line->step_count; i++)
        if (line->steps[i].kind == STEP_EXISTS && (plies - line->steps[i].ply) % 2 == 0)
            return false;
    return true;
}

/* `best` and `unless` let the loser choose a worse goal than the line's. Returns how many such
 * goals there are. */
static int worse_goal_count(const Line *line, int goal)
{
    int count = 0;
    for (const Step *step = line->steps; step < line->steps + line->step_count; step++) {
        int reach = step->kind == STEP_BEST                         ? goal
                    : step->kind != STEP_FORALL || step->unless < 0 ? 0
                    : step->unless < goal                           ? step->unless + 1
                                                                    : goal;
        count = reach > count ? reach : count;
    }
    return count;
}

static Guarantee concept_guarantee(const Concept *concept, int depth);

static Guarantee goal_guarantee(const Concept *inner, int goal, int depth)
{
    return inner ? concept_guarantee(inner, depth + 1) : (Guarantee){true, true, goal, goal, 0};
}

/* A line that follows the played moves proves nothing from the position at which it is asked. */
static bool follows_record(const Line *line)
{
    for (int i = 0; i < line->step_count; i++)
        if (step_follows_line(line->steps[i].kind))
            return true;
    return false;
}

/* What a line guarantees once its played moves, if any, have been made. */
static Guarantee proof_guarantee(const Concept *concept, const Line *line, int depth)
{
    const Step *last = &line->steps[line->step_count - 1];
    Guarantee proved = {0};
    if (last->kind == STEP_CONCEPT && !last->negated)
        proved = concept_guarantee(last->concept, depth + 1);
    if (last->kind == STEP_GOAL)
        proved = goal_guarantee(concept->goals[last->index].concept, last->index, depth);
    for (int goal = 0; proved.known && goal < worse_goal_count(line, last->index); goal++)
        proved = weaker_of(proved, goal_guarantee(concept->goals[goal].concept, goal, depth));
    proved.plies += line->plies;
    proved.forced &= is_forced(line, proved.plies);
    return proved;
}

static Guarantee line_guarantee(const Concept *concept, const Line *line, int depth)
{
    return follows_record(line) ? (Guarantee){0} : proof_guarantee(concept, line, depth);
}

static Guarantee reachability_guarantee(const Concept *concept, int depth)
{
    Guarantee proved =
        goal_guarantee(concept->reachability->goal_concept, concept->reachability->goal, depth);
    int plies = concept->plies < ENDLESS ? concept->plies : ENDLESS + 1;
    proved.plies += plies - (plies % 2 != concept->wins);
    proved.known &= proved.plies % 2 == concept->wins;
    return proved;
}

static Guarantee concept_guarantee(const Concept *concept, int depth)
{
    Guarantee proved = {0};
    if (depth > DEPTH_MAX)
        return proved;
    if (concept->reachability)
        return reachability_guarantee(concept, depth);
    for (int i = 0; i < concept->line_count && (i == 0 || proved.known); i++) {
        Guarantee next = line_guarantee(concept, &concept->lines[i], depth);
        proved = i ? weaker_of(proved, next) : next;
    }
    return proved;
}

Objective claim_objective(const Concept *concept, const Line *line, int side)
{
    Guarantee proved = line ? proof_guarantee(concept, line, 0) : concept_guarantee(concept, 0);
    if (proved.known && proved.forced)
        return (Objective){proved.goal, proved.plies, (side + proved.plies) % 2};
    bool has_goal = line && line->steps[line->step_count - 1].kind == STEP_GOAL;
    int plies = proved.known ? proved.plies : has_goal ? line->plies : 1;
    return (Objective){NO_GOAL, plies, (side + plies) % 2};
}

/* What is lost in a goal that is named `lose_` something; or NULL. */
static const char *thing_lost(Arena *arena, const Game *game, int goal)
{
    if (strncmp(game->goals[goal], LOSE, strlen(LOSE)) != 0)
        return NULL;
    const char *thing = claim_words(arena, game->goals[goal] + strlen(LOSE));
    return game->gains[goal] ? thing : phrase_with_article(arena, thing);
}

/* Is it one word that ends in "mate", such as "checkmate"? */
static bool is_kind_of_mate(const char *name)
{
    const char *mate = strstr(name, MATE);
    return mate && strcmp(mate, MATE) == 0 && !strchr(name, '_');
}

const char *claim_of_goal(Arena *arena, const Game *game, int goal, int loser, bool denied)
{
    const char *thing = thing_lost(arena, game, goal), *side = game->sides[loser];
    const char *denial = denied ? " not" : "";
    if (thing)
        return arena_format(arena, "%s has%s lost %s", side, denial, thing);
    if (strcmp(game->goals[goal], LOSS) == 0)
        return arena_format(arena, "%s has%s lost", side, denial);
    if (is_kind_of_mate(game->goals[goal]))
        return arena_format(arena, "%s is%s %sd", side, denial, game->goals[goal]);
    return arena_format(arena, "it is%s %s for %s", denial, claim_words(arena, game->goals[goal]),
                        side);
}

/* Only a gain goal proves that a capture is not answered by a recapture. */
static const char *outcome_verb(Arena *arena, const Game *game, Guarantee proved)
{
    const char *thing = thing_lost(arena, game, proved.goal);
    if (thing && game->gains[proved.goal])
        return arena_format(arena, "wins %s", thing);
    const char *more = proved.worst < proved.goal ? ", or better," : "";
    if (thing)
        return arena_format(arena, "takes %s%s", thing, more);
    if (strcmp(game->goals[proved.goal], LOSS) == 0)
        return arena_format(arena, "wins%s", more);
    return arena_format(arena, "%s %s%s", proved.forced ? "forces" : "reaches",
                        claim_words(arena, game->goals[proved.goal]), more);
}

static const char *claim_of_outcome(Arena *arena, const Game *game, const char *verb,
                                    Guarantee proved, int loser)
{
    const char *within = proved.plies >= ENDLESS
                             ? ""
                             : arena_format(arena, " within %d %s", proved.plies,
                                            proved.plies == 1 ? "ply" : "plies");
    return arena_format(arena, "%s %s%s%s", game->sides[!loser], verb, within,
                        proved.forced ? ""
                                      : arena_format(arena, " if %s helps", game->sides[loser]));
}

/* A goal that cannot be expanded is described by its name. */
static const char *claim_by_name(Arena *arena, const Game *game, const Concept *concept,
                                 const Line *line, int side)
{
    const Step *last = &line->steps[line->step_count - 1];
    if (last->kind != STEP_GOAL || line->plies == 0 || follows_record(line))
        return NULL;
    const char *verb = arena_format(arena, "reaches %s%s", concept->goals[last->index].name,
                                    worse_goal_count(line, last->index) ? ", or better," : "");
    Guarantee proved = {.forced = is_forced(line, line->plies), .plies = line->plies};
    return claim_of_outcome(arena, game, verb, proved, (side + line->plies) % 2);
}

const char *claim_of_line(Arena *arena, const Game *game, const Concept *concept, const Line *line,
                          int side)
{
    Guarantee proved = line ? line_guarantee(concept, line, 0) : concept_guarantee(concept, 0);
    int loser = (side + proved.plies) % 2;
    if (!proved.known)
        return line ? claim_by_name(arena, game, concept, line, side) : NULL;
    return proved.plies
               ? claim_of_outcome(arena, game, outcome_verb(arena, game, proved), proved, loser)
               : claim_of_goal(arena, game, proved.goal, loser, false);
}
