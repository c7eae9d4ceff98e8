/* `wyl explain`: the proof of a concept on one position, or its refutation. */
#include "compiler/cli/commands.h"

#include "compiler/prove/proof.h"
#include "runtime/notation/position.h"
#include "runtime/state.h"

static Status run(Call *call)
{
    const Program *program = cli_load_concepts(call, call->operands.items, 1);
    const Rules *rules = program ? cli_start(call, program, INTERPRETER_PARTS) : NULL;
    if (!rules)
        return STATUS_ERROR;
    State state;
    Cause cause;
    if (!position_read(rules, call->operands.items[1], state, NULL, &cause))
        return cli_error("bad position: %s", cause.text);
    for (int i = 0; i < program->target_count; i++)
        proof_print(stdout, rules,
                    proof_explain(&call->arena, program, engine_rules(call->engine),
                                  program->targets[i], state, INTERPRETER_BUDGET));
    return STATUS_OK;
}

const Command explain_command = {
    .name = "explain",
    .summary = "show why a concept is true or false of a position",
    .usage = "CONCEPT POSITION",
    .details = "Prints the proof, with the value of each variable where it is first bound. If\n"
               "the concept is false, it prints the step that fails and the refuting move.",
    .example = "wyl explain checkers/trap B:W10:BK2",
    .operands_min = 2,
    .operands_max = 2,
    .run = run};
