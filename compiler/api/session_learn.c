/* The calls of a WylSession that label what is shown, learn, and undo. */
#include "compiler/api/session.h"

#include "compiler/api/lessons.h"

#include <string.h>

_Static_assert((int)WYL_EXAMPLE == LABEL_EXAMPLE && (int)WYL_NEAR_MISS == LABEL_NEAR_MISS,
               "a WylLabel converts to a Label");

/* What `undo` needs to take back one answer. */
typedef struct Answer {
    const LessonItem *item;
    Label before;
    Snapshot files_before, files_after;
} Answer;

/* The paths, and one more unless that is NULL. */
static const char *const *with_path(Arena *arena, const char *const *paths, int *count,
                                    const char *path)
{
    const char **all = NULL;
    int length = 0;
    lesson_add_paths(arena, &all, &length, paths, *count);
    lesson_add_paths(arena, &all, &length, &path, path != NULL);
    *count = length;
    return all;
}

/* The rows of --not and --background can be offered too. */
static bool add_other_rows(WylSession *session)
{
    const WylLearnOptions *options = &session->options;
    RowFile others = {NULL, true, LABEL_OTHER};
    RowFile background = {NULL, true, session->rows.by_theme ? LABEL_BY_THEME : LABEL_OTHER};
    return session_add_rows(session, options->near_miss_files, options->near_miss_file_count,
                            others) &&
           session_add_rows(session, options->background_files, options->background_file_count,
                            background);
}

static void set_played_options(const WylSession *session, WylLearnOptions *options)
{
    const RowPool *rows = &session->rows;
    for (int i = 0; i < session->example_file_count; i++)
        options->example_files = with_path(session->call->arena, options->example_files,
                                           &options->example_file_count, rows->files[i].path);
    options->theme = rows->by_theme ? rows->name : NULL;
    options->played = !rows->by_theme;
}

/* Learns from the concept's file, the session's rows, and these two files, which may be NULL. */
static bool run_learner(WylSession *session, const char *examples, const char *near_misses)
{
    Arena *arena = session->call->arena;
    WylLearnOptions options = session->options;
    options.output =
        (WylOutput){session->file.path, .force = session->file.force || options.output.force};
    if (session->played) {
        set_played_options(session, &options);
        options.answered_yes = examples;
        options.answered_no = near_misses;
    } else {
        options.example_files =
            with_path(arena, options.example_files, &options.example_file_count, examples);
        options.near_miss_files =
            with_path(arena, options.near_miss_files, &options.near_miss_file_count, near_misses);
    }
    fflush(session->out);
    return wyl_learn(session->context, session->domain, session->name, &options, NULL) == WYL_OK &&
           session_reload(session);
}

static void print_change(const WylSession *session, const char *before)
{
    if (!session->concept)
        fputs("There is no example to learn from yet.\n", session->out);
    else if (strcmp(before, session_rule_text(session)) == 0)
        fprintf(session->out, "The rule stands. %s next, once you are content.\n",
                session->played ? "`compile` is" : "`terms` and `compile` are");
    else
        session_print_rule(session);
}

static bool print_unchanged(const WylSession *session)
{
    fputs("Your answers are saved, but the rule is as it was. `undo` takes the last one back.\n",
          session->out);
    if (session_authorship(session) != RULE_LEARNED)
        fputs("`learn --force` replaces the rule, even if it has been edited.\n", session->out);
    return false;
}

static bool learn_from_labels(WylSession *session)
{
    const char *examples = session_label_file(session, LABEL_EXAMPLE),
               *before = session_rule_text(session);
    if (session->played && !add_other_rows(session))
        return print_unchanged(session);
    if ((examples || session->concept || session->example_file_count > 0) &&
        !run_learner(session, examples, session_label_file(session, LABEL_NEAR_MISS)))
        return print_unchanged(session);
    print_change(session, before);
    return true;
}

static Snapshot snapshot_of(WylSession *session)
{
    Labels labels = session_labels(session);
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
    if (!session_reload(session) || !learn_from_labels(session))
        return WYL_ERROR;
    if (follows)
        last->files_after = snapshot_of(session);
    return WYL_OK;
}

WylStatus wyl_session_learn(WylSession *session, const WylLearnOptions *options)
{
    session->options = API_OPTIONS(options);
    return session_run(session, relearn, NULL);
}

/* A rule with no checksum is verified by the positions that its file keeps, so that is done before
 * one of them is removed. The label is saved in any case. */
static bool relabel(WylSession *session, const LessonItem *item, Label label, bool *saved)
{
    Labels labels = session_labels(session);
    bool verified = session->file.force || !labels_removes_record(&labels, item, label) ||
                    session_authorship(session) != RULE_UNVERIFIED ||
                    run_learner(session, NULL, NULL);
    labels = session_labels(session);
    *saved = labels_set(&labels, item, label);
    return *saved && session_reload(session) &&
           (verified ? learn_from_labels(session) : print_unchanged(session));
}

/* A rule about played moves need not fit every row, so it may go against an answer. */
static void print_disagreement(const WylSession *session, Label label)
{
    if (!session->played || !session->concept || label == LABEL_NONE)
        return;
    bool matches = item_first_match(session->program->checked, engine_rules(session->engine),
                                    session->concept, session->shown) >= 0;
    if (matches != (label == LABEL_EXAMPLE))
        fprintf(session->out, "The rule %s this line. More answers like it may change that.\n",
                matches ? "still matches" : "does not match");
}

/* The concept's file is loaded before it is edited, since its owner may have changed it. */
static WylStatus answer(WylSession *session, const void *label)
{
    if (!session_is_showing(session) || !session_reload(session))
        return WYL_ERROR;
    Labels labels = session_labels(session);
    Answer given = {session->shown, labels_label(&labels, session->shown),
                    .files_before = snapshot_of(session)};
    bool saved, learned = relabel(session, given.item, *(const Label *)label, &saved);
    given.files_after = snapshot_of(session);
    if (saved)
        ARENA_PUSH(&session->arena, session->answers, session->answer_count, given);
    if (learned)
        print_disagreement(session, *(const Label *)label);
    return api_status(learned);
}

WylStatus wyl_session_answer(WylSession *session, WylLabel label, const WylLearnOptions *options)
{
    session->options = API_OPTIONS(options);
    return session_run(session, answer, &(Label){(Label)label});
}

static WylStatus undo(WylSession *session, const void *unused)
{
    (void)unused;
    const Answer *last = last_answer(session);
    if (!last)
        return api_status(report_error(session->call->host, "there is no answer to take back"));
    if (!snapshot_is_current(&last->files_after)) {
        bool saved = false;
        bool learned =
            session_reload(session) && relabel(session, last->item, last->before, &saved);
        session->answer_count -= saved;
        return api_status(learned);
    }
    const char *before = session_rule_text(session);
    if (!snapshot_restore(&last->files_before, session->call->host))
        return WYL_ERROR;
    session->answer_count--;
    if (!session_reload(session))
        return WYL_ERROR;
    print_change(session, before);
    return WYL_OK;
}

WylStatus wyl_session_undo(WylSession *session, const WylLearnOptions *options)
{
    session->options = API_OPTIONS(options);
    return session_run(session, undo, NULL);
}
