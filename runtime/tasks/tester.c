#include "runtime/tasks/tester.h"

#include "runtime/memory.h"
#include "runtime/notation/position.h"
#include "runtime/read/line_buffer.h"
#include "runtime/state.h"

#include <stdlib.h>

enum { QUOTED_MAX = 120 };

bool verdict_output_write(const VerdictOutput *output, const Verdict *verdicts)
{
    FILE *out = output->stream;
    for (int i = 0; out && verdicts && i < output->count; i++) {
        fputs(verdict_name(verdicts[i]), out);
        putc(i + 1 < output->count ? '\t' : '\n', out);
    }
    if (out && !verdicts)
        fputs("error\n", out);
    return !(out && ferror_unlocked(out)) && !task_cancelled() &&
           (!output->callback || output->callback(output->context, verdicts));
}

static bool report_bad_position(const char *text, const ErrorText *error, const Host *host)
{
    return report_error(host, "position '%.*s': %s", QUOTED_MAX, text, error->text);
}

bool tester_read_position(const Rules *rules, const char *text, Word *state, const Host *host)
{
    ErrorText error;
    return position_read(rules, text, state, NULL, &error) ||
           report_bad_position(text, &error, host);
}

void tester_report_limit(const Rules *rules, const Word *state, const Place *place, Limit limit,
                         const Host *host)
{
    if (limit == LIMIT_MEMORY)
        limit_raise(limit);
    PositionText text;
    position_write(rules, state, 1, text);
    if (place)
        problem_report(host, place, SEVERITY_ERROR, limit_message(limit));
    else
        report_error(host, "position '%s': %s", text, limit_message(limit));
}

typedef struct {
    const Tester *tester;
    const PlayedLine *line;
    int index;
    Verdict *verdicts;
    bool failed, stopped;
} TestRun;

static void find_verdicts(void *context)
{
    const TestRun *run = context;
    const Tester *tester = run->tester;
    const Rules *rules = rules_current(tester->rules);
    run->verdicts[0] = VERDICT_TRUE;
    for (int i = 0; i < rules->recognizer_count; i++)
        run->verdicts[i] =
            tester->verdict
                ? tester->verdict(tester->context, rules, i, run->line, run->index)
                : recognizer_line_verdict(&rules->recognizers[i], run->line, run->index);
}

static void write_error(TestRun *run)
{
    run->failed = true;
    run->stopped = run->stopped || !verdict_output_write(&run->tester->output, NULL);
}

static void test_line(TestRun *run, const PlayedLine *line, int index, const Place *place)
{
    const Tester *tester = run->tester;
    const Word *state = played_line_state(rules_current(tester->rules)->game, line, index);
    run->line = line;
    run->index = index;
    Limit limit = protected_call(find_verdicts, run);
    if (limit) {
        tester_report_limit(rules_current(tester->rules), state, place, limit, tester->host);
        write_error(run);
        return;
    }
    for (int i = 0; i < tester->output.count; i++)
        if (run->verdicts[i] == VERDICT_UNKNOWN) {
            PositionText text;
            position_write(rules_current(tester->rules), state, 1, text);
            report_warning(tester->host, "the search stopped at its budget in \"%s\"", text);
        }
    run->stopped = !verdict_output_write(&tester->output, run->verdicts);
}

static TestRun begin_run(const Tester *tester)
{
    Verdict *verdicts = memory_resize(NULL, (size_t)tester->output.count, sizeof(Verdict));
    return (TestRun){tester, .verdicts = verdicts};
}

bool tester_test_texts(const Tester *tester, const char *const *positions, int count)
{
    TestRun run = begin_run(tester);
    LineBuffer buffer = {0};
    State state;
    PlayedLine alone = played_line_of_state(state);
    for (int i = 0; i < count && !run.stopped; i++) {
        ErrorText error;
        const Rules *rules = rules_current(tester->rules);
        if (tester->without_moves ? position_read(rules, positions[i], state, NULL, &error)
                                  : line_buffer_read(&buffer, rules, positions[i], &error)) {
            test_line(&run, tester->without_moves ? &alone : &buffer.line, 0, NULL);
        } else {
            report_bad_position(positions[i], &error, tester->host);
            write_error(&run);
        }
    }
    line_buffer_free(&buffer);
    free(run.verdicts);
    return !run.failed;
}

static bool on_position(void *context, const RecordPosition *position)
{
    TestRun *run = context;
    if (run->stopped || (position->record->is_uci && position->place.ply > 0))
        return !run->stopped;
    PlayedLine alone = played_line_of_state(position->state);
    if (position->line)
        test_line(run, position->line, record_position_index(position), &position->place);
    else
        test_line(run, &alone, 0, &position->place);
    return !run->stopped;
}

static void on_error(void *run, const Place *place)
{
    (void)place;
    write_error(run);
}

/* Whoever feeds the input may be waiting for the answers so far. */
static void on_waiting(void *context)
{
    const TestRun *run = context;
    if (run->tester->output.stream)
        fflush(run->tester->output.stream);
}

bool tester_test_file(const Tester *tester, const char *path, const Decoders *decoders)
{
    TestRun run = begin_run(tester);
    PositionVisitor visitor = {on_position, on_error, &run, .waiting = on_waiting,
                               .with_lines = tester->with_lines};
    bool ok = read_file(rules_current(tester->rules), path, decoders, &visitor, tester->host);
    free(run.verdicts);
    return ok && !run.failed;
}
