/* The file that a lesson is written to. If it is there already, the lesson replaces only the rule
 * of the concept that it extends, and adds to its examples; all else stays byte for byte. */
#ifndef WYL_LEARN_WORKBOOK_H
#define WYL_LEARN_WORKBOOK_H

#include "compiler/learn/learn.h"

typedef struct {
    const char *path;       /* NULL for standard output */
    const Program *program; /* what the file holds; NULL if there is none yet */
    const Source *source;   /* and its text */
    const Concept *concept; /* the one that the lesson extends, or NULL */
    const char *uses;       /* the `use` lines that it lacks */
} Workbook;

/* Loads the file, if there is one. False after a message, if it is faulty or if the lesson would
 * replace a concept that was not learned. */
bool workbook_open(Arena *arena, Workbook *book, const char *path, const char *name, FILE *errors);

/* Adds a `use` of a built-in game or concept, or of a file that is named from the working folder.
 */
void workbook_use(Arena *arena, Workbook *book, const char *name);

/* The whole text of the file, with the lesson in it. */
const Source *workbook_compose(Arena *arena, const Workbook *book, const Lesson *lesson,
                               const Learned *learned);

/* The program's concept of this name, or NULL. The program may be NULL. */
const Concept *workbook_find(const Program *program, const char *name);

#endif
