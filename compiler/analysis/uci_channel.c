/* The engine's input and output are one socket, since writing to a pipe could raise SIGPIPE. */
#include "compiler/analysis/uci_channel.h"

#include "compiler/support/clock.h"
#include "runtime/notation/notation.h"
#include "runtime/protected_call.h"

#include <errno.h>
#include <poll.h>
#include <string.h>
#include <sys/socket.h>
#include <unistd.h>

/* Debian installs engines here, and leaves it off root's PATH. */
#define GAMES_FOLDER "/usr/games/"

enum { ANSWER_SIZE_MAX = 4 << 20, POLL_MS = 100 };

bool uci_channel_fail(UciChannel *channel, const char *format, ...)
{
    if (channel->failed)
        return false;
    ErrorText reason;
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(reason.text, sizeof reason.text, format, arguments);
    va_end(arguments);
    channel->failed = true;
    return error_text_set(&channel->error, "the engine '%.200s' %s", channel->program, reason.text);
}

static bool find_program(const char *program, char path[PATH_MAX])
{
    char in_games[PATH_MAX];
    snprintf(in_games, sizeof in_games, GAMES_FOLDER "%s", program);
    return subprocess_find(program, path) ||
           (!strchr(program, '/') && subprocess_find(in_games, path));
}

bool uci_channel_open(UciChannel *channel, const char *program)
{
    char path[PATH_MAX];
    int ends[2];
    channel->program = program;
    channel->socket = -1;
    if (!find_program(program, path))
        return uci_channel_fail(channel, strchr(program, '/')
                                             ? "is not an executable file"
                                             : "is not on the PATH or in " GAMES_FOLDER);
    if (socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends) != 0)
        return uci_channel_fail(channel, "cannot be started: %s", strerror(errno));
    channel->socket = ends[0];
    channel->process = subprocess_start(&(SubprocessRequest){
        .arguments = (char *[]){path, NULL}, .output = ends[1], .dialogue = true});
    close(ends[1]);
    return channel->process.running || uci_channel_fail(channel, "cannot be started");
}

void uci_channel_close(UciChannel *channel)
{
    if (!channel->program || channel->socket < 0)
        return;
    if (uci_channel_send(channel, "quit"))
        subprocess_wait(&channel->process, POLL_MS);
    subprocess_stop(&channel->process);
    close(channel->socket);
}

/* If the engine has ended or does not read, the wait for its answer will say so. */
bool uci_channel_send(UciChannel *channel, const char *format, ...)
{
    if (channel->failed)
        return false;
    char line[UCI_LINE_MAX];
    va_list arguments;
    va_start(arguments, format);
    int length = vsnprintf(line, sizeof line, format, arguments);
    va_end(arguments);
    if (length >= UCI_LINE_MAX)
        return uci_channel_fail(channel, "cannot be sent a command of %d bytes", length);
    line[length++] = '\n';
    send(channel->socket, line, (size_t)length, MSG_NOSIGNAL | MSG_DONTWAIT);
    return true;
}

void uci_channel_await(UciChannel *channel, const char *word, int seconds)
{
    channel->awaited = word;
    channel->seconds = seconds;
    channel->deadline = clock_ms(CLOCK_MONOTONIC) + (int64_t)seconds * 1000;
    channel->received = 0;
    channel->last_line[0] = '\0';
}

static bool fail_to_answer(UciChannel *channel, const char *how)
{
    if (!channel->last_line[0])
        return uci_channel_fail(channel, "%s without saying '%s'", how, channel->awaited);
    return uci_channel_fail(channel, "%s without saying '%s'; its last line was \"%s\"", how,
                            channel->awaited, channel->last_line);
}

static bool wait_for_bytes(UciChannel *channel)
{
    struct pollfd source = {.fd = channel->socket, .events = POLLIN};
    while (clock_ms(CLOCK_MONOTONIC) < channel->deadline) {
        if (task_cancelled())
            return uci_channel_fail(channel, "was stopped: %s", limit_message(LIMIT_CANCELLED));
        if (poll(&source, 1, POLL_MS) > 0)
            return true;
    }
    Name how;
    snprintf(how, sizeof how, "took %d s", channel->seconds);
    return fail_to_answer(channel, how);
}

static bool receive(UciChannel *channel)
{
    channel->end -= channel->start;
    memmove(channel->buffer, channel->buffer + channel->start, channel->end);
    channel->start = 0;
    size_t room = sizeof channel->buffer - channel->end;
    if (room == 0 || channel->received > ANSWER_SIZE_MAX)
        return fail_to_answer(channel, "printed too much");
    if (!wait_for_bytes(channel))
        return false;
    ssize_t count = recv(channel->socket, channel->buffer + channel->end, room, MSG_DONTWAIT);
    if (count <= 0)
        return fail_to_answer(channel, "ended");
    channel->end += (size_t)count;
    channel->received += (size_t)count;
    return true;
}

char *uci_channel_read(UciChannel *channel)
{
    while (!channel->failed) {
        char *line = channel->buffer + channel->start;
        char *end = memchr(line, '\n', channel->end - channel->start);
        if (end) {
            *end = '\0';
            channel->start += (size_t)(end + 1 - line);
            notation_excerpt(line, strcspn(line, "\r"), channel->last_line);
            return line;
        }
        receive(channel);
    }
    return NULL;
}
