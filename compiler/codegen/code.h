/* The pieces that units and headers are both made of. */
#ifndef WYL_CODEGEN_CODE_H
#define WYL_CODEGEN_CODE_H

#include "compiler/codegen/names.h"
#include "compiler/plan/entries.h"

typedef struct {
    FILE *out;
    Names names;
    const Game *game;
} Output;

/* Prints text in which `@p` is the prefix, `@M` that of macros, `@g` that of the game, and `@i`
 * that of inner functions. `@b` and `@B` are the argument and the parameter of a metered one. */
void code_print(const Output *output, const char *text);

/* The macros for counting bits, and for vectors. */
void code_helpers(const Output *output);

/* The position, the block, and the functions between them. */
void code_types(const Output *output);

/* A lowered module's tables and functions. */
void code_module(const Output *output, Module *module);

/* A function `NAME_among`, of a block and its candidates, which gives those that pass a test. */
void code_prover(const Output *output, const char *name, const Function *test);

/* The body of a function of `block`, which answers for each of its positions by that prover. */
void code_block_body(const Output *output, const char *prover, RecognizerPlan plan);

#endif
