/* Every condition that is worth trying in a lesson, with the windows in which it holds. Of
 * conditions that hold in the same windows, only the cheapest is kept. */
#ifndef WYL_MOTIF_CONDITION_TABLE_H
#define WYL_MOTIF_CONDITION_TABLE_H

#include "compiler/motif/condition_parts.h"
#include "compiler/motif/windows.h"
#include "compiler/support/hash_table.h"

/* A condition may cost up to CONDITION_COST_MAX bits. One that costs more than CHEAP_COST_MAX is
 * not negated, and must hold of a fair share of the examples: among so many, some would fit by
 * chance. */
enum { CONDITION_COST_MAX = 15, CHEAP_COST_MAX = 11 };

/* The cost of a condition that is kept even if another holds in the same windows. */
enum { COST_REQUIRED = -1 };

typedef struct {
    Arena *arena;
    const Windows *windows;
    const Word *training; /* a column of the rows whose labels may be used */
    bool for_proofs;      /* see condition_table_allows */
    int least_support;    /* in example rows */
    ConditionColumns columns;
    MotifCondition *conditions; /* beside the columns */
    int capacity;
    HashTable by_windows;
    ConditionParts parts;
    Word *scratch;
} ConditionTable;

ConditionTable condition_table_open(Arena *arena, const Windows *windows, const Word *training);

/* Adds every condition over these terms. */
void condition_table_fill(ConditionTable *table, const InventedTerms *terms, const Host *host);

/* Takes a ConditionTable, and can serve as a cleanup. */
void condition_table_close(void *pointer);

/* A proof is explained by what the winner's moves bring about, and it has not yet chosen the moves
 * after a board. */
static inline bool condition_table_allows(const ConditionTable *table,
                                          const MotifCondition *condition)
{
    return !table->for_proofs || (!mover_is_own(condition->board) && condition->board > 0 &&
                                  !condition_looks_ahead(condition));
}

/* Would a condition of this cost be kept? Only the examples' part of the column is read. */
bool condition_table_wants(const ConditionTable *table, float cost, const Word *holds);

/* Adds a condition, and its negation if that is cheap, given where it holds and where it has all
 * that it speaks of. Returns the number of the condition's column, or -1 if it is not kept. */
int condition_table_add(ConditionTable *table, MotifCondition condition, float cost,
                        const Word *holds, const Word *defined);

/* count_conditions.c: adds those of CONDITION_COUNT and CONDITION_RELATED. */
void count_conditions_add(ConditionTable *table, const Rules *rules, const Host *host);

/* simple_conditions.c: adds those of the other kinds. */
void simple_conditions_add(ConditionTable *table, const InventedTerms *terms);

/* Adds a condition for each piece and destination that all examples share in the moves from
 * `first_move` on, and returns their conjunction. */
Conjunction simple_conditions_shared(ConditionTable *table, const InventedTerms *terms,
                                     int first_move);

#endif
