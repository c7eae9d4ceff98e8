#include "compiler/play/match.h"

#include "compiler/support/plot.h"
#include "runtime/memory.h"

#include <inttypes.h>
#include <math.h>

#define Z_95 1.96 /* standard deviations, for 95% of a normal distribution */

enum { TICKS = 5 };

static double ratio(double part, double whole)
{
    return whole > 0 ? part / whole : 0;
}

static double cost_of(const BatchStats *batch)
{
    return ratio((double)batch->search_stats.nodes, (double)batch->search_stats.moves);
}

static double unknown_percent(const BatchStats *batch)
{
    return 100 * ratio((double)batch->search_stats.unknowns, (double)batch->search_stats.questions);
}

static double score_of(const BatchStats *batch)
{
    const int *results = batch->results;
    return ratio(results[RESULT_WON] + results[RESULT_DRAWN] / 2.0,
                 results[RESULT_WON] + results[RESULT_DRAWN] + results[RESULT_LOST]);
}

void statistics_print_heading(FILE *out)
{
    fputs("   games     won   drawn    lost   score  nodes/move  unknown\n", out);
}

void statistics_print_batch(const BatchStats *batch, FILE *out)
{
    const int *results = batch->results;
    fprintf(out, "%8d%8d%8d%8d%8.3f%12.0f%8.1f%%\n", batch->last_game, results[RESULT_WON],
            results[RESULT_DRAWN], results[RESULT_LOST], score_of(batch), cost_of(batch),
            unknown_percent(batch));
    fflush(out);
}

/* Wilson's interval. Draws only lower the variance, so it errs on the wide side. */
void statistics_print_score(const BatchStats *batches, int count, FILE *out)
{
    BatchStats all = {0};
    for (int i = 0; i < count; i++)
        for (int result = 0; result < RESULT_ABANDONED; result++)
            all.results[result] += batches[i].results[result];
    double games = batches[count - 1].last_game, score = score_of(&all), z2 = Z_95 * Z_95;
    double middle = (score * games + z2 / 2) / (games + z2);
    double radius = Z_95 * sqrt(score * (1 - score) * games + z2 / 4) / (games + z2);
    fprintf(out, "\nScore %.3f, with a 95%% confidence interval of %.3f to %.3f\n", score,
            fmax(middle - radius, 0), middle + radius);
}

void statistics_print_tactics(const Tactics *tactics, FILE *out)
{
    if (tactics)
        fprintf(out, "\n%-24s %9s %9s\n", "tactic or goal", "played", "avoided");
    for (int i = 0; tactics && i < tactics->count; i++)
        fprintf(out, "%-24s %9" PRIu64 " %9" PRIu64 "\n", tactics->items[i].name,
                tactics->items[i].played, tactics->items[i].avoided);
}

static const char *trust_words(const Player *player, const Concept *concept)
{
    static const char *const words[2][2] = {{"-", "true"}, {"false", "both"}};
    return words[classifier_trusts(player->classifier, concept, false, player->reliability)]
                [classifier_trusts(player->classifier, concept, true, player->reliability)];
}

void statistics_print_concepts(const Player *player, FILE *out)
{
    const Program *program = player->classifier->program;
    const char *heading = "\nconcept       instances     guessed   checked   caught  trusted\n";
    for (int i = 0; i < program->concept_count; i++) {
        const ModelStats *stats = &player->classifier->models[i].stats;
        if (stats->instances == 0)
            continue;
        fprintf(out, "%s%-12s %10" PRIu64 " %11" PRIu64 " %9" PRIu64 " %8" PRIu64 "  %s\n", heading,
                program->concepts[i]->name, stats->instances, stats->guesses, stats->checks,
                stats->caught, trust_words(player, program->concepts[i]));
        heading = "";
    }
}

/* An axis from 0 to a number that divides evenly among its ticks, and is at least `most`. */
static PlotAxis linear_axis(Arena *arena, const char *name, double *most)
{
    double step = fmax(*most, 1) / (TICKS - 1), unit = pow(10, floor(log10(step))) / 2;
    step = ceil(step / unit) * unit;
    *most = step * (TICKS - 1);
    const char **ticks = ARENA_ARRAY(arena, const char *, TICKS);
    for (int i = 0; i < TICKS; i++)
        ticks[i] = arena_format(arena, "%g", step * i);
    return (PlotAxis){name, TICKS, ticks};
}

typedef struct {
    const char *title, *unit;
    double (*of)(const BatchStats *batch);
} Metric;

static void plot_metric(const BatchStats *batches, int count, int chart, Metric metric, FILE *out)
{
    Arena arena = {0};
    double games = count ? batches[count - 1].last_game : 0, most = 0;
    for (int i = 0; i < count; i++)
        most = fmax(most, metric.of(&batches[i]));
    PlotAxis across = linear_axis(&arena, "games", &games),
             up = linear_axis(&arena, metric.unit, &most);
    PlotPoint dots[BATCH_MAX] = {0};
    for (int i = 0; i < count; i++)
        dots[i] = (PlotPoint){batches[i].last_game / games, metric.of(&batches[i]) / most};
    plot_chart(out, chart, metric.title, across, up, &(PlotCurve){metric.title, chart, count, dots},
               1);
    arena_free(&arena);
}

void statistics_plot(const BatchStats *batches, int count, FILE *out)
{
    static const Metric metrics[] = {{"Cost of a move", "nodes", cost_of},
                                     {"Questions answered unknown", "%", unknown_percent},
                                     {"Score", "", score_of}};
    plot_begin(out, "Learning by play", (int)COUNT_OF(metrics));
    for (int i = 0; i < (int)COUNT_OF(metrics); i++)
        plot_metric(batches, count, i, metrics[i], out);
    plot_end(out);
}
