/* Passes a game's `notation` rules to runtime/notation/, and checks that its `start` can be
 * parsed. */
#include "compiler/front/checker.h"

#include "compiler/support/diagnostic.h"
#include "runtime/notation/notation.h"
#include "runtime/notation/position.h"
#include "runtime/state.h"

#include <string.h>

typedef struct {
    int count, span_count;
    NotationSetting *items;
    Span *spans;
} NotationSettings;

static void add_setting(Arena *arena, NotationSettings *settings, NotationSetting setting,
                        Span span)
{
    ARENA_PUSH(arena, settings->items, settings->count, setting);
    ARENA_PUSH(arena, settings->spans, settings->span_count, span);
}

/* A setting replaces those of its key that come from inherited files. Within one file, a key that
 * takes a list gains a value, and any other key gets a warning. */
static void replace_earlier(Checker *checker, NotationSettings *settings, NotationSetting setting,
                            Span span)
{
    for (int i = 0; i < settings->count; i++) {
        NotationSetting *earlier = &settings->items[i];
        if (!earlier->key || !notation_same_key(checker->game, earlier, &setting))
            continue;
        if (settings->spans[i].source != span.source)
            earlier->key = NULL;
        else if (!notation_key_is_list(checker->game, &setting))
            warnings_add(checker, settings->spans[i], "remove one of the two",
                         arena_format(checker->arena,
                                      "'%s' takes one value, and is set again on line %d",
                                      setting.key, diagnostic_place(span).line));
    }
}

static void add_rule(Checker *checker, NotationSettings *settings, const Node *rule,
                     bool letters_only)
{
    const char *format = rule->name->text;
    add_setting(checker->arena, settings, (NotationSetting){.format = format}, rule->name->span);
    NODE_EACH (pair, rule) {
        NotationSetting setting = {format, pair->name->text, pair->body->text};
        bool key_dropped = inherit_drops(checker, pair->name);
        bool value_dropped = pair->body->kind == NODE_NAME && inherit_drops(checker, pair->body);
        if (key_dropped || value_dropped ||
            (letters_only && !notation_key_affects_rules(checker->game, &setting)))
            continue;
        replace_earlier(checker, settings, setting, pair->span);
        add_setting(checker->arena, settings, setting, pair->span);
    }
}

static bool resolve(Checker *checker, bool letters_only)
{
    NotationSettings settings = {0};
    Span last_rule = checker->game_file->header->span;
    for (int i = 0; i < checker->rule_count; i++) {
        const Node *rule = checker->rules[i];
        if (rule->kind == NODE_NOTATION && !diagram_rules_include(rule) &&
            !inherit_drops(checker, rule->name)) {
            add_rule(checker, &settings, rule, letters_only);
            last_rule = rule->name->span;
        }
    }
    NotationError error = {0};
    if (notation_resolve(checker->game, settings.items, (size_t)settings.count, &error))
        return true;
    if (error.setting >= 0 || !letters_only)
        checker_error(checker, error.setting < 0 ? last_rule : settings.spans[error.setting], NULL,
                      "%s", error.message);
    return false;
}

/* How rules name squares and materials is needed first, and depends on only a few keys. */
void notation_rules_name_squares(Checker *checker)
{
    resolve(checker, true);
}

static void resolve_start(Checker *checker)
{
    Game *game = checker->game;
    const Node *rule = inherit_rule(checker, NODE_START);
    State state;
    PositionText empty;
    state_clear(game, state, 0);
    position_format(game, state, 1, empty);

    const char *text = rule ? rule->left->text : empty;
    Span span = rule ? rule->left->span : checker->game_file->header->span;
    ErrorText error;
    if (strlen(text) >= POSITION_TEXT_MAX)
        checker_error(checker, span, NULL, "the start may have at most %d characters",
                      POSITION_TEXT_MAX - 1);
    else if (!position_parse(game, text, state, NULL, &error))
        checker_error(checker, span,
                      arena_format(checker->arena, "an empty board is \"%s\"", empty),
                      "this is not a position of %s: %s", game->name, error.text);
    else
        memcpy(game->start, text, strlen(text) + 1);
}

void notation_rules_resolve(Checker *checker)
{
    if (resolve(checker, false))
        resolve_start(checker);
}
