/* Emits loops and branches. A fold and the folds nested in it share one accumulator, and a function
 * that asks whether anything holds returns as soon as something does. */
#include "compiler/codegen/emitter.h"

/* The local that combines a fold's values. If it has no name, the function returns `verdict` at the
 * first true value. */
typedef struct {
    Fold fold;
    const char *name;
    const char *verdict;
} Accumulator;

static void accumulate(Emitter *emitter, Expr *value, Accumulator into);

static const char *format_part(Emitter *emitter, const char *name, bool wide, int index)
{
    return wide ? C_TEXT(emitter->c, "%s.word[%d]", name, index) : name;
}

static const char *emit_part(Emitter *emitter, Expr *value, int index)
{
    if (value->op == OP_TUPLE && !emitter_bound(emitter, value))
        return emit_value(emitter, value->operands[index]);
    return value->type == TYPE_TUPLE ? format_part(emitter, emit_named(emitter, value), true, index)
                                     : emit_value(emitter, value);
}

/* A wide value is assigned with `=` or `|=`. */
static void assign(Emitter *emitter, const char *name, const char *assignment, Expr *value)
{
    const Game *game = emitter->graph->game;
    if (value->type != TYPE_TUPLE || (emitter->packs && *assignment == '=')) {
        emitter_assign(emitter, name, assignment, emit_value(emitter, value));
    } else if (emitter->packs) {
        emitter_assign(emitter, name, "=",
                       C_TEXT(emitter->c, "@wyl_unite%d(%s, %s)", set_bits(game), name,
                              emit_value(emitter, value)));
    } else {
        for (int i = 0; i < game->set_words; i++) {
            const char *part = emit_part(emitter, value, i);
            emitter_assign(emitter, format_part(emitter, name, true, i), assignment, part);
        }
    }
}

static const char *declare_zero(Emitter *emitter, const Expr *value, const char *stem)
{
    return emitter_declare(emitter, value, stem,
                           value->type == TYPE_TUPLE  ? "{{0}}"
                           : value->type == TYPE_BOOL ? "false"
                                                      : "0");
}

/* Opens blocks in which the first `count` conditions hold, and returns how many. */
static int open_tests(Emitter *emitter, Expr *const *conditions, int count)
{
    int blocks = 0;
    for (int i = 0; i < count; blocks++) {
        int end = i + 1;
        while (end < count && emit_is_cheap(emitter, conditions[i]) && conditions[end]->cost < 4)
            end++;
        Expr *test =
            expr_in_order(emitter->graph, OP_AND, (ExprList){(Expr **)conditions + i, end - i});
        emitter_if(emitter, emit_test(emitter, test));
        i = end;
    }
    return blocks;
}

static int open_test(Emitter *emitter, Expr *condition)
{
    if (condition->op == OP_AND && !emitter_bound(emitter, condition))
        return open_tests(emitter, condition->operands, condition->count);
    return open_tests(emitter, &condition, 1);
}

static bool is_lazy(const Expr *expr, int operand)
{
    if (expr->op == OP_FOLD || expr->op == OP_FIXPOINT)
        return operand != 1;
    if (expr->op == OP_FOR)
        return operand == 0 || operand == 3;
    if (expr->op == OP_SERIES)
        return expr->number == FOLD_FIRST && operand > 0;
    return operand > 0 && (expr->op == OP_AND || expr->op == OP_OR || expr->op == OP_IF);
}

/* Computes the loop invariants that every iteration needs, unless size matters most. */
static void hoist(Emitter *emitter, ExprMap *seen, Expr *expr, const Expr *variable)
{
    if (emitter->file->header.small || expr->count == 0 || map_get(seen, expr) ||
        emitter_bound(emitter, expr))
        return;
    map_put(emitter->graph, seen, expr, expr);
    if (!expr_depends(expr, variable) && expr->op != OP_TUPLE && !has_effect(expr)) {
        emit_named(emitter, expr);
        return;
    }
    for (int i = 0; i < expr->count; i++)
        if (!is_lazy(expr, i))
            hoist(emitter, seen, expr->operands[i], variable);
}

/* Binds a loop's variable. A loop inside another over the same variable must not see its values. */
static void bind_variable(Emitter *emitter, Expr *variable, const char *name)
{
    bool shadows = emitter_bound(emitter, variable);
    for (LocalBinding *outer = emitter->newest; shadows && outer; outer = outer->older)
        if (expr_depends(outer->expr, variable))
            emitter_bind(emitter, outer->expr, NULL);
    emitter_bind(emitter, variable, name);
}

static bool stops_early(Accumulator into)
{
    return into.name && (into.fold == FOLD_ANY || into.fold == FOLD_FIRST);
}

/* Opens the loop that these folds share, and returns the number of blocks opened. */
static int open_loop(Emitter *emitter, ExprList folds, Accumulator into)
{
    Arena *arena = emitter->graph->arena;
    Expr *variable = folds.items[0]->operands[0];
    Expr *set = folds.items[0]->operands[1];
    bool wide = set->type == TYPE_TUPLE;
    bool used = false;
    ExprMap seen = {0};
    for (int i = 0; i < folds.count; i++) {
        used |= expr_depends(folds.items[i]->operands[2], variable);
        hoist(emitter, &seen, folds.items[i]->operands[2], variable);
    }
    const char *members = wide ? emit_named(emitter, set) : emit_value(emitter, set);
    const char *until_found = stops_early(into) ? arena_format(arena, " && !%s", into.name) : "";
    if (!emitter->file->has_host && !*until_found && used) {
        const char *name = emitter_fresh_name(emitter, variable->name);
        emitter_add(emitter,
                    (Statement){STATEMENT_LOOP, C_TEXT(emitter->c, "%s, %s", name, members),
                                .name = wide ? C_TEXT(emitter->c, "@WYL_EACH%d",
                                                      set_bits(emitter->graph->game))
                                             : "@WYL_EACH"});
        bind_variable(emitter, variable, name);
        return 1;
    }
    const char *base = "";
    if (wide) {
        const char *word = emitter_fresh_name(emitter, "word");
        emitter_for(emitter, C_TEXT(emitter->c, "int %s = 0; %s < %d; %s++", word, word,
                                    emitter->graph->game->set_words, word));
        members = arena_format(arena, "%s.word[%s]", members, word);
        base = arena_format(arena, "%d * %s + ", WORD_BITS, word);
    }
    const char *rest = emitter_fresh_name(emitter, "rest");
    emitter_for(emitter, C_TEXT(emitter->c, "uint64_t %s = %s; %s%s; %s &= %s - 1", rest, members,
                                rest, until_found, rest, rest));
    if (used) {
        const char *name = emitter_fresh_name(emitter, variable->name);
        emitter_add(emitter, (Statement){STATEMENT_DECLARE,
                                         C_TEXT(emitter->c, "%s@WYL_LOWEST(%s)", base, rest), name,
                                         .type = "int64_t "});
        bind_variable(emitter, variable, name);
    }
    return 1 + wide;
}

static Expr *unbound_union(const Emitter *emitter, Expr *value)
{
    Expr *inner = value->op == OP_NAMED ? value->operands[0] : value;
    bool is_union = inner->op == OP_FOLD && inner->number == FOLD_UNION && inner->type == TYPE_WORD;
    return is_union && !emitter_bound(emitter, inner) ? inner : NULL;
}

/* Loop fusion: computes in one loop the values of a LET that are unions over the set of `like`. */
static void emit_fused(Emitter *emitter, const Expr *let, const Expr *like)
{
    ExprList folds = {0};
    const char **names = ARENA_ARRAY(emitter->graph->arena, const char *, let->count);
    for (int i = 1; i < let->count; i++) {
        Expr *fold = unbound_union(emitter, let->operands[i]);
        if (fold && fold->operands[0] == like->operands[0] &&
            fold->operands[1] == like->operands[1] && !list_has(folds, fold)) {
            names[folds.count] = declare_zero(emitter, fold, let->operands[i]->name);
            list_push(emitter->graph, &folds, fold);
        }
    }
    int blocks = open_loop(emitter, folds, (Accumulator){.fold = FOLD_UNION});
    for (int i = 0; i < folds.count; i++)
        accumulate(emitter, folds.items[i]->operands[2],
                   (Accumulator){FOLD_UNION, .name = names[i]});
    emitter_close(emitter, blocks);
    for (int i = 0; i < folds.count; i++)
        emitter_bind(emitter, folds.items[i], names[i]);
}

/* Computes a LET's values, and returns its body. */
static Expr *enter_let(Emitter *emitter, const Expr *let)
{
    for (int i = 1; i < let->count; i++) {
        Expr *fold = unbound_union(emitter, let->operands[i]);
        if (fold)
            emit_fused(emitter, let, fold);
        emit_named(emitter, let->operands[i]);
    }
    return let->operands[0];
}

static void accumulate_value(Emitter *emitter, Expr *value, Accumulator into)
{
    if (into.fold == FOLD_MAX) {
        const char *name = emit_named(emitter, value);
        emitter_assign(emitter, into.name, "=",
                       C_TEXT(emitter->c, "(%1$s > %2$s) ? %1$s : %2$s", name, into.name));
    } else if (into.name) {
        assign(emitter, into.name,
               into.fold == FOLD_SUM     ? "+="
               : into.fold == FOLD_UNION ? "|="
                                         : "=",
               value);
    } else {
        bool tests = value != emitter->graph->yes;
        if (tests)
            emitter_if(emitter, emit_test(emitter, value));
        emitter_return(emitter, into.verdict);
        emitter_close(emitter, tests);
    }
}

static void accumulate_each(Emitter *emitter, const Expr *series, Accumulator into)
{
    for (int i = 0; i < series->count; i++) {
        bool tests = i > 0 && stops_early(into);
        if (tests)
            emitter_if(emitter, C_TEXT(emitter->c, "!%s", into.name));
        accumulate(emitter, series->operands[i], into);
        emitter_close(emitter, tests);
    }
}

static bool is_zero(const Expr *value)
{
    for (int i = 0; value->op == OP_TUPLE && i < value->count; i++)
        if (!is_zero(value->operands[i]))
            return false;
    return value->op == OP_TUPLE || expr_is_constant(value, 0);
}

static void accumulate_branches(Emitter *emitter, const Expr *choice, Accumulator into)
{
    bool has_else = !is_zero(choice->operands[2]);
    int blocks = has_else ? open_tests(emitter, choice->operands, 1)
                          : open_test(emitter, choice->operands[0]);
    accumulate(emitter, choice->operands[1], into);
    if (has_else) {
        emitter_else(emitter);
        accumulate(emitter, choice->operands[2], into);
    }
    emitter_close(emitter, blocks);
}

/* The cost of a call covers the function's outer loops, so only inner ones spend the budget. */
static void accumulate_loop(Emitter *emitter, Expr *fold, Accumulator into)
{
    enum { FREE_LOOPS = 2 };
    int blocks = open_loop(emitter, EXPR_LIST(fold), into);
    if (++emitter->loop_depth > FREE_LOOPS)
        emitter_spend(emitter, 1);
    accumulate(emitter, fold->operands[2], into);
    emitter->loop_depth--;
    emitter_close(emitter, blocks);
}

static void accumulate_by_parts(Emitter *emitter, Expr *value, Accumulator into)
{
    Op op = value->op;
    if (op == OP_FOLD && value->number == into.fold) {
        accumulate_loop(emitter, value, into);
    } else if (op == OP_OR || (op == OP_SERIES && value->number == into.fold)) {
        accumulate_each(emitter, value, into);
    } else if (op == OP_AND) {
        int blocks = open_tests(emitter, value->operands, value->count - 1);
        accumulate(emitter, value->operands[value->count - 1], into);
        emitter_close(emitter, blocks);
    } else if (op == OP_IF) {
        accumulate_branches(emitter, value, into);
    } else if (op == OP_LET) {
        accumulate(emitter, enter_let(emitter, value), into);
    } else {
        accumulate_value(emitter, value, into);
    }
}

static void accumulate(Emitter *emitter, Expr *value, Accumulator into)
{
    if (is_zero(value))
        return;
    if (emit_is_cheap(emitter, value))
        accumulate_value(emitter, value, into);
    else
        accumulate_by_parts(emitter, value, into);
}

static void emit_append_move(Emitter *emitter, const Expr *emit)
{
    const char *list = emit_value(emitter, emit->operands[0]);
    emitter_if(emitter, C_TEXT(emitter->c, "%1$s->count < %1$s->capacity", list));
    const char *move = emitter_fresh_name(emitter, "move");
    Arena *arena = emitter->graph->arena;
    emitter_line(emitter, "@wyl_move *%s = %s->moves + %s->count", move, list, list);
    for (int i = 1; i < 3 + SLOT_MAX; i++) {
        Expr *value = i < emit->count ? emit->operands[i] : NULL;
        bool is_set = value && (value->type == TYPE_WORD || value->type == TYPE_TUPLE);
        for (int j = 0; is_set && j < emitter->graph->game->set_words; j++)
            emitter_line(emitter, "%s->set[%d] = %s", move, j, emit_part(emitter, value, j));
        const char *member = i == 1   ? "action"
                             : i == 2 ? "clause"
                                      : arena_format(arena, "slot[%d]", i - 3);
        const char *text = value && !is_set ? emit_value(emitter, value) : "0";
        emitter_line(emitter, "%s->%s = %s", move, member, text);
    }
    emitter_close(emitter, 1);
    if (!emitter->file->has_host) {
        emitter_line(emitter, "%s->count++", list);
        return;
    }
    emitter_if(emitter,
               C_TEXT(emitter->c, "++%s->count > %d && wyl_overflow", list, MOVE_COUNT_MAX));
    emitter_line(emitter, "wyl_overflow()");
    emitter_close(emitter, 1);
}

static const char *emit_fixpoint(Emitter *emitter, const Expr *settle)
{
    Expr *variable = settle->operands[0];
    bool wide = settle->type == TYPE_TUPLE;
    hoist(emitter, &(ExprMap){0}, settle->operands[2], variable);
    const char *name = declare_zero(emitter, settle, variable->name);
    assign(emitter, name, "=", settle->operands[1]);
    const char *changed = emitter_fresh_name(emitter, "changed");
    emitter_for(emitter, C_TEXT(emitter->c, "uint64_t %s = 1; %s;", changed, changed));
    bind_variable(emitter, variable, name);
    const char *grown = emit_named(emitter, settle->operands[2]);
    for (int i = 0; i < (wide ? emitter->graph->game->set_words : 1); i++) {
        const char *part = format_part(emitter, name, wide, i);
        const char *next = format_part(emitter, grown, wide, i);
        emitter_assign(emitter, changed, i ? "|=" : "=", C_TEXT(emitter->c, "%s ^ %s", part, next));
        emitter_assign(emitter, part, "=", next);
    }
    emitter_close(emitter, 1);
    return name;
}

static const char *emit_for(Emitter *emitter, const Expr *loop)
{
    const char *first = emit_value(emitter, loop->operands[1]);
    const char *last = emit_named(emitter, loop->operands[2]);
    const char *result = declare_zero(emitter, loop, "verdict");
    const char *name = emitter_fresh_name(emitter, loop->operands[0]->name);
    emitter_for(emitter, C_TEXT(emitter->c, "int64_t %1$s = %2$s; %1$s <= %3$s && !%4$s; %1$s++",
                                name, first, last, result));
    bind_variable(emitter, loop->operands[0], name);
    emitter_spend(emitter, 1);
    accumulate(emitter, loop->operands[3], (Accumulator){FOLD_FIRST, .name = result});
    emitter_close(emitter, 1);
    return result;
}

static const char *emit_batch(Emitter *emitter, const Expr *batch)
{
    const char *block = emitter_fresh_name(emitter, "batch");
    emitter_line(emitter, "@game_block %s", block);
    emitter_line(emitter, "%s.used = 0", block);
    emitter_bind(emitter, batch->operands[0], C_TEXT(emitter->c, "&%s", block));
    const char *found = emit_named(emitter, batch->operands[1]);
    const char *name = emitter_fresh_name(emitter, "found");
    emitter_line(emitter, "%s = %s %s @private_%s_flush(&%s%s)",
                 emitter_declarator(emitter, batch->type, name), found,
                 batch->type == TYPE_BOOL ? "||" : "+", batch->function->name, block,
                 budget_argument(batch->function));
    return name;
}

const char *emit_statements(Emitter *emitter, Expr *value, const char *stem)
{
    if (value->op == OP_EMIT) {
        emit_append_move(emitter, value);
        return "1";
    }
    if (value->op == OP_STORE) {
        emit_state_into(emitter, value->operands[1], emit_value(emitter, value->operands[0]));
        return emit_value(emitter, value->operands[2]);
    }
    if (value->op == OP_FOR)
        return emitter_bind(emitter, value, emit_for(emitter, value));
    if (value->op == OP_BATCH)
        return emitter_bind(emitter, value, emit_batch(emitter, value));
    if (value->op == OP_FIXPOINT)
        return emitter_bind(emitter, value, emit_fixpoint(emitter, value));
    bool folds = value->op == OP_FOLD || value->op == OP_SERIES;
    Fold fold = folds                                                   ? (Fold)value->number
                : value->type == TYPE_BOOL                              ? FOLD_ANY
                : value->type == TYPE_WORD || value->type == TYPE_TUPLE ? FOLD_UNION
                                                                        : FOLD_SUM;
    const char *name = declare_zero(emitter, value, stem);
    accumulate_by_parts(emitter, value, (Accumulator){fold, .name = name});
    return emitter_bind(emitter, value, name);
}

static void emit_result_state(Emitter *emitter, Expr *state)
{
    if (state->op == OP_IF) {
        open_tests(emitter, state->operands, 1);
        emit_result_state(emitter, state->operands[1]);
        emitter_else(emitter);
        emit_result_state(emitter, state->operands[2]);
        emitter_close(emitter, 1);
    } else {
        emit_state_into(emitter, state, "next");
    }
}

/* Returns as soon as a conjunct fails, or an alternative of the last one holds. */
static void emit_result_truth(Emitter *emitter, Expr *body)
{
    while (body->op == OP_LET)
        body = enter_let(emitter, body);
    ExprList conjuncts = expr_parts(emitter->graph, OP_AND, body);
    Expr *last = conjuncts.items[conjuncts.count - 1];
    int negated = conjuncts.count - (last->op != OP_NOT);
    for (int i = 0; i < negated; i++) {
        Expr *part = conjuncts.items[i];
        accumulate(emitter,
                   part->op == OP_NOT ? part->operands[0]
                                      : EXPR_NODE(emitter->graph, OP_NOT, TYPE_BOOL, 0, part),
                   (Accumulator){FOLD_ANY, .verdict = "false"});
    }
    if (last->op != OP_NOT)
        accumulate(emitter, last, (Accumulator){FOLD_ANY, .verdict = "true"});
    emitter_return(emitter, last->op == OP_NOT ? "true" : "false");
}

void emit_body(Emitter *emitter)
{
    const Function *function = emitter->function;
    Expr *body = function->body;
    if (body->type == TYPE_STATE) {
        emit_result_state(emitter, body);
    } else if (function->is_simd && !function->is_helper && body->type == TYPE_TUPLE) {
        for (int i = 0; i < body->count; i++)
            emitter_line(emitter, "passed[%d] |= @WYL_WHICH(%s) << i", i,
                         emit_value(emitter, body->operands[i]));
    } else if (emitter->function->is_simd && function->result == TYPE_BOOL) {
        emitter_return(emitter, C_TEXT(emitter->c, "@WYL_WHICH(%s)", emit_named(emitter, body)));
    } else if (body->type == TYPE_BOOL &&
               (body->heavy || (body->op == OP_AND && !emit_is_cheap(emitter, body)))) {
        emit_result_truth(emitter, body);
    } else {
        emitter_return(emitter,
                       (function->result == TYPE_BOOL ? emit_test : emit_value)(emitter, body));
    }
}
