#include "compiler/fit/relation.h"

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
    Meaning meaning = glossary_meaning(game, SENSE_RELATION, pairs);
    free(pairs);
    return meaning;
}

static int step(const Game *game, int square, int direction, int sign)
{
    const Direction *way = &game->directions[direction];
    return square == NOWHERE ? NOWHERE
                             : game_offset(game, square, sign * way->files, sign * way->ranks);
}

typedef struct {
    int length;
    int directions[SQUARE_MAX];
} Path;

/* A breadth-first search back from `to`, so that the path can be read off forwards. */
static bool find_path(const Game *game, int from, int to, Path *path)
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

static void add_starts(const Game *game, const Path *path, Bits *starts)
{
    BITS_EACH (start, &game->squares) {
        int square = start;
        for (int i = 0; i < path->length; i++)
            square = step(game, square, path->directions[i], 1);
        if (square != NOWHERE)
            bits_add(starts, start);
    }
}

/* As many paths as it takes for one to stay on the board from every square. NULL if some has none.
 */
static const char *spell_paths(Arena *arena, const Game *game, Offset offset, const char *from,
                               const char *to)
{
    const char *text = "";
    Bits served = {0};
    BITS_EACH (start, &game->squares) {
        int end = game_offset(game, start, offset.files, offset.ranks);
        Path path;
        if (end == NOWHERE || bits_has(&served, start))
            continue;
        if (!find_path(game, start, end, &path))
            return NULL;
        add_starts(game, &path, &served);
        text = arena_format(arena, "%s%s%s", text, *text ? "\n      or " : "", from);
        for (int i = 0; i < path.length; i++)
            text =
                arena_format(arena, "%s -%s-> %s", text, game->directions[path.directions[i]].name,
                             i + 1 < path.length ? arena_format(arena, "via%d", i + 1) : to);
    }
    return text;
}

static const char *spell(Arena *arena, const Game *game, Offset offset)
{
    const char *text = spell_paths(arena, game, offset, "a", "b");
    if (!text)
        text = spell_paths(arena, game, (Offset){-offset.files, -offset.ranks}, "b", "a");
    return text ? text
                : arena_format(arena, "file(b) - file(a) = %d, rank(b) - rank(a) = %d",
                               offset.files, offset.ranks);
}

const char *relation_compass(Offset offset)
{
    static const char *const names[3][3] = {{"south_west", "south", "south_east"},
                                            {"west", "", "east"},
                                            {"north_west", "north", "north_east"}};
    return names[1 + (offset.ranks > 0) - (offset.ranks < 0)]
                [1 + (offset.files > 0) - (offset.files < 0)];
}

static const char *suggest(Arena *arena, Offset offset)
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
    Offset way = relation_offset(glossary->game, offset);
    name = glossary_coin(glossary, meaning, suggest(glossary->arena, way));
    fprintf(glossary->definitions, "query %s(a, b)\n    when %s\n", name,
            spell(glossary->arena, glossary->game, way));
    return name;
}

typedef struct {
    const Game *game;
    int squares[VARIABLE_MAX]; /* of the variables of one query; the first two are given */
    bool *failed;              /* it has met something other than steps and measures */
} Walk;

static bool relates(const Game *game, const Query *query, int a, int b, bool *failed);

static bool give_up(const Walk *walk)
{
    *walk->failed = true;
    return false;
}

static int square_of(const Walk *walk, Term term)
{
    return term.variable ? walk->squares[term.variable->index] : term.value;
}

/* A step gives its square to a variable that has none yet. */
static bool takes_step(Walk *walk, const Formula *formula)
{
    if (formula->direction.variable || square_of(walk, formula->a) == NOWHERE)
        return give_up(walk);
    int reached = step(walk->game, square_of(walk, formula->a), formula->direction.value, 1);
    if (square_of(walk, formula->b) == NOWHERE)
        walk->squares[formula->b.variable->index] = reached;
    return reached != NOWHERE && reached == square_of(walk, formula->b);
}

/* Only a chain of steps may have variables of its own, so none needs a search. */
static bool holds(Walk *walk, const Formula *formula, bool in_chain)
{
    if (formula->kind == FORMULA_STEP)
        return takes_step(walk, formula);
    if (formula->kind == FORMULA_AND || (formula->kind == FORMULA_OR && !in_chain)) {
        for (int i = 0; i < formula->count; i++)
            if (holds(walk, formula->parts[i], in_chain) == (formula->kind == FORMULA_OR))
                return formula->kind == FORMULA_OR;
        return formula->kind == FORMULA_AND;
    }
    if (in_chain)
        return give_up(walk);
    if (formula->kind == FORMULA_EXISTS) {
        for (int i = 0; i < formula->count; i++)
            walk->squares[formula->variables[i]->index] = NOWHERE;
        return holds(walk, formula->body, true);
    }
    if (formula->kind == FORMULA_CALL && formula->count == 2 &&
        formula->arguments[0].sort == SORT_SQUARE && formula->arguments[1].sort == SORT_SQUARE)
        return relates(walk->game, formula->query, square_of(walk, formula->arguments[0]),
                       square_of(walk, formula->arguments[1]), walk->failed);
    if (formula->kind == FORMULA_SAME && measure_is_measure(formula->left) &&
        measure_is_measure(formula->right))
        return measure_value(walk->game, formula->left, walk->squares) ==
               measure_value(walk->game, formula->right, walk->squares);
    return give_up(walk);
}

static bool relates(const Game *game, const Query *query, int a, int b, bool *failed)
{
    return holds(&(Walk){game, {a, b}, failed}, query->body, false);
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
