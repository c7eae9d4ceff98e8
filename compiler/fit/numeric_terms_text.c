/* Numeric terms as text. A term's body is valid both in the rule language and in C, where the
 * generated code defines functions of the same names. */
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
