/* The method `rules`: Tax's descriptions. In C, each attribute looks up the rules that admit its
 * value, and the concept holds if some rule is left. */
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

static bool is_alike(const MaterialRows *a, const MaterialRows *b)
{
    bool alike = a->count == b->count && a->sides[0] == b->sides[0] && a->sides[1] == b->sides[1];
    for (int i = 0; alike && i < a->count; i++)
        alike = a->roles[i].plane == b->roles[i].plane;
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

static void fill_vector(const MaterialRows *material_rows, const Square *row, uint16_t *vector)
{
    int files = material_rows->game->files;
    for (int i = 0; i < material_rows->count; i++) {
        *vector++ =
            i ? (uint16_t)measure_offset_index(material_rows->game, row[i] % files - row[0] % files,
                                               row[i] / files - row[0] / files)
              : row[0];
        *vector++ = (uint16_t)material_rows->roles[i].piece;
    }
}

/* Rules speak of the whole board, so they are made from every image of a folded row. */
static void unfold(const MaterialRows *material_rows, const Square *row, int image, Square *squares)
{
    const bool folds[] = {material_rows->folds_files, material_rows->folds_ranks,
                          material_rows->folds_diagonal};
    static const Transform transforms[] = {TRANSFORM_FLIP_FILES, TRANSFORM_FLIP_RANKS,
                                           TRANSFORM_TRANSPOSE};
    memcpy(squares, row, sizeof *row * (size_t)material_rows->count);
    for (int fold = 0; fold < 3; image >>= folds[fold++])
        for (int i = 0; folds[fold] && (image & 1) && i < material_rows->count; i++)
            squares[i] = (Square)game_transform(material_rows->game, transforms[fold], SORT_SQUARE,
                                                squares[i]);
}

static TaxInput gather(const Dataset *dataset, const MaterialRows *model)
{
    TaxInput input = {.attribute_count = 2 * model->count};
    size_t width = (size_t)input.attribute_count;
    uint16_t *values =
        ARENA_ARRAY(dataset->arena, uint16_t, dataset_count_instances(dataset) * width + 1);
    for (int i = 0; i < input.attribute_count; i++)
        input.sorts[i] = sort_of(i);
    for (int i = 0; i < dataset->count; i++) {
        const MaterialRows *material_rows = dataset->materials[i];
        for (size_t row = 0; row < material_rows->row_count && is_alike(material_rows, model);
             row++)
            for (int image = 0;
                 material_rows->verdicts[row] && image < material_rows_count_images(material_rows);
                 image++) {
                Square squares[MATERIAL_ROWS_MAX];
                unfold(material_rows, material_rows_row(material_rows, row), image, squares);
                fill_vector(material_rows, squares, values + input.count++ * width);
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

/* Attributes that are not named follow in their own order. Those of further pieces are passed over.
 */
static bool read_order(Arena *arena, const char *text, int count, int *order, ErrorText *cause)
{
    bool named[TAX_ATTRIBUTES_MAX] = {false};
    for (size_t length; *text; text += length + (text[length] == ',')) {
        text += strspn(text, " ");
        length = strcspn(text, ",");
        int attribute = find_attribute(arena, text, length);
        if (attribute < 0 || named[attribute])
            return error_text_set(
                cause, "'%.*s' is %s; they are square1, piece1, relation2, piece2 and so on",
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

static Array tabulate(Arena *arena, const Ruleset *ruleset, int attribute)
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
    return (Array){words, (size_t)values * ruleset->word_count};
}

static bool add_ruleset(Rulebook *book, const MaterialRows *model, const FitOptions *advice,
                        ErrorText *cause)
{
    Arena *arena = book->dataset->arena;
    TaxInput input = gather(book->dataset, model);
    int order[TAX_ATTRIBUTES_MAX] = {0};
    if (advice->order && !read_order(arena, advice->order, input.attribute_count, order, cause))
        return false;
    Ruleset ruleset = {model, .taxonomy = advice->order ? tax_run(arena, &input, order)
                                                        : tax_search(arena, &input)};
    ruleset.word_count = (ruleset.taxonomy.count + RULES_PER_WORD - 1) / RULES_PER_WORD;
    for (int i = 0; i < input.attribute_count; i++)
        ruleset.admitting[i] = tabulate(arena, &ruleset, i);
    ARENA_PUSH(arena, book->rulesets, book->count, ruleset);
    size_t rules = 0;
    for (int i = 0; i < book->count; i++)
        rules += book->rulesets[i].taxonomy.count;
    return rules <= RULES_MAX ||
           error_text_set(cause, "it would need more than %d rules", RULES_MAX);
}

static const void *fit(const Dataset *dataset, const FitOptions *advice, ErrorText *cause)
{
    if (dataset_count_instances(dataset) > INSTANCES_MAX) {
        error_text_set(cause, "there are about %zu instances, and rules are made of at most %d",
                       dataset_count_instances(dataset), INSTANCES_MAX);
        return NULL;
    }
    Rulebook *book = ARENA_NEW(dataset->arena, Rulebook);
    *book = (Rulebook){dataset, .ruleset_of = ARENA_ARRAY(dataset->arena, int, dataset->count)};
    for (int i = 0; i < dataset->count; i++) {
        int *found = &book->ruleset_of[i];
        while (*found < book->count &&
               !is_alike(book->rulesets[*found].model, dataset->materials[i]))
            ++*found;
        if (*found == book->count && dataset->materials[i]->instance_count &&
            !add_ruleset(book, dataset->materials[i], advice, cause))
            return NULL;
    }
    return book;
}

static bool predict(const void *model, int material_rows, const Square *row)
{
    const Rulebook *book = model;
    const Ruleset *ruleset = &book->rulesets[book->ruleset_of[material_rows]];
    uint16_t vector[TAX_ATTRIBUTES_MAX] = {0};
    fill_vector(book->dataset->materials[material_rows], row, vector);
    for (size_t word = 0; word < ruleset->word_count; word++) {
        uint32_t left = UINT32_MAX;
        for (int i = 0; left && i < 2 * ruleset->model->count; i++)
            left &= ruleset->admitting[i].entries[vector[i] * ruleset->word_count + word];
        if (left)
            return true;
    }
    return false;
}

static Cost cost(const void *model)
{
    const Rulebook *book = model;
    Cost total = {0};
    for (const Ruleset *ruleset = book->rulesets; ruleset < book->rulesets + book->count; ruleset++)
        for (int i = 0; i < ruleset->taxonomy.attribute_count; i++) {
            total.bytes += array_bytes(ruleset->admitting[i]) + ATTRIBUTE_BYTES;
            total.work += ATTRIBUTE_WORK * (double)ruleset->word_count / book->count;
        }
    return total;
}

static void print_ruleset(Arena *arena, const Ruleset *ruleset, const char *name, FILE *out)
{
    const Game *game = ruleset->model->game;
    int count = ruleset->taxonomy.attribute_count;
    fprintf(out,
            "/* Each table has, for a value, a bit for each of the %zu rules that admits it. */\n"
            "static inline bool %s(const unsigned *at, const uint8_t *pieces)\n{\n",
            ruleset->taxonomy.count, name);
    for (int i = 0; i < count; i++)
        array_print(ruleset->admitting[i], out, "by_%s", ruleset_attribute(arena, i));
    fputs(count ? "" : "    (void)at;\n    (void)pieces;\n", out);
    for (int i = 0; i < count; i++) {
        fprintf(out, "    size_t %s = ", ruleset_attribute(arena, i));
        if (sort_of(i) == SORT_OFFSET)
            fprintf(out,
                    "%1$d + (at[%4$d] + at[%4$d] / %2$d * %3$d) - (at[0] + at[0] / %2$d * %3$d);\n",
                    measure_offset_index(game, 0, 0), game->files, game->files - 1, i / 2);
        else
            fprintf(out, i ? "pieces[%d];\n" : "at[%d];\n", i / 2);
    }
    fprintf(out,
            "    uint32_t left = 0;\n    for (size_t i = 0; i < %zu; i++)\n        left |= ~0u",
            ruleset->word_count);
    for (int i = 0; i < count; i++)
        fprintf(out, "\n                & by_%1$s[%1$s * %2$zu + i]", ruleset_attribute(arena, i),
                ruleset->word_count);
    fputs(";\n    return left != 0;\n}\n\n", out);
}

static void print(const void *model, const char *stem, FILE *out)
{
    const Rulebook *book = model;
    Arena *arena = book->dataset->arena;
    for (int i = 0; i < book->count; i++)
        print_ruleset(arena, &book->rulesets[i], arena_format(arena, "@i%s_rules_%d", stem, i),
                      out);
    for (int i = 0; i < book->dataset->count; i++) {
        const MaterialRows *material_rows = book->dataset->materials[i];
        if (!material_rows->instance_count)
            continue;
        uint32_t pieces[MATERIAL_ROWS_MAX] = {0};
        for (int role = 0; role < material_rows->count; role++)
            pieces[role] = (uint32_t)material_rows->roles[role].piece;
        fprintf(out, "static inline bool @i%s_guess_%d(const unsigned *at)\n{\n", stem, i);
        array_print((Array){pieces, (size_t)(material_rows->count + !material_rows->count)}, out,
                    "pieces");
        fprintf(out, "    return @i%s_rules_%d(at, pieces);\n}\n\n", stem, book->ruleset_of[i]);
    }
}

const Method rules_method = {"rules", true, fit, predict, cost, print, ruleset_describe};
