/* The game and the names of the concepts are printed as numbers, so no user's text becomes C. */
#include "compiler/api/program_source.h"

#include "compiler/api/driver.h"
#include "runtime/built/built.h"
#include "runtime/rules_table.h"

#include <string.h>

enum { BYTES_PER_LINE = 32 };

static void print_bytes(const void *bytes, size_t size, FILE *out)
{
    fputc('"', out);
    for (size_t i = 0; i < size; i++)
        fprintf(out, "%s\\%o", i && i % BYTES_PER_LINE == 0 ? "\"\n\"" : "",
                ((const unsigned char *)bytes)[i]);
    fputc('"', out);
}

static void print_game(const Game *game, FILE *out)
{
    fprintf(out, "const union { char bytes[%zu]; uint64_t aligned; } built_game = {\n",
            sizeof *game + 1);
    print_bytes(game, sizeof *game, out);
    fputs("};\n", out);
}

static void print_concepts(const Program *program, FILE *out)
{
    fprintf(out, "const int built_concept_count = %d;\n", program->target_count);
    fputs("const char *const built_concepts[] = {\n", out);
    for (int i = 0; i < program->target_count; i++) {
        print_bytes(program->targets[i]->name, strlen(program->targets[i]->name), out);
        fputs(",\n", out);
    }
    fputs("0};\n", out);
}

typedef struct {
    FILE *out;
    void *stand_in; /* for every symbol, since rules_table_fill sets those that are variables */
} Listing;

static void *print_symbol(void *context, const char *name)
{
    Listing *listing = context;
    fprintf(listing->out, "{\"%s\", &%s},\n", name, name);
    return &listing->stand_in;
}

/* They are just those that rules_table_fill will ask for in the built program. */
static void print_symbols(const Program *program, FILE *out)
{
    Rules rules = {.game = &program->domain->game, .recognizer_count = program->target_count};
    Name missing;
    fputs("const struct { const char *name; void *address; } built_symbols[] = {\n", out);
    rules_table_fill(&rules, BUILT_PARTS, print_symbol, &(Listing){.out = out}, missing);
    rules_table_free(&rules);
    fputs("{0, 0}};\n", out);
}

bool source_print(const Program *program, FILE *out, const Host *host)
{
    if (!driver_print_unit(program, BUILT_PARTS, out, host))
        return false;
    print_game(&program->domain->game, out);
    print_concepts(program, out);
    print_symbols(program, out);
    return true;
}
