/* Tells a scan what was proved of each match. The recognizers give only a verdict, so the test
 * interpreter finds the line again. Its rules are compiled when the first match turns up. */
#ifndef WYL_SHOW_NARRATOR_H
#define WYL_SHOW_NARRATOR_H

#include "compiler/show/story.h"
#include "runtime/engine.h"
#include "runtime/scan/scan.h"

#include <pthread.h>

struct Narrator {
    const Program *program;
    bool stories; /* each Telling is to have its Story */
    pthread_mutex_t lock;
    bool started;
    Engine *engine;
    struct Held *held; /* what format_pgn keeps between matches */
};

/* Gives the scan this narrator, which must stay where it is. */
void narrator_open(Narrator *narrator, const Program *program, bool stories, Scan *scan);
void narrator_close(Narrator *narrator);

/* With INTERPRETER_PARTS and READ_PARTS; or else, after a message, the scan's own rules. */
const Rules *narrator_rules(const Scan *scan);

#endif
