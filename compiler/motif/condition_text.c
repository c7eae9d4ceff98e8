#include "compiler/motif/condition_text.h"

#include "compiler/front/ast_build.h"
#include "compiler/motif/attack_rules.h"

#include <string.h>

static const Domain *domain_of(const ConditionText *t)
{
    return t->terms->program->domain;
}

static const Node *variable(const ConditionText *t, const char *suggestion)
{
    return ast_name(t->arena, term_definitions_variable(t->terms->definitions, suggestion));
}

/* A variable that two `holds` mention would be shared, so each has names of its own. */
static const Node *new_local(ConditionText *t)
{
    static const char letters[] = "abcdefghijkmnpqrstuvw";
    const Node *name;
    const char *suggestion;
    do {
        int count = (int)strlen(letters), number = t->local_count++;
        suggestion = number < count ? arena_format(t->arena, "%c", letters[number])
                                    : arena_format(t->arena, "sq_%d", number);
        name = variable(t, suggestion);
    } while (strcmp(name->text, suggestion) != 0);
    return name;
}

static const Node *operand_text(ConditionText *t, const Operand *operand, int board)
{
    if (operand->slot)
        return t->slot_name(t->context, operand);
    NodeKind owner = operand->of_mover == mover_is_own(board) ? NODE_OWN : NODE_ENEMY;
    for (int i = 0; i < t->square_count; i++)
        if (t->squares[i].operand == operand && t->squares[i].ply == t->ply)
            return t->squares[i].name;
    const char *piece = domain_of(t)->game.pieces[operand->piece];
    const Node *name = variable(
        t, t->square_count ? arena_format(t->arena, "%.40s_square_%d", piece, t->square_count + 1)
                           : arena_format(t->arena, "%.40s_square", piece));
    ARENA_PUSH(t->arena, t->squares, t->square_count, ((PieceSquare){operand, t->ply, name}));
    t->bindings = ast_and(t->arena, t->bindings, ast_at(t->arena, owner, piece, name));
    return name;
}

static const Node *negated_if(Arena *arena, bool negated, const Node *condition)
{
    if (!negated)
        return condition;
    return condition->kind == NODE_NOT ? condition->body : ast_unary(arena, NODE_NOT, condition);
}

static const Node *term_text(Arena *arena, const SetTerm *term, const Node *given,
                             const Node *found)
{
    const Node *call = term->inverse ? AST_CALL(arena, term->name, found, given)
                                     : AST_CALL(arena, term->name, given, found);
    return term->opponent ? ast_unary(arena, NODE_OPPONENT, call) : call;
}

static const Node *relation_text(const ConditionText *t, const SquareRelation *relation,
                                 const Node *a, const Node *b)
{
    Arena *arena = t->arena;
    const char *axis = relation->kind == RELATION_RANK ? "rank" : "file";
    switch (relation->kind) {
    case RELATION_SELF:
        return ast_compare(arena, a, "=", b);
    case RELATION_TERM:
        return term_text(arena, relation->term, a, b);
    case RELATION_STEP:
        return ast_arrow(arena, a, NODE_STEP,
                         ast_constants(arena, domain_of(t), SORT_DIRECTION, &relation->directions),
                         b);
    case RELATION_LEFT:
    case RELATION_RIGHT:
        return ast_compare(arena, AST_CALL(arena, axis, b),
                           relation->kind == RELATION_LEFT ? "<" : ">", AST_CALL(arena, axis, a));
    default:
        return ast_and(arena,
                       ast_compare(arena, AST_CALL(arena, axis, b), "=", AST_CALL(arena, axis, a)),
                       ast_compare(arena, b, "!=", a));
    }
}

static bool asks_occupancy(const ConditionText *t, const Occupancy *occupancy)
{
    return bits_count(&occupancy->pieces) < domain_of(t)->game.piece_count;
}

static const Node *on_board(Arena *arena, const Node *square)
{
    return ast_binary(arena, NODE_IN, square, ast_name(arena, "board"));
}

static const Node *square_text(const ConditionText *t, const MotifCondition *c, const Node *square)
{
    Arena *arena = t->arena;
    const Occupancy *occupancy = c->occupancy;
    const SquareProperty *property = c->property;
    const Node *all = NULL;
    if (asks_occupancy(t, occupancy))
        all = negated_if(arena, occupancy->negated,
                         attack_rules_occupancy(arena, domain_of(t), occupancy->owner,
                                                &occupancy->pieces, square));
    if (property && property->term)
        return ast_and(
            arena, all,
            negated_if(arena, property->negated, term_text(arena, property->term, NULL, square)));
    if (property)
        return ast_and(
            arena, all,
            ast_binary(arena, NODE_IN, square,
                       property->region_name
                           ? ast_name(arena, property->region_name)
                           : ast_constants(arena, domain_of(t), SORT_SQUARE, &property->region)));
    return all;
}

static const Node *at_least(Arena *arena, const Node *number, int least, bool negated)
{
    return ast_compare(arena, number, negated ? "<" : ">=", ast_number(arena, least));
}

/* The square that a count ranges over, and what is asked of it. A variable must have a mention that
 * is not negated, and is written `_` if that is its only one. */
static const Node *counted_text(ConditionText *t, const MotifCondition *c, const Node *source,
                                const Node **square)
{
    Arena *arena = t->arena;
    bool occupancy = asks_occupancy(t, c->occupancy),
         in_line = source && c->relation->kind >= RELATION_RANK;
    bool bound = (source && !in_line) || (occupancy && !c->occupancy->negated) ||
                 (c->property && !c->property->negated);
    int mentions = (source != NULL) + occupancy + (c->property != NULL);
    *square = bound && mentions == 1 && c->number == 1 ? ast_name(arena, "_") : new_local(t);
    const Node *all = ast_and(arena, source ? relation_text(t, c->relation, source, *square) : NULL,
                              square_text(t, c, *square));
    return bound ? all : ast_and(arena, on_board(arena, *square), all);
}

/* The next four state a negation themselves where they can, and then clear `*negated`. */

static const Node *count_text(ConditionText *t, const MotifCondition *c, bool *negated)
{
    Arena *arena = t->arena;
    const Node *source = c->a ? operand_text(t, c->a, c->board) : NULL, *square;
    if (source && c->relation->kind == RELATION_SELF) {
        const Node *text = square_text(t, c, source);
        return text ? text : on_board(arena, source);
    }
    const Node *all = counted_text(t, c, source, &square);
    if (c->number == 1)
        return all;
    bool fewer = *negated;
    *negated = false;
    return at_least(arena, ast_count(arena, square->text, all), c->number, fewer);
}

static const Node *number_text(ConditionText *t, const MotifCondition *c, bool *negated)
{
    Arena *arena = t->arena;
    const Query *fact = c->kind == CONDITION_FACT ? domain_of(t)->terms[c->index] : NULL;
    const Node *a = c->a ? operand_text(t, c->a, c->board) : NULL;
    if (fact && !fact->number)
        return AST_CALL(arena, fact->name, a);
    bool opposite = *negated;
    *negated = false;
    if (c->kind == CONDITION_WORTH)
        return ast_compare(arena, AST_CALL(arena, "worth", a), opposite ? "<=" : ">",
                           AST_CALL(arena, "worth", operand_text(t, c->b, c->board)));
    return at_least(arena,
                    fact ? AST_CALL(arena, fact->name, a)
                         : AST_CALL(arena, "gain", c->plies ? ast_number(arena, c->plies) : NULL),
                    c->number, opposite);
}

static const Node *squares_text(ConditionText *t, const MotifCondition *c, bool *negated)
{
    Arena *arena = t->arena;
    const Node *a = operand_text(t, c->a, c->board), *b = operand_text(t, c->b, c->board);
    if (c->kind == CONDITION_RELATED && c->relation->kind == RELATION_SELF && *negated) {
        *negated = false;
        return ast_compare(arena, a, "!=", b);
    }
    if (c->kind == CONDITION_RELATED)
        return relation_text(t, c->relation, a, b);
    const Node *middle = operand_text(t, c->c, c->board);
    return ast_or(arena, AST_CALL(arena, t->terms->between, a, middle, b),
                  c->number ? ast_compare(arena, middle, "=", b) : NULL);
}

static const Node *value_text(ConditionText *t, const MotifCondition *c, bool *negated)
{
    const Node *operand = operand_text(t, c->a, c->board);
    const Node *values = ast_constants(t->arena, domain_of(t), operand_sort(c->a), c->values);
    if (bits_count(c->values) > 1)
        return ast_binary(t->arena, NODE_IN, operand, values);
    const char *sign = *negated ? "!=" : "=";
    *negated = false;
    return ast_compare(t->arena, operand, sign, values);
}

const Node *condition_text(ConditionText *t, const MotifCondition *c, int ply)
{
    bool negated = c->negated;
    const Node *text;
    t->ply = ply;
    t->bindings = NULL;
    if (c->kind == CONDITION_COUNT)
        text = count_text(t, c, &negated);
    else if (c->kind == CONDITION_RELATED || c->kind == CONDITION_BETWEEN)
        text = squares_text(t, c, &negated);
    else if (c->kind == CONDITION_VALUE)
        text = value_text(t, c, &negated);
    else if (c->kind == CONDITION_GOAL)
        text = ast_name(t->arena, domain_of(t)->game.goals[c->number]);
    else if (c->kind == CONDITION_POSED || c->kind == CONDITION_ENDED)
        text = ast_name(t->arena, c->kind == CONDITION_POSED ? "posed" : "ended");
    else
        text = number_text(t, c, &negated);
    return ast_and(t->arena, t->bindings, negated_if(t->arena, negated, text));
}
