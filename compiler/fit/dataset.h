/* A dataset lists every position of a scope as a row, with its verdict. A row is a piece list: the
 * square of each piece, in the order that compiler/enumerate/space.h gives.
 *
 * Rows show the board as the side to move sees it, so the two colours share them unless the rules
 * ask which side is to move. They are also folded by symmetry: among the positions that the
 * concept's symmetries map onto one another, only those are kept that have one chosen piece, the
 * pivot, in the part of the board nearest to a1. */
#ifndef WYL_FIT_DATASET_H
#define WYL_FIT_DATASET_H

#include "compiler/enumerate/verdicts.h"

#define DATASET_SIZE_MAX 1.5e8 /* as Scope.size */

enum { ROW_PIECES_MAX = 32 };

typedef uint16_t Square;

/* The piece that a column of the rows is about. */
typedef struct {
    int plane; /* PLANE_OWN or PLANE_ENEMY */
    int piece;
    int ordinal; /* the number of identical pieces before it, which stand on lower squares */
} RowColumn;

/* A position with flags whose verdict differs from that of the same pieces without flags. */
typedef struct {
    const Word *state;
    uint32_t index; /* of its pieces, in the unfolded space */
} FlaggedException;

/* The positions in which the side to move has one set of pieces, and the other side another. */
typedef struct {
    const Game *game;
    int count;
    RowColumn columns[ROW_PIECES_MAX]; /* the mover's first; a row has a square for each */
    bool sides[2];                     /* which may be to move */

    bool folds_files, folds_ranks; /* the pivot is in the west half; in the south half */
    bool folds_diagonal;           /* and with both, its file is at most its rank */
    int pivot;                     /* the pivot's column */

    Space space;  /* of the colour that the rows were made from */
    Space folded; /* the same, with the pivot confined; this indexes the rows */

    size_t row_count, instance_count;
    Square *rows;
    bool *verdicts;
    int flagged_count;
    FlaggedException *flagged;
} MaterialRows;

typedef struct {
    Arena *arena;
    const Program *program;
    const Concept *concept;
    bool complete; /* the concept is false for any other material, and `flagged` omits nothing */
    int count;
    MaterialRows **materials;
} Dataset;

/* The whole dataset lives in the arena. */
Dataset *dataset_open(Arena *arena, const Program *program, const Concept *concept, bool complete);

/* The verdicts must have `valid`, and at most ROW_PIECES_MAX pieces. */
void dataset_add(Dataset *dataset, const Verdicts *verdicts);

/* Is the scope small enough for a dataset? */
bool dataset_admits(const Scope *scope, ErrorText *error);

/* Builds the dataset of such a scope. `complete` says that the concept is false outside it. */
const Dataset *dataset_take(Arena *arena, const Enumeration *enumeration, const Scope *scope,
                            bool complete);

size_t dataset_count_rows(const Dataset *dataset);

/* Estimates the instances for one colour before folding. Those on an axis count more than once. */
size_t dataset_count_instances(const Dataset *dataset);

static inline int material_rows_count_images(const MaterialRows *material)
{
    return 1 << (material->folds_files + material->folds_ranks + material->folds_diagonal);
}

static inline const Square *material_rows_row(const MaterialRows *material, size_t row)
{
    return material->rows + row * (size_t)material->count;
}

static inline uint32_t material_rows_index(const MaterialRows *material, const Square *row)
{
    return (uint32_t)space_list_index(&material->folded, row);
}

/* How many of the scope's positions a row stands for. */
int material_rows_count_positions(const MaterialRows *material, size_t row);

/* Such as `enemy_king`, or `own_man_2`. */
const char *material_rows_piece_name(Arena *arena, const MaterialRows *material, int column);

#endif
