/* Emits values as C expressions. A node that is used twice, or whose text is long, gets a local. */
#include "compiler/codegen/emitter.h"

#include <assert.h>
#include <inttypes.h>
#include <string.h>

enum { CHEAP_NODES = 14, CHEAP_HELPER_COST = 40, LONG_TEXT = 64 };

static const char *emit_operand(Emitter *emitter, Expr *value, Op parent);

static bool is_statement(const Emitter *emitter, const Expr *expr)
{
    return expr->op == OP_FOLD || expr->op == OP_FOR || expr->op == OP_SERIES ||
           expr->op == OP_LET || expr->op == OP_FIXPOINT || expr->op == OP_EMIT ||
           (expr->op == OP_TUPLE && !emitter->packs) || expr->op == OP_BATCH ||
           expr->op == OP_STORE;
}

static bool is_costly_call(const Expr *expr)
{
    return expr->function && (expr->op != OP_HELPER || expr->function->body->heavy ||
                              expr->function->body->cost > CHEAP_HELPER_COST);
}

static bool count_new_nodes(Emitter *emitter, Expr *expr, ExprList *seen)
{
    if (expr->count == 0 || expr->op == OP_FIELD || emitter_bound(emitter, expr) ||
        list_has(*seen, expr))
        return true;
    /* A slot means nothing until the move's action has been tested, and an offset may lie
     * outside its array until the length has been. */
    if (is_statement(emitter, expr) || is_costly_call(expr) || expr->op == OP_STATE ||
        expr->op == OP_SLOT || expr->op == OP_OFFSET || seen->count == CHEAP_NODES)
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
    return is_statement(emitter, expr) ||
           (expr->op == OP_IF && expr->type == TYPE_TUPLE && !emitter->packs);
}

static const char *format_constant(Emitter *emitter, const Expr *constant)
{
    Arena *arena = emitter->graph->arena;
    if (constant->type == TYPE_BOOL)
        return constant->number ? "true" : "false";
    if (constant->type == TYPE_WORD && constant->number == -1)
        return "~0ull";
    if (constant->type == TYPE_WORD)
        return arena_format(arena,
                            (Word)constant->number < 10    ? "%" PRIu64 "ull"
                            : (Word)constant->number >> 32 ? "0x%" PRIx64 "u"
                                                           : "0x%" PRIx64 "ull",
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

/* What comes before a member's name, given a pointer to a state. */
static const char *format_members(Emitter *emitter, const char *pointer)
{
    return C_TEXT(emitter->c, *pointer == '&' ? "%s." : "%s->", pointer + (*pointer == '&'));
}

static const char *format_load(Emitter *emitter, const char *words)
{
    return C_TEXT(emitter->c, "%sload%d(%s)", emitter->c->prefix, set_bits(emitter->graph->game),
                  words);
}

static const char *format_field(Emitter *emitter, const Expr *field)
{
    CWriter *c = emitter->c;
    const PositionMembers *names = &emitter->file->members;
    const char *members = format_members(emitter, emit_value(emitter, field->operands[0]));
    if (field->type == TYPE_TUPLE)
        return format_load(emitter, C_TEXT(c, "%s%s", members, names->word_member[field->number]));
    if (emitter->function->is_simd)
        return C_TEXT(c, "%sLOAD(%s%s + i)", c->macro_prefix, members,
                      names->word_access[field->number]);
    return C_TEXT(c, "%s%s", members, names->word_access[field->number]);
}

static bool is_unchanged(const Emitter *emitter, const Expr *value, int word)
{
    return value->op == OP_FIELD && value->number == word &&
           value->operands[0] == emitter->function->parameters.items[0];
}

static int words_of(const Emitter *emitter, const Expr *member)
{
    return member->type == TYPE_TUPLE ? emitter->graph->game->set_words : 1;
}

/* Is it shorter to copy the function's own state, and then assign the members that differ? */
static bool is_mostly_unchanged(const Emitter *emitter, const Expr *state)
{
    int unchanged = 0;
    for (int i = 0, word = 0; i < state->count; word += words_of(emitter, state->operands[i++]))
        unchanged += is_unchanged(emitter, state->operands[i], word);
    return unchanged > 2 && !emitter->file->has_host && !emitter->function->is_simd;
}

static void emit_members(Emitter *emitter, const Expr *state, const char *members,
                         const char *whole)
{
    CWriter *c = emitter->c;
    const PositionMembers *names = &emitter->file->members;
    bool copies = is_mostly_unchanged(emitter, state);
    if (copies)
        emitter_line(emitter, "%s = *p", whole);
    for (int i = 0, word = 0; i < state->count; word += words_of(emitter, state->operands[i++])) {
        if (copies && is_unchanged(emitter, state->operands[i], word))
            continue;
        const char *value = emit_value(emitter, state->operands[i]);
        bool is_wide = state->operands[i]->type == TYPE_TUPLE;
        if (is_wide)
            emitter_line(emitter, "@wyl_store%d(%s%s, %s)", set_bits(emitter->graph->game), members,
                         names->word_member[word], value);
        else if (emitter->function->is_simd)
            emitter_line(emitter, "@WYL_STORE(%s%s + i, %s)", members, names->word_access[word],
                         value);
        else
            emitter_assign(emitter, C_TEXT(c, "%s%s", members, names->word_access[word]), "=",
                           value);
    }
}

void emit_state_into(Emitter *emitter, Expr *state, const char *pointer)
{
    CWriter *c = emitter->c;
    const char *whole = *pointer == '&' ? pointer + 1 : C_TEXT(c, "*%s", pointer);
    if (state->op == OP_SETTLED) {
        emit_state_into(emitter, state->operands[0], pointer);
        emitter_if(emitter, emit_test(emitter, state->operands[1]));
        if (emitter->file->has_host) { /* only a copy has its address taken, so the state can stay
                                          in registers */
            emitter_line(emitter, "@game_position settled = %s", whole);
            emitter_line(emitter, "@private_%s(&settled, &settled)", state->function->name);
            emitter_line(emitter, "%s = settled", whole);
        } else {
            emitter_line(emitter, "@private_%1$s(%2$s, %2$s)", state->function->name, pointer);
        }
        emitter_close(emitter, 1);
    } else if (state->op == OP_STATE) {
        emit_members(emitter, state, format_members(emitter, pointer), whole);
    } else if (state->op == OP_CALL && !emitter_bound(emitter, state)) {
        emitter_line(emitter, "@private_%s(%s, %s)", state->function->name,
                     format_list(emitter, state, ", "), pointer);
    } else {
        emitter_line(emitter, "%s = *%s", whole, emit_value(emitter, state));
    }
}

static const char *emit_state(Emitter *emitter, Expr *state)
{
    const char *name = emitter_fresh_name(emitter, "after");
    const char *pointer = C_TEXT(emitter->c, "&%s", name);
    emitter_line(emitter, "@game_position %s", name);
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

/* A constant is one word, which a SIMD helper takes in every lane. */
static const char *format_helper_call(Emitter *emitter, const Expr *call)
{
    Text arguments = {.arena = emitter->graph->arena};
    for (int i = 0; i < call->count; i++) {
        text_separate(&arguments, ", ");
        const char *argument = emit_value(emitter, call->operands[i]);
        if (call->function->is_simd && call->operands[i]->op == OP_CONSTANT &&
            call->operands[i]->type == TYPE_WORD)
            text_printf(&arguments, "%sno_lanes + ", emitter->c->prefix);
        text_add(&arguments, argument);
    }
    return C_TEXT(emitter->c, "%s(%s)", emitter_callee(emitter, call->function),
                  text_string(&arguments));
}

static const char *format_look_up(Emitter *emitter, const Expr *look_up)
{
    bool is_wide = look_up->type == TYPE_TUPLE;
    const char *entry =
        C_TEXT(emitter->c, "%s%s%s[%s]", look_up->op == OP_ENTRY || is_wide ? "&" : "",
               emitter->c->prefix, look_up->table->name, emit_value(emitter, look_up->operands[0]));
    return is_wide ? format_load(emitter, entry) : entry;
}

static bool is_inequality(const Emitter *emitter, const Expr *expr)
{
    return expr->op == OP_NOT && expr->operands[0]->op == OP_EQUAL &&
           !map_get(&emitter->shared, expr->operands[0]);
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
        return format_look_up(emitter, expr);
    case OP_HELPER:
        return format_helper_call(emitter, expr);
    case OP_TUPLE:
        return arena_format(arena, "%smake%d(%s)", emitter->c->prefix,
                            set_bits(emitter->graph->game), format_list(emitter, expr, ", "));
    case OP_PART:
        return arena_format(arena, "%s.word[%d]", emit_named(emitter, expr->operands[0]),
                            (int)expr->number);
    case OP_SLOT_SET:
        return expr->type == TYPE_TUPLE
                   ? format_load(emitter, arena_format(arena, "%s->set",
                                                       emit_value(emitter, expr->operands[0])))
                   : format_template(emitter, expr);
    case OP_NOT:
        if (is_inequality(emitter, expr)) {
            const char *left = emit_operand(emitter, expr->operands[0]->operands[0], OP_EQUAL);
            return arena_format(arena, "%s != %s", left,
                                emit_operand(emitter, expr->operands[0]->operands[1], OP_EQUAL));
        }
        if (expr->operands[0]->op == OP_NONZERO && !emitter_bound(emitter, expr->operands[0]))
            return arena_format(arena, "!%s",
                                emit_operand(emitter, expr->operands[0]->operands[0], OP_NOT));
        return format_template(emitter, expr);
    default:
        return format_template(emitter, expr);
    }
}

static const char *stem_of(const Emitter *emitter, const Expr *expr)
{
    if (expr->op == OP_FIELD)
        return emitter->file->members.word_member[expr->number];
    if (expr->name)
        return expr->name;
    if (expr->op == OP_SPREAD)
        return "mask";
    if (expr->type == TYPE_BOOL)
        return "holds";
    bool is_set = expr->type == TYPE_WORD || expr->type == TYPE_TUPLE;
    return !is_set ? "number" : emitter->stem ? emitter->stem : "squares";
}

/* A header reads a member, or complements a local, where it needs it. A flag is an exception, since
 * `settle` may change it in the state that it reads. */
static bool is_read_in_place(const Emitter *emitter, const Expr *value)
{
    const Game *game = emitter->graph->game;
    if (emitter->file->has_host || emitter->function->is_simd || value->type != TYPE_WORD)
        return false;
    bool is_flag = value->number >= (int64_t)game_flag_plane(game, 0) * game->set_words &&
                   value->number < game_side_word(game);
    if (value->op == OP_BIT_NOT)
        return emitter_bound(emitter, value->operands[0]) && value->operands[0]->op != OP_BIT_NOT;
    return value->op == OP_PART ||
           (value->op == OP_FIELD && !(is_flag && emitter->function->result == TYPE_STATE));
}

/* `named` asks for a local in any case. */
static const char *emit_new(Emitter *emitter, Expr *value, const char *stem, bool named)
{
    if (needs_statements(emitter, value))
        return emit_statements(emitter, value, stem);
    const char *text = format_expression(emitter, value);
    if (is_read_in_place(emitter, value))
        return emitter_bind(emitter, value, text);
    bool needs_local =
        map_get(&emitter->shared, value) || (strlen(text) > LONG_TEXT && value->op != OP_CALL);
    return named || needs_local
               ? emitter_bind(emitter, value, emitter_declare(emitter, value, stem, text))
               : text;
}

static const char *emit_as(Emitter *emitter, Expr *value, const char *stem, bool named)
{
    const char *name = emitter_bound(emitter, value);
    if (name)
        return name;
    if (value->op == OP_CONSTANT)
        return format_constant(emitter, value);
    if (value->op == OP_NAMED) {
        const char *outer = emitter->planned_name;
        emitter->planned_name = value->name;
        name = emit_as(emitter, value->operands[0], value->name, true);
        emitter->planned_name = outer;
        return emitter_bind(emitter, value, name);
    }
    if (value->type == TYPE_STATE && value->op != OP_OFFSET)
        return emit_state(emitter, value);
    stem = stem ? stem : stem_of(emitter, value);
    const char *outer = emitter->stem;
    emitter->stem = value->type == TYPE_WORD || value->type == TYPE_TUPLE ? stem : NULL;
    name = emit_new(emitter, value, stem, named);
    emitter->stem = outer;
    return name;
}

const char *emit_value(Emitter *emitter, Expr *value)
{
    return emit_as(emitter, value, NULL, false);
}

const char *emit_named(Emitter *emitter, Expr *value)
{
    return emit_as(emitter, value, NULL, true);
}

/* The word that a test compares with 0, if nothing else needs the result; or else the test. */
static Expr *tested_value(const Emitter *emitter, Expr *test)
{
    bool is_side =
        test->op == OP_NONZERO && test->operands[0]->op == OP_FIELD && !emitter->file->has_host;
    bool is_alone = test->op == OP_NONZERO && !emitter_bound(emitter, test) &&
                    (!emitter->file->has_host || !map_get(&emitter->shared, test));
    return is_side || is_alone ? test->operands[0] : test;
}

const char *emit_test(Emitter *emitter, Expr *condition)
{
    return emit_value(emitter, tested_value(emitter, condition));
}

static bool has_infix(const Expr *expr)
{
    const char *spelling = op_info[expr->op].spelling;
    return expr->op == OP_AND || expr->op == OP_OR || (spelling && strchr(spelling, ' '));
}

/* As emit_value, with parentheses where an operand of `parent` needs them. */
static const char *emit_operand(Emitter *emitter, Expr *value, Op parent)
{
    if (parent == OP_AND || parent == OP_OR || parent == OP_IF)
        value = tested_value(emitter, value);
    const char *text = emit_value(emitter, value);
    const char *around = op_info[parent].spelling;
    bool enclosed = parent == OP_CALL || parent == OP_TUPLE || (around && *around == '@');
    bool associates =
        value->op == parent && (parent == OP_BIT_AND || parent == OP_BIT_OR || parent == OP_ADD);
    if (!(has_infix(value) || is_inequality(emitter, value)) || enclosed || associates ||
        emitter_bound(emitter, value))
        return text;
    return C_TEXT(emitter->c, "(%s)", text);
}
