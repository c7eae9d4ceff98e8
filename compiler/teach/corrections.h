/* Puts the teacher's answers among the rows of a lesson about played moves. They overrule the
 * labels of the lesson's own files, and are kept however many rows those have. */
#ifndef WYL_TEACH_CORRECTIONS_H
#define WYL_TEACH_CORRECTIONS_H

#include "compiler/motif/played_rows.h"

/* Reads a file with an item on each line (lesson_item.h), after played_rows_limit(). False after
 * a message. */
bool corrections_apply(PlayedRowReader *reader, const char *path, bool are_examples);

#endif
