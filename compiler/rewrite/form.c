/* Every term is within FORM_SIZE_MAX and WORK_DEPTH_MAX, so recursion over one is safe. */
#include "compiler/rewrite/form.h"

#include "compiler/front/ast_build.h"
#include "compiler/front/ast_format.h"

#include <stdarg.h>
#include <stdio.h>

bool work_fail(Work *job, const char *format, ...)
{
    if (job->fault)
        return false;
    char text[512];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);
    job->fault = arena_format(job->arena, "%s", text);
    return false;
}

bool work_spend(Work *job)
{
    return --job->left < 0 ? work_fail(job, "the budget ran out") : !job->fault;
}

const Form *form_new(Work *job, Form aterm)
{
    uint64_t hash = (uint64_t)aterm.value * 8 + aterm.kind;
    aterm.size = aterm.height = 1;
    for (int i = 0; i < aterm.count; i++) {
        hash = (hash ^ hash >> 29) * 0xbf58476d1ce4e5b9U + aterm.parts[i]->hash;
        aterm.size += aterm.parts[i]->size;
        if (aterm.parts[i]->height >= aterm.height)
            aterm.height = aterm.parts[i]->height + 1;
    }
    aterm.hash = (uint32_t)(hash * 0x9e3779b97f4a7c15U >> 32);
    work_spend(job);
    if (aterm.size <= FORM_SIZE_MAX && aterm.height <= WORK_DEPTH_MAX)
        return arena_copy(job->arena, &aterm, sizeof aterm);
    work_fail(job, "a term grew past %d parts, or %d deep", FORM_SIZE_MAX, WORK_DEPTH_MAX);
    return form_number(job, 0);
}

const Form *form_number(Work *job, int64_t value)
{
    return form_new(job, (Form){FORM_NUMBER, .value = value});
}

const Form *form_variable(Work *job, int index, const char *name)
{
    return form_new(job, (Form){FORM_VARIABLE, .value = index, .name = name});
}

const Form *form_difference(Work *job, const Form *left, const Form *right)
{
    return form_new(job, (Form){FORM_ARITHMETIC, 2, '-', "-", .parts = {left, right}});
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

bool form_contains(const Form *aterm, const Form *part)
{
    for (int i = 0; i < aterm->count; i++)
        if (form_contains(aterm->parts[i], part))
            return true;
    return form_equal(aterm, part);
}

const Form *form_find(const Form *aterm, FormKind kind)
{
    const Form *found = aterm->kind == kind ? aterm : NULL;
    for (int i = 0; !found && i < aterm->count; i++)
        found = form_find(aterm->parts[i], kind);
    return found;
}

bool form_match(const Form *pattern, const Form *aterm, const Form **values)
{
    if (pattern->kind == FORM_VARIABLE) {
        if (!values[pattern->value])
            values[pattern->value] = aterm;
        return form_equal(values[pattern->value], aterm);
    }
    bool fits = same_head(pattern, aterm);
    for (int i = 0; fits && i < pattern->count; i++)
        fits = form_match(pattern->parts[i], aterm->parts[i], values);
    return fits;
}

const Form *form_fill(Work *job, const Form *pattern, const Form *const *values)
{
    if (pattern->kind == FORM_VARIABLE)
        return values[pattern->value];
    Form aterm = *pattern;
    for (int i = 0; i < aterm.count; i++)
        aterm.parts[i] = form_fill(job, aterm.parts[i], values);
    return aterm.count ? form_new(job, aterm) : pattern;
}

const Form *form_replace(Work *job, const Form *aterm, const Form *old, const Form *with)
{
    if (form_equal(aterm, old))
        return with;
    Form changed = *aterm;
    bool differs = false;
    for (int i = 0; i < aterm->count && work_spend(job); i++) {
        changed.parts[i] = form_replace(job, aterm->parts[i], old, with);
        differs |= changed.parts[i] != aterm->parts[i];
    }
    return differs ? form_new(job, changed) : aterm;
}

const Node *form_bare_syntax(Arena *arena, const Form *aterm)
{
    if (aterm->kind == FORM_NUMBER)
        return ast_number(arena, aterm->value);
    const Node *parts[ARITY_MAX] = {NULL};
    for (int i = 0; aterm->kind != FORM_OPAQUE && i < aterm->count; i++)
        parts[i] = aterm->kind == FORM_ARITHMETIC ? form_bare_syntax(arena, aterm->parts[i])
                                                  : form_syntax(arena, aterm->parts[i]);
    return ast_call(arena, aterm->name, parts, ARITY_MAX);
}

const Node *form_syntax(Arena *arena, const Form *aterm)
{
    const Node *node = form_bare_syntax(arena, aterm);
    return aterm->kind == FORM_ARITHMETIC ? ast_unary(arena, NODE_COMPUTE, node) : node;
}

const char *form_text(Arena *arena, const Form *aterm)
{
    Arena scratch = {0};
    const char *text = ast_format(arena, form_syntax(&scratch, aterm));
    arena_free(&scratch);
    return text;
}

const char *form_bare_text(Arena *arena, const Form *aterm)
{
    return ast_format(arena, form_bare_syntax(arena, aterm));
}
