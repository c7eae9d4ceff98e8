/* Numeric terms as text. A term's body is valid both in the rule language and in C, where the
 * generated code defines functions of the same names. */
#include "compiler/fit/numeric_terms.h"

#include "compiler/fit/array.h"
#include "compiler/fit/describe.h"
#include "compiler/front/ast_format.h"
#include "compiler/front/measure.h"

static void mark_calls(const Number *number, bool *marked)
{
    if (!number)
        return;
    if (number->kind == NUMBER_CALL)
        terms_mark((const Measure *)number->query, marked);
    mark_calls(number->left, marked);
    mark_calls(number->right, marked);
}

void terms_mark(const Measure *measure, bool *marked)
{
    marked[measure->index] = true;
    mark_calls(measure->query.number, marked);
}

static const Node *number_syntax(Arena *arena, const Number *number, const char *const *names,
                                 const char *prefix)
{
    static const char *const functions[] = {[NUMBER_FILE] = "file",
                                            [NUMBER_RANK] = "rank",
                                            [NUMBER_ABS] = "abs",
                                            [NUMBER_MIN] = "min",
                                            [NUMBER_MAX] = "max"};
    if (number->kind == NUMBER_CONSTANT)
        return ast_number(arena, number->value);
    const Node *left = number->left ? number_syntax(arena, number->left, names, prefix) : NULL;
    const Node *right = number->right ? number_syntax(arena, number->right, names, prefix) : NULL;
    if (number->kind == NUMBER_ADD || number->kind == NUMBER_SUBTRACT)
        return ast_binary(arena, number->kind == NUMBER_ADD ? NODE_ADD : NODE_SUBTRACT, left,
                          right);
    const Node *arguments[2] = {left, right};
    for (int i = 0; i < number->count; i++)
        arguments[i] = ast_name(arena, number->arguments[i].variable->name);
    const char *name = number->kind == NUMBER_CALL
                           ? names[((const Measure *)number->query)->index]
                           : arena_format(arena, "%s%s", prefix, functions[number->kind]);
    return ast_call(arena, name, arguments, 2);
}

const Node *describe_numeric_term(Arena *arena, const Measure *measure, const char *const *names,
                                  const char *prefix)
{
    if (!measure->directions)
        return number_syntax(arena, measure->query.number, names, prefix);
    return AST_CALL(arena, "distance", ast_name(arena, "a"), ast_name(arena, "b"),
                    ast_name(arena, measure->directions));
}

void terms_print_body(const Measure *measure, const char *const *names, const char *prefix,
                      FILE *out)
{
    Arena arena = {0};
    fputs(ast_format(&arena, describe_numeric_term(&arena, measure, names, prefix)), out);
    arena_free(&arena);
}

/* The least offset along an axis that a table needs: 0 where the sign makes no difference. */
static int least_offset(const Game *game, const uint8_t *steps, bool of_ranks)
{
    for (int ranks = 1 - game->ranks; ranks < game->ranks; ranks++)
        for (int files = 1 - game->files; files < game->files; files++)
            if (steps[measure_offset_index(game, files, ranks)] !=
                steps[measure_offset_index(game, of_ranks ? files : -files,
                                           of_ranks ? -ranks : ranks)])
                return 1 - (of_ranks ? game->ranks : game->files);
    return 0;
}

static void print_offset(const char *prefix, const char *axis, int least, FILE *out)
{
    if (least)
        fprintf(out, "(%1$s%2$s(b) - %1$s%2$s(a) + %3$d)", prefix, axis, -least);
    else
        fprintf(out, "%1$sabs(%1$s%2$s(b) - %1$s%2$s(a))", prefix, axis);
}

static void print_steps(Arena *arena, const Game *game, const uint8_t *steps, const char *prefix,
                        FILE *out)
{
    int west = least_offset(game, steps, false), south = least_offset(game, steps, true);
    uint32_t *entries = NULL;
    size_t count = 0;
    for (int ranks = south; ranks < game->ranks; ranks++)
        for (int files = west; files < game->files; files++)
            ARENA_PUSH(arena, entries, count, steps[measure_offset_index(game, files, ranks)]);
    array_print((Array){entries, count}, out, "steps");
    fputs("    return steps[", out);
    print_offset(prefix, "rank", south, out);
    fprintf(out, " * %d + ", game->files - west);
    print_offset(prefix, "file", west, out);
    fputc(']', out);
}

void terms_print_c(Arena *arena, const Terms *terms, const bool *marked, const char *stem,
                   FILE *out)
{
    const char *prefix = arena_format(arena, "@i%s_", stem);
    fprintf(out,
            "static inline int %1$sfile(unsigned a) { return (int)(a %% %2$d) + 1; }\n"
            "static inline int %1$srank(unsigned a) { return (int)(a / %2$d) + 1; }\n"
            "static inline int %1$sabs(int n) { return n < 0 ? -n : n; }\n"
            "static inline int %1$smin(int m, int n) { return m < n ? m : n; }\n"
            "static inline int %1$smax(int m, int n) { return m < n ? n : m; }\n\n",
            prefix, terms->game->files);
    const char **names = ARENA_ARRAY(arena, const char *, terms->count);
    for (int i = 0; i < terms->count; i++) {
        const Measure *measure = terms->measures[i];
        names[i] = terms_c_name(arena, measure, stem);
        if (!marked[i])
            continue;
        fprintf(out, "static inline int %s(unsigned a%s)\n{\n", names[i],
                measure->query.parameter_count > 1 ? ", unsigned b" : "");
        if (measure->directions) {
            print_steps(arena, terms->game, measure->query.number->steps, prefix, out);
        } else {
            fputs("    return ", out);
            terms_print_body(measure, names, prefix, out);
        }
        fputs(";\n}\n\n", out);
    }
}

const char *terms_c_name(Arena *arena, const Measure *measure, const char *stem)
{
    return arena_format(arena, "@i%s_%d_%s", stem, measure->index, measure->query.name);
}
