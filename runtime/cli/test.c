#include "runtime/cli/common.h"

#include "runtime/memory.h"
#include "runtime/notation/position.h"
#include "runtime/state.h"

#include <stdlib.h>
#include <string.h>

typedef struct {
    const Judge *judge;
    const Word *state;
    Verdict *verdicts; /* one for each concept, and at least one */
    bool failed;       /* an error was reported */
} Tester;

static void find_verdicts(void *context)
{
    const Tester *tester = context;
    const Judge *judge = tester->judge;
    const Rules *rules = rules_current(judge->rules);
    tester->verdicts[0] = VERDICT_TRUE;
    for (int i = 0; i < judge->concept_count; i++)
        tester->verdicts[i] = judge->verdict
                                  ? judge->verdict(judge->context, rules, i, tester->state)
                                  : recognizer_verdict(&rules->recognizers[i], tester->state);
}

static void print_verdict(const Tester *tester, Verdict verdict)
{
    if (verdict == VERDICT_UNKNOWN) {
        PositionText text;
        position_write(rules_current(tester->judge->rules), tester->state, 1, text);
        report_warning(&cli_host, "the search stopped at its budget in \"%s\"", text);
    }
    fputs_unlocked(verdict_name(verdict), stdout);
}

static void refuse(Tester *tester, const Place *place, Limit limit)
{
    PositionText text;
    position_write(rules_current(tester->judge->rules), tester->state, 1, text);
    if (place)
        problem_report(&cli_host, place, SEVERITY_ERROR, limit_message(limit));
    else
        cli_error("position '%s': %s", text, limit_message(limit));
    puts("error");
    tester->failed = true;
}

/* `place` is NULL for a position that was given as an argument. */
static void print_verdicts(Tester *tester, const Word *state, const Place *place)
{
    tester->state = state;
    Limit limit = protected_call(find_verdicts, tester);
    if (limit) {
        refuse(tester, place, limit);
        return;
    }
    print_verdict(tester, tester->verdicts[0]);
    for (int i = 1; i < tester->judge->concept_count; i++) {
        putchar_unlocked('\t');
        print_verdict(tester, tester->verdicts[i]);
    }
    putchar_unlocked('\n');
}

static bool test_operands(Tester *tester, const char *const *positions, int count)
{
    bool sound = true;
    for (int i = 0; i < count; i++) {
        State state;
        if (cli_position(rules_current(tester->judge->rules), positions[i], state)) {
            print_verdicts(tester, state, NULL);
        } else {
            puts("error");
            sound = false;
        }
    }
    return sound;
}

static bool on_position(void *tester, const RecordPosition *position)
{
    print_verdicts(tester, position->state, &position->place);
    return !ferror_unlocked(stdout);
}

static void on_refusal(void *tester, const Place *place)
{
    (void)tester, (void)place;
    puts("error");
}

/* Whoever feeds the input may be waiting for the answers so far. */
static void on_waiting(void *tester)
{
    (void)tester;
    fflush(stdout);
}

static bool test_input(Tester *tester)
{
    const Judge *judge = tester->judge;
    PositionVisitor visitor = {
        .position = on_position, .refused = on_refusal, .waiting = on_waiting, .context = tester};
    return read_file(rules_current(judge->rules), "-", judge->decoders, &visitor, &cli_host);
}

bool cli_test_reads(Strings positions)
{
    return positions.count == 0 || (positions.count == 1 && strcmp(positions.items[0], "-") == 0);
}

Status cli_test(Judge judge, Strings positions)
{
    Tester tester = {&judge, .verdicts = memory_new((size_t)judge.concept_count, sizeof(Verdict))};
    bool sound = cli_test_reads(positions)
                     ? test_input(&tester)
                     : test_operands(&tester, positions.items, positions.count);
    free(tester.verdicts);
    return sound && !tester.failed ? STATUS_OK : STATUS_ERROR;
}
