/* /proc/self/cgroup names the process's group in each hierarchy. /proc/self/mountinfo says where a
 * hierarchy is mounted, and which of its groups is at the top of the mount: in a container that is
 * the container's own. See cgroups(7) and proc(5). */
#include "runtime/cpu_count.h"

#include "runtime/arena.h"

#include <limits.h>
#include <sched.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static int least(int a, int b)
{
    return a < b ? a : b;
}

/* A whole file; empty if it cannot be read. */
static char *read_text(Arena *arena, const char *folder, const char *name)
{
    FILE *file = fopen(arena_format(arena, "%s/%s", folder, name), "re");
    char *buffer = NULL;
    size_t capacity = 0;
    char *text =
        arena_format(arena, "%s", file && getdelim(&buffer, &capacity, 0, file) > 0 ? buffer : "");
    free(buffer);
    if (file)
        fclose(file);
    return text;
}

static bool lists_cpu(Arena *arena, const char *controllers)
{
    return strstr(arena_format(arena, ",%s,", controllers), ",cpu,");
}

/* Each line is ID:CONTROLLERS:PATH, and that of v2 has no controllers. */
static const char *own_group(Arena *arena, const char *root, bool v2)
{
    for (char *rest = read_text(arena, root, "proc/self/cgroup"), *line;
         (line = strsep(&rest, "\n"));) {
        strsep(&line, ":");
        const char *controllers = strsep(&line, ":");
        if (line && (v2 ? !*controllers : lists_cpu(arena, controllers)))
            return line;
    }
    return NULL;
}

/* A group with no quota has `max` in v2, and -1 in v1. */
static int group_quota(Arena *arena, const char *folder, bool v2)
{
    char *rest;
    long long quota =
        strtoll(read_text(arena, folder, v2 ? "cpu.max" : "cpu.cfs_quota_us"), &rest, 10);
    long long period = strtoll(v2 ? rest : read_text(arena, folder, "cpu.cfs_period_us"), NULL, 10);
    long long cores = quota > 0 && period > 0 ? (quota - 1) / period + 1 : INT_MAX;
    return cores < INT_MAX ? (int)cores : INT_MAX;
}

/* mountinfo writes a blank or a backslash in a path as a backslash and three octal digits. */
static char *unescape(char *path)
{
    for (char *at = path; (at = strchr(at, '\\')) && strspn(at + 1, "01234567") >= 3; at++) {
        *at = (char)((at[1] - '0') << 6 | (at[2] - '0') << 3 | (at[3] - '0'));
        memmove(at + 1, at + 4, strlen(at + 4) + 1);
    }
    return path;
}

/* The least quota from the process's group up to `top`, the group that is mounted at `mount`. */
static int hierarchy_quota(Arena *arena, const char *root, const char *top, const char *mount,
                           bool v2)
{
    const char *group = own_group(arena, root, v2);
    size_t length = strcmp(top, "/") == 0 ? 0 : strlen(top);
    if (!group || strncmp(group, top, length) != 0 || (group[length] && group[length] != '/'))
        return INT_MAX;
    char *folder = arena_format(arena, "%s%s%s", root, mount, group + length);
    int quota = group_quota(arena, folder, v2);
    for (char *slash; (slash = strrchr(folder + strlen(root) + strlen(mount), '/'));) {
        *slash = '\0';
        quota = least(quota, group_quota(arena, folder, v2));
    }
    return quota;
}

/* A line is: ID PARENT DEVICE TOP MOUNT OPTIONS [TAG...] - TYPE SOURCE CONTROLLERS. */
static int mount_quota(Arena *arena, const char *root, char *line)
{
    enum { TOP = 3, MOUNT, FIELD_COUNT };
    char *tail = strstr(line, " - cgroup"), *fields[FIELD_COUNT];
    if (!tail)
        return INT_MAX;
    bool v2 = tail[strlen(" - cgroup")] == '2';
    if (!v2 && !lists_cpu(arena, strrchr(tail, ' ') + 1))
        return INT_MAX;
    for (int i = 0; i < FIELD_COUNT; i++)
        if (!(fields[i] = strsep(&line, " ")))
            return INT_MAX;
    return hierarchy_quota(arena, root, unescape(fields[TOP]), unescape(fields[MOUNT]), v2);
}

int cpu_count_quota(const char *root)
{
    Arena arena = {0};
    int quota = INT_MAX;
    for (char *rest = read_text(&arena, root, "proc/self/mountinfo"), *line;
         (line = strsep(&rest, "\n"));)
        quota = least(quota, mount_quota(&arena, root, line));
    arena_free(&arena);
    return quota;
}

int cpu_count(void)
{
    cpu_set_t allowed;
    int cores = sched_getaffinity(0, sizeof allowed, &allowed) == 0
                    ? CPU_COUNT(&allowed)
                    : (int)sysconf(_SC_NPROCESSORS_ONLN);
    return cores > 1 ? least(cores, cpu_count_quota("")) : 1;
}
