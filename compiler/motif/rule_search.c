/* Lines are added one at a time. A first line may mix two kinds of example that are better kept
 * apart, so each line is then sought again, given the others. */
#include "compiler/motif/rule_search.h"

#include "compiler/motif/line_search.h"
#include "compiler/support/progress_meter.h"

/* See line_search_find. The first search favours lines that keep their examples, and its rival
 * lines that exclude other rows. */
static const double DRAFT_DISCOUNT = 0.4, RIVAL_DISCOUNT = 0.9;
static const double RIVAL_PENALTY = 1, NARROWING_PENALTY = 2; /* see LineSearch */

/* No further line is sought unless it could save this many bits. */
static const double LEAST_SAVING = 25;

static double description_bits(LineSearch *s, const Disjunction *rule)
{
    line_search_apply(s, rule, -1);
    return s->bits + line_search_label_bits(s, (Coverage){0, 0});
}

static bool pays(const LineSearch *s, ScoredLine line)
{
    return line.bits < line_search_label_bits(s, (Coverage){0, 0});
}

static void drop_line(Disjunction *rule, int index)
{
    for (rule->count--; index < rule->count; index++)
        rule->lines[index] = rule->lines[index + 1];
}

/* Polishes each line in the light of the others, and drops those that do not pay. */
static void revise_lines(LineSearch *s, Disjunction *rule)
{
    for (int i = 0; i < rule->count; i++) {
        line_search_apply(s, rule, i);
        ScoredLine line = line_search_polish(s, rule->lines[i]);
        rule->lines[i] = line.conditions;
        if (!pays(s, line))
            drop_line(rule, i--);
    }
}

static void add_lines(LineSearch *s, Disjunction *rule, double discount)
{
    int old_count = rule->count;
    while (rule->count < DISJUNCTION_MAX && !task_cancelled()) {
        line_search_apply(s, rule, -1);
        Coverage perfect = {s->total.examples - s->covered.examples, 0};
        if (rule->count > 0 && line_search_label_bits(s, perfect) + LEAST_SAVING >
                                   line_search_label_bits(s, (Coverage){0, 0}))
            break;
        ScoredLine line = line_search_find(s, discount);
        if (!pays(s, line))
            break;
        rule->lines[rule->count++] = line.conditions;
    }
    if (rule->count > old_count && rule->count > 1)
        revise_lines(s, rule);
}

/* Completes the rival, and adopts it if its description is shorter. */
static void try_rival(LineSearch *s, Disjunction *rule, Disjunction rival, double discount)
{
    add_lines(s, &rival, discount);
    if (description_bits(s, &rival) < description_bits(s, rule) - 1e-6)
        *rule = rival;
}

/* Narrows a rule, which may be empty, and adds lines to it, with a penalty on covering other rows.
 */
static Disjunction precise_rule(LineSearch *s, Disjunction rule, double penalty)
{
    s->penalty = penalty;
    revise_lines(s, &rule);
    add_lines(s, &rule, RIVAL_DISCOUNT);
    s->penalty = 0;
    revise_lines(s, &rule);
    return rule;
}

/* One broad line may cover two kinds of example, and be wrong more often than right. A search for
 * promising conditions leaves it, since its other rows may be unlabelled. */
static void narrow_if_imprecise(LineSearch *s, Disjunction *rule)
{
    line_search_apply(s, rule, -1);
    if (s->covered.others > s->covered.examples && !s->promising)
        try_rival(s, rule, precise_rule(s, *rule, NARROWING_PENALTY), DRAFT_DISCOUNT);
}

Disjunction rule_draft(RuleSearch search)
{
    LineSearch s = line_search_open(search);
    Disjunction rule = {0};
    add_lines(&s, &rule, DRAFT_DISCOUNT);
    narrow_if_imprecise(&s, &rule);
    arena_free(&s.arena);
    return rule;
}

void rule_revise(RuleSearch search, Disjunction *rule, const Host *host)
{
    LineSearch s = line_search_open(search);
    ProgressMeter meter;
    progress_meter_begin(&meter, host, "searching for a rule");
    revise_lines(&s, rule);
    add_lines(&s, rule, DRAFT_DISCOUNT);
    progress_meter_step(&meter, 1, 3);
    try_rival(&s, rule, precise_rule(&s, (Disjunction){0}, RIVAL_PENALTY), DRAFT_DISCOUNT);
    narrow_if_imprecise(&s, rule);
    progress_meter_step(&meter, 2, 3);
    for (int i = 0, count = rule->count; count > 1 && i < count && i < rule->count; i++) {
        Disjunction rival = *rule;
        drop_line(&rival, i);
        try_rival(&s, rule, rival, DRAFT_DISCOUNT);
        progress_meter_within(&meter, (double)(i + 1) / count);
    }
    progress_meter_end(&meter);
    arena_free(&s.arena);
}

void rule_tighten(RuleSearch search, Disjunction *rule)
{
    LineSearch s = line_search_open(search);
    for (int i = 0; i < rule->count; i++) {
        line_search_apply(&s, rule, i);
        rule->lines[i] = line_search_tighten(&s, rule->lines[i]);
    }
    arena_free(&s.arena);
}

void rule_specialize(RuleSearch search, Conjunction *line)
{
    LineSearch s = line_search_open(search);
    line_search_apply(&s, &(Disjunction){0}, -1);
    *line = line_search_specialize(&s, *line).conditions;
    arena_free(&s.arena);
}

Coverage rule_coverage(RuleSearch search, const Disjunction *rule)
{
    LineSearch s = line_search_open(search);
    line_search_apply(&s, rule, -1);
    arena_free(&s.arena);
    return s.covered;
}
