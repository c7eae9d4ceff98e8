/* The description of a game: its board, its names, and the layout of its states. How it is played
 * is in runtime/rules.h. A Game holds no pointers, so it can be copied into a built program byte
 * for byte.
 *
 * A square is `rank * files + file`, counted from the first side's near left corner:
 *
 *     6 7 8     a3 b3 c3
 *     3 4 5     a2 b2 c2
 *     0 1 2     a1 b1 c1
 *
 * A state (a position) is an array of `state_words` 64-bit words. It starts with bitboards, called
 * planes, of `set_words` words each, in which bit n is square n:
 *
 *     own, enemy    the pieces of the side to move, and of the other side
 *     pieces        one for each kind of piece; none if the game has only one kind
 *     flags         one for each flag, such as the castling rights
 *
 * Then come one word for the side to move (0 or 1), and the counters. A per-side counter takes two
 * words, of which the first belongs to the side to move. A hand is such a counter for each kind of
 * piece that it can hold. */
#ifndef WYL_RUNTIME_GAME_H
#define WYL_RUNTIME_GAME_H

#include "runtime/bits.h"
#include "runtime/diagram.h"
#include "runtime/game_notation.h"

/* The piece of an empty square. Real pieces count from 1. */
enum { PIECE_NONE = 0 };

enum { PLANE_OWN, PLANE_ENEMY, PLANE_FIRST_PIECE };

/* The type of a variable or a slot. */
typedef enum {
    SORT_SQUARE,
    SORT_PIECE,
    SORT_DIRECTION,
    SORT_SQUARES /* a slot that holds a set; no variable of a concept has this sort */
} Sort;

/* A geometric symmetry of the board. Each is its own inverse. */
typedef enum {
    TRANSFORM_SAME,
    TRANSFORM_FLIP_RANKS,
    TRANSFORM_FLIP_FILES,
    TRANSFORM_HALF_TURN,
    TRANSFORM_TRANSPOSE,
    TRANSFORM_ANTITRANSPOSE
} Transform;

typedef struct {
    Name name;
    int files, ranks; /* one step, as the first side sees it */
} Direction;

typedef struct {
    Name name;
    Sort sort;
} Slot;

/* The name and parameters (slots) of an action, which is a kind of move, or of a note. At most one
 * slot holds a set. */
typedef struct {
    Name name;
    int slot_count;
    Slot slots[SLOT_MAX];
} Signature;

typedef struct {
    Name name;
    bool per_side;
    int word;  /* its index in a state; the value is a signed 64-bit number */
    int piece; /* the kind of piece in hand that it counts; PIECE_NONE for any other counter */
} Counter;

typedef struct Game {
    Name name;
    int files, ranks;
    Bits squares; /* the playable squares */
    int set_words, state_words;

    Name sides[2];  /* sides[0] moves first */
    Transform view; /* maps the first side's view of the board to the second's */

    int piece_count; /* including PIECE_NONE */
    Name pieces[PIECE_MAX];
    int worth[PIECE_MAX];

    int direction_count; /* the set of directions is closed under `view` */
    Direction directions[DIRECTION_MAX];

    int flag_count, counter_count, action_count, note_count, goal_count, validity_rule_count;
    Name flags[FLAG_MAX];
    Counter counters[COUNTER_MAX];
    Signature actions[ACTION_MAX];
    Signature notes[NOTE_MAX];
    Name goals[GOAL_MAX]; /* from the worst for the side to move */
    int gains[GOAL_MAX];  /* the net material loss that a gain goal requires; otherwise 0 */
    bool has_win;         /* it has an ending that the side to move has won */
    char validity_rules[VALIDITY_RULE_MAX][MESSAGE_MAX]; /* the message of each `valid` rule */

    char start[POSITION_TEXT_MAX]; /* the initial position, as text */
    Notation notation;
    Diagram diagram;
} Game;

/* Computes `set_words`, `state_words` and each counter's `word` from the other fields. */
void game_compute_layout(Game *game);

static inline int game_piece_planes(const Game *game)
{
    return game->piece_count > 2 ? game->piece_count - 1 : 0;
}

/* Only for a game that has piece planes. */
static inline int game_piece_plane(int piece)
{
    return PLANE_FIRST_PIECE + piece - 1;
}

static inline int game_flag_plane(const Game *game, int flag)
{
    return PLANE_FIRST_PIECE + game_piece_planes(game) + flag;
}

static inline int game_plane_count(const Game *game)
{
    return game_flag_plane(game, game->flag_count);
}

/* The first word of a flag's plane. The flags end at game_side_word. */
static inline int game_flag_word(const Game *game, int flag)
{
    return game_flag_plane(game, flag) * game->set_words;
}

static inline int game_side_word(const Game *game)
{
    return game_plane_count(game) * game->set_words;
}

/* The index of the counter for this kind of piece in hand, or -1 if a hand cannot hold it. */
int game_hand(const Game *game, int piece);
bool game_has_hands(const Game *game);

/* The square that is `files` and `ranks` away, or -1 if that is not playable. */
int game_offset(const Game *game, int square, int files, int ranks);

/* The image of a square, piece or direction; -1 for a direction whose image is not declared. */
int game_transform(const Game *game, Transform transform, Sort sort, int value);
void game_transform_step(Transform transform, int *files, int *ranks);

/* Converts between a value as `side` sees it and its absolute value, in either direction. */
int game_seen_by(const Game *game, int side, Sort sort, int value);
Bits game_set_seen_by(const Game *game, int side, Sort sort, const Bits *values);

/* Every value of a sort. The pieces include PIECE_NONE. */
Bits game_values(const Game *game, Sort sort);

#endif
