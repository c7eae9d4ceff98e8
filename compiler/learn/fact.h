/* What a line may ask beyond the thesis's constants and shared variables: that a slot lie in a set
 * or a region, that two slots differ, that a note have some answer after a move, or that one of the
 * game's terms have some value. A fact is about one path through a tree, up to some ply. */
#ifndef WYL_LEARN_FACT_H
#define WYL_LEARN_FACT_H

#include "compiler/learn/envision.h"

enum { SORTS = SORT_SQUARES }; /* of single values */

/* A slot of one of a line's moves. The first move is ply 1. */
typedef struct {
    int ply, slot;
} Cell;

typedef enum {
    FACT_AMONG,    /* the cell is one of `values` */
    FACT_SAME,     /* two cells agree */
    FACT_DIFFER,   /* or they do not */
    FACT_NOTE,     /* note `index` has an answer. Its `slot`, unless that is -1, agrees with the
                      cell, or where there is no cell is one of `values` */
    FACT_AT_LEAST, /* term `index`, of the cells, is at least `bound`; a query is 1 or 0 */
    FACT_AT_MOST
} FactKind;

typedef struct {
    FactKind kind;
    int ply, left; /* it is asked after so many moves, with so many to come */
    int index, slot, bound;
    int cell_count;
    Cell cells[TERM_PARAMETER_MAX];
    const Bits *values; /* as the side to move at the root sees them */
    double cost;        /* of saying it, in bits */
} Fact;

typedef struct {
    int count;
    Fact *items;
} Facts;

/* The aim and the actions of a line. */
typedef struct {
    Aim aim;
    int actions[LESSON_DEPTH_MAX + 1]; /* by ply; -1 for a move of any action */
} Frame;

static inline bool frame_is_losers(const Frame *frame, int ply)
{
    return ply > 0 && (frame->aim.depth - ply) % 2 == 1;
}

/* Does a branch that makes this ply lead on, by the frame's action? */
static inline bool frame_takes(const Frame *frame, int ply, const Branch *branch)
{
    return branch->next && (frame->actions[ply] < 0 || frame->actions[ply] == branch->move.action);
}

/* Plays the moves of a path, and answers for its facts. */
typedef struct {
    const Game *game;
    RulesSource rules, terms;          /* with INTERPRETER_PARTS, and with PART_TERMS */
    uint16_t seen[2][SORTS][BITS_MAX]; /* each value as each side sees it */
    int side;                          /* to move at the root */
    const Move *moves[LESSON_DEPTH_MAX + 1];
    State states[LESSON_DEPTH_MAX + 1];

    /* What was last worked out since the path changed. Facts that share it come in runs. */
    const Fact *last;
    int64_t value;
    MoveList answers;
} Path;

Path *path_open(Arena *arena, const Game *game, RulesSource rules, RulesSource terms);
void path_close(Path *path);

void path_begin(Path *path, const Word *root);
/* Makes a move the path's `ply`th, in place of whatever followed. */
void path_play(Path *path, int ply, const Move *move);

/* The value of a fact's term. The path must reach its ply. */
int64_t fact_measure(const Fact *fact, Path *path);
bool fact_holds(const Fact *fact, Path *path);

/* Is one the other, or the other moved to a different ply? */
bool fact_echoes(const Fact *a, const Fact *b);

/* The tree of `root` as far as it keeps to the frame and the facts; NULL if the root fails. */
const Tree *fact_prune(Arena *arena, Path *path, const Frame *frame, Facts facts, const Word *root,
                       const Tree *tree);

#endif
