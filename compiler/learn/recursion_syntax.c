#include "compiler/front/ast_build.h"
#include "compiler/front/ast_format.h"
#include "compiler/learn/recursion.h"

static const Node *kind_pattern(Arena *arena, const Game *game, MoveKind kind)
{
    const Signature *action = &game->actions[kind.action];
    Node *pattern = ast_named(arena, NODE_PATTERN, action->name);
    if (kind.slot != UNCONSTRAINED)
        ast_append(arena, pattern,
                   ast_slot(arena, action->slots[kind.slot].name,
                            ast_name(arena, game->pieces[kind.piece])));
    return pattern;
}

static int winners_moves(int plies)
{
    return (plies + 1) / 2;
}

static const Node *step_syntax(Arena *arena, const Lesson *lesson, const Recursion *recursion,
                               bool wins)
{
    int moves = winners_moves(recursion->longest[wins]);
    return ast_new(
        arena, (Node){wins ? NODE_FORCES : NODE_SUFFERS,
                      .left = ast_name(arena, lesson->goals[recursion->goal].name),
                      .right = recursion->is_limited ? ast_number(arena, moves) : NULL,
                      .body = kind_pattern(arena, &lesson->program->domain->game, recursion->by)});
}

void recursion_add_steps(Arena *arena, Node *concept, const Lesson *lesson,
                         const Recursion *recursion, const Node *goals)
{
    Node *materials = ast_node(arena, NODE_MATERIAL);
    for (int i = 0; i < recursion->material_count; i++) {
        MaterialText text;
        material_write(&lesson->program->domain->game, &recursion->materials[i], text);
        ast_append(arena, materials, ast_name(arena, arena_format(arena, "%s", text)));
    }
    ast_append(arena, concept, materials);
    if (goals)
        ast_append(arena, concept, goals);
    bool forces = recursion->longest[true] != LESSON_OPEN;
    bool suffers = recursion->longest[false] != LESSON_OPEN;
    if (forces)
        ast_append(arena, concept, step_syntax(arena, lesson, recursion, true));
    if (forces && suffers)
        ast_append(arena, concept, ast_node(arena, NODE_NEXT_LINE));
    if (suffers)
        ast_append(arena, concept, step_syntax(arena, lesson, recursion, false));
}

const char *recursion_text(Arena *arena, const Lesson *lesson, const Recursion *recursion)
{
    int longest = recursion->longest[recursion->longest[true] > recursion->longest[false]];
    const Node *by = kind_pattern(arena, &lesson->program->domain->game, recursion->by);
    return arena_format(arena, "%s by repeating %s, from %d to %d times%s",
                        lesson->goals[recursion->goal].name, ast_format(arena, by),
                        winners_moves(recursion->shortest), winners_moves(longest),
                        recursion->is_limited ? "; near misses rule out more" : "");
}
