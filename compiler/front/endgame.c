/* A concept's `material`, and its steps `forces` and `suffers`. All are lowered to `holds` steps:
 * `material` to a condition that counts the pieces, and the other two to a concept that has a
 * ReachabilityGame in place of lines. */
#include "compiler/front/line.h"

#include <string.h>

/* Material */

static const Formula *has_count(VariableScope *scope, Span span, Term square, Owner owner,
                                int piece, int count)
{
    Formula at = {FORMULA_AT, span, .a = square, .piece = {TERM_CONSTANT, SORT_PIECE, piece, NULL},
                  .owner = owner};
    Number *numbers = ARENA_ARRAY(scope->checker->arena, Number, 2);
    numbers[0] = (Number){NUMBER_COUNT, .selection = {square.variable, formula_new(scope, at)}};
    numbers[1].value = count;
    return formula_new(scope, (Formula){FORMULA_SAME, span, .left = numbers, .right = numbers + 1});
}

static const Formula *has_material(VariableScope *scope, Span span, Term square,
                                   const Material *material, int own)
{
    Junction all = {scope, FORMULA_AND, .span = span};
    for (int piece = 1; piece < scope->checker->game->piece_count; piece++)
        for (int side = 0; side < 2; side++)
            formula_add(&all, has_count(scope, span, square, side == own ? OWNER_OWN : OWNER_ENEMY,
                                        piece, material->count[side][piece]));
    return formula_join(&all);
}

static void read_materials(Checker *checker, Concept *concept, const Node *node)
{
    Material *materials = NULL;
    NODE_EACH (name, node) {
        Material material;
        ErrorText error;
        if (!material_parse(checker->game, name->text, &material, &error))
            checker_error(checker, name->span, NULL, "this is not a material: %s", error.text);
        else if (checker_within_limit(checker, name->span, concept->material_count,
                                      MATERIAL_COUNT_MAX, "a concept", "materials"))
            ARENA_PUSH(checker->arena, materials, concept->material_count, material);
    }
    concept->materials = materials;
}

Step endgame_material(Checker *checker, Concept *concept, const Node *node)
{
    read_materials(checker, concept, node);
    VariableScope *scope = variables_begin(checker, SYMBOL_CONCEPT);
    Term square = variables_term_of(variables_fresh(scope, node->span, SORT_SQUARE));
    Junction any = {scope, FORMULA_OR, .span = node->span};
    for (int i = 0; i < 2 * concept->material_count; i++)
        formula_add(&any,
                    has_material(scope, node->span, square, &concept->materials[i / 2], i % 2));
    Query query = {.span = node->span, .variable_count = 1, .body = formula_join(&any)};
    return (Step){STEP_HOLDS, node->span, line_add_condition(checker, query), .unless = -1};
}

/* `forces` and `suffers` */

/* Adds a helper concept. Its name starts with a digit, so it cannot clash with a user's. */
static Concept *add_part(Checker *checker, const Concept *owner, Span span)
{
    int *count = &checker->program->concept_count;
    Concept *part = ARENA_NEW(checker->arena, Concept);
    *part = (Concept){arena_format(checker->arena, "%d_%s", *count, owner->name), span,
                      .rule = span, .index = *count};
    ARENA_PUSH(checker->arena, checker->concepts, *count, part);
    return part;
}

static const Line *line_of_step(Checker *checker, NodeKind kind, const Node *body)
{
    const Node *step = ast_new(checker->arena, (Node){kind, body->span, .body = body});
    ConceptCheck check = {0};
    Line line = line_check(checker, &check, &step, 1);
    if (check.needs_line)
        checker_error(checker, body->span, NULL,
                      "this is about played moves, so it cannot be a goal");
    return arena_copy(checker->arena, &line, sizeof line);
}

static const ReachabilityGame *new_reachability(Checker *checker, const Concept *owner,
                                                const Node *node)
{
    ReachabilityGame *reachability = ARENA_NEW(checker->arena, ReachabilityGame);
    const Node *target = node->left;
    Symbol *goal = target->kind == NODE_NAME ? checker_find(checker, SYMBOL_GOAL, target) : NULL;
    reachability->goal = goal ? goal->index : -1;
    if (!goal) {
        const Line *line = line_of_step(checker, NODE_HOLDS, target);
        Concept *part = add_part(checker, owner, target->span);
        part->lines = line;
        part->line_count = 1;
        traits_derive(part);
        reachability->goal_concept = part;
    }
    reachability->by = node->body ? line_of_step(checker, NODE_EXISTS, node->body) : NULL;
    reachability->goal_span = target->span;
    return reachability;
}

static bool same_text(Span a, Span b)
{
    return a.end - a.begin == b.end - b.begin &&
           memcmp(a.source->text + a.begin, b.source->text + b.begin, a.end - a.begin) == 0;
}

/* Steps with the same text share a ReachabilityGame, so that it is solved once. */
static const ReachabilityGame *reachability_of(Checker *checker, const Concept *owner,
                                               const Node *node)
{
    for (int i = 0; i < checker->program->concept_count; i++) {
        const ReachabilityGame *known = checker->concepts[i]->reachability;
        if (known && same_text(known->goal_span, node->left->span) && !known->by == !node->body &&
            (!known->by || same_text(known->by->steps->span, node->body->span)))
            return known;
    }
    return new_reachability(checker, owner, node);
}

const Concept *endgame_reachability(Checker *checker, const Concept *owner, const Node *node,
                                    bool after_move)
{
    const char *word = node->kind == NODE_FORCES ? "forces" : "suffers";
    if (!owner->materials && !checker->failures)
        checker_error(checker, node->span, "open the concept with a line such as 'material KRvK'",
                      "a concept that uses '%s' must state its material", word);
    if (after_move)
        checker_error(checker, node->span,
                      "put it in a concept of its own, with the material that stands here",
                      "'%s' must come before the moves of its line", word);
    const ReachabilityGame *reachability = reachability_of(checker, owner, node);
    Concept *part = add_part(checker, owner, node->span);
    part->material_count = owner->material_count;
    part->materials = owner->materials;
    part->reachability = reachability;
    part->wins = node->kind == NODE_FORCES;
    part->plies = node->right ? 2 * node->right->value - part->wins : PLIES_ANY;
    traits_derive(part);
    return part;
}

void endgame_check_counters(Checker *checker)
{
    bool matters = domain_reads_counters(checker->domain);
    for (int i = 0; matters && i < checker->program->concept_count; i++)
        if (checker->concepts[i]->reachability)
            checker_error(checker, checker->concepts[i]->span,
                          "a position would then be more than its pieces and flags",
                          "play cannot be solved where a condition reads a counter");
}
