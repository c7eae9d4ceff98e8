#include "runtime/cpu_count.h"
#include "tests/support/scratch.h"
#include "tests/support/unit.h"

#include <limits.h>
#include <sched.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

static void put(const char *path, const char *text)
{
    for (const char *slash = path; (slash = strchr(slash + 1, '/'));) {
        char *folder = strndup(path, (size_t)(slash - path));
        mkdir(folder, S_IRWXU);
        free(folder);
    }
    scratch_write(path, text);
}

static void v2_takes_the_least_of_a_group_and_its_ancestors(void **state)
{
    (void)state;
    assert_int_equal(cpu_count_quota("."), INT_MAX);
    put("proc/self/cgroup", "0::/jobs/a:b\n");
    put("proc/self/mountinfo", "20 1 8:1 / / rw - ext4 /dev/sda1 rw\n"
                               "30 20 0:26 / /my\\040groups rw shared:4 - cgroup2 cgroup2 rw\n");
    put("my groups/jobs/a:b/cpu.max", "max 100000\n");
    put("my groups/other/cpu.max", "100000 100000\n");
    assert_int_equal(cpu_count_quota("."), INT_MAX);
    put("my groups/cpu.max", "800000 100000\n");
    assert_int_equal(cpu_count_quota("."), 8);
    put("my groups/jobs/cpu.max", "250000 100000\n");
    assert_int_equal(cpu_count_quota("."), 3);
    put("my groups/jobs/a:b/cpu.max", "400000 100000\n");
    assert_int_equal(cpu_count_quota("."), 3);
    put("my groups/jobs/a:b/cpu.max", "1000 100000\n");
    assert_int_equal(cpu_count_quota("."), 1);
}

static void v1_is_found_where_a_container_mounts_its_own_group(void **state)
{
    (void)state;
    put("proc/self/cgroup", "5:cpuset:/elsewhere\n4:cpu,cpuacct:/docker/abc/job\n0::/\n");
    put("proc/self/mountinfo", "31 20 0:27 / /sets ro - cgroup cgroup rw,cpuset\n"
                               "32 20 0:28 /docker/ab /near ro - cgroup cgroup rw,cpu,cpuacct\n"
                               "33 20 0:28 /docker/abc /cpu ro - cgroup cgroup rw,cpu,cpuacct\n");
    put("near/cpu.cfs_quota_us", "100\n");
    put("near/cpu.cfs_period_us", "100\n");
    put("cpu/job/cpu.cfs_quota_us", "-1\n");
    put("cpu/job/cpu.cfs_period_us", "100000\n");
    assert_int_equal(cpu_count_quota("."), INT_MAX);
    put("cpu/cpu.cfs_quota_us", "200000\n");
    put("cpu/cpu.cfs_period_us", "50000\n");
    assert_int_equal(cpu_count_quota("."), 4);
    put("cpu/job/cpu.cfs_quota_us", "200000\n");
    assert_int_equal(cpu_count_quota("."), 2);
}

static void the_count_keeps_to_the_allowed_cores(void **state)
{
    (void)state;
    cpu_set_t one = {0};
    CPU_SET(sched_getcpu(), &one);
    assert_int_equal(sched_setaffinity(0, sizeof one, &one), 0);
    assert_int_equal(cpu_count(), 1);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        SCRATCH_TEST(v2_takes_the_least_of_a_group_and_its_ancestors),
        SCRATCH_TEST(v1_is_found_where_a_container_mounts_its_own_group),
        cmocka_unit_test(the_count_keeps_to_the_allowed_cores)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
