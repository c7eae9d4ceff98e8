#include "runtime/notation/route.h"

#include "runtime/notation/notation.h"
#include "runtime/state.h"

#include <string.h>

typedef struct {
    const Game *game;
    const Word *state;
    int from, to;
    Bits left; /* the members that no leg has passed yet */
} Route;

Bits route_set(const Game *game, const Move *move)
{
    Bits set = {0};
    if (game->notation.roles[move->action].set >= 0)
        memcpy(set.word, move->set.word, (size_t)game->set_words * sizeof(Word));
    return set;
}

static Route route_of(const Game *game, const Word *state, const Move *move)
{
    const Roles *roles = &game->notation.roles[move->action];
    return (Route){game, state, move->slot[roles->from], move->slot[roles->to],
                   route_set(game, move)};
}

/* The member that a leg from `a` to `b` passes over, or -1 if there is no such leg. */
static int passed_over(const Route *route, int a, int b)
{
    const Game *game = route->game;
    int files = b % game->files - a % game->files, ranks = b / game->files - a / game->files;
    for (int i = 0; i < game->direction_count; i++) {
        const Direction *direction = &game->directions[i];
        if (files * direction->ranks != ranks * direction->files ||
            files * direction->files + ranks * direction->ranks <= 0)
            continue;
        int member = -1, square = a;
        while ((square = game_offset(game, square, direction->files, direction->ranks)) >= 0) {
            if (member < 0 && bits_has(&route->left, square))
                member = square;
            else if (square != route->from && state_owner(game, route->state, square) != NOBODY)
                break;
            else if (square == b)
                return member;
        }
    }
    return -1;
}

bool route_fits(const Game *game, const Word *state, const Move *move, const char *text)
{
    Route route = route_of(game, state, move);
    for (int square = route.from; *text;) {
        text += strspn(text, "-x:X ");
        int landing = notation_take_square(game, &text);
        int member = passed_over(&route, square, landing);
        if (member < 0)
            return false;
        words_remove(route.left.word, member);
        square = landing;
    }
    return bits_next(&route.left, 0) < 0;
}

static bool extend(Route *route, int square, int *landings)
{
    if (bits_next(&route->left, 0) < 0)
        return square == route->to;
    BITS_EACH (landing, &route->game->squares) {
        int member = passed_over(route, square, landing);
        if (member < 0)
            continue;
        *landings = landing;
        words_remove(route->left.word, member);
        if (extend(route, landing, landings + 1))
            return true;
        bits_add(&route->left, member);
    }
    return false;
}

int route_find(const Game *game, const Word *state, const Move *move, int landings[SQUARE_MAX])
{
    Route route = route_of(game, state, move);
    int legs = bits_count(&route.left);
    return extend(&route, route.from, landings) ? legs : 0;
}
