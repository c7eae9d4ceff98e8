#include "compiler/api/lesson_score.h"

/* A rule that matches more of its background gets a warning. */
enum { BACKGROUND_PERCENT_MAX = 25 };

static int count_matches(const Recognizer *recognizer, const Samples *samples)
{
    int count = 0;
    for (int i = 0; i < samples->count; i++)
        count += recognizer_verdict(recognizer, samples->items[i].state) == VERDICT_TRUE;
    return count;
}

bool lesson_score(ApiCall *call, const Lesson *lesson, const Learned *learned, WylProgram *loaded,
                  LessonScore *score)
{
    *score = (LessonScore){0};
    if (lesson->background.count == 0 && learned->outlier_count == 0)
        return true;
    Engine *engine = api_engine(call, loaded, PART_TEST);
    if (!engine)
        return false;
    const Recognizer *recognizer = engine_rules(engine)->recognizers;
    *score = (LessonScore){{{lesson->examples.count, lesson->near_misses.count},
                            {count_matches(recognizer, &lesson->examples),
                             count_matches(recognizer, &lesson->near_misses)}},
                           lesson->background.count,
                           count_matches(recognizer, &lesson->background)};
    return true;
}

void lesson_print_score(FILE *out, const char *which, MotifScore score)
{
    int covered = score.covered.examples + score.covered.others;
    fprintf(out, "  on %s: precision %.2f (%d of %d), recall %.2f (%d of %d)\n", which,
            covered ? (double)score.covered.examples / covered : 0, score.covered.examples, covered,
            (double)score.covered.examples / score.rows.examples, score.covered.examples,
            score.rows.examples);
}

void lesson_report_score(ApiCall *call, FILE *out, const char *name, LessonScore score)
{
    int matches = score.background_matches, all = score.background;
    if (out && score.labelled.rows.examples > 0)
        lesson_print_score(out, "the examples and near misses", score.labelled);
    if (out && all > 0)
        fprintf(out, "  on the background: it matches %d of %d positions (%.1f%%)\n", matches, all,
                100.0 * matches / all);
    const char *hint = "unless instances are that common there, give more examples and near misses";
    if (100 * matches > BACKGROUND_PERCENT_MAX * all)
        host_report(call->host, (Diagnostic){.severity = SEVERITY_WARNING, .hint = hint},
                    "'%s' matches %d%% of its background, so it is probably too general", name,
                    100 * matches / all);
}

WylCoverage lesson_coverage(MotifScore score)
{
    return (WylCoverage){score.rows.examples, score.rows.others, score.covered.examples,
                         score.covered.others};
}

/* A rule that was not measured has no outliers, so it covers just its examples. */
void lesson_export_score(WylScore *out, const Lesson *lesson, LessonScore score)
{
    int examples = lesson->examples.count;
    WylCoverage exact = {examples, lesson->near_misses.count, examples, 0};
    if (out)
        *out = (WylScore){score.labelled.rows.examples ? lesson_coverage(score.labelled) : exact,
                          .background = score.background,
                          .background_matches = score.background_matches};
}
