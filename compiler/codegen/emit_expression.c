/* Emits values as C expressions. A node that is used twice, or whose text is long, gets a local. */
#include "compiler/codegen/emitter.h"

#include <assert.h>
#include <inttypes.h>
#include <string.h>

enum { CHEAP_NODES = 14, LONG_TEXT = 64 };

static const char *emit_operand(Emitter *emitter, Expr *value, Op parent);

static bool is_statement(const Expr *expr)
{
    return expr->op == OP_FOLD || expr->op == OP_FOR || expr->op == OP_SERIES ||
           expr->op == OP_LET || expr->op == OP_FIXPOINT || expr->op == OP_EMIT ||
           expr->op == OP_TUPLE || expr->op == OP_BATCH || expr->op == OP_STORE;
}

static bool count_new_nodes(Emitter *emitter, Expr *expr, ExprList *seen)
{
    if (expr->count == 0 || expr->op == OP_FIELD || emitter_bound(emitter, expr) ||
        list_has(*seen, expr))
        return true;
    /* A slot means nothing until the move's action has been tested, and an offset may lie
     * outside its array until the length has been. */
    if (is_statement(expr) || expr->function || expr->op == OP_STATE || expr->op == OP_SLOT ||
        expr->op == OP_OFFSET || seen->count == CHEAP_NODES)
        return false;
    seen->items[seen->count++] = expr;
    for (int i = 0; i < expr->count; i++)
        if (!count_new_nodes(emitter, expr->operands[i], seen))
            return false;
    return true;
}

bool emit_is_cheap(Emitter *emitter, Expr *value)
{
    Expr *seen[CHEAP_NODES];
    return count_new_nodes(emitter, value, &(ExprList){seen, 0});
}

static bool needs_statements(Emitter *emitter, const Expr *expr)
{
    bool lazy = expr->op == OP_AND || expr->op == OP_OR || expr->op == OP_IF;
    for (int i = 1; lazy && i < expr->count; i++)
        if (!emit_is_cheap(emitter, expr->operands[i]))
            return true;
    return is_statement(expr) || (expr->op == OP_IF && expr->type == TYPE_TUPLE);
}

static const char *format_constant(Emitter *emitter, const Expr *constant)
{
    Arena *arena = emitter->graph->arena;
    if (constant->type == TYPE_BOOL)
        return constant->number ? "true" : "false";
    if (constant->type == TYPE_WORD)
        return arena_format(arena,
                            (Word)constant->number < 10 ? "%" PRIu64 "ull" : "0x%" PRIx64 "ull",
                            (Word)constant->number);
    return arena_format(arena, constant->number < 0 ? "(%" PRId64 ")" : "%" PRId64,
                        constant->number);
}

/* In an op's template, $0 to $2 are its operands, # is its number and @ is the macro prefix. */
static const char *format_template(Emitter *emitter, const Expr *expr)
{
    const char *template = op_info[expr->op].spelling;
    assert(template);
    const char *operands[3] = {"", "", ""};
    for (int i = 0; i < expr->count; i++)
        operands[i] = emit_operand(emitter, expr->operands[i], expr->op);

    Text text = {.arena = emitter->graph->arena};
    for (const char *at = template; *at; at++) {
        size_t literal = strcspn(at, "$#@");
        if (literal > 0) {
            text_add_bytes(&text, at, literal);
            at += literal - 1;
        } else if (*at == '#') {
            text_printf(&text, "%" PRId64, expr->number);
        } else {
            text_add(&text, *at == '@' ? emitter->c->macro_prefix : operands[*++at - '0']);
        }
    }
    return text_string(&text);
}

static const char *format_list(Emitter *emitter, const Expr *expr, const char *separator)
{
    Text text = {.arena = emitter->graph->arena};
    for (int i = 0; i < expr->count; i++) {
        text_separate(&text, separator);
        text_add(&text, emit_operand(emitter, expr->operands[i], expr->op));
    }
    return text_string(&text);
}

static const char *format_field(Emitter *emitter, const Expr *field)
{
    const char *state = emit_value(emitter, field->operands[0]);
    const char *member = emitter->file->members.word_access[field->number];
    if (emitter->function->is_simd)
        return C_TEXT(emitter->c, "%sLOAD(%s->%s + i)", emitter->c->macro_prefix, state, member);
    return C_TEXT(emitter->c, "%s->%s", state, member);
}

void emit_state_into(Emitter *emitter, Expr *state, const char *pointer)
{
    Arena *arena = emitter->graph->arena;
    const char *whole = *pointer == '&' ? pointer + 1 : arena_format(arena, "*%s", pointer);
    const char *members =
        arena_format(arena, *pointer == '&' ? "%s." : "%s->", pointer + (*pointer == '&'));
    if (state->op == OP_SETTLED) {
        emit_state_into(emitter, state->operands[0], pointer);
        /* Only a copy has its address taken, so the state itself can stay in registers. */
        emitter_open(emitter,
                     C_TEXT(emitter->c, "if (%s)", emit_value(emitter, state->operands[1])));
        c_line(emitter->c, "@game_position settled = %s;", whole);
        c_line(emitter->c, "@private_%s(&settled, &settled);", state->function->name);
        c_line(emitter->c, "%s = settled;", whole);
        emitter_close(emitter, 1);
    } else if (state->op == OP_STATE) {
        for (int i = 0; i < state->count; i++) {
            const char *word = emit_value(emitter, state->operands[i]);
            if (emitter->function->is_simd)
                c_line(emitter->c, "@WYL_STORE(%s%s + i, %s);", members,
                       emitter->file->members.word_access[i], word);
            else
                c_line(emitter->c, "%s%s = %s;", members, emitter->file->members.word_access[i],
                       word);
        }
    } else {
        c_line(emitter->c, "%s = *%s;", whole, emit_value(emitter, state));
    }
}

static const char *emit_state(Emitter *emitter, Expr *state)
{
    const char *name = emitter_fresh_name(emitter, "next");
    const char *pointer = C_TEXT(emitter->c, "&%s", name);
    c_line(emitter->c, "@game_position %s;", name);
    emit_state_into(emitter, state, pointer);
    return emitter_bind(emitter, state, pointer);
}

/* The argument that counts hops. The count starts again with each chain. */
static const char *format_hops(const Emitter *emitter, const Function *callee)
{
    if (!callee->hops || !emitter->file->has_host)
        return "";
    return callee == emitter->function ? ", hops" : ", &(int64_t){0}";
}

static const char *format_expression(Emitter *emitter, Expr *expr)
{
    Arena *arena = emitter->graph->arena;
    switch (expr->op) {
    case OP_FIELD:
        return format_field(emitter, expr);
    case OP_AND:
    case OP_OR:
        return format_list(emitter, expr, expr->op == OP_AND ? " && " : " || ");
    case OP_CALL:
        return arena_format(arena, "%s%s(%s%s%s)", emitter->c->private_prefix, expr->function->name,
                            format_list(emitter, expr, ", "), format_hops(emitter, expr->function),
                            budget_argument(expr->function));
    case OP_QUEUE:
        return arena_format(arena, "%s%s_queue(%s%s)", emitter->c->private_prefix,
                            expr->function->name, format_list(emitter, expr, ", "),
                            budget_argument(expr->function));
    case OP_LOOKUP:
    case OP_ENTRY:
        return arena_format(arena, "%s%s%s[%s]", expr->op == OP_ENTRY ? "&" : "",
                            emitter->c->prefix, expr->table->name,
                            emit_value(emitter, expr->operands[0]));
    case OP_NOT:
        if (expr->operands[0]->op == OP_NONZERO && !emitter_bound(emitter, expr->operands[0]))
            return arena_format(arena, "!%s",
                                emit_operand(emitter, expr->operands[0]->operands[0], OP_NOT));
        return format_template(emitter, expr);
    default:
        return format_template(emitter, expr);
    }
}

static const char *declare(Emitter *emitter, Expr *expr, const char *text, const char *stem)
{
    if (!stem)
        stem = expr->op == OP_FIELD ? emitter->file->members.word_member[expr->number] : expr->name;
    const char *name = emitter_fresh_name(emitter, stem);
    c_line(emitter->c, "%s = %s;", emitter_declarator(emitter, expr->type, name), text);
    return emitter_bind(emitter, expr, name);
}

static const char *emit_as(Emitter *emitter, Expr *value, const char *stem, bool named)
{
    const char *name = emitter_bound(emitter, value);
    if (name)
        return name;
    if (value->op == OP_CONSTANT)
        return format_constant(emitter, value);
    if (value->op == OP_NAMED)
        return emitter_bind(emitter, value,
                            emit_as(emitter, value->operands[0], value->name, true));
    if (value->type == TYPE_STATE && value->op != OP_OFFSET)
        return emit_state(emitter, value);
    if (needs_statements(emitter, value))
        return emit_statements(emitter, value, stem);
    const char *text = format_expression(emitter, value);
    bool needs_local =
        map_get(&emitter->shared, value) || (strlen(text) > LONG_TEXT && value->op != OP_CALL);
    return named || needs_local ? declare(emitter, value, text, stem) : text;
}

const char *emit_value(Emitter *emitter, Expr *value)
{
    return emit_as(emitter, value, NULL, false);
}

const char *emit_named(Emitter *emitter, Expr *value)
{
    return emit_as(emitter, value, NULL, true);
}

static bool has_infix(const Expr *expr)
{
    const char *spelling = op_info[expr->op].spelling;
    return expr->op == OP_AND || expr->op == OP_OR || (spelling && strchr(spelling, ' '));
}

/* As emit_value, with parentheses where an operand of `parent` needs them. */
static const char *emit_operand(Emitter *emitter, Expr *value, Op parent)
{
    const char *text = emit_value(emitter, value);
    const char *around = op_info[parent].spelling;
    bool enclosed = parent == OP_CALL || (around && *around == '@');
    bool associates =
        value->op == parent && (parent == OP_BIT_AND || parent == OP_BIT_OR || parent == OP_ADD);
    if (!has_infix(value) || enclosed || associates || emitter_bound(emitter, value))
        return text;
    return C_TEXT(emitter->c, "(%s)", text);
}
