/* Values as C expressions. A node that is used twice, or whose text is long, gets a local. */
#include "compiler/codegen/writer.h"

#include <assert.h>
#include <inttypes.h>
#include <string.h>

enum { CHEAP_NODES = 14, LONG_TEXT = 64 };

static bool is_statement(const Expr *expr)
{
    return expr->op == OP_FOLD || expr->op == OP_SERIES || expr->op == OP_LET ||
           expr->op == OP_SETTLE || expr->op == OP_EMIT || expr->op == OP_TUPLE ||
           expr->op == OP_BATCH || expr->op == OP_STORE;
}

static bool count_new_nodes(Writer *writer, Expr *expr, ExprList *seen)
{
    if (expr->count == 0 || expr->op == OP_FIELD || writer_bound(writer, expr) ||
        list_has(*seen, expr))
        return true;
    /* A slot means nothing until the move's action has been tested. */
    if (is_statement(expr) || expr->function || expr->op == OP_STATE || expr->op == OP_SLOT ||
        seen->count == CHEAP_NODES)
        return false;
    seen->items[seen->count++] = expr;
    for (int i = 0; i < expr->count; i++)
        if (!count_new_nodes(writer, expr->operands[i], seen))
            return false;
    return true;
}

bool write_is_cheap(Writer *writer, Expr *value)
{
    Expr *seen[CHEAP_NODES];
    return count_new_nodes(writer, value, &(ExprList){seen, 0});
}

static bool needs_statements(Writer *writer, const Expr *expr)
{
    bool lazy = expr->op == OP_AND || expr->op == OP_OR || expr->op == OP_IF;
    for (int i = 1; lazy && i < expr->count; i++)
        if (!write_is_cheap(writer, expr->operands[i]))
            return true;
    return is_statement(expr) || (expr->op == OP_IF && expr->type == TYPE_TUPLE);
}

static const char *spell_constant(Writer *writer, const Expr *constant)
{
    Arena *arena = writer->graph->arena;
    if (constant->type == TYPE_BOOL)
        return constant->number ? "true" : "false";
    if (constant->type == TYPE_WORD)
        return arena_format(arena,
                            (Word)constant->number < 10 ? "%" PRIu64 "ull" : "0x%" PRIx64 "ull",
                            (Word)constant->number);
    return arena_format(arena, constant->number < 0 ? "(%" PRId64 ")" : "%" PRId64,
                        constant->number);
}

static const char *join(Arena *arena, const char *left, const char *middle, size_t length,
                        const char *right)
{
    char *text = arena_alloc(arena, strlen(left) + length + strlen(right) + 1);
    stpcpy(mempcpy(stpcpy(text, left), middle, length), right);
    return text;
}

static const char *spell_from_table(Writer *writer, const Expr *expr)
{
    Arena *arena = writer->graph->arena;
    const char *spelling = op_info[expr->op].spelling;
    assert(spelling);
    const char *operands[3] = {0};
    for (int i = 0; i < expr->count; i++)
        operands[i] = write_operand(writer, expr->operands[i], expr->op);

    const char *text = "";
    while (*spelling) {
        int plain = (int)strcspn(spelling, "$#@");
        const char *inserted = "";
        if (spelling[plain] == '$')
            inserted = operands[spelling[plain + 1] - '0'];
        else if (spelling[plain] == '#')
            inserted = arena_format(arena, "%" PRId64, expr->number);
        else if (spelling[plain] == '@')
            inserted = writer->names->macro;
        text = join(arena, text, spelling, (size_t)plain, inserted);
        spelling += plain + (spelling[plain] == '$' ? 2 : spelling[plain] != '\0');
    }
    return text;
}

static const char *spell_list(Writer *writer, const Expr *expr, const char *separator)
{
    const char *text = write_operand(writer, expr->operands[0], expr->op);
    for (int i = 1; i < expr->count; i++) {
        const char *next = write_operand(writer, expr->operands[i], expr->op);
        text = join(writer->graph->arena, text, separator, strlen(separator), next);
    }
    return text;
}

static const char *spell_field(Writer *writer, const Expr *field)
{
    const char *state = write_value(writer, field->operands[0]);
    const char *member = writer->names->words[field->number];
    if (writer->in_lanes)
        return arena_format(writer->graph->arena, "%sLOAD(%s->%s + i)", writer->names->macro, state,
                            member);
    return arena_format(writer->graph->arena, "%s->%s", state, member);
}

void write_state_into(Writer *writer, Expr *state, const char *pointer)
{
    Arena *arena = writer->graph->arena;
    const char *whole = *pointer == '&' ? pointer + 1 : arena_format(arena, "*%s", pointer);
    const char *members =
        arena_format(arena, *pointer == '&' ? "%s." : "%s->", pointer + (*pointer == '&'));
    if (state->op == OP_SETTLED) {
        write_state_into(writer, state->operands[0], pointer);
        /* Only a copy has its address taken, so the state itself can stay in registers. */
        writer_open(writer, "if (%s)", write_value(writer, state->operands[1]));
        writer_line(writer, "%sposition settled = %s;", writer->names->game, whole);
        writer_line(writer, "%s%s(&settled, &settled);", writer->names->inner,
                    state->function->name);
        writer_line(writer, "%s = settled;", whole);
        writer_close(writer, 1);
    } else if (state->op == OP_STATE) {
        for (int i = 0; i < state->count; i++) {
            const char *word = write_value(writer, state->operands[i]);
            if (writer->in_lanes)
                writer_line(writer, "%sSTORE(%s%s + i, %s);", writer->names->macro, members,
                            writer->names->words[i], word);
            else
                writer_line(writer, "%s%s = %s;", members, writer->names->words[i], word);
        }
    } else {
        writer_line(writer, "%s = *%s;", whole, write_value(writer, state));
    }
}

static const char *write_state(Writer *writer, Expr *state)
{
    const char *name = writer_fresh_name(writer, "next");
    const char *pointer = arena_format(writer->graph->arena, "&%s", name);
    writer_line(writer, "%sposition %s;", writer->names->game, name);
    write_state_into(writer, state, pointer);
    return writer_bind(writer, state, pointer);
}

/* The count starts afresh at each first hop. */
static const char *spell_hops(const Writer *writer, const Function *callee)
{
    if (!callee->hops || !writer->names->counts_hops)
        return "";
    return callee == writer->function ? ", hops" : ", &(int64_t){0}";
}

static const char *spell(Writer *writer, Expr *expr)
{
    Arena *arena = writer->graph->arena;
    switch (expr->op) {
    case OP_FIELD:
        return spell_field(writer, expr);
    case OP_AND:
    case OP_OR:
        return spell_list(writer, expr, expr->op == OP_AND ? " && " : " || ");
    case OP_CALL:
        return arena_format(arena, "%s%s(%s%s%s)", writer->names->inner, expr->function->name,
                            spell_list(writer, expr, ", "), spell_hops(writer, expr->function),
                            names_budget(function_takes_budget(expr->function)));
    case OP_QUEUE:
        return arena_format(arena, "%s%s_queue(%s%s)", writer->names->inner, expr->function->name,
                            spell_list(writer, expr, ", "),
                            names_budget(function_takes_budget(expr->function)));
    case OP_LOOKUP:
    case OP_ENTRY:
        return arena_format(arena, "%s%s%s[%s]", expr->op == OP_ENTRY ? "&" : "",
                            writer->names->prefix, expr->table->name,
                            write_value(writer, expr->operands[0]));
    case OP_NOT:
        if (expr->operands[0]->op == OP_NONZERO && !writer_bound(writer, expr->operands[0]))
            return arena_format(arena, "!%s",
                                write_operand(writer, expr->operands[0]->operands[0], OP_NOT));
        return spell_from_table(writer, expr);
    default:
        return spell_from_table(writer, expr);
    }
}

static const char *declare(Writer *writer, Expr *expr, const char *text, const char *stem)
{
    if (!stem)
        stem = expr->op == OP_FIELD ? writer->names->stems[expr->number] : expr->name;
    const char *name = writer_fresh_name(writer, stem);
    writer_line(writer, "%s = %s;", writer_declarator(writer, expr->type, name), text);
    return writer_bind(writer, expr, name);
}

static const char *write_as(Writer *writer, Expr *value, const char *stem, bool named)
{
    const char *name = writer_bound(writer, value);
    if (name)
        return name;
    if (value->op == OP_CONSTANT)
        return spell_constant(writer, value);
    if (value->op == OP_NAMED)
        return writer_bind(writer, value, write_as(writer, value->operands[0], value->name, true));
    if (value->type == TYPE_STATE)
        return write_state(writer, value);
    if (needs_statements(writer, value))
        return write_statements(writer, value, stem);
    const char *text = spell(writer, value);
    bool worth_a_name =
        map_get(&writer->shared, value) || (strlen(text) > LONG_TEXT && value->op != OP_CALL);
    return named || worth_a_name ? declare(writer, value, text, stem) : text;
}

const char *write_value(Writer *writer, Expr *value)
{
    return write_as(writer, value, NULL, false);
}

const char *write_named(Writer *writer, Expr *value)
{
    return write_as(writer, value, NULL, true);
}

static bool has_infix(const Expr *expr)
{
    const char *spelling = op_info[expr->op].spelling;
    return expr->op == OP_AND || expr->op == OP_OR || (spelling && strchr(spelling, ' '));
}

const char *write_operand(Writer *writer, Expr *value, Op parent)
{
    const char *text = write_value(writer, value);
    const char *around = op_info[parent].spelling;
    bool enclosed = parent == OP_CALL || (around && *around == '@');
    bool associates =
        value->op == parent && (parent == OP_BIT_AND || parent == OP_BIT_OR || parent == OP_ADD);
    if (!has_infix(value) || enclosed || associates || writer_bound(writer, value))
        return text;
    return arena_format(writer->graph->arena, "(%s)", text);
}
