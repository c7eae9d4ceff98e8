/* Answers that have been proved, each with its whole position, so that none can be mistaken for
 * another. It has a fixed size, and a new answer may push out an old one. */
#ifndef WYL_PLAY_NOTEBOOK_H
#define WYL_PLAY_NOTEBOOK_H

#include "runtime/state.h"
#include "runtime/verdict.h"

typedef struct {
    const Game *game;
    size_t size;   /* entries; a power of two */
    Word *entries; /* each is a tag and then a state; the tag of an empty one is 0 */
} Notebook;

typedef struct {
    int concept; /* its index */
    bool holds;
    const Word *state;
} Note;

Notebook notebook_open(const Game *game, size_t size);
void notebook_close(Notebook *notebook);

void notebook_write(Notebook *notebook, Note note);
Verdict notebook_find(const Notebook *notebook, int concept, const Word *state);

/* False where the entry is empty. */
bool notebook_read(const Notebook *notebook, size_t entry, Note *note);

#endif
