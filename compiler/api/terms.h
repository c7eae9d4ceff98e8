/* The use cases in a domain of terms. Each returns false after an error, but a malformed term does
 * not stop it. */
#ifndef WYL_API_TERMS_H
#define WYL_API_TERMS_H

#include "compiler/api/api.h"
#include "compiler/rewrite/rewrite.h"
#include "runtime/tasks/tester.h"

struct Verification;

/* Reads a term that is in no file. NULL after an error. */
const ATerm *terms_read(RewriteJob *work, const char *text, const Host *host);

/* Tests the texts, and then the lines of the file, unless its path is NULL. With no engine, it
 * applies the rules. */
bool terms_test(const Program *program, const Engine *engine, const char *const *texts, int count,
                const char *path, VerdictOutput output, const Host *host);

bool terms_explain(const Program *program, const char *text, FILE *out, const Host *host);

/* Compares the recognizers with the rules, on so many random terms and then on the files. */
bool terms_verify(const struct Verification *verification, int random_count);

bool terms_check(ApiCall *call, WylProgram *program);

#endif
