/* The attributes that the rules of a decision list can test, for one material. Each is a small
 * number computed from a row: a numeric term, or a question about a set of squares that one of the
 * learner's invented terms gives. No attribute makes a move.
 *
 * A rule may also have a target, which is one of the safe squares of one piece. The target is an
 * extra column of the row, after the pieces. */
#ifndef WYL_FIT_ATTRIBUTES_H
#define WYL_FIT_ATTRIBUTES_H

#include "compiler/fit/numeric_terms.h"
#include "compiler/motif/invented_terms.h"

enum {
    ATTRIBUTES_MAX = 1024,
    ATTRIBUTE_VALUE_MAX = MEASURE_VALUE_MAX + 1, /* and the least or most of an empty set */
    TARGET_SETS_MAX = 4,
    NO_SET = -1
};

/* The squares that have a property, or that one piece is related to. */
typedef struct {
    const SetTerm *term;
    int column; /* of that piece */
} TermSet;

typedef enum {
    ATTRIBUTE_MEASURE, /* the value of `feature` */
    ATTRIBUTE_MEMBER,  /* 1 if `set` has the square of `column` */
    ATTRIBUTE_ANY,     /* 1 if `set` is not empty */
    ATTRIBUTE_LEAST,   /* the least value of `inner` for a target in `set` */
    ATTRIBUTE_MOST     /* the greatest, subtracted from MEASURE_VALUE_MAX */
} AttributeKind;

typedef struct Attribute {
    AttributeKind kind;
    float cost; /* in bits: how hard it is to read */
    Feature feature;
    int set, column;
    const struct Attribute *inner;
} Attribute;

typedef struct {
    const MaterialRows *material;
    const Engine *engine; /* of the invented terms */
    int set_count;
    TermSet *sets;
    int target_set_count, target_sets[TARGET_SETS_MAX]; /* the sets that targets come from */

    /* The first attribute is the constant 0. Those from `of_target` on depend on the target. */
    int count, of_target;
    Attribute *items;
} Attributes;

/* Lists the attributes that are invariant under the material's folding. Of those that are equal on
 * a sample of the rows, only the cheapest is kept. */
Attributes *attributes_choose(Arena *arena, const Dataset *dataset, const MaterialRows *material,
                              const Terms *measures, const InventedTerms *invented);

/* Is this a measure that differs once files and ranks are swapped, in rows that may be swapped? */
static inline bool attribute_is_turned(const MaterialRows *material, const Measure *measure)
{
    return material->folds_diagonal && measure->transposed != measure;
}

/* row_reader.c: computes the attributes of one row at a time, and each set only when it is needed.
 */

typedef struct {
    const Attributes *attributes;
    int side;       /* to move */
    SquareMap view; /* between the squares of a row and those of a state */
    Square row[ROW_PIECES_MAX + 1];
    State state;
    uint64_t clock, state_clock, *set_clocks; /* a part is up to date if it has the first clock */
    Bits *sets;
} RowReader;

RowReader *row_reader_open(Arena *arena, const Attributes *attributes);
void row_reader_go_to(RowReader *reader, size_t row);

/* The row as a position. */
const Word *row_reader_state(RowReader *reader);

/* Makes the set's next square the target, or returns false. `*cursor` must start at 0. */
bool row_reader_next_target(RowReader *reader, int set, int *cursor);

int row_reader_value(RowReader *reader, const Attribute *attribute);

#endif
