/* usage: random_game SEED
 *
 * Prints the rules of a game called gSEED. It makes no sense to play, but it is well formed, and it
 * mixes the constructs of the language as no author would. Equal seeds give equal text. */
#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>

enum { QUERIES = 3, DEPTH = 2 };

typedef struct {
    uint64_t seed;
    int files, ranks, kinds;
    int hole;      /* a square that is not played on, or -1 */
    int queries;   /* how many have been defined */
    int variables; /* how many have been named */
    bool flagged;  /* may a condition ask for the flag yet? */
} Author;

typedef struct {
    char text[16];
} Variable;

static int below(Author *a, int limit)
{
    a->seed = a->seed * 6364136223846793005U + 1442695040888963407U;
    return (int)(a->seed >> 33) % limit;
}

/* Prints one of the words. */
#define SAY(a, ...)                                                                                \
    say(a, (const char *[]){__VA_ARGS__},                                                          \
        (int)(sizeof(const char *[]){__VA_ARGS__} / sizeof(const char *)))

static void say(Author *a, const char *const *words, int count)
{
    fputs(words[below(a, count)], stdout);
}

static Variable fresh(Author *a)
{
    Variable variable;
    snprintf(variable.text, sizeof variable.text, "v_%d", a->variables++);
    return variable;
}

static void piece(Author *a)
{
    say(a, (const char *[]){"alpha", "bravo", "charlie"}, a->kinds);
}

static void region(Author *a)
{
    SAY(a, "home", "far", "dark", "light", "rank 2", "file a", "file last",
        "{rank 1..2 only dark}");
}

static void through(Author *a)
{
    SAY(a, "", "", " through own", " through enemy", " through any", " through {none, alpha}",
        " through light", a->flagged ? " through marked" : "", a->queries ? " through q0" : "");
}

static void arrow(Author *a, const char *from, const char *to)
{
    int kind = below(a, 8);
    printf("%s %s", from, kind == 0 ? "~" : "-");
    if (kind == 0 || below(a, 3))
        SAY(a, "straight", "slanted", "leaps", "{north, north_east}", "{east, west}");
    else
        SAY(a, "north", "east", "south_west", "north_west");
    printf("%s %s", kind == 0 ? "~>" : kind < 3 ? "->>" : kind == 3 ? " 2->" : "->", to);
    if (kind <= 3)
        through(a);
}

static void occupant(Author *a, const char *square)
{
    if (!below(a, 4)) {
        printf("empty %s", square);
        return;
    }
    SAY(a, "own ", "enemy ", "any ");
    if (below(a, 2))
        piece(a);
    printf(" at %s", square);
}

static void comparison(Author *a)
{
    SAY(a, " < ", " <= ", " > ", " >= ", " = ", " != ");
    SAY(a, "1", "2", "3", "own hand", "score - enemy hand");
}

static void simple(Author *a, const char *square)
{
    int kind = below(a, 8);
    if (kind == 0) {
        printf("%s %s ", square, below(a, 2) ? "in" : "not in");
        region(a);
    } else if (kind == 1 && a->flagged) {
        printf("marked(%s)", square);
    } else if (kind == 2 && a->queries) {
        printf("q%d(%s)", below(a, a->queries), square);
    } else {
        occupant(a, square);
    }
}

/* One condition on a square that is bound already. */
static void condition(Author *a, const char *square, int depth)
{
    int kind = depth ? below(a, 10) : -1;
    Variable next = fresh(a);
    fputs(kind == 0 || kind == 1 ? "not (" : kind == 2 ? "opponent (" : "(", stdout);
    if (kind < 0) {
        simple(a, square);
    } else if (kind <= 2) {
        condition(a, square, depth - 1);
    } else if (kind <= 4) {
        condition(a, square, depth - 1);
        fputs(kind == 3 ? " or " : ", ", stdout);
        condition(a, square, depth - 1);
    } else if (kind == 5) {
        printf("count(%s: ", next.text);
        arrow(a, square, next.text);
        fputs(", ", stdout);
        simple(a, next.text);
        fputs(")", stdout);
        comparison(a);
    } else if (kind == 6) {
        printf("%s at %s, worth(%s)", next.text, square, next.text);
        comparison(a);
    } else {
        bool outward = below(a, 3);
        arrow(a, outward ? square : next.text, outward ? next.text : square);
        fputs(", ", stdout);
        condition(a, next.text, depth - 1);
    }
    fputs(")", stdout);
}

static void maybe_condition(Author *a, const char *before, const char *square)
{
    if (below(a, 2))
        return;
    fputs(before, stdout);
    condition(a, square, below(a, DEPTH + 1));
}

/* Ends a rule with a condition on the whole position. */
static void somewhere(Author *a)
{
    Variable square = fresh(a);
    SAY(a, "own alpha", "enemy alpha", "own", "enemy");
    printf(" at %s, ", square.text);
    condition(a, square.text, DEPTH);
    SAY(a, "\n", "\n", "\n", ", playing first\n", ", score > 0\n");
}

static void more_effects(Author *a)
{
    for (int count = below(a, 3); count > 0; count--) {
        int kind = below(a, 4);
        if (kind == 0) {
            SAY(a, ",\n        set score = score + 1", ",\n        set own hand = own hand - 1",
                ",\n        flag marked at to");
            continue;
        }
        Variable square = fresh(a);
        fputs(",\n        ", stdout);
        SAY(a, "remove", "convert", "put alpha at", "put enemy alpha at", "flag marked at",
            "unflag marked at");
        printf(" %s where ", square.text);
        arrow(a, "to", square.text);
        maybe_condition(a, " and ", square.text);
    }
    putchar('\n');
}

static void go(Author *a)
{
    puts("action go(piece, from, to, takes = none)");
    for (int clause = 0, count = 1 + below(a, 3); clause < count; clause++) {
        fputs("    when own piece at from, ", stdout);
        if (clause) {
            fputs("piece = ", stdout);
            piece(a);
            fputs(", ", stdout);
        }
        arrow(a, "from", "to");
        SAY(a, ", empty to", ", enemy takes at to", ", takes at to, not own at to");
        maybe_condition(a, ", ", below(a, 2) ? "from" : "to");
        fputs("\n    then move from -> to", stdout);
        if (below(a, 3))
            putchar('\n');
        else
            more_effects(a);
    }
    if (below(a, 3) == 0)
        puts("    leaving not (own alpha at royal, opponent attacked(royal))");
    else if (below(a, 4) == 0) {
        fputs("    leaving not (", stdout);
        somewhere(a);
        puts("    )");
    }
}

static void drop(Author *a)
{
    bool gathers = below(a, 2);
    printf("action drop(to%s)\n    when empty to", gathers ? ", taken" : "");
    SAY(a, "", ", own hand > 0", ", to in home", ", not (to -south-> under, empty under)");
    maybe_condition(a, ", ", "to");
    if (gathers) {
        fputs("\n    gathering taken where enemy at taken, ", stdout);
        arrow(a, "to", "taken");
    }
    fputs("\n    then put ", stdout);
    piece(a);
    fputs(" at to", stdout);
    if (gathers)
        SAY(a, ", remove taken", ", convert taken");
    more_effects(a);
}

/* Hops go forward only, since the routes through a crowd would otherwise be too many to list. */
static void hop(Author *a)
{
    fputs(
        "action hop(from, over, to)\n    when own at from, dir in {north, north_east, north_west},"
        " from -dir-> over -dir-> to, empty to, ",
        stdout);
    SAY(a, "enemy at over", "any at over", "enemy alpha at over");
    maybe_condition(a, ", ", "over");
    SAY(a, "", "\n    chain from -> to gathering over",
        "\n    chain from -> to gathering over may stop");
    fputs("\n    then move from -> to, remove over", stdout);
    more_effects(a);
}

static void board(Author *a)
{
    static const char *const views[] = {"same",      "flip_ranks", "flip_files",
                                        "half_turn", "transpose",  "antitranspose"};
    int view = below(a, 6), most = below(a, 4) ? 6 : 9;
    a->files = 3 + below(a, most);
    a->ranks = view >= 4 ? a->files : 3 + below(a, most);
    a->hole = view == 0 ? a->files + 1 : -1;
    printf("board %d x %d%s\nview %s\n", a->files, a->ranks, a->hole < 0 ? "" : " except b2",
           views[view]);
    a->kinds = 1 + below(a, 3);
    printf("pieces alpha%s%s\nworth alpha = 2\n", a->kinds > 1 ? ", bravo" : "",
           a->kinds > 2 ? ", charlie" : "");
    puts("directions straight = north(0, 1), east(1, 0), south(0, -1), west(-1, 0)\n"
         "directions slanted = north_east(1, 1), south_east(1, -1), south_west(-1, -1), "
         "north_west(-1, 1)\n"
         "directions leaps = far_north(0, 2), far_east(2, 0), far_south(0, -2), far_west(-2, 0)\n"
         "region home = rank 1\nregion far = rank last\ncounter hand each\ncounter score");
}

static void definitions(Author *a)
{
    fputs(below(a, 2) ? "flag marked(sq) for one move while " : "flag marked(sq) while ", stdout);
    occupant(a, "sq");
    a->flagged = true;
    for (; a->queries < QUERIES; a->queries++) {
        printf("\nquery q%d(sq) when sq in board, ", a->queries);
        condition(a, "sq", a->queries ? 1 : DEPTH);
    }
    fputs("\nquery attacked(sq) when own at from, ", stdout);
    arrow(a, "from", "sq");
    fputs("\nnote threat(piece, from, to) when own at to, enemy piece at from, ", stdout);
    arrow(a, "from", "to");
    putchar('\n');
}

static void goals(Author *a)
{
    SAY(a, "goal loss when no move\n", "goal loss when no move, own at sq, opponent attacked(sq)\n",
        "goal loss when not own alpha at _\n");
    fputs("goal cramped when ", stdout);
    somewhere(a);
    SAY(a, "goal hit when last go(takes: alpha)\n", "goal hit when last drop(to: sq), q1(sq)\n",
        "goal hit when no go\n");
    SAY(a, "", "", "end when cramped\n", "end when not own at _\n", "draw when score > 3\n");
}

static void start(Author *a)
{
    fputs("start \"", stdout);
    for (int rank = a->ranks - 1; rank >= 0; rank--) {
        int run = 0;
        for (int file = 0; file < a->files; file++) {
            if (rank * a->files + file == a->hole || below(a, 3)) {
                run++;
                continue;
            }
            printf("%.0d%c", run, (a->kinds == 1 ? "xo" : "AaBbCc")[below(a, 2 * a->kinds)]);
            run = 0;
        }
        printf("%.0d%c", run, rank ? '/' : ' ');
    }
    printf("%c hand=3,2\"\n", a->kinds == 1 ? 'x' : 'f');
}

int main(int count, char **words)
{
    if (count != 2)
        return EXIT_FAILURE;
    Author *a = &(Author){.seed = strtoull(words[1], NULL, 10) * 0x9e3779b97f4a7c15U};
    printf("game g%s\n", words[1]);
    board(a);
    definitions(a);
    go(a);
    drop(a);
    hop(a);
    SAY(a, "", "", "turn hop else go, drop\n", "turn go, hop else drop\n",
        "action pass\nturn go, drop, hop else pass\n");
    goals(a);
    start(a);
    return EXIT_SUCCESS;
}
