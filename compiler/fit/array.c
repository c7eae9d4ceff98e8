#include "compiler/fit/array.h"

#include <limits.h>
#include <stdarg.h>
#include <stdbool.h>

enum { LINE_WIDTH = 88 };

static size_t width_of(Array array)
{
    uint32_t all = 0;
    for (size_t i = 0; i < array.count; i++)
        all |= array.entries[i];
    return all > UINT16_MAX ? sizeof(uint32_t) : all > UINT8_MAX ? sizeof(uint16_t) : 1;
}

static void print_entries(Array array, bool is_signed, FILE *out)
{
    fprintf(out, "[%zu] = {", array.count);
    int column = LINE_WIDTH;
    for (size_t i = 0; i < array.count; i++) {
        if (column >= LINE_WIDTH)
            column = fprintf(out, "\n       ");
        column += fprintf(out, is_signed ? " %d," : " %u,", array.entries[i]);
    }
    fputs("\n    };\n", out);
}

void array_print(Array array, FILE *out, const char *name, ...)
{
    fprintf(out, "    static const uint%zu_t ", width_of(array) * CHAR_BIT);
    va_list arguments;
    va_start(arguments, name);
    vfprintf(out, name, arguments);
    va_end(arguments);
    print_entries(array, false, out);
}
