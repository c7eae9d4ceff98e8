/* A checked term domain, with its concepts. docs/terms.md says what they mean.
 *
 *     define.c   from the syntax tree to an Algebra     apply.c    the slow definition
 *     search.c   from a problem to a solution           regress.c  from a solution to its preimage
 *     lexicon.c  preimages as text, with new terms      sample.c   seeded random terms
 *
 * compiler/rewrite/c_code.c turns a preimage into C. */
#ifndef WYL_REWRITE_ALGEBRA_H
#define WYL_REWRITE_ALGEBRA_H

#include "compiler/front/files.h"
#include "compiler/front/program.h"
#include "compiler/rewrite/series.h"

#include "runtime/notation/tree.inc"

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

/* `repeat RULES on START until PROMISE`. */
typedef struct {
    int count;
    const Family **rules;
    const Form *start;
    Proviso promise; /* of a variable that stands only here and on the right */
} Repeat;

/* One clause of a class or a rule, or one case of a preimage. Its provisos see to it that its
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
    Rewrite context; /* only a pattern, in which variable 0 is `here` and stands once */
} Application;

/* A concept: its steps lead into the class `goal`. */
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

/* Sets the program's algebra and its concepts from files of a term domain. False after messages. */
bool algebra_define(Program *program, const Files *files);

Work algebra_work(Arena *arena, const Algebra *algebra);

/* The first constructor of this name, and of this arity unless that is -1; or -1. */
int algebra_constructor(const Algebra *algebra, const char *name, int arity);

/* Reads a term, and also leaves it in `tree`. NULL after a fault, whose column is then given. */
const Form *algebra_read(Work *work, const char *text, TreeTerm *tree, int *column);

#endif
