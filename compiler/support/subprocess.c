/* The caller and the supervisor share a socket. The caller sends Messages, and the end of its
 * stream, which also comes when it dies, means "stop". The supervisor sends one byte, the outcome,
 * so nothing depends on the status from waitpid, which is lost where SIGCHLD is ignored.
 *
 * The program has a process group of its own, so that one signal reaches all that it starts. It has
 * no session of its own, since Linux's autogroups would then make its priority count for nothing.
 *
 * Other threads may hold locks at the fork, so the supervisor allocates nothing. */
#include "compiler/support/subprocess.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <spawn.h>
#include <stdint.h>
#include <stdio.h>
#include <stdio_ext.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/signalfd.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

typedef enum { MESSAGE_DETACH = 1, MESSAGE_CALLER_EXITS } Message;

enum {
    SOCKET = STDERR_FILENO + 1, /* in the supervisor */
    NICENESS = 10,              /* what nice(1) adds */
    GRACE_MS = 1000,            /* between SIGTERM and SIGKILL, for removing temporary files */
    POLL_MS = 2
};

typedef struct {
    const SubprocessRequest *request;
    pid_t caller, program;
    int signals; /* a signalfd */
    bool caller_exited;
} Supervisor;

static bool is_program(const char *path)
{
    struct stat status;
    return stat(path, &status) == 0 && S_ISREG(status.st_mode) && access(path, X_OK) == 0;
}

bool subprocess_find(const char *name, char path[PATH_MAX])
{
    if (strchr(name, '/'))
        return snprintf(path, PATH_MAX, "%s", name) < PATH_MAX && is_program(path);
    const char *folders = getenv("PATH");
    for (const char *folder = folders ? folders : "/usr/bin:/bin"; *folder;) {
        int length = (int)strcspn(folder, ":");
        if (length && snprintf(path, PATH_MAX, "%.*s/%s", length, folder, name) < PATH_MAX &&
            is_program(path))
            return true;
        folder += length + (folder[length] == ':');
    }
    return false;
}

static void send_byte(int socket, int value)
{
    send(socket, &(char){(char)value}, 1, MSG_NOSIGNAL);
}

/* 0 at the end of the stream. */
static int receive_byte(int socket)
{
    char byte = 0;
    while (recv(socket, &byte, 1, 0) < 0 && errno == EINTR)
        continue;
    return byte;
}

/* /dev/null opens as standard input, which is closed, so no extra file is left open. */
static bool arrange_dialogue(void)
{
    return dup2(open("/dev/null", O_WRONLY), STDERR_FILENO) >= 0 &&
           dup2(STDOUT_FILENO, STDIN_FILENO) >= 0;
}

/* Leaves open only the three standard streams and SOCKET. */
static bool arrange_files(const SubprocessRequest *request, int socket)
{
    int output = fcntl(request->output, F_DUPFD, SOCKET + 1);
    socket = fcntl(socket, F_DUPFD, SOCKET + 1);
    if (output < 0)
        output = fcntl(open("/dev/null", O_WRONLY), F_DUPFD, SOCKET + 1);
    if (dup2(output, STDOUT_FILENO) < 0 || dup2(output, STDERR_FILENO) < 0 ||
        dup3(socket, SOCKET, O_CLOEXEC) < 0)
        return false;
    close(STDIN_FILENO);
    closefrom(SOCKET + 1);
    if (request->dialogue)
        return arrange_dialogue();
    return memfd_create("input", 0) == STDIN_FILENO &&
           pwrite(STDIN_FILENO, request->input, request->input_size, 0) ==
               (ssize_t)request->input_size;
}

/* SIGTTOU is blocked so that the program may write to a terminal from its own process group. */
static bool spawn_program(Supervisor *supervisor)
{
    const SubprocessRequest *request = supervisor->request;
    sigset_t blocked, restored;
    sigemptyset(&blocked);
    sigaddset(&blocked, SIGTTOU);
    sigemptyset(&restored);
    sigaddset(&restored, SIGTERM);
    posix_spawnattr_t attributes;
    posix_spawnattr_init(&attributes);
    posix_spawnattr_setsigmask(&attributes, &blocked);
    posix_spawnattr_setsigdefault(&attributes, &restored);
    posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETPGROUP | POSIX_SPAWN_SETSIGMASK |
                                              POSIX_SPAWN_SETSIGDEF);
    return posix_spawn(&supervisor->program, request->arguments[0], NULL, &attributes,
                       request->arguments,
                       request->environment ? request->environment : environ) == 0;
}

static int open_signals(void)
{
    static const int watched[] = {SIGCHLD, SIGALRM, SIGHUP, SIGINT, SIGTERM, 0};
    sigset_t set;
    sigemptyset(&set);
    for (const int *number = watched; *number; number++)
        sigaddset(&set, *number);
    return signalfd(-1, &set, SFD_CLOEXEC);
}

/* It leaves the program unreaped, so that the number of its process group stays in use. */
static bool has_ended(pid_t program)
{
    siginfo_t info = {0};
    return waitid(P_PID, (id_t)program, &info, WEXITED | WNOHANG | WNOWAIT) != 0 || info.si_pid;
}

/* False if the program has ended or is to be stopped. A signal that the program sends to its parent
 * is meant for the caller. */
static bool take_signal(const Supervisor *supervisor)
{
    struct signalfd_siginfo info;
    if (read(supervisor->signals, &info, sizeof info) != sizeof info)
        return false;
    if (info.ssi_signo == SIGCHLD)
        return !has_ended(supervisor->program);
    if ((pid_t)info.ssi_pid == supervisor->program && !supervisor->caller_exited)
        kill(supervisor->caller, (int)info.ssi_signo);
    return false;
}

/* False if the program is to be stopped. */
static bool take_message(Supervisor *supervisor)
{
    const SubprocessRequest *request = supervisor->request;
    int message = receive_byte(SOCKET);
    if (message != MESSAGE_DETACH)
        return supervisor->caller_exited = message == MESSAGE_CALLER_EXITS;
    setpriority(PRIO_PGRP, (id_t)supervisor->program, getpriority(PRIO_PROCESS, 0) + NICENESS);
    alarm((unsigned)request->detached_seconds);
    return !request->may_detach || request->may_detach(request->context);
}

static void watch_program(Supervisor *supervisor)
{
    for (bool going = true; going;) {
        struct pollfd sources[] = {{.fd = supervisor->signals, .events = POLLIN},
                                   {.fd = SOCKET, .events = POLLIN}};
        if (poll(sources, supervisor->caller_exited ? 1 : 2, -1) > 0)
            going = sources[0].revents ? take_signal(supervisor) : take_message(supervisor);
        else
            going = errno == EINTR;
    }
}

/* Ends and reaps the program's whole group. True if the program exited with status 0. */
static bool reap_program(pid_t program)
{
    bool ended = has_ended(program);
    kill(-program, SIGTERM);
    for (int waited = 0; waited < GRACE_MS && !has_ended(program); waited += POLL_MS)
        poll(NULL, 0, POLL_MS);
    kill(-program, SIGKILL);
    int status = -1;
    waitpid(program, &status, 0);
    while (waitpid(-program, NULL, 0) > 0)
        continue;
    return ended && status == 0;
}

/* All signals stay blocked, so no handler of the caller's runs here. As a subreaper, it inherits
 * the program's orphans. */
_Noreturn static void supervise(const SubprocessRequest *request, pid_t caller, int socket)
{
    Supervisor supervisor = {.request = request, .caller = caller};
    setpgid(0, 0);
    prctl(PR_SET_CHILD_SUBREAPER, 1);
    sigaction(SIGCHLD, &(struct sigaction){.sa_handler = SIG_DFL}, NULL);
    if (!arrange_files(request, socket))
        _exit(EXIT_FAILURE);
    supervisor.signals = open_signals();
    bool succeeded = false;
    if (supervisor.signals >= 0 && spawn_program(&supervisor)) {
        watch_program(&supervisor);
        succeeded = reap_program(supervisor.program);
    }
    if (request->finish)
        request->finish(request->context, succeeded);
    close(STDOUT_FILENO);
    close(STDERR_FILENO);
    send_byte(SOCKET, succeeded);
    _exit(EXIT_SUCCESS);
}

/* Where SIGCHLD is ignored, waitpid fails, but only once the child has ended. */
static void reap(pid_t child)
{
    while (child > 0 && waitpid(child, NULL, 0) < 0 && errno == EINTR)
        continue;
}

/* _Fork does not run the host's fork handlers. ThreadSanitizer does not intercept it, and a child
 * would wait for ever on a lock of the sanitizer's that another thread held. The sanitizer's _exit
 * also flushes stdout, so the child discards its copy of the buffer. */
static pid_t fork_process(void)
{
#ifdef __SANITIZE_THREAD__
    pid_t child = fork();
    if (child == 0)
        __fpurge(stdout);
    return child;
#else
    return _Fork();
#endif
}

/* A supervisor that can be detached is forked twice, so that nobody need wait for it. */
static pid_t fork_supervisor(const SubprocessRequest *request, int socket)
{
    sigset_t all, before;
    sigfillset(&all);
    pthread_sigmask(SIG_BLOCK, &all, &before);
    pid_t caller = getpid(), child = fork_process();
    if (child == 0 && request->detached_seconds && fork_process() != 0)
        _exit(EXIT_SUCCESS);
    if (child == 0)
        supervise(request, caller, socket);
    pthread_sigmask(SIG_SETMASK, &before, NULL);
    return child;
}

Subprocess subprocess_start(const SubprocessRequest *request)
{
    int ends[2];
    if (socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends) != 0)
        return (Subprocess){0};
    pid_t child = fork_supervisor(request, ends[1]);
    close(ends[1]);
    if (child < 0) {
        close(ends[0]);
        return (Subprocess){0};
    }
    if (request->detached_seconds)
        reap(child);
    return (Subprocess){
        .running = true, .socket = ends[0], .child = request->detached_seconds ? 0 : child};
}

static void collect(Subprocess *process)
{
    process->succeeded = receive_byte(process->socket);
    process->running = false;
    close(process->socket);
    reap(process->child);
}

bool subprocess_wait(Subprocess *process, int milliseconds)
{
    struct pollfd source = {.fd = process->socket, .events = POLLIN};
    if (process->running && poll(&source, 1, milliseconds) > 0)
        collect(process);
    return !process->running;
}

/* Unlike close, shutdown ends the stream even if a fork of the caller has a copy of the socket. */
void subprocess_stop(Subprocess *process)
{
    if (!process->running)
        return;
    shutdown(process->socket, SHUT_WR);
    collect(process);
}

static void announce_exit(int status, void *socket)
{
    (void)status;
    send_byte((int)(intptr_t)socket, MESSAGE_CALLER_EXITS);
}

/* The socket stays open, so that a signal that ends the caller later still stops the program. */
void subprocess_detach(Subprocess *process)
{
    // NOLINTNEXTLINE(performance-no-int-to-ptr)
    void *socket = (void *)(intptr_t)process->socket;
    if (subprocess_wait(process, 0) || process->child || on_exit(announce_exit, socket) != 0) {
        subprocess_stop(process);
        return;
    }
    send_byte(process->socket, MESSAGE_DETACH);
    process->running = false;
}
