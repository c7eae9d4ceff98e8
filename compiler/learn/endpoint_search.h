/* Iterative deepening over a group of examples at once. It finds the least depth, and at that depth
 * the worst goal, that they reach by moves that one line can describe. */
#ifndef WYL_LEARN_ENDPOINT_SEARCH_H
#define WYL_LEARN_ENDPOINT_SEARCH_H

#include "compiler/learn/proof_tree.h"

/* A milder goal is preferred if it proves more than 1 in so many further examples. */
enum { ENDPOINT_MARGIN_DIVISOR = 10 };

/* What all the searches for one lesson's proofs share. */
typedef struct {
    Arena *arena;
    const Lesson *lesson;
    ProgressMeter *meter;
    int depth_max; /* for a search whose depth is open */
} ProofTask;

typedef struct {
    ProofTask task;
    int count;
    const Sample **examples;
    int spare; /* how many of them may miss the endpoint */

    Endpoint fixed;
    ProofSearch *searches;   /* each example has its own budget */
    const ProofTree **trees; /* NULL until an endpoint is found */
    int misses;
    bool exhausted;
    Endpoint endpoint;  /* the one that was found, or else the last that was tried */
    Endpoint shapeless; /* the first reached by moves that fit no line; else of open depth */
} EndpointSearch;

/* The caller sets the group's task, examples and `spare`. Each part of `fixed` may be open. */
EndpointSearch endpoint_search(EndpointSearch group, Endpoint fixed);
EndpointSearch endpoint_search_alone(ProofTask task, const Sample *example, Endpoint fixed);

/* The tree of an example that reaches the endpoint, restricted to its solution. NULL if the budget
 * runs out, or if no one line describes its moves. */
const ProofTree *endpoint_example_tree(ProofTask task, ProofSearch *search, Endpoint endpoint,
                                       const Sample *example);

/* How many of `count` examples may lack the others' endpoint: the noise, but fewer than half. */
static inline int endpoint_spare(const Lesson *lesson, int count)
{
    return lesson->noise < (count - 1) / 2 ? lesson->noise : (count - 1) / 2;
}

static inline bool endpoint_allows(int fixed, int value)
{
    return fixed == LESSON_OPEN || fixed == value;
}

#endif
