/* The windows of a lesson's rows, numbered as the bits of a column; see rule_search.h. */
#ifndef WYL_MOTIF_WINDOWS_H
#define WYL_MOTIF_WINDOWS_H

#include "compiler/motif/condition.h"
#include "compiler/motif/played_rows.h"
#include "compiler/motif/rule_search.h"

typedef struct {
    const PlayedRow *row;       /* NULL for a bit that only fills its word */
    int first;                  /* the line's index of board 0, which may be negative */
    int side;                   /* that makes move 3 */
    int boards[LAST_BOARD + 1]; /* numbers of distinct positions; -1 before the line's start */
} Window;

typedef struct {
    const Game *game;
    RowGroup examples, others;
    int word_count;
    Window *items; /* WORD_BITS for each word */
    int state_count;
    const Word **states; /* by the numbers in Window.boards */
} Windows;

/* `shift` moves each window so many plies on from its row's moves. Those that would then pass the
 * end of their line are left out. The rows are reordered. */
Windows windows_lay_out(Arena *arena, const Game *game, PlayedRows examples, PlayedRows others,
                        int shift);

/* The square on the board, or the piece; -1 if the window has no such move or slot. `board` matters
 * only to the square of a piece. */
int window_operand(const Windows *windows, const Window *window, const Operand *operand, int board);

#endif
