/* A record is what every reader gives: a start position, the moves played from it, and tags. A PGN
 * game, a row of a table, a JSON object and a FEN on its own line are all records. */
#ifndef WYL_RUNTIME_READ_RECORD_H
#define WYL_RUNTIME_READ_RECORD_H

#include "runtime/error_text.h"
#include "runtime/moves.h"
#include "runtime/read/slice.h"

typedef enum { RECORD_POSITION, RECORD_GAME, RECORD_PUZZLE } RecordKind;

/* Where a move lies in the text of its record. A pass that the text leaves out has no length. */
typedef struct {
    uint32_t offset, length;
} Token;

/* Nothing in it has been checked against the rules. */
typedef struct {
    RecordKind kind;
    Slice start; /* the position before the first move; empty for the initial position */
    Slice text;  /* PGN: any tags of its own, and the moves with their comments */
    /* The tags that came from columns or JSON keys: alternating names and values, each ending in a
     * NUL. Its start is NULL exactly if the record points into the input, rather than into a
     * decoded copy. */
    Slice fields;
    const Token *moves;
    int move_count;
    /* The moves before the first position that counts, which is ply 0. It is 1 in a puzzle that
     * opens with the opponent's move, and otherwise 0. */
    int lead_in;
    bool is_uci;     /* it is a game on one line, as record_split_line reads it */
    bool has_themes; /* it has a Themes column, which gives no tag where it is empty */
    /* Where a decoded `text` is in the input, if each move has the same offset there; or NULL. */
    const char *source;
} Record;

/* A puzzle ends on the solver's move, so one with an even number opens with the opponent's. */
static inline int record_puzzle_lead_in(int move_count)
{
    return move_count > 0 && move_count % 2 == 0;
}

/* Splits a line of the form `POSITION moves M1 M2 ...`, `startpos moves ...` or `startpos`, with or
 * without UCI's `position` or `position fen` before it. The position is empty for `startpos`. False
 * for a line of any other form. */
bool record_split_line(Slice line, Slice *position, Slice *moves);

/* How many moves a line starts with, if it is a transcript such as `f5d6c3`, in a game whose moves
 * may run together: 0, 1, or 2 for any more. */
int record_transcript_moves(const Game *game, Slice line);

/* The text of the move that is made at a ply, from `-lead_in` on; empty where there is none. For a
 * pass that was left out it is `pass`, which is not within the record's text. */
Slice record_move(const Record *record, int ply);

/* Reads and checks the position before the first move. */
bool record_start(const Rules *rules, const Record *record, Word *state, int *move_number,
                  ErrorText *error);

/* Gives the position after the first `count` moves, lead-in included. False if one is illegal. */
bool record_play(const Rules *rules, const Record *record, int count, Word *state,
                 int *move_number);

/* Gives up to `capacity` moves of a puzzle's solution from `ply`, whose position is `state`,
 * stopping at an illegal one. Other records have none. */
int record_solution(const Rules *rules, const Record *record, int ply, const Word *state,
                    Move *moves, int capacity);

/* Calls `visit` for each tag. If a name comes twice, in any case, the first holds. */
typedef void TagVisitor(void *context, Slice name, const char *value);
void record_each_tag(const Record *record, TagVisitor *visit, void *context);

/* The value of a tag, whose name may be in any case; or NULL. Release it with free(). */
char *record_tag(const Record *record, const char *name);

/* A reader reuses its memory for its next record. This gives a record that refers only to the input
 * and to `storage`, which is aligned for a Token and holds record_storage_size() bytes. */
Record record_keep(const Record *record, void *storage);
size_t record_storage_size(const Record *record);

/* variant.c: detects games that were played under other rules, such as Chess960. */

/* Is this the name of the game, or one of the variant names of its notation? */
bool variant_names_game(const Game *game, const char *name);

/* Checks the values of the Variant and GameType tags, which may be empty. Returns the one that
 * names other rules, and sets the message; or NULL. */
const char *variant_foreign(const Game *game, Slice variant, Slice game_type, ErrorText *error);

/* Words to add to the error about the move at a ply, if it points to other rules that no tag names;
 * otherwise an empty string. */
const char *variant_hint(const Rules *rules, const Record *record, int ply);

#endif
