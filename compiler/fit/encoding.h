/* The one-hot encoding of a row as a learner's inputs, both here and in generated C. Each square is
 * an attribute, with an input for each piece that the scope can put on it. Invented terms, if they
 * are wanted, are further attributes with an input for each value. */
#ifndef WYL_FIT_ENCODING_H
#define WYL_FIT_ENCODING_H

#include "compiler/fit/method.h"
#include "compiler/fit/numeric_terms.h"
#include "compiler/fit/train/features.h"

enum { ACTIVE_INPUTS_MAX = ROW_PIECES_MAX + FEATURES_MAX + 1 };

typedef struct {
    const Measure *measure;
    RowColumn a, b;
    int first; /* its input for the value 0 */
} TermAttribute;

typedef struct {
    Arena *arena;
    const Game *game;
    const Terms *terms; /* NULL if they are not wanted */
    Schema schema;
    int contents[2][PIECE_MAX]; /* by plane and piece: 1 plus what it adds to a square's input */
    int content_count;
    uint32_t places[SQUARE_MAX]; /* by square: its attribute */
    int side;                    /* the input for the second side to move, or -1 */
    int term_attribute_count;
    TermAttribute *term_attributes;
} InputEncoding;

/* How to compute one of the inputs that a row turns on. */
typedef struct {
    int first;
    int column;      /* whose square is added to `first`, or -1 */
    Feature feature; /* whose value is added to `first` */
} ActiveInput;

/* All of those for the rows of one material. */
typedef struct {
    const InputEncoding *encoding;
    int count;
    ActiveInput inputs[ACTIVE_INPUTS_MAX];
} InputMap;

/* Covers each material of these datasets that has an instance. It lives in the first's arena. */
const InputEncoding *encoding_open(const Dataset *const *datasets, int count, bool with_terms);

void encoding_map_inputs(InputMap *input_map, const InputEncoding *encoding,
                         const MaterialRows *material);

/* The instance points into `buffer`. */
Instance encoding_instance(const InputMap *input_map, const Square *row, Input *buffer);

/* Writes a Method's predictors, given the input maps by material. They call the function that
 * QuantizedModel.write_c defines. */
void encoding_write_c(const Dataset *dataset, const InputMap *input_maps, const char *stem,
                      CWriter *c);

#endif
