#include "compiler/teach/session.h"

#include "compiler/cli/output.h"
#include "compiler/explain/picture.h"
#include "compiler/explain/words.h"
#include "compiler/front/load.h"
#include "compiler/jit/jit.h"
#include "compiler/learn/authorship.h"
#include "runtime/cli/frame.h"
#include "runtime/notation/position.h"
#include "runtime/read/read.h"
#include "runtime/terminal.h"

#include <string.h>

static bool refuse(const char *why)
{
    cli_error("%s", why);
    return false;
}

/* Until all has loaded, the session keeps what it had. */
bool session_load(Session *session)
{
    Arena arena = {0};
    ConceptFile book;
    const Program *program = NULL;
    if (concept_file_open(&arena, &book, session->book, session->name, session->force, &cli_host))
        program = load_program(&arena, (const char *[]){session->domain, book.path},
                               book.program ? 2 : 1, &cli_host);
    Engine *engine = program ? jit_open(program, INTERPRETER_PARTS | READ_PARTS, &cli_host) : NULL;
    if (!engine) {
        arena_free(&arena);
        return false;
    }
    engine_close(session->engine);
    arena_free(&session->loaded);
    session->loaded = arena;
    session->concept_file = book;
    session->program = program;
    session->concept = book.concept ? concept_file_find(program, session->name) : NULL;
    session->engine = engine;
    return true;
}

void session_close(Session *session)
{
    engine_close(session->engine);
    arena_free(&session->loaded);
    arena_free(&session->pool.arena);
    arena_free(&session->turn);
}

const char *session_path(Session *session, const char *name, const char *ending)
{
    return arena_format(&session->turn, "%s%s%s", session->folder, name, ending);
}

static bool has_concept(const Session *session)
{
    return session->concept || refuse("there is no concept yet; show an example first");
}

static bool is_showing(const Session *session)
{
    return session->showing || refuse("no position is shown; type one first");
}

const char *session_target(Session *session)
{
    return has_concept(session)
               ? arena_format(&session->turn, "%s:%s", session->book, session->name)
               : NULL;
}

static Labels labels_of(Session *session)
{
    return (Labels){&session->turn, engine_rules(session->engine),
                    session_path(session, session->name, ""), &session->concept_file,
                    session->force};
}

static const Explanation *explain_shown(Session *session)
{
    return proof_explain(&session->turn, session->program, engine_rules(session->engine),
                         session->concept, session->shown, INTERPRETER_BUDGET);
}

void session_show(Session *session, const Word *state)
{
    const Rules *rules = engine_rules(session->engine);
    state_copy(rules->game, session->shown, state);
    session->showing = true;
    const Explanation *explanation = session->concept ? explain_shown(session) : NULL;
    Variation variation =
        explanation ? variation_of(&session->turn, rules, explanation, NULL) : (Variation){0};
    picture_print(stdout, rules, state, &variation);
    if (explanation)
        words_print(stdout, session->program, rules, explanation, state);
    Labels labels = labels_of(session);
    Label label = labels_label(&labels, state);
    if (label != LABEL_NONE)
        printf("You have said that it is%s.\n", label == LABEL_EXAMPLE ? "" : " not");
    printf("Is this an example of %s? (yes or no)\n", session->name);
}

bool session_explain(Session *session)
{
    if (!has_concept(session) || !is_showing(session))
        return false;
    proof_print(stdout, engine_rules(session->engine), explain_shown(session));
    return true;
}

bool session_offer(Session *session)
{
    if (session->pool.count == 0)
        return refuse("there are no positions to offer; give a file, as in `offer games.pgn`");
    if (!has_concept(session))
        return false;
    Labels labels = labels_of(session);
    Offer offer;
    do
        offer = pool_choose(&session->pool, session->program, labels.rules, session->concept);
    while (offer.candidate && labels_label(&labels, offer.candidate->state) != LABEL_NONE);
    if (!offer.candidate) {
        session->showing = false;
        printf("None of %d positions is in doubt.%s\n", offer.tried,
               offer.tried < session->pool.count ? " `offer` goes on through the rest." : "");
        return true;
    }
    PositionText text;
    position_write(labels.rules, offer.candidate->state, 1, text);
    terminal_print_line(stdout, "%s: %s", offer.candidate->origin, text);
    puts(offer.reason);
    session_show(session, offer.candidate->state);
    return true;
}

static const char *rule_text(Session *session)
{
    return session->concept ? concept_file_rule(&session->turn, session->concept) : "";
}

bool session_print_rule(Session *session)
{
    return has_concept(session) && puts(rule_text(session)) >= 0;
}

/* The path of a label's file, or NULL if it has no text. */
static const char *filled_list(Session *session, Label label)
{
    Labels labels = labels_of(session);
    const char *path = labels_path(&labels, label), *text = labels_read(&session->turn, path);
    return text && *text ? path : NULL;
}

void session_greet(Session *session)
{
    if (session->concept)
        puts(rule_text(session));
    for (Label label = LABEL_EXAMPLE; label <= LABEL_NEAR_MISS; label++)
        if (filled_list(session, label))
            printf("The positions in %s count as %s.\n", filled_list(session, label),
                   label == LABEL_EXAMPLE ? "examples" : "near misses");
    printf("Type a position of %s, or `help`. The concept is saved in %s.\n",
           session->program->domain->game.name, session->book);
}

static bool is_force(const char *word)
{
    return strcmp(word, "--force") == 0;
}

/* Runs `learn` on the concept's file and the given lists, which may be NULL. */
static bool run_learner(Session *session, Strings options, const char *examples,
                        const char *near_misses)
{
    Errand errand = {.arena = &session->turn};
    errand_add(&errand, "learn", "-o", session->book, session->force ? "--force" : NULL, NULL);
    for (int i = 0; i < options.count; i++)
        errand_add(&errand, options.items[i], NULL);
    if (near_misses)
        errand_add(&errand, "--not", near_misses, NULL);
    errand_add(&errand, "--", session->domain, session->name, examples, NULL);
    return errand_run(&errand) && session_load(session);
}

static void print_change(Session *session, const char *before)
{
    const char *rule = rule_text(session);
    puts(!*rule ? "There is no example to learn from yet."
         : strcmp(before, rule) == 0
             ? "The rule stands. `terms` and `compile` are next, once you are content."
             : rule);
}

static bool report_unlearned(Session *session)
{
    puts("Your answers are saved, but the rule is as it was. `undo` takes the last one back.");
    if (authorship_of(&session->turn, &session->concept_file) != RULE_LEARNED)
        puts("`learn --force` replaces the rule, even if it has been edited.");
    return false;
}

static bool learn(Session *session, Strings options)
{
    const char *examples = filled_list(session, LABEL_EXAMPLE), *before = rule_text(session);
    if ((examples || session->concept) &&
        !run_learner(session, options, examples, filled_list(session, LABEL_NEAR_MISS)))
        return report_unlearned(session);
    print_change(session, before);
    return true;
}

static Snapshot snapshot_of(Session *session)
{
    Labels labels = labels_of(session);
    const char *paths[SNAPSHOT_FILES] = {session->book, labels_path(&labels, LABEL_EXAMPLE),
                                         labels_path(&labels, LABEL_NEAR_MISS)};
    return snapshot_take(session->arena, paths);
}

static Answer *last_answer(const Session *session)
{
    return session->answer_count > 0 ? &session->answers[session->answer_count - 1] : NULL;
}

/* What is learned here counts as part of the last answer, so that `undo` takes both back. */
bool session_relearn(Session *session, const char *options)
{
    Errand all = {.arena = session->arena}, kept = {.arena = session->arena};
    for (int i = 0; i < session->options.count; i++)
        errand_add(&all, session->options.items[i], NULL);
    errand_add_text(&all, options);
    Answer *last = last_answer(session);
    bool follows = last && snapshot_is_current(&last->files_after);
    if (!session_load(session) || !learn(session, all.words))
        return false;
    if (follows)
        last->files_after = snapshot_of(session);
    for (int i = 0; i < all.words.count; i++)
        if (!is_force(all.words.items[i]))
            errand_add(&kept, all.words.items[i], NULL);
    session->options = kept.words;
    return true;
}

/* A rule with no checksum is verified by the positions that its file keeps, so that is done before
 * one of them is taken out. The label is saved in any case. */
static bool relabel(Session *session, const Word *state, Label label, bool *saved)
{
    Labels labels = labels_of(session);
    bool verified = session->force || !labels_removes_record(&labels, state, label) ||
                    authorship_of(&session->turn, &session->concept_file) != RULE_UNVERIFIED ||
                    run_learner(session, session->options, NULL, NULL);
    labels = labels_of(session);
    *saved = labels_set(&labels, state, label);
    return *saved && session_load(session) &&
           (verified ? learn(session, session->options) : report_unlearned(session));
}

/* The concept's file is loaded before it is edited, since its owner may have changed it. */
bool session_answer(Session *session, Label label)
{
    if (!is_showing(session) || !session_load(session))
        return false;
    Labels labels = labels_of(session);
    Answer answer = {arena_copy(session->arena, session->shown, sizeof session->shown),
                     labels_label(&labels, session->shown), .files_before = snapshot_of(session)};
    bool saved, learned = relabel(session, answer.state, label, &saved);
    answer.files_after = snapshot_of(session);
    if (saved)
        ARENA_PUSH(session->arena, session->answers, session->answer_count, answer);
    return learned;
}

bool session_undo(Session *session)
{
    const Answer *last = last_answer(session);
    if (!last)
        return refuse("there is no answer to take back");
    if (!snapshot_is_current(&last->files_after)) {
        bool saved = false;
        bool learned = session_load(session) && relabel(session, last->state, last->before, &saved);
        session->answer_count -= saved;
        return learned;
    }
    const char *before = rule_text(session);
    if (!snapshot_restore(&last->files_before))
        return false;
    session->answer_count--;
    if (!session_load(session))
        return false;
    print_change(session, before);
    return true;
}

bool session_add_operand(Session *session, Errand *errand, const char *operand, const char *path,
                         OutputKind kind)
{
    errand_add(errand, session->force ? "--force" : NULL, NULL);
    errand_add_text(errand, operand);
    Destination destination = {path, kind, .unnamed = true};
    for (int i = 0; i < errand->words.count; i++)
        destination.force |= is_force(errand->words.items[i]);
    overwrite_inspect(&session->turn, &destination);
    return destination.verdict == OVERWRITE_UNVERIFIED || output_allowed(&destination);
}

bool session_compile(Session *session, const char *scope)
{
    const char *target = session_target(session),
               *header = session_path(session, session->name, ".h");
    Errand errand = {.arena = &session->turn};
    errand_add(&errand, "compile", "-o", header, NULL);
    if (!target || !session_add_operand(session, &errand, scope, header, OUTPUT_HEADER))
        return false;
    errand_add(&errand, "--", target, NULL);
    return errand_run(&errand) && printf("The recognizer is in %s.\n", header) > 0;
}
