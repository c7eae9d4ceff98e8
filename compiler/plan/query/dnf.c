#include "compiler/plan/query/dnf.h"

#include "compiler/ir/analysis.h"

enum { CUBE_LIMIT = 256 };

Dnf dnf_constant(bool truth)
{
    static const Cube no_literals = {0, NULL};
    return (Dnf){truth, &no_literals};
}

Dnf dnf_unknown(const DnfBuilder *builder)
{
    return dnf_constant(builder->rounds_up);
}

static Dnf of_cube(DnfBuilder *builder, Cube cube)
{
    return (Dnf){1, arena_copy(&builder->arena, &cube, sizeof cube)};
}

Dnf dnf_literal(DnfBuilder *builder, int square, Contents contents)
{
    Literal literal = {square, contents & builder->contents};
    if (literal.contents == 0 || literal.contents == builder->contents)
        return dnf_constant(literal.contents != 0);
    return of_cube(builder, (Cube){1, arena_copy(&builder->arena, &literal, sizeof literal)});
}

/* What a cube allows on a square. */
static Contents allowed_on(const DnfBuilder *builder, Cube cube, int square)
{
    for (int i = 0; i < cube.count; i++)
        if (cube.literals[i].square == square)
            return cube.literals[i].contents;
    return builder->contents;
}

/* The first literal of `wide` that `narrow` does not imply, or NULL. */
static const Literal *first_unimplied(const DnfBuilder *builder, Cube narrow, Cube wide)
{
    for (const Literal *literal = wide.literals; literal < wide.literals + wide.count; literal++)
        if (!contents_within(allowed_on(builder, narrow, literal->square), literal->contents))
            return literal;
    return NULL;
}

static bool implies_some_cube(const DnfBuilder *builder, Cube cube, Dnf dnf)
{
    for (int i = 0; i < dnf.count; i++)
        if (dnf.cubes[i].count == 0 || !first_unimplied(builder, cube, dnf.cubes[i]))
            return true;
    return false;
}

Dnf dnf_or(DnfBuilder *builder, Dnf a, Dnf b)
{
    if (a.count == 0 || b.count == 0)
        return a.count ? a : b;
    builder->work_left -= 1 + a.count * b.count / 2;
    if (builder->work_left < 0 || a.count + b.count > CUBE_LIMIT)
        return dnf_unknown(builder);
    Cube *cubes = ARENA_ARRAY(&builder->arena, Cube, a.count + b.count);
    int count = 0;
    for (int i = 0; i < a.count; i++)
        if (!implies_some_cube(builder, a.cubes[i], b))
            cubes[count++] = a.cubes[i];
    Dnf kept = {count, cubes};
    for (int i = 0; i < b.count; i++)
        if (!implies_some_cube(builder, b.cubes[i], kept))
            cubes[count++] = b.cubes[i];
    return (Dnf){count, cubes};
}

static bool are_disjoint(const DnfBuilder *builder, Cube a, Cube b)
{
    for (int i = 0; i < a.count; i++)
        if (!(a.literals[i].contents & allowed_on(builder, b, a.literals[i].square)))
            return true;
    return false;
}

/* The conjunction of two cubes that are not disjoint. */
static Cube merge(DnfBuilder *builder, Cube a, Cube b)
{
    Literal *literals = ARENA_ARRAY(&builder->arena, Literal, a.count + b.count);
    builder->work_left -= a.count + b.count;
    int count = 0;
    for (int i = 0, j = 0; i < a.count || j < b.count;) {
        bool from_a = j == b.count || (i < a.count && a.literals[i].square < b.literals[j].square);
        Literal next = from_a ? a.literals[i++] : b.literals[j++];
        if (count > 0 && literals[count - 1].square == next.square)
            literals[count - 1].contents &= next.contents;
        else
            literals[count++] = next;
    }
    return (Cube){count, literals};
}

Dnf dnf_and(DnfBuilder *builder, Dnf a, Dnf b)
{
    if (dnf_is(a, true) || dnf_is(b, true))
        return dnf_is(a, true) ? b : a;
    if (a.count > b.count)
        return dnf_and(builder, b, a);
    if (a.count * b.count > CUBE_LIMIT || builder->work_left < 0)
        return builder->rounds_up ? a : dnf_constant(false);
    Dnf product = dnf_constant(false);
    for (int i = 0; i < a.count; i++)
        for (int j = 0; j < b.count; j++)
            if (!are_disjoint(builder, a.cubes[i], b.cubes[j]))
                product = dnf_or(builder, product,
                                 of_cube(builder, merge(builder, a.cubes[i], b.cubes[j])));
    return product;
}

/* The cube of a DNF that meets `cube` and names the fewest other squares; NULL if none meets it. */
static const Cube *nearest_cube(const DnfBuilder *builder, Cube cube, Dnf dnf)
{
    const Cube *nearest = NULL;
    int fewest = 0;
    for (const Cube *other = dnf.cubes; other < dnf.cubes + dnf.count; other++) {
        int more = 0;
        for (int i = 0; i < other->count; i++)
            more += allowed_on(builder, cube, other->literals[i].square) == builder->contents;
        if ((!nearest || more < fewest) && !are_disjoint(builder, *other, cube)) {
            nearest = other;
            fewest = more;
        }
    }
    return nearest;
}

/* If no one cube of the DNF covers the cube, this splits it on a literal of the nearest. */
static bool is_covered(DnfBuilder *builder, Cube cube, Dnf dnf)
{
    if (implies_some_cube(builder, cube, dnf))
        return true;
    builder->work_left -= dnf.count;
    const Cube *nearest = builder->work_left < 0 ? NULL : nearest_cube(builder, cube, dnf);
    if (!nearest)
        return false;
    Literal inside = *first_unimplied(builder, cube, *nearest);
    Literal outside = {inside.square, builder->contents & ~inside.contents};
    return is_covered(builder, merge(builder, cube, (Cube){1, &outside}), dnf) &&
           is_covered(builder, merge(builder, cube, (Cube){1, &inside}), dnf);
}

bool dnf_implies(DnfBuilder *builder, Dnf premise, Dnf conclusion)
{
    for (int i = 0; i < premise.count; i++)
        if (!is_covered(builder, premise.cubes[i], conclusion))
            return false;
    return true;
}
