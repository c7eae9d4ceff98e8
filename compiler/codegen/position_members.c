#include "compiler/codegen/position_members.h"

#include "compiler/codegen/c_writer.h"

#include <ctype.h>
#include <string.h>

static bool is_taken(const PositionMembers *members, const char *name)
{
    for (int i = 0; i < members->count; i++)
        if (strcmp(members->items[i].name, name) == 0)
            return true;
    return c_is_reserved(name) || strcmp(name, "side") == 0 || strcmp(name, "used") == 0;
}

static void add_member(Arena *arena, PositionMembers *members, const char *name,
                       const char *comment, int words)
{
    if (!islower((unsigned char)*name))
        name = arena_format(arena, "the_%s", name);
    while (is_taken(members, name))
        name = arena_format(arena, "%s_", name);
    ARENA_PUSH(arena, members->items, members->count, ((PositionMember){name, comment, words}));
}

static void add_members(Arena *arena, PositionMembers *members, const Game *game)
{
    int width = game->set_words;
    add_member(arena, members, "own", "the pieces of the side to move", width);
    add_member(arena, members, "enemy", "those of the other side", width);
    for (int piece = 1; piece <= game_piece_planes(game); piece++)
        add_member(arena, members, game->pieces[piece], "of either side", width);
    for (int i = 0; i < game->flag_count; i++)
        add_member(arena, members, game->flags[i], "the squares on which this flag stands", width);
    PositionMember side = {
        "side", arena_format(arena, "to move: 0 for %s, 1 for %s", game->sides[0], game->sides[1]),
        1};
    ARENA_PUSH(arena, members->items, members->count, side);
    for (int i = 0; i < game->counter_count; i++) {
        bool per_side = game->counters[i].per_side;
        add_member(arena, members, game->counters[i].name,
                   per_side ? "a counter: of the side to move, then of the other" : "a counter",
                   1 + per_side);
    }
}

PositionMembers position_members(Arena *arena, const Game *game)
{
    PositionMembers members = {.word_access = ARENA_ARRAY(arena, const char *, game->state_words),
                               .word_member = ARENA_ARRAY(arena, const char *, game->state_words)};
    add_members(arena, &members, game);
    int word = 0;
    for (int i = 0; i < members.count; i++)
        for (int j = 0; j < members.items[i].words; j++, word++) {
            const char *name = members.word_member[word] = members.items[i].name;
            members.word_access[word] =
                members.items[i].words > 1 ? arena_format(arena, "%s[%d]", name, j) : name;
        }
    return members;
}
