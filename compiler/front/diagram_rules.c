/* From a game's `notation diagram` rules to its Diagram. The defaults depend on the game's
 * notation, so this runs after that is resolved. */
#include "compiler/front/checker.h"

#include "runtime/memory.h"

#include <locale.h>
#include <string.h>
#include <wchar.h>

typedef enum {
    KEY_GRID,
    KEY_SHAPE,
    KEY_LABELS,
    KEY_RIVER,
    KEY_INSCRIPTION,
    KEY_PALACE,
    KEY_PROMOTED,
    KEY_COUNT /* the pieces' keys follow */
} DiagramKey;

static const char *const key_names[] = {"grid",        "shape",  "labels",  "river",
                                        "inscription", "palace", "promoted"};
static const char *const grid_names[] = {"chequered", "cells", "points", "hexagons"};
static const char *const shape_names[] = {"disc", "figurine", "wedge"};
static const char *const label_names[] = {"bottom_left", "top_right"};

bool diagram_rules_include(const Node *rule)
{
    return rule->kind == NODE_NOTATION && strcmp(rule->name->text, "diagram") == 0;
}

static bool has_step(const Game *game, int files, int ranks)
{
    for (int i = 0; i < game->direction_count; i++)
        if (game->directions[i].files == files && game->directions[i].ranks == ranks)
            return true;
    return false;
}

/* A game whose pieces move gets a chequered board; one in which they are only placed does not. */
static Grid default_grid(const Game *game)
{
    if (game->direction_count == 6 && has_step(game, 1, 0) && has_step(game, -1, 0) &&
        has_step(game, 0, 1) && has_step(game, 0, -1) && has_step(game, 1, -1) &&
        has_step(game, -1, 1))
        return GRID_HEXAGONS;
    for (int i = 0; i < game->action_count; i++)
        if (game->notation.roles[i].from >= 0)
            return GRID_CHEQUERED;
    return GRID_CELLS;
}

/* The pieces that the notation writes as promoted, such as `+P`. */
static Bits default_promoted(const Game *game)
{
    Bits promoted = {0};
    for (int piece = 1; piece < game->piece_count; piece++) {
        const char *symbol = game->notation.symbols[piece][0];
        if (symbol[0] == '+' && symbol[1])
            bits_add(&promoted, piece);
    }
    return promoted;
}

/* Finds the last value of each key, so that a game overrides what it inherits. */
static void collect_values(Checker *checker, const Node **values)
{
    const char *keys[KEY_COUNT + PIECE_MAX];
    int key_count = KEY_COUNT + checker->game->piece_count - 1;
    for (int i = 0; i < key_count; i++)
        keys[i] = i < KEY_COUNT ? key_names[i] : checker->game->pieces[i - KEY_COUNT + 1];
    for (int i = 0; i < checker->rule_count; i++) {
        const Node *rule = checker->rules[i];
        if (!diagram_rules_include(rule) || inherit_drops(checker, rule->name))
            continue;
        NODE_EACH (pair, rule) {
            if (inherit_drops(checker, pair->name) ||
                (pair->body->kind == NODE_NAME && inherit_drops(checker, pair->body)))
                continue;
            int key = checker_choose(checker, pair->name, "key", keys, key_count);
            if (key >= 0)
                values[key] = pair->body;
        }
    }
}

static int choice_of(Checker *checker, const Node *value, const char *noun,
                     const char *const *names, int count, int otherwise)
{
    int choice = value ? checker_choose(checker, value, noun, names, count) : -1;
    return choice < 0 ? otherwise : choice;
}

/* Splits a text into characters, and counts them. Gives 0 unless all fit and are printable. */
static int read_glyphs(const char *text, Glyph *glyphs, int capacity)
{
    locale_t utf8 = memory_check(newlocale(LC_CTYPE_MASK, "C.UTF-8", (locale_t)0));
    locale_t previous = uselocale(utf8);
    int count = 0;
    for (; *text && count < capacity; count++) {
        wchar_t code = 0;
        size_t length = mbrtowc(&code, text, strlen(text), &(mbstate_t){0});
        if (length >= sizeof glyphs->text || wcwidth(code) < 1)
            break;
        glyphs[count] = (Glyph){.code = code, .width = wcwidth(code)};
        memcpy(glyphs[count].text, text, length);
        text += length;
    }
    uselocale(previous);
    freelocale(utf8);
    return *text ? 0 : count;
}

static void set_glyphs(Checker *checker, const Node *value, Glyph glyphs[2])
{
    int count = read_glyphs(value->text, glyphs, 2);
    if (count == 1)
        glyphs[1] = glyphs[0];
    if (count == 0)
        checker_error(checker, value->span, NULL,
                      "a piece needs one printable character, or one for each side");
}

static void set_river(Checker *checker, const Node *value)
{
    Game *game = checker->game;
    if (value->kind != NODE_NUMBER || value->value < 0 || value->value >= game->ranks)
        checker_error(checker, value->span, NULL,
                      "'river' needs the number of ranks before it, from 1 to %d, or 0 for none",
                      game->ranks - 1);
    else
        game->diagram.river = value->value;
}

static void set_inscription(Checker *checker, const Node *value)
{
    if (*value->text &&
        !read_glyphs(value->text, checker->game->diagram.inscription, INSCRIPTION_MAX))
        checker_error(checker, value->span, NULL,
                      "an inscription may have at most %d characters, all printable",
                      INSCRIPTION_MAX);
}

static bool is_surrounded(const Game *game, const Bits *region, int square)
{
    for (int i = 0; i < 9; i++) {
        int neighbour = game_offset(game, square, i % 3 - 1, i / 3 - 1);
        if (neighbour < 0 || !bits_has(region, neighbour))
            return false;
    }
    return true;
}

/* The region is as the side to move sees it, so each side has one. */
static void set_palace(Checker *checker, const Node *value)
{
    Game *game = checker->game;
    int failures = checker->failures;
    Bits region = values_of_sort(checker, value, SORT_SQUARE);
    BITS_EACH (square, &region)
        for (int side = 0; side < 2 && is_surrounded(game, &region, square); side++)
            bits_add(&game->diagram.palaces, game_seen_by(game, side, SORT_SQUARE, square));
    if (failures == checker->failures && bits_count(&game->diagram.palaces) == 0)
        checker_error(checker, value->span, NULL, "a palace needs at least 3 x 3 points");
}

void diagram_rules_resolve(Checker *checker)
{
    Game *game = checker->game;
    Diagram *diagram = &game->diagram;
    const Node *values[KEY_COUNT + PIECE_MAX] = {0};
    collect_values(checker, values);
    bool is_san = game->notation.style == MOVES_AS_SAN;
    diagram->grid = choice_of(checker, values[KEY_GRID], "grid", grid_names, COUNT_OF(grid_names),
                              default_grid(game));
    diagram->shape =
        choice_of(checker, values[KEY_SHAPE], "shape", shape_names, COUNT_OF(shape_names),
                  is_san ? PIECES_AS_FIGURINES : PIECES_AS_DISCS);
    diagram->labels_top_right = choice_of(checker, values[KEY_LABELS], "place for labels",
                                          label_names, COUNT_OF(label_names), 0);
    if (values[KEY_RIVER])
        set_river(checker, values[KEY_RIVER]);
    if (values[KEY_INSCRIPTION])
        set_inscription(checker, values[KEY_INSCRIPTION]);
    if (values[KEY_PALACE])
        set_palace(checker, values[KEY_PALACE]);
    diagram->promoted = values[KEY_PROMOTED]
                            ? values_of_sort(checker, values[KEY_PROMOTED], SORT_PIECE)
                            : default_promoted(game);
    for (int piece = 1; piece < game->piece_count; piece++)
        if (values[KEY_COUNT + piece - 1])
            set_glyphs(checker, values[KEY_COUNT + piece - 1], diagram->glyphs[piece]);

    const Node *on_points = diagram->river ? values[KEY_RIVER] : values[KEY_PALACE];
    if (on_points && diagram->grid != GRID_POINTS && !checker->failures)
        checker_error(checker, on_points->span, NULL, "a river or a palace needs 'grid = points'");
}
