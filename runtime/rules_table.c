#include "runtime/rules_table.h"

#include <stdio.h>

enum { ALWAYS = 0 };

typedef struct {
    unsigned parts;
    SymbolFinder *find;
    void *unit;
    char *missing;
} Linker;

/* NULL unless one of `parts` was asked for. */
static void *function(const Linker *linker, unsigned parts, const char *name)
{
    if (parts != ALWAYS && !(parts & linker->parts))
        return NULL;
    void *found = linker->find(linker->unit, name);
    if (!found)
        snprintf(linker->missing, NAME_SIZE, "%s", name);
    return found;
}

/* A member of one recognizer. */
static void *member(const Linker *linker, unsigned parts, const char *name, int index)
{
    Name symbol;
    snprintf(symbol, sizeof symbol, "wyl_%s_%d", name, index);
    return function(linker, parts, symbol);
}

static bool is_set(const unsigned char *flag)
{
    return flag && *flag;
}

/* A term domain has no game, and so no played moves. */
static Recognizer recognizer(const Linker *linker, bool has_game, int index)
{
    Recognizer found = {.deep = is_set(member(linker, RECOGNIZER_PARTS, "deep", index)),
                        .test = member(linker, RECOGNIZER_PARTS, "test", index),
                        .test_block = member(linker, PART_BLOCKS, "test_block", index),
                        .may_complete = member(linker, PART_PRUNE, "may_complete", index)};
    if (has_game) {
        found.needs_line = is_set(member(linker, RECOGNIZER_PARTS, "needs_line", index));
        found.test_line = member(linker, RECOGNIZER_PARTS, "test_line", index);
        found.test_gated = member(linker, PART_GATED, "test_gated", index);
    }
    return found;
}

static void overflow(void)
{
    limit_raise(LIMIT_MOVES);
}

/* A search gets its budget a portion at a time, so that a cancellation can end it. */
static void exhausted(int64_t *budget)
{
    enum { PORTION = 1 << 20 };
    int64_t left = budget[0] + budget[1];
    if (left < 0 || task_cancelled())
        limit_raise(LIMIT_BUDGET);
    budget[0] = left < PORTION ? left : PORTION;
    budget[1] = left - budget[0];
}

/* Code that is already loaded may be reading the variable, so it is written only once. */
static void set_handler(const Linker *linker, const char *name, void (*handler)(void))
{
    void (**variable)(void) = linker->find(linker->unit, name);
    if (variable && *variable != handler)
        *variable = handler;
}

static void link_rules(const Linker *linker, Rules *rules)
{
    if (rules->game) {
        rules->settle = function(linker, ALWAYS, "wyl_settle");
        rules->invalid = function(linker, ALWAYS, "wyl_invalid");
    }
    rules->moves = function(linker, PART_MOVES, "wyl_moves");
    rules->play = function(linker, PART_PLAY, "wyl_play");
    rules->find = function(linker, PART_FIND, "wyl_find");
    rules->lanes = function(linker, PART_PLAY, "wyl_lanes");
    rules->play_block = function(linker, PART_PLAY, "wyl_play_block");
    rules->apply = function(linker, PART_MOVES, "wyl_apply");
    rules->answers = function(linker, PART_PROOF, "wyl_answers");
    rules->in_goal = function(linker, PART_PROOF, "wyl_in_goal");
    rules->holds = function(linker, PART_PROOF, "wyl_holds");
    rules->term = function(linker, PART_TERMS, "wyl_term");
    rules->squares = function(linker, PART_SETS, "wyl_squares");
    rules->perft = function(linker, PART_PERFT, "wyl_perft");
}

RulesTable rules_table_open(Arena *arena, Rules *rules, unsigned parts, int unit_count)
{
    RulesTable table = {rules, parts, ARENA_ARRAY(arena, Recognizer, rules->recognizer_count),
                        ARENA_ARRAY(arena, RecognizerGroup, unit_count)};
    rules->recognizers = table.recognizers;
    rules->groups = table.groups;
    return table;
}

bool rules_table_add(RulesTable *table, UnitContents contents, SymbolFinder *find, void *unit,
                     Name missing)
{
    const Linker *linker = &(Linker){table->parts, find, unit, missing};
    Rules *rules = table->rules;
    missing[0] = '\0';
    if (contents.has_rules)
        link_rules(linker, rules);
    if (rules->game)
        rules->can_raise |= is_set(function(linker, ALWAYS, "wyl_can_raise"));
    set_handler(linker, "wyl_overflow", overflow);
    set_handler(linker, "wyl_exhausted", (void (*)(void))exhausted);
    for (int i = 0; i < contents.count; i++)
        if (contents.places[i] >= 0)
            table->recognizers[contents.places[i]] = recognizer(linker, rules->game != NULL, i);
    RecognizerGroup group = {function(linker, PART_SCAN, "wyl_test_together"), contents.places};
    if (group.test)
        table->groups[rules->group_count++] = group;
    return missing[0] == '\0';
}

void rules_table_fill(Arena *arena, Rules *rules, unsigned parts, SymbolFinder *find, void *unit)
{
    int *places = ARENA_ARRAY(arena, int, rules->recognizer_count);
    for (int i = 0; i < rules->recognizer_count; i++)
        places[i] = i;
    RulesTable table = rules_table_open(arena, rules, parts, 1);
    Name missing;
    rules_table_add(&table, (UnitContents){true, rules->recognizer_count, places}, find, unit,
                    missing);
}
