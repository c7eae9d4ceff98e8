#include "runtime/engine/table.h"

#include "runtime/memory.h"

#include <stdio.h>
#include <stdlib.h>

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

static Recognizer recognizer(const Linker *linker, int index)
{
    Name judge, test, test_block, may_complete;
    snprintf(judge, sizeof judge, "wyl_judge_%d", index);
    snprintf(may_complete, sizeof may_complete, "wyl_may_complete_%d", index);
    snprintf(test, sizeof test, "wyl_test_%d", index);
    snprintf(test_block, sizeof test_block, "wyl_test_block_%d", index);
    Verdict (**judging)(const Word *) =
        function(linker, PART_TEST | PART_BLOCKS | PART_SCAN, judge);
    return (Recognizer){judging ? *judging : NULL, function(linker, PART_TEST, test),
                        function(linker, PART_BLOCKS, test_block),
                        function(linker, PART_PRUNE, may_complete)};
}

/* Compiled code has no other way out of its loops, and might stay in them for years. */
static void overflow(void)
{
    fprintf(stderr,
            "wyl: error: a position has more than %d moves, or answers to one note, or a "
            "chain more than %d hops\n"
            "hint: look for slots that nothing ties together, or a chain with too many routes\n",
            MOVE_COUNT_MAX, HOP_COUNT_MAX);
    exit(2);
}

static void exhausted(void)
{
    fputs("wyl: error: a concept's search stopped at its budget, and no answer may be left out\n"
          "hint: give the concept fewer moves, or ask more of them\n",
          stderr);
    exit(2);
}

static void set_handler(const Linker *linker, const char *name, void (*handler)(void))
{
    void (**variable)(void) = linker->find(linker->unit, name);
    if (variable)
        *variable = handler;
}

bool table_fill(Rules *rules, unsigned parts, SymbolFinder *find, void *unit, Name missing)
{
    const Linker *linker = &(Linker){parts, find, unit, missing};
    missing[0] = '\0';
    if (rules->game) {
        rules->settle = function(linker, ALWAYS, "wyl_settle");
        rules->invalid = function(linker, ALWAYS, "wyl_invalid");
    }
    rules->moves = function(linker, PART_MOVES, "wyl_moves");
    rules->play = function(linker, PART_PLAY, "wyl_play");
    rules->lanes = function(linker, PART_PLAY, "wyl_lanes");
    rules->play_block = function(linker, PART_PLAY, "wyl_play_block");
    rules->test_together = function(linker, PART_SCAN, "wyl_test_together");
    rules->apply = function(linker, PART_MOVES, "wyl_apply");
    rules->answers = function(linker, PART_PROOF, "wyl_answers");
    rules->in_goal = function(linker, PART_PROOF, "wyl_in_goal");
    rules->holds = function(linker, PART_PROOF, "wyl_holds");
    rules->term = function(linker, PART_TERMS, "wyl_term");
    rules->perft = function(linker, PART_PERFT, "wyl_perft");

    set_handler(linker, "wyl_overflow", overflow);
    set_handler(linker, "wyl_exhausted", exhausted);

    Recognizer *recognizers = memory_new((size_t)rules->recognizer_count, sizeof *recognizers);
    for (int i = 0; i < rules->recognizer_count; i++)
        recognizers[i] = recognizer(linker, i);
    rules->recognizers = recognizers;
    return missing[0] == '\0';
}

void table_free(Rules *rules)
{
    free((void *)rules->recognizers);
}
