/* A depth-first search over plies, in order of preference. It backtracks as soon as some example
 * has no proof that begins with the steps so far. */
#include "compiler/learn/line_pattern.h"

typedef struct {
    LinePattern *pattern;
    const Game *game;
    Endpoint endpoint;
    ExampleGroup group;
    bool loose;
} ShapeSearch;

static bool shape_from(const ShapeSearch *search, int ply);

static bool try_step(const ShapeSearch *search, int ply, StepKind kind, int action, int unless)
{
    line_pattern_add_step(search->pattern, search->game, kind, action, unless);
    if (line_pattern_covers(search->pattern, search->group) && shape_from(search, ply + 1))
        return true;
    line_pattern_drop_step(search->pattern);
    return false;
}

/* Each `unless` excuses all that the one before it does, so the first to work is the least bad that
 * any example needs. */
static bool try_actions(const ShapeSearch *search, int ply, int first, int last)
{
    bool loser = (search->endpoint.depth - ply) % 2 == 0;
    for (int unless = UNCONSTRAINED; unless <= (loser ? search->endpoint.goal : UNCONSTRAINED);
         unless++)
        for (int action = first; action <= last; action++)
            if (try_step(search, ply, loser ? STEP_FORALL : STEP_EXISTS, action, unless))
                return true;
    return false;
}

static bool try_best(const ShapeSearch *search, int ply)
{
    bool loser = (search->endpoint.depth - ply) % 2 == 0;
    for (int action = 0; loser && action < search->game->action_count; action++)
        if (try_step(search, ply, STEP_BEST, action, UNCONSTRAINED))
            return true;
    return false;
}

static bool shape_from(const ShapeSearch *search, int ply)
{
    return ply == search->endpoint.depth ||
           try_actions(search, ply, 0, search->game->action_count - 1) ||
           (search->loose &&
            (try_actions(search, ply, UNCONSTRAINED, UNCONSTRAINED) || try_best(search, ply)));
}

bool shape_find(LinePattern *pattern, const Game *game, Endpoint endpoint, ExampleGroup group,
                bool loose)
{
    pattern->step_count = pattern->column_count = 0;
    for (int note = 0; note < game->note_count; note++) {
        line_pattern_add_step(pattern, game, STEP_NOTE, note, UNCONSTRAINED);
        if (!line_pattern_covers(pattern, group))
            line_pattern_drop_step(pattern);
    }
    return shape_from(&(ShapeSearch){pattern, game, endpoint, group, loose}, 0);
}

static void insert_note(LinePattern *pattern, const Game *game, int place, int note)
{
    const LinePattern before = *pattern;
    pattern->step_count = pattern->column_count = 0;
    for (int i = 0; i <= before.step_count; i++) {
        const PatternStep *step = &before.steps[i];
        if (i == place)
            line_pattern_add_step(pattern, game, STEP_NOTE, note, UNCONSTRAINED);
        if (i < before.step_count)
            line_pattern_add_step(pattern, game, step->kind, step->index, step->unless);
    }
}

void shape_add_later_notes(LinePattern *pattern, const Game *game, ExampleGroup group)
{
    for (int move = pattern->step_count - 1; move >= 0 && pattern->steps[move].kind != STEP_NOTE;
         move--)
        for (int note = game->note_count - 1;
             note >= 0 && pattern->step_count < LINE_PATTERN_STEP_MAX; note--) {
            LinePattern wider = *pattern;
            insert_note(&wider, game, move + 1, note);
            if (line_pattern_covers(&wider, group))
                *pattern = wider;
        }
}
