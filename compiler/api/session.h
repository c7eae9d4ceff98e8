/* The inside of a WylSession, which joins the labels on disk (teach/labels.h) to the learner.
 *
 *     wyl_teach.c         opening and closing, and the concept's file
 *     session_show.c      showing, explaining and offering
 *     session_learn.c     answers, learning and undo
 *     session_compile.c   compacting and compiling */
#ifndef WYL_API_SESSION_H
#define WYL_API_SESSION_H

#include "compiler/api/api.h"
#include "compiler/teach/active_learning.h"
#include "compiler/teach/played_offers.h"

struct WylSession {
    WylContext *context;
    Arena arena;
    const char *domain, *name;
    const char *folder; /* of the concept's file, with a final slash; or empty */
    WylOutput file;     /* the concept's */
    FILE *stream;

    /* These change whenever the concept's file does. */
    Arena loaded, loading;
    ConceptFile concept_file;
    WylProgram *program;
    const Concept *concept; /* NULL until it has been learned */
    Engine *engine;

    bool played;       /* the lesson is about played moves */
    RowPool rows;      /* if so, its files; the first `example_file_count` have its examples */
    PositionPool pool; /* if not, the positions to offer */
    int example_file_count;

    const LessonItem *shown; /* may be NULL */
    int shown_index;         /* in its line, of the position to explain; -1 once the rule changes */
    int answer_count;
    struct Answer *answers;

    /* Of the call in progress. */
    ApiCall *call;
    FILE *out;
    WylLearnOptions options;
};

typedef WylStatus SessionFunction(WylSession *session, const void *argument);

/* Runs a function as one call of the library. */
WylStatus session_run(WylSession *session, SessionFunction *function, const void *argument);

/* Loads the game, and the concept's file if it exists. On failure the session keeps what it had. */
bool session_reload(WylSession *session);

/* The path of a file beside the concept's. */
const char *session_path(const WylSession *session, const char *name, const char *ending);

/* Each reports that there is none. */
bool session_has_concept(const WylSession *session);
bool session_is_showing(const WylSession *session);

Labels session_labels(const WylSession *session);
Authorship session_authorship(const WylSession *session);

/* The path of a label's file, or NULL if it has no text. */
const char *session_label_file(const WylSession *session, Label label);

/* Adds files to those of a lesson about played moves. False after an error. */
bool session_add_rows(WylSession *session, const char *const *paths, int count, RowFile kind);

/* Empty if there is no concept yet. */
const char *session_rule_text(const WylSession *session);
void session_print_rule(const WylSession *session);

#endif
