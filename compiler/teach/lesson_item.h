/* What the teacher labels: a position, or in a lesson about played moves, a puzzle, a whole game or
 * one move of a game. Each has a text of one line:
 *
 *     POSITION                          a position
 *     POSITION moves M1 M2 M3           a puzzle; of an even number, the first is the opponent's
 *     POSITION moves M1 M2 M3 *         a whole game
 *     POSITION moves M1 M2 { NAME } M3  the move before the comment */
#ifndef WYL_TEACH_LESSON_ITEM_H
#define WYL_TEACH_LESSON_ITEM_H

#include "runtime/arena.h"
#include "runtime/error_text.h"
#include "runtime/rules.h"

typedef enum { ITEM_POSITION, ITEM_PUZZLE, ITEM_GAME, ITEM_MOVE } ItemKind;

typedef struct {
    ItemKind kind;
    PlayedLine line;
    int first; /* the index of the first position at which the concept is asked */
} LessonItem;

static inline LessonItem item_of_state(const Word *state)
{
    return (LessonItem){ITEM_POSITION, .line = played_line_of_state(state)};
}

/* The concept is asked at every so many indexes, from `first` to item_last(). */
static inline int item_stride(const LessonItem *item)
{
    return item->kind == ITEM_PUZZLE ? 2 : 1;
}

static inline int item_last(const LessonItem *item)
{
    return item->kind == ITEM_MOVE ? item->first : item->line.move_count;
}

/* The line as far as its first null move, which is as far as the learner reads it. */
PlayedLine item_played_part(PlayedLine line);

LessonItem item_copy(Arena *arena, const Game *game, const LessonItem *item);

/* Reads the first line of a text that has moves. The rules need READ_PARTS. */
bool item_read_played(Arena *arena, const Rules *rules, const char *text, LessonItem *item,
                      ErrorText *error);

/* `name` goes in the comment that marks a move. */
const char *item_text(Arena *arena, const Rules *rules, const LessonItem *item, const char *name);

/* Items have one key if the same moves follow the same first position: for a single move, that move
 * and the next two. Earlier moves, notation and counters make no difference. */
uint64_t item_key(const Game *game, const LessonItem *item);

#endif
