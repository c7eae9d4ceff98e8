/* Each class that a preimage reaches is a function, and so is each of their clauses. They are
 * written first with the holes of code_print, since a concept's names depend on its code. */
#include "compiler/rewrite/c_code.h"

#include "compiler/codegen/header_parser.h"
#include "compiler/codegen/unit.h"
#include "compiler/rewrite/lexicon.h"
#include "compiler/support/embedded.h"
#include "runtime/memory.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#define NODE "const @gTreeNode *"

typedef struct {
    Arena *arena;
    FILE *out;
    Lexicon lexicon;
    bool *reached;                        /* by class */
    const char *nodes[FORM_VARIABLE_MAX]; /* the C for each variable of the clause at hand */
    int local_count;
} Coder;

#define TEXT(...) arena_format(coder->arena, __VA_ARGS__)

static void validity_rule(Coder *coder, const char *test)
{
    fprintf(coder->out, "    if (!(%s))\n        return false;\n", test);
}

static const char *number_of(Coder *coder, const Form *form)
{
    if (form->kind == FORM_NUMBER)
        return TEXT("(int64_t)%" PRId64, form->value);
    if (form->kind == FORM_VARIABLE)
        return TEXT("(int64_t)%s->value", coder->nodes[form->value]);
    return TEXT("(%s %s %s)", number_of(coder, form->parts[0]), form->name,
                number_of(coder, form->parts[1]));
}

static void print_match(Coder *coder, const Form *pattern, const char *node)
{
    if (pattern->kind == FORM_NUMBER) {
        validity_rule(coder, TEXT("%s->kind == @gTREE_NUMBER && %s->value == %" PRId64, node, node,
                                  pattern->value));
    } else if (pattern->kind == FORM_COMPOUND) {
        const char *local = TEXT("part%d", ++coder->local_count);
        fprintf(coder->out, "    " NODE "%s = %s; // %s\n", local, node, pattern->name);
        validity_rule(coder,
                      TEXT("%s->kind == %d", local, TREE_CONSTRUCTORS + (int)pattern->value));
        for (int i = 0; i < pattern->count; i++)
            print_match(coder, pattern->parts[i],
                        TEXT("@gtree_part(%s, %d)", local, pattern->count - 1 - i));
    } else if (coder->nodes[pattern->value]) {
        validity_rule(coder, TEXT("@gtree_equal(%s, %s)", coder->nodes[pattern->value], node));
    } else {
        coder->nodes[pattern->value] = node;
    }
}

static const char *series_test(Coder *coder, const Proviso *proviso)
{
    Series series = proviso->series;
    const char *number = number_of(coder, proviso->subject), *test = "";
    if (series.least != INT64_MIN)
        test = TEXT(" && %s >= %" PRId64, number, series.least);
    if (series.most != INT64_MAX)
        test = TEXT("%s && %s <= %" PRId64, test, number, series.most);
    if (series.step > 1)
        test = TEXT("%s && (%s - %" PRId64 ") %% %" PRId64 " == 0", test, number, series.remainder,
                    series.step);
    if (proviso->negated)
        test = TEXT(" && !(%s)", *test ? test + strlen(" && ") : "true");
    if (proviso->subject->kind == FORM_VARIABLE)
        return TEXT("%s->kind == @gTREE_NUMBER%s", coder->nodes[proviso->subject->value], test);
    return *test ? test + strlen(" && ") : "true";
}

/* C that writes out a term at `end`, and gives the new end. Adds the nodes that it may need. */
static const char *spelled(Coder *coder, const Form *form, const char *end, int *room)
{
    *room += form->kind == FORM_VARIABLE ? TREE_NODES_MAX : 1;
    if (form->kind == FORM_VARIABLE)
        return TEXT("@gtree_copy(%s, %s)", end, coder->nodes[form->value]);
    if (form->kind == FORM_NUMBER)
        return TEXT("@gtree_join(%s, @gTREE_NUMBER, 0, %" PRId64 ")", end, form->value);
    for (int i = 0; i < form->count; i++)
        end = spelled(coder, form->parts[i], end, room);
    return TEXT("@gtree_join(%s, %d, %d, 0)", end, TREE_CONSTRUCTORS + (int)form->value,
                form->count);
}

/* An argument that is no part of the term is spelled out on the stack. */
static const char *argument_of(Coder *coder, const Form *form)
{
    if (form->kind == FORM_VARIABLE)
        return coder->nodes[form->value];
    int room = 0;
    const char *local = TEXT("argument%d", ++coder->local_count);
    const char *end = spelled(coder, form, local, &room);
    fprintf(coder->out, "    @gTreeNode %s[%d];\n", local, room);
    return TEXT("%s - 1", end);
}

static const char *test_of(Coder *coder, const Proviso *proviso)
{
    if (proviso->kind == PROVISO_SERIES)
        return series_test(coder, proviso);
    if (proviso->subject->kind != FORM_VARIABLE)
        return "false";
    const char *node = coder->nodes[proviso->subject->value];
    if (proviso->kind == PROVISO_SYMBOL)
        return TEXT("%s->kind == @gTREE_SYMBOL", node);
    const char *call = TEXT("@iis_%s(%s", proviso->object->name, node);
    for (int i = 0; i < proviso->object->count; i++)
        call = TEXT("%s, %s", call, argument_of(coder, proviso->object->parts[i]));
    return TEXT("%s)", call);
}

static const char *parameters(Coder *coder, const Family *family, const char *type)
{
    const char *list = TEXT("%sterm", type);
    for (int i = 0; i < family->arity; i++)
        list = TEXT("%s, %sgiven%d", list, type, i + 1);
    return list;
}

static void print_clause(Coder *coder, const Family *family, int index, const char *name)
{
    const Rewrite *clause = &family->clauses[index];
    fprintf(coder->out, "// %s\nstatic inline bool @icase%d_%s(%s)\n{\n    (void)term;\n",
            lexicon_case(&coder->lexicon, clause), index + 1, name,
            parameters(coder, family, NODE));
    memset(coder->nodes, 0, sizeof coder->nodes);
    coder->local_count = 0;
    for (int i = 0; i < family->arity; i++)
        fprintf(coder->out, "    (void)%s;\n", coder->nodes[i] = TEXT("given%d", i + 1));
    print_match(coder, clause->left, "term");
    for (int i = 0; i < clause->proviso_count; i++)
        validity_rule(coder, test_of(coder, &clause->provisos[i]));
    fputs("    return true;\n}\n\n", coder->out);
}

static void print_family(Coder *coder, const Family *family, const char *name)
{
    for (int i = 0; i < family->count; i++)
        print_clause(coder, family, i, name);
    fprintf(coder->out, "static inline bool @i%s(%s)\n{\n    return ", name,
            parameters(coder, family, NODE));
    for (int i = 0; i < family->count; i++)
        fprintf(coder->out, "%s@icase%d_%s(%s)", i ? " ||\n           " : "", i + 1, name,
                parameters(coder, family, ""));
    fputs(family->count ? ";\n}\n\n" : "!term;\n}\n\n", coder->out);
}

static void declare_reached(Coder *coder, const Family *family)
{
    for (int i = 0; i < family->count; i++)
        for (int j = 0; j < family->clauses[i].proviso_count; j++) {
            const Form *class = family->clauses[i].provisos[j].object;
            if (!class || coder->reached[class->value])
                continue;
            coder->reached[class->value] = true;
            const Family *next = &coder->lexicon.algebra->classes[class->value];
            fprintf(coder->out, "static inline bool @iis_%s(%s);\n\n", next->name,
                    parameters(coder, next, NODE));
            declare_reached(coder, next);
        }
}

/* Defines `@ipreimage`. Release it with free(). */
static char *code_of(Arena *arena, const Algebra *algebra, const Concept *concept)
{
    char *text;
    size_t size;
    Coder *coder =
        &(Coder){arena, memory_check(open_memstream(&text, &size)), lexicon_open(arena, algebra),
                 .reached = ARENA_ARRAY(arena, bool, algebra->class_count)};
    const Family *preimage = &algebra->sequences[concept->index].preimage;
    declare_reached(coder, preimage);
    for (int i = 0; i < algebra->class_count; i++)
        if (coder->reached[i])
            print_family(coder, &algebra->classes[i], TEXT("is_%s", algebra->classes[i].name));
    print_family(coder, preimage, "preimage");
    fclose(coder->out);
    return memory_check(text);
}

bool emit_terms_unit(const Program *program, FILE *out)
{
    Arena arena = {0};
    Output output = {out, .names = names_begin(&arena, "terms", "unit_")};
    code_print(&output, embedded_find("runtime/generated/unit.inc")->text);
    emit_renamed("runtime/notation/tree.inc", "tree", output.names.game, out);
    for (int i = 0; i < program->target_count; i++) {
        char *code = code_of(&arena, program->algebra, program->targets[i]);
        output.names.inner = arena_format(&arena, "concept%d_", i);
        code_print(&output, code);
        fprintf(out, "const bool wyl_deep_%d = false;\n\nbool wyl_test_%d", i, i);
        code_print(&output,
                   "(const @gTreeTerm *t)\n{\n    return @ipreimage(@gtree_root(t));\n}\n\n");
        free(code);
    }
    arena_free(&arena);
    return true;
}

static void print_parser(const Output *output, const Algebra *algebra)
{
    emit_renamed("runtime/notation/tree.inc", "tree", output->names.game, output->out);
    code_print(output, "typedef @gTreeTerm @gterm;\n\n"
                       "/* Reads a term, and tells whether it is one of the domain. */\n"
                       "static inline bool @gparse(@gterm *t, const char *text)\n{\n"
                       "    static const @gTreeConstructor known[] = {\n");
    for (int i = 0; i < algebra->constructor_count; i++)
        fprintf(output->out, "        {\"%s\", %d}, /* kind %d */\n", algebra->constructors[i].name,
                algebra->constructors[i].arity, TREE_CONSTRUCTORS + i);
    code_print(output,
               "    };\n    @gTreeReader reader = {\n"
               "        known, (int)(sizeof known / sizeof *known), t, text, text, 0, NULL};\n"
               "    return @gtree_read(&reader);\n}\n\n#endif\n");
}

static void print_concept(Output *output, Arena *arena, const Algebra *algebra,
                          const Concept *concept, unsigned hash)
{
    char *code = code_of(arena, algebra, concept);
    hash = names_hash(names_hash(hash, concept->name, strlen(concept->name)), code, strlen(code));
    fputc('\n', output->out);
    header_open_guard(output, arena, concept->name, hash);
    code_print(output, code);
    fputs("/*\n", output->out);
    header_print_quoted(output->out, concept->rule);
    fprintf(output->out, " */\nstatic inline bool %s%s", output->names.game, concept->name);
    code_print(output,
               "(const @gterm *t)\n{\n    return @ipreimage(@gtree_root(t));\n}\n\n#endif\n");
    free(code);
}

bool emit_terms_header(const Program *program, const char *prefix, FILE *out)
{
    Arena arena = {0};
    const Algebra *algebra = program->algebra;
    Output output = {out, .names = names_begin(&arena, algebra->name, prefix)};
    header_open_banner(out, algebra->name);
    code_print(&output, " *     @gterm t;\n *     bool valid = @gparse(&t, text);\n *\n");
    for (int i = 0; i < program->target_count; i++)
        fprintf(out, " *     bool found = %s%s(&t);\n", output.names.game,
                program->targets[i]->name);
    header_close_banner(out);
    unsigned hash = names_hash(0, program->game_source->text, program->game_source->length);
    header_open_guard(&output, &arena, algebra->name, hash);
    print_parser(&output, algebra);
    for (int i = 0; i < program->target_count; i++)
        print_concept(&output, &arena, algebra, program->targets[i], hash);
    arena_free(&arena);
    return true;
}
