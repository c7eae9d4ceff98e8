/* A number can be invariant although its parts are not, as `abs(file(a) - file(b))` is. So it is
 * brought to a normal form twice, for the position and for its image, and the two are compared. The
 * normal form is a linear combination of atoms, and equal atoms share one place in a table. */
#include "compiler/enumerate/invariance.h"

#include "compiler/front/bounds.h"
#include "compiler/front/measure.h"

#include <string.h>

enum { ATOMS_MAX = 32 }; /* a number that needs more is taken to break the symmetry */

typedef struct {
    int64_t constant;
    int32_t factors[ATOMS_MAX];
} LinearForm;

/* A part that is not linear. `id` is a coordinate's variable, or else the place of a count,
 * counter, worth or table of steps among those of the number. */
typedef struct {
    NumberKind kind;
    int id;
    LinearForm left, right;
} NonlinearAtom;

typedef struct {
    const Invariance *invariance;
    int side;       /* whose view the coordinates are in */
    bool reflected; /* the form is that for the image */
    int next_id;
    bool broken;
    int atom_count;
    NonlinearAtom atoms[ATOMS_MAX];
} Normalizer;

static int compare(const LinearForm *a, const LinearForm *b)
{
    return memcmp(a, b, sizeof *a);
}

/* a + factor * b */
static LinearForm add(LinearForm a, int factor, LinearForm b)
{
    a.constant += factor * b.constant;
    for (int i = 0; i < ATOMS_MAX; i++)
        a.factors[i] += factor * b.factors[i];
    return a;
}

/* The same form for a number and for its negation. */
static LinearForm without_sign(LinearForm form)
{
    LinearForm negated = add((LinearForm){0}, -1, form);
    return compare(&form, &negated) < 0 ? form : negated;
}

static LinearForm intern(Normalizer *normalizer, NonlinearAtom atom)
{
    LinearForm form = {0};
    int place = 0;
    while (place < normalizer->atom_count &&
           memcmp(&normalizer->atoms[place], &atom, sizeof atom) != 0)
        place++;
    if (place == ATOMS_MAX) {
        normalizer->broken = true;
        return form;
    }
    if (place == normalizer->atom_count)
        normalizer->atoms[normalizer->atom_count++] = atom;
    form.factors[place] = 1;
    return form;
}

/* A part that must be invariant by itself. */
static LinearForm opaque(Normalizer *normalizer, NumberKind kind, bool invariant)
{
    normalizer->broken |= !invariant;
    return intern(normalizer, (NonlinearAtom){kind, .id = normalizer->next_id++});
}

/* The reflection of a step, in the side's view. */
static void reflect_step(const Normalizer *normalizer, int *files, int *ranks)
{
    Transform view = normalizer->side ? normalizer->invariance->game->view : TRANSFORM_SAME;
    game_transform_step(view, files, ranks);
    game_transform_step(normalizer->invariance->transform, files, ranks);
    game_transform_step(view, files, ranks);
}

static LinearForm of_coordinate(Normalizer *normalizer, NumberKind axis, Term square)
{
    const Game *game = normalizer->invariance->game;
    int files = axis == NUMBER_FILE, ranks = axis == NUMBER_RANK;
    if (square.kind == TERM_CONSTANT)
        return (LinearForm){
            .constant = 1 + (files ? square.value % game->files : square.value / game->files)};
    if (normalizer->reflected)
        reflect_step(normalizer, &files, &ranks);
    LinearForm form = intern(normalizer, (NonlinearAtom){files ? NUMBER_FILE : NUMBER_RANK,
                                                         .id = square.variable->index});
    LinearForm past_end = {.constant = (files ? game->files : game->ranks) + 1};
    return files + ranks > 0 ? form : add(past_end, -1, form);
}

static bool table_is_invariant(const Normalizer *normalizer, const uint8_t *steps)
{
    const Game *game = normalizer->invariance->game;
    for (int ranks = 1 - game->ranks; ranks < game->ranks; ranks++)
        for (int files = 1 - game->files; files < game->files; files++) {
            int image_files = files, image_ranks = ranks;
            reflect_step(normalizer, &image_files, &image_ranks);
            if (steps[measure_offset_index(game, files, ranks)] !=
                steps[measure_offset_index(game, image_files, image_ranks)])
                return false;
        }
    return true;
}

/* Where the table is invariant, the image's offset can be reflected back with no change. */
static LinearForm of_steps(Normalizer *normalizer, const uint8_t *steps, LinearForm files,
                           LinearForm ranks)
{
    int across[2] = {1, 0}, ahead[2] = {0, 1};
    if (normalizer->reflected && table_is_invariant(normalizer, steps)) {
        reflect_step(normalizer, &across[0], &across[1]);
        reflect_step(normalizer, &ahead[0], &ahead[1]);
    }
    return intern(normalizer,
                  (NonlinearAtom){NUMBER_STEPS, normalizer->next_id++,
                                  add(add((LinearForm){0}, across[0], files), ahead[0], ranks),
                                  add(add((LinearForm){0}, across[1], files), ahead[1], ranks)});
}

/* `given` holds the arguments of the `number` rule that a term is in; NULL outside any. */
static Term resolve(Term term, const Term *given)
{
    return given && term.kind == TERM_VARIABLE ? given[term.variable->index] : term;
}

static LinearForm normalize(Normalizer *normalizer, const Number *number, const Term *given);

/* A count within the rule is analysed as if its parameters were variables. */
static LinearForm of_call(Normalizer *normalizer, const Number *call, const Term *given)
{
    Term arguments[VARIABLE_MAX];
    for (int i = 0; i < call->count; i++)
        arguments[i] = resolve(call->arguments[i], given);
    normalizer->broken |= !measure_is_measure(call) &&
                          !invariance_of_terms(normalizer->invariance, arguments, call->count);
    return normalize(normalizer, call->query->number, arguments);
}

static LinearForm normalize(Normalizer *normalizer, const Number *number, const Term *given)
{
    if (!number)
        return (LinearForm){0};
    LinearForm left =
        normalize(normalizer, number->kind == NUMBER_SUM ? NULL : number->left, given);
    LinearForm right = normalize(normalizer, number->right, given);
    switch (number->kind) {
    case NUMBER_CONSTANT:
        return (LinearForm){.constant = number->value};
    case NUMBER_COUNTER:
    case NUMBER_WORTH:
        return opaque(normalizer, number->kind, true);
    case NUMBER_COUNT: /* tested once, or nested counts would take exponential time */
        return opaque(normalizer, number->kind,
                      normalizer->side || normalizer->reflected ||
                          invariance_of_selection(normalizer->invariance, number->selection));
    case NUMBER_SUM:
        return opaque(
            normalizer, number->kind,
            normalizer->side || normalizer->reflected ||
                (invariance_of_selection(normalizer->invariance, number->selection) &&
                 invariance_of_difference(normalizer->invariance, number->left, NULL, false)));
    case NUMBER_FILE:
    case NUMBER_RANK:
        return of_coordinate(normalizer, number->kind, resolve(number->arguments[0], given));
    case NUMBER_CALL:
        return of_call(normalizer, number, given);
    case NUMBER_ADD:
        return add(left, 1, right);
    case NUMBER_SUBTRACT:
        return add(left, -1, right);
    case NUMBER_ABS:
        return intern(normalizer, (NonlinearAtom){NUMBER_ABS, .left = without_sign(left)});
    case NUMBER_MIN:
    case NUMBER_MAX:
        return intern(normalizer, compare(&left, &right) < 0
                                      ? (NonlinearAtom){number->kind, 0, left, right}
                                      : (NonlinearAtom){number->kind, 0, right, left});
    case NUMBER_STEPS:
        return of_steps(normalizer, number->steps, left, right);
    }
    normalizer->broken = true;
    return left;
}

bool invariance_of_difference(const Invariance *invariance, const Number *left, const Number *right,
                              bool unsigned_difference)
{
    Number difference = {NUMBER_SUBTRACT, .left = left, .right = right};
    for (int side = 0; side < 2; side++) {
        Normalizer normalizer = {invariance, .side = side};
        LinearForm forms[2];
        for (int reflected = 0; reflected < 2; reflected++) {
            normalizer.reflected = reflected;
            normalizer.next_id = 0;
            LinearForm form = normalize(&normalizer, &difference, NULL);
            forms[reflected] = unsigned_difference ? without_sign(form) : form;
        }
        if (normalizer.broken || compare(&forms[0], &forms[1]) != 0)
            return false;
    }
    return true;
}
