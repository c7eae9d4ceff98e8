/* A file that is written whole or not at all. What is printed gathers in memory, and the disk is
 * not touched until output_commit, so an error or an interrupt before that leaves nothing behind.
 */
#ifndef WYL_CLI_OUTPUT_H
#define WYL_CLI_OUTPUT_H

#include "compiler/front/program.h"

#include <stdio.h>

/* It must stay where it is while it is open. */
typedef struct {
    const char *path;
    FILE *stream;
    char *bytes;
    size_t size;
    /* These may be set before output_commit. */
    bool executable;
    bool revises; /* the text was made from the old file's, and has what it should of that */
} Output;

/* Gives the stream to print on. A path of NULL or `-` is standard output. */
FILE *output_open(Output *output, const char *path);

/* Writes the file and closes the output; false after a message. A file that is replaced keeps its
 * permissions, a symbolic link is followed, and a device or a pipe is written in place. A `.wyl`
 * file that keeps examples which the new text lacks is not replaced. */
bool output_commit(Output *output);

void output_discard(Output *output);

/* Would writing `path` replace the file `other`, under whatever name? */
bool output_replaces(const char *path, const char *other);

/* False, after a message, if it would replace one of the program's files. `path` may be NULL. */
bool output_spares_sources(const char *path, const Program *program);

#endif
