/* Writes decision lists as a concept. Its first lines are the leading rules that cover the most.
 *
 * The rest of a list is cut into runs of rules with one verdict, and each run becomes a concept
 * that says "the list gives this verdict from here on". That is so if one of the run's rules
 * applies, or if the next run's concept is false. The rules themselves are the alternatives of
 * queries. */
#include "compiler/fit/decision_list.h"

#include "compiler/fit/feature_text.h"
#include "compiler/fit/rule_text.h"

#include <inttypes.h>
#include <string.h>
#include <sys/param.h>

enum {
    SHOWN_MAX = 6,
    QUERY_RULES_MAX = 16 /* the compiler inlines a query, and limits its size */
};

typedef struct {
    const DecisionList *list;
    RuleSyntax syntax;
    unsigned shown; /* a bit for each leading rule that is a line of the main concept */
} ListText;

typedef struct {
    Arena *arena;
    Glossary *glossary;
    int count;
    ListText *lists;
    uint64_t instance_count, covered_count; /* all, and those that the rules shown cover */
    int run_count, query_count;
} Writer;

/* The instances to which all of some leading rules apply, and none of some others. */
static uint64_t count_instances(const DecisionList *list, unsigned with, unsigned without)
{
    uint64_t count = 0;
    for (unsigned rules = 0; rules < 1U << LEADING_RULES_MAX; rules++)
        count += (rules & with) == with && !(rules & without) ? list->instances[rules] : 0;
    return count;
}

/* It is rounded down, so 100% means all. */
static const char *share(const Writer *writer, uint64_t count)
{
    uint64_t tenths = count * 1000 / writer->instance_count;
    return arena_format(writer->arena, "%" PRIu64 ".%" PRIu64 "%%", tenths / 10, tenths % 10);
}

static void add_step(const Writer *writer, Node *concept, const Node *condition)
{
    ast_append(writer->arena, concept, ast_unary(writer->arena, NODE_HOLDS, condition));
}

static const Node *pieces_call(const ListText *text, uint32_t columns)
{
    const FeatureSyntax *features = &text->syntax.features;
    return feature_text_with_columns(features, features->pieces_query, columns,
                                     ast_name(features->arena, "_"));
}

static void add_leading_rule(Writer *writer, Node *concept, ListText *text, int index)
{
    Arena *arena = writer->arena;
    const char *own_share = share(writer, count_instances(text->list, 1U << index, 0));
    bool is_first = writer->covered_count == 0;
    writer->covered_count += count_instances(text->list, 1U << index, text->shown);
    text->shown |= 1U << index;
    describe_add_line(arena, concept);
    ast_append(
        arena, concept,
        ast_comment(arena, is_first ? arena_format(arena, "%s of the %" PRIu64 " instances",
                                                   own_share, writer->instance_count)
                                    : arena_format(arena, "%s; %s with the rules above", own_share,
                                                   share(writer, writer->covered_count))));
    RuleText rule = rule_text(&text->syntax, &text->list->rules[index]);
    add_step(writer, concept, pieces_call(text, rule.columns));
    NODE_EACH (condition, rule.conditions)
        add_step(writer, concept, condition);
}

/* Adds the leading rule that covers the most instances, of those that are not shown yet. */
static void add_best_rule(Writer *writer, Node *concept)
{
    ListText *best = NULL;
    int best_index = 0;
    uint64_t most = 0;
    for (ListText *text = writer->lists; text < writer->lists + writer->count; text++)
        for (int i = 0; i < text->list->leading_count; i++) {
            uint64_t count = count_instances(text->list, 1U << i, 0);
            if (!(text->shown >> i & 1) && count > most) {
                best = text;
                best_index = i;
                most = count;
            }
        }
    if (best)
        add_leading_rule(writer, concept, best, best_index);
}

static const char *new_name(const Writer *writer, const char *stem, int number)
{
    return glossary_new_name(writer->glossary, 0,
                             arena_format(writer->arena, "%s_%d", stem, number));
}

/* Adds a line that holds where one of these rules applies, and defines the query for that. */
static void add_rules(Writer *writer, Node *concept, ListText *text, const ListRule *rules,
                      int count)
{
    Arena *arena = writer->arena;
    const Node *body = NULL;
    uint32_t columns = 0;
    for (int i = 0; i < count; i++) {
        RuleText rule = rule_text(&text->syntax, &rules[i]);
        const Node *all = NULL;
        NODE_EACH (condition, rule.conditions)
            all = ast_and(arena, all, condition);
        body = ast_or(arena, body, ast_on_new_line(arena, all));
        columns |= rule.columns;
    }
    const char *name =
        new_name(writer, rules->verdict ? "accepts" : "rejects", ++writer->query_count);
    const Node *head = feature_text_with_columns(&text->syntax.features, name, columns, NULL);
    describe_add_line(arena, concept);
    add_step(writer, concept, pieces_call(text, columns));
    add_step(writer, concept, head);
    ast_append(arena, writer->glossary->parts, ast_define(arena, NODE_QUERY, head, body));
}

/* Defines the run that these rules begin with, and those after it. Returns a condition that holds
 * where the rules, with the list's last word, give `verdict`. */
static const Node *define_runs(Writer *writer, ListText *text, const ListRule *rules, int count,
                               bool verdict)
{
    Arena *arena = writer->arena;
    const char *name =
        new_name(writer, rules->verdict ? "accepted" : "rejected", ++writer->run_count);
    Node *concept = ast_named(arena, NODE_CONCEPT, name);
    ast_append(arena, writer->glossary->parts, ast_node(arena, NODE_BLANK_LINE));
    ast_append(arena, writer->glossary->parts, concept);
    int length = 1;
    while (length < count && rules[length].verdict == rules->verdict)
        length++;
    for (int i = 0; i < length; i += QUERY_RULES_MAX)
        add_rules(writer, concept, text, rules + i, MIN(length - i, QUERY_RULES_MAX));
    if (length < count) {
        describe_add_line(arena, concept);
        add_step(writer, concept,
                 define_runs(writer, text, rules + length, count - length, rules->verdict));
    }
    const Node *call = ast_name(arena, name);
    return verdict == rules->verdict ? call : ast_unary(arena, NODE_NOT, call);
}

/* The last rule never says what the list says without it, so a list needs no more than its runs. */
static void add_rest(Writer *writer, Node *concept, ListText *text)
{
    Arena *arena = writer->arena;
    const DecisionList *list = text->list;
    uint64_t left = count_instances(list, 0, text->shown);
    if (left == 0)
        return;
    ListRule *rules = NULL;
    int count = 0;
    for (int i = 0; i < list->count; i++)
        if (i >= list->leading_count || !(text->shown >> i & 1))
            ARENA_PUSH(arena, rules, count, list->rules[i]);
    while (count > 0 && rules[count - 1].verdict == list->otherwise)
        count--;
    describe_add_line(arena, concept);
    const char *how =
        count ? arena_format(arena, ", by %d more rule%s", count, count == 1 ? "" : "s") : "";
    ast_append(
        arena, concept,
        ast_comment(arena, arena_format(arena, "The other %s%s%s", share(writer, left),
                                        writer->count > 1 ? " with these pieces" : "", how)));
    add_step(writer, concept, pieces_call(text, 0));
    if (count > 0)
        add_step(writer, concept, define_runs(writer, text, rules, count, true));
}

/* Defines the invented terms that the description uses, under the names that the user wants. */
static void define_invented_terms(const ListModel *model, Glossary *glossary, Node *concept)
{
    Arena *arena = glossary->arena;
    TermDefinitions *definitions = term_definitions_copy(model->invented.definitions);
    const Node *users = ast_binary(arena, NODE_LIST, concept, glossary->parts);
    const Node *needed = term_definitions_list(definitions, users);
    NODE_EACH (rule, needed)
        term_definitions_replace(definitions, rule->name->text,
                                 glossary_new_name(glossary, 0, rule->name->text));
    NODE_EACH (rule, needed)
        ast_append(arena, glossary->definitions, term_definitions_translate(definitions, rule));
    *concept = *term_definitions_translate(definitions, concept);
    *glossary->parts = *term_definitions_translate(definitions, glossary->parts);
}

void decision_list_describe(const void *list_model, Glossary *glossary, Node *concept)
{
    const ListModel *model = list_model;
    Arena *arena = glossary->arena;
    Writer writer = {arena, glossary, model->count,
                     .lists = ARENA_ARRAY(arena, ListText, model->count + 1)};
    FeatureSyntax features = feature_text_open(glossary, model->measures);
    for (int i = 0; i < model->count; i++) {
        const DecisionList *list = &model->lists[i];
        ast_append(arena, glossary->parts,
                   feature_text_define_pieces(&features, model->dataset, list->attributes->material,
                                              "placed"));
        writer.lists[i] = (ListText){list, .syntax = rule_text_open(features, list->attributes,
                                                                    model->invented.definitions)};
        writer.instance_count += count_instances(list, 0, 0);
    }
    for (int i = 0; i < SHOWN_MAX; i++)
        add_best_rule(&writer, concept);
    for (int i = 0; i < model->count; i++)
        add_rest(&writer, concept, &writer.lists[i]);
    define_invented_terms(model, glossary, concept);
}
