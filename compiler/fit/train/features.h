/* Sparse one-hot features of a position. An attribute, such as a square, has a blank value, such as
 * empty, and an input for each of its other values. An instance lists the inputs that are on: at
 * most one of each attribute. So the work is proportional to the number of pieces. */
#ifndef WYL_FIT_TRAIN_FEATURES_H
#define WYL_FIT_TRAIN_FEATURES_H

#include "runtime/game.h"

enum { ATTRIBUTE_MAX = SQUARE_MAX * (1 + FLAG_MAX) + 1, INPUT_MAX = UINT16_MAX };

typedef uint16_t Input;

/* Zeroed, it has no attribute. */
typedef struct {
    int attribute_count;
    Input first[ATTRIBUTE_MAX + 1]; /* attribute a has the inputs from first[a] to first[a + 1] */
} Schema;

typedef struct {
    int count;
    const Input *on;
} Instance;

static inline int schema_inputs(const Schema *schema)
{
    return schema->first[schema->attribute_count];
}

/* Adds an attribute with this many values beside the blank. False if the schema is full. */
bool schema_add(Schema *schema, int values);

/* A board as the side to move sees it: an attribute for each square, in order, with an input for
 * each of that side's pieces and then each of the other's. Counters are not encoded. */
typedef struct {
    const Game *game;
    Schema schema;
    Input of_square[2][SQUARE_MAX]; /* by the side to move: the square's first input */
    int first_flag, side;           /* inputs; -1 if they are not encoded */
} FeatureEncoder;

typedef enum { FEATURE_PIECES = 0, FEATURE_FLAGS = 1 << 0, FEATURE_SIDE = 1 << 1 } FeatureSet;

void encoder_open(FeatureEncoder *encoder, const Game *game, unsigned features);

/* The instance points into `buffer`. */
Instance encoder_encode(const FeatureEncoder *encoder, const Word *state,
                        Input buffer[ATTRIBUTE_MAX]);

#endif
