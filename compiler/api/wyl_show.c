/* A position as the rules see it: the board, the goals that hold, and the legal moves. */
#include "compiler/api/api.h"

#include "runtime/notation/draw.h"
#include "runtime/notation/move.h"
#include "runtime/notation/position.h"
#include "runtime/state.h"
#include "runtime/tasks/tester.h"

#include <stdlib.h>
#include <string.h>

enum { LINE_WIDTH = 80 };

typedef struct {
    State state;
    Move last;
    int plies; /* that have been played; `last` is the last of them */
} PlayedPosition;

/* Plays moves that are separated by blanks or commas. False after an error. */
static bool play(const Rules *rules, const char *moves, PlayedPosition *played, const Host *host)
{
    static const char blanks[] = " ,\t\r\n";
    MoveList found = {0};
    bool passed = false; /* the last move was a pass that the text left out */
    for (moves += strspn(moves, blanks); *moves; moves += strspn(moves, blanks)) {
        size_t length =
            move_first_of_run(rules->game, moves, strcspn(moves, blanks), &(Pattern){0});
        State next;
        ErrorText error;
        passed = !passed && move_follows_omitted_pass(rules, played->state, moves, length, &found);
        if (!passed && !move_find(rules, played->state, moves, length, &found, &error)) {
            report_error(host, "ply %d: %s", played->plies + 1, error.text);
            break;
        }
        played->last = found.items[0];
        played->plies++;
        rules->apply(played->state, &played->last, next);
        state_copy(rules->game, played->state, next);
        moves += passed ? 0 : length;
    }
    moves_free(&found);
    return !*moves;
}

/* Nothing is marked if every empty square would be. */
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

static void print_status(const Rules *rules, const PlayedPosition *played, int move_count,
                         FILE *out)
{
    const Game *game = rules->game;
    PositionText text;
    position_write(rules, played->state, 1, text);
    fprintf(out, "\n%s\n%s to move", text, game->sides[state_side(game, played->state)]);
    for (int goal = 0; goal < game->goal_count; goal++)
        if (!game->gains[goal] &&
            rules->in_goal(played->state, played->plies ? &played->last : NULL, goal))
            fprintf(out, ", in goal %s", game->goals[goal]);
    if (rules_side_has_won(rules, played->state))
        fputs(", having won", out);
    if (move_count)
        fprintf(out, ", with %d legal move%s:\n", move_count, move_count == 1 ? "" : "s");
    else
        fprintf(out, ", with no legal move\n");
}

static int compare_texts(const void *a, const void *b)
{
    return strverscmp(*(const char *const *)a, *(const char *const *)b);
}

static void print_moves(Arena *arena, const Rules *rules, const Word *state, const MoveList *moves,
                        FILE *out)
{
    const char **texts = ARENA_ARRAY(arena, const char *, moves->count);
    for (int i = 0; i < moves->count; i++) {
        MoveText text;
        texts[i] = arena_format(arena, "%s", move_write(rules, state, &moves->items[i], text));
    }
    qsort(texts, (size_t)moves->count, sizeof *texts, compare_texts);
    for (int i = 0, column = 0; i < moves->count; i++) {
        column += fprintf(out, "%s%s", column ? " " : "  ", texts[i]);
        if (i + 1 == moves->count || column + (int)strlen(texts[i + 1]) >= LINE_WIDTH) {
            fputc('\n', out);
            column = 0;
        }
    }
}

typedef struct {
    const char *position;
    const WylShowOptions *options;
} ShowRequest;

static WylStatus show(ApiCall *call, WylProgram *program, const void *arguments)
{
    const ShowRequest *request = arguments;
    const WylShowOptions *options = request->options;
    const Engine *engine = api_require_game(call, program)
                               ? api_engine(call, program, PART_MOVES | PART_PLAY | PART_PROOF)
                               : NULL;
    if (!engine)
        return WYL_ERROR;
    const Rules *rules = engine_rules(engine);
    PlayedPosition played = {0};
    bool ok =
        tester_read_position(rules, request->position ? request->position : rules->game->start,
                             played.state, call->host);
    for (int i = 0; ok && i < options->after_count; i++)
        ok = play(rules, options->after[i], &played, call->host);
    if (!ok)
        return WYL_ERROR;

    FILE *out = api_stream(call, options->stream);
    MoveList moves = {0};
    moves_legal(&moves, rules, played.state);
    Marks marks = mark_targets(rules->game, played.state, &moves);
    draw_board(rules->game, played.state, &marks, out);
    print_status(rules, &played, moves.count, out);
    if (moves.count)
        print_moves(call->arena, rules, played.state, &moves, out);
    moves_free(&moves);
    return WYL_OK;
}

WylStatus wyl_show(WylProgram *program, const char *position, const WylShowOptions *options)
{
    return api_run_on(program, show, &(ShowRequest){position, API_OR_DEFAULTS(options)});
}
