/* A client of the Universal Chess Interface. Every search is limited by nodes, on one thread, so
 * the same questions after uci_new_game get the same answers.
 *
 * A function that fails leaves its message in `channel.error`, and the engine is then unusable. */
#ifndef WYL_ANALYSIS_UCI_H
#define WYL_ANALYSIS_UCI_H

#include "compiler/analysis/uci_channel.h"
#include "runtime/moves.h"

enum {
    UCI_LINES_MAX = 2,
    UCI_MATE = 100000, /* a mate in n moves scores this less n */
    UCI_MATE_MOVES_MAX = 1000,
};

typedef struct {
    const char *program;
    int nodes;
    int seconds; /* the limit for each answer; 0 for one that suits the nodes */
} UciSettings;

/* It starts zeroed. */
typedef struct {
    UciChannel channel;
    UciSettings settings;
    bool has_multipv;
    int multipv; /* the option's value */
    MoveList moves;
} Uci;

/* One of the engine's best moves. */
typedef struct {
    int score; /* for the side that makes it, in hundredths of a pawn */
    Move move;
    bool has_reply;
    Move reply; /* the opponent's best */
} UciLine;

/* Starts the engine, and has it play this game. Call uci_close even if this fails. */
bool uci_open(Uci *uci, const UciSettings *settings, const Game *game);
void uci_close(Uci *uci);

/* Has the engine forget its earlier searches. */
bool uci_new_game(Uci *uci);

/* Gives the `wanted` best moves, the best first, and returns their number. That is less if there
 * are fewer legal moves, and 0 after a failure. */
int uci_search(Uci *uci, const Rules *rules, const Word *state, int nodes, int wanted,
               UciLine *lines);

#endif
