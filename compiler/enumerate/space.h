/* The position index. A space numbers the positions of one material with one side to move, with no
 * flags and every counter at 0.
 *
 * An index is a mixed-radix number with a digit for each kind of piece that a side has. The most
 * valuable kind leads, and the mover's pieces come before the other side's. A square's "place" is
 * its number among the squares that are played on. The digit of one piece is its place. That of n
 * identical pieces on places p1 < p2 < ... is C(p1, 1) + C(p2, 2) + ... (the combinatorial number
 * system), so no position is counted twice. An index that puts two pieces on one square is unused.
 *
 * A space can be folded by symmetry: one piece is confined to a region, and its places count only
 * the squares of that region. */
#ifndef WYL_ENUMERATE_SPACE_H
#define WYL_ENUMERATE_SPACE_H

#include "compiler/front/material.h"
#include "compiler/support/parallel_for.h"
#include "runtime/rules_source.h"
#include "runtime/state.h"

typedef struct {
    int plane; /* PLANE_OWN or PLANE_ENEMY */
    int piece, count;
    uint64_t ways;   /* how many values the digit has */
    uint64_t stride; /* the digit's weight in the index */
    int first;       /* where its pieces begin in a piece list */
    bool folded;     /* its piece is confined to the region */
} Digit;

typedef struct {
    const Game *game;
    Material material;
    int side;      /* to move */
    uint64_t size; /* every index is less */
    int digit_count;
    Digit digits[2 * PIECE_MAX];
    int place_count;
    uint16_t squares[SQUARE_MAX];   /* by place */
    uint16_t region[SQUARE_MAX];    /* the same for the folded digit */
    uint16_t places[2][SQUARE_MAX]; /* by Digit.folded, and then by square */
} Space;

/* A map of the board onto itself. */
typedef struct {
    uint16_t of[SQUARE_MAX];
} SquareMap;

SquareMap space_map(const Game *game, Transform transform);

/* C(places, count), and the size of a material's space. Both are exact below 2^53. */
double space_ways(int places, int count);
double space_size(const Game *game, const Material *material);

/* The size must be less than 2^53. */
void space_open(Space *space, const Game *game, const Material *material, int side);

/* Confines the piece at this position of a piece list, which must be the only one of its digit, to
 * a region. Only positions that have it there may then be indexed. A space is folded at most once.
 */
void space_fold(Space *space, int piece, const Bits *region);

/* False if the index is unused. The state may still break the game's `valid` rules. */
bool space_state(const Space *space, uint64_t index, Word *state);

/* Finds the states of neighbouring indices, which differ only in their last digit, without placing
 * the other pieces again. Set `space`, and leave the rest zeroed. */
typedef struct {
    const Space *space;
    uint64_t first, count; /* the indices that share `leading` */
    bool used;
    State leading; /* the pieces of all digits but the last */
} SpaceCursor;

/* As space_state. */
bool space_cursor_state(SpaceCursor *cursor, uint64_t index, Word *state);

/* Adds the pieces of one digit to a state. False if one of their squares is taken. */
bool space_put(const Space *space, int digit, uint64_t value, Word *state);

/* Does the state have exactly the pieces of this space? */
bool space_holds(const Space *space, const Word *state);

/* The index of a state's image under `map`, or of the state itself if that is NULL. Only the
 * squares of the mover's and the other side's pieces count, so with the view as `map` this also
 * swaps the colours. */
uint64_t space_index(const Space *space, const Word *state, const SquareMap *map);
uint64_t space_digit(const Space *space, int digit, const Word *state, const SquareMap *map);

/* The index of a piece list. That is the squares of the mover's pieces and then the other side's,
 * each in the order of their digits, with identical pieces in ascending order. */
uint64_t space_list_index(const Space *space, const uint16_t *squares);

/* What a piece on this square adds to its digit, if `ordinal` identical pieces are below it. */
uint64_t space_term(const Space *space, const Digit *digit, int ordinal, int square);

/* Runs a loop whose task is a verb, such as "checking". Its progress also names the space. */
bool space_parallel_for(const Space *space, ParallelLoop loop);

static inline bool space_is_taken(const Space *space, int square, const Word *state)
{
    return words_have(state, square) || words_have(state + space->game->set_words, square);
}

/* Puts a piece of this digit on an empty square, or takes it off again. */
static inline void space_toggle(const Space *space, const Digit *digit, int square, Word *state)
{
    const Game *game = space->game;
    Word *words = state + square / WORD_BITS, bit = (Word)1 << ((unsigned)square % WORD_BITS);
    words[(ptrdiff_t)digit->plane * game->set_words] ^= bit;
    if (game_piece_planes(game))
        words[(ptrdiff_t)game_piece_plane(digit->piece) * game->set_words] ^= bit;
}

/* flagged.c: lists the positions that have a space's pieces and also some flags, such as castling
 * rights. */

enum { FLAGGED_AT_ONCE_MAX = 8 };

/* Zeroed, it is empty. */
typedef struct {
    size_t count, capacity;
    Word *states; /* one after another, in order of index */
} FlaggedList;

typedef struct {
    const Space *space;
    RulesSource rules;
    int threads;
    bool (*keep)(const void *context, const Rules *rules, const Word *state); /* NULL keeps all */
    const void *context;
    const Host *host;
} FlagSearch;

/* Lists the valid positions with a flag. False if more than FLAGGED_AT_ONCE_MAX flags can be set in
 * one position. Either way, release `states` with free(). */
bool flagged_find(FlaggedList *flagged, FlagSearch search);

void flagged_add(FlaggedList *flagged, const Game *game, const Word *state);

bool state_has_flags(const Game *game, const Word *state);

/* The index of a state in the list, whatever its counters; or the list's length. */
size_t flagged_index(const FlaggedList *flagged, const Space *space, const Word *state);

#endif
