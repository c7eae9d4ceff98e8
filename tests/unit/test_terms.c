/* Seeded random term domains, each with random sequences of rules and concepts. On every term of a
 * small universe, the compiled preimage must say what applying the steps says. */
#include "compiler/api/driver.h"
#include "compiler/front/load.h"
#include "compiler/rewrite/apply.h"
#include "compiler/rewrite/class_names.h"
#include "compiler/rewrite/rewrite.h"
#include "runtime/memory.h"
#include "runtime/random.h"
#include "tests/support/host.h"
#include "tests/support/unit.h"

#include <stdlib.h>
#include <string.h>

enum { RULES = 4, CONCEPTS = 6, REACH = 9 };

typedef struct {
    Arena arena;
    uint64_t next;
    long trues, falses;
} Trial;

#define TEXT(...) arena_format(&trial->arena, __VA_ARGS__)
#define ONE_OF(...)                                                                                \
    ((const char *[]){__VA_ARGS__})[pick(trial, COUNT_OF(((const char *[]){__VA_ARGS__})))]

static int pick(Trial *trial, int count)
{
    return (int)(random_at(trial->next++) % (uint64_t)count);
}

static const char *any_arithmetic(Trial *trial, int depth)
{
    if (depth == 0)
        return ONE_OF("a", "a", "b");
    const char *left = any_arithmetic(trial, pick(trial, depth));
    if (pick(trial, 5) == 0)
        return TEXT("(%s %s)", left, ONE_OF("+ b", "- a", "* b"));
    return TEXT("(%s %s)", left, ONE_OF("+ 1", "- 3", "* 2", "* -3", "* 0", "/ 2", "/ 3", "+ 4"));
}

static const char *any_part(Trial *trial)
{
    return pick(trial, 2) ? TEXT("{%s}", any_arithmetic(trial, 2))
                          : ONE_OF("a", "a", "b", "b", "2", "g(a)", "-b");
}

static const char *any_provisos(Trial *trial)
{
    if (pick(trial, 2))
        return ONE_OF("", "", "", "when a in nest(b)", "when b in nest(g(a))", "when b in symbol");
    const char *left = any_arithmetic(trial, pick(trial, 3));
    return TEXT("when %s %s", left,
                ONE_OF("> 0", "<= 4", "!= 1", "!= 0", "= 2", "< b", "!= b", "= b", "mod 2 = 1",
                       "mod 3 != 2", "mod 4 = 0"));
}

static const char *any_clause(Trial *trial)
{
    const char *left = ONE_OF("f(a, b)", "f(a, b)", "f(b, a)", "f(g(a), b)", "f(a, -b)");
    const char *first = any_part(trial), *second = any_part(trial);
    return TEXT("%s -> f(%s, %s) %s", left, first, second, any_provisos(trial));
}

static const char *any_domain(Trial *trial)
{
    const char *text = "terms random constructors f(a, b), g(a), -a\n"
                       "class nest(u) = u or 0 or g(t) when t in nest(u)\n"
                       "goal in done\n";
    const char *special = ONE_OF("f(a, a)", "f(a, 0)", "f(g(a), _)", "f(-2, g(_))");
    text = TEXT("%sclass done = %s or f(a, b) when a %s\n", text, special,
                ONE_OF("in nest(b)", ">= 0", "mod 2 = 0", "in number, b < 3", "> b"));
    text = TEXT("%srule peel: g(a) -> a or a -> {a - 1} when a > 0\n", text);
    for (int i = 0; i < RULES; i++) {
        text = TEXT("%srule r%d: %s\n", text, i, any_clause(trial));
        text = pick(trial, 2) ? TEXT("%s or %s\n", text, any_clause(trial)) : text;
    }
    return text;
}

static const char *any_step(Trial *trial, int earlier_concepts)
{
    if (earlier_concepts > 0 && pick(trial, 6) == 0)
        return TEXT("c%d", pick(trial, earlier_concepts));
    return pick(trial, 4) ? TEXT("r%d", pick(trial, RULES))
                          : TEXT("peel at %s", ONE_OF("f(here, _)", "f(_, here)"));
}

static const char *any_steps(Trial *trial, int earlier_concepts)
{
    const char *text = "";
    for (int left = pick(trial, 3); left >= 0; left--)
        text = TEXT("%s apply %s", text, any_step(trial, earlier_concepts));
    return text;
}

static const Program *load(Trial *trial, const char *text)
{
    const Program *program = load_text(&trial->arena, &(Source){"random.wyl", text, strlen(text)},
                                       algebra_define, PRINTING(stderr));
    if (!program)
        fail_msg("%s", text);
    return program;
}

static const char *part_at(Trial *trial, int index)
{
    static const char *const others[] = {"x", "y", "g(x)", "g(0)", "g(2)", "g(g(x))", "-(2)", "-x"};
    return index <= 2 * REACH ? TEXT("%d", index - REACH) : others[index - 2 * REACH - 1];
}

enum { PARTS = 2 * REACH + 1 + 8 };

static void compare(Trial *trial, const Program *program, const Rules *rules, const char *text)
{
    RewriteJob work = rewrite_job(&trial->arena, program->algebra);
    TreeTerm tree;
    const ATerm *term = algebra_read(&work, text, &tree, &(int){0});
    for (int i = 0; i < program->target_count; i++) {
        Verdict slow =
            apply_sequence(&work, &program->algebra->sequences[i], term, &(RewriteTrace){0});
        bool fast = rules->recognizers[i].test((const void *)&tree);
        if (slow != (fast ? VERDICT_TRUE : VERDICT_FALSE))
            fail_msg("c%d of %s in\n%s", i, text, program->game_source->text);
        *(fast ? &trial->trues : &trial->falses) += 1;
    }
}

/* The preimage that is printed is accepted as that of the same steps. */
static void read_back(Trial *trial, const Program *program, const char *domain, const char *steps)
{
    ClassNames class_names = class_names_of(&trial->arena, program->algebra);
    const ClauseSet *preimage = &program->algebra->sequences[0].preimage;
    for (const char *rule; (rule = class_names_invent(&class_names, preimage, NULL));)
        domain = TEXT("%s%s\n", domain, rule);
    for (int i = 0; i < preimage->count; i++)
        steps =
            TEXT("%s\npreimage %s", steps, preimage_case_text(&class_names, &preimage->clauses[i]));
    load(trial, TEXT("%sconcept c %s", domain, steps));
}

static void try_domain(Trial *trial)
{
    const char *domain = any_domain(trial), *first = any_steps(trial, 0), *text = domain;
    for (int i = 0; i < CONCEPTS; i++)
        text = TEXT("%sconcept c%d %s\n", text, i, i ? any_steps(trial, i) : first);
    FILE *said = memory_check(tmpfile());
    const Program *program = load_text(&trial->arena, &(Source){"random.wyl", text, strlen(text)},
                                       algebra_define, PRINTING(said));
    char message[256] = "";
    rewind(said);
    bool too_hard = fgets(message, sizeof message, said) &&
                    (strstr(message, "could overflow") || strstr(message, "needs no rewriting"));
    fclose(said);
    if (too_hard)
        return;
    if (!program)
        fail_msg("%s%s", message, text);
    Engine *engine = driver_open_engine(program, PART_TEST, PRINTING(stderr));
    assert_non_null(engine);
    for (int i = 0; i < PARTS * PARTS; i++)
        compare(trial, program, engine_rules(engine),
                TEXT("f(%s, %s)", part_at(trial, i / PARTS), part_at(trial, i % PARTS)));
    engine_close(engine);
    read_back(trial, program, domain, first);
}

static void preimages_are_exact(void **count)
{
    Trial trial = {0};
    for (int i = 0; i < *(int *)*count; i++) {
        trial.next = (uint64_t)i << 32;
        try_domain(&trial);
        arena_free(&trial.arena);
    }
    print_message("%ld true, %ld false\n", trial.trues, trial.falses);
    assert_true(trial.trues > 100L * *(int *)*count && trial.falses > trial.trues);
}

/* An argument gives the number of domains. */
int main(int argc, char **argv)
{
    int count = argc > 1 ? (int)strtol(argv[1], NULL, 10) : 150;
    const struct CMUnitTest tests[] = {cmocka_unit_test_prestate(preimages_are_exact, &count)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
