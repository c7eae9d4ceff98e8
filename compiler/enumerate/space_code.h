/* A space's index in generated C. */
#ifndef WYL_ENUMERATE_SPACE_CODE_H
#define WYL_ENUMERATE_SPACE_CODE_H

#include "compiler/codegen/c_writer.h"
#include "compiler/enumerate/space.h"

/* Writes `uint32_t NAME(const unsigned *at)`, which computes space_list_index of the piece list
 * `at`. The size of the space must be less than 2^32. */
void space_write_index(CWriter *c, const Space *space, const char *name);

/* Estimates the size of that function and its tables. */
size_t space_index_bytes(const Space *space);

#endif
