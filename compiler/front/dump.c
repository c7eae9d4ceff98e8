/* The dump resembles the language but cannot be parsed; ast_format.h prints real rule text. A
 * variable is shown with its index, as in `from.1`, since names may repeat. */
#include "compiler/front/dump.h"

#include "compiler/front/checker.h"
#include "runtime/notation/notation.h"
#include "runtime/terminal.h"

#include <stdarg.h>

typedef struct {
    const Program *program;
    const Game *game;
    FILE *out;
} Dumper;

static const char *const OWNERS[] = {"", "own ", "enemy "};

static void print_formula(const Dumper *dumper, const Formula *formula);
static void print_number(const Dumper *dumper, const Number *number);
static void print_term(const Dumper *dumper, const Term *term);

/* Like printf, with %s, %d, and %v, %t, %n or %f for a pointer to a Variable, Term, Number or
 * Formula. */
static void show(const Dumper *dumper, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    for (; *format; format++) {
        if (*format != '%')
            fputc(*format, dumper->out);
        else if (*++format == 's')
            fputs(va_arg(arguments, const char *), dumper->out);
        else if (*format == 'd')
            fprintf(dumper->out, "%d", va_arg(arguments, int));
        else if (*format == 'v')
            print_term(dumper,
                       &(Term){TERM_VARIABLE, .variable = va_arg(arguments, const Variable *)});
        else if (*format == 't')
            print_term(dumper, va_arg(arguments, const Term *));
        else if (*format == 'n')
            print_number(dumper, va_arg(arguments, const Number *));
        else
            print_formula(dumper, va_arg(arguments, const Formula *));
    }
    va_end(arguments);
}

static void print_term(const Dumper *dumper, const Term *term)
{
    Name buffer;
    if (term->kind == TERM_VARIABLE)
        show(dumper, "%s.%d", term->variable->name, term->variable->index);
    else if (term->kind == TERM_CONSTANT)
        show(dumper, "%s", notation_name_in_rules(dumper->game, term->sort, term->value, buffer));
    else
        show(dumper, "any");
}

static void print_values(const Dumper *dumper, Sort sort, const Bits *values)
{
    show(dumper, "{");
    BITS_EACH (value, values)
        show(dumper, "%s%t", value == bits_next(values, 0) ? "" : ", ",
             &(Term){TERM_CONSTANT, sort, .value = value});
    show(dumper, "}");
}

static void print_variables(const Dumper *dumper, const Variable *const *variables, int count)
{
    for (int i = 0; i < count; i++)
        show(dumper, "%s%s %v", i ? ", " : "", values_noun(variables[i]->sort), variables[i]);
}

static void print_counter(const Dumper *dumper, int index, Owner owner)
{
    const Counter *counter = &dumper->game->counters[index];
    show(dumper, "%s%s", counter->per_side ? OWNERS[owner] : "", counter->name);
}

static void print_call(const Dumper *dumper, const char *name, const Term *arguments, int count)
{
    show(dumper, "%s(", name);
    for (int i = 0; i < count; i++)
        show(dumper, "%s%t", i ? ", " : "", &arguments[i]);
    show(dumper, ")");
}

static void print_number(const Dumper *dumper, const Number *number)
{
    if (number->kind == NUMBER_CONSTANT)
        show(dumper, "%d", number->value);
    else if (number->kind == NUMBER_COUNTER)
        print_counter(dumper, number->value, number->owner);
    else if (number->kind == NUMBER_COUNT)
        show(dumper, "count(%v: %f)", number->selection.variable, number->selection.condition);
    else if (number->kind == NUMBER_SUM)
        show(dumper, "sum(%v: %f, %n)", number->selection.variable, number->selection.condition,
             number->left);
    else if (number->kind == NUMBER_WORTH)
        show(dumper, "worth(%t)", &number->piece);
    else if (number->kind == NUMBER_FILE || number->kind == NUMBER_RANK)
        print_call(dumper, number->kind == NUMBER_FILE ? "file" : "rank", number->arguments, 1);
    else if (number->kind == NUMBER_CALL)
        print_call(dumper, number->query->name, number->arguments, number->count);
    else if (number->kind == NUMBER_ABS)
        show(dumper, "abs(%n)", number->left);
    else if (number->kind > NUMBER_ABS)
        show(dumper, "%s(%n, %n)",
             number->kind == NUMBER_MIN   ? "min"
             : number->kind == NUMBER_MAX ? "max"
                                          : "steps",
             number->left, number->right);
    else
        show(dumper, "(%n %s %n)", number->left, number->kind == NUMBER_ADD ? "+" : "-",
             number->right);
}

static void print_formula(const Dumper *dumper, const Formula *formula)
{
    const Game *game = dumper->game;
    switch (formula->kind) {
    case FORMULA_TRUE:
        show(dumper, "true");
        break;
    case FORMULA_AND:
    case FORMULA_OR:
        for (int i = 0; i < formula->count; i++)
            show(dumper, "%s%f",
                 !i                             ? "("
                 : formula->kind == FORMULA_AND ? ", "
                                                : " or ",
                 formula->parts[i]);
        show(dumper, ")");
        break;
    case FORMULA_NOT:
    case FORMULA_OPPONENT:
        show(dumper, "%s %f", formula->kind == FORMULA_NOT ? "not" : "opponent", formula->body);
        break;
    case FORMULA_EXISTS:
        show(dumper, "exists[");
        print_variables(dumper, formula->variables, formula->count);
        show(dumper, "] %f", formula->body);
        break;
    case FORMULA_AT:
        show(dumper, "%s%t at %t", OWNERS[formula->owner], &formula->piece, &formula->a);
        break;
    case FORMULA_IN:
        show(dumper, "%t in ", &formula->a);
        print_values(dumper, formula->a.sort, &formula->values);
        break;
    case FORMULA_EQUAL:
        show(dumper, "%t = %t", &formula->a, &formula->b);
        break;
    case FORMULA_STEP:
        show(dumper, "%t -%t-> %t", &formula->a, &formula->direction, &formula->b);
        break;
    case FORMULA_RAY:
        show(dumper, "%t -%t->> %t through [%v: %f]", &formula->a, &formula->direction, &formula->b,
             formula->through.variable, formula->through.condition);
        break;
    case FORMULA_PATH:
        show(dumper, "%t ~", &formula->a);
        print_values(dumper, SORT_DIRECTION, &formula->values);
        show(dumper, "~> %t through [%v: %f]", &formula->b, formula->through.variable,
             formula->through.condition);
        break;
    case FORMULA_FLAG:
        show(dumper, "%s(%t)", game->flags[formula->index], &formula->a);
        break;
    case FORMULA_CALL:
        print_call(dumper, formula->query->name, formula->arguments, formula->count);
        break;
    case FORMULA_LESS:
    case FORMULA_SAME:
        show(dumper, "%n %s %n", formula->left, formula->kind == FORMULA_LESS ? "<" : "=",
             formula->right);
        break;
    case FORMULA_CAN:
        show(dumper, "can %s", formula->index < 0 ? "any" : game->actions[formula->index].name);
        if (formula->query)
            show(dumper, " reaching %s", formula->query->name);
        break;
    case FORMULA_LAST:
        show(dumper, "last ");
        print_call(dumper, game->actions[formula->index].name, formula->arguments, formula->count);
        break;
    case FORMULA_PLAYING:
        show(dumper, "playing %s", game->sides[formula->index]);
        break;
    }
}

static void print_query(const Dumper *dumper, const char *keyword, const Query *query)
{
    if (!query)
        return;
    show(dumper, "%s %s(", keyword, query->name);
    print_variables(dumper, query->parameters, query->parameter_count);
    if (query->number)
        show(dumper, ") = %n\n", query->number);
    else
        show(dumper, ")\n    when %f\n", query->body);
}

static void print_effect(const Dumper *dumper, const Effect *effect)
{
    show(dumper, effect->afterwards ? "    afterwards " : "    then ");
    if (effect->kind == EFFECT_MOVE) {
        show(dumper, "move %t -> %t where %f\n", &effect->from, &effect->to, effect->condition);
        return;
    }
    if (effect->kind == EFFECT_SET || effect->kind == EFFECT_ADD) {
        show(dumper, "set ");
        print_counter(dumper, effect->index, effect->owner);
        show(dumper, " %s %n where %f\n", effect->kind == EFFECT_ADD ? "+=" : "=", effect->number,
             effect->condition);
        return;
    }
    if (effect->kind == EFFECT_PUT)
        show(dumper, "put %s%t at", OWNERS[effect->owner], &effect->piece);
    else if (effect->kind == EFFECT_REMOVE)
        show(dumper, "remove");
    else
        show(dumper, "%s %s at", effect->kind == EFFECT_FLAG ? "flag" : "unflag",
             dumper->game->flags[effect->index]);
    show(dumper, " %v where %f\n", effect->squares.variable, effect->squares.condition);
}

static void print_clause(const Dumper *dumper, const Action *action, const Clause *clause)
{
    show(dumper, "    when %f\n", clause->when);
    if (clause->gathering == GATHER_WHERE)
        show(dumper, "    gathering %v where %f\n", clause->members.variable,
             clause->members.condition);
    if (clause->gathering == GATHER_CHAIN)
        show(dumper, "    chain %v -> %v gathering %v%s%s\n", clause->slots[clause->chain.from],
             clause->slots[clause->chain.to], clause->slots[action->set_slot],
             clause->chain.may_stop ? " may stop" : "", clause->chain.merged ? " merged" : "");
    for (int i = 0; i < clause->effect_count; i++)
        print_effect(dumper, &clause->effects[i]);
    if (clause->leaving->kind != FORMULA_TRUE)
        show(dumper, "    leaving %f\n", clause->leaving);
}

static void print_action(const Dumper *dumper, const Action *action, bool is_note)
{
    show(dumper, "%s %s(", is_note ? "note" : "action", action->signature->name);
    print_variables(dumper, action->clauses->slots, action->signature->slot_count);
    show(dumper, is_note ? ")\n" : ") in tier %d%s\n", action->tier,
         action->longest ? ", longest" : "");
    for (int i = 0; i < action->clause_count; i++)
        print_clause(dumper, action, &action->clauses[i]);
}

static void print_game(const Dumper *dumper, const Game *game)
{
    show(dumper, "game %s\nboard %d x %d, with %d squares\nsides %s, %s\nview %s\n", game->name,
         game->files, game->ranks, bits_count(&game->squares), game->sides[0], game->sides[1],
         vocabulary_transforms[game->view]);
    for (int i = PIECE_NONE + 1; i < game->piece_count; i++)
        show(dumper, "piece %s worth %d\n", game->pieces[i], game->worth[i]);
    for (int i = 0; i < game->direction_count; i++)
        show(dumper, "direction %s(%d, %d)\n", game->directions[i].name, game->directions[i].files,
             game->directions[i].ranks);
    for (int i = 0; i < game->counter_count; i++)
        show(dumper, "counter %s%s\n", game->counters[i].name,
             game->counters[i].per_side ? " each" : "");
    show(dumper, "start \"%s\"\n", game->start);
}

static void print_domain(const Dumper *dumper, const Domain *domain)
{
    const Game *game = &domain->game;
    for (int i = 0; i < domain->number_count; i++)
        print_query(dumper, "number", domain->numbers[i]);
    for (int i = 0; i < domain->query_count; i++)
        print_query(dumper, "query", domain->queries[i]);
    for (int i = 0; i < game->flag_count; i++)
        print_query(dumper, domain->flags[i].for_one_move ? "fleeting flag" : "flag",
                    domain->flags[i].kept_while);
    for (int i = 0; i < game->note_count; i++)
        print_action(dumper, &domain->notes[i], true);
    for (int i = 0; i < game->action_count; i++)
        print_action(dumper, &domain->actions[i], false);
    for (int i = 0; i < game->goal_count; i++)
        if (game->gains[i])
            show(dumper, "goal %s worth %d\n", game->goals[i], game->gains[i]);
        else
            print_query(dumper, "goal", domain->goals[i]);
    print_query(dumper, "rule", domain->end);
    print_query(dumper, "rule", domain->draw);
    for (int i = 0; i < game->validity_rule_count; i++)
        print_query(dumper, "rule", domain->validity_rules[i]);
    for (int i = 0; i < domain->symmetry_count; i++)
        print_query(dumper, "symmetry", domain->symmetries[i].when);
}

static void print_pattern(const Dumper *dumper, const Signature *signature,
                          const SlotPattern *slots)
{
    const char *comma = "";
    show(dumper, "%s(", signature->name);
    for (int i = 0; i < signature->slot_count; i++) {
        const SlotPattern *slot = &slots[i];
        if (!slot->variable && !slot->restricted)
            continue;
        show(dumper, "%s%s: ", comma, signature->slots[i].name);
        if (slot->variable)
            show(dumper, "%v%s", slot->variable, slot->restricted ? " in " : "");
        if (slot->restricted)
            print_values(dumper, signature->slots[i].sort, &slot->values);
        comma = ", ";
    }
    show(dumper, ")");
}

static void print_holds(const Dumper *dumper, const Step *step)
{
    const Query *query = dumper->program->conditions[step->index];
    show(dumper, "%s(", query->name);
    for (int i = 0; i < query->parameter_count; i++)
        show(dumper, "%s%v", i ? ", " : "", step->arguments[i]);
    show(dumper, ")");
}

/* `any(slots)` is printed as the patterns of the actions that it allows. */
static void print_patterns(const Dumper *dumper, const Step *step)
{
    const Game *game = dumper->game;
    if (step->index >= 0)
        print_pattern(dumper, (step->kind == STEP_NOTE ? game->notes : game->actions) + step->index,
                      step->slots);
    else if (!step->action_slots)
        show(dumper, "any");
    for (int i = 0, count = 0; step->action_slots && i < game->action_count; i++)
        if (step->action_slots[i]) {
            show(dumper, count++ ? " or " : "");
            print_pattern(dumper, &game->actions[i], step->action_slots[i]);
        }
}

static void print_operand(const Dumper *dumper, const Concept *concept, const Step *step)
{
    if (step->kind == STEP_HOLDS || (step->kind == STEP_LATER && step->index >= 0))
        print_holds(dumper, step);
    else if (step->kind == STEP_CONCEPT)
        show(dumper, "%s", step->concept->name);
    else if (step->kind == STEP_GOAL)
        show(dumper, "%s", concept->goals[step->index].name);
    else if (step->kind == STEP_BACK)
        show(dumper, "%d", step->plies);
    else if (step->kind == STEP_POSED || step->kind == STEP_ENDED)
        show(dumper, step->kind == STEP_POSED ? "posed" : "ended");
    else if (step->kind == STEP_GAIN)
        show(dumper, "gain(%d) in %d..%d", step->plies, step->least, step->most);
    else
        print_patterns(dumper, step);
}

static void print_step(const Dumper *dumper, const Concept *concept, const Step *step)
{
    show(dumper, "    %s %s", step_keyword(step->kind), step->negated ? "not " : "");
    print_operand(dumper, concept, step);
    if (step->unless >= 0)
        show(dumper, " unless %s", concept->goals[step->unless].name);
    show(dumper, "\n");
}

static void print_reachability(const Dumper *dumper, const Concept *concept)
{
    const ReachabilityGame *reachability = concept->reachability;
    show(dumper, "    %s %s", concept->wins ? "forces" : "suffers",
         reachability->goal_concept ? reachability->goal_concept->name
                                    : dumper->game->goals[reachability->goal]);
    if (concept->plies != PLIES_ANY)
        show(dumper, " within %d", (concept->plies + 1) / 2);
    show(dumper, reachability->by ? " by\n" : "\n");
    if (reachability->by)
        print_step(dumper, concept, reachability->by->steps);
}

static void print_concept(const Dumper *dumper, const Concept *concept)
{
    show(dumper, "concept %s\n", concept->name);
    if (concept->reachability)
        print_reachability(dumper, concept);
    for (int i = 0; i < concept->goal_count; i++)
        show(dumper, "%s%s%s", i ? ", " : "    goals ", concept->goals[i].name,
             i + 1 < concept->goal_count ? "" : "\n");
    for (int i = 0; i < concept->line_count; i++) {
        const Line *line = &concept->lines[i];
        show(dumper, i ? "or\n" : "");
        for (int v = 0; v < line->variable_count; v++)
            if (line->global[v])
                show(dumper, "    global %v\n", line->variables[v]);
        for (int s = 0; s < line->step_count; s++)
            print_step(dumper, concept, &line->steps[s]);
    }
}

void dump_program(const Program *program, FILE *out)
{
    Dumper dumper = {program, &program->domain->game, out};
    print_game(&dumper, dumper.game);
    print_domain(&dumper, program->domain);
    for (int i = 0; i < program->condition_count; i++)
        print_query(&dumper, "query", program->conditions[i]);
    for (int i = 0; i < program->concept_count; i++)
        print_concept(&dumper, program->concepts[i]);
}

void dump_syntax(const Program *program, FILE *out)
{
    for (int i = 0; i < program->source_count; i++) {
        Arena arena = {0};
        terminal_print_line(out, "# %s", program->sources[i]->path);
        ast_dump(ast_parse(&arena, program->sources[i], &(Host){0}), out);
        arena_free(&arena);
    }
}
