/* Checks a term domain: first every name, then every clause, and then each concept, which gets its
 * preimage. The checks ensure that a test of membership in a class terminates, since it recurses
 * only on subterms or earlier classes. */
#include "compiler/rewrite/clause.h"

#include "compiler/front/ast_build.h"
#include "compiler/front/ast_format.h"
#include "compiler/front/bounds.h"
#include "compiler/rewrite/class_names.h"
#include "compiler/rewrite/regress.h"
#include "compiler/support/suggestion.h"

#include <string.h>

enum { TOTAL_STEP_MAX = 512 }; /* bounds the recursion of apply_sequence */

typedef struct {
    ClauseReader reader;
    Arena *arena;
    Algebra *algebra;
    Program *program;
    const Concept **concepts;
    int classes_read, rules_read;
} AlgebraLoader;

static void fail(AlgebraLoader *loader, Span span, const char *hint, const char *message)
{
    clause_error(&loader->reader, span, hint, "%s", message);
}

static void report_duplicate(AlgebraLoader *loader, const Node *name)
{
    clause_error(&loader->reader, name->span, NULL, "'%s' is defined already", name->text);
}

static bool is_within(AlgebraLoader *loader, const Node *node, int count, int limit,
                      const char *what)
{
    if (count > limit)
        clause_error(&loader->reader, node->span, NULL, "there may be at most %d %s", limit, what);
    return count <= limit;
}

static void declare_constructor(AlgebraLoader *loader, const Node *node)
{
    Algebra *algebra = loader->algebra;
    bool plain = node->kind == NODE_NAME || node->kind == NODE_CALL;
    NODE_EACH (part, node)
        plain &= part->kind == NODE_NAME;
    const Node *name = node->name ? node->name : node;
    if (!plain)
        fail(loader, node->span, "as in 'f(a, b)', 'a + b' or 'zero'",
             "a constructor is shown with a name for each argument");
    else if (algebra_constructor(algebra, name->text, node->count) >= 0)
        report_duplicate(loader, name);
    else if (is_within(loader, node, node->count, ARITY_MAX, "arguments") &&
             is_within(loader, node, algebra->constructor_count + 1, RULE_MAX, "constructors"))
        ARENA_PUSH(loader->arena, algebra->constructors, algebra->constructor_count,
                   ((TreeConstructor){name->text, node->count}));
}

static void declare_family(AlgebraLoader *loader, ClauseSet **families, int *count,
                           const Node *rule)
{
    ClauseSet family = {rule->name->text, .arity = rule->left ? rule->left->count : 0};
    bool taken = rule->left && (!strcmp(family.name, "number") || !strcmp(family.name, "symbol"));
    for (int i = 0; i < *count; i++)
        taken |= strcmp((*families)[i].name, family.name) == 0;
    if (taken)
        report_duplicate(loader, rule->name);
    for (int i = 0; i < family.arity; i++)
        if (rule->left->items[i]->body)
            fail(loader, rule->left->items[i]->span, NULL, "a class's parameter is only a name");
    if (is_within(loader, rule->name, family.arity, ARITY_MAX, "arguments") &&
        is_within(loader, rule->name, *count + 1, RULE_MAX, "classes, and as many rules"))
        ARENA_PUSH(loader->arena, *families, *count, family);
}

static void declare(AlgebraLoader *loader, const Node *rule)
{
    Algebra *algebra = loader->algebra;
    if (rule->kind == NODE_TERMS)
        algebra->name = rule->name->text;
    else if (rule->kind == NODE_CLASS)
        declare_family(loader, &algebra->classes, &algebra->class_count, rule);
    else if (rule->kind == NODE_RULE)
        declare_family(loader, &algebra->rules, &algebra->rule_count, rule);
    else if (rule->kind == NODE_CONSTRUCTORS)
        NODE_EACH (item, rule)
            declare_constructor(loader, item);
    else if (rule->kind != NODE_USE && rule->kind != NODE_CONCEPT && rule->kind != NODE_GOAL_IN)
        fail(loader, rule->span, NULL, "this rule is for games, but the domain is one of terms");
}

static void check_descends(AlgebraLoader *loader, const RewriteClause *clause,
                           const Proviso *proviso)
{
    bool plain = proviso->subject->kind == ATERM_VARIABLE;
    for (int i = 0; i < proviso->object->count; i++)
        plain &= proviso->object->parts[i]->kind == ATERM_VARIABLE;
    if (!plain || !aterm_contains(clause->left, proviso->subject))
        fail(loader, clause->span, NULL,
             "in a class, 'in' tests a variable of the pattern, with variables for arguments");
    else if (clause->left->kind == ATERM_VARIABLE && proviso->object->value >= loader->classes_read)
        fail(loader, clause->span, "test a part of the term, or use a class that stands earlier",
             "this could loop, since it asks a class about the whole of the same term");
}

static void check_class_clause(AlgebraLoader *loader, const RewriteClause *clause)
{
    RewriteJob job = rewrite_job(loader->arena, loader->algebra);
    for (int i = 0; i < clause->proviso_count; i++)
        if (clause->provisos[i].object)
            check_descends(loader, clause, &clause->provisos[i]);
        else if (clause->provisos[i].subject->kind == ATERM_COMPOUND)
            fail(loader, clause->span, NULL, "this is never a number or a symbol");
        else
            progression_check_range(&job, clause->provisos[i].subject);
    if (job.error)
        fail(loader, clause->span, NULL, job.error);
}

static void read_clauses(AlgebraLoader *loader, ClauseSet *family, const Node *rule)
{
    NODE_EACH (node, rule) {
        int error_count = loader->reader.error_count;
        RewriteClause clause = clause_read(&loader->reader, node, rule->left);
        ARENA_PUSH(loader->arena, family->clauses, family->count, clause);
        if (rule->kind == NODE_CLASS && loader->reader.error_count == error_count)
            check_class_clause(loader, &clause);
    }
}

static void define(AlgebraLoader *loader, const Node *rule)
{
    Algebra *algebra = loader->algebra;
    if (rule->kind == NODE_CLASS) {
        read_clauses(loader, &algebra->classes[loader->classes_read], rule);
        loader->classes_read++;
    } else if (rule->kind == NODE_RULE) {
        read_clauses(loader, &algebra->rules[loader->rules_read++], rule);
    } else if (rule->kind == NODE_GOAL_IN) {
        if (algebra->goal)
            fail(loader, rule->span, NULL, "a domain of terms has only one goal");
        algebra->goal = clause_class(&loader->reader, rule->name);
    }
}

static bool repeats(const ClauseSet *rule)
{
    for (int i = 0; i < rule->count; i++)
        if (rule->clauses[i].repeat)
            return true;
    return false;
}

static void check_repeats(AlgebraLoader *loader, const ClauseSet *rule)
{
    for (const RewriteClause *clause = rule->clauses; clause < rule->clauses + rule->count;
         clause++)
        for (int i = 0; clause->repeat && i < clause->repeat->count; i++)
            if (repeats(clause->repeat->rules[i]))
                clause_error(&loader->reader, clause->span, NULL,
                             "'%s' cannot be repeated, since it has a repeat of its own",
                             clause->repeat->rules[i]->name);
}

/* A concept while it is read. */
typedef struct {
    Concept concept;
    RuleSequence sequence;
    ClauseSet stated; /* its `preimage` lines */
    Example *examples, *near_misses;
} ConceptBuilder;

/* A name is a rule's if there is one, and otherwise an earlier concept's. In quotes it is always a
 * concept's. */
static Application read_application(AlgebraLoader *loader, const Node *step)
{
    const Algebra *algebra = loader->algebra;
    const char *name = step->name->text;
    bool quoted = step->name->kind == NODE_STRING;
    Application application = {quoted ? NULL : algebra_rule(algebra, name),
                               .context = clause_context(&loader->reader, step->body)};
    Suggestion suggestion = {.typed = name};
    for (int i = 0; !application.rule && i < algebra->sequence_count; i++) {
        const RuleSequence *concept = &algebra->sequences[i];
        suggestion_offer(&suggestion, concept->preimage.name);
        if (strcmp(concept->preimage.name, name) == 0)
            application = (Application){&concept->preimage, concept, application.context};
    }
    for (int i = 0; !quoted && i < algebra->rule_count; i++)
        suggestion_offer(&suggestion, algebra->rules[i].name);
    if (!application.rule)
        clause_error(&loader->reader, step->name->span, suggestion_hint(loader->arena, &suggestion),
                     "unknown %s '%s'", quoted ? "concept" : "rule or concept", name);
    return application;
}

static void add_application(AlgebraLoader *loader, RuleSequence *sequence, const Node *step)
{
    Application application = read_application(loader, step);
    int total = sequence->total + 1 + (application.concept ? application.concept->total : 0);
    if (!is_within(loader, step, sequence->count + 1, STEP_MAX, "steps") ||
        !is_within(loader, step, total, TOTAL_STEP_MAX, "steps, with those of applied concepts"))
        return;
    ARENA_PUSH(loader->arena, sequence->steps, sequence->count, application);
    sequence->total = total;
}

static void read_step(AlgebraLoader *loader, ConceptBuilder *builder, const Node *step)
{
    ClauseReader *reader = &loader->reader;
    RuleSequence *sequence = &builder->sequence;
    Concept *concept = &builder->concept;
    if (step->kind == NODE_EXAMPLE || step->kind == NODE_NEAR_MISS) {
        Example example = {step->left->text, step->left->span};
        if (step->kind == NODE_EXAMPLE)
            ARENA_PUSH(loader->arena, builder->examples, concept->example_count, example);
        else
            ARENA_PUSH(loader->arena, builder->near_misses, concept->near_miss_count, example);
        return;
    }
    concept->rule.end = step->span.end;
    if (step->kind == NODE_PREIMAGE)
        ARENA_PUSH(loader->arena, builder->stated.clauses, builder->stated.count,
                   clause_read(reader, step->body, NULL));
    else if (step->kind != NODE_APPLY && step->kind != NODE_GOAL)
        fail(loader, step->span, NULL, "this step is for games, but the domain is one of terms");
    else if (sequence->goal)
        fail(loader, step->span, NULL, "no step can follow the goal");
    else if (step->kind == NODE_GOAL)
        sequence->goal = clause_class(reader, step->name);
    else
        add_application(loader, sequence, step);
}

static void find_preimage(AlgebraLoader *loader, ConceptBuilder *builder)
{
    RewriteJob job = rewrite_job(loader->arena, loader->algebra);
    const ClauseSet *found = &builder->sequence.preimage;
    builder->sequence.preimage = regress_sequence(&job, &builder->sequence);
    if (!job.error && (!builder->stated.count || regress_agrees(&job, &builder->stated, found)))
        return;
    if (job.error) {
        fail(loader, builder->concept.span, NULL, job.error);
        return;
    }
    ClassNames class_names = class_names_of(loader->arena, loader->algebra);
    Text hint = {.arena = loader->arena};
    text_add(&hint, found->count ? "delete it, or write" : "the steps lead no term to the goal");
    for (int i = 0; i < found->count; i++) {
        const Node *clause = preimage_case_syntax(&class_names, &found->clauses[i]);
        text_printf(&hint, "\n    %s",
                    ast_format(loader->arena, ast_unary(loader->arena, NODE_PREIMAGE, clause)));
    }
    fail(loader, builder->stated.clauses->span, hint.bytes,
         "this is not the preimage of the steps");
}

/* A concept that had an error is left with no goal. */
static bool applies_faulty_concept(const RuleSequence *sequence)
{
    for (int i = 0; i < sequence->count; i++)
        if (sequence->steps[i].concept && !sequence->steps[i].concept->goal)
            return true;
    return false;
}

static void define_concept(AlgebraLoader *loader, const Node *rule)
{
    if (rule->kind != NODE_CONCEPT)
        return;
    int error_count = loader->reader.error_count, index = loader->program->concept_count;
    for (int i = 0; i < index; i++)
        if (strcmp(loader->concepts[i]->name, rule->name->text) == 0)
            report_duplicate(loader, rule->name);
    ConceptBuilder *builder = ARENA_NEW(loader->arena, ConceptBuilder);
    builder->concept = (Concept){rule->name->text, rule->name->span, rule->span, .index = index};
    NODE_EACH (step, rule)
        read_step(loader, builder, step);
    builder->concept.examples = builder->examples;
    builder->concept.near_misses = builder->near_misses;
    if (!builder->sequence.goal)
        builder->sequence.goal = loader->algebra->goal;
    if (loader->reader.error_count == error_count && !applies_faulty_concept(&builder->sequence))
        find_preimage(loader, builder);
    if (loader->reader.error_count > error_count || applies_faulty_concept(&builder->sequence))
        builder->sequence = (RuleSequence){0};
    builder->sequence.preimage.name = rule->name->text;
    ARENA_PUSH(loader->arena, loader->algebra->sequences, loader->algebra->sequence_count,
               builder->sequence);
    ARENA_PUSH(loader->arena, loader->concepts, loader->program->concept_count, &builder->concept);
}

static bool same_text(Span a, Span b)
{
    return a.end - a.begin == b.end - b.begin &&
           memcmp(a.source->text + a.begin, b.source->text + b.begin, a.end - a.begin) == 0;
}

/* Two concept files may define the same invented class. */
static bool is_repeated(const Files *files, int file, const Node *rule)
{
    for (int i = 0; rule->kind == NODE_CLASS && i < file; i++)
        NODE_EACH (earlier, files->files[i]->rules)
            if (same_text(earlier->span, rule->span))
                return true;
    return false;
}

static void run_pass(AlgebraLoader *loader, const Files *files,
                     void (*pass)(AlgebraLoader *, const Node *))
{
    if (loader->reader.error_count)
        return;
    for (int i = 0; i < files->count; i++)
        NODE_EACH (rule, files->files[i]->rules)
            if (!is_repeated(files, i, rule))
                pass(loader, rule);
}

bool algebra_define(Program *program, const Files *files)
{
    Algebra *algebra = ARENA_NEW(files->arena, Algebra);
    AlgebraLoader loader = {{rewrite_job(files->arena, algebra), .host = files->host},
                            files->arena,
                            algebra,
                            .program = program};
    run_pass(&loader, files, declare);
    run_pass(&loader, files, define);
    for (int i = 0; !loader.reader.error_count && i < algebra->rule_count; i++)
        check_repeats(&loader, &algebra->rules[i]);
    Span header = files->files[0]->header->span;
    if (!loader.reader.error_count && loader.reader.job.error)
        fail(&loader, header, NULL, "this domain is too large");
    if (!loader.reader.error_count && (!algebra->goal || !algebra->constructor_count))
        fail(&loader, header, "as in 'constructors f(a)' and 'goal in CLASS'",
             "a domain of terms needs constructors and a goal");
    run_pass(&loader, files, define_concept);
    program->algebra = algebra;
    program->concepts = loader.concepts;
    return !loader.reader.error_count;
}
