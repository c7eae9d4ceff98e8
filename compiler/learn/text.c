/* A learned line in the rule language. A slot that asks nothing is left out, and each variable is
 * named after the game's own pieces, actions and slots. */
#include "compiler/learn/learn.h"

#include "compiler/learn/aim.h"

#include <string.h>

enum { TEXT_WIDTH = 100 };

/* Is this condition met only where the slot has one value, whatever the position? */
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

/* Has a column a constant that the rules do not plainly give it anyway? */
static bool has_telling_constant(const Domain *domain, const Draft *draft, int column)
{
    const Column *cell = &draft->columns[column];
    if (cell->constant == DRAFT_NONE)
        return false;
    const DraftStep *step = &draft->steps[cell->step];
    const Action *action =
        &(step->kind == STEP_NOTE ? domain->notes : domain->actions)[step->index];
    for (int i = 0; i < action->clause_count; i++) {
        const Clause *clause = &action->clauses[i];
        if (!fixes_slot(clause->when, clause->slots[cell->slot], cell->constant))
            return true;
    }
    return false;
}

static const char *slot_name(const Draft *draft, int column)
{
    const Column *cell = &draft->columns[column];
    return draft->steps[cell->step].signature->slots[cell->slot].name;
}

static bool is_under_forall(const Draft *draft, int column)
{
    for (int i = 0; i <= draft->columns[column].step; i++)
        if (draft->steps[i].kind == STEP_FORALL)
            return true;
    return false;
}

/* A variable asks something if it joins two columns, or two branches. */
static bool needs_variable(const Draft *draft, int leader)
{
    if (draft->columns[leader].constant != DRAFT_NONE)
        return false;
    for (int i = 0; i < draft->column_count; i++)
        if (i != leader && draft_leader(draft, i) == leader)
            return true;
    return draft->columns[leader].global && is_under_forall(draft, leader);
}

/* How many columns of its sort come before this one in its step. */
static int rank_in_step(const Draft *draft, int column)
{
    int rank = 0;
    for (int i = column - draft->columns[column].slot; i < column; i++)
        rank += draft->columns[i].sort == draft->columns[column].sort;
    return rank;
}

/* The piece that a column of squares is likely to be about, or PIECE_NONE: a step's nth square goes
 * with its nth piece. This only ever decides a name. */
static int piece_on(const Draft *draft, int column)
{
    const DraftStep *step = &draft->steps[draft->columns[column].step];
    for (int i = step->first_column; i < step->first_column + step->column_count; i++)
        if (draft->columns[column].sort == SORT_SQUARE &&
            draft->columns[i].constant != DRAFT_NONE &&
            rank_in_step(draft, i) == rank_in_step(draft, column))
            return draft->columns[i].constant;
    return PIECE_NONE;
}

typedef struct {
    Arena *arena;
    const Lesson *lesson;
    const Game *game;
    const Draft *draft;
    const char *names[DRAFT_COLUMN_MAX]; /* of the leaders that need a variable */
} Writer;

static bool is_taken(const Writer *writer, const char *name)
{
    for (int i = 0; i < writer->draft->column_count; i++)
        if (writer->names[i] && strcmp(writer->names[i], name) == 0)
            return true;
    return false;
}

/* `knight_sq` for the square of a known piece, and otherwise as in `jump_from`. */
static const char *new_name(const Writer *writer, int column)
{
    const Draft *draft = writer->draft;
    int piece = piece_on(draft, column);
    const char *stem = piece != PIECE_NONE
                           ? arena_format(writer->arena, "%.40s_sq", writer->game->pieces[piece])
                           : arena_format(writer->arena, "%.25s_%.25s",
                                          draft->steps[draft->columns[column].step].signature->name,
                                          slot_name(draft, column));
    const char *name = stem;
    for (int number = 2; is_taken(writer, name); number++)
        name = arena_format(writer->arena, "%s_%d", stem, number);
    return name;
}

/* A list that goes on to further lines, under its first item, rather than grow too wide. */
typedef struct {
    FILE *out;
    const char *opening; /* printed before the first item, if there is one */
    int count, width;
} List;

static void list_add(List *list, const char *item)
{
    int indent = (int)strlen(list->opening);
    if (list->count++ == 0)
        list->width = fprintf(list->out, "%s%s", list->opening, item);
    else if (list->width + (int)strlen(", ),") + (int)strlen(item) <= TEXT_WIDTH)
        list->width += fprintf(list->out, ", %s", item);
    else
        list->width = fprintf(list->out, ",\n%*s%s", indent, "", item) - 2;
}

static void print_globals(FILE *out, const Writer *writer)
{
    List list = {.out = out, .opening = "    global "};
    for (int i = 0; i < writer->draft->column_count; i++)
        if (writer->names[i] && writer->draft->columns[i].global)
            list_add(&list, writer->names[i]);
    if (list.count > 0)
        fputc('\n', out);
}

static const char *slot_text(const Writer *writer, int column)
{
    const Draft *draft = writer->draft;
    if (has_telling_constant(writer->lesson->program->domain, draft, column))
        return writer->game->pieces[draft->columns[column].constant];
    return writer->names[draft_leader(draft, column)];
}

static void print_step(FILE *out, const Writer *writer, const DraftStep *step)
{
    const char *head = arena_format(writer->arena, "    %-6s %s", step_keyword(step->kind),
                                    step->signature ? step->signature->name : "any");
    List list = {.out = out, .opening = arena_format(writer->arena, "%s(", head)};
    for (int i = step->first_column; i < step->first_column + step->column_count; i++)
        if (slot_text(writer, i))
            list_add(&list, arena_format(writer->arena, "%s: %s", slot_name(writer->draft, i),
                                         slot_text(writer, i)));
    fputs(list.count > 0 ? ")" : head, out);
    if (step->unless != DRAFT_NONE)
        fprintf(out, " unless %s", writer->lesson->goals[step->unless].name);
    fputc('\n', out);
}

static void print_line(FILE *out, const Lesson *lesson, const Draft *draft, Aim aim)
{
    Arena arena = {0};
    Writer writer = {&arena, lesson, &lesson->program->domain->game, draft, {0}};
    for (int i = 0; i < draft->column_count; i++)
        if (draft_leader(draft, i) == i && needs_variable(draft, i))
            writer.names[i] = new_name(&writer, i);
    print_globals(out, &writer);
    for (int i = 0; i < draft->step_count; i++)
        print_step(out, &writer, &draft->steps[i]);
    fprintf(out, "    goal   %s", lesson->goals[aim.goal].name);
    arena_free(&arena);
}

/* The concepts among the goals are listed where there is more than the lines' own goal to order, or
 * to remember for a later lesson. */
static void print_goals(FILE *out, const Lesson *lesson, Aim aim)
{
    int first = lesson->program->domain->game.goal_count;
    if (first == lesson->goal_count || (first + 1 == lesson->goal_count && aim.goal == first))
        return;
    List list = {.out = out, .opening = "    goals  "};
    for (int i = first; i < lesson->goal_count; i++)
        list_add(&list, lesson->goals[i].name);
    fputc('\n', out);
}

void learn_print_rule(FILE *out, const Lesson *lesson, const Learned *learned)
{
    fprintf(out, "concept %s\n", lesson->name);
    print_goals(out, lesson, learned->aim);
    for (int i = 0; i < learned->line_count; i++) {
        fputs(i > 0 ? "\nor\n" : "", out);
        print_line(out, lesson, learned->lines[i].draft, learned->aim);
    }
}

/* Prints a line for each step that has constants, and counts them. */
static int print_constants(FILE *out, Arena *arena, const Domain *domain, const Draft *draft)
{
    int ply = 0, count = 0;
    for (const DraftStep *step = draft->steps; step < draft->steps + draft->step_count; step++) {
        const char *place =
            step->kind == STEP_NOTE ? "the note" : arena_format(arena, "ply %d's", ++ply);
        if (!step->signature)
            continue;
        List list = {.out = out,
                     .opening = arena_format(arena, "  in every example, %s %s has ", place,
                                             step->signature->name)};
        for (int i = step->first_column; i < step->first_column + step->column_count; i++)
            if (has_telling_constant(domain, draft, i))
                list_add(&list, arena_format(arena, "%s: %s", slot_name(draft, i),
                                             domain->game.pieces[draft->columns[i].constant]));
        fputs(list.count > 0 ? "\n" : "", out);
        count += list.count;
    }
    return count;
}

void learn_print_summary(FILE *out, const Lesson *lesson, const Learned *learned)
{
    Arena arena = {0};
    int examples = lesson->examples.count, constants = 0;
    fprintf(out, "learned %s from %d example%s: %s\n", lesson->name, examples,
            examples == 1 ? "" : "s", aim_text(&arena, lesson, learned->aim));
    if (learned->noted_for)
        fprintf(out, "notes after the first move were added, to exclude the near miss at %s\n",
                learned->noted_for->origin);
    if (learned->line_count > 1)
        fprintf(out, "the examples have no common line, so the concept has %d\n",
                learned->line_count);
    for (int i = 0; i < learned->line_count; i++) {
        const LearnedLine *line = &learned->lines[i];
        for (int k = 0; k < line->example_count && learned->line_count > 1; k++)
            fprintf(out, "line %d is from \"%s\"\n", i + 1, line->examples[k]->text);
        constants += print_constants(out, &arena, lesson->program->domain, line->draft);
    }
    fputs(constants > 0 ? "these stay constants; to free one, add an example in which it differs\n"
                        : "no constants were kept\n",
          out);
    arena_free(&arena);
}
