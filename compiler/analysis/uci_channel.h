/* A dialogue of lines with an engine's process, in which every answer has a time limit.
 *
 * The first failure stays in `error`, and every later call fails at once. */
#ifndef WYL_ANALYSIS_UCI_CHANNEL_H
#define WYL_ANALYSIS_UCI_CHANNEL_H

#include "compiler/support/subprocess.h"
#include "runtime/error_text.h"

#include <stdint.h>

enum { UCI_LINE_MAX = 1 << 14 };

/* It starts zeroed. */
typedef struct {
    const char *program; /* as the user named it; NULL until it is opened */
    Subprocess process;
    int socket;
    bool failed;
    ErrorText error;

    /* Of the answer that is awaited. */
    const char *awaited;
    int seconds;
    int64_t deadline; /* in milliseconds of the monotonic clock */
    size_t received;  /* bytes */
    Name last_line;   /* its start, for a message */

    size_t start, end; /* of the unread bytes in `buffer` */
    char buffer[UCI_LINE_MAX];
} UciChannel;

/* Runs the program, with no arguments and no shell. */
bool uci_channel_open(UciChannel *channel, const char *program);

/* Returns once no process of the engine is left. */
void uci_channel_close(UciChannel *channel);

/* Sends one line. */
__attribute__((format(printf, 2, 3))) bool uci_channel_send(UciChannel *channel, const char *format,
                                                            ...);

/* Starts the wait for an answer, which ends with a line that starts with this word. */
void uci_channel_await(UciChannel *channel, const char *word, int seconds);

/* The next line, which the caller may change, and which lasts until the next call. NULL after a
 * failure. */
char *uci_channel_read(UciChannel *channel);

/* Fails with "the engine 'NAME' " and these words. Returns false. */
__attribute__((format(printf, 2, 3))) bool uci_channel_fail(UciChannel *channel, const char *format,
                                                            ...);

#endif
