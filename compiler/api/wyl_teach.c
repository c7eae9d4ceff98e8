/* The calls of a WylSession. They join the labels on disk (teach/labels.h) to the learner. */
#include "compiler/api/lessons.h"

#include "compiler/explain/picture.h"
#include "compiler/explain/words.h"
#include "compiler/learn/concept_file.h"
#include "compiler/support/contents.h"
#include "compiler/teach/active_learning.h"
#include "compiler/teach/labels.h"
#include "runtime/memory.h"
#include "runtime/notation/position.h"
#include "runtime/read/read.h"
#include "runtime/tasks/tester.h"
#include "runtime/terminal.h"

#include <stdlib.h>
#include <string.h>

_Static_assert((int)WYL_EXAMPLE == LABEL_EXAMPLE && (int)WYL_NEAR_MISS == LABEL_NEAR_MISS,
               "a WylLabel converts to a Label");

/* What `undo` needs to take back one answer. */
typedef struct {
    const Word *state;
    Label before;
    Snapshot files_before, files_after;
} Answer;

struct WylSession {
    WylContext *context;
    Arena arena;
    const char *domain, *name;
    const char *folder; /* of the concept's file, with a final slash; or empty */
    WylOutput file;     /* the concept's */
    FILE *stream;

    /* These change whenever the concept's file does. */
    Arena loaded, loading;
    ConceptFile concept_file;
    WylProgram *program;
    const Concept *concept; /* NULL until it has been learned */
    Engine *engine;

    PositionPool pool;
    State shown;
    bool showing; /* `shown` has a position */
    int answer_count;
    Answer *answers;

    /* Of the call in progress. */
    ApiCall *call;
    FILE *out;
    WylLearnOptions options;
};

typedef WylStatus SessionFunction(WylSession *session, const void *argument);

typedef struct {
    WylSession *session;
    SessionFunction *function;
    const void *argument;
} SessionCall;

static WylStatus enter(ApiCall *call, void *pointer)
{
    const SessionCall *wanted = pointer;
    wanted->session->call = call;
    wanted->session->out = api_stream(call, wanted->session->stream);
    return wanted->function(wanted->session, wanted->argument);
}

static WylStatus run(WylSession *session, SessionFunction *function, const void *argument)
{
    return api_run(session->context, enter, &(SessionCall){session, function, argument});
}

static WylStatus fail(const WylSession *session, const char *message)
{
    return api_status(report_error(session->call->host, "%s", message));
}

/* Loads the game, and the concept's file if it exists. On failure the session keeps what it had. */
static bool reload(WylSession *session)
{
    ApiCall *call = session->call;
    ConceptFile file;
    WylProgram *program = NULL;
    arena_free(&session->loading);
    if (concept_file_open(&session->loading, &file, session->file.path, session->name,
                          session->file.force, call->host))
        program =
            api_load(call, (const char *[]){session->domain, file.path}, file.program ? 2 : 1);
    Engine *engine = program && api_require_game(call, program)
                         ? api_engine(call, program, INTERPRETER_PARTS | READ_PARTS)
                         : NULL;
    wyl_program_free(engine ? session->program : program);
    if (!engine)
        return false;
    arena_free(&session->loaded);
    session->loaded = session->loading;
    session->loading = (Arena){0};
    session->concept_file = file;
    session->program = program;
    session->concept = file.concept ? concept_file_find(program->checked, session->name) : NULL;
    session->engine = engine;
    return true;
}

/* The path of a file beside the concept's. */
static const char *path_beside(const WylSession *session, const char *name, const char *ending)
{
    return arena_format(session->call->arena, "%s%s%s", session->folder, name, ending);
}

static bool has_concept(const WylSession *session)
{
    return session->concept ||
           report_error(session->call->host, "there is no concept yet; show an example first");
}

static bool is_showing(const WylSession *session)
{
    return session->showing ||
           report_error(session->call->host, "no position is shown; type one first");
}

static Labels labels_of(const WylSession *session)
{
    return (Labels){session->call->arena,          session->call->host,
                    engine_rules(session->engine), path_beside(session, session->name, ""),
                    &session->concept_file,        session->file.force};
}

static Authorship authorship(const WylSession *session)
{
    return authorship_of(session->call->arena, &session->concept_file);
}

/* The path of a label's file, or NULL if it has no text. */
static const char *label_file(const WylSession *session, Label label)
{
    Labels labels = labels_of(session);
    const char *path = labels_path(&labels, label), *text = labels_read(labels.arena, path);
    return text && *text ? path : NULL;
}

static const char *rule_text(const WylSession *session)
{
    return session->concept ? concept_file_rule(session->call->arena, session->concept) : "";
}

/* A rule's comments are the user's text, so they may have control codes. */
static void print_rule(const WylSession *session)
{
    char *rest =
        contents_normalize(session->call->arena, rule_text(session), strlen(rule_text(session)));
    for (const char *line; (line = strsep(&rest, "\n")) && (*line || rest);)
        terminal_print_line(session->out, "%s", line);
}

/* Opening and closing */

static void greet(const WylSession *session)
{
    if (session->concept)
        print_rule(session);
    for (Label label = LABEL_EXAMPLE; label <= LABEL_NEAR_MISS; label++)
        if (label_file(session, label))
            terminal_print_line(session->out, "The positions in %s count as %s.",
                                label_file(session, label),
                                label == LABEL_EXAMPLE ? "examples" : "near misses");
    terminal_print_line(session->out,
                        "Type a position of %s, or `help`. The concept is saved in %s.",
                        session->program->checked->domain->game.name, session->file.path);
}

static WylStatus begin(WylSession *session, const void *argument)
{
    const WylTeachOptions *options = argument;
    ApiCall *call = session->call;
    Arena *arena = &session->arena;
    if (!wyl_is_name(session->name))
        return fail(session, "the concept needs a name of letters, digits and '_'");
    if (options->path && strcmp(options->path, "-") == 0)
        return api_status(api_misuse(call, "a lesson has to be saved in a file"));
    session->domain = arena_format(arena, "%s", session->domain);
    session->name = arena_format(arena, "%s", session->name);
    const char *path = options->path ? arena_format(arena, "%s", options->path)
                                     : arena_format(arena, "%s.wyl", session->name);
    session->file = (WylOutput){path, .force = options->force};
    session->folder = arena_format(arena, "%.*s", (int)(basename(path) - path), path);

    Destination file = api_destination(call, session->file, OUTPUT_REVISION, NULL);
    file.inputs = (const char **)options->from;
    file.input_count = options->from_count;
    if (!output_check(call->arena, &file, call->host) || !reload(session))
        return WYL_ERROR;
    if (!options->force && authorship(session) == RULE_WRITTEN)
        return api_status(
            report_error(call->host,
                         "'%s' in %s keeps no examples, so a lesson would replace it; "
                         "choose another name or file, or add --force to replace the rule",
                         session->name, path));
    for (int i = 0; i < options->from_count; i++)
        if (!pool_read(&session->pool, engine_rules(session->engine), options->from[i],
                       call->host) &&
            session->pool.count == 0)
            return WYL_ERROR;
    greet(session);
    return WYL_OK;
}

static WylStatus allocate(ApiCall *call, void *result)
{
    (void)call;
    *(WylSession **)result = memory_new(1, sizeof(WylSession));
    return WYL_OK;
}

WylStatus wyl_teach(WylContext *context, const char *domain, const char *name,
                    const WylTeachOptions *options, WylSession **session)
{
    WylTeachOptions copy = API_OPTIONS(options);
    *session = NULL;
    if (api_run(context, allocate, session) != WYL_OK)
        return WYL_ERROR;
    **session = (WylSession){context, .domain = domain, .name = name, .stream = copy.stream};
    WylStatus status = run(*session, begin, &copy);
    if (status != WYL_OK) {
        wyl_session_free(*session);
        *session = NULL;
    }
    return status;
}

void wyl_session_free(WylSession *session)
{
    if (!session)
        return;
    wyl_program_free(session->program);
    arena_free(&session->loaded);
    arena_free(&session->loading);
    arena_free(&session->pool.arena);
    arena_free(&session->arena);
    free(session);
}

/* Showing */

static const Explanation *explain_shown(const WylSession *session)
{
    return proof_explain(session->call->arena, session->program->checked,
                         engine_rules(session->engine), session->concept, session->shown,
                         INTERPRETER_BUDGET);
}

static void show_state(WylSession *session, const Word *state)
{
    Labels labels = labels_of(session);
    const Rules *rules = labels.rules;
    FILE *out = session->out;
    state_copy(rules->game, session->shown, state);
    session->showing = true;
    const Explanation *explanation = session->concept ? explain_shown(session) : NULL;
    Variation variation =
        explanation ? variation_of(labels.arena, rules, explanation, NULL) : (Variation){0};
    picture_print(out, rules, state, &variation);
    if (explanation)
        words_print(out, session->program->checked, rules, explanation, state);
    Label label = labels_label(&labels, state);
    if (label != LABEL_NONE)
        fprintf(out, "You have said that it is%s.\n", label == LABEL_EXAMPLE ? "" : " not");
    fprintf(out, "Is this an example of %s? (yes or no)\n", session->name);
}

/* After a bad position none is shown, so that its label cannot go to the one before. */
static WylStatus show(WylSession *session, const void *position)
{
    const Rules *rules = engine_rules(session->engine);
    State state;
    session->showing = false;
    if (!strpbrk(position, "/:") && rules->game->ranks > 1)
        return WYL_NO;
    if (!tester_read_position(rules, position, state, session->call->host))
        return WYL_ERROR;
    show_state(session, state);
    return WYL_OK;
}

WylStatus wyl_session_show(WylSession *session, const char *position)
{
    return run(session, show, position);
}

static WylStatus explain(WylSession *session, const void *unused)
{
    (void)unused;
    if (!has_concept(session) || !is_showing(session))
        return WYL_ERROR;
    proof_print(session->out, engine_rules(session->engine), explain_shown(session));
    return WYL_OK;
}

WylStatus wyl_session_explain(WylSession *session)
{
    return run(session, explain, NULL);
}

static WylStatus rule(WylSession *session, const void *unused)
{
    (void)unused;
    if (has_concept(session))
        print_rule(session);
    return api_status(session->concept);
}

WylStatus wyl_session_print_rule(WylSession *session)
{
    return run(session, rule, NULL);
}

static void show_offer(WylSession *session)
{
    Labels labels = labels_of(session);
    Offer offer;
    do
        offer =
            pool_choose(&session->pool, session->program->checked, labels.rules, session->concept);
    while (offer.candidate && labels_label(&labels, offer.candidate->state) != LABEL_NONE);
    if (!offer.candidate) {
        session->showing = false;
        fprintf(session->out, "None of %d positions is in doubt.%s\n", offer.tried,
                offer.tried < session->pool.count ? " `offer` goes on through the rest." : "");
        return;
    }
    PositionText text;
    position_write(labels.rules, offer.candidate->state, 1, text);
    terminal_print_line(session->out, "%s: %s", offer.candidate->origin, text);
    terminal_print_line(session->out, "%s", offer.reason);
    show_state(session, offer.candidate->state);
}

/* A file with errors still gives an offer, if it has any good positions. */
static WylStatus offer(WylSession *session, const void *path)
{
    PositionPool *pool = &session->pool;
    int before = pool->count;
    bool ok = !path || pool_read(pool, engine_rules(session->engine), path, session->call->host);
    if (!ok && pool->count == before)
        return WYL_ERROR;
    if (pool->count == 0)
        return fail(session,
                    "there are no positions to offer; give a file, as in `offer games.pgn`");
    if (!has_concept(session))
        return WYL_ERROR;
    show_offer(session);
    return api_status(ok);
}

WylStatus wyl_session_offer(WylSession *session, const char *path)
{
    return run(session, offer, path);
}

/* Learning */

/* The paths, and one more unless that is NULL. */
static const char *const *with_path(Arena *arena, const char *const *paths, int *count,
                                    const char *path)
{
    const char **all = ARENA_ARRAY(arena, const char *, *count + 1);
    for (int i = 0; i < *count; i++)
        all[i] = paths[i];
    all[*count] = path;
    *count += path != NULL;
    return all;
}

/* Learns from the concept's file and these two, which may be NULL. */
static bool run_learner(WylSession *session, const char *examples, const char *near_misses)
{
    Arena *arena = session->call->arena;
    WylLearnOptions options = session->options;
    options.output =
        (WylOutput){session->file.path, .force = session->file.force || options.output.force};
    options.example_files =
        with_path(arena, options.example_files, &options.example_file_count, examples);
    options.near_miss_files =
        with_path(arena, options.near_miss_files, &options.near_miss_file_count, near_misses);
    fflush(session->out);
    return wyl_learn(session->context, session->domain, session->name, &options, NULL) == WYL_OK &&
           reload(session);
}

static void print_change(const WylSession *session, const char *before)
{
    if (!session->concept)
        fputs("There is no example to learn from yet.\n", session->out);
    else if (strcmp(before, rule_text(session)) == 0)
        fputs("The rule stands. `terms` and `compile` are next, once you are content.\n",
              session->out);
    else
        print_rule(session);
}

static bool print_unchanged(const WylSession *session)
{
    fputs("Your answers are saved, but the rule is as it was. `undo` takes the last one back.\n",
          session->out);
    if (authorship(session) != RULE_LEARNED)
        fputs("`learn --force` replaces the rule, even if it has been edited.\n", session->out);
    return false;
}

static bool learn_from_labels(WylSession *session)
{
    const char *examples = label_file(session, LABEL_EXAMPLE), *before = rule_text(session);
    if ((examples || session->concept) &&
        !run_learner(session, examples, label_file(session, LABEL_NEAR_MISS)))
        return print_unchanged(session);
    print_change(session, before);
    return true;
}

static Snapshot snapshot_of(WylSession *session)
{
    Labels labels = labels_of(session);
    const char *paths[SNAPSHOT_FILES] = {session->file.path, labels_path(&labels, LABEL_EXAMPLE),
                                         labels_path(&labels, LABEL_NEAR_MISS)};
    return snapshot_take(&session->arena, paths);
}

static Answer *last_answer(const WylSession *session)
{
    return session->answer_count > 0 ? &session->answers[session->answer_count - 1] : NULL;
}

/* What is learned here counts as part of the last answer, so that `undo` takes both back. */
static WylStatus relearn(WylSession *session, const void *unused)
{
    (void)unused;
    Answer *last = last_answer(session);
    bool follows = last && snapshot_is_current(&last->files_after);
    if (!reload(session) || !learn_from_labels(session))
        return WYL_ERROR;
    if (follows)
        last->files_after = snapshot_of(session);
    return WYL_OK;
}

WylStatus wyl_session_learn(WylSession *session, const WylLearnOptions *options)
{
    session->options = API_OPTIONS(options);
    return run(session, relearn, NULL);
}

/* A rule with no checksum is verified by the positions that its file keeps, so that is done before
 * one of them is removed. The label is saved in any case. */
static bool relabel(WylSession *session, const Word *state, Label label, bool *saved)
{
    Labels labels = labels_of(session);
    bool verified = session->file.force || !labels_removes_record(&labels, state, label) ||
                    authorship(session) != RULE_UNVERIFIED || run_learner(session, NULL, NULL);
    labels = labels_of(session);
    *saved = labels_set(&labels, state, label);
    return *saved && reload(session) &&
           (verified ? learn_from_labels(session) : print_unchanged(session));
}

/* The concept's file is loaded before it is edited, since its owner may have changed it. */
static WylStatus answer(WylSession *session, const void *label)
{
    if (!is_showing(session) || !reload(session))
        return WYL_ERROR;
    Labels labels = labels_of(session);
    Answer given = {arena_copy(&session->arena, session->shown, sizeof session->shown),
                    labels_label(&labels, session->shown), .files_before = snapshot_of(session)};
    bool saved, learned = relabel(session, given.state, *(const Label *)label, &saved);
    given.files_after = snapshot_of(session);
    if (saved)
        ARENA_PUSH(&session->arena, session->answers, session->answer_count, given);
    return api_status(learned);
}

WylStatus wyl_session_answer(WylSession *session, WylLabel label, const WylLearnOptions *options)
{
    session->options = API_OPTIONS(options);
    return run(session, answer, &(Label){(Label)label});
}

static WylStatus undo(WylSession *session, const void *unused)
{
    (void)unused;
    const Answer *last = last_answer(session);
    if (!last)
        return fail(session, "there is no answer to take back");
    if (!snapshot_is_current(&last->files_after)) {
        bool saved = false;
        bool learned = reload(session) && relabel(session, last->state, last->before, &saved);
        session->answer_count -= saved;
        return api_status(learned);
    }
    const char *before = rule_text(session);
    if (!snapshot_restore(&last->files_before, session->call->host))
        return WYL_ERROR;
    session->answer_count--;
    if (!reload(session))
        return WYL_ERROR;
    print_change(session, before);
    return WYL_OK;
}

WylStatus wyl_session_undo(WylSession *session, const WylLearnOptions *options)
{
    session->options = API_OPTIONS(options);
    return run(session, undo, NULL);
}

/* Compacting and compiling */

/* Loads the concept afresh, and points an output that has no path to a file beside the concept's.
 * The user did not name that file, so whatever they wrote in it is protected. */
static WylProgram *prepare(WylSession *session, WylOutput *output, const char *ending,
                           OutputKind kind)
{
    ApiCall *call = session->call;
    output->force |= session->file.force;
    output->stream = session->out;
    Destination destination = api_destination(call, *output, kind, NULL);
    destination.unnamed = !output->path;
    if (destination.unnamed)
        output->path = destination.path = path_beside(session, session->name, ending);
    const char *target = arena_format(call->arena, "%s:%s", session->file.path, session->name);
    return has_concept(session) && output_check(call->arena, &destination, call->host)
               ? api_load(call, &target, 1)
               : NULL;
}

static WylStatus compact(WylSession *session, const void *given)
{
    WylCompactOptions options = *(const WylCompactOptions *)given;
    if (!options.terms)
        options.terms =
            path_beside(session, session->program->checked->domain->game.name, "_terms.wyl");
    options.draw = true;
    WylProgram *program = prepare(session, &options.output, "_compact.wyl", OUTPUT_DESCRIPTION);
    WylStatus status = program ? wyl_compact(program, &options) : WYL_ERROR;
    wyl_program_free(program);
    if (status == WYL_OK)
        terminal_print_line(session->out, "The description is in %s, and its terms are in %s.",
                            options.output.path, options.terms);
    return status;
}

WylStatus wyl_session_compact(WylSession *session, const WylCompactOptions *options)
{
    WylCompactOptions copy = API_OPTIONS(options);
    return run(session, compact, &copy);
}

static WylStatus compile(WylSession *session, const void *given)
{
    WylCompileOptions options = *(const WylCompileOptions *)given;
    WylProgram *program = prepare(session, &options.output, ".h", OUTPUT_HEADER);
    WylStatus status = program ? wyl_compile(program, &options) : WYL_ERROR;
    wyl_program_free(program);
    if (status == WYL_OK)
        terminal_print_line(session->out, "The recognizer is in %s.", options.output.path);
    return status;
}

WylStatus wyl_session_compile(WylSession *session, const WylCompileOptions *options)
{
    WylCompileOptions copy = API_OPTIONS(options);
    return run(session, compile, &copy);
}
