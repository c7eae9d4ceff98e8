/* The back end. It takes a checked program of a game, and writes C or a dump of the IR. It assumes
 * that the front end reported no error. driver.c describes the whole pipeline. */
#ifndef WYL_CODEGEN_PIPELINE_H
#define WYL_CODEGEN_PIPELINE_H

#include "compiler/codegen/header_options.h"
#include "compiler/front/program.h"
#include "runtime/arena.h"
#include "runtime/host.h"

#include <stdio.h>

typedef enum {
    PRODUCT_UNIT,   /* for the JIT; under libtcc it includes nothing, but may call memset, memcpy
                       and memmove */
    PRODUCT_HEADER, /* a standalone header for the targets */
    PRODUCT_DUMP    /* the IR of the targets, or of the rules if there is no target */
} Product;

typedef enum { STAGE_GUARD, STAGE_PLAN, STAGE_IR, STAGE_SPEED } DumpStage;

/* Returns the program with a table for each recursive concept, or NULL after an error. */
typedef const Program *SolverPass(Arena *arena, const Program *program, bool check_tables,
                                  const Host *host);

typedef struct {
    Product product;
    unsigned parts; /* of a unit: the Parts of runtime/rules.h that it exports */
    HeaderOptions header;
    DumpStage stage;   /* of a dump */
    SolverPass *solve; /* NULL if every recursive concept that is needed has its table */
} CodeRequest;

/* Runs the pipeline. It fails, after an error, if the rules are too large to plan or a recursive
 * concept is too large to solve. */
bool generate_code(const Program *program, CodeRequest request, FILE *out, const Host *host);

static inline bool generate_unit(const Program *program, unsigned parts, FILE *out,
                                 const Host *host)
{
    return generate_code(program, (CodeRequest){PRODUCT_UNIT, .parts = parts}, out, host);
}

#endif
