/* Errors, the table of names, and the order in which definitions are checked. */
#include "compiler/front/checker.h"

#include "runtime/text.h"

#include <stdarg.h>
#include <string.h>
#include <xxhash.h>

static bool is_reported(const Checker *checker, Span span)
{
    for (int i = 0; i < checker->error_count; i++)
        if (checker->error_spans[i].source == span.source &&
            checker->error_spans[i].begin == span.begin)
            return true;
    return false;
}

void checker_error(Checker *checker, Span span, const char *hint, const char *format, ...)
{
    checker->failures++;
    if (checker->error_count == ERROR_MAX || is_reported(checker, span))
        return;
    checker->error_spans[checker->error_count++] = span;

    ErrorText message;
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(message.text, sizeof message.text, format, arguments);
    va_end(arguments);
    diagnostic_error(checker->host, span, hint, "%s", message.text);
}

bool checker_within_limit(Checker *checker, Span span, int count, int limit, const char *owner,
                          const char *things)
{
    if (count >= limit)
        checker_error(checker, span, NULL, "%s may have at most %d %s", owner, limit, things);
    return count < limit;
}

int checker_choose(Checker *checker, const Node *name, const char *noun, const char *const *names,
                   int count)
{
    for (int i = 0; i < count; i++)
        if (!strcmp(names[i], name->text))
            return i;

    Suggestion suggestion = {.typed = name->text};
    Text choices = {.arena = checker->arena};
    for (int i = 0; i < count; i++) {
        suggestion_offer(&suggestion, names[i]);
        text_printf(&choices, "%s%s", i ? ", " : "choose from ", names[i]);
    }
    const char *hint =
        suggestion.best ? suggestion_hint(checker->arena, &suggestion) : choices.bytes;
    checker_error(checker, name->span, hint ? hint : "there are none", "unknown %s '%s'", noun,
                  name->text);
    return -1;
}

static uint64_t name_hash(const Node *name)
{
    return XXH3_64bits(name->text, strlen(name->text));
}

/* The latest of that name. Text that is not borrowed prefers one that is not borrowed either. */
static Symbol *find_declared(const Checker *checker, unsigned kinds, const Node *name)
{
    Symbol *borrowed = NULL;
    Symbol *symbol = hash_table_get(&checker->symbol_table, name_hash(name));
    for (; symbol; symbol = symbol->next) {
        if (!(symbol->kind & kinds) || strcmp(symbol->name, name->text) != 0)
            continue;
        if (!inherit_is_borrowed(checker, symbol->span) || inherit_is_borrowed(checker, name->span))
            return symbol->dropped && borrowed ? borrowed : symbol;
        borrowed = borrowed ? borrowed : symbol;
    }
    return borrowed;
}

Symbol *checker_find(Checker *checker, unsigned kinds, const Node *name)
{
    /* A goal or flag hides a concept of its name. */
    unsigned hiding = kinds & SYMBOL_CONCEPT ? kinds & (SYMBOL_GOAL | SYMBOL_FLAG) : 0;
    Symbol *first = hiding ? checker_find(checker, hiding, name) : NULL;
    if (first)
        return first;
    Symbol *symbol = find_declared(checker, kinds, name);
    return symbol && (!symbol->dropped || inherit_drops(checker, name)) ? symbol : NULL;
}

const char *checker_noun(const Symbol *symbol)
{
    static const char *const nouns[] = {"a piece",   "a direction", "a set",     "a counter",
                                        "a query",   "a flag",      "a goal",    "a concept",
                                        "an action", "a note",      "an ending", "the hand"};
    return nouns[__builtin_ctz(symbol->kind)];
}

void checker_suggest(const Checker *checker, unsigned kinds, Suggestion *suggestion)
{
    for (int i = 0; i < checker->symbol_count && checker->error_count < ERROR_MAX; i++)
        if (checker->symbols[i]->kind & kinds)
            suggestion_offer(suggestion, checker->symbols[i]->name);
}

Symbol *checker_expect(Checker *checker, unsigned kinds, const Node *name, const char *noun)
{
    Symbol *symbol = checker_find(checker, kinds, name);
    if (symbol)
        return symbol;
    Suggestion suggestion = {.typed = name->text};
    checker_suggest(checker, kinds, &suggestion);
    const Symbol *other = checker_find(checker, ~kinds, name);
    const char *hint =
        other ? arena_format(checker->arena, "'%s' is %s", other->name, checker_noun(other))
              : suggestion_hint(checker->arena, &suggestion);
    if (!other && inherit_is_inherited(checker, name->span))
        hint = arena_format(checker->arena, "if the new game has none, it must say 'without %s'",
                            name->text);
    checker_error(checker, name->span, hint, "unknown %s '%s'", noun, name->text);
    return NULL;
}

/* A game may shadow a built-in set. A concept may be named like a goal or flag of another file. */
static bool is_free(Checker *checker, SymbolKind kind, const Node *name)
{
    unsigned clashing = kind & SYMBOL_VALUES       ? SYMBOL_VALUES
                        : kind & SYMBOL_CONDITIONS ? SYMBOL_CONDITIONS
                                                   : kind;
    const Symbol *existing = checker_find(checker, clashing, name);
    if (existing && kind == SYMBOL_CONCEPT && existing->kind & (SYMBOL_GOAL | SYMBOL_FLAG) &&
        existing->span.source != name->span.source)
        existing = checker_find(checker, SYMBOL_CONCEPT, name);
    if (!existing || existing->dropped || (existing->kind == SYMBOL_SET && !existing->span.source))
        return true;
    if (inherit_is_borrowed(checker, name->span) && !inherit_is_borrowed(checker, existing->span) &&
        existing->kind != SYMBOL_CONCEPT)
        return true;
    const char *hint = NULL;
    if (existing->span.source && checker->error_count < ERROR_MAX)
        hint = arena_format(checker->arena, "it is declared at %s:%d", existing->span.source->path,
                            diagnostic_place(existing->span).line);
    checker_error(checker, name->span, hint, "'%s' is already %s", name->text,
                  checker_noun(existing));
    return false;
}

Symbol *checker_declare(Checker *checker, SymbolKind kind, const Node *name, const Node *rule)
{
    if (!is_free(checker, kind, name) ||
        !checker_within_limit(checker, name->span, checker->symbol_count, SYMBOL_MAX, "a program",
                              "names"))
        return NULL;
    Symbol *symbol = ARENA_NEW(checker->arena, Symbol);
    Symbol *next = hash_table_get(&checker->symbol_table, name_hash(name));
    *symbol = (Symbol){kind, name->text, name->span, rule, .next = next};
    hash_table_set(checker->arena, &checker->symbol_table, name_hash(name), symbol);
    symbol->dropped = !inherit_is_borrowed(checker, name->span) && inherit_drops(checker, name);
    if (symbol->dropped)
        return NULL;
    ARENA_PUSH(checker->arena, checker->symbols, checker->symbol_count, symbol);
    return symbol;
}

static void report_cycle(Checker *checker, const Symbol *symbol, Span use)
{
    int first = checker->open_count - 1;
    while (checker->open[first] != symbol)
        first--;
    Text cycle = {.arena = checker->arena};
    for (int i = first; i < checker->open_count; i++)
        text_printf(&cycle, "%s needs ", checker->open[i]->name);
    text_add(&cycle, symbol->name);
    if (symbol->kind == SYMBOL_ENDING ||
        checker->open[checker->open_count - 1]->kind == SYMBOL_ENDING)
        text_add(&cycle, "; unlike 'no ACTION', 'no move' needs 'end' and 'draw'");
    if (symbol->kind == SYMBOL_CONCEPT)
        text_add(&cycle, "; for play of any length, use 'forces' or 'suffers'");
    checker_error(checker, use, cycle.bytes, "'%s' is defined in terms of itself", symbol->name);
}

static void check_definition(Checker *checker, Symbol *symbol)
{
    int failures = checker->failures;
    symbol->state = CHECK_RUNNING;
    checker->open[checker->open_count++] = symbol;
    if (symbol->kind == SYMBOL_SET)
        values_check_set(checker, symbol);
    else if (symbol->kind == SYMBOL_CONCEPT)
        concept_check(checker, symbol);
    else if (symbol->kind & (SYMBOL_ACTION | SYMBOL_NOTE))
        action_check(checker, symbol);
    else if (symbol->kind & (SYMBOL_CONDITIONS | SYMBOL_ENDING))
        rules_check_query(checker, symbol);
    checker->open_count--;
    symbol->state = checker->failures == failures ? CHECK_DONE : CHECK_FAILED;
}

bool checker_require(Checker *checker, Symbol *symbol, Span use)
{
    if (symbol->state == CHECK_RUNNING) {
        report_cycle(checker, symbol, use);
        return false;
    }
    if (symbol->state == CHECK_PENDING && checker->open_count < CALL_DEPTH_MAX)
        check_definition(checker, symbol);
    if (symbol->state == CHECK_FAILED) {
        checker->failures++;
        return false;
    }
    if (checker->open_count + symbol->height >= CALL_DEPTH_MAX) {
        checker_error(checker, use, NULL, "definitions may rest on one another at most %d deep",
                      CALL_DEPTH_MAX);
        return false;
    }
    Symbol *user = checker->open_count ? checker->open[checker->open_count - 1] : NULL;
    if (user && user->height <= symbol->height)
        user->height = symbol->height + 1;
    return true;
}
