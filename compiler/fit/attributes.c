#include "compiler/fit/attributes.h"

#include "compiler/enumerate/invariance.h"
#include "runtime/random.h"

enum { SAMPLE_SIZE = 1024, TARGET_ATTRIBUTES_MAX = 128 };

typedef struct {
    int count;
    Attribute *items;
} AttributeList;

typedef struct {
    Arena *arena;
    const MaterialRows *material;
    Attributes *attributes;
    AttributeList of_row, of_target;
    int sample_size;
    size_t sample[2 * SAMPLE_SIZE]; /* of rows, with both verdicts */
} Choice;

static void add(Choice *choice, AttributeList *list, Attribute attribute)
{
    ARENA_PUSH(choice->arena, list->items, list->count, attribute);
}

/* A folded row stands for its images too, so a term must say the same of them. */
static bool survives_folding(const MaterialRows *material, const Query *query)
{
    Invariance invariance = {material->game, .absent_pieces = ~0U << 1, .of_any_query = true};
    for (int i = 0; i < material->count; i++)
        invariance.absent_pieces &= ~(1U << material->columns[i].piece);
    const bool folds[] = {material->folds_files, material->folds_ranks, material->folds_diagonal};
    const Transform transforms[] = {TRANSFORM_FLIP_FILES, TRANSFORM_FLIP_RANKS,
                                    TRANSFORM_TRANSPOSE};
    for (int i = 0; i < 3; i++) {
        invariance.transform = transforms[i];
        if (folds[i] && !invariance_of_formula(&invariance, query->body))
            return false;
    }
    return true;
}

/* The two colours may share their rows, and a query of the user's might tell them apart. */
static bool is_usable(const Dataset *dataset, const MaterialRows *material,
                      const InventedTerms *invented, const SetTerm *term)
{
    bool may_ask_side = invented->program->asks_side && !dataset->program->asks_side &&
                        !term_definitions_has(invented->definitions, term->name);
    return !term->inverse && !may_ask_side &&
           survives_folding(material, invented->program->domain->queries[term->query]);
}

static void add_set(Choice *choice, TermSet set)
{
    Attributes *attributes = choice->attributes;
    int index = attributes->set_count, target = choice->material->count;
    ARENA_PUSH(choice->arena, attributes->sets, attributes->set_count, set);
    for (int column = 0; column <= target; column++) {
        bool is_own = column == target || choice->material->columns[column].plane == PLANE_OWN;
        float cost = set.term->cost + (is_own == set.term->opponent ? 0.5F : 0);
        add(choice, column == target ? &choice->of_target : &choice->of_row,
            (Attribute){ATTRIBUTE_MEMBER, cost, .set = index, .column = column});
    }
    if (!set.term->gives_targets)
        return;
    add(choice, &choice->of_row, (Attribute){ATTRIBUTE_ANY, set.term->cost, .set = index});
    if (!set.term->opponent && attributes->target_set_count < TARGET_SETS_MAX)
        attributes->target_sets[attributes->target_set_count++] = index;
}

/* A relation is asked from the side of the piece that it starts at. */
static void add_sets(Choice *choice, const SetTerm *term)
{
    if (!term->is_relation)
        add_set(choice, (TermSet){term, 0});
    for (int i = 0; term->is_relation && i < choice->material->count; i++)
        if (term->opponent == (choice->material->columns[i].plane == PLANE_ENEMY))
            add_set(choice, (TermSet){term, i});
}

static float measure_cost(const MaterialRows *material, const Measure *measure)
{
    if (attribute_is_turned(material, measure))
        return 8;
    return measure->built_in ? 3 : measure->query.parameter_count == 1 ? 4 : 5;
}

static void add_measures(Choice *choice, const Terms *measures)
{
    const MaterialRows *material = choice->material;
    Feature features[FEATURES_MAX];
    int count = terms_features(measures, material, features), target = material->count;
    add(choice, &choice->of_row, (Attribute){ATTRIBUTE_MEASURE, .feature = features[0]});
    for (int i = 1; i < count; i++) {
        const Measure *measure = features[i].measure;
        Attribute attribute = {ATTRIBUTE_MEASURE, measure_cost(material, measure),
                               .feature = features[i]};
        add(choice, &choice->of_row, attribute);
        bool unary = measure->query.parameter_count == 1;
        for (int b = unary ? target : 0; measure != features[i - 1].measure && b < target + unary;
             b++) {
            attribute.feature = (Feature){measure, target, b};
            add(choice, &choice->of_target, attribute);
        }
    }
}

static void add_extremes(Choice *choice)
{
    const Attributes *attributes = choice->attributes;
    for (int set = 0; set < attributes->set_count; set++)
        for (int i = 0; attributes->sets[set].term->gives_targets && i < choice->of_target.count;
             i++) {
            const Attribute *inner = &choice->of_target.items[i];
            float cost = attributes->sets[set].term->cost + inner->cost + 1;
            add(choice, &choice->of_row,
                (Attribute){ATTRIBUTE_LEAST, cost, .set = set, .inner = inner});
            add(choice, &choice->of_row,
                (Attribute){ATTRIBUTE_MOST, cost, .set = set, .inner = inner});
        }
}

/* Reservoir sampling, for each verdict. */
static void take_sample(Choice *choice)
{
    const MaterialRows *material = choice->material;
    size_t seen[2] = {0, 0}, rows[2][SAMPLE_SIZE] = {0};
    for (size_t row = 0; row < material->row_count; row++) {
        bool verdict = material->verdicts[row];
        size_t count = ++seen[verdict];
        size_t place = count <= SAMPLE_SIZE ? count - 1 : random_at(row) % count;
        if (place < SAMPLE_SIZE)
            rows[verdict][place] = row;
    }
    for (int verdict = 0; verdict < 2; verdict++)
        for (size_t i = 0; i < seen[verdict] && i < SAMPLE_SIZE; i++)
            choice->sample[choice->sample_size++] = rows[verdict][i];
}

static void hash_values(RowReader *reader, AttributeList list, uint64_t *hashes)
{
    for (int i = 0; i < list.count; i++)
        hashes[i] = random_at(hashes[i] + (uint64_t)row_reader_value(reader, &list.items[i]));
}

/* A hash of each attribute's values on the sample. After them comes that of the constant 0. */
static const uint64_t *hash_sample(const Choice *choice, AttributeList list, bool of_target)
{
    const Attributes *attributes = choice->attributes;
    RowReader *reader = row_reader_open(choice->arena, attributes);
    ARENA_PUSH(choice->arena, list.items, list.count, (Attribute){.kind = ATTRIBUTE_MEASURE});
    uint64_t *hashes = ARENA_ARRAY(choice->arena, uint64_t, list.count);
    for (int i = 0; i < choice->sample_size; i++) {
        row_reader_go_to(reader, choice->sample[i]);
        if (!of_target)
            hash_values(reader, list, hashes);
        for (int j = 0; of_target && j < attributes->target_set_count; j++)
            for (int cursor = 0;
                 row_reader_next_target(reader, attributes->target_sets[j], &cursor);)
                hash_values(reader, list, hashes);
    }
    return hashes;
}

/* The measures of a row are all kept, since they are what tells any two rows apart. */
static AttributeList drop_duplicates(Choice *choice, AttributeList list, bool of_target, int limit)
{
    const uint64_t *hashes = hash_sample(choice, list, of_target);
    AttributeList kept = {0};
    for (int i = 0; i < list.count && kept.count < limit; i++) {
        bool is_new = hashes[i] != hashes[list.count];
        for (int j = 0; j < list.count && is_new; j++)
            is_new = hashes[j] != hashes[i] || list.items[j].cost > list.items[i].cost ||
                     (list.items[j].cost == list.items[i].cost && j >= i);
        if (is_new || (!of_target && list.items[i].kind == ATTRIBUTE_MEASURE))
            add(choice, &kept, list.items[i]);
    }
    return kept;
}

Attributes *attributes_choose(Arena *arena, const Dataset *dataset, const MaterialRows *material,
                              const Terms *measures, const InventedTerms *invented)
{
    Attributes *attributes = ARENA_NEW(arena, Attributes);
    *attributes = (Attributes){material, .engine = invented->engine};
    Choice choice = {arena, material, .attributes = attributes};
    add_measures(&choice, measures);
    for (int i = 0; i < invented->term_count; i++)
        if (is_usable(dataset, material, invented, &invented->terms[i]))
            add_sets(&choice, &invented->terms[i]);
    take_sample(&choice);
    choice.of_target = drop_duplicates(&choice, choice.of_target, true, TARGET_ATTRIBUTES_MAX);
    add_extremes(&choice);
    AttributeList all =
        drop_duplicates(&choice, choice.of_row, false, ATTRIBUTES_MAX - TARGET_ATTRIBUTES_MAX);
    attributes->of_target = all.count;
    for (int i = 0; i < choice.of_target.count; i++)
        add(&choice, &all, choice.of_target.items[i]);
    attributes->count = all.count;
    attributes->items = all.items;
    return attributes;
}
