/* Tiered compilation: an optimized table of rules may replace the first one at any time, so a long
 * job asks for the current table before each batch of work. All tables give the same answers, and
 * stay valid as long as their source. */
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
