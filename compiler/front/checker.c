/* Errors, the table of names, and the order in which definitions are checked. */
#include "compiler/front/checker.h"

#include <stdarg.h>
#include <string.h>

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
    checker->faults++;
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

bool checker_has_room(Checker *checker, Span span, int count, int limit, const char *owner,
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

    Guess guess = {.typed = name->text};
    const char *choices = "there are none";
    for (int i = 0; i < count; i++) {
        diagnostic_offer(&guess, names[i]);
        choices = i ? arena_format(checker->arena, "%s, %s", choices, names[i])
                    : arena_format(checker->arena, "choose from %s", names[i]);
    }
    checker_error(checker, name->span,
                  guess.best ? diagnostic_hint(checker->arena, &guess) : choices, "unknown %s '%s'",
                  noun, name->text);
    return -1;
}

static Symbol **bucket_of(Checker *checker, const char *name)
{
    unsigned hash = 0;
    for (; *name; name++)
        hash = hash * 31 + (unsigned char)*name;
    return &checker->buckets[hash % SYMBOL_BUCKETS];
}

Symbol *checker_find(Checker *checker, unsigned kinds, const Node *name)
{
    for (Symbol *symbol = *bucket_of(checker, name->text); symbol; symbol = symbol->next)
        if ((symbol->kind & kinds) && !strcmp(symbol->name, name->text))
            return !symbol->dropped || inherit_drops(checker, name) ? symbol : NULL;
    return NULL;
}

const char *checker_noun(const Symbol *symbol)
{
    static const char *const nouns[] = {"a piece",   "a direction", "a set",    "a counter",
                                        "a query",   "a flag",      "a goal",   "a concept",
                                        "an action", "a note",      "an ending"};
    return nouns[__builtin_ctz(symbol->kind)];
}

void checker_offer(const Checker *checker, unsigned kinds, Guess *guess)
{
    for (int i = 0; i < checker->symbol_count && checker->error_count < ERROR_MAX; i++)
        if (checker->symbols[i]->kind & kinds)
            diagnostic_offer(guess, checker->symbols[i]->name);
}

Symbol *checker_expect(Checker *checker, unsigned kinds, const Node *name, const char *noun)
{
    Symbol *symbol = checker_find(checker, kinds, name);
    if (symbol)
        return symbol;
    Guess guess = {.typed = name->text};
    checker_offer(checker, kinds, &guess);
    const Symbol *other = checker_find(checker, ~kinds, name);
    const char *hint =
        other ? arena_format(checker->arena, "'%s' is %s", other->name, checker_noun(other))
              : diagnostic_hint(checker->arena, &guess);
    checker_error(checker, name->span, hint, "unknown %s '%s'", noun, name->text);
    return NULL;
}

/* A built-in set yields its name to the game's own. */
static bool is_free(Checker *checker, SymbolKind kind, const Node *name)
{
    unsigned rivals = kind & SYMBOL_VALUES       ? SYMBOL_VALUES
                      : kind & SYMBOL_CONDITIONS ? SYMBOL_CONDITIONS
                                                 : kind;
    const Symbol *rival = checker_find(checker, rivals, name);
    if (!rival || rival->dropped || (rival->kind == SYMBOL_SET && !rival->span.source))
        return true;
    const char *hint = NULL;
    if (rival->span.source && checker->error_count < ERROR_MAX)
        hint = arena_format(checker->arena, "it is declared at %s:%d", rival->span.source->path,
                            diagnostic_place(rival->span).line);
    checker_error(checker, name->span, hint, "'%s' is already %s", name->text, checker_noun(rival));
    return false;
}

Symbol *checker_declare(Checker *checker, SymbolKind kind, const Node *name, const Node *rule)
{
    if (!is_free(checker, kind, name) ||
        !checker_has_room(checker, name->span, checker->symbol_count, SYMBOL_MAX, "a program",
                          "names"))
        return NULL;
    Symbol *symbol = ARENA_NEW(checker->arena, Symbol);
    Symbol **bucket = bucket_of(checker, name->text);
    *symbol = (Symbol){kind, name->text, name->span, rule, .next = *bucket};
    *bucket = symbol;
    symbol->dropped = inherit_drops(checker, name);
    if (symbol->dropped)
        return NULL;
    ARENA_PUSH(checker->arena, checker->symbols, checker->symbol_count, symbol);
    return symbol;
}

static void refuse_cycle(Checker *checker, const Symbol *symbol, Span use)
{
    const char *cycle = symbol->name;
    int i = checker->open_count;
    do
        cycle = arena_format(checker->arena, "%s needs %s", checker->open[--i]->name, cycle);
    while (checker->open[i] != symbol);
    if (symbol->kind == SYMBOL_ENDING ||
        checker->open[checker->open_count - 1]->kind == SYMBOL_ENDING)
        cycle = arena_format(checker->arena,
                             "%s; unlike 'no ACTION', 'no move' needs 'end' and 'draw'", cycle);
    if (symbol->kind == SYMBOL_CONCEPT)
        cycle = arena_format(checker->arena,
                             "%s; for play of any length, use 'forces' or 'suffers'", cycle);
    checker_error(checker, use, cycle, "'%s' is defined in terms of itself", symbol->name);
}

static void check_definition(Checker *checker, Symbol *symbol)
{
    int faults = checker->faults;
    symbol->progress = PROGRESS_OPEN;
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
    symbol->progress = checker->faults == faults ? PROGRESS_DONE : PROGRESS_FAILED;
}

bool checker_require(Checker *checker, Symbol *symbol, Span use)
{
    if (symbol->progress == PROGRESS_OPEN) {
        refuse_cycle(checker, symbol, use);
        return false;
    }
    if (symbol->progress == PROGRESS_NONE && checker->open_count < CALL_DEPTH_MAX)
        check_definition(checker, symbol);
    if (symbol->progress == PROGRESS_FAILED) {
        checker->faults++;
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
