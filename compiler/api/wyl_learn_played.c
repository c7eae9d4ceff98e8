/* wyl_learn for a lesson about played lines: reads the labelled rows, learns a motif, and writes it
 * with the terms that it needs. The rows are not kept in the file. */
#include "compiler/api/lessons.h"

#include "compiler/api/driver.h"
#include "compiler/api/lesson_score.h"
#include "compiler/front/ast_format.h"
#include "compiler/learn/concept_file.h"
#include "compiler/motif/motif.h"
#include "compiler/support/diagnostic.h"
#include "compiler/teach/corrections.h"
#include "runtime/read/read.h"

#include <inttypes.h>

typedef struct {
    ApiCall *call;
    const WylLearnOptions *options;
    Destination destination;
    ConceptFile file;
    MotifLesson lesson;
} PlayedTask;

static bool check_options(ApiCall *call, const WylLearnOptions *options)
{
    if (options->theme && options->played)
        return api_misuse(call, "give --theme or --played, not both");
    if (options->example_count || options->near_miss_count)
        return api_misuse(call, "a lesson about played lines takes files, not single positions");
    if (options->goal || options->depth || options->noise)
        return api_misuse(call, "--goal, --depth and --noise are for lessons from positions");
    return true;
}

/* Only an unedited motif is replaced, since the new one does not build on the old. */
static bool may_replace_rule(const PlayedTask *task)
{
    const Concept *old = task->file.concept;
    if (!old || task->options->output.force)
        return true;
    if (old->example_count == 0 && authorship_of(task->call->arena, &task->file) == RULE_LEARNED)
        return true;
    diagnostic_error(task->call->host, old->span,
                     "choose another name or file, or add --force to replace the rule",
                     "'%s' was written, edited or learned from positions, and this lesson would "
                     "replace it",
                     task->lesson.name);
    return false;
}

/* Loads the game, the files to use and the output file, whose queries may all serve as terms. */
static bool load_all(PlayedTask *task, const char *domain)
{
    Arena *arena = task->call->arena;
    const char **names = NULL;
    int count = 0;
    lesson_add_paths(arena, &names, &count, &domain, 1);
    lesson_add_paths(arena, &names, &count, task->options->uses, task->options->use_count);
    for (int i = task->file.program != NULL; i < count; i++)
        concept_file_use(arena, &task->file, names[i]);
    lesson_add_paths(arena, &names, &count, &task->file.path, task->file.program != NULL);
    task->lesson.uses = concept_file_use_lines(arena, names, count);
    task->lesson.program =
        load_lesson(arena, names, count, task->options->use_count, task->call->host);
    return task->lesson.program &&
           api_check_uses(&task->destination, task->file.uses, task->call->host);
}

static bool read_files(PlayedRowReader *reader, const char *const *paths, int count,
                       Labelling labelling)
{
    bool ok = true;
    for (int i = 0; i < count; i++)
        ok &= played_rows_read(reader, paths[i], labelling);
    return ok;
}

static bool read_rows_with(PlayedTask *task, const Rules *rules)
{
    const WylLearnOptions *options = task->options;
    ApiCall *call = task->call;
    PlayedRowReader reader = {call->arena, rules,
                              options->theme ? options->theme : task->lesson.name,
                              .host = call->host};
    Labelling labelling = options->theme ? LABEL_BY_THEME : LABEL_BY_MARK;
    bool ok = read_files(&reader, options->example_files, options->example_file_count, labelling);
    ok &= read_files(&reader, &options->fallback_file, options->fallback_file != NULL, labelling);
    ok &= read_files(&reader, options->near_miss_files, options->near_miss_file_count, LABEL_OTHER);
    ok &= read_files(&reader, options->background_files, options->background_file_count,
                     options->theme ? LABEL_BY_THEME : LABEL_OTHER);
    played_rows_limit(&reader.examples, &reader.others);
    ok &= !options->answered_yes || corrections_apply(&reader, options->answered_yes, true);
    ok &= !options->answered_no || corrections_apply(&reader, options->answered_no, false);
    task->lesson.examples = reader.examples;
    task->lesson.others = reader.others;
    task->lesson.marked = reader.marked;
    if (ok && options->theme && !reader.has_themes)
        return report_error(call->host, "--theme needs rows with moves and a Themes column");
    if (ok && reader.examples.count == 0 && options->theme)
        return report_error(call->host, "no row has the theme '%s'", options->theme);
    if (ok && reader.examples.count == 0)
        return report_error(call->host,
                            "there are no examples; give puzzles, or games in which a comment such "
                            "as { %s } follows the move",
                            task->lesson.name);
    return ok;
}

/* The engine is closed at once, or the system compiler would start on it during the search. */
static bool read_rows(PlayedTask *task)
{
    Engine *engine = driver_open_engine(task->lesson.program, READ_PARTS, task->call->host);
    engine_close_on_limit(engine);
    bool ok = engine && read_rows_with(task, engine_rules(engine));
    engine_close(engine);
    return ok;
}

static void print_summary(FILE *out, const MotifLesson *lesson, const LearnedMotif *learned)
{
    fprintf(out, "learned %s from %d examples and %d other %s", lesson->name,
            lesson->examples.count, lesson->others.count, lesson->marked ? "moves" : "rows");
    uint64_t seen = lesson->examples.seen + lesson->others.seen;
    if (seen > (uint64_t)lesson->examples.count + (uint64_t)lesson->others.count)
        fprintf(out, ", chosen from %" PRIu64, seen);
    fputc('\n', out);
    lesson_print_score(out, "all of them", learned->training);
    if (learned->held_out.rows.examples > 0)
        lesson_print_score(out, "a fifth of them, while it was held out", learned->held_out);
    else
        fputs("  there are too few examples to hold any out\n", out);
}

static const Source *compose(PlayedTask *task, const LearnedMotif *learned)
{
    Arena *arena = task->call->arena;
    ConceptFile file = task->file;
    concept_file_define(arena, &file, learned->definitions);
    return concept_file_compose(arena, &file, &(Lesson){.name = task->lesson.name},
                                ast_format(arena, learned->concept), (LessonOptions){0});
}

bool learn_played(ApiCall *call, const char *domain, const char *name,
                  const WylLearnOptions *options, WylProgram **result)
{
    PlayedTask task = {call, options, .lesson.name = name};
    LearnedMotif learned;
    if (!check_options(call, options) ||
        !lesson_check_destination(call, options, &task.destination) ||
        !concept_file_open(call->arena, &task.file, options->output.path, name,
                           options->output.force, call->host) ||
        !may_replace_rule(&task) || !load_all(&task, domain) || !read_rows(&task) ||
        !motif_learn(call->arena, &task.lesson, &learned, call->host))
        return false;
    const Source *source = compose(&task, &learned);
    WylProgram **loaded = lesson_load_learned(call, options, source, name);
    if (!*loaded || !output_write(&task.destination, source->text, source->length, call->host))
        return false;
    if (options->summary)
        print_summary(options->summary, &task.lesson, &learned);
    if (options->score)
        *options->score = (WylScore){lesson_coverage(learned.training),
                                     .held_out = lesson_coverage(learned.held_out)};
    lesson_hand_over(loaded, result);
    return true;
}
