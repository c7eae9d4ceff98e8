#include "compiler/fit/encoding.h"

#include "compiler/fit/array.h"

#include <string.h>

static void add_contents(Encoding *encoding, const MaterialRows *material_rows)
{
    for (const Role *role = material_rows->roles;
         role < material_rows->roles + material_rows->count; role++)
        if (!encoding->contents[role->plane][role->piece])
            encoding->contents[role->plane][role->piece] = ++encoding->content_count;
}

/* The first is the constant 0, which tells nothing. */
static int list_features(const Encoding *encoding, const MaterialRows *material_rows,
                         Feature *features)
{
    return encoding->terms ? terms_features(encoding->terms, material_rows, features) : 0;
}

/* Materials share a cue where they measure the same pieces. */
static const Cue *find_cue(const Encoding *encoding, const MaterialRows *material_rows,
                           Feature feature)
{
    for (const Cue *cue = encoding->cues; cue && cue < encoding->cues + encoding->cue_count; cue++)
        if (cue->measure == feature.measure &&
            memcmp(&cue->a, &material_rows->roles[feature.a], sizeof(Role)) == 0 &&
            memcmp(&cue->b, &material_rows->roles[feature.b], sizeof(Role)) == 0)
            return cue;
    return NULL;
}

static int count_values(const Game *game, const Measure *measure)
{
    int squares = game->files * game->ranks, most = 0;
    for (int i = 0; i < squares * squares; i++)
        most = measure->values[i] > most ? measure->values[i] : most;
    return most + 1;
}

/* Those for which the schema has no room are left out. */
static void add_cues(Encoding *encoding, const MaterialRows *material_rows)
{
    Feature features[FEATURES_MAX];
    for (int i = 1, count = list_features(encoding, material_rows, features); i < count; i++) {
        Cue cue = {features[i].measure, material_rows->roles[features[i].a],
                   material_rows->roles[features[i].b], schema_inputs(&encoding->schema)};
        if (!find_cue(encoding, material_rows, features[i]) &&
            schema_add(&encoding->schema, count_values(encoding->game, cue.measure)))
            ARENA_PUSH(encoding->arena, encoding->cues, encoding->cue_count, cue);
    }
}

static void visit_materials(Encoding *encoding, const Dataset *const *datasets, int count,
                            void (*visit)(Encoding *encoding, const MaterialRows *material_rows))
{
    for (int i = 0; i < count; i++)
        for (int j = 0; j < datasets[i]->count; j++)
            if (datasets[i]->materials[j]->instance_count)
                visit(encoding, datasets[i]->materials[j]);
}

const Encoding *encoding_open(const Dataset *const *datasets, int count, bool with_terms)
{
    Arena *arena = datasets[0]->arena;
    const Program *program = datasets[0]->program;
    Encoding *encoding = ARENA_NEW(arena, Encoding);
    *encoding = (Encoding){arena, &program->domain->game,
                           with_terms ? terms_invent(arena, program->domain) : NULL, .side = -1};
    visit_materials(encoding, datasets, count, add_contents);
    BITS_EACH (square, &encoding->game->squares) {
        encoding->places[square] = (uint32_t)encoding->schema.attribute_count;
        schema_add(&encoding->schema, encoding->content_count);
    }
    if (program->asks_side) {
        encoding->side = schema_inputs(&encoding->schema);
        schema_add(&encoding->schema, 1);
    }
    visit_materials(encoding, datasets, count, add_cues);
    return encoding;
}

static void add_tap(Wiring *wiring, int first, int role, Feature feature)
{
    wiring->taps[wiring->count].first = first;
    wiring->taps[wiring->count].role = role;
    wiring->taps[wiring->count++].feature = feature;
}

void encoding_wire(Wiring *wiring, const Encoding *encoding, const MaterialRows *material_rows)
{
    *wiring = (Wiring){.encoding = encoding};
    for (int i = 0; i < material_rows->count; i++)
        add_tap(wiring,
                encoding->contents[material_rows->roles[i].plane][material_rows->roles[i].piece] -
                    1,
                i, (Feature){0});
    if (encoding->side >= 0 && material_rows->sides[1])
        add_tap(wiring, encoding->side, -1, (Feature){0});
    Feature features[FEATURES_MAX];
    for (int i = 1, count = list_features(encoding, material_rows, features); i < count; i++) {
        const Cue *cue = find_cue(encoding, material_rows, features[i]);
        if (cue)
            add_tap(wiring, cue->first, -1, features[i]);
    }
}

Instance encoding_see(const Wiring *wiring, const Square *row, Input *room)
{
    const Encoding *encoding = wiring->encoding;
    for (int i = 0; i < wiring->count; i++) {
        int role = wiring->taps[i].role;
        int offset = role >= 0 ? (int)encoding->places[row[role]] * encoding->content_count
                               : feature_value(encoding->game, wiring->taps[i].feature, row);
        room[i] = (Input)(wiring->taps[i].first + offset);
    }
    return (Instance){wiring->count, room};
}

static bool plays_every_square(const Game *game)
{
    return bits_count(&game->squares) == game->files * game->ranks;
}

static void print_shared_parts(const Encoding *encoding, const char *stem, FILE *out)
{
    const Game *game = encoding->game;
    if (encoding->terms) {
        bool *needed = ARENA_ARRAY(encoding->arena, bool, encoding->terms->count);
        for (int i = 0; i < encoding->cue_count; i++)
            terms_mark(encoding->cues[i].measure, needed);
        terms_print_c(encoding->arena, encoding->terms, needed, stem, out);
    }
    fprintf(out, "static inline unsigned @i%s_first_input(unsigned square)\n{\n", stem);
    if (!plays_every_square(game))
        array_print((Array){encoding->places, (size_t)(game->files * game->ranks)}, out, "places");
    fprintf(out, "    return %s * %du;\n}\n\n",
            plays_every_square(game) ? "square" : "places[square]", encoding->content_count);
}

static void print_tap(const Wiring *wiring, int tap, const char *stem, FILE *out)
{
    Feature feature = wiring->taps[tap].feature;
    fprintf(out, "    on[%d] = %d", tap, wiring->taps[tap].first);
    if (wiring->taps[tap].role >= 0)
        fprintf(out, " + @i%s_first_input(at[%d])", stem, wiring->taps[tap].role);
    if (feature.measure)
        fprintf(out,
                feature.measure->query.parameter_count == 1 ? " + (unsigned)%s(at[%d])"
                                                            : " + (unsigned)%s(at[%d], at[%d])",
                terms_c_name(wiring->encoding->arena, feature.measure, stem), feature.a, feature.b);
    fputs(";\n", out);
}

void encoding_print(const Dataset *dataset, const Wiring *wirings, const char *stem, FILE *out)
{
    bool begun = false;
    for (int i = 0; i < dataset->count; i++) {
        const Wiring *wiring = &wirings[i];
        if (!wiring->encoding)
            continue;
        if (!begun)
            print_shared_parts(wiring->encoding, stem, out);
        begun = true;
        fprintf(out, "static inline bool @i%s_guess_%d(const unsigned *at)\n{\n", stem, i);
        fprintf(out, wiring->count ? "    unsigned on[%d];\n" : "    unsigned on[1] = {0};\n",
                wiring->count);
        for (int tap = 0; tap < wiring->count; tap++)
            print_tap(wiring, tap, stem, out);
        fprintf(out, "%s    return @i%s_judge(on, %d);\n}\n\n",
                dataset->materials[i]->count ? "" : "    (void)at;\n", stem, wiring->count);
    }
}
