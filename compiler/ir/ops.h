/* Every operation of the IR, listed once. The table drives the enum, the printer, the verifier and
 * the C emitter. Its columns are the enumerator and then the fields of OpInfo, in order.
 *
 * A signature is `result(operands)`, with a letter for each type. Alternatives are separated by
 * spaces, and `*` means any number of the letter before it.
 *
 *     b boolean    n number    q square    w word    i any integer, piece or direction
 *     S set        c choice    t tuple     x any of i, S, c and t
 *     s state      r result    m move      l list    B batch    a array    e entry
 *     = the type of the result             ? any type
 *
 * In a C template and in the comments, $0 to $2 are the operands, # is the node's number, and @
 * marks a helper macro. */
#ifndef WYL_IR_OPS_H
#define WYL_IR_OPS_H

#include <stdbool.h>

/* The stages of a module, as bits. */
typedef enum {
    IR_NEITHER = 0, /* of an operation that exists only while a function is being planned */
    IR_PLANNED = 1,
    IR_LOWERED = 2,
    IR_BOTH = IR_PLANNED | IR_LOWERED
} IrStage;

/* clang-format off */
#define IR_OPS(OP) \
    OP(CONSTANT,  "constant",   0, BOTH,    1,   0, "b() i() S() c()", NULL) \
    OP(VARIABLE,  "variable",   0, BOTH,    1,   0, "?()",     NULL) \
    /* States and moves. */ \
    OP(CELLS,     "cells",      1, PLANNED, 1,   1, "S(s)",    NULL)    /* the squares whose content is in # */ \
    OP(FIELD,     "field",      1, BOTH,    1,   1, "S(s) n(s) w(s) t(s)", NULL) /* the bitboard or number at word # of a state */ \
    OP(STATE,     "state",     -1, BOTH,    1,   8, "s(x*)",   NULL)    /* a state, from its bitboards, side and counters */ \
    OP(SETTLED,   "settled",    2, BOTH,    0,   4, "s(sb)",   NULL)    /* $0, with its stale flags cleared if $1 holds */ \
    OP(ACTION,    "action",     1, BOTH,    0,   1, "n(m)",    "$0->action") \
    OP(CLAUSE,    "clause",     1, BOTH,    0,   1, "n(m)",    "$0->clause") \
    OP(SLOT,      "slot",       1, BOTH,    0,   1, "i(m)",    "$0->slot[#]") \
    OP(SLOT_SET,  "slot_set",   1, BOTH,    0,   1, "S(m) w(m) t(m)", "$0->set[#]") \
    OP(OFFSET,    "offset",     2, BOTH,    0,   4, "s(sn) m(mn)", "$0 + $1") /* another element of a PlayedLine's array */ \
    OP(ELEMENT,   "element",    1, BOTH,    0,   1, "i(a)",    "$0[#]") \
    OP(AS,        "as",         1, PLANNED, 1,   0, "i(i) S(w)", NULL)  /* a cast */ \
    /* Booleans, and sets of squares. AND and OR of booleans short-circuit. */ \
    OP(NOT,       "not",        1, BOTH,    1,   1, "b(b) S(S)", "!$0") \
    OP(AND,       "and",       -1, BOTH,    1,   1, "b(bbb*) S(SSS*)", NULL) \
    OP(OR,        "or",        -1, BOTH,    1,   1, "b(bbb*) S(SSS*)", NULL) \
    OP(IF,        "if",         3, BOTH,    1,   1, "?(b==)",  "$0 ? $1 : $2") \
    OP(SOME,      "some",       1, PLANNED, 1,   1, "b(S)",    NULL)    /* the set has a member */ \
    OP(MANY,      "many",       1, PLANNED, 1,   3, "b(S)",    NULL)    /* the set has two or more members */ \
    OP(SIZE,      "size",       1, PLANNED, 1,   2, "n(S)",    NULL) \
    OP(ONLY,      "only",       1, PLANNED, 1,   1, "S(q)",    NULL)    /* the set of one square */ \
    OP(LEAST,     "least",      1, PLANNED, 1,   2, "S(S)",    NULL)    /* the set of the lowest member */ \
    OP(MEMBER,    "member",     1, PLANNED, 0,   2, "q(S)",    NULL)    /* the square in a set of one */ \
    /* Geometry: (sources, directions[, passable squares]). If # is 1, the directions are reversed. */ \
    OP(STEP,      "step",       2, PLANNED, 1,   4, "S(Sc)",   NULL) \
    OP(RAY,       "ray",        3, PLANNED, 1,  20, "S(ScS)",  NULL) \
    OP(FLOOD,     "flood",      3, PLANNED, 0,  80, "S(ScS)",  NULL) \
    OP(HEADING,   "heading",    3, PLANNED, 0,   5, "i(qqc)",  NULL)    /* the direction of $2 that leads from $0 to $1 */ \
    OP(BEAM,      "beam",       3, PLANNED, 0,   2, "S(qic)",  NULL)    /* the ray from $0 in direction $1, to the edge */ \
    /* Pieces and directions. */ \
    OP(AMONG,     "among",      2, NEITHER, 0,   1, "b(c?)",   NULL)    /* two choices have a value in common */ \
    OP(PICK,      "pick",      -1, NEITHER, 0,   6, "S(cSS*)", NULL)    /* (kinds, all pieces, those of each kind) */ \
    OP(CONTENT,   "content",   -1, PLANNED, 0,  12, "i(qS*)",  NULL)    /* the kind on $0, given the set of each kind */ \
    /* Numbers. */ \
    OP(EQUAL,     "equal",      2, BOTH,    1,   1, "b(ii)",   "$0 == $1") \
    OP(LESS,      "less",       2, BOTH,    1,   1, "b(ii)",   "$0 < $1") \
    OP(ADD,       "add",        2, BOTH,    1,   1, "i(ii)",   "$0 + $1") \
    OP(SUBTRACT,  "subtract",   2, BOTH,    1,   1, "i(ii)",   "$0 - $1") \
    OP(MULTIPLY,  "multiply",   2, BOTH,    1,   1, "i(ii)",   "$0 * $1") \
    OP(DIVIDE,    "divide",     2, BOTH,    0,   2, "n(ii)",   "$0 / $1") \
    OP(ODD,       "odd",        1, BOTH,    0,   1, "b(n)",    "$0 % 2 != 0") \
    /* Control. In FOLD and SERIES, # is a Fold. */ \
    OP(FOLD,      "fold",       3, BOTH,    0,  10, "?(ix=)",  NULL)    /* a loop: (variable, set, body) */ \
    OP(FOR,       "for",        4, BOTH,    0,  10, "n(nnnn)", NULL)    /* (variable, first, last, body): the first value but 0; runs about # times */ \
    OP(SERIES,    "series",    -1, BOTH,    1,   1, "n(iii*)", NULL)    /* combines its operands in order */ \
    OP(NAMED,     "named",      1, BOTH,    1,   0, "?(=)",    NULL)    /* hides a value from the simplifier */ \
    OP(LET,       "let",       -1, BOTH,    0,   0, "?(=??*)", NULL)    /* (body, values to compute before it) */ \
    OP(CALL,      "call",      -1, BOTH,    0, 100, "?(s?*)",  NULL) \
    OP(AFTER,     "after",      2, PLANNED, 1,   0, "b(sb)",   NULL)    /* the guard $1, evaluated on the state $0 */ \
    OP(BATCH,     "batch",      2, BOTH,    0, 100, "?(B=)",   NULL)    /* combines $1 with the calls that it queues in $0 */ \
    OP(QUEUE,     "queue",      2, BOTH,    0,  20, "n(Bs)",   NULL)    /* adds a call on the state $1 to the batch $0 */ \
    OP(STORE,     "store",      3, BOTH,    1,  10, "n(rsn) b(rsb) b(rsw)", NULL) /* stores $1 in $0, and gives $2 */ \
    OP(EMIT,      "emit",      -1, BOTH,    0,  10, "n(lnnx*)", NULL)   /* appends (action, clause, slots) to $0; gives 1 */ \
    /* 64-bit words, into which lowering splits sets. */ \
    OP(BIT_NOT,   "bit_not",    1, BOTH,    1,   1, "i(i)",    "~$0") \
    OP(BIT_AND,   "bit_and",    2, BOTH,    1,   1, "i(ii)",   "$0 & $1") \
    OP(BIT_OR,    "bit_or",     2, BOTH,    1,   1, "i(ii)",   "$0 | $1") \
    OP(BIT_XOR,   "bit_xor",    2, BOTH,    1,   1, "i(ii)",   "$0 ^ $1") \
    OP(SHIFT_LEFT, "shift_left", 2, BOTH,    1,   1, "i(ii)",   "$0 << $1") \
    OP(SHIFT_RIGHT, "shift_right", 2, BOTH,    1,   1, "i(ii)",   "$0 >> $1") \
    OP(NONZERO,   "nonzero",    1, LOWERED, 0,   1, "b(w)",    "$0 != 0") \
    OP(SPREAD,    "spread",     1, LOWERED, 1,   1, "w(w)",    "@SPREAD($0)") /* all ones in each lane that is not 0 */ \
    OP(TO_WORD,   "to_word",    1, LOWERED, 0,   0, "w(i) w(b)", "(uint64_t)$0") \
    OP(TO_NUMBER, "to_number",  1, LOWERED, 0,   0, "n(w) n(b)", "(int64_t)$0") \
    OP(LOWEST,    "lowest",     1, LOWERED, 0,   1, "n(w)",    "@LOWEST($0)") /* the index of a bit; $0 is not 0 */ \
    OP(HIGHEST,   "highest",    1, LOWERED, 0,   1, "n(w)",    "@HIGHEST($0)") \
    OP(POPCOUNT,  "popcount",   1, LOWERED, 0,   1, "n(w)",    "@POPCOUNT($0)") \
    OP(COUNTS,    "counts",     1, LOWERED, 1,   1, "w(w)",    "@COUNTS($0)") /* the population count of each lane */ \
    OP(LOOKUP,    "lookup",     1, BOTH,    0,   1, "n(i) w(i) t(i)", NULL) /* an entry of a table */ \
    OP(ENTRY,     "entry",      1, LOWERED, 0,   1, "e(i)",    NULL)    /* the address of an entry of a table */ \
    OP(LINE,      "line",       2, LOWERED, 0,   6, "w(ew)",   "@LINE($0, $1)") /* sliding attacks: see sliding.inc */ \
    OP(LONG_LINE, "long_line",  2, LOWERED, 0,   9, "w(ew)",   "@LONG_LINE($0, $1)") \
    OP(TUPLE,     "tuple",     -1, BOTH,    1,   1, "t(w*) t(b*)", NULL) /* the words of a wide set, or several guards */ \
    OP(PART,      "part",       1, LOWERED, 1,   0, "w(t)",    NULL)    /* word # of a wide set */ \
    OP(HELPER,    "helper",    -1, LOWERED, 1,   2, "?(?*)",   NULL)    /* a call of a function on bitboards */ \
    OP(FIXPOINT,  "fixpoint",   3, LOWERED, 1,  40, "?(===)",  NULL)    /* a fixed point: (variable, start, step) */
/* clang-format on */

#define IR_OP_ENUM(op, ...) OP_##op,
typedef enum { IR_OPS(IR_OP_ENUM) OP_COUNT } Op;
#undef IR_OP_ENUM

typedef struct {
    const char *name;
    int operands;   /* -1 if their number varies */
    IrStage stages; /* at which it may occur */
    bool simd;      /* it may occur in a SIMD function */
    int cost;       /* roughly, in instructions */
    const char *signature;
    const char *spelling; /* its C template; NULL if it is lowered away or needs statements */
} OpInfo;

extern const OpInfo op_info[OP_COUNT];

#endif
