#include "compiler/jit/cache.h"

#include <dirent.h>
#include <dlfcn.h>
#include <fcntl.h>
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <sys/statvfs.h>
#include <time.h>
#include <unistd.h>

enum { HASH_DIGITS = 32, FILE_OVERHEAD = 4096, SLOT_MARGIN_SECONDS = 10 };

typedef XXH64_hash_t Checksum;

static bool join(char path[PATH_MAX], const char *head, const char *tail)
{
    return snprintf(path, PATH_MAX, "%s%s", head, tail) < PATH_MAX;
}

static const char *absolute_variable(const char *name)
{
    const char *value = getenv(name);
    return value && value[0] == '/' ? value : NULL;
}

static void make_folders(char *path)
{
    for (char *slash = path; (slash = strchr(slash + 1, '/'));) {
        *slash = '\0';
        mkdir(path, S_IRWXU);
        *slash = '/';
    }
    mkdir(path, S_IRWXU);
}

static bool make_usable(char *folder)
{
    struct stat status;
    struct statvfs disk;
    if (access(folder, F_OK) != 0)
        make_folders(folder);
    return lstat(folder, &status) == 0 && S_ISDIR(status.st_mode) && status.st_uid == geteuid() &&
           (status.st_mode & (S_IRWXU | S_IWGRP | S_IWOTH)) == S_IRWXU &&
           statvfs(folder, &disk) == 0 && !(disk.f_flag & (ST_RDONLY | ST_NOEXEC));
}

static bool use_own_folder(char folder[PATH_MAX])
{
    const char *cache = absolute_variable("XDG_CACHE_HOME");
    const char *home = absolute_variable("HOME");
    bool named = cache ? join(folder, cache, "/wyl") : home && join(folder, home, "/.cache/wyl");
    return named && make_usable(folder);
}

static bool use_temporary_folder(char folder[PATH_MAX])
{
    const char *parent = absolute_variable("TMPDIR");
    char name[NAME_MAX];
    snprintf(name, sizeof name, "/wyl-%ju", (uintmax_t)geteuid());
    return join(folder, parent ? parent : P_tmpdir, name) && make_usable(folder);
}

bool cache_locate(CacheEntry *entry, const void *key, size_t key_size)
{
    Fingerprint hash = XXH3_128bits(key, key_size);
    char name[HASH_DIGITS + 2], stem[PATH_MAX], temporary[NAME_MAX], slot[NAME_MAX];
    snprintf(name, sizeof name, "/%016" PRIx64 "%016" PRIx64, hash.high64, hash.low64);
    uint64_t unique; /* not the process id, since containers and machines may share the folder */
    if (getentropy(&unique, sizeof unique) != 0)
        unique = (uint64_t)gettid();
    snprintf(temporary, sizeof temporary, ".%" PRIx64 ".draft", unique);
    snprintf(slot, sizeof slot, "/background.%d", (int)(hash.low64 % CACHE_SLOTS));
    return (use_own_folder(entry->folder) || use_temporary_folder(entry->folder)) &&
           join(stem, entry->folder, name) && join(entry->library, stem, ".so") &&
           join(entry->temporary, stem, temporary) && join(entry->log, stem, ".log") &&
           join(entry->list, stem, ".units") && join(entry->slot, entry->folder, slot);
}

/* Checksums a file without its last `excluded` bytes, and leaves the file offset there. The entry's
 * name is the seed, so an intact library under the wrong name fails too. */
static bool sum_file(const CacheEntry *entry, int file, off_t excluded, Checksum *sum)
{
    off_t size = lseek(file, -excluded, SEEK_END);
    void *bytes = size > 0 ? mmap(NULL, (size_t)size, PROT_READ, MAP_PRIVATE, file, 0) : MAP_FAILED;
    if (bytes == MAP_FAILED)
        return false;
    Checksum seed = XXH3_64bits(entry->library + strlen(entry->folder) + 1, HASH_DIGITS);
    *sum = XXH3_64bits_withSeed(bytes, (size_t)size, seed);
    munmap(bytes, (size_t)size);
    return true;
}

void *cache_load(const CacheEntry *entry)
{
    int file = open(entry->library, O_RDONLY | O_CLOEXEC);
    if (file < 0)
        return NULL;
    Checksum sum, stored;
    bool intact = sum_file(entry, file, sizeof stored, &sum) &&
                  read(file, &stored, sizeof stored) == sizeof stored && sum == stored;
    futimens(file, NULL); /* marks it as recently used, for cache_trim */
    close(file);
    return intact ? dlopen(entry->library, RTLD_NOW | RTLD_LOCAL) : NULL;
}

bool cache_publish(const CacheEntry *entry)
{
    int file = open(entry->temporary, O_RDWR | O_CLOEXEC);
    if (file < 0)
        return false;
    Checksum sum;
    bool appended = sum_file(entry, file, 0, &sum) && write(file, &sum, sizeof sum) == sizeof sum;
    return close(file) == 0 && appended && rename(entry->temporary, entry->library) == 0;
}

void *cache_read_list(Arena *arena, const CacheEntry *entry, size_t limit, size_t *size)
{
    void *bytes = arena_alloc(arena, limit);
    int file = open(entry->list, O_RDONLY | O_CLOEXEC);
    ssize_t count = file < 0 ? 0 : read(file, bytes, limit);
    *size = count < 0 ? 0 : (size_t)count;
    if (file >= 0) {
        futimens(file, NULL);
        close(file);
    }
    return bytes;
}

void cache_write_list(const CacheEntry *entry, const void *bytes, size_t size)
{
    int file = open(entry->temporary, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, S_IRUSR | S_IWUSR);
    if (file < 0)
        return;
    bool written = write(file, bytes, size) == (ssize_t)size;
    if (close(file) != 0 || !written || rename(entry->temporary, entry->list) != 0)
        unlink(entry->temporary);
}

/* A slot file older than the time limit was left by a process that was killed. */
bool cache_take_slot(const CacheEntry *entry, int seconds)
{
    struct stat status;
    if (stat(entry->slot, &status) == 0 &&
        labs(time(NULL) - status.st_mtime) > seconds + SLOT_MARGIN_SECONDS)
        unlink(entry->slot);
    int file = open(entry->slot, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, S_IRUSR | S_IWUSR);
    if (file >= 0)
        close(file);
    return file >= 0;
}

typedef struct {
    const char *name;
    time_t used;
    size_t size;
} CacheFile;

static int is_cache_file(const struct dirent *file)
{
    return strspn(file->d_name, "0123456789abcdef") == HASH_DIGITS &&
           file->d_name[HASH_DIGITS] == '.';
}

static CacheFile measure(int folder, const char *name)
{
    struct stat status;
    if (fstatat(folder, name, &status, AT_SYMLINK_NOFOLLOW) != 0)
        return (CacheFile){.name = name};
    return (CacheFile){name, status.st_mtime, (size_t)status.st_size + FILE_OVERHEAD};
}

static int newest_first(const void *a, const void *b)
{
    time_t first = ((const CacheFile *)a)->used, second = ((const CacheFile *)b)->used;
    return (first < second) - (first > second);
}

static void remove_oldest(int folder, struct dirent **files, size_t count, size_t bytes)
{
    CacheFile *items = calloc(count, sizeof *items);
    if (!items)
        return;
    for (size_t i = 0; i < count; i++)
        items[i] = measure(folder, files[i]->d_name);
    qsort(items, count, sizeof *items, newest_first);
    size_t total = 0;
    for (size_t i = 0; i < count; i++) {
        total += items[i].size;
        if (total > bytes)
            unlinkat(folder, items[i].name, 0);
    }
    free(items);
}

void cache_trim(const char *folder, size_t bytes)
{
    int opened = open(folder, O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    if (opened < 0)
        return;
    struct dirent **files = NULL;
    int count = scandirat(opened, ".", &files, is_cache_file, NULL);
    if (count > 0)
        remove_oldest(opened, files, (size_t)count, bytes);
    for (int i = 0; i < count; i++)
        free(files[i]);
    free(files);
    close(opened);
}
