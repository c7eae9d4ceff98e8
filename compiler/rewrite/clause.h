/* Checks the syntax tree of one clause, and builds a RewriteClause. Only define.c uses this. */
#ifndef WYL_REWRITE_CLAUSE_H
#define WYL_REWRITE_CLAUSE_H

#include "compiler/rewrite/rewrite.h"

typedef struct {
    RewriteJob job;
    const Host *host;
    int error_count;
    RewriteClause clause; /* the one that is being read */
    bool binds;           /* a new name makes a new variable */
} ClauseReader;

void clause_error(ClauseReader *reader, Span span, const char *hint, const char *format, ...)
    __attribute__((format(printf, 4, 5)));

/* Finds a class or a rule by name. Returns NULL after reporting "unknown WHAT". */
const ClauseSet *clause_find(ClauseReader *reader, const ClauseSet *families, int count,
                             const Node *name, const char *what);

/* A class with its arguments. */
const ATerm *clause_class(ClauseReader *reader, const Node *node);

/* `parameters` is a list of them, or NULL. */
RewriteClause clause_read(ClauseReader *reader, const Node *node, const Node *parameters);

/* The context of an `apply`. `node` is NULL for the whole term. */
RewriteClause clause_context(ClauseReader *reader, const Node *node);

#endif
