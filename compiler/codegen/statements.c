#include "compiler/codegen/statements.h"

#include <string.h>

/* A local that is in scope. */
typedef struct Local {
    const char *placeholder, *name;
    const struct Local *older;
} Local;

typedef struct {
    CWriter *c;
    const Local *newest;
} Printer;

const char *statements_local(Arena *arena, const char *stem, int serial)
{
    return arena_format(arena, "$%s#%d$", stem, serial);
}

static bool is_in_scope(const Printer *printer, const char *name)
{
    for (const Local *local = printer->newest; local; local = local->older)
        if (strcmp(local->name, name) == 0)
            return true;
    return false;
}

/* A local must not hide a function or a type, or one of the names that the emitter writes itself.
 */
static const char *choose_name(const Printer *printer, const char *stem)
{
    static const char fixed[] = " i next p passed settled ";
    CWriter *c = printer->c;
    if (*stem < 'a' || *stem > 'z' ||
        !strncmp(C_TEXT(c, "%s_", stem), c->prefix, strlen(c->prefix)))
        stem = *c->prefix == 'v' ? "local" : "value";
    bool is_free = !c_is_reserved(stem) && !strstr(fixed, C_TEXT(c, " %s ", stem));
    const char *name = is_free ? stem : C_TEXT(c, "%s_", stem);
    for (int copy = 2; is_in_scope(printer, name); copy++)
        name = C_TEXT(c, "%s_%d", stem, copy);
    return name;
}

/* A local's first occurrence declares it. */
static const char *name_of(Printer *printer, const char *placeholder, size_t length)
{
    for (const Local *local = printer->newest; local; local = local->older)
        if (strncmp(local->placeholder, placeholder, length) == 0)
            return local->name;
    const char *stem =
        C_TEXT(printer->c, "%.*s", (int)strcspn(placeholder + 1, "#"), placeholder + 1);
    Local local = {placeholder, choose_name(printer, stem), printer->newest};
    printer->newest = arena_copy(printer->c->arena, &local, sizeof local);
    return local.name;
}

static const char *with_names(Printer *printer, const char *text)
{
    if (!strchr(text, '$'))
        return text;
    Text named = {.arena = printer->c->arena};
    for (const char *at; (at = strchr(text, '$'));) {
        text_add_bytes(&named, text, (size_t)(at - text));
        text = strchr(at + 1, '$') + 1;
        text_add(&named, name_of(printer, at, (size_t)(text - at)));
    }
    text_add(&named, text);
    return text_string(&named);
}

static void print_list(Printer *printer, const Statement *first);

static bool is_simple(const Statement *body)
{
    return body && !body->next && body->kind != STATEMENT_DECLARE && body->kind < STATEMENT_IF;
}

/* Braces are left out around one simple statement, or a chain of headings that ends in one. */
static bool needs_braces(const Statement *body)
{
    return !is_simple(body) && (!body || body->next || body->otherwise || needs_braces(body->body));
}

static void print_block(Printer *printer, const char *keyword, const Statement *block)
{
    CWriter *c = printer->c;
    const Local *outer = printer->newest;
    if (!block->otherwise && !needs_braces(block->body)) {
        c_control(c, "%s (%s)", keyword, with_names(printer, block->text));
        print_list(printer, block->body);
    } else if (is_simple(block->body) && is_simple(block->otherwise)) {
        c_control(c, "if (%s)", with_names(printer, block->text));
        print_list(printer, block->body);
        c_control(c, "else");
        print_list(printer, block->otherwise);
    } else {
        c_open(c, "%s (%s)", keyword, with_names(printer, block->text));
        print_list(printer, block->body);
        while (block->otherwise && block->otherwise->kind == STATEMENT_IF &&
               !block->otherwise->next) {
            block = block->otherwise;
            c_else_if(c, with_names(printer, block->text));
            print_list(printer, block->body);
        }
        if (block->otherwise) {
            c_else(c);
            print_list(printer, block->otherwise);
        }
        c_close(c);
    }
    printer->newest = outer;
}

static void print_statement(Printer *printer, const Statement *statement)
{
    CWriter *c = printer->c;
    if (statement->kind >= STATEMENT_IF) {
        print_block(printer, statement->kind == STATEMENT_IF ? "if" : statement->name, statement);
        return;
    }
    const char *text = with_names(printer, statement->text);
    if (statement->kind == STATEMENT_DECLARE)
        c_line(c, "%s%s = %s;", statement->type, with_names(printer, statement->name), text);
    else if (statement->kind == STATEMENT_ASSIGN)
        c_line(c, "%s %s %s;", with_names(printer, statement->name), statement->sign, text);
    else
        c_line(c, "%s%s;", statement->kind == STATEMENT_RETURN ? "return " : "", text);
}

static void print_list(Printer *printer, const Statement *first)
{
    const Local *outer = printer->newest;
    for (const Statement *statement = first; statement; statement = statement->next)
        print_statement(printer, statement);
    printer->newest = outer;
}

void statements_print(CWriter *c, const char *signature, const Statement *body)
{
    Printer printer = {.c = c};
    signature = with_names(&printer, signature);
    if (!body) {
        c_line(c, "%s;", signature);
        c_blank_line(c);
        return;
    }
    c_open(c, "%s", signature);
    print_list(&printer, body);
    c_close(c);
}
