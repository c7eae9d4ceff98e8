#include "compiler/explain/statement.h"

#include "compiler/explain/claim.h"
#include "compiler/explain/phrase.h"

#include <string.h>

enum { SENTENCES_MAX = 6 };

static Statement *find_or_add(Statements *statements, const char *subject, const char *verb)
{
    for (int i = 0; i < statements->count; i++)
        if (strcmp(statements->items[i].subject, subject) == 0 &&
            strcmp(statements->items[i].verb, verb) == 0)
            return &statements->items[i];
    Statement added = {subject, .verb = verb};
    ARENA_PUSH(statements->arena, statements->items, statements->count, added);
    return &statements->items[statements->count - 1];
}

void statements_add(Statements *statements, const char *subject, const char *verb,
                    const char *object)
{
    Statement *statement = find_or_add(statements, subject, verb);
    for (int i = 0; object && i < statement->object_count; i++)
        if (strcmp(statement->objects[i], object) == 0)
            return;
    if (object)
        ARENA_PUSH(statements->arena, statement->objects, statement->object_count, object);
}

static const char *sentence_of(Arena *arena, const Statement *statement)
{
    bool denied = strstr(statement->verb, " not ") != NULL;
    const char *objects =
        phrase_list(arena, statement->objects, statement->object_count, denied ? "or" : "and");
    const char *text = arena_format(arena, "%s %s%s%s", statement->subject, statement->verb,
                                    *objects ? " " : "", objects);
    return phrase_sentence(arena, text);
}

const char *statements_text(const Statements *statements)
{
    Text text = {.arena = statements->arena};
    for (int i = 0; i < statements->count && i < SENTENCES_MAX; i++) {
        text_separate(&text, " ");
        text_add(&text, sentence_of(statements->arena, &statements->items[i]));
    }
    return text.bytes;
}

static bool starts_with(const char *name, const char *prefix)
{
    return strncmp(name, prefix, strlen(prefix)) == 0;
}

static bool first_word_ends(const char *name, const char *ending)
{
    size_t word = strcspn(name, "_"), length = strlen(ending);
    return word > length && strncmp(name + word - length, ending, length) == 0;
}

/* A verb that needs a preposition gets it, if the name has none. */
static const char *complete_verb(Arena *arena, const char *name)
{
    bool needs_at = strcmp(name, "aims") == 0 || strcmp(name, "points") == 0;
    return needs_at ? arena_format(arena, "%s_at", name) : name;
}

const char *statement_infinitive(Arena *arena, const char *name)
{
    name = complete_verb(arena, name);
    int word = (int)strcspn(name, "_");
    const char *rest = claim_words(arena, name + word);
    if (starts_with(name, "has_"))
        return arena_format(arena, "have%s", rest);
    if (first_word_ends(name, "ies") && word > (int)strlen("lies"))
        return arena_format(arena, "%.*sy%s", word - 3, name, rest);
    bool adds_es = first_word_ends(name, "sses") || first_word_ends(name, "shes") ||
                   first_word_ends(name, "ches") || first_word_ends(name, "xes");
    return arena_format(arena, "%.*s%s", word - 1 - adds_es, name, rest);
}

const char *statement_verb(Arena *arena, const char *name, bool denied)
{
    if (!first_word_ends(name, "s") || first_word_ends(name, "ss") || starts_with(name, "is_"))
        return NULL;
    return denied ? arena_format(arena, "does not %s", statement_infinitive(arena, name))
                  : claim_words(arena, complete_verb(arena, name));
}

const char *statement_quality(Arena *arena, const char *name, bool denied)
{
    bool is_participle = !strchr(name, '_') && strlen(name) > strlen("king") &&
                         (first_word_ends(name, "ed") || first_word_ends(name, "ing"));
    if (starts_with(name, "is_"))
        name += strlen("is_");
    else if (!is_participle && !starts_with(name, "in_") && !starts_with(name, "on_"))
        return NULL;
    return arena_format(arena, "is %s%s", denied ? "not " : "", claim_words(arena, name));
}
