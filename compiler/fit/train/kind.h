/* What a kind of learner must supply. Its own struct begins with a Learner. */
#ifndef WYL_FIT_TRAIN_KIND_H
#define WYL_FIT_TRAIN_KIND_H

#include "compiler/fit/train/learner.h"
#include "runtime/random.h"

struct Learner {
    const LearnerKind *kind;
    Design design;
    Random random;
    Schema schema;
};

/* Bytes on their way to or from a record, so that one function can say what a record holds. */
typedef struct {
    FILE *stream;
    bool loading, failed;
    size_t size; /* of the record that is being loaded */
} Record;

void record_transfer(Record *record, void *bytes, size_t size);

struct LearnerKind {
    const char *name;
    size_t size; /* of its struct */
    void (*open)(Learner *learner);
    void (*close)(Learner *learner);
    void (*teach)(Learner *learner, Instance instance, Answers answers);
    Verdict (*predict)(const Learner *learner, Instance instance, int output);
    void (*transfer)(Learner *learner, Record *record);

    /* The rest may be left out. */
    bool is_network;
    float (*belief)(const Learner *learner, Instance instance, int output);
    bool (*has_collapsed)(const Learner *learner);
    /* A cheaper way to teach many: note each, and then review them all. */
    void (*note)(Learner *learner, Instance instance, Answers answers);
    bool (*review)(Learner *learner); /* false if it met a limit */
};

#endif
