/* A variable's scope is the smallest conjunction that holds all its uses. So no two variables of a
 * conjunction share a name, however deep they lie, while each branch of an `or` starts with the
 * same ones. */
#include "compiler/play/condition_syntax.h"

#include "compiler/fit/glossary.h"
#include "compiler/front/ast_build.h"
#include "compiler/ir/analysis.h"
#include "compiler/ir/geometry.h"
#include "compiler/plan/regression/translate.h"
#include "compiler/play/step_pattern.h"

enum { LETTERS = 26, CELLS_MAX = 300 /* simple conditions, in all that a writer writes */ };

struct ConditionWriter {
    Arena *arena;
    Planner *planner;
    Graph *graph;
    Glossary glossary;
    ExprMap names; /* the query that stands for a set, or the game's own words for a condition */
    Node *queries;
    const char *square, *direction, *letters[LETTERS]; /* names for variables */
    int next_letter, query_count, cell_count;
};

static const Node *condition_of(ConditionWriter *writer, Expr *condition);
static const Node *member_of(ConditionWriter *writer, Expr *set, const Node *square);

static Node *new_variable(ConditionWriter *writer)
{
    if (writer->next_letter == LETTERS)
        graph_give_up(writer->graph);
    return ast_name(writer->arena, writer->letters[writer->next_letter++]);
}

static const Node *negation(ConditionWriter *writer, const Node *condition)
{
    return ast_unary(writer->arena, NODE_NOT, condition);
}

static const Node *constants(ConditionWriter *writer, Sort sort, const Bits *values)
{
    if (bits_count(values) == 0)
        graph_give_up(writer->graph);
    return ast_constants(writer->arena, writer->planner->domain, sort, values);
}

static const Node *is_among(ConditionWriter *writer, const Node *value, Sort sort, const Bits *set)
{
    const Node *members = constants(writer, sort, set);
    return bits_count(set) == 1 ? ast_compare(writer->arena, value, "=", members)
                                : ast_binary(writer->arena, NODE_IN, value, members);
}

/* The letters that the branches of one `or` start from, and the first that none of them uses. */
typedef struct {
    int first, end;
    const Node *tree;
} Branches;

static Branches branches_open(const ConditionWriter *writer)
{
    return (Branches){writer->next_letter, writer->next_letter, NULL};
}

static void branches_add(ConditionWriter *writer, Branches *branches, const Node *branch)
{
    branches->tree = ast_or(writer->arena, branches->tree, branch);
    branches->end = writer->next_letter > branches->end ? writer->next_letter : branches->end;
    writer->next_letter = branches->first;
}

static const Node *branches_close(ConditionWriter *writer, const Branches *branches)
{
    writer->next_letter = branches->end;
    return branches->tree;
}

/* A condition; or if there is a square, whether it is in a set. */
static const Node *syntax_of(ConditionWriter *writer, Expr *expr, const Node *square)
{
    return square ? member_of(writer, expr, square) : condition_of(writer, expr);
}

/* OP_NOT, OP_AND, OP_OR and OP_IF, which are alike for conditions and sets. */
static const Node *connective(ConditionWriter *writer, Expr *expr, const Node *square)
{
    if (expr->op == OP_NOT)
        return negation(writer, syntax_of(writer, expr->operands[0], square));
    const Node *all = NULL;
    for (int i = 0; expr->op == OP_AND && i < expr->count; i++)
        all = ast_and(writer->arena, all, syntax_of(writer, expr->operands[i], square));
    if (all)
        return all;
    Graph *graph = writer->graph;
    Branches branches = branches_open(writer);
    for (int i = expr->op == OP_IF; i < expr->count; i++) {
        Expr *part = expr->operands[i], *test = expr->op == OP_IF ? expr->operands[0] : NULL;
        if (part == graph->nowhere)
            continue;
        const Node *branch =
            test ? condition_of(writer, i == 1 ? test : expr_not(graph, test)) : NULL;
        if (part != graph->everywhere)
            branch = ast_and(writer->arena, branch, syntax_of(writer, part, square));
        branches_add(writer, &branches, branch);
    }
    return branches_close(writer, &branches);
}

/* Sets of squares */

/* NULL if the contents have no piece of that side. */
static const Node *piece_at(ConditionWriter *writer, Contents contents, bool enemy,
                            const Node *square)
{
    const Game *game = writer->graph->game;
    Bits pieces = {0};
    for (int piece = 1; piece < game->piece_count; piece++)
        if (contents & contents_of(game, enemy, piece))
            bits_add(&pieces, piece);
    if (bits_count(&pieces) == 0)
        return NULL;
    bool all = contents_within(contents_of_side(game, enemy), contents);
    const Node *piece = ast_unary(writer->arena, enemy ? NODE_ENEMY : NODE_OWN,
                                  all ? NULL : constants(writer, SORT_PIECE, &pieces));
    return ast_binary(writer->arena, NODE_AT, piece, square);
}

static const Node *contents_at(ConditionWriter *writer, Contents contents, const Node *square)
{
    Contents empty = contents_of(writer->graph->game, false, PIECE_NONE);
    Contents others = writer->graph->contents & ~contents;
    if (contents == empty || others == empty)
        return ast_at(writer->arena, contents == empty ? NODE_EMPTY : NODE_ANY, NULL, square);
    if (contents & empty)
        return negation(writer, contents_at(writer, others, square));
    return ast_or(writer->arena, piece_at(writer, contents, false, square),
                  piece_at(writer, contents, true, square));
}

static const Node *flag_at(ConditionWriter *writer, const Expr *set, const Node *square)
{
    for (int i = 0; i < writer->graph->game->flag_count; i++)
        if (writer->planner->board->flags[i] == set)
            return AST_CALL(writer->arena, writer->graph->game->flags[i], square);
    graph_give_up(writer->graph);
}

static bool has_reach(Graph *graph, const Expr *expr)
{
    graph_spend(graph, 1);
    bool found = expr_is_reach(expr);
    for (int i = 0; !found && i < expr->count; i++)
        found = has_reach(graph, expr->operands[i]);
    return found;
}

static const char *query_for(ConditionWriter *writer, Expr *set);

/* A step, ray or flood. If the game lacks its directions, it is written from the other end. */
static const Node *reached(ConditionWriter *writer, const Expr *reach, const Node *square)
{
    Graph *graph = writer->graph;
    if (!reach->operands[1]->bits)
        graph_give_up(graph);
    Bits directions = *reach->operands[1]->bits,
         declared = game_values(graph->game, SORT_DIRECTION);
    bool turned = !bits_within(&directions, &declared), backwards = turned != (reach->number != 0);
    directions = turned ? geometry_opposites(graph, &directions) : directions;
    if (!bits_within(&directions, &declared))
        graph_give_up(graph);
    const Node *source = new_variable(writer), *through = NULL;
    if (reach->op != OP_STEP && reach->operands[2] != expr_cells(graph, 1))
        through = ast_name(writer->arena, query_for(writer, reach->operands[2]));
    NodeKind kind = reach->op == OP_STEP ? NODE_STEP : reach->op == OP_RAY ? NODE_RAY : NODE_PATH;
    Node *arrows = ast_binary(writer->arena, NODE_ARROWS, backwards ? square : source, NULL);
    ast_append(
        writer->arena, arrows,
        ast_new(writer->arena, (Node){kind, .left = constants(writer, SORT_DIRECTION, &directions),
                                      .right = backwards ? source : square, .body = through}));
    return ast_and(writer->arena, arrows, member_of(writer, reach->operands[0], source));
}

/* The patterns along lines get a query of their own, which a later criterion may share. */
static const Node *in_union(ConditionWriter *writer, Expr *set, const Node *square)
{
    Graph *graph = writer->graph;
    ExprList lines = {0}, others = {0};
    for (int i = 0; i < set->count; i++)
        list_push(graph, step_pattern_of(graph, set->operands[i]).direction < 0 ? &others : &lines,
                  set->operands[i]);
    Expr *named = lines.count > 1 ? expr_any(graph, TYPE_SET, lines) : set;
    const Node *call = AST_CALL(writer->arena, query_for(writer, named), square);
    return named == set ? call
                        : ast_or(writer->arena, call,
                                 member_of(writer, expr_any(graph, TYPE_SET, others), square));
}

static const Node *cell_at(ConditionWriter *writer, Expr *set, const Node *square)
{
    if (++writer->cell_count > CELLS_MAX)
        graph_give_up(writer->graph);
    if (set->op == OP_CELLS)
        return contents_at(writer, set->may, square);
    if (expr_is_reach(set))
        return reached(writer, set, square);
    if (set->op == OP_OR && has_reach(writer->graph, set))
        return in_union(writer, set, square);
    if (set->op == OP_NOT || set->op == OP_OR || set->op == OP_IF)
        return connective(writer, set, square);
    return flag_at(writer, set, square);
}

/* Patterns */

/* A chain of arrows through the square, and what stands along it. */
static const Node *line_through(ConditionWriter *writer, const StepPattern *pattern,
                                const Node *direction, const Node *square)
{
    const Node *chain = NULL, *cells = NULL;
    const PatternCell *cell = pattern->cells, *end = cell + pattern->count;
    for (int steps = pattern->first; steps <= pattern->last; steps++) {
        const Node *here = steps == 0                           ? square
                           : cell < end && cell->steps == steps ? new_variable(writer)
                                                                : ast_name(writer->arena, "_");
        chain = chain ? ast_arrow(writer->arena, chain, NODE_STEP, direction, here) : here;
        for (; cell < end && cell->steps == steps; cell++)
            cells = ast_and(writer->arena, cells, cell_at(writer, cell->set, here));
    }
    return ast_and(writer->arena, chain, cells);
}

/* As in `file(a) = file(sq) + 1`. */
static const Node *coordinate_offset(Arena *arena, const char *axis, const Node *square,
                                     const Node *origin, int offset)
{
    const Node *value = AST_CALL(arena, axis, origin);
    if (offset)
        value = ast_binary(arena, offset > 0 ? NODE_ADD : NODE_SUBTRACT, value,
                           ast_number(arena, offset > 0 ? offset : -offset));
    return ast_compare(arena, AST_CALL(arena, axis, square), "=", value);
}

static const Node *cells_around(ConditionWriter *writer, const StepPattern *pattern,
                                const Node *square)
{
    Arena *arena = writer->arena;
    const Node *all = NULL;
    for (int i = 0; i < pattern->count; i++) {
        Vector offset = pattern->cells[i].offset;
        const Node *here = offset.files || offset.ranks ? new_variable(writer) : square;
        if (here != square) {
            all = ast_and(arena, all, coordinate_offset(arena, "file", here, square, offset.files));
            all = ast_and(arena, all, coordinate_offset(arena, "rank", here, square, offset.ranks));
        }
        all = ast_and(arena, all, cell_at(writer, pattern->cells[i].set, here));
    }
    return all;
}

/* The pattern, in any of these directions if it has one. */
static const Node *pattern_at(ConditionWriter *writer, const StepPattern *pattern,
                              const Bits *directions, const Node *square)
{
    const Node *all = pattern->restricted || pattern->count == 0
                          ? is_among(writer, square, SORT_SQUARE, &pattern->squares)
                          : NULL;
    if (pattern->direction < 0)
        return ast_and(writer->arena, all, cells_around(writer, pattern, square));
    bool varies = bits_count(directions) > 1 && pattern->last - pattern->first > 1;
    const Node *direction = varies ? ast_name(writer->arena, writer->direction)
                                   : constants(writer, SORT_DIRECTION, directions);
    if (varies && bits_count(directions) < writer->graph->game->direction_count)
        all = ast_and(writer->arena, all, is_among(writer, direction, SORT_DIRECTION, directions));
    return ast_and(writer->arena, all, line_through(writer, pattern, direction, square));
}

static Bits direction_of(const StepPattern *pattern)
{
    return pattern->direction < 0 ? (Bits){0} : bits_only(pattern->direction);
}

static const Node *member_of(ConditionWriter *writer, Expr *set, const Node *square)
{
    StepPattern pattern = step_pattern_of(writer->graph, set);
    Bits direction = direction_of(&pattern);
    return pattern_at(writer, &pattern, &direction, square);
}

/* A line for each part of a union, or for several that differ only in their direction. */
static const Node *union_at(ConditionWriter *writer, Expr *set, const Node *square)
{
    ExprList parts = expr_parts(writer->graph, OP_OR, set);
    StepPattern *patterns = ARENA_ARRAY(writer->graph->arena, StepPattern, parts.count);
    Bits *directions = ARENA_ARRAY(writer->graph->arena, Bits, parts.count);
    int count = 0;
    for (int i = 0; i < parts.count; i++) {
        patterns[count] = step_pattern_of(writer->graph, parts.items[i]);
        Bits direction = direction_of(&patterns[count]);
        int group = 0;
        while (group < count && !step_pattern_is_parallel(&patterns[group], &patterns[count]))
            group++;
        directions[group] = bits_union(&directions[group], &direction);
        count += group == count;
    }
    Branches branches = branches_open(writer);
    for (int i = 0; i < count; i++) {
        const Node *branch = pattern_at(writer, &patterns[i], &directions[i], square);
        branches_add(writer, &branches, ast_on_new_line(writer->arena, branch));
    }
    return branches_close(writer, &branches);
}

static const char *query_for(ConditionWriter *writer, Expr *set)
{
    const Node *name = map_get(&writer->names, set);
    if (name)
        return name->text;
    Arena *arena = writer->arena;
    const Node *square = ast_name(arena, writer->square);
    int outer_letter = writer->next_letter;
    writer->next_letter = 0;
    const Node *body = union_at(writer, set, square);
    writer->next_letter = outer_letter;
    const char *text = glossary_new_name(&writer->glossary, 0,
                                         arena_format(arena, "pattern_%d", ++writer->query_count));
    ast_append(arena, writer->queries,
               ast_define(arena, NODE_QUERY, AST_CALL(arena, text, square), body));
    map_put(writer->graph, &writer->names, set, ast_name(arena, text));
    return text;
}

/* Conditions and numbers */

/* The membership of a new variable. The language wants one that is used only once to be `_`, and
 * one that is used only under `not` or `or` to be given a range. */
static const Node *some_member(ConditionWriter *writer, Expr *set, Node *variable, bool named)
{
    const Node *body = member_of(writer, set, variable);
    int uses = 0, positive_uses = 0;
    for (int i = 0; i < (body->kind == NODE_AND ? body->count : 1); i++) {
        const Node *part = body->kind == NODE_AND ? body->items[i] : body;
        bool mentions = ast_mentions(part, variable->text);
        uses += mentions;
        positive_uses += mentions && part->kind != NODE_NOT && part->kind != NODE_OR;
    }
    if (positive_uses == 0)
        return ast_and(
            writer->arena,
            ast_binary(writer->arena, NODE_IN, variable, ast_name(writer->arena, "board")), body);
    if (uses == 1 && !named)
        variable->text = "_";
    return body;
}

static const Node *size_of(ConditionWriter *writer, Expr *set)
{
    Node *variable = new_variable(writer);
    return ast_count(writer->arena, variable->text, some_member(writer, set, variable, true));
}

static const Node *counter_of(ConditionWriter *writer, const Expr *number)
{
    const Game *game = writer->graph->game;
    for (int i = 0; i < game->counter_count; i++) {
        Expr *const *fields = writer->planner->board->counters[i];
        const Node *name = ast_name(writer->arena, game->counters[i].name);
        if (number == fields[0] || number == fields[1])
            return game->counters[i].per_side
                       ? ast_unary(writer->arena, number == fields[0] ? NODE_OWN : NODE_ENEMY, name)
                       : name;
    }
    graph_give_up(writer->graph);
}

static const Node *number_of(ConditionWriter *writer, const Expr *number)
{
    if (number->op == OP_CONSTANT && number->type == TYPE_NUMBER)
        return ast_number(writer->arena, number->number);
    if (number->op == OP_SIZE)
        return size_of(writer, number->operands[0]);
    if (number->op != OP_ADD && number->op != OP_SUBTRACT)
        return counter_of(writer, number);
    const Node *left = number_of(writer, number->operands[0]);
    return ast_binary(writer->arena, number->op == OP_ADD ? NODE_ADD : NODE_SUBTRACT, left,
                      number_of(writer, number->operands[1]));
}

static const Node *comparison(ConditionWriter *writer, const Expr *condition)
{
    const Node *left = number_of(writer, condition->operands[0]);
    return ast_compare(writer->arena, left, condition->op == OP_LESS ? "<" : "=",
                       number_of(writer, condition->operands[1]));
}

static const Node *condition_of(ConditionWriter *writer, Expr *condition)
{
    const Node *known = map_get(&writer->names, condition);
    if (known)
        return known;
    switch (condition->op) {
    case OP_NOT:
    case OP_AND:
    case OP_OR:
    case OP_IF:
        return connective(writer, condition, NULL);
    case OP_SOME:
        return some_member(writer, condition->operands[0], new_variable(writer), false);
    case OP_MANY:
        return ast_compare(writer->arena, size_of(writer, condition->operands[0]),
                           ">=", ast_number(writer->arena, 2));
    case OP_LESS:
    case OP_EQUAL:
        return comparison(writer, condition);
    default:
        graph_give_up(writer->graph);
    }
}

/* The game's own words */

static void add_name(ConditionWriter *writer, Expr *meaning, Node *name)
{
    if (!map_get(&writer->names, meaning))
        map_put(writer->graph, &writer->names, meaning, name);
}

static void add_query_names(ConditionWriter *writer, const Query *query)
{
    Planner *planner = writer->planner;
    if (query->parameter_count > 0 || query->reads_last || !query->body)
        return;
    Node *name = ast_name(writer->arena, query->name);
    add_name(writer, translate_query(planner, planner->board, query, NULL), name);
    add_name(writer, translate_query(planner, board_flip(planner, planner->board), query, NULL),
             ast_unary(writer->arena, NODE_OPPONENT, name));
}

ConditionWriter *condition_writer_new(Arena *arena, Planner *planner)
{
    ConditionWriter *writer = ARENA_NEW(arena, ConditionWriter);
    *writer = (ConditionWriter){arena, planner, planner->graph,
                                .glossary = {.arena = arena, .game = planner->game}};
    glossary_add_program(&writer->glossary, planner->program);
    writer->square = glossary_new_name(&writer->glossary, 0, "sq");
    writer->direction = glossary_new_name(&writer->glossary, 0, "dir");
    for (int i = 0; i < LETTERS; i++)
        writer->letters[i] =
            glossary_new_name(&writer->glossary, 0, arena_format(arena, "%c", 'a' + i));
    const Domain *domain = planner->domain;
    for (int i = 0; i < planner->game->goal_count; i++)
        if (!planner->game->gains[i] && !domain->draw && !domain->won)
            add_query_names(writer, domain->goals[i]);
    for (int i = 0; i < domain->query_count; i++)
        add_query_names(writer, domain->queries[i]);
    return writer;
}

const Node *condition_syntax(ConditionWriter *writer, Expr *condition, Node *queries)
{
    writer->queries = queries;
    writer->next_letter = 0;
    Node *steps = ast_node(writer->arena, NODE_LIST);
    ExprList conjuncts = expr_parts(writer->graph, OP_AND, condition);
    for (int i = 0; i < conjuncts.count; i++)
        ast_append(writer->arena, steps,
                   ast_unary(writer->arena, NODE_HOLDS, condition_of(writer, conjuncts.items[i])));
    return steps;
}
