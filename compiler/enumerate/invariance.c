#include "compiler/enumerate/invariance.h"

#include <string.h>

bool invariance_of_values(const Invariance *invariance, Sort sort, const Bits *values)
{
    const Game *game = invariance->game;
    for (int side = 0; side < 2; side++) {
        Bits seen = game_set_seen_by(game, side, sort, values), images = {0};
        BITS_EACH (value, &seen) {
            int image = game_transform(game, invariance->transform, sort, value);
            if (image < 0)
                return false;
            bits_add(&images, image);
        }
        if (memcmp(&images, &seen, sizeof seen) != 0)
            return false;
    }
    return true;
}

/* The front end has checked that the reflection maps the board onto itself. */
bool invariance_of_sort(const Invariance *invariance, Sort sort)
{
    switch (sort) {
    case SORT_SQUARE:
    case SORT_SQUARES:
    case SORT_PIECE:
        return true;
    case SORT_DIRECTION: {
        Bits all = game_values(invariance->game, sort);
        return invariance_of_values(invariance, sort, &all);
    }
    }
    return false;
}

static bool of_term(const Invariance *invariance, Term term)
{
    switch (term.kind) {
    case TERM_ANY:
        return true;
    case TERM_VARIABLE:
        return invariance_of_sort(invariance, term.variable->sort);
    case TERM_CONSTANT: {
        Bits alone = {0};
        bits_add(&alone, term.value);
        return invariance_of_values(invariance, term.sort, &alone);
    }
    }
    return false;
}

bool invariance_of_terms(const Invariance *invariance, const Term *terms, int count)
{
    for (int i = 0; i < count; i++)
        if (!of_term(invariance, terms[i]))
            return false;
    return true;
}

bool invariance_of_selection(const Invariance *invariance, Selection selection)
{
    return invariance_of_sort(invariance, selection.variable->sort) &&
           invariance_of_formula(invariance, selection.condition);
}

static bool is_absent_piece(const Invariance *invariance, Term term)
{
    return term.kind == TERM_CONSTANT && term.sort == SORT_PIECE &&
           invariance->absent_pieces >> term.value & 1;
}

/* Is this a conjunction that asks for a piece or a flag which is absent? */
static bool needs_absent(const Invariance *invariance, const Formula *formula)
{
    for (int i = 0; formula->kind == FORMULA_AND && i < formula->count; i++) {
        const Formula *part = formula->parts[i];
        if ((part->kind == FORMULA_FLAG && invariance->absent_flags >> part->index & 1) ||
            (part->kind == FORMULA_AT && is_absent_piece(invariance, part->piece)) ||
            (part->kind == FORMULA_EQUAL && !invariance->of_any_query &&
             is_absent_piece(invariance, part->b)))
            return true;
    }
    return formula->kind == FORMULA_EXISTS && needs_absent(invariance, formula->body);
}

static bool of_parts(const Invariance *invariance, const Formula *formula)
{
    for (int i = 0; i < formula->count; i++)
        if (!invariance_of_formula(invariance, formula->parts[i]))
            return false;
    return true;
}

static bool of_ends(const Invariance *invariance, const Formula *formula)
{
    return of_term(invariance, formula->a) && of_term(invariance, formula->b);
}

/* A binder needs no test of its variables, since each use of one has that test. */
bool invariance_of_formula(const Invariance *invariance, const Formula *formula)
{
    switch (formula->kind) {
    case FORMULA_TRUE:
    case FORMULA_PLAYING: /* a reflection keeps the side to move */
        return true;
    case FORMULA_AND:
        return needs_absent(invariance, formula) || of_parts(invariance, formula);
    case FORMULA_OR:
        return of_parts(invariance, formula);
    case FORMULA_NOT:
    case FORMULA_OPPONENT: /* constants are tested in the views of both sides */
    case FORMULA_EXISTS:
        return invariance_of_formula(invariance, formula->body);
    case FORMULA_AT:
    case FORMULA_FLAG:
        return of_term(invariance, formula->a);
    case FORMULA_IN:
        return of_term(invariance, formula->a) &&
               invariance_of_values(invariance, formula->a.sort, &formula->values);
    case FORMULA_EQUAL:
        return of_ends(invariance, formula);
    case FORMULA_STEP:
        return of_ends(invariance, formula) && of_term(invariance, formula->direction);
    case FORMULA_RAY:
        return of_ends(invariance, formula) && of_term(invariance, formula->direction) &&
               invariance_of_selection(invariance, formula->through);
    case FORMULA_PATH:
        return of_ends(invariance, formula) &&
               invariance_of_values(invariance, SORT_DIRECTION, &formula->values) &&
               invariance_of_selection(invariance, formula->through);
    case FORMULA_CALL:
        return invariance_of_terms(invariance, formula->arguments, formula->count) &&
               invariance_of_formula(invariance, formula->query->body);
    case FORMULA_LESS:
    case FORMULA_SAME:
        return invariance_of_difference(invariance, formula->left, formula->right,
                                        formula->kind == FORMULA_SAME);
    case FORMULA_CAN:
        return (formula->index < 0 || invariance->actions[formula->index]) &&
               (!formula->query || invariance_of_formula(invariance, formula->query->body));
    case FORMULA_LAST:
        return invariance->actions[formula->index] &&
               invariance_of_terms(invariance, formula->arguments, formula->count);
    }
    return false;
}

static bool of_effect(const Invariance *invariance, const Effect *effect)
{
    switch (effect->kind) {
    case EFFECT_MOVE:
        return of_term(invariance, effect->from) && of_term(invariance, effect->to) &&
               invariance_of_formula(invariance, effect->condition);
    case EFFECT_PUT:
    case EFFECT_REMOVE:
    case EFFECT_FLAG:
    case EFFECT_UNFLAG:
        return invariance_of_selection(invariance, effect->squares);
    case EFFECT_SET:
    case EFFECT_ADD:
        return invariance_of_difference(invariance, effect->number, NULL, false) &&
               invariance_of_formula(invariance, effect->condition);
    }
    return false;
}

static bool of_gathering(const Invariance *invariance, const Clause *clause)
{
    switch (clause->gathering) {
    case GATHER_NONE:
    case GATHER_CHAIN: /* its hops are the clause's `when` */
        return true;
    case GATHER_WHERE:
        return invariance_of_selection(invariance, clause->members);
    }
    return false;
}

static bool of_clause(const Invariance *invariance, const Clause *clause)
{
    if (needs_absent(invariance, clause->when))
        return true;
    for (int i = 0; i < clause->effect_count; i++)
        if (!of_effect(invariance, &clause->effects[i]))
            return false;
    return invariance_of_formula(invariance, clause->when) && of_gathering(invariance, clause) &&
           (!clause->leaving || invariance_of_formula(invariance, clause->leaving));
}

static bool of_action(const Invariance *invariance, const Action *action)
{
    for (int i = 0; i < action->clause_count; i++)
        if (!of_clause(invariance, &action->clauses[i]))
            return false;
    return true;
}

/* Finds the parts of a condition that read `not FLAG(_)` or `not PIECE at _`. */
static void find_absent(Invariance *invariance, const Formula *when)
{
    for (int i = 0; when->kind == FORMULA_AND && i < when->count; i++)
        find_absent(invariance, when->parts[i]);
    if (when->kind != FORMULA_NOT || when->body->kind != FORMULA_EXISTS)
        return;
    const Formula *denied = when->body->body;
    if (denied->a.kind != TERM_VARIABLE)
        return;
    if (denied->kind == FORMULA_FLAG)
        invariance->absent_flags |= 1U << denied->index;
    if (denied->kind == FORMULA_AT && denied->owner == OWNER_ANY &&
        denied->piece.kind == TERM_CONSTANT && denied->piece.value != PIECE_NONE)
        invariance->absent_pieces |= 1U << denied->piece.value;
}

/* An action may ask whether another `can` move, so the passes go on until none adds an action. */
Invariance invariance_open(const Domain *domain, const Symmetry *symmetry)
{
    Invariance invariance = {&domain->game, .transform = symmetry->transform};
    find_absent(&invariance, symmetry->when->body);
    for (bool added = true; added;) {
        added = false;
        for (int i = 0; i < domain->game.action_count; i++)
            if (!invariance.actions[i] && of_action(&invariance, &domain->actions[i]))
                added = invariance.actions[i] = true;
    }
    for (int i = 0; i < domain->game.note_count; i++)
        invariance.notes[i] = of_action(&invariance, &domain->notes[i]);
    invariance.absent_pieces = invariance.absent_flags = 0;
    return invariance;
}
