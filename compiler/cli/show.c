/* `wyl show`: a position as the rules see it. */
#include "compiler/cli/commands.h"

#include "compiler/front/load.h"
#include "runtime/draw.h"
#include "runtime/notation/move.h"
#include "runtime/notation/position.h"
#include "runtime/state.h"

#include <stdlib.h>
#include <string.h>

enum { LINE_WIDTH = 80 };

typedef struct {
    State state;
    Move last;
    int plies; /* that have been played; `last` is the last of them */
} Scene;

/* Plays moves that are parted by blanks or commas. False after a message. */
static bool play(const Rules *rules, const char *moves, Scene *scene)
{
    static const char blanks[] = " ,\t\r\n";
    MoveList found = {0};
    for (moves += strspn(moves, blanks); *moves; moves += strspn(moves, blanks)) {
        size_t length = strcspn(moves, blanks);
        State next;
        ErrorText cause;
        if (!move_find(rules, scene->state, moves, length, &found, &cause)) {
            cli_error("ply %d: %s", scene->plies + 1, cause.text);
            break;
        }
        scene->last = found.items[0];
        scene->plies++;
        rules->apply(scene->state, &scene->last, next);
        state_copy(rules->game, scene->state, next);
        moves += length;
    }
    moves_free(&found);
    return !*moves;
}

/* To mark every empty square would only hide the pieces. */
static Marks mark_targets(const Game *game, const Word *state, const MoveList *moves)
{
    Marks marks = {0};
    for (int i = 0; i < moves->count; i++) {
        int to = game->notation.roles[moves->items[i].action].to;
        if (to >= 0)
            marks.on[moves->items[i].slot[to]] = '*';
    }
    BITS_EACH (square, &game->squares)
        if (!marks.on[square] != (state_owner(game, state, square) != NOBODY))
            return marks;
    return (Marks){0};
}

static void print_standing(const Rules *rules, const Scene *scene, int move_count)
{
    const Game *game = rules->game;
    PositionText text;
    position_write(rules, scene->state, 1, text);
    printf("\n%s\n%s to move", text, game->sides[state_side(game, scene->state)]);
    for (int goal = 0; goal < game->goal_count; goal++)
        if (!game->gains[goal] &&
            rules->in_goal(scene->state, scene->plies ? &scene->last : NULL, goal))
            printf(", in goal %s", game->goals[goal]);
    if (move_count)
        printf(", with %d legal move%s:\n", move_count, move_count == 1 ? "" : "s");
    else
        printf(", with no legal move\n");
}

static int compare_texts(const void *a, const void *b)
{
    return strverscmp(*(const char *const *)a, *(const char *const *)b);
}

static void print_moves(Arena *arena, const Rules *rules, const Word *state, const MoveList *moves)
{
    const char **texts = ARENA_ARRAY(arena, const char *, moves->count);
    for (int i = 0; i < moves->count; i++) {
        MoveText text;
        texts[i] = arena_format(arena, "%s", move_write(rules, state, &moves->items[i], text));
    }
    qsort(texts, (size_t)moves->count, sizeof *texts, compare_texts);
    for (int i = 0, column = 0; i < moves->count; i++) {
        column += printf("%s%s", column ? " " : "  ", texts[i]);
        if (i + 1 == moves->count || column + (int)strlen(texts[i + 1]) >= LINE_WIDTH) {
            putchar('\n');
            column = 0;
        }
    }
}

static Status run(Call *call)
{
    const char *const *operands = call->operands.items;
    const Program *program = load_program(&call->arena, operands, 1, &cli_host);
    const Rules *rules =
        program ? cli_start(call, program, PART_MOVES | PART_PLAY | PART_PROOF) : NULL;
    Scene scene = {0};
    if (!rules || !cli_position(rules, call->operands.count > 1 ? operands[1] : rules->game->start,
                                scene.state))
        return STATUS_ERROR;
    Strings played = cli_values(call, "after");
    for (int i = 0; i < played.count; i++)
        if (!play(rules, played.items[i], &scene))
            return STATUS_ERROR;

    MoveList moves = {0};
    moves_legal(&moves, rules, scene.state);
    Marks marks = mark_targets(rules->game, scene.state, &moves);
    draw_board(rules->game, scene.state, &marks, stdout);
    print_standing(rules, &scene, moves.count);
    if (moves.count)
        print_moves(&call->arena, rules, scene.state, &moves);
    moves_free(&moves);
    return STATUS_OK;
}

const Command show_command = {
    .name = "show",
    .summary = "draw a position, and list its legal moves",
    .usage = "DOMAIN [POSITION] [--after MOVES]",
    .details = "Draws POSITION, or the start, with a * on each square that a legal move goes to.\n"
               "Then come the position, the goals that the side to move is in, and its moves.",
    .example = "wyl show reversi\nwyl show chess --after 'e4 e5 Nf3'",
    .options = (const Option[]){{"after", 0, "MOVES", "first play these moves"}, {0}},
    .operands_min = 1,
    .operands_max = 2,
    .run = run,
};
