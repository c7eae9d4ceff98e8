#include "tests/support/random_games.h"

#include <assert.h>
#include <stdint.h>
#include <string.h>

enum { DEPTH_MAX = 2, LOCALS = 4, ASYMMETRY = NEEDS_FORWARD | NEEDS_SKEW };

typedef struct {
    uint64_t seed;
    FILE *out;
    const Production *grammar;
    GrammarCoverage *coverage;
    unsigned allowed; /* of Needs */
    int depth;
    int names; /* how many have been made */
    int files, ranks, kinds;
    int hole; /* a square that is not played on, or -1 */
} GameGenerator;

typedef struct {
    char text[16];
} Identifier;

/* What @0, @1 and @a to @d mean in one production. */
typedef struct {
    Identifier given[2];
    int first_local;
} Names;

static int below(GameGenerator *generator, int limit)
{
    generator->seed = generator->seed * 6364136223846793005U + 1442695040888963407U;
    return (int)(generator->seed >> 33) % limit;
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
static const Production *choose(GameGenerator *generator, const char *symbol, size_t length)
{
    unsigned allowed = generator->allowed | (generator->depth < DEPTH_MAX ? NEEDS_DEPTH : 0);
    const Production *chosen = NULL;
    int total = 0;
    for (const Production *next = generator->grammar; next->symbol; next++) {
        if (strncmp(next->symbol, symbol, length) != 0 || next->symbol[length] ||
            next->needs & ~allowed)
            continue;
        int weight = next->needs & ASYMMETRY ? 1 : 2;
        total += weight;
        chosen = below(generator, total) < weight ? next : chosen;
    }
    assert(chosen && chosen - generator->grammar < PRODUCTION_MAX);
    generator->coverage->used[chosen - generator->grammar] = true;
    return chosen;
}

static void expand(GameGenerator *generator, const char *text, Names names);

/* Expands the symbol that follows a `$`, and returns the text after it. */
static const char *expand_symbol(GameGenerator *generator, const char *symbol, const Names *outer)
{
    const char *rest = symbol + strspn(symbol, "abcdefghijklmnopqrstuvwxyz");
    const Production *production = choose(generator, symbol, (size_t)(rest - symbol));
    Names names = *outer;
    if (*rest == '[') {
        for (int i = 0; *++rest != ']'; i++)
            names.given[i] = name_of(outer, *rest);
        rest++;
    }
    bool nests = production->needs & NEEDS_DEPTH;
    generator->depth += nests;
    expand(generator, production->text, names);
    generator->depth -= nests;
    return rest;
}

static void expand(GameGenerator *generator, const char *text, Names names)
{
    names.first_local = generator->names;
    generator->names += strchr(text, '@') ? LOCALS : 0;
    while (*text) {
        char next = *text++;
        if (next == '$')
            text = expand_symbol(generator, text, &names);
        else if (next == '@')
            fputs(name_of(&names, *text++).text, generator->out);
        else
            fputc(next, generator->out);
    }
}

/* Chooses the symmetries, and a board and a view that admit them. */
static void print_board(GameGenerator *generator, bool small)
{
    static const char *const views[] = {"same",      "flip_ranks", "flip_files",
                                        "half_turn", "transpose",  "antitranspose"};
    int kind = below(generator, 6);
    bool all = small && kind < 3, mirrored = all || kind == 3 || kind == 4;
    int view = below(generator, mirrored && !all ? 4 : 6), sizes = small                 ? 2
                                                                   : below(generator, 4) ? 6
                                                                                         : 9;
    generator->allowed |= all ? 0 : mirrored ? NEEDS_FORWARD : ASYMMETRY;
    generator->files = 3 + below(generator, sizes);
    generator->ranks = all || view >= 4 ? generator->files : 3 + below(generator, sizes);
    generator->hole = view == 0 && !mirrored ? generator->files + 1 : -1;
    fprintf(generator->out, "board %d x %d%s\nsides first, second\nview %s\n%s%s%s",
            generator->files, generator->ranks, generator->hole < 0 ? "" : " except b2",
            views[view], view == 0 ? "directions lopsided(2, 1)\n" : "",
            mirrored ? "symmetry flip_files\n" : "",
            all ? "symmetry flip_ranks\nsymmetry transpose when not marked(_)\n" : "");
}

static void print_vocabulary(GameGenerator *generator, bool small)
{
    generator->kinds = small ? 2 + below(generator, 2) : 1 + below(generator, 3);
    generator->allowed |=
        (generator->kinds > 1 ? NEEDS_BRAVO : 0) | (generator->kinds > 2 ? NEEDS_CHARLIE : 0);
    const char *pieces =
        (const char *[]){"alpha", "alpha, bravo", "alpha, bravo, charlie"}[generator->kinds - 1];
    fprintf(generator->out, "pieces %1$s\nset kinds = %1$s\nworth alpha = 2\n", pieces);
    fputs(
        "directions straight = north(0, 1), east(1, 0), south(0, -1), west(-1, 0)\n"
        "directions slanted = north_east(1, 1), south_east(1, -1), south_west(-1, -1), "
        "north_west(-1, 1)\n"
        "directions leaps = far_north(0, 2), far_east(2, 0), far_south(0, -2), far_west(-2, 0)\n"
        "region home = rank 1\nregion far = rank last\nregion rim = home, far, file a, file last\n"
        "counter stock each\ncounter score\n",
        generator->out);
    if (generator->allowed & NEEDS_GROWTH)
        fputs("hand kinds\n", generator->out);
}

static void print_start(GameGenerator *generator)
{
    const char *letters = generator->kinds == 1 ? "xo" : "AaBbCc";
    fputs("start \"", generator->out);
    for (int rank = generator->ranks - 1; rank >= 0; rank--) {
        int run = 0;
        for (int file = 0; file < generator->files; file++) {
            if (rank * generator->files + file == generator->hole || below(generator, 3)) {
                run++;
                continue;
            }
            fprintf(generator->out, "%.0d%c", run, letters[below(generator, 2 * generator->kinds)]);
            run = 0;
        }
        fprintf(generator->out, "%.0d%c", run, rank ? '/' : ' ');
    }
    fprintf(generator->out, "%c stock=3,2\"\n", generator->kinds == 1 ? 'x' : 'f');
}

static void print_concepts(GameGenerator *generator, int count)
{
    generator->allowed |= ASYMMETRY | NEEDS_MOVES;
    for (int i = 0; i < count; i++) {
        Names names = {
            .given = {numbered("idea_", i), numbered("idea_", i ? below(generator, i) : 0)}};
        const char *text = generator->coverage->played ? "\n$motif\n"
                           : i % 4                     ? "\n$concept\n"
                                                       : "\n$probe\n";
        expand(generator, i == 0 ? "\n$first\n" : text, names);
    }
}

void random_game_print(unsigned seed, bool small, int concepts, GrammarCoverage *coverage,
                       FILE *out)
{
    GameGenerator generator = {seed * 0x9e3779b97f4a7c15U, out, random_grammar,
                               .coverage = coverage};
    generator.allowed = small && below(&generator, 2) ? NEEDS_SOLVING : NEEDS_GROWTH;
    generator.allowed |= (small ? NEEDS_SMALL : 0) | (below(&generator, 3) ? 0 : NEEDS_SIDES);
    generator.allowed |= coverage->played ? NEEDS_PLAYED : 0;
    fprintf(out, "game g%u\n", seed);
    print_board(&generator, small);
    print_vocabulary(&generator, small);
    expand(&generator, "$basics", (Names){0});
    generator.allowed |= NEEDS_QUERIES;
    expand(&generator, "$rules", (Names){0});
    print_start(&generator);
    print_concepts(&generator, concepts);
}

void random_royal_game_print(unsigned seed, FILE *out)
{
    GameGenerator generator = {seed * 0x9e3779b97f4a7c15U, out, random_royal_grammar,
                               .coverage = &(GrammarCoverage){0}};
    generator.allowed = below(&generator, 2) ? NEEDS_SAFE_KINGS : NEEDS_MORTAL_KINGS;
    int files = 4 + below(&generator, 2);
    fprintf(out, "game r%u\nboard %d x 5\nview %s\n", seed, files,
            below(&generator, 2) ? "flip_ranks" : "half_turn");
    fprintf(out, "start \"%1$dabk/%1$dbaa/%2$d/AAB%1$d/KBA%1$d f\"\n", files - 3, files);
    expand(&generator, "$rules", (Names){0});
}

const Production *random_game_unused(const GrammarCoverage *coverage)
{
    for (const Production *next = random_grammar; next->symbol; next++)
        if (!coverage->used[next - random_grammar] &&
            coverage->played == !!(next->needs & NEEDS_PLAYED))
            return next;
    return NULL;
}
