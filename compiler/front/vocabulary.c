/* Fills the Game with its board and its names, and declares a symbol for each name. It checks no
 * definition but those of the sets that shape the board. */
#include "compiler/front/checker.h"

#include "runtime/memory.h"

#include <stdlib.h>
#include <string.h>

/* Declares a name as the next of a list of the Game's. NULL unless it was added. */
static Symbol *declare_indexed(Checker *checker, SymbolKind kind, const Node *name,
                               const Node *rule, int *count, int limit, const char *things)
{
    Symbol *symbol = checker_declare(checker, kind, name, rule);
    int unnamed = kind == SYMBOL_PIECE; /* PIECE_NONE does not count */
    if (!symbol || !checker_within_limit(checker, name->span, *count - unnamed, limit - unnamed,
                                         "a game", things))
        return NULL;
    symbol->index = (*count)++;
    return symbol;
}

static void copy_name(Name name, const char *text)
{
    snprintf(name, NAME_SIZE, "%s", text);
}

static Symbol *declare_built_in(Checker *checker, SymbolKind kind, const char *name)
{
    Symbol *symbol = checker_declare(checker, kind, &(Node){.text = name}, NULL);
    symbol->state = CHECK_DONE;
    symbol->values = (Values){.has_sort = true, .sort = SORT_SQUARE};
    return symbol;
}

static void declare_rectangle(Checker *checker, const Node *board)
{
    Game *game = checker->game;
    const Node *sides[] = {board->left, board->right};
    for (size_t i = 0; i < COUNT_OF(sides); i++)
        if (sides[i]->value < 1 || sides[i]->value > BOARD_SIDE_MAX) {
            checker_error(checker, sides[i]->span, NULL,
                          "a side of the board must be from 1 to %d squares", BOARD_SIDE_MAX);
            return;
        }
    game->files = board->left->value;
    game->ranks = board->right->value;

    Symbol *dark = declare_built_in(checker, SYMBOL_SET, "dark");
    Symbol *light = declare_built_in(checker, SYMBOL_SET, "light");
    for (int square = 0; square < game->files * game->ranks; square++) {
        bool is_light = (square % game->files + square / game->files) % 2;
        bits_add(&(is_light ? light : dark)->values.members, square);
        bits_add(&game->squares, square);
    }
    declare_built_in(checker, SYMBOL_SET, "board")->values.members = game->squares;
}

static void declare_sides(Checker *checker, const Node *rule)
{
    copy_name(checker->game->sides[0], rule ? rule->left->text : "first");
    copy_name(checker->game->sides[1], rule ? rule->right->text : "second");
    if (rule && !strcmp(rule->left->text, rule->right->text))
        checker_error(checker, rule->right->span, NULL, "the two sides need different names");
}

static void declare_piece(Checker *checker, const Node *name)
{
    Game *game = checker->game;
    Symbol *piece = declare_indexed(checker, SYMBOL_PIECE, name, NULL, &game->piece_count,
                                    PIECE_MAX, "kinds of piece");
    if (piece) {
        copy_name(game->pieces[piece->index], piece->name);
        game->worth[piece->index] = piece->index != PIECE_NONE;
    }
}

static void declare_pieces(Checker *checker, const Node *rule)
{
    declare_piece(checker, &(Node){.text = "none"});
    if (!rule) {
        declare_piece(checker, &(Node){.text = "stone"});
        return;
    }
    NODE_EACH (name, rule)
        declare_piece(checker, name);
    if (checker->game->piece_count == 1)
        checker_error(checker, rule->span, NULL, "a game needs at least one kind of piece");
}

static void declare_worth(Checker *checker, const Node *rule)
{
    NODE_EACH (pair, rule) {
        if (inherit_drops(checker, pair->name))
            continue;
        const Symbol *piece = checker_expect(checker, SYMBOL_PIECE, pair->name, "piece");
        if (piece && piece->index == PIECE_NONE)
            checker_error(checker, pair->name->span, NULL, "'none' is always worth 0");
        else if (piece)
            checker->game->worth[piece->index] = pair->body->value;
    }
}

static void check_step(Checker *checker, const Node *vector, int index)
{
    const Direction *directions = checker->game->directions, *own = &directions[index];
    if (abs(own->files) >= BOARD_SIDE_MAX || abs(own->ranks) >= BOARD_SIDE_MAX ||
        (!own->files && !own->ranks))
        checker_error(checker, vector->span, NULL, "a step must go from 1 to %d squares",
                      BOARD_SIDE_MAX - 1);
    for (int i = 0; i < index; i++)
        if (directions[i].files == own->files && directions[i].ranks == own->ranks)
            checker_error(checker, vector->span, "a 'set' can group directions that have names",
                          "'%s' is the same step as '%s'", own->name, directions[i].name);
}

static void declare_directions(Checker *checker, const Node *rule)
{
    Game *game = checker->game;
    Symbol *group = rule->name ? checker_declare(checker, SYMBOL_SET, rule->name, rule) : NULL;
    Values values = {.has_sort = true, .sort = SORT_DIRECTION};
    NODE_EACH (vector, rule) {
        const Symbol *symbol = declare_indexed(checker, SYMBOL_DIRECTION, vector->name, vector,
                                               &game->direction_count, DIRECTION_MAX, "directions");
        if (!symbol)
            continue;
        Direction *direction = &game->directions[symbol->index];
        *direction = (Direction){.files = vector->left->value, .ranks = vector->right->value};
        copy_name(direction->name, symbol->name);
        check_step(checker, vector, symbol->index);
        bits_add(&values.members, symbol->index);
    }
    if (group) {
        group->values = values;
        group->state = CHECK_DONE;
        values_record(checker, group);
    }
}

void vocabulary_declare_rule(Checker *checker, const Node *rule)
{
    Game *game = checker->game;
    const Node *name = rule->name;
    switch (rule->kind) {
    case NODE_DIRECTIONS:
        declare_directions(checker, rule);
        break;
    case NODE_WORTH:
        declare_worth(checker, rule);
        break;
    case NODE_SET:
    case NODE_REGION:
        checker_declare(checker, SYMBOL_SET, name, rule);
        break;
    case NODE_QUERY:
    case NODE_MEASURE:
        checker_declare(checker, SYMBOL_QUERY, name, rule);
        break;
    case NODE_CONCEPT:
        checker_declare(checker, SYMBOL_CONCEPT, name, rule);
        break;
    case NODE_END:
    case NODE_DRAW:
        checker_declare(checker, SYMBOL_ENDING, name, rule);
        break;
    case NODE_WIN:
        win_declare(checker, rule);
        break;
    case NODE_FLAG:
        if (declare_indexed(checker, SYMBOL_FLAG, name, rule, &game->flag_count, FLAG_MAX, "flags"))
            copy_name(game->flags[game->flag_count - 1], name->text);
        break;
    case NODE_GOAL:
        if (declare_indexed(checker, SYMBOL_GOAL, name, rule, &game->goal_count, GOAL_MAX,
                            "goals")) {
            copy_name(game->goals[game->goal_count - 1], name->text);
            game->gains[game->goal_count - 1] = rule->right ? rule->right->value : 0;
        }
        break;
    case NODE_ACTION:
        if (declare_indexed(checker, SYMBOL_ACTION, name, rule, &game->action_count, ACTION_MAX,
                            "actions"))
            copy_name(game->actions[game->action_count - 1].name, name->text);
        break;
    case NODE_NOTE:
        if (declare_indexed(checker, SYMBOL_NOTE, name, rule, &game->note_count, NOTE_MAX, "notes"))
            copy_name(game->notes[game->note_count - 1].name, name->text);
        break;
    case NODE_COUNTER:
        if (declare_indexed(checker, SYMBOL_COUNTER, name, rule, &game->counter_count, COUNTER_MAX,
                            "counters")) {
            copy_name(game->counters[game->counter_count - 1].name, name->text);
            game->counters[game->counter_count - 1].per_side = rule->value;
        }
        break;
    default:
        break;
    }
}

static bool keeps_board(const Game *game, Transform transform)
{
    if (transform >= TRANSFORM_TRANSPOSE && game->files != game->ranks)
        return false;
    BITS_EACH (square, &game->squares)
        if (!bits_has(&game->squares, game_transform(game, transform, SORT_SQUARE, square)))
            return false;
    return true;
}

const char *const vocabulary_transforms[] = {"same",      "flip_ranks", "flip_files",
                                             "half_turn", "transpose",  "antitranspose"};

Transform vocabulary_transform(Checker *checker, const Node *name)
{
    int index = checker_choose(checker, name, "map of the board", vocabulary_transforms,
                               COUNT_OF(vocabulary_transforms));
    if (index >= 0 && keeps_board(checker->game, (Transform)index))
        return (Transform)index;
    checker_error(checker, name->span, NULL, "'%s' does not map the board onto itself", name->text);
    return TRANSFORM_SAME;
}

static void declare_view(Checker *checker, const Node *name)
{
    Game *game = checker->game;
    game->view = vocabulary_transform(checker, name);
    for (int i = 0; i < game->direction_count; i++)
        if (game_transform(game, game->view, SORT_DIRECTION, i) < 0)
            checker_error(checker, name->span, "declare that direction too",
                          "'%s' turns '%s' into a direction that the game lacks", name->text,
                          game->directions[i].name);
}

static void shape_board(Checker *checker, const Node *shape)
{
    Bits squares = values_of_sort(checker, shape, SORT_SQUARE);
    if (bits_count(&squares))
        checker->game->squares = squares;
    else if (!checker->failures)
        checker_error(checker, shape->right->span, NULL, "this leaves the board no square");
}

/* Inherited rules may still name what `without` removes, even if the rule that declared it has been
 * replaced. */
static void declare_dropped(Checker *checker, const Node *rule)
{
    bool of_pieces = rule->kind == NODE_PIECES;
    SymbolKind kind = of_pieces ? SYMBOL_PIECE : SYMBOL_DIRECTION;
    for (int i = 0; (of_pieces || rule->kind == NODE_DIRECTIONS) && i < rule->count; i++) {
        const Node *name = of_pieces ? rule->items[i] : rule->items[i]->name;
        if (inherit_drops(checker, name) && !checker_find(checker, ~0U, name))
            checker_declare(checker, kind, name, rule);
    }
}

void vocabulary_declare_game(Checker *checker)
{
    const Node *header = checker->game_file->header;
    const Node *board = inherit_rule(checker, NODE_BOARD), *view = inherit_rule(checker, NODE_VIEW);
    copy_name(checker->game->name, header->name->text);
    if (!board) {
        checker_error(checker, header->name->span, "add a rule such as 'board 8 x 8'",
                      "this game has no board");
        return;
    }
    declare_rectangle(checker, board);
    declare_sides(checker, inherit_rule(checker, NODE_SIDES));
    declare_pieces(checker, inherit_rule(checker, NODE_PIECES));
    for (int i = 0; i < checker->rule_count; i++)
        vocabulary_declare_rule(checker, checker->rules[i]);
    for (const File *file = checker->game_file->parent; file; file = file->parent)
        NODE_EACH (rule, file->rules)
            declare_dropped(checker, rule);
    const Node *hand = inherit_rule(checker, NODE_HAND);
    if (hand && !checker->failures)
        hand_declare(checker, hand);
    if (board->body && !checker->failures)
        shape_board(checker, board->body);
    if (view && !checker->failures)
        declare_view(checker, view->left);
    game_compute_layout(checker->game);
}
