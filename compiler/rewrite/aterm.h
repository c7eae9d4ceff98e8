/* Algebraic terms (ATerms). One that has variables is a pattern. Terms are immutable, and share
 * parts. */
#ifndef WYL_REWRITE_ATERM_H
#define WYL_REWRITE_ATERM_H

#include "compiler/front/ast.h"

#include <stdbool.h>
#include <stdint.h>

enum {
    ARITY_MAX = 4,
    ATERM_VARIABLE_MAX = 64,     /* in one clause */
    ATERM_SIZE_MAX = 100000,     /* nodes, counting a shared one each time that it occurs */
    REWRITE_DEPTH_MAX = 2000,    /* of a term, and of nested rewrites */
    REWRITE_BUDGET = 1000 * 1000 /* the default number of nodes for one job */
};

typedef enum {
    ATERM_NUMBER,     /* `value` */
    ATERM_SYMBOL,     /* `value` tells it from other symbols */
    ATERM_COMPOUND,   /* constructor `value` of `parts` */
    ATERM_VARIABLE,   /* `value` is its index */
    ATERM_ARITHMETIC, /* the number that operator `value` makes of two parts */
    ATERM_CLASS,      /* class `value` with `parts` for its parameters; only in a proviso */
    ATERM_OPAQUE      /* the result of a `repeat`, of which only its class, parts[0], is known */
} FormKind;

typedef struct ATerm {
    FormKind kind;
    int count;
    int64_t value;
    const char *name; /* for printing; it plays no part in equality */
    const struct ATerm *parts[ARITY_MAX];
    int size, height;
    uint32_t hash;
} ATerm;

/* A value for each variable of a clause. */
typedef const ATerm *Bindings[ATERM_VARIABLE_MAX];

/* One job's memory and budget. After an error every function returns promptly, with a meaningless
 * result, so callers need to check only at the end. */
typedef struct {
    Arena *arena;
    const struct Algebra *algebra;
    int64_t left; /* nodes that may still be made or visited */
    int depth;
    const char *error;           /* the first error's message, or NULL */
    Span place;                  /* the clause that was being applied then */
    bool violated_postcondition; /* the error is that a `repeat` violated its postcondition */
} RewriteJob;

/* The first records an error, and the second charges one node to the budget. Each returns false if
 * the job has an error. */
bool rewrite_fail(RewriteJob *job, const char *format, ...) __attribute__((format(printf, 2, 3)));
bool rewrite_spend(RewriteJob *job);

/* Fills in the size, the height and the hash. */
const ATerm *aterm_new(RewriteJob *job, ATerm aterm);
const ATerm *aterm_number(RewriteJob *job, int64_t value);
const ATerm *aterm_variable(RewriteJob *job, int index, const char *name);
const ATerm *aterm_difference(RewriteJob *job, const ATerm *left, const ATerm *right);

bool aterm_equal(const ATerm *a, const ATerm *b);
bool aterm_contains(const ATerm *aterm, const ATerm *part);
/* The outermost, leftmost part of this kind, or NULL. */
const ATerm *aterm_find(const ATerm *aterm, FormKind kind);

/* Matches a term against a pattern. `values` holds each variable's binding, or NULL if it is
 * free. */
bool aterm_match(const ATerm *pattern, const ATerm *aterm, const ATerm **values);
/* Substitutes its value for each variable, without evaluating arithmetic. */
const ATerm *aterm_fill(RewriteJob *job, const ATerm *pattern, const ATerm *const *values);
const ATerm *aterm_replace(RewriteJob *job, const ATerm *aterm, const ATerm *old,
                           const ATerm *with);

/* A term's syntax tree, and its text. The `bare` one puts no braces round arithmetic at the top. */
const Node *aterm_syntax(Arena *arena, const ATerm *aterm);
const Node *aterm_bare_syntax(Arena *arena, const ATerm *aterm);
const char *aterm_text(Arena *arena, const ATerm *aterm);

#endif
