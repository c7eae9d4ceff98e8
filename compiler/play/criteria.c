/* A move of the game is regressed as its player's choice. The winner needs just one move into what
 * has been derived so far. The loser might have made any, so all must lead there. Which squares
 * were used plays no part, and so each preimage is the weakest. Where the loser did have a way out,
 * the game's own position falls outside the preimage, and is kept as a near miss. */
#include "compiler/play/criteria.h"

#include "compiler/front/load.h"
#include "compiler/interp/line_search.h"
#include "compiler/learn/concept_file.h"
#include "compiler/support/buffer.h"
#include "runtime/draw.h"
#include "runtime/notation/position.h"
#include "runtime/state.h"

#include <string.h>

enum {
    CHECK_BUDGET = 1000 * 1000, /* nodes, to set the games against their criteria */
    GAMES_MAX = 1000,
    PLIES_TRIED = 20 * 1000 /* once a game has been won, no more are played after so many plies */
};

static const Concept *find_concept(const Program *program, const char *stem, int n)
{
    Name name;
    snprintf(name, sizeof name, "%s_%d", stem, n);
    return concept_file_find(program, name);
}

Criteria criteria_of(const Program *program)
{
    Criteria criteria = {.program = program};
    for (int n = 0; n <= CRITERIA_DEPTH_MAX; criteria.count = ++n) {
        criteria.wins[n] = find_concept(program, "criterion", n);
        criteria.draws[n] = find_concept(program, "draw", n);
        if (!criteria.wins[n] || !criteria.draws[n])
            break;
    }
    return criteria;
}

static int plies_back(const Regression *regression)
{
    int plies = regression->played.count - 1;
    return plies < regression->depth ? plies : regression->depth;
}

static void print_preimage(const Played *played, int n, FILE *out)
{
    const Game *game = &played->domain->game;
    const char *move = game->action_count == 1 ? game->actions[0].name : "any";
    if (n == 0)
        fprintf(out, "# The side to move has lost.\n");
    else
        fprintf(out, "# The side to move %s within %d %s.\n", n % 2 ? "wins" : "is lost", n,
                n == 1 ? "ply" : "plies");
    fprintf(out, "concept criterion_%d\n", n);
    if (n == 0)
        fprintf(out, "    goal   %s\n", game->goals[played_result(played)]);
    else if (n % 2)
        fprintf(out, "    exists %s\n    holds  criterion_%d\n", move, n - 1);
    else
        fprintf(out, "    holds  criterion_0\nor\n    forall %s\n    holds  criterion_%d\n", move,
                n - 1);
}

static void print_example(const Regression *regression, int n, FILE *out)
{
    if (regression->criteria.count == 0 || regression->verdicts[n] == VERDICT_UNKNOWN)
        return;
    PositionText text;
    position_write(regression->played.rules, played_back(&regression->played, n)->state, 1, text);
    fprintf(out, "\n    %s \"%s\"\n", regression->verdicts[n] ? "example" : "near_miss", text);
}

/* A draw is the second priority: it is held for as long as the first is out of both sides' reach.
 */
static void print_draw(int n, FILE *out)
{
    if (n == 0)
        fputs("\n# A draw is held for n plies where neither side can force a win in so many.", out);
    fprintf(out, "\nconcept draw_%d\n", n);
    if (n > 0)
        fprintf(out, "    holds  draw_%d\n", n - 1);
    fprintf(out, "    holds  not criterion_%d\n", n);
}

void criteria_print(const Regression *regression, FILE *out)
{
    fputs(regression->uses, out);
    for (int n = 0; n <= plies_back(regression); n++) {
        fputc('\n', out);
        print_preimage(&regression->played, n, out);
        print_example(regression, n, out);
    }
    for (int n = 0; n <= plies_back(regression); n++)
        print_draw(n, out);
}

static const char *criteria_text(const Regression *regression)
{
    Buffer buffer;
    criteria_print(regression, buffer_open(&buffer));
    return buffer_close(&buffer, regression->played.arena);
}

static bool is_one_move(const Rules *rules, const Word *from, const Word *to)
{
    MoveList moves = {0};
    played_list_moves(&moves, rules, from);
    PositionText wanted, reached = "";
    position_write(rules, to, 1, wanted);
    for (int i = 0; i < moves.count && strcmp(reached, wanted) != 0; i++) {
        State next;
        rules->apply(from, &moves.items[i], next);
        position_write(rules, next, 1, reached);
    }
    moves_free(&moves);
    return strcmp(reached, wanted) == 0;
}

/* Recovers the position n plies before the end from criterion_n, if that keeps one. The later
 * positions must have been recovered. */
static bool recover_stage(Regression *regression, int n)
{
    const Concept *concept = regression->criteria.wins[n];
    Played *played = &regression->played;
    const Example *kept = concept->example_count ? concept->examples : concept->near_misses;
    regression->verdicts[n] = kept ? (Verdict)(concept->example_count > 0) : VERDICT_UNKNOWN;
    Word *state = ARENA_ARRAY(played->arena, Word, STATE_WORDS_MAX);
    played->stages[played->count - 1 - n].state = state;
    ErrorText cause;
    if (!kept)
        return n > 0;
    if (!position_read(played->rules, kept->position, state, NULL, &cause))
        return false;
    if (n == 0)
        return played_result(played) != NO_GOAL;
    return regression->verdicts[n - 1] == VERDICT_UNKNOWN ||
           is_one_move(played->rules, state, played_back(played, n - 1)->state);
}

const char *criteria_reprint(Arena *arena, const Program *program, const Rules *rules,
                             const char *uses)
{
    Criteria criteria = criteria_of(program);
    if (criteria.count == 0 || !program->domain ||
        strcmp(program->domain->game.name, rules->game->name) != 0 ||
        program->domain->game.goal_count != rules->game->goal_count)
        return "";
    Regression regression = {
        {arena, program->domain, rules, criteria.count, ARENA_ARRAY(arena, Stage, criteria.count)},
        criteria.count - 1,
        uses,
        .criteria = criteria};
    for (int n = 0; n < criteria.count; n++)
        if (!recover_stage(&regression, n))
            return "";
    return criteria_text(&regression);
}

static bool load_criteria(Regression *regression, const Host *host)
{
    Arena *arena = regression->played.arena;
    regression->criteria.count = 0;
    const char *text = criteria_text(regression);
    Source source = {regression->path, text, strlen(text)};
    const Program *program = load_source(arena, arena_copy(arena, &source, sizeof source), host);
    if (program)
        regression->criteria = criteria_of(program);
    return program;
}

/* Gives for how many plies the end was forced. */
static int check_game(Regression *regression, Prover *prover)
{
    int forced = 0;
    for (int n = 0; n < regression->criteria.count; n++) {
        bool holds = search_concept(prover, regression->criteria.wins[n],
                                    played_back(&regression->played, n)->state);
        regression->verdicts[n] = prover->exhausted ? VERDICT_UNKNOWN : (Verdict)holds;
        forced += forced == n && regression->verdicts[n] == VERDICT_TRUE;
    }
    return forced;
}

static Prover prover_for(const Regression *regression)
{
    return (Prover){regression->criteria.program, regression->played.rules, .budget = CHECK_BUDGET};
}

bool criteria_regress(Regression *regression, const Host *host)
{
    if (!load_criteria(regression, host))
        return false;
    Prover prover = prover_for(regression);
    check_game(regression, &prover);
    return true;
}

typedef struct {
    Played blank;
    const Word *start;
    Random random;
    int games, plies;
} Practice;

static Played play_another(Practice *practice)
{
    Played played = practice->blank;
    played_at_random(&played, practice->start, &practice->random);
    practice->games++;
    practice->plies += played.count;
    return played;
}

static bool has_time(const Practice *practice, bool won)
{
    return practice->games < GAMES_MAX && (!won || practice->plies < PLIES_TRIED);
}

/* The first won game that is long enough, or else the longest. */
static void find_won_game(Regression *regression, Practice *practice)
{
    Played *best = &regression->played;
    while (best->count <= regression->depth && has_time(practice, best->count > 0)) {
        Played played = play_another(practice);
        if (played.count > best->count && played_result(&played) != NO_GOAL)
            *best = played;
    }
}

static void find_forced_game(Regression *regression, Practice *practice)
{
    Prover prover = prover_for(regression);
    int most = check_game(regression, &prover), count = regression->criteria.count;
    while (most < count && !prover.exhausted && has_time(practice, true)) {
        Regression other = *regression;
        other.played = play_another(practice);
        if (other.played.count < count ||
            played_result(&other.played) != played_result(&regression->played))
            continue;
        int forced = check_game(&other, &prover);
        if (forced > most) {
            most = forced;
            *regression = other;
        }
    }
    regression->depth = count - 1;
}

bool criteria_discover(Regression *regression, const Word *start, uint64_t seed, const Host *host)
{
    Practice practice = {regression->played, start, .random = random_seeded(seed)};
    find_won_game(regression, &practice);
    if (regression->played.count == 0) {
        report_error(host,
                     "none of %d random games ended in a goal; give 'wyl derive' the moves "
                     "of one that does",
                     GAMES_MAX);
        return false;
    }
    if (!load_criteria(regression, host))
        return false;
    find_forced_game(regression, &practice);
    return true;
}

static void trace_step(const Regression *regression, int n, FILE *out)
{
    static const char *const remarks[] = {"not so in this game: the loser had a way out",
                                          "as in this game", "too deep to check in this game"};
    const Played *played = &regression->played;
    const Game *game = &played->domain->game;
    fprintf(out, "Back through %s, by %s\n", played_back(played, n - 1)->move,
            game->sides[state_side(game, played_back(played, n)->state)]);
    fprintf(out, "  criterion_%d: %s move leads to criterion_%d (%s)\n", n,
            n % 2 ? "some" : "every", n - 1, remarks[regression->verdicts[n]]);
}

void criteria_print_trace(const Regression *regression, FILE *out)
{
    const Played *played = &regression->played;
    const Game *game = &played->domain->game;
    fputs("The game\n ", out);
    for (int i = 1; i < played->count; i++)
        fprintf(out, "%s %s", i > 1 && i % 12 == 1 ? "\n " : "", played->stages[i].move);
    fputs("\n\n", out);
    draw_board(game, played_back(played, 0)->state, NULL, out);
    fprintf(out, "\nThe goal\n  criterion_0: the side to move is in %s\n",
            game->goals[played_result(played)]);
    for (int n = 1; n < regression->criteria.count; n++)
        trace_step(regression, n, out);
    fprintf(out, "Barring a win\n  draw_0 to draw_%d: no criterion up to that one holds\n",
            regression->criteria.count - 1);
}
