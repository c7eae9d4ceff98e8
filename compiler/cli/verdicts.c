#include "compiler/cli/verdicts.h"

#include "runtime/cli/frame.h"

#include "compiler/support/diagnostic.h"

#include <inttypes.h>

bool cli_summarize(const Program *program, const Tally *tallies)
{
    bool agreed = true;
    fflush(stdout);
    for (int i = 0; i < program->target_count; i++) {
        const Tally *tally = &tallies[i];
        fprintf(
            stderr,
            "%s: %" PRIu64 " true, %" PRIu64 " false, %" PRIu64 " unknown; %" PRIu64 " differ\n",
            program->targets[i]->name, tally->verdicts[VERDICT_TRUE],
            tally->verdicts[VERDICT_FALSE], tally->verdicts[VERDICT_UNKNOWN], tally->differences);
        agreed &= tally->differences == 0;
    }
    return agreed;
}

bool cli_replayed(const Concept *concept, const Example *example, Verdict verdict, Verdict wanted)
{
    if (verdict != wanted)
        diagnostic_error(&cli_host, example->span, "'wyl explain' shows why",
                         "'%s' is %s of this %s", concept->name, verdict_name(verdict),
                         wanted == VERDICT_TRUE ? "example" : "near miss");
    return verdict == wanted;
}
