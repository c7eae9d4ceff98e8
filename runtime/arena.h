/* An arena allocator. It hands out zeroed memory, and frees all of it at once. */
#ifndef WYL_RUNTIME_ARENA_H
#define WYL_RUNTIME_ARENA_H

#include <stddef.h>

/* A zeroed Arena is empty and ready for use. */
typedef struct {
    struct ArenaChunk *chunks;
    char *next;
    size_t left;
} Arena;

#define ARENA_NEW(arena, Type) ((Type *)arena_alloc(arena, sizeof(Type)))
#define ARENA_ARRAY(arena, Type, count) ((Type *)arena_alloc(arena, sizeof(Type) * (size_t)(count)))
#define ARENA_COPY(arena, items, count) arena_copy(arena, items, sizeof *(items) * (size_t)(count))

/* Appends to an array that starts as NULL with a count of 0, and grows only by this macro. */
#define ARENA_PUSH(arena, items, count, item)                                                      \
    ((items) = arena_grow_array(arena, items, (size_t)(count), sizeof *(items)),                   \
     (items)[count] = (item), (void)(count)++)

void *arena_alloc(Arena *arena, size_t size);
void *arena_copy(Arena *arena, const void *bytes, size_t size);
char *arena_format(Arena *arena, const char *format, ...) __attribute__((format(printf, 2, 3)));
void *arena_grow_array(Arena *arena, void *items, size_t count, size_t size);
void arena_free(Arena *arena);

/* arena_free, in the form that a cleanup handler takes. */
void arena_release(void *arena);

#endif
