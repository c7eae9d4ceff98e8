/* Relational terms, which say that one square lies at a given offset from another. They are written
 * as shortest paths over the board's own directions. A relation's table has 1 at a * files * ranks
 * + b where it holds of a and b. */
#ifndef WYL_FIT_RELATION_H
#define WYL_FIT_RELATION_H

#include "compiler/fit/glossary.h"

typedef struct {
    int files, ranks;
} Offset;

/* The offset that has this measure_offset_index. */
Offset relation_offset(const Game *game, int index);

/* The meaning of the relation that holds at any of these offsets. */
Meaning relation_meaning(const Game *game, const uint16_t *offsets, int count);

/* The name of the term for one offset, such as `south_2_squares`. Defines the term if it is new. */
const char *relation_name(Glossary *glossary, int offset);

/* `name(a, b)`, the head of a relation's definition. */
const Node *relation_head(Arena *arena, const char *name);

/* Such as `north_west`; "" for no offset. */
const char *relation_compass(Offset offset);

/* The table of a query of two squares; NULL unless it is made of steps and measures alone. */
const uint8_t *relation_of_query(Arena *arena, const Game *game, const Query *query);

#endif
