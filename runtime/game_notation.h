/* How a game's positions and moves are written. The syntax of each format is built in; a
 * game's `notation` rules map it to the game's own pieces, slots, flags and counters. */
#ifndef WYL_RUNTIME_GAME_NOTATION_H
#define WYL_RUNTIME_GAME_NOTATION_H

#include "runtime/limits.h"

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#include "runtime/spelling.inc"

typedef enum { MOVES_AS_SQUARES, MOVES_AS_SAN, MOVES_AS_PDN, MOVES_AS_UCI, MOVES_AS_USI } MoveStyle;

typedef char PieceSymbol[3];

enum { TAG_VALUES_MAX = 8, ALPHABET = 26 };

/* The values that a tag may have. The first is the one that is written; it is empty if there are
 * none. */
typedef struct {
    int count;
    Name values[TAG_VALUES_MAX];
} TagValues;

/* The index of the slot that holds each part of a move's text; -1 if the action has none. */
typedef struct {
    int piece, from, to, capture, promotion, set;
} Roles;

/* Plain data, with no pointer. */
typedef struct {
    /* For each action, the two slots that a Pattern specifies: (piece, to) in SAN and for a drop in
     * UCI and USI, and otherwise (from, to). A slot that the action lacks is -1, and matches any
     * value. */
    int find_slots[ACTION_MAX][2];

    Spelling spelling;
    PieceSymbol symbols[PIECE_MAX][2];  /* by piece and side; empty for PDN's unlettered piece */
    uint16_t numbers[SQUARE_MAX];       /* PDN's, by square */
    int castling, en_passant, promoted; /* FEN's flags, or -1 */

    MoveStyle style;
    Roles roles[ACTION_MAX];
    uint16_t origins[SQUARE_MAX]; /* each square's part of a key; see pattern.h */
    bool has_origins, has_drops;  /* some action has both squares; some has only a target */
    int unlettered, castler;      /* the pawn and the king of SAN; PIECE_NONE if there is none */
    int castling_rook;            /* if not PIECE_NONE, castling is a move onto this piece */
    int check;                    /* the note that SAN marks with `+`, or -1 */
    int omitted;                  /* the pass that a record leaves out where it is forced, or -1 */
    bool run_together;            /* moves need no space between them */

    bool san, csa, wxf;                     /* the game reads these formats, whatever its style */
    uint8_t csa_pieces[ALPHABET][ALPHABET]; /* by the two letters of a code */
    Name wxf_names[PIECE_MAX];              /* each UTF-8 character is a name of the piece */
    TagValues variants, game_types;
} Notation;

#endif
