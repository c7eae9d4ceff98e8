/* How the rows of a dataset become a learner's inputs, here and in generated C alike. Each square
 * is an attribute, with an input for each piece that the scope can put on it. Invented terms, if
 * they are wanted, are further attributes with an input for each value. */
#ifndef WYL_FIT_ENCODING_H
#define WYL_FIT_ENCODING_H

#include "compiler/fit/numeric_terms.h"
#include "compiler/fit/train/features.h"

enum { TAPS_MAX = MATERIAL_ROWS_MAX + FEATURES_MAX + 1 };

typedef struct {
    const Measure *measure;
    Role a, b;
    int first; /* its input for the value 0 */
} Cue;

typedef struct {
    Arena *arena;
    const Game *game;
    const Terms *terms; /* NULL if they are not wanted */
    Schema schema;
    int contents[2][PIECE_MAX]; /* by plane and piece: 1 plus what it adds to a square's input */
    int content_count;
    uint32_t places[SQUARE_MAX]; /* by square: its attribute */
    int side;                    /* the input for the second side to move, or -1 */
    int cue_count;
    Cue *cues;
} Encoding;

/* Which inputs the rows of one material turn on. Each tap gives one. */
typedef struct {
    const Encoding *encoding;
    int count;
    struct {
        int first;
        int role;        /* whose square moves the input on from the first, or -1 */
        Feature feature; /* whose value does so */
    } taps[TAPS_MAX];
} Wiring;

/* For the materials, of any of these datasets, that have an instance. It lies in the first's arena.
 */
const Encoding *encoding_open(const Dataset *const *datasets, int count, bool with_terms);

void encoding_wire(Wiring *wiring, const Encoding *encoding, const MaterialRows *material_rows);

/* The instance lies in `room`. */
Instance encoding_see(const Wiring *wiring, const Square *row, Input *room);

/* Prints the guesses that a Method must, given the wirings by material. Each calls a function that
 * must come before, `bool @iSTEM_judge(const unsigned *on, unsigned count)`. */
void encoding_print(const Dataset *dataset, const Wiring *wirings, const char *stem, FILE *out);

#endif
