/* How many pieces of each kind each side has, and the text for that: `KRvKN` lists the first side's
 * pieces, a `v`, and the second's. A piece is written as its letter in the position notation, in
 * either case, or else as its initial. A number after a letter counts it, as in `x3vo2`. */
#ifndef WYL_FRONT_MATERIAL_H
#define WYL_FRONT_MATERIAL_H

#include "runtime/error_text.h"
#include "runtime/game.h"

typedef struct {
    int16_t count[2][PIECE_MAX]; /* by side and piece; 0 for PIECE_NONE */
} Material;

typedef char MaterialText[2 * PIECE_MAX * 6];

bool material_parse(const Game *game, const char *text, Material *material, ErrorText *error);
const char *material_write(const Game *game, const Material *material, MaterialText text);

Material material_of(const Game *game, const Word *state);
Material material_swapped(const Material *material);
bool material_equal(const Material *a, const Material *b);

/* Has the first side at least the other's worth? */
bool material_leads(const Game *game, const Material *material);
int material_size(const Material *material);

/* Lists the real pieces as the text does, the most valuable first, and returns their number. */
int material_order(const Game *game, int pieces[PIECE_MAX]);

#endif
