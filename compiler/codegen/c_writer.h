/* The one writer of C. It owns the layout of generated code: indentation, the braces of functions,
 * blocks and tables, comments, include guards and name prefixes. It knows nothing about the IR.
 * Callers give it one statement or heading at a time, as a printf format.
 *
 * In what they give, these placeholders stand for the prefixes of names:
 *
 *     @wyl_       the user's prefix                    wyl_
 *     @WYL_       the same, for macros                 WYL_
 *     @game_      the prefix of the domain's names     wyl_chess_
 *     @private_   that of functions users never call   wyl_8d247ec7_
 *
 * A fragment is C that is written before its prefixes are known. It keeps its placeholders until
 * c_insert copies it into a file. */
#ifndef WYL_CODEGEN_C_WRITER_H
#define WYL_CODEGEN_C_WRITER_H

#include "runtime/text.h"

#include <stdbool.h>
#include <stdint.h>

#define C_PRINTF(format_index) __attribute__((format(printf, format_index, format_index + 1)))

typedef struct {
    Arena *arena;
    FILE *out;
    const char *prefix, *macro_prefix, *game_prefix, *private_prefix;
    int depth;      /* the number of open blocks */
    int unbraced;   /* the number of c_control headings that await their statement */
    bool wraps;     /* long lines of code are broken at the margin */
    bool uses_tabs; /* to indent */
    Text *fragment; /* what `out` appends to, or NULL if this writes a file */
} CWriter;

/* Could this identifier be a keyword, a type or a macro, in C or in C++? */
bool c_is_reserved(const char *name);

/* `prefix` and `domain` are C identifiers. */
CWriter c_writer_open(Arena *arena, FILE *out, const char *prefix, const char *domain);

CWriter c_fragment_open(Arena *arena);
const char *c_fragment_close(CWriter *c); /* The text lives in the arena. */

/* Formats part of a line, in the writer's arena. */
#define C_TEXT(c, ...) arena_format((c)->arena, __VA_ARGS__)

/* A statement or declaration. A newline in it continues it on a further indented line. */
C_PRINTF(2) void c_line(CWriter *c, const char *format, ...);
void c_blank_line(CWriter *c);

/* A preprocessor line or a label, which is not indented. */
C_PRINTF(2) void c_unindented(CWriter *c, const char *format, ...);

/* The heading of an `if` or a loop whose body is just the next statement. */
C_PRINTF(2) void c_control(CWriter *c, const char *format, ...);

/* Opens a block under this heading. At file scope, the heading is a function's signature. */
C_PRINTF(2) void c_open(CWriter *c, const char *format, ...);
void c_else(CWriter *c);
void c_else_if(CWriter *c, const char *condition);
void c_close(CWriter *c);

/* A function whose body is one statement. */
C_PRINTF(3) void c_short_function(CWriter *c, const char *signature, const char *format, ...);

void c_open_struct(CWriter *c);
void c_close_struct(CWriter *c, const char *type_name);

/* Opens the initializer of this declaration. Each element is then a line that ends in a comma. */
C_PRINTF(2) void c_open_initializer(CWriter *c, const char *format, ...);
void c_close_initializer(CWriter *c);

/* Such elements: an array without its trailing zeros, and a string literal of any bytes. */
void c_array_element(CWriter *c, const uint64_t *values, size_t count, bool hexadecimal);
void c_string_element(CWriter *c, const void *bytes, size_t size);

/* The entries of a constant table. There must be at least one. */
typedef struct {
    const uint32_t *entries;
    size_t count;
} CTable;

/* Defines a table of the narrowest unsigned type that holds its entries. A table that is defined
 * inside the function that reads it is dropped with that function by every compiler. */
void c_table(CWriter *c, const char *name, CTable table);
size_t c_table_bytes(CTable table);

/* Tables whose type is fixed, because the code takes pointers into them. */
void c_table_int16(CWriter *c, const char *name, const int32_t *entries, size_t count);
void c_table_words(CWriter *c, const char *name, const uint64_t *entries, size_t count,
                   bool as_bytes);

/* Comments. Whatever their text, it cannot end the comment or splice its lines. */
C_PRINTF(2) void c_comment(CWriter *c, const char *format, ...);
void c_commented_line(CWriter *c, const char *code, const char *comment);

/* A comment of several lines. Examples and quotations are indented within it. A quotation is a
 * user's text, so placeholders mean nothing there. */
void c_open_comment(CWriter *c, const char *first_line);
C_PRINTF(2) void c_comment_line(CWriter *c, const char *format, ...);
void c_comment_blank_line(CWriter *c);
C_PRINTF(2) void c_comment_example(CWriter *c, const char *format, ...);
void c_comment_quotation(CWriter *c, const char *text, size_t length);
void c_close_comment(CWriter *c);

/* An include guard, whose macro is this name after the macro prefix. */
void c_open_guard(CWriter *c, const char *name);
void c_close_guard(CWriter *c);

/* Copies a fragment. */
void c_insert(CWriter *c, const char *fragment);

typedef struct {
    const char *placeholder, *value;
} CSubstitution;

/* Copies an embedded fragment, such as those of runtime/generated/. `extra` lists further
 * placeholders and ends with a zeroed entry, or is NULL. */
void c_insert_file(CWriter *c, const char *path, const CSubstitution *extra);

#endif
