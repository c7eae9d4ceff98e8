/* A symbolic learner's cover, transposed into bit sets. Each input, and each attribute's blank
 * value, has the set of complexes that allow it. An instance is covered if its sets intersect.
 * Complexes are tested 32 at a time, and blank attributes only for those that the inputs allow. */
#include "compiler/fit/quantized_model.h"

#include "compiler/fit/train/complex.h"

#include <string.h>

enum { COMPLEXES_PER_WORD = 32 };

typedef struct {
    QuantizedModel quantized;
    int inputs, attribute_count, words;
    int bits;          /* of a bit vector */
    CTable attributes; /* by input */
    CTable allowing;   /* by word, and then by bit */
} QuantizedCover;

static bool predict(const QuantizedModel *quantized, Instance instance, int output)
{
    (void)output;
    const QuantizedCover *cover = (const QuantizedCover *)quantized;
    bool filled[ATTRIBUTE_MAX];
    memset(filled, 0, (size_t)cover->attribute_count);
    for (int i = 0; i < instance.count; i++)
        filled[cover->attributes.entries[instance.on[i]]] = true;
    for (int word = 0; word < cover->words; word++) {
        const uint32_t *allowing = cover->allowing.entries + word * cover->bits;
        uint32_t matching = UINT32_MAX;
        for (int i = 0; i < instance.count; i++)
            matching &= allowing[instance.on[i]];
        for (int i = 0; matching && i < cover->attribute_count; i++)
            matching &= filled[i] ? UINT32_MAX : allowing[cover->inputs + i];
        if (matching)
            return true;
    }
    return false;
}

static void write_c(const QuantizedModel *quantized, int output, const char *stem, CWriter *c)
{
    (void)output;
    const QuantizedCover *cover = (const QuantizedCover *)quantized;
    c_comment(c,
              "Does some complex allow each input that is on, and each attribute that is blank?");
    c_open(c, "static inline bool %s_model(const unsigned *on, unsigned count)", stem);
    c_table(c, "allowing", cover->allowing);
    c_table(c, "attributes", cover->attributes);
    c_line(c, "uint8_t filled[%d] = {0};", cover->attribute_count);
    c_control(c, "for (unsigned i = 0; i < count; i++)");
    c_line(c, "filled[attributes[on[i]]] = 1;");
    c_open(c, "for (unsigned first = 0; first < %zu; first += %d)", cover->allowing.count,
           cover->bits);
    c_line(c, "uint32_t matching = 0xffffffffu;");
    c_control(c, "for (unsigned i = 0; i < count; i++)");
    c_line(c, "matching &= allowing[first + on[i]];");
    c_control(c, "for (unsigned i = 0; matching && i < %d; i++)", cover->attribute_count);
    c_line(c, "matching &= allowing[first + %d + i] | (0 - (uint32_t)filled[i]);", cover->inputs);
    c_control(c, "if (matching)");
    c_line(c, "return true;");
    c_close(c);
    c_line(c, "return false;");
    c_close(c);
}

const QuantizedModel *quantized_cover(Arena *arena, const Learner *symbolic)
{
    const SymbolicLearner *source = (const SymbolicLearner *)symbolic;
    int count = (int)source->cover.count, bits = symbolic_bits(source);
    int inputs = schema_inputs(&symbolic->schema);
    int words = count ? (count + COMPLEXES_PER_WORD - 1) / COMPLEXES_PER_WORD : 1;
    uint32_t *attributes = ARENA_ARRAY(arena, uint32_t, inputs + 1);
    uint32_t *allowing = ARENA_ARRAY(arena, uint32_t, words * bits);
    for (int i = 0; i < inputs; i++)
        attributes[i] = source->attributes[i];
    for (int i = 0; i < count; i++)
        for (int bit = 0; bit < bits; bit++)
            if (!words_have(rows_at(&source->cover, (size_t)i), bit))
                allowing[i / COMPLEXES_PER_WORD * bits + bit] |= 1U << i % COMPLEXES_PER_WORD;
    QuantizedCover *cover = ARENA_NEW(arena, QuantizedCover);
    *cover = (QuantizedCover){{predict, write_c, .work_per_input = words},
                              inputs,
                              symbolic->schema.attribute_count,
                              words,
                              bits,
                              .attributes = {attributes, (size_t)inputs + 1},
                              .allowing = {allowing, (size_t)words * (size_t)bits}};
    cover->quantized.bytes = c_table_bytes(cover->allowing) + c_table_bytes(cover->attributes);
    return &cover->quantized;
}
