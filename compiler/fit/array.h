/* Constant arrays in generated C, each of the narrowest type that holds its entries. They are
 * locals of the function that reads them, so that they vanish with it under any compiler. */
#ifndef WYL_FIT_ARRAY_H
#define WYL_FIT_ARRAY_H

#include <stdint.h>
#include <stdio.h>

typedef struct {
    const uint32_t *entries;
    size_t count;
} Array;

/* The array must not be empty. */
void array_print(Array array, FILE *out, const char *name, ...)
    __attribute__((format(printf, 3, 4)));

#endif
