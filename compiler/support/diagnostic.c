/* A source may hold any bytes and lines of any length, so an excerpt is truncated and its control
 * characters are replaced. */
#include "compiler/support/diagnostic.h"

#include "runtime/terminal.h"
#include "runtime/text.h"

#include <stdarg.h>
#include <stdbool.h>
#include <string.h>

enum { SHOWN_BEFORE = 100, SHOWN_AFTER = 100 };

static bool continues_character(char byte)
{
    return (byte & 0xc0) == 0x80;
}

static size_t line_begin(const Source *source, size_t at)
{
    while (at > 0 && source->text[at - 1] != '\n' && source->text[at - 1] != '\r')
        at--;
    return at == 0 && source->length >= 3 && !memcmp(source->text, "\xef\xbb\xbf", 3) ? 3 : at;
}

static size_t line_end(const Source *source, size_t at)
{
    while (at < source->length && source->text[at] != '\n' && source->text[at] != '\r')
        at++;
    return at;
}

TextPlace diagnostic_place(Span span)
{
    const char *text = span.source->text;
    TextPlace place = {1, 1};
    for (size_t i = 0; i < span.begin; i++)
        place.line += text[i] == '\r' || (text[i] == '\n' && (i == 0 || text[i - 1] != '\r'));
    for (size_t i = line_begin(span.source, span.begin); i < span.begin; i++)
        place.column += !continues_character(text[i]);
    return place;
}

static const char *excerpt_of(Arena *arena, Span span, int line)
{
    const char *text = span.source->text;
    size_t begin = line_begin(span.source, span.begin), end = line_end(span.source, span.begin);
    if (span.begin > begin + SHOWN_BEFORE)
        begin = span.begin - SHOWN_BEFORE;
    if (end > span.begin + SHOWN_AFTER)
        end = span.begin + SHOWN_AFTER;

    char *shown = arena_copy(arena, text + begin, end - begin);
    Text excerpt = {.arena = arena};
    text_printf(&excerpt, "%5d | %.*s\n      | ", line, (int)terminal_sanitize(shown, end - begin),
                shown);
    for (size_t i = begin; i < span.begin; i++)
        if (!continues_character(text[i]))
            text_add(&excerpt, " ");
    text_add(&excerpt, "^");
    for (size_t i = span.begin + 1; i < span.end && i < end; i++)
        if (!continues_character(text[i]))
            text_add(&excerpt, "~");
    return excerpt.bytes;
}

__attribute__((format(printf, 4, 0))) static void report_span(const Host *host,
                                                              Diagnostic diagnostic, Span span,
                                                              const char *format, va_list arguments)
{
    Arena arena = {0};
    if (span.source) {
        TextPlace place = diagnostic_place(span);
        diagnostic.path = span.source->path;
        diagnostic.line = (uint64_t)place.line;
        diagnostic.column = place.column;
        diagnostic.excerpt = span.end > span.begin ? excerpt_of(&arena, span, place.line) : NULL;
    }
    host_report_va(host, diagnostic, format, arguments);
    arena_free(&arena);
}

void diagnostic_error(const Host *host, Span span, const char *hint, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    report_span(host, (Diagnostic){SEVERITY_ERROR, .hint = hint}, span, format, arguments);
    va_end(arguments);
}

void diagnostic_warning(const Host *host, Span span, const char *hint, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    report_span(host, (Diagnostic){SEVERITY_WARNING, .hint = hint}, span, format, arguments);
    va_end(arguments);
}
