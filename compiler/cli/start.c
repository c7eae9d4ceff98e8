/* The first steps of most commands: from names to a program, and from that to running rules. */
#include "compiler/cli/cli.h"

#include "compiler/api/driver.h"
#include "compiler/front/load.h"
#include "compiler/rewrite/algebra.h"

#include <ctype.h>

const Program *cli_load(Call *call, const char *const *names, int count)
{
    return load_names(&call->arena, names, count,
                      call->command->takes_terms ? algebra_define : NULL, &cli_host);
}

const Program *cli_load_concepts(Call *call, const char *const *names, int count)
{
    const Program *program = cli_load(call, names, count);
    if (program && program->target_count == 0) {
        cli_error("'%s' names no concept; 'wyl --help' lists those that are built in", names[0]);
        return NULL;
    }
    return program;
}

const Rules *cli_start(Call *call, const Program *program, unsigned parts)
{
    engine_close(call->engine);
    call->engine = driver_open_engine(program, parts, &cli_host);
    return call->engine ? engine_rules(call->engine) : NULL;
}

bool cli_is_name(const char *text)
{
    size_t length = 0;
    while (isalnum((unsigned char)text[length]) || text[length] == '_')
        length++;
    return length > 0 && length < NAME_SIZE && !text[length] && !isdigit((unsigned char)*text);
}
