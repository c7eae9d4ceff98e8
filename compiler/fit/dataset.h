/* A dataset: every position of a scope as a row of squares, with its verdict. It is what a method
 * is fitted to.
 *
 * Rows are as the side to move sees the board, so where the rules never ask who is playing, the two
 * colours share them. They are also folded: of the positions that the concept's symmetries map onto
 * one another, only those are kept whose anchor, one chosen piece, is nearest to a1. */
#ifndef WYL_FIT_DATASET_H
#define WYL_FIT_DATASET_H

#include "compiler/enumerate/verdicts.h"
#include "runtime/error_text.h"

#define DATASET_SIZE_MAX 1.5e8 /* as Scope.size */

enum { MATERIAL_ROWS_MAX = 32 };

typedef uint16_t Square;

typedef struct {
    int plane; /* PLANE_OWN or PLANE_ENEMY */
    int piece;
    int twin; /* how many like pieces come before it; they stand on lower squares */
} Role;

/* A position with flags whose verdict is not that of the same pieces without them. */
typedef struct {
    const Word *state;
    uint32_t index; /* of its squares, not folded */
} Flagged;

/* The positions in which the side to move has one set of pieces, and the other side another. */
typedef struct {
    const Game *game;
    int count;
    Role roles[MATERIAL_ROWS_MAX]; /* the mover's first; a row has a square for each */
    bool sides[2];                 /* which may be to move */

    bool folds_files, folds_ranks; /* the anchor is in the west half; in the south half */
    bool folds_diagonal;           /* and with both, its file is at most its rank */
    int anchor;

    Space space; /* of the colour that it was made from */

    size_t row_count, instance_count;
    Square *rows;
    bool *verdicts;
    int flagged_count;
    Flagged *flagged;
} MaterialRows;

typedef struct {
    Arena *arena;
    const Program *program;
    const Concept *concept;
    bool complete; /* the concept is false of all other pieces, and `flagged` lists all there are */
    int count;
    MaterialRows **materials;
} Dataset;

/* All of a dataset lies in the arena. */
Dataset *dataset_open(Arena *arena, const Program *program, const Concept *concept, bool complete);

/* The verdicts must have `valid`, and at most MATERIAL_ROWS_MAX pieces. */
void dataset_add(Dataset *dataset, const Verdicts *verdicts);

/* The dataset of a whole scope that it admits. `complete` says that the concept is false outside
 * that.
 */
bool dataset_admits(const Scope *scope, ErrorText *cause);
const Dataset *dataset_take(Arena *arena, const Enumeration *enumeration, const Scope *scope,
                            bool complete);

size_t dataset_count_rows(const Dataset *dataset);

/* Unfolded, for one colour. One on a line of folding counts more than once. */
size_t dataset_count_instances(const Dataset *dataset);

static inline int material_rows_count_images(const MaterialRows *material_rows)
{
    return 1 << (material_rows->folds_files + material_rows->folds_ranks +
                 material_rows->folds_diagonal);
}

static inline const Square *material_rows_row(const MaterialRows *material_rows, size_t row)
{
    return material_rows->rows + row * (size_t)material_rows->count;
}

/* Is this where the anchor may stand in a folded row? */
bool material_rows_anchors(const MaterialRows *material_rows, int square);

/* Such as `enemy_king`, or `own_man_2`. */
const char *material_rows_role_name(Arena *arena, const MaterialRows *material_rows, int role);

#endif
