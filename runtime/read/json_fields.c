/* Each plain value of an object is a field. So are the nested values in which Lichess and chess.com
 * keep the players and the like. */
#include "runtime/read/decoders.h"

#include "runtime/memory.h"

#include <jansson.h>
#include <stdio.h>
#include <stdlib.h>

enum { TEXT_SIZE = 64 };

static const struct {
    Field field;
    const char *name, *path[2];
} nested_fields[] = {{FIELD_VARIANT, "", {"variant", "key"}},
                     {FIELD_MOVES, "", {"state", "moves"}},
                     {FIELD_OTHER, "ECO", {"opening", "eco"}},
                     {FIELD_OTHER, "Opening", {"opening", "name"}}};

static const struct {
    const char *key;
    Field name, rating;
} sides[] = {{"white", FIELD_WHITE, FIELD_WHITE_ELO}, {"black", FIELD_BLACK, FIELD_BLACK_ELO}};

static void add_text(Fields *fields, Field field, const char *name, const char *text)
{
    fields_add(fields, field, slice_of(name), slice_of(text));
}

static bool is_word_list(const json_t *value)
{
    size_t count = 0;
    while (json_is_string(json_array_get(value, count)))
        count++;
    return json_is_array(value) && count == json_array_size(value);
}

/* An array of strings, such as moves or themes, is one value with spaces between them. */
static void add_words(Fields *fields, Field field, const char *name, const json_t *array)
{
    size_t size = 1, count = json_array_size(array);
    for (size_t i = 0; i < count; i++)
        size += json_string_length(json_array_get(array, i)) + 1;
    char *text = memory_new(size, 1), *end = text;
    for (size_t i = 0; i < count; i++)
        end = stpcpy(stpcpy(end, i ? " " : ""), json_string_value(json_array_get(array, i)));
    add_text(fields, field, name, text);
    free(text);
}

/* The value may be NULL. */
static void add_value(Fields *fields, Field field, const char *name, const json_t *value)
{
    char number[TEXT_SIZE];
    if (json_is_string(value)) {
        add_text(fields, field, name, json_string_value(value));
    } else if (is_word_list(value)) {
        add_words(fields, field, name, value);
    } else if (json_is_boolean(value) && field >= FIELD_FIRST_TAG) {
        add_text(fields, field, name, json_is_true(value) ? "true" : "false");
    } else if (json_is_number(value) && field >= FIELD_FIRST_TAG) {
        snprintf(number, sizeof number, "%.15g", json_number_value(value));
        add_text(fields, field, name, number);
    }
}

static void add_player(Fields *fields, const json_t *player, size_t side)
{
    static const char *const name_keys[] = {"name", "username", "userId", "id"};
    const json_t *user = json_object_get(player, "user"),
                 *level = json_object_get(player, "aiLevel");
    add_value(fields, sides[side].name, "", player);
    for (size_t i = 0; i < COUNT_OF(name_keys); i++)
        add_value(fields, sides[side].name, "",
                  json_object_get(json_is_object(user) ? user : player, name_keys[i]));
    char name[TEXT_SIZE];
    if (level && snprintf(name, sizeof name, "lichess AI level %g", json_number_value(level)))
        add_text(fields, sides[side].name, "", name);
    add_value(fields, sides[side].rating, "", json_object_get(player, "rating"));

    const char *result = json_string_value(json_object_get(player, "result"));
    if (result && strcmp(result, "win") == 0)
        add_text(fields, FIELD_WINNER, "winner", sides[side].key);
    else if (result)
        add_text(fields, FIELD_STATUS, "status", result);
}

/* A Lichess game has an id in place of its address, and its clock in parts. */
static void add_lichess_tags(Fields *fields, const json_t *object)
{
    char text[TEXT_SIZE];
    const char *id = json_string_value(json_object_get(object, "id"));
    if (id && (json_object_get(object, "perf") || json_object_get(object, "speed") ||
               (json_object_get(object, "players") && json_object_get(object, "createdAt")))) {
        snprintf(text, sizeof text, "https://lichess.org/%s", id);
        add_text(fields, FIELD_SITE, "", text);
    }
    const json_t *clock = json_object_get(object, "clock");
    if (json_object_get(clock, "totalTime")) {
        snprintf(text, sizeof text, "%g+%g", json_number_value(json_object_get(clock, "initial")),
                 json_number_value(json_object_get(clock, "increment")));
        add_text(fields, FIELD_OTHER, "TimeControl", text);
    }
}

static void add_nested(Fields *fields, const json_t *object)
{
    for (size_t i = 0; i < COUNT_OF(nested_fields); i++) {
        const json_t *outer = json_object_get(object, nested_fields[i].path[0]);
        add_value(fields, nested_fields[i].field, nested_fields[i].name,
                  json_object_get(outer, nested_fields[i].path[1]));
    }
    const json_t *players = json_object_get(object, "players");
    for (size_t side = 0; side < COUNT_OF(sides); side++)
        add_player(fields,
                   json_object_get(json_is_object(players) ? players : object, sides[side].key),
                   side);
    add_lichess_tags(fields, object);
}

/* Why a value would be read only in part, or NULL. */
static const char *unreadable_list(Field field, const json_t *value)
{
    if (field == FIELD_FEN && json_array_size(value) > 1)
        return "the object has a list of FENs; give each position an object of its own";
    if (field == FIELD_MOVES && json_is_array(value) && !is_word_list(value))
        return "the moves of the object are neither text nor a list of strings";
    return NULL;
}

bool json_fields_read(Slice object, Fields *fields, ErrorText *error)
{
    json_error_t syntax;
    json_t *root = json_loadb(object.start, object.length, JSON_DECODE_INT_AS_REAL, &syntax);
    if (!root)
        return error_text_set(error, "bad JSON: %s", syntax.text);
    const char *unreadable = NULL;
    for (void *at = json_object_iter(root); at; at = json_object_iter_next(root, at)) {
        const char *key = json_object_iter_key(at);
        Field field = fields_lookup(slice_of(key));
        add_value(fields, field, key, json_object_iter_value(at));
        unreadable = unreadable ? unreadable : unreadable_list(field, json_object_iter_value(at));
    }
    add_nested(fields, root);
    json_decref(root);
    bool has_game =
        fields_value(fields, FIELD_PGN).length || fields_value(fields, FIELD_MOVES).length;
    return !unreadable || has_game || error_text_set(error, "%s", unreadable);
}
