/* Simple statements about a position, and the English that they need. Statements that share a
 * subject and a verb are joined into one sentence. */
#ifndef WYL_EXPLAIN_STATEMENT_H
#define WYL_EXPLAIN_STATEMENT_H

#include "runtime/arena.h"

#include <stdbool.h>

typedef struct {
    const char *subject, *verb;
    const char **objects;
    int object_count;
} Statement;

/* Set `arena`, and leave the rest zeroed. */
typedef struct {
    Arena *arena;
    Statement *items;
    int count;
} Statements;

/* `object` may be NULL. A statement that is there already is not added again. */
void statements_add(Statements *statements, const char *subject, const char *verb,
                    const char *object);

/* The first few of them as sentences; NULL if there are none. */
const char *statements_text(const Statements *statements);

/* A query's name as a verb, if its first word is one such as `attacks`; or NULL. If `denied`, it is
 * "does not attack". */
const char *statement_verb(Arena *arena, const char *name, bool denied);

/* The same verb with no ending, as after "would". */
const char *statement_infinitive(Arena *arena, const char *name);

/* A query's name as a predicate with `is`, if it has a form such as `pinned`, `hanging`, `is_safe`
 * or `in_check`; or NULL. */
const char *statement_quality(Arena *arena, const char *name, bool denied);

#endif
