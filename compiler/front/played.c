/* The conditions on a PlayedLine: `posed`, `ended` and comparisons of `gain`. None of these words
 * is reserved, so each has this meaning only where the program gives it no other. */
#include "compiler/front/line.h"

#include <limits.h>
#include <string.h>

static const Node *without_not(const Node *condition)
{
    return condition->kind == NODE_NOT ? condition->body : condition;
}

/* The name `gain`, if the condition compares it or a call of it with something; or NULL. */
static const Node *compared_gain(const Node *condition)
{
    if (condition->kind != NODE_COMPARE)
        return NULL;
    const Node *name = condition->left->kind == NODE_CALL ? condition->left->name : condition->left;
    return name->kind == NODE_NAME && !strcmp(name->text, "gain") ? name : NULL;
}

static bool whole_number(const Node *node, int *value)
{
    bool negative = node->kind == NODE_SUBTRACT && !node->left;
    const Node *number = negative ? node->right : node;
    *value = negative ? -number->value : number->value;
    return number->kind == NODE_NUMBER;
}

static bool is_gain_step(const Node *step)
{
    int value;
    return step->kind == NODE_HOLDS && compared_gain(without_not(step->body)) &&
           whole_number(without_not(step->body)->right, &value);
}

/* Is `gain` defined by the program, or a variable of the line? */
static bool gain_is_taken(Checker *checker, const Node *steps, const Node *name)
{
    NODE_EACH (step, steps)
        if (!is_gain_step(step) && ast_mentions(step, name->text))
            return true;
    return checker_find(checker, SYMBOL_VALUES | SYMBOL_QUERY, name);
}

static int check_plies(Checker *checker, const Node *gain)
{
    if (gain->kind != NODE_CALL)
        return SINCE_POSED;
    if (gain->count == 1 && gain->items[0]->kind == NODE_NUMBER)
        return gain->items[0]->value;
    checker_error(checker, gain->span, NULL, "expected gain(PLIES), with a whole number of plies");
    return 0;
}

/* `a != b` is `a < b or a > b`, and not the negation of `a = b`, since it is false where the line
 * has too few plies. It is stored as the range from b + 1 to b - 1: see step_allows_gain. */
static void set_range(Step *step, const char *sign, int value)
{
    bool strict = sign[0] != '=' && sign[1] != '=';
    step->least = sign[0] == '<' ? INT_MIN : value + (strict || sign[0] == '!');
    step->most = sign[0] == '>' ? INT_MAX : value - (strict || sign[0] == '!');
}

static bool check_gain(Checker *checker, const Node *steps, const Node *comparison, Step *step)
{
    const Node *name = compared_gain(comparison);
    int value;
    if (!name || !whole_number(comparison->right, &value) || gain_is_taken(checker, steps, name))
        return false;
    step->kind = STEP_GAIN;
    step->plies = check_plies(checker, comparison->left);
    set_range(step, comparison->text, value);
    return true;
}

static bool check_word(Checker *checker, const Node *name, Step *step)
{
    bool posed = name->kind == NODE_NAME && !strcmp(name->text, "posed");
    bool ended = name->kind == NODE_NAME && !strcmp(name->text, "ended");
    if (!(posed || ended) || checker_find(checker, SYMBOL_CONDITIONS, name))
        return false;
    step->kind = posed ? STEP_POSED : STEP_ENDED;
    return true;
}

bool played_check_holds(Checker *checker, const Node *steps, const Node *condition, Step *step)
{
    const Node *inner = without_not(condition);
    if (!check_word(checker, inner, step) && !check_gain(checker, steps, inner, step))
        return false;
    step->negated = inner != condition;
    return true;
}

bool played_report_misplaced(Checker *checker, const Node *name, bool as_number)
{
    bool is_word = as_number ? !strcmp(name->text, "gain")
                             : !strcmp(name->text, "posed") || !strcmp(name->text, "ended");
    if (!is_word || checker_find(checker, SYMBOL_VALUES | SYMBOL_CONDITIONS, name))
        return false;
    checker_error(checker, name->span,
                  as_number ? "compare it with a whole number, as in 'holds gain >= 2'" : NULL,
                  "'%s' must stand alone in a 'holds' step of a concept", name->text);
    return true;
}
