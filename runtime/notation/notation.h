/* How a game's positions and moves are spelled. The formats (FEN, SAN, PDN) belong to the readers;
 * a game's `notation` rules map them to its own pieces, slots, flags and counters. */
#ifndef WYL_RUNTIME_NOTATION_H
#define WYL_RUNTIME_NOTATION_H

#include "runtime/limits.h"

#include <stdbool.h>
#include <stddef.h>

struct Game;

/* Plain data, with no pointer. */
typedef struct {
    /* For each action, the two slots that Rules.find is given: (piece, to) under SAN, (from, to)
     * under PDN. An action that lacks one has -1 there, and matches whatever is given. */
    int find_slots[ACTION_MAX][2];
} Notation;

/* One `key = value` of a `notation FORMAT` rule. */
typedef struct {
    const char *format, *key, *value;
} NotationSetting;

typedef struct {
    int setting; /* the one at fault, or -1 where one is missing */
    char message[2 * MESSAGE_MAX];
} NotationError;

/* Fills `game->notation`, given the rest of the game. With no settings it chooses defaults. */
bool notation_resolve(struct Game *game, const NotationSetting *settings, size_t count,
                      NotationError *error);

/* A square's name in this game (`e4`, `22`), and the square of a name or -1. */
void notation_square_name(const struct Game *game, int square, Name name);
int notation_square(const struct Game *game, const char *name);

#endif
