/* The IR verifier accepts every built-in game and concept, and catches each kind of corruption. */
#include "compiler/ir/verify.h"

#include "compiler/codegen/lower/lower.h"
#include "compiler/front/load.h"
#include "compiler/ir/build.h"
#include "compiler/plan/budget.h"
#include "compiler/support/embedded.h"
#include "runtime/rules.h"
#include "tests/support/host.h"
#include "tests/support/unit.h"

#include <string.h>

/* A valid module for chess, in which `caller` calls `callee(p, n)`. */
typedef struct {
    Arena arena;
    Module module;
    Graph *graph;
    Function *caller, *callee;
    Expr *empty, *test;
} Fixture;

static void assert_valid(const Module *module, IrStage stage, const char *name)
{
    const char *error = ir_verify(module, stage);
    if (error)
        fail_msg("%s: %s", name, error);
}

static void assert_caught(const Fixture *fixture, IrStage stage, const char *words)
{
    const char *error = ir_verify(&fixture->module, stage);
    if (!error || !strstr(error, words))
        fail_msg("expected '%s', got '%s'", words, error ? error : "nothing");
}

static void assert_body_caught(Fixture *fixture, Expr *body, const char *words)
{
    fixture->caller->body = body;
    assert_caught(fixture, IR_PLANNED, words);
}

static int set_up(void **state)
{
    Fixture *f = *state = test_calloc(1, sizeof *f);
    const Program *chess = load_program(&f->arena, (const char *[]){"chess"}, 1, PRINTING(stderr));
    Graph *graph = f->graph = &f->module.graph;
    graph_open(graph, &f->arena, &chess->domain->game, NULL);
    f->empty = expr_cells(graph, 1);
    Expr *n = expr_variable(graph, TYPE_NUMBER, "n");
    f->callee = module_add(&f->module, "callee", TYPE_BOOL, EXPR_LIST(graph->state, n));
    f->callee->body = f->test = expr_less(graph, n, expr_size(graph, f->empty));
    f->caller = module_add(&f->module, "caller", TYPE_BOOL, EXPR_LIST(graph->state));
    f->caller->body = expr_call(graph, f->callee, EXPR_LIST(graph->state, expr_number(graph, 3)));
    f->caller->entry = true;
    assert_valid(&f->module, IR_PLANNED, "the fixture");
    return 0;
}

static int tear_down(void **state)
{
    arena_free(&((Fixture *)*state)->arena);
    test_free(*state);
    return 0;
}

static void test_operands(void **state)
{
    Fixture *f = *state;
    f->test->count = 1;
    assert_caught(f, IR_PLANNED, "function 'callee', node 'less': it has the wrong number");
    Graph *graph = f->graph;
    Expr *one = expr_number(graph, 1);
    assert_body_caught(f, EXPR_NODE(graph, OP_SOME, TYPE_BOOL, 0, one), "signature");
    assert_body_caught(f, EXPR_NODE(graph, OP_SIZE, TYPE_BOOL, 0, f->empty), "signature");
    assert_body_caught(f, EXPR_NODE(graph, OP_AND, TYPE_BOOL, 0, graph->yes), "signature");
    assert_body_caught(f, EXPR_NODE(graph, OP_IF, TYPE_BOOL, 0, graph->yes, graph->no, one),
                       "signature");
    assert_body_caught(f, EXPR_NODE(graph, OP_FOLD, TYPE_BOOL, 0, one, f->empty, graph->yes),
                       "not a variable");
    assert_body_caught(f, expr_less(graph, one, EXPR_NODE(graph, OP_LOOKUP, TYPE_NUMBER, 0, one)),
                       "lacks a table");
}

static void test_stages(void **state)
{
    Fixture *f = *state;
    assert_caught(f, IR_LOWERED, "node 'cells': the operation cannot occur");
    f->caller->body = EXPR_NODE(f->graph, OP_SOME, TYPE_BOOL, 0, f->graph->everywhere);
    assert_caught(f, IR_LOWERED, "not been split");
    assert_body_caught(f, EXPR_NODE(f->graph, OP_NONZERO, TYPE_BOOL, 0, expr_word(f->graph, 1)),
                       "cannot occur");
}

static void test_symbolic_choice(void **state)
{
    Fixture *f = *state;
    Expr *directions = expr_variable(f->graph, TYPE_DIRECTIONS, "D");
    list_push(f->graph, &f->caller->parameters, directions);
    Expr *step = expr_reach(f->graph, OP_STEP, f->empty, directions, NULL);
    assert_body_caught(f, expr_some(f->graph, step), "symbolic choice");
}

static void test_functions(void **state)
{
    Fixture *f = *state;
    assert_body_caught(f, f->test, "is not a parameter");
    assert_body_caught(f, expr_number(f->graph, 1), "is not its result");
    assert_body_caught(f, NULL, "no body");
    f->caller->parameters.count = 0;
    assert_body_caught(f, f->graph->yes, "not a state");
}

static void test_calls(void **state)
{
    Fixture *f = *state;
    Graph *graph = f->graph;
    Expr *call = f->caller->body;
    assert_body_caught(f, expr_call(graph, f->callee, EXPR_LIST(graph->state)), "of arguments");
    assert_body_caught(f, expr_call(graph, f->callee, EXPR_LIST(graph->state, graph->yes)),
                       "argument's type");
    assert_body_caught(f, EXPR_NODE(graph, OP_CALL, TYPE_BOOL, 0, graph->state), "lacks a callee");
    f->callee->result = TYPE_NUMBER;
    assert_body_caught(f, call, "callee's result");
    f->callee->result = TYPE_BOOL;
    f->module.functions[0] = f->caller;
    assert_caught(f, IR_PLANNED, "not in the module");
}

static void test_hash_consing(void **state)
{
    Fixture *f = *state;
    Expr copy = *f->test;
    f->callee->body = &copy;
    assert_caught(f, IR_PLANNED, "one node of its shape");
    f->callee->body = f->test;
    f->empty->number = 2;
    assert_caught(f, IR_PLANNED, "one node of its shape");
}

static void test_derived_properties(void **state)
{
    Fixture *f = *state;
    f->test->free_count--;
    assert_caught(f, IR_PLANNED, "list of free variables");
    f->test->free_count++;
    f->test->heavy = true;
    assert_caught(f, IR_PLANNED, "node 'less': its derived properties");
    f->empty->may = 3;
    assert_caught(f, IR_PLANNED, "node 'cells': its derived properties");
}

static void test_simd(void **state)
{
    Fixture *f = *state;
    f->caller->is_simd = true;
    assert_caught(f, IR_PLANNED, "straight-line");
    f->caller->body = expr_some(f->graph, f->empty);
    assert_valid(&f->module, IR_PLANNED, "a guard");
    f->caller->is_simd = false;
    lower_module(&f->module);
    assert_valid(&f->module, IR_LOWERED, "scalar code");
    f->caller->is_simd = true;
    assert_caught(f, IR_LOWERED, "straight-line");
}

static void test_budgets(void **state)
{
    Fixture *f = *state;
    f->callee->budget = BUDGET_PASSED;
    f->caller->budget = BUDGET_NONE;
    assert_caught(f, IR_PLANNED, "takes a budget");
    f->caller->budget = BUDGET_OWNED;
    assert_valid(&f->module, IR_PLANNED, "an owner of a budget");
}

/* Solving an endgame takes seconds, and the planner only needs to know that it has a table. */
static const Program *with_stand_in_tables(Arena *arena, const Program *program)
{
    Program *copy = arena_copy(arena, program, sizeof *program);
    CompiledForm *forms = ARENA_ARRAY(arena, CompiledForm, program->concept_count);
    for (int i = 0; i < program->concept_count; i++)
        if (program->concepts[i]->reachability)
            forms[i] = (CompiledForm){"", .complete = true};
    copy->compiled_forms = forms;
    return copy;
}

static void verify_program(Arena *arena, const Program *program, const char *name)
{
    Module module = {0};
    Planner planner;
    graph_open(&module.graph, arena, &program->domain->game, NULL);
    planner_open(&planner, &module, program);
    entries_plan_validity(&planner);
    planner_assume_valid(&planner, true);
    int count = program->target_count;
    entries_plan_rules(&planner, count ? PART_PROOF : ~0U);
    RecognizerPlan *plans = ARENA_ARRAY(arena, RecognizerPlan, count);
    for (int i = 0; i < count; i++) {
        plans[i] = entries_plan_recognizer(&planner, program->targets[i], true);
        entries_plan_pruner(&planner, program->targets[i]);
    }
    entries_plan_combined_guards(&planner, plans, count, true);
    budget_assign(&planner, plans, count);
    assert_valid(&module, IR_PLANNED, name);
    module_prune(&module);
    lower_module(&module);
    assert_valid(&module, IR_LOWERED, name);
}

static void test_built_in_files(void **state)
{
    (void)state;
    int count = 0;
    for (const Source *file = embedded_files; file->path; file++) {
        Arena arena = {0};
        const char *name = embedded_name(&arena, file->path);
        if (name && !strstr(name, "integration")) { /* the one domain that is no game */
            const Program *program = load_program(&arena, &name, 1, PRINTING(stderr));
            assert_non_null(program);
            verify_program(&arena, with_stand_in_tables(&arena, program), name);
            count++;
        }
        arena_free(&arena);
    }
    assert_true(count > 40);
}

#define CORRUPTION_TEST(test) cmocka_unit_test_setup_teardown(test, set_up, tear_down)

int main(void)
{
    const struct CMUnitTest tests[] = {CORRUPTION_TEST(test_operands),
                                       CORRUPTION_TEST(test_stages),
                                       CORRUPTION_TEST(test_symbolic_choice),
                                       CORRUPTION_TEST(test_functions),
                                       CORRUPTION_TEST(test_calls),
                                       CORRUPTION_TEST(test_hash_consing),
                                       CORRUPTION_TEST(test_derived_properties),
                                       CORRUPTION_TEST(test_simd),
                                       CORRUPTION_TEST(test_budgets),
                                       cmocka_unit_test(test_built_in_files)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
