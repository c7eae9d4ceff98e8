#include "compiler/api/match_visitor.h"

#include "runtime/scan/format_json.h"

_Static_assert((int)WYL_PLAYED == OUTCOME_PLAYED && (int)WYL_MISSED == OUTCOME_MISSED,
               "a MatchOutcome converts to a WylOutcome");

static const char *string_field(const json_t *object, const char *key)
{
    return json_string_value(json_object_get(object, key));
}

static WylProof proof_of(const json_t *object, const MatchProof *proof)
{
    const json_t *played = json_object_get(object, "played");
    return (WylProof){string_field(object, "concept"),
                      proof->claim,
                      proof->first_move,
                      json_is_boolean(played) ? (WylVerdict)json_is_true(played) : WYL_UNKNOWN,
                      (WylOutcome)proof->outcome,
                      proof->solution,
                      proof->solution_length,
                      string_field(object, "solver"),
                      proof->repeats};
}

static void add_concepts(Arena *arena, WylMatch *result, const Match *match, const json_t *object)
{
    const Scan *scan = match->scan;
    const json_t *objects = json_object_get(object, "proofs");
    const char **names = ARENA_ARRAY(arena, const char *, scan->concept_count);
    WylProof *proofs = objects ? ARENA_ARRAY(arena, WylProof, scan->concept_count) : NULL;
    int count = 0;
    for (int i = 0; i < scan->concept_count; i++) {
        if (!match->concepts[i])
            continue;
        if (proofs)
            proofs[count] = proof_of(json_array_get(objects, (size_t)count), &match->proofs[i]);
        names[count++] = scan->names[i];
    }
    result->concepts = names;
    result->proofs = proofs;
    result->concept_count = count;
}

static void add_tags(Arena *arena, WylMatch *result, json_t *tags)
{
    WylTag *items = ARENA_ARRAY(arena, WylTag, json_object_size(tags));
    for (void *at = json_object_iter(tags); at; at = json_object_iter_next(tags, at))
        items[result->tag_count++] =
            (WylTag){json_object_iter_key(at), json_string_value(json_object_iter_value(at))};
    result->tags = items;
}

/* Text from the input is read from the match's JSON object, so that the two cannot differ. */
bool match_visit(const Match *match, const WylScanOptions *options)
{
    const Place *place = &match->at.place;
    json_t *object = format_json_object(match, place->path);
    const json_t *puzzle = json_object_get(object, "puzzle");
    WylMatch result = {
        .file = string_field(object, "file"),
        .line = place->line,
        .position = match->position,
        .game = place->game,
        .ply = place->ply,
        .next_move = string_field(object, "next_move"),
        .move_number = match->at.move_number,
        .player = string_field(object, "player"),
        .opponent = string_field(object, "opponent"),
        .puzzle_id = string_field(puzzle, "id"),
        .puzzle_rating = string_field(puzzle, "rating"),
        .puzzle_themes = string_field(puzzle, "themes"),
        .puzzle_url = string_field(puzzle, "url"),
    };
    Arena arena = {0};
    add_concepts(&arena, &result, match, object);
    add_tags(&arena, &result, json_object_get(object, "tags"));
    bool goes_on = options->visit(options->user, &result);
    arena_free(&arena);
    json_decref(object);
    return goes_on;
}
