/* The search for one line of a rule, given which rows the other lines cover. The description has
 * two parts: the conditions of the rule, and then the labels of the rows, given which of them the
 * rule covers. This header is private to the rule search. */
#ifndef WYL_MOTIF_LINE_SEARCH_H
#define WYL_MOTIF_LINE_SEARCH_H

#include "compiler/motif/rule_search.h"
#include "runtime/arena.h"

typedef struct {
    const ConditionColumns *columns;
    Arena arena;
    int example_words, words;
    const Word *rows;
    Coverage total;
    double penalty; /* extra bits for each other row that the line covers */
    double *logs, *log_factorials;
    Word *open;       /* the windows of the rows that the other lines do not cover */
    Coverage covered; /* by those lines */
    double bits;      /* that state those lines */
    float *costs;     /* by condition, given those lines */
    int *supports;    /* by condition: the open examples in which it holds */
    Word *promising;  /* see RuleSearch; may be NULL */
    Word *scratch;
    int *live_words, *live_rows; /* for find_extensions */
    double *least_bits;          /* likewise */
} LineSearch;

typedef struct {
    Conjunction conditions;
    Coverage coverage; /* of open rows */
    double rule_bits;  /* that state this line */
    double bits;       /* those, and the labels' */
} ScoredLine;

/* Free its arena when done. */
LineSearch line_search_open(RuleSearch search);

/* Leaves open the rows that no line covers, apart from the line `skipped`, which may be -1. */
void line_search_apply(LineSearch *s, const Disjunction *rule, int skipped);

/* The bits that give all labels, if a line covers so many open rows. */
double line_search_label_bits(const LineSearch *s, Coverage line);

/* Also writes the open windows that the line covers. */
ScoredLine line_search_evaluate(const LineSearch *s, Conjunction line, Word *windows);

/* The best line that a beam search finds; its bits are infinite if there is none. In the beam,
 * wrongly covered rows count only `discount` times, since later conditions may exclude them. */
ScoredLine line_search_find(const LineSearch *s, double discount);

/* Swaps, adds and drops conditions while that shortens the description. */
ScoredLine line_search_polish(const LineSearch *s, Conjunction conditions);

/* Only adds them. */
ScoredLine line_search_specialize(const LineSearch *s, Conjunction conditions);

/* near_misses.c: adds the conditions that the line's examples share and its near misses lack. */
Conjunction line_search_tighten(const LineSearch *s, Conjunction line);

static inline Conjunction conjunction_with(Conjunction line, int condition)
{
    line.conditions[line.count++] = condition;
    return line;
}

static inline Conjunction conjunction_without(Conjunction line, int index)
{
    for (line.count--; index < line.count; index++)
        line.conditions[index] = line.conditions[index + 1];
    return line;
}

#endif
