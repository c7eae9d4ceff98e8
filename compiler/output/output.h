/* This folder writes wyl's results. It takes text and a Destination, and gives a file that is
 * written whole or not at all, or the same text on a stream. It assumes that overwrite.h has been
 * asked whether the file may be replaced.
 *
 * What is printed gathers in memory, and the disk is not touched until output_commit, so an error
 * or an interrupt before that leaves nothing behind. */
#ifndef WYL_OUTPUT_OUTPUT_H
#define WYL_OUTPUT_OUTPUT_H

#include "compiler/output/overwrite.h"
#include "runtime/protected_call.h"
#include "runtime/text.h"

/* It must stay where it is while it is open. A limit discards it. */
typedef struct {
    Destination destination;
    FILE *stream;
    Arena arena;
    Text text;
    Cleanup cleanup;
} Output;

/* Inspects a destination before the work begins, and reports an error if it may not be replaced. An
 * unverified file passes, since the work may yet verify it. */
bool output_check(Arena *arena, Destination *destination, const Host *host);

/* Is the destination's verdict that it may be replaced? If not, this reports why. */
bool output_allowed(const Destination *destination, const Host *host);

/* Returns the stream to print on. The destination must have been inspected. */
FILE *output_open(Output *output, const Destination *destination);

/* What has been printed so far. */
const char *output_text(Output *output);

/* Adds the checksum, checks the destination again, writes the file and closes the output. Returns
 * false after an error. A file that is replaced keeps its permissions, a symbolic link is followed,
 * and a device or a pipe is written in place. */
bool output_commit(Output *output, const Host *host);

void output_discard(Output *output);

/* Commits the output if it is complete, and otherwise discards it and returns false. */
bool output_finish(Output *output, bool complete, const Host *host);

/* Opens, prints and commits. */
bool output_write(const Destination *destination, const char *text, size_t length,
                  const Host *host);

/* Would two outputs go to one file, whether or not it exists yet? */
bool output_collides(const char *path, const char *other);

/* depfile.c: the rule that tells make, or ninja, when to write a file again. */

/* Prints that `target` depends on the program's files. False after an error. */
bool depfile_print(const Program *program, const char *target, FILE *out, const Host *host);

#endif
