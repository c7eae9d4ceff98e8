#include "compiler/teach/session.h"

#include "compiler/front/load.h"
#include "compiler/jit/jit.h"
#include "compiler/learn/workbook.h"
#include "compiler/show/picture.h"
#include "compiler/show/words.h"
#include "runtime/notation/position.h"
#include "runtime/read/read.h"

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
    Workbook book;
    const Program *program = NULL;
    if (workbook_open(&arena, &book, session->book, session->name, stderr))
        program = load_program(&arena, (const char *[]){session->domain, book.path},
                               book.program ? 2 : 1, stderr);
    Engine *engine = program ? jit_open(program, INTERPRETER_PARTS | READ_PARTS, stderr) : NULL;
    if (!engine) {
        arena_free(&arena);
        return false;
    }
    engine_close(session->engine);
    arena_free(&session->loaded);
    session->loaded = arena;
    session->program = program;
    session->concept = book.concept ? workbook_find(program, session->name) : NULL;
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

static Ledger ledger_of(Session *session)
{
    return (Ledger){&session->turn, engine_rules(session->engine),
                    session_path(session, session->name, ""), session->book, session->concept};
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
    Story story = explanation ? story_of(&session->turn, rules, explanation, NULL) : (Story){0};
    picture_print(stdout, rules, state, &story);
    if (explanation)
        words_print(stdout, session->program, rules, explanation, state);
    Ledger ledger = ledger_of(session);
    Label label = ledger_label(&ledger, state);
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
    Ledger ledger = ledger_of(session);
    Doubt doubt;
    do
        doubt = doubt_choose(&session->pool, session->program, ledger.rules, session->concept);
    while (doubt.candidate && ledger_label(&ledger, doubt.candidate->state) != LABEL_NONE);
    if (!doubt.candidate) {
        session->showing = false;
        printf("None of %d positions is in doubt.%s\n", doubt.tried,
               doubt.tried < session->pool.count ? " `offer` goes on through the rest." : "");
        return true;
    }
    PositionText text;
    position_write(ledger.rules, doubt.candidate->state, 1, text);
    printf("%s: %s\n%s\n", doubt.candidate->origin, text, doubt.reason);
    session_show(session, doubt.candidate->state);
    return true;
}

static const char *rule_text(Session *session)
{
    Span rule = session->concept ? session->concept->rule : (Span){0};
    return rule.source ? arena_format(&session->turn, "%.*s", (int)(rule.end - rule.begin),
                                      rule.source->text + rule.begin)
                       : "";
}

bool session_print_rule(Session *session)
{
    return has_concept(session) && puts(rule_text(session)) >= 0;
}

/* The path of a label's file, or NULL if it has no text. */
static const char *filled_list(Session *session, Label label)
{
    Ledger ledger = ledger_of(session);
    const char *path = ledger_path(&ledger, label), *text = ledger_read(&session->turn, path);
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

bool session_learn(Session *session)
{
    const char *examples = filled_list(session, LABEL_EXAMPLE), *before = rule_text(session);
    const char *near_misses = filled_list(session, LABEL_NEAR_MISS);
    if (!examples && !session->concept)
        return puts("There is no example to learn from yet.") >= 0;
    Errand errand = {.arena = &session->turn};
    errand_add(&errand, "learn", "-o", session->book, NULL);
    for (int i = 0; i < session->options.count; i++)
        errand_add(&errand, session->options.items[i], NULL);
    if (near_misses)
        errand_add(&errand, "--not", near_misses, NULL);
    errand_add(&errand, "--", session->domain, session->name, examples, NULL);
    if (!errand_run(&errand) || !session_load(session)) {
        puts("Your answers are saved, but the rule is as it was. `undo` takes the last one back.");
        return false;
    }
    const char *rule = rule_text(session);
    puts(strcmp(before, rule) == 0
             ? "The rule stands. `terms` and `compile` are next, once you are content."
             : rule);
    return true;
}

/* The concept's file is loaded before it is edited, since its owner may have changed it. */
static bool relabel(Session *session, const Word *state, Label label, Label *before)
{
    if (!session_load(session))
        return false;
    Ledger ledger = ledger_of(session);
    *before = ledger_label(&ledger, state);
    return ledger_set(&ledger, state, label);
}

bool session_answer(Session *session, Label label)
{
    Answer answer = {.state = arena_copy(session->arena, session->shown, sizeof session->shown)};
    if (!is_showing(session) || !relabel(session, answer.state, label, &answer.before))
        return false;
    ARENA_PUSH(session->arena, session->answers, session->answer_count, answer);
    return session_load(session) && session_learn(session);
}

bool session_undo(Session *session)
{
    if (session->answer_count == 0)
        return refuse("there is no answer to take back");
    Answer last = session->answers[session->answer_count - 1];
    if (!relabel(session, last.state, last.before, &last.before))
        return false;
    session->answer_count--;
    return session_load(session) && session_learn(session);
}

bool session_compile(Session *session, const char *scope)
{
    const char *target = session_target(session),
               *header = session_path(session, session->name, ".h");
    if (!target)
        return false;
    Errand errand = {.arena = &session->turn};
    errand_add(&errand, "compile", "-o", header, NULL);
    errand_add_text(&errand, scope);
    errand_add(&errand, "--", target, NULL);
    return errand_run(&errand) && printf("The recognizer is in %s.\n", header) > 0;
}
