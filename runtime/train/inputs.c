#include "runtime/train/inputs.h"

#include "runtime/state.h"

bool schema_add(Schema *schema, int values)
{
    int inputs = schema_inputs(schema) + values;
    if (schema->attribute_count == ATTRIBUTE_MAX || inputs > INPUT_MAX)
        return false;
    schema->first[++schema->attribute_count] = (Input)inputs;
    return true;
}

static int count_contents(const Game *game)
{
    return 2 * (game->piece_count - 1);
}

/* Gives the first of the new inputs. */
static int add_switches(Schema *schema, int count)
{
    int first = schema_inputs(schema);
    while (count-- > 0)
        schema_add(schema, 1);
    return first;
}

void retina_open(Retina *retina, const Game *game, unsigned sight)
{
    *retina = (Retina){game, .first_flag = -1, .side = -1};
    Schema *schema = &retina->schema;
    BITS_EACH (square, &game->squares) {
        for (int side = 0; side < 2; side++)
            retina->of_square[side][game_seen_by(game, side, SORT_SQUARE, square)] =
                (Input)schema_inputs(schema);
        schema_add(schema, count_contents(game));
    }
    if (sight & SEES_FLAGS)
        retina->first_flag = add_switches(schema, game->flag_count * bits_count(&game->squares));
    if (sight & SEES_SIDE)
        retina->side = add_switches(schema, 1);
}

static Input *see_pieces(const Retina *retina, const Word *state, int plane, int piece, Input *next)
{
    const Game *game = retina->game;
    const Input *of_square = retina->of_square[state_side(game, state)];
    const Word *side = state_plane(game, state, plane);
    const Word *kind =
        game_piece_planes(game) ? state_plane(game, state, game_piece_plane(piece)) : side;
    int content = (plane == PLANE_ENEMY ? game->piece_count - 1 : 0) + piece - 1;
    for (int i = 0; i < game->set_words; i++)
        for (Word rest = side[i] & kind[i]; rest; rest &= rest - 1)
            *next++ = (Input)(of_square[i * WORD_BITS + __builtin_ctzll(rest)] + content);
    return next;
}

static Input *see_flag(const Retina *retina, const Word *state, int flag, Input *next)
{
    const Game *game = retina->game;
    const Input *of_square = retina->of_square[state_side(game, state)];
    Bits raised = state_flag(game, state, flag);
    BITS_EACH (square, &raised)
        *next++ = (Input)(retina->first_flag + flag +
                          of_square[square] / count_contents(game) * game->flag_count);
    return next;
}

Instance retina_see(const Retina *retina, const Word *state, Input room[ATTRIBUTE_MAX])
{
    const Game *game = retina->game;
    Input *next = room;
    for (int plane = PLANE_OWN; plane <= PLANE_ENEMY; plane++)
        for (int piece = 1; piece < game->piece_count; piece++)
            next = see_pieces(retina, state, plane, piece, next);
    for (int flag = 0; retina->first_flag >= 0 && flag < game->flag_count; flag++)
        next = see_flag(retina, state, flag, next);
    if (retina->side >= 0 && state_side(game, state))
        *next++ = (Input)retina->side;
    return (Instance){(int)(next - room), room};
}
