/* Conditions on the contents of particular squares, in disjunctive normal form (DNF). A DNF is a
 * union of cubes, and a cube is a conjunction of literals such as "e4 holds a rook or a queen". */
#ifndef WYL_PLAN_QUERY_DNF_H
#define WYL_PLAN_QUERY_DNF_H

#include "compiler/ir/expr.h"

typedef struct {
    int square;
    Contents contents;
} Literal;

typedef struct {
    int count;
    const Literal *literals; /* in increasing order of their squares */
} Cube;

typedef struct {
    int count;
    const Cube *cubes; /* none implies another */
} Dnf;

/* A result that is too large or costly is rounded: up towards true, or down to false. */
typedef struct {
    Arena arena;
    Contents contents; /* all that a square can hold */
    bool rounds_up;
    int work_left;
} DnfBuilder;

Dnf dnf_constant(bool truth);
Dnf dnf_unknown(const DnfBuilder *builder);
Dnf dnf_literal(DnfBuilder *builder, int square, Contents contents);
Dnf dnf_or(DnfBuilder *builder, Dnf a, Dnf b);
Dnf dnf_and(DnfBuilder *builder, Dnf a, Dnf b);

static inline bool dnf_is(Dnf dnf, bool truth)
{
    return truth ? dnf.count == 1 && dnf.cubes[0].count == 0 : dnf.count == 0;
}

/* False also if the work runs out. */
bool dnf_implies(DnfBuilder *builder, Dnf premise, Dnf conclusion);

#endif
