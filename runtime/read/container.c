/* Folders, and the names of members. */
#include "runtime/read/container.h"

#include "runtime/memory.h"

#include <dirent.h>
#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

typedef struct {
    Container container;
    char *path;
    struct dirent **files;
    int count, next;
} Folder;

bool container_hides(const char *name)
{
    for (size_t length; *name; name += length + (name[length] != '\0')) {
        length = strcspn(name, "/\\");
        if ((*name == '.' && strspn(name, ".") < length) ||
            (length == strlen("__MACOSX") && memcmp(name, "__MACOSX", length) == 0))
            return true;
    }
    return false;
}

char *container_join(const char *folder, const char *name)
{
    const char *slash = *folder && folder[strlen(folder) - 1] == '/' ? "" : "/";
    char *path;
    return memory_check(asprintf(&path, "%s%s%s", folder, slash, name) < 0 ? NULL : path);
}

static bool is_written_by(int descriptor, const struct stat *file)
{
    struct stat output;
    return fstat(descriptor, &output) == 0 && output.st_dev == file->st_dev &&
           output.st_ino == file->st_ino;
}

/* Why a member of a folder is skipped, or NULL. A link to a folder could form a cycle, a pipe could
 * block forever, and the program's own output could grow forever. */
static const char *reason_to_skip(const char *path)
{
    struct stat link, file;
    if (lstat(path, &link) != 0)
        return NULL;
    if (stat(path, &file) != 0)
        return "a link that leads nowhere";
    if (S_ISDIR(file.st_mode))
        return S_ISLNK(link.st_mode) ? "a link to a folder" : NULL;
    if (!S_ISREG(file.st_mode))
        return "not a regular file";
    bool output = is_written_by(STDOUT_FILENO, &file) || is_written_by(STDERR_FILENO, &file);
    return output ? "the output of this command" : NULL;
}

static bool next_in_folder(Container *container, ContainerEntry *entry)
{
    Folder *folder = (Folder *)container;
    if (folder->next == folder->count)
        return false;
    entry->name = folder->files[folder->next++]->d_name;
    char *path = container_join(folder->path, entry->name);
    const char *reason = reason_to_skip(path);
    if (reason) {
        entry->severity = SEVERITY_WARNING;
        error_text_set(&entry->error, "skipped: it is %s", reason);
    } else {
        container_open_path(path, entry);
    }
    free(path);
    return true;
}

static void close_folder(Container *container)
{
    Folder *folder = (Folder *)container;
    for (int i = 0; i < folder->count; i++)
        free(folder->files[i]);
    free(folder->files);
    free(folder->path);
    free(folder);
}

static int is_listed(const struct dirent *file)
{
    return *file->d_name != '.' && !container_hides(file->d_name);
}

static int compare_names(const struct dirent **a, const struct dirent **b)
{
    return strcmp((*a)->d_name, (*b)->d_name);
}

static Container *open_folder(const char *path, ErrorText *error)
{
    struct dirent **files;
    int count = scandir(path, &files, is_listed, compare_names);
    if (count < 0) {
        error_text_set(error, "cannot open: %s", strerror(errno));
        return NULL;
    }
    Folder *folder = memory_new(1, sizeof *folder);
    *folder = (Folder){{next_in_folder, close_folder}, memory_check(strdup(path)), files, count, 0};
    return &folder->container;
}

void container_open_path(const char *path, ContainerEntry *entry)
{
    struct stat file;
    if (strcmp(path, "-") != 0 && stat(path, &file) == 0 && S_ISDIR(file.st_mode))
        entry->container = open_folder(path, &entry->error);
    else
        entry->stream = stream_open(path, &entry->error);
}
