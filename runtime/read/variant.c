#include "runtime/read/variant.h"

#include "runtime/memory.h"

#include <ctype.h>
#include <string.h>

/* Compares letters and digits alone, in any case: `Los Alamos` is `losalamos`. */
static bool same_name(Slice value, const char *name)
{
    const char *at = value.start, *end = at + value.length;
    for (;; at++, name++) {
        while (at < end && isascii(*at) && !isalnum((unsigned char)*at))
            at++;
        while (*name && isascii(*name) && !isalnum((unsigned char)*name))
            name++;
        if (at == end || !*name)
            return at == end && !*name;
        if (tolower((unsigned char)*at) != tolower((unsigned char)*name))
            return false;
    }
}

/* A game whose notation names no variant is the standard one of its format. */
static bool variant_fits(const Game *game, Slice variant)
{
    static const char *const standard[] = {"standard", "normal", "from position", "odds"};
    if (same_name(variant, "") || same_name(variant, game->name))
        return true;
    if (game->notation.variant[0])
        return same_name(variant, game->notation.variant);
    for (size_t i = 0; i < COUNT_OF(standard); i++)
        if (same_name(variant, standard[i]))
            return true;
    return game->notation.style == MOVES_AS_SAN && same_name(variant, "chess");
}

/* PDN's GameType is a number, which details may follow after a comma. */
static bool game_type_fits(const Game *game, Slice type)
{
    const char *comma = memchr(type.start, ',', type.length);
    type.length = comma ? (size_t)(comma - type.start) : type.length;
    return !game->notation.game_type[0] || same_name(type, "") ||
           same_name(type, game->notation.game_type);
}

static const char *refuse(const char *tag, Slice value, Cause *cause)
{
    Name excerpt;
    notation_refuse(cause, "skipped: its %s is \"%s\"", tag,
                    notation_excerpt(value.start, value.length, excerpt));
    return value.start;
}

const char *variant_foreign(const Game *game, const Score *score, Cause *cause)
{
    if (score->variant.length && !variant_fits(game, score->variant))
        return refuse("Variant", score->variant, cause);
    if (score->game_type.length && !game_type_fits(game, score->game_type))
        return refuse("GameType", score->game_type, cause);
    return NULL;
}
