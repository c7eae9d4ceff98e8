/* The semantic checker, which turns syntax trees into a Program. This header holds what its passes
 * share: the symbol table and error reporting. load.c runs the passes in order.
 *
 * A definition is checked when it is first used, so rules may come in any order. After an error a
 * pass continues with a harmless placeholder. Anything that uses a failed definition fails too,
 * without a further message. */
#ifndef WYL_FRONT_CHECKER_H
#define WYL_FRONT_CHECKER_H

#include "compiler/front/bounds.h"
#include "compiler/front/files.h"
#include "compiler/front/program.h"
#include "compiler/support/diagnostic.h"
#include "compiler/support/hash_table.h"
#include "compiler/support/suggestion.h"
#include "runtime/host.h"

typedef enum {
    SYMBOL_PIECE = 1 << 0,
    SYMBOL_DIRECTION = 1 << 1,
    SYMBOL_SET = 1 << 2,
    SYMBOL_COUNTER = 1 << 3,
    SYMBOL_QUERY = 1 << 4,
    SYMBOL_FLAG = 1 << 5,
    SYMBOL_GOAL = 1 << 6,
    SYMBOL_CONCEPT = 1 << 7,
    SYMBOL_ACTION = 1 << 8,
    SYMBOL_NOTE = 1 << 9,
    SYMBOL_ENDING = 1 << 10, /* `end`, `draw` or `win` */
    SYMBOL_HAND = 1 << 11,

    /* Namespaces: within each, no two symbols share a name. */
    SYMBOL_VALUES = SYMBOL_PIECE | SYMBOL_DIRECTION | SYMBOL_SET | SYMBOL_COUNTER | SYMBOL_HAND,
    SYMBOL_CONDITIONS = SYMBOL_QUERY | SYMBOL_FLAG | SYMBOL_GOAL | SYMBOL_CONCEPT
} SymbolKind;

/* A set of constants of one sort. */
typedef struct {
    bool has_sort; /* if false, the sort is unknown and the set is empty */
    Sort sort;
    Bits members;
} Values;

/* The size and the dependencies of a definition once its calls are inlined. */
typedef struct {
    int size; /* the number of atomic conditions */
    bool reads_last, reads_flags, reads_moves;
} InlineSummary;

typedef enum { CHECK_PENDING, CHECK_RUNNING, CHECK_DONE, CHECK_FAILED } CheckState;

typedef struct Symbol {
    SymbolKind kind;
    const char *name;
    Span span;        /* has no source if the symbol is built in */
    const Node *rule; /* that declares it */
    int index;        /* in the Game's list of its kind */
    bool dropped;     /* removed by `without` */
    CheckState state;
    int height; /* the length of its longest chain of dependencies */
    Values values;
    InlineSummary summary;
    const Query *query;
    const Concept *concept;
    struct Symbol *next; /* the previous symbol whose name has the same hash */
} Symbol;

typedef struct {
    Span span;
    const char *message, *hint;
} Warning;

typedef struct {
    Arena *arena;
    const Host *host;
    Program *program;
    Domain *domain;
    Game *game;
    const File *game_file;
    const Files *files;

    int rule_count;
    const Node **rules; /* the game's, including those that it inherits */
    int drop_count;
    struct Drop *drops;
    int replacement_count;
    struct Replacement *replacements; /* of inherited actions, where that may be an accident */

    int symbol_count;
    Symbol **symbols;       /* in the order of their rules */
    HashTable symbol_table; /* from the hash of a name to a chain of symbols */
    int open_count;
    Symbol *open[CALL_DEPTH_MAX]; /* the definitions being checked, the innermost last */

    const Concept **concepts; /* the Program's, while they grow */
    const Query **conditions;

    int failures;    /* every error, and every use of a failed definition */
    int error_count; /* the errors that were reported */
    Span error_spans[ERROR_MAX];
    int warning_count;
    Warning *warnings;
} Checker;

/* checker.c */

/* Reports an error, unless one was already reported at the same place. `hint` may be NULL. */
void checker_error(Checker *checker, Span span, const char *hint, const char *format, ...)
    __attribute__((format(printf, 4, 5)));

/* Whether `count` is below the limit. If not, reports that `owner` has too many `things`. */
bool checker_within_limit(Checker *checker, Span span, int count, int limit, const char *owner,
                          const char *things);

/* The index of a name in `names`, or -1 after reporting "unknown NOUN". */
int checker_choose(Checker *checker, const Node *name, const char *noun, const char *const *names,
                   int count);

/* NULL after an error, or if the name is dropped. */
Symbol *checker_declare(Checker *checker, SymbolKind kind, const Node *name, const Node *rule);

/* The symbol of one of these kinds that a name means, or NULL. Only an inherited rule can see a
 * dropped symbol. checker_expect also reports an unknown name. */
Symbol *checker_find(Checker *checker, unsigned kinds, const Node *name);
Symbol *checker_expect(Checker *checker, unsigned kinds, const Node *name, const char *noun);

/* Offers every symbol of these kinds as a spelling suggestion. */
void checker_suggest(const Checker *checker, unsigned kinds, Suggestion *suggestion);
const char *checker_noun(const Symbol *symbol);

/* Checks a definition if it has not been checked yet, and returns whether it is free of errors. */
bool checker_require(Checker *checker, Symbol *symbol, Span use);

/* inherit.c */

void inherit_rules(Checker *checker);
bool inherit_is_inherited(const Checker *checker, Span span);

/* Is this in a file of concepts that was written for a game that this one extends? Such a file is
 * borrowed. Its names may repeat those of this game's own rules, and each side sees its own. */
bool inherit_is_borrowed(const Checker *checker, Span span);

/* Does inherited text name the only action that its own game has, where this game has more? */
bool inherit_is_sole_action(const Checker *checker, const Node *name);

/* Whether this name occurs in an inherited rule, and a derived game drops it with `without`. */
bool inherit_drops(Checker *checker, const Node *name);
void inherit_check_drops(Checker *checker);
void inherit_warn_of_replacements(const Checker *checker);

/* The game's rule of a kind that it has at most once, or NULL. */
const Node *inherit_rule(const Checker *checker, NodeKind kind);

/* vocabulary.c */

void vocabulary_declare_game(Checker *checker);
void vocabulary_declare_rule(Checker *checker, const Node *rule);

extern const char *const vocabulary_transforms[]; /* their names */

/* The transform of this name, which must map the board onto itself. */
Transform vocabulary_transform(Checker *checker, const Node *name);

/* hand.c: adds a counter for each kind of piece, after every other name is declared. */
void hand_declare(Checker *checker, const Node *rule);

/* win.c: the second runs after the other endings are checked. */
void win_declare(Checker *checker, const Node *rule);
void win_check(Checker *checker, const Node *rule);

/* notation_rules.c */

/* The first makes square numbers usable, before the actions are checked. The second does the
 * rest. */
void notation_rules_name_squares(Checker *checker);
void notation_rules_resolve(Checker *checker);

/* diagram_rules.c */

/* Is this a `notation diagram` rule? */
bool diagram_rules_include(const Node *rule);
void diagram_rules_resolve(Checker *checker);

/* values.c */

const char *values_noun(Sort sort);

/* Whether a node denotes one constant, or a set. A dropped name still counts. */
bool values_is_constant(Checker *checker, const Node *node);
bool values_is_set(Checker *checker, const Node *node);

/* Evaluates a constant or a set, leaving out dropped members. */
Values values_of(Checker *checker, const Node *node);
Bits values_of_sort(Checker *checker, const Node *node, Sort sort);
/* Lists a set in the Domain, once its values are known. */
void values_record(Checker *checker, const Symbol *symbol);
void values_suggest(const Checker *checker, Sort sort, Suggestion *suggestion);

/* The definitions: values.c, query_rules.c, action.c and concept.c. Only checker_require calls
 * these. */

void values_check_set(Checker *checker, Symbol *symbol);
void rules_check_query(Checker *checker, Symbol *symbol);
void action_check(Checker *checker, Symbol *symbol);
void concept_check(Checker *checker, Symbol *symbol);

/* endgame.c: runs last, and rejects `forces` and `suffers` in a game that reads a counter. */
void endgame_check_counters(Checker *checker);

/* warnings.c: runs on a program without errors, and finds goals that can never hold before a
 * move. */
void warnings_check_roots(Checker *checker);
void warnings_add(Checker *checker, Span span, const char *hint, const char *message);
void warnings_print(const Checker *checker);

/* query_rules.c: `turn`, `facts`, `win`, `valid` and `symmetry`. */
void rules_check_anonymous(Checker *checker);

#endif
