#include "runtime/terminal.h"

#include "runtime/memory.h"

#include <stdarg.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

bool terminal_has_colour(FILE *stream)
{
    const char *forbidden = getenv("NO_COLOR");
    const char *terminal = getenv("TERM");
    if ((forbidden && *forbidden) || (terminal && strcmp(terminal, "dumb") == 0))
        return false;
    return isatty(fileno(stream));
}

/* The length of the well-formed UTF-8 character at `at`, or else 1. */
static size_t character_length(const unsigned char *at, size_t left)
{
    size_t length = at[0] < 0xc2 || at[0] > 0xf4 ? 1 : at[0] < 0xe0 ? 2 : at[0] < 0xf0 ? 3 : 4;
    if (length == 1 || length > left)
        return 1;
    /* These bounds rule out overlong forms, surrogates and what lies past U+10FFFF. */
    int low = at[0] == 0xe0 ? 0xa0 : at[0] == 0xf0 ? 0x90 : 0x80;
    int high = at[0] == 0xed ? 0x9f : at[0] == 0xf4 ? 0x8f : 0xbf;
    for (size_t i = 1; i < length; i++, low = 0x80, high = 0xbf)
        if (at[i] < low || at[i] > high)
            return 1;
    return length;
}

/* Of the bytes from 0x80 to 0x9f, Windows-1252 text needs all but five, and can do without 0x9b,
 * which would open a control sequence. */
static bool is_windows_text(int byte)
{
    return !strchr("\x81\x8d\x8f\x90\x9b\x9d", byte);
}

size_t terminal_safe_length(const char *text, size_t length)
{
    const unsigned char *bytes = (const unsigned char *)text;
    for (size_t at = 0, size; at < length; at += size) {
        size = character_length(bytes + at, length - at);
        int code = size == 2 && bytes[at] == 0xc2 ? bytes[at + 1] : bytes[at];
        if (code < ' ' || code == 0x7f ||
            (code >= 0x80 && code < 0xa0 && (size > 1 || !is_windows_text(code))))
            return at;
    }
    return length;
}

/* Steps past the control code at `*at`, and gives what stands for it. */
static char replace_control(const char **at)
{
    char first = **at;
    *at += first == '\xc2' ? 2 : 1;
    return first == '\t' || first == '\n' || first == '\r' ? ' ' : '?';
}

size_t terminal_sanitize(char *text, size_t length)
{
    char *out = text;
    for (const char *at = text, *end = text + length; at < end;) {
        size_t safe = terminal_safe_length(at, (size_t)(end - at));
        memmove(out, at, safe);
        out += safe;
        at += safe;
        if (at < end)
            *out++ = replace_control(&at);
    }
    return (size_t)(out - text);
}

void terminal_write(FILE *stream, const char *text, size_t length)
{
    for (const char *at = text, *end = text + length; at < end;) {
        size_t safe = terminal_safe_length(at, (size_t)(end - at));
        fwrite(at, 1, safe, stream);
        at += safe;
        if (at < end)
            fputc(replace_control(&at), stream);
    }
}

__attribute__((format(printf, 2, 0))) static void write_formatted(FILE *stream, const char *format,
                                                                  va_list arguments)
{
    char *text;
    int length = vasprintf(&text, format, arguments);
    text = memory_check(length < 0 ? NULL : text);
    terminal_write(stream, text, (size_t)length);
    free(text);
}

void terminal_printf(FILE *stream, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    write_formatted(stream, format, arguments);
    va_end(arguments);
}

void terminal_print_line(FILE *stream, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    write_formatted(stream, format, arguments);
    va_end(arguments);
    fputc('\n', stream);
}
