/* The two kinds of C file, each made from planned and lowered modules. */
#ifndef WYL_CODEGEN_UNIT_H
#define WYL_CODEGEN_UNIT_H

#include "compiler/codegen/code.h"
#include "runtime/host.h"

/* What the engine runs. `plans` has one for each target, if `parts` asks for recognizers. */
void unit_print(Output output, Module *module, unsigned parts, const RecognizerPlan *plans,
                int plan_count);

/* A header is its opening, with a module of `settle` and `invalid`, and then each concept. */
void header_print_opening(Output output, const Program *program, Module *validity);
void header_print_concept(Output output, const Program *program, const Concept *concept,
                          Module *module, RecognizerPlan plan);

/* The pieces that a term domain's header shares. Usage goes between the halves of the banner. */
void header_open_banner(FILE *out, const char *domain);
void header_close_banner(FILE *out);
/* Also gives the inner functions names that go with the guard. */
void header_open_guard(Output *output, Arena *arena, const char *name, unsigned hash);
void header_print_quoted(FILE *out, Span span);

/* Says so if two public names of a header would be the same. */
bool header_check_names(const Program *program, const char *domain_name, const char *prefix,
                        const Host *host);

#endif
