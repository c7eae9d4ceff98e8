#include "compiler/learn/fact.h"

#include <string.h>

ProofPath *path_open(Arena *arena, const Game *game, RulesSource rules, RulesSource terms)
{
    ProofPath *path = ARENA_NEW(arena, ProofPath);
    *path = (ProofPath){game, rules, terms, .side = 0};
    for (int sort = 0; sort < SORTS; sort++) {
        Bits values = game_values(game, (Sort)sort);
        BITS_EACH (value, &values)
            for (int side = 0; side < 2; side++)
                path->seen[side][sort][value] =
                    (uint16_t)game_seen_by(game, side, (Sort)sort, value);
    }
    return path;
}

void path_begin(ProofPath *path, const Word *root)
{
    state_copy(path->game, path->states[0], root);
    path->side = state_side(path->game, root);
    path->last = NULL;
}

void path_play(ProofPath *path, int ply, const Move *move)
{
    path->moves[ply] = move;
    rules_current(path->rules)->apply(path->states[ply - 1], move, path->states[ply]);
    path->last = NULL;
}

static int value_of(const ProofPath *path, SlotRef cell)
{
    return path->moves[cell.ply]->slot[cell.slot];
}

static bool is_term(const Fact *fact)
{
    return fact->kind == FACT_AT_LEAST || fact->kind == FACT_AT_MOST;
}

static bool shares_term(const Fact *a, const Fact *b)
{
    return is_term(a) && is_term(b) && a->index == b->index && a->ply == b->ply &&
           memcmp(a->refs, b->refs, sizeof a->refs) == 0;
}

int64_t fact_measure(const Fact *fact, ProofPath *path)
{
    if (!path->last || !shares_term(fact, path->last)) {
        uint16_t values[TERM_PARAMETER_MAX] = {0};
        for (int i = 0; i < fact->ref_count; i++)
            values[i] = (uint16_t)value_of(path, fact->refs[i]);
        path->value =
            rules_current(path->terms)->term(path->states[fact->ply], fact->index, values);
        path->last = fact;
    }
    return path->value;
}

static bool is_among(const Fact *fact, const ProofPath *path, Sort sort, int value)
{
    return bits_has(fact->values, path->seen[path->side][sort][value]);
}

static bool answer_fits(const Fact *fact, const ProofPath *path, const Move *answer)
{
    if (fact->slot < 0)
        return true;
    int value = answer->slot[fact->slot];
    if (fact->ref_count > 0)
        return value == value_of(path, fact->refs[0]);
    return is_among(fact, path, path->game->notes[fact->index].slots[fact->slot].sort, value);
}

static bool has_answer(const Fact *fact, ProofPath *path)
{
    const Fact *last = path->last;
    if (!last || last->kind != FACT_NOTE || last->index != fact->index || last->ply != fact->ply)
        moves_answers(&path->answers, rules_current(path->rules), path->states[fact->ply],
                      fact->index);
    path->last = fact;
    for (int i = 0; i < path->answers.count; i++)
        if (answer_fits(fact, path, &path->answers.items[i]))
            return true;
    return false;
}

static bool meets_condition(const Fact *fact, const ProofPath *path)
{
    const MotifCondition *condition = fact->condition;
    const Operand *operands[] = {condition->a, condition->b, condition->c};
    const Word *state = path->states[fact->ply];
    int values[3] = {0};
    for (int i = 0, given = 0; i < 3 && operands[i]; i++) {
        values[i] = operands[i]->slot
                        ? value_of(path, fact->refs[given++])
                        : operand_square(path->game, operands[i], state, condition->board);
        if (values[i] < 0)
            return false;
    }
    return condition_holds(path->invented, condition, state, path->side, values);
}

bool fact_holds(const Fact *fact, ProofPath *path)
{
    const SlotRef *refs = fact->refs;
    switch (fact->kind) {
    case FACT_AMONG: {
        const Signature *action = &path->game->actions[path->moves[refs->ply]->action];
        return is_among(fact, path, action->slots[refs->slot].sort, value_of(path, *refs));
    }
    case FACT_SAME:
        return value_of(path, refs[0]) == value_of(path, refs[1]);
    case FACT_DIFFER:
        return value_of(path, refs[0]) != value_of(path, refs[1]);
    case FACT_NOTE:
        return has_answer(fact, path);
    case FACT_INVENTED:
        return meets_condition(fact, path);
    case FACT_AT_LEAST:
        return fact_measure(fact, path) >= fact->bound;
    default:
        return fact_measure(fact, path) <= fact->bound;
    }
}

bool fact_equal_but_for_ply(const Fact *a, const Fact *b)
{
    if (a->kind != b->kind || a->index != b->index || a->slot != b->slot || a->bound != b->bound ||
        a->ref_count != b->ref_count || a->values != b->values || a->condition != b->condition)
        return false;
    for (int i = 0; i < a->ref_count; i++)
        if (a->refs[i].slot != b->refs[i].slot ||
            a->refs[i].ply - a->ply != b->refs[i].ply - b->ply)
            return false;
    return true;
}

typedef struct {
    Arena *arena;
    ProofPath *path;
    const LineSkeleton *skeleton;
    Facts facts;
} Pruning;

static const ProofTree *prune(const Pruning *pruning, int ply, const ProofTree *tree)
{
    for (int i = 0; i < pruning->facts.count; i++)
        if (pruning->facts.items[i].ply == ply &&
            !fact_holds(&pruning->facts.items[i], pruning->path))
            return NULL;
    ProofTree *copy = proof_tree_copy(pruning->arena, tree);
    for (int i = 0; i < copy->moves.count; i++) {
        ProofBranch *branch = &copy->moves.items[i];
        bool taken = skeleton_allows(pruning->skeleton, ply + 1, branch);
        if (taken)
            path_play(pruning->path, ply + 1, &branch->move);
        branch->next = taken ? prune(pruning, ply + 1, branch->next) : NULL;
    }
    return copy;
}

const ProofTree *fact_prune(Arena *arena, ProofPath *path, const LineSkeleton *skeleton,
                            Facts facts, const Word *root, const ProofTree *tree)
{
    path_begin(path, root);
    return prune(&(Pruning){arena, path, skeleton, facts}, 0, tree);
}
