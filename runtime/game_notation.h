/* How a game's positions and moves are written. The syntax of FEN, SAN and PDN is built in; a
 * game's `notation` rules map it to the game's own pieces, slots, flags and counters. */
#ifndef WYL_RUNTIME_GAME_NOTATION_H
#define WYL_RUNTIME_GAME_NOTATION_H

#include "runtime/limits.h"

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#include "runtime/spelling.inc"

typedef enum { MOVES_AS_SQUARES, MOVES_AS_SAN, MOVES_AS_PDN } MoveStyle;

/* The index of the slot that holds each part of a move's text; -1 if the action has none. */
typedef struct {
    int piece, from, to, capture, promotion, set;
} Roles;

/* Plain data, with no pointer. */
typedef struct {
    /* For each action, the two slots that a Pattern specifies: (piece, to) in SAN, and otherwise
     * (from, to). A slot that the action lacks is -1, and matches any value. */
    int find_slots[ACTION_MAX][2];

    Spelling spelling;
    char letters[PIECE_MAX][2];   /* by piece and side; 0 for PDN's unlettered piece */
    uint16_t numbers[SQUARE_MAX]; /* PDN's, by square */
    int castling, en_passant;     /* FEN's flags, or -1 */

    MoveStyle style;
    Roles roles[ACTION_MAX];
    uint16_t origins[SQUARE_MAX]; /* each square's part of a key; see pattern.h */
    int unlettered, castler;      /* the pawn and the king of SAN; PIECE_NONE if there is none */
    int check;                    /* the note that SAN marks with `+`, or -1 */
    Name variant, game_type;      /* what the Variant and GameType tags must say, if not empty */
} Notation;

#endif
