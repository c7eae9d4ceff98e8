/* What the text of a learned concept shares with the account that is given of it. */
#ifndef WYL_LEARN_TEXT_H
#define WYL_LEARN_TEXT_H

#include "compiler/learn/learn.h"

typedef struct {
    Arena *arena;
    const Lesson *lesson;
    const Game *game;
    const LearnedLine *line;
    const Draft *draft;
    const char *names[DRAFT_COLUMN_MAX]; /* of the leaders that need a variable */
} Writer;

const Writer *text_writer(Arena *arena, const Lesson *lesson, const LearnedLine *line);

/* One of the line's facts, with the line's own variables. */
const char *text_fact(const Writer *writer, const Fact *fact);

const char *text_slot_name(const Draft *draft, int column);

/* Has a column a constant that the rules do not plainly give it anyway? */
bool text_has_constant(const Domain *domain, const Draft *draft, int column);

/* A list that goes on to further lines, under its first item, rather than grow too wide. */
typedef struct {
    FILE *out;
    const char *opening; /* printed before the first item, if there is one */
    int count, width;
} TextList;

void text_list_add(TextList *list, const char *item);

#endif
