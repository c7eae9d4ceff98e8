/* Finds the themes of a record: the concepts that hold at some ply of it. In a puzzle only the
 * plies with the solver to move count. */
#ifndef WYL_RUNTIME_SCAN_TAGGER_H
#define WYL_RUNTIME_SCAN_TAGGER_H

#include "runtime/rules.h"

/* Answers in place of a compiled recognizer. Any thread may call it. */
typedef struct {
    Verdict (*verdict)(const void *context, const Rules *rules, int concept, const PlayedLine *line,
                       int index);
    const void *context;
} LineTest;

typedef struct {
    int concept;
    int ply; /* the first at which it holds, counted from the posed position */
} Theme;

typedef struct {
    const Rules *rules;
    LineTest test; /* zeroed for the compiled recognizers */
    Theme *themes; /* the result, in order; the caller provides one for each recognizer */
    int theme_count;
    Theme at; /* the test in progress; after a limit, the one that exceeded it */
} Tagger;

/* Returns the limit that some test exceeded, if any. The themes are then incomplete. */
Limit tagger_run(Tagger *tagger, const PlayedLine *line, bool is_puzzle);

#endif
