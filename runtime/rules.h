/* The interface to a game's compiled rules: a table of function pointers into generated C. The
 * learner, the test interpreter and the file readers see a game only through this table. Every
 * function is pure, and any thread may call it.
 *
 * This folder holds what both wyl and the programs that it builds need at run time. It takes a Game
 * (runtime/game.h) and compiled code, and knows nothing of the rule language.
 *
 * A state is an array of bitboards; see runtime/game.h. All functions but `settle` and `invalid`
 * assume a state that is settled and valid. A function that exceeds a limit does not return, but
 * raises the limit; see runtime/protected_call.h. */
#ifndef WYL_RUNTIME_RULES_H
#define WYL_RUNTIME_RULES_H

#include "runtime/game.h"
#include "runtime/played_line.h"
#include "runtime/protected_call.h"
#include "runtime/verdict.h"

/* A move, or one answer to a note (a named query on a position, such as `check`). Squares and
 * directions are absolute, not relative to the side to move. runtime/generated/move.inc repeats
 * this layout. */
struct Move {
    uint16_t action; /* index into Game.actions, or into Game.notes */
    uint16_t clause; /* the `when` clause that generated it */
    uint16_t slot[SLOT_MAX];
    Bits set; /* bitboard of the set slot, if any; only `set_words` words are used */
};

/* What the text of a move, such as `Nbd2`, specifies; see runtime/notation/pattern.h. */
typedef struct {
    uint16_t first, second; /* the values of the notation's `find_slots` */
    uint16_t mask, key;     /* the bits of the key that are given, and their values */
} Pattern;

/* A block holds BLOCK_SIZE states as a structure of arrays, so that SIMD code can process one state
 * in each lane. Word w of state i is at [w * BLOCK_SIZE + i]. A mask of the lanes in use follows,
 * at [state_words * BLOCK_SIZE]. */
enum { BLOCK_SIZE = 64 };

enum { PERFT_DEPTH_MAX = 100 };

/* The number of nodes that a deep recognizer may search for one verdict. */
enum { RECOGNIZER_BUDGET = 10 * 1000 * 1000 };

struct Gate;

/* The compiled test of one concept: is this position an instance of it? */
typedef struct {
    bool deep; /* it runs a game-tree search, limited by RECOGNIZER_BUDGET */
    bool (*test)(const Word *state);
    Word (*test_block)(const Word *block); /* bit i is the result for lane i; 0 if that is unused */
    /* For pruning an enumeration: false only if no placement of the remaining pieces gives a valid
     * instance. `unplaced` counts them by kind from index 1, first for the side to move and then
     * for the other side. */
    bool (*may_complete)(const Word *state, const uint16_t *unplaced);
    /* The concept is about played moves, so `test` and `test_block` answer for a line with none. */
    bool needs_line;
    /* Tests the position after `index` moves of a line. Without `needs_line` it is just `test`. */
    bool (*test_line)(const PlayedLine *line, int index);
    /* As `test`, but it searches only what the gate admits; see runtime/gate.h. */
    bool (*test_gated)(const Word *state, struct Gate *gate);
} Recognizer;

/* As `test`, but VERDICT_UNKNOWN where that would raise LIMIT_BUDGET. */
Verdict recognizer_verdict(const Recognizer *recognizer, const Word *state);
Verdict recognizer_line_verdict(const Recognizer *recognizer, const PlayedLine *line, int index);

typedef struct {
    const Recognizer *recognizer;
    const Word *state;      /* the position to test, if there is no line */
    const PlayedLine *line; /* or NULL */
    int index;
    bool holds;
} RecognizerCall;

/* Sets `holds` of the RecognizerCall in `context`. Pass it to protected_call(). */
void recognizer_call_run(void *context);

/* Groups of functions that can be compiled separately. Those not requested are NULL. */
typedef enum {
    PART_MOVES = 1 << 0,  /* moves, apply */
    PART_PLAY = 1 << 1,   /* play, play_block, lanes */
    PART_PROOF = 1 << 2,  /* answers, in_goal, holds */
    PART_PERFT = 1 << 3,  /* perft */
    PART_TEST = 1 << 4,   /* Recognizer.test, Recognizer.test_line */
    PART_BLOCKS = 1 << 5, /* Recognizer.test_block */
    PART_PRUNE = 1 << 6,  /* Recognizer.may_complete */
    PART_TERMS = 1 << 7,  /* term */
    PART_SCAN = 1 << 8,   /* Rules.groups */
    PART_FIND = 1 << 9,   /* find */
    PART_SETS = 1 << 10,  /* squares */
    PART_GATED = 1 << 11, /* Recognizer.test_gated, with another of the RECOGNIZER_PARTS */
} Part;

enum {
    RECOGNIZER_PARTS = PART_TEST | PART_BLOCKS | PART_SCAN,
    /* These take the index of a condition, a term or a query of the program. */
    INDEXED_PARTS = PART_PROOF | PART_TERMS | PART_SETS,
    RULES_PARTS = PART_MOVES | PART_PLAY | PART_PERFT | PART_FIND | INDEXED_PARTS
};

/* Recognizers that are fused, so that their common subexpressions are computed once. `test` sets
 * hits[places[n]] to what the test_block of the nth gives, or to 0 if it is deep. It skips those
 * whose place is -1. Generated code exports it as `wyl_test_together`. */
typedef struct {
    void (*test)(const Word *block, const int *places, Word *hits);
    const int *places;
} RecognizerGroup;

/* Generated code exports each function as `wyl_` followed by its name here, and recognizer n as
 * `wyl_test_n`, `wyl_test_block_n` and so on. `moves`, `find` and `answers`
 * return the total count, and write at most `capacity` items, in no particular order. */
typedef struct {
    const Game *game;
    bool can_raise; /* if not, only `moves` and `answers` can raise a limit */

    /* Copies a state, clearing the flags that its pieces make impossible, such as a castling right
     * with no rook. The two states must not overlap. */
    void (*settle)(const Word *state, Word *settled);
    /* 0 for a valid state, or 1 plus the index of the first of Game.validity_rules that it
     * breaks. */
    int (*invalid)(const Word *state);

    int (*moves)(const Word *state, Move *moves, int capacity);
    /* Plays up to `count` moves, writing each resulting state to `next` in turn, and returns how
     * many. It stops at a pattern that is incomplete or does not match exactly one legal move. It
     * may write one state more than it returns. */
    int (*play)(const Word *state, const Pattern *patterns, int count, Word *next);
    /* The SIMD fast path of `play`: plays one move in each lane, and returns the mask of the lanes
     * in which it did. It handles only the common kinds of move; other lanes of `next` are
     * undefined. All lanes must have the same side to move. It plays nothing unless `lanes`, the
     * SIMD width on this processor, is more than 1. */
    Word (*play_block)(const Word *block, const Pattern *patterns, Word *next);
    int (*lanes)(void);
    /* Lists the legal moves that match a complete pattern, without generating the others. */
    int (*find)(const Word *state, const Pattern *pattern, Move *moves, int capacity);
    /* Makes a legal move. The two states must not overlap. */
    void (*apply)(const Word *state, const Move *move, Word *next);

    int (*answers)(const Word *state, int note, Move *answers, int capacity);
    /* Has this goal, which is bad for the side to move, been reached? `last` is the move that led
     * here, or NULL at the root. A gain goal depends on a whole line of play, so for one of those
     * this tells only that the game is not drawn or won. See also rules_side_has_won. */
    bool (*in_goal)(const Word *state, const Move *last, int goal);
    /* Is the condition of a `holds` step true, with a value for each of its parameters? */
    bool (*holds)(const Word *state, int condition, const uint16_t *values);
    /* Evaluates a term of the `facts` rule on these arguments. A query gives 1 or 0. */
    int64_t (*term)(const Word *state, int term, const uint16_t *values);
    /* For the Domain's query of this index, whose parameters are one or two squares: writes to
     * `answer->set` the values of the last for which it holds, given the first. */
    void (*squares)(const Word *state, int query, int first, Move *answer);

    uint64_t (*perft)(const Word *state, int depth);

    int recognizer_count; /* one for each concept that the user named, in that order */
    const Recognizer *recognizers;
    int group_count; /* if not 0, the groups have every recognizer */
    const RecognizerGroup *groups;
} Rules;

/* Is some recognizer's concept about played moves? */
bool rules_need_lines(const Rules *rules);

/* Has the side to move won, by the game's `win` rule? That is asked as the goal after the last. */
static inline bool rules_side_has_won(const Rules *rules, const Word *state)
{
    return rules->game->has_win && rules->in_goal(state, NULL, rules->game->goal_count);
}

/* protected_call, skipped if the rules cannot raise a limit. `function` must not list moves. */
static inline Limit rules_protect(const Rules *rules, ProtectedFunction *function, void *context)
{
    if (rules->can_raise)
        return protected_call(function, context);
    function(context);
    return LIMIT_NONE;
}

#endif
