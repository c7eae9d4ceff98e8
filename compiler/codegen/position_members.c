#include "compiler/codegen/position_members.h"

#include <ctype.h>
#include <string.h>

/* Keywords, the macros that compilers and libc define in lower case, and two members of ours. */
static const char reserved[] =
    " alignas alignof and and_eq asm assert auto bitand bitor bool break case catch char class"
    " co_await co_return co_yield compl complex concept const const_cast consteval constexpr"
    " constinit continue decltype default delete do double dynamic_cast else enum errno explicit"
    " export extern false far float for friend goto i386 if inline int linux long mutable namespace"
    " near new noexcept noreturn not not_eq nullptr operator or or_eq private protected public"
    " register reinterpret_cast requires restrict return short side signed sizeof static"
    " static_assert static_cast stderr stdin stdout struct switch template this thread_local throw"
    " true try"
    " typedef typeid typename typeof typeof_unqual union unix unsigned used using virtual void"
    " volatile while xor xor_eq ";

static bool is_taken(Arena *arena, const PositionMembers *members, const char *name)
{
    for (int i = 0; i < members->count; i++)
        if (strcmp(members->items[i].name, name) == 0)
            return true;
    size_t length = strlen(name);
    bool is_type = length > 2 && strcmp(name + length - 2, "_t") == 0;
    return is_type || strstr(reserved, arena_format(arena, " %s ", name));
}

static void add_member(Arena *arena, PositionMembers *members, const char *name,
                       const char *comment, int words)
{
    if (!islower((unsigned char)*name))
        name = arena_format(arena, "the_%s", name);
    while (is_taken(arena, members, name))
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
