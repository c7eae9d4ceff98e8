/* Expands a path into its members, each a named stream of decoded bytes. Folders and archives are
 * entered, and compression and UTF-16 are decoded, in any nesting. */
#ifndef WYL_RUNTIME_READ_MEMBERS_H
#define WYL_RUNTIME_READ_MEMBERS_H

#include "runtime/read/decoders.h"

typedef struct {
    const char *path; /* as a Place has it */
    bool named;       /* the user gave it, rather than a folder or an archive that holds it */
    Stream *stream;   /* NULL if it cannot be read, for the reason below */
    Severity severity;
    ErrorText error;
} InputMember;

typedef struct Members Members;

/* `-` is standard input. With no decoders, what needs one is a member that cannot be read. */
Members *members_open(const char *path, const Decoders *decoders, int threads);
void members_close(Members *members);

/* The next member, which lasts until the next call; or NULL. Every path has at least one. */
InputMember *members_next(Members *members);

/* Records that a member is of a kind that wyl does not read, such as `a PNG image`. That is an
 * error if the user named it, and otherwise a warning. */
void members_reject(InputMember *member, const char *kind);

#endif
