/* Terms come as strings, or one to a line. Each is worked on in an arena of its own. */
#include "compiler/api/terms.h"

#include "compiler/rewrite/apply.h"
#include "compiler/rewrite/class_names.h"
#include "compiler/support/diagnostic.h"
#include "compiler/verify/crosscheck.h"
#include "compiler/verify/verification.h"
#include "runtime/memory.h"
#include "runtime/read/members.h"

#include <stdlib.h>
#include <string.h>

enum { QUOTED_MAX = 120 };

typedef struct {
    const char *text;
    const char *path; /* NULL if it is in no file */
    uint64_t line;
    TreeTerm tree;
    const ATerm *form; /* NULL if it is malformed */
    Arena *arena;
} InputTerm;

typedef struct TermLoop {
    const Program *program;
    const Host *host;
    void (*visit)(struct TermLoop *loop, const InputTerm *term);
    RulesSource rules;     /* zeroed if there are no recognizers */
    FILE *out;             /* may be NULL in a test */
    VerdictOutput output;  /* in a test */
    VerdictCounts *counts; /* in a verification */
    InputMember *member;   /* that is being read */
    bool failed, stopped;
} TermLoop;

static const ATerm *read_term(RewriteJob *work, InputTerm *term, const Host *host)
{
    int column = 0;
    const ATerm *form = algebra_read(work, term->text, &term->tree, &column);
    if (!form && term->path)
        host_report(host, (Diagnostic){SEVERITY_ERROR, term->path, term->line, .column = column},
                    "%s", work->error);
    else if (!form)
        report_error(host, "term '%.*s', column %d: %s", QUOTED_MAX, term->text, column,
                     work->error);
    return form;
}

const ATerm *terms_read(RewriteJob *work, const char *text, const Host *host)
{
    return read_term(work, &(InputTerm){.text = text}, host);
}

static void visit_text(TermLoop *loop, const char *text, const char *path, uint64_t line)
{
    Arena arena = {0};
    RewriteJob work = rewrite_job(&arena, loop->program->algebra);
    InputTerm term = {text, path, line, .arena = &arena};
    term.form = read_term(&work, &term, loop->host);
    loop->failed |= !term.form;
    loop->visit(loop, &term);
    arena_free(&arena);
}

/* Whoever feeds the input may be waiting for the answers so far. */
static ssize_t read_member(void *context, char *bytes, size_t capacity)
{
    const TermLoop *loop = context;
    Stream *stream = loop->member->stream;
    if (loop->out)
        fflush(loop->out);
    return stream->read(stream, bytes, capacity, &loop->member->error);
}

static bool is_blank(const char *line)
{
    char first = tree_peek(&(TreeReader){.at = line});
    return !first || first == '#';
}

static void visit_lines(TermLoop *loop, FILE *in, const char *path)
{
    char *line = NULL;
    size_t capacity = 0;
    ssize_t length;
    uint64_t number = 0;
    while (!loop->stopped && (length = getline(&line, &capacity, in)) > 0) {
        for (char *nul = line; (nul = memchr(nul, '\0', (size_t)(line + length - nul)));)
            *nul = '?';
        line[strcspn(line, "\n")] = '\0';
        char *rest = line;
        do {
            const char *text = strsep(&rest, "\r");
            number++;
            if (!is_blank(text))
                visit_text(loop, text, path, number);
        } while (rest && *rest && !loop->stopped);
    }
    free(line);
}

static bool visit_member(TermLoop *loop)
{
    FILE *in = memory_check(fopencookie(loop, "r", (cookie_io_functions_t){.read = read_member}));
    visit_lines(loop, in, loop->member->path);
    bool ok = !ferror(in);
    fclose(in);
    return ok;
}

static void visit_file(TermLoop *loop, const char *path)
{
    Members *members = members_open(path, &all_decoders, 1);
    while (!loop->stopped && (loop->member = members_next(members))) {
        if (loop->member->stream && visit_member(loop))
            continue;
        report_error(loop->host, "%s: %s", loop->member->path, loop->member->error.text);
        loop->failed = true;
    }
    members_close(members);
}

static const RuleSequence *sequence_of(const Program *program, int target)
{
    return &program->algebra->sequences[program->targets[target]->index];
}

static Verdict fast_verdict(const TermLoop *loop, int target, const InputTerm *term)
{
    const Recognizer *recognizer = &rules_current(loop->rules)->recognizers[target];
    return recognizer->test((const void *)&term->tree) ? VERDICT_TRUE : VERDICT_FALSE;
}

/* Reports why, if it is unknown. A `repeat` that breaks its promise is an error in the domain. */
static Verdict slow_verdict(TermLoop *loop, int target, const InputTerm *term,
                            RewriteTrace *progress)
{
    RewriteJob work = rewrite_job(term->arena, loop->program->algebra);
    Verdict verdict =
        apply_sequence(&work, sequence_of(loop->program, target), term->form, progress);
    loop->failed |= work.violated_postcondition;
    if (work.violated_postcondition)
        diagnostic_error(loop->host, work.place, NULL, "%s", work.error);
    else if (work.error)
        report_note(loop->host, "the steps cannot be followed on %.*s: %s", QUOTED_MAX,
                    aterm_text(term->arena, term->form), work.error);
    return verdict;
}

static void test_term(TermLoop *loop, const InputTerm *term)
{
    int count = loop->program->target_count;
    Verdict *verdicts = term->form ? ARENA_ARRAY(term->arena, Verdict, count) : NULL;
    for (int i = 0; verdicts && i < count; i++)
        verdicts[i] = loop->rules.context ? fast_verdict(loop, i, term)
                                          : slow_verdict(loop, i, term, &(RewriteTrace){0});
    loop->stopped = !verdict_output_write(&loop->output, verdicts);
}

bool terms_test(const Program *program, const Engine *engine, const char *const *texts, int count,
                const char *path, VerdictOutput output, const Host *host)
{
    TermLoop loop = {program, host, test_term, .out = output.stream, .output = output};
    if (engine)
        loop.rules = engine_source(engine);
    for (int i = 0; i < count && !loop.stopped; i++)
        visit_text(&loop, texts[i], NULL, 0);
    if (path)
        visit_file(&loop, path);
    return !loop.failed;
}

static void explain_term(TermLoop *loop, const InputTerm *term)
{
    const Program *program = loop->program;
    const ClassNames class_names = class_names_of(term->arena, program->algebra);
    FILE *out = loop->out;
    for (int i = 0; term->form && i < program->target_count; i++) {
        const RuleSequence *sequence = sequence_of(program, i);
        RewriteTrace progress;
        Verdict verdict = slow_verdict(loop, i, term, &progress);
        fprintf(out, "%s is %s\n", program->targets[i]->name, verdict_name(verdict));
        apply_print(out, term->arena, sequence, progress);
        if (progress.steps < sequence->count)
            fprintf(out, "step %d, %s at %s, %s\n", progress.steps + 1,
                    sequence->steps[progress.steps].rule->name,
                    aterm_text(term->arena, sequence->steps[progress.steps].context.left),
                    verdict == VERDICT_FALSE ? "does not apply" : "was not finished");
        else if (verdict != VERDICT_UNKNOWN)
            fprintf(out, "this is %sin '%s'\n", verdict == VERDICT_TRUE ? "" : "not ",
                    sequence->goal->name);
        preimage_print(&class_names, "the steps solve ", &sequence->preimage, out);
    }
}

bool terms_explain(const Program *program, const char *text, FILE *out, const Host *host)
{
    TermLoop loop = {program, host, explain_term, .out = out};
    visit_text(&loop, text, NULL, 0);
    return !loop.failed;
}

static void verify_term(TermLoop *loop, const InputTerm *term)
{
    for (int i = 0; term->form && i < loop->program->target_count; i++) {
        Verdict fast = fast_verdict(loop, i, term);
        Verdict slow = slow_verdict(loop, i, term, &(RewriteTrace){0});
        loop->counts[i].verdicts[slow]++;
        if (slow == fast || slow == VERDICT_UNKNOWN)
            continue;
        loop->counts[i].differences++;
        fprintf(loop->out, "%s\t%s: slow %s, fast %s\n", aterm_text(term->arena, term->form),
                loop->program->targets[i]->name, verdict_name(slow), verdict_name(fast));
    }
    loop->stopped = ferror(loop->out);
}

bool terms_verify(const Verification *job, int random_count)
{
    const Program *program = job->program;
    TermLoop loop = {program, job->host, verify_term, job->rules, job->out, .counts = job->counts};
    loop.failed = !sample_postconditions(program->algebra, job->host);
    for (int i = 0; i < random_count; i++) {
        Arena arena = {0};
        const RuleSequence *sequence = sequence_of(program, i % program->target_count);
        visit_text(&loop, sample_term(&arena, program->algebra, sequence, i), NULL, 0);
        arena_free(&arena);
    }
    for (int i = 0; i < job->path_count; i++)
        visit_file(&loop, job->paths[i]);
    return !loop.failed;
}

static bool test_example(const void *context, const Concept *concept, const Example *example,
                         Verdict *verdict, const Host *host)
{
    const Algebra *algebra = context;
    Arena arena = {0};
    RewriteJob work = rewrite_job(&arena, algebra);
    const ATerm *term = algebra_read(&work, example->position, &(TreeTerm){0}, &(int){0});
    const RuleSequence *sequence = &algebra->sequences[concept->index];
    *verdict = term ? apply_sequence(&work, sequence, term, &(RewriteTrace){0}) : VERDICT_UNKNOWN;
    if (work.error)
        diagnostic_error(host, example->span, NULL, "%s", work.error);
    arena_free(&arena);
    return *verdict != VERDICT_UNKNOWN;
}

bool terms_check(ApiCall *call, WylProgram *program)
{
    const Algebra *algebra = program->checked->algebra;
    bool ok = sample_postconditions(algebra, call->host) && api_engine(call, program, PART_TEST);
    return examples_replay(program->checked, test_example, algebra, call->host) && ok;
}
