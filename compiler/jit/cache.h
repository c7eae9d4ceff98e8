/* The disk cache of compiled units. An entry is a shared library followed by a checksum, and is
 * named by a hash of everything that determines its contents. It is put in place by an atomic
 * rename, and a damaged entry counts as missing. Entries are executed, so the folder must be
 * private to the user. */
#ifndef WYL_JIT_CACHE_H
#define WYL_JIT_CACHE_H

#include "runtime/arena.h"

#include <limits.h>
#include <stdbool.h>
#include <stddef.h>
#include <xxhash.h>

enum { CACHE_BYTES_MAX = 64 << 20, CACHE_SLOTS = 4 };

typedef XXH128_hash_t Fingerprint;

typedef struct {
    char folder[PATH_MAX];
    char library[PATH_MAX];
    char list[PATH_MAX];      /* an entry may hold a list of units in place of a library */
    char temporary[PATH_MAX]; /* where the compiler writes */
    char log[PATH_MAX];       /* the compiler's messages; also the lock file for this entry */
    char slot[PATH_MAX];      /* see cache_take_slot */
} CacheEntry;

/* Names the entry for a key, in the first usable of $XDG_CACHE_HOME/wyl (or ~/.cache/wyl) and
 * $TMPDIR/wyl-UID. False if neither can be used. */
bool cache_locate(CacheEntry *entry, const void *key, size_t key_size);

/* A handle from dlopen, or NULL. */
void *cache_load(const CacheEntry *entry);

/* Appends the checksum to the temporary file, and renames it to `library`. It allocates nothing, so
 * a forked child may call it. */
bool cache_publish(const CacheEntry *entry);

/* Reads up to `limit` bytes of the list, and sets `size` to how many. A missing list is empty. */
void *cache_read_list(Arena *arena, const CacheEntry *entry, size_t limit, size_t *size);

/* Replaces the list, or leaves it as it was. */
void cache_write_list(const CacheEntry *entry, const void *bytes, size_t size);

/* A folder has CACHE_SLOTS slots for compilers in the background, and each entry belongs to one of
 * them. This takes the entry's slot, by creating its file, for up to `seconds`; unlink the file to
 * release it. False if it is taken. It needs no lock, and allocates nothing. */
bool cache_take_slot(const CacheEntry *entry, int seconds);

/* Removes the least recently used files, until the rest fit in `bytes`. */
void cache_trim(const char *folder, size_t bytes);

#endif
