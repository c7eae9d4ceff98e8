/* Size limits of a game. docs/reference/language.md lists them for authors of rules. */
#ifndef WYL_RUNTIME_LIMITS_H
#define WYL_RUNTIME_LIMITS_H

enum {
    BOARD_SIDE_MAX = 19,
    SQUARE_MAX = BOARD_SIDE_MAX * BOARD_SIDE_MAX,
    PIECE_MAX = 25, /* with PIECE_NONE */
    DIRECTION_MAX = 32,
    FLAG_MAX = 8,
    COUNTER_MAX = 16,
    ACTION_MAX = 16,
    NOTE_MAX = 32,
    GOAL_MAX = 16,
    VALIDITY_RULE_MAX = 16,
    TERM_MAX = 64,
    TERM_PARAMETER_MAX = 3,
    SLOT_MAX = 8,
    MOVE_COUNT_MAX = 1000000, /* moves of one position, or answers to one note */
    HOP_COUNT_MAX = 10000000, /* hops that are tried after one first hop of a chain */
    STATE_WORDS_MAX = 240,
    NAME_SIZE = 64,
    MESSAGE_MAX = 128,
    POSITION_TEXT_MAX = 2048
};

typedef char Name[NAME_SIZE];

#endif
