#include "runtime/rules.h"

typedef struct {
    const Recognizer *recognizer;
    const Word *state;
    bool holds;
} RecognizerCall;

static void run_test(void *context)
{
    RecognizerCall *test = context;
    test->holds = test->recognizer->test(test->state);
}

Verdict recognizer_verdict(const Recognizer *recognizer, const Word *state)
{
    if (!recognizer->deep)
        return (Verdict)recognizer->test(state);
    RecognizerCall test = {recognizer, state, false};
    Limit limit = protected_call(run_test, &test);
    if (limit == LIMIT_MOVES)
        limit_raise(limit);
    return limit ? VERDICT_UNKNOWN : (Verdict)test.holds;
}
