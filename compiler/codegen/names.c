#include "compiler/codegen/names.h"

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

static bool is_taken(Arena *arena, const Names *names, const char *name)
{
    for (int i = 0; i < names->member_count; i++)
        if (strcmp(names->members[i].name, name) == 0)
            return true;
    size_t length = strlen(name);
    bool is_type = length > 2 && strcmp(name + length - 2, "_t") == 0;
    return is_type || strstr(reserved, arena_format(arena, " %s ", name));
}

static void add_member(Arena *arena, Names *names, const char *name, const char *about, int words)
{
    if (!islower((unsigned char)*name))
        name = arena_format(arena, "the_%s", name);
    while (is_taken(arena, names, name))
        name = arena_format(arena, "%s_", name);
    ARENA_PUSH(arena, names->members, names->member_count, ((Member){name, about, words}));
}

static void add_members(Arena *arena, Names *names, const Game *game)
{
    int width = game->set_words;
    add_member(arena, names, "own", "the pieces of the side to move", width);
    add_member(arena, names, "enemy", "those of the other side", width);
    for (int piece = 1; piece <= game_piece_planes(game); piece++)
        add_member(arena, names, game->pieces[piece], "of either side", width);
    for (int i = 0; i < game->flag_count; i++)
        add_member(arena, names, game->flags[i], "the squares on which this flag stands", width);
    Member side = {
        "side", arena_format(arena, "to move: 0 for %s, 1 for %s", game->sides[0], game->sides[1]),
        1};
    ARENA_PUSH(arena, names->members, names->member_count, side);
    for (int i = 0; i < game->counter_count; i++) {
        bool per_side = game->counters[i].per_side;
        add_member(arena, names, game->counters[i].name,
                   per_side ? "a counter: of the side to move, then of the other" : "a counter",
                   1 + per_side);
    }
}

Names names_begin(Arena *arena, const char *domain, const char *prefix)
{
    char *macro = arena_format(arena, "%s", prefix);
    for (char *letter = macro; *letter; letter++)
        *letter = (char)toupper((unsigned char)*letter);
    if (strpbrk(prefix, "ABCDEFGHIJKLMNOPQRSTUVWXYZ")) /* `My_` must not share those of `my_` */
        macro = arena_format(arena, "%sMACRO_", prefix);
    Names names = {.prefix = prefix, .macro = macro, .inner = prefix};
    names.game = arena_format(arena, "%s%s_", prefix, domain);
    return names;
}

Names names_for(Arena *arena, const Game *game, const char *prefix)
{
    Names names = names_begin(arena, game->name, prefix);
    add_members(arena, &names, game);

    names.words = ARENA_ARRAY(arena, const char *, game->state_words);
    names.stems = ARENA_ARRAY(arena, const char *, game->state_words);
    int word = 0;
    for (int i = 0; i < names.member_count; i++)
        for (int j = 0; j < names.members[i].words; j++, word++) {
            const char *name = names.stems[word] = names.members[i].name;
            names.words[word] =
                names.members[i].words > 1 ? arena_format(arena, "%s[%d]", name, j) : name;
        }
    return names;
}

unsigned names_hash(unsigned hash, const char *text, size_t length)
{
    for (size_t i = 0; i < length; i++)
        hash = (hash ^ (unsigned char)text[i]) * 16777619U;
    return hash;
}
