#include "compiler/jit/jit.h"

#include "compiler/codegen/pipeline.h"
#include "runtime/text.h"

static bool print_unit(const void *program, unsigned parts, FILE *out, const Host *host)
{
    return generate_unit(program, parts, out, host);
}

/* Paths are not part of the key, so a file that is moved or copied still hits the cache. */
static Text cache_key(Arena *arena, const Program *program)
{
    Text key = {.arena = arena};
    for (int i = 0; i < program->source_count; i++) {
        const Source *source = program->sources[i];
        text_printf(&key, "source %zu\n", source->length);
        text_add_bytes(&key, source->text, source->length);
    }
    for (int i = 0; i < program->concept_count; i++)
        text_printf(&key, "concept %s\n", program->concepts[i]->name);
    for (int i = 0; i < program->target_count; i++)
        text_printf(&key, "target %d\n", program->targets[i]->index);
    for (int i = 0; program->compiled_forms && i < program->concept_count; i++)
        if (program->compiled_forms[i].text)
            text_add(&key, program->compiled_forms[i].text);
    return key;
}

Engine *jit_open_with(const Program *program, unsigned parts, UnitPrinter *print, const Host *host)
{
    Arena arena = {0};
    Text key = cache_key(&arena, program);
    EngineRequest request = {
        .game = program->domain ? &program->domain->game : NULL,
        .parts = parts,
        .recognizer_count = program->target_count,
        .key = text_string(&key),
        .key_size = key.length,
        .print = print,
        .context = program,
        .compiler = host_compiler(host),
        .finish_in_background = host->finish_in_background,
    };
    Engine *engine = engine_open(&request, host);
    arena_free(&arena);
    return engine;
}

Engine *jit_open(const Program *program, unsigned parts, const Host *host)
{
    return jit_open_with(program, parts, print_unit, host);
}
