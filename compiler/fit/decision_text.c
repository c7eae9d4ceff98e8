/* A decision graph as a concept. A run of questions becomes one condition, and a node that forks or
 * is shared becomes a query of the pieces' squares. The compiler writes queries out wherever they
 * are used, so the top of a very large graph is made of concepts, which it does not. */
#include "compiler/fit/decision.h"

#include "compiler/fit/describe.h"

#include <stdlib.h>

/* In questions, once written out: a whole graph, and each part of one that is larger. */
enum { WHOLE_MAX = 400, PART_MAX = 48 };

typedef struct {
    int uses, size;
    uint32_t roles; /* a bit for each that it speaks of */
    const char *name;
} Passage;

typedef struct {
    Glossary *glossary;
    const Terms *terms;
    const char **term_names;
    const Decisions *graph;
    bool transposed;
    const char *roles[MATERIAL_ROWS_MAX];
    const char *material_rows; /* the query that finds them */
    Passage *parts;            /* by node */
    int size_max, *part_count;
} Teller;

static const char *name_term(const Teller *teller, const Measure *measure)
{
    Glossary *glossary = teller->glossary;
    const char **name = &teller->term_names[measure->index];
    bool single = measure->query.parameter_count == 1;
    Meaning meaning =
        *name ? 0
              : glossary_meaning(glossary->game, single ? SENSE_NUMBER_OF_ONE : SENSE_NUMBER_OF_TWO,
                                 measure->values);
    if (*name ||
        (*name = measure->built_in ? measure->query.name : glossary_find(glossary, meaning)))
        return *name;
    bool *needed = ARENA_ARRAY(glossary->arena, bool, teller->terms->count);
    terms_mark(measure, needed);
    for (int i = 0; i < measure->index; i++)
        if (needed[i])
            name_term(teller, teller->terms->measures[i]);
    *name = glossary_coin(glossary, meaning, measure->query.name);
    fprintf(glossary->definitions, "number %s(%s) = ", *name, single ? "a" : "a, b");
    terms_print_body(measure, teller->term_names, "", glossary->definitions);
    fputc('\n', glossary->definitions);
    return *name;
}

static const char *spell_feature(const Teller *teller, Feature feature)
{
    const char *name =
        name_term(teller, teller->transposed ? feature.measure->transposed : feature.measure);
    bool single = feature.measure->query.parameter_count == 1;
    return arena_format(teller->glossary->arena, "%s(%s%s%s)", name, teller->roles[feature.a],
                        single ? "" : ", ", single ? "" : teller->roles[feature.b]);
}

static const char *spell_question(const Teller *teller, Question question, bool answer)
{
    Arena *arena = teller->glossary->arena;
    const char *left = spell_feature(teller, teller->graph->features[question.left]);
    if (!question.right)
        return arena_format(arena, "%s %s %d", left,
                            answer            ? ">"
                            : question.margin ? "<="
                                              : "=",
                            question.margin);
    const char *right = spell_feature(teller, teller->graph->features[question.right]);
    int margin = question.margin + (question.margin < 0);
    const char *sign = question.margin < 0 ? (answer ? ">=" : "<") : (answer ? ">" : "<=");
    return margin ? arena_format(arena, "%s %s %s %c %d", left, sign, right, margin < 0 ? '-' : '+',
                                 abs(margin))
                  : arena_format(arena, "%s %s %s", left, sign, right);
}

static uint32_t roles_of(const Decisions *graph, Question question)
{
    Feature left = graph->features[question.left], right = graph->features[question.right];
    return 1U << left.a | 1U << left.b | (right.measure ? 1U << right.a | 1U << right.b : 0);
}

/* The answer that leads straight to this verdict, or -1. */
static int answer_for(const Decision *node, int verdict)
{
    return node->next[1] == verdict ? 1 : node->next[0] == verdict ? 0 : -1;
}

static bool is_concept(const Teller *teller, int node)
{
    return teller->parts[node].size > teller->size_max;
}

static const char *name_part(const Teller *teller, int node);

static const char *with_squares(const Teller *teller, const char *name, uint32_t roles)
{
    const char *list = "";
    for (int i = 0; i < teller->graph->material_rows->count; i++)
        if (roles >> i & 1)
            list = arena_format(teller->glossary->arena, "%s%s%s", list, *list ? ", " : "",
                                teller->roles[i]);
    return arena_format(teller->glossary->arena, "%s(%s)", name, list);
}

static const char *spell_call(const Teller *teller, int node)
{
    return with_squares(teller, name_part(teller, node), teller->parts[node].roles);
}

static const char *spell_node(const Teller *teller, int index, bool in_conjunction);

/* What follows a question: in place if that reads well, or else by name. */
static const char *spell_rest(const Teller *teller, int index, bool in_conjunction)
{
    const Decision *node = &teller->graph->nodes[index];
    bool is_last = node->next[0] < DECISION_FIRST && node->next[1] < DECISION_FIRST;
    bool fits = !in_conjunction || answer_for(node, DECISION_FALSE) >= 0;
    return is_last || (fits && teller->parts[index].uses == 1)
               ? spell_node(teller, index, in_conjunction)
               : spell_call(teller, index);
}

static const char *spell_node(const Teller *teller, int index, bool in_conjunction)
{
    Arena *arena = teller->glossary->arena;
    const Decision *node = &teller->graph->nodes[index];
    int fails = answer_for(node, DECISION_FALSE), succeeds = answer_for(node, DECISION_TRUE);
    const char *ways[2] = {NULL, NULL};
    for (int answer = 0; answer < 2; answer++) {
        bool implied = succeeds == !answer && !in_conjunction;
        const char *asked = spell_question(teller, node->question, answer);
        if (answer == fails || answer == succeeds)
            ways[answer] = answer == succeeds ? asked : NULL;
        else if (implied)
            ways[answer] = spell_rest(teller, node->next[answer], false);
        else
            ways[answer] = arena_format(arena, "%s,\n         %s", asked,
                                        spell_rest(teller, node->next[answer], true));
    }
    int first = succeeds >= 0 ? succeeds : fails != 1;
    return ways[!first] ? arena_format(arena, "%s\n      or %s", ways[first], ways[!first])
                        : ways[first];
}

/* The steps of a line that asks a question of these roles, if there is one, and goes on to a node.
 */
static const char *spell_line(const Teller *teller, const char *asked, uint32_t roles, int node)
{
    Arena *arena = teller->glossary->arena;
    Teller sparing = *teller;
    for (int i = 0; i < teller->graph->material_rows->count; i++)
        if (!((roles | (is_concept(teller, node) ? 0 : teller->parts[node].roles)) >> i & 1))
            sparing.roles[i] = "_";
    const char *steps = arena_format(arena, "    holds %s%s%s\n",
                                     with_squares(&sparing, teller->material_rows, UINT32_MAX),
                                     asked ? ", " : "", asked ? asked : "");
    if (node == DECISION_TRUE)
        return steps;
    return arena_format(arena, "%s    holds %s\n", steps,
                        is_concept(teller, node) ? name_part(teller, node)
                                                 : spell_call(teller, node));
}

static const char *spell_concept(const Teller *teller, const Decision *node)
{
    const char *lines = "";
    for (int answer = 0; answer < 2; answer++)
        if (node->next[answer] != DECISION_FALSE)
            lines = arena_format(teller->glossary->arena, "%s%s%s", lines, *lines ? "or\n" : "",
                                 spell_line(teller, spell_question(teller, node->question, answer),
                                            roles_of(teller->graph, node->question),
                                            node->next[answer]));
    return lines;
}

static const char *name_part(const Teller *teller, int node)
{
    Glossary *glossary = teller->glossary;
    Passage *part = &teller->parts[node];
    if (part->name)
        return part->name;
    const char *body = is_concept(teller, node) ? spell_concept(teller, &teller->graph->nodes[node])
                                                : spell_node(teller, node, false);
    part->name =
        glossary_coin(glossary, 0, arena_format(glossary->arena, "case_%d", ++*teller->part_count));
    if (is_concept(teller, node))
        fprintf(glossary->parts, "concept %s\n%s", part->name, body);
    else
        fprintf(glossary->parts, "query %s\n    when %s\n",
                with_squares(teller, part->name, part->roles), body);
    return part->name;
}

/* Nodes come after those that they lead to. */
static void measure_parts(Teller *teller)
{
    const Decisions *graph = teller->graph;
    Passage *parts = teller->parts = ARENA_ARRAY(teller->glossary->arena, Passage, graph->count);
    for (int i = DECISION_FIRST; i < graph->count; i++) {
        const uint16_t *next = graph->nodes[i].next;
        parts[next[0]].uses++;
        parts[next[1]].uses++;
        parts[i].roles =
            parts[next[0]].roles | parts[next[1]].roles | roles_of(graph, graph->nodes[i].question);
        parts[i].size = parts[next[0]].size + parts[next[1]].size + 1;
        parts[i].size = parts[i].size > WHOLE_MAX ? WHOLE_MAX + 1 : parts[i].size;
    }
    teller->size_max = parts[graph->root].size > WHOLE_MAX ? PART_MAX : WHOLE_MAX;
}

static const char *spell_order(Arena *arena, const char *a, const char *b)
{
    return arena_format(
        arena,
        ",\n         (rank(%1$s) < rank(%2$s) or rank(%1$s) = rank(%2$s), file(%1$s) < file(%2$s))",
        a, b);
}

static void define_material_rows(Teller *teller, const Dataset *dataset)
{
    Glossary *glossary = teller->glossary;
    Arena *arena = glossary->arena;
    const MaterialRows *material_rows = teller->graph->material_rows;
    const char *body = describe_counts(glossary, dataset, material_rows);
    for (int i = 0; i < material_rows->count; i++) {
        Role role = material_rows->roles[i];
        teller->roles[i] = material_rows_role_name(arena, material_rows, i);

        body = arena_format(
            arena, "%s, %s %s at %s%s", body, role.plane == PLANE_OWN ? "own" : "enemy",
            material_rows->game->pieces[role.piece], teller->roles[i],
            role.twin ? spell_order(arena, teller->roles[i - 1], teller->roles[i]) : "");
    }
    teller->material_rows = glossary_coin(glossary, 0, "lineup");
    fprintf(glossary->parts, "query %s\n    when %s\n",
            with_squares(teller, teller->material_rows, UINT32_MAX), body);
}

/* Where rows are folded along the diagonal, the other half asks the same with files and ranks
 * swapped. */
static void print_lines(Teller teller, bool is_first, FILE *out)
{
    const MaterialRows *material_rows = teller.graph->material_rows;
    const char *halves[2] = {NULL, NULL};
    if (material_rows->folds_diagonal) {
        const char *side =
            spell_feature(&teller, (Feature){teller.terms->to_side, material_rows->anchor,
                                             material_rows->anchor});
        const char *end = spell_feature(
            &teller, (Feature){teller.terms->to_end, material_rows->anchor, material_rows->anchor});
        for (int i = 0; i < 2; i++)
            halves[i] = arena_format(teller.glossary->arena, "%s %s %s", side, i ? ">" : "<=", end);
    }
    for (int i = 0; i <= material_rows->folds_diagonal; i++) {
        teller.transposed = i;
        measure_parts(&teller);
        fprintf(out, "%s%s", is_first && !i ? "" : "or\n",
                spell_line(&teller, halves[i],
                           (uint32_t)material_rows->folds_diagonal << material_rows->anchor,
                           teller.graph->root));
    }
}

void decision_describe(const void *forest, Glossary *glossary, FILE *out)
{
    const Forest *all = forest;
    int part_count = 0, told = 0;
    Teller teller = {glossary, all->terms,
                     ARENA_ARRAY(glossary->arena, const char *, all->terms->count),
                     .part_count = &part_count};
    for (int i = 0; i < all->dataset->count; i++) {
        teller.graph = &all->graphs[i];
        if (!teller.graph->material_rows)
            continue;
        define_material_rows(&teller, all->dataset);
        print_lines(teller, told++ == 0, out);
    }
}
