/* Allocation with no error result: when memory runs out, it raises LIMIT_MEMORY; see
 * protected_call.h. */
#ifndef WYL_RUNTIME_MEMORY_H
#define WYL_RUNTIME_MEMORY_H

#include <stddef.h>

#define COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))

/* Passes on what an allocating call returned, unless that is NULL. */
void *memory_check(void *allocated);

/* Zeroed memory for `count` items. Release it with free(). */
void *memory_new(size_t count, size_t size);

void *memory_resize(void *items, size_t count, size_t size);

#endif
