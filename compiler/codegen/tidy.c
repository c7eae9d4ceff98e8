#include "compiler/codegen/tidy.h"

#include <string.h>

enum { SHORT_TEXT = 20 };
enum { LONG_TEXT = 190 }; /* about two lines, once the locals have their names */

/* Expressions */

static const char *skip_group(const char *at)
{
    for (int depth = 0;; at++)
        if ((depth += (*at == '(' || *at == '[') - (*at == ')' || *at == ']')) == 0)
            return at + 1;
}

/* The first operator outside parentheses, with the text after it; or NULL. */
static const char *top_operator(const char *text)
{
    while (*text && *text != ' ')
        text = skip_group(text);
    return *text ? text + 1 : NULL;
}

static bool starts_with(const char *text, const char *start)
{
    return text && strncmp(text, start, strlen(start)) == 0;
}

static bool follows(const char *text, const char *at, const char *ending)
{
    size_t length = strlen(ending);
    return (size_t)(at - text) >= length && strncmp(at - length, ending, length) == 0;
}

/* The text as an operand of `sign`, which ends in a space. */
static const char *operand(Arena *arena, const char *text, const char *sign)
{
    const char *own = top_operator(text);
    bool associates = *sign != '?' && *sign != '!' && starts_with(own, sign);
    return !own || associates ? text : arena_format(arena, "(%s)", text);
}

static const char *join(Arena *arena, const char *a, const char *sign, const char *b)
{
    return arena_format(arena, "%s %s%s", operand(arena, a, sign), sign, operand(arena, b, sign));
}

static const char *choice(Arena *arena, const char *test, const char *then, const char *otherwise)
{
    return arena_format(arena, "%s ? %s : %s", operand(arena, test, "?"), operand(arena, then, "?"),
                        operand(arena, otherwise, "?"));
}

static const char *negation(Arena *arena, const char *condition)
{
    if (*condition != '!' || top_operator(condition))
        return arena_format(arena, "!%s", operand(arena, condition, "!"));
    bool is_group = condition[1] == '(' && !*skip_group(condition + 1);
    return is_group ? arena_format(arena, "%.*s", (int)strlen(condition) - 3, condition + 2)
                    : condition + 1;
}

/* Puts a value in place of the name at `at`, in parentheses if its neighbours need them. */
static const char *substitute(Arena *arena, const char *text, const char *at, const char *name,
                              const char *value)
{
    static const char *const associative[] = {"& ", "| ", "&& ", "|| "};
    const char *after = at + strlen(name), *sign = "?";
    bool opens =
        at == text || strchr("([", at[-1]) || follows(text, at, ", ") || follows(text, at, " = ");
    bool closes = strchr(")],;", *after);
    for (size_t i = 0; i < sizeof associative / sizeof *associative; i++)
        if ((opens || follows(text, at, arena_format(arena, " %s", associative[i]))) &&
            (closes || (*after == ' ' && starts_with(after + 1, associative[i]))))
            sign = associative[i];
    if (at > text && at[-1] == '!' && *value == '!' && !top_operator(value))
        return NULL;
    return arena_format(arena, "%.*s%s%s", (int)(at - text), text,
                        opens && closes ? value : operand(arena, value, sign), after);
}

/* Locals */

/* Where a local is named, from some statement on. */
typedef struct {
    int reads, writes;
    Statement *reader; /* the last */
    bool is_repeated;  /* a loop may read it several times */
} Uses;

static void find_uses(Statement *first, const char *name, bool in_loop, Uses *uses)
{
    for (Statement *statement = first; statement; statement = statement->next) {
        uses->writes += statement->kind == STATEMENT_ASSIGN && strstr(statement->name, name);
        for (const char *at = statement->text; (at = strstr(at, name)); at++) {
            uses->reads++;
            uses->reader = statement;
            uses->is_repeated |=
                in_loop || (statement->kind == STATEMENT_LOOP &&
                            memchr(statement->text, ';', (size_t)(at - statement->text)));
        }
        find_uses(statement->body, name, in_loop || statement->kind == STATEMENT_LOOP, uses);
        find_uses(statement->otherwise, name, in_loop, uses);
    }
}

static Uses uses_in(Statement *first, const char *name)
{
    Uses uses = {0};
    find_uses(first, name, false, &uses);
    return uses;
}

/* Does a statement assign to a local that the text reads? */
static bool changes_input(const Statement *first, const char *text)
{
    for (const Statement *statement = first; statement; statement = statement->next)
        if ((statement->kind == STATEMENT_ASSIGN && *statement->name == '$' &&
             memmem(text, strlen(text), statement->name, strcspn(statement->name + 1, "$") + 2)) ||
            changes_input(statement->body, text) || changes_input(statement->otherwise, text))
            return true;
    return false;
}

/* The rewrites. Each gives the statement that takes the place of this one, or NULL. */

static Statement *inline_local(Arena *arena, Statement *local)
{
    if (local->kind != STATEMENT_DECLARE || !local->is_movable)
        return NULL;
    Uses uses = uses_in(local->next, local->name);
    if (uses.reads + uses.writes == 0)
        return local->next;
    if (uses.reads != 1 || uses.writes > 0 || uses.is_repeated ||
        changes_input(local->next, local->text))
        return NULL;
    const char *text = uses.reader->text, *at = strstr(text, local->name);
    if ((local->is_named && strcmp(text, local->name) != 0) || (at > text && at[-1] == '&') ||
        at[strlen(local->name)] == '.')
        return NULL;
    text = substitute(arena, text, at, local->name, local->text);
    if (!text || (strlen(text) > LONG_TEXT && strcmp(uses.reader->text, local->name) != 0))
        return NULL;
    uses.reader->text = text;
    uses.reader->is_named |= local->is_named;
    return local->next;
}

static bool is_lone(const Statement *body, StatementKind kind)
{
    return body && !body->next && body->kind == kind && !body->otherwise;
}

static bool assigns(const Statement *body, const char *name)
{
    return is_lone(body, STATEMENT_ASSIGN) && strcmp(body->name, name) == 0 &&
           !strstr(body->text, name);
}

static bool is_zero(const char *text)
{
    return strcmp(text, "0") == 0 || strcmp(text, "false") == 0;
}

/* The value of a local that was zero, once this statement has run; or NULL. */
static const char *assigned_value(Arena *arena, const Statement *statement, const Statement *local)
{
    if (strstr(statement->text, local->name))
        return NULL;
    if (statement->kind == STATEMENT_ASSIGN && strcmp(statement->name, local->name) == 0)
        return statement->text;
    if (statement->kind != STATEMENT_IF || !assigns(statement->body, local->name) ||
        (statement->otherwise && !assigns(statement->otherwise, local->name)))
        return NULL;
    const char *then = statement->body->text;
    if (*local->text == 'f' && !statement->otherwise)
        return strcmp(then, "true") == 0 ? statement->text
                                         : join(arena, statement->text, "&& ", then);
    return choice(arena, statement->text, then,
                  statement->otherwise ? statement->otherwise->text : "0");
}

/* Moves the declaration of a zeroed local to its first assignment. */
static Statement *initialize_local(Arena *arena, Statement *local)
{
    if (local->kind != STATEMENT_DECLARE || !is_zero(local->text))
        return NULL;
    Statement *first = local->next;
    while (first && first->kind == STATEMENT_DECLARE && !strstr(first->text, local->name))
        first = first->next;
    const char *value = first ? assigned_value(arena, first, local) : NULL;
    if (!value || strlen(value) > LONG_TEXT)
        return NULL;
    *first = (Statement){STATEMENT_DECLARE,
                         value,
                         local->name,
                         local->type,
                         .is_movable = local->is_movable,
                         .is_named = local->is_named,
                         .next = first->next};
    return local->next;
}

/* `x = a; if (!x) x = b;` */
static Statement *merge_alternatives(Arena *arena, Statement *first)
{
    const Statement *test = first->next;
    bool sets = first->kind == STATEMENT_DECLARE && starts_with(first->type, "bool");
    if (!sets || !test || test->kind != STATEMENT_IF || test->otherwise || *test->text != '!' ||
        strcmp(test->text + 1, first->name) != 0 || !assigns(test->body, first->name) ||
        strlen(first->text) + strlen(test->body->text) > 2 * (size_t)LONG_TEXT)
        return NULL;
    first->text = join(arena, first->text, "|| ", test->body->text);
    first->next = test->next;
    return first;
}

static Statement *merge_tests(Arena *arena, Statement *test)
{
    if (test->kind != STATEMENT_IF)
        return NULL;
    if (!test->body && test->otherwise) {
        *test = (Statement){STATEMENT_IF, negation(arena, test->text), .body = test->otherwise,
                            .next = test->next};
        return test;
    }
    if (test->otherwise || !is_lone(test->body, STATEMENT_IF) ||
        strlen(test->text) + strlen(test->body->text) > 2 * (size_t)LONG_TEXT)
        return NULL;
    test->text = join(arena, test->text, "&& ", test->body->text);
    test->body = test->body->body;
    return test;
}

static bool returns(const Statement *body, const char *value)
{
    return is_lone(body, STATEMENT_RETURN) && strcmp(body->text, value) == 0;
}

/* `if (a) return true; return b;` and its dual. */
static Statement *merge_returns(Arena *arena, Statement *test)
{
    if (test->kind != STATEMENT_IF || test->otherwise || !is_lone(test->next, STATEMENT_RETURN) ||
        !(returns(test->body, "true") || returns(test->body, "false")))
        return NULL;
    Statement *last = test->next;
    bool is_true = returns(test->body, "true");
    const char *first = is_true ? test->text : negation(arena, test->text);
    if (returns(last, is_true ? "false" : "true"))
        last->text = first;
    else if (strlen(first) + strlen(last->text) <= LONG_TEXT)
        last->text = join(arena, first, is_true ? "|| " : "&& ", last->text);
    else
        return NULL;
    return last;
}

/* `if (a) return x; if (b) return x;` */
static Statement *merge_exits(Arena *arena, Statement *test)
{
    Statement *next = test->next;
    if (test->kind != STATEMENT_IF || test->otherwise || !is_lone(test->body, STATEMENT_RETURN) ||
        !next || next->kind != STATEMENT_IF || next->otherwise ||
        !returns(next->body, test->body->text) ||
        strlen(test->text) + strlen(next->text) > 2 * (size_t)LONG_TEXT)
        return NULL;
    next->text = join(arena, test->text, "|| ", next->text);
    return next;
}

/* `if (c) x = a; else x = b;` */
static Statement *merge_branches(Arena *arena, Statement *test)
{
    Statement *then = test->body, *otherwise = test->otherwise;
    if (test->kind != STATEMENT_IF || !is_lone(then, STATEMENT_ASSIGN) ||
        !assigns(otherwise, then->name) ||
        strlen(then->text) + strlen(otherwise->text) > SHORT_TEXT)
        return NULL;
    then->text = choice(arena, test->text, then->text, otherwise->text);
    then->next = test->next;
    return then;
}

static bool tidy_list(Arena *arena, Statement **place)
{
    static Statement *(*const rewrites[])(Arena *, Statement *) = {
        initialize_local, merge_alternatives, inline_local, merge_tests,
        merge_exits,      merge_branches,     merge_returns};
    bool changed = false;
    for (; *place; place = &(*place)->next) {
        changed |= tidy_list(arena, &(*place)->body);
        changed |= tidy_list(arena, &(*place)->otherwise);
        for (size_t i = 0; i < sizeof rewrites / sizeof *rewrites; i++) {
            Statement *better = rewrites[i](arena, *place);
            *place = better ? better : *place;
            changed |= better != NULL;
        }
    }
    return changed;
}

void tidy_statements(Arena *arena, Statement **first)
{
    while (tidy_list(arena, first))
        continue;
}
