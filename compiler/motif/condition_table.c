#include "compiler/motif/condition_table.h"

#include "runtime/memory.h"

#include <stdlib.h>
#include <string.h>
#include <xxhash.h>

enum { FIRST_CAPACITY = 1 << 12, SUPPORT_PERCENT = 15, SUPPORT_MIN = 4 };

/* To say that no square is of some kind costs more: that is often true by chance. */
enum { NEGATION_COST = 1, NONE_COST = 3 };

ConditionTable condition_table_open(Arena *arena, const Windows *windows, const Word *training)
{
    int support = row_group_count(&windows->examples, training) * SUPPORT_PERCENT / 100;
    return (ConditionTable){arena,
                            windows,
                            training,
                            false,
                            support > SUPPORT_MIN ? support : SUPPORT_MIN,
                            {windows->examples, .others = windows->others},
                            .scratch = ARENA_ARRAY(arena, Word, windows->word_count)};
}

void condition_table_fill(ConditionTable *table, const InventedTerms *terms, const Host *host)
{
    table->parts = condition_parts_list(table->arena, terms);
    simple_conditions_add(table, terms);
    count_conditions_add(table, terms->rules, host);
}

void condition_table_close(void *pointer)
{
    ConditionTable *table = pointer;
    free(table->columns.costs);
    free(table->columns.example_bits);
    free(table->columns.other_bits);
    free(table->conditions);
}

bool condition_table_wants(const ConditionTable *table, float cost, const Word *holds)
{
    return cost <= CHEAP_COST_MAX ||
           (cost <= CONDITION_COST_MAX &&
            row_group_count_both(&table->windows->examples, holds, table->training) >=
                table->least_support);
}

static int add_column(ConditionTable *table, const Word *column)
{
    ConditionColumns *columns = &table->columns;
    size_t example_words = (size_t)row_group_end(&columns->examples);
    size_t other_words = (size_t)table->windows->word_count - example_words;
    if (columns->count == table->capacity) {
        table->capacity = table->capacity ? 2 * table->capacity : FIRST_CAPACITY;
        size_t count = (size_t)table->capacity;
        columns->costs = memory_resize(columns->costs, count, sizeof *columns->costs);
        columns->example_bits =
            memory_resize(columns->example_bits, count * example_words, sizeof(Word));
        columns->other_bits = memory_resize(columns->other_bits, count * other_words, sizeof(Word));
        table->conditions = memory_resize(table->conditions, count, sizeof *table->conditions);
    }
    size_t at = (size_t)columns->count;
    memcpy(columns->example_bits + at * example_words, column, example_words * sizeof(Word));
    memcpy(columns->other_bits + at * other_words, column + example_words,
           other_words * sizeof(Word));
    return columns->count++;
}

/* A condition that holds of no example can be in no line. */
static int add_distinct(ConditionTable *table, MotifCondition condition, float cost,
                        const Word *column)
{
    if (row_group_count(&table->windows->examples, column) == 0)
        return -1;
    uint64_t key = XXH3_64bits(column, (size_t)table->windows->word_count * sizeof(Word));
    int *known = hash_table_get(&table->by_windows, key);
    if (known && cost != COST_REQUIRED && table->columns.costs[*known] <= cost)
        return *known;
    if (!known || cost == COST_REQUIRED) {
        known = arena_copy(table->arena, &(int){add_column(table, column)}, sizeof *known);
        hash_table_set(table->arena, &table->by_windows, key, known);
    }
    table->columns.costs[*known] = cost;
    table->conditions[*known] = condition;
    return *known;
}

int condition_table_add(ConditionTable *table, MotifCondition condition, float cost,
                        const Word *holds, const Word *defined)
{
    if (!condition_table_wants(table, cost, holds))
        return -1;
    /* A pattern can name one action, but cannot exclude one. */
    if (cost != COST_REQUIRED && cost <= CHEAP_COST_MAX && condition.kind != CONDITION_ACTION) {
        MotifCondition negation = condition;
        negation.negated = true;
        for (int i = 0; i < table->windows->word_count; i++)
            table->scratch[i] = defined[i] & ~holds[i];
        bool quantified = condition.kind == CONDITION_COUNT &&
                          (!condition.a || condition.relation->kind != RELATION_SELF);
        add_distinct(table, negation, cost + (quantified ? NONE_COST : NEGATION_COST),
                     table->scratch);
    }
    return add_distinct(table, condition, cost, holds);
}
