/* What `derive` does with a term domain, from the point where its program is loaded. */
#ifndef WYL_CLI_TERMS_H
#define WYL_CLI_TERMS_H

#include "compiler/cli/cli.h"
#include "compiler/rewrite/algebra.h"

const Form *terms_read(Work *work, const char *text, const Host *host);
#define cli_term(work, text) terms_read(work, text, &cli_host)

Status cli_terms_derive(Call *call, const Program *program);

#endif
