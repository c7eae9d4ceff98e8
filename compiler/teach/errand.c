#include "compiler/teach/errand.h"

#include <fcntl.h>
#include <signal.h>
#include <spawn.h>
#include <stdarg.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

void errand_add(Errand *errand, ...)
{
    va_list words;
    va_start(words, errand);
    for (const char *word; (word = va_arg(words, const char *));)
        ARENA_PUSH(errand->arena, errand->words.items, errand->words.count, word);
    va_end(words);
}

void errand_add_text(Errand *errand, const char *text)
{
    char *rest = arena_format(errand->arena, "%s", text);
    for (char *word; (word = strtok_r(rest, " \t", &rest));)
        errand_add(errand, word, NULL);
}

static int spawn(pid_t *child, char *const *arguments)
{
    posix_spawn_file_actions_t actions;
    posix_spawnattr_t attributes;
    sigset_t interrupt;
    sigemptyset(&interrupt);
    sigaddset(&interrupt, SIGINT);
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_addopen(&actions, STDIN_FILENO, "/dev/null", O_RDONLY, 0);
    posix_spawnattr_init(&attributes);
    posix_spawnattr_setsigdefault(&attributes, &interrupt);
    posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETSIGDEF);
    int error = posix_spawn(child, "/proc/self/exe", &actions, &attributes, arguments, environ);
    posix_spawnattr_destroy(&attributes);
    posix_spawn_file_actions_destroy(&actions);
    return error;
}

bool errand_run(const Errand *errand)
{
    const char **arguments = ARENA_ARRAY(errand->arena, const char *, errand->words.count + 2);
    arguments[0] = CLI_PROGRAM;
    memcpy(arguments + 1, errand->words.items, (size_t)errand->words.count * sizeof *arguments);
    fflush(stdout);
    struct sigaction before;
    sigaction(SIGINT, &(struct sigaction){.sa_handler = SIG_IGN}, &before);
    pid_t child;
    int status = -1, error = spawn(&child, (char *const *)arguments);
    while (!error && waitpid(child, &status, 0) < 0 && errno == EINTR)
        continue;
    sigaction(SIGINT, &before, NULL);
    if (error)
        cli_error("cannot run '%s': %s", arguments[1], strerror(error));
    else if (WIFSIGNALED(status))
        cli_error("'%s' was stopped: %s", arguments[1], strsignal(WTERMSIG(status)));
    return status == 0;
}
