/* The half of the reference that evaluates formulas, as the half that makes moves sees it. */
#ifndef WYL_TESTS_REFERENCE_LOGIC_H
#define WYL_TESTS_REFERENCE_LOGIC_H

#include "compiler/front/bounds.h"
#include "tests/support/reference.h"

/* Owners and counters go by side, 0 or 1, whoever is to move. */
typedef struct {
    int piece[SQUARE_MAX], owner[SQUARE_MAX];
    Bits flags[FLAG_MAX];
    int64_t counters[COUNTER_MAX][2];
} Board;

enum { UNBOUND = -1 };

/* All that a formula's truth depends on. */
typedef struct {
    const Domain *domain;
    const Board *board;
    int side; /* that sees it */
    const Move *last;
    int *values;              /* of the variables, by index; or UNBOUND */
    const Variable *set_slot; /* if it stands for all of `set` */
    const Bits *set;
    bool partial; /* some variables are yet to be bound, so do not search */
} View;

int reference_value(const View *view, Term term);
int reference_side(const View *view, Owner owner);
int64_t reference_number(const View *view, const Number *number);
bool reference_true(const View *view, const Formula *formula);
bool reference_query(const View *view, const Query *query, const uint16_t *arguments);
Bits reference_select(const View *view, Selection selection);

/* Calls `visit` for each way to give the unbound `variables` values that meet `condition`, and
 * tells whether there was one. With no `visit`, it stops at the first. */
typedef struct {
    const Variable *const *variables;
    int count;
    const Formula *condition;
    void (*visit)(const View *view, void *context);
    void *context;
} Search;

bool reference_search(const View *view, const Search *search);

/* What FORMULA_CAN asks. */
bool reference_can(const View *view, int action);

#endif
