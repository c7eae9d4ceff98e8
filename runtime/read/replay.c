#include "runtime/read/replay.h"

#include "runtime/memory.h"
#include "runtime/notation/move.h"
#include "runtime/notation/position.h"
#include "runtime/read/bytes.h"
#include "runtime/read/puzzle.h"
#include "runtime/read/score.h"
#include "runtime/read/tags.h"
#include "runtime/read/variant.h"
#include "runtime/state.h"

#include <inttypes.h>
#include <stdlib.h>

enum { WORTH_SIFTING = 6, SIEVE_REST = 32 }; /* it keeps one game in so many, at most; chunks */

/* The positions that one line or game has in the batch. */
typedef struct {
    Slice text;
    uint64_t game;
    int move_number, side; /* of its first position */
    int first, first_ply;  /* where it starts in the batch, and in its game */
    Token before;          /* the move that led to the position at `first` */
} Run;

struct Replay {
    const Game *game;
    Scorer *scorer;
    Sieve *sieve;
    int rest; /* chunks to go before it is tried again */
    MoveList found;
    State start;
    int start_number; /* 0 until the start has been read */

    const Rules *rules;
    const Chunk *chunk;
    const Sink *sink;
    uint64_t games;
    const char *counted; /* lines are counted only as far as has been asked */
    uint64_t lines;

    int count, run_count;
    Run runs[BLOCK_SIZE];
    Token next_moves[BLOCK_SIZE];
    Word *states;
};

Replay *replay_open(const Game *game)
{
    Replay *replay = memory_new(1, sizeof *replay);
    replay->game = game;
    replay->states = memory_new(BLOCK_SIZE, state_size(game));
    return replay;
}

void replay_close(Replay *replay)
{
    score_close(replay->scorer);
    sieve_close(replay->sieve);
    moves_free(&replay->found);
    free(replay->states);
    free(replay);
}

static Word *state_at(const Replay *r, int index)
{
    return &r->states[(ptrdiff_t)index * r->game->state_words];
}

static Place place_of(Replay *r, const char *at, uint64_t game, int ply)
{
    r->lines += bytes_count_lines(r->counted, at);
    r->counted = at;
    return (Place){r->chunk->path, r->lines + 1, game, ply};
}

Sighting replay_sighting(Replay *replay, int index)
{
    const Run *run = &replay->runs[index < replay->run_count ? index : replay->run_count - 1];
    while (run->first > index)
        run--;
    int ply = run->first_ply + index - run->first;
    Token last = index > run->first ? replay->next_moves[index - 1] : run->before;
    Token next = replay->next_moves[index];
    return (Sighting){place_of(replay, run->text.start + last.offset, run->game, ply),
                      state_at(replay, index),
                      run->move_number + (ply + run->side) / 2,
                      run->text,
                      (Slice){run->text.start + next.offset, next.length},
                      (Slice){run->text.start + last.offset, last.length},
                      replay->chunk->layout == LAYOUT_PUZZLES ? &replay->chunk->table : NULL};
}

static void flush(Replay *r)
{
    if (r->count)
        r->sink->positions(r->sink->context, r->states, r->count);
    r->count = r->run_count = 0;
}

static void report(Replay *r, const char *at, uint64_t game, int ply, bool warning,
                   const Cause *cause)
{
    flush(r);
    Problem problem = {place_of(r, at, game, ply), warning, *cause};
    r->sink->problem(r->sink->context, &problem);
}

/* Where the first position of a line or game is to be put. */
static Word *next_state(Replay *r)
{
    if (r->count == BLOCK_SIZE)
        flush(r);
    return state_at(r, r->count);
}

static void begin_run(Replay *r, Slice text, uint64_t game, int move_number)
{
    int side = state_side(r->game, state_at(r, r->count));
    r->runs[r->run_count++] = (Run){text, game, move_number, side, .first = r->count};
    r->next_moves[r->count++] = (Token){0};
}

/* Hands on a full batch in the middle of a game. Its last state stays where it is. */
static void continue_run(Replay *r, int ply, Token before)
{
    Run run = r->runs[r->run_count - 1];
    flush(r);
    run.first = 0;
    run.first_ply = ply;
    run.before = before;
    r->runs[r->run_count++] = run;
}

static void replay_line(Replay *r, Slice line)
{
    Cause cause;
    int move_number;
    if (memchr(line.start, '\0', line.length)) {
        notation_refuse(&cause, "the line holds a NUL byte");
    } else if (position_read(r->rules, line.start, next_state(r), &move_number, &cause)) {
        begin_run(r, line, 0, move_number);
        return;
    }
    report(r, line.start, 0, 0, false, &cause);
}

static void replay_lines(Replay *r, const char *at, const char *end)
{
    while ((at = bytes_skip_blanks(at, end)) < end) {
        const char *start = at;
        at = bytes_line_end(at, end);
        if (!bytes_opens_remark(*start))
            replay_line(r, (Slice){start, (size_t)(at - start) - (at[-1] == '\r')});
    }
}

static bool play_text(Replay *r, const Score *score, int ply, const Word *state)
{
    Token token = score->tokens[ply];
    const char *text = score->text.start + token.offset;
    Cause cause;
    if (move_find(r->rules, state, text, token.length, &r->found, &cause)) {
        r->rules->apply(state, r->found.items, state_at(r, r->count));
        return true;
    }
    report(r, text, r->games, ply + 1, false, &cause);
    return false;
}

/* Plays on from the last state of the batch. */
static bool play(Replay *r, const Score *score)
{
    r->next_moves[r->count - 1] = score->tokens[0];
    for (int ply = 0, made; ply < score->ply_count; ply += made) {
        const Word *state = state_at(r, r->count - 1);
        if (r->count == BLOCK_SIZE)
            continue_run(r, ply + 1, score->tokens[ply]);
        int left = score->ply_count - ply, room = BLOCK_SIZE - r->count;
        made = r->rules->play ? pattern_play(r->rules, state, &score->patterns[ply],
                                             left < room ? left : room, state_at(r, r->count))
                              : 0;
        if (made == 0 && !(made = play_text(r, score, ply, state)))
            return false;
        memcpy(&r->next_moves[r->count], &score->tokens[ply + 1], (size_t)made * sizeof(Token));
        r->count += made;
    }
    return true;
}

static bool has_start(Replay *r)
{
    Cause cause;
    int number;
    if (!r->start_number && position_read(r->rules, r->game->start, r->start, &number, &cause))
        r->start_number = number;
    return r->start_number;
}

static bool read_first_position(Replay *r, Slice fen, int *move_number, Cause *cause)
{
    if (fen.length) {
        char *text = tags_unescape(fen);
        bool read = position_read(r->rules, text, next_state(r), move_number, cause);
        free(text);
        return read;
    }
    if (!has_start(r))
        return notation_refuse(cause, "a game of %s needs a FEN tag", r->game->name);
    state_copy(r->game, next_state(r), r->start);
    *move_number = r->start_number;
    return true;
}

static void report_fault(Replay *r, const Score *score, uint64_t game)
{
    Cause cause;
    notation_refuse(&cause, "%s", score->fault);
    report(r, score->fault_at, game, score->ply_count, false, &cause);
}

static void replay_game(Replay *r, const Score *score)
{
    Cause cause;
    int move_number = 0;
    uint64_t game = ++r->games;
    const char *foreign = variant_foreign(r->game, score, &cause);
    if (foreign) {
        report(r, foreign, game, 0, true, &cause);
    } else if (score->refused_whole) {
        report_fault(r, score, game);
    } else if (!read_first_position(r, score->fen, &move_number, &cause)) {
        report(r, score->fen.length ? score->fen.start : score->text.start, game, 0, false, &cause);
    } else {
        begin_run(r, score->text, game, move_number);
        if (play(r, score) && score->fault)
            report_fault(r, score, game);
    }
}

/* Text with no tag and no first move is no game. A title is harmless; with a result, it was meant
 * for a game, and is an error. */
static void replay_score(Replay *r, const Score *score)
{
    Token token = score->tokens[0];
    Slice word = {score->text.start + token.offset, token.length};
    Cause cause;
    Name excerpt;
    if (score->tagged || score_is_move(r->game, word)) {
        replay_game(r, score);
    } else if (score->ply_count == 0) {
        report_fault(r, score, 0);
    } else {
        notation_refuse(&cause, "skipped text that is part of no game, from \"%s\"",
                        notation_excerpt(word.start, word.length, excerpt));
        report(r, word.start, 0, 0, !score->has_result && !score->fault, &cause);
    }
}

static bool is_plain(const Replay *r, const Score *score)
{
    Cause cause;
    return score->tagged && !score->fault && !score->fen.length &&
           !variant_foreign(r->game, score, &cause);
}

/* Reads as many games as the sieve holds, and replays those that it keeps. Where it keeps many, it
 * costs more than it saves, and is rested. */
static const char *sift_games(Replay *r, const char *at, const char *end)
{
    Score score;
    sieve_clear(r->sieve);
    for (const char *next = at; at < end; at = next)
        if (score_next(r->scorer, &next, end, &score) &&
            !sieve_add(r->sieve, at, &score, is_plain(r, &score)))
            break;
    int count = sieve_run(r->sieve, r->rules, r->start, r->sink->sift, r->sink->context);
    int kept = 0;
    for (int i = 0; i < count; i++) {
        const char *text = sieve_kept(r->sieve, i);
        if (text && score_next(r->scorer, &text, end, &score))
            replay_score(r, &score);
        else
            r->games++;
        kept += text != NULL;
    }
    r->rest = kept > count / WORTH_SIFTING ? SIEVE_REST : 0;
    return at;
}

static bool can_sift(Replay *r)
{
    if (r->rest > 0)
        r->rest--;
    return !r->rest && r->sink->sift && r->rules->play_block && r->rules->lanes() > 1 &&
           has_start(r);
}

static void replay_games(Replay *r, const char *at, const char *end)
{
    if (!r->scorer)
        r->scorer = score_open(r->game);
    while (at < end && can_sift(r)) {
        r->sieve = r->sieve ? r->sieve : sieve_open(r->game);
        at = sift_games(r, at, end);
    }
    for (Score score; score_next(r->scorer, &at, end, &score);)
        replay_score(r, &score);
}

static void replay_puzzles(Replay *r, const char *at, const char *end)
{
    Puzzle puzzle;
    Cause cause;
    for (Slice row; puzzle_next_row(&r->chunk->table, &at, end, &row);) {
        r->games++;
        if (puzzle_read(r->rules, &r->chunk->table, row, &puzzle, next_state(r), &cause)) {
            begin_run(r, row, r->games, puzzle.move_number);
            play(r, &puzzle.score);
        } else {
            report(r, row.start, r->games, 0, false, &cause);
        }
    }
}

static void report_trouble(Replay *r, const char *end)
{
    const Chunk *chunk = r->chunk;
    Problem problem = {place_of(r, end, chunk->games_lost ? r->games + 1 : 0, 0), false,
                       chunk->trouble};
    if (chunk->first && chunk->length == 0 && chunk->layout == LAYOUT_UNKNOWN)
        problem.place.line = 0;
    r->sink->problem(r->sink->context, &problem);
}

Extent replay_chunk(Replay *replay, const Rules *rules, const Chunk *chunk, const Sink *sink)
{
    const char *end = chunk->text + chunk->length;
    replay->rules = rules;
    replay->chunk = chunk;
    replay->sink = sink;
    replay->counted = chunk->text;
    replay->lines = replay->games = 0;
    if (chunk->layout == LAYOUT_GAMES)
        replay_games(replay, chunk->text, end);
    else if (chunk->layout == LAYOUT_PUZZLES)
        replay_puzzles(replay, chunk->text, end);
    else
        replay_lines(replay, chunk->text, end);
    flush(replay);
    if (chunk->troubled)
        report_trouble(replay, end);
    return (Extent){place_of(replay, end, 0, 0).line - 1 + chunk->lines_lost,
                    replay->games + chunk->games_lost};
}

Place replay_place_after(Extent before, Place place)
{
    place.line += before.lines;
    place.game += place.game ? before.games : 0;
    return place;
}

void replay_print_problem(Extent before, const Problem *problem, FILE *errors)
{
    Place place = replay_place_after(before, problem->place);
    Name line = "", game = "";
    if (place.line)
        snprintf(line, sizeof line, ":%" PRIu64, place.line);
    if (place.game && place.ply)
        snprintf(game, sizeof game, "game %" PRIu64 ", ply %d: ", place.game, place.ply);
    else if (place.game)
        snprintf(game, sizeof game, "game %" PRIu64 "%s", place.game,
                 problem->warning ? " " : ": ");
    fprintf(errors, "%s%s: %s: %s%s\n", place.path, line, problem->warning ? "warning" : "error",
            game, problem->cause.text);
}
