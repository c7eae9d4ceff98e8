/* Prepares the second stage's search. For each skeleton that the examples have, it proves the other
 * positions, lists the candidate facts, and indexes those on every proof. */
#ifndef WYL_LEARN_INDEXER_H
#define WYL_LEARN_INDEXER_H

#include "compiler/learn/endpoint.h"
#include "compiler/learn/training_set.h"

typedef struct {
    Arena *arena, *work; /* for what the learned lines refer to, and for all else */
    const Lesson *lesson;
    const ExampleProofs *proofs;
    ProofPath *path;
    Proposals *proposals; /* at first empty; the caller closes the engine of their terms */
    const Host *host;
} Indexer;

/* With `invent`, conditions over invented terms join the facts. False after a message. */
bool indexer_run(const Indexer *indexer, bool invent, TrainingSet *set);

#endif
