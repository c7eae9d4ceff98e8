/* Every operation of the IR, once: OP(enum, printed name, operands or -1, cost, C spelling).
 * In a spelling, $0 to $2 are the operands, # is the node's number, and @ leads a helper macro.
 * An operation with no spelling is gone after lowering, or is written as statements. */
#ifndef WYL_IR_OPS_H
#define WYL_IR_OPS_H

/* clang-format off */
#define IR_OPS(OP) \
    OP(CONSTANT,  "constant",  0,  0, NULL) \
    OP(VARIABLE,  "variable",  0,  0, NULL) \
    /* States and moves. */ \
    OP(CELLS,     "cells",     1,  1, NULL)             /* the squares whose content is in # */ \
    OP(FIELD,     "field",     1,  1, NULL)             /* the plane or number at word # */ \
    OP(STATE,     "state",    -1,  8, NULL)             /* from its planes, side and counters */ \
    OP(SETTLED,   "settled",   2,  4, NULL)             /* (state, whether its function is needed) */ \
    OP(ACTION,    "action",    1,  1, "$0->action") \
    OP(CLAUSE,    "clause",    1,  1, "$0->clause") \
    OP(SLOT,      "slot",      1,  1, "$0->slot[#]") \
    OP(SLOT_SET,  "slot_set",  1,  1, "$0->set[#]") \
    OP(ELEMENT,   "element",   1,  1, "$0[#]") \
    OP(AS,        "as",        1,  0, NULL)             /* a number as a square, piece or direction */ \
    /* Truth values, and sets within the board. AND and OR of truth values stop early. */ \
    OP(NOT,       "not",       1,  1, "!$0") \
    OP(AND,       "and",      -1,  1, NULL) \
    OP(OR,        "or",       -1,  1, NULL) \
    OP(IF,        "if",        3,  1, "$0 ? $1 : $2") \
    OP(SOME,      "some",      1,  1, NULL)             /* the set has a member */ \
    OP(MANY,      "many",      1,  3, NULL)             /* it has two or more */ \
    OP(SIZE,      "size",      1,  2, NULL) \
    OP(ONLY,      "only",      1,  1, NULL)             /* the set of one square */ \
    OP(LEAST,     "least",     1,  2, NULL)             /* the first square of a set that has one */ \
    OP(MEMBER,    "member",    1,  2, NULL)             /* the square of a set of one */ \
    /* Geometry: (sources, directions[, through]). With # = 1, symbolic directions are reversed. */ \
    OP(STEP,      "step",      2,  4, NULL) \
    OP(RAY,       "ray",       3, 20, NULL) \
    OP(FLOOD,     "flood",     3, 80, NULL) \
    OP(HEADING,   "heading",   3,  5, NULL)             /* which direction leads from $0 to $1 */ \
    OP(BEAM,      "beam",      3,  2, NULL)             /* from square $0 along heading $1, to the edge */ \
    /* Pieces and directions. */ \
    OP(AMONG,     "among",     2,  1, NULL)             /* two choices meet */ \
    OP(PICK,      "pick",     -1,  6, NULL)             /* (pieces, the set of all, that of each) */ \
    OP(CONTENT,   "content",  -1, 12, NULL)             /* (square, the set of each piece) */ \
    /* Numbers. */ \
    OP(EQUAL,     "equal",     2,  1, "$0 == $1") \
    OP(LESS,      "less",      2,  1, "$0 < $1") \
    OP(ADD,       "add",       2,  1, "$0 + $1") \
    OP(SUBTRACT,  "subtract",  2,  1, "$0 - $1") \
    OP(MULTIPLY,  "multiply",  2,  1, "$0 * $1") \
    OP(DIVIDE,    "divide",    2,  2, "$0 / $1") \
    /* Control. # is a Fold. */ \
    OP(FOLD,      "fold",      3, 10, NULL)             /* (variable, set, body) */ \
    OP(SERIES,    "series",   -1,  1, NULL)             /* folds numbers, in order */ \
    OP(NAMED,     "named",     1,  0, NULL)             /* hides a value from the simplifier */ \
    OP(LET,       "let",      -1,  0, NULL)             /* (body, values to compute before it) */ \
    OP(CALL,      "call",     -1, 100, NULL) \
    OP(AFTER,     "after",     2,  0, NULL)             /* a guard, of another state */ \
    OP(BATCH,     "batch",     2, 100, NULL)            /* (variable, body), or a queued call holds */ \
    OP(QUEUE,     "queue",     2, 20, NULL)             /* (batch, state): a call that can wait */ \
    OP(STORE,     "store",     3, 10, NULL)             /* (result, state, its own value) */ \
    OP(EMIT,      "emit",     -1, 10, NULL)             /* (list, action, clause, slots): 1 */ \
    /* Words: what lowering makes of sets. */ \
    OP(BIT_NOT,   "bit_not",   1,  1, "~$0") \
    OP(BIT_AND,   "bit_and",   2,  1, "$0 & $1") \
    OP(BIT_OR,    "bit_or",    2,  1, "$0 | $1") \
    OP(BIT_XOR,   "bit_xor",   2,  1, "$0 ^ $1") \
    OP(UP,        "up",        2,  1, "$0 << $1") \
    OP(DOWN,      "down",      2,  1, "$0 >> $1") \
    OP(NONZERO,   "nonzero",   1,  1, "$0 != 0") \
    OP(SPREAD,    "spread",    1,  1, "@SPREAD($0)")    /* all ones in each lane that is not 0 */ \
    OP(TO_WORD,   "to_word",   1,  0, "(uint64_t)$0") \
    OP(TO_NUMBER, "to_number", 1,  0, "(int64_t)$0") \
    OP(LOWEST,    "lowest",    1,  1, "@LOWEST($0)")    /* of a word that is not 0 */ \
    OP(HIGHEST,   "highest",   1,  1, "@HIGHEST($0)") \
    OP(POPCOUNT,  "popcount",  1,  1, "@POPCOUNT($0)") \
    OP(COUNTS,    "counts",    1,  1, "@COUNTS($0)")    /* the same in each lane */ \
    OP(LOOKUP,    "lookup",    1,  1, NULL)             /* an entry of a table */ \
    OP(ENTRY,     "entry",     1,  1, NULL)             /* where an entry of a table lies */ \
    OP(LINE,      "line",      2,  6, "@LINE($0, $1)")  /* (entry, blockers): see helpers.inc */ \
    OP(LONG_LINE, "long_line", 2,  9, "@LONG_LINE($0, $1)") \
    OP(TUPLE,     "tuple",    -1,  1, NULL)             /* the words of a wide set */ \
    OP(PART,      "part",      1,  0, "$0[#]") \
    OP(SETTLE,    "settle",    3, 40, NULL)             /* (variable, start, step), until it stays */
/* clang-format on */

#define IR_OP_ENUM(op, name, operands, cost, spelling) OP_##op,
typedef enum { IR_OPS(IR_OP_ENUM) OP_COUNT } Op;
#undef IR_OP_ENUM

typedef struct {
    const char *name;
    int operands, cost;
    const char *spelling;
} OpInfo;

extern const OpInfo op_info[OP_COUNT];

#endif
