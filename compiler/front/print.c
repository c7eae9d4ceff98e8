/* The text is near to the language, but is not meant to be read back. A variable is shown with its
 * index, as in `from.1`, since names may repeat. */
#include "compiler/front/print.h"

#include "compiler/front/checker.h"
#include "runtime/notation/notation.h"
#include "runtime/terminal.h"

#include <stdarg.h>

typedef struct {
    const Program *program;
    const Game *game;
    FILE *out;
} Printer;

static const char *const OWNERS[] = {"", "own ", "enemy "};

static void print_formula(const Printer *printer, const Formula *formula);
static void print_number(const Printer *printer, const Number *number);

static void print_value(const Printer *printer, Sort sort, int value)
{
    Name square;
    if (sort == SORT_PIECE) {
        fputs(printer->game->pieces[value], printer->out);
    } else if (sort == SORT_DIRECTION) {
        fputs(printer->game->directions[value].name, printer->out);
    } else {
        notation_square_name(printer->game, value, square);
        fputs(square, printer->out);
    }
}

static void print_values(const Printer *printer, Sort sort, const Bits *values)
{
    fputc('{', printer->out);
    BITS_EACH (value, values) {
        fputs(value == bits_next(values, 0) ? "" : ", ", printer->out);
        print_value(printer, sort, value);
    }
    fputc('}', printer->out);
}

static void print_variable(const Printer *printer, const Variable *variable)
{
    fprintf(printer->out, "%s.%d", variable->name, variable->index);
}

static void print_term(const Printer *printer, const Term *term)
{
    if (term->kind == TERM_VARIABLE)
        print_variable(printer, term->variable);
    else if (term->kind == TERM_CONSTANT)
        print_value(printer, term->sort, term->value);
    else
        fputs("any", printer->out);
}

/* Like printf, with %s, %d, and %v, %t, %n or %f for a pointer to a Variable, Term, Number or
 * Formula. */
static void show(const Printer *printer, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    for (; *format; format++) {
        if (*format != '%')
            fputc(*format, printer->out);
        else if (*++format == 's')
            fputs(va_arg(arguments, const char *), printer->out);
        else if (*format == 'd')
            fprintf(printer->out, "%d", va_arg(arguments, int));
        else if (*format == 'v')
            print_variable(printer, va_arg(arguments, const Variable *));
        else if (*format == 't')
            print_term(printer, va_arg(arguments, const Term *));
        else if (*format == 'n')
            print_number(printer, va_arg(arguments, const Number *));
        else
            print_formula(printer, va_arg(arguments, const Formula *));
    }
    va_end(arguments);
}

static void print_variables(const Printer *printer, const Variable *const *variables, int count)
{
    for (int i = 0; i < count; i++)
        show(printer, "%s%s %v", i ? ", " : "", values_noun(variables[i]->sort), variables[i]);
}

static void print_counter(const Printer *printer, int index, Owner owner)
{
    const Counter *counter = &printer->game->counters[index];
    show(printer, "%s%s", counter->per_side ? OWNERS[owner] : "", counter->name);
}

static void print_call(const Printer *printer, const char *name, const Term *arguments, int count)
{
    show(printer, "%s(", name);
    for (int i = 0; i < count; i++)
        show(printer, "%s%t", i ? ", " : "", &arguments[i]);
    show(printer, ")");
}

static void print_number(const Printer *printer, const Number *number)
{
    if (number->kind == NUMBER_CONSTANT)
        show(printer, "%d", number->value);
    else if (number->kind == NUMBER_COUNTER)
        print_counter(printer, number->value, number->owner);
    else if (number->kind == NUMBER_COUNT)
        show(printer, "count(%v: %f)", number->selection.variable, number->selection.condition);
    else if (number->kind == NUMBER_WORTH)
        show(printer, "worth(%t)", &number->piece);
    else if (number->kind == NUMBER_FILE || number->kind == NUMBER_RANK)
        print_call(printer, number->kind == NUMBER_FILE ? "file" : "rank", number->arguments, 1);
    else if (number->kind == NUMBER_CALL)
        print_call(printer, number->query->name, number->arguments, number->count);
    else if (number->kind == NUMBER_ABS)
        show(printer, "abs(%n)", number->left);
    else if (number->kind > NUMBER_ABS)
        show(printer, "%s(%n, %n)",
             number->kind == NUMBER_MIN   ? "min"
             : number->kind == NUMBER_MAX ? "max"
                                          : "steps",
             number->left, number->right);
    else
        show(printer, "(%n %s %n)", number->left, number->kind == NUMBER_ADD ? "+" : "-",
             number->right);
}

static void print_formula(const Printer *printer, const Formula *formula)
{
    const Game *game = printer->game;
    switch (formula->kind) {
    case FORMULA_TRUE:
        show(printer, "true");
        break;
    case FORMULA_AND:
    case FORMULA_OR:
        for (int i = 0; i < formula->count; i++)
            show(printer, "%s%f",
                 !i                             ? "("
                 : formula->kind == FORMULA_AND ? ", "
                                                : " or ",
                 formula->parts[i]);
        show(printer, ")");
        break;
    case FORMULA_NOT:
    case FORMULA_OPPONENT:
        show(printer, "%s %f", formula->kind == FORMULA_NOT ? "not" : "opponent", formula->body);
        break;
    case FORMULA_EXISTS:
        show(printer, "exists[");
        print_variables(printer, formula->variables, formula->count);
        show(printer, "] %f", formula->body);
        break;
    case FORMULA_AT:
        show(printer, "%s%t at %t", OWNERS[formula->owner], &formula->piece, &formula->a);
        break;
    case FORMULA_IN:
        show(printer, "%t in ", &formula->a);
        print_values(printer, formula->a.sort, &formula->values);
        break;
    case FORMULA_EQUAL:
        show(printer, "%t = %t", &formula->a, &formula->b);
        break;
    case FORMULA_STEP:
        show(printer, "%t -%t-> %t", &formula->a, &formula->direction, &formula->b);
        break;
    case FORMULA_RAY:
        show(printer, "%t -%t->> %t through [%v: %f]", &formula->a, &formula->direction,
             &formula->b, formula->through.variable, formula->through.condition);
        break;
    case FORMULA_PATH:
        show(printer, "%t ~", &formula->a);
        print_values(printer, SORT_DIRECTION, &formula->values);
        show(printer, "~> %t through [%v: %f]", &formula->b, formula->through.variable,
             formula->through.condition);
        break;
    case FORMULA_FLAG:
        show(printer, "%s(%t)", game->flags[formula->index], &formula->a);
        break;
    case FORMULA_CALL:
        print_call(printer, formula->query->name, formula->arguments, formula->count);
        break;
    case FORMULA_LESS:
    case FORMULA_SAME:
        show(printer, "%n %s %n", formula->left, formula->kind == FORMULA_LESS ? "<" : "=",
             formula->right);
        break;
    case FORMULA_CAN:
        show(printer, "can %s", formula->index < 0 ? "any" : game->actions[formula->index].name);
        break;
    case FORMULA_LAST:
        show(printer, "last ");
        print_call(printer, game->actions[formula->index].name, formula->arguments, formula->count);
        break;
    case FORMULA_PLAYING:
        show(printer, "playing %s", game->sides[formula->index]);
        break;
    }
}

static void print_query(const Printer *printer, const char *keyword, const Query *query)
{
    if (!query)
        return;
    show(printer, "%s %s(", keyword, query->name);
    print_variables(printer, query->parameters, query->parameter_count);
    if (query->number)
        show(printer, ") = %n\n", query->number);
    else
        show(printer, ")\n    when %f\n", query->body);
}

static void print_effect(const Printer *printer, const Effect *effect)
{
    show(printer, "    then ");
    if (effect->kind == EFFECT_MOVE) {
        show(printer, "move %t -> %t where %f\n", &effect->from, &effect->to, effect->condition);
        return;
    }
    if (effect->kind == EFFECT_SET) {
        show(printer, "set ");
        print_counter(printer, effect->index, effect->owner);
        show(printer, " = %n where %f\n", effect->number, effect->condition);
        return;
    }
    if (effect->kind == EFFECT_PUT)
        show(printer, "put %s%t at", OWNERS[effect->owner], &effect->piece);
    else if (effect->kind == EFFECT_REMOVE)
        show(printer, "remove");
    else
        show(printer, "%s %s at", effect->kind == EFFECT_FLAG ? "flag" : "unflag",
             printer->game->flags[effect->index]);
    show(printer, " %v where %f\n", effect->squares.variable, effect->squares.condition);
}

static void print_clause(const Printer *printer, const Action *action, const Clause *clause)
{
    show(printer, "    when %f\n", clause->when);
    if (clause->gathering == GATHER_WHERE)
        show(printer, "    gathering %v where %f\n", clause->members.variable,
             clause->members.condition);
    if (clause->gathering == GATHER_CHAIN)
        show(printer, "    chain %v -> %v gathering %v%s\n", clause->slots[clause->chain.from],
             clause->slots[clause->chain.to], clause->slots[action->set_slot],
             clause->chain.may_stop ? " may stop" : "");
    for (int i = 0; i < clause->effect_count; i++)
        print_effect(printer, &clause->effects[i]);
    if (clause->leaving->kind != FORMULA_TRUE)
        show(printer, "    leaving %f\n", clause->leaving);
}

static void print_action(const Printer *printer, const Action *action, bool is_note)
{
    show(printer, "%s %s(", is_note ? "note" : "action", action->signature->name);
    print_variables(printer, action->clauses->slots, action->signature->slot_count);
    show(printer, is_note ? ")\n" : ") in tier %d%s\n", action->tier,
         action->longest ? ", longest" : "");
    for (int i = 0; i < action->clause_count; i++)
        print_clause(printer, action, &action->clauses[i]);
}

static void print_game(const Printer *printer, const Game *game)
{
    show(printer, "game %s\nboard %d x %d, with %d squares\nsides %s, %s\nview %s\n", game->name,
         game->files, game->ranks, bits_count(&game->squares), game->sides[0], game->sides[1],
         vocabulary_transforms[game->view]);
    for (int i = PIECE_NONE + 1; i < game->piece_count; i++)
        show(printer, "piece %s worth %d\n", game->pieces[i], game->worth[i]);
    for (int i = 0; i < game->direction_count; i++)
        show(printer, "direction %s(%d, %d)\n", game->directions[i].name, game->directions[i].files,
             game->directions[i].ranks);
    for (int i = 0; i < game->counter_count; i++)
        show(printer, "counter %s%s\n", game->counters[i].name,
             game->counters[i].per_side ? " each" : "");
    show(printer, "start \"%s\"\n", game->start);
}

static void print_domain(const Printer *printer, const Domain *domain)
{
    const Game *game = &domain->game;
    for (int i = 0; i < domain->number_count; i++)
        print_query(printer, "number", domain->numbers[i]);
    for (int i = 0; i < domain->query_count; i++)
        print_query(printer, "query", domain->queries[i]);
    for (int i = 0; i < game->flag_count; i++)
        print_query(printer, domain->flags[i].fleeting ? "fleeting flag" : "flag",
                    domain->flags[i].stands);
    for (int i = 0; i < game->note_count; i++)
        print_action(printer, &domain->notes[i], true);
    for (int i = 0; i < game->action_count; i++)
        print_action(printer, &domain->actions[i], false);
    for (int i = 0; i < game->goal_count; i++)
        if (game->gains[i])
            show(printer, "goal %s worth %d\n", game->goals[i], game->gains[i]);
        else
            print_query(printer, "goal", domain->goals[i]);
    print_query(printer, "rule", domain->end);
    print_query(printer, "rule", domain->draw);
    for (int i = 0; i < game->validity_rule_count; i++)
        print_query(printer, "rule", domain->validity_rules[i]);
    for (int i = 0; i < domain->symmetry_count; i++)
        print_query(printer, "symmetry", domain->symmetries[i].when);
}

static void print_pattern(const Printer *printer, const Signature *signature, const Step *step)
{
    const char *comma = "";
    show(printer, "%s(", signature->name);
    for (int i = 0; i < signature->slot_count; i++) {
        const SlotPattern *slot = &step->slots[i];
        if (!slot->variable && !slot->restricted)
            continue;
        show(printer, "%s%s: ", comma, signature->slots[i].name);
        if (slot->variable)
            show(printer, "%v%s", slot->variable, slot->restricted ? " in " : "");
        if (slot->restricted)
            print_values(printer, signature->slots[i].sort, &slot->values);
        comma = ", ";
    }
    show(printer, ")");
}

static void print_holds(const Printer *printer, const Step *step)
{
    const Query *query = printer->program->conditions[step->index];
    show(printer, "%s(", query->name);
    for (int i = 0; i < query->parameter_count; i++)
        show(printer, "%s%v", i ? ", " : "", step->arguments[i]);
    show(printer, ")");
}

static void print_step(const Printer *printer, const Concept *concept, const Step *step)
{
    const Game *game = printer->game;
    show(printer, "    %s ", step_keyword(step->kind));
    if (step->kind == STEP_HOLDS)
        print_holds(printer, step);
    else if (step->kind == STEP_CONCEPT)
        show(printer, "%s%s", step->negated ? "not " : "", step->concept->name);
    else if (step->kind == STEP_GOAL)
        show(printer, "%s", concept->goals[step->index].name);
    else if (step->index < 0)
        show(printer, "any");
    else
        print_pattern(printer,
                      (step->kind == STEP_NOTE ? game->notes : game->actions) + step->index, step);
    if (step->unless >= 0)
        show(printer, " unless %s", concept->goals[step->unless].name);
    show(printer, "\n");
}

static void print_reachability(const Printer *printer, const Concept *concept)
{
    const ReachabilityGame *reachability = concept->reachability;
    show(printer, "    %s %s", concept->wins ? "forces" : "suffers",
         reachability->aim ? reachability->aim->name : printer->game->goals[reachability->goal]);
    if (concept->plies != PLIES_ANY)
        show(printer, " within %d", (concept->plies + 1) / 2);
    show(printer, reachability->by ? " by\n" : "\n");
    if (reachability->by)
        print_step(printer, concept, reachability->by->steps);
}

static void print_concept(const Printer *printer, const Concept *concept)
{
    show(printer, "concept %s\n", concept->name);
    if (concept->reachability)
        print_reachability(printer, concept);
    for (int i = 0; i < concept->goal_count; i++)
        show(printer, "%s%s%s", i ? ", " : "    goals ", concept->goals[i].name,
             i + 1 < concept->goal_count ? "" : "\n");
    for (int i = 0; i < concept->line_count; i++) {
        const Line *line = &concept->lines[i];
        show(printer, i ? "or\n" : "");
        for (int v = 0; v < line->variable_count; v++)
            if (line->global[v])
                show(printer, "    global %v\n", line->variables[v]);
        for (int s = 0; s < line->step_count; s++)
            print_step(printer, concept, &line->steps[s]);
    }
}

void print_program(const Program *program, FILE *out)
{
    Printer printer = {program, &program->domain->game, out};
    print_game(&printer, printer.game);
    print_domain(&printer, program->domain);
    for (int i = 0; i < program->condition_count; i++)
        print_query(&printer, "query", program->conditions[i]);
    for (int i = 0; i < program->concept_count; i++)
        print_concept(&printer, program->concepts[i]);
}

void print_syntax(const Program *program, FILE *out)
{
    for (int i = 0; i < program->source_count; i++) {
        Arena arena = {0};
        terminal_print_line(out, "# %s", program->sources[i]->path);
        ast_dump(ast_parse(&arena, program->sources[i], &(Host){0}), out);
        arena_free(&arena);
    }
}
