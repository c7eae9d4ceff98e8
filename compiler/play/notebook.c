#include "compiler/play/notebook.h"

#include "runtime/memory.h"

#include <stdlib.h>
#include <xxhash.h>

static size_t entry_words(const Game *game)
{
    return (size_t)game->state_words + 1;
}

Notebook notebook_open(const Game *game, size_t size)
{
    return (Notebook){game, size, memory_new(size * entry_words(game), sizeof(Word))};
}

void notebook_close(Notebook *notebook)
{
    free(notebook->entries);
}

static Word *entry_at(const Notebook *notebook, size_t entry)
{
    return notebook->entries + entry * entry_words(notebook->game);
}

static size_t place_of(const Notebook *notebook, int concept, const Word *state)
{
    return XXH3_64bits_withSeed(state, state_size(notebook->game), (uint64_t) concept) &
           (notebook->size - 1);
}

void notebook_write(Notebook *notebook, Note note)
{
    Word *entry = entry_at(notebook, place_of(notebook, note.concept, note.state));
    entry[0] = 2 * ((Word)note.concept + 1) + note.holds;
    state_copy(notebook->game, entry + 1, note.state);
}

bool notebook_read(const Notebook *notebook, size_t entry, Note *note)
{
    const Word *words = entry_at(notebook, entry);
    *note = (Note){(int)(words[0] / 2) - 1, words[0] % 2, words + 1};
    return words[0] != 0;
}

Verdict notebook_find(const Notebook *notebook, int concept, const Word *state)
{
    Note note;
    bool found = notebook_read(notebook, place_of(notebook, concept, state), &note) &&
                 note.concept == concept && state_equal(notebook->game, note.state, state);
    return found ? (Verdict)note.holds : VERDICT_UNKNOWN;
}
