/* The parsed text of a move, independent of any position. A Pattern specifies two slots, by which
 * the move generator finds a few candidates, and a masked key that selects among them. The key
 * packs the rest of what text can specify:
 *
 *     bit  15         14..10      9..5          4..0
 *          no origin  promotion   rank of from  file of from
 *
 * A drop has all ones for its rank and file, and a pass has zeros. USI only says whether a piece is
 * promoted, so there the promotion is 0 or 1. */
#ifndef WYL_RUNTIME_NOTATION_PATTERN_H
#define WYL_RUNTIME_NOTATION_PATTERN_H

#include "runtime/rules.h"

enum {
    KEY_RANK_SHIFT = 5,
    KEY_PROMOTION_SHIFT = 10,
    KEY_FILE = 31,
    KEY_RANK = 31 << KEY_RANK_SHIFT,
    KEY_ORIGIN = KEY_FILE | KEY_RANK,
    KEY_NO_TARGET = 1 << 15,
    KEY_NO_ORIGIN = KEY_NO_TARGET | KEY_ORIGIN,
    KEY_ALL = 0xffff
};

/* Special values of `first`, for text that depends on the position; see pattern_complete. */
enum {
    PATTERN_MOVER = SQUARE_MAX, /* whatever piece stands on the origin */
    PATTERN_SHORT_CASTLING,
    PATTERN_LONG_CASTLING,
    PATTERN_NONE /* the move must be found from its full text */
};

/* wxf.c: a move in xiangqi's notation. Each of `piece`, `file` and `order` is 0 if not given. */
typedef struct {
    int piece, file; /* files count from 1, on the mover's right */
    int number;      /* the file that it moves to or, along a file, the ranks that it moves */
    char order;      /* among like pieces on its file: `+` front, `=` middle, `-` rear */
    char direction;  /* `+` forward, `=` sideways, `-` backward */
} WxfMove;

bool wxf_parse(const Game *game, const char *text, WxfMove *move);
bool wxf_fits(const Game *game, const Word *state, const Move *move, const WxfMove *written);

/* A pattern, and the parts of the text that do not fit in one. The pointers point into the text,
 * and are NULL for an absent part. */
typedef struct {
    Pattern pattern;
    int action;        /* an action with no target that is written by name, such as `pass`; or -1 */
    const char *route; /* PDN's landing squares, where there are several */
    const char *qualifiers; /* `/value` for each slot that has to be named */
    WxfMove wxf;            /* if it has a direction, it stands in place of the pattern */
    bool by_piece;          /* `first` is a piece, from SAN, although the game's style is another */
} ParsedMove;

/* UCI and USI write a move as its two squares, and a drop as its piece and square. */
static inline bool pattern_has_coordinates(const Notation *notation)
{
    return notation->style == MOVES_AS_UCI || notation->style == MOVES_AS_USI;
}

/* In those notations: a move, with its promotion as in a key, and a drop. */
static inline Pattern pattern_of_move(const Notation *notation, int from, int to, int promotion)
{
    return (Pattern){(uint16_t)from, (uint16_t)to, KEY_ALL,
                     (uint16_t)(notation->origins[from] | promotion << KEY_PROMOTION_SHIFT)};
}

static inline Pattern pattern_of_drop(int piece, int to)
{
    return (Pattern){(uint16_t)piece, (uint16_t)to, KEY_ALL, KEY_NO_ORIGIN};
}

/* The length of the word for a pass that starts this text, such as `pass` or `PA`; or 0. */
size_t pattern_pass_length(const Game *game, const char *text);

/* Cuts marks such as `+` and `!?` off the end of `text`, and parses the rest. */
bool pattern_parse(const Game *game, char *text, ParsedMove *parsed);

/* Does the pattern hold everything that the text specified? */
bool pattern_suffices(const ParsedMove *parsed);

static inline bool pattern_is_complete(Pattern pattern)
{
    return pattern.first < PATTERN_MOVER;
}

/* Fills in the parts that depend on the position. It stays incomplete if no move could match. */
Pattern pattern_complete(const Game *game, const Word *state, Pattern pattern);

/* As Rules.play, but a first pattern that is not complete is completed, and played alone. */
int pattern_play(const Rules *rules, const Word *state, const Pattern *patterns, int count,
                 Word *next);

/* Finds the move that a pattern names, with PART_FIND. False unless exactly one legal move fits. */
bool pattern_find(const Rules *rules, const Word *state, Pattern pattern, Move *move);

static inline unsigned pattern_key(const Notation *notation, const Move *move)
{
    const Roles *roles = &notation->roles[move->action];
    unsigned key = roles->from < 0 ? KEY_NO_ORIGIN : notation->origins[move->slot[roles->from]];
    unsigned promotion = roles->promotion < 0 ? PIECE_NONE : move->slot[roles->promotion];
    key |= (notation->style == MOVES_AS_USI ? promotion != PIECE_NONE : promotion)
           << KEY_PROMOTION_SHIFT;
    return roles->to < 0 ? KEY_NO_TARGET : key;
}

static inline bool pattern_fits(const Notation *notation, Pattern pattern, const Move *move)
{
    return (pattern_key(notation, move) & pattern.mask) == pattern.key;
}

/* Has the move the pattern's `first` and `second`, as far as its action has those slots? */
static inline bool pattern_has_slots(const Notation *notation, Pattern pattern, const Move *move)
{
    const int *slots = notation->find_slots[move->action];
    return (slots[0] < 0 || move->slot[slots[0]] == pattern.first) &&
           (slots[1] < 0 || move->slot[slots[1]] == pattern.second);
}

/* route.c: the landing squares of a multiple capture in PDN. A Move stores only its two ends and
 * the set of captured squares, so the route is reconstructed: each jump is a straight line over one
 * more captured square, and over no other piece. */

/* The move's set slot (its captured squares); empty if its action has none. */
Bits route_set(const Game *game, const Move *move);

/* Is this text, such as `x17x10`, a route of the move after its origin? */
bool route_fits(const Game *game, const Word *state, const Move *move, const char *text);

/* Finds a route, and gives how many landing squares it has; 0 if there is none. */
int route_find(const Game *game, const Word *state, const Move *move, int landings[SQUARE_MAX]);

#endif
