/* The conditions that a motif is made of. Each is about a window: four consecutive moves of a
 * played line and the five boards around them. Move 3 is by the side whose motif it is.
 *
 *     board 0   move 0   board 1   move 1   board 2   move 2   board 3   move 3   board 4
 *
 * `own` means the side to move on the condition's board. Constant squares and directions are as the
 * side that makes move 3 sees them. */
#ifndef WYL_MOTIF_CONDITION_H
#define WYL_MOTIF_CONDITION_H

#include "compiler/motif/invented_terms.h"

enum { WINDOW_MOVES = 4, LAST_MOVE = WINDOW_MOVES - 1, LAST_BOARD = WINDOW_MOVES };

/* A slot name that one or more actions have. */
typedef struct {
    const char *name;
    Sort sort;
    bool is_origin, is_destination, is_capture;
    int index[ACTION_MAX]; /* in each action, or -1 */
} SharedSlot;

/* A square or a piece that a window singles out. */
typedef struct {
    const SharedSlot *slot; /* of `move`; or NULL for the square of a side's one `piece` */
    int move;
    int piece;
    bool of_mover; /* that side makes move 3 */
    float cost;
} Operand;

static inline Sort operand_sort(const Operand *operand)
{
    return operand->slot ? operand->slot->sort : SORT_SQUARE;
}

/* What relates a square to a set of squares. */
typedef struct {
    enum {
        RELATION_SELF,
        RELATION_TERM,
        RELATION_STEP,
        RELATION_RANK,
        RELATION_FILE,
        RELATION_LEFT, /* all the files on one side */
        RELATION_RIGHT
    } kind;
    const SetTerm *term;
    Bits directions;
    const Bits *table; /* for a constant relation: by the mover's side, and then by square */
    float cost;
} SquareRelation;

/* What stands on a square: one of some kinds of piece of one owner, or with `negated` anything
 * else. With OWNER_ANY, `pieces` may hold PIECE_NONE. */
typedef struct {
    Owner owner;
    Bits pieces;
    bool negated;
    float cost;
} Occupancy;

/* A property of a square: a term's, or else to lie in a region. */
typedef struct {
    const SetTerm *term;
    bool negated;
    Bits region;
    const char *region_name; /* or NULL */
    float cost;
} SquareProperty;

/* Pieces or squares that an operand may be limited to. */
typedef struct {
    Bits values;
    float cost;
} ValueSet;

typedef enum {
    CONDITION_COUNT, /* at least `number` squares that `relation` gives for `a` (or any squares, if
                        that is NULL) have `occupancy` and `property`, which may be NULL */
    CONDITION_RELATED, /* `relation` gives `b` for `a` */
    CONDITION_BETWEEN, /* `c` lies between `a` and `b`; with `number`, it may also be `b` */
    CONDITION_VALUE,   /* `a` is one of `values` */
    CONDITION_WORTH,   /* the piece `a` is worth more than the piece `b` */
    CONDITION_FACT,   /* the game's fact `index`, of `a` if it has a parameter, is at least `number`
                       */
    CONDITION_ACTION, /* the move before the board is of action `number` */
    CONDITION_GAIN,   /* the mover has gained at least `number` over the last `plies` plies, or for
                         0 since the posed position */
    CONDITION_GOAL,   /* the side to move is in goal `number` */
    CONDITION_POSED,  /* the board is the posed position */
    CONDITION_ENDED   /* the line ends at the board */
} ConditionKind;

typedef struct {
    ConditionKind kind;
    int board;
    bool negated;
    const Operand *a, *b, *c;
    const SquareRelation *relation;
    const Occupancy *occupancy;
    const SquareProperty *property;
    const Bits *values;
    int number, plies, index;
    int ahead; /* a gain, a goal or the end is so many plies after the last board */
} MotifCondition;

enum { AHEAD_MAX = 8, LINE_END = -1 }; /* values of `ahead` */

/* Does the occupancy admit this piece of this owner? An empty square has OWNER_ANY. */
bool occupancy_admits(const Occupancy *occupancy, Owner owner, int piece);

/* The squares that a relation gives for one, in a position whose constants `viewer` sees. */
Bits relation_squares(const Rules *rules, const SquareRelation *relation, const Word *state,
                      int viewer, int square);

/* The square of an operand that is no slot, in the position of this board. */
int operand_square(const Game *game, const Operand *operand, const Word *state, int board);

/* Tests a condition of one of the kinds up to CONDITION_FACT, on the position of its board.
 * `operands` has the values of `a`, `b` and `c`, and `viewer` is the side that sees the constants.
 */
bool condition_holds(const InventedTerms *terms, const MotifCondition *condition, const Word *state,
                     int viewer, const int *operands);

/* Its board; or if it is about slots alone, the board after the last move that it speaks of. */
int condition_earliest_board(const MotifCondition *condition);

/* Does it speak of a move that is made after its board? */
bool condition_looks_ahead(const MotifCondition *condition);

/* The earliest move of the window that the condition needs. */
static inline int condition_first_move(const MotifCondition *condition)
{
    int first = condition->board - condition->plies - (condition->kind == CONDITION_ACTION);
    const Operand *references[] = {condition->a, condition->b, condition->c};
    for (int i = 0; i < 3; i++)
        if (references[i] && references[i]->slot && references[i]->move < first)
            first = references[i]->move;
    return first < LAST_MOVE ? first : LAST_MOVE;
}

/* Is the side that makes move 3 to move on this board? */
static inline bool mover_is_own(int board)
{
    return (LAST_MOVE - board) % 2 == 0;
}

#endif
