/* The inside of libwyl. This folder takes the calls of libwyl.h and gives each use case as a short
 * sequence of calls to the folders below. It assumes nothing about the process that it runs in.
 *
 * Every public function that can fail packs its arguments into a struct and goes through api_run:
 *
 *     static WylStatus show(ApiCall *call, void *arguments) { ... }
 *
 *     WylStatus wyl_show(WylProgram *program, const WylShowOptions *options)
 *     {
 *         return api_run(program->context, show, &(ShowArguments){program, API_OPTIONS(options)});
 *     }
 */
#ifndef WYL_API_API_H
#define WYL_API_API_H

#include "compiler/api/libwyl.h"
#include "compiler/jit/engine.h"
#include "compiler/output/output.h"

/* One call of the library. */
typedef struct {
    WylContext *context;
    const Host *host; /* lasts as long as the context */
    Arena *arena;     /* lasts as long as the call */
} ApiCall;

typedef WylStatus ApiFunction(ApiCall *call, void *arguments);

/* Runs the function, and turns a limit that it raises, or a failed allocation, into an error. */
WylStatus api_run(WylContext *context, ApiFunction *function, void *arguments);

/* Has `release(object)` called when the call ends, however it ends, and before its arena is freed.
 * The latest runs first. The object must not be on the stack. */
void api_defer(ApiCall *call, void (*release)(void *object), void *object);

/* A copy of a struct of options, or a zeroed one for NULL. */
#define API_OPTIONS(pointer) ((pointer) ? *(pointer) : (__typeof__(*(pointer))){0})

static inline WylStatus api_status(bool ok)
{
    return ok ? WYL_OK : WYL_ERROR;
}

/* Reports an error in the options, and returns false. The call's WYL_ERROR becomes WYL_MISUSE. */
__attribute__((format(printf, 2, 3))) bool api_misuse(ApiCall *call, const char *format, ...);

/* Reports a number that is out of range. `what` is as in "--depth". */
bool api_check_range(ApiCall *call, const char *what, int value, int min, int max);

/* The stream, or for NULL the one whose text wyl_output gives. */
FILE *api_stream(ApiCall *call, FILE *stream);

/* The destination for an output. Add the inputs, and then call output_check. */
Destination api_destination(ApiCall *call, WylOutput output, OutputKind kind,
                            const Program *program);

struct WylProgram {
    WylContext *context;
    const Program *checked;
    const char *name; /* the first of the names that it was loaded by */

    Arena arena;
    struct KeptEngine *engines;
    WylProgram *next; /* in the context's list */
};

/* The head of the list of a context's programs. */
WylProgram **api_programs(WylContext *context);

/* As wyl_load and wyl_load_text, within a call. The program outlives the call. */
WylProgram *api_load(ApiCall *call, const char *const *names, int count);
WylProgram *api_load_source(ApiCall *call, const Source *source);

/* Each reports a program that is not so, and returns false. */
bool api_require_game(ApiCall *call, const WylProgram *program);
bool api_require_concepts(ApiCall *call, const WylProgram *program);

/* An engine with at least these Parts, which the program keeps. NULL after an error. */
Engine *api_engine(ApiCall *call, WylProgram *program, unsigned parts);

/* The same for a program that lasts only as long as the call, which closes the engine. */
Engine *api_temporary_engine(ApiCall *call, const Program *program, unsigned parts);

#endif
