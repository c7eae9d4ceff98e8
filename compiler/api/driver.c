/* Chooses the back end for a program's kind of domain. A game goes through the pipeline of
 * compiler/codegen/pipeline.c. */
#include "compiler/api/driver.h"

#include "compiler/codegen/header.h"
#include "compiler/fit/solved_concepts.h"
#include "compiler/jit/jit.h"
#include "compiler/rewrite/class_names.h"
#include "compiler/rewrite/rewrite.h"

static bool generate(const Program *program, CodeRequest request, FILE *out, const Host *host)
{
    request.solve = solved_concepts_install;
    if (!program->algebra)
        return generate_code(program, request, out, host);
    if (request.product == PRODUCT_HEADER)
        term_code_header(program, request.header, out);
    else
        term_code_unit(program, out);
    return true;
}

bool driver_print_unit(const Program *program, unsigned parts, FILE *out, const Host *host)
{
    return generate(program, (CodeRequest){PRODUCT_UNIT, .parts = parts}, out, host);
}

bool driver_print_header(const Program *program, HeaderOptions options, FILE *out, const Host *host)
{
    const char *name = program->algebra ? program->algebra->name : program->domain->game.name;
    return header_check_names(program, name, options.prefix, host) &&
           generate(program, (CodeRequest){PRODUCT_HEADER, .header = options}, out, host);
}

bool driver_print_dump(const Program *program, DumpStage stage, FILE *out, const Host *host)
{
    CodeRequest request = {PRODUCT_DUMP, .stage = stage, .solve = solved_concepts_install};
    return generate_code(program, request, out, host);
}

Engine *driver_open_engine(const Program *program, unsigned parts, const Host *host)
{
    return jit_open_with(program, parts, driver_print_unit, host);
}
