/* What the passes of the checker share: the names of a program, and its errors.
 *
 * A definition is checked when it is first needed, so rules may come in any order. After an error a
 * pass goes on with a harmless stand-in, and counts a fault. Whatever rests on a faulty definition
 * is faulty too, and says nothing more. */
#ifndef WYL_FRONT_CHECKER_H
#define WYL_FRONT_CHECKER_H

#include "compiler/front/bounds.h"
#include "compiler/front/files.h"
#include "compiler/front/program.h"
#include "compiler/support/diagnostic.h"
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
    SYMBOL_ENDING = 1 << 10, /* `end` or `draw` */

    /* Within each of these, no two symbols share a name. */
    SYMBOL_VALUES = SYMBOL_PIECE | SYMBOL_DIRECTION | SYMBOL_SET | SYMBOL_COUNTER,
    SYMBOL_CONDITIONS = SYMBOL_QUERY | SYMBOL_FLAG | SYMBOL_GOAL | SYMBOL_CONCEPT
} SymbolKind;

/* Constants of one sort. */
typedef struct {
    bool sorted; /* false if nothing in it tells the sort; it is then empty */
    Sort sort;
    Bits members;
} Values;

/* What a definition comes to once its calls are inlined. */
typedef struct {
    int size; /* in simple conditions */
    bool reads_last, reads_flags, reads_moves;
} Traits;

typedef enum { PROGRESS_NONE, PROGRESS_OPEN, PROGRESS_DONE, PROGRESS_FAILED } Progress;

typedef struct Symbol {
    SymbolKind kind;
    const char *name;
    Span span;        /* has no source if the symbol is built in */
    const Node *rule; /* that declares it */
    int index;        /* in the Game's list of its kind */
    bool dropped;     /* by `without` */
    Progress progress;
    int height; /* of the tallest pile of definitions that it tops */
    Values values;
    Traits traits;
    const Query *query;
    const Concept *concept;
    struct Symbol *next; /* in its bucket */
} Symbol;

typedef struct {
    Span span;
    const char *message, *hint;
} Warning;

enum { SYMBOL_BUCKETS = 1024 };

typedef struct {
    Arena *arena;
    const Host *host;
    Program *program;
    Domain *domain;
    Game *game;
    const File *game_file;

    int rule_count;
    const Node **rules; /* the game's, once inheritance is settled */
    int drop_count;
    struct Drop *drops;

    int symbol_count;
    Symbol **symbols; /* in the order of their rules */
    Symbol *buckets[SYMBOL_BUCKETS];
    int open_count;
    Symbol *open[CALL_DEPTH_MAX]; /* the definitions being checked, the innermost last */

    const Concept **concepts; /* the Program's, while they grow */
    const Query **conditions;

    int faults;
    int error_count;
    Span error_spans[ERROR_MAX];
    int warning_count;
    Warning *warnings;
} Checker;

/* checker.c */

/* Prints no second error for one place. `hint` may be NULL. */
void checker_error(Checker *checker, Span span, const char *hint, const char *format, ...)
    __attribute__((format(printf, 4, 5)));

/* Is there room for one more than `count`? If not, says that `owner` has too many `things`. */
bool checker_has_room(Checker *checker, Span span, int count, int limit, const char *owner,
                      const char *things);

/* The position of a name among `count` names, or -1 after an error that calls it a `noun`. */
int checker_choose(Checker *checker, const Node *name, const char *noun, const char *const *names,
                   int count);

/* NULL after an error, or if the name is dropped. */
Symbol *checker_declare(Checker *checker, SymbolKind kind, const Node *name, const Node *rule);

/* The symbol of one of these kinds that a name means, or NULL. Only an inherited rule can see a
 * dropped symbol. checker_expect reports a name that means none. */
Symbol *checker_find(Checker *checker, unsigned kinds, const Node *name);
Symbol *checker_expect(Checker *checker, unsigned kinds, const Node *name, const char *noun);

void checker_offer(const Checker *checker, unsigned kinds, Guess *guess);
const char *checker_noun(const Symbol *symbol);

/* Checks a definition unless that is done, and tells whether it is sound. */
bool checker_require(Checker *checker, Symbol *symbol, Span use);

/* inherit.c */

void inherit_rules(Checker *checker);
bool inherit_is_inherited(const Checker *checker, Span span);

/* Does a game that extends the one in which this name stands drop it? */
bool inherit_drops(Checker *checker, const Node *name);
void inherit_check_drops(Checker *checker);

/* The game's rule of a kind that it has at most once, or NULL. */
const Node *inherit_rule(const Checker *checker, NodeKind kind);

/* vocabulary.c */

void vocabulary_declare_game(Checker *checker);
void vocabulary_declare_rule(Checker *checker, const Node *rule);

extern const char *const vocabulary_transforms[]; /* their names */

/* The transform of this name, which must map the board onto itself. */
Transform vocabulary_transform(Checker *checker, const Node *name);

/* spelling.c */

/* Lets squares go by their numbers before the actions are known. */
void spelling_name_squares(Checker *checker);
void spelling_resolve(Checker *checker);

/* values.c */

const char *values_noun(Sort sort);

/* Does this spell one constant, whether or not the game has it? Does it spell a set? */
bool values_is_constant(Checker *checker, const Node *node);
bool values_is_set(Checker *checker, const Node *node);

/* What a constant or a set stands for, less whatever is dropped. */
Values values_of(Checker *checker, const Node *node);
Bits values_of_sort(Checker *checker, const Node *node, Sort sort);
/* Lists a set in the Domain, once its values are known. */
void values_record(Checker *checker, const Symbol *symbol);
void values_offer(const Checker *checker, Sort sort, Guess *guess);

/* The definitions: values.c, rules.c, action.c and concept.c. Only checker_require calls these. */

void values_check_set(Checker *checker, Symbol *symbol);
void rules_check_query(Checker *checker, Symbol *symbol);
void action_check(Checker *checker, Symbol *symbol);
void concept_check(Checker *checker, Symbol *symbol);

/* endgame.c: once all is checked, refuses a ReachabilityGame whose play depends on a counter. */
void endgame_check_counters(Checker *checker);

/* warnings.c: once all is checked and sound, finds the goals that are never true at a root. */
void warnings_check_roots(Checker *checker);
void warnings_print(const Checker *checker);

/* rules.c: `turn`, `facts`, `valid` and `symmetry`. */
void rules_check_nameless(Checker *checker);

#endif
