/* The proof of a concept on one position, or its refutation; and a picture of any moves. */
#include "compiler/api/terms.h"
#include "compiler/explain/best_line.h"
#include "compiler/explain/picture.h"
#include "compiler/explain/svg.h"
#include "compiler/explain/words.h"
#include "compiler/interp/interpreter.h"

#include <string.h>

typedef struct {
    const char *position;
    const WylExplainOptions *options;
} ExplainRequest;

typedef struct {
    ApiCall *call;
    const Program *program;
    const Rules *rules;
    const PlayedLine *line;
    int index; /* in the line */
    const Word *state;
    const Explanation *explanation; /* of the concept at hand */
} ExplainedPosition;

/* Points to the first ply at which a concept about played moves holds, if it is false here. */
static void print_other_ply(const ExplainedPosition *at, bool is_puzzle, FILE *out)
{
    const Concept *concept = at->explanation->concept;
    const PlayedLine *line = at->line;
    if (!concept->needs_line || at->explanation->verdict != VERDICT_FALSE)
        return;
    for (int ply = 0; line->posed + ply <= line->move_count; ply += is_puzzle ? 2 : 1)
        if (interpreter_test_line(at->program, at->rules, concept, line, line->posed + ply,
                                  INTERPRETER_BUDGET) == VERDICT_TRUE) {
            fprintf(out, "It is true at ply %d, which --ply %d explains.\n", ply, ply);
            return;
        }
}

static Variation line_to_draw(const ExplainedPosition *at)
{
    return best_line_of(at->call->arena, at->program, at->rules, at->explanation, at->state,
                        at->line);
}

static void print_text(const ExplainedPosition *at, const WylExplainOptions *options, FILE *out)
{
    if (!options->brief) {
        proof_print(out, at->rules, at->explanation);
        fputc('\n', out);
    }
    if (options->board) {
        Variation variation = line_to_draw(at);
        picture_print(out, at->rules, at->state, &variation);
        fputc('\n', out);
    }
    words_print(out, at->program, at->rules, at->explanation, at->state);
    print_other_ply(at, options->puzzle, out);
}

static bool write_svg(const ExplainedPosition *at, const Destination *picture)
{
    Arena *arena = at->call->arena;
    const Game *game = at->rules->game;
    Variation variation = line_to_draw(at);
    const char *caption =
        arena_format(arena, "%s\n%s", words_verdict(arena, game, at->explanation, at->state),
                     variation_heading(arena, at->rules, at->state, &variation));
    Output output;
    svg_print(output_open(&output, picture), at->rules, at->state, &variation, caption);
    return output_commit(&output, at->call->host);
}

static bool read_position(ExplainedPosition *at, const ExplainRequest *request)
{
    LineBuffer *buffer = api_line_buffer(at->call);
    PlayedLine *line = &buffer->line;
    ErrorText error;
    if (!line_buffer_read(buffer, at->rules, request->position, &error))
        return report_error(at->call->host, "bad position: %s", error.text);
    if (request->options->puzzle)
        line->posed = record_puzzle_lead_in(line->move_count);
    if (!api_check_range(at->call, "--ply", request->options->ply, 0,
                         line->move_count - line->posed))
        return false;
    at->line = line;
    at->index = line->posed + request->options->ply;
    at->state = played_line_state(at->rules->game, line, at->index);
    return true;
}

static bool explain_game(ApiCall *call, WylProgram *program, const ExplainRequest *request,
                         const Destination *picture)
{
    const Program *checked = program->checked;
    if (picture->path && checked->target_count > 1)
        return report_error(call->host, "a picture shows one concept; name it, as in %s:%s",
                            program->name, checked->targets[0]->name);
    const Engine *engine = api_engine(call, program, INTERPRETER_PARTS);
    if (!engine)
        return false;
    ExplainedPosition at = {call, checked, .rules = engine_rules(engine)};
    if (!read_position(&at, request))
        return false;
    FILE *out = api_stream(call, request->options->stream);
    for (int i = 0; i < checked->target_count; i++) {
        at.rules = engine_rules(engine);
        at.explanation = proof_explain_line(call->arena, checked, at.rules, checked->targets[i],
                                            at.line, at.index, INTERPRETER_BUDGET);
        if (i > 0)
            fputc('\n', out);
        if (!picture->path || strcmp(picture->path, "-") != 0)
            print_text(&at, request->options, out);
    }
    return !picture->path || write_svg(&at, picture);
}

static WylStatus explain(ApiCall *call, WylProgram *program, const void *arguments)
{
    const ExplainRequest *request = arguments;
    const WylExplainOptions *options = request->options;
    Destination picture = api_destination(call, options->svg, OUTPUT_PICTURE, program->checked);
    if (!api_require_concepts(call, program) || !output_check(call->arena, &picture, call->host))
        return WYL_ERROR;
    if (wyl_is_game(program))
        return api_status(explain_game(call, program, request, &picture));
    if (picture.path || options->board)
        return api_status(api_misuse(call, "a term has no board to draw"));
    if (options->ply || options->puzzle)
        return api_status(api_misuse(call, "a term has no moves"));
    return api_status(terms_explain(program->checked, request->position,
                                    api_stream(call, options->stream), call->host));
}

WylStatus wyl_explain(WylProgram *program, const char *position, const WylExplainOptions *options)
{
    return api_run_on(program, explain, &(ExplainRequest){position, API_OR_DEFAULTS(options)});
}

/* The moves of a line, up to any null move. */
static Variation variation_of_line(Arena *arena, const Game *game, const PlayedLine *line)
{
    Variation variation = {0};
    for (int i = 0; i < line->move_count && line->moves[i].action != NULL_MOVE_ACTION; i++)
        ARENA_PUSH(
            arena, variation.events, variation.event_count,
            variation_event(game, EVENT_MOVE, played_line_state(game, line, i), &line->moves[i]));
    return variation;
}

typedef struct {
    const char *position;
    FILE *stream;
} DrawRequest;

static WylStatus draw(ApiCall *call, WylProgram *program, const void *arguments)
{
    const DrawRequest *request = arguments;
    const Engine *engine =
        api_require_game(call, program) ? api_engine(call, program, INTERPRETER_PARTS) : NULL;
    if (!engine)
        return WYL_ERROR;
    ExplainedPosition at = {call, program->checked, .rules = engine_rules(engine)};
    if (!read_position(&at, &(ExplainRequest){request->position, &(WylExplainOptions){0}}))
        return WYL_ERROR;
    Variation variation = variation_of_line(call->arena, at.rules->game, at.line);
    svg_print(api_stream(call, request->stream), at.rules, at.state, &variation,
              variation_heading(call->arena, at.rules, at.state, &variation));
    return WYL_OK;
}

WylStatus wyl_draw(WylProgram *program, const char *position, FILE *stream)
{
    return api_run_on(program, draw, &(DrawRequest){position, stream});
}
