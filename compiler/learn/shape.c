/* A depth-first search over plies, in order of preference. It backtracks as soon as some example
 * has no proof that begins with the steps so far. */
#include "compiler/learn/shape.h"

typedef struct {
    Draft *draft;
    const Game *game;
    Aim aim;
    ExampleGroup group;
    bool loose;
} ShapeSearch;

static bool shape_from(const ShapeSearch *search, int ply);

static bool try_step(const ShapeSearch *search, int ply, StepKind kind, int action, int unless)
{
    draft_add_step(search->draft, search->game, kind, action, unless);
    if (draft_covers(search->draft, search->group) && shape_from(search, ply + 1))
        return true;
    draft_drop_step(search->draft);
    return false;
}

/* Each `unless` excuses all that the one before it does, so the first to work is the least bad that
 * any example needs. */
static bool try_actions(const ShapeSearch *search, int ply, int first, int last)
{
    bool loser = (search->aim.depth - ply) % 2 == 0;
    for (int unless = DRAFT_NONE; unless <= (loser ? search->aim.goal : DRAFT_NONE); unless++)
        for (int action = first; action <= last; action++)
            if (try_step(search, ply, loser ? STEP_FORALL : STEP_EXISTS, action, unless))
                return true;
    return false;
}

static bool try_best(const ShapeSearch *search, int ply)
{
    bool loser = (search->aim.depth - ply) % 2 == 0;
    for (int action = 0; loser && action < search->game->action_count; action++)
        if (try_step(search, ply, STEP_BEST, action, DRAFT_NONE))
            return true;
    return false;
}

static bool shape_from(const ShapeSearch *search, int ply)
{
    return ply == search->aim.depth ||
           try_actions(search, ply, 0, search->game->action_count - 1) ||
           (search->loose &&
            (try_actions(search, ply, DRAFT_NONE, DRAFT_NONE) || try_best(search, ply)));
}

bool shape_find(Draft *draft, const Game *game, Aim aim, ExampleGroup group, bool loose)
{
    draft->step_count = draft->column_count = 0;
    for (int note = 0; note < game->note_count; note++) {
        draft_add_step(draft, game, STEP_NOTE, note, DRAFT_NONE);
        if (!draft_covers(draft, group))
            draft_drop_step(draft);
    }
    return shape_from(&(ShapeSearch){draft, game, aim, group, loose}, 0);
}

static void insert_note(Draft *draft, const Game *game, int place, int note)
{
    const Draft before = *draft;
    draft->step_count = draft->column_count = 0;
    for (int i = 0; i <= before.step_count; i++) {
        const DraftStep *step = &before.steps[i];
        if (i == place)
            draft_add_step(draft, game, STEP_NOTE, note, DRAFT_NONE);
        if (i < before.step_count)
            draft_add_step(draft, game, step->kind, step->index, step->unless);
    }
}

void shape_add_later_notes(Draft *draft, const Game *game, ExampleGroup group)
{
    for (int move = draft->step_count - 1; move >= 0 && draft->steps[move].kind != STEP_NOTE;
         move--)
        for (int note = game->note_count - 1; note >= 0 && draft->step_count < DRAFT_STEP_MAX;
             note--) {
            Draft wider = *draft;
            insert_note(&wider, game, move + 1, note);
            if (draft_covers(&wider, group))
                *draft = wider;
        }
}
