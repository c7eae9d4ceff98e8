/* A saved learner is a Heading, a body of the length that it gives, and a checksum of both. */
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
    uint64_t schema, size; /* a hash; the body's length */
    Random random;
    Design design;
    uint32_t unused;
} Heading;

const LearnerKind *const learner_kinds[] = {&backprop_kind, &arp_kind, &candidates_kind, &aq_kind,
                                            NULL};

const char *learner_kind_name(const LearnerKind *kind)
{
    return kind->name;
}

static bool is_in_range(Design design)
{
    return design.hidden >= 0 && design.hidden <= HIDDEN_MAX && design.outputs >= 0 &&
           design.outputs <= OUTPUT_MAX;
}

Learner *learner_new(const LearnerKind *kind, const Schema *schema, Design design)
{
    assert(is_in_range(design));
    design.outputs += !design.outputs;
    Learner *learner = memory_new(1, kind->size);
    *learner = (Learner){kind, design, random_seeded(design.seed), *schema};
    kind->open(learner);
    return learner;
}

void learner_free(Learner *learner)
{
    if (learner)
        learner->kind->close(learner);
    free(learner);
}

void learner_teach(Learner *learner, Instance instance, bool holds)
{
    learner->kind->teach(learner, instance, (Answers){1, holds});
}

float learner_belief(const Learner *learner, Instance instance, int output)
{
    if (learner->kind->belief)
        return learner->kind->belief(learner, instance, output);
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

void record_transfer(Record *record, void *bytes, size_t size)
{
    if (size && !record->failed)
        record->failed = (record->loading ? fread(bytes, size, 1, record->stream)
                                          : fwrite(bytes, size, 1, record->stream)) != 1;
}

static uint64_t hash_schema(const Schema *schema)
{
    return XXH3_64bits(schema->first, sizeof(Input) * (size_t)(schema->attribute_count + 1));
}

static uint64_t checksum(const Heading *heading, const char *body)
{
    return XXH3_64bits_withSeed(body, heading->size, XXH3_64bits(heading, sizeof *heading));
}

void learner_save(const Learner *learner, FILE *out)
{
    Arena arena = {0};
    Text body = {.arena = &arena};
    Record record = {.stream = text_stream(&body)};
    learner->kind->transfer((Learner *)learner, &record);
    fclose(record.stream);
    Heading heading = {
        MAGIC,           VERSION,         0, hash_schema(&learner->schema), body.length,
        learner->random, learner->design, 0};
    while (learner_kinds[heading.kind] != learner->kind)
        heading.kind++;
    uint64_t sum = checksum(&heading, body.bytes);
    fwrite(&heading, sizeof heading, 1, out);
    fwrite(body.bytes, body.length, 1, out);
    fwrite(&sum, sizeof sum, 1, out);
    arena_free(&arena);
}

static bool refuse_damage(ErrorText *cause)
{
    return error_text_set(cause, "the saved learner is damaged or cut short");
}

static bool read_heading(FILE *in, Heading *heading, ErrorText *cause)
{
    if (fread(heading, sizeof *heading, 1, in) != 1 ||
        memcmp(heading->magic, MAGIC, sizeof MAGIC) != 0)
        return error_text_set(cause, "this is not a saved learner");
    if (heading->version != VERSION)
        return error_text_set(cause, "the learner was saved in format %u, and this wyl reads %d",
                              heading->version, VERSION);
    return (heading->kind < COUNT_OF(learner_kinds) - 1 && is_in_range(heading->design) &&
            heading->size > 0 && heading->size <= BODY_MAX) ||
           refuse_damage(cause);
}

static Learner *restore(const Heading *heading, char *body, const Schema *schema, ErrorText *cause)
{
    Learner *learner = learner_new(learner_kinds[heading->kind], schema, heading->design);
    Record record = {memory_check(fmemopen(body, heading->size, "r")), .loading = true,
                     .size = heading->size};
    learner->kind->transfer(learner, &record);
    learner->random = heading->random;
    bool whole = !record.failed && fgetc(record.stream) == EOF;
    fclose(record.stream);
    if (whole)
        return learner;
    learner_free(learner);
    refuse_damage(cause);
    return NULL;
}

Learner *learner_load(FILE *in, const Schema *schema, ErrorText *cause)
{
    Heading heading;
    if (!read_heading(in, &heading, cause))
        return NULL;
    Learner *learner = NULL;
    char *body = memory_new(heading.size, 1);
    uint64_t sum;
    if (fread(body, heading.size, 1, in) != 1 || fread(&sum, sizeof sum, 1, in) != 1 ||
        sum != checksum(&heading, body))
        refuse_damage(cause);
    else if (heading.schema != hash_schema(schema))
        error_text_set(cause, "the learner was trained on another board, or other pieces");
    else
        learner = restore(&heading, body, schema, cause);
    free(body);
    return learner;
}
