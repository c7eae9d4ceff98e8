#include "compiler/jit/jit.h"

#include "compiler/codegen/driver.h"
#include "runtime/memory.h"

#include <stdlib.h>

static bool print_unit(const void *program, unsigned parts, FILE *out, const Host *host)
{
    return generate_unit(program, parts, out, host);
}

/* Paths are left out: a file that is moved or copied keeps its code. */
static char *describe(const Program *program, size_t *size)
{
    char *key;
    FILE *out = memory_check(open_memstream(&key, size));
    for (int i = 0; i < program->source_count; i++) {
        const Source *source = program->sources[i];
        fprintf(out, "source %zu\n", source->length);
        fwrite(source->text, 1, source->length, out);
    }
    for (int i = 0; i < program->concept_count; i++)
        fprintf(out, "concept %s\n", program->concepts[i]->name);
    for (int i = 0; i < program->target_count; i++)
        fprintf(out, "target %d\n", program->targets[i]->index);
    for (int i = 0; program->compiled_forms && i < program->concept_count; i++)
        if (program->compiled_forms[i].text)
            fputs(program->compiled_forms[i].text, out);
    fclose(out);
    return memory_check(key);
}

Engine *jit_open_with(const Program *program, unsigned parts, UnitPrinter *print, const Host *host)
{
    EngineRequest request = {
        .game = program->domain ? &program->domain->game : NULL,
        .parts = parts,
        .recognizer_count = program->target_count,
        .print = print,
        .context = program,
        .compiler = host_compiler(host),
        .finish_in_background = host->finish_in_background,
    };
    char *key = describe(program, &request.key_size);
    request.key = key;
    Engine *engine = engine_open(&request, host);
    free(key);
    return engine;
}

Engine *jit_open(const Program *program, unsigned parts, const Host *host)
{
    return jit_open_with(program, parts, print_unit, host);
}
