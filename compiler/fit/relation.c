#include "compiler/fit/glossary.h"

#include "compiler/front/ast_build.h"
#include "compiler/front/bounds.h"
#include "compiler/front/measure.h"
#include "runtime/memory.h"

#include <stdlib.h>

enum { NOWHERE = -1 };

Offset relation_offset(const Game *game, int index)
{
    int width = 2 * game->files - 1;
    return (Offset){index % width - (game->files - 1), index / width - (game->ranks - 1)};
}

Meaning relation_meaning(const Game *game, const uint16_t *offsets, int count)
{
    size_t area = (size_t)game->files * (size_t)game->ranks;
    uint8_t *pairs = memory_new(area, area);
    for (int i = 0; i < count; i++) {
        Offset offset = relation_offset(game, offsets[i]);
        BITS_EACH (a, &game->squares) {
            int b = game_offset(game, a, offset.files, offset.ranks);
            if (b != NOWHERE)
                pairs[(size_t)a * area + (size_t)b] = 1;
        }
    }
    Meaning meaning = glossary_meaning(game, MEANING_RELATION, pairs);
    free(pairs);
    return meaning;
}

static int step(const Game *game, int square, int direction, int sign)
{
    const Direction *vector = &game->directions[direction];
    return square == NOWHERE
               ? NOWHERE
               : game_offset(game, square, sign * vector->files, sign * vector->ranks);
}

typedef struct {
    int length;
    int directions[SQUARE_MAX];
} DirectionPath;

/* A breadth-first search back from `to`, so that the path can be read off forwards. */
static bool find_path(const Game *game, int from, int to, DirectionPath *path)
{
    int onward[SQUARE_MAX] = {0}, queue[SQUARE_MAX] = {to}, count = 1;
    Bits seen = {0};
    bits_add(&seen, to);
    for (int i = 0; i < count; i++)
        for (int direction = 0; direction < game->direction_count; direction++) {
            int before = step(game, queue[i], direction, -1);
            if (before != NOWHERE && !bits_has(&seen, before)) {
                bits_add(&seen, before);
                onward[queue[count++] = before] = direction;
            }
        }
    path->length = 0;
    for (int square = from; bits_has(&seen, from) && square != to;
         square = step(game, square, onward[square], 1))
        path->directions[path->length++] = onward[square];
    return path->length > 0;
}

static void add_starts(const Game *game, const DirectionPath *path, Bits *starts)
{
    BITS_EACH (start, &game->squares) {
        int square = start;
        for (int i = 0; i < path->length; i++)
            square = step(game, square, path->directions[i], 1);
        if (square != NOWHERE)
            bits_add(starts, start);
    }
}

static const Node *path_arrows(Arena *arena, const Game *game, const DirectionPath *path,
                               const char *from, const char *to)
{
    const Node *arrows = ast_name(arena, from);
    for (int i = 0; i < path->length; i++) {
        const char *square = i + 1 < path->length ? arena_format(arena, "via%d", i + 1) : to;
        arrows = ast_arrow(arena, arrows, NODE_STEP,
                           ast_name(arena, game->directions[path->directions[i]].name),
                           ast_name(arena, square));
    }
    return arrows;
}

/* A disjunction of enough paths that from every square one of them stays on the board. NULL if some
 * square has no path. */
static const Node *paths_condition(Arena *arena, const Game *game, Offset offset, const char *from,
                                   const char *to)
{
    const Node *paths = NULL;
    Bits covered = {0};
    BITS_EACH (start, &game->squares) {
        int end = game_offset(game, start, offset.files, offset.ranks);
        DirectionPath path;
        if (end == NOWHERE || bits_has(&covered, start))
            continue;
        if (!find_path(game, start, end, &path))
            return NULL;
        add_starts(game, &path, &covered);
        paths =
            ast_or(arena, paths, ast_on_new_line(arena, path_arrows(arena, game, &path, from, to)));
    }
    return paths;
}

static const Node *differs_by(Arena *arena, const char *axis, int amount)
{
    const Node *a = AST_CALL(arena, axis, ast_name(arena, "a"));
    const Node *b = AST_CALL(arena, axis, ast_name(arena, "b"));
    return ast_compare(arena, ast_binary(arena, NODE_SUBTRACT, b, a), "=",
                       ast_number(arena, amount));
}

static const Node *offset_condition(Arena *arena, const Game *game, Offset offset)
{
    const Node *paths = paths_condition(arena, game, offset, "a", "b");
    if (!paths)
        paths = paths_condition(arena, game, (Offset){-offset.files, -offset.ranks}, "b", "a");
    return paths ? paths
                 : ast_and(arena, differs_by(arena, "file", offset.files),
                           differs_by(arena, "rank", offset.ranks));
}

const Node *relation_head(Arena *arena, const char *name)
{
    return AST_CALL(arena, name, ast_name(arena, "a"), ast_name(arena, "b"));
}

const char *relation_compass(Offset offset)
{
    static const char *const names[3][3] = {{"south_west", "south", "south_east"},
                                            {"west", "", "east"},
                                            {"north_west", "north", "north_east"}};
    return names[1 + (offset.ranks > 0) - (offset.ranks < 0)]
                [1 + (offset.files > 0) - (offset.files < 0)];
}

static const char *suggest_name(Arena *arena, Offset offset)
{
    int files = abs(offset.files), ranks = abs(offset.ranks), far = files > ranks ? files : ranks;
    if (!files || !ranks || files == ranks)
        return arena_format(arena, "%s_%d_square%s", relation_compass(offset), far,
                            far > 1 ? "s" : "");
    return arena_format(arena, "%s_%d_%s_%d", relation_compass((Offset){0, offset.ranks}), ranks,
                        relation_compass((Offset){offset.files, 0}), files);
}

const char *relation_name(Glossary *glossary, int offset)
{
    Meaning meaning = relation_meaning(glossary->game, &(uint16_t){(uint16_t)offset}, 1);
    const char *name = glossary_find(glossary, meaning);
    if (name)
        return name;
    Arena *arena = glossary->arena;
    Offset vector = relation_offset(glossary->game, offset);
    name = glossary_new_name(glossary, meaning, suggest_name(arena, vector));
    ast_append(arena, glossary->definitions,
               ast_define(arena, NODE_QUERY, relation_head(arena, name),
                          offset_condition(arena, glossary->game, vector)));
    return name;
}

typedef struct {
    const Game *game;
    int squares[VARIABLE_MAX]; /* of the variables of one query; the first two are given */
    bool *failed;              /* set on meeting anything but steps and measures */
} RelationCheck;

static bool relates(const Game *game, const Query *query, int a, int b, bool *failed);

static bool give_up(const RelationCheck *check)
{
    *check->failed = true;
    return false;
}

static int square_of(const RelationCheck *check, Term term)
{
    return term.variable ? check->squares[term.variable->index] : term.value;
}

/* If the target is an unbound variable, the step binds it. */
static bool takes_step(RelationCheck *check, const Formula *formula)
{
    if (formula->direction.variable || square_of(check, formula->a) == NOWHERE)
        return give_up(check);
    int reached = step(check->game, square_of(check, formula->a), formula->direction.value, 1);
    if (square_of(check, formula->b) == NOWHERE)
        check->squares[formula->b.variable->index] = reached;
    return reached != NOWHERE && reached == square_of(check, formula->b);
}

/* Only a chain of steps may have variables of its own, so none needs a search. */
static bool holds(RelationCheck *check, const Formula *formula, bool in_chain)
{
    if (formula->kind == FORMULA_STEP)
        return takes_step(check, formula);
    if (formula->kind == FORMULA_AND || (formula->kind == FORMULA_OR && !in_chain)) {
        for (int i = 0; i < formula->count; i++)
            if (holds(check, formula->parts[i], in_chain) == (formula->kind == FORMULA_OR))
                return formula->kind == FORMULA_OR;
        return formula->kind == FORMULA_AND;
    }
    if (in_chain)
        return give_up(check);
    if (formula->kind == FORMULA_EXISTS) {
        for (int i = 0; i < formula->count; i++)
            check->squares[formula->variables[i]->index] = NOWHERE;
        return holds(check, formula->body, true);
    }
    if (formula->kind == FORMULA_CALL && formula->count == 2 &&
        formula->arguments[0].sort == SORT_SQUARE && formula->arguments[1].sort == SORT_SQUARE)
        return relates(check->game, formula->query, square_of(check, formula->arguments[0]),
                       square_of(check, formula->arguments[1]), check->failed);
    if (formula->kind == FORMULA_SAME && measure_is_measure(formula->left) &&
        measure_is_measure(formula->right))
        return measure_value(check->game, formula->left, check->squares) ==
               measure_value(check->game, formula->right, check->squares);
    return give_up(check);
}

static bool relates(const Game *game, const Query *query, int a, int b, bool *failed)
{
    return holds(&(RelationCheck){game, {a, b}, failed}, query->body, false);
}

const uint8_t *relation_of_query(Arena *arena, const Game *game, const Query *query)
{
    int area = game->files * game->ranks;
    uint8_t *pairs = ARENA_ARRAY(arena, uint8_t, area * area);
    bool failed = false;
    BITS_EACH (a, &game->squares)
        BITS_EACH (b, &game->squares)
            pairs[a * area + b] = !failed && relates(game, query, a, b, &failed);
    return failed ? NULL : pairs;
}
