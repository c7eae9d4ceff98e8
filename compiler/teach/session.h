/* One lesson of `wyl teach`. Every function that is false has said why. */
#ifndef WYL_TEACH_SESSION_H
#define WYL_TEACH_SESSION_H

#include "compiler/teach/console.h"
#include "compiler/teach/doubt.h"
#include "compiler/teach/errand.h"
#include "compiler/teach/ledger.h"
#include "runtime/engine.h"
#include "runtime/state.h"

typedef struct {
    const Word *state;
    Label before;
} Answer;

typedef struct {
    Arena *arena; /* lasts as long as the session */
    Arena turn;   /* lasts for one line of the teacher's */
    Console console;
    const char *domain, *name;
    const char *folder, *book; /* the concept's file, and its folder with a final slash or empty */
    Strings options;           /* for `learn` */

    /* These change whenever the concept's file does. */
    Arena loaded;
    const Program *program;
    const Concept *concept; /* NULL until it has been learned */
    Engine *engine;

    Pool pool;
    State shown;
    bool showing; /* `shown` has a position */
    int answer_count;
    Answer *answers; /* to undo */
} Session;

/* Loads the game, and the concept's file if it is there. */
bool session_load(Session *session);
void session_close(Session *session);

/* The path of a file beside the concept's. */
const char *session_path(Session *session, const char *name, const char *ending);

/* The concept, as another command is to be given it. NULL if there is none yet. */
const char *session_target(Session *session);

/* Says what the lesson starts from, and where it is saved. */
void session_greet(Session *session);

/* Draws a position, with the verdict and the reasons for it. */
void session_show(Session *session, const Word *state);

/* Prints the steps of the proof of the position that is shown. */
bool session_explain(Session *session);

/* Shows the position of the pool that the concept is least sure of. */
bool session_offer(Session *session);

/* Saves a label for the position that is shown, and learns again. */
bool session_answer(Session *session, Label label);
bool session_undo(Session *session);
bool session_learn(Session *session);
bool session_print_rule(Session *session);

/* Compacts the concept within a scope, and asks for a name for each new term. */
bool session_name_terms(Session *session, const char *scope);

bool session_compile(Session *session, const char *scope);

#endif
