/* One lesson of `wyl teach`. Every function that is false has said why. */
#ifndef WYL_TEACH_SESSION_H
#define WYL_TEACH_SESSION_H

#include "compiler/front/overwrite.h"
#include "compiler/jit/engine.h"
#include "compiler/teach/active_learning.h"
#include "compiler/teach/console.h"
#include "compiler/teach/errand.h"
#include "compiler/teach/labels.h"
#include "compiler/teach/snapshot.h"
#include "runtime/state.h"

typedef struct {
    const Word *state;
    Label before;
    Snapshot files_before, files_after;
} Answer;

typedef struct {
    Arena *arena; /* lasts as long as the session */
    Arena turn;   /* lasts for one line of the teacher's */
    Console console;
    const char *domain, *name;
    const char *folder, *book; /* the concept's file, and its folder with a final slash or empty */
    Strings options;           /* for `learn` */
    bool force;                /* the session was started with --force */

    /* These change whenever the concept's file does. */
    Arena loaded;
    ConceptFile concept_file;
    const Program *program;
    const Concept *concept; /* NULL until it has been learned */
    Engine *engine;

    PositionPool pool;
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

/* Puts the files back as they were before the last answer. If something else has changed them
 * since, it takes back only the label, and learns again. */
bool session_undo(Session *session);

/* Learns again, with further options. They stay if that works, apart from --force. */
bool session_relearn(Session *session, const char *options);

bool session_print_rule(Session *session);

/* Adds the operand of a dialogue's command, and --force, to an errand that writes a file whose name
 * the teacher did not give. False if that file may not be replaced. */
bool session_add_operand(Session *session, Errand *errand, const char *operand, const char *path,
                         OutputKind kind);

/* Compacts the concept within a scope, and asks for a name for each new term. */
bool session_name_terms(Session *session, const char *scope);

bool session_compile(Session *session, const char *scope);

#endif
