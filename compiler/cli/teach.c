/* `wyl teach`: the dialogue. Each line is a word of the table below, or else a position. */
#include "compiler/cli/commands.h"

#include "compiler/cli/console.h"
#include "compiler/cli/lesson_options.h"
#include "runtime/cli/options.h"
#include "runtime/memory.h"

#include <signal.h>
#include <string.h>
#include <strings.h>

typedef struct {
    Arena *arena;
    Console console;
    WylSession *session;
    bool played;           /* the lesson is about played moves */
    Strings learn_options; /* the words of those that stay in force */
    Call line;             /* the current line as a call of another command, with its own arena */
} Dialogue;

static volatile sig_atomic_t interrupted;

static void note_interrupt(int number)
{
    (void)number;
    interrupted = true;
}

static bool is_interrupted(void *user)
{
    (void)user;
    return interrupted;
}

/* Makes Ctrl-C cancel the library's work. A second Ctrl-C ends the process, as one does at a
 * prompt. */
static struct sigaction catch_interrupt(void)
{
    struct sigaction catch = {.sa_handler = note_interrupt, .sa_flags = SA_RESTART | SA_RESETHAND},
                     before;
    sigaction(SIGINT, &catch, &before);
    return before;
}

static void add_words(Arena *arena, Strings *words, const char *text)
{
    char *rest = arena_format(arena, "%s", text);
    for (const char *word; (word = strtok_r(rest, " \t", &rest));)
        ARENA_PUSH(arena, words->items, words->count, word);
}

/* Parses some words, and then those of a text, as another command's options. */
static bool parse_as(Dialogue *dialogue, const Command *command, Strings first, const char *text)
{
    Call *call = &dialogue->line;
    *call = (Call){.arena = call->arena};
    Strings words = {0};
    add_words(&call->arena, &words, command->name);
    for (int i = 0; i < first.count; i++)
        ARENA_PUSH(&call->arena, words.items, words.count, first.items[i]);
    add_words(&call->arena, &words, text);
    call->command = command;
    if (!options_parse(call, words.count, (char **)words.items))
        return false;
    if (cli_flag(call, "help"))
        options_print(command, stdout);
    else if (call->operands.count > 0)
        cli_error("`%s` takes only options, not '%s'", command->name, call->operands.items[0]);
    return !cli_flag(call, "help") && call->operands.count == 0;
}

static bool parse_learn(Dialogue *dialogue, const char *text, WylLearnOptions *options)
{
    if (!parse_as(dialogue, &learn_command, dialogue->learn_options, text))
        return false;
    if (cli_flag(&dialogue->line, "theme") || cli_flag(&dialogue->line, "played"))
        return cli_error("--theme and --played begin a session; give them to `wyl teach`") ==
               STATUS_OK;
    return cli_learn_options(&dialogue->line, options);
}

static bool answer(Dialogue *dialogue, WylLabel label)
{
    WylLearnOptions options;
    return parse_learn(dialogue, "", &options) &&
           wyl_session_answer(dialogue->session, label, &options) == WYL_OK;
}

static bool undo(Dialogue *dialogue, const char *operand)
{
    WylLearnOptions options;
    return parse_learn(dialogue, operand, &options) &&
           wyl_session_undo(dialogue->session, &options) == WYL_OK;
}

/* If it works, the options stay, apart from --force. */
static bool learn(Dialogue *dialogue, const char *operand)
{
    WylLearnOptions options;
    if (!parse_learn(dialogue, operand, &options)) {
        puts("Your answers are saved, but the rule is as it was. `undo` takes the last one back.");
        return false;
    }
    if (wyl_session_learn(dialogue->session, &options) != WYL_OK)
        return false;
    Strings given = {0}, *kept = &dialogue->learn_options;
    add_words(dialogue->arena, &given, operand);
    for (int i = 0; i < given.count; i++)
        if (strcmp(given.items[i], "--force") != 0)
            ARENA_PUSH(dialogue->arena, kept->items, kept->count, given.items[i]);
    return true;
}

static bool is_file(const char *path)
{
    if (strcmp(path, "-") == 0)
        cli_error("standard input has the dialogue; name a file");
    return strcmp(path, "-") != 0;
}

static bool offer(Dialogue *dialogue, const char *path)
{
    return is_file(path) && wyl_session_offer(dialogue->session, *path ? path : NULL) == WYL_OK;
}

/* Returns NULL to keep the name that the term has. */
static const char *name_term(void *user, const char *term, const char *definition)
{
    Dialogue *dialogue = user;
    Arena *arena = &dialogue->line.arena;
    const char *prompt = arena_format(arena, "Name [%s]: ", term), *name;
    printf("\n%s", definition);
    signal(SIGINT, SIG_DFL);
    while ((name = console_read(&dialogue->console, arena, prompt)) && *name && !wyl_is_name(name))
        puts("A name is letters, digits and '_'. An empty line keeps this one.");
    catch_interrupt();
    return name && *name && strcmp(name, term) != 0 ? name : NULL;
}

static bool terms(Dialogue *dialogue, const char *operand)
{
    WylCompactOptions options;
    if (!parse_as(dialogue, &compact_command, (Strings){0}, operand) ||
        !cli_compact_options(&dialogue->line, &options))
        return false;
    options.name_term = name_term;
    options.user = dialogue;
    return cli_status(&dialogue->line, wyl_session_compact(dialogue->session, &options)) ==
           STATUS_OK;
}

static bool compile(Dialogue *dialogue, const char *operand)
{
    WylCompileOptions options;
    return parse_as(dialogue, &compile_command, (Strings){0}, operand) &&
           cli_compile_options(&dialogue->line, &options) &&
           cli_status(&dialogue->line, wyl_session_compile(dialogue->session, &options)) ==
               STATUS_OK;
}

#define PLAIN_VERB(name, result)                                                                   \
    static bool name(Dialogue *dialogue, const char *operand)                                      \
    {                                                                                              \
        (void)operand;                                                                             \
        return result;                                                                             \
    }

PLAIN_VERB(say_yes, answer(dialogue, WYL_EXAMPLE))
PLAIN_VERB(say_no, answer(dialogue, WYL_NEAR_MISS))
PLAIN_VERB(forget, answer(dialogue, WYL_UNLABELLED))
PLAIN_VERB(why, wyl_session_explain(dialogue->session) == WYL_OK)
PLAIN_VERB(rule, wyl_session_print_rule(dialogue->session) == WYL_OK)

static bool help(Dialogue *dialogue, const char *operand);

typedef struct {
    const char *word, *operand, *help; /* an operand in brackets may be left out */
    bool (*run)(Dialogue *dialogue, const char *operand);
    bool cancellable; /* Ctrl-C stops it, and the dialogue goes on */
} Verb;

static const Verb verbs[] = {
    {"yes", "", "the position shown is an example", say_yes, true},
    {"no", "", "it is a near miss", say_no, true},
    {"forget", "", "it is to be neither", forget, true},
    {"undo", "", "take back the last answer", undo, true},
    {"why", "", "show the proof step by step", why, false},
    {"offer", "[FILE]", "show the position that the concept is least sure of", offer, true},
    {"rule", "", "print the concept", rule, false},
    {"learn", "[OPTION]...", "learn again, and from now on, with these options", learn, true},
    {"terms", "SCOPE", "describe the concept without search, and name new terms", terms, true},
    {"compile", "[SCOPE]", "write a C header", compile, true},
    {"help", "", "print this", help, false},
    {"quit", "", "end; every answer is saved already", NULL, false}};

static bool help(Dialogue *dialogue, const char *operand)
{
    (void)operand;
    printf("  %-20s%s\n", dialogue->played ? "POSITION moves ..." : "POSITION",
           "show it, with the verdict");
    for (const Verb *verb = verbs; verb < verbs + COUNT_OF(verbs); verb++)
        printf("  %-20s%s\n",
               arena_format(&dialogue->line.arena, "%s %s", verb->word, verb->operand), verb->help);
    return puts("A SCOPE is --pieces N, or --material as in KRvKN.\n"
                "After learn, terms or compile, --force replaces what a person wrote.") >= 0;
}

/* A word may be cut short, as far as `y`. */
static const Verb *find_verb(const char *word, size_t length)
{
    for (const Verb *verb = verbs; verb < verbs + COUNT_OF(verbs); verb++)
        if (strncasecmp(verb->word, word, length) == 0)
            return verb;
    return NULL;
}

static bool run_verb(Dialogue *dialogue, const Verb *verb, const char *operand)
{
    if (!verb->run || (*operand && !*verb->operand))
        return cli_error("`%s` takes nothing after it", verb->word) == STATUS_OK;
    if (!verb->cancellable)
        return verb->run(dialogue, operand);
    struct sigaction before = catch_interrupt();
    bool ok = verb->run(dialogue, operand);
    sigaction(SIGINT, &before, NULL);
    interrupted = false;
    return ok;
}

static bool show_position(Dialogue *dialogue, const char *line)
{
    bool quoted = line[1] && strchr("'\"", *line) && line[strlen(line) - 1] == *line;
    const char *text =
        quoted ? arena_format(&dialogue->line.arena, "%.*s", (int)strlen(line) - 2, line + 1)
               : line;
    WylStatus status = wyl_session_show(dialogue->session, text);
    if (status == WYL_NO)
        cli_error("'%s' is no position and no command; `help` lists those", line);
    return status == WYL_OK;
}

/* A lesson about played moves begins by learning from its files. A script's status tells whether
 * every line worked. A person has seen that already. */
static Status converse(Dialogue *dialogue, const char *prompt)
{
    bool ok = !dialogue->played || run_verb(dialogue, find_verb("learn", strlen("learn")), "");
    Arena *arena = &dialogue->line.arena;
    for (const char *line; (line = console_read(&dialogue->console, arena, prompt));) {
        size_t length = strcspn(line, " \t");
        const char *operand = line + length + strspn(line + length, " \t");
        const Verb *verb = find_verb(line, length);
        if (verb && !verb->run && !*operand)
            break;
        if (*line && *line != '#')
            ok &= verb ? run_verb(dialogue, verb, operand) : show_position(dialogue, line);
        arena_free(arena);
    }
    arena_free(arena);
    return ok || dialogue->console.interactive ? STATUS_OK : STATUS_ERROR;
}

static const char *ask_name(Call *call, const Console *console)
{
    if (call->operands.count > 1)
        return call->operands.items[1];
    const char *name;
    while ((name = console_read(console, &call->arena, "Concept name: ")) &&
           (!*name || *name == '#' || (console->interactive && !wyl_is_name(name))))
        if (console->interactive)
            puts("A name is letters, digits and '_'.");
    return name ? name : "";
}

static Strings options_for_learn(Call *call)
{
    static const char *const passed[] = {"use", "depth", "goal", "not", "background", "noise"};
    Strings words = {0};
    for (size_t i = 0; i < COUNT_OF(passed); i++) {
        Strings values = cli_values(call, passed[i]);
        for (int j = 0; j < values.count; j++)
            ARENA_PUSH(&call->arena, words.items, words.count,
                       arena_format(&call->arena, "--%s=%s", passed[i], values.items[j]));
    }
    return words;
}

/* Mistakes in the arguments are reported before a name is asked for, or an answer is taken. */
static Status run(Call *call)
{
    const char *path = cli_value(call, "output");
    if (path && strcmp(path, "-") == 0)
        return cli_misuse(call, "a lesson has to be saved in a file");
    Strings files = cli_values(call, "from");
    bool ok = cli_number(call, "depth", 0, WYL_LEARN_DEPTH_MAX, &(int){0}) &&
              cli_number(call, "noise", 0, WYL_NOISE_MAX, &(int){0});
    for (int i = 0; i < files.count; i++)
        ok &= is_file(files.items[i]);
    for (int i = 2; i < call->operands.count; i++)
        ok &= is_file(call->operands.items[i]);
    WylContext *context = cli_cancellable_context(call, is_interrupted);
    const WylProgram *domain = ok ? cli_program(call, 1) : NULL;
    if (!domain)
        return STATUS_ERROR;

    WylTeachOptions options = {path,
                               cli_flag(call, "force"),
                               files.items,
                               files.count,
                               stdout,
                               cli_value(call, "theme"),
                               .played = cli_flag(call, "played")};
    if (call->operands.count > 2) {
        options.files = call->operands.items + 2;
        options.file_count = call->operands.count - 2;
    }
    Dialogue dialogue = {&call->arena, console_open(), .played = options.theme || options.played,
                         .learn_options = options_for_learn(call)};
    /* wyl_teach reports a domain that is not a game. */
    const char *name = wyl_is_game(domain) ? ask_name(call, &dialogue.console) : "unnamed";
    WylStatus opened =
        wyl_teach(context, call->operands.items[0], name, &options, &dialogue.session);
    if (opened != WYL_OK)
        return cli_status(call, opened);
    Status status = converse(&dialogue, arena_format(&call->arena, "%s> ", name));
    wyl_session_free(dialogue.session);
    return status;
}

const Command teach_command = {
    .name = "teach",
    .summary = "teach a concept in a dialogue, one position at a time",
    .usage = "DOMAIN [NAME [FILE...]] [OPTION]...",
    .details = "Show a position, see the verdict, and say whether it is an example. Each answer\n"
               "is saved at once, in NAME.fen or NAME.not.fen, and the concept is learned again.\n"
               "It offers the positions that it is least sure of, asks for names for new terms,\n"
               "and compiles. Type help there. A script can be piped in.\n"
               "With --theme or --played it starts from the puzzles or games in the FILEs, and\n"
               "you label a POSITION moves M1 M2 ..., which overrules their labels.",
    .example = "wyl teach checkers\n"
               "wyl teach chess fork --from games.pgn\n"
               "wyl teach chess hook puzzles.csv --theme hookMate",
    .options =
        (const Option[]){{"from", 0, "FILE", "positions or games to offer; may be repeated"},
                         {"output", 'o', "OUT.wyl", "the concept's file (default: NAME.wyl)"},
                         {"theme", 0, "T", "as for learn"},
                         {"played", 0, NULL, "as for learn"},
                         {"not", 0, "FILE", "as for learn"},
                         {"use", 0, "CONCEPT", "as for learn"},
                         {"depth", 0, "N", "as for learn"},
                         {"goal", 0, "GOAL", "as for learn"},
                         {"background", 0, "FILE", "as for learn"},
                         {"noise", 0, "N", "as for learn"},
                         FORCE_OPTION,
                         {0}},
    .operands_min = 1,
    .operands_max = OPERANDS_ANY,
    .run = run};
