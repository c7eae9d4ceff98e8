/* The frame of a command-line program, for wyl and for the programs that it builds. It takes a
 * table of commands and the arguments of `main`, and gives an exit status. It finds the command,
 * parses its options, answers `--help`, counts its operands, and reports a failure to write
 * standard output. It assumes that it owns the process, with its standard streams and signals. */
#ifndef WYL_RUNTIME_CLI_FRAME_H
#define WYL_RUNTIME_CLI_FRAME_H

#include "runtime/arena.h"
#include "runtime/host.h"
#include "runtime/memory.h"
#include "runtime/rules.h"
#include "runtime/version.h"

#include <errno.h>
#include <limits.h>
#include <stdio.h>

#define CLI_PROGRAM program_invocation_short_name

typedef enum { STATUS_OK = 0, STATUS_NO = 1, STATUS_ERROR = 2 } Status;

enum { OPERANDS_ANY = INT_MAX };

typedef struct {
    const char *name;  /* the long form, without its dashes */
    char letter;       /* the short form, or 0 */
    const char *value; /* what help calls its value, or NULL if it takes none */
    const char *help;
} Option;

typedef struct {
    int count;
    const char **items;
} Strings;

typedef struct Command Command;

typedef struct {
    const Command *command;
    Strings operands;
    Strings *values;            /* for each of the command's options, what was given, in order */
    Arena arena;                /* lasts as long as the command */
    struct WylContext *context; /* NULL until the command needs the library */
} Call;

struct Command {
    const char *name;
    const char *summary;   /* a phrase, for the list of commands */
    const char *usage;     /* what follows `PROGRAM NAME` */
    const char *details;   /* lines of at most 80 columns, with no last newline */
    const char *example;   /* whole command lines, likewise; NULL only in a built program */
    const Option *options; /* the last has no name; may be NULL */
    int operands_min, operands_max;
    Status (*run)(Call *call);
};

/* A program that is made of commands. `guess` and `finish` may be NULL. */
typedef struct {
    const char *summary;            /* a sentence */
    const Command *const *commands; /* the last is NULL */
    void (*describe)(FILE *out);    /* prints what `--help` says below the list of commands */
    const char *(*guess)(const char *typed); /* the command that was meant, or NULL */
    void (*finish)(Call *call);              /* releases what a command left in its call */
} Tool;

/* The whole of a program's `main`. */
Status cli_main(const Tool *tool, int count, char **words);

/* Options go by their long names. cli_value returns the last value, or NULL. */
bool cli_flag(const Call *call, const char *option);
const char *cli_value(const Call *call, const char *option);
Strings cli_values(const Call *call, const char *option);

/* Reads a whole number, or reports an error about `what` and returns false. */
bool cli_parse_number(const char *what, const char *text, int min, int max, int *number);

/* The same for an option, which leaves `*number` alone if it was not given. */
bool cli_number(const Call *call, const char *option, int min, int max, int *number);

/* The same for choice_parse. */
bool cli_choice(const Call *call, const char *option, const char *const *names, int *choice);

/* Prints diagnostics and progress on standard error. */
extern const Host cli_host;

/* Each prints `PROGRAM: error: ...` and returns STATUS_ERROR. The second adds the command's usage.
 */
Status cli_error(const char *format, ...) __attribute__((format(printf, 1, 2)));
Status cli_misuse(const Call *call, const char *format, ...) __attribute__((format(printf, 2, 3)));

/* Prints the usage alone, after such an error, and returns STATUS_ERROR. */
Status cli_print_usage(const Call *call);

#endif
