/* The summary that `wyl learn` prints: the constants that each line kept, the conditions that were
 * added and what they exclude, and the positions that were ignored as outliers. */
#include "compiler/front/ast_format.h"
#include "compiler/learn/recursion.h"
#include "runtime/terminal.h"

enum { EXAMPLES_NAMED = 3 }; /* a line with more examples gives only their number */

static const char *counted(Arena *arena, int count, const char *one, const char *many)
{
    return arena_format(arena, "%d %s", count, count == 1 ? one : many);
}

/* Prints a line for each step that has constants, and returns how many there are in all. */
static int print_constants(FILE *out, Arena *arena, const Domain *domain,
                           const LinePattern *pattern)
{
    int ply = 0, count = 0;
    for (const PatternStep *step = pattern->steps; step < pattern->steps + pattern->step_count;
         step++) {
        const char *place =
            step->kind == STEP_NOTE ? "the note" : arena_format(arena, "ply %d's", ++ply);
        if (!step->signature)
            continue;
        Text line = {.arena = arena};
        text_printf(&line, "  in every example, %s %s has ", place, step->signature->name);
        size_t indent = line.length;
        for (int i = step->first_column; i < step->first_column + step->column_count; i++) {
            if (!line_shows_constant(domain, pattern, i))
                continue;
            const char *item = arena_format(arena, "%s: %s", line_slot_name(pattern, i),
                                            domain->game.pieces[pattern->columns[i].constant]);
            ast_format_list_item(&line, indent, item);
            count++;
        }
        if (line.length > indent)
            fprintf(out, "%s\n", line.bytes);
    }
    return count;
}

static void print_addition(FILE *out, const NamedLine *named, const AddedFact *addition)
{
    Arena *arena = named->arena;
    const Fact *fact = &addition->fact;
    fprintf(out, "  added %s", ast_format(arena, line_fact_syntax(named, fact)));
    if (fact->kind > FACT_DIFFER)
        fprintf(out, fact->ply > 0 ? " after ply %d" : " at the start", fact->ply);
    fputs(addition->near_misses + addition->background > 0 ? ", to exclude "
                                                           : ", which the examples share",
          out);
    if (addition->near_misses > 0)
        fprintf(out, "%s%s", counted(arena, addition->near_misses, "near miss", "near misses"),
                addition->background > 0 ? " and " : "");
    if (addition->background > 0)
        fprintf(out, "%d of %d background positions", addition->background,
                named->lesson->background.count);
    fputc('\n', out);
}

static bool lines_end_alike(const Learned *learned)
{
    for (int i = 1; i < learned->line_count; i++)
        if (!endpoint_equal(learned->lines[i].endpoint, learned->lines[0].endpoint))
            return false;
    return true;
}

static void print_origin(FILE *out, Arena *arena, const Lesson *lesson, const Learned *learned,
                         int index)
{
    const LearnedLine *line = &learned->lines[index];
    const char *endpoint =
        lines_end_alike(learned)
            ? ""
            : arena_format(arena, " (%s)", endpoint_text(arena, lesson, line->endpoint));
    if (line->example_count > EXAMPLES_NAMED)
        fprintf(out, "line %d%s is from %d examples\n", index + 1, endpoint, line->example_count);
    for (int i = 0; i < line->example_count && line->example_count <= EXAMPLES_NAMED; i++)
        fprintf(out, "line %d%s is from \"%s\"\n", index + 1, endpoint, line->examples[i]->text);
}

static void print_heading(FILE *out, Arena *arena, const Lesson *lesson, const Learned *learned)
{
    fprintf(out, "learned %s from %s", lesson->name,
            counted(arena, lesson->examples.count, "example", "examples"));
    if (learned->recursion)
        fprintf(out, ": %s", recursion_text(arena, lesson, learned->recursion));
    else if (lines_end_alike(learned))
        fprintf(out, ": %s", endpoint_text(arena, lesson, learned->lines[0].endpoint));
    fputc('\n', out);
    if (learned->noted_for)
        fprintf(out, "notes after the first move were added, to exclude the near miss at %s\n",
                learned->noted_for->origin);
    if (learned->line_count > 1)
        fprintf(out, "the examples have no common line, so the concept has %d\n",
                learned->line_count);
}

static void print_outlier(FILE *out, Outlier outlier)
{
    static const char *const reasons[] = {[OUTLIER_UNPROVED] = "it has no proof like the others'",
                                          [OUTLIER_UNCOVERED] =
                                              "its proof lacks what the others share",
                                          [OUTLIER_COVERED] = "it is too like the examples"};
    terminal_print_line(out, "%s: note: set aside the %s \"%s\": %s", outlier.sample->origin,
                        outlier.reason == OUTLIER_COVERED ? "near miss" : "example",
                        outlier.sample->text, reasons[outlier.reason]);
}

void learn_print_summary(FILE *out, const Lesson *lesson, const Learned *learned)
{
    Arena arena = {0};
    int constants = 0;
    print_heading(out, &arena, lesson, learned);
    for (int i = 0; i < learned->line_count; i++) {
        const LearnedLine *line = &learned->lines[i];
        if (learned->line_count > 1)
            print_origin(out, &arena, lesson, learned, i);
        constants += print_constants(out, &arena, lesson->program->domain, line->pattern);
        const NamedLine *named = line_name_variables(&arena, lesson, line);
        for (int k = 0; k < line->addition_count; k++)
            print_addition(out, named, &line->additions[k]);
    }
    if (constants > 0)
        fputs("these stay constants; to free one, add an example in which it differs\n", out);
    else if (!learned->recursion && !learned->lines[0].refined)
        fputs("no constants were kept\n", out);
    for (int i = 0; i < learned->outlier_count; i++)
        print_outlier(out, learned->outliers[i]);
    arena_free(&arena);
}
