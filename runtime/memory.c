#include "runtime/memory.h"

#include "runtime/protected_call.h"

#include <stdlib.h>

void *memory_check(void *allocated)
{
    if (!allocated)
        limit_raise(LIMIT_MEMORY);
    return allocated;
}

void *memory_new(size_t count, size_t size)
{
    return memory_check(calloc(count ? count : 1, size));
}

void *memory_resize(void *items, size_t count, size_t size)
{
    return memory_check(reallocarray(items, count ? count : 1, size));
}
