/* What a move's text says, before any position is looked at. Text is decoded backwards: a Pattern
 * gives two slots, and of the few moves that have those, one must have the right key. A key packs
 * the rest of what text can say of a move:
 *
 *     bit  15         14..10      9..5          4..0
 *          no target  promotion   rank of from  file of from    (all ones where there is no from)
 */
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
    KEY_ALL = 0xffff
};

/* What `first` holds where it takes a position to tell; see pattern_complete. */
enum {
    PATTERN_MOVER = SQUARE_MAX, /* whatever piece stands on the origin */
    PATTERN_SHORT_CASTLING,
    PATTERN_LONG_CASTLING,
    PATTERN_NONE /* the text says more than a pattern can */
};

/* A pattern, and what else the text says. Pointers are into the text,
 * and are NULL where it has no such part. */
typedef struct {
    Pattern pattern;
    int action;             /* one that has no target and goes by its name, or -1 */
    const char *route;      /* PDN's landing squares, where there are several */
    const char *qualifiers; /* `/value` for each slot that has to be named */
} Phrase;

/* Cuts marks such as `+` and `!?` off the end of `text`, and parses the rest. */
bool pattern_parse(const Game *game, char *text, Phrase *phrase);

/* Is the pattern all that the phrase says? */
bool pattern_suffices(const Phrase *phrase);

static inline bool pattern_is_complete(Pattern pattern)
{
    return pattern.first < PATTERN_MOVER;
}

/* Fills in what a pattern leaves to the position. It stays incomplete if no move could fit. */
Pattern pattern_complete(const Game *game, const Word *state, Pattern pattern);

/* As Rules.play, but a first pattern that is not complete is completed, and played alone. */
int pattern_play(const Rules *rules, const Word *state, const Pattern *patterns, int count,
                 Word *next);

static inline unsigned pattern_key(const Notation *notation, const Move *move)
{
    const Roles *roles = &notation->roles[move->action];
    unsigned key = roles->from < 0 ? KEY_ORIGIN : notation->origins[move->slot[roles->from]];
    if (roles->promotion >= 0)
        key |= (unsigned)move->slot[roles->promotion] << KEY_PROMOTION_SHIFT;
    return roles->to < 0 ? KEY_NO_TARGET : key;
}

static inline bool pattern_fits(const Notation *notation, Pattern pattern, const Move *move)
{
    return (pattern_key(notation, move) & pattern.mask) == pattern.key;
}

#endif
