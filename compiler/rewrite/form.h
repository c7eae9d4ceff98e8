/* Terms, and the patterns that stand for sets of them. A form never changes once it is made. */
#ifndef WYL_REWRITE_FORM_H
#define WYL_REWRITE_FORM_H

#include "compiler/front/ast.h"
#include "runtime/arena.h"

#include <stdbool.h>
#include <stdint.h>

enum {
    ARITY_MAX = 4,
    FORM_VARIABLE_MAX = 64,   /* in one clause */
    FORM_SIZE_MAX = 100000,   /* nodes, with each shared one counted as often as it stands */
    WORK_DEPTH_MAX = 2000,    /* of a form, and of rewrites that wait for one another */
    WORK_BUDGET = 1000 * 1000 /* the usual number of nodes for one job */
};

typedef enum {
    FORM_NUMBER,     /* `value` */
    FORM_SYMBOL,     /* `value` tells it from other symbols */
    FORM_COMPOUND,   /* constructor `value` of `parts` */
    FORM_VARIABLE,   /* `value` is its index */
    FORM_ARITHMETIC, /* the number that operator `value` makes of two parts */
    FORM_CLASS,      /* class `value` with `parts` for its parameters; only in a proviso */
    FORM_PROMISED    /* what a `repeat` gives, of which all that is known is its class: the part */
} FormKind;

typedef struct Form {
    FormKind kind;
    int count;
    int64_t value;
    const char *name; /* for printing; it plays no part in equality */
    const struct Form *parts[ARITY_MAX];
    int size, height;
    uint32_t hash;
} Form;

/* A value for each variable of a clause. */
typedef const Form *Bindings[FORM_VARIABLE_MAX];

/* One job's memory and budget. After a fault, every function still returns, and soon, but what it
 * returns means nothing. */
typedef struct {
    Arena *arena;
    const struct Algebra *algebra;
    int64_t left; /* nodes that may still be made or visited */
    int depth;
    const char *fault; /* the first */
    Span place;        /* the clause that was at work then */
    bool broken;       /* the fault is that a `repeat` did not keep its promise */
} Work;

/* Each gives false if there is a fault, old or new. */
bool work_fail(Work *work, const char *format, ...) __attribute__((format(printf, 2, 3)));
bool work_spend(Work *work);

/* Fills in the size, the height and the hash. */
const Form *form_new(Work *work, Form form);
const Form *form_number(Work *work, int64_t value);
const Form *form_variable(Work *work, int index, const char *name);
const Form *form_difference(Work *work, const Form *left, const Form *right);

bool form_equal(const Form *a, const Form *b);
bool form_contains(const Form *form, const Form *part);
/* The outermost, leftmost part of this kind, or NULL. */
const Form *form_find(const Form *form, FormKind kind);

/* Does the form fit the pattern? `values` has one for each variable, or NULL where it is free. */
bool form_match(const Form *pattern, const Form *form, const Form **values);
/* Puts its value for each variable, and computes nothing. */
const Form *form_fill(Work *work, const Form *pattern, const Form *const *values);
const Form *form_replace(Work *work, const Form *form, const Form *old, const Form *with);

/* A form's syntax tree, and its text. The `bare` ones put no braces round arithmetic at the top. */
const Node *form_syntax(Arena *arena, const Form *form);
const Node *form_bare_syntax(Arena *arena, const Form *form);
const char *form_text(Arena *arena, const Form *form);
const char *form_bare_text(Arena *arena, const Form *form);

#endif
