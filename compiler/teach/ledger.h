/* The teacher's answers on disk. They are kept in two files of positions beside the concept's file,
 * so that they last even while no concept can be learned from them. */
#ifndef WYL_TEACH_LEDGER_H
#define WYL_TEACH_LEDGER_H

#include "compiler/learn/workbook.h"
#include "runtime/rules.h"

typedef enum { LABEL_NONE, LABEL_EXAMPLE, LABEL_NEAR_MISS } Label;

typedef struct {
    Arena *arena;
    const Rules *rules;
    const char *stem;     /* of the files' paths */
    const Workbook *book; /* the concept's file, as it is now */
    bool force;           /* the last example takes even an edited rule with it */
} Ledger;

/* STEM.fen or STEM.not.fen. */
const char *ledger_path(const Ledger *ledger, Label label);

/* What the files say of a state, or else the concept's own record. */
Label ledger_label(const Ledger *ledger, const Word *state);

/* Would this label take a position out of the concept's file? */
bool ledger_strikes(const Ledger *ledger, const Word *state, Label label);

/* Gives a state this label in place of any other. A label that goes is struck from the concept's
 * file too, which must then be loaded again. False after a message. */
bool ledger_set(const Ledger *ledger, const Word *state, Label label);

/* A file's text; NULL, with errno set, if it cannot be read. */
const char *ledger_read(Arena *arena, const char *path);

/* Writes a file whole or not at all. False after a message. */
bool ledger_write(const char *path, const char *text);

#endif
