/* A census: every position of a scope as a row of squares, with its verdict. It is what a method is
 * fitted to.
 *
 * Rows are as the side to move sees the board, so where the rules never ask who is playing, the two
 * colours share them. They are also folded: of the positions that the concept's symmetries map onto
 * one another, only those are kept whose anchor, one chosen piece, is nearest to a1. */
#ifndef WYL_COMPACT_CENSUS_H
#define WYL_COMPACT_CENSUS_H

#include "compiler/scope/verdicts.h"

#define CENSUS_SIZE_MAX 1.5e8 /* as Extent.size */

enum { LINEUP_MAX = 32 };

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
    Role roles[LINEUP_MAX]; /* the mover's first; a row has a square for each */
    bool sides[2];          /* which may be to move */

    bool folds_files, folds_ranks; /* the anchor is in the west half; in the south half */
    bool folds_diagonal;           /* and with both, its file is at most its rank */
    int anchor;

    Space space; /* of the colour that it was made from */

    size_t row_count, instance_count;
    Square *rows;
    bool *verdicts;
    int flagged_count;
    Flagged *flagged;
} Lineup;

typedef struct {
    Arena *arena;
    const Program *program;
    const Concept *concept;
    bool complete; /* the concept is false of all other pieces, and `flagged` lists all there are */
    int count;
    Lineup **lineups;
} Census;

/* All of a census lies in the arena. */
Census *census_open(Arena *arena, const Program *program, const Concept *concept, bool complete);

/* The verdicts must have `valid`, and at most LINEUP_MAX pieces. */
void census_add(Census *census, const Verdicts *verdicts);

/* The census of a whole extent that it admits. `complete` says that the concept is false outside
 * that.
 */
bool census_admits(const Extent *extent, Cause *cause);
const Census *census_take(Arena *arena, const Survey *survey, const Extent *extent, bool complete);

size_t census_count_rows(const Census *census);

/* Unfolded, for one colour. One on a line of folding counts more than once. */
size_t census_count_instances(const Census *census);

static inline int lineup_count_images(const Lineup *lineup)
{
    return 1 << (lineup->folds_files + lineup->folds_ranks + lineup->folds_diagonal);
}

static inline const Square *lineup_row(const Lineup *lineup, size_t row)
{
    return lineup->rows + row * (size_t)lineup->count;
}

/* Is this where the anchor may stand in a folded row? */
bool lineup_anchors(const Lineup *lineup, int square);

/* Such as `enemy_king`, or `own_man_2`. */
const char *lineup_role_name(Arena *arena, const Lineup *lineup, int role);

#endif
