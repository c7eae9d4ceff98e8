#include "compiler/motif/motif.h"

#include "compiler/motif/condition_table.h"
#include "compiler/motif/motif_text.h"

enum { HOLDOUT_SHARE = 5 }; /* one row in so many */

typedef struct {
    Word *all, *training, *held_out;
} Split;

static bool has_enough_rows(const MotifLesson *lesson, const Host *host)
{
    int least = lesson->marked ? 2 : MOTIF_EXAMPLES_MIN;
    if (lesson->examples.count < least)
        return report_error(host, "too few examples of '%s': there are %d, and a lesson needs %d",
                            lesson->name, lesson->examples.count, least);
    if (lesson->others.count < MOTIF_OTHERS_MIN)
        return host_report(
            host, (Diagnostic){.hint = "give some with --not or --background; 3,000 work well"},
            "too few rows without '%s': there are %d, and a lesson needs %d", lesson->name,
            lesson->others.count, MOTIF_OTHERS_MIN);
    return true;
}

/* A marked move starts its motif, so it is move 1 of its window if every example goes on that far.
 */
static int root_board(const MotifLesson *lesson)
{
    bool goes_on = lesson->marked;
    for (int i = 0; goes_on && i < lesson->examples.count; i++) {
        const LineMove *move = lesson->examples.items[i].moves;
        goes_on = move->index + 2 < move->line->move_count;
    }
    return goes_on ? LAST_MOVE - 2 : LAST_MOVE;
}

/* Rows lie in the order of a hash within each length, so every fifth is a fair sample. */
static Split split_rows(Arena *arena, const MotifLesson *lesson, const Windows *windows)
{
    int words = windows->word_count, example_words = row_group_end(&windows->examples);
    Split split = {ARENA_ARRAY(arena, Word, words), ARENA_ARRAY(arena, Word, words),
                   ARENA_ARRAY(arena, Word, words)};
    for (int i = 0; i < words * WORD_BITS; i++) {
        const PlayedRow *row = windows->items[i].row;
        if (!row)
            continue;
        ptrdiff_t number =
            row - (i / WORD_BITS < example_words ? lesson->examples : lesson->others).items;
        bool held_out = lesson->examples.count >= HOLDOUT_EXAMPLES_MIN &&
                        number % HOLDOUT_SHARE == HOLDOUT_SHARE / 2;
        words_add(split.all, i);
        words_add(held_out ? split.held_out : split.training, i);
    }
    return split;
}

static MotifScore score(const ConditionColumns *columns, const Word *rows, const Disjunction *rule)
{
    return (MotifScore){columns_coverage(columns, rows),
                        rule_coverage((RuleSearch){columns, .rows = rows}, rule)};
}

/* Is its F1 at least a half? */
static bool fits(const MotifLesson *lesson, MotifScore score, const Host *host)
{
    Coverage covered = score.covered;
    if (4 * covered.examples >= covered.examples + covered.others + score.rows.examples)
        return true;
    const char *hint =
        "check the labels, give more examples, or define a query that says what matters";
    return host_report(
        host, (Diagnostic){.hint = hint},
        "no rule fits '%s': the best covers %d of its %d examples, and %d other rows", lesson->name,
        covered.examples, score.rows.examples, covered.others);
}

/* A few marked moves are too little to judge conditions by. The rule then keeps the pieces and
 * destinations that they share, as a lesson from positions keeps its constants. */
static bool find_rule(const MotifLesson *lesson, ConditionTable *table, const Motif *motif,
                      Split split, Disjunction *rule, LearnedMotif *learned, const Host *host)
{
    const ConditionColumns *columns = &table->columns;
    RuleSearch all = {columns, .rows = split.all};
    if (lesson->marked && lesson->examples.count < HOLDOUT_EXAMPLES_MIN) {
        *rule = (Disjunction){1, {simple_conditions_shared(table, motif->terms, motif->root)}};
        rule_specialize(all, rule->lines);
        return true;
    }
    RuleSearch training = {columns, .rows = split.training};
    *rule = rule_draft(training);
    Disjunction tight = *rule;
    rule_tighten(training, &tight);
    learned->held_out = score(columns, split.held_out, &tight);
    rule_revise(all, rule, host);
    rule_tighten(all, rule);
    return !task_cancelled();
}

bool motif_learn(Arena *arena, const MotifLesson *lesson, LearnedMotif *learned, const Host *host)
{
    *learned = (LearnedMotif){0};
    if (!has_enough_rows(lesson, host))
        return false;
    InventedTerms terms;
    Disjunction rule = {0};
    Motif motif = {lesson->name, &terms, .rule = &rule, .root = root_board(lesson)};
    Windows windows =
        windows_lay_out(arena, &lesson->program->domain->game, lesson->examples, lesson->others,
                        (WindowOptions){.shift = LAST_MOVE - motif.root});
    TermRequest request = {lesson->program, lesson->uses, lesson->name, windows.state_count,
                           .states = windows.states};
    if (!invented_terms_make(arena, request, &terms, host))
        return false;

    engine_close_on_limit(terms.engine);
    Split split = split_rows(arena, lesson, &windows);
    ConditionTable table = condition_table_open(arena, &windows, split.training);
    Cleanup cleanup;
    cleanup_push(&cleanup, condition_table_close, &table);
    condition_table_fill(&table, &terms, host);
    bool ok = find_rule(lesson, &table, &motif, split, &rule, learned, host);
    learned->training = score(&table.columns, split.all, &rule);
    ok = ok && fits(lesson, learned->training, host);
    if (ok) {
        motif.conditions = table.conditions;
        learned->concept = motif_text(arena, &motif);
        learned->definitions = term_definitions_list(terms.definitions, learned->concept);
    }
    cleanup_remove(&cleanup);
    condition_table_close(&table);
    engine_close(terms.engine);
    return ok;
}
