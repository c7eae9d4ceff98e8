/* `compact` runs twice. The first time it works on a copy of the file of terms, which shows what it
 * would add. The second time it is given the teacher's names. */
#include "compiler/teach/session.h"

#include "compiler/cli/cli.h"

#include <string.h>
#include <unistd.h>

static Errand compaction(Session *session, const char *terms, const char *output)
{
    Errand errand = {.arena = &session->turn};
    errand_add(&errand, "compact", session_target(session), "--draw", "--terms", terms, "-o",
               output, NULL);
    return errand;
}

/* The definitions that compaction would add, and the description with their drawings. */
static bool preview(Session *session, const char *scope, const char *terms, const char **added,
                    const char **description)
{
    const char *copy = arena_format(&session->turn, "%s.%d.wyl", terms, getpid());
    const char *output = arena_format(&session->turn, "%s.out.wyl", copy);
    const char *known = labels_read(&session->turn, terms);
    Errand errand = compaction(session, copy, output);
    errand_add_text(&errand, scope);
    bool done = (!known || labels_write(copy, known)) && errand_run(&errand) &&
                (*added = labels_read(&session->turn, copy)) &&
                (*description = labels_read(&session->turn, output));
    if (done && known)
        *added += strnlen(*added, strlen(known));
    unlink(copy);
    unlink(output);
    return done;
}

/* A definition goes on over the lines that are indented. */
static const char *definition_end(const char *at)
{
    do
        at = strchrnul(at, '\n');
    while (*at && *++at == ' ');
    return at;
}

static void print_drawing(Arena *arena, const char *description, const char *term)
{
    const char *heading = arena_format(arena, "#   %s\n", term), *at = strstr(description, heading);
    for (at = at ? at + strlen(heading) : ""; *at == '#'; at = definition_end(at))
        printf("%.*s\n", (int)strcspn(at + 1, "\n"), at + 1);
}

/* NULL keeps the name that the term has. */
static const char *ask_name(Session *session, const char *term)
{
    const char *prompt = arena_format(&session->turn, "Name [%s]: ", term), *name;
    while ((name = console_read(&session->console, &session->turn, prompt)) && *name &&
           !cli_is_name(name))
        puts("A name is letters, digits and '_'. An empty line keeps this one.");
    return name && *name && strcmp(name, term) != 0 ? name : NULL;
}

static void ask_names(Session *session, const char *added, const char *description, Errand *errand)
{
    for (const char *at = added; *at; at = definition_end(at)) {
        Name keyword, term;
        if (*at == '\n' || *at == '#' || sscanf(at, "%63s %63[A-Za-z0-9_]", keyword, term) != 2 ||
            strcmp(keyword, "use") == 0)
            continue;
        printf("\n%.*s", (int)(definition_end(at) - at), at);
        print_drawing(&session->turn, description, term);
        const char *name = ask_name(session, term);
        if (name)
            errand_add(errand, "--name", arena_format(&session->turn, "%s=%s", term, name), NULL);
    }
}

bool session_name_terms(Session *session, const char *scope)
{
    const char *terms = session_path(session, session->program->domain->game.name, "_terms.wyl");
    const char *output = session_path(session, session->name, "_compact.wyl"), *added, *description;
    if (!session_target(session))
        return false;
    Errand errand = compaction(session, terms, output);
    if (!session_add_operand(session, &errand, scope, output, OUTPUT_DESCRIPTION) ||
        !preview(session, scope, terms, &added, &description))
        return false;
    ask_names(session, added, description, &errand);
    return errand_run(&errand) &&
           printf("The description is in %s, and its terms are in %s.\n", output, terms) > 0;
}
