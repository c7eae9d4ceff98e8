/* The file that a lesson is written to. If it is there already, the lesson replaces only the rule
 * of the concept that it extends and its provenance, and adds to its examples. Comments inside the
 * rule are kept, and all else stays byte for byte. */
#ifndef WYL_LEARN_CONCEPT_FILE_H
#define WYL_LEARN_CONCEPT_FILE_H

#include "compiler/learn/learn.h"
#include "compiler/learn/provenance.h"

typedef struct {
    const char *path;       /* NULL for standard output */
    const Program *program; /* what the file holds; NULL if it is new, or does not load */
    const Source *source;   /* its text, or NULL */
    const Concept *concept; /* the one that the lesson extends, or NULL */
    const char *uses;       /* the `use` lines and definitions that it lacks */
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

/* The lines that load these names from the working folder. */
const char *concept_file_use_lines(Arena *arena, const char *const *names, int count);

/* Adds a list of rules, which may be empty, after the `use` lines. */
void concept_file_define(Arena *arena, ConceptFile *file, const Node *definitions);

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

/* authorship.c: decides whether a lesson may replace the rule of the concept that it extends, and
 * with which options it must be learned. Nothing here prints or writes. */

typedef enum {
    RULE_LEARNED,    /* it is as wyl learned it, apart from comments; or there is no rule yet */
    RULE_EDITED,     /* it does not match its checksum */
    RULE_UNVERIFIED, /* it has no checksum; see authorship_verify */
    RULE_WRITTEN     /* it has no examples, so it was not learned */
} Authorship;

Authorship authorship_of(Arena *arena, const ConceptFile *file);

/* Is an unverified rule the learner's own? It is if the lesson has just `learned` the same rule, or
 * if the positions that the file keeps give that rule, with or without the lesson's options. */
bool authorship_verify(Arena *arena, const ConceptFile *file, const Lesson *lesson,
                       const Learned *learned);

/* Fills the unset `options` from those that the file records. If a recorded background cannot be
 * read, it is left out and its path is returned. Otherwise the result is NULL. */
const char *authorship_recorded_options(Arena *arena, const ConceptFile *file,
                                        LessonOptions *options);

#endif
