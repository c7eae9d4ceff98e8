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
 *     search.c       finds a solution            regress.h      computes its preimage
 *     random_terms.c seeded random terms         class_names.h  prints a preimage as rule text
 *     c_code.c       prints a preimage as C */
#ifndef WYL_REWRITE_REWRITE_H
#define WYL_REWRITE_REWRITE_H

#include "compiler/front/files.h"
#include "compiler/front/program.h"
#include "compiler/rewrite/progression.h"

#include "runtime/notation/tree.inc"

/* A proviso is a side condition of a clause: what follows `when`. */
typedef enum {
    PROVISO_PROGRESSION, /* the subject is a number in `progression`, or outside it if `negated` */
    PROVISO_SYMBOL,      /* it is a symbol */
    PROVISO_MEMBER,      /* it is in the class `object` */
    PROVISO_SAME         /* it equals `object`; only while a preimage is being solved for */
} ProvisoKind;

typedef struct {
    ProvisoKind kind;
    const ATerm *subject, *object;
    Progression progression;
    bool negated;
} Proviso;

typedef struct ClauseSet ClauseSet;

/* `repeat RULES on START until POSTCONDITION`: rewrites START to a normal form. Regression trusts
 * the postcondition, which is tested on random terms and whenever the rule is applied. */
typedef struct {
    int count;
    const ClauseSet **rules;
    const ATerm *start;
    Proviso postcondition; /* its variable occurs only here and on the clause's right side */
} Repeat;

/* One clause of a class or a rule, or one case of a preimage. Its provisos ensure that its
 * arithmetic is defined: each variable there is a number, and each division is exact. */
typedef struct {
    const ATerm *left;
    const ATerm *right; /* NULL in a class. In a preimage, what the step makes of `left` */
    int proviso_count;
    Proviso *provisos;
    const Repeat *repeat; /* or NULL */
    int variable_count;
    const ATerm **variables; /* by index; a class's parameters come first */
    Span span;
} RewriteClause;

/* A class, a rule or a preimage: the union of its clauses. */
struct ClauseSet {
    const char *name;
    int arity;
    int count;
    RewriteClause *clauses;
};

typedef struct RuleSequence RuleSequence;

/* `apply RULE at CONTEXT`, or `apply CONCEPT at CONTEXT`, which takes all the concept's steps. */
typedef struct {
    const ClauseSet *rule;       /* for a concept, its preimage */
    const RuleSequence *concept; /* NULL for a rule */
    RewriteClause context;       /* only a pattern, in which variable 0 is `here` and occurs once */
} Application;

/* A concept: the terms that these steps rewrite into the class `goal`. */
struct RuleSequence {
    int count;
    Application *steps;
    const ATerm *goal;
    ClauseSet preimage; /* it has the concept's name */
    int total;          /* of steps, with those of the concepts that it applies */
};

typedef struct Algebra {
    const char *name;
    int constructor_count, class_count, rule_count, sequence_count;
    TreeConstructor *constructors;
    ClauseSet *classes, *rules;
    const ATerm *goal;
    RuleSequence *sequences; /* by the index of each of the program's concepts */
} Algebra;

/* Sets the program's algebra and its concepts from files of a term domain. Returns false after
 * errors. */
bool algebra_define(Program *program, const Files *files);

/* A new job, with the default budget. */
RewriteJob rewrite_job(Arena *arena, const Algebra *algebra);

/* The first constructor of this name, and of this arity unless that is -1; or -1. */
int algebra_constructor(const Algebra *algebra, const char *name, int arity);

/* The rule of this name, or NULL. */
const ClauseSet *algebra_rule(const Algebra *algebra, const char *name);

/* Parses a term, and also leaves it in `tree`. On a syntax error, sets `column` and returns
 * NULL. */
const ATerm *algebra_read(RewriteJob *job, const char *text, TreeTerm *tree, int *column);

#endif
