#include "compiler/front/spell.h"
#include "runtime/notation/notation.h"

#include <string.h>

static const char *spell_value(Arena *arena, const Game *game, Sort sort, int value)
{
    if (sort != SORT_SQUARE)
        return sort == SORT_PIECE ? game->pieces[value] : game->directions[value].name;
    char *name = arena_alloc(arena, sizeof(Name));
    notation_square_name(game, value, name);
    return name;
}

static const char *spell_by_name(Arena *arena, const Domain *domain, Sort sort, const Bits *values)
{
    Bits others = game_values(&domain->game, sort);
    BITS_EACH (value, values)
        words_remove(others.word, value);
    for (const NamedSet *set = domain->sets; set < domain->sets + domain->set_count; set++) {
        if (!set->of_game || set->sort != sort)
            continue;
        if (memcmp(&set->members, values, sizeof *values) == 0)
            return set->name;
        if (sort == SORT_SQUARE && memcmp(&set->members, &others, sizeof others) == 0)
            return arena_format(arena, "{board except %s}", set->name);
    }
    return NULL;
}

/* The files or ranks from `low` to `high`, counted from 0. */
typedef struct {
    int low, high;
} Band;

static Band widened(Band band, int at)
{
    return (Band){at < band.low ? at : band.low, at > band.high ? at : band.high};
}

static bool is_within(Band band, int at)
{
    return band.low <= at && at <= band.high;
}

/* Is every square of the board within these bands one of the set? */
static bool fills(const Game *game, const Bits *squares, Band files, Band ranks)
{
    BITS_EACH (square, &game->squares)
        if (is_within(files, square % game->files) && is_within(ranks, square / game->files) &&
            !bits_has(squares, square))
            return false;
    return true;
}

static const char *spell_box(Arena *arena, const Game *game, const Bits *squares)
{
    Band files = {game->files, 0}, ranks = {game->ranks, 0};
    BITS_EACH (square, squares) {
        files = widened(files, square % game->files);
        ranks = widened(ranks, square / game->files);
    }
    const char *file = arena_format(arena, files.low < files.high ? "file %c..%c" : "file %c",
                                    'a' + files.low, 'a' + files.high);
    const char *rank = arena_format(arena, ranks.low < ranks.high ? "rank %d..%d" : "rank %d",
                                    ranks.low + 1, ranks.high + 1);
    if (fills(game, squares, (Band){0, game->files}, ranks))
        return rank;
    if (fills(game, squares, files, (Band){0, game->ranks}))
        return file;
    return fills(game, squares, files, ranks) ? arena_format(arena, "{%s only %s}", rank, file)
                                              : NULL;
}

const char *spell_set(Arena *arena, const Domain *domain, Sort sort, const Bits *values)
{
    const Game *game = &domain->game;
    if (bits_count(values) == 1)
        return spell_value(arena, game, sort, bits_next(values, 0));
    const char *text = spell_by_name(arena, domain, sort, values);
    if (!text && sort == SORT_SQUARE)
        text = spell_box(arena, game, values);
    if (text)
        return text;
    BITS_EACH (value, values)
        text = arena_format(arena, "%s%s%s", text ? text : "{", text ? ", " : "",
                            spell_value(arena, game, sort, value));
    return arena_format(arena, "%s}", text);
}
