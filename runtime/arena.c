#include "runtime/arena.h"

#include "runtime/memory.h"

#include <stdalign.h>
#include <stdarg.h>
#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>

enum { CHUNK_SIZE = 64 * 1024, SMALL_CHUNKS = 8, HUGE_PAGE = 2 << 20, FIRST_CAPACITY = 4 };

struct ArenaChunk {
    struct ArenaChunk *next;
    size_t count; /* of chunks, from this one to the end of the list */
    bool is_mapped;
    max_align_t data[];
};

/* Maps twice the size, and keeps the part that is aligned. From malloc, such pages would leave gaps
 * for small allocations to fill, which then keep the freed pages in the process. */
static void *map_huge_page(void)
{
    char *start =
        mmap(NULL, 2 * HUGE_PAGE, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    memory_check(start == MAP_FAILED ? NULL : start);
    size_t before = -(uintptr_t)start % HUGE_PAGE;
    if (before)
        munmap(start, before);
    munmap(start + before + HUGE_PAGE, HUGE_PAGE - before);
    madvise(start + before, HUGE_PAGE, MADV_HUGEPAGE);
    return start + before;
}

/* A large arena switches to huge pages: page faults would otherwise take a third of a
 * compilation. */
static void add_chunk(Arena *arena, size_t size)
{
    size_t count = arena->chunks ? arena->chunks->count : 0;
    size_t total = sizeof(struct ArenaChunk) + (size > CHUNK_SIZE ? size : CHUNK_SIZE);
    bool is_mapped = count >= SMALL_CHUNKS && total <= HUGE_PAGE;
    total = is_mapped ? HUGE_PAGE : total;
    struct ArenaChunk *chunk = is_mapped ? map_huge_page() : memory_new(1, total);
    *chunk = (struct ArenaChunk){arena->chunks, count + 1, is_mapped};
    arena->chunks = chunk;
    arena->next = (char *)chunk->data;
    arena->left = total - sizeof *chunk;
}

void *arena_alloc(Arena *arena, size_t size)
{
    size = (size + alignof(max_align_t) - 1) & ~(alignof(max_align_t) - 1);
    if (!arena->next || size > arena->left)
        add_chunk(arena, size);
    void *memory = arena->next;
    arena->next += size;
    arena->left -= size;
    return memory;
}

void *arena_copy(Arena *arena, const void *bytes, size_t size)
{
    void *copy = arena_alloc(arena, size);
    return size ? memcpy(copy, bytes, size) : copy;
}

char *arena_format(Arena *arena, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    size_t size = (size_t)vsnprintf(NULL, 0, format, arguments) + 1;
    va_end(arguments);

    char *text = arena_alloc(arena, size);
    va_start(arguments, format);
    vsnprintf(text, size, format, arguments);
    va_end(arguments);
    return text;
}

/* An array's capacity is its count rounded up to a power of two, so it need not be stored. */
void *arena_grow_array(Arena *arena, void *items, size_t count, size_t size)
{
    if (count == 0)
        return arena_alloc(arena, FIRST_CAPACITY * size);
    if (count < FIRST_CAPACITY || (count & (count - 1)))
        return items;
    return memcpy(arena_alloc(arena, 2 * count * size), items, count * size);
}

void arena_free(Arena *arena)
{
    while (arena->chunks) {
        struct ArenaChunk *chunk = arena->chunks;
        arena->chunks = chunk->next;
        if (chunk->is_mapped)
            munmap(chunk, HUGE_PAGE);
        else
            free(chunk);
    }
    *arena = (Arena){0};
}

void arena_release(void *arena)
{
    arena_free(arena);
}
