/* Any bytes may stand in a source, and its lines may be of any length: what is shown of a line is
 * short, and holds no control character. */
#include "compiler/base/diagnostic.h"

#include "runtime/limits.h"
#include "runtime/terminal.h"

#include <ctype.h>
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

static void show_line(FILE *out, Span span, int line)
{
    const char *text = span.source->text;
    size_t begin = line_begin(span.source, span.begin), end = line_end(span.source, span.begin);
    if (span.begin > begin + SHOWN_BEFORE)
        begin = span.begin - SHOWN_BEFORE;
    if (end > span.begin + SHOWN_AFTER)
        end = span.begin + SHOWN_AFTER;

    fprintf(out, "%5d | ", line);
    terminal_write(out, text + begin, end - begin);
    fputs("\n      | ", out);
    for (size_t i = begin; i < span.begin; i++)
        if (!continues_character(text[i]))
            fputc(' ', out);
    fputc('^', out);
    for (size_t i = span.begin + 1; i < span.end && i < end; i++)
        if (!continues_character(text[i]))
            fputc('~', out);
    fputc('\n', out);
}

/* A hint may have several lines. */
static void show_hint(FILE *out, const char *hint)
{
    fputs("hint: ", out);
    do {
        size_t length = strcspn(hint, "\n");
        terminal_write(out, hint, length);
        fputc('\n', out);
        hint += length;
    } while (*hint++);
}

__attribute__((format(printf, 5, 0))) static void report(FILE *out, const char *severity, Span span,
                                                         const char *hint, const char *format,
                                                         va_list arguments)
{
    TextPlace place = span.source ? diagnostic_place(span) : (TextPlace){0, 0};
    if (span.source)
        terminal_printf(out, "%s:%d:%d: %s: ", span.source->path, place.line, place.column,
                        severity);
    else
        fprintf(out, "wyl: %s: ", severity);
    terminal_vprintf(out, format, arguments);
    fputc('\n', out);

    if (span.source && span.end > span.begin)
        show_line(out, span, place.line);
    if (hint)
        show_hint(out, hint);
}

void diagnostic_error(FILE *out, Span span, const char *hint, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    report(out, "error", span, hint, format, arguments);
    va_end(arguments);
}

void diagnostic_warning(FILE *out, Span span, const char *hint, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    report(out, "warning", span, hint, format, arguments);
    va_end(arguments);
}

static int least(int a, int b)
{
    return a < b ? a : b;
}

/* How many letters must be added, dropped, changed or swapped. Case is free. */
static int edit_distance(const char *a, int a_length, const char *b, int b_length)
{
    int cost[NAME_SIZE][NAME_SIZE] = {{0}};
    for (int i = 0; i <= a_length; i++)
        for (int j = 0; j <= b_length; j++) {
            if (i == 0 || j == 0) {
                cost[i][j] = i + j;
                continue;
            }
            bool differ = tolower((unsigned char)a[i - 1]) != tolower((unsigned char)b[j - 1]);
            cost[i][j] =
                least(cost[i - 1][j - 1] + differ, least(cost[i - 1][j], cost[i][j - 1]) + 1);
            if (i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1])
                cost[i][j] = least(cost[i][j], cost[i - 2][j - 2] + 1);
        }
    return cost[a_length][b_length];
}

void diagnostic_offer(Guess *guess, const char *name)
{
    size_t typed_length = strlen(guess->typed), length = strlen(name);
    if (typed_length >= NAME_SIZE || length >= NAME_SIZE || !strcmp(guess->typed, name))
        return;
    int distance = edit_distance(guess->typed, (int)typed_length, name, (int)length);
    if (distance <= (int)typed_length / 3 && (!guess->best || distance < guess->distance)) {
        guess->best = name;
        guess->distance = distance;
    }
}

const char *diagnostic_hint(Arena *arena, const Guess *guess)
{
    return guess->best ? arena_format(arena, "did you mean '%s'?", guess->best) : NULL;
}
