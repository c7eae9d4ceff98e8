#include "compiler/codegen/c_writer.h"

#include "compiler/support/embedded.h"

#include <ctype.h>
#include <inttypes.h>
#include <limits.h>
#include <string.h>

enum { DEEP_LEVELS = 7 }; /* more deeply indented code may pass the margin */
enum { INDENT = 4, LINE_WIDTH = 100, COMMENT_COLUMN = 20, STRING_BYTES_PER_LINE = 32 };

typedef char LineBuffer[256];

/* Formats into the buffer, or into the arena if the buffer is too small. */
__attribute__((format(printf, 3, 0))) static const char *
format_line(const CWriter *c, LineBuffer buffer, const char *format, va_list arguments)
{
    va_list copy;
    va_copy(copy, arguments);
    size_t length = (size_t)vsnprintf(buffer, sizeof(LineBuffer), format, copy);
    va_end(copy);
    if (length < sizeof(LineBuffer))
        return buffer;
    char *text = arena_alloc(c->arena, length + 1);
    vsnprintf(text, length + 1, format, arguments);
    return text;
}

/* Declares `text`, and formats into it the variable arguments that follow `format`. */
#define FORMAT_ARGUMENTS(text)                                                                     \
    LineBuffer buffer;                                                                             \
    va_list arguments;                                                                             \
    va_start(arguments, format);                                                                   \
    const char *text = format_line(c, buffer, format, arguments);                                  \
    va_end(arguments)

/* Keywords, and the macros that compilers and libc define in lower case. */
static const char reserved[] =
    " alignas alignof and and_eq asm assert auto bitand bitor bool break case catch char class"
    " co_await co_return co_yield compl complex concept const const_cast consteval constexpr"
    " constinit continue decltype default delete do double dynamic_cast else enum errno explicit"
    " export extern false far float for friend goto i386 if inline int linux long mutable namespace"
    " near new noexcept noreturn not not_eq nullptr operator or or_eq private protected public"
    " register reinterpret_cast requires restrict return short signed sizeof static"
    " static_assert static_cast stderr stdin stdout struct switch template this thread_local throw"
    " true try"
    " typedef typeid typename typeof typeof_unqual union unix unsigned using virtual void"
    " volatile while xor xor_eq ";

bool c_is_reserved(const char *name)
{
    size_t length = strlen(name);
    for (const char *at = reserved; length > 0 && (at = strstr(at, name)); at++)
        if (at[-1] == ' ' && at[length] == ' ')
            return true;
    return length > 2 && strcmp(name + length - 2, "_t") == 0;
}

CWriter c_writer_open(Arena *arena, FILE *out, const char *prefix, const char *domain)
{
    char *macro = arena_format(arena, "%s", prefix);
    for (char *letter = macro; *letter; letter++)
        *letter = (char)toupper((unsigned char)*letter);
    if (strpbrk(prefix, "ABCDEFGHIJKLMNOPQRSTUVWXYZ")) /* `My_` must not share macros with `my_` */
        macro = arena_format(arena, "%sMACRO_", prefix);
    return (CWriter){arena,  out,       prefix, macro, arena_format(arena, "%s%s_", prefix, domain),
                     prefix, .depth = 0};
}

CWriter c_fragment_open(Arena *arena)
{
    Text *text = ARENA_NEW(arena, Text);
    text->arena = arena;
    return (CWriter){arena,    text_stream(text), "@wyl_",         "@WYL_",
                     "@game_", "@private_",       .fragment = text};
}

const char *c_fragment_close(CWriter *c)
{
    fclose(c->out);
    return text_string(c->fragment);
}

static const CSubstitution *find_substitution(const CSubstitution *list, const char *text)
{
    for (; list && list->placeholder; list++)
        if (strncmp(text, list->placeholder, strlen(list->placeholder)) == 0)
            return list;
    return NULL;
}

static const char *expand(const CWriter *c, const char *text, const CSubstitution *extra)
{
    if (!strchr(text, '@'))
        return text;
    const CSubstitution prefixes[] = {{"@wyl_", c->prefix},
                                      {"@WYL_", c->macro_prefix},
                                      {"@game_", c->game_prefix},
                                      {"@private_", c->private_prefix},
                                      {0}};
    Text result = {.arena = c->arena};
    for (const char *at; (at = strchr(text, '@'));) {
        const CSubstitution *found = find_substitution(prefixes, at);
        found = found ? found : find_substitution(extra, at);
        text_add_bytes(&result, text, (size_t)(at - text));
        text_add(&result, found ? found->value : "@");
        text = at + (found ? strlen(found->placeholder) : 1);
    }
    text_add(&result, text);
    return text_string(&result);
}

static int indent(const CWriter *c, int levels)
{
    for (int i = 0; i < (c->uses_tabs ? levels : INDENT * levels); i++)
        putc_unlocked(c->uses_tabs ? '\t' : ' ', c->out);
    return INDENT * levels;
}

/* The best space at which to break a line that has this much room: after an operator or a comma,
 * inside the fewest parentheses, and then the latest. NULL if there is none. */
static const char *find_break(const char *line, int room)
{
    const char *best = NULL;
    int depth = 0, least = INT_MAX;
    for (const char *at = line; *at && (at - line < room || !best); at++) {
        depth += (*at == '(' || *at == '[') - (*at == ')' || *at == ']');
        if (*at == ' ' && at - line > room / 3 && strchr("&|+,;?:", at[-1]) && depth <= least) {
            least = depth;
            best = at;
        }
    }
    return best;
}

static const char *wrap(const CWriter *c, const char *line, int room)
{
    Text wrapped = {.arena = c->arena};
    for (const char *at; (int)strlen(line) > room && (at = find_break(line, room)); line = at + 1) {
        room -= wrapped.length ? 0 : INDENT;
        text_printf(&wrapped, "%.*s\n", (int)(at - line), line);
    }
    text_add(&wrapped, line);
    return text_string(&wrapped);
}

static void put_line(CWriter *c, const char *text, const char *ending)
{
    int levels = c->depth + c->unbraced;
    c->unbraced = 0;
    indent(c, levels);
    text = expand(c, text, NULL);
    if (c->wraps && !strchr(text, '\n'))
        text = wrap(c, text,
                    LINE_WIDTH - (int)strcspn(ending, "\n") -
                        INDENT * (levels < DEEP_LEVELS ? levels : DEEP_LEVELS));
    for (const char *newline; (newline = strchr(text, '\n')); text = newline + 1) {
        fwrite(text, 1, (size_t)(newline + 1 - text), c->out);
        indent(c, levels + 1);
    }
    fputs(text, c->out);
    fputs(ending, c->out);
}

void c_line(CWriter *c, const char *format, ...)
{
    FORMAT_ARGUMENTS(text);
    put_line(c, text, "\n");
}

void c_blank_line(CWriter *c)
{
    fputc('\n', c->out);
}

void c_unindented(CWriter *c, const char *format, ...)
{
    FORMAT_ARGUMENTS(text);
    fprintf(c->out, "%s\n", expand(c, text, NULL));
}

void c_control(CWriter *c, const char *format, ...)
{
    FORMAT_ARGUMENTS(text);
    int outer = c->unbraced;
    put_line(c, text, "\n");
    c->unbraced = outer + 1;
}

static void open_brace(CWriter *c, const char *heading, const char *brace)
{
    put_line(c, heading, brace);
    c->depth++;
}

/* A blank line follows each definition at file scope. */
static void close_brace(CWriter *c, const char *line)
{
    c->depth--;
    put_line(c, line, c->depth ? "\n" : "\n\n");
}

void c_open(CWriter *c, const char *format, ...)
{
    FORMAT_ARGUMENTS(heading);
    open_brace(c, heading, c->depth ? " {\n" : "\n{\n");
}

void c_else(CWriter *c)
{
    c->depth--;
    open_brace(c, "} else", " {\n");
}

void c_else_if(CWriter *c, const char *condition)
{
    c->depth--;
    open_brace(c, C_TEXT(c, "} else if (%s)", condition), " {\n");
}

void c_close(CWriter *c)
{
    close_brace(c, "}");
}

void c_short_function(CWriter *c, const char *signature, const char *format, ...)
{
    FORMAT_ARGUMENTS(statement);
    open_brace(c, signature, "\n{\n");
    put_line(c, statement, "\n");
    c_close(c);
}

void c_open_struct(CWriter *c)
{
    open_brace(c, "typedef struct", " {\n");
}

void c_close_struct(CWriter *c, const char *type_name)
{
    close_brace(c, C_TEXT(c, "} %s;", type_name));
}

void c_open_initializer(CWriter *c, const char *format, ...)
{
    FORMAT_ARGUMENTS(declaration);
    open_brace(c, declaration, " = {\n");
}

void c_close_initializer(CWriter *c)
{
    close_brace(c, "};");
}

/* Adds a number and its comma to a list that wraps at the margin. `*column` starts at 0. */
C_PRINTF(3) static void put_entry(const CWriter *c, int *column, const char *format, ...)
{
    char entry[sizeof "{0x0123456789abcdefu},"];
    va_list arguments;
    va_start(arguments, format);
    int length = vsnprintf(entry, sizeof entry, format, arguments);
    va_end(arguments);
    if (*column + length > LINE_WIDTH) {
        fputc('\n', c->out);
        *column = 0;
    }
    *column += length + (*column ? 0 : indent(c, c->depth));
    fputs(entry, c->out);
}

void c_array_element(CWriter *c, const uint64_t *values, size_t count, bool hexadecimal)
{
    while (count > 1 && values[count - 1] == 0)
        count--;
    int column = 0;
    for (size_t i = 0; i < count; i++)
        put_entry(c, &column, hexadecimal ? "%s0x%016" PRIx64 "u%s," : "%s%" PRIu64 "%s,",
                  i ? "" : "{", values[i], i + 1 < count ? "" : "}");
    fputc('\n', c->out);
}

/* Every byte is an octal escape, so no user's text can become C. */
void c_string_element(CWriter *c, const void *bytes, size_t size)
{
    put_line(c, "", "\"");
    for (size_t i = 0; i < size; i++)
        fprintf(c->out, "%s\\%o", i && i % STRING_BYTES_PER_LINE == 0 ? "\"\n\"" : "",
                ((const unsigned char *)bytes)[i]);
    fputs("\",\n", c->out);
}

static size_t entry_bytes(CTable table)
{
    uint32_t all = 0;
    for (size_t i = 0; i < table.count; i++)
        all |= table.entries[i];
    return all > UINT16_MAX ? sizeof(uint32_t) : all > UINT8_MAX ? sizeof(uint16_t) : 1;
}

size_t c_table_bytes(CTable table)
{
    return entry_bytes(table) * table.count;
}

static void close_table(CWriter *c)
{
    fputc('\n', c->out);
    c_close_initializer(c);
}

void c_table(CWriter *c, const char *name, CTable table)
{
    c_open_initializer(c, "static const uint%zu_t %s[%zu]", entry_bytes(table) * CHAR_BIT, name,
                       table.count);
    int column = 0;
    for (size_t i = 0; i < table.count; i++)
        put_entry(c, &column, "%" PRIu32 ",", table.entries[i]);
    close_table(c);
}

void c_table_int16(CWriter *c, const char *name, const int32_t *entries, size_t count)
{
    c_open_initializer(c, "static const int16_t %s[%zu]", name, count);
    int column = 0;
    for (size_t i = 0; i < count; i++)
        put_entry(c, &column, "%" PRId32 ",", entries[i]);
    close_table(c);
}

void c_table_words(CWriter *c, const char *name, const uint64_t *entries, size_t count,
                   bool as_bytes)
{
    c_open_initializer(c, "static const uint%d_t %s[%zu]", as_bytes ? 8 : 64, name, count);
    while (count > 1 && entries[count - 1] == 0)
        count--;
    int column = 0;
    for (size_t i = 0; i < count; i++)
        put_entry(c, &column, as_bytes || entries[i] < 10 ? "%" PRIu64 "," : "0x%" PRIx64 ",",
                  entries[i]);
    close_table(c);
}

/* Separates the pairs of characters that open or close a comment or begin a trigraph, and replaces
 * backslashes and whatever is not printable ASCII. */
static void put_comment_text(const CWriter *c, const char *text, size_t length)
{
    int last = ' ';
    for (size_t i = 0; i < length; i++) {
        int byte = (unsigned char)text[i];
        if (byte == '\r')
            continue;
        if ((last == '*' && byte == '/') || (last == '/' && byte == '*') ||
            (last == '?' && byte == '?'))
            fputc(' ', c->out);
        last = byte == '\\' ? '|' : byte == '\t' ? ' ' : byte < ' ' || byte > '~' ? '_' : byte;
        fputc(last, c->out);
    }
}

static void put_comment(CWriter *c, const char *start, const char *text, const char *ending)
{
    text = expand(c, text, NULL);
    put_line(c, start, *text ? " " : "");
    put_comment_text(c, text, strlen(text));
    fputs(ending, c->out);
}

void c_comment(CWriter *c, const char *format, ...)
{
    FORMAT_ARGUMENTS(text);
    put_comment(c, "/*", text, " */\n");
}

void c_commented_line(CWriter *c, const char *code, const char *comment)
{
    put_comment(c, C_TEXT(c, "%-*s /*", COMMENT_COLUMN, code), comment, " */\n");
}

void c_open_comment(CWriter *c, const char *first_line)
{
    put_comment(c, "/*", first_line, "\n");
}

void c_comment_line(CWriter *c, const char *format, ...)
{
    FORMAT_ARGUMENTS(text);
    put_comment(c, " *", text, "\n");
}

void c_comment_blank_line(CWriter *c)
{
    put_line(c, " *", "\n");
}

void c_comment_example(CWriter *c, const char *format, ...)
{
    FORMAT_ARGUMENTS(text);
    put_comment(c, " *    ", text, "\n");
}

void c_comment_quotation(CWriter *c, const char *text, size_t length)
{
    for (size_t start = 0, end; start <= length; start = end + 1) {
        const char *newline = memchr(text + start, '\n', length - start);
        end = newline ? (size_t)(newline - text) : length;
        put_line(c, " *    ", " ");
        put_comment_text(c, text + start, end - start);
        fputc('\n', c->out);
    }
}

void c_close_comment(CWriter *c)
{
    put_line(c, " */", "\n");
}

void c_open_guard(CWriter *c, const char *name)
{
    c_unindented(c, "#ifndef @WYL_%s", name);
    c_unindented(c, "#define @WYL_%s", name);
}

void c_close_guard(CWriter *c)
{
    c_unindented(c, "#endif\n");
}

static void put_fragment(CWriter *c, const char *text)
{
    for (const char *newline; c->uses_tabs && (newline = strchr(text, '\n'));) {
        fwrite(text, 1, (size_t)(newline + 1 - text), c->out);
        text = newline + 1 + indent(c, (int)strspn(newline + 1, " ") / INDENT);
    }
    fputs(text, c->out);
}

void c_insert(CWriter *c, const char *fragment)
{
    put_fragment(c, expand(c, fragment, NULL));
}

void c_insert_file(CWriter *c, const char *path, const CSubstitution *extra)
{
    put_fragment(c, expand(c, embedded_find(path)->text, extra));
}
