/* A line plays the window's moves from the first that it needs, with each condition as a `holds` on
 * its board. What it asks of one slot goes into that move's pattern. */
#include "compiler/motif/motif_text.h"

#include "compiler/front/ast_build.h"
#include "compiler/motif/attack_rules.h"

#include <string.h>

/* What a line asks of one slot of one move. */
typedef struct {
    const SharedSlot *slot;
    const char *variable; /* NULL if no `holds` uses it */
    bool restricted;
    Bits values;
} SlotUse;

typedef struct {
    int count;
    SlotUse *slots;
    unsigned actions; /* a bit for each that is allowed */
} MoveUse;

typedef struct {
    Arena *arena;
    const InventedTerms *terms;
    const Domain *domain;
    MoveUse moves[WINDOW_MOVES];
    int first_move;
    int local_count;
    const Node *bindings; /* conditions that find the squares of royal pieces, for one `holds` */
} LineText;

static const Node *variable(const LineText *t, const char *suggestion)
{
    return ast_name(t->arena, term_definitions_variable(t->terms->definitions, suggestion));
}

/* A variable that two `holds` mention would be shared, so each has names of its own. */
static const Node *new_local(LineText *t)
{
    static const char letters[] = "abcdefghijkmnpqrstuvw";
    int count = (int)strlen(letters), number = t->local_count++;
    return variable(t, number < count ? arena_format(t->arena, "%c", letters[number])
                                      : arena_format(t->arena, "sq_%d", number));
}

static SlotUse *use_of(LineText *t, const Operand *operand)
{
    MoveUse *move = &t->moves[operand->move];
    for (int i = 0; i < move->count; i++)
        if (move->slots[i].slot == operand->slot)
            return &move->slots[i];
    SlotUse use = {operand->slot, .values = game_values(&t->domain->game, operand->slot->sort)};
    ARENA_PUSH(t->arena, move->slots, move->count, use);
    return &move->slots[move->count - 1];
}

static const Node *operand_text(LineText *t, const Operand *operand, int board)
{
    if (operand->slot) {
        const Node *name = variable(t, arena_format(t->arena, "%.50s_%d", operand->slot->name,
                                                    operand->move - t->first_move + 1));
        use_of(t, operand)->variable = name->text;
        return name;
    }
    const Node *square = new_local(t);
    NodeKind owner = operand->of_mover == mover_is_own(board) ? NODE_OWN : NODE_ENEMY;
    t->bindings = ast_and(t->arena, t->bindings,
                          ast_at(t->arena, owner, t->domain->game.pieces[operand->piece], square));
    return square;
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

static const Node *relation_text(const LineText *t, const SquareRelation *relation, const Node *a,
                                 const Node *b)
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
                         ast_constants(arena, t->domain, SORT_DIRECTION, &relation->directions), b);
    default:
        return ast_and(arena,
                       ast_compare(arena, AST_CALL(arena, axis, b), "=", AST_CALL(arena, axis, a)),
                       ast_compare(arena, b, "!=", a));
    }
}

static bool asks_occupancy(const LineText *t, const Occupancy *occupancy)
{
    return bits_count(&occupancy->pieces) < t->domain->game.piece_count;
}

static const Node *on_board(Arena *arena, const Node *square)
{
    return ast_binary(arena, NODE_IN, square, ast_name(arena, "board"));
}

static const Node *square_text(const LineText *t, const MotifCondition *c, const Node *square)
{
    Arena *arena = t->arena;
    const Occupancy *occupancy = c->occupancy;
    const SquareProperty *property = c->property;
    const Node *all = NULL;
    if (asks_occupancy(t, occupancy))
        all = negated_if(
            arena, occupancy->negated,
            attack_rules_occupancy(arena, t->domain, occupancy->owner, &occupancy->pieces, square));
    if (property && property->term)
        return ast_and(
            arena, all,
            negated_if(arena, property->negated, term_text(arena, property->term, NULL, square)));
    if (property)
        return ast_and(arena, all,
                       ast_binary(arena, NODE_IN, square,
                                  ast_constants(arena, t->domain, SORT_SQUARE, &property->region)));
    return all;
}

static const Node *at_least(Arena *arena, const Node *number, int least, bool negated)
{
    return ast_compare(arena, number, negated ? "<" : ">=", ast_number(arena, least));
}

/* The square that a count ranges over, and what is asked of it. A variable must have a mention that
 * is not negated, and is written `_` if that is its only one. */
static const Node *counted_text(LineText *t, const MotifCondition *c, const Node *source,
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

/* The next three state a negation themselves where they can, and then clear `*negated`. */

static const Node *count_text(LineText *t, const MotifCondition *c, bool *negated)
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

static const Node *number_text(LineText *t, const MotifCondition *c, bool *negated)
{
    Arena *arena = t->arena;
    const Query *fact = c->kind == CONDITION_FACT ? t->domain->terms[c->index] : NULL;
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

static const Node *squares_text(LineText *t, const MotifCondition *c, bool *negated)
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

static const Node *condition_text(LineText *t, const MotifCondition *c)
{
    bool negated = c->negated;
    const Node *text;
    t->bindings = NULL;
    if (c->kind == CONDITION_COUNT)
        text = count_text(t, c, &negated);
    else if (c->kind == CONDITION_RELATED || c->kind == CONDITION_BETWEEN)
        text = squares_text(t, c, &negated);
    else if (c->kind == CONDITION_GOAL)
        text = ast_name(t->arena, t->domain->game.goals[c->number]);
    else if (c->kind == CONDITION_POSED || c->kind == CONDITION_ENDED)
        text = ast_name(t->arena, c->kind == CONDITION_POSED ? "posed" : "ended");
    else
        text = number_text(t, c, &negated);
    return ast_and(t->arena, t->bindings, negated_if(t->arena, negated, text));
}

/* Returns false unless the condition is one that a pattern can state. */
static bool add_to_pattern(LineText *t, const MotifCondition *c)
{
    if (c->kind == CONDITION_ACTION)
        t->moves[c->board - 1].actions &= 1U << c->number;
    if (c->kind == CONDITION_VALUE) {
        SlotUse *use = use_of(t, c->a);
        use->restricted = true;
        for (int i = 0; i < BITS_WORDS; i++)
            use->values.word[i] &= c->negated ? ~c->values->word[i] : c->values->word[i];
    }
    return c->kind == CONDITION_ACTION || c->kind == CONDITION_VALUE;
}

static const Node *slot_text(const LineText *t, const SlotUse *use)
{
    Arena *arena = t->arena;
    const Node *name = use->variable ? ast_name(arena, use->variable) : NULL;
    const Node *values =
        use->restricted ? ast_constants(arena, t->domain, use->slot->sort, &use->values) : NULL;
    return ast_slot(arena, use->slot->name,
                    name && values ? ast_binary(arena, NODE_IN, name, values)
                    : name         ? name
                                   : values);
}

/* Slots come in the order that the rules declare. */
static const Node *pattern_text(const LineText *t, const MoveUse *move)
{
    const Game *game = &t->domain->game;
    Node *pattern =
        __builtin_popcount(move->actions) == 1
            ? ast_named(t->arena, NODE_PATTERN, game->actions[__builtin_ctz(move->actions)].name)
            : ast_node(t->arena, NODE_PATTERN);
    for (int position = 0; position < SLOT_MAX; position++)
        for (int i = 0; i < move->count; i++) {
            const int *index = move->slots[i].slot->index;
            while (*index < 0)
                index++;
            if (*index == position)
                ast_append(t->arena, pattern, slot_text(t, &move->slots[i]));
        }
    return pattern;
}

/* A condition on slots alone goes just after the last move that it speaks of. */
static int board_for(const MotifCondition *c)
{
    const Operand *operands[] = {c->a, c->b, c->c};
    bool constant =
        c->kind == CONDITION_WORTH || (c->kind == CONDITION_RELATED && !c->relation->term);
    int board = 0;
    for (int i = 0; i < 3 && operands[i]; i++) {
        constant &= operands[i]->slot != NULL;
        board = operands[i]->move + 1 > board ? operands[i]->move + 1 : board;
    }
    return constant ? board : c->board;
}

static void add_line(Arena *arena, const Motif *motif, const Conjunction *line, Node *concept)
{
    const Domain *domain = motif->terms->program->domain;
    LineText t = {arena, motif->terms, domain, .first_move = motif->root};
    for (int i = 0; i < line->count; i++) {
        int first = condition_first_move(&motif->conditions[line->conditions[i]]);
        t.first_move = first < t.first_move ? first : t.first_move;
    }
    for (int move = 0; move < WINDOW_MOVES; move++)
        t.moves[move].actions = (1U << domain->game.action_count) - 1;
    Node *holds[LAST_BOARD + 1];
    for (int board = 0; board <= LAST_BOARD; board++) {
        holds[board] = ast_node(arena, NODE_LIST);
        for (int i = 0; i < line->count; i++) {
            const MotifCondition *c = &motif->conditions[line->conditions[i]];
            if (board_for(c) == board && !add_to_pattern(&t, c))
                ast_append(arena, holds[board],
                           ast_unary(arena, NODE_HOLDS, condition_text(&t, c)));
        }
    }
    if (t.first_move < motif->root)
        ast_append(
            arena, concept,
            ast_binary(arena, NODE_BACK, ast_number(arena, motif->root - t.first_move), NULL));
    for (int board = t.first_move; board <= LAST_BOARD; board++) {
        NODE_EACH (step, holds[board])
            ast_append(arena, concept, step);
        if (board < LAST_BOARD)
            ast_append(arena, concept,
                       ast_unary(arena, NODE_PLAYED, pattern_text(&t, &t.moves[board])));
    }
}

const Node *motif_text(Arena *arena, const Motif *motif)
{
    Node *concept = ast_named(arena, NODE_CONCEPT, motif->name);
    for (int i = 0; i < motif->rule->count; i++) {
        if (i > 0)
            ast_append(arena, concept, ast_node(arena, NODE_NEXT_LINE));
        add_line(arena, motif, &motif->rule->lines[i], concept);
    }
    return concept;
}
