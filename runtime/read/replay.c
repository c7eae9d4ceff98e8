#include "runtime/read/replay.h"

#include "runtime/memory.h"
#include "runtime/notation/move.h"
#include "runtime/notation/position.h"
#include "runtime/read/bytes.h"
#include "runtime/read/line_buffer.h"
#include "runtime/read/record.h"
#include "runtime/state.h"

#include <stdlib.h>

enum {
    STORAGE_SIZE = 1 << 16,
    /* The prefilter saves time if it keeps at most one game in PREFILTER_RATIO. If it keeps more,
     * it is disabled for PREFILTER_PAUSE chunks. */
    PREFILTER_RATIO = 6,
    PREFILTER_PAUSE = 32
};

/* The positions that one record has in the batch. */
typedef struct {
    Record record;
    const char *at; /* where it starts in the chunk */
    uint64_t game;
    int move_number, side; /* before the record's first move */
    int first, first_ply;  /* where it starts in the batch, and in its game */
    bool in_buffer;        /* its states are those of the LineBuffer */
} RecordRun;

struct Replay {
    const Game *game;
    RecordReader *reader;
    Prefilter *prefilter;
    int pause; /* chunks to go before the prefilter is tried again */
    MoveList found;
    State start;
    int start_number; /* 0 until the initial position has been read */

    const Rules *rules;
    const Chunk *chunk;
    const ReplayCallbacks *callbacks;
    ChunkTotals totals;
    const char *counted; /* lines are counted lazily, up to here */

    int count, run_count;
    RecordRun runs[BLOCK_SIZE];
    Word *states;
    char *storage; /* for the records of the batch */
    size_t storage_used, storage_size;
    LineBuffer buffer;
};

Replay *replay_open(const Game *game)
{
    Replay *replay = memory_new(1, sizeof *replay);
    replay->game = game;
    replay->reader = reader_open(game);
    replay->states = memory_new(BLOCK_SIZE, state_size(game));
    return replay;
}

void replay_close(Replay *replay)
{
    reader_close(replay->reader);
    prefilter_close(replay->prefilter);
    moves_free(&replay->found);
    line_buffer_free(&replay->buffer);
    free(replay->states);
    free(replay->storage);
    free(replay);
}

static Word *state_at(const Replay *r, int index)
{
    return &r->states[(ptrdiff_t)index * r->game->state_words];
}

static Place place_of(Replay *r, const char *at, uint64_t game, int ply)
{
    r->totals.lines += bytes_count_lines(r->counted, at);
    r->counted = at;
    return (Place){r->chunk->path, r->totals.lines + 1, game, ply};
}

/* Where the move at a ply is in the chunk, if that is known; otherwise `start`. */
static const char *locate_move(const Record *record, int ply, const char *start)
{
    int index = ply + record->lead_in;
    const char *text = record->fields.start ? record->source : record->text.start;
    return text && index >= 0 && index < record->move_count ? text + record->moves[index].offset
                                                            : start;
}

/* Does the caller need each record's moves, and not only its states? */
static bool wants_lines(const Replay *r)
{
    return r->callbacks->with_lines || r->callbacks->record;
}

static RecordPosition position_of(Replay *r, const RecordRun *run, int ply, const Word *state)
{
    Place place = place_of(r, locate_move(&run->record, ply - 1, run->at), run->game, ply);
    int number =
        position_move_number(r->game, run->move_number, run->side, run->record.lead_in + ply);
    return (RecordPosition){place, state, number, &run->record,
                            wants_lines(r) ? &r->buffer.line : NULL};
}

RecordPosition replay_position(Replay *replay, int index)
{
    const RecordRun *run = &replay->runs[index < replay->run_count ? index : replay->run_count - 1];
    while (run->first > index)
        run--;
    int ply = run->first_ply + index - run->first;
    const PlayedLine *line = &replay->buffer.line;
    return position_of(replay, run, ply,
                       run->in_buffer ? played_line_state(replay->game, line, line->posed + ply)
                                      : state_at(replay, index));
}

const PlayedLine *replay_line_of_batch(const Replay *replay, int *first)
{
    *first = replay->buffer.line.posed + replay->runs[0].first_ply;
    return &replay->buffer.line;
}

static void flush(Replay *r)
{
    if (r->count)
        r->callbacks->positions(r->callbacks->context, r->states, r->count);
    r->count = r->run_count = 0;
}

static void report(Replay *r, const char *at, uint64_t game, int ply, Problem problem)
{
    flush(r);
    problem.place = place_of(r, at, game, ply);
    r->callbacks->problem(r->callbacks->context, &problem);
}

/* Ensures that the batch can take another record and its first position. */
static void reserve_record(Replay *r, size_t size)
{
    if (r->count < BLOCK_SIZE && r->storage_used + size < r->storage_size)
        return;
    flush(r);
    r->storage_used = 0;
    size_t wanted = size > STORAGE_SIZE ? size : STORAGE_SIZE;
    if (wanted != r->storage_size)
        r->storage = memory_resize(r->storage, wanted, 1);
    r->storage_size = wanted;
}

/* Flushes a full batch in the middle of a game. Its last state stays where it is. */
static void continue_run(Replay *r, int ply)
{
    RecordRun run = r->runs[r->run_count - 1];
    flush(r);
    run.first = 0;
    run.first_ply = ply;
    r->runs[r->run_count++] = run;
}

static uint64_t game_of(const Replay *r, const ReaderItem *item)
{
    return item->is_game ? r->totals.games : 0;
}

static void report_bad_move(Replay *r, const ReaderItem *item, int ply, const ErrorText *error)
{
    const Record *record = &item->record;
    Problem problem = {.severity = SEVERITY_ERROR};
    error_text_set(&problem.error, "%s%s", error->text, variant_hint(r->rules, record, ply));
    report(r, locate_move(record, ply, item->at), game_of(r, item), ply + 1, problem);
}

/* Makes the move at a ply by its text, into the next state of the batch; or reports it. */
static bool play_text(Replay *r, const ReaderItem *item, int ply, const Word *state)
{
    Slice move = record_move(&item->record, ply);
    ErrorText error;
    if (move_play(r->rules, state, move.start, move.length, &r->found, state_at(r, r->count),
                  &error))
        return true;
    report_bad_move(r, item, ply, &error);
    return false;
}

/* Makes up to `count` moves from a ply on, into the batch, and returns how many; 0 for an error. */
static inline int play_some(Replay *r, const ReaderItem *item, int ply, const Word *state,
                            int count)
{
    const Pattern *patterns = &item->patterns[ply + item->record.lead_in];
    int made =
        r->rules->play ? pattern_play(r->rules, state, patterns, count, state_at(r, r->count)) : 0;
    return made ? made : play_text(r, item, ply, state);
}

/* Plays on from the last state of the batch. */
static bool play_main_line(Replay *r, const ReaderItem *item)
{
    int plies = item->record.move_count - item->record.lead_in;
    for (int ply = 0, made; ply < plies; ply += made) {
        const Word *state = state_at(r, r->count - 1);
        if (r->count == BLOCK_SIZE)
            continue_run(r, ply + 1);
        int left = plies - ply, capacity = BLOCK_SIZE - r->count;
        if (!(made = play_some(r, item, ply, state, left < capacity ? left : capacity)))
            return false;
        r->count += made;
    }
    return true;
}

static bool has_initial_position(Replay *r)
{
    ErrorText error;
    int number;
    if (!r->start_number && record_start(r->rules, &(Record){0}, r->start, &number, &error))
        r->start_number = number;
    return r->start_number;
}

static bool read_start(Replay *r, const ReaderItem *item, Word *state, int *move_number)
{
    const Record *record = &item->record;
    if (!record->start.length && has_initial_position(r)) {
        state_copy(r->game, state, r->start);
        *move_number = r->start_number;
        return true;
    }
    ErrorText error;
    if (record_start(r->rules, record, state, move_number, &error))
        return true;
    bool in_chunk = record->start.length && !record->fields.start;
    report(r, in_chunk ? record->start.start : item->at, game_of(r, item), 0,
           (Problem){.severity = SEVERITY_ERROR, .error = error});
    return false;
}

/* Puts a record's ply 0 into the batch. */
static bool begin_run(Replay *r, const ReaderItem *item)
{
    const Record *record = &item->record;
    size_t size = record_storage_size(record);
    reserve_record(r, size);
    State before;
    Word *start = record->lead_in ? before : state_at(r, r->count);
    int move_number;
    if (!read_start(r, item, start, &move_number) ||
        (record->lead_in && !play_some(r, item, -1, before, 1)))
        return false;
    RecordRun *run = &r->runs[r->run_count++];
    run->record = size ? record_keep(record, r->storage + r->storage_used) : *record;
    run->at = item->at;
    run->game = game_of(r, item);
    run->move_number = move_number;
    run->side = state_side(r->game, start);
    run->first = r->count;
    run->first_ply = 0;
    run->in_buffer = false;
    r->storage_used += size;
    r->count++;
    return true;
}

/* Passes on the positions of the line in the buffer, from ply 0, in batches. */
static void send_line(Replay *r, RecordRun run)
{
    const PlayedLine *line = &r->buffer.line;
    flush(r);
    r->run_count = 1;
    for (int index = line->posed; index <= line->move_count; index += BLOCK_SIZE) {
        int left = line->move_count + 1 - index;
        run.first_ply = index - line->posed;
        r->runs[0] = run;
        r->callbacks->positions(r->callbacks->context, played_line_state(r->game, line, index),
                                left < BLOCK_SIZE ? left : BLOCK_SIZE);
    }
    r->run_count = 0;
}

static void send_record(Replay *r, const RecordRun *run)
{
    const PlayedLine *line = &r->buffer.line;
    RecordPosition posed = {place_of(r, run->at, run->game, 0),
                            played_line_state(r->game, line, line->posed),
                            position_move_number(r->game, run->move_number, run->side, line->posed),
                            &run->record, line};
    r->callbacks->record(r->callbacks->context, &posed);
}

/* Plays the whole of a record before any of it is passed on, and adds to it any passes that it left
 * out. A UCI line is one question, so it gets an answer or an error, and never both. */
static bool replay_line(Replay *r, ReaderItem *item)
{
    Record *record = &item->record;
    LineBuffer *buffer = &r->buffer;
    Word *start = line_buffer_begin(buffer, r->game);
    RecordRun run = {.at = item->at, .game = game_of(r, item), .in_buffer = true};
    if (!read_start(r, item, start, &run.move_number))
        return false;
    run.side = state_side(r->game, start);
    ErrorText error;
    bool legal =
        line_buffer_play_record(buffer, r->rules, record, item->patterns, !wants_lines(r), &error);
    if (record->kind == RECORD_PUZZLE)
        record->lead_in = record_puzzle_lead_in(record->move_count);
    buffer->line.posed = record->lead_in;
    run.record = *record;
    bool is_whole = legal && !item->problem;
    if (r->callbacks->record && is_whole)
        send_record(r, &run);
    if (!r->callbacks->record && (is_whole || !record->is_uci))
        send_line(r, run);
    if (!legal)
        report_bad_move(r, item, buffer->line.move_count - record->lead_in, &error);
    return legal;
}

static bool is_skipped(const Replay *r, const ReaderItem *item)
{
    return r->callbacks->skips && r->callbacks->skips(r->callbacks->context, item);
}

static void report_problem(Replay *r, const ReaderItem *item)
{
    int plies = item->has_record ? item->record.move_count - item->record.lead_in : 0;
    if (item->problem)
        report(r, item->problem_at, game_of(r, item), plies, *item->problem);
}

/* A game gets one error at most. */
static void replay_item(Replay *r, const ReaderItem *item)
{
    r->totals.any_item = true;
    r->totals.games += item->is_game;
    if (is_skipped(r, item))
        return;
    bool may_omit_passes = r->game->notation.omitted >= 0 && item->record.move_count > 0;
    if (item->has_record && (wants_lines(r) || item->record.is_uci || may_omit_passes)) {
        ReaderItem completed = *item;
        if (replay_line(r, &completed))
            report_problem(r, &completed);
    } else if (!item->has_record || (begin_run(r, item) && play_main_line(r, item))) {
        report_problem(r, item);
    }
}

/* The prefilter reads a move that has no pattern from the chunk, where decoded text is not. */
static bool needs_decoded_text(const ReaderItem *item)
{
    for (int i = 0; item->record.fields.start && i < item->record.move_count; i++)
        if (item->patterns[i].first == PATTERN_NONE)
            return true;
    return false;
}

/* The start of a game that the prefilter can play, which may be put in `own`; or NULL. */
static const Word *start_to_filter(const Replay *r, const ReaderItem *item, Word *own)
{
    if (!item->is_game || item->problem || is_skipped(r, item) || needs_decoded_text(item))
        return NULL;
    if (!item->record.start.length)
        return r->start;
    bool fits = record_start(r->rules, &item->record, own, NULL, NULL) &&
                state_side(r->game, own) == state_side(r->game, r->start);
    return fits ? own : NULL;
}

/* Queues as many games as the prefilter can take, and replays those that it keeps. */
static void replay_filtered(Replay *r)
{
    if (!r->prefilter)
        r->prefilter = prefilter_open(r->game);
    prefilter_clear(r->prefilter);
    const char *at = reader_tell(r->reader);
    for (const ReaderItem *item; (item = reader_next(r->reader)); at = reader_tell(r->reader)) {
        State own;
        if (!prefilter_add(r->prefilter, at, start_to_filter(r, item, own), &item->record,
                           item->patterns))
            break;
        r->totals.any_item = true;
    }
    int count =
        prefilter_run(r->prefilter, r->rules, r->callbacks->prefilter, r->callbacks->context);
    int kept = 0;
    for (int i = 0; i < count; i++) {
        const char *text = prefilter_kept(r->prefilter, i);
        if (text) {
            reader_seek(r->reader, text);
            replay_item(r, reader_next(r->reader));
        }
        r->totals.games += !text;
        kept += text != NULL;
    }
    reader_seek(r->reader, count ? at : r->chunk->text + r->chunk->length);
    r->pause = kept > count / PREFILTER_RATIO ? PREFILTER_PAUSE : 0;
}

static bool can_filter(Replay *r)
{
    if (r->pause > 0)
        r->pause--;
    return reader_can_seek(r->reader) && !r->pause && r->callbacks->prefilter &&
           r->rules->play_block && r->rules->lanes() > 1 && has_initial_position(r);
}

/* A failure before any text is about the member as a whole, and has no line. */
static void report_failure(Replay *r, const char *end)
{
    const Chunk *chunk = r->chunk;
    Problem problem = {place_of(r, end, chunk->games_skipped ? r->totals.games + 1 : 0, 0),
                       chunk->severity, chunk->failure, false};
    if (chunk->first && chunk->last && chunk->length == 0)
        problem.place.line = 0;
    r->callbacks->problem(r->callbacks->context, &problem);
    r->totals.any_item = true;
}

ChunkTotals replay_chunk(Replay *replay, const Rules *rules, const Chunk *chunk,
                         const ReplayCallbacks *callbacks)
{
    const char *end = chunk->text + chunk->length;
    replay->rules = rules;
    replay->chunk = chunk;
    replay->callbacks = callbacks;
    replay->counted = chunk->text;
    replay->totals = (ChunkTotals){0};
    reader_start(replay->reader, rules, chunk);
    while (bytes_skip_blanks(reader_tell(replay->reader), end) < end && can_filter(replay))
        replay_filtered(replay);
    for (const ReaderItem *item; (item = reader_next(replay->reader));)
        replay_item(replay, item);
    flush(replay);
    if (chunk->failed)
        report_failure(replay, end);
    replay->totals.lines += bytes_count_lines(replay->counted, end) + chunk->lines_skipped;
    replay->totals.games += chunk->games_skipped;
    return replay->totals;
}
