#include "compiler/api/api.h"

#include "runtime/tasks/perft.h"

typedef struct {
    const char *position;
    int depth;
    FILE *division;
    uint64_t *count;
} PerftRequest;

static WylStatus perft(ApiCall *call, WylProgram *program, const void *arguments)
{
    const PerftRequest *request = arguments;
    bool divides = request->division;
    if (!api_require_game(call, program) ||
        !api_check_range(call, "the depth", request->depth, divides, PERFT_DEPTH_MAX))
        return WYL_ERROR;
    const Engine *engine =
        api_engine(call, program, PART_MOVES | PART_PERFT | (divides ? PART_PROOF : 0));
    return api_status(engine &&
                      perft_count(engine_source(engine), request->position, request->depth,
                                  request->division, request->count, call->host));
}

WylStatus wyl_perft(WylProgram *program, const char *position, int depth, FILE *division,
                    uint64_t *count)
{
    return api_run_on(program, perft, &(PerftRequest){position, depth, division, count});
}
