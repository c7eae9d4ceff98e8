/* Loops and branches. A fold and all that is nested in it add to one local, and a function that
 * asks whether anything holds returns as soon as something does. */
#include "compiler/codegen/writer.h"

/* Where a fold's values go. With no name, a true one is returned. */
typedef struct {
    Fold fold;
    const char *name;
} Sink;

static void pour(Writer *writer, Expr *value, Sink sink);

static const char *format_part(Writer *writer, const char *name, bool wide, int index)
{
    return wide ? arena_format(writer->graph->arena, "%s[%d]", name, index) : name;
}

static const char *write_part(Writer *writer, Expr *value, int index)
{
    if (value->op == OP_TUPLE && !writer_bound(writer, value))
        return write_value(writer, value->operands[index]);
    return format_part(writer, write_value(writer, value), value->type == TYPE_TUPLE, index);
}

static void assign(Writer *writer, const char *name, const char *operator, Expr * value)
{
    bool wide = value->type == TYPE_TUPLE;
    for (int i = 0; i < (wide ? writer->graph->game->set_words : 1); i++) {
        const char *part = write_part(writer, value, i);
        writer_line(writer, "%s %s %s;", format_part(writer, name, wide, i), operator, part);
    }
}

static const char *declare_zero(Writer *writer, Type type, const char *stem)
{
    const char *name = writer_fresh_name(writer, stem);
    const char *zero = type == TYPE_TUPLE ? "{0}" : type == TYPE_BOOL ? "false" : "0";
    writer_line(writer, "%s = %s;", writer_declarator(writer, type, name), zero);
    return name;
}

/* Opens blocks in which the first `count` conditions hold, and returns how many. */
static int open_tests(Writer *writer, Expr *const *conditions, int count)
{
    int blocks = 0;
    for (int i = 0; i < count; blocks++) {
        int end = i + 1;
        while (end < count && write_is_cheap(writer, conditions[i]) && conditions[end]->cost < 4)
            end++;
        Expr *test =
            expr_in_order(writer->graph, OP_AND, (ExprList){(Expr **)conditions + i, end - i});
        writer_open(writer, "if (%s)", write_value(writer, test));
        i = end;
    }
    return blocks;
}

static int open_test(Writer *writer, Expr *condition)
{
    if (condition->op == OP_AND && !writer_bound(writer, condition))
        return open_tests(writer, condition->operands, condition->count);
    return open_tests(writer, &condition, 1);
}

static bool is_lazy(const Expr *expr, int operand)
{
    if (expr->op == OP_FOLD || expr->op == OP_SETTLE)
        return operand != 1;
    if (expr->op == OP_SERIES)
        return expr->number == FOLD_FIRST && operand > 0;
    return operand > 0 && (expr->op == OP_AND || expr->op == OP_OR || expr->op == OP_IF);
}

static bool has_effect(const Expr *expr)
{
    for (int i = 0; i < expr->free_count; i++)
        if (expr->free[i]->type == TYPE_LIST || expr->free[i]->type == TYPE_BATCH ||
            expr->free[i]->type == TYPE_RESULT)
            return true;
    return false;
}

/* Computes what every trip of a loop needs and the variable does not change. */
static void hoist(Writer *writer, ExprMap *seen, Expr *expr, const Expr *variable)
{
    if (expr->count == 0 || map_get(seen, expr) || writer_bound(writer, expr))
        return;
    map_put(writer->graph, seen, expr, expr);
    if (!expr_depends(expr, variable) && expr->op != OP_TUPLE && !has_effect(expr)) {
        write_named(writer, expr);
        return;
    }
    for (int i = 0; i < expr->count; i++)
        if (!is_lazy(expr, i))
            hoist(writer, seen, expr->operands[i], variable);
}

/* Binds a loop's variable. A loop inside another over the same variable must not see its values. */
static void bind_variable(Writer *writer, Expr *variable, const char *name)
{
    bool shadows = writer_bound(writer, variable);
    for (Binding *outer = writer->newest; shadows && outer; outer = outer->older)
        if (expr_depends(outer->expr, variable))
            writer_bind(writer, outer->expr, NULL);
    writer_bind(writer, variable, name);
}

static bool stops_early(Sink sink)
{
    return sink.name && (sink.fold == FOLD_ANY || sink.fold == FOLD_FIRST);
}

/* Opens the loop that these folds share, and returns how many blocks that is. */
static int open_loop(Writer *writer, ExprList folds, Sink sink)
{
    Arena *arena = writer->graph->arena;
    Expr *variable = folds.items[0]->operands[0];
    Expr *set = folds.items[0]->operands[1];
    bool wide = set->type == TYPE_TUPLE;
    bool used = false;
    ExprMap seen = {0};
    for (int i = 0; i < folds.count; i++) {
        used |= expr_depends(folds.items[i]->operands[2], variable);
        hoist(writer, &seen, folds.items[i]->operands[2], variable);
    }
    const char *members = write_value(writer, set);
    const char *go_on = stops_early(sink) ? arena_format(arena, " && !%s", sink.name) : "";
    const char *base = "";
    if (wide) {
        const char *word = writer_fresh_name(writer, "word");
        writer_open(writer, "for (int %s = 0; %s < %d; %s++)", word, word,
                    writer->graph->game->set_words, word);
        members = arena_format(arena, "%s[%s]", members, word);
        base = arena_format(arena, "%d * %s + ", WORD_BITS, word);
    }
    const char *rest = writer_fresh_name(writer, "rest");
    writer_open(writer, "for (uint64_t %s = %s; %s%s; %s &= %s - 1)", rest, members, rest, go_on,
                rest, rest);
    const char *name = writer_fresh_name(writer, variable->name);
    if (used)
        writer_line(writer, "int64_t %s = %s%sLOWEST(%s);", name, base, writer->names->macro, rest);
    bind_variable(writer, variable, name);
    return 1 + wide;
}

static Expr *union_under(const Writer *writer, Expr *value)
{
    Expr *inner = value->op == OP_NAMED ? value->operands[0] : value;
    bool is_one = inner->op == OP_FOLD && inner->number == FOLD_UNION && inner->type == TYPE_WORD;
    return is_one && !writer_bound(writer, inner) ? inner : NULL;
}

/* Computes those of a LET's values that are unions over the same squares as `like`, in one loop. */
static void write_fused(Writer *writer, const Expr *let, const Expr *like)
{
    ExprList folds = {0};
    const char **names = ARENA_ARRAY(writer->graph->arena, const char *, let->count);
    for (int i = 1; i < let->count; i++) {
        Expr *fold = union_under(writer, let->operands[i]);
        if (fold && fold->operands[0] == like->operands[0] &&
            fold->operands[1] == like->operands[1] && !list_has(folds, fold)) {
            names[folds.count] = declare_zero(writer, TYPE_WORD, let->operands[i]->name);
            list_push(writer->graph, &folds, fold);
        }
    }
    int blocks = open_loop(writer, folds, (Sink){.fold = FOLD_UNION});
    for (int i = 0; i < folds.count; i++)
        pour(writer, folds.items[i]->operands[2], (Sink){FOLD_UNION, names[i]});
    writer_close(writer, blocks);
    for (int i = 0; i < folds.count; i++)
        writer_bind(writer, folds.items[i], names[i]);
}

/* Computes a LET's values, and gives its body. */
static Expr *enter_let(Writer *writer, const Expr *let)
{
    for (int i = 1; i < let->count; i++) {
        Expr *fold = union_under(writer, let->operands[i]);
        if (fold)
            write_fused(writer, let, fold);
        write_named(writer, let->operands[i]);
    }
    return let->operands[0];
}

static void pour_value(Writer *writer, Expr *value, Sink sink)
{
    if (sink.fold == FOLD_MAX) {
        const char *name = write_named(writer, value);
        writer_line(writer, "%s = %s > %s ? %s : %s;", sink.name, name, sink.name, name, sink.name);
    } else if (sink.name) {
        assign(writer, sink.name,
               sink.fold == FOLD_SUM     ? "+="
               : sink.fold == FOLD_UNION ? "|="
                                         : "=",
               value);
    } else if (value == writer->graph->yes) {
        writer_line(writer, "return true;");
    } else {
        writer_line(writer, "if (%s)", write_value(writer, value));
        writer_line(writer, "    return true;");
    }
}

static void pour_each(Writer *writer, const Expr *series, Sink sink)
{
    for (int i = 0; i < series->count; i++) {
        bool tests = i > 0 && stops_early(sink);
        if (tests)
            writer_open(writer, "if (!%s)", sink.name);
        pour(writer, series->operands[i], sink);
        writer_close(writer, tests);
    }
}

static bool is_nothing(const Expr *value)
{
    for (int i = 0; value->op == OP_TUPLE && i < value->count; i++)
        if (!is_nothing(value->operands[i]))
            return false;
    return value->op == OP_TUPLE || expr_is_constant(value, 0);
}

static void pour_branches(Writer *writer, const Expr *choice, Sink sink)
{
    bool has_else = !is_nothing(choice->operands[2]);
    int blocks =
        has_else ? open_tests(writer, choice->operands, 1) : open_test(writer, choice->operands[0]);
    pour(writer, choice->operands[1], sink);
    if (has_else) {
        writer_else(writer);
        pour(writer, choice->operands[2], sink);
    }
    writer_close(writer, blocks);
}

/* The outer loops of a function are paid for by its call. */
static void pour_loop(Writer *writer, Expr *fold, Sink sink)
{
    enum { FREE_LOOPS = 2 };
    int blocks = open_loop(writer, EXPR_LIST(fold), sink);
    if (++writer->loop_depth > FREE_LOOPS)
        writer_spend(writer, 1);
    pour(writer, fold->operands[2], sink);
    writer->loop_depth--;
    writer_close(writer, blocks);
}

static void pour_apart(Writer *writer, Expr *value, Sink sink)
{
    Op op = value->op;
    if (op == OP_FOLD && value->number == sink.fold) {
        pour_loop(writer, value, sink);
    } else if (op == OP_OR || (op == OP_SERIES && value->number == sink.fold)) {
        pour_each(writer, value, sink);
    } else if (op == OP_AND) {
        int blocks = open_tests(writer, value->operands, value->count - 1);
        pour(writer, value->operands[value->count - 1], sink);
        writer_close(writer, blocks);
    } else if (op == OP_IF) {
        pour_branches(writer, value, sink);
    } else if (op == OP_LET) {
        pour(writer, enter_let(writer, value), sink);
    } else {
        pour_value(writer, value, sink);
    }
}

static void pour(Writer *writer, Expr *value, Sink sink)
{
    if (is_nothing(value))
        return;
    if (write_is_cheap(writer, value))
        pour_value(writer, value, sink);
    else
        pour_apart(writer, value, sink);
}

static void write_emit(Writer *writer, const Expr *emit)
{
    const char *list = write_value(writer, emit->operands[0]);
    writer_open(writer, "if (%s->count < %s->room)", list, list);
    const char *move = writer_fresh_name(writer, "move");
    Arena *arena = writer->graph->arena;
    writer_line(writer, "%smove *%s = %s->moves + %s->count;", writer->names->prefix, move, list,
                list);
    for (int i = 1; i < 3 + SLOT_MAX; i++) {
        Expr *value = i < emit->count ? emit->operands[i] : NULL;
        bool is_set = value && (value->type == TYPE_WORD || value->type == TYPE_TUPLE);
        if (is_set)
            assign(writer,
                   arena_format(arena, value->type == TYPE_WORD ? "%s->set[0]" : "%s->set", move),
                   "=", value);
        const char *member = i == 1   ? "action"
                             : i == 2 ? "clause"
                                      : arena_format(arena, "slot[%d]", i - 3);
        const char *text = value && !is_set ? write_value(writer, value) : "0";
        writer_line(writer, "%s->%s = %s;", move, member, text);
    }
    writer_close(writer, 1);
    writer_line(writer, "if (++%s->count > %d && wyl_overflow)", list, MOVE_COUNT_MAX);
    writer_line(writer, "    wyl_overflow();");
}

static const char *write_settle(Writer *writer, const Expr *settle)
{
    Expr *variable = settle->operands[0];
    bool wide = settle->type == TYPE_TUPLE;
    hoist(writer, &(ExprMap){0}, settle->operands[2], variable);
    const char *name = declare_zero(writer, settle->type, variable->name);
    assign(writer, name, "=", settle->operands[1]);
    const char *changed = writer_fresh_name(writer, "changed");
    writer_open(writer, "for (uint64_t %s = 1; %s;)", changed, changed);
    bind_variable(writer, variable, name);
    const char *grown = write_named(writer, settle->operands[2]);
    for (int i = 0; i < (wide ? writer->graph->game->set_words : 1); i++) {
        const char *part = format_part(writer, name, wide, i);
        const char *next = format_part(writer, grown, wide, i);
        writer_line(writer, "%s %s %s ^ %s;", changed, i ? "|=" : "=", part, next);
        writer_line(writer, "%s = %s;", part, next);
    }
    writer_close(writer, 1);
    return name;
}

static const char *write_batch(Writer *writer, const Expr *batch)
{
    const Names *names = writer->names;
    const char *block = writer_fresh_name(writer, "batch");
    writer_line(writer, "%sblock %s;", names->game, block);
    writer_line(writer, "%s.used = 0;", block);
    writer_bind(writer, batch->operands[0], arena_format(writer->graph->arena, "&%s", block));
    const char *found = write_named(writer, batch->operands[1]);
    const char *name = writer_fresh_name(writer, "found");
    writer_line(writer, "%s = %s %s %s%s_flush(&%s%s);",
                writer_declarator(writer, batch->type, name), found,
                batch->type == TYPE_BOOL ? "||" : "+", names->inner, batch->function->name, block,
                names_budget(function_takes_budget(batch->function)));
    return name;
}

const char *write_statements(Writer *writer, Expr *value, const char *stem)
{
    if (value->op == OP_EMIT) {
        write_emit(writer, value);
        return "1";
    }
    if (value->op == OP_STORE) {
        write_state_into(writer, value->operands[1], write_value(writer, value->operands[0]));
        return write_value(writer, value->operands[2]);
    }
    if (value->op == OP_BATCH)
        return writer_bind(writer, value, write_batch(writer, value));
    if (value->op == OP_SETTLE)
        return writer_bind(writer, value, write_settle(writer, value));
    bool folds = value->op == OP_FOLD || value->op == OP_SERIES;
    Fold fold = folds                                                   ? (Fold)value->number
                : value->type == TYPE_BOOL                              ? FOLD_ANY
                : value->type == TYPE_WORD || value->type == TYPE_TUPLE ? FOLD_UNION
                                                                        : FOLD_SUM;
    const char *name = declare_zero(writer, value->type, stem);
    pour_apart(writer, value, (Sink){fold, name});
    return writer_bind(writer, value, name);
}

static void write_result_state(Writer *writer, Expr *state)
{
    if (state->op == OP_IF) {
        open_tests(writer, state->operands, 1);
        write_result_state(writer, state->operands[1]);
        writer_else(writer);
        write_result_state(writer, state->operands[2]);
        writer_close(writer, 1);
    } else {
        write_state_into(writer, state, "next");
    }
}

void write_body(Writer *writer, const Function *function)
{
    Expr *body = function->body;
    if (body->type == TYPE_STATE) {
        write_result_state(writer, body);
    } else if (body->type == TYPE_TUPLE) {
        for (int i = 0; i < body->count; i++)
            writer_line(writer, "passed[%d] |= %sWHICH(%s) << i;", i, writer->names->macro,
                        write_value(writer, body->operands[i]));
    } else if (writer->in_lanes && function->result == TYPE_BOOL) {
        writer_line(writer, "return %sWHICH(%s);", writer->names->macro, write_value(writer, body));
    } else if (body->type == TYPE_BOOL && body->heavy) {
        pour(writer, body, (Sink){.fold = FOLD_ANY});
        writer_line(writer, "return false;");
    } else {
        writer_line(writer, "return %s;", write_value(writer, body));
    }
}
