/* The file that a lesson is written to. If it is there already, the lesson replaces only the rule
 * of the concept that it extends and its provenance, and adds to its examples. Comments inside the
 * rule are kept, and all else stays byte for byte. */
#ifndef WYL_LEARN_CONCEPT_FILE_H
#define WYL_LEARN_CONCEPT_FILE_H

#include "compiler/learn/learn.h"
#include "compiler/learn/provenance.h"
#include "runtime/host.h"

typedef struct {
    const char *path;       /* NULL for standard output */
    const Program *program; /* what the file holds; NULL if it is new, or does not load */
    const Source *source;   /* its text, or NULL */
    const Concept *concept; /* the one that the lesson extends, or NULL */
    const char *uses;       /* the `use` lines that it lacks */
    Provenance provenance;  /* of that concept */
} ConceptFile;

/* Loads the file, if it exists. Returns false after reporting its errors. A learned rule that does
 * not fit the game any more is not an error: its concept then has only text and positions. With
 * `force` the same goes for any rule, and a file with other errors counts as new. */
bool concept_file_open(Arena *arena, ConceptFile *file, const char *path, const char *name,
                       bool force, const Host *host);

/* Adds a `use` line for a built-in name, or for a path relative to the working folder. */
void concept_file_use(Arena *arena, ConceptFile *file, const char *name);

/* That line, for a new file at `path`, or for NULL in the working folder. */
const char *concept_file_use_line(Arena *arena, const char *path, const char *name);

/* The whole text of the file, with the lesson in it. Paths in `options` start from the working
 * folder. Standard output gets no provenance. */
const Source *concept_file_compose(Arena *arena, const ConceptFile *file, const Lesson *lesson,
                                   const char *rule, LessonOptions options);

/* Does the file itself have a rule of this name? */
bool concept_file_defines(Arena *arena, const ConceptFile *file, const char *name);

/* The text of a concept without its examples. */
const char *concept_file_rule(Arena *arena, const Concept *concept);

/* The program's concept of this name, or NULL. The program may be NULL. */
const Concept *concept_file_find(const Program *program, const char *name);

#endif
