#include "runtime/rules.h"

void recognizer_call_run(void *context)
{
    RecognizerCall *call = context;
    call->holds = call->line ? call->recognizer->test_line(call->line, call->index)
                             : call->recognizer->test(call->state);
}

static Verdict deep_verdict(RecognizerCall call)
{
    Limit limit = protected_call(recognizer_call_run, &call);
    if (limit == LIMIT_MOVES)
        limit_raise(limit);
    return limit ? VERDICT_UNKNOWN : (Verdict)call.holds;
}

Verdict recognizer_verdict(const Recognizer *recognizer, const Word *state)
{
    if (!recognizer->deep)
        return (Verdict)recognizer->test(state);
    return deep_verdict((RecognizerCall){recognizer, .state = state});
}

Verdict recognizer_line_verdict(const Recognizer *recognizer, const PlayedLine *line, int index)
{
    if (!recognizer->deep)
        return (Verdict)recognizer->test_line(line, index);
    return deep_verdict((RecognizerCall){recognizer, .line = line, .index = index});
}

bool rules_need_lines(const Rules *rules)
{
    for (int i = 0; i < rules->recognizer_count; i++)
        if (rules->recognizers[i].needs_line)
            return true;
    return false;
}
