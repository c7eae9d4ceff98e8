/* After an error, reading goes on with a number in place of what was wrong. */
#include "compiler/rewrite/clause.h"

#include "compiler/front/bounds.h"
#include "compiler/support/diagnostic.h"

#include <stdarg.h>
#include <string.h>

void clause_error(Definer *definer, Span span, const char *hint, const char *format, ...)
{
    char message[1024];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(message, sizeof message, format, arguments);
    va_end(arguments);
    if (definer->faults++ < ERROR_MAX)
        diagnostic_error(definer->host, span, hint, "%s", message);
}

static const Form *refuse(Definer *definer, const Node *node, const char *hint, const char *message)
{
    clause_error(definer, node->span, hint, "%s", message);
    return form_number(&definer->work, 1);
}

const Family *clause_find(Definer *definer, const Family *families, int count, const Node *name,
                          const char *what)
{
    Guess guess = {.typed = name->text};
    for (int i = 0; i < count; i++) {
        if (strcmp(families[i].name, name->text) == 0)
            return &families[i];
        diagnostic_offer(&guess, families[i].name);
    }
    clause_error(definer, name->span, diagnostic_hint(definer->work.arena, &guess),
                 "unknown %s '%s'", what, name->text);
    return NULL;
}

static void require(Definer *definer, Proviso proviso)
{
    ARENA_PUSH(definer->work.arena, definer->clause.provisos, definer->clause.proviso_count,
               proviso);
}

static void require_series(Definer *definer, const Form *subject, Series series)
{
    require(definer, (Proviso){PROVISO_SERIES, subject, .series = series});
}

static const Form *new_variable(Definer *definer, const Node *name)
{
    Rewrite *clause = &definer->clause;
    if (clause->variable_count == FORM_VARIABLE_MAX)
        return refuse(definer, name, NULL,
                      arena_format(definer->work.arena, "a clause may have at most %d variables",
                                   FORM_VARIABLE_MAX));
    const Form *variable = form_variable(&definer->work, clause->variable_count, name->text);
    ARENA_PUSH(definer->work.arena, clause->variables, clause->variable_count, variable);
    return variable;
}

static const Form *old_variable(const Definer *definer, const char *name)
{
    for (int i = 0; strcmp(name, "_") != 0 && i < definer->clause.variable_count; i++)
        if (strcmp(definer->clause.variables[i]->name, name) == 0)
            return definer->clause.variables[i];
    return NULL;
}

static const Form *read_variable(Definer *definer, const Node *name)
{
    const Form *variable = old_variable(definer, name->text);
    if (variable || definer->binds)
        return variable ? variable : new_variable(definer, name);
    return refuse(definer, name, NULL,
                  arena_format(definer->work.arena, "'%s' has no value, since the pattern lacks it",
                               name->text));
}

static const Form *read_arithmetic(Definer *definer, const Node *node)
{
    Work *work = &definer->work;
    if (node->kind == NODE_NUMBER)
        return form_number(work, node->value);
    if (node->kind == NODE_COMPUTE)
        return read_arithmetic(definer, node->body);
    if (node->kind == NODE_NAME) {
        const Form *variable = read_variable(definer, node);
        require_series(definer, variable, SERIES_ALL);
        return variable;
    }
    const char *sign = node->name->text;
    if (!strchr("+-*/", *sign))
        return refuse(definer, node->name, NULL, "arithmetic has only +, -, * and /");
    const Form *left =
        node->count == 1 ? form_number(work, 0) : read_arithmetic(definer, node->items[0]);
    const Form *right = read_arithmetic(definer, node->items[node->count - 1]);
    if (*sign == '/' && (right->kind != FORM_NUMBER || right->value < 1))
        return refuse(definer, node->items[1], NULL, "a divisor must be a number above 0");
    if (*sign == '/')
        require_series(definer, left, (Series){INT64_MIN, INT64_MAX, right->value, 0});
    return form_new(work, (Form){FORM_ARITHMETIC, 2, *sign, sign, .parts = {left, right}});
}

static const Form *read_term(Definer *definer, const Node *node);

static const Form *with_parts(Definer *definer, Form form, const Node *node)
{
    for (form.count = 0; form.count < node->count; form.count++)
        form.parts[form.count] = read_term(definer, node->items[form.count]);
    return form_new(&definer->work, form);
}

static const Form *refuse_constructor(Definer *definer, const Node *name, int arity)
{
    const Algebra *algebra = definer->work.algebra;
    Guess guess = {.typed = name->text};
    for (int i = 0; i < algebra->constructor_count; i++)
        diagnostic_offer(&guess, algebra->constructors[i].name);
    return refuse(definer, name, diagnostic_hint(definer->work.arena, &guess),
                  arena_format(definer->work.arena, "there is no constructor '%s' of %d argument%s",
                               name->text, arity, arity == 1 ? "" : "s"));
}

static const Form *read_term(Definer *definer, const Node *node)
{
    if (node->kind == NODE_COMPUTE && definer->binds)
        return refuse(definer, node, "give it a variable, and compare that after 'when'",
                      "a pattern cannot compute");
    if (node->kind == NODE_NUMBER || node->kind == NODE_COMPUTE)
        return read_arithmetic(definer, node);
    const Algebra *algebra = definer->work.algebra;
    const Node *name = node->kind == NODE_NAME ? node : node->name;
    int index = algebra_constructor(algebra, name->text, node->count);
    if (index >= 0)
        return with_parts(definer, (Form){FORM_COMPOUND, .value = index, .name = name->text}, node);
    return node == name && algebra_constructor(algebra, name->text, -1) < 0
               ? read_variable(definer, name)
               : refuse_constructor(definer, name, node->count);
}

const Form *clause_class(Definer *definer, const Node *node)
{
    const Algebra *algebra = definer->work.algebra;
    const Family *class = clause_find(definer, algebra->classes, algebra->class_count,
                                      node->name ? node->name : node, "class");
    if (!class)
        return form_number(&definer->work, 0);
    if (class->arity != node->count)
        return refuse(definer, node, NULL,
                      arena_format(definer->work.arena, "'%s' takes %d argument%s", class->name,
                                   class->arity, class->arity == 1 ? "" : "s"));
    return with_parts(
        definer, (Form){FORM_CLASS, .value = class - algebra->classes, .name = class->name}, node);
}

static Proviso read_membership(Definer *definer, const Node *node)
{
    const Form *subject = read_term(definer, node->left);
    const char *name = node->right->kind == NODE_NAME ? node->right->text : "";
    if (strcmp(name, "number") == 0)
        return (Proviso){PROVISO_SERIES, subject, .series = SERIES_ALL};
    if (strcmp(name, "symbol") == 0)
        return (Proviso){PROVISO_SYMBOL, .subject = subject};
    return (Proviso){PROVISO_MEMBER, subject, .object = clause_class(definer, node->right)};
}

static Proviso read_comparison(Definer *definer, const Node *node)
{
    const Form *subject = read_arithmetic(definer, node->left);
    const Form *right = read_arithmetic(definer, node->right);
    int64_t limit = right->kind == FORM_NUMBER ? right->value : 0;
    if (right->kind != FORM_NUMBER)
        subject = form_difference(&definer->work, subject, right);
    char sign = *node->text;
    bool strict = !strchr(node->text, '=');
    Series series = {sign == '<' ? INT64_MIN : limit + strict,
                     sign == '>' ? INT64_MAX : limit - strict, 1, 0};
    if (node->body && (sign == '<' || sign == '>' || limit < 0 || limit >= node->body->value))
        refuse(definer, node, "as in 'n mod 3 = 2'",
               "a remainder is compared by = or != with a number from 0 to below the divisor");
    else if (node->body)
        series = (Series){INT64_MIN, INT64_MAX, node->body->value, limit};
    return (Proviso){PROVISO_SERIES, subject, .series = series, .negated = sign == '!'};
}

static const Repeat *read_repeat(Definer *definer, const Node *node)
{
    const Algebra *algebra = definer->work.algebra;
    Repeat *repeat = ARENA_NEW(definer->work.arena, Repeat);
    NODE_EACH (name, node)
        ARENA_PUSH(definer->work.arena, repeat->rules, repeat->count,
                   clause_find(definer, algebra->rules, algebra->rule_count, name, "rule"));
    repeat->start = read_term(definer, node->left);
    const Form *class = clause_class(definer, node->right);
    if (old_variable(definer, node->name->text))
        refuse(definer, node->name, NULL, "what a repeat gives needs a name of its own");
    repeat->promise = (Proviso){PROVISO_MEMBER, new_variable(definer, node->name), .object = class};
    return repeat;
}

static const Form *read_pattern(Definer *definer, const Node *node)
{
    definer->binds = true;
    const Form *pattern = read_term(definer, node);
    definer->binds = false;
    return pattern;
}

Rewrite clause_read(Definer *definer, const Node *node, const Node *parameters)
{
    Rewrite *clause = &definer->clause;
    *clause = (Rewrite){.span = node->span};
    for (int i = 0; parameters && i < parameters->count; i++)
        new_variable(definer, parameters->items[i]->name);
    int faults = definer->faults;
    clause->left = read_pattern(definer, node->left);
    if (definer->faults > faults)
        return *clause;
    NODE_EACH (proviso, node)
        require(definer, proviso->kind == NODE_IN ? read_membership(definer, proviso)
                                                  : read_comparison(definer, proviso));
    clause->repeat = node->body ? read_repeat(definer, node->body) : NULL;
    clause->right = node->right ? read_term(definer, node->right) : NULL;
    for (int i = 0; clause->repeat && i < clause->proviso_count; i++)
        if (form_equal(clause->provisos[i].subject, clause->repeat->promise.subject))
            refuse(definer, node->right, NULL, "arithmetic cannot use what a repeat gives");
    return *clause;
}

static int count_of(const Form *form, const Form *variable)
{
    int count = form_equal(form, variable);
    for (int i = 0; i < form->count; i++)
        count += count_of(form->parts[i], variable);
    return count;
}

Rewrite clause_context(Definer *definer, const Node *node)
{
    Rewrite *clause = &definer->clause;
    *clause = (Rewrite){0};
    const Form *here = new_variable(definer, &(Node){.kind = NODE_NAME, .text = "here"});
    clause->left = node ? read_pattern(definer, node) : here;
    if (node && count_of(clause->left, here) != 1)
        refuse(definer, node, "as in 'f(here, _)'", "a place must have the word 'here' just once");
    return *clause;
}
