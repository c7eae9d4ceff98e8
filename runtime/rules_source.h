/* Where long jobs get their rules. A faster table may arrive at any time, so they ask again for
 * each batch of work. Every table gives the same answers, and stays valid for as long as its
 * source. */
#ifndef WYL_RUNTIME_RULES_SOURCE_H
#define WYL_RUNTIME_RULES_SOURCE_H

#include "runtime/rules.h"

typedef struct {
    const Rules *(*current)(const void *context); /* NULL where `context` is the only table */
    const void *context;
} RulesSource;

static inline RulesSource rules_fixed(const Rules *rules)
{
    return (RulesSource){.context = rules};
}

/* Cheap, and any thread may call it. */
static inline const Rules *rules_current(RulesSource source)
{
    return source.current ? source.current(source.context) : source.context;
}

#endif
