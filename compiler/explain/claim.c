/* A goal that is a concept is followed down to the game's own goals, where all its lines allow. */
#include "compiler/explain/claim.h"

#include <string.h>

#define LOSS "loss"
#define LOSE "lose_"

enum {
    DEPTH_MAX = 8,    /* of concepts within concepts, since one may name itself */
    ENDLESS = 1 << 20 /* plies, and more, stand for no limit */
};

/* What all the ways through some lines have in common. */
typedef struct {
    bool known;      /* each ends in a goal of the game, with the same loser */
    bool forced;     /* the loser's moves were never chosen for it */
    int goal, worst; /* the least bad and the worst of those goals */
    int plies;       /* at most; the loser is to move after them */
} Bound;

const char *claim_words(Arena *arena, const char *name)
{
    char *words = arena_format(arena, "%s", name);
    for (char *at = words; (at = strchr(at, '_'));)
        *at = ' ';
    return words;
}

static Bound either(Bound a, Bound b)
{
    return (Bound){a.known && b.known && a.plies % 2 == b.plies % 2, a.forced && b.forced,
                   a.goal > b.goal ? a.goal : b.goal, a.worst < b.worst ? a.worst : b.worst,
                   a.plies > b.plies ? a.plies : b.plies};
}

/* `plies` is how long after the line's root the loser is to move. */
static bool is_forced(const Line *line, int plies)
{
    for (int i = 0; i < line->step_count; i++)
        if (line->steps[i].kind == STEP_EXISTS && (plies - line->steps[i].ply) % 2 == 0)
            return false;
    return true;
}

/* `best` and `unless` let the loser choose a worse goal than the line's. Gives how many can be. */
static int goals_besides(const Line *line, int goal)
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

static Bound bound_of_concept(const Concept *concept, int depth);

static Bound bound_of_goal(const Concept *inner, int goal, int depth)
{
    return inner ? bound_of_concept(inner, depth + 1) : (Bound){true, true, goal, goal, 0};
}

static Bound bound_of_line(const Concept *concept, const Line *line, int depth)
{
    const Step *last = &line->steps[line->step_count - 1];
    Bound bound = {0};
    if (last->kind == STEP_CONCEPT && !last->negated)
        bound = bound_of_concept(last->concept, depth + 1);
    if (last->kind == STEP_GOAL)
        bound = bound_of_goal(concept->goals[last->index].concept, last->index, depth);
    for (int goal = 0; bound.known && goal < goals_besides(line, last->index); goal++)
        bound = either(bound, bound_of_goal(concept->goals[goal].concept, goal, depth));
    bound.plies += line->plies;
    bound.forced &= is_forced(line, bound.plies);
    return bound;
}

static Bound bound_of_reachability(const Concept *concept, int depth)
{
    Bound bound = bound_of_goal(concept->reachability->aim, concept->reachability->goal, depth);
    int plies = concept->plies < ENDLESS ? concept->plies : ENDLESS + 1;
    bound.plies += plies - (plies % 2 != concept->wins);
    bound.known &= bound.plies % 2 == concept->wins;
    return bound;
}

static Bound bound_of_concept(const Concept *concept, int depth)
{
    Bound bound = {0};
    if (depth > DEPTH_MAX)
        return bound;
    if (concept->reachability)
        return bound_of_reachability(concept, depth);
    for (int i = 0; i < concept->line_count && (i == 0 || bound.known); i++) {
        Bound next = bound_of_line(concept, &concept->lines[i], depth);
        bound = i ? either(bound, next) : next;
    }
    return bound;
}

/* What is lost in a goal that is named `lose_` something; or NULL. */
static const char *thing_lost(Arena *arena, const Game *game, int goal)
{
    if (strncmp(game->goals[goal], LOSE, strlen(LOSE)) != 0)
        return NULL;
    const char *thing = claim_words(arena, game->goals[goal] + strlen(LOSE));
    return game->gains[goal]
               ? thing
               : arena_format(arena, "%s %s", strchr("aeiou", *thing) ? "an" : "a", thing);
}

const char *claim_of_goal(Arena *arena, const Game *game, int goal, int loser, bool denied)
{
    const char *thing = thing_lost(arena, game, goal), *side = game->sides[loser];
    const char *denial = denied ? " not" : "";
    if (thing)
        return arena_format(arena, "%s has%s lost %s", side, denial, thing);
    if (strcmp(game->goals[goal], LOSS) == 0)
        return arena_format(arena, "%s has%s lost", side, denial);
    return arena_format(arena, "it is%s %s for %s", denial, claim_words(arena, game->goals[goal]),
                        side);
}

/* Only a gain goal shows that what is taken is not won back. */
static const char *deed(Arena *arena, const Game *game, Bound bound)
{
    const char *thing = thing_lost(arena, game, bound.goal);
    if (thing && game->gains[bound.goal])
        return arena_format(arena, "wins %s", thing);
    const char *more = bound.worst < bound.goal ? ", or better," : "";
    if (thing)
        return arena_format(arena, "takes %s%s", thing, more);
    if (strcmp(game->goals[bound.goal], LOSS) == 0)
        return arena_format(arena, "wins%s", more);
    return arena_format(arena, "%s %s%s", bound.forced ? "forces" : "reaches",
                        claim_words(arena, game->goals[bound.goal]), more);
}

static const char *claim_of_deed(Arena *arena, const Game *game, const char *done, Bound bound,
                                 int loser)
{
    const char *within = bound.plies >= ENDLESS ? ""
                                                : arena_format(arena, " within %d %s", bound.plies,
                                                               bound.plies == 1 ? "ply" : "plies");
    return arena_format(arena, "%s %s%s%s", game->sides[!loser], done, within,
                        bound.forced ? ""
                                     : arena_format(arena, " if %s helps", game->sides[loser]));
}

/* A goal that cannot be followed down goes by its name. */
static const char *claim_by_name(Arena *arena, const Game *game, const Concept *concept,
                                 const Line *line, int side)
{
    const Step *last = &line->steps[line->step_count - 1];
    if (last->kind != STEP_GOAL || line->plies == 0)
        return NULL;
    const char *done = arena_format(arena, "reaches %s%s", concept->goals[last->index].name,
                                    goals_besides(line, last->index) ? ", or better," : "");
    Bound bound = {.forced = is_forced(line, line->plies), .plies = line->plies};
    return claim_of_deed(arena, game, done, bound, (side + line->plies) % 2);
}

const char *claim_of_line(Arena *arena, const Game *game, const Concept *concept, const Line *line,
                          int side)
{
    Bound bound = line ? bound_of_line(concept, line, 0) : bound_of_concept(concept, 0);
    int loser = (side + bound.plies) % 2;
    if (!bound.known)
        return line ? claim_by_name(arena, game, concept, line, side) : NULL;
    return bound.plies ? claim_of_deed(arena, game, deed(arena, game, bound), bound, loser)
                       : claim_of_goal(arena, game, bound.goal, loser, false);
}
