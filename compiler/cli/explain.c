/* `wyl explain`: the proof of a concept on one position, or its refutation. */
#include "compiler/cli/commands.h"

#include "compiler/cli/output.h"
#include "compiler/cli/terms.h"
#include "compiler/explain/picture.h"
#include "compiler/explain/svg.h"
#include "compiler/explain/words.h"
#include "runtime/notation/position.h"
#include "runtime/state.h"

#include <string.h>
#include <unistd.h>

static void print_text(Call *call, const Program *program, const Explanation *explanation,
                       const Word *state)
{
    const Rules *rules = engine_rules(call->engine);
    if (!cli_flag(call, "brief")) {
        proof_print(stdout, rules, explanation);
        putchar('\n');
    }
    if (cli_flag(call, "board") || isatty(STDOUT_FILENO)) {
        Variation variation = variation_of(&call->arena, rules, explanation, NULL);
        picture_print(stdout, rules, state, &variation);
        putchar('\n');
    }
    words_print(stdout, program, rules, explanation, state);
}

static bool write_svg(Call *call, const Destination *picture, const Explanation *explanation,
                      const Word *state)
{
    Arena *arena = &call->arena;
    const Rules *rules = engine_rules(call->engine);
    Variation variation = variation_of(arena, rules, explanation, NULL);
    const char *caption =
        arena_format(arena, "%s\n%s", words_verdict(arena, rules->game, explanation, state),
                     variation_heading(arena, rules, state, &variation));
    Output output;
    svg_print(output_open(&output, picture), rules->game, state, &variation, caption);
    return output_commit(&output);
}

static Status run(Call *call)
{
    const char *svg = cli_value(call, "svg");
    const Program *program = cli_load_concepts(call, call->operands.items, 1);
    Destination picture = {svg, OUTPUT_PICTURE, .program = program};
    if (!program || !output_check(call, &picture))
        return STATUS_ERROR;
    if (program->algebra)
        return svg || cli_flag(call, "board") ? cli_misuse(call, "a term has no board to draw")
                                              : cli_terms_explain(call, program);
    if (svg && program->target_count > 1)
        return cli_error("a picture shows one concept; name it, as in %s:%s",
                         call->operands.items[0], program->targets[0]->name);
    const Rules *rules = cli_start(call, program, INTERPRETER_PARTS);
    if (!rules)
        return STATUS_ERROR;
    State state;
    ErrorText cause;
    if (!position_read(rules, call->operands.items[1], state, NULL, &cause))
        return cli_error("bad position: %s", cause.text);
    for (int i = 0; i < program->target_count; i++) {
        const Explanation *explanation =
            proof_explain(&call->arena, program, engine_rules(call->engine), program->targets[i],
                          state, INTERPRETER_BUDGET);
        if (i > 0)
            putchar('\n');
        if (!svg || strcmp(svg, "-") != 0)
            print_text(call, program, explanation, state);
        if (svg && !write_svg(call, &picture, explanation, state))
            return STATUS_ERROR;
    }
    return STATUS_OK;
}

const Command explain_command = {
    .name = "explain",
    .summary = "show why a concept is true or false of a position",
    .usage = "CONCEPT POSITION [OPTION]...",
    .details = "Prints the proof step by step, with the value of each variable where it is\n"
               "first bound, and then in plain words. If the concept is false, it shows the step\n"
               "that fails and the refuting move. On a terminal it draws the board.",
    .example = "wyl explain checkers/trap B:W10:BK2\n"
               "wyl explain checkers/trap B:W10:BK2 --brief --svg trap.svg",
    .options =
        (const Option[]){{"brief", 'b', NULL, "leave out the steps, and keep the words"},
                         {"board", 0, NULL, "draw the board, even if not on a terminal"},
                         {"svg", 0, "FILE", "write a picture with arrows; - prints only that"},
                         FORCE_OPTION,
                         {0}},
    .operands_min = 2,
    .operands_max = 2,
    .takes_terms = true,
    .run = run};
