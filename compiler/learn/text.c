/* A learned line in the rule language. A slot that asks nothing is left out, and each variable is
 * named after the game's own pieces, actions and slots. */
#include "compiler/learn/text.h"

#include "compiler/front/spell.h"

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

bool text_has_constant(const Domain *domain, const Draft *draft, int column)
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

const char *text_slot_name(const Draft *draft, int column)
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

static bool is_taken(const Writer *writer, const char *name)
{
    for (int i = 0; i < writer->draft->column_count; i++)
        if (writer->names[i] && strcmp(writer->names[i], name) == 0)
            return true;
    return false;
}

static int ply_of(const Draft *draft, int column)
{
    int ply = 0;
    for (int i = 0; i <= draft->columns[column].step; i++)
        ply += draft->steps[i].kind != STEP_NOTE;
    return ply;
}

/* `knight_sq` for the square of a known piece. Otherwise as in `jump_from`, or in a refined line,
 * whose variables are mentioned far from their steps, by slot and ply, as in `from_2`. */
static const char *stem_of(const Writer *writer, int column)
{
    const Draft *draft = writer->draft;
    const DraftStep *step = &draft->steps[draft->columns[column].step];
    const char *slot = text_slot_name(draft, column);
    int piece = piece_on(draft, column);
    if (writer->line->refined && step->kind != STEP_NOTE)
        return arena_format(writer->arena, "%.40s_%d", slot, ply_of(draft, column));
    return piece != PIECE_NONE
               ? arena_format(writer->arena, "%.40s_sq", writer->game->pieces[piece])
               : arena_format(writer->arena, "%.25s_%.25s", step->signature->name, slot);
}

static const char *new_name(const Writer *writer, int column)
{
    const char *stem = stem_of(writer, column);
    const char *name = stem;
    for (int number = 2; is_taken(writer, name); number++)
        name = arena_format(writer->arena, "%s_%d", stem, number);
    return name;
}

void text_list_add(TextList *list, const char *item)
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
    TextList list = {.out = out, .opening = "    global "};
    for (int i = 0; i < writer->draft->column_count; i++)
        if (writer->names[i] && writer->draft->columns[i].global)
            text_list_add(&list, writer->names[i]);
    if (list.count > 0)
        fputc('\n', out);
}

static int column_of(const Writer *writer, Cell cell)
{
    return draft_column(writer->draft, cell.ply, cell.slot);
}

/* What all the facts on a column leave it, or NULL if there are none. */
static const char *range_text(const Writer *writer, int column)
{
    const LearnedLine *line = writer->line;
    const Fact *last = NULL;
    Bits values;
    memset(&values, 0xff, sizeof values);
    for (int i = 0; i < line->addition_count; i++) {
        const Fact *fact = &line->additions[i].fact;
        if (fact->kind != FACT_AMONG || column_of(writer, fact->cells[0]) != column)
            continue;
        for (int word = 0; word < BITS_WORDS; word++)
            values.word[word] &= fact->values->word[word];
        last = fact;
    }
    Sort sort = writer->draft->columns[column].sort;
    return last ? spell_set(writer->arena, writer->lesson->program->domain, sort, &values) : NULL;
}

static const char *slot_text(const Writer *writer, int column)
{
    const Draft *draft = writer->draft;
    if (text_has_constant(writer->lesson->program->domain, draft, column))
        return writer->game->pieces[draft->columns[column].constant];
    const char *name = writer->names[draft_leader(draft, column)];
    const char *range = range_text(writer, column);
    return name && range ? arena_format(writer->arena, "%s in %s", name, range)
           : name        ? name
                         : range;
}

static const char *cell_text(const Writer *writer, Cell cell)
{
    int leader = draft_leader(writer->draft, column_of(writer, cell));
    int constant = writer->draft->columns[leader].constant;
    return constant != DRAFT_NONE ? writer->game->pieces[constant] : writer->names[leader];
}

static const char *answer_text(const Writer *writer, const Fact *fact)
{
    const Signature *note = &writer->game->notes[fact->index];
    if (fact->slot < 0)
        return note->name;
    const Slot *slot = &note->slots[fact->slot];
    return arena_format(
        writer->arena, "%s(%s: %s)", note->name, slot->name,
        fact->cell_count > 0
            ? cell_text(writer, fact->cells[0])
            : spell_set(writer->arena, writer->lesson->program->domain, slot->sort, fact->values));
}

static const char *term_text(const Writer *writer, const Fact *fact)
{
    Arena *arena = writer->arena;
    const Query *term = writer->lesson->program->domain->terms[fact->index];
    const char *call = term->name;
    for (int i = 0; i < fact->cell_count; i++)
        call =
            arena_format(arena, "%s%s%s%s", call, i == 0 ? "(" : ", ",
                         cell_text(writer, fact->cells[i]), i + 1 == fact->cell_count ? ")" : "");
    bool least = fact->kind == FACT_AT_LEAST;
    if (!term->number)
        return arena_format(arena, "%s%s", least ? "" : "not ", call);
    return arena_format(arena, "%s %s %d", call, least ? ">=" : "<=", fact->bound);
}

static const char *cell_place(const Writer *writer, Cell cell)
{
    return arena_format(writer->arena, "ply %d's %s", cell.ply,
                        text_slot_name(writer->draft, column_of(writer, cell)));
}

const char *text_fact(const Writer *writer, const Fact *fact)
{
    Arena *arena = writer->arena;
    const Cell *cells = fact->cells;
    switch (fact->kind) {
    case FACT_AMONG:
        return arena_format(arena, "%s in %s", cell_place(writer, cells[0]),
                            spell_set(arena, writer->lesson->program->domain,
                                      writer->draft->columns[column_of(writer, cells[0])].sort,
                                      fact->values));
    case FACT_SAME:
        return arena_format(arena, "%s = %s", cell_place(writer, cells[1]),
                            cell_place(writer, cells[0]));
    case FACT_DIFFER:
        return arena_format(arena, "%s != %s", cell_text(writer, cells[1]),
                            cell_text(writer, cells[0]));
    case FACT_NOTE:
        return answer_text(writer, fact);
    default:
        return term_text(writer, fact);
    }
}

/* The others are written in the slots of the moves. */
static bool is_step(const Fact *fact)
{
    return fact->kind != FACT_AMONG && fact->kind != FACT_SAME;
}

static void print_facts(FILE *out, const Writer *writer, int ply)
{
    for (int i = 0; i < writer->line->addition_count; i++) {
        const Fact *fact = &writer->line->additions[i].fact;
        if (fact->ply == ply && is_step(fact))
            fprintf(out, "    %-6s %s\n", fact->kind == FACT_NOTE ? "note" : "holds",
                    text_fact(writer, fact));
    }
}

static void print_step(FILE *out, const Writer *writer, const DraftStep *step)
{
    const char *head = arena_format(writer->arena, "    %-6s %s", step_keyword(step->kind),
                                    step->signature ? step->signature->name : "any");
    TextList list = {.out = out, .opening = arena_format(writer->arena, "%s(", head)};
    for (int i = step->first_column; i < step->first_column + step->column_count; i++)
        if (slot_text(writer, i))
            text_list_add(&list,
                          arena_format(writer->arena, "%s: %s", text_slot_name(writer->draft, i),
                                       slot_text(writer, i)));
    fputs(list.count > 0 ? ")" : head, out);
    if (step->unless != DRAFT_NONE)
        fprintf(out, " unless %s", writer->lesson->goals[step->unless].name);
    fputc('\n', out);
}

static bool is_mentioned(const Writer *writer, int leader)
{
    for (int i = 0; i < writer->line->addition_count; i++) {
        const Fact *fact = &writer->line->additions[i].fact;
        for (int k = 0; k < fact->cell_count && is_step(fact); k++)
            if (draft_leader(writer->draft, column_of(writer, fact->cells[k])) == leader)
                return writer->draft->columns[leader].constant == DRAFT_NONE;
    }
    return false;
}

const Writer *text_writer(Arena *arena, const Lesson *lesson, const LearnedLine *line)
{
    const Draft *draft = line->draft;
    Writer *writer = ARENA_NEW(arena, Writer);
    *writer = (Writer){arena, lesson, &lesson->program->domain->game, line, draft, {0}};
    for (int i = 0; i < draft->column_count; i++)
        if (draft_leader(draft, i) == i && (needs_variable(draft, i) || is_mentioned(writer, i)))
            writer->names[i] = new_name(writer, i);
    return writer;
}

static void print_line(FILE *out, const Lesson *lesson, const LearnedLine *line)
{
    Arena arena = {0};
    const Writer *writer = text_writer(&arena, lesson, line);
    print_globals(out, writer);
    print_facts(out, writer, 0);
    for (int i = 0, ply = 0; i < line->draft->step_count; i++) {
        print_step(out, writer, &line->draft->steps[i]);
        if (line->draft->steps[i].kind != STEP_NOTE)
            print_facts(out, writer, ++ply);
    }
    fprintf(out, "    goal   %s", lesson->goals[line->aim.goal].name);
    arena_free(&arena);
}

/* The concepts among the goals are listed where there is more than the lines' own goal to order, or
 * to remember for a later lesson. */
static void print_goals(FILE *out, const Lesson *lesson, Aim aim)
{
    int first = lesson->program->domain->game.goal_count;
    if (first == lesson->goal_count || (first + 1 == lesson->goal_count && aim.goal == first))
        return;
    TextList list = {.out = out, .opening = "    goals  "};
    for (int i = first; i < lesson->goal_count; i++)
        text_list_add(&list, lesson->goals[i].name);
    fputc('\n', out);
}

void learn_print_rule(FILE *out, const Lesson *lesson, const Learned *learned)
{
    fprintf(out, "concept %s\n", lesson->name);
    print_goals(out, lesson, learned->lines[0].aim);
    for (int i = 0; i < learned->line_count; i++) {
        fputs(i > 0 ? "\nor\n" : "", out);
        print_line(out, lesson, &learned->lines[i]);
    }
}
