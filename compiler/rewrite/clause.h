/* From the syntax of one clause to a Rewrite. Only define.c uses this. */
#ifndef WYL_REWRITE_CLAUSE_H
#define WYL_REWRITE_CLAUSE_H

#include "compiler/rewrite/algebra.h"
#include "runtime/host.h"

typedef struct {
    Work work;
    const Host *host;
    int faults;
    Rewrite clause; /* the one that is being read */
    bool binds;     /* a new name makes a new variable */
} Definer;

void clause_error(Definer *definer, Span span, const char *hint, const char *format, ...)
    __attribute__((format(printf, 4, 5)));

/* The one of these that has the name, or NULL after an error that calls it `what`. */
const Family *clause_find(Definer *definer, const Family *families, int count, const Node *name,
                          const char *what);

/* A class with its arguments. */
const Form *clause_class(Definer *definer, const Node *node);

/* `parameters` is a list of them, or NULL. */
Rewrite clause_read(Definer *definer, const Node *node, const Node *parameters);

/* The context of an `apply`. `node` is NULL for the whole term. */
Rewrite clause_context(Definer *definer, const Node *node);

#endif
