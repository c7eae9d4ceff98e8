/* `wyl play`: its options, and the dialogue with a person who plays. */
#include "compiler/cli/commands.h"

#include "compiler/cli/console.h"
#include "compiler/cli/lesson_options.h"
#include "runtime/terminal.h"

#include <stdlib.h>
#include <string.h>
#include <strings.h>

typedef struct {
    Arena *arena;
    Console console;
    bool asked;    /* the console is open */
    bool mistyped; /* some line was not a move */
} Person;

static const char *ask_move(void *user, const char *side, const char *moves, const char *error)
{
    Person *person = user;
    if (!person->asked)
        person->console = console_open();
    person->asked = true;
    person->mistyped |= error != NULL;
    if (error)
        cli_error("%s; `help` lists the moves", error);
    const char *prompt = arena_format(person->arena, "%s> ", side), *line;
    while ((line = console_read(&person->console, person->arena, prompt)) &&
           strcasecmp(line, "quit") != 0)
        if (strcasecmp(line, "help") == 0 || strcmp(line, "?") == 0)
            printf("Type quit, or a move: %s\n", moves);
        else if (*line && *line != '#')
            return line;
    return NULL;
}

static void print_notice(void *user, const char *message)
{
    (void)user;
    terminal_print_line(stderr, "%s: %s", CLI_PROGRAM, message);
}

static bool read_reliability(const Call *call, double *reliability)
{
    const char *text = cli_value(call, "reliability");
    char *end = NULL;
    *reliability = text ? strtod(text, &end) : 0;
    if (!text || (!*end && *reliability > 0 && *reliability <= 1))
        return true;
    cli_error("--reliability must be above 0 and at most 1, as in 0.95, not '%s'", text);
    return false;
}

/* A script's status tells whether every line was a move. A person has seen that already. */
static Status run(Call *call)
{
    Person person = {.arena = &call->arena};
    Strings uses = cli_values(call, "use");
    WylPlayOptions options = {.against = cli_value(call, "against"),
                              .side = cli_value(call, "side"),
                              .from = cli_value(call, "from"),
                              .method = cli_value(call, "method"),
                              .memory = cli_value(call, "memory"),
                              .plot = cli_value(call, "plot"),
                              .force = cli_flag(call, "force"),
                              .stream = stdout,
                              .ask_move = ask_move,
                              .notice = print_notice,
                              .user = &person,
                              .uses = uses.items,
                              .use_count = uses.count,
                              .eager = cli_flag(call, "eager")};
    bool ok = cli_number(call, "budget", 1, INT_MAX, &options.budget) &&
              cli_number(call, "games", 1, INT_MAX, &options.games) &&
              read_reliability(call, &options.reliability) &&
              cli_nonzero_number(call, "seed", 0, INT_MAX, &options.seed) &&
              cli_nonzero_number(call, "after", 0, INT_MAX, &options.after) &&
              cli_nonzero_number(call, "depth", 0, WYL_DERIVE_DEPTH_MAX, &options.depth);
    WylProgram *program = ok ? cli_program(call, 1) : NULL;
    Status status = program ? cli_status(call, wyl_play(program, &options)) : STATUS_ERROR;
    return person.mistyped && !person.console.interactive ? STATUS_ERROR : status;
}

const Command play_command = {
    .name = "play",
    .summary = "play by derived criteria, and learn to recognize them",
    .usage = "DOMAIN [OPTION]...",
    .details = "Derives criteria, unless DOMAIN is a file from 'wyl derive', and picks each move\n"
               "by them in order. It also seeks and avoids the tactics that it is given.\n"
               "Proofs train fast definitions where that pays. Those order moves, but answer\n"
               "only if you ask for a reliability below 1. Type a move, help or quit.\n"
               "Several games with no person in them print a table in place of boards.",
    .example = "wyl play tictactoe\n"
               "wyl play chess --use chess/knight_fork --use chess/skewer\n"
               "wyl play connect4 --against self --games 100 --memory connect4.learned",
    .options =
        (const Option[]){
            {"use", 0, "CONCEPT", "seek and avoid this tactic; may be repeated"},
            {"against", 0, "RIVAL", "person (the default), self, random or untrained"},
            {"side", 0, "SIDE", "wyl's side in the first game"},
            {"games", 0, "N", "play N games, changing sides"},
            {"from", 0, "POSITION", "start each game here"},
            {"depth", 0, "N", "use the criteria up to criterion_N, not 5"},
            {"budget", 0, "N", "spend at most N nodes on a move, not a million"},
            {"reliability", 0, "R", "trust fast definitions that are right so often"},
            {"after", 0, "N", "but none before N instances, not 1000"},
            {"eager", 0, NULL, "train on every proof, whatever that costs"},
            {"method", 0, "METHOD", "backprop (default), arp, arp_plain, candidates, aq"},
            {"memory", 0, "FILE", "go on from what this holds, and save there"},
            {"plot", 0, "OUT.svg", "draw the cost, the unknowns and the score"},
            {"seed", 0, "N", "make other random choices"},
            FORCE_OPTION,
            {0},
        },
    .operands_min = 1,
    .operands_max = 1,
    .run = run,
};
