/* How many threads are worth running. */
#ifndef WYL_RUNTIME_CPU_COUNT_H
#define WYL_RUNTIME_CPU_COUNT_H

/* The cores that this process may run on, or its cgroup's CPU quota if that is less. At least 1. */
int cpu_count(void);

/* The least CPU quota of this process's cgroups (v1 and v2) and their ancestors, in cores, rounded
 * up; INT_MAX if there is none. `root` is put before each path in /proc and /sys, and is "" outside
 * of tests. */
int cpu_count_quota(const char *root);

#endif
