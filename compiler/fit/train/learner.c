/* A saved learner is a SavedHeader, a body of the length that it gives, and a checksum of both. */
#include "compiler/fit/train/kind.h"

#include "runtime/memory.h"
#include "runtime/text.h"

#include <assert.h>
#include <stdlib.h>
#include <string.h>
#include <xxhash.h>

#define MAGIC "wyl-fit"

enum { VERSION = 1, BODY_MAX = 1 << 30 };

typedef struct {
    char magic[sizeof MAGIC];
    uint32_t version, kind;
    uint64_t schema, size; /* the schema's hash, and the body's length */
    Random random;
    LearnerConfig config;
    uint32_t unused;
} SavedHeader;

/* A saved learner has its kind's index here, so a new kind goes last. */
const LearnerKind *const learner_kinds[] = {&backprop_kind, &arp_kind,       &candidates_kind,
                                            &aq_kind,       &arp_plain_kind, NULL};

const char *learner_kind_name(const LearnerKind *kind)
{
    return kind->name;
}

static bool is_in_range(LearnerConfig config)
{
    return config.hidden >= 0 && config.hidden <= HIDDEN_MAX && config.outputs >= 0 &&
           config.outputs <= OUTPUT_MAX;
}

Learner *learner_new(const LearnerKind *kind, const Schema *schema, LearnerConfig config)
{
    assert(is_in_range(config));
    config.outputs += !config.outputs;
    Learner *learner = memory_new(1, kind->size);
    *learner = (Learner){kind, config, random_seeded(config.seed), .schema = *schema};
    kind->open(learner);
    return learner;
}

void learner_free(Learner *learner)
{
    if (learner)
        arena_free(&learner->arena);
    free(learner);
}

void learner_update(Learner *learner, Instance instance, bool holds)
{
    learner->kind->train(learner, instance, (LabelBits){1, holds});
}

float learner_confidence(const Learner *learner, Instance instance, int output)
{
    if (learner->kind->confidence)
        return learner->kind->confidence(learner, instance, output);
    Verdict verdict = learner_predict(learner, instance, output);
    return verdict == VERDICT_UNKNOWN ? 0.5F : (float)verdict;
}

Verdict learner_predict(const Learner *learner, Instance instance, int output)
{
    return learner->kind->predict(learner, instance, output);
}

bool learner_has_collapsed(const Learner *learner)
{
    return learner->kind->has_collapsed && learner->kind->has_collapsed(learner);
}

void serializer_transfer(Serializer *serializer, void *bytes, size_t size)
{
    if (size && !serializer->failed)
        serializer->failed =
            (serializer->loading ? fread(bytes, size, 1, serializer->stream)
                                 : fwrite(bytes, size, 1, serializer->stream)) != 1;
}

static uint64_t hash_schema(const Schema *schema)
{
    return XXH3_64bits(schema->first, sizeof(Input) * (size_t)(schema->attribute_count + 1));
}

static uint64_t checksum(const SavedHeader *header, const char *body)
{
    return XXH3_64bits_withSeed(body, header->size, XXH3_64bits(header, sizeof *header));
}

void learner_save(const Learner *learner, FILE *out)
{
    Arena arena = {0};
    Text body = {.arena = &arena};
    Serializer serializer = {.stream = text_stream(&body)};
    learner->kind->transfer((Learner *)learner, &serializer);
    fclose(serializer.stream);
    SavedHeader header = {
        MAGIC,           VERSION,         0, hash_schema(&learner->schema), body.length,
        learner->random, learner->config, 0};
    while (learner_kinds[header.kind] != learner->kind)
        header.kind++;
    uint64_t sum = checksum(&header, body.bytes);
    fwrite(&header, sizeof header, 1, out);
    fwrite(body.bytes, body.length, 1, out);
    fwrite(&sum, sizeof sum, 1, out);
    arena_free(&arena);
}

static bool report_damage(ErrorText *error)
{
    return error_text_set(error, "the saved learner is damaged or cut short");
}

static bool read_header(FILE *in, SavedHeader *header, ErrorText *error)
{
    if (fread(header, sizeof *header, 1, in) != 1 ||
        memcmp(header->magic, MAGIC, sizeof MAGIC) != 0)
        return error_text_set(error, "this is not a saved learner");
    if (header->version != VERSION)
        return error_text_set(error, "the learner was saved in format %u, and this wyl reads %d",
                              header->version, VERSION);
    return (header->kind < COUNT_OF(learner_kinds) - 1 && is_in_range(header->config) &&
            header->size > 0 && header->size <= BODY_MAX) ||
           report_damage(error);
}

static Learner *restore(const SavedHeader *header, char *body, const Schema *schema,
                        ErrorText *error)
{
    Learner *learner = learner_new(learner_kinds[header->kind], schema, header->config);
    Serializer serializer = {memory_check(fmemopen(body, header->size, "r")), .loading = true,
                             .size = header->size};
    learner->kind->transfer(learner, &serializer);
    learner->random = header->random;
    bool whole = !serializer.failed && fgetc(serializer.stream) == EOF;
    fclose(serializer.stream);
    if (whole)
        return learner;
    learner_free(learner);
    report_damage(error);
    return NULL;
}

Learner *learner_load(FILE *in, const Schema *schema, ErrorText *error)
{
    SavedHeader header;
    if (!read_header(in, &header, error))
        return NULL;
    Learner *learner = NULL;
    char *body = memory_new(header.size, 1);
    uint64_t sum;
    if (fread(body, header.size, 1, in) != 1 || fread(&sum, sizeof sum, 1, in) != 1 ||
        sum != checksum(&header, body))
        report_damage(error);
    else if (header.schema != hash_schema(schema))
        error_text_set(error, "the learner was trained on another board, or other pieces");
    else
        learner = restore(&header, body, schema, error);
    free(body);
    return learner;
}
