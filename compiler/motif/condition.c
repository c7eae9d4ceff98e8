#include "compiler/motif/condition.h"

#include "runtime/state.h"

bool occupancy_admits(const Occupancy *occupancy, Owner owner, int piece)
{
    return occupancy->negated != ((occupancy->owner == OWNER_ANY || occupancy->owner == owner) &&
                                  bits_has(&occupancy->pieces, piece));
}

int operand_square(const Game *game, const Operand *operand, const Word *state, int board)
{
    int side = state_side(game, state) ^ (operand->of_mover != mover_is_own(board));
    Bits squares = state_squares(game, state, side, operand->piece);
    return bits_next(&squares, 0);
}

static bool lies_between(const InventedTerms *terms, int side, int a, int b, int square)
{
    const Game *game = &terms->program->domain->game;
    int files = b % game->files - a % game->files, ranks = b / game->files - a / game->files;
    int near_files = square % game->files - a % game->files;
    if (near_files * ranks != (square / game->files - a / game->files) * files)
        return false;
    BITS_EACH (index, &terms->line_directions) {
        const Direction *step = &game->directions[game_seen_by(game, side, SORT_DIRECTION, index)];
        bool passed = false;
        for (int at = a; step->files * ranks == step->ranks * files &&
                         (at = game_offset(game, at, step->files, step->ranks)) >= 0;
             passed |= at == square)
            if (at == b)
                return passed;
    }
    return false;
}

Bits relation_squares(const Rules *rules, const SquareRelation *relation, const Word *state,
                      int viewer, int square)
{
    return relation->term ? invented_terms_ask(rules, relation->term, state, square)
                          : relation->table[viewer * SQUARE_MAX + square];
}

static Bits admitted_squares(const Game *game, const Occupancy *occupancy, const Word *state,
                             Bits squares)
{
    Bits admitted = {0};
    WORDS_EACH (square, squares.word, game->set_words) {
        Owner owner = words_have(state_plane(game, state, PLANE_OWN), square)     ? OWNER_OWN
                      : words_have(state_plane(game, state, PLANE_ENEMY), square) ? OWNER_ENEMY
                                                                                  : OWNER_ANY;
        if (occupancy_admits(occupancy, owner,
                             owner == OWNER_ANY ? PIECE_NONE : state_piece(game, state, square)))
            bits_add(&admitted, square);
    }
    return admitted;
}

/* count_conditions.c computes the same for many conditions and windows at once. */
static bool has_count(const Rules *rules, const MotifCondition *c, const Word *state, int viewer,
                      int source)
{
    const Game *game = rules->game;
    const SquareProperty *property = c->property;
    Bits squares = admitted_squares(
        game, c->occupancy, state,
        c->a ? relation_squares(rules, c->relation, state, viewer, source) : game->squares);
    int count = bits_count(&squares);
    if (!property || count < c->number)
        return count >= c->number;
    Bits having =
        property->term ? invented_terms_ask(rules, property->term, state, 0) : property->region;
    WORDS_EACH (square, squares.word, game->set_words)
        count -=
            property->negated ==
            bits_has(&having,
                     property->term ? square : game_seen_by(game, viewer, SORT_SQUARE, square));
    return count >= c->number;
}

static bool holds_unnegated(const InventedTerms *terms, const MotifCondition *c, const Word *state,
                            int viewer, const int *operands)
{
    const Rules *rules = terms->rules;
    const Game *game = rules->game;
    switch (c->kind) {
    case CONDITION_COUNT:
        return has_count(rules, c, state, viewer, operands[0]);
    case CONDITION_RELATED: {
        Bits related = relation_squares(rules, c->relation, state, viewer, operands[0]);
        return bits_has(&related, operands[1]);
    }
    case CONDITION_BETWEEN:
        return (c->number && operands[2] == operands[1]) ||
               lies_between(terms, state_side(game, state), operands[0], operands[1], operands[2]);
    case CONDITION_VALUE:
        return bits_has(c->values, game_seen_by(game, viewer, operand_sort(c->a), operands[0]));
    case CONDITION_WORTH:
        return game->worth[operands[0]] > game->worth[operands[1]];
    default:
        return rules->term(state, c->index, &(uint16_t){(uint16_t)operands[0]}) >= c->number;
    }
}

bool condition_holds(const InventedTerms *terms, const MotifCondition *condition, const Word *state,
                     int viewer, const int *operands)
{
    return holds_unnegated(terms, condition, state, viewer, operands) != condition->negated;
}

/* The board after the last move that it speaks of, or 0. */
static int board_after_operands(const MotifCondition *c)
{
    const Operand *operands[] = {c->a, c->b, c->c};
    int board = 0;
    for (int i = 0; i < 3 && operands[i]; i++)
        if (operands[i]->slot && operands[i]->move >= board)
            board = operands[i]->move + 1;
    return board;
}

int condition_earliest_board(const MotifCondition *c)
{
    bool of_slots =
        c->kind == CONDITION_WORTH || (c->kind == CONDITION_VALUE && c->a->slot) ||
        (c->kind == CONDITION_RELATED && !c->relation->term && c->a->slot && c->b->slot);
    return of_slots ? board_after_operands(c) : c->board;
}

bool condition_looks_ahead(const MotifCondition *condition)
{
    return board_after_operands(condition) > condition->board;
}
