/* Emits the parts that units and headers have in common. */
#ifndef WYL_CODEGEN_EMIT_MODULE_H
#define WYL_CODEGEN_EMIT_MODULE_H

#include "compiler/codegen/c_writer.h"
#include "compiler/codegen/header_options.h"
#include "compiler/codegen/position_members.h"
#include "compiler/plan/entries.h"

/* A C file that is being written for a game. */
typedef struct {
    CWriter *c;
    const Game *game;
    PositionMembers members;
    bool has_host;        /* which can stop a chain of hops or a move list that is too long */
    HeaderOptions header; /* zeroed in a unit */
} SourceFile;

/* The position and block types, and the functions that copy between them. */
void emit_types(const SourceFile *file);

/* The tables and functions of a lowered module. */
void emit_module(const SourceFile *file, Module *module);

/* The private function `NAME_among(block, candidates)`, which returns the candidates that pass a
 * test. */
void emit_candidate_test(const SourceFile *file, const char *name, const Function *test);

/* A function of `block` that runs the plan's SIMD guard, and then `NAME_among` on what passes. */
void emit_block_test(const SourceFile *file, const char *signature, const char *name,
                     RecognizerPlan plan);

/* What a call of a function adds to its arguments if the function spends its caller's budget. */
static inline const char *budget_argument(const Function *function)
{
    return function_takes_budget(function) ? ", budget" : "";
}

#endif
