/* What the files of the reference evaluator share: a plain board, and the evaluation of formulas
 * and numbers on it. */
#ifndef WYL_INTERP_REFERENCE_FORMULA_H
#define WYL_INTERP_REFERENCE_FORMULA_H

#include "compiler/front/bounds.h"
#include "compiler/interp/reference.h"

/* Owners and counters go by side, 0 or 1, whoever is to move. An empty square's owner means
 * nothing. */
typedef struct {
    uint8_t piece[SQUARE_MAX], owner[SQUARE_MAX];
    Bits flags[FLAG_MAX];
    int64_t counters[COUNTER_MAX][2];
} PlainBoard;

enum { NO_VALUE = -1 };

/* The last value of a query with no parameters, which is the same for every move of a board. */
typedef struct {
    const PlainBoard *board;
    const Query *query;
    int side;
    bool holds;
} QueryCache;

/* All that the truth of a formula depends on. */
typedef struct {
    Reference *reference;
    const PlainBoard *board;
    int side;                 /* from whose point of view the formula is read */
    const Move *last;         /* or NULL */
    int *values;              /* of the variables, by index; NO_VALUE for one that is unbound */
    const Variable *set_slot; /* if not NULL, this variable stands for all of `set` */
    const Bits *set;
    bool partial;      /* some variables are unbound, so a formula may be TERNARY_UNKNOWN */
    QueryCache *cache; /* or NULL */
} View;

/* Kleene's three-valued logic, in which `and` is the minimum and `or` the maximum. */
typedef enum { TERNARY_FALSE, TERNARY_UNKNOWN, TERNARY_TRUE } Ternary;

static inline const Game *view_game(const View *view)
{
    return &view->reference->domain->game;
}

/* Converts a value between the side's point of view and the board's, in either direction. */
static inline int view_orient(const View *view, Sort sort, int value)
{
    return view->side ? view->reference->turned[sort][value] : value;
}

static inline int view_value(const View *view, Term term)
{
    return term.kind == TERM_VARIABLE ? view->values[term.variable->index]
                                      : view_orient(view, term.sort, term.value);
}

static inline int view_side(const View *view, Owner owner)
{
    return owner == OWNER_ENEMY ? !view->side : view->side;
}

/* The view from within a query that is given these arguments. `values` holds VARIABLE_MAX items. */
View view_call(const View *view, const Query *query, const Term *arguments, int *values);

/* reference_formula.c */

Ternary evaluate(const View *view, const Formula *formula);
int64_t evaluate_number(const View *view, const Number *number);
Bits evaluate_selection(const View *view, Selection selection);

/* As reference_ask(). A query that is NULL does not hold. */
int64_t evaluate_query(const View *view, const Query *query, const uint16_t *arguments);

static inline bool evaluate_holds(const View *view, const Formula *formula)
{
    return evaluate(view, formula) == TERNARY_TRUE;
}

/* reference_search.c */

typedef struct {
    const Variable *const *variables;
    int count;
    const Formula *condition;
    void (*visit)(const View *view, void *context); /* or NULL, to stop at the first solution */
    void *context;
} VariableSearch;

/* Visits each way to bind the variables that meets the condition, and tells whether there is one.
 */
bool search_variables(const View *view, const VariableSearch *search);

/* reference.c */

/* Fills in the board, and returns it as the side to move sees it, with no variables. */
View reference_view(Reference *reference, const Word *state, PlainBoard *board);

/* Evaluates a FORMULA_CAN. */
bool reference_can(const View *view, const Formula *can);

#endif
