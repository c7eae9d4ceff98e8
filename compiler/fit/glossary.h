/* The names of invented terms: regions, sets of pieces, relations and numbers. A term is identified
 * by its value and not by its name, so one that the game or a saved file already defines is reused,
 * even if the user has renamed it. */
#ifndef WYL_FIT_GLOSSARY_H
#define WYL_FIT_GLOSSARY_H

#include "compiler/front/ast.h"
#include "compiler/front/program.h"

typedef enum {
    MEANING_REGION,
    MEANING_PIECES,
    MEANING_COUNTS,
    MEANING_RELATION,
    MEANING_NUMBER_OF_ONE,
    MEANING_NUMBER_OF_TWO
} MeaningKind;

/* A hash of a set's Bits, or of the table of a relation or a number over pairs of squares. */
typedef uint64_t Meaning;

typedef struct {
    const char *from, *to;
    bool used;
} Renaming;

typedef struct {
    const char *name;
    Meaning meaning; /* 0 for a name that is in use but is not a term */
} GlossaryEntry;

typedef struct Glossary {
    Arena *arena;
    const Game *game;
    int renaming_count;
    Renaming *renamings;

    /* Lists of rules, which describe_fit creates and a method appends to. */
    Node *definitions; /* of the new terms */
    Node *drawings;    /* comments that show each region used; NULL if none are wanted */
    Node *parts;       /* helper rules that belong to this one description */

    int entry_count;
    GlossaryEntry *entries;
} Glossary;

/* Adds the names that a program of the same game declares. */
void glossary_add_program(Glossary *glossary, const Program *known);

Meaning glossary_meaning(const Game *game, MeaningKind kind, const void *set_or_table);

/* The name of the term with this meaning, or NULL. */
const char *glossary_find(const Glossary *glossary, Meaning meaning);

/* Reserves an unused name: the suggestion, numbered if need be, or what the user renamed it to. The
 * caller adds the definition. */
const char *glossary_new_name(Glossary *glossary, Meaning meaning, const char *suggestion);

/* relation.c: relational terms, which say that one square lies at a given offset from another. They
 * are written as shortest paths over the board's own directions. A relation's table has 1 at a *
 * files * ranks
 * + b where it holds of a and b. */

typedef struct {
    int files, ranks;
} Offset;

/* The offset that has this measure_offset_index. */
Offset relation_offset(const Game *game, int index);

/* The meaning of the relation that holds at any of these offsets. */
Meaning relation_meaning(const Game *game, const uint16_t *offsets, int count);

/* The name of the term for one offset, such as `south_2_squares`. Defines the term if it is new. */
const char *relation_name(Glossary *glossary, int offset);

/* `name(a, b)`, the head of a relation's definition. */
const Node *relation_head(Arena *arena, const char *name);

/* Such as `north_west`; "" for no offset. */
const char *relation_compass(Offset offset);

/* The table of a query of two squares; NULL unless it is made of steps and measures alone. */
const uint8_t *relation_of_query(Arena *arena, const Game *game, const Query *query);

#endif
