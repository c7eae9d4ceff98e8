/* The method `rules`: the descriptions that Tax finds (tax.h). In C, each attribute looks up the
 * set of rules that admit its value, and the concept holds if those sets intersect. */
#include "compiler/fit/ruleset.h"

#include "compiler/front/measure.h"

#include <string.h>

enum {
    INSTANCES_MAX = 100000,
    RULES_MAX = 4096,
    RULES_PER_WORD = 32,
    ATTRIBUTE_WORK = 3,
    ATTRIBUTE_BYTES = 16
};

static bool share_ruleset(const MaterialRows *a, const MaterialRows *b)
{
    bool alike = a->count == b->count && a->sides[0] == b->sides[0] && a->sides[1] == b->sides[1];
    for (int i = 0; alike && i < a->count; i++)
        alike = a->columns[i].plane == b->columns[i].plane;
    return alike;
}

static int sort_of(int attribute)
{
    return attribute % 2 ? SORT_PIECE : attribute ? SORT_OFFSET : SORT_SQUARE;
}

const char *ruleset_attribute(Arena *arena, int attribute)
{
    return arena_format(arena, "%s%d",
                        attribute % 2 ? "piece"
                        : attribute   ? "relation"
                                      : "square",
                        attribute / 2 + 1);
}

static void fill_vector(const MaterialRows *material, const Square *row, uint16_t *vector)
{
    int files = material->game->files;
    for (int i = 0; i < material->count; i++) {
        *vector++ =
            i ? (uint16_t)measure_offset_index(material->game, row[i] % files - row[0] % files,
                                               row[i] / files - row[0] / files)
              : row[0];
        *vector++ = (uint16_t)material->columns[i].piece;
    }
}

/* Rules cover the whole board, so they are made from every image of a folded row. */
static void unfold(const MaterialRows *material, const Square *row, int image, Square *squares)
{
    const bool folds[] = {material->folds_files, material->folds_ranks, material->folds_diagonal};
    static const Transform transforms[] = {TRANSFORM_FLIP_FILES, TRANSFORM_FLIP_RANKS,
                                           TRANSFORM_TRANSPOSE};
    memcpy(squares, row, sizeof *row * (size_t)material->count);
    for (int fold = 0; fold < 3; image >>= folds[fold++])
        for (int i = 0; folds[fold] && (image & 1) && i < material->count; i++)
            squares[i] =
                (Square)game_transform(material->game, transforms[fold], SORT_SQUARE, squares[i]);
}

static TaxInput collect_instances(const Dataset *dataset, const MaterialRows *model)
{
    TaxInput input = {.attribute_count = 2 * model->count};
    size_t width = (size_t)input.attribute_count;
    uint16_t *values =
        ARENA_ARRAY(dataset->arena, uint16_t, dataset_count_instances(dataset) * width + 1);
    for (int i = 0; i < input.attribute_count; i++)
        input.sorts[i] = sort_of(i);
    for (int i = 0; i < dataset->count; i++) {
        const MaterialRows *material = dataset->materials[i];
        for (size_t row = 0; row < material->row_count && share_ruleset(material, model); row++)
            for (int image = 0;
                 material->verdicts[row] && image < material_rows_count_images(material); image++) {
                Square squares[ROW_PIECES_MAX];
                unfold(material, material_rows_row(material, row), image, squares);
                fill_vector(material, squares, values + input.count++ * width);
            }
    }
    input.values = values;
    return input;
}

static int find_attribute(Arena *arena, const char *name, size_t length)
{
    for (int i = 0; i < TAX_ATTRIBUTES_MAX; i++) {
        const char *known = ruleset_attribute(arena, i);
        if (strlen(known) == length && strncmp(known, name, length) == 0)
            return i;
    }
    return -1;
}

/* Attributes that are not named follow in their default order. Those of absent pieces are ignored.
 */
static bool read_order(Arena *arena, const char *text, int count, int *order, ErrorText *error)
{
    bool named[TAX_ATTRIBUTES_MAX] = {false};
    for (size_t length; *text; text += length + (text[length] == ',')) {
        text += strspn(text, " ");
        length = strcspn(text, ",");
        int attribute = find_attribute(arena, text, length);
        if (attribute < 0 || named[attribute])
            return error_text_set(
                error, "'%.*s' is %s; they are square1, piece1, relation2, piece2 and so on",
                (int)length, text,
                attribute < 0 ? "no attribute" : "named twice among the attributes");
        named[attribute] = true;
        if (attribute < count)
            *order++ = attribute;
    }
    for (int i = 0; i < count; i++)
        if (!named[i])
            *order++ = i;
    return true;
}

static CTable tabulate(Arena *arena, const Ruleset *ruleset, int attribute)
{
    const Game *game = ruleset->model->game;
    const Taxonomy *taxonomy = &ruleset->taxonomy;
    int sort = sort_of(attribute);
    int values = sort == SORT_PIECE    ? game->piece_count
                 : sort == SORT_SQUARE ? game->files * game->ranks
                                       : measure_offset_count(game);
    uint32_t *words = ARENA_ARRAY(arena, uint32_t, (size_t)values * ruleset->word_count);
    for (size_t rule = 0; rule < taxonomy->count; rule++) {
        const TaxSet *set =
            taxonomy->descriptions[rule * (size_t)taxonomy->attribute_count + (size_t)attribute];
        for (int i = 0; i < set->count; i++)
            words[set->values[i] * ruleset->word_count + rule / RULES_PER_WORD] |=
                1U << rule % RULES_PER_WORD;
    }
    return (CTable){words, (size_t)values * ruleset->word_count};
}

static bool add_ruleset(RulesModel *all, const MaterialRows *model, const FitOptions *options,
                        ErrorText *error)
{
    Arena *arena = all->dataset->arena;
    TaxInput input = collect_instances(all->dataset, model);
    int order[TAX_ATTRIBUTES_MAX] = {0};
    if (options->order && !read_order(arena, options->order, input.attribute_count, order, error))
        return false;
    Ruleset ruleset = {model, .taxonomy = options->order ? tax_run(arena, &input, order)
                                                         : tax_search(arena, &input)};
    ruleset.word_count = (ruleset.taxonomy.count + RULES_PER_WORD - 1) / RULES_PER_WORD;
    for (int i = 0; i < input.attribute_count; i++)
        ruleset.admitting[i] = tabulate(arena, &ruleset, i);
    ARENA_PUSH(arena, all->rulesets, all->count, ruleset);
    size_t rules = 0;
    for (int i = 0; i < all->count; i++)
        rules += all->rulesets[i].taxonomy.count;
    return rules <= RULES_MAX ||
           error_text_set(error, "it would need more than %d rules", RULES_MAX);
}

static Cost cost_of(const RulesModel *all)
{
    Cost total = {0};
    for (const Ruleset *ruleset = all->rulesets; ruleset < all->rulesets + all->count; ruleset++)
        for (int i = 0; i < ruleset->taxonomy.attribute_count; i++) {
            total.bytes += c_table_bytes(ruleset->admitting[i]) + ATTRIBUTE_BYTES;
            total.work += ATTRIBUTE_WORK * (double)ruleset->word_count / all->count;
        }
    return total;
}

static bool fit_model(Fit *fit, const FitOptions *options, ErrorText *error)
{
    const Dataset *dataset = fit->dataset;
    if (dataset_count_instances(dataset) > INSTANCES_MAX)
        return error_text_set(error,
                              "there are about %zu instances, and rules are made of at most %d",
                              dataset_count_instances(dataset), INSTANCES_MAX);
    RulesModel *all = ARENA_NEW(dataset->arena, RulesModel);
    *all = (RulesModel){dataset, .ruleset_of = ARENA_ARRAY(dataset->arena, int, dataset->count)};
    for (int i = 0; i < dataset->count; i++) {
        int *found = &all->ruleset_of[i];
        while (*found < all->count &&
               !share_ruleset(all->rulesets[*found].model, dataset->materials[i]))
            ++*found;
        if (*found == all->count && dataset->materials[i]->instance_count &&
            !add_ruleset(all, dataset->materials[i], options, error))
            return false;
    }
    fit->model = all;
    fit->cost = cost_of(all);
    return true;
}

static bool predict(const void *model, int number, const Square *row)
{
    const RulesModel *all = model;
    const Ruleset *ruleset = &all->rulesets[all->ruleset_of[number]];
    uint16_t vector[TAX_ATTRIBUTES_MAX] = {0};
    fill_vector(all->dataset->materials[number], row, vector);
    for (size_t word = 0; word < ruleset->word_count; word++) {
        uint32_t left = UINT32_MAX;
        for (int i = 0; left && i < 2 * ruleset->model->count; i++)
            left &= ruleset->admitting[i].entries[vector[i] * ruleset->word_count + word];
        if (left)
            return true;
    }
    return false;
}

static const char *attribute_value(CWriter *c, const Game *game, int attribute)
{
    if (sort_of(attribute) != SORT_OFFSET)
        return C_TEXT(c, attribute ? "pieces[%d]" : "at[%d]", attribute / 2);
    return C_TEXT(c, "%1$d + (at[%4$d] + at[%4$d] / %2$d * %3$d) - (at[0] + at[0] / %2$d * %3$d)",
                  measure_offset_index(game, 0, 0), game->files, game->files - 1, attribute / 2);
}

static void write_ruleset(CWriter *c, const Ruleset *ruleset, const char *name)
{
    int count = ruleset->taxonomy.attribute_count;
    Text lookups = {.arena = c->arena};
    c_comment(c, "Each table has, for a value, a bit for each of the %zu rules that admits it.",
              ruleset->taxonomy.count);
    c_open(c, "static inline bool %s(const unsigned *at, const uint8_t *pieces)", name);
    for (int i = 0; i < count; i++) {
        const char *attribute = ruleset_attribute(c->arena, i);
        c_table(c, C_TEXT(c, "by_%s", attribute), ruleset->admitting[i]);
        c_line(c, "size_t %s = %s;", attribute, attribute_value(c, ruleset->model->game, i));
        text_printf(&lookups, "\n& by_%1$s[%1$s * %2$zu + i]", attribute, ruleset->word_count);
    }
    if (count == 0)
        c_line(c, "(void)at, (void)pieces;");
    c_line(c, "uint32_t left = 0;");
    c_control(c, "for (size_t i = 0; i < %zu; i++)", ruleset->word_count);
    c_line(c, "left |= ~0u%s;", text_string(&lookups));
    c_line(c, "return left != 0;");
    c_close(c);
}

static void write_c(const void *model, const char *stem, CWriter *c)
{
    const RulesModel *all = model;
    for (int i = 0; i < all->count; i++)
        write_ruleset(c, &all->rulesets[i], C_TEXT(c, "%s_rules_%d", stem, i));
    for (int i = 0; i < all->dataset->count; i++) {
        const MaterialRows *material = all->dataset->materials[i];
        if (!material->instance_count)
            continue;
        uint32_t pieces[ROW_PIECES_MAX] = {0};
        for (int column = 0; column < material->count; column++)
            pieces[column] = (uint32_t)material->columns[column].piece;
        method_open_predictor(c, stem, i);
        c_table(c, "pieces", (CTable){pieces, (size_t)(material->count + !material->count)});
        c_line(c, "return %s_rules_%d(at, pieces);", stem, all->ruleset_of[i]);
        c_close(c);
    }
}

const Method rules_method = {"rules", true, fit_model, predict, write_c, ruleset_describe, NULL};
