/* Every form is within FORM_SIZE_MAX and WORK_DEPTH_MAX, so any walk over one is safe. */
#include "compiler/rewrite/form.h"

#include "compiler/front/ast_build.h"
#include "compiler/front/ast_format.h"

#include <stdarg.h>
#include <stdio.h>

bool work_fail(Work *work, const char *format, ...)
{
    if (work->fault)
        return false;
    char text[512];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);
    work->fault = arena_format(work->arena, "%s", text);
    return false;
}

bool work_spend(Work *work)
{
    return --work->left < 0 ? work_fail(work, "the budget ran out") : !work->fault;
}

const Form *form_new(Work *work, Form form)
{
    uint64_t hash = (uint64_t)form.value * 8 + form.kind;
    form.size = form.height = 1;
    for (int i = 0; i < form.count; i++) {
        hash = (hash ^ hash >> 29) * 0xbf58476d1ce4e5b9U + form.parts[i]->hash;
        form.size += form.parts[i]->size;
        if (form.parts[i]->height >= form.height)
            form.height = form.parts[i]->height + 1;
    }
    form.hash = (uint32_t)(hash * 0x9e3779b97f4a7c15U >> 32);
    work_spend(work);
    if (form.size <= FORM_SIZE_MAX && form.height <= WORK_DEPTH_MAX)
        return arena_copy(work->arena, &form, sizeof form);
    work_fail(work, "a term grew past %d parts, or %d deep", FORM_SIZE_MAX, WORK_DEPTH_MAX);
    return form_number(work, 0);
}

const Form *form_number(Work *work, int64_t value)
{
    return form_new(work, (Form){FORM_NUMBER, .value = value});
}

const Form *form_variable(Work *work, int index, const char *name)
{
    return form_new(work, (Form){FORM_VARIABLE, .value = index, .name = name});
}

const Form *form_difference(Work *work, const Form *left, const Form *right)
{
    return form_new(work, (Form){FORM_ARITHMETIC, 2, '-', "-", .parts = {left, right}});
}

static bool same_head(const Form *a, const Form *b)
{
    return a->kind == b->kind && a->value == b->value;
}

bool form_equal(const Form *a, const Form *b)
{
    bool equal = a->hash == b->hash && same_head(a, b);
    for (int i = 0; equal && a != b && i < a->count; i++)
        equal = form_equal(a->parts[i], b->parts[i]);
    return equal;
}

bool form_contains(const Form *form, const Form *part)
{
    for (int i = 0; i < form->count; i++)
        if (form_contains(form->parts[i], part))
            return true;
    return form_equal(form, part);
}

const Form *form_find(const Form *form, FormKind kind)
{
    const Form *found = form->kind == kind ? form : NULL;
    for (int i = 0; !found && i < form->count; i++)
        found = form_find(form->parts[i], kind);
    return found;
}

bool form_match(const Form *pattern, const Form *form, const Form **values)
{
    if (pattern->kind == FORM_VARIABLE) {
        if (!values[pattern->value])
            values[pattern->value] = form;
        return form_equal(values[pattern->value], form);
    }
    bool fits = same_head(pattern, form);
    for (int i = 0; fits && i < pattern->count; i++)
        fits = form_match(pattern->parts[i], form->parts[i], values);
    return fits;
}

const Form *form_fill(Work *work, const Form *pattern, const Form *const *values)
{
    if (pattern->kind == FORM_VARIABLE)
        return values[pattern->value];
    Form form = *pattern;
    for (int i = 0; i < form.count; i++)
        form.parts[i] = form_fill(work, form.parts[i], values);
    return form.count ? form_new(work, form) : pattern;
}

const Form *form_replace(Work *work, const Form *form, const Form *old, const Form *with)
{
    if (form_equal(form, old))
        return with;
    Form changed = *form;
    bool differs = false;
    for (int i = 0; i < form->count && work_spend(work); i++) {
        changed.parts[i] = form_replace(work, form->parts[i], old, with);
        differs |= changed.parts[i] != form->parts[i];
    }
    return differs ? form_new(work, changed) : form;
}

const Node *form_bare_syntax(Arena *arena, const Form *form)
{
    if (form->kind == FORM_NUMBER)
        return ast_number(arena, form->value);
    const Node *parts[ARITY_MAX] = {NULL};
    for (int i = 0; form->kind != FORM_PROMISED && i < form->count; i++)
        parts[i] = form->kind == FORM_ARITHMETIC ? form_bare_syntax(arena, form->parts[i])
                                                 : form_syntax(arena, form->parts[i]);
    return ast_call(arena, form->name, parts, ARITY_MAX);
}

const Node *form_syntax(Arena *arena, const Form *form)
{
    const Node *node = form_bare_syntax(arena, form);
    return form->kind == FORM_ARITHMETIC ? ast_unary(arena, NODE_COMPUTE, node) : node;
}

const char *form_text(Arena *arena, const Form *form)
{
    Arena scratch = {0};
    const char *text = ast_format(arena, form_syntax(&scratch, form));
    arena_free(&scratch);
    return text;
}

const char *form_bare_text(Arena *arena, const Form *form)
{
    return ast_format(arena, form_bare_syntax(arena, form));
}
