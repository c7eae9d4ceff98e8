/* The statements of one C function. The emitter builds them, tidy.c rewrites those of a header, and
 * then they are printed. */
#ifndef WYL_CODEGEN_STATEMENTS_H
#define WYL_CODEGEN_STATEMENTS_H

#include "compiler/codegen/c_writer.h"

typedef enum {
    STATEMENT_OTHER,   /* text */
    STATEMENT_DECLARE, /* type name = text */
    STATEMENT_ASSIGN,  /* name sign text */
    STATEMENT_RETURN,  /* return text */
    STATEMENT_IF,      /* if (text) body else otherwise */
    STATEMENT_LOOP     /* name (text) body */
} StatementKind;

typedef struct Statement Statement;
struct Statement {
    StatementKind kind;
    const char *text, *name;
    const char *type; /* with the space or star before the name */
    const char *sign; /* such as `|=` */
    bool is_movable;  /* the declared value has no side effect, and may be computed later */
    bool is_named;    /* the name says what the value means, so the local is worth keeping */
    Statement *body, *otherwise, *next;
};

/* In a header, a local is written `$stem#7$` until it is printed. It is then named `stem`, or
 * `stem_2` and so on if that is in scope. */
const char *statements_local(Arena *arena, const char *stem, int serial);

/* Prints a function. If `body` is NULL, it prints a declaration. */
void statements_print(CWriter *c, const char *signature, const Statement *body);

#endif
