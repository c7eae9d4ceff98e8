/* Compares both forms of each recognizer with the test interpreter, on a scope and on files. The
 * interpreter runs on the compiled rules, so a sample of the positions is also compared with the
 * reference evaluator. */
#ifndef WYL_VERIFY_VERIFICATION_H
#define WYL_VERIFY_VERIFICATION_H

#include "compiler/enumerate/verdicts.h"
#include "compiler/interp/interpreter.h"
#include "compiler/verify/crosscheck.h"
#include "runtime/read/read.h"

/* A scope needs VERDICTS_PARTS too. */
enum { VERIFICATION_PARTS = READ_PARTS | INTERPRETER_PARTS | CROSSCHECK_PARTS };

/* For one concept. */
typedef struct {
    _Atomic uint64_t verdicts[VERDICT_UNKNOWN + 1]; /* how often the slow definition gave each */
    _Atomic uint64_t differences;
} VerdictCounts;

typedef struct Verification {
    const Program *program;
    RulesSource rules;
    Scope scope;
    const char *const *paths;
    int path_count;
    FILE *out;             /* gets a line for each difference */
    FILE *summary;         /* gets a line on the comparison with the reference evaluator */
    VerdictCounts *counts; /* by target; they are added to */
    const Host *host;
} Verification;

/* False after an error in the input, unless miscompiled rules may have caused it. */
bool verification_run(const Verification *verification, Arena *arena);

/* Prints each target's counts. True if there was no difference. */
bool verification_summarize(const Program *program, const VerdictCounts *counts, FILE *out);

#endif
