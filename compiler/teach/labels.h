/* The teacher's answers on disk. They are kept in two files of items beside the concept's file,
 * so that they last even while no concept can be learned from them. */
#ifndef WYL_TEACH_LABELS_H
#define WYL_TEACH_LABELS_H

#include "compiler/learn/concept_file.h"
#include "compiler/teach/lesson_item.h"

typedef enum { LABEL_NONE, LABEL_EXAMPLE, LABEL_NEAR_MISS } Label;

typedef struct {
    Arena *arena;
    const Host *host;
    const Rules *rules;
    const char *stem;        /* of the files' paths */
    const ConceptFile *file; /* the concept's file, as it is now */
    bool force;              /* removing the last example removes even an edited rule */
    const char *name;        /* of the concept */
    bool played;             /* the items have moves */
} Labels;

/* STEM.fen or STEM.not.fen; or for played moves, STEM.moves or STEM.not.moves. */
const char *labels_path(const Labels *labels, Label label);

/* What the files say of an item, or else the concept's own record. */
Label labels_label(const Labels *labels, const LessonItem *item);

/* Would this label remove a position from the concept's file? */
bool labels_removes_record(const Labels *labels, const LessonItem *item, Label label);

/* Gives an item this label in place of any other. The old label is also removed from the concept's
 * file, which must then be loaded again. Returns false after reporting an error. */
bool labels_set(const Labels *labels, const LessonItem *item, Label label);

/* A file's text; NULL, with errno set, if it cannot be read. */
const char *labels_read(Arena *arena, const char *path);

/* snapshot.c: a copy of a lesson's files, for `undo`. */

enum { SNAPSHOT_FILES = 3 }; /* the concept, its examples and its near misses */

typedef struct {
    const char *paths[SNAPSHOT_FILES];
    const Source *contents[SNAPSHOT_FILES]; /* NULL where there was no file */
} Snapshot;

Snapshot snapshot_take(Arena *arena, const char *const paths[SNAPSHOT_FILES]);

/* Do the files still hold these bytes? */
bool snapshot_is_current(const Snapshot *snapshot);

/* Puts the bytes back, and removes the files that were not there. Returns false after an error. */
bool snapshot_restore(const Snapshot *snapshot, const Host *host);

#endif
