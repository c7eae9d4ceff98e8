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
    uint32_t *attributes; /* by input */
    uint32_t *allowing;   /* by word, and then by bit */
} QuantizedCover;

static int count_bits(const QuantizedCover *cover)
{
    return cover->inputs + cover->attribute_count;
}

static bool predict(const QuantizedModel *quantized, Instance instance, int output)
{
    (void)output;
    const QuantizedCover *cover = (const QuantizedCover *)quantized;
    bool filled[ATTRIBUTE_MAX];
    memset(filled, 0, (size_t)cover->attribute_count);
    for (int i = 0; i < instance.count; i++)
        filled[cover->attributes[instance.on[i]]] = true;
    for (int word = 0; word < cover->words; word++) {
        const uint32_t *allowing = cover->allowing + word * count_bits(cover);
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

static CTable allowing_of(const QuantizedCover *cover)
{
    return (CTable){cover->allowing, (size_t)cover->words * (size_t)count_bits(cover)};
}

static CTable attributes_of(const QuantizedCover *cover)
{
    return (CTable){cover->attributes, (size_t)cover->inputs + 1};
}

static void write_c(const QuantizedModel *quantized, int output, const char *stem, CWriter *c)
{
    (void)output;
    const QuantizedCover *cover = (const QuantizedCover *)quantized;
    c_comment(c,
              "Does some complex allow each input that is on, and each attribute that is blank?");
    c_open(c, "static inline bool %s_model(const unsigned *on, unsigned count)", stem);
    c_table(c, "allowing", allowing_of(cover));
    c_table(c, "attributes", attributes_of(cover));
    c_line(c, "uint8_t filled[%d] = {0};", cover->attribute_count);
    c_control(c, "for (unsigned i = 0; i < count; i++)");
    c_line(c, "filled[attributes[on[i]]] = 1;");
    c_open(c, "for (unsigned first = 0; first < %zu; first += %d)", allowing_of(cover).count,
           count_bits(cover));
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
    QuantizedCover *cover = ARENA_NEW(arena, QuantizedCover);
    *cover = (QuantizedCover){.inputs = schema_inputs(&symbolic->schema),
                              .attribute_count = symbolic->schema.attribute_count,
                              .words = count ? (count + COMPLEXES_PER_WORD - 1) / COMPLEXES_PER_WORD
                                             : 1};
    cover->attributes = ARENA_ARRAY(arena, uint32_t, cover->inputs + 1);
    cover->allowing = ARENA_ARRAY(arena, uint32_t, cover->words * bits);
    for (int i = 0; i < cover->inputs; i++)
        cover->attributes[i] = source->attributes[i];
    for (int i = 0; i < count; i++)
        for (int bit = 0; bit < bits; bit++)
            if (!words_have(rows_at(&source->cover, (size_t)i), bit))
                cover->allowing[i / COMPLEXES_PER_WORD * bits + bit] |= 1U
                                                                        << i % COMPLEXES_PER_WORD;
    cover->quantized = (QuantizedModel){
        predict, write_c, c_table_bytes(allowing_of(cover)) + c_table_bytes(attributes_of(cover)),
        cover->words};
    return &cover->quantized;
}
