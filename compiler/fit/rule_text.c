#include "compiler/fit/rule_text.h"

RuleSyntax rule_text_open(FeatureSyntax features, const Attributes *attributes,
                          TermDefinitions *definitions)
{
    return (RuleSyntax){features, attributes, definitions,
                        .turned_names =
                            ARENA_ARRAY(features.arena, const char *, features.terms->count)};
}

static const Node *variable(const RuleSyntax *syntax, const char *suggestion)
{
    return ast_name(syntax->features.arena,
                    term_definitions_variable(syntax->definitions, suggestion));
}

static const Node *column(RuleSyntax *syntax, int index)
{
    if (index < syntax->features.column_count)
        syntax->columns |= 1U << index;
    return syntax->features.columns[index];
}

static const Node **target(RuleSyntax *syntax)
{
    return &syntax->features.columns[syntax->features.column_count];
}

/* The value of a term of `a` and `b` where the pivot is in one half of the board, and else 0. */
static const Node *in_half(RuleSyntax *syntax, const Measure *measure, const char *sign)
{
    FeatureSyntax *features = &syntax->features;
    Arena *arena = features->arena;
    const MaterialRows *material = syntax->attributes->material;
    RowColumn pivot = material->columns[material->pivot];
    const Node *square = variable(syntax, "sq");
    const Node *side =
        AST_CALL(arena, feature_text_name(features, features->terms->to_side), square);
    const Node *end = AST_CALL(arena, feature_text_name(features, features->terms->to_end), square);
    const Node *value = AST_CALL(arena, feature_text_name(features, measure), ast_name(arena, "a"),
                                 measure->query.parameter_count == 1 ? NULL : ast_name(arena, "b"));
    const Node *half = ast_and(arena,
                               ast_at(arena, pivot.plane == PLANE_OWN ? NODE_OWN : NODE_ENEMY,
                                      material->game->pieces[pivot.piece], square),
                               ast_compare(arena, side, sign, end));
    Node *sum = ast_count(arena, square->text, ast_and(arena, half, value));
    sum->name = ast_name(arena, "sum");
    return sum;
}

/* The rows have the pivot no nearer to an end of the board than to a side. A turned term gives the
 * other positions the value of their rows, by swapping files and ranks. */
static const char *turned_name(RuleSyntax *syntax, const Measure *measure)
{
    Arena *arena = syntax->features.arena;
    Glossary *glossary = syntax->features.glossary;
    const char **name = &syntax->turned_names[measure->index];
    if (*name)
        return *name;
    const Node *upright = in_half(syntax, measure, "<=");
    const Node *body =
        ast_binary(arena, NODE_ADD, upright, in_half(syntax, measure->transposed, ">"));
    *name = glossary_new_name(glossary, 0, arena_format(arena, "turned_%s", measure->query.name));
    const Node *head = AST_CALL(arena, *name, ast_name(arena, "a"),
                                measure->query.parameter_count == 1 ? NULL : ast_name(arena, "b"));
    ast_append(arena, glossary->parts, ast_define(arena, NODE_MEASURE, head, body));
    return *name;
}

static const Node *measure_call(RuleSyntax *syntax, Feature feature)
{
    const char *name = attribute_is_turned(syntax->attributes->material, feature.measure)
                           ? turned_name(syntax, feature.measure)
                           : feature_text_name(&syntax->features, feature.measure);
    return AST_CALL(syntax->features.arena, name, column(syntax, feature.a),
                    feature.measure->query.parameter_count == 1 ? NULL : column(syntax, feature.b));
}

static const Node *member(RuleSyntax *syntax, int index, const Node *square)
{
    Arena *arena = syntax->features.arena;
    TermSet set = syntax->attributes->sets[index];
    const Node *call = AST_CALL(arena, set.term->name,
                                set.term->is_relation ? column(syntax, set.column) : NULL, square);
    return set.term->opponent ? ast_unary(arena, NODE_OPPONENT, call) : call;
}

static const Node *negated_unless(const RuleSyntax *syntax, bool holds, const Node *condition)
{
    return holds ? condition : ast_unary(syntax->features.arena, NODE_NOT, condition);
}

/* A test of a measure, perhaps against another, or of a member. */
static const Node *simple_test(RuleSyntax *syntax, const Attribute *attribute, Test test)
{
    Arena *arena = syntax->features.arena;
    if (attribute->kind == ATTRIBUTE_MEMBER)
        return negated_unless(syntax, test.kind == TEST_ABOVE,
                              member(syntax, attribute->set, column(syntax, attribute->column)));
    const Node *left = measure_call(syntax, attribute->feature);
    if (test.kind >= TEST_EQUAL)
        return ast_compare(arena, left,
                           test.kind == TEST_EQUAL ? "=" : "!=", ast_number(arena, test.value));
    const Node *right =
        test.right ? measure_call(syntax, syntax->attributes->items[test.right].feature) : NULL;
    return feature_text_compare(arena, left, right, test.value, test.kind == TEST_ABOVE);
}

static const Node *is_not_empty(RuleSyntax *syntax, int set)
{
    return member(syntax, set, ast_name(syntax->features.arena, "_"));
}

/* The condition that an attribute with an inner one is at most this value: that some square of its
 * set passes a test. */
static const Node *extreme_at_most(RuleSyntax *syntax, const Attribute *attribute, int value)
{
    Arena *arena = syntax->features.arena;
    bool is_least = attribute->kind == ATTRIBUTE_LEAST;
    Test test = {is_least ? TEST_AT_MOST : TEST_ABOVE,
                 .value = is_least ? value : MEASURE_VALUE_MAX - value - 1};
    if (test.value < 0 || (attribute->inner->kind == ATTRIBUTE_MEMBER && test.value > 0))
        return is_not_empty(syntax, attribute->set);
    const Node *kept = *target(syntax);
    int number = ++syntax->local_count;
    *target(syntax) = variable(syntax, number == 1 ? "to" : arena_format(arena, "to_%d", number));
    const Node *in_set = member(syntax, attribute->set, *target(syntax));
    const Node *condition = ast_and(arena, in_set, simple_test(syntax, attribute->inner, test));
    *target(syntax) = kept;
    return condition;
}

static const Node *test_condition(RuleSyntax *syntax, Test test)
{
    const Attribute *attribute = &syntax->attributes->items[test.left];
    if (attribute->kind == ATTRIBUTE_ANY)
        return negated_unless(syntax, test.kind == TEST_ABOVE,
                              is_not_empty(syntax, attribute->set));
    if (attribute->inner)
        return negated_unless(syntax, test.kind == TEST_AT_MOST,
                              extreme_at_most(syntax, attribute, test.value));
    return simple_test(syntax, attribute, test);
}

/* The tests of the row come first, and then the target and its tests. */
RuleText rule_text(RuleSyntax *syntax, const ListRule *rule)
{
    Arena *arena = syntax->features.arena;
    const Attributes *attributes = syntax->attributes;
    Node *conditions = ast_node(arena, NODE_LIST);
    syntax->columns = 0;
    syntax->local_count = 0;
    *target(syntax) = ast_name(arena, "_");
    for (int i = 0; i < rule->count; i++)
        if (rule->tests[i].left < attributes->of_target)
            ast_append(arena, conditions, test_condition(syntax, rule->tests[i]));
        else
            *target(syntax) = variable(syntax, "sq");
    if (rule->targets != NO_SET)
        ast_append(arena, conditions,
                   member(syntax, attributes->target_sets[rule->targets], *target(syntax)));
    for (int i = 0; i < rule->count; i++)
        if (rule->tests[i].left >= attributes->of_target)
            ast_append(arena, conditions, test_condition(syntax, rule->tests[i]));
    return (RuleText){conditions, syntax->columns};
}
