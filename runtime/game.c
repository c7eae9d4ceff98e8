#include "runtime/game.h"

void game_compute_layout(Game *game)
{
    game->set_words = (game->files * game->ranks + WORD_BITS - 1) / WORD_BITS;
    int word = game_side_word(game) + 1;
    for (int i = 0; i < game->counter_count; i++) {
        game->counters[i].word = word;
        word += game->counters[i].per_side ? 2 : 1;
    }
    game->state_words = word;
}

int game_hand(const Game *game, int piece)
{
    for (int i = 0; piece != PIECE_NONE && i < game->counter_count; i++)
        if (game->counters[i].piece == piece)
            return i;
    return -1;
}

bool game_has_hands(const Game *game)
{
    for (int i = 0; i < game->counter_count; i++)
        if (game->counters[i].piece != PIECE_NONE)
            return true;
    return false;
}

int game_offset(const Game *game, int square, int files, int ranks)
{
    int file = square % game->files + files;
    int rank = square / game->files + ranks;
    if (file < 0 || file >= game->files || rank < 0 || rank >= game->ranks)
        return -1;
    int target = rank * game->files + file;
    return bits_has(&game->squares, target) ? target : -1;
}

typedef struct {
    int file, rank;
} Coordinates;

/* Maps a point of the rectangle from (0, 0) to `far`. With `far` at (0, 0), it maps a vector. */
static Coordinates transform_point(Transform transform, Coordinates p, Coordinates far)
{
    switch (transform) {
    case TRANSFORM_SAME:
        break;
    case TRANSFORM_FLIP_RANKS:
        return (Coordinates){p.file, far.rank - p.rank};
    case TRANSFORM_FLIP_FILES:
        return (Coordinates){far.file - p.file, p.rank};
    case TRANSFORM_HALF_TURN:
        return (Coordinates){far.file - p.file, far.rank - p.rank};
    case TRANSFORM_TRANSPOSE:
        return (Coordinates){p.rank, p.file};
    case TRANSFORM_ANTITRANSPOSE:
        return (Coordinates){far.rank - p.rank, far.file - p.file};
    }
    return p;
}

void game_transform_step(Transform transform, int *files, int *ranks)
{
    Coordinates image =
        transform_point(transform, (Coordinates){*files, *ranks}, (Coordinates){0, 0});
    *files = image.file;
    *ranks = image.rank;
}

static int transform_direction(const Game *game, Transform transform, const Direction *direction)
{
    Coordinates image = {direction->files, direction->ranks};
    game_transform_step(transform, &image.file, &image.rank);
    for (int i = 0; i < game->direction_count; i++)
        if (game->directions[i].files == image.file && game->directions[i].ranks == image.rank)
            return i;
    return -1;
}

int game_transform(const Game *game, Transform transform, Sort sort, int value)
{
    if (sort == SORT_PIECE)
        return value;
    if (sort == SORT_DIRECTION)
        return transform_direction(game, transform, &game->directions[value]);
    Coordinates square = {value % game->files, value / game->files};
    Coordinates image =
        transform_point(transform, square, (Coordinates){game->files - 1, game->ranks - 1});
    return image.rank * game->files + image.file;
}

int game_seen_by(const Game *game, int side, Sort sort, int value)
{
    return side ? game_transform(game, game->view, sort, value) : value;
}

Bits game_set_seen_by(const Game *game, int side, Sort sort, const Bits *values)
{
    Bits seen = {0};
    BITS_EACH (value, values)
        bits_add(&seen, game_seen_by(game, side, sort, value));
    return seen;
}

Bits game_values(const Game *game, Sort sort)
{
    if (sort == SORT_SQUARE || sort == SORT_SQUARES)
        return game->squares;
    int count = sort == SORT_PIECE ? game->piece_count : game->direction_count;
    return (Bits){{((Word)1 << count) - 1}};
}
