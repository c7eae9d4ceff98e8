/* The graph, hash-consing, and lists and maps of nodes. */
#include "compiler/ir/expr.h"

#include "compiler/ir/analysis.h"
#include "runtime/protected_call.h"

#include <assert.h>
#include <string.h>

/* WORK_LIMIT is about a second of planning. Chess needs a thousandth of it. */
enum { WORK_LIMIT = 8 * 1000 * 1000, NODE_LIMIT = 1000 * 1000, EXPECTED_NODES = 8192 };

#define IR_OP_INFO(op, name, operands, stages, ...) {name, operands, IR_##stages, __VA_ARGS__},
const OpInfo op_info[OP_COUNT] = {IR_OPS(IR_OP_INFO)};

void graph_open(Graph *graph, Arena *arena, const Game *game, jmp_buf *too_large)
{
    *graph = (Graph){.arena = arena, .game = game, .too_large = too_large};
    graph->work_left = WORK_LIMIT;
    graph->square_count = bits_count(&game->squares);
    hash_table_reserve(arena, &graph->nodes, EXPECTED_NODES);
    graph->contents = ((Contents)1 << (2 * game->piece_count - 1)) - 1;
    graph->vector_count = game->direction_count;
    for (int i = 0; i < game->direction_count; i++)
        graph->vectors[i] = (Vector){game->directions[i].files, game->directions[i].ranks};

    graph->state = expr_variable(graph, TYPE_STATE, "p");
    graph->yes = expr_constant(graph, TYPE_BOOL, 1);
    graph->no = expr_constant(graph, TYPE_BOOL, 0);
    graph->everywhere = expr_constant_set(graph, TYPE_SET, &game->squares);
    graph->nowhere = expr_constant_set(graph, TYPE_SET, &(Bits){0});
}

_Noreturn void graph_give_up(Graph *graph)
{
    longjmp(*graph->too_large, 1);
}

void graph_spend(Graph *graph, int work)
{
    enum { POLL_WORK = 1 << 14 };
    bool cancelled = graph->work_left % POLL_WORK < work && task_cancelled();
    graph->work_left -= work;
    if (cancelled || graph->work_left < 0 || graph->node_count > NODE_LIMIT)
        graph_give_up(graph);
}

static inline uint64_t hash_of(const Expr *expr)
{
    uint64_t hash = hash_mix((uint64_t)expr->op << 8 | expr->type, (uint64_t)expr->number << 16);
    hash = hash_mix(hash, (uint64_t)expr->number >> 48 ^ (uintptr_t)expr->table);
    for (int i = 0; i < expr->count; i++)
        hash = hash_mix(hash, (uint64_t)expr->operands[i]->id);
    for (int i = 0; expr->bits && i < BITS_WORDS; i++)
        hash = hash_mix(hash, expr->bits->word[i]);
    return hash;
}

static inline bool same_node(const void *node, const void *wanted)
{
    const Expr *a = node, *b = wanted;
    if (a->op != b->op || a->type != b->type || a->number != b->number || a->count != b->count ||
        a->function != b->function || a->table != b->table)
        return false;
    for (int i = 0; i < a->count; i++)
        if (a->operands[i] != b->operands[i])
            return false;
    return a->bits && b->bits ? memcmp(a->bits, b->bits, sizeof(Bits)) == 0 : a->bits == b->bits;
}

const Expr *graph_find(const Graph *graph, const Expr *shape)
{
    return hash_table_find(&graph->nodes, hash_of(shape), same_node, shape);
}

Expr *expr_intern(Graph *graph, Expr shape)
{
    assert(op_info[shape.op].operands < 0 || op_info[shape.op].operands == shape.count);
    graph_spend(graph, 1);
    uint64_t hash = hash_of(&shape);
    Expr *known = hash_table_probe(&graph->nodes, hash, same_node, &shape)->value;
    if (known)
        return known;

    Expr *expr = ARENA_NEW(graph->arena, Expr);
    memcpy(expr, &shape, offsetof(Expr, id));
    expr->operands = arena_copy(graph->arena, shape.operands, sizeof(Expr *) * (size_t)shape.count);
    if (shape.bits)
        expr->bits = arena_copy(graph->arena, shape.bits, sizeof(Bits));
    expr->id = graph->node_count++;
    analysis_derive(graph, expr);
    hash_table_add(graph->arena, &graph->nodes, hash, expr);
    return expr;
}

Expr *expr_node(Graph *graph, Op op, Type type, int64_t number, int count, Expr *const *operands)
{
    return expr_intern(
        graph,
        (Expr){.op = op, .type = type, .number = number, .count = count, .operands = operands});
}

static Expr *fresh_variable(Graph *graph, Expr shape)
{
    shape.op = OP_VARIABLE;
    shape.number = graph->node_count;
    return expr_intern(graph, shape);
}

Expr *expr_variable(Graph *graph, Type type, const char *name)
{
    return fresh_variable(graph, (Expr){.type = type, .name = name});
}

Expr *expr_variable_within(Graph *graph, const char *name, Expr *domain)
{
    Type type = domain->type == TYPE_SET      ? TYPE_SQUARE
                : domain->type == TYPE_PIECES ? TYPE_PIECE
                                              : TYPE_DIRECTION;
    return fresh_variable(graph, (Expr){.type = type, .name = name, .domain = domain});
}

Expr *expr_constant(Graph *graph, Type type, int64_t number)
{
    return expr_node(graph, OP_CONSTANT, type, number, 0, NULL);
}

Expr *expr_constant_set(Graph *graph, Type type, const Bits *members)
{
    return expr_intern(graph, (Expr){.op = OP_CONSTANT, .type = type, .bits = members});
}

bool expr_depends(const Expr *expr, const Expr *variable)
{
    for (int i = 0; i < expr->free_count; i++)
        if (expr->free[i] == variable)
            return true;
    return false;
}

static bool search(Graph *graph, Expr *expr, const Expr *part)
{
    if (expr == part)
        return true;
    if (expr->id < part->id || expr->search == graph->searches) /* an operand has a lower id */
        return false;
    expr->search = graph->searches;
    graph_spend(graph, 1);
    for (int i = 0; i < expr->count; i++)
        if (search(graph, expr->operands[i], part))
            return true;
    return false;
}

bool expr_contains(Graph *graph, Expr *expr, const Expr *part)
{
    graph->searches++;
    return search(graph, expr, part);
}

static void find_all(Graph *graph, Expr *expr, Op op, ExprList *found)
{
    if (expr->search == graph->searches)
        return;
    expr->search = graph->searches;
    if (expr->op == op)
        list_push(graph, found, expr);
    for (int i = 0; i < expr->count; i++)
        find_all(graph, expr->operands[i], op, found);
}

ExprList expr_find_all(Graph *graph, Expr *expr, Op op)
{
    ExprList found = {0};
    graph->searches++;
    find_all(graph, expr, op, &found);
    return found;
}

void list_push(Graph *graph, ExprList *list, Expr *expr)
{
    ARENA_PUSH(graph->arena, list->items, list->count, expr);
}

bool list_has(ExprList list, const Expr *expr)
{
    for (int i = 0; i < list.count; i++)
        if (list.items[i] == expr)
            return true;
    return false;
}

ExprList expr_parts(Graph *graph, Op op, Expr *expr)
{
    if (expr->op == op)
        return (ExprList){(Expr **)expr->operands, expr->count};
    return (ExprList){arena_copy(graph->arena, &expr, sizeof(Expr *)), 1};
}

const char map_null = 0;

void map_put(Graph *graph, ExprMap *map, const Expr *key, void *value)
{
    graph_spend(graph, 1);
    if (2 * map->count >= map->capacity) /* quadruple it: rehashing is most of the cost of a map */
        hash_table_reserve(graph->arena, map, 2 * map->capacity);
    hash_table_set(graph->arena, map, (uint64_t)key->id, value ? value : (void *)&map_null);
}

bool map_visit(Graph *graph, ExprMap *visited, Expr *expr)
{
    if (map_get(visited, expr))
        return false;
    map_put(graph, visited, expr, expr);
    return true;
}
