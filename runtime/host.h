/* The program that wyl runs in: where diagnostics and progress go, and how code may be compiled.
 *
 * This is the one way to report an error. A function that can fail takes a Host, reports what went
 * wrong, and returns false or NULL. A parser of a small value, whose caller knows the place, writes
 * its part of the message into an ErrorText (runtime/error_text.h), and the caller reports that. */
#ifndef WYL_RUNTIME_HOST_H
#define WYL_RUNTIME_HOST_H

#include <stdarg.h>
#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>

/* A note adds to the diagnostic before it, and a hint advises on all those of a failed call. */
typedef enum { SEVERITY_ERROR, SEVERITY_WARNING, SEVERITY_NOTE, SEVERITY_HINT } Severity;

/* Its strings are raw text, which may hold control codes. They last as long as the callback. */
typedef struct {
    Severity severity;
    const char *path; /* NULL if it is about no file */
    uint64_t line;    /* from 1; 0 for the file as a whole */
    int column;       /* from 1, in characters; 0 for the line as a whole */
    const char *message;
    const char *excerpt; /* NULL, or the source line and a line that underlines the place */
    const char *hint;    /* NULL, or one or more lines of advice */
} Diagnostic;

typedef struct {
    /* Either may be NULL. Any thread may make the call, but only one at a time. */
    void (*diagnostic)(void *context, const Diagnostic *diagnostic);
    /* Is told now and then how much of a long task is done, from 0 to 1; and 1 when it ends. */
    void (*progress)(void *context, const char *task, double done);
    void *context;
    /* May be NULL. Once it returns true it must go on doing so; see task_cancelled. */
    bool (*cancelled)(void *context);

    const char *compiler;      /* as the variable WYL_CC, which is read if this is NULL */
    bool finish_in_background; /* a compiler may outlive its engine, to fill the cache */
} Host;

/* A host that prints each diagnostic on a stream. */
Host host_printing(FILE *stream);

/* The compiler that the host or the environment names, or NULL. */
const char *host_compiler(const Host *host);

/* Delivers a diagnostic, with this as its message. Each returns false. */
__attribute__((format(printf, 3, 0))) bool host_report_va(const Host *host, Diagnostic diagnostic,
                                                          const char *format, va_list arguments);
__attribute__((format(printf, 3, 4))) bool host_report(const Host *host, Diagnostic diagnostic,
                                                       const char *format, ...);

/* For a diagnostic that has no place. */
#define report_error(host, ...)                                                                    \
    host_report(host, (Diagnostic){.severity = SEVERITY_ERROR}, __VA_ARGS__)
#define report_warning(host, ...)                                                                  \
    host_report(host, (Diagnostic){.severity = SEVERITY_WARNING}, __VA_ARGS__)
#define report_note(host, ...)                                                                     \
    host_report(host, (Diagnostic){.severity = SEVERITY_NOTE}, __VA_ARGS__)
#define report_hint(host, ...)                                                                     \
    host_report(host, (Diagnostic){.severity = SEVERITY_HINT}, __VA_ARGS__)

/* Prints it in this form, with no control codes. One with no path begins with `program`.
 *
 *     game.wyl:7:24: error: unknown direction 'wets'
 *         7 |     when from -wets-> to
 *           |                ^~~~
 *     hint: did you mean 'west'? */
void diagnostic_print(const Diagnostic *diagnostic, const char *program, FILE *stream);

#endif
