#include "runtime/cli/common.h"

#include "runtime/notation/position.h"
#include "runtime/state.h"

#include <string.h>

static const char *verdict_of(const Judge *judge, int concept, const Word *state)
{
    const Rules *rules = rules_current(judge->rules);
    Verdict verdict = judge->verdict ? judge->verdict(judge->context, rules, concept, state)
                      : judge->concept_count > 0
                          ? recognizer_verdict(&rules->recognizers[concept], state)
                          : VERDICT_TRUE;
    if (verdict == VERDICT_UNKNOWN) {
        PositionText text;
        position_write(rules, state, 1, text);
        fprintf(stderr, "wyl: warning: the search stopped at its budget in \"%s\"\n", text);
    }
    return verdict_name(verdict);
}

static void print_verdicts(const Judge *judge, const Word *state)
{
    fputs_unlocked(verdict_of(judge, 0, state), stdout);
    for (int i = 1; i < judge->concept_count; i++) {
        putchar_unlocked('\t');
        fputs_unlocked(verdict_of(judge, i, state), stdout);
    }
    putchar_unlocked('\n');
}

static bool test_operands(const Judge *judge, const char *const *positions, int count)
{
    bool sound = true;
    for (int i = 0; i < count; i++) {
        State state;
        if (cli_position(rules_current(judge->rules), positions[i], state)) {
            print_verdicts(judge, state);
        } else {
            puts("error");
            sound = false;
        }
    }
    return sound;
}

static bool on_position(void *judge, const Sighting *sighting)
{
    print_verdicts(judge, sighting->state);
    return !ferror_unlocked(stdout);
}

static void on_refusal(void *judge, const Place *place)
{
    (void)judge, (void)place;
    puts("error");
}

/* Whoever feeds the input may be waiting for the answers so far. */
static void on_waiting(void *judge)
{
    (void)judge;
    fflush(stdout);
}

static bool test_input(Judge *judge)
{
    Visitor visitor = {
        .position = on_position, .refused = on_refusal, .waiting = on_waiting, .context = judge};
    return read_file(rules_current(judge->rules), "-", judge->unpack, &visitor, stderr);
}

bool cli_test_reads(Strings positions)
{
    return positions.count == 0 || (positions.count == 1 && strcmp(positions.items[0], "-") == 0);
}

Status cli_test(Judge judge, Strings positions)
{
    bool sound = cli_test_reads(positions)
                     ? test_input(&judge)
                     : test_operands(&judge, positions.items, positions.count);
    return sound ? STATUS_OK : STATUS_ERROR;
}
