#include "compiler/fit/encoding.h"

#include <string.h>

static void add_contents(InputEncoding *encoding, const MaterialRows *material)
{
    for (const RowColumn *column = material->columns; column < material->columns + material->count;
         column++)
        if (!encoding->contents[column->plane][column->piece])
            encoding->contents[column->plane][column->piece] = ++encoding->content_count;
}

/* The first feature is the constant 0, which callers skip. */
static int list_features(const InputEncoding *encoding, const MaterialRows *material,
                         Feature *features)
{
    return encoding->terms ? terms_features(encoding->terms, material, features) : 0;
}

/* Materials share an attribute where they measure the same pieces. */
static const TermAttribute *find_term_attribute(const InputEncoding *encoding,
                                                const MaterialRows *material, Feature feature)
{
    for (const TermAttribute *attribute = encoding->term_attributes;
         attribute && attribute < encoding->term_attributes + encoding->term_attribute_count;
         attribute++)
        if (attribute->measure == feature.measure &&
            memcmp(&attribute->a, &material->columns[feature.a], sizeof(RowColumn)) == 0 &&
            memcmp(&attribute->b, &material->columns[feature.b], sizeof(RowColumn)) == 0)
            return attribute;
    return NULL;
}

static int count_values(const Game *game, const Measure *measure)
{
    int squares = game->files * game->ranks, most = 0;
    for (int i = 0; i < squares * squares; i++)
        most = measure->values[i] > most ? measure->values[i] : most;
    return most + 1;
}

/* Terms that do not fit in the schema are left out. */
static void add_term_attributes(InputEncoding *encoding, const MaterialRows *material)
{
    Feature features[FEATURES_MAX];
    for (int i = 1, count = list_features(encoding, material, features); i < count; i++) {
        TermAttribute attribute = {features[i].measure, material->columns[features[i].a],
                                   material->columns[features[i].b],
                                   schema_inputs(&encoding->schema)};
        if (!find_term_attribute(encoding, material, features[i]) &&
            schema_add(&encoding->schema, count_values(encoding->game, attribute.measure)))
            ARENA_PUSH(encoding->arena, encoding->term_attributes, encoding->term_attribute_count,
                       attribute);
    }
}

static void visit_materials(InputEncoding *encoding, const Dataset *const *datasets, int count,
                            void (*visit)(InputEncoding *encoding, const MaterialRows *material))
{
    for (int i = 0; i < count; i++)
        for (int j = 0; j < datasets[i]->count; j++)
            if (datasets[i]->materials[j]->instance_count)
                visit(encoding, datasets[i]->materials[j]);
}

const InputEncoding *encoding_open(const Dataset *const *datasets, int count, bool with_terms)
{
    Arena *arena = datasets[0]->arena;
    const Program *program = datasets[0]->program;
    InputEncoding *encoding = ARENA_NEW(arena, InputEncoding);
    *encoding =
        (InputEncoding){arena, &program->domain->game,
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
    visit_materials(encoding, datasets, count, add_term_attributes);
    return encoding;
}

void encoding_map_inputs(InputMap *input_map, const InputEncoding *encoding,
                         const MaterialRows *material)
{
    *input_map = (InputMap){.encoding = encoding};
    for (int i = 0; i < material->count; i++)
        input_map->inputs[input_map->count++] = (ActiveInput){
            encoding->contents[material->columns[i].plane][material->columns[i].piece] - 1,
            .column = i};
    if (encoding->side >= 0 && material->sides[1])
        input_map->inputs[input_map->count++] = (ActiveInput){encoding->side, .column = -1};
    Feature features[FEATURES_MAX];
    for (int i = 1, count = list_features(encoding, material, features); i < count; i++) {
        const TermAttribute *attribute = find_term_attribute(encoding, material, features[i]);
        if (attribute)
            input_map->inputs[input_map->count++] =
                (ActiveInput){attribute->first, -1, features[i]};
    }
}

Instance encoding_instance(const InputMap *input_map, const Square *row, Input *buffer)
{
    const InputEncoding *encoding = input_map->encoding;
    for (int i = 0; i < input_map->count; i++) {
        int column = input_map->inputs[i].column;
        int offset = column >= 0 ? (int)encoding->places[row[column]] * encoding->content_count
                                 : feature_value(encoding->game, input_map->inputs[i].feature, row);
        buffer[i] = (Input)(input_map->inputs[i].first + offset);
    }
    return (Instance){input_map->count, buffer};
}

static bool plays_every_square(const Game *game)
{
    return bits_count(&game->squares) == game->files * game->ranks;
}

static void write_shared_functions(CWriter *c, const InputEncoding *encoding, const char *stem)
{
    const Game *game = encoding->game;
    if (encoding->terms) {
        bool *needed = ARENA_ARRAY(encoding->arena, bool, encoding->terms->count);
        for (int i = 0; i < encoding->term_attribute_count; i++)
            terms_mark(encoding->term_attributes[i].measure, needed);
        terms_write_c(c, encoding->terms, needed, stem);
    }
    c_open(c, "static inline unsigned %s_first_input(unsigned square)", stem);
    if (!plays_every_square(game))
        c_table(c, "places", (CTable){encoding->places, (size_t)(game->files * game->ranks)});
    c_line(c, "return %s * %du;", plays_every_square(game) ? "square" : "places[square]",
           encoding->content_count);
    c_close(c);
}

static void write_input(CWriter *c, int i, ActiveInput input, const char *stem)
{
    const char *offset = "";
    if (input.column >= 0)
        offset = C_TEXT(c, " + %s_first_input(at[%d])", stem, input.column);
    else if (input.feature.measure)
        offset = C_TEXT(c, " + (unsigned)%s", terms_c_feature(c, input.feature, stem));
    c_line(c, "on[%d] = %d%s;", i, input.first, offset);
}

void encoding_write_c(const Dataset *dataset, const InputMap *input_maps, const char *stem,
                      CWriter *c)
{
    bool begun = false;
    for (int i = 0; i < dataset->count; i++) {
        const InputMap *input_map = &input_maps[i];
        if (!input_map->encoding)
            continue;
        if (!begun)
            write_shared_functions(c, input_map->encoding, stem);
        begun = true;
        method_open_predictor(c, stem, i);
        c_line(c, input_map->count ? "unsigned on[%d];" : "unsigned on[1] = {0};",
               input_map->count);
        for (int input = 0; input < input_map->count; input++)
            write_input(c, input, input_map->inputs[input], stem);
        if (dataset->materials[i]->count == 0)
            c_line(c, "(void)at;");
        c_line(c, "return %s_model(on, %d);", stem, input_map->count);
        c_close(c);
    }
}
