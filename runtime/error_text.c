#include "runtime/error_text.h"

#include <stdarg.h>
#include <stdio.h>

bool error_text_set(ErrorText *error, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    if (error)
        vsnprintf(error->text, sizeof error->text, format, arguments);
    va_end(arguments);
    return false;
}
