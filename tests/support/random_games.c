#include "tests/support/random_games.h"

#include <assert.h>
#include <stdint.h>
#include <string.h>

enum { DEPTH_MAX = 2, LOCALS = 4, ASYMMETRY = NEEDS_FORWARD | NEEDS_SKEW };

typedef struct {
    uint64_t seed;
    FILE *out;
    GrammarCoverage *coverage;
    unsigned allowed; /* of Needs */
    int depth;
    int names; /* how many have been made */
    int files, ranks, kinds;
    int hole; /* a square that is not played on, or -1 */
} Author;

typedef struct {
    char text[16];
} Identifier;

/* What @0, @1 and @a to @d mean in one production. */
typedef struct {
    Identifier given[2];
    int first_local;
} Names;

static int below(Author *author, int limit)
{
    author->seed = author->seed * 6364136223846793005U + 1442695040888963407U;
    return (int)(author->seed >> 33) % limit;
}

static Identifier numbered(const char *stem, int number)
{
    Identifier word;
    snprintf(word.text, sizeof word.text, "%s%d", stem, number);
    return word;
}

static Identifier name_of(const Names *names, char letter)
{
    static const char letters[] = "ftok";
    static const Identifier slots[] = {{"from"}, {"to"}, {"over"}, {"taken"}};
    if (letter == '0' || letter == '1')
        return names->given[letter - '0'];
    const char *slot = strchr(letters, letter);
    return slot ? slots[slot - letters] : numbered("v_", names->first_local + letter - 'a');
}

/* A production that breaks a symmetry has half the weight of one that does not. */
static const Production *choose(Author *author, const char *symbol, size_t length)
{
    unsigned allowed = author->allowed | (author->depth < DEPTH_MAX ? NEEDS_DEPTH : 0);
    const Production *chosen = NULL;
    int total = 0;
    for (const Production *next = random_grammar; next->symbol; next++) {
        if (strncmp(next->symbol, symbol, length) != 0 || next->symbol[length] ||
            next->needs & ~allowed)
            continue;
        int weight = next->needs & ASYMMETRY ? 1 : 2;
        total += weight;
        chosen = below(author, total) < weight ? next : chosen;
    }
    assert(chosen && chosen - random_grammar < PRODUCTION_MAX);
    author->coverage->used[chosen - random_grammar] = true;
    return chosen;
}

static void expand(Author *author, const char *text, Names names);

/* Expands the symbol that follows a `$`, and returns the text after it. */
static const char *expand_symbol(Author *author, const char *symbol, const Names *outer)
{
    const char *rest = symbol + strspn(symbol, "abcdefghijklmnopqrstuvwxyz");
    const Production *production = choose(author, symbol, (size_t)(rest - symbol));
    Names names = *outer;
    if (*rest == '[') {
        for (int i = 0; *++rest != ']'; i++)
            names.given[i] = name_of(outer, *rest);
        rest++;
    }
    bool nests = production->needs & NEEDS_DEPTH;
    author->depth += nests;
    expand(author, production->text, names);
    author->depth -= nests;
    return rest;
}

static void expand(Author *author, const char *text, Names names)
{
    names.first_local = author->names;
    author->names += strchr(text, '@') ? LOCALS : 0;
    while (*text) {
        char next = *text++;
        if (next == '$')
            text = expand_symbol(author, text, &names);
        else if (next == '@')
            fputs(name_of(&names, *text++).text, author->out);
        else
            fputc(next, author->out);
    }
}

/* Chooses the symmetries, and a board and a view that admit them. */
static void print_board(Author *author, bool small)
{
    static const char *const views[] = {"same",      "flip_ranks", "flip_files",
                                        "half_turn", "transpose",  "antitranspose"};
    int kind = below(author, 6);
    bool all = small && kind < 3, mirrored = all || kind == 3 || kind == 4;
    int view = below(author, mirrored && !all ? 4 : 6), sizes = small              ? 2
                                                                : below(author, 4) ? 6
                                                                                   : 9;
    author->allowed |= all ? 0 : mirrored ? NEEDS_FORWARD : ASYMMETRY;
    author->files = 3 + below(author, sizes);
    author->ranks = all || view >= 4 ? author->files : 3 + below(author, sizes);
    author->hole = view == 0 && !mirrored ? author->files + 1 : -1;
    fprintf(author->out, "board %d x %d%s\nsides first, second\nview %s\n%s%s%s", author->files,
            author->ranks, author->hole < 0 ? "" : " except b2", views[view],
            view == 0 ? "directions lopsided(2, 1)\n" : "", mirrored ? "symmetry flip_files\n" : "",
            all ? "symmetry flip_ranks\nsymmetry transpose when not marked(_)\n" : "");
}

static void print_vocabulary(Author *author, bool small)
{
    author->kinds = small ? 2 + below(author, 2) : 1 + below(author, 3);
    author->allowed |=
        (author->kinds > 1 ? NEEDS_BRAVO : 0) | (author->kinds > 2 ? NEEDS_CHARLIE : 0);
    const char *pieces =
        (const char *[]){"alpha", "alpha, bravo", "alpha, bravo, charlie"}[author->kinds - 1];
    fprintf(author->out, "pieces %1$s\nset kinds = %1$s\nworth alpha = 2\n", pieces);
    fputs(
        "directions straight = north(0, 1), east(1, 0), south(0, -1), west(-1, 0)\n"
        "directions slanted = north_east(1, 1), south_east(1, -1), south_west(-1, -1), "
        "north_west(-1, 1)\n"
        "directions leaps = far_north(0, 2), far_east(2, 0), far_south(0, -2), far_west(-2, 0)\n"
        "region home = rank 1\nregion far = rank last\nregion rim = home, far, file a, file last\n"
        "counter hand each\ncounter score\n",
        author->out);
}

static void print_start(Author *author)
{
    const char *letters = author->kinds == 1 ? "xo" : "AaBbCc";
    fputs("start \"", author->out);
    for (int rank = author->ranks - 1; rank >= 0; rank--) {
        int run = 0;
        for (int file = 0; file < author->files; file++) {
            if (rank * author->files + file == author->hole || below(author, 3)) {
                run++;
                continue;
            }
            fprintf(author->out, "%.0d%c", run, letters[below(author, 2 * author->kinds)]);
            run = 0;
        }
        fprintf(author->out, "%.0d%c", run, rank ? '/' : ' ');
    }
    fprintf(author->out, "%c hand=3,2\"\n", author->kinds == 1 ? 'x' : 'f');
}

static void print_concepts(Author *author, int count)
{
    author->allowed |= ASYMMETRY | NEEDS_MOVES;
    for (int i = 0; i < count; i++) {
        Names names = {
            .given = {numbered("idea_", i), numbered("idea_", i ? below(author, i) : 0)}};
        expand(author, i == 0 ? "\n$first\n" : i % 4 ? "\n$concept\n" : "\n$probe\n", names);
    }
}

void random_game_print(unsigned seed, bool small, int concepts, GrammarCoverage *coverage,
                       FILE *out)
{
    Author author = {seed * 0x9e3779b97f4a7c15U, out, .coverage = coverage};
    author.allowed = small && below(&author, 2) ? NEEDS_SOLVING : NEEDS_GROWTH;
    author.allowed |= (small ? NEEDS_SMALL : 0) | (below(&author, 3) ? 0 : NEEDS_SIDES);
    fprintf(out, "game g%u\n", seed);
    print_board(&author, small);
    print_vocabulary(&author, small);
    expand(&author, "$basics", (Names){0});
    author.allowed |= NEEDS_QUERIES;
    expand(&author, "$rules", (Names){0});
    print_start(&author);
    print_concepts(&author, concepts);
}

const Production *random_game_unused(const GrammarCoverage *coverage)
{
    for (const Production *next = random_grammar; next->symbol; next++)
        if (!coverage->used[next - random_grammar])
            return next;
    return NULL;
}
