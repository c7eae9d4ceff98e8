#include "compiler/enumerate/evaluator.h"

#include "compiler/enumerate/canonical.h"
#include "compiler/interp/line_search.h"
#include "compiler/interp/reachability_game.h"
#include "runtime/memory.h"

#include <stdlib.h>

/* Costs, in nodes of the interpreter. */
enum { COMPILE_NODES = 200 * 1000, SOLVE_NODES_PER_PLACEMENT = 4, RECOGNIZER_SPEEDUP = 32 };

/* With few pieces, a search of more plies is quicker in the interpreter. */
enum { COMPILED_PLIES_MAX = 4 };

/* The longest `within` that is searched depth first. */
enum { DEPTH_FIRST_PLIES_MAX = 16 };

typedef struct {
    uint64_t trial_nodes; /* that the interpreter may still spend before it is compiled */
    uint64_t spent, calls;
    bool compiles; /* it is to be compiled when those run out */
    Engine *engine;
} ConceptForm;

struct Evaluator {
    EvaluatorSetup setup;
    Host silent; /* the same host, without diagnostics */
    Arena arena;
    ConceptForm *forms; /* by concept */
    CanonicalForms canonical;
    VerdictCache verdicts;
    FixpointCache fixpoints;
};

/* A prover whose delegate can find the evaluator. */
typedef struct {
    Prover prover;
    Evaluator *evaluator;
} Evaluation;

static bool searches_through_others(const Concept *concept)
{
    int plies = 0;
    for (int i = 0; i < concept->line_count; i++) {
        const Line *line = &concept->lines[i];
        plies = line->plies > plies ? line->plies : plies;
    }
    return !concept->reachability && (concept->recursive || concept->depth > plies);
}

static ConceptForm first_form(const Game *game, const Concept *concept)
{
    double nodes = COMPILE_NODES;
    for (int i = 0; concept->reachability && i < concept->material_count; i++)
        nodes += SOLVE_NODES_PER_PLACEMENT * space_size(game, &concept->materials[i]);
    return (ConceptForm){nodes < (double)INT64_MAX ? (uint64_t)nodes : INT64_MAX,
                         .compiles = !searches_through_others(concept)};
}

Evaluator *evaluator_open(EvaluatorSetup setup)
{
    const Program *program = setup.program;
    Evaluator *evaluator = memory_new(1, sizeof *evaluator);
    *evaluator = (Evaluator){setup, *setup.host, .canonical = {&evaluator->arena, program, {0}}};
    evaluator->silent.diagnostic = NULL;
    evaluator->forms = ARENA_ARRAY(&evaluator->arena, ConceptForm, program->concept_count);
    for (int i = 0; i < program->concept_count; i++)
        evaluator->forms[i] = first_form(&program->domain->game, program->concepts[i]);
    return evaluator;
}

void evaluator_close(void *pointer)
{
    Evaluator *evaluator = pointer;
    for (int i = 0; i < evaluator->setup.program->concept_count; i++)
        engine_close(evaluator->forms[i].engine);
    fixpoint_cache_free(&evaluator->fixpoints);
    verdict_cache_free(&evaluator->verdicts);
    arena_free(&evaluator->arena);
    free(evaluator);
}

VerdictCache *evaluator_cache(Evaluator *evaluator)
{
    return &evaluator->verdicts;
}

static void compile(Evaluator *evaluator, const Concept *concept, ConceptForm *form)
{
    Program *alone = arena_copy(&evaluator->arena, evaluator->setup.program, sizeof *alone);
    alone->targets = &alone->concepts[concept->index];
    alone->target_count = 1;
    form->compiles = false;
    form->engine = evaluator->setup.open(alone, PART_TEST, &evaluator->silent);
}

static Verdict interpret(Prover *prover, const Concept *concept, const Word *state)
{
    bool holds =
        concept->reachability && concept->plies <= DEPTH_FIRST_PLIES_MAX
            ? reachability_is_won_within(prover, concept->reachability, state, concept->plies)
            : search_concept(prover, concept, state);
    return prover->exhausted ? VERDICT_UNKNOWN : holds ? VERDICT_TRUE : VERDICT_FALSE;
}

/* Interprets the concept within its trial nodes. If they run out, it compiles the concept and gives
 * no verdict. */
static Verdict try_interpreter(Evaluation *asker, const Concept *concept, ConceptForm *form,
                               const Word *state)
{
    Evaluation trial = *asker;
    trial.prover.budget = form->trial_nodes;
    Verdict verdict = interpret(&trial.prover, concept, state);
    form->spent += form->trial_nodes - trial.prover.budget;
    form->trial_nodes = trial.prover.budget;
    form->calls++;
    if (verdict == VERDICT_UNKNOWN) {
        task_stop_if_cancelled();
        compile(asker->evaluator, concept, form);
    }
    return verdict;
}

/* A recognizer does not count its nodes, so they are estimated from the interpreter's. */
static Verdict recognize(Prover *prover, const Concept *concept, const ConceptForm *form,
                         const Word *state)
{
    uint64_t nodes = concept->depth > 0 ? form->spent / form->calls / RECOGNIZER_SPEEDUP : 0;
    return prover_spend(prover, nodes)
               ? recognizer_verdict(engine_rules(form->engine)->recognizers, state)
               : VERDICT_UNKNOWN;
}

static Verdict decide(Evaluation *asker, const Concept *concept, const Word *state)
{
    ConceptForm *form = &asker->evaluator->forms[concept->index];
    Verdict tried = form->compiles ? try_interpreter(asker, concept, form, state) : VERDICT_UNKNOWN;
    return tried != VERDICT_UNKNOWN ? tried
           : form->engine           ? recognize(&asker->prover, concept, form, state)
                                    : interpret(&asker->prover, concept, state);
}

static Verdict decide_once(Evaluation *asker, const Concept *concept, const Word *state)
{
    Prover *prover = &asker->prover;
    State buffer;
    const Word *image = canonical_form(&asker->evaluator->canonical, concept, state, buffer);
    SearchNode node = {.state = image ? image : state};
    CachedQuestion question = prover_look_up(prover, concept, NULL, 0, node);
    if (question.verdict != VERDICT_UNKNOWN)
        return question.verdict;
    Verdict verdict = image && concept->depth > COMPILED_PLIES_MAX
                          ? interpret(prover, concept, image)
                          : decide(asker, concept, state);
    if (verdict != VERDICT_UNKNOWN)
        prover_store(prover, question, verdict == VERDICT_TRUE);
    return verdict;
}

/* The delegate of an Evaluation. */
static bool answer(Prover *prover, const Concept *concept, const Word *state)
{
    Evaluation *asker = (Evaluation *)prover;
    bool cached = concept->depth >= CACHED_PLIES_MIN;
    Verdict verdict = (cached ? decide_once : decide)(asker, concept, state);
    prover->exhausted |= verdict == VERDICT_UNKNOWN;
    return verdict == VERDICT_TRUE;
}

Verdict evaluator_test(Evaluator *evaluator, const Concept *concept, const Word *state,
                       uint64_t *budget)
{
    Evaluation asker = {{evaluator->setup.program, rules_current(evaluator->setup.rules), *budget,
                         .fixpoints = &evaluator->fixpoints, .verdicts = &evaluator->verdicts,
                         .delegate = answer},
                        evaluator};
    bool holds = answer(&asker.prover, concept, state);
    *budget = asker.prover.exhausted ? 0 : asker.prover.budget;
    return asker.prover.exhausted ? VERDICT_UNKNOWN : holds ? VERDICT_TRUE : VERDICT_FALSE;
}
