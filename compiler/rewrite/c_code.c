/* Each class that a preimage refers to becomes a function, and so does each of its clauses. A
 * concept's code is first written as a fragment, because its prefix is a hash of that code. */
#include "compiler/rewrite/class_names.h"

#include "compiler/codegen/header.h"
#include "compiler/codegen/unit.h"
#include "compiler/support/embedded.h"

#include <inttypes.h>
#include <string.h>

#define NODE "const @game_TreeNode *"

typedef struct {
    CWriter *c;
    ClassNames class_names;
    bool *reached;                         /* by class */
    const char *nodes[ATERM_VARIABLE_MAX]; /* the C for each variable of the current clause */
    int local_count;
} TermEmitter;

#define TEXT(...) C_TEXT(emitter->c, __VA_ARGS__)

static void require(TermEmitter *emitter, const char *test)
{
    c_control(emitter->c, "if (!(%s))", test);
    c_line(emitter->c, "return false;");
}

static const char *number_of(TermEmitter *emitter, const ATerm *form)
{
    if (form->kind == ATERM_NUMBER)
        return TEXT("(int64_t)%" PRId64, form->value);
    if (form->kind == ATERM_VARIABLE)
        return TEXT("(int64_t)%s->value", emitter->nodes[form->value]);
    return TEXT("(%s %s %s)", number_of(emitter, form->parts[0]), form->name,
                number_of(emitter, form->parts[1]));
}

static void write_match(TermEmitter *emitter, const ATerm *pattern, const char *node)
{
    if (pattern->kind == ATERM_NUMBER) {
        require(emitter, TEXT("%s->kind == @game_TREE_NUMBER && %s->value == %" PRId64, node, node,
                              pattern->value));
    } else if (pattern->kind == ATERM_COMPOUND) {
        const char *local = TEXT("part%d", ++emitter->local_count);
        c_commented_line(emitter->c, TEXT(NODE "%s = %s;", local, node), pattern->name);
        require(emitter, TEXT("%s->kind == %d", local, TREE_CONSTRUCTORS + (int)pattern->value));
        for (int i = 0; i < pattern->count; i++)
            write_match(emitter, pattern->parts[i],
                        TEXT("@game_tree_part(%s, %d)", local, pattern->count - 1 - i));
    } else if (emitter->nodes[pattern->value]) {
        require(emitter, TEXT("@game_tree_equal(%s, %s)", emitter->nodes[pattern->value], node));
    } else {
        emitter->nodes[pattern->value] = node;
    }
}

static const char *series_test(TermEmitter *emitter, const Proviso *proviso)
{
    Progression progression = proviso->progression;
    const char *number = number_of(emitter, proviso->subject);
    Text all = {.arena = emitter->c->arena};
    if (progression.least != INT64_MIN)
        text_printf(&all, " && %s >= %" PRId64, number, progression.least);
    if (progression.most != INT64_MAX)
        text_printf(&all, " && %s <= %" PRId64, number, progression.most);
    if (progression.step > 1)
        text_printf(&all, " && (%s - %" PRId64 ") %% %" PRId64 " == 0", number,
                    progression.remainder, progression.step);
    const char *test = all.length ? all.bytes + strlen(" && ") : "true";
    if (proviso->negated)
        test = TEXT("!(%s)", test);
    if (proviso->subject->kind != ATERM_VARIABLE)
        return test;
    return TEXT("%s->kind == @game_TREE_NUMBER && %s", emitter->nodes[proviso->subject->value],
                test);
}

/* An expression that builds a term at `end` and gives the new end. Adds to `capacity` the number of
 * nodes that it may need. */
static const char *build_term(TermEmitter *emitter, const ATerm *form, const char *end,
                              int *capacity)
{
    *capacity += form->kind == ATERM_VARIABLE ? TREE_NODES_MAX : 1;
    if (form->kind == ATERM_VARIABLE)
        return TEXT("@game_tree_copy(%s, %s)", end, emitter->nodes[form->value]);
    if (form->kind == ATERM_NUMBER)
        return TEXT("@game_tree_join(%s, @game_TREE_NUMBER, 0, %" PRId64 ")", end, form->value);
    for (int i = 0; i < form->count; i++)
        end = build_term(emitter, form->parts[i], end, capacity);
    return TEXT("@game_tree_join(%s, %d, %d, 0)", end, TREE_CONSTRUCTORS + (int)form->value,
                form->count);
}

/* An argument that is not a subterm is built on the stack. */
static const char *argument_of(TermEmitter *emitter, const ATerm *form)
{
    if (form->kind == ATERM_VARIABLE)
        return emitter->nodes[form->value];
    int capacity = 0;
    const char *local = TEXT("argument%d", ++emitter->local_count);
    const char *end = build_term(emitter, form, local, &capacity);
    c_line(emitter->c, "@game_TreeNode %s[%d];", local, capacity);
    return TEXT("%s - 1", end);
}

static const char *test_of(TermEmitter *emitter, const Proviso *proviso)
{
    if (proviso->kind == PROVISO_PROGRESSION)
        return series_test(emitter, proviso);
    if (proviso->subject->kind != ATERM_VARIABLE)
        return "false";
    const char *node = emitter->nodes[proviso->subject->value];
    if (proviso->kind == PROVISO_SYMBOL)
        return TEXT("%s->kind == @game_TREE_SYMBOL", node);
    Text arguments = {.arena = emitter->c->arena};
    for (int i = 0; i < proviso->object->count; i++)
        text_printf(&arguments, ", %s", argument_of(emitter, proviso->object->parts[i]));
    return TEXT("@private_is_%s(%s%s)", proviso->object->name, node, text_string(&arguments));
}

static const char *parameters(TermEmitter *emitter, const ClauseSet *family, const char *type)
{
    Text list = {.arena = emitter->c->arena};
    text_printf(&list, "%sterm", type);
    for (int i = 0; i < family->arity; i++)
        text_printf(&list, ", %sgiven%d", type, i + 1);
    return text_string(&list);
}

static void write_clause(TermEmitter *emitter, const ClauseSet *family, int index, const char *name)
{
    const RewriteClause *clause = &family->clauses[index];
    c_comment(emitter->c, "%s", preimage_case_text(&emitter->class_names, clause));
    c_open(emitter->c, "static inline bool @private_case%d_%s(%s)", index + 1, name,
           parameters(emitter, family, NODE));
    c_line(emitter->c, "(void)term;");
    memset(emitter->nodes, 0, sizeof emitter->nodes);
    emitter->local_count = 0;
    for (int i = 0; i < family->arity; i++)
        c_line(emitter->c, "(void)%s;", emitter->nodes[i] = TEXT("given%d", i + 1));
    write_match(emitter, clause->left, "term");
    for (int i = 0; i < clause->proviso_count; i++)
        require(emitter, test_of(emitter, &clause->provisos[i]));
    c_line(emitter->c, "return true;");
    c_close(emitter->c);
}

static void write_family(TermEmitter *emitter, const ClauseSet *family, const char *name)
{
    Text any = {.arena = emitter->c->arena};
    for (int i = 0; i < family->count; i++) {
        write_clause(emitter, family, i, name);
        text_separate(&any, " ||\n");
        text_printf(&any, "@private_case%d_%s(%s)", i + 1, name, parameters(emitter, family, ""));
    }
    c_short_function(
        emitter->c,
        TEXT("static inline bool @private_%s(%s)", name, parameters(emitter, family, NODE)),
        "return %s;", family->count ? text_string(&any) : "!term");
}

static void declare_reached(TermEmitter *emitter, const ClauseSet *family)
{
    for (int i = 0; i < family->count; i++)
        for (int j = 0; j < family->clauses[i].proviso_count; j++) {
            const ATerm *class = family->clauses[i].provisos[j].object;
            if (!class || emitter->reached[class->value])
                continue;
            emitter->reached[class->value] = true;
            const ClauseSet *next = &emitter->class_names.algebra->classes[class->value];
            c_line(emitter->c, "static inline bool @private_is_%s(%s);", next->name,
                   parameters(emitter, next, NODE));
            declare_reached(emitter, next);
        }
}

/* A fragment that defines `@private_preimage`. */
static const char *code_of(Arena *arena, const Algebra *algebra, const Concept *concept)
{
    CWriter fragment = c_fragment_open(arena);
    TermEmitter *emitter =
        &(TermEmitter){&fragment, class_names_of(arena, algebra),
                       .reached = ARENA_ARRAY(arena, bool, algebra->class_count)};
    const ClauseSet *preimage = &algebra->sequences[concept->index].preimage;
    declare_reached(emitter, preimage);
    for (int i = 0; i < algebra->class_count; i++)
        if (emitter->reached[i])
            write_family(emitter, &algebra->classes[i], TEXT("is_%s", algebra->classes[i].name));
    write_family(emitter, preimage, "preimage");
    return c_fragment_close(&fragment);
}

static void write_entry(CWriter *c, const char *signature)
{
    c_short_function(c, signature, "return @private_preimage(@game_tree_root(t));");
}

void term_code_unit(const Program *program, FILE *out)
{
    Arena arena = {0};
    CWriter c = unit_open(&arena, out);
    header_insert_terms(&c);
    for (int i = 0; i < program->target_count; i++) {
        c.private_prefix = C_TEXT(&c, "concept%d_", i);
        c_insert(&c, code_of(&arena, program->algebra, program->targets[i]));
        c_line(&c, "const bool wyl_deep_%d = false;", i);
        write_entry(&c, C_TEXT(&c, "bool wyl_test_%d(const @game_TreeTerm *t)", i));
    }
    arena_free(&arena);
}

static void write_domain_section(CWriter *c, const Algebra *algebra, unsigned hash)
{
    header_open_section(c, algebra->name, hash);
    header_insert_terms(c);
    c_line(c, "typedef @game_TreeTerm @game_term;");
    c_close_guard(c);
}

static void write_parser_section(CWriter *c, const Algebra *algebra, unsigned hash)
{
    header_open_section(c, C_TEXT(c, "%s_parser", algebra->name), hash);
    c_comment(c, "Reads a term, and tells whether it is one of the domain.");
    c_open(c, "static inline bool @game_parse(@game_term *t, const char *text)");
    c_open_initializer(c, "static const @game_TreeConstructor known[]");
    for (int i = 0; i < algebra->constructor_count; i++)
        c_commented_line(c,
                         C_TEXT(c, "{\"%s\", %d},", algebra->constructors[i].name,
                                algebra->constructors[i].arity),
                         C_TEXT(c, "kind %d", TREE_CONSTRUCTORS + i));
    c_close_initializer(c);
    c_open_initializer(c, "@game_TreeReader reader");
    c_line(c, "known, (int)(sizeof known / sizeof *known), t, text, text, 0, NULL,");
    c_close_initializer(c);
    c_line(c, "return @game_tree_read(&reader);");
    c_close(c);
    c_close_guard(c);
}

static void write_concept_section(CWriter *c, const Algebra *algebra, const Concept *concept,
                                  unsigned hash)
{
    const char *code = code_of(c->arena, algebra, concept);
    hash = header_hash(hash, concept->name, strlen(concept->name));
    header_open_section(c, concept->name, header_hash(hash, code, strlen(code)));
    c_insert(c, code);
    header_quote_rule(c, concept);
    write_entry(c, C_TEXT(c, "static inline bool @game_%s(const @game_term *t)", concept->name));
    c_close_guard(c);
}

void term_code_header(const Program *program, HeaderOptions options, FILE *out)
{
    Arena arena = {0};
    const Algebra *algebra = program->algebra;
    CWriter c = c_writer_open(&arena, out, options.prefix, algebra->name);
    header_open_banner(&c, algebra->name, options);
    c_comment_example(&c, "@game_term t;");
    if (!options.no_parser)
        c_comment_example(&c, "bool valid = @game_parse(&t, text);");
    c_comment_blank_line(&c);
    for (int i = 0; i < program->target_count; i++)
        c_comment_example(&c, "bool found = @game_%s(&t);", program->targets[i]->name);
    header_close_banner(&c);
    unsigned hash = header_hash(0, program->game_source->text, program->game_source->length);
    write_domain_section(&c, algebra, hash);
    if (!options.no_parser)
        write_parser_section(&c, algebra, hash);
    for (int i = 0; i < program->target_count; i++)
        write_concept_section(&c, algebra, program->targets[i], hash);
    arena_free(&arena);
}
