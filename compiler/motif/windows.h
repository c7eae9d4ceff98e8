/* The windows of a lesson's rows, numbered as the bits of a column; see rule_search.h. */
#ifndef WYL_MOTIF_WINDOWS_H
#define WYL_MOTIF_WINDOWS_H

#include "compiler/motif/condition.h"
#include "compiler/motif/played_rows.h"
#include "compiler/motif/rule_search.h"
#include "compiler/support/hash_table.h"

typedef struct {
    const PlayedRow *row; /* NULL for a bit that only fills its word */
    const PlayedLine *line;
    int first;                  /* the line's index of board 0, which may be negative */
    int side;                   /* that makes move 3 */
    int viewer;                 /* the side from which constants are seen */
    int boards[LAST_BOARD + 1]; /* numbers of distinct positions; -1 before the line's start */
} Window;

typedef struct {
    Arena *arena;
    const Game *game;
    RowGroup examples, others;
    int word_count;
    Window *items; /* WORD_BITS for each word */
    int state_count;
    const Word **states; /* by the numbers in Window.boards */
    HashTable *operands; /* the results of windows_operand */
} Windows;

typedef struct {
    int shift;       /* each window ends so many plies after its row's move, if the line does not */
    bool from_posed; /* constants are seen by the side to move in the posed position, and not by
                        the side that makes move 3 */
} WindowOptions;

/* The rows are reordered. */
Windows windows_lay_out(Arena *arena, const Game *game, PlayedRows examples, PlayedRows others,
                        WindowOptions options);

/* The square or piece in each window, or -1 where it has no such move or slot. `board` matters only
 * to the square of a piece. The array is made once, and lasts as long as the windows. */
const int16_t *windows_operand(const Windows *windows, const Operand *operand, int board);

#endif
