/* Reads CSA, the format of the Computer Shogi Association, versions 2 to 3.0. A game becomes a
 * record with an SFEN start and USI moves, so the rest of wyl need not know the format. The text
 * must be padded; see runtime/read/bytes.h. */
#ifndef WYL_RUNTIME_READ_CSA_H
#define WYL_RUNTIME_READ_CSA_H

#include "runtime/read/record.h"

typedef struct {
    const char *at; /* where it starts in the input */
    bool is_game;   /* otherwise it is only an error */
    bool has_record;
    Record record;
    const Pattern *patterns;
    const char *error_at; /* NULL for a well-formed game */
    ErrorText error;
} CsaGame;

/* The working memory of one thread, for a game with `notation csa`. */
typedef struct CsaReader CsaReader;

CsaReader *csa_open(const Game *game);
void csa_close(CsaReader *reader);

/* Reads the game at or after `*at`, and steps past it. The result lasts until the next call, and is
 * NULL where no game is left. */
const CsaGame *csa_next(CsaReader *reader, const char **at, const char *end);

/* Is this line certainly CSA: a version, a start position or a move? */
bool csa_is_typical_line(Slice line);

/* The length of the whole games at the start of a text that breaks off; or 0. */
size_t csa_cut(Slice text);

/* Up to where the next game starts, in a text that starts in the middle of one; or 0. */
size_t csa_cut_first(Slice text);

/* csa_board.c: the start position, and the pieces as the moves change them. CSA names the piece
 * that arrives, so only the board can tell whether a move promotes. */

enum { CSA_SQUARES = 81, CSA_MOVE_LENGTH = 7 };

typedef struct {
    uint8_t squares[CSA_SQUARES]; /* twice the piece, plus its side; 0 if empty */
    uint8_t hands[2][PIECE_MAX];
    uint8_t side;
} CsaBoard;

CsaBoard csa_initial_board(const Game *game);

/* Applies a statement that starts with `P`. False if it is malformed. */
bool csa_set_up(const Game *game, const CsaBoard *initial, CsaBoard *board, Slice statement);

void csa_board_state(const Game *game, const CsaBoard *board, Word *state);

/* Makes a move such as `+7776FU` on the squares, and writes it in USI. Returns that length, or 0 if
 * the move is malformed or names the wrong side or piece. It does not check the rules. */
size_t csa_translate_move(const Game *game, CsaBoard *board, Slice move, char *usi,
                          Pattern *pattern);

#endif
