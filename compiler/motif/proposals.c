#include "compiler/motif/proposals.h"

#include "compiler/motif/condition_table.h"

enum { ESSENTIAL_PERCENT = 95 };

/* The conditions of the rule, if it is one line that covers nearly all the examples. */
static Conjunction essential_conditions(RuleSearch search, Disjunction rule)
{
    if (rule.count != 1 || 100 * rule_coverage(search, &rule).examples <
                               ESSENTIAL_PERCENT * search.columns->examples.row_count)
        return (Conjunction){0};
    rule_tighten(search, &rule);
    return rule.lines[0];
}

static void propose(Arena *arena, const ConditionTable *table, Proposals *proposals,
                    const Host *host)
{
    int words = table->columns.count / WORD_BITS + 1;
    RuleSearch search = {&table->columns, table->training, ARENA_ARRAY(arena, Word, words)};
    Disjunction rule = rule_draft(search);
    rule_revise(search, &rule, host);
    for (int i = 0; i < rule.count; i++)
        for (int j = 0; j < rule.lines[i].count; j++)
            words_add(search.promising, rule.lines[i].conditions[j]);
    Conjunction line = essential_conditions(search, rule);
    Word *essential = ARENA_ARRAY(arena, Word, words);
    for (int i = 0; i < line.count; i++) {
        words_add(search.promising, line.conditions[i]);
        words_add(essential, line.conditions[i]);
    }
    WORDS_EACH (i, search.promising, words)
        if (table->conditions[i].kind < CONDITION_FACT)
            ARENA_PUSH(arena, proposals->items, proposals->count,
                       ((Proposal){table->conditions[i], table->columns.costs[i],
                                   words_have(essential, i)}));
}

bool proposals_make(Arena *arena, TermRequest request, PlayedRows examples, PlayedRows others,
                    Proposals *proposals, const Host *host)
{
    *proposals = (Proposals){0};
    Windows windows = windows_lay_out(arena, &request.program->domain->game, examples, others,
                                      (WindowOptions){.from_posed = true});
    request.state_count = windows.state_count;
    request.states = windows.states;
    if (!invented_terms_make(arena, request, &proposals->terms, host))
        return false;
    engine_close_on_limit(proposals->terms.engine);
    Word *all = ARENA_ARRAY(arena, Word, windows.word_count);
    for (int i = 0; i < windows.word_count * WORD_BITS; i++)
        if (windows.items[i].row)
            words_add(all, i);
    ConditionTable table = condition_table_open(arena, &windows, all);
    table.for_proofs = true;
    Cleanup cleanup;
    cleanup_push(&cleanup, condition_table_close, &table);
    condition_table_fill(&table, &proposals->terms, host);
    propose(arena, &table, proposals, host);
    cleanup_remove(&cleanup);
    condition_table_close(&table);
    return true;
}
