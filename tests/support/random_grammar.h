/* The grammar from which random games and their concepts are drawn. */
#ifndef WYL_TESTS_RANDOM_GRAMMAR_H
#define WYL_TESTS_RANDOM_GRAMMAR_H

/* What the program must allow, at that place in its text, for a production to be used. */
typedef enum {
    NEEDS_DEPTH = 1 << 0,         /* one more level of nested conditions */
    NEEDS_FORWARD = 1 << 1,       /* text that keeps flip_files, but no other symmetry */
    NEEDS_SKEW = 1 << 2,          /* text that may keep no symmetry */
    NEEDS_QUERIES = 1 << 3,       /* the flag, the query q0 and the number n0, which come first */
    NEEDS_MOVES = 1 << 4,         /* asking what moves there are, which no action may do */
    NEEDS_GROWTH = 1 << 5,        /* reading counters and adding pieces, which rule out solving */
    NEEDS_SOLVING = 1 << 6,       /* the opposite */
    NEEDS_SIDES = 1 << 7,         /* `playing`, which rules out swapping the colours */
    NEEDS_BRAVO = 1 << 8,         /* a second kind of piece */
    NEEDS_CHARLIE = 1 << 9,       /* a third */
    NEEDS_SMALL = 1 << 10,        /* a board on which a chain has few routes */
    NEEDS_PLAYED = 1 << 11,       /* played moves, `any(slots)` and `sum` */
    NEEDS_SAFE_KINGS = 1 << 12,   /* no move can remove a king */
    NEEDS_MORTAL_KINGS = 1 << 13, /* the opposite */
} Needs;

/* In `text`, `$symbol` stands for a production of that symbol, and `$symbol[xy]` gives it the
 * variables @x and @y as its @0 and @1. With no brackets it gets the same two as this production.
 * Each of @a to @d is a new name, and f, t, o and k are the slots from, to, over and taken. */
typedef struct {
    const char *symbol;
    unsigned needs;
    const char *text;
} Production;

enum { PRODUCTION_MAX = 400 };

/* Each ends with a NULL symbol. */
extern const Production random_grammar[], random_royal_grammar[];

#endif
