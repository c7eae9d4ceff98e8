/* Compiled units that outlive a run. An entry is a shared library with a checksum after it, named
 * by a hash of all that decides its content. It appears only by a rename, and a damaged one is as
 * good as absent. Since entries are run, only a folder that is private to the user will do. */
#ifndef WYL_JIT_CACHE_H
#define WYL_JIT_CACHE_H

#include <limits.h>
#include <stdbool.h>
#include <stddef.h>

enum { CACHE_BYTES_MAX = 64 << 20, CACHE_SLOTS = 4 };

typedef struct {
    char folder[PATH_MAX];
    char library[PATH_MAX];
    char draft[PATH_MAX]; /* where the compiler writes */
    char log[PATH_MAX];   /* what the compiler said; whoever compiles holds a lock on it */
    char slot[PATH_MAX];  /* see cache_take_slot */
} CacheEntry;

/* Names the entry for a key, in the first usable of $XDG_CACHE_HOME/wyl (or ~/.cache/wyl) and
 * $TMPDIR/wyl-UID. False if neither can be used. */
bool cache_locate(CacheEntry *entry, const void *key, size_t key_size);

/* A handle from dlopen, or NULL. */
void *cache_load(const CacheEntry *entry);

/* Seals the draft and puts it in place. It allocates nothing, so a forked child may call it. */
bool cache_publish(const CacheEntry *entry);

/* A folder has CACHE_SLOTS slots for compilers in the background, and each entry belongs to one of
 * them. This takes the entry's slot, by creating its file, for up to `seconds`; unlink that to give
 * it back. False if it is taken. It needs no lock, and allocates nothing. */
bool cache_take_slot(const CacheEntry *entry, int seconds);

/* Removes the files that have been unused for longest, until the rest fit in `bytes`. */
void cache_trim(const char *folder, size_t bytes);

#endif
