/* The verdicts of a program's concepts on positions or terms. */
#include "compiler/api/terms.h"
#include "compiler/interp/interpreter.h"
#include "runtime/read/decoders.h"

typedef struct {
    const WylTestOptions *options;
    const char *const *positions;
    int count;
    const char *path;     /* in place of the positions */
    WylVerdict *verdicts; /* may be NULL */
    const Host *host;     /* NULL for the call's */
} TestRequest;

/* Passes verdicts to the caller's array and callback. */
typedef struct {
    const WylTestOptions *options;
    int count;
    WylVerdict *row;
    int stride; /* from one position's row to the next; 0 if the caller has no array */
} VerdictRows;

static bool store_row(void *context, const Verdict *verdicts)
{
    VerdictRows *rows = context;
    WylVerdict *row = rows->row;
    for (int i = 0; i < rows->count; i++)
        row[i] = verdicts ? (WylVerdict)verdicts[i] : WYL_INVALID;
    rows->row += rows->stride;
    return !rows->options->visit || rows->options->visit(rows->options->user, row);
}

typedef struct {
    const Program *program;
    FixpointCache fixpoints;
} SlowTest;

static Verdict interpret(void *context, const Rules *rules, int target, const PlayedLine *line,
                         int index)
{
    SlowTest *slow = context;
    return interpreter_test_line_cached(&slow->fixpoints, slow->program, rules,
                                        slow->program->targets[target], line, index,
                                        INTERPRETER_BUDGET);
}

/* Positions alone need no moves, and compile faster without them. */
static unsigned input_parts(const WylProgram *program, const TestRequest *request)
{
    if (request->path)
        return READ_PARTS | (api_needs_lines(program) ? PART_FIND : 0);
    Slice position, moves;
    for (int i = 0; i < request->count; i++)
        if (record_split_line(slice_of(request->positions[i]), &position, &moves))
            return PART_MOVES;
    return 0;
}

static const Host *host_of(const ApiCall *call, const TestRequest *request)
{
    return request->host ? request->host : call->host;
}

static bool test_game(ApiCall *call, WylProgram *program, const TestRequest *request,
                      VerdictOutput output)
{
    bool is_slow = request->options->slow;
    unsigned for_input = input_parts(program, request);
    const Engine *engine =
        api_engine(call, program, (is_slow ? INTERPRETER_PARTS : PART_TEST) | for_input);
    if (!engine)
        return false;
    SlowTest slow = {.program = program->checked};
    Tester tester = {engine_source(engine),
                     host_of(call, request),
                     output,
                     is_slow ? interpret : NULL,
                     &slow,
                     api_needs_lines(program),
                     .without_moves = !for_input};
    bool ok = request->path ? tester_test_file(&tester, request->path, &all_decoders)
                            : tester_test_texts(&tester, request->positions, request->count);
    fixpoint_cache_free(&slow.fixpoints);
    return ok;
}

static bool test_terms(ApiCall *call, WylProgram *program, const TestRequest *request,
                       VerdictOutput output)
{
    const Engine *engine = request->options->slow ? NULL : api_engine(call, program, PART_TEST);
    return (engine || request->options->slow) &&
           terms_test(program->checked, engine, request->positions, request->count, request->path,
                      output, host_of(call, request));
}

static WylStatus test(ApiCall *call, WylProgram *program, const void *arguments)
{
    const TestRequest *request = arguments;
    int count = wyl_concept_count(program);
    VerdictRows rows = {request->options, count, request->verdicts, request->verdicts ? count : 0};
    for (size_t i = 0; i < (size_t)rows.stride * (size_t)request->count; i++)
        rows.row[i] = WYL_INVALID;
    if (!rows.row && request->options->visit)
        rows.row = ARENA_ARRAY(call->arena, WylVerdict, count);
    VerdictOutput output = {count, request->options->stream, rows.row ? store_row : NULL, &rows};
    return api_status(
        api_require_concepts(call, program) &&
        (wyl_is_game(program) ? test_game : test_terms)(call, program, request, output));
}

WylStatus wyl_test_many(WylProgram *program, const char *const *positions, int count,
                        const WylTestOptions *options, WylVerdict *verdicts)
{
    TestRequest request = {API_OR_DEFAULTS(options), positions, count > 0 ? count : 0,
                           .verdicts = verdicts};
    return api_run_on(program, test, &request);
}

WylStatus wyl_test_file(WylProgram *program, const char *path, const WylTestOptions *options)
{
    return api_run_on(program, test, &(TestRequest){API_OR_DEFAULTS(options), .path = path});
}

static bool keep_first(void *verdict, const WylVerdict *verdicts)
{
    *(WylVerdict *)verdict = verdicts[0];
    return true;
}

/* Most programs have one concept, whose row needs no allocation. */
WylVerdict wyl_test(WylProgram *program, const char *position)
{
    WylVerdict verdict = WYL_INVALID;
    bool is_alone = program && wyl_concept_count(program) == 1;
    WylTestOptions options = {.visit = keep_first, .user = &verdict};
    WylStatus status = wyl_test_many(program, &position, 1, &options, is_alone ? &verdict : NULL);
    return status == WYL_OK ? verdict : WYL_INVALID;
}

typedef struct {
    const char *positions;
    int count;
    bool skip_bad;
    uint8_t *verdicts;
} PackedRequest;

/* Where the next row of verdicts goes. */
typedef struct {
    uint8_t *next;
    int width, rows;
} PackedRows;

static bool store_bytes(void *context, const Verdict *verdicts)
{
    PackedRows *packed = context;
    for (int i = 0; i < packed->width; i++)
        *packed->next++ = verdicts ? (uint8_t)verdicts[i] : WYL_INVALID;
    packed->rows++;
    return true;
}

static void drop_errors(void *context, const Diagnostic *diagnostic)
{
    const ApiCall *call = context;
    if (diagnostic->severity != SEVERITY_ERROR)
        call->host->diagnostic(call->host->context, diagnostic);
}

static WylStatus test_packed(ApiCall *call, WylProgram *program, const void *arguments)
{
    const PackedRequest *packed = arguments;
    Host lenient = {.diagnostic = drop_errors, .context = call};
    TestRequest request = {&(WylTestOptions){0},
                           api_unpack(call, &packed->positions, packed->count), packed->count,
                           .host = packed->skip_bad ? &lenient : NULL};
    PackedRows rows = {packed->verdicts, wyl_concept_count(program), 0};
    VerdictOutput output = {rows.width, NULL, store_bytes, &rows};
    bool ok = api_require_concepts(call, program) &&
              (wyl_is_game(program) ? test_game : test_terms)(call, program, &request, output);
    return api_status(ok || (packed->skip_bad && rows.rows > 0));
}

/* NOLINTBEGIN(readability-non-const-parameter): test_packed writes the verdicts. */
WylStatus wyl_test_packed(WylProgram *program, const char *positions, int count, bool skip_bad,
                          uint8_t *verdicts)
{
    return api_run_on(program, test_packed,
                      &(PackedRequest){positions, count > 0 ? count : 0, skip_bad, verdicts});
}
/* NOLINTEND(readability-non-const-parameter) */
