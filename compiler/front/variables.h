/* The part of the checker that turns the conditions of one query, clause or line into formulas, and
 * tracks the variables in them. */
#ifndef WYL_FRONT_VARIABLES_H
#define WYL_FRONT_VARIABLES_H

#include "compiler/front/checker.h"

/* How a variable may be used. A set slot allows only membership tests, and none before it is
 * filled. */
typedef enum { ACCESS_VALUE, ACCESS_MEMBERS, ACCESS_NONE } Access;

typedef struct {
    Variable variable;
    bool has_sort;
    bool implicit; /* nothing declares it, so it still needs a FORMULA_EXISTS */
    bool hidden;   /* it has gone out of scope */
    Access access;
    int uses;
} Local;

/* A constraint for sort inference: two variables have the same sort, which may be unknown so
 * far. */
typedef struct {
    Local *a, *b;
    Span span;
    Formula *equality; /* whose terms get that sort; may be NULL */
} SortEquation;

typedef struct {
    Checker *checker;
    SymbolKind owner; /* the kind of definition; 0 for a rule with no name */
    int failures;     /* the checker's count when the scope was opened */
    int count;
    Local *locals[VARIABLE_MAX];
    int equation_count;
    SortEquation *equations;
    InlineSummary summary;
    bool names_dropped; /* a term that was just read names something that is dropped */
    bool pruned; /* a condition was folded to false, so uses of variables may have been lost */
    bool in_effect;
    bool flipped;  /* in a concept: the viewpoint is not that of the concept's side */
    int opponents; /* in a concept: how many `opponent`s enclose the text that is being read */
    const Symbol *assigned; /* the counter whose new value is being read, or NULL */
    const Node *line;       /* in a concept: the list of the steps of its line */
} VariableScope;

/* variables.c */

VariableScope *variables_begin(Checker *checker, SymbolKind owner);
/* Whether there has been no error since the scope began. */
bool variables_ok(const VariableScope *scope);

/* A parameter, slot or other variable that the text introduces by name. */
Local *variables_declare(VariableScope *scope, const Node *name);
const Variable *const *variables_declare_all(VariableScope *scope, const Node *parameters);
Local *variables_fresh(VariableScope *scope, Span span, Sort sort);
Local *variables_find(const VariableScope *scope, const char *name);

/* The variable that a name means here, made on first use; NULL if the node is no variable. */
Local *variables_variable(VariableScope *scope, const Node *node);
bool variables_is_set(const VariableScope *scope, const Node *node);

void variables_give_sort(VariableScope *scope, Local *local, Sort sort, Span span);
void variables_equate_sorts(VariableScope *scope, SortEquation equation);

/* A constant or a set. A concept writes them from its own side's viewpoint, so they are flipped
 * where the condition has the other. */
Bits variables_values(const VariableScope *scope, const Node *node, Sort sort);

/* A constant or a variable, which must be of this sort. */
Term variables_term(VariableScope *scope, const Node *node, Sort sort);
Term variables_term_of(const Local *local);

/* Adds a condition's size and dependencies to the scope's, and reports any that are not allowed. */
void variables_add_summary(VariableScope *scope, Span span, InlineSummary summary);

/* Infers the sort of every variable. */
void variables_end(VariableScope *scope);

/* formula.c: constructors, which fold constants and flatten nested conjunctions and
 * disjunctions. */

typedef struct {
    VariableScope *scope;
    FormulaKind kind; /* FORMULA_AND or FORMULA_OR */
    Span span;
    int count;
    const Formula **parts;
} Junction;

Formula *formula_new(VariableScope *scope, Formula formula);
const Formula *formula_truth(VariableScope *scope, Span span, bool truth);
bool formula_is_false(const Formula *formula);
const Formula *formula_not(VariableScope *scope, Span span, const Formula *body);
const Formula *formula_equal(VariableScope *scope, Span span, Term a, Term b);
const Formula *formula_in(VariableScope *scope, Span span, Term term, Bits values);
const Formula *formula_both(VariableScope *scope, const Formula *a, const Formula *b);
void formula_add(Junction *junction, const Formula *part);
const Formula *formula_join(const Junction *junction);

/* binding.c */

/* Gives each implicit variable its FORMULA_EXISTS in `formula`, and hides it. */
const Formula *binding_bind(VariableScope *scope, const Formula *formula);

/* The same for a number, where each must lie within a count. */
void binding_bind_number(VariableScope *scope, const Number *number, Span span);

/* Whether the variable occurs unnegated in every branch of the formula (Datalog's safety rule). */
bool binding_constrains(const Formula *formula, const Variable *variable);
void binding_report_unbound(VariableScope *scope, const Local *local, Span span);

/* Adds to a set of square variables, by index, those that a condition relates to one of them. */
void binding_connect_squares(const VariableScope *scope, const Formula *formula, Bits *connected);

/* Whether the formula implies that the square is occupied. May be false where that is hard to
 * see. */
bool binding_occupies(const Formula *formula, const Variable *square);

/* Reports a variable that is probably a misspelt constant, and returns whether it did. */
bool binding_report_misspelt(VariableScope *scope, const Local *local, bool or_variable);

/* condition.c */

const Formula *condition_check(VariableScope *scope, const Node *node);

/* The same with its variables bound. NULL stands for a condition that always holds. */
const Formula *condition_check_whole(VariableScope *scope, const Node *node, Span span);

/* What `occupant at square` means. */
const Formula *condition_at(VariableScope *scope, const Node *occupant, Term square);
Owner condition_owner(const Node *node);

/* The flag, goal or query of this name; NULL after an error, or if it can never hold. */
Symbol *condition_callee(VariableScope *scope, const Node *name, int argument_count);
/* The same for a symbol that has been found, which may also be a named number. */
Symbol *condition_accept(Checker *checker, Symbol *symbol, const Node *name, int argument_count);
const Term *condition_arguments(VariableScope *scope, const Symbol *callee, const Node *call);
Sort condition_parameter_sort(const Symbol *callee, int index);
const Formula *condition_call(VariableScope *scope, Symbol *symbol, Span span,
                              const Term *arguments);

/* A term. For a set it is a variable, and a membership test is added to `conditions`. */
Term condition_member(VariableScope *scope, const Node *node, Sort sort, Junction *conditions);

/* The slot that a pair of a pattern names, or -1 after an error. */
int condition_slot(Checker *checker, const Signature *signature, const Node *pattern,
                   const Node *pair);
Sort condition_slot_sort(const Slot *slot); /* of a member, if it holds a set */

/* pattern.c */

/* The actions that have all the slots of an `any(slots)`; none after an error. */
Bits pattern_actions(Checker *checker, const Node *pattern);

/* played.c */

/* Reports a `gain`, or a `posed` or `ended`, that is only a part of a condition, and returns
 * whether it did. */
bool played_report_misplaced(Checker *checker, const Node *name, bool as_number);

/* arrows.c */

const Formula *arrows_check(VariableScope *scope, const Node *node);

/* number.c */

bool number_is_named(const Symbol *symbol); /* by a `number` rule; `symbol` may be NULL */
bool number_is_number(VariableScope *scope, const Node *node);
const Number *number_check(VariableScope *scope, const Node *node);
const Number *number_plus(VariableScope *scope, const Number *number, int constant);

/* `clock`, `own hand` or `enemy hand`; NULL after an error. */
const Symbol *number_counter(VariableScope *scope, const Node *node, Owner *owner);

/* warnings.c */

/* Warns of text under `opponent` in a concept that would mean something else in a query. `remedy`
 * says how to keep its meaning without the warning. */
void warnings_check_view(const VariableScope *scope, const Node *node, const char *noun,
                         const char *remedy);

/* The same for a constant or a set, given its values as written and as flipped. */
void warnings_check_values(const VariableScope *scope, const Node *node, Sort sort,
                           const Bits *named, const Bits *flipped);

/* Drops the warnings from index `first` on, if the view leaves their whole condition unchanged. */
void warnings_drop_if_symmetric(const VariableScope *scope, const Formula *formula, int first);

/* effect.c */

typedef struct {
    Effect *items;
    int count;
} EffectList;

/* Appends the effects that the text stands for: none, if it can never take place. */
void effect_check(VariableScope *scope, const Node *node, EffectList *effects);

/* Reports a new variable of an effect, unless `condition`, which is checked from `where`, gives it
 * its values. `where` may be NULL. */
void effect_require_described(VariableScope *scope, const Variable *variable, const Node *name,
                              const Node *where, const Formula *condition);

/* The squares for which `where` holds, in which `name` means each in turn. */
Selection effect_select(VariableScope *scope, const Node *name, const Node *where);

/* hand.c */

/* Whether `name`, in the text `owned`, means a side's hand, and not a set or counter. */
bool hand_is_meant(VariableScope *scope, const Node *owned, const Node *name);
/* `own p in hand`. */
const Formula *hand_condition(VariableScope *scope, const Node *node);
/* `own hand(p)` or `own hand`. `call` is the part after the owner. */
const Number *hand_count(VariableScope *scope, const Node *owned, const Node *call);
/* `put p in hand` or `remove p in hand`. */
void hand_effect(VariableScope *scope, const Node *node, EffectList *effects);

#endif
