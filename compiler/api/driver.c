#include "compiler/api/driver.h"

#include "compiler/codegen/unit.h"
#include "compiler/fit/solved_concepts.h"
#include "compiler/jit/jit.h"
#include "compiler/rewrite/algebra.h"
#include "compiler/rewrite/c_code.h"

bool driver_print_unit(const void *context, unsigned parts, FILE *out, const Host *host)
{
    const Program *program = context;
    return program->algebra ? emit_terms_unit(program, out)
                            : solved_concepts_print_unit(program, parts, out, host);
}

bool driver_print_header(const Program *program, const char *prefix, FILE *out, const Host *host)
{
    const char *name = program->algebra ? program->algebra->name : program->domain->game.name;
    if (!header_check_names(program, name, prefix, host))
        return false;
    if (program->algebra)
        return emit_terms_header(program, prefix, out);
    Arena arena = {0};
    program = solved_concepts_install_checked(&arena, program, host);
    bool printed = program && generate_header(program, prefix, out, host);
    arena_free(&arena);
    return printed;
}

bool driver_print_dump(const Program *program, DumpStage stage, FILE *out, const Host *host)
{
    Arena arena = {0};
    program = solved_concepts_install(&arena, program, host);
    bool printed = program && generate_dump(program, stage, out, host);
    arena_free(&arena);
    return printed;
}

Engine *driver_open_engine(const Program *program, unsigned parts, const Host *host)
{
    return jit_open_with(program, parts, driver_print_unit, host);
}
