/* wyl_learn: sets up a lesson from the options and the output file, and writes the learned concept
 * only once its own text has been loaded and has passed on every position. */
#include "compiler/api/lessons.h"

#include "compiler/api/driver.h"
#include "compiler/api/lesson_score.h"
#include "compiler/interp/interpreter.h"
#include "compiler/learn/concept_file.h"
#include "compiler/learn/lesson.h"
#include "compiler/play/tactic_outcome.h"
#include "compiler/support/diagnostic.h"
#include "runtime/read/read.h"
#include "runtime/terminal.h"
#include "runtime/text.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

_Static_assert((int)WYL_LEARN_DEPTH_MAX == LESSON_DEPTH_MAX && WYL_NOISE_MAX == 2 * SAMPLES_MAX,
               "libwyl.h states the learner's limits");

typedef struct {
    const char *domain;
    WylLearnOptions options;
    WylProgram **result;
    Lesson lesson;

    ApiCall *call;
    Destination destination;
    ConceptFile file;
    LessonOptions recorded; /* the options that the file is to record */
} LearnTask;

bool wyl_is_name(const char *text)
{
    size_t length = 0;
    while (isalnum((unsigned char)text[length]) || text[length] == '_')
        length++;
    return length > 0 && length < NAME_SIZE && !text[length] && !isdigit((unsigned char)*text);
}

bool api_number(ApiCall *call, const char *what, int value, int min, int max, int *number)
{
    if (value == 0)
        return true;
    *number = value == WYL_ZERO ? 0 : value;
    return api_check_range(call, what, *number, min, max);
}

/* The language has no escape for a control code, and replacing one would name another file. */
bool api_check_uses(const Destination *destination, const char *uses, const Host *host)
{
    for (size_t length; *uses && overwrite_is_stream(destination); uses += length + 1) {
        length = strcspn(uses, "\n");
        if (terminal_safe_length(uses, length) < length)
            return report_error(host,
                                "`%.*s` cannot be printed, since the path has a control code; "
                                "rename the file, or give -o",
                                (int)length, uses);
    }
    return true;
}

void lesson_add_paths(Arena *arena, const char ***list, int *length, const char *const *paths,
                      int count)
{
    for (int i = 0; i < count; i++)
        ARENA_PUSH(arena, *list, *length, paths[i]);
}

bool lesson_check_destination(ApiCall *call, const WylLearnOptions *options, Destination *to)
{
    Arena *arena = call->arena;
    *to = api_destination(call, options->output, OUTPUT_REVISION, NULL);
    lesson_add_paths(arena, &to->inputs, &to->input_count, options->example_files,
                     options->example_file_count);
    lesson_add_paths(arena, &to->inputs, &to->input_count, &options->fallback_file,
                     options->fallback_file != NULL);
    lesson_add_paths(arena, &to->inputs, &to->input_count, options->near_miss_files,
                     options->near_miss_file_count);
    lesson_add_paths(arena, &to->inputs, &to->input_count, options->background_files,
                     options->background_file_count);
    return output_check(arena, to, call->host);
}

/* Only the learner can settle an unverified rule, so that passes until something is `learned`. */
static bool may_replace_rule(const LearnTask *task, const Learned *learned)
{
    static const struct {
        const char *problem, *hint;
    } messages[] = {
        [RULE_EDITED] = {"has been edited since it was learned, and a lesson would undo the edits",
                         "choose another name or file, or add --force to replace the rule"},
        [RULE_UNVERIFIED] = {"is not what its own examples teach: it was edited, or learned with "
                             "options that the file does not record",
                             "give the --background, --noise, --depth and puzzle files that it was "
                             "learned with, or add --force to replace the rule"},
        [RULE_WRITTEN] = {"keeps no examples, so a lesson would replace it, not extend it",
                          "choose another name or file, or add --force to replace the rule"}};
    Arena *arena = task->call->arena;
    Authorship authorship = authorship_of(arena, &task->file);
    if (authorship == RULE_LEARNED && task->file.concept && task->file.concept->example_count == 0)
        authorship = RULE_WRITTEN; /* it was learned from played lines */
    if (task->options.output.force || authorship == RULE_LEARNED ||
        (authorship == RULE_UNVERIFIED &&
         (!learned || authorship_verify(arena, &task->file, &task->lesson, learned))))
        return true;
    diagnostic_error(task->call->host, task->file.concept->span, messages[authorship].hint,
                     "'%s' %s", task->lesson.name, messages[authorship].problem);
    return false;
}

static const char *number_text(Arena *arena, int value)
{
    return value ? arena_format(arena, "%d", value == WYL_ZERO ? 0 : value) : NULL;
}

static bool parse_number(const Host *host, const char *what, const char *text, int max, int *number)
{
    if (!text)
        return true;
    char *end;
    long value = strtol(text, &end, 10);
    *number = (int)value;
    return (end > text && !*end && value >= 0 && value <= max) ||
           report_error(host, "%s must be a whole number from 0 to %d, not '%s'", what, max, text);
}

/* Takes the caller's options, and for those that are not given, the ones that the file records. */
static bool read_options(LearnTask *task)
{
    const WylLearnOptions *given = &task->options;
    const Host *host = task->call->host;
    Arena *arena = task->call->arena;
    LessonOptions *options = &task->recorded;
    *options = (LessonOptions){.depth = number_text(arena, given->depth),
                               .goal = given->goal,
                               .noise = number_text(arena, given->noise)};
    lesson_add_paths(arena, &options->backgrounds, &options->background_count,
                     given->background_files, given->background_file_count);
    const char *missing = authorship_recorded_options(arena, &task->file, options);
    if (missing && !given->output.force) {
        diagnostic_error(host, task->file.concept->span,
                         "give --background again, or add --force to learn without it",
                         "'%s' was learned with a background from %s, which cannot be read again",
                         task->lesson.name, strcmp(missing, "-") == 0 ? "a pipe" : missing);
        return false;
    }
    return parse_number(host, "--depth", options->depth, WYL_LEARN_DEPTH_MAX,
                        &task->lesson.fixed.depth) &&
           parse_number(host, "--noise", options->noise, WYL_NOISE_MAX, &task->lesson.noise);
}

/* Loads one program of the game, the concepts to use, and the output file. */
static bool load_all(LearnTask *task)
{
    Arena *arena = task->call->arena;
    Lesson *lesson = &task->lesson;
    const char **names = NULL;
    int count = 0;
    lesson_add_paths(arena, &names, &count, &task->domain, 1);
    lesson_add_paths(arena, &names, &count, task->options.uses, task->options.use_count);
    lesson_add_paths(arena, &names, &count, &task->file.path, task->file.program != NULL);
    lesson->uses = concept_file_use_lines(arena, names, count);
    lesson->program = load_lesson(arena, names, count, task->options.use_count, task->call->host);
    lesson->extended = concept_file_find(lesson->program, lesson->name);
    if (lesson->extended && !task->file.concept)
        return report_error(task->call->host,
                            "the lesson uses a concept named '%s' already; choose another name, "
                            "or extend that one's file with -o",
                            lesson->name);
    if (!task->file.program)
        concept_file_use(arena, &task->file, task->domain);
    return lesson->program != NULL;
}

static int find_goal(const Lesson *lesson, const char *name)
{
    for (int i = 0; i < lesson->goal_count; i++)
        if (strcmp(lesson->goals[i].name, name) == 0)
            return i;
    return LESSON_OPEN;
}

static void add_goal(LearnTask *task, const char *name, const Concept *concept)
{
    Lesson *lesson = &task->lesson;
    if (find_goal(lesson, name) == LESSON_OPEN)
        ARENA_PUSH(task->call->arena, lesson->goals, lesson->goal_count, ((Goal){name, concept}));
}

/* A concept that is named alone is trusted unless it says that the side to move wins. Of several,
 * only those are taken that say that it loses. */
static bool can_be_goal(const Program *used, const Concept *concept)
{
    ConceptOutcome outcome;
    tactic_outcome_of(used, concept, &outcome);
    return !concept->needs_line &&
           (used->target_count == 1 ? outcome_allows_goal(outcome) : outcome.loser == LOSER_MOVER);
}

static void use_concept(LearnTask *task, const Concept *target)
{
    const Concept *concept = concept_file_find(task->lesson.program, target->name);
    for (int i = 0; i < concept->goal_count; i++)
        add_goal(task, concept->goals[i].name, concept->goals[i].concept);
    add_goal(task, concept->name, concept);
    if (!concept_file_find(task->file.program, target->name))
        concept_file_use(task->call->arena, &task->file, target->rule.source->path);
}

static bool use_concepts(LearnTask *task, const char *use)
{
    ApiCall *call = task->call;
    WylProgram used = {.checked = load_program(call->arena, &use, 1, call->host), .name = use};
    if (!used.checked || !api_require_concepts(call, &used))
        return false;
    bool useful = false;
    for (int i = 0; i < used.checked->target_count; i++) {
        const Concept *target = used.checked->targets[i];
        /* The output file may be used for its other concepts. */
        bool is_own = strcmp(target->name, task->lesson.name) == 0;
        bool is_goal = !is_own && can_be_goal(used.checked, target);
        if (is_goal)
            use_concept(task, target);
        useful |= is_own || is_goal;
    }
    const char *hint = used.checked->target_count > 1 ? "name one, as in FILE:CONCEPT" : NULL;
    return useful ||
           host_report(call->host, (Diagnostic){.hint = hint},
                       "'%s' is not bad for the side to move, so it cannot be a goal", use);
}

/* The game's goals, then those of the concept being extended, then the concepts to use. */
static bool set_goals(LearnTask *task)
{
    const Program *program = task->lesson.program;
    const Game *game = &program->domain->game;
    const Concept *old = task->file.concept;
    for (int i = 0; i < game->goal_count; i++)
        add_goal(task, game->goals[i], NULL);
    for (int i = game->goal_count; old && i < old->goal_count; i++)
        add_goal(task, old->goals[i].name, concept_file_find(program, old->goals[i].name));
    for (int i = 0; i < task->options.use_count; i++)
        if (!use_concepts(task, task->options.uses[i]))
            return false;
    return true;
}

static bool fix_goal(LearnTask *task)
{
    Lesson *lesson = &task->lesson;
    const char *name = task->recorded.goal;
    if (!name)
        return true;
    lesson->fixed.goal = find_goal(lesson, name);
    if (lesson->fixed.goal != LESSON_OPEN)
        return true;
    Text known = {.arena = task->call->arena};
    for (int i = 0; i < lesson->goal_count; i++)
        text_printf(&known, "%s, ", lesson->goals[i].name);
    return report_error(task->call->host,
                        "there is no goal '%s'; give %sor a concept that --use names", name,
                        text_string(&known));
}

static Endpoint endpoint_of(const Lesson *lesson, const Concept *concept)
{
    const Line *line = concept ? concept->lines : NULL;
    const Step *last = line ? &line->steps[line->step_count - 1] : NULL;
    if (!last || last->kind != STEP_GOAL || line->plies > LESSON_DEPTH_MAX)
        return (Endpoint){LESSON_OPEN, LESSON_OPEN};
    return (Endpoint){line->plies, find_goal(lesson, concept->goals[last->index].name)};
}

static bool add_files(SampleReader reader, const char *const *paths, int count)
{
    bool ok = true;
    for (int i = 0; i < count; i++)
        ok &= samples_add_file(reader, paths[i]);
    return ok;
}

/* Messages call the nth position `(what number n)`. */
static bool add_texts(SampleReader reader, const char *what, const char *const *texts, int count)
{
    bool ok = true;
    for (int i = 0; i < count; i++)
        ok &= samples_add_text(reader, texts[i],
                               arena_format(reader.arena, "(%s number %d)", what, i + 1));
    return ok;
}

static bool read_examples(const WylLearnOptions *options, SampleReader reader, const Concept *old)
{
    bool ok = !old || samples_add_record(reader, old->examples, old->example_count);
    ok &= add_files(reader, options->example_files, options->example_file_count);
    ok &= add_texts(reader, "-e", options->examples, options->example_count);
    if (ok && reader.samples->count == 0 && options->fallback_file)
        ok = samples_add_file(reader, options->fallback_file);
    return ok && (reader.samples->count > 0 ||
                  report_error(reader.host,
                               "there are no examples; give a file of positions, or -e POSITION"));
}

static bool read_positions(LearnTask *task)
{
    Lesson *lesson = &task->lesson;
    const WylLearnOptions *options = &task->options;
    const Concept *old = task->file.concept;
    Engine *engine =
        api_temporary_engine(task->call, lesson->program, INTERPRETER_PARTS | READ_PARTS);
    if (!engine)
        return false;
    lesson->rules = engine_source(engine);
    lesson->evaluator = evaluator_open(
        (EvaluatorSetup){lesson->program, lesson->rules, driver_open_engine, task->call->host});
    api_defer(task->call, evaluator_close, lesson->evaluator);
    SampleReader examples = {task->call->arena, engine_rules(engine), &lesson->examples,
                             task->call->host, false};
    SampleReader near_misses = examples, background = examples;
    near_misses.samples = &lesson->near_misses;
    background.samples = &lesson->background;
    background.sampling = true;

    bool ok = read_examples(options, examples, old);
    ok &= add_files(background, task->recorded.backgrounds, task->recorded.background_count);
    ok &= !old || samples_add_record(near_misses, old->near_misses, old->near_miss_count);
    ok &= add_files(near_misses, options->near_miss_files, options->near_miss_file_count);
    ok &= add_texts(near_misses, "near miss", options->near_misses, options->near_miss_count);
    return ok;
}

static bool set_up(LearnTask *task)
{
    ApiCall *call = task->call;
    WylOutput output = task->options.output;
    if (!lesson_check_destination(call, &task->options, &task->destination) ||
        !concept_file_open(call->arena, &task->file, output.path, task->lesson.name, output.force,
                           call->host) ||
        !may_replace_rule(task, NULL) || !read_options(task) || !load_all(task) ||
        !set_goals(task) || !fix_goal(task))
        return false;
    task->lesson.earlier = endpoint_of(&task->lesson, task->file.concept);
    return api_check_uses(&task->destination, task->file.uses, call->host) && read_positions(task);
}

/* Loads the new text, with the learned concept as its only target. */
static WylProgram *load_learned(ApiCall *call, const Source *source, const char *name)
{
    WylProgram *loaded = api_load_source(call, source);
    if (!loaded)
        return NULL;
    const Concept **target = ARENA_NEW(&loaded->arena, const Concept *);
    *target = concept_file_find(loaded->checked, name);
    api_set_targets(loaded, target, 1);
    return loaded;
}

/* Compiled rules differ from program to program only in the conditions of `holds` steps. */
static bool replay(ApiCall *call, const Lesson *lesson, WylProgram *loaded)
{
    const Program *program = loaded->checked;
    RulesSource rules = lesson->rules;
    if (program->condition_count > 0) {
        Engine *engine = api_engine(call, loaded, INTERPRETER_PARTS);
        if (!engine)
            return false;
        rules = engine_source(engine);
    }
    return learn_replay(lesson, program, rules_current(rules), program->targets[0], call->host);
}

static void free_program(void *program)
{
    wyl_program_free(*(WylProgram **)program);
}

WylProgram **lesson_load_learned(ApiCall *call, const WylLearnOptions *options,
                                 const Source *source, const char *name)
{
    Source named = *source;
    const char *path = options->output.path;
    if ((!path || strcmp(path, "-") == 0) && !options->output.stream)
        named.path = "<learned>";
    WylProgram **loaded = ARENA_NEW(call->arena, WylProgram *);
    api_defer(call, free_program, loaded);
    *loaded = load_learned(call, &named, name);
    return loaded;
}

void lesson_hand_over(WylProgram **loaded, WylProgram **result)
{
    if (result) {
        *result = *loaded;
        *loaded = NULL;
    }
}

static bool write_concept(LearnTask *task, const Learned *learned)
{
    ApiCall *call = task->call;
    Lesson kept = learn_kept(call->arena, &task->lesson, learned);
    concept_file_define(call->arena, &task->file, learn_definitions(call->arena, &kept, learned));
    const Source *source =
        concept_file_compose(call->arena, &task->file, &kept,
                             learn_rule_text(call->arena, &kept, learned), task->recorded);
    WylProgram **loaded = lesson_load_learned(call, &task->options, source, kept.name);
    LessonScore score;
    if (!*loaded || !replay(call, &kept, *loaded) ||
        !lesson_score(call, &task->lesson, learned, *loaded, &score) ||
        !output_write(&task->destination, source->text, source->length, call->host))
        return false;
    if (task->options.summary)
        learn_print_summary(task->options.summary, &kept, learned);
    lesson_report_score(call, task->options.summary, kept.name, score);
    lesson_export_score(task->options.score, &task->lesson, score);
    lesson_hand_over(loaded, task->result);
    return true;
}

static WylStatus learn(ApiCall *call, void *arguments)
{
    LearnTask *task = arguments;
    task->call = call;
    task->lesson.fixed = (Endpoint){LESSON_OPEN, LESSON_OPEN};
    if (!wyl_is_name(task->lesson.name))
        return api_status(api_misuse(
            call, "'%s' cannot name a concept; use letters, digits and '_'", task->lesson.name));
    if (task->options.theme || task->options.played)
        return api_status(
            learn_played(call, task->domain, task->lesson.name, &task->options, task->result));
    const Learned *learned =
        set_up(task) ? learn_concept(call->arena, &task->lesson, call->host) : NULL;
    return api_status(learned && may_replace_rule(task, learned) && write_concept(task, learned));
}

WylStatus wyl_learn(WylContext *context, const char *domain, const char *name,
                    const WylLearnOptions *options, WylProgram **result)
{
    if (result)
        *result = NULL;
    return api_run(context, learn,
                   &(LearnTask){domain, API_OPTIONS(options), result, .lesson.name = name});
}
