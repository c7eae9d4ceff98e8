/* Numeric terms, invented from the board's geometry and from the directions and regions that the
 * rules name. Each is a `number` rule of one or two squares, whose values fit in a byte. */
#ifndef WYL_FIT_NUMERIC_TERMS_H
#define WYL_FIT_NUMERIC_TERMS_H

#include "compiler/codegen/c_writer.h"
#include "compiler/fit/dataset.h"

#include <stdio.h>

enum { MEASURE_VALUE_MAX = 2 * BOARD_SIDE_MAX, FEATURES_MAX = 96 };

typedef struct Measure {
    Query query; /* first, so that the Query of a call leads to its Measure */
    int index;
    bool built_in;                    /* the language has it under this name */
    const char *directions;           /* the name of their set, if it counts steps */
    const uint8_t *values;            /* of squares a and b, at a * files * ranks + b */
    const struct Measure *transposed; /* the same with files and ranks swapped, or NULL */
} Measure;

typedef struct {
    const Game *game;
    int count;
    Measure **measures; /* each after those that it calls; no two have the same values */
    const Measure *to_side,
        *to_end; /* of the board: how far the nearer edge is, by files and by ranks */
} Terms;

/* A measure of the squares of one or two columns of a row. With no measure, it is 0. */
typedef struct {
    const Measure *measure;
    int a, b;
} Feature;

const Terms *terms_invent(Arena *arena, const Domain *domain);

/* A measure's values, as Measure has them. */
uint8_t *terms_tabulate(Arena *arena, const Game *game, const Number *measure);

/* Lists the features that a material's folding leaves unchanged, the simplest first, and
 * returns their number. The first is the constant 0. */
int terms_features(const Terms *terms, const MaterialRows *material,
                   Feature features[FEATURES_MAX]);

static inline int feature_value(const Game *game, Feature feature, const Square *row)
{
    return feature.measure
               ? feature.measure
                     ->values[row[feature.a] * game->files * game->ranks + row[feature.b]]
               : 0;
}

/* Marks, by index, a measure and all that it calls. */
void terms_mark(const Measure *measure, bool *marked);

/* numeric_terms_code.c. Writes a C function for each marked measure, with `stem` before its name.
 */
void terms_write_c(CWriter *c, const Terms *terms, const bool *marked, const char *stem);

/* A call of such a function: on two squares, or on the pieces of the row `at`. */
const char *terms_c_call(CWriter *c, const Measure *measure, const char *stem, const char *a,
                         const char *b);
const char *terms_c_feature(CWriter *c, Feature feature, const char *stem);

#endif
