/* Term rewriting: the domains, such as symbolic integration, whose problems are terms and whose
 * moves are rewrite rules. docs/papers/terms.md describes them.
 *
 * This folder takes the syntax trees of such a domain and gives a checked Algebra. Given a problem,
 * it searches for a solution and regresses the goal through it (explanation-based learning). The
 * result is a preimage: patterns that match just those terms that the same steps solve. It assumes
 * that every `repeat` meets its postcondition. Rules may loop, so all work is done within a budget.
 *
 *     aterm.h        terms and patterns          define.c       checks a domain, with clause.c
 *     progression.h  sets of integers            apply.h        applies rules, as a reference
 *     search.h       finds a solution            regress.h      computes its preimage
 *     sample.h       seeded random terms         class_names.h  prints a preimage as rule text
 *     c_code.h       prints a preimage as C */
#ifndef WYL_REWRITE_ALGEBRA_H
#define WYL_REWRITE_ALGEBRA_H

#include "compiler/front/files.h"
#include "compiler/front/program.h"
#include "compiler/rewrite/series.h"

#include "runtime/notation/tree.inc"

/* A proviso is a side condition of a clause: what follows `when`. */
typedef enum {
    PROVISO_SERIES, /* the subject is a number in `series`, or outside it if `negated` */
    PROVISO_SYMBOL, /* it is a symbol */
    PROVISO_MEMBER, /* it is in the class `object` */
    PROVISO_SAME    /* it equals `object`; only while a preimage is being solved for */
} ProvisoKind;

typedef struct {
    ProvisoKind kind;
    const Form *subject, *object;
    Series series;
    bool negated;
} Proviso;

typedef struct Family Family;

/* `repeat RULES on START until POSTCONDITION`: rewrites START to a normal form. Regression trusts
 * the postcondition, which is tested on random terms and whenever the rule is applied. */
typedef struct {
    int count;
    const Family **rules;
    const Form *start;
    Proviso postcondition; /* its variable occurs only here and on the clause's right side */
} Repeat;

/* One clause of a class or a rule, or one case of a preimage. Its provisos ensure that its
 * arithmetic is defined: each variable there is a number, and each division is exact. */
typedef struct {
    const Form *left;
    const Form *right; /* NULL in a class. In a preimage, what the step makes of `left` */
    int proviso_count;
    Proviso *provisos;
    const Repeat *repeat; /* or NULL */
    int variable_count;
    const Form **variables; /* by index; a class's parameters come first */
    Span span;
} Rewrite;

/* A class, a rule or a preimage: the union of its clauses. */
struct Family {
    const char *name;
    int arity;
    int count;
    Rewrite *clauses;
};

/* `apply RULE at CONTEXT`. */
typedef struct {
    const Family *rule;
    Rewrite context; /* only a pattern, in which variable 0 is `here` and occurs once */
} Application;

/* A concept: the terms that these steps rewrite into the class `goal`. */
typedef struct {
    int count;
    Application *steps;
    const Form *goal;
    Family preimage;
} Sequence;

typedef struct Algebra {
    const char *name;
    int constructor_count, class_count, rule_count;
    TreeConstructor *constructors;
    Family *classes, *rules;
    const Form *goal;
    Sequence *sequences; /* by the index of each of the program's concepts */
} Algebra;

/* Sets the program's algebra and its concepts from files of a term domain. Returns false after
 * errors. */
bool algebra_define(Program *program, const Files *files);

/* A new job, with the default budget. */
Work algebra_work(Arena *arena, const Algebra *algebra);

/* The first constructor of this name, and of this arity unless that is -1; or -1. */
int algebra_constructor(const Algebra *algebra, const char *name, int arity);

/* Parses a term, and also leaves it in `tree`. On a syntax error, sets `column` and returns
 * NULL. */
const Form *algebra_read(Work *job, const char *text, TreeTerm *tree, int *column);

#endif
