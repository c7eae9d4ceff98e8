/* A cover, turned on its side: each bit of a profile has the set of complexes that allow it, and an
 * instance is covered if its bits' sets have a member in common. Complexes are tried 32 at a time,
 * and blanks only for those that the inputs have left standing. */
#include "compiler/fit/quantized_model.h"

#include "compiler/fit/train/complex.h"

#include <string.h>

enum { BUNDLE = 32 };

typedef struct {
    QuantizedModel quantized;
    int inputs, attribute_count, bundles;
    uint32_t *attributes; /* by input */
    uint32_t *allowing;   /* by bundle, and then by bit */
} Cover;

static int count_bits(const Cover *cover)
{
    return cover->inputs + cover->attribute_count;
}

static bool says(const QuantizedModel *quantized, Instance instance, int output)
{
    (void)output;
    const Cover *cover = (const Cover *)quantized;
    bool filled[ATTRIBUTE_MAX];
    memset(filled, 0, (size_t)cover->attribute_count);
    for (int i = 0; i < instance.count; i++)
        filled[cover->attributes[instance.on[i]]] = true;
    for (int bundle = 0; bundle < cover->bundles; bundle++) {
        const uint32_t *allowing = cover->allowing + bundle * count_bits(cover);
        uint32_t standing = UINT32_MAX;
        for (int i = 0; i < instance.count; i++)
            standing &= allowing[instance.on[i]];
        for (int i = 0; standing && i < cover->attribute_count; i++)
            standing &= filled[i] ? UINT32_MAX : allowing[cover->inputs + i];
        if (standing)
            return true;
    }
    return false;
}

static Array allowing_of(const Cover *cover)
{
    return (Array){cover->allowing, (size_t)cover->bundles * (size_t)count_bits(cover)};
}

static Array attributes_of(const Cover *cover)
{
    return (Array){cover->attributes, (size_t)cover->inputs + 1};
}

static void print(const QuantizedModel *quantized, int output, const char *stem, FILE *out)
{
    (void)output;
    const Cover *cover = (const Cover *)quantized;
    fprintf(
        out,
        "/* Does some complex allow each input that is on, and each attribute that is blank? */\n"
        "static inline bool @i%s_judge(const unsigned *on, unsigned count)\n{\n",
        stem);
    array_print(allowing_of(cover), out, "allowing");
    array_print(attributes_of(cover), out, "attributes");
    fprintf(out,
            "    uint8_t filled[%1$d] = {0};\n"
            "    for (unsigned i = 0; i < count; i++)\n"
            "        filled[attributes[on[i]]] = 1;\n"
            "    for (unsigned first = 0; first < %2$zu; first += %3$d) {\n"
            "        uint32_t standing = 0xffffffffu;\n"
            "        for (unsigned i = 0; i < count; i++)\n"
            "            standing &= allowing[first + on[i]];\n"
            "        for (unsigned i = 0; standing && i < %1$d; i++)\n"
            "            standing &= allowing[first + %4$d + i] | (0 - (uint32_t)filled[i]);\n"
            "        if (standing)\n"
            "            return true;\n"
            "    }\n    return false;\n}\n\n",
            cover->attribute_count, allowing_of(cover).count, count_bits(cover), cover->inputs);
}

const QuantizedModel *quantized_cover(Arena *arena, const Learner *symbolic)
{
    const Symbolic *source = (const Symbolic *)symbolic;
    int count = (int)source->cover.count, bits = symbolic_bits(source);
    Cover *cover = ARENA_NEW(arena, Cover);
    *cover = (Cover){.inputs = schema_inputs(&symbolic->schema),
                     .attribute_count = symbolic->schema.attribute_count,
                     .bundles = count ? (count + BUNDLE - 1) / BUNDLE : 1};
    cover->attributes = ARENA_ARRAY(arena, uint32_t, cover->inputs + 1);
    cover->allowing = ARENA_ARRAY(arena, uint32_t, cover->bundles * bits);
    for (int i = 0; i < cover->inputs; i++)
        cover->attributes[i] = source->attributes[i];
    for (int i = 0; i < count; i++)
        for (int bit = 0; bit < bits; bit++)
            if (!words_have(rows_at(&source->cover, (size_t)i), bit))
                cover->allowing[i / BUNDLE * bits + bit] |= 1U << i % BUNDLE;
    cover->quantized = (QuantizedModel){
        says, print, array_bytes(allowing_of(cover)) + array_bytes(attributes_of(cover)),
        cover->bundles};
    return &cover->quantized;
}
