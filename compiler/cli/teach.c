/* `wyl teach`: the dialogue. Each line is a word of the table below, or else a position. */
#include "compiler/cli/commands.h"

#include "compiler/cli/output.h"
#include "compiler/front/load.h"
#include "compiler/learn/authorship.h"
#include "compiler/teach/session.h"
#include "runtime/memory.h"

#include <string.h>
#include <strings.h>

typedef struct {
    const char *word, *operand, *help; /* an operand in brackets may be left out */
    bool (*obey)(Session *session, const char *operand);
} Order;

#define PLAIN_ORDER(name, deed)                                                                    \
    static bool name(Session *session, const char *operand)                                        \
    {                                                                                              \
        (void)operand;                                                                             \
        return deed;                                                                               \
    }

PLAIN_ORDER(say_yes, session_answer(session, LABEL_EXAMPLE))
PLAIN_ORDER(say_no, session_answer(session, LABEL_NEAR_MISS))
PLAIN_ORDER(forget, session_answer(session, LABEL_NONE))
PLAIN_ORDER(undo, session_undo(session))
PLAIN_ORDER(why, session_explain(session))
PLAIN_ORDER(rule, session_print_rule(session))

static bool add_to_pool(Session *session, const char *path)
{
    if (strcmp(path, "-") != 0)
        return pool_read(&session->pool, engine_rules(session->engine), path);
    cli_error("standard input has the dialogue; name a file");
    return false;
}

static bool offer(Session *session, const char *path)
{
    int before = session->pool.count;
    bool read = !*path || add_to_pool(session, path);
    return (read || session->pool.count > before) && session_offer(session) && read;
}

static bool help(Session *session, const char *operand);

static const Order orders[] = {
    {"yes", "", "the position shown is an example", say_yes},
    {"no", "", "it is a near miss", say_no},
    {"forget", "", "it is to be neither", forget},
    {"undo", "", "take back the last answer", undo},
    {"why", "", "show the proof step by step", why},
    {"offer", "[FILE]", "show the position that the concept is least sure of", offer},
    {"rule", "", "print the concept", rule},
    {"learn", "[OPTION]...", "learn again, and from now on, with these options", session_relearn},
    {"terms", "SCOPE", "describe the concept without search, and name new terms",
     session_name_terms},
    {"compile", "[SCOPE]", "write a C header", session_compile},
    {"help", "", "print this", help},
    {"quit", "", "end; every answer is saved already", NULL}};

static bool help(Session *session, const char *operand)
{
    (void)operand;
    printf("  %-20s%s\n", "POSITION", "show it, with the verdict");
    for (const Order *order = orders; order < orders + COUNT_OF(orders); order++)
        printf("  %-20s%s\n", arena_format(&session->turn, "%s %s", order->word, order->operand),
               order->help);
    return puts("A SCOPE is --pieces N, or --material as in KRvKN.\n"
                "After learn, terms or compile, --force replaces what a person wrote.") >= 0;
}

/* A word may be cut short, as far as `y`. */
static const Order *find_order(const char *word, size_t length)
{
    for (const Order *order = orders; order < orders + COUNT_OF(orders); order++)
        if (strncasecmp(order->word, word, length) == 0)
            return order;
    return NULL;
}

/* After a bad position none is shown, lest its answer be taken for the one before. */
static bool show_position(Session *session, const char *line)
{
    State state;
    bool quoted = line[1] && strchr("'\"", *line) && line[strlen(line) - 1] == *line;
    const char *text =
        quoted ? arena_format(&session->turn, "%.*s", (int)strlen(line) - 2, line + 1) : line;
    session->showing = false;
    if (!strpbrk(text, "/:") && session->program->domain->game.ranks > 1) {
        cli_error("'%s' is no position and no command; `help` lists those", line);
        return false;
    }
    if (!cli_position(engine_rules(session->engine), text, state))
        return false;
    session_show(session, state);
    return true;
}

/* A script's status tells whether every line worked. A person has seen that. */
static Status converse(Session *session)
{
    bool sound = true;
    const char *prompt = arena_format(session->arena, "%s> ", session->name);
    for (const char *line; (line = console_read(&session->console, &session->turn, prompt));
         arena_free(&session->turn)) {
        if (!*line || *line == '#')
            continue;
        size_t length = strcspn(line, " \t");
        const char *operand = line + length + strspn(line + length, " \t");
        const Order *order = find_order(line, length);
        if (order && *operand && !*order->operand)
            sound &= cli_error("`%s` takes nothing after it", order->word) == STATUS_OK;
        else if (order && !order->obey)
            break;
        else
            sound &= order ? order->obey(session, operand) : show_position(session, line);
    }
    return sound || session->console.interactive ? STATUS_OK : STATUS_ERROR;
}

static const char *ask_name(Call *call, const Console *console)
{
    if (call->operands.count > 1)
        return call->operands.items[1];
    const char *name;
    while ((name = console_read(console, &call->arena, "Concept name: ")) &&
           (!*name || *name == '#' || (console->interactive && !cli_is_name(name))))
        if (console->interactive)
            puts("A name is letters, digits and '_'.");
    return name;
}

static void name_files(Call *call, Session *session)
{
    const char *output = cli_value(call, "output");
    const char *book = output ? output : arena_format(&call->arena, "%s.wyl", session->name);
    const char *slash = strrchr(book, '/');
    session->book = book;
    session->folder = arena_format(&call->arena, "%.*s", slash ? (int)(slash + 1 - book) : 0, book);
}

static Strings options_for_learn(Call *call)
{
    static const char *const passed[] = {"use", "depth", "goal", "background", "noise"};
    Errand errand = {.arena = &call->arena};
    for (size_t i = 0; i < COUNT_OF(passed); i++) {
        Strings values = cli_values(call, passed[i]);
        for (int j = 0; j < values.count; j++)
            errand_add(&errand, arena_format(&call->arena, "--%s=%s", passed[i], values.items[j]),
                       NULL);
    }
    return errand.words;
}

static bool begin(Call *call, Session *session)
{
    name_files(call, session);
    Strings files = cli_values(call, "from");
    Destination book = {session->book, OUTPUT_REVISION, NULL, files.count, .inputs = files.items};
    if (!output_check(call, &book) || !session_load(session))
        return false;
    if (!session->force && authorship_of(&call->arena, &session->concept_file) == RULE_WRITTEN)
        return cli_error("'%s' in %s keeps no examples, so a lesson would replace it; choose "
                         "another name or file, or add --force to replace the rule",
                         session->name, session->book) == STATUS_OK;
    for (int i = 0; i < files.count; i++)
        if (!add_to_pool(session, files.items[i]) && session->pool.count == 0)
            return false;
    session_greet(session);
    return true;
}

static Status run(Call *call)
{
    const char *output = cli_value(call, "output");
    if (output && strcmp(output, "-") == 0)
        return cli_misuse(call, "a lesson has to be saved in a file");
    if (!load_program(&call->arena, call->operands.items, 1, &cli_host))
        return STATUS_ERROR;
    Session session = {.arena = &call->arena,
                       .console = console_open(),
                       .domain = call->operands.items[0],
                       .options = options_for_learn(call),
                       .force = cli_flag(call, "force")};
    session.name = ask_name(call, &session.console);
    if (!session.name || !cli_is_name(session.name))
        return cli_error("the concept needs a name of letters, digits and '_'");
    Status status = begin(call, &session) ? converse(&session) : STATUS_ERROR;
    session_close(&session);
    return status;
}

const Command teach_command = {
    .name = "teach",
    .summary = "teach a concept in a dialogue, one position at a time",
    .usage = "DOMAIN [NAME] [OPTION]...",
    .details = "Show a position, see the verdict, and say whether it is an example. Each answer\n"
               "is saved at once, in NAME.fen or NAME.not.fen, and the concept is learned again.\n"
               "It offers the positions that it is least sure of, asks for names for new terms,\n"
               "and compiles. Type help there. A script can be piped in.",
    .example = "wyl teach checkers\n"
               "wyl teach chess fork --from games.pgn",
    .options =
        (const Option[]){{"from", 0, "FILE", "positions or games to offer; may be repeated"},
                         {"output", 'o', "OUT.wyl", "the concept's file (default: NAME.wyl)"},
                         {"use", 0, "CONCEPT", "as for learn"},
                         {"depth", 0, "N", "as for learn"},
                         {"goal", 0, "GOAL", "as for learn"},
                         {"background", 0, "FILE", "as for learn"},
                         {"noise", 0, "N", "as for learn"},
                         FORCE_OPTION,
                         {0}},
    .operands_min = 1,
    .operands_max = 2,
    .run = run};
