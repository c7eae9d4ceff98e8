/* What the commands do with a term domain, from the point where its program is loaded. */
#ifndef WYL_CLI_TERMS_H
#define WYL_CLI_TERMS_H

#include "compiler/cli/cli.h"
#include "compiler/cli/verdicts.h"
#include "compiler/rewrite/algebra.h"

/* Reads a term that was given as an argument. NULL after a message. */
const Form *cli_term(Work *work, const char *text);

Status cli_terms_test(Call *call, const Program *program);
Status cli_terms_explain(Call *call, const Program *program);
Status cli_terms_verify(Call *call, const Program *program);
bool cli_terms_check(Call *call, const Program *program);
Status cli_terms_derive(Call *call, const Program *program);

#endif
