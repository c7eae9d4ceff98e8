#include "compiler/fit/train/features.h"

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

/* Adds binary attributes, and returns the first of their inputs. */
static int add_binary_attributes(Schema *schema, int count)
{
    int first = schema_inputs(schema);
    while (count-- > 0)
        schema_add(schema, 1);
    return first;
}

void encoder_open(FeatureEncoder *encoder, const Game *game, unsigned features)
{
    *encoder = (FeatureEncoder){game, .first_flag = -1, .side = -1};
    Schema *schema = &encoder->schema;
    BITS_EACH (square, &game->squares) {
        for (int side = 0; side < 2; side++)
            encoder->of_square[side][game_seen_by(game, side, SORT_SQUARE, square)] =
                (Input)schema_inputs(schema);
        schema_add(schema, count_contents(game));
    }
    if (features & FEATURE_FLAGS)
        encoder->first_flag =
            add_binary_attributes(schema, game->flag_count * bits_count(&game->squares));
    if (features & FEATURE_SIDE)
        encoder->side = add_binary_attributes(schema, 1);
}

static Input *encode_pieces(const FeatureEncoder *encoder, const Word *state, int plane, int piece,
                            Input *next)
{
    const Game *game = encoder->game;
    const Input *of_square = encoder->of_square[state_side(game, state)];
    const Word *side = state_plane(game, state, plane);
    const Word *kind =
        game_piece_planes(game) ? state_plane(game, state, game_piece_plane(piece)) : side;
    int content = (plane == PLANE_ENEMY ? game->piece_count - 1 : 0) + piece - 1;
    for (int i = 0; i < game->set_words; i++)
        for (Word rest = side[i] & kind[i]; rest; rest &= rest - 1)
            *next++ = (Input)(of_square[i * WORD_BITS + __builtin_ctzll(rest)] + content);
    return next;
}

static Input *encode_flag(const FeatureEncoder *encoder, const Word *state, int flag, Input *next)
{
    const Game *game = encoder->game;
    const Input *of_square = encoder->of_square[state_side(game, state)];
    Bits raised = state_flag(game, state, flag);
    BITS_EACH (square, &raised)
        *next++ = (Input)(encoder->first_flag + flag +
                          of_square[square] / count_contents(game) * game->flag_count);
    return next;
}

Instance encoder_encode(const FeatureEncoder *encoder, const Word *state,
                        Input buffer[ATTRIBUTE_MAX])
{
    const Game *game = encoder->game;
    Input *next = buffer;
    for (int plane = PLANE_OWN; plane <= PLANE_ENEMY; plane++)
        for (int piece = 1; piece < game->piece_count; piece++)
            next = encode_pieces(encoder, state, plane, piece, next);
    for (int flag = 0; encoder->first_flag >= 0 && flag < game->flag_count; flag++)
        next = encode_flag(encoder, state, flag, next);
    if (encoder->side >= 0 && state_side(game, state))
        *next++ = (Input)encoder->side;
    return (Instance){(int)(next - buffer), buffer};
}
