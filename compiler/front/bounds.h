/* How large the text of rules and concepts may be. runtime/limits.h bounds the game itself, and
 * docs/reference/language.md states both. */
#ifndef WYL_FRONT_BOUNDS_H
#define WYL_FRONT_BOUNDS_H

enum {
    FILE_SIZE_MAX = 4 << 20, /* bytes */
    FILE_COUNT_MAX = 256,
    RULE_MAX = 1024,   /* of a game, with those that it inherits */
    SYMBOL_MAX = 4096, /* names that a program declares, with the built-in ones */
    INTEGER_MAX = 1000000,
    NESTING_MAX = 64,         /* of the parts of one rule */
    CALL_DEPTH_MAX = 64,      /* of definitions that depend on one another */
    FORMULA_SIZE_MAX = 10000, /* conditions in one definition, once its calls are inlined */
    VARIABLE_MAX = 128,       /* in one query, clause or line */
    CLAUSE_MAX = 64,          /* in one action */
    MATERIAL_COUNT_MAX = 32,
    LINE_COUNT_MAX = 4096, /* in one concept */
    STEP_MAX = 64,         /* in one line */
    PLY_MAX = 16,          /* in one line */
    CONCEPT_GOAL_MAX = 32, /* with the game's */
    ERROR_MAX = 20         /* that are reported */
};

#endif
