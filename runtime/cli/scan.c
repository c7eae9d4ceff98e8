#include "runtime/cli/common.h"

#include <inttypes.h>

static void print_counts(const Call *call, const Scan *scan, uint64_t matches)
{
    if (cli_flag(call, "tally"))
        for (int i = 0; i < scan->concept_count; i++)
            printf("%s\t%" PRIu64 "\n", scan->names[i], scan->tallies[i]);
    else if (cli_flag(call, "count"))
        printf("%" PRIu64 "\n", matches);
}

Status cli_scan(Call *call, Scan scan, Strings paths)
{
    if (!cli_number(call, "jobs", 1, SCAN_THREADS_MAX, &scan.threads))
        return STATUS_ERROR;
    if (cli_flag(call, "count") || cli_flag(call, "tally"))
        scan.format = NULL;
    scan.paths = paths.items;
    scan.path_count = paths.count;
    scan.tallies = ARENA_ARRAY(&call->arena, uint64_t, scan.concept_count);
    scan.out = stdout;
    scan.host = &cli_host;
    ScanResult result = scan_run(&scan);
    print_counts(call, &scan, result.matches);
    return result.failed ? STATUS_ERROR : result.matches ? STATUS_OK : STATUS_NO;
}
