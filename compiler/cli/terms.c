/* Terms come as arguments, or one to a line. Each is worked on in an arena of its own. */
#include "compiler/cli/terms.h"

#include "compiler/rewrite/apply.h"
#include "compiler/rewrite/lexicon.h"
#include "compiler/rewrite/sample.h"
#include "compiler/support/diagnostic.h"
#include "runtime/cli/common.h"
#include "runtime/memory.h"
#include "runtime/read/members.h"
#include "runtime/terminal.h"

#include <stdlib.h>
#include <string.h>

enum { QUOTED_MAX = 120, RANDOM_MAX = 100 * 1000 * 1000 };

/* One term, and where it stands. */
typedef struct {
    const char *text;
    const char *path; /* NULL for an argument */
    long line;
    TreeTerm tree;
    const Form *form; /* NULL if it is malformed */
    Arena *arena;
} Subject;

typedef struct Session {
    Call *call;
    const Program *program;
    void (*visit)(struct Session *session, const Subject *subject);
    Tally *tallies; /* by target, in `verify` */
    bool sound;
} Session;

static const Form *read_subject(Work *work, Subject *subject)
{
    int column = 0;
    const Form *form = algebra_read(work, subject->text, &subject->tree, &column);
    if (!form && subject->path)
        terminal_print_line(stderr, "%s:%ld:%d: error: %s", subject->path, subject->line, column,
                            work->fault);
    else if (!form)
        cli_error("term '%.*s', column %d: %s", QUOTED_MAX, subject->text, column, work->fault);
    return form;
}

const Form *cli_term(Work *work, const char *text)
{
    return read_subject(work, &(Subject){.text = text});
}

static void visit_text(Session *session, const char *text, const char *path, long line)
{
    Arena arena = {0};
    Work work = algebra_work(&arena, session->program->algebra);
    Subject subject = {text, path, line, .arena = &arena};
    subject.form = read_subject(&work, &subject);
    session->sound &= subject.form != NULL;
    session->visit(session, &subject);
    arena_free(&arena);
}

/* Whoever feeds the input may be waiting for the answers so far. */
static ssize_t read_input(void *context, char *bytes, size_t room)
{
    InputMember *input = context;
    fflush(stdout);
    return input->stream->read(input->stream, bytes, room, &input->cause);
}

static bool is_blank(const char *line)
{
    char first = tree_peek(&(TreeReader){.at = line});
    return !first || first == '#';
}

static void visit_lines(Session *session, FILE *in, const char *path)
{
    char *line = NULL;
    size_t room = 0;
    ssize_t length;
    long number = 0;
    while ((length = getline(&line, &room, in)) > 0 && !ferror(stdout)) {
        for (char *nul = line; (nul = memchr(nul, '\0', (size_t)(line + length - nul)));)
            *nul = '?';
        line[strcspn(line, "\n")] = '\0';
        char *rest = line;
        do {
            const char *text = strsep(&rest, "\r");
            number++;
            if (!is_blank(text))
                visit_text(session, text, path, number);
        } while (rest && *rest);
    }
    free(line);
}

static bool visit_member(Session *session, InputMember *member)
{
    if (!member->stream)
        return false;
    FILE *in = memory_check(fopencookie(member, "r", (cookie_io_functions_t){.read = read_input}));
    visit_lines(session, in, member->path);
    bool read = !ferror(in);
    fclose(in);
    return read;
}

static void visit_file(Session *session, const char *path)
{
    Members *members = members_open(path, &all_decoders);
    for (InputMember *member; (member = members_next(members));) {
        if (visit_member(session, member))
            continue;
        cli_error("%s: %s", member->path, member->cause.text);
        session->sound = false;
    }
    members_close(members);
}

static const Sequence *sequence_of(const Session *session, int target)
{
    return &session->program->algebra->sequences[session->program->targets[target]->index];
}

static Verdict fast_verdict(const Session *session, int target, const Subject *subject)
{
    const Recognizer *recognizer = &engine_rules(session->call->engine)->recognizers[target];
    return recognizer->test((const void *)&subject->tree) ? VERDICT_TRUE : VERDICT_FALSE;
}

/* Says why, if it is unknown. A broken promise is an error in the domain. */
static Verdict slow_verdict(Session *session, int target, const Subject *subject,
                            Progress *progress)
{
    Work work = algebra_work(subject->arena, session->program->algebra);
    Verdict verdict = apply_sequence(&work, sequence_of(session, target), subject->form, progress);
    session->sound &= !work.broken;
    if (work.broken)
        diagnostic_error(&cli_host, work.place, NULL, "%s", work.fault);
    else if (work.fault)
        terminal_print_line(stderr, "wyl: note: the steps cannot be followed on %.*s: %s",
                            QUOTED_MAX, form_text(subject->arena, subject->form), work.fault);
    return verdict;
}

static void test_term(Session *session, const Subject *subject)
{
    for (int i = 0; subject->form && i < session->program->target_count; i++) {
        Verdict verdict = session->call->engine ? fast_verdict(session, i, subject)
                                                : slow_verdict(session, i, subject, &(Progress){0});
        printf("%s%s", i ? "\t" : "", verdict_name(verdict));
    }
    puts(subject->form ? "" : "error");
}

Status cli_terms_test(Call *call, const Program *program)
{
    Session session = {call, program, test_term, .sound = true};
    Strings terms = cli_but_first(call->operands);
    if (!cli_flag(call, "slow") && !cli_start(call, program, PART_TEST))
        return STATUS_ERROR;
    if (cli_test_reads(terms))
        visit_file(&session, "-");
    else
        for (int i = 0; i < terms.count; i++)
            visit_text(&session, terms.items[i], NULL, 0);
    return session.sound ? STATUS_OK : STATUS_ERROR;
}

static void explain_term(Session *session, const Subject *subject)
{
    const Lexicon lexicon = lexicon_open(subject->arena, session->program->algebra);
    for (int i = 0; subject->form && i < session->program->target_count; i++) {
        const Sequence *sequence = sequence_of(session, i);
        Progress progress;
        Verdict verdict = slow_verdict(session, i, subject, &progress);
        printf("%s is %s\n", session->program->targets[i]->name, verdict_name(verdict));
        apply_print(stdout, subject->arena, sequence, progress);
        if (progress.steps < sequence->count)
            printf("step %d, %s at %s, %s\n", progress.steps + 1,
                   sequence->steps[progress.steps].rule->name,
                   form_text(subject->arena, sequence->steps[progress.steps].context.left),
                   verdict == VERDICT_FALSE ? "does not apply" : "was not finished");
        else if (verdict != VERDICT_UNKNOWN)
            printf("this is %sin '%s'\n", verdict == VERDICT_TRUE ? "" : "not ",
                   sequence->goal->name);
        lexicon_print(&lexicon, "the steps solve ", &sequence->preimage, stdout);
    }
}

Status cli_terms_explain(Call *call, const Program *program)
{
    Session session = {call, program, explain_term, .sound = true};
    visit_text(&session, call->operands.items[1], NULL, 0);
    return session.sound ? STATUS_OK : STATUS_ERROR;
}

static void verify_term(Session *session, const Subject *subject)
{
    for (int i = 0; subject->form && i < session->program->target_count; i++) {
        Verdict fast = fast_verdict(session, i, subject);
        Verdict slow = slow_verdict(session, i, subject, &(Progress){0});
        session->tallies[i].verdicts[slow]++;
        if (slow == fast || slow == VERDICT_UNKNOWN)
            continue;
        session->tallies[i].differences++;
        printf("%s\t%s: slow %s, fast %s\n", form_text(subject->arena, subject->form),
               session->program->targets[i]->name, verdict_name(slow), verdict_name(fast));
    }
}

Status cli_terms_verify(Call *call, const Program *program)
{
    Session session = {call, program, verify_term,
                       ARENA_ARRAY(&call->arena, Tally, program->target_count), .sound = true};
    int count = 0;
    if (!cli_number(call, "random", 1, RANDOM_MAX, &count) || !cli_start(call, program, PART_TEST))
        return STATUS_ERROR;
    session.sound = sample_promises(program->algebra, &cli_host);
    for (int i = 0; i < count; i++) {
        Arena arena = {0};
        const Sequence *sequence = sequence_of(&session, i % program->target_count);
        visit_text(&session, sample_term(&arena, program->algebra, sequence, i), NULL, 0);
        arena_free(&arena);
    }
    if (count == 0 && call->operands.count == 1)
        visit_file(&session, "-");
    for (int i = 1; i < call->operands.count; i++)
        visit_file(&session, call->operands.items[i]);
    Status verdict = cli_summarize(program, session.tallies) ? STATUS_OK : STATUS_NO;
    return session.sound ? verdict : STATUS_ERROR;
}

static bool replay(const Program *program, const Concept *concept, const Example *example,
                   Verdict wanted)
{
    Arena arena = {0};
    Work work = algebra_work(&arena, program->algebra);
    const Form *term = algebra_read(&work, example->position, &(TreeTerm){0}, &(int){0});
    const Sequence *sequence = &program->algebra->sequences[concept->index];
    Verdict verdict =
        term ? apply_sequence(&work, sequence, term, &(Progress){0}) : VERDICT_UNKNOWN;
    if (work.fault)
        diagnostic_error(&cli_host, example->span, NULL, "%s", work.fault);
    arena_free(&arena);
    return verdict != VERDICT_UNKNOWN && cli_replayed(concept, example, verdict, wanted);
}

bool cli_terms_check(Call *call, const Program *program)
{
    bool sound =
        sample_promises(program->algebra, &cli_host) && cli_start(call, program, PART_TEST);
    for (int i = 0; i < program->target_count; i++) {
        const Concept *concept = program->targets[i];
        for (int j = 0; j < concept->example_count; j++)
            sound &= replay(program, concept, &concept->examples[j], VERDICT_TRUE);
        for (int j = 0; j < concept->near_miss_count; j++)
            sound &= replay(program, concept, &concept->near_misses[j], VERDICT_FALSE);
    }
    return sound;
}
