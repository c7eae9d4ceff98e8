/* Evaluates constants and sets. A set of squares holds only squares that are played on. */
#include "compiler/front/checker.h"
#include "runtime/notation/notation.h"

#include <ctype.h>
#include <stdlib.h>

const char *values_noun(Sort sort)
{
    return sort == SORT_PIECE ? "piece" : sort == SORT_DIRECTION ? "direction" : "square";
}

/* The square of the board's rectangle that a name such as `e4` denotes, or -1. */
static int square_of(const Game *game, const char *name)
{
    int file = name[0] - 'a';
    if (file < 0 || file >= game->files || !isdigit((unsigned char)name[1]) || name[1] == '0')
        return -1;
    char *end = NULL;
    long rank = strtol(name + 1, &end, 10) - 1;
    return *end || rank >= game->ranks ? -1 : (int)rank * game->files + file;
}

bool values_is_constant(Checker *checker, const Node *node)
{
    if (node->kind != NODE_NAME)
        return node->kind == NODE_NUMBER;
    const Symbol *symbol = checker_find(checker, SYMBOL_VALUES, node);
    return symbol ? symbol->kind & (SYMBOL_PIECE | SYMBOL_DIRECTION)
                  : square_of(checker->game, node->text) >= 0;
}

bool values_is_set(Checker *checker, const Node *node)
{
    if (node->kind != NODE_NAME)
        return node->kind >= NODE_UNION && node->kind <= NODE_FILES;
    const Symbol *symbol = checker_find(checker, SYMBOL_VALUES, node);
    return symbol && symbol->kind == SYMBOL_SET;
}

void values_suggest(const Checker *checker, Sort sort, Suggestion *suggestion)
{
    if (sort != SORT_SQUARE)
        checker_suggest(checker, sort == SORT_PIECE ? SYMBOL_PIECE : SYMBOL_DIRECTION, suggestion);
    for (int i = 0; i < checker->symbol_count; i++) {
        const Symbol *set = checker->symbols[i];
        if (set->kind == SYMBOL_SET && (!set->values.has_sort || set->values.sort == sort))
            suggestion_offer(suggestion, set->name);
    }
}

static Values single(Sort sort, int value)
{
    Values values = {.has_sort = true, .sort = sort};
    bits_add(&values.members, value);
    return values;
}

static Values values_of_square(Checker *checker, const Node *node, int square)
{
    if (square >= 0 && bits_has(&checker->game->squares, square))
        return single(SORT_SQUARE, square);
    checker_error(checker, node->span, NULL, "the board has no square '%s'", node->text);
    return (Values){0};
}

static Values values_of_name(Checker *checker, const Node *name)
{
    bool like_square =
        islower((unsigned char)name->text[0]) && isdigit((unsigned char)name->text[1]);
    if (like_square && !checker_find(checker, SYMBOL_VALUES, name))
        return values_of_square(checker, name, square_of(checker->game, name->text));
    Symbol *symbol = checker_expect(checker, SYMBOL_PIECE | SYMBOL_DIRECTION | SYMBOL_SET, name,
                                    "set or constant");
    if (symbol && symbol->kind != SYMBOL_SET) {
        Sort sort = symbol->kind == SYMBOL_PIECE ? SORT_PIECE : SORT_DIRECTION;
        return symbol->dropped ? (Values){.has_sort = true, .sort = sort}
                               : single(sort, symbol->index);
    }
    bool usable = symbol && !symbol->dropped && checker_require(checker, symbol, name->span);
    return usable ? symbol->values : (Values){0};
}

/* A rank or file, counted from 0. */
static int line_of(Checker *checker, const Node *node, bool is_rank)
{
    int count = is_rank ? checker->game->ranks : checker->game->files;
    int line = node->kind == NODE_FROM_LAST ? count - 1 - node->value
               : node->kind == NODE_NUMBER  ? node->value - 1
               : node->text[1]              ? -1
                                            : node->text[0] - 'a';
    if (line >= 0 && line < count)
        return line;
    if (is_rank)
        checker_error(checker, node->span, NULL, "the ranks go from 1 to %d", count);
    else
        checker_error(checker, node->span, NULL, "the files go from a to %c", 'a' + count - 1);
    return 0;
}

static Values values_of_lines(Checker *checker, const Node *node)
{
    bool is_rank = node->kind == NODE_RANKS;
    int first = line_of(checker, node->left, is_rank);
    int last = node->right ? line_of(checker, node->right, is_rank) : first;
    if (node->right && first > last)
        checker_error(checker, node->right->span, NULL,
                      "a range goes from the lower to the higher");

    Values values = {.has_sort = true, .sort = SORT_SQUARE};
    BITS_EACH (square, &checker->game->squares) {
        int line = is_rank ? square / checker->game->files : square % checker->game->files;
        if (line >= first && line <= last)
            bits_add(&values.members, square);
    }
    return values;
}

static Values combine(Checker *checker, NodeKind how, Values values, const Node *operand)
{
    Values other = values;
    if (values.has_sort)
        other.members = values_of_sort(checker, operand, values.sort);
    else
        other = values_of(checker, operand);
    for (int i = 0; i < BITS_WORDS; i++) {
        Word a = values.members.word[i], b = other.members.word[i];
        other.members.word[i] = how == NODE_UNION ? a | b : how == NODE_ONLY ? a & b : a & ~b;
    }
    return other;
}

static Values evaluate(Checker *checker, const Node *node)
{
    Values values = {0};
    switch (node->kind) {
    case NODE_NAME:
        return values_of_name(checker, node);
    case NODE_NUMBER:
        return values_of_square(checker, node, notation_square(checker->game, node->text));
    case NODE_RANKS:
    case NODE_FILES:
        return values_of_lines(checker, node);
    case NODE_UNION:
        NODE_EACH (item, node)
            values = combine(checker, NODE_UNION, values, item);
        return values;
    case NODE_ONLY:
    case NODE_EXCEPT:
        values = node->left ? values_of(checker, node->left)
                            : (Values){true, SORT_SQUARE, checker->game->squares};
        return combine(checker, node->kind, values, node->right);
    default:
        checker_error(checker, node->span, NULL, "expected a constant or a set");
        return values;
    }
}

Values values_of(Checker *checker, const Node *node)
{
    Values values = evaluate(checker, node);
    for (int i = 0; values.sort == SORT_SQUARE && i < BITS_WORDS; i++)
        values.members.word[i] &= checker->game->squares.word[i];
    return values;
}

Bits values_of_sort(Checker *checker, const Node *node, Sort sort)
{
    Values values = values_of(checker, node);
    if (!values.has_sort || values.sort == sort)
        return values.members;
    checker_error(checker, node->span, NULL, "expected a %s, but this is a %s%s%s",
                  values_noun(sort), values_is_set(checker, node) ? "set of " : "",
                  values_noun(values.sort), values_is_set(checker, node) ? "s" : "");
    return (Bits){0};
}

void values_record(Checker *checker, const Symbol *symbol)
{
    NamedSet set = {symbol->name, symbol->values.sort, symbol->values.members, false};
    for (int i = 0; i < checker->rule_count; i++)
        set.of_game |= checker->rules[i] == symbol->rule;
    if (symbol->values.has_sort)
        ARENA_PUSH(checker->arena, checker->domain->sets, checker->domain->set_count, set);
}

void values_check_set(Checker *checker, Symbol *symbol)
{
    const Node *body = symbol->rule->body;
    if (symbol->rule->kind == NODE_REGION)
        symbol->values = (Values){true, SORT_SQUARE, values_of_sort(checker, body, SORT_SQUARE)};
    else
        symbol->values = values_of(checker, body);
    values_record(checker, symbol);
}
