/* Every form is within FORM_SIZE_MAX and WORK_DEPTH_MAX, so any walk over one is safe. */
#include "compiler/rewrite/form.h"

#include "runtime/memory.h"

#include <ctype.h>
#include <inttypes.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>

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

typedef enum { BINDS_SUM, BINDS_PRODUCT, BINDS_SIGN, BINDS_POWER, BINDS_ATOM } Binding;

static Binding binding_of(const Form *form)
{
    if (form->kind == FORM_NUMBER)
        return form->value < 0 ? BINDS_SIGN : BINDS_ATOM;
    char sign = *form->name;
    if (isalpha((unsigned char)sign) || sign == '_')
        return BINDS_ATOM;
    return form->count == 1             ? BINDS_SIGN
           : sign == '^'                ? BINDS_POWER
           : sign == '*' || sign == '/' ? BINDS_PRODUCT
                                        : BINDS_SUM;
}

static void print(FILE *out, const Form *form);

static void print_part(FILE *out, const Form *whole, int index, Binding least)
{
    const Form *part = whole->parts[index];
    bool looks_signed = least == BINDS_SIGN && whole->count == 1 && part->kind == FORM_NUMBER;
    const char *around = part->kind == FORM_ARITHMETIC && whole->kind != FORM_ARITHMETIC ? "{}"
                         : binding_of(part) < least || looks_signed                      ? "()"
                                                                                         : NULL;
    if (around)
        fputc(around[0], out);
    print(out, part);
    if (around)
        fputc(around[1], out);
}

static void print_call(FILE *out, const Form *form)
{
    fputs(form->name, out);
    for (int i = 0; form->kind != FORM_PROMISED && i < form->count; i++) {
        fputs(i ? " " : "(", out);
        print_part(out, form, i, BINDS_SUM);
        fputc(i + 1 < form->count ? ',' : ')', out);
    }
}

static void print(FILE *out, const Form *form)
{
    Binding binding = binding_of(form);
    if (form->kind == FORM_NUMBER) {
        fprintf(out, "%" PRId64, form->value);
    } else if (binding == BINDS_ATOM) {
        print_call(out, form);
    } else if (binding == BINDS_SIGN) {
        fputs(form->name, out);
        print_part(out, form, 0, BINDS_SIGN);
    } else {
        bool power = binding == BINDS_POWER;
        print_part(out, form, 0, power ? BINDS_ATOM : binding);
        fprintf(out, power ? "%s" : " %s ", form->name);
        print_part(out, form, 1, power ? BINDS_SIGN : binding + 1);
    }
}

const char *form_bare_text(Arena *arena, const Form *form)
{
    char *text;
    size_t size;
    FILE *out = memory_check(open_memstream(&text, &size));
    print(out, form);
    fclose(out);
    const char *kept = arena_copy(arena, memory_check(text), size + 1);
    free(text);
    return kept;
}

const char *form_text(Arena *arena, const Form *form)
{
    const char *text = form_bare_text(arena, form);
    return form->kind == FORM_ARITHMETIC ? arena_format(arena, "{%s}", text) : text;
}
