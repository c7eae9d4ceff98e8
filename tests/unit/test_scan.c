/* Seeded games are written out with all the clutter that files have, over many chunks. What is read
 * must be the positions that were played, each at its place, however the text is cut or shared out.
 * When the text is damaged, every way of reading it must still agree. */
#include "tests/support/unit.h"

#include "compiler/api/driver.h"
#include "compiler/front/load.h"
#include "runtime/memory.h"
#include "runtime/notation/move.h"
#include "runtime/notation/position.h"
#include "runtime/read/bytes.h"
#include "runtime/read/replay.h"
#include "runtime/scan/formats.h"
#include "runtime/state.h"
#include "tests/support/host.h"
#include "tests/support/scratch.h"

#include <inttypes.h>
#include <stdlib.h>

enum { FILE_SIZE = 5 * CHUNK_SIZE, PLIES_MAX = 140 };

typedef struct {
    char *bytes;
    size_t size;
    FILE *stream;
} Text;

static FILE *begin(Text *text)
{
    return text->stream = memory_check(open_memstream(&text->bytes, &text->size));
}

typedef struct {
    const Rules *rules;
    unsigned seed;
    bool tagged;
    Text file, expected;
    uint64_t line, game;
    MoveList moves;
} Writer;

static int below(Writer *w, int bound)
{
    return rand_r(&w->seed) % bound;
}

static void put(Writer *w, const char *text)
{
    fputs(text, w->file.stream);
    for (; *text; text++)
        w->line += *text == '\n';
}

static void put_clutter(Writer *w)
{
    static const char *const clutter[] = {
        "\n",
        "\r\n",
        "\t",
        " 12. ",
        " 7... ",
        "!? ",
        " $14 ",
        " +- ",
        "{[%clk 0:01:00]}",
        " { 1-0 ( ; \n} ",
        " ; a { that opens nothing\n",
        "\n% an escaped line\n",
        " (1. e4 {)} (1... -- 1-0) ; )\n) ",
        " {as in\n1. d4 1-0\n\n[Event \"quoted\"]\n[FEN \"8/8\"]\n\n1. e4 *\n} "};
    int choice = below(w, 3 * (int)COUNT_OF(clutter));
    put(w, choice < (int)COUNT_OF(clutter) ? clutter[choice] : " ");
}

static void print_position(const Rules *rules, const RecordPosition *position, FILE *out)
{
    PositionText text;
    const Place *place = &position->place;
    position_write(rules, position->state, position->move_number, text);
    fprintf(out, "%s:%" PRIu64 ": game %" PRIu64 ", ply %d: %s\n", place->path, place->line,
            place->game, place->ply, text);
}

static void write_game(Writer *w)
{
    State states[2];
    ErrorText error;
    assert_true(position_read(w->rules, w->rules->game->start, states[0], NULL, &error));
    RecordPosition position = {{"games", w->line, ++w->game, 0}, states[0], .move_number = 1};
    print_position(w->rules, &position, w->expected.stream);
    if (w->tagged)
        put(w, below(w, 2) ? "[Event \"a ] \\\" {\"]\n[Site \"}\"]\n\n" : "[Event \"\"] ");
    for (int ply = 1, plies = 1 + below(w, PLIES_MAX); ply <= plies; ply++) {
        moves_legal(&w->moves, w->rules, position.state);
        if (w->moves.count == 0)
            break;
        MoveText text;
        const Move *move = &w->moves.items[below(w, w->moves.count)];
        put(w, move_write(w->rules, position.state, move, text));
        w->rules->apply(position.state, move, states[ply & 1]);
        position = (RecordPosition){
            {"games", w->line, w->game, ply}, states[ply & 1], .move_number = 1 + ply / 2};
        print_position(w->rules, &position, w->expected.stream);
        put_clutter(w);
    }
    put(w, w->tagged && below(w, 4) == 0 ? "\n" : "1/2-1/2\n\n");
}

static void write_games(Writer *w)
{
    begin(&w->file);
    begin(&w->expected);
    w->line = 1;
    while (ftell(w->file.stream) < FILE_SIZE)
        write_game(w);
    fclose(w->file.stream);
    fclose(w->expected.stream);
    moves_free(&w->moves);
}

typedef struct {
    const Rules *rules;
    Replay *replay;
    FILE *out;
} Listener;

static bool hear_position(void *context, const RecordPosition *position)
{
    const Listener *listener = context;
    print_position(listener->rules, position, listener->out);
    return true;
}

static void hear_positions(void *context, const Word *states, int count)
{
    (void)states;
    const Listener *listener = context;
    for (int i = 0; i < count; i++) {
        RecordPosition position = replay_position(listener->replay, i);
        hear_position(context, &position);
    }
}

static void hear_problem(void *context, const Problem *problem)
{
    ReadProgress progress = {.host = PRINTING(((const Listener *)context)->out)};
    progress_report(&progress, problem);
}

/* What the text gives when it is not cut at all. */
static void read_uncut(const Rules *rules, const Text *file, Text *heard)
{
    Chunk chunk = {memory_new(file->size + BYTES_PADDING, 1), file->size, .format = FORMAT_PGN,
                   .path = memory_check(strdup("games"))};
    *(char *)mempcpy(chunk.text, file->bytes, file->size) = '\n';
    Listener listener = {rules, replay_open(rules->game), begin(heard)};
    replay_chunk(listener.replay, rules, &chunk,
                 &(ReplayCallbacks){hear_positions, hear_problem, .context = &listener});
    fclose(listener.out);
    replay_close(listener.replay);
    chunk_free(&chunk);
}

static void assert_same_text(Text *heard, const Text *expected)
{
    fclose(heard->stream);
    size_t same = 0;
    while (heard->bytes[same] && heard->bytes[same] == expected->bytes[same])
        same++;
    if (heard->bytes[same] != expected->bytes[same]) {
        const char *line = memrchr(heard->bytes, '\n', same);
        same = line ? (size_t)(line - heard->bytes) : 0;
        fail_msg("read%.200s\nexpected%.200s", heard->bytes + same, expected->bytes + same);
    }
    assert_int_equal(heard->size, expected->size);
    free(heard->bytes);
}

static void assert_read_as(const Rules *rules, const Text *file, const Text *expected, bool clean)
{
    Text heard;
    scratch_write("games", file->bytes);
    Listener listener = {rules, NULL, begin(&heard)};
    PositionVisitor visitor = {.position = hear_position, .context = &listener};
    assert_int_equal(read_file(rules, "games", NULL, &visitor, PRINTING(listener.out)), clean);
    assert_same_text(&heard, expected);
    for (int threads = 1; threads <= 25; threads += 24) {
        FILE *out = begin(&heard);
        Scan scan = {.rules = rules_fixed(rules),
                     .paths = (const char *[]){"games"},
                     .path_count = 1,
                     .threads = threads,
                     .format = &format_text,
                     .out = out,
                     .host = PRINTING(out)};
        assert_int_equal(scan_run(&scan).failed, !clean);
        assert_same_text(&heard, expected);
    }
}

static void damage(Writer *w)
{
    static const char marks[] = "{}()[];\"*\n\\$.x0";
    for (int i = 0; i < FILE_SIZE / 300; i++)
        w->file.bytes[100 + below(w, FILE_SIZE - 100)] = marks[below(w, sizeof marks - 1)];
    free(w->expected.bytes);
    read_uncut(w->rules, &w->file, &w->expected);
}

static void check_game(const char *name, bool tagged)
{
    Arena arena = {0};
    const Program *program = load_program(&arena, &name, 1, PRINTING(stderr));
    assert_non_null(program);
    Engine *engine = driver_open_engine(program, READ_PARTS, PRINTING(stderr));
    assert_non_null(engine);
    Writer w = {.rules = engine_rules(engine), .seed = 1, .tagged = tagged};
    write_games(&w);
    assert_read_as(w.rules, &w.file, &w.expected, true);
    damage(&w);
    assert_read_as(w.rules, &w.file, &w.expected, false);
    free(w.file.bytes);
    free(w.expected.bytes);
    engine_close(engine);
    arena_free(&arena);
}

static void pgn_is_read_as_played(void **unused)
{
    (void)unused;
    check_game("chess", true);
}

static void pdn_with_no_tags_is_read_as_played(void **unused)
{
    (void)unused;
    check_game("checkers", false);
}

int main(void)
{
    const struct CMUnitTest tests[] = {SCRATCH_TEST(pgn_is_read_as_played),
                                       SCRATCH_TEST(pdn_with_no_tags_is_read_as_played)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
