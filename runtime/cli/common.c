#include "runtime/cli/common.h"

#include "runtime/scan/scan.h"

#include <inttypes.h>
#include <string.h>

Strings cli_inputs(const Call *call, int first)
{
    static const char *const standard_input[] = {"-"};
    Strings all = call->operands;
    return all.count > first ? (Strings){all.count - first, all.items + first}
                             : (Strings){1, (const char **)standard_input};
}

bool cli_is_stdin(Strings inputs)
{
    return inputs.count == 1 && strcmp(inputs.items[0], "-") == 0;
}

bool cli_jobs(const Call *call, int *threads)
{
    return cli_number(call, "jobs", 1, SCAN_THREADS_MAX, threads);
}

bool cli_scan_only_counts(const Call *call)
{
    return cli_flag(call, "count") || cli_flag(call, "tally");
}

void cli_scan_print_counts(const Call *call, uint64_t matches, const char *const *names,
                           const uint64_t *counts, int concept_count)
{
    if (cli_flag(call, "tally"))
        for (int i = 0; i < concept_count; i++)
            printf("%s\t%" PRIu64 "\n", names[i], counts[i]);
    else if (cli_flag(call, "count"))
        printf("%" PRIu64 "\n", matches);
}

bool cli_perft_arguments(const Call *call, int first, PerftArguments *arguments)
{
    const char *const *operands = call->operands.items + first;
    arguments->position = call->operands.count > first + 1 ? operands[1] : NULL;
    arguments->division = cli_flag(call, "divide") ? stdout : NULL;
    return cli_parse_number("the depth", operands[0], arguments->division ? 1 : 0, PERFT_DEPTH_MAX,
                            &arguments->depth);
}
