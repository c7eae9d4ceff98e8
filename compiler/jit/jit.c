#include "compiler/jit/jit.h"

#include "compiler/codegen/pipeline.h"
#include "compiler/jit/fingerprint.h"

typedef struct {
    const Program *program;
    ProgramPrinter *print;
} Printer;

static bool print_unit(const void *context, unsigned parts, const int *recognizers, int count,
                       FILE *out, const Host *host)
{
    const Printer *printer = context;
    const Concept *targets[UNIT_RECOGNIZERS_MAX];
    for (int i = 0; i < count; i++)
        targets[i] = printer->program->targets[recognizers[i]];
    Program narrowed = *printer->program;
    narrowed.targets = targets;
    narrowed.target_count = count;
    return printer->print(&narrowed, parts, out, host);
}

Engine *jit_open_with(const Program *program, unsigned parts, ProgramPrinter *print,
                      const Host *host)
{
    Arena arena = {0};
    Cleanup cleanup;
    cleanup_push(&cleanup, arena_release, &arena);
    Fingerprints fingerprints = fingerprints_take(&arena, program);
    EngineRequest request = {
        .game = program->domain ? &program->domain->game : NULL,
        .parts = parts,
        .recognizer_count = program->target_count,
        .game_key = fingerprints.game,
        .rules_key = parts & INDEXED_PARTS ? fingerprints.program : fingerprints.game,
        .recognizer_keys = fingerprints.targets,
        .print = print_unit,
        .context = &(Printer){program, print},
        .compiler = host_compiler(host),
        .finish_in_background = host->finish_in_background,
    };
    Engine *engine = engine_open(&request, host);
    cleanup_remove(&cleanup);
    arena_free(&arena);
    return engine;
}

Engine *jit_open(const Program *program, unsigned parts, const Host *host)
{
    return jit_open_with(program, parts, generate_unit, host);
}
