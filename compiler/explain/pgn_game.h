/* A game tree for export as PGN or PDN. Every move in it is legal and in standard notation, and all
 * other text is in closed comments, so that any program can read it. */
#ifndef WYL_EXPLAIN_PGN_GAME_H
#define WYL_EXPLAIN_PGN_GAME_H

#include "runtime/arena.h"
#include "runtime/rules.h"

#include <stdio.h>

typedef struct PgnNote PgnNote;

/* A move and what follows it. */
typedef struct {
    const char *move;    /* with its glyphs; NULL before the first move */
    const char *finding; /* wyl's own comments, with their braces; or NULL */
    int note_count;
    PgnNote *notes;
} PgnPly;

/* The main line, or a variation. */
typedef struct {
    int first_turn;          /* twice the number of the first move, plus the side that makes it */
    int count;               /* one more than the moves */
    PgnPly *plies;           /* plies[0] holds what comes before the first move */
    Word *before_last, *end; /* the states on either side of the last move */
} PgnLine;

/* One of the two is NULL. */
struct PgnNote {
    const char *comment; /* without braces, and with no control code */
    const PgnLine *variation;
};

typedef struct {
    const char *name, *value;
} PgnTag;

/* It starts with only its rules, which have PART_MOVES. Release it by freeing its arena. */
typedef struct {
    const Rules *rules;
    Arena arena;
    int tag_count;
    PgnTag *tags;
    PgnLine *line;
    const char *marker; /* the result that ended the moves in the input, or NULL */
} PgnGame;

/* Of two tags with one name, in any case, the first is kept. An empty value is no tag. */
void pgn_add_tag(PgnGame *game, const char *name, const char *value);

/* Adds the tags that say where a game starts. They must come before any of the same name. */
void pgn_add_start(PgnGame *game, const Word *state, int move_number);

PgnLine *pgn_new_line(PgnGame *game, const Word *state, int move_number);

/* Each of these adds to the end of a line. The move must be legal there, and lead to `next`. It
 * is NULL for a null move. */
void pgn_add_move(PgnGame *game, PgnLine *line, const Move *move, const Word *next);
void pgn_add_comment(PgnGame *game, PgnLine *line, const char *text, size_t length);
void pgn_add_note(PgnGame *game, PgnLine *line, PgnNote note);

/* Prints the seven required tags, the others, the moves on one line and the result. */
void pgn_print(PgnGame *game, FILE *out);

#endif
