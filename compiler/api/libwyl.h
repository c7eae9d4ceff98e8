/* libwyl: wyl as a library. Link with `pkg-config --cflags --libs wyl`.
 *
 *     WylContext *context = wyl_open(NULL);
 *     const char *name = "chess/knight_fork";
 *     WylProgram *fork = wyl_load(context, &name, 1);
 *     if (!fork)
 *         fprintf(stderr, "%s\n", wyl_error(context));
 *     ...
 *     wyl_close(context);
 *
 * Errors. A function that fails returns NULL, WYL_ERROR or WYL_MISUSE, after it has delivered its
 * diagnostics to the context's callback. That includes running out of memory, and a position with
 * more moves than the limit. The context and its programs can still be used afterwards.
 *
 * Options. A zeroed struct of options, or NULL in its place, asks for the defaults. A field means
 * what the command's option of the same name does, and messages call it by that name.
 *
 * Threads. A context and its programs serve one call at a time, so a callback must not use them.
 * Separate contexts may be used at once. A callback may run on a thread of the library's, but never
 * at the same time as another callback of its context.
 *
 * The process. The library never exits and changes no signal's handler, so SIGPIPE and SIGXFSZ are
 * the caller's to ignore. It uses a standard stream only when it is given one, or `-` as the path
 * of an input. A program may keep a thread and a C compiler at work, until it is freed. */
#ifndef LIBWYL_H
#define LIBWYL_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <stdio.h>

#ifdef __cplusplus
extern "C" {
#endif

/* Contexts and errors */

typedef struct WylContext WylContext;

typedef enum {
    WYL_OK,
    WYL_NO,    /* no error, but the answer is no: a scan found nothing, or a comparison failed */
    WYL_ERROR, /* an error was delivered */
    WYL_MISUSE /* the same, and it was about options that are missing or do not go together */
} WylStatus;

/* A note adds to the diagnostic before it, and a hint advises on all those of a failed call. */
typedef enum {
    WYL_SEVERITY_ERROR,
    WYL_SEVERITY_WARNING,
    WYL_SEVERITY_NOTE,
    WYL_SEVERITY_HINT
} WylSeverity;

/* Its strings last until the callback returns. They quote the input, control codes and all. */
typedef struct {
    WylSeverity severity;
    const char *path; /* NULL if it is about no file */
    uint64_t line;    /* from 1; 0 for the file as a whole */
    int column;       /* from 1, in characters; 0 for the line as a whole */
    const char *message;
    const char *excerpt; /* NULL, or the source line and a line that underlines the place */
    const char *hint;    /* NULL, or one or more lines of advice */
} WylDiagnostic;

typedef struct {
    void (*diagnostic)(void *user, const WylDiagnostic *diagnostic);
    /* Is told now and then how much of a long task is done, from 0 to 1; and 1 when it ends. */
    void (*progress)(void *user, const char *task, double done);
    void *user;
    /* Is asked now and then during a long search, on the caller's thread. If it returns true, the
     * call stops with an error. */
    bool (*cancelled)(void *user);
    /* "tcc" for libtcc alone, or a C compiler to wait for. If NULL, the variable WYL_CC says. With
     * neither, code starts on libtcc, and the system compiler's code takes over when it is ready.
     */
    const char *compiler;
    /* Lets a compiler that is still at work outlive its program, to fill the cache. */
    bool finish_in_background;
} WylOptions;

/* NULL if memory runs out. */
WylContext *wyl_open(const WylOptions *options);

/* Frees the context, and those of its programs that are left. Accepts NULL. */
void wyl_close(WylContext *context);

/* The first error of the last call, as `FILE:LINE:COLUMN: message`, or "" if it had none. */
const char *wyl_error(const WylContext *context);

/* Where a function's result goes. A file is written whole or not at all, and is not replaced if it
 * is an input of the call. With neither a path nor a stream, wyl_output gives the result. */
typedef struct {
    const char *path; /* NULL or `-` for the stream */
    FILE *stream;
    bool force; /* replace the file even if a person wrote or edited it */
} WylOutput;

/* What the last call printed where it was given no stream. A NUL follows it, and it lasts until the
 * next call. `length` may be NULL. */
const char *wyl_output(const WylContext *context, size_t *length);

/* Programs */

/* A game or a domain of terms, with some of its concepts. It is compiled when it is first used. */
typedef struct WylProgram WylProgram;

/* Each name is a built-in domain or concept, the path of a `.wyl` file, or `FILE:NAME`. All must be
 * of one domain. */
WylProgram *wyl_load(WylContext *context, const char *const *names, int count);

/* Loads the text of a `.wyl` file. Messages call it `path`, and its `use` lines are relative to
 * that. The path may be NULL. */
WylProgram *wyl_load_text(WylContext *context, const char *text, const char *path);

/* Accepts NULL. */
void wyl_program_free(WylProgram *program);

/* The concepts that were named, in that order. The name is NULL for an index out of range. */
int wyl_concept_count(const WylProgram *program);
const char *wyl_concept_name(const WylProgram *program, int index);

/* The text of the file that has the first of those concepts, or NULL if there are none. */
const char *wyl_program_text(const WylProgram *program);

/* False for a domain of terms. There, a position is the text of a term. */
bool wyl_is_game(const WylProgram *program);

/* Scopes */

enum { WYL_EMPTY_BOARD = -1 };

/* The positions with at most so many pieces, or else those with one of these materials, such as
 * `KRvKN`. With neither, it is the material that the concept states. */
typedef struct {
    int pieces; /* 0 if it is not given; WYL_EMPTY_BOARD for no piece at all */
    const char *const *materials;
    int material_count;
} WylScope;

/* Learning and playing */

/* In these options 0 asks for the default, so WYL_ZERO asks for the number 0. */
enum { WYL_ZERO = -1, WYL_LEARN_DEPTH_MAX = 16, WYL_NOISE_MAX = 2000 };

/* Could this be the name of a concept or a term? */
bool wyl_is_name(const char *text);

/* A file has a position or a Lichess puzzle on each line. */
typedef struct {
    const char *const *examples, *const *example_files;
    int example_count, example_file_count;
    const char *const *near_misses, *const *near_miss_files;
    int near_miss_count, near_miss_file_count;
    const char *const *background_files;
    int background_file_count;
    const char *fallback_file; /* of examples; it is read only if there are no others */
    const char *const *uses;   /* concepts that are further goals, named as for wyl_load */
    int use_count;
    const char *goal;
    int depth, noise;
    WylOutput output; /* if this file has the concept already, its lesson is extended */
    FILE *summary;    /* gets an account of what was learned; may be NULL */
} WylLearnOptions;

/* Learns a concept of a game, which is named as for wyl_load, and outputs the text of its `.wyl`
 * file. Unless `result` is NULL, it gets a program of that one concept, or NULL on failure. */
WylStatus wyl_learn(WylContext *context, const char *domain, const char *name,
                    const WylLearnOptions *options, WylProgram **result);

/* Testing and scanning */

#ifdef __cplusplus
}
#endif

#endif
