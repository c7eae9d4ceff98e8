/* The one door to a game's compiled rules. The learner, the test interpreter and the readers see a
 * game only through this table. Every function is pure, and any thread may call it.
 *
 * A state is laid out as runtime/game.h says. But for `settle` and `invalid`, the functions expect
 * a state that is settled and valid.
 *
 * A function that passes a limit does not return, but raises it; see runtime/protected_call.h. */
#ifndef WYL_RUNTIME_RULES_H
#define WYL_RUNTIME_RULES_H

#include "runtime/game.h"
#include "runtime/protected_call.h"
#include "runtime/verdict.h"

/* A move, or an answer to a note. Squares and directions are those of the board, whoever moves. */
typedef struct {
    uint16_t action; /* or the note */
    uint16_t clause; /* the `when` that gave it */
    uint16_t slot[SLOT_MAX];
    Bits set; /* the first `set_words` words hold the set slot, if the action has one */
} Move;

/* What a move's text says of it; see runtime/notation/pattern.h. */
typedef struct {
    uint16_t first, second; /* the values of the notation's `find_slots` */
    uint16_t mask, key;     /* the bits of the key that are given, and their values */
} Pattern;

/* A block is BLOCK_SIZE states by column, and then a word that tells which are there:
 * word w of state i lies at [w * BLOCK_SIZE + i], and that mask at [state_words * BLOCK_SIZE]. */
enum { BLOCK_SIZE = 64 };

enum { PERFT_DEPTH_MAX = 100 };

/* How many positions a deep recognizer may search from, for one verdict. */
enum { RECOGNIZER_BUDGET = 10 * 1000 * 1000 };

typedef struct {
    bool deep; /* its search has a budget */
    bool (*test)(const Word *state);
    Word (*test_block)(const Word *block); /* bit i answers for state i; 0 where there is none */
    /* False only if no way to add the pieces that are left makes a valid instance. `unplaced`
     * counts those: from index 1, each kind of the side to move, and then each of the other side.
     */
    bool (*may_complete)(const Word *state, const uint16_t *unplaced);
} Recognizer;

/* As `test`, but VERDICT_UNKNOWN where that would raise LIMIT_BUDGET. */
Verdict recognizer_verdict(const Recognizer *recognizer, const Word *state);

/* Only the parts that were asked for are compiled. The functions of the others are NULL. */
typedef enum {
    PART_MOVES = 1 << 0,  /* moves, apply */
    PART_PLAY = 1 << 1,   /* play, play_block, lanes */
    PART_PROOF = 1 << 2,  /* answers, in_goal, holds */
    PART_PERFT = 1 << 3,  /* perft */
    PART_TEST = 1 << 4,   /* Recognizer.test */
    PART_BLOCKS = 1 << 5, /* Recognizer.test_block */
    PART_PRUNE = 1 << 6,  /* Recognizer.may_complete */
    PART_TERMS = 1 << 7,  /* term */
    PART_SCAN = 1 << 8,   /* test_together */
} Part;

enum { RECOGNIZER_PARTS = PART_TEST | PART_BLOCKS | PART_SCAN };

/* Generated code exports each function under its name here, after `wyl_`, and recognizer n as
 * `wyl_deep_n`, `wyl_test_n`, `wyl_test_block_n` and `wyl_may_complete_n`. A function
 * that lists returns how many there are, and writes no more than `room` of them, in no set order.
 */
typedef struct {
    const Game *game;
    bool can_raise; /* if not, only `moves` and `answers` can raise a limit */

    /* Copies a state without the flags that cannot stand in it. The two must not overlap. */
    void (*settle)(const Word *state, Word *settled);
    /* 0 for a valid state, or 1 plus the index of the first of `game->demands` that it fails. */
    int (*invalid)(const Word *state);

    int (*moves)(const Word *state, Move *moves, int room);
    /* Makes moves into consecutive states, for as long as each pattern is complete and just one
     * legal move fits it, and returns how many. It may write one state more. */
    int (*play)(const Word *state, const Pattern *patterns, int count, Word *next);
    /* Makes a move in each state of a block, where it is of the usual kind, and returns in which.
     * All must have the same side to move. The other states of `next` mean nothing. It makes none
     * unless `lanes` gives more than 1. */
    Word (*play_block)(const Word *block, const Pattern *patterns, Word *next);
    int (*lanes)(void);
    /* Makes a legal move. The two states must not overlap. */
    void (*apply)(const Word *state, const Move *move, Word *next);

    int (*answers)(const Word *state, int note, Move *answers, int room);
    /* Is the side to move in this goal? `last` is the move that led here; NULL at a root. Of a
     * gain goal, which is about a whole line, this tells only that the game is not drawn. */
    bool (*in_goal)(const Word *state, const Move *last, int goal);
    /* Is the condition of a `holds` step true, with a value for each of its parameters? */
    bool (*holds)(const Word *state, int condition, const uint16_t *values);
    /* A term of the `facts` rule, of these values: its number, or for a query 1 or 0. */
    int64_t (*term)(const Word *state, int term, const uint16_t *values);

    uint64_t (*perft)(const Word *state, int depth);

    /* What each recognizer's test_block would give, or 0 for one that is deep. All their guards
     * run as one, so what they share is computed once. */
    void (*test_together)(const Word *block, Word *hits);

    int recognizer_count; /* one for each concept that the user named, in that order */
    const Recognizer *recognizers;
} Rules;

/* A protected call that costs nothing where none is needed. `function` must list no moves. */
static inline Limit rules_protect(const Rules *rules, ProtectedFunction *function, void *context)
{
    if (rules->can_raise)
        return protected_call(function, context);
    function(context);
    return LIMIT_NONE;
}

#endif
