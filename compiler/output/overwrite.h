/* Decides whether a command may replace a file. Nothing here prints or writes.
 *
 * An input of the command is never replaced. A file of rules, and any file whose name the user did
 * not give, is protected: it is replaced only by force, or if it is wyl's own unedited output of
 * the same kind. Headers and generated rules end in a checksum that shows this. Rules that have no
 * checksum count as unedited if wyl can generate the same text again. */
#ifndef WYL_OUTPUT_OVERWRITE_H
#define WYL_OUTPUT_OVERWRITE_H

#include "compiler/front/load.h"

typedef enum {
    OUTPUT_REVISION, /* the old text with changes; its writer keeps what a person wrote */
    OUTPUT_DERIVED,
    OUTPUT_DESCRIPTION,
    OUTPUT_HEADER,
    OUTPUT_DEPFILE,
    OUTPUT_PROGRAM,
    OUTPUT_POSITIONS,
    OUTPUT_PICTURE,
    OUTPUT_MEMORY
} OutputKind;

typedef enum {
    OVERWRITE_ALLOWED,
    OVERWRITE_SOURCE,     /* it is one of the program's files */
    OVERWRITE_INPUT,      /* it is another of the command's inputs */
    OVERWRITE_FOREIGN,    /* wyl did not write it, or wrote it as another kind of output */
    OVERWRITE_EDITED,     /* it has been edited since wyl wrote it */
    OVERWRITE_UNVERIFIED, /* it has no checksum, and has not been generated again */
    OVERWRITE_CHANGED     /* it changed after the revision was begun */
} Overwrite;

typedef struct {
    const char *path; /* NULL or `-` for the stream */
    OutputKind kind;
    const Program *program; /* whose files are inputs; may be NULL */
    int input_count;
    const char **inputs; /* the paths of other inputs, with `-` for standard input */
    bool unnamed;        /* wyl chose the path */
    bool force;
    FILE *stream; /* such as standard output; may be NULL if there is a path */

    /* Set by overwrite_inspect. */
    Overwrite verdict;
    const Source *old; /* the contents, if the verdict depends on them */
} Destination;

void overwrite_inspect(Arena *arena, Destination *destination);

/* Allows an unverified file to be replaced if it matches `generated`, which wyl has just made. */
void overwrite_verify(Arena *arena, Destination *destination, const char *generated);

/* Updates the verdict if the file has changed since it was inspected. */
void overwrite_recheck(Arena *arena, Destination *destination);

/* The program in an unverified file. NULL if the file does not load, or has another verdict. */
const Program *overwrite_load_unverified(Arena *arena, const Destination *destination,
                                         TermChecker *check);

/* Has one of the program's files been modified since the destination was, as make would ask? */
bool overwrite_is_out_of_date(const Destination *destination);

/* Does the text look like output of this kind? */
bool overwrite_resembles(Arena *arena, const Source *source, OutputKind kind);

/* The checksum line that is to follow the text, or "" for a kind that has none. */
const char *overwrite_trailer(Arena *arena, OutputKind kind, const char *text, size_t length);

/* Do two paths lead to one existing file? */
bool overwrite_same_file(const char *path, const char *other);

/* Does the output go to the destination's stream, by whatever path? */
bool overwrite_is_stream(const Destination *destination);

#endif
