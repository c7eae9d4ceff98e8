/* After an error, reading goes on with a number in place of what was wrong. */
#include "compiler/rewrite/clause.h"

#include "compiler/front/bounds.h"
#include "compiler/support/diagnostic.h"
#include "compiler/support/suggestion.h"

#include <stdarg.h>
#include <string.h>

void clause_error(ClauseReader *reader, Span span, const char *hint, const char *format, ...)
{
    char message[1024];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(message, sizeof message, format, arguments);
    va_end(arguments);
    if (reader->error_count++ < ERROR_MAX)
        diagnostic_error(reader->host, span, hint, "%s", message);
}

static const ATerm *fail(ClauseReader *reader, const Node *node, const char *hint,
                         const char *message)
{
    clause_error(reader, node->span, hint, "%s", message);
    return aterm_number(&reader->job, 1);
}

const ClauseSet *clause_find(ClauseReader *reader, const ClauseSet *families, int count,
                             const Node *name, const char *what)
{
    Suggestion suggestion = {.typed = name->text};
    for (int i = 0; i < count; i++) {
        if (strcmp(families[i].name, name->text) == 0)
            return &families[i];
        suggestion_offer(&suggestion, families[i].name);
    }
    clause_error(reader, name->span, suggestion_hint(reader->job.arena, &suggestion),
                 "unknown %s '%s'", what, name->text);
    return NULL;
}

static void require(ClauseReader *reader, Proviso proviso)
{
    ARENA_PUSH(reader->job.arena, reader->clause.provisos, reader->clause.proviso_count, proviso);
}

static void require_series(ClauseReader *reader, const ATerm *subject, Progression progression)
{
    require(reader, (Proviso){PROVISO_PROGRESSION, subject, .progression = progression});
}

static const ATerm *new_variable(ClauseReader *reader, const Node *name)
{
    RewriteClause *clause = &reader->clause;
    if (clause->variable_count == ATERM_VARIABLE_MAX)
        return fail(reader, name, NULL,
                    arena_format(reader->job.arena, "a clause may have at most %d variables",
                                 ATERM_VARIABLE_MAX));
    const ATerm *variable = aterm_variable(&reader->job, clause->variable_count, name->text);
    ARENA_PUSH(reader->job.arena, clause->variables, clause->variable_count, variable);
    return variable;
}

static const ATerm *old_variable(const ClauseReader *reader, const char *name)
{
    for (int i = 0; strcmp(name, "_") != 0 && i < reader->clause.variable_count; i++)
        if (strcmp(reader->clause.variables[i]->name, name) == 0)
            return reader->clause.variables[i];
    return NULL;
}

static const ATerm *read_variable(ClauseReader *reader, const Node *name)
{
    const ATerm *variable = old_variable(reader, name->text);
    if (variable || reader->binds)
        return variable ? variable : new_variable(reader, name);
    return fail(reader, name, NULL,
                arena_format(reader->job.arena, "'%s' has no value, since the pattern lacks it",
                             name->text));
}

static const ATerm *read_arithmetic(ClauseReader *reader, const Node *node)
{
    RewriteJob *job = &reader->job;
    if (node->kind == NODE_NUMBER)
        return aterm_number(job, node->value);
    if (node->kind == NODE_COMPUTE)
        return read_arithmetic(reader, node->body);
    if (node->kind == NODE_NAME) {
        const ATerm *variable = read_variable(reader, node);
        require_series(reader, variable, ALL_INTEGERS);
        return variable;
    }
    const char *sign = node->name->text;
    if (!strchr("+-*/", *sign))
        return fail(reader, node->name, NULL, "arithmetic has only +, -, * and /");
    const ATerm *left =
        node->count == 1 ? aterm_number(job, 0) : read_arithmetic(reader, node->items[0]);
    const ATerm *right = read_arithmetic(reader, node->items[node->count - 1]);
    if (*sign == '/' && (right->kind != ATERM_NUMBER || right->value < 1))
        return fail(reader, node->items[1], NULL, "a divisor must be a number above 0");
    if (*sign == '/')
        require_series(reader, left, (Progression){INT64_MIN, INT64_MAX, right->value, 0});
    return aterm_new(job, (ATerm){ATERM_ARITHMETIC, 2, *sign, sign, .parts = {left, right}});
}

static const ATerm *read_term(ClauseReader *reader, const Node *node);

static const ATerm *with_parts(ClauseReader *reader, ATerm aterm, const Node *node)
{
    for (aterm.count = 0; aterm.count < node->count; aterm.count++)
        aterm.parts[aterm.count] = read_term(reader, node->items[aterm.count]);
    return aterm_new(&reader->job, aterm);
}

static const ATerm *unknown_constructor(ClauseReader *reader, const Node *name, int arity)
{
    const Algebra *algebra = reader->job.algebra;
    Suggestion suggestion = {.typed = name->text};
    for (int i = 0; i < algebra->constructor_count; i++)
        suggestion_offer(&suggestion, algebra->constructors[i].name);
    return fail(reader, name, suggestion_hint(reader->job.arena, &suggestion),
                arena_format(reader->job.arena, "there is no constructor '%s' of %d argument%s",
                             name->text, arity, arity == 1 ? "" : "s"));
}

static const ATerm *read_term(ClauseReader *reader, const Node *node)
{
    if (node->kind == NODE_COMPUTE && reader->binds)
        return fail(reader, node, "give it a variable, and compare that after 'when'",
                    "a pattern cannot compute");
    if (node->kind == NODE_NUMBER || node->kind == NODE_COMPUTE)
        return read_arithmetic(reader, node);
    const Algebra *algebra = reader->job.algebra;
    const Node *name = node->kind == NODE_NAME ? node : node->name;
    int index = algebra_constructor(algebra, name->text, node->count);
    if (index >= 0)
        return with_parts(reader, (ATerm){ATERM_COMPOUND, .value = index, .name = name->text},
                          node);
    return node == name && algebra_constructor(algebra, name->text, -1) < 0
               ? read_variable(reader, name)
               : unknown_constructor(reader, name, node->count);
}

const ATerm *clause_class(ClauseReader *reader, const Node *node)
{
    const Algebra *algebra = reader->job.algebra;
    const ClauseSet *class = clause_find(reader, algebra->classes, algebra->class_count,
                                         node->name ? node->name : node, "class");
    if (!class)
        return aterm_number(&reader->job, 0);
    if (class->arity != node->count)
        return fail(reader, node, NULL,
                    arena_format(reader->job.arena, "'%s' takes %d argument%s", class->name,
                                 class->arity, class->arity == 1 ? "" : "s"));
    return with_parts(
        reader, (ATerm){ATERM_CLASS, .value = class - algebra->classes, .name = class->name}, node);
}

static Proviso read_membership(ClauseReader *reader, const Node *node)
{
    const ATerm *subject = read_term(reader, node->left);
    const char *name = node->right->kind == NODE_NAME ? node->right->text : "";
    if (strcmp(name, "number") == 0)
        return (Proviso){PROVISO_PROGRESSION, subject, .progression = ALL_INTEGERS};
    if (strcmp(name, "symbol") == 0)
        return (Proviso){PROVISO_SYMBOL, .subject = subject};
    return (Proviso){PROVISO_MEMBER, subject, .object = clause_class(reader, node->right)};
}

static Proviso read_comparison(ClauseReader *reader, const Node *node)
{
    const ATerm *subject = read_arithmetic(reader, node->left);
    const ATerm *right = read_arithmetic(reader, node->right);
    int64_t limit = right->kind == ATERM_NUMBER ? right->value : 0;
    if (right->kind != ATERM_NUMBER)
        subject = aterm_difference(&reader->job, subject, right);
    char sign = *node->text;
    bool strict = !strchr(node->text, '=');
    Progression progression = {sign == '<' ? INT64_MIN : limit + strict,
                               sign == '>' ? INT64_MAX : limit - strict, 1, 0};
    if (node->body && (sign == '<' || sign == '>' || limit < 0 || limit >= node->body->value))
        fail(reader, node, "as in 'n mod 3 = 2'",
             "a remainder is compared by = or != with a number from 0 to below the divisor");
    else if (node->body)
        progression = (Progression){INT64_MIN, INT64_MAX, node->body->value, limit};
    return (Proviso){PROVISO_PROGRESSION, subject, .progression = progression,
                     .negated = sign == '!'};
}

static const Repeat *read_repeat(ClauseReader *reader, const Node *node)
{
    const Algebra *algebra = reader->job.algebra;
    Repeat *repeat = ARENA_NEW(reader->job.arena, Repeat);
    NODE_EACH (name, node)
        ARENA_PUSH(reader->job.arena, repeat->rules, repeat->count,
                   clause_find(reader, algebra->rules, algebra->rule_count, name, "rule"));
    repeat->start = read_term(reader, node->left);
    const ATerm *class = clause_class(reader, node->right);
    if (old_variable(reader, node->name->text))
        fail(reader, node->name, NULL, "what a repeat gives needs a name of its own");
    repeat->postcondition =
        (Proviso){PROVISO_MEMBER, new_variable(reader, node->name), .object = class};
    return repeat;
}

static const ATerm *read_pattern(ClauseReader *reader, const Node *node)
{
    reader->binds = true;
    const ATerm *pattern = read_term(reader, node);
    reader->binds = false;
    return pattern;
}

RewriteClause clause_read(ClauseReader *reader, const Node *node, const Node *parameters)
{
    RewriteClause *clause = &reader->clause;
    *clause = (RewriteClause){.span = node->span};
    for (int i = 0; parameters && i < parameters->count; i++)
        new_variable(reader, parameters->items[i]->name);
    int error_count = reader->error_count;
    clause->left = read_pattern(reader, node->left);
    if (reader->error_count > error_count)
        return *clause;
    NODE_EACH (proviso, node)
        require(reader, proviso->kind == NODE_IN ? read_membership(reader, proviso)
                                                 : read_comparison(reader, proviso));
    clause->repeat = node->body ? read_repeat(reader, node->body) : NULL;
    clause->right = node->right ? read_term(reader, node->right) : NULL;
    for (int i = 0; clause->repeat && i < clause->proviso_count; i++)
        if (aterm_equal(clause->provisos[i].subject, clause->repeat->postcondition.subject))
            fail(reader, node->right, NULL, "arithmetic cannot use what a repeat gives");
    return *clause;
}

static int count_of(const ATerm *aterm, const ATerm *variable)
{
    int count = aterm_equal(aterm, variable);
    for (int i = 0; i < aterm->count; i++)
        count += count_of(aterm->parts[i], variable);
    return count;
}

RewriteClause clause_context(ClauseReader *reader, const Node *node)
{
    RewriteClause *clause = &reader->clause;
    *clause = (RewriteClause){0};
    const ATerm *here = new_variable(reader, &(Node){.kind = NODE_NAME, .text = "here"});
    clause->left = node ? read_pattern(reader, node) : here;
    if (node && count_of(clause->left, here) != 1)
        fail(reader, node, "as in 'f(here, _)'", "a place must have the word 'here' just once");
    return *clause;
}
