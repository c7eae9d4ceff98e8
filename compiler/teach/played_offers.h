/* Active learning for a lesson about played moves. Its files may be large, so each offer reads them
 * again, until it finds the best kind of item. In order of preference:
 *
 *   1. The concept disagrees with the label that the file gives it.
 *   2. It has no label, and matches.
 *   3. It fails by one condition alone. */
#ifndef WYL_TEACH_PLAYED_OFFERS_H
#define WYL_TEACH_PLAYED_OFFERS_H

#include "compiler/motif/played_rows.h"
#include "compiler/support/hash_table.h"
#include "compiler/teach/labels.h"

typedef struct {
    const char *path;
    bool labelled; /* if so, in this way: */
    Labelling labelling;
} RowFile;

/* Set `name`, and leave the rest zeroed. */
typedef struct {
    const char *name; /* of the theme, or that marks a move */
    bool by_theme;
    Arena arena;
    int file_count;
    RowFile *files;
    HashTable offered; /* by item_key() */
} RowPool;

/* Adds a file, unless the pool has it. False after reporting one that cannot be read again. */
bool row_pool_add(RowPool *pool, RowFile file, const Host *host);

/* Are the items single moves? They are if the first labelled file has games, and no theme. */
bool row_pool_has_moves(const RowPool *pool, const Rules *rules);

typedef struct {
    const char *origin; /* NULL if nothing is in doubt */
    const char *reason;
    LessonItem item;
    int index; /* in its line, of the position that the reason is about; or -1 */
} RowOffer;

/* Chooses among the items that have been neither offered nor labelled by the teacher. The result
 * lives in the arena of the labels. False after reporting an error in a file. */
bool row_pool_choose(RowPool *pool, const Program *program, const Concept *concept,
                     const Labels *labels, RowOffer *offer);

/* The first index at which the concept holds of an item, or -1. */
int item_first_match(const Program *program, const Rules *rules, const Concept *concept,
                     const LessonItem *item);

#endif
