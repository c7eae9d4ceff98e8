/* The positions of a match's line, as the page of matches needs them. Each is an object with:
 *
 *     position      as text
 *     side, number  who is to move, and the number of that move
 *     board         a character for each square: `.`, or FIRST_CODE plus svg_piece()
 *     promoted      the squares of the pieces that FEN marks as promoted, if there are any
 *     hands         the count at each place of the hands, if the game has them
 *     move, moved   the move that led here and its two places, except in the first frame
 *     keys          the squares of the pieces that the tactic is about
 *     strokes       the [class, path] of each stroke of the notes and of the next move
 *
 * A frame from which the solver makes a move of the line also has:
 *
 *     legal         `from,to,text` for each legal move, with spaces between them
 *     alternatives  the texts of the moves that win at once, or that start another proof */
#ifndef WYL_EXPLAIN_PAGE_FRAMES_H
#define WYL_EXPLAIN_PAGE_FRAMES_H

#include "compiler/explain/variation.h"
#include "runtime/read/read.h"

#include <jansson.h>

enum { FIRST_CODE = 'A' };

/* `variation` may be NULL. `solver` is the side that the tactic wins for. */
json_t *page_frames(const Rules *rules, const RecordPosition *start, const Variation *variation,
                    int solver);

#endif
