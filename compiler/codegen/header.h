/* The standalone header that `wyl compile` writes. It has a section for the domain and one for each
 * concept. A section's include guard holds a hash of its source, so any number of headers can be
 * included in one file, and two that disagree about a name fail to compile. */
#ifndef WYL_CODEGEN_HEADER_H
#define WYL_CODEGEN_HEADER_H

#include "compiler/codegen/emit_module.h"
#include "runtime/host.h"

/* The banner and the game's section. `validity` is the module of `settle` and `invalid`. */
void header_emit_game(const SourceFile *file, const Program *program, Module *validity);
/* The section of header_line.h. `moves` is the module of entries_plan_line. */
void header_emit_line(const SourceFile *file, const Program *program, Module *moves);
void header_emit_concept(const SourceFile *file, const Program *program, int target, Module *module,
                         RecognizerPlan plan);

/* Reports an error if two public names of the header would be the same. */
bool header_check_names(const Program *program, const char *domain_name, const char *prefix,
                        const Host *host);

/* The rest is shared with the headers of term domains. */

/* The banner is a comment. The caller writes examples of usage between these two calls. */
void header_open_banner(CWriter *c, const char *domain_name, HeaderOptions options);
void header_close_banner(CWriter *c);

unsigned header_hash(unsigned hash, const char *text, size_t length);

/* Opens a section's include guard, and puts the same hash in the prefix of private names. */
void header_open_section(CWriter *c, const char *name, unsigned hash);

/* A comment that quotes a concept's rule. */
void header_quote_rule(CWriter *c, const Concept *concept);

/* Copies the runtime's code for terms, with the domain's prefix before its names. */
void header_insert_terms(CWriter *c);

#endif
