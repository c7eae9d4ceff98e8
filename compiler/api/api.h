/* The inside of libwyl. This folder takes the calls of libwyl.h and gives each use case as a short
 * sequence of calls to the folders below. It assumes nothing about the process that it runs in.
 *
 * Every public function that can fail packs its arguments into a struct and goes through api_run.
 */
#ifndef WYL_API_API_H
#define WYL_API_API_H

#include "compiler/api/libwyl.h"
#include "compiler/front/load.h"
#include "compiler/jit/engine.h"
#include "compiler/output/output.h"
#include "runtime/read/line_buffer.h"
#include "runtime/read/read.h"
#include "runtime/scan/tagger.h"

enum { API_TAG_PARTS = READ_PARTS | PART_FIND | PART_TEST };

/* One call of the library. */
typedef struct {
    WylContext *context;
    const Host *host; /* lasts as long as the context */
    Arena *arena;     /* lasts as long as the call */
} ApiCall;

typedef WylStatus ApiFunction(ApiCall *call, void *arguments);

/* Runs the function, and turns a limit that it raises, or a failed allocation, into an error.
 * Calls may be nested, so one use case can call the public function of another. */
WylStatus api_run(WylContext *context, ApiFunction *function, void *arguments);

/* The same for a function of a program. A NULL program, from a failed load, gives WYL_ERROR. */
typedef WylStatus ApiProgramFunction(ApiCall *call, WylProgram *program, const void *arguments);
WylStatus api_run_on(WylProgram *program, ApiProgramFunction *function, const void *arguments);

/* Has `release(object)` called when the call ends, however it ends, and before its arena is freed.
 * The latest runs first. The object must not be on the stack. */
void api_defer(ApiCall *call, void (*release)(void *object), void *object);

/* A pointer to options, or for NULL to zeroed ones; and a copy of those. */
#define API_OR_DEFAULTS(pointer) ((pointer) ? (pointer) : &(__typeof__(*(pointer))){0})
#define API_OPTIONS(pointer) (*API_OR_DEFAULTS(pointer))

static inline WylStatus api_status(bool ok)
{
    return ok ? WYL_OK : WYL_ERROR;
}

/* Reports an error in the options, and returns false. The call's WYL_ERROR becomes WYL_MISUSE. */
__attribute__((format(printf, 2, 3))) bool api_misuse(ApiCall *call, const char *format, ...);

/* Reports a number that is out of range. `what` is as in "--depth". */
bool api_check_range(ApiCall *call, const char *what, int value, int min, int max);

/* Reports a value of --recall that is not from 0 to 1. */
bool api_check_recall(ApiCall *call, double recall);

/* The stream, or for NULL the one whose text wyl_output gives. */
FILE *api_stream(ApiCall *call, FILE *stream);

/* The strings that follow one another from `*packed`, each after the NUL of the one before. */
const char *const *api_unpack(ApiCall *call, const char *const *packed, int count);

/* An empty buffer, which lasts as long as the call. */
LineBuffer *api_line_buffer(ApiCall *call);

/* The destination for an output. Add the inputs, and then call output_check. */
Destination api_destination(ApiCall *call, WylOutput output, OutputKind kind,
                            const Program *program);

struct WylProgram {
    WylContext *context;
    const Program *checked;
    const char *name; /* the first of the names that it was loaded by */

    Arena arena;
    Origin origin;
    struct KeptEngine *engines;
    LineBuffer line; /* this and `themes` are reused by each call that tags rows */
    Theme *themes;
    WylProgram *next; /* in the context's list */
};

/* The head of the list of a context's programs. */
WylProgram **api_programs(WylContext *context);

/* As wyl_load and wyl_load_text, within a call. The program outlives the call. */
WylProgram *api_load(ApiCall *call, const char *const *names, int count);
WylProgram *api_load_source(ApiCall *call, const Source *source);
WylProgram *api_load_origin(ApiCall *call, const Origin *origin);

/* Chooses a program's concepts, before it is used. The array must be in the program's arena. */
void api_set_targets(WylProgram *program, const Concept **targets, int count);

/* Each reports a program that is not so, and returns false. */
bool api_require_game(ApiCall *call, const WylProgram *program);
bool api_require_concepts(ApiCall *call, const WylProgram *program);

/* Is one of a program's targets about played moves? */
bool api_needs_lines(const WylProgram *program);

/* The names of a program's targets. */
const char *const *api_concept_names(ApiCall *call, const Program *program);

/* An engine with at least these Parts, which the program keeps. NULL after an error. */
Engine *api_engine(ApiCall *call, WylProgram *program, unsigned parts);

/* The same for a program that lasts only as long as the call, which closes the engine. */
Engine *api_temporary_engine(ApiCall *call, const Program *program, unsigned parts);

#endif
