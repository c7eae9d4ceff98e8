/* One JSON object to a line, so that a reader needs no more memory than the scan does. */
#include "runtime/scan/format_json.h"

#include "runtime/memory.h"
#include "runtime/scan/formats.h"
#include "runtime/state.h"

#include <stdlib.h>
#include <string.h>

/* Text that is not UTF-8 is taken as Latin-1, which is what the PGN standard prescribes. */
static json_t *string_of(const char *text, size_t length)
{
    json_t *string = json_stringn(text, length);
    if (string)
        return string;
    char *utf8 = memory_new(length, 2), *end = utf8;
    for (size_t i = 0; i < length; i++) {
        unsigned char byte = (unsigned char)text[i];
        if (byte >= 0x80)
            *end++ = (char)(0xc0 | byte >> 6);
        *end++ = (char)(byte >= 0x80 ? byte & 0xbf : byte);
    }
    string = memory_check(json_stringn(utf8, (size_t)(end - utf8)));
    free(utf8);
    return string;
}

static void add_tag(void *tags, Slice name, const char *value)
{
    json_t *key = string_of(name.start, name.length);
    if (!json_object_get(tags, json_string_value(key)))
        json_object_set_new(tags, json_string_value(key), string_of(value, strlen(value)));
    json_decref(key);
}

static json_t *tags_of(const Record *record)
{
    json_t *tags = memory_check(json_object());
    record_each_tag(record, add_tag, tags);
    return tags;
}

static json_t *concepts_of(const Match *match)
{
    json_t *names = memory_check(json_array());
    for (int i = 0; i < match->scan->concept_count; i++)
        if (match->concepts[i])
            json_array_append_new(names, json_string(match->scan->names[i]));
    return names;
}

static json_t *proof_of(const Match *match, int concept)
{
    static const char *const outcomes[] = {NULL, "played", "as_good", "missed"};
    const MatchProof *proof = &match->proofs[concept];
    const Game *game = rules_current(match->scan->rules)->game;
    json_t *solution = memory_check(json_array());
    for (int i = 0; i < proof->solution_length; i++)
        json_array_append_new(solution, json_string(proof->solution[i]));
    return json_pack(
        "{s:s, s:s?, s:s?, s:o, s:o, s:s?, s:s, s:b}", "concept", match->scan->names[concept],
        "claim", proof->claim, "first_move", proof->first_move, "played",
        format_knows_played(match, concept) ? json_boolean(proof->played) : json_null(), "solution",
        solution, "outcome", outcomes[proof->outcome], "solver",
        game->sides[state_side(game, match->at.state) != proof->defends], "repeats",
        proof->repeats);
}

static void add_proofs(json_t *object, const Match *match)
{
    json_t *proofs = memory_check(json_array());
    bool repeats = true;
    for (int i = 0; i < match->scan->concept_count; i++)
        if (match->concepts[i]) {
            json_array_append_new(proofs, proof_of(match, i));
            repeats &= match->proofs[i].repeats;
        }
    json_object_set_new(object, "proofs", proofs);
    json_object_set_new(object, "repeats", json_boolean(repeats));
}

static json_t *player_of(const Match *match, bool is_to_move)
{
    const Game *game = rules_current(match->scan->rules)->game;
    char *name =
        record_player(game, match->at.record, state_side(game, match->at.state) == is_to_move);
    json_t *player = name ? string_of(name, strlen(name)) : json_null();
    free(name);
    return player;
}

static json_t *puzzle_of(const Record *record)
{
    static const struct {
        const char *key, *tag;
    } parts[] = {{"id", "PuzzleId"}, {"rating", "Rating"}, {"themes", "Themes"}, {"url", "Site"}};
    json_t *puzzle = memory_check(json_object());
    for (size_t i = 0; i < COUNT_OF(parts); i++) {
        char *value = record_tag(record, parts[i].tag);
        add_tag(puzzle, slice_of(parts[i].key), value ? value : "");
        free(value);
    }
    return puzzle;
}

static void add_record(json_t *object, const Match *match)
{
    const Place *place = &match->at.place;
    const Record *record = match->at.record;
    if (place->game) {
        json_object_set_new(object, "game", json_integer((json_int_t)place->game));
        json_object_set_new(object, "ply", json_integer(place->ply));
        MoveText text;
        const char *next = format_next_move(match, text);
        json_object_set_new(object, "next_move", next ? json_string(next) : json_null());
        json_object_set_new(object, "move_number", json_integer(match->at.move_number));
        json_object_set_new(object, "player", player_of(match, true));
        json_object_set_new(object, "opponent", player_of(match, false));
    }
    if (record->kind == RECORD_PUZZLE)
        json_object_set_new(object, "puzzle", puzzle_of(record));
    else if (record->kind == RECORD_GAME || record->fields.length)
        json_object_set_new(object, "tags", tags_of(record));
}

json_t *format_json_object(const Match *match, const char *file)
{
    const Place *place = &match->at.place;
    json_t *object = memory_check(json_pack(
        "{s:o, s:I, s:o, s:s}", "file", string_of(file, strlen(file)), "line",
        (json_int_t)place->line, "concepts", concepts_of(match), "position", match->position));
    add_record(object, match);
    if (match->proofs)
        add_proofs(object, match);
    return object;
}

/* Jansson leaves DEL and C1 as they are. In UTF-8, C1 is 0xc2 and then its code. */
static void print_escaped(const char *text, bool in_html, FILE *out)
{
    for (const unsigned char *at = (const unsigned char *)text; *at; at++) {
        bool c1 = at[0] == 0xc2 && at[1] < 0xa0;
        at += c1;
        if (c1 || *at == 0x7f || (in_html && *at == '<'))
            fprintf(out, "\\u%04x", *at);
        else
            fputc_unlocked(*at, out);
    }
}

void format_json_print(json_t *value, bool in_html, FILE *out)
{
    char *text =
        memory_check(json_dumps(memory_check(value), JSON_COMPACT | JSON_REAL_PRECISION(4)));
    print_escaped(text, in_html, out);
    free(text);
    json_decref(value);
}

static void print_json(const Match *match)
{
    format_json_print(format_json_object(match, match->at.place.path), false, match->scan->out);
    fputc('\n', match->scan->out);
}

const ScanFormat format_json = {.match = print_json};

static void print_themes(const TaggedRecord *record)
{
    const Place *place = &record->place;
    json_t *names = memory_check(json_array()), *plies = memory_check(json_object());
    for (int i = 0; i < record->theme_count; i++) {
        const char *name = record->scan->names[record->themes[i].concept];
        json_array_append_new(names, json_string(name));
        json_object_set_new(plies, name, json_integer(record->themes[i].ply));
    }
    format_json_print(json_pack("{s:o, s:o, s:o, s:o, s:I}", "id",
                                string_of(record->id, strlen(record->id)), "themes", names, "plies",
                                plies, "file", string_of(place->path, strlen(place->path)), "line",
                                (json_int_t)place->line),
                      false, record->scan->out);
    fputc('\n', record->scan->out);
}

const ScanFormat format_themes_json = {.record = print_themes};
