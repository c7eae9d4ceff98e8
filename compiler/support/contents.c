#include "compiler/support/contents.h"

#include "runtime/text.h"

#include <errno.h>
#include <string.h>
#include <xxhash.h>

const Source *contents_read(Arena *arena, const char *path)
{
    FILE *in = fopen(path, "rbe");
    if (!in)
        return NULL;
    Text text = {.arena = arena};
    char block[BUFSIZ];
    while (!feof(in) && !ferror(in))
        text_add_bytes(&text, block, fread(block, 1, sizeof block, in));
    int error = ferror(in) ? errno : 0;
    fclose(in);
    Source *source = ARENA_NEW(arena, Source);
    *source = (Source){arena_format(arena, "%s", path), text_string(&text), text.length};
    errno = error;
    return error ? NULL : source;
}

const char *contents_after_mark(const char *text)
{
    size_t length = strlen(BYTE_ORDER_MARK);
    return strncmp(text, BYTE_ORDER_MARK, length) == 0 ? text + length : text;
}

bool contents_equal(const Source *a, const Source *b)
{
    return a && b ? a->length == b->length && memcmp(a->text, b->text, a->length) == 0 : a == b;
}

char *contents_normalize(Arena *arena, const char *text, size_t length)
{
    size_t mark = strlen(BYTE_ORDER_MARK), size = 0;
    char *plain = ARENA_ARRAY(arena, char, length + 2);
    bool marked = length >= mark && memcmp(text, BYTE_ORDER_MARK, mark) == 0;
    for (size_t i = marked ? mark : 0; i <= length; i++) {
        if (i < length && text[i] != '\r' && text[i] != '\n') {
            plain[size++] = (char)(text[i] ? text[i] : '?');
            continue;
        }
        while (size > 0 && (plain[size - 1] == ' ' || plain[size - 1] == '\t'))
            size--;
        if (size > 0 && plain[size - 1] != '\n')
            plain[size++] = '\n';
    }
    plain[size] = '\0';
    return plain;
}

uint32_t contents_checksum(const char *normalized)
{
    return XXH32(normalized, strlen(normalized), 0);
}
