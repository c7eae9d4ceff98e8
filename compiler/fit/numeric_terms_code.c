/* Numeric terms as rules, and as C functions of one or two squares. A term's body in the rule
 * language is also a C expression, once its functions have a prefix. */
#include "compiler/fit/numeric_terms.h"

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

static const char *function_name(CWriter *c, const Measure *measure, const char *stem)
{
    return C_TEXT(c, "%s_%d_%s", stem, measure->index, measure->query.name);
}

const char *terms_c_call(CWriter *c, const Measure *measure, const char *stem, const char *a,
                         const char *b)
{
    return C_TEXT(c, measure->query.parameter_count == 1 ? "%s(%s)" : "%s(%s, %s)",
                  function_name(c, measure, stem), a, b);
}

const char *terms_c_feature(CWriter *c, Feature feature, const char *stem)
{
    return terms_c_call(c, feature.measure, stem, C_TEXT(c, "at[%d]", feature.a),
                        C_TEXT(c, "at[%d]", feature.b));
}

/* The lowest offset along an axis that a table of steps needs: 0 if the sign does not matter. */
static int lowest_offset(const Game *game, const uint8_t *steps, bool of_ranks)
{
    for (int ranks = 1 - game->ranks; ranks < game->ranks; ranks++)
        for (int files = 1 - game->files; files < game->files; files++)
            if (steps[measure_offset_index(game, files, ranks)] !=
                steps[measure_offset_index(game, of_ranks ? files : -files,
                                           of_ranks ? -ranks : ranks)])
                return 1 - (of_ranks ? game->ranks : game->files);
    return 0;
}

static const char *offset_index(CWriter *c, const char *stem, const char *axis, int lowest)
{
    const char *offset = C_TEXT(c, "%1$s_%2$s(b) - %1$s_%2$s(a)", stem, axis);
    return lowest ? C_TEXT(c, "(%s + %d)", offset, -lowest) : C_TEXT(c, "%s_abs(%s)", stem, offset);
}

static void write_steps(CWriter *c, const Game *game, const uint8_t *steps, const char *stem)
{
    int west = lowest_offset(game, steps, false), south = lowest_offset(game, steps, true);
    uint32_t *entries = NULL;
    size_t count = 0;
    for (int ranks = south; ranks < game->ranks; ranks++)
        for (int files = west; files < game->files; files++)
            ARENA_PUSH(c->arena, entries, count, steps[measure_offset_index(game, files, ranks)]);
    c_table(c, "steps", (CTable){entries, count});
    c_line(c, "return steps[%s * %d + %s];", offset_index(c, stem, "rank", south),
           game->files - west, offset_index(c, stem, "file", west));
}

static void write_primitives(CWriter *c, const Game *game, const char *stem)
{
    const char *start = C_TEXT(c, "static inline int %s", stem);
    c_short_function(c, C_TEXT(c, "%s_file(unsigned a)", start), "return (int)(a %% %d) + 1;",
                     game->files);
    c_short_function(c, C_TEXT(c, "%s_rank(unsigned a)", start), "return (int)(a / %d) + 1;",
                     game->files);
    c_short_function(c, C_TEXT(c, "%s_abs(int n)", start), "return n < 0 ? -n : n;");
    c_short_function(c, C_TEXT(c, "%s_min(int m, int n)", start), "return m < n ? m : n;");
    c_short_function(c, C_TEXT(c, "%s_max(int m, int n)", start), "return m < n ? n : m;");
}

void terms_write_c(CWriter *c, const Terms *terms, const bool *marked, const char *stem)
{
    write_primitives(c, terms->game, stem);
    const char **names = ARENA_ARRAY(c->arena, const char *, terms->count);
    const char *prefix = C_TEXT(c, "%s_", stem);
    for (int i = 0; i < terms->count; i++) {
        const Measure *measure = terms->measures[i];
        names[i] = function_name(c, measure, stem);
        if (!marked[i])
            continue;
        c_open(c, "static inline int %s(unsigned a%s)", names[i],
               measure->query.parameter_count > 1 ? ", unsigned b" : "");
        if (measure->directions)
            write_steps(c, terms->game, measure->query.number->steps, stem);
        else
            c_line(c, "return %s;",
                   ast_format(c->arena, describe_numeric_term(c->arena, measure, names, prefix)));
        c_close(c);
    }
}
