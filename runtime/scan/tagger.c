#include "runtime/scan/tagger.h"

typedef struct {
    Tagger *tagger;
    const PlayedLine *line;
    int stride; /* from one ply that counts to the next */
} TagTask;

static bool holds_at(const Tagger *tagger, int concept, const PlayedLine *line, int index)
{
    const LineTest *test = &tagger->test;
    if (!test->verdict)
        return tagger->rules->recognizers[concept].test_line(line, index);
    Verdict verdict = test->verdict(test->context, tagger->rules, concept, line, index);
    if (verdict == VERDICT_UNKNOWN)
        limit_raise(LIMIT_BUDGET);
    return verdict == VERDICT_TRUE;
}

static void find_themes(void *context)
{
    const TagTask *task = context;
    const PlayedLine *line = task->line;
    Tagger *tagger = task->tagger;
    for (int concept = 0; concept < tagger->rules->recognizer_count; concept ++)
        for (int index = line->posed; index <= line->move_count; index += task->stride) {
            tagger->at = (Theme){concept, index - line->posed};
            if (holds_at(tagger, concept, line, index)) {
                tagger->themes[tagger->theme_count++] = tagger->at;
                break;
            }
        }
}

Limit tagger_run(Tagger *tagger, const PlayedLine *line, bool is_puzzle)
{
    tagger->theme_count = 0;
    return protected_call(find_themes, &(TagTask){tagger, line, is_puzzle ? 2 : 1});
}
