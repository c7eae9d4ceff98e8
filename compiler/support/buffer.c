#include "compiler/support/buffer.h"

#include "runtime/memory.h"

#include <stdlib.h>

FILE *buffer_open(Buffer *buffer)
{
    return buffer->stream = memory_check(open_memstream(&buffer->text, &buffer->size));
}

char *buffer_close(Buffer *buffer, Arena *arena)
{
    fclose(buffer->stream);
    char *text = arena_copy(arena, memory_check(buffer->text), buffer->size + 1);
    free(buffer->text);
    return text;
}
