/* The names of invented terms. A term is known by what it means, so one that the game or a saved
 * file already has keeps that name, whatever the user has made of it. */
#ifndef WYL_FIT_GLOSSARY_H
#define WYL_FIT_GLOSSARY_H

#include "compiler/front/program.h"
#include "runtime/arena.h"

#include <stdio.h>

typedef enum {
    SENSE_REGION,
    SENSE_PIECES,
    SENSE_COUNTS,
    SENSE_RELATION,
    SENSE_NUMBER_OF_ONE,
    SENSE_NUMBER_OF_TWO
} Sense;

/* A hash of a set's Bits, or of the table of a relation or a number over pairs of squares. */
typedef uint64_t Meaning;

typedef struct {
    const char *from, *to;
    bool used;
} Renaming;

typedef struct {
    const char *name;
    Meaning meaning; /* 0 for a name that is merely taken */
} Gloss;

typedef struct Glossary {
    Arena *arena;
    const Game *game;
    int renaming_count;
    Renaming *renamings;

    FILE *definitions; /* of the new terms */
    FILE *drawings;    /* of each region that is used; NULL for none */
    FILE *parts;       /* the rules that are parts of this one description */
    int gloss_count;
    Gloss *glosses;
} Glossary;

/* Learns the names of a program of the same game. */
void glossary_learn(Glossary *glossary, const Program *known);

Meaning glossary_meaning(const Game *game, Sense sense, const void *set_or_table);

/* The name of the term with this meaning, or NULL. */
const char *glossary_find(const Glossary *glossary, Meaning meaning);

/* A free name, like the suggestion unless the user has renamed that. If it has a meaning, the
 * caller prints its definition. */
const char *glossary_coin(Glossary *glossary, Meaning meaning, const char *suggestion);

#endif
