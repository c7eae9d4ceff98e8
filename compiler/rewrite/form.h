/* Algebraic terms (ATerms). One that has variables is a pattern. Terms are immutable, and share
 * parts. */
#ifndef WYL_REWRITE_FORM_H
#define WYL_REWRITE_FORM_H

#include "compiler/front/ast.h"
#include "runtime/arena.h"

#include <stdbool.h>
#include <stdint.h>

enum {
    ARITY_MAX = 4,
    FORM_VARIABLE_MAX = 64,   /* in one clause */
    FORM_SIZE_MAX = 100000,   /* nodes, counting a shared one each time that it occurs */
    WORK_DEPTH_MAX = 2000,    /* of a term, and of nested rewrites */
    WORK_BUDGET = 1000 * 1000 /* the default number of nodes for one job */
};

typedef enum {
    FORM_NUMBER,     /* `value` */
    FORM_SYMBOL,     /* `value` tells it from other symbols */
    FORM_COMPOUND,   /* constructor `value` of `parts` */
    FORM_VARIABLE,   /* `value` is its index */
    FORM_ARITHMETIC, /* the number that operator `value` makes of two parts */
    FORM_CLASS,      /* class `value` with `parts` for its parameters; only in a proviso */
    FORM_OPAQUE      /* the result of a `repeat`, of which only its class, parts[0], is known */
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

/* One job's memory and budget. After an error every function returns promptly, with a meaningless
 * result, so callers need to check only at the end. */
typedef struct {
    Arena *arena;
    const struct Algebra *algebra;
    int64_t left; /* nodes that may still be made or visited */
    int depth;
    const char *fault; /* the first error's message, or NULL */
    Span place;        /* the clause that was being applied then */
    bool broken;       /* the error is that a `repeat` violated its postcondition */
} Work;

/* The first records an error, and the second charges one node to the budget. Each returns false if
 * the job has an error. */
bool work_fail(Work *job, const char *format, ...) __attribute__((format(printf, 2, 3)));
bool work_spend(Work *job);

/* Fills in the size, the height and the hash. */
const Form *form_new(Work *job, Form aterm);
const Form *form_number(Work *job, int64_t value);
const Form *form_variable(Work *job, int index, const char *name);
const Form *form_difference(Work *job, const Form *left, const Form *right);

bool form_equal(const Form *a, const Form *b);
bool form_contains(const Form *aterm, const Form *part);
/* The outermost, leftmost part of this kind, or NULL. */
const Form *form_find(const Form *aterm, FormKind kind);

/* Matches a term against a pattern. `values` holds each variable's binding, or NULL if it is
 * free. */
bool form_match(const Form *pattern, const Form *aterm, const Form **values);
/* Substitutes its value for each variable, without evaluating arithmetic. */
const Form *form_fill(Work *job, const Form *pattern, const Form *const *values);
const Form *form_replace(Work *job, const Form *aterm, const Form *old, const Form *with);

/* A term's syntax tree, and its text. The `bare` ones put no braces round arithmetic at the top. */
const Node *form_syntax(Arena *arena, const Form *aterm);
const Node *form_bare_syntax(Arena *arena, const Form *aterm);
const char *form_text(Arena *arena, const Form *aterm);
const char *form_bare_text(Arena *arena, const Form *aterm);

#endif
