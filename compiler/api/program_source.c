#include "compiler/api/program_source.h"

#include "compiler/api/driver.h"
#include "compiler/codegen/c_writer.h"
#include "runtime/built/built.h"
#include "runtime/rules_table.h"

#include <string.h>

static void write_game(CWriter *c, const Game *game)
{
    c_open_initializer(c, "const union { char bytes[%zu]; uint64_t aligned; } built_game",
                       sizeof *game + 1);
    c_string_element(c, game, sizeof *game);
    c_close_initializer(c);
}

static void write_concept_names(CWriter *c, const Program *program)
{
    c_line(c, "const int built_concept_count = %d;", program->target_count);
    c_open_initializer(c, "const char *const built_concepts[]");
    for (int i = 0; i < program->target_count; i++)
        c_string_element(c, program->targets[i]->name, strlen(program->targets[i]->name));
    c_line(c, "0,");
    c_close_initializer(c);
}

typedef struct {
    CWriter *c;
    void *dummy; /* stands for every symbol; rules_table_fill writes to those that are variables */
} SymbolLookup;

static void *write_symbol(void *context, const char *name)
{
    SymbolLookup *lookup = context;
    c_line(lookup->c, "{\"%s\", &%s},", name, name);
    return &lookup->dummy;
}

/* Lists exactly the symbols that rules_table_fill will look up in the built program. */
static void write_symbols(CWriter *c, const Program *program)
{
    Rules rules = {.game = &program->domain->game, .recognizer_count = program->target_count};
    c_open_initializer(c, "const struct { const char *name; void *address; } built_symbols[]");
    rules_table_fill(c->arena, &rules, BUILT_PARTS, write_symbol, &(SymbolLookup){.c = c});
    c_line(c, "{0, 0},");
    c_close_initializer(c);
}

bool source_print(const Program *program, FILE *out, const Host *host)
{
    if (!driver_print_unit(program, BUILT_PARTS, out, host))
        return false;
    Arena arena = {0};
    CWriter c = c_writer_open(&arena, out, "", "");
    write_game(&c, &program->domain->game);
    write_concept_names(&c, program);
    write_symbols(&c, program);
    arena_free(&arena);
    return true;
}
