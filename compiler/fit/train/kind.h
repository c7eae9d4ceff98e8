/* What a kind of learner must supply. Its own struct begins with a Learner. */
#ifndef WYL_FIT_TRAIN_KIND_H
#define WYL_FIT_TRAIN_KIND_H

#include "compiler/fit/train/learner.h"
#include "runtime/random.h"

struct Learner {
    const LearnerKind *kind;
    LearnerConfig config;
    Random random;
    Schema schema;
};

/* Either reads or writes, so that one function can both save and load a learner. */
typedef struct {
    FILE *stream;
    bool loading, failed;
    size_t size; /* of the record that is being loaded */
} Serializer;

void serializer_transfer(Serializer *serializer, void *bytes, size_t size);

struct LearnerKind {
    const char *name;
    size_t size; /* of its struct */
    void (*open)(Learner *learner);
    void (*close)(Learner *learner);
    void (*train)(Learner *learner, Instance instance, LabelBits labels);
    Verdict (*predict)(const Learner *learner, Instance instance, int output);
    void (*transfer)(Learner *learner, Serializer *serializer);

    /* The rest are optional. */
    bool is_network;
    float (*confidence)(const Learner *learner, Instance instance, int output);
    bool (*has_collapsed)(const Learner *learner);
    /* Batch training: store each example, and then fit them all at once. */
    void (*store)(Learner *learner, Instance instance, LabelBits labels);
    bool (*fit_stored)(Learner *learner); /* false if it reached a limit */
};

#endif
