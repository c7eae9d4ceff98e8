#include "compiler/enumerate/space.h"

#include <math.h>

SquareMap space_map(const Game *game, Transform transform)
{
    SquareMap map = {0};
    BITS_EACH (square, &game->squares)
        map.of[square] = (uint16_t)game_transform(game, transform, SORT_SQUARE, square);
    return map;
}

double space_ways(int places, int count)
{
    double ways = count <= places;
    for (int i = 0; i < count && i < places - count; i++)
        ways = ways * (places - i) / (i + 1);
    return round(ways);
}

double space_size(const Game *game, const Material *material)
{
    double size = 1;
    for (int side = 0; side < 2; side++)
        for (int piece = 1; piece < game->piece_count; piece++)
            size *= space_ways(bits_count(&game->squares), material->count[side][piece]);
    return size;
}

static void add_digit(Space *space, int plane, int piece, int count)
{
    if (count > 0)
        space->digits[space->digit_count++] =
            (Digit){plane, piece, count, .ways = (uint64_t)space_ways(space->place_count, count)};
}

static void set_strides(Space *space)
{
    space->size = 1;
    for (int i = space->digit_count - 1; i >= 0; i--) {
        space->digits[i].stride = space->size;
        space->size *= space->digits[i].ways;
    }
}

static void order_piece_list(Space *space)
{
    int count = 0;
    for (int plane = PLANE_OWN; plane <= PLANE_ENEMY; plane++)
        for (Digit *digit = space->digits; digit < space->digits + space->digit_count; digit++)
            if (digit->plane == plane) {
                digit->first = count;
                count += digit->count;
            }
}

void space_open(Space *space, const Game *game, const Material *material, int side)
{
    *space = (Space){game, *material, .side = side};
    BITS_EACH (square, &game->squares) {
        space->places[0][square] = (uint16_t)space->place_count;
        space->squares[space->place_count++] = (uint16_t)square;
    }
    int pieces[PIECE_MAX], kinds = material_order(game, pieces);
    for (int i = 0; i < kinds; i++) {
        add_digit(space, PLANE_OWN, pieces[i], material->count[side][pieces[i]]);
        add_digit(space, PLANE_ENEMY, pieces[i], material->count[!side][pieces[i]]);
    }
    set_strides(space);
    order_piece_list(space);
}

void space_fold(Space *space, int piece, const Bits *region)
{
    Digit *digit = space->digits;
    while (digit->first != piece)
        digit++;
    digit->folded = true;
    digit->ways = 0;
    BITS_EACH (square, region) {
        space->places[1][square] = (uint16_t)digit->ways;
        space->region[digit->ways++] = (uint16_t)square;
    }
    set_strides(space);
}

static uint64_t choose(int places, int count)
{
    return count == 1   ? (uint64_t)places
           : count == 2 ? (uint64_t)(places * (places - 1) / 2)
                        : (uint64_t)space_ways(places, count);
}

uint64_t space_term(const Space *space, const Digit *digit, int ordinal, int square)
{
    return choose(space->places[digit->folded][square], ordinal + 1);
}

uint64_t space_list_index(const Space *space, const uint16_t *squares)
{
    uint64_t index = 0;
    for (const Digit *digit = space->digits; digit < space->digits + space->digit_count; digit++)
        for (int i = 0; i < digit->count; i++)
            index += space_term(space, digit, i, squares[digit->first + i]) * digit->stride;
    return index;
}

bool space_put(const Space *space, int digit, uint64_t value, Word *state)
{
    const uint16_t *squares = space->digits[digit].folded ? space->region : space->squares;
    int place = space->place_count;
    for (int count = space->digits[digit].count; count > 0; count--) {
        place = count == 1 ? (int)value : place - 1;
        while (choose(place, count) > value)
            place--;
        value -= choose(place, count);
        if (space_is_taken(space, squares[place], state))
            return false;
        space_toggle(space, &space->digits[digit], squares[place], state);
    }
    return true;
}

static bool put_digits(const Space *space, int count, uint64_t index, Word *state)
{
    state_clear(space->game, state, space->side);
    for (int i = 0; i < count; i++) {
        if (!space_put(space, i, index / space->digits[i].stride, state))
            return false;
        index %= space->digits[i].stride;
    }
    return true;
}

bool space_state(const Space *space, uint64_t index, Word *state)
{
    return put_digits(space, space->digit_count, index, state);
}

bool space_cursor_state(SpaceCursor *cursor, uint64_t index, Word *state)
{
    const Space *space = cursor->space;
    int last = space->digit_count - 1;
    if (last < 0)
        return space_state(space, index, state);
    if (index - cursor->first >= cursor->count) {
        cursor->count = space->digits[last].ways;
        cursor->first = index - index % cursor->count;
        cursor->used = put_digits(space, last, index, cursor->leading);
    }
    state_copy(space->game, state, cursor->leading);
    return cursor->used && space_put(space, last, index - cursor->first, state);
}

static inline Word digit_word(const Game *game, const Digit *digit, const Word *state, int word)
{
    Word owned = state_plane(game, state, digit->plane)[word];
    return game_piece_planes(game)
               ? owned & state_plane(game, state, game_piece_plane(digit->piece))[word]
               : owned;
}

static uint64_t digit_of_many(const Space *space, const Digit *digit, const Word *state,
                              const SquareMap *map)
{
    Bits places = {0};
    for (int word = 0; word < space->game->set_words; word++)
        for (Word rest = digit_word(space->game, digit, state, word); rest; rest &= rest - 1) {
            int square = word * WORD_BITS + __builtin_ctzll(rest);
            bits_add(&places, space->places[digit->folded][map ? map->of[square] : square]);
        }
    uint64_t value = 0;
    int count = 0;
    BITS_EACH (place, &places)
        value += choose(place, ++count);
    return value;
}

static inline uint64_t digit_of(const Space *space, const Digit *digit, const Word *state,
                                const SquareMap *map)
{
    Word squares = digit_word(space->game, digit, state, 0);
    if (digit->count > 1 || !squares)
        return digit_of_many(space, digit, state, map);
    int square = __builtin_ctzll(squares);
    return space->places[digit->folded][map ? map->of[square] : square];
}

uint64_t space_digit(const Space *space, int digit, const Word *state, const SquareMap *map)
{
    return digit_of(space, &space->digits[digit], state, map);
}

uint64_t space_index(const Space *space, const Word *state, const SquareMap *map)
{
    uint64_t index = 0;
    for (const Digit *digit = space->digits; digit < space->digits + space->digit_count; digit++)
        index += digit_of(space, digit, state, map) * digit->stride;
    return index;
}

bool space_holds(const Space *space, const Word *state)
{
    const Game *game = space->game;
    for (int word = 0; word < game->set_words; word++) {
        Word others = state[word] | state[game->set_words + word];
        for (int i = 0; i < space->digit_count; i++)
            others &= ~digit_word(game, &space->digits[i], state, word);
        if (others)
            return false;
    }
    for (int i = 0; i < space->digit_count; i++) {
        int count = 0;
        for (int word = 0; word < game->set_words; word++)
            for (Word rest = digit_word(game, &space->digits[i], state, word); rest;
                 rest &= rest - 1)
                count++;
        if (count != space->digits[i].count)
            return false;
    }
    return true;
}

bool space_parallel_for(const Space *space, ParallelLoop loop)
{
    MaterialText material;
    char task[sizeof material + 2 * sizeof(Name)];
    snprintf(task, sizeof task, "%s %s, %s to move", loop.task,
             material_write(space->game, &space->material, material),
             space->game->sides[space->side]);
    loop.task = task;
    return parallel_for(loop);
}
