/* Emits the parts that units and headers have in common. */
#ifndef WYL_CODEGEN_EMIT_MODULE_H
#define WYL_CODEGEN_EMIT_MODULE_H

#include "compiler/codegen/c_writer.h"
#include "compiler/codegen/header_options.h"
#include "compiler/codegen/position_members.h"
#include "compiler/plan/entries.h"

/* The tables, fragments and helpers that a file has so far, which its later modules share. */
typedef struct {
    Arena *arena;
    const char **names;
    int count;
} SharedNames;

/* A C file that is being written for a game. */
typedef struct {
    CWriter *c;
    const Game *game;
    PositionMembers members;
    bool has_host;        /* which can stop a chain of hops or a move list that is too long */
    HeaderOptions header; /* zeroed in a unit */
    SharedNames *shared;
} SourceFile;

static inline bool has_comments(const SourceFile *file)
{
    return !file->has_host && !file->header.small;
}

/* The types and helpers of wide sets end in this number, as `wyl_set128` does. */
static inline int set_bits(const Game *game)
{
    return game->set_words * WORD_BITS;
}

/* The position and block types, and the functions that copy between them. */
void emit_types(const SourceFile *file);

/* What a lowered module can share with others: fragments, tables and helpers. They come before the
 * module, and outside its include guard. */
void emit_shared(const SourceFile *file, Module *module);
/* Its own functions. */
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
