/* What is printed here reads back as the same cases. */
#include "compiler/rewrite/lexicon.h"

#include "compiler/rewrite/regress.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

static bool is_nameable(const Proviso *proviso)
{
    return proviso->kind == PROVISO_SERIES && !proviso->negated &&
           proviso->subject->kind == FORM_VARIABLE;
}

static void add(Lexicon *lexicon, const char *name, Series series)
{
    ARENA_PUSH(lexicon->arena, lexicon->entries, lexicon->count, ((NamedSeries){name, series}));
}

Lexicon lexicon_open(Arena *arena, const Algebra *algebra)
{
    Lexicon lexicon = {arena, .algebra = algebra};
    for (int i = 0; i < algebra->class_count; i++) {
        if (algebra->classes[i].arity > 0)
            continue;
        Work work = algebra_work(arena, algebra);
        const char *name = algebra->classes[i].name;
        Family cases =
            regress_class(&work, form_new(&work, (Form){FORM_CLASS, 0, i, .name = name}));
        if (cases.count == 1 && cases.clauses->left->kind == FORM_VARIABLE &&
            cases.clauses->proviso_count == 1 && is_nameable(cases.clauses->provisos))
            add(&lexicon, name, cases.clauses->provisos->series);
    }
    add(&lexicon, "number", SERIES_ALL);
    return lexicon;
}

static const char *name_of(const Lexicon *lexicon, Series series)
{
    for (int i = 0; i < lexicon->count; i++)
        if (series_equal(lexicon->entries[i].series, series))
            return lexicon->entries[i].name;
    return NULL;
}

static const char *comparisons(Arena *arena, const char *subject, Series series, bool negated)
{
    const char *equals = negated ? "!=" : "=", *text = "";
    if (series.least == series.most)
        return arena_format(arena, "%s %s %" PRId64, subject, equals, series.least);
    if (series.least != INT64_MIN)
        text = arena_format(arena, ", %s >= %" PRId64, subject, series.least);
    if (series.most != INT64_MAX)
        text = arena_format(arena, "%s, %s <= %" PRId64, text, subject, series.most);
    if (series.step > 1 || !*text)
        text = arena_format(arena,
                            strchr(subject, ' ') ? "%s, (%s) mod %" PRId64 " %s %" PRId64
                                                 : "%s, %s mod %" PRId64 " %s %" PRId64,
                            text, subject, series.step, equals, series.remainder);
    return text + strlen(", ");
}

static const char *with_word(Arena *arena, const char *name, const char *word, int64_t number)
{
    return arena_format(arena, "%s%s%s_%s%lld", name, *name ? "_" : "", word,
                        number < 0 ? "minus_" : "", llabs(number));
}

/* Such as `from_1_by_2`, `to_9` or `through_0_by_3`. */
static const char *natural_name(Arena *arena, Series series)
{
    const char *name = series.least == INT64_MIN ? "" : with_word(arena, "", "from", series.least);
    if (series.most != INT64_MAX)
        name = with_word(arena, name, "to", series.most);
    if (!*name)
        name = with_word(arena, name, "through", series.remainder);
    return series.step > 1 ? with_word(arena, name, "by", series.step) : name;
}

const char *lexicon_invent(Lexicon *lexicon, const Family *cases, const char *name)
{
    for (const Rewrite *at = cases->clauses; at && at < cases->clauses + cases->count; at++)
        for (int i = 0; i < at->proviso_count; i++) {
            Series series = at->provisos[i].series;
            if (!is_nameable(&at->provisos[i]) || name_of(lexicon, series))
                continue;
            add(lexicon, name ? name : natural_name(lexicon->arena, series), series);
            return arena_format(lexicon->arena, "class %s = n when %s", name_of(lexicon, series),
                                comparisons(lexicon->arena, "n", series, false));
        }
    return NULL;
}

static const char *proviso_text(const Lexicon *lexicon, const Proviso *proviso)
{
    Arena *arena = lexicon->arena;
    const char *subject = form_bare_text(arena, proviso->subject);
    const char *class = proviso->kind == PROVISO_SYMBOL   ? "symbol"
                        : proviso->kind == PROVISO_MEMBER ? form_text(arena, proviso->object)
                        : is_nameable(proviso)            ? name_of(lexicon, proviso->series)
                                                          : NULL;
    return class ? arena_format(arena, "%s in %s", subject, class)
                 : comparisons(arena, subject, proviso->series, proviso->negated);
}

const char *lexicon_case(const Lexicon *lexicon, const Rewrite *at)
{
    const char *text = form_text(lexicon->arena, at->left);
    for (int i = 0; i < at->proviso_count; i++)
        text = arena_format(lexicon->arena, "%s%s %s", text, i ? "," : " when",
                            proviso_text(lexicon, &at->provisos[i]));
    return text;
}

void lexicon_print(const Lexicon *lexicon, const char *lead, const Family *cases, FILE *out)
{
    for (int i = 0; i < cases->count; i++)
        fprintf(out, "%s%s\n", lead, lexicon_case(lexicon, &cases->clauses[i]));
}
