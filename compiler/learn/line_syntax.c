/* Writes a learned concept in the rule language. An unconstrained slot is left out, and each
 * variable is named after the game's own pieces, actions and slots. */
#include "compiler/learn/recursion.h"

#include "compiler/front/ast_build.h"
#include "compiler/front/ast_format.h"

#include <string.h>

/* Whether the condition can hold only when the slot has this value. */
static bool fixes_slot(const Formula *formula, const Variable *slot, int value)
{
    switch (formula->kind) {
    case FORMULA_AND:
        for (int i = 0; i < formula->count; i++)
            if (fixes_slot(formula->parts[i], slot, value))
                return true;
        return false;
    case FORMULA_EXISTS:
        return fixes_slot(formula->body, slot, value);
    case FORMULA_EQUAL:
        return formula->a.variable == slot && formula->b.kind == TERM_CONSTANT &&
               formula->b.value == value;
    default:
        return false;
    }
}

bool line_shows_constant(const Domain *domain, const LinePattern *pattern, int column)
{
    const PatternColumn *cell = &pattern->columns[column];
    if (cell->constant == UNCONSTRAINED)
        return false;
    const PatternStep *step = &pattern->steps[cell->step];
    const Action *action =
        &(step->kind == STEP_NOTE ? domain->notes : domain->actions)[step->index];
    for (int i = 0; i < action->clause_count; i++) {
        const Clause *clause = &action->clauses[i];
        if (!fixes_slot(clause->when, clause->slots[cell->slot], cell->constant))
            return true;
    }
    return false;
}

const char *line_slot_name(const LinePattern *pattern, int column)
{
    const PatternColumn *cell = &pattern->columns[column];
    return pattern->steps[cell->step].signature->slots[cell->slot].name;
}

static bool is_under_forall(const LinePattern *pattern, int column)
{
    for (int i = 0; i <= pattern->columns[column].step; i++)
        if (pattern->steps[i].kind == STEP_FORALL)
            return true;
    return false;
}

/* A variable is a constraint only if it links two columns, or the branches of a `forall`. */
static bool needs_variable(const LinePattern *pattern, int leader)
{
    if (pattern->columns[leader].constant != UNCONSTRAINED)
        return false;
    for (int i = 0; i < pattern->column_count; i++)
        if (i != leader && line_pattern_leader(pattern, i) == leader)
            return true;
    return pattern->columns[leader].global && is_under_forall(pattern, leader);
}

/* How many columns of its sort come before this one in its step. */
static int rank_in_step(const LinePattern *pattern, int column)
{
    int rank = 0;
    for (int i = column - pattern->columns[column].slot; i < column; i++)
        rank += pattern->columns[i].sort == pattern->columns[column].sort;
    return rank;
}

/* The piece that probably stands on a column's square, or PIECE_NONE: a step's nth square goes with
 * its nth piece. The guess affects only the name of a variable. */
static int piece_on(const LinePattern *pattern, int column)
{
    const PatternStep *step = &pattern->steps[pattern->columns[column].step];
    for (int i = step->first_column; i < step->first_column + step->column_count; i++)
        if (pattern->columns[column].sort == SORT_SQUARE &&
            pattern->columns[i].constant != UNCONSTRAINED &&
            rank_in_step(pattern, i) == rank_in_step(pattern, column))
            return pattern->columns[i].constant;
    return PIECE_NONE;
}

static bool is_taken(const NamedLine *named, const char *name)
{
    for (int i = 0; i < named->pattern->column_count; i++)
        if (named->names[i] && strcmp(named->names[i], name) == 0)
            return true;
    return false;
}

static int ply_of(const LinePattern *pattern, int column)
{
    int ply = 0;
    for (int i = 0; i <= pattern->columns[column].step; i++)
        ply += pattern->steps[i].kind != STEP_NOTE;
    return ply;
}

/* `knight_sq` for the square of a known piece. Otherwise as in `jump_from`, or in a refined line,
 * whose variables are mentioned far from their steps, by slot and ply, as in `from_2`. */
static const char *stem_of(const NamedLine *named, int column)
{
    const LinePattern *pattern = named->pattern;
    const PatternStep *step = &pattern->steps[pattern->columns[column].step];
    const char *slot = line_slot_name(pattern, column);
    int piece = piece_on(pattern, column);
    if (named->line->refined && step->kind != STEP_NOTE)
        return arena_format(named->arena, "%.40s_%d", slot, ply_of(pattern, column));
    return piece != PIECE_NONE
               ? arena_format(named->arena, "%.40s_sq", named->game->pieces[piece])
               : arena_format(named->arena, "%.25s_%.25s", step->signature->name, slot);
}

static const char *new_name(const NamedLine *named, int column)
{
    const char *stem = stem_of(named, column);
    const char *name = stem;
    for (int number = 2; is_taken(named, name); number++)
        name = arena_format(named->arena, "%s_%d", stem, number);
    return name;
}

static int column_of(const NamedLine *named, SlotRef cell)
{
    return line_pattern_column(named->pattern, cell.ply, cell.slot);
}

static const Node *constants(const NamedLine *named, Sort sort, const Bits *values)
{
    return ast_constants(named->arena, named->lesson->program->domain, sort, values);
}

/* The intersection of the sets that the line's facts put on a column, or NULL if there are none. */
static const Node *allowed_values(const NamedLine *named, int column)
{
    const LearnedLine *line = named->line;
    const Fact *last = NULL;
    Bits values;
    memset(&values, 0xff, sizeof values);
    for (int i = 0; i < line->addition_count; i++) {
        const Fact *fact = &line->additions[i].fact;
        if (fact->kind != FACT_AMONG || column_of(named, fact->refs[0]) != column)
            continue;
        for (int word = 0; word < BITS_WORDS; word++)
            values.word[word] &= fact->values->word[word];
        last = fact;
    }
    return last ? constants(named, named->pattern->columns[column].sort, &values) : NULL;
}

/* NULL if the slot is unconstrained. */
static const Node *slot_value(const NamedLine *named, int column)
{
    const LinePattern *pattern = named->pattern;
    if (line_shows_constant(named->lesson->program->domain, pattern, column))
        return ast_name(named->arena, named->game->pieces[pattern->columns[column].constant]);
    const char *name = named->names[line_pattern_leader(pattern, column)];
    const Node *values = allowed_values(named, column);
    if (!name)
        return values;
    const Node *variable = ast_name(named->arena, name);
    return values ? ast_binary(named->arena, NODE_IN, variable, values) : variable;
}

static const Node *cell_value(const NamedLine *named, SlotRef cell)
{
    int leader = line_pattern_leader(named->pattern, column_of(named, cell));
    int constant = named->pattern->columns[leader].constant;
    return ast_name(named->arena, constant != UNCONSTRAINED ? named->game->pieces[constant]
                                                            : named->names[leader]);
}

static const Node *note_pattern(const NamedLine *named, const Fact *fact)
{
    const Signature *note = &named->game->notes[fact->index];
    Node *pattern = ast_named(named->arena, NODE_PATTERN, note->name);
    if (fact->slot < 0)
        return pattern;
    const Slot *slot = &note->slots[fact->slot];
    const Node *value = fact->ref_count > 0 ? cell_value(named, fact->refs[0])
                                            : constants(named, slot->sort, fact->values);
    ast_append(named->arena, pattern, ast_slot(named->arena, slot->name, value));
    return pattern;
}

static const Node *term_condition(const NamedLine *named, const Fact *fact)
{
    Arena *arena = named->arena;
    const Query *term = named->lesson->program->domain->terms[fact->index];
    const Node *arguments[TERM_PARAMETER_MAX];
    for (int i = 0; i < fact->ref_count; i++)
        arguments[i] = cell_value(named, fact->refs[i]);
    const Node *call = ast_call(arena, term->name, arguments, (size_t)fact->ref_count);
    bool at_least = fact->kind == FACT_AT_LEAST;
    if (!term->number)
        return at_least ? call : ast_unary(arena, NODE_NOT, call);
    return ast_compare(arena, call, at_least ? ">=" : "<=", ast_number(arena, fact->bound));
}

static const Node *cell_in_prose(const NamedLine *named, SlotRef cell)
{
    const char *slot = line_slot_name(named->pattern, column_of(named, cell));
    return ast_name(named->arena, arena_format(named->arena, "ply %d's %s", cell.ply, slot));
}

typedef struct {
    const NamedLine *named;
    const Fact *fact;
} FactInLine;

static const Node *operand_value(void *context, const Operand *operand)
{
    const FactInLine *at = context;
    const MotifCondition *condition = at->fact->condition;
    int index = (operand != condition->a && condition->a->slot) +
                (operand == condition->c && condition->b->slot);
    return cell_value(at->named, at->fact->refs[index]);
}

static const Node *invented_condition(const NamedLine *named, const Fact *fact)
{
    named->text->context = &(FactInLine){named, fact};
    const Node *condition = condition_text(named->text, fact->condition, fact->ply);
    named->text->context = NULL;
    return condition;
}

const Node *line_fact_syntax(const NamedLine *named, const Fact *fact)
{
    Arena *arena = named->arena;
    const SlotRef *refs = fact->refs;
    switch (fact->kind) {
    case FACT_AMONG:
        return ast_binary(arena, NODE_IN, cell_in_prose(named, refs[0]),
                          constants(named, named->pattern->columns[column_of(named, refs[0])].sort,
                                    fact->values));
    case FACT_SAME:
        return ast_compare(arena, cell_in_prose(named, refs[1]), "=",
                           cell_in_prose(named, refs[0]));
    case FACT_DIFFER:
        return ast_compare(arena, cell_value(named, refs[1]), "!=", cell_value(named, refs[0]));
    case FACT_NOTE:
        return note_pattern(named, fact);
    case FACT_INVENTED:
        return invented_condition(named, fact);
    default:
        return term_condition(named, fact);
    }
}

/* The other facts are written in the slots of the moves. */
static bool is_step(const Fact *fact)
{
    return fact->kind != FACT_AMONG && fact->kind != FACT_SAME;
}

static void add_facts(Node *concept, const NamedLine *named, int ply)
{
    for (int i = 0; i < named->line->addition_count; i++) {
        const Fact *fact = &named->line->additions[i].fact;
        if (fact->ply == ply && is_step(fact))
            ast_append(named->arena, concept,
                       ast_unary(named->arena, fact->kind == FACT_NOTE ? NODE_NOTED : NODE_HOLDS,
                                 line_fact_syntax(named, fact)));
    }
}

static const Node *step_syntax(const NamedLine *named, const PatternStep *step)
{
    static const NodeKind kinds[] = {[STEP_NOTE] = NODE_NOTED,
                                     [STEP_EXISTS] = NODE_EXISTS,
                                     [STEP_FORALL] = NODE_FORALL,
                                     [STEP_BEST] = NODE_BEST};
    Arena *arena = named->arena;
    Node *pattern = ast_named(arena, NODE_PATTERN, step->signature ? step->signature->name : NULL);
    for (int i = step->first_column; i < step->first_column + step->column_count; i++) {
        const Node *value = slot_value(named, i);
        if (value)
            ast_append(arena, pattern, ast_slot(arena, line_slot_name(named->pattern, i), value));
    }
    Node *node = ast_unary(arena, kinds[step->kind], pattern);
    if (step->unless != UNCONSTRAINED)
        node->name = ast_name(arena, named->lesson->goals[step->unless].name);
    return node;
}

static bool is_mentioned(const NamedLine *named, int leader)
{
    for (int i = 0; i < named->line->addition_count; i++) {
        const Fact *fact = &named->line->additions[i].fact;
        for (int k = 0; k < fact->ref_count && is_step(fact); k++)
            if (line_pattern_leader(named->pattern, column_of(named, fact->refs[k])) == leader)
                return named->pattern->columns[leader].constant == UNCONSTRAINED;
    }
    return false;
}

const NamedLine *line_name_variables(Arena *arena, const Lesson *lesson, const LearnedLine *line)
{
    const LinePattern *pattern = line->pattern;
    NamedLine *named = ARENA_NEW(arena, NamedLine);
    *named = (NamedLine){arena,   lesson, &lesson->program->domain->game, line,
                         pattern, {0},    ARENA_NEW(arena, ConditionText)};
    *named->text = (ConditionText){arena, line->terms, .slot_name = operand_value};
    for (int i = 0; i < pattern->column_count; i++)
        if (line_pattern_leader(pattern, i) == i &&
            (needs_variable(pattern, i) || is_mentioned(named, i)))
            named->names[i] = new_name(named, i);
    return named;
}

static void add_line(Node *concept, const NamedLine *named)
{
    Arena *arena = named->arena;
    const LinePattern *pattern = named->pattern;
    Node *globals = ast_node(arena, NODE_GLOBAL);
    for (int i = 0; i < pattern->column_count; i++)
        if (named->names[i] && pattern->columns[i].global)
            ast_append(arena, globals, ast_name(arena, named->names[i]));
    if (globals->count > 0)
        ast_append(arena, concept, globals);
    add_facts(concept, named, 0);
    for (int i = 0, ply = 0; i < pattern->step_count; i++) {
        ast_append(arena, concept, step_syntax(named, &pattern->steps[i]));
        if (pattern->steps[i].kind != STEP_NOTE)
            add_facts(concept, named, ++ply);
    }
    ast_append(arena, concept,
               ast_named(arena, NODE_GOAL, named->lesson->goals[named->line->endpoint.goal].name));
}

/* Lists the concepts that serve as goals, which fixes their order and keeps them for a later
 * lesson. That is needless if the only one is the goal that the lines end in. */
static const Node *goals_syntax(Arena *arena, const Lesson *lesson, int line_goal)
{
    int first = lesson->program->domain->game.goal_count;
    if (first == lesson->goal_count || (first + 1 == lesson->goal_count && line_goal == first))
        return NULL;
    Node *goals = ast_node(arena, NODE_GOALS);
    for (int i = first; i < lesson->goal_count; i++)
        ast_append(arena, goals, ast_name(arena, lesson->goals[i].name));
    return goals;
}

static const Node *concept_syntax(Arena *arena, const Lesson *lesson, const Learned *learned)
{
    Node *concept = ast_named(arena, NODE_CONCEPT, lesson->name);
    const Recursion *recursion = learned->recursion;
    const Node *goals =
        goals_syntax(arena, lesson, recursion ? LESSON_OPEN : learned->lines[0].endpoint.goal);
    if (recursion)
        recursion_add_steps(arena, concept, lesson, recursion, goals);
    else if (goals)
        ast_append(arena, concept, goals);
    for (int i = 0; i < learned->line_count; i++) {
        if (i > 0)
            ast_append(arena, concept, ast_node(arena, NODE_NEXT_LINE));
        add_line(concept, line_name_variables(arena, lesson, &learned->lines[i]));
    }
    return concept;
}

const char *learn_rule_text(Arena *arena, const Lesson *lesson, const Learned *learned)
{
    return ast_format(arena, concept_syntax(arena, lesson, learned));
}

const Node *learn_definitions(Arena *arena, const Lesson *lesson, const Learned *learned)
{
    const InventedTerms *terms = learned->recursion ? NULL : learned->lines[0].terms;
    return terms ? term_definitions_list(terms->definitions, concept_syntax(arena, lesson, learned))
                 : ast_node(arena, NODE_LIST);
}
