#include "runtime/notation/pattern.h"

#include "runtime/notation/notation.h"
#include "runtime/state.h"

#include <string.h>

typedef struct {
    const Game *game;
    const Word *state;
    int from, to;
    Bits left; /* the captured squares that are yet to be jumped */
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

/* The captured square that a jump from `a` to `b` passes over, or -1 if there is no such jump. */
static int passed_over(const Route *route, int a, int b)
{
    const Game *game = route->game;
    int files = b % game->files - a % game->files, ranks = b / game->files - a / game->files;
    for (int i = 0; i < game->direction_count; i++) {
        const Direction *direction = &game->directions[i];
        if (files * direction->ranks != ranks * direction->files ||
            files * direction->files + ranks * direction->ranks <= 0)
            continue;
        int captured = -1, square = a;
        while ((square = game_offset(game, square, direction->files, direction->ranks)) >= 0) {
            if (captured < 0 && bits_has(&route->left, square))
                captured = square;
            else if (square != route->from && state_owner(game, route->state, square) != NOBODY)
                break;
            else if (square == b)
                return captured;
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
        int captured = passed_over(&route, square, landing);
        if (captured < 0)
            return false;
        words_remove(route.left.word, captured);
        square = landing;
    }
    return bits_next(&route.left, 0) < 0;
}

static bool extend(Route *route, int square, int *landings)
{
    if (bits_next(&route->left, 0) < 0)
        return square == route->to;
    BITS_EACH (landing, &route->game->squares) {
        int captured = passed_over(route, square, landing);
        if (captured < 0)
            continue;
        *landings = landing;
        words_remove(route->left.word, captured);
        if (extend(route, landing, landings + 1))
            return true;
        bits_add(&route->left, captured);
    }
    return false;
}

int route_find(const Game *game, const Word *state, const Move *move, int landings[SQUARE_MAX])
{
    Route route = route_of(game, state, move);
    int jumps = bits_count(&route.left);
    return extend(&route, route.from, landings) ? jumps : 0;
}
