/* Times are the processor's, for this thread. */
#include "compiler/compare/track.h"

#include "compiler/jit/jit.h"
#include "compiler/prove/interpreter.h"
#include "runtime/engine/native.h"
#include "runtime/random.h"
#include "runtime/state.h"

#include <math.h>
#include <stdlib.h>
#include <time.h>

#define MOMENT_NS 4e7

enum { LAPS_MAX = 20, BETWEEN_LOOKS = 64 };

static Word *state_at(const Track *track, int i)
{
    return track->states + i * track->survey->program->domain->game.state_words;
}

static void set_up(const Lineup *lineup, const Square *row, Word *state)
{
    const Game *game = lineup->game;
    int side = lineup->space.side;
    state_clear(game, state, side);
    for (int i = 0; i < lineup->count; i++)
        state_put(game, state, game_seen_by(game, side, SORT_SQUARE, row[i]),
                  lineup->roles[i].plane == PLANE_OWN ? side : !side, lineup->roles[i].piece);
}

const Track *track_lay(const Survey *survey, const Census *census)
{
    size_t rows = census_count_rows(census);
    if (rows == 0)
        return NULL;
    Track *track = ARENA_NEW(census->arena, Track);
    track->survey = survey;
    track->states =
        arena_alloc(census->arena, TRACK_LENGTH * state_size(&survey->program->domain->game));
    for (int i = 0; i < TRACK_LENGTH; i++) {
        Lineup *const *lineup = census->lineups;
        size_t row = random_at((uint64_t)i) % rows;
        for (; row >= (*lineup)->row_count; lineup++)
            row -= (*lineup)->row_count;
        set_up(*lineup, lineup_row(*lineup, row), state_at(track, i));
        track->verdicts[i] = (*lineup)->verdicts[row];
    }
    return track;
}

static double now_ns(void)
{
    struct timespec now;
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &now);
    return 1e9 * (double)now.tv_sec + (double)now.tv_nsec;
}

/* The best lap counts. Gives the number of wrong answers. */
static int run_laps(const Track *track, bool (*test)(const Word *state), double *ns)
{
    int wrong = 0;
    double first = now_ns();
    *ns = INFINITY;
    for (int lap = 0; lap < LAPS_MAX && (lap == 0 || now_ns() - first < MOMENT_NS); lap++) {
        double began = now_ns();
        for (int i = 0; i < TRACK_LENGTH; i++)
            wrong += test(state_at(track, i)) != track->verdicts[i];
        *ns = fmin(*ns, (now_ns() - began) / TRACK_LENGTH);
    }
    return wrong;
}

bool track_time(const Track *track, const Program *program, double *ns, const Host *host)
{
    char usual[PATH_MAX];
    const char *compiler = host_compiler(host);
    if (!compiler || !*compiler)
        compiler = native_find_usual(usual) ? usual : "tcc";
    Host with_compiler = *host;
    with_compiler.compiler = compiler;
    Engine *engine = jit_open(program, PART_TEST, &with_compiler);
    if (!engine)
        return false;
    int target = track->survey->target;
    int wrong = run_laps(track, engine_rules(engine)->recognizers[target].test, ns);
    engine_close(engine);
    if (wrong)
        host_report(host, (Diagnostic){.hint = "a 'symmetry' rule of the game may not hold"},
                    "two forms of '%s' disagree", program->targets[target]->name);
    return !wrong;
}

double track_time_interpreter(const Track *track)
{
    const Survey *survey = track->survey;
    double began = now_ns();
    int count = 0;
    do
        interpreter_test(survey->program, rules_current(survey->rules),
                         survey->program->targets[survey->target], state_at(track, count++),
                         INTERPRETER_BUDGET);
    while (count < TRACK_LENGTH &&
           ((count > BETWEEN_LOOKS && count % BETWEEN_LOOKS) || now_ns() - began < MOMENT_NS));
    return (now_ns() - began) / count;
}
