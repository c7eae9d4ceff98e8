/* Any text either gives an error, or goes through the planner to C that libtcc accepts. */
#include "tests/fuzz/fuzz.h"

#include "compiler/api/driver.h"
#include "compiler/jit/tcc.h"
#include "compiler/rewrite/rewrite.h"
#include "runtime/built/built.h"
#include "tests/support/host.h"

#include <string.h>

static void compile(const Program *program, FILE *errors)
{
    char *text;
    size_t size;
    FILE *out = open_memstream(&text, &size);
    bool planned = driver_print_unit(program, BUILT_PARTS, out, PRINTING(errors));
    fclose(out);
    if (planned) {
        void *unit = tcc_unit_compile(text, PRINTING(stderr));
        assert(unit);
        tcc_unit_free(unit);
    }
    assert(planned || ftell(errors) > 0);
    free(text);
    if (planned && program->target_count > 0)
        driver_print_header(program, (HeaderOptions){.prefix = "wyl_"}, fuzz_null_stream(),
                            PRINTING(errors));
}

/* Retrograde analysis is slow, so a program that needs it goes no further than the checker. */
static bool has_reachability(const Program *program)
{
    for (int i = 0; i < program->concept_count; i++)
        if (program->concepts[i]->reachability)
            return true;
    return false;
}

/* `use` may read the test games, and no other file of this machine. */
static bool stays_in_folder(const uint8_t *data, size_t size)
{
    return !memmem(data, size, "\"/", 2) && !memmem(data, size, "../", 3);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    if (!stays_in_folder(data, size))
        return 0;
    Arena arena = {0};
    char *said, *text = memcpy(arena_alloc(&arena, size + 1), data, size);
    size_t said_size;
    FILE *errors = open_memstream(&said, &said_size);
    const Program *program = load_text(&arena, &(Source){"tests/games/input.wyl", text, size},
                                       algebra_define, PRINTING(errors));
    assert(program || ftell(errors) > 0);
    if (program && !has_reachability(program))
        compile(program, errors);
    fclose(errors);
    free(said);
    arena_free(&arena);
    return 0;
}
