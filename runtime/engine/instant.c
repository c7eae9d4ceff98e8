#include "runtime/engine/instant.h"

#include "runtime/memory.h"

#include <libtcc.h>
#include <string.h>

static void report(void *errors, const char *message)
{
    fprintf(errors, "wyl: internal error: libtcc: %s\n", message);
}

static int relocate(TCCState *state)
{
#ifdef TCC_RELOCATE_AUTO
    return tcc_relocate(state, TCC_RELOCATE_AUTO);
#else
    return tcc_relocate(state);
#endif
}

void *instant_compile(const char *text, FILE *errors)
{
    TCCState *state = memory_check(tcc_new());
    tcc_set_error_func(state, errors, report);
    tcc_set_options(state, "-nostdlib -nostdinc -w");
    tcc_set_output_type(state, TCC_OUTPUT_MEMORY);
    tcc_add_symbol(state, "memset", (const void *)memset);
    tcc_add_symbol(state, "memcpy", (const void *)memcpy);
    tcc_add_symbol(state, "memmove", (const void *)memmove);
    if (tcc_compile_string(state, text) == 0 && relocate(state) >= 0)
        return state;
    tcc_delete(state);
    return NULL;
}

void *instant_symbol(void *unit, const char *name)
{
    return tcc_get_symbol(unit, name);
}

void instant_free(void *unit)
{
    tcc_delete(unit);
}
