/* A line plays the window's moves from the first that it needs, with each condition as a `holds` on
 * its board. What it asks of one slot goes into that move's pattern. */
#include "compiler/motif/motif_text.h"

#include "compiler/front/ast_build.h"
#include "compiler/motif/condition_text.h"

/* What a line asks of one slot of one move. */
typedef struct {
    const SharedSlot *slot;
    const char *variable; /* NULL if no `holds` uses it */
    bool restricted;
    Bits values;
} SlotUse;

typedef struct {
    int count;
    SlotUse *slots;
    unsigned actions; /* a bit for each that is allowed */
} MoveUse;

typedef struct {
    Arena *arena;
    const InventedTerms *terms;
    const Domain *domain;
    MoveUse moves[WINDOW_MOVES];
    int first_move;
} LineText;

static SlotUse *use_of(LineText *t, const Operand *operand)
{
    MoveUse *move = &t->moves[operand->move];
    for (int i = 0; i < move->count; i++)
        if (move->slots[i].slot == operand->slot)
            return &move->slots[i];
    SlotUse use = {operand->slot, .values = game_values(&t->domain->game, operand->slot->sort)};
    ARENA_PUSH(t->arena, move->slots, move->count, use);
    return &move->slots[move->count - 1];
}

static const Node *slot_name(void *context, const Operand *operand)
{
    LineText *t = context;
    const char *name =
        arena_format(t->arena, "%.50s_%d", operand->slot->name, operand->move - t->first_move + 1);
    return ast_name(t->arena, use_of(t, operand)->variable =
                                  term_definitions_variable(t->terms->definitions, name));
}

/* Returns false unless the condition is one that a pattern can state. */
static bool add_to_pattern(LineText *t, const MotifCondition *c)
{
    if (c->kind == CONDITION_ACTION)
        t->moves[c->board - 1].actions &= 1U << c->number;
    bool of_slot = c->kind == CONDITION_VALUE && c->a->slot;
    if (of_slot) {
        SlotUse *use = use_of(t, c->a);
        use->restricted = true;
        for (int i = 0; i < BITS_WORDS; i++)
            use->values.word[i] &= c->negated ? ~c->values->word[i] : c->values->word[i];
    }
    return c->kind == CONDITION_ACTION || of_slot;
}

static const Node *slot_text(const LineText *t, const SlotUse *use)
{
    Arena *arena = t->arena;
    const Node *name = use->variable ? ast_name(arena, use->variable) : NULL;
    const Node *values =
        use->restricted ? ast_constants(arena, t->domain, use->slot->sort, &use->values) : NULL;
    return ast_slot(arena, use->slot->name,
                    name && values ? ast_binary(arena, NODE_IN, name, values)
                    : name         ? name
                                   : values);
}

/* Slots come in the order that the rules declare. */
static const Node *pattern_text(const LineText *t, const MoveUse *move)
{
    const Game *game = &t->domain->game;
    Node *pattern =
        __builtin_popcount(move->actions) == 1
            ? ast_named(t->arena, NODE_PATTERN, game->actions[__builtin_ctz(move->actions)].name)
            : ast_node(t->arena, NODE_PATTERN);
    for (int position = 0; position < SLOT_MAX; position++)
        for (int i = 0; i < move->count; i++) {
            const int *index = move->slots[i].slot->index;
            while (*index < 0)
                index++;
            if (*index == position)
                ast_append(t->arena, pattern, slot_text(t, &move->slots[i]));
        }
    return pattern;
}

/* The `holds` steps for the position so many plies after a board. */
static Node *holds_steps(LineText *t, ConditionText *text, const Motif *motif,
                         const Conjunction *line, int board, int ahead)
{
    Node *steps = ast_node(t->arena, NODE_LIST);
    for (int i = 0; i < line->count; i++) {
        const MotifCondition *c = &motif->conditions[line->conditions[i]];
        if (condition_earliest_board(c) == board && c->ahead == ahead && !add_to_pattern(t, c))
            ast_append(t->arena, steps,
                       ast_unary(t->arena, NODE_HOLDS, condition_text(text, c, board)));
    }
    return steps;
}

static void append_all(Arena *arena, Node *concept, const Node *steps)
{
    NODE_EACH (step, steps)
        ast_append(arena, concept, step);
}

/* Adds the steps that follow the window. */
static void add_ending(LineText *t, ConditionText *text, const Motif *motif,
                       const Conjunction *line, Node *concept)
{
    Arena *arena = t->arena;
    for (int ahead = 1, played = 0; ahead <= AHEAD_MAX; ahead++) {
        const Node *steps = holds_steps(t, text, motif, line, LAST_BOARD, ahead);
        for (; steps->count > 0 && played < ahead; played++)
            ast_append(arena, concept,
                       ast_unary(arena, NODE_PLAYED, ast_node(arena, NODE_PATTERN)));
        append_all(arena, concept, steps);
    }
    const Node *steps = holds_steps(t, text, motif, line, LAST_BOARD, LINE_END);
    if (steps->count > 0) {
        ast_append(arena, concept, ast_node(arena, NODE_LATER));
        ast_append(arena, concept, ast_unary(arena, NODE_HOLDS, ast_name(arena, "ended")));
        append_all(arena, concept, steps);
    }
}

static void add_line(Arena *arena, const Motif *motif, const Conjunction *line, Node *concept)
{
    const Domain *domain = motif->terms->program->domain;
    LineText t = {arena, motif->terms, domain, .first_move = motif->root};
    ConditionText text = {arena, motif->terms, slot_name, .context = &t};
    for (int i = 0; i < line->count; i++) {
        int first = condition_first_move(&motif->conditions[line->conditions[i]]);
        t.first_move = first < t.first_move ? first : t.first_move;
    }
    for (int move = 0; move < WINDOW_MOVES; move++)
        t.moves[move].actions = (1U << domain->game.action_count) - 1;
    Node *holds[LAST_BOARD + 1];
    for (int board = 0; board <= LAST_BOARD; board++)
        holds[board] = holds_steps(&t, &text, motif, line, board, 0);
    if (t.first_move < motif->root)
        ast_append(
            arena, concept,
            ast_binary(arena, NODE_BACK, ast_number(arena, motif->root - t.first_move), NULL));
    for (int board = t.first_move; board <= LAST_BOARD; board++) {
        append_all(arena, concept, holds[board]);
        if (board < LAST_BOARD)
            ast_append(arena, concept,
                       ast_unary(arena, NODE_PLAYED, pattern_text(&t, &t.moves[board])));
    }
    add_ending(&t, &text, motif, line, concept);
}

const Node *motif_text(Arena *arena, const Motif *motif)
{
    Node *concept = ast_named(arena, NODE_CONCEPT, motif->name);
    for (int i = 0; i < motif->rule->count; i++) {
        if (i > 0)
            ast_append(arena, concept, ast_node(arena, NODE_NEXT_LINE));
        add_line(arena, motif, &motif->rule->lines[i], concept);
    }
    return concept;
}
