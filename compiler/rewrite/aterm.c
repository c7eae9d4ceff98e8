/* Every term is within ATERM_SIZE_MAX and REWRITE_DEPTH_MAX, so recursion over one is safe. */
#include "compiler/rewrite/aterm.h"

#include "compiler/front/ast_build.h"
#include "compiler/front/ast_format.h"
#include "runtime/protected_call.h"

#include <stdarg.h>
#include <stdio.h>

bool rewrite_fail(RewriteJob *job, const char *format, ...)
{
    if (job->error)
        return false;
    char text[512];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);
    job->error = arena_format(job->arena, "%s", text);
    return false;
}

bool rewrite_spend(RewriteJob *job)
{
    enum { POLL_STEPS = 1 << 14 };
    if (job->left % POLL_STEPS == 0 && task_cancelled())
        job->left = 0;
    return --job->left < 0 ? rewrite_fail(job, "the budget ran out") : !job->error;
}

const ATerm *aterm_new(RewriteJob *job, ATerm aterm)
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
    rewrite_spend(job);
    if (aterm.size <= ATERM_SIZE_MAX && aterm.height <= REWRITE_DEPTH_MAX)
        return arena_copy(job->arena, &aterm, sizeof aterm);
    rewrite_fail(job, "a term grew past %d parts, or %d deep", ATERM_SIZE_MAX, REWRITE_DEPTH_MAX);
    return aterm_number(job, 0);
}

const ATerm *aterm_number(RewriteJob *job, int64_t value)
{
    return aterm_new(job, (ATerm){ATERM_NUMBER, .value = value});
}

const ATerm *aterm_variable(RewriteJob *job, int index, const char *name)
{
    return aterm_new(job, (ATerm){ATERM_VARIABLE, .value = index, .name = name});
}

const ATerm *aterm_difference(RewriteJob *job, const ATerm *left, const ATerm *right)
{
    return aterm_new(job, (ATerm){ATERM_ARITHMETIC, 2, '-', "-", .parts = {left, right}});
}

static bool same_head(const ATerm *a, const ATerm *b)
{
    return a->kind == b->kind && a->value == b->value;
}

bool aterm_equal(const ATerm *a, const ATerm *b)
{
    bool equal = a->hash == b->hash && same_head(a, b);
    for (int i = 0; equal && a != b && i < a->count; i++)
        equal = aterm_equal(a->parts[i], b->parts[i]);
    return equal;
}

bool aterm_contains(const ATerm *aterm, const ATerm *part)
{
    for (int i = 0; i < aterm->count; i++)
        if (aterm_contains(aterm->parts[i], part))
            return true;
    return aterm_equal(aterm, part);
}

const ATerm *aterm_find(const ATerm *aterm, FormKind kind)
{
    const ATerm *found = aterm->kind == kind ? aterm : NULL;
    for (int i = 0; !found && i < aterm->count; i++)
        found = aterm_find(aterm->parts[i], kind);
    return found;
}

bool aterm_match(const ATerm *pattern, const ATerm *aterm, const ATerm **values)
{
    if (pattern->kind == ATERM_VARIABLE) {
        if (!values[pattern->value])
            values[pattern->value] = aterm;
        return aterm_equal(values[pattern->value], aterm);
    }
    bool fits = same_head(pattern, aterm);
    for (int i = 0; fits && i < pattern->count; i++)
        fits = aterm_match(pattern->parts[i], aterm->parts[i], values);
    return fits;
}

const ATerm *aterm_fill(RewriteJob *job, const ATerm *pattern, const ATerm *const *values)
{
    if (pattern->kind == ATERM_VARIABLE)
        return values[pattern->value];
    ATerm aterm = *pattern;
    for (int i = 0; i < aterm.count; i++)
        aterm.parts[i] = aterm_fill(job, aterm.parts[i], values);
    return aterm.count ? aterm_new(job, aterm) : pattern;
}

const ATerm *aterm_replace(RewriteJob *job, const ATerm *aterm, const ATerm *old, const ATerm *with)
{
    if (aterm_equal(aterm, old))
        return with;
    ATerm changed = *aterm;
    bool differs = false;
    for (int i = 0; i < aterm->count && rewrite_spend(job); i++) {
        changed.parts[i] = aterm_replace(job, aterm->parts[i], old, with);
        differs |= changed.parts[i] != aterm->parts[i];
    }
    return differs ? aterm_new(job, changed) : aterm;
}

const Node *aterm_bare_syntax(Arena *arena, const ATerm *aterm)
{
    if (aterm->kind == ATERM_NUMBER)
        return ast_number(arena, aterm->value);
    const Node *parts[ARITY_MAX] = {NULL};
    for (int i = 0; aterm->kind != ATERM_OPAQUE && i < aterm->count; i++)
        parts[i] = aterm->kind == ATERM_ARITHMETIC ? aterm_bare_syntax(arena, aterm->parts[i])
                                                   : aterm_syntax(arena, aterm->parts[i]);
    return ast_call(arena, aterm->name, parts, ARITY_MAX);
}

const Node *aterm_syntax(Arena *arena, const ATerm *aterm)
{
    const Node *node = aterm_bare_syntax(arena, aterm);
    return aterm->kind == ATERM_ARITHMETIC ? ast_unary(arena, NODE_COMPUTE, node) : node;
}

const char *aterm_text(Arena *arena, const ATerm *aterm)
{
    Arena scratch = {0};
    const char *text = ast_format(arena, aterm_syntax(&scratch, aterm));
    arena_free(&scratch);
    return text;
}
