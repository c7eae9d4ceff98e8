/* A Host for tests. */
#ifndef WYL_TESTS_SUPPORT_HOST_H
#define WYL_TESTS_SUPPORT_HOST_H

#include "runtime/host.h"

/* A pointer to a host that prints on a stream. It lasts to the end of the block. */
#define PRINTING(stream) ((const Host[]){host_printing(stream)})

/* The same on standard error, with libtcc as its only compiler. */
#define PRINTING_WITH_LIBTCC                                                                       \
    (&(const Host){host_printing(stderr).diagnostic, .context = stderr, .compiler = "tcc"})

#endif
