/* `wyl learn`: sets up a lesson from the command line and the output file, and writes the learned
 * concept only once its own text has been loaded and has passed on every position. */
#include "compiler/cli/commands.h"

#include "compiler/cli/output.h"
#include "compiler/front/load.h"
#include "compiler/interp/interpreter.h"
#include "compiler/learn/authorship.h"
#include "compiler/learn/samples.h"
#include "compiler/support/diagnostic.h"
#include "runtime/memory.h"
#include "runtime/read/read.h"

#include <string.h>
#include <unistd.h>

enum { LEARN_PARTS = INTERPRETER_PARTS | READ_PARTS };

/* One program of the game, the concepts to use, and the output file. */
static const Program *load_all(Call *call, const ConceptFile *book)
{
    Strings names = {0}, uses = cli_values(call, "use");
    ARENA_PUSH(&call->arena, names.items, names.count, call->operands.items[0]);
    for (int i = 0; i < uses.count; i++)
        ARENA_PUSH(&call->arena, names.items, names.count, uses.items[i]);
    if (book->program)
        ARENA_PUSH(&call->arena, names.items, names.count, book->path);
    return load_program(&call->arena, names.items, names.count, &cli_host);
}

static int find_goal(const Lesson *lesson, const char *name)
{
    for (int i = 0; i < lesson->goal_count; i++)
        if (strcmp(lesson->goals[i].name, name) == 0)
            return i;
    return LESSON_OPEN;
}

static void add_goal(Call *call, Lesson *lesson, const char *name, const Concept *concept)
{
    if (find_goal(lesson, name) == LESSON_OPEN)
        ARENA_PUSH(&call->arena, lesson->goals, lesson->goal_count, ((Goal){name, concept}));
}

static bool use_concepts(Call *call, Lesson *lesson, ConceptFile *book, const char *use)
{
    const Program *used = cli_load_concepts(call, &use, 1);
    for (int i = 0; used && i < used->target_count; i++) {
        const char *name = used->targets[i]->name;
        if (strcmp(name, lesson->name) == 0)
            continue; /* the output file may be used for its other concepts */
        add_goal(call, lesson, name, concept_file_find(lesson->program, name));
        if (!concept_file_find(book->program, name))
            concept_file_use(&call->arena, book, used->targets[i]->rule.source->path);
    }
    return used != NULL;
}

/* The game's goals, then those of the concept being extended, then those of --use. */
static bool set_goals(Call *call, Lesson *lesson, ConceptFile *book)
{
    const Game *game = &lesson->program->domain->game;
    for (int i = 0; i < game->goal_count; i++)
        add_goal(call, lesson, game->goals[i], NULL);
    for (int i = game->goal_count; book->concept && i < book->concept->goal_count; i++) {
        const char *name = book->concept->goals[i].name;
        add_goal(call, lesson, name, concept_file_find(lesson->program, name));
    }
    Strings uses = cli_values(call, "use");
    for (int i = 0; i < uses.count; i++)
        if (!use_concepts(call, lesson, book, uses.items[i]))
            return false;
    return true;
}

static bool fix_goal(Call *call, Lesson *lesson, const char *name)
{
    if (!name)
        return true;
    lesson->fixed.goal = find_goal(lesson, name);
    if (lesson->fixed.goal != LESSON_OPEN)
        return true;
    const char *known = "";
    for (int i = 0; i < lesson->goal_count; i++)
        known = arena_format(&call->arena, "%s%s, ", known, lesson->goals[i].name);
    cli_error("there is no goal '%s'; give %sor a concept that --use names", name, known);
    return false;
}

static Aim aim_of(const Lesson *lesson, const Concept *concept)
{
    const Line *line = concept ? concept->lines : NULL;
    const Step *last = line ? &line->steps[line->step_count - 1] : NULL;
    if (!last || last->kind != STEP_GOAL || line->plies > LESSON_DEPTH_MAX)
        return (Aim){LESSON_OPEN, LESSON_OPEN};
    return (Aim){line->plies, find_goal(lesson, concept->goals[last->index].name)};
}

static bool add_files(SampleReader gatherer, const char *const *paths, int count)
{
    bool read = true;
    for (int i = 0; i < count; i++)
        read &= samples_add_file(gatherer, paths[i]);
    return read;
}

static bool reads_stdin(const Call *call, const Concept *earlier)
{
    return call->operands.count == 2 && !cli_flag(call, "example") &&
           !(earlier && isatty(STDIN_FILENO));
}

static bool gather_examples(Call *call, SampleReader gatherer, const Concept *earlier)
{
    Strings texts = cli_values(call, "example");
    int file_count = call->operands.count - 2;
    bool read = !earlier || samples_add_record(gatherer, earlier->examples, earlier->example_count);
    read &= add_files(gatherer, call->operands.items + 2, file_count);
    for (int i = 0; i < texts.count; i++)
        read &= samples_add_text(gatherer, texts.items[i],
                                 arena_format(&call->arena, "(-e number %d)", i + 1));
    if (reads_stdin(call, earlier))
        read &= samples_add_file(gatherer, "-");
    if (read && gatherer.samples->count == 0)
        cli_error("there are no examples; give a file of positions, or -e POSITION");
    return read && gatherer.samples->count > 0;
}

static bool gather_near_misses(Call *call, SampleReader gatherer, const Concept *earlier)
{
    Strings files = cli_values(call, "not");
    bool read =
        !earlier || samples_add_record(gatherer, earlier->near_misses, earlier->near_miss_count);
    return add_files(gatherer, files.items, files.count) && read;
}

static bool gather(Call *call, Lesson *lesson, const Concept *earlier, const LessonOptions *options)
{
    const Rules *rules = cli_start(call, lesson->program, LEARN_PARTS);
    if (!rules)
        return false;
    lesson->rules = engine_source(call->engine);
    SampleReader examples = {&call->arena, rules, &lesson->examples, &cli_host, false};
    SampleReader near_misses = {&call->arena, rules, &lesson->near_misses, &cli_host, false};
    SampleReader background = {&call->arena, rules, &lesson->background, &cli_host, .sampling = true};
    bool read = gather_examples(call, examples, earlier);
    read &= add_files(background, options->backgrounds, options->background_count);
    return gather_near_misses(call, near_misses, earlier) && read;
}

static bool check_output(Call *call, Destination *destination)
{
    *destination = (Destination){cli_value(call, "output"), .kind = OUTPUT_REVISION};
    Strings lists[] = {{call->operands.count - 2, call->operands.items + 2},
                       {reads_stdin(call, NULL), (const char *[]){"-"}},
                       cli_values(call, "not"),
                       cli_values(call, "background")};
    for (size_t i = 0; i < COUNT_OF(lists); i++)
        for (int j = 0; j < lists[i].count; j++)
            ARENA_PUSH(&call->arena, destination->inputs, destination->input_count,
                       lists[i].items[j]);
    return output_check(call, destination);
}

static bool refuse_rule(const ConceptFile *book, Authorship authorship)
{
    static const struct {
        const char *cause, *hint;
    } messages[] = {
        [RULE_EDITED] = {"has been edited since it was learned, and a lesson would undo the edits",
                         "choose another name or file, or add --force to replace the rule"},
        [RULE_UNVERIFIED] = {"is not what its own examples teach: it was edited, or learned with "
                             "options that the file does not record",
                             "give the --background, --noise, --depth and puzzle files that it was "
                             "learned with, or add --force to replace the rule"},
        [RULE_WRITTEN] = {"keeps no examples, so a lesson would replace it, not extend it",
                          "choose another name or file, or add --force to replace the rule"}};
    diagnostic_error(&cli_host, book->concept->span, messages[authorship].hint, "'%s' %s",
                     book->concept->name, messages[authorship].cause);
    return false;
}

/* Only the learner can settle an unverified rule, so that passes until something is `learned`. */
static bool may_replace_rule(Call *call, const ConceptFile *book, const Lesson *lesson,
                             const Learned *learned)
{
    Authorship authorship = authorship_of(&call->arena, book);
    return cli_flag(call, "force") || authorship == RULE_LEARNED ||
           (authorship == RULE_UNVERIFIED &&
            (!learned || authorship_verify(&call->arena, book, lesson, learned))) ||
           refuse_rule(book, authorship);
}

/* Those of the command line, and then those that the file records. */
static bool read_options(Call *call, Lesson *lesson, const ConceptFile *book,
                         LessonOptions *options)
{
    Strings backgrounds = cli_values(call, "background");
    *options =
        (LessonOptions){cli_value(call, "depth"), cli_value(call, "goal"), cli_value(call, "noise"),
                        backgrounds.count, backgrounds.count ? backgrounds.items : NULL};
    const char *missing = authorship_recorded_options(&call->arena, book, options);
    if (missing && !cli_flag(call, "force")) {
        diagnostic_error(&cli_host, book->concept->span,
                         "give --background again, or add --force to learn without it",
                         "'%s' was learned with a background from %s, which cannot be read again",
                         lesson->name, strcmp(missing, "-") == 0 ? "a pipe" : missing);
        return false;
    }
    return (!options->depth || cli_parse_number("--depth", options->depth, 0, LESSON_DEPTH_MAX,
                                                &lesson->fixed.depth)) &&
           (!options->noise ||
            cli_parse_number("--noise", options->noise, 0, 2 * SAMPLES_MAX, &lesson->noise));
}

static bool set_up(Call *call, Lesson *lesson, ConceptFile *book, LessonOptions *options)
{
    if (!concept_file_open(&call->arena, book, cli_value(call, "output"), lesson->name,
                           cli_flag(call, "force"), &cli_host) ||
        !may_replace_rule(call, book, lesson, NULL) || !read_options(call, lesson, book, options))
        return false;
    lesson->program = load_all(call, book);
    if (!lesson->program)
        return false;
    if (!book->concept && concept_file_find(lesson->program, lesson->name)) {
        cli_error("the lesson uses a concept named '%s' already; choose another name, or extend "
                  "that one's file with -o",
                  lesson->name);
        return false;
    }
    if (!book->program)
        concept_file_use(&call->arena, book, call->operands.items[0]);
    if (!set_goals(call, lesson, book) || !fix_goal(call, lesson, options->goal))
        return false;
    lesson->earlier = aim_of(lesson, book->concept);
    lesson->extended = concept_file_find(lesson->program, lesson->name);
    return gather(call, lesson, book->concept, options);
}

static bool passes(Call *call, const Lesson *lesson, const Source *source)
{
    const Program *program = load_source(&call->arena, source, &cli_host);
    if (!program)
        return false;
    /* Compiled rules differ from program to program only in the conditions of `holds` steps. */
    const Rules *rules = program->condition_count > 0 ? cli_start(call, program, INTERPRETER_PARTS)
                                                      : rules_current(lesson->rules);
    return rules && learn_replay(lesson, program, rules, concept_file_find(program, lesson->name),
                                 &cli_host);
}

static Status run(Call *call)
{
    Lesson lesson = {.name = call->operands.items[1], .fixed = {LESSON_OPEN, LESSON_OPEN}};
    if (!cli_is_name(lesson.name))
        return cli_misuse(call, "'%s' cannot name a concept; use letters, digits and '_'",
                          lesson.name);
    Destination destination;
    ConceptFile book;
    LessonOptions options;
    if (!check_output(call, &destination) || !set_up(call, &lesson, &book, &options))
        return STATUS_ERROR;
    const Learned *learned = learn_concept(&call->arena, &lesson, &cli_host);
    if (!learned || !may_replace_rule(call, &book, &lesson, learned))
        return STATUS_ERROR;
    lesson = learn_kept(&call->arena, &lesson, learned);
    const Source *source = concept_file_compose(&call->arena, &book, &lesson, learned, options);
    if (!passes(call, &lesson, source) || !output_write(&destination, source->text, source->length))
        return STATUS_ERROR;
    learn_print_summary(stderr, &lesson, learned);
    return STATUS_OK;
}

const Command learn_command = {
    .name = "learn",
    .summary = "learn a concept from example positions",
    .usage = "DOMAIN NAME [FILE...] [-e POSITION]... [OPTION]...",
    .details = "Proves that every example reaches a goal, and prints what the proofs have in\n"
               "common as a concept. A FILE has a position or a Lichess puzzle on each line.\n"
               "With no FILE and no -e, examples come from standard input.",
    .example = "wyl learn checkers trap -e B:W10:BK2 -e W:W15:BK7 -o trap.wyl\n"
               "wyl learn checkers trap_in_2 more.fen --use trap.wyl\n"
               "wyl learn chess fork forks.csv --not others.csv --background all.csv --noise 5",
    .options =
        (const Option[]){
            {"example", 'e', "POSITION", "an example; may be repeated"},
            {"not", 0, "FILE", "near misses, which the concept must not cover"},
            {"background", 0, "FILE", "unlabelled positions, to judge what matters"},
            {"noise", 0, "N", "set aside up to N examples and near misses"},
            {"depth", 0, "N", "the plies in the line (default: the least possible)"},
            {"goal", 0, "GOAL", "its goal (default: the worst at that depth)"},
            {"use", 0, "CONCEPT", "a further goal, the least bad; may be repeated"},
            {"output", 'o', "OUT.wyl", "write the concept there, or extend its lesson"},
            FORCE_OPTION,
            {0}},
    .operands_min = 2,
    .operands_max = OPERANDS_ANY,
    .run = run};
