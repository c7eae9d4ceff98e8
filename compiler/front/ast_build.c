#include "compiler/front/ast_build.h"

#include "runtime/notation/notation.h"

#include <inttypes.h>
#include <string.h>

Node *ast_name(Arena *arena, const char *text)
{
    return ast_new(arena, (Node){NODE_NAME, .text = text});
}

Node *ast_string(Arena *arena, const char *text)
{
    return ast_new(arena, (Node){NODE_STRING, .text = text});
}

Node *ast_number(Arena *arena, int64_t value)
{
    const char *text = arena_format(arena, "%" PRId64, value);
    return ast_new(arena, (Node){NODE_NUMBER, .text = text, .value = (int)value});
}

Node *ast_comment(Arena *arena, const char *line)
{
    return ast_new(arena, (Node){NODE_COMMENT, .text = line});
}

Node *ast_node(Arena *arena, NodeKind kind)
{
    return ast_new(arena, (Node){.kind = kind});
}

Node *ast_named(Arena *arena, NodeKind kind, const char *name)
{
    return ast_new(arena, (Node){kind, .name = name ? ast_name(arena, name) : NULL});
}

Node *ast_unary(Arena *arena, NodeKind kind, const Node *body)
{
    return ast_new(arena, (Node){kind, .body = body});
}

Node *ast_binary(Arena *arena, NodeKind kind, const Node *left, const Node *right)
{
    return ast_new(arena, (Node){kind, .left = left, .right = right});
}

Node *ast_call(Arena *arena, const char *name, const Node *const *arguments, size_t count)
{
    Node *call = ast_named(arena, NODE_CALL, name);
    for (size_t i = 0; i < count; i++)
        if (arguments[i])
            ast_append(arena, call, arguments[i]);
    return call->count > 0 ? call : ast_name(arena, name);
}

Node *ast_compare(Arena *arena, const Node *left, const char *sign, const Node *right)
{
    return ast_new(arena, (Node){NODE_COMPARE, .text = sign, .left = left, .right = right});
}

Node *ast_count(Arena *arena, const char *variable, const Node *condition)
{
    return ast_new(arena, (Node){NODE_COUNT, .name = ast_name(arena, "count"),
                                 .left = ast_name(arena, variable), .body = condition});
}

Node *ast_at(Arena *arena, NodeKind owner, const char *piece, const Node *square)
{
    const Node *occupant = ast_unary(arena, owner, piece ? ast_name(arena, piece) : NULL);
    return ast_binary(arena, NODE_AT, occupant, square);
}

Node *ast_arrow(Arena *arena, const Node *from, NodeKind kind, const Node *direction,
                const Node *to)
{
    bool extends = from->kind == NODE_ARROWS;
    Node *chain = ast_binary(arena, NODE_ARROWS, extends ? from->left : from, NULL);
    for (int i = 0; extends && i < from->count; i++)
        ast_append(arena, chain, from->items[i]);
    ast_append(arena, chain, ast_binary(arena, kind, direction, to));
    return chain;
}

const Node *ast_on_new_line(Arena *arena, const Node *operand)
{
    Node *copy = operand ? ast_new(arena, *operand) : NULL;
    if (copy)
        copy->starts_line = true;
    return copy;
}

static void append_flattened(Arena *arena, Node *list, const Node *operand)
{
    if (operand->kind != list->kind) {
        ast_append(arena, list, operand);
        return;
    }
    for (int i = 0; i < operand->count; i++) {
        const Node *item = operand->items[i];
        ast_append(arena, list,
                   i == 0 && operand->starts_line ? ast_on_new_line(arena, item) : item);
    }
}

static const Node *join(Arena *arena, NodeKind kind, const Node *left, const Node *right)
{
    if (!left || !right)
        return left ? left : right;
    Node *list = ast_node(arena, kind);
    append_flattened(arena, list, left);
    append_flattened(arena, list, right);
    return list;
}

const Node *ast_and(Arena *arena, const Node *left, const Node *right)
{
    return join(arena, NODE_AND, left, right);
}

const Node *ast_or(Arena *arena, const Node *left, const Node *right)
{
    return join(arena, NODE_OR, left, right);
}

Node *ast_define(Arena *arena, NodeKind kind, const Node *head, const Node *body)
{
    Node *parameters = kind == NODE_SET || kind == NODE_REGION ? NULL : ast_node(arena, NODE_LIST);
    for (int i = 0; parameters && i < head->count; i++)
        ast_append(arena, parameters, ast_named(arena, NODE_PAIR, head->items[i]->text));
    const Node *name = head->kind == NODE_CALL ? head->name : head;
    return ast_new(arena, (Node){kind, .name = name, .left = parameters, .body = body});
}

Node *ast_slot(Arena *arena, const char *name, const Node *value)
{
    return ast_new(arena, (Node){NODE_PAIR, .name = ast_name(arena, name), .body = value});
}

/* Sets of constants */

static const Node *constant(Arena *arena, const Game *game, Sort sort, int value)
{
    return ast_name(arena,
                    notation_name_in_rules(game, sort, value, arena_alloc(arena, sizeof(Name))));
}

/* One of the game's named sets, or the complement of one of its regions; or NULL. */
static const Node *as_named_set(Arena *arena, const Domain *domain, Sort sort, const Bits *values)
{
    Bits others = game_values(&domain->game, sort);
    BITS_EACH (value, values)
        words_remove(others.word, value);
    for (const NamedSet *set = domain->sets; set < domain->sets + domain->set_count; set++) {
        if (!set->of_game || set->sort != sort)
            continue;
        if (memcmp(&set->members, values, sizeof *values) == 0)
            return ast_name(arena, set->name);
        if (sort == SORT_SQUARE && memcmp(&set->members, &others, sizeof others) == 0)
            return ast_binary(arena, NODE_EXCEPT, ast_name(arena, "board"),
                              ast_name(arena, set->name));
    }
    return NULL;
}

/* The files or ranks from `low` to `high`, counted from 0. */
typedef struct {
    int low, high;
} Band;

static Band band_including(Band band, int at)
{
    return (Band){at < band.low ? at : band.low, at > band.high ? at : band.high};
}

static bool band_has(Band band, int at)
{
    return band.low <= at && at <= band.high;
}

static bool fills_rectangle(const Game *game, const Bits *squares, Band files, Band ranks)
{
    BITS_EACH (square, &game->squares)
        if (band_has(files, square % game->files) && band_has(ranks, square / game->files) &&
            !bits_has(squares, square))
            return false;
    return true;
}

static const Node *coordinate(Arena *arena, NodeKind axis, int index)
{
    return axis == NODE_RANKS ? ast_number(arena, index + 1)
                              : ast_name(arena, arena_format(arena, "%c", 'a' + index));
}

static const Node *band_range(Arena *arena, NodeKind axis, Band band)
{
    return ast_binary(arena, axis, coordinate(arena, axis, band.low),
                      band.low < band.high ? coordinate(arena, axis, band.high) : NULL);
}

/* NULL unless the squares form a rectangle. */
static const Node *as_rectangle(Arena *arena, const Game *game, const Bits *squares)
{
    Band files = {game->files, 0}, ranks = {game->ranks, 0};
    BITS_EACH (square, squares) {
        files = band_including(files, square % game->files);
        ranks = band_including(ranks, square / game->files);
    }
    if (fills_rectangle(game, squares, (Band){0, game->files}, ranks))
        return band_range(arena, NODE_RANKS, ranks);
    if (fills_rectangle(game, squares, files, (Band){0, game->ranks}))
        return band_range(arena, NODE_FILES, files);
    if (!fills_rectangle(game, squares, files, ranks))
        return NULL;
    return ast_binary(arena, NODE_ONLY, band_range(arena, NODE_RANKS, ranks),
                      band_range(arena, NODE_FILES, files));
}

const Node *ast_constants(Arena *arena, const Domain *domain, Sort sort, const Bits *values)
{
    const Game *game = &domain->game;
    if (bits_count(values) == 1)
        return constant(arena, game, sort, bits_next(values, 0));
    const Node *set = as_named_set(arena, domain, sort, values);
    if (!set && sort == SORT_SQUARE)
        set = as_rectangle(arena, game, values);
    if (set)
        return set;
    Node *members = ast_node(arena, NODE_UNION);
    BITS_EACH (value, values)
        ast_append(arena, members, constant(arena, game, sort, value));
    return members;
}
