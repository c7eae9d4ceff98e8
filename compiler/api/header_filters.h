/* `compile --train`: the trained filters of a header. */
#ifndef WYL_API_HEADER_FILTERS_H
#define WYL_API_HEADER_FILTERS_H

#include "compiler/api/api.h"
#include "compiler/codegen/header_options.h"

/* Reports a misuse of `train` or `recall`. */
bool header_filters_check(ApiCall *call, const WylProgram *program,
                          const WylCompileOptions *options);

/* Sets the header's filters, if the options ask for them. `prepared` is the program with its
 * compiled forms. False after an error. */
bool header_filters_train(ApiCall *call, WylProgram *program, const Program *prepared,
                          const WylCompileOptions *options, HeaderOptions *header);

#endif
