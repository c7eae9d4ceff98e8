/* Each move of the game is regressed as its player's choice. The winner needs just one move into
 * the set of positions derived so far, while all of the loser's moves must lead there. The squares
 * of the move that was played are ignored, so each preimage is the weakest precondition. Where the
 * loser did have an escape, the game's position lies outside the preimage, and is kept as a near
 * miss.
 *
 * A preimage is first written as a search: a move, and then the criterion before. That text is part
 * of two file formats, so it must not change: see criteria_reprint and classifier_file.c. */
#include "compiler/play/criteria.h"

#include "compiler/front/ast_build.h"
#include "compiler/front/ast_format.h"
#include "compiler/front/load.h"
#include "compiler/interp/line_search.h"
#include "compiler/learn/concept_file.h"
#include "runtime/notation/draw.h"
#include "runtime/notation/position.h"

#include <string.h>

enum {
    CHECK_BUDGET = 1000 * 1000, /* search nodes for checking the games against the criteria */
    GAMES_MAX = 1000,
    COMPARISON_BUDGET = 300 * 1000, /* nodes for comparing the conditions with the searches */
    COMPARED_GAMES = 300,
    COMPARED_PLIES = 10,    /* at the end of each */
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
    int plies = regression->history.count - 1;
    return plies < regression->depth ? plies : regression->depth;
}

/* `holds STEM_n`, or its negation. */
static const Node *holds_step(Arena *arena, const char *stem, int n, bool negated)
{
    const Node *name = ast_name(arena, arena_format(arena, "%s_%d", stem, n));
    return ast_unary(arena, NODE_HOLDS, negated ? ast_unary(arena, NODE_NOT, name) : name);
}

/* The game's position n plies before the end, as an example or a near miss. */
static const Node *sample_step(Arena *arena, const Regression *regression, int n)
{
    char *text = arena_alloc(arena, sizeof(PositionText));
    position_write(regression->history.rules, history_back(&regression->history, n)->state, 1,
                   text);
    return ast_binary(arena, regression->verdicts[n] ? NODE_EXAMPLE : NODE_NEAR_MISS,
                      ast_string(arena, text), NULL);
}

static bool is_condition(const Regression *regression, int n)
{
    return n > 0 && n <= regression->condition_count;
}

static void add_preimage(Arena *arena, const Regression *regression, int n, Node *concept)
{
    if (is_condition(regression, n)) {
        NODE_EACH (step, regression->conditions[n].steps)
            ast_append(arena, concept, step);
        return;
    }
    const Game *game = &regression->history.domain->game;
    const Node *move =
        ast_named(arena, NODE_PATTERN, game->action_count == 1 ? game->actions[0].name : NULL);
    ast_append(arena, concept, ast_unary(arena, n % 2 ? NODE_EXISTS : NODE_FORALL, move));
    ast_append(arena, concept, holds_step(arena, "criterion", n - 1, false));
}

static const Node *criterion_concept(Arena *arena, const Regression *regression, int n)
{
    const Game *game = &regression->history.domain->game;
    Node *concept = ast_named(arena, NODE_CONCEPT, arena_format(arena, "criterion_%d", n));
    if (n == 0) {
        const char *goal = game->goals[history_result(&regression->history)];
        ast_append(arena, concept, ast_named(arena, NODE_GOAL, goal));
    } else {
        if (n % 2 == 0) {
            ast_append(arena, concept, holds_step(arena, "criterion", 0, false));
            ast_append(arena, concept, ast_node(arena, NODE_NEXT_LINE));
        }
        add_preimage(arena, regression, n, concept);
    }
    if (regression->criteria.count > 0 && regression->verdicts[n] != VERDICT_UNKNOWN)
        ast_append(arena, concept, sample_step(arena, regression, n));
    return concept;
}

static const char *criterion_comment(Arena *arena, int n)
{
    return n == 0 ? "The side to move has lost."
                  : arena_format(arena, "The side to move %s within %d %s.",
                                 n % 2 ? "wins" : "is lost", n, n == 1 ? "ply" : "plies");
}

static const Node *draw_concept(Arena *arena, int n)
{
    Node *concept = ast_named(arena, NODE_CONCEPT, arena_format(arena, "draw_%d", n));
    if (n > 0)
        ast_append(arena, concept, holds_step(arena, "draw", n - 1, false));
    ast_append(arena, concept, holds_step(arena, "criterion", n, true));
    return concept;
}

/* The comment may be NULL. */
static void add_rule(Arena *arena, Node *file, const char *comment, const Node *rule)
{
    ast_append(arena, file, ast_node(arena, NODE_BLANK_LINE));
    if (comment)
        ast_append(arena, file, ast_comment(arena, comment));
    ast_append(arena, file, rule);
}

static const char *criteria_text(const Regression *regression)
{
    const char *draws = "A draw is held for n plies where neither side can force a win in so many.";
    Arena *arena = regression->history.arena;
    Node *file = ast_node(arena, NODE_LIST);
    for (int n = 0; n <= plies_back(regression); n++) {
        for (int i = 0; is_condition(regression, n) && i < regression->conditions[n].queries->count;
             i++)
            add_rule(arena, file, NULL, regression->conditions[n].queries->items[i]);
        add_rule(arena, file, criterion_comment(arena, n), criterion_concept(arena, regression, n));
    }
    for (int n = 0; n <= plies_back(regression); n++)
        add_rule(arena, file, n == 0 ? draws : NULL, draw_concept(arena, n));
    return arena_format(arena, "%s%s\n", regression->uses, ast_format(arena, file));
}

void criteria_print(const Regression *regression, FILE *out)
{
    fputs(criteria_text(regression), out);
}

static bool is_one_move(const Rules *rules, const Word *from, const Word *to)
{
    MoveList moves = {0};
    play_list_moves(&moves, rules, from);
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
static bool recover_entry(Regression *regression, int n)
{
    const Concept *concept = regression->criteria.wins[n];
    GameHistory *history = &regression->history;
    const Example *kept = concept->example_count ? concept->examples : concept->near_misses;
    regression->verdicts[n] = kept ? (Verdict)(concept->example_count > 0) : VERDICT_UNKNOWN;
    Word *state = ARENA_ARRAY(history->arena, Word, STATE_WORDS_MAX);
    history->entries[history->count - 1 - n].state = state;
    if (!kept)
        return n > 0;
    if (!position_read(history->rules, kept->position, state, NULL, NULL))
        return false;
    if (n == 0)
        return history_result(history) != NO_GOAL;
    return regression->verdicts[n - 1] == VERDICT_UNKNOWN ||
           is_one_move(history->rules, state, history_back(history, n - 1)->state);
}

const char *criteria_reprint(Arena *arena, const Program *program, const Rules *rules,
                             const char *uses)
{
    Criteria criteria = criteria_of(program);
    if (criteria.count == 0 || !program->domain ||
        strcmp(program->domain->game.name, rules->game->name) != 0 ||
        program->domain->game.goal_count != rules->game->goal_count)
        return "";
    Regression regression = {{arena, program->domain, rules, criteria.count,
                              ARENA_ARRAY(arena, HistoryEntry, criteria.count)},
                             criteria.count - 1,
                             uses,
                             .criteria = criteria};
    for (int n = 0; n < criteria.count; n++)
        if (!recover_entry(&regression, n))
            return "";
    return criteria_text(&regression);
}

static bool load_criteria(Regression *regression, const Host *host)
{
    Arena *arena = regression->history.arena;
    regression->criteria.count = 0;
    const char *text = criteria_text(regression);
    Source source = {regression->path, text, strlen(text)};
    const Program *program = load_source(arena, arena_copy(arena, &source, sizeof source), host);
    if (program)
        regression->criteria = criteria_of(program);
    if (regression->condition_count == 0)
        regression->searches = regression->criteria;
    return program;
}

/* Fills in the verdicts, and returns for how many plies the end was forced. */
static int check_game(Regression *regression, Prover *prover)
{
    int forced = 0;
    for (int n = 0; n < regression->criteria.count; n++) {
        bool holds = search_concept(prover, regression->criteria.wins[n],
                                    history_back(&regression->history, n)->state);
        regression->verdicts[n] = prover->exhausted ? VERDICT_UNKNOWN : (Verdict)holds;
        forced += forced == n && regression->verdicts[n] == VERDICT_TRUE;
    }
    return forced;
}

static Prover prover_for(const Regression *regression)
{
    return (Prover){regression->criteria.program, regression->history.rules,
                    .budget = CHECK_BUDGET};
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
    GameHistory blank;
    const Word *start;
    Random random;
    int games, plies;
} RandomGames;

static GameHistory play_another(RandomGames *source)
{
    GameHistory history = source->blank;
    history_play_at_random(&history, source->start, &source->random);
    source->games++;
    source->plies += history.count;
    return history;
}

static bool may_play_more(const RandomGames *source, bool won)
{
    return source->games < GAMES_MAX && (!won || source->plies < PLIES_TRIED);
}

/* The first won game that is long enough, or else the longest. */
static void find_won_game(Regression *regression, RandomGames *source)
{
    GameHistory *best = &regression->history;
    while (best->count <= regression->depth && may_play_more(source, best->count > 0)) {
        GameHistory history = play_another(source);
        if (history.count > best->count && history_result(&history) != NO_GOAL)
            *best = history;
    }
}

static void find_forced_game(Regression *regression, RandomGames *source)
{
    Prover prover = prover_for(regression);
    int most = check_game(regression, &prover), count = regression->criteria.count;
    while (most < count && !prover.exhausted && may_play_more(source, true)) {
        Regression other = *regression;
        other.history = play_another(source);
        if (other.history.count < count ||
            history_result(&other.history) != history_result(&regression->history))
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
    RandomGames source = {regression->history, start, .random = random_seeded(seed)};
    find_won_game(regression, &source);
    if (regression->history.count == 0) {
        report_error(host,
                     "none of %d random games ended in a goal; give 'wyl derive' the moves "
                     "of one that does",
                     GAMES_MAX);
        return false;
    }
    if (!load_criteria(regression, host))
        return false;
    find_forced_game(regression, &source);
    return true;
}

/* A condition that passes one of the language's limits does not load, and stays a search. */
void criteria_find_conditions(Regression *regression)
{
    const GameHistory *history = &regression->history;
    int *count = &regression->condition_count;
    *count =
        board_conditions_find(history->arena, regression->searches.program, history_result(history),
                              plies_back(regression), regression->conditions);
    while (*count > 0 && !load_criteria(regression, &(Host){0}))
        --*count;
    if (*count == 0)
        regression->criteria = regression->searches;
}

/* The first criterion whose two forms differ on the state, or 0. */
static int find_difference(const Regression *regression, Prover *prover, const Word *state)
{
    const Criteria *criteria = &regression->criteria;
    for (int n = 1; n <= regression->condition_count; n++) {
        bool searched = search_concept(prover, regression->searches.wins[n], state);
        if (!prover->exhausted &&
            interpreter_test(criteria->program, prover->rules, criteria->wins[n], state,
                             CHECK_BUDGET) != (Verdict)searched)
            return n;
    }
    return 0;
}

static void keep_searches(Regression *regression, const Rules *rules, const Word *state, int n,
                          const Host *host)
{
    PositionText text;
    position_write(rules, state, 1, text);
    host_report(
        host,
        (Diagnostic){SEVERITY_WARNING,
                     .hint = "play may break a 'valid' rule, which 'wyl check' tests"},
        "the criteria are kept as searches, since the condition for criterion_%d is wrong in %s", n,
        text);
    regression->condition_count = 0;
    regression->criteria = regression->searches;
}

void criteria_check_conditions(Regression *regression, const Rules *rules, const Host *host)
{
    const GameHistory *played = &regression->history;
    RandomGames source = {{played->arena, played->domain, .rules = rules},
                          played->entries->state,
                          .random = random_seeded(1)};
    Prover prover = {regression->searches.program, rules, .budget = COMPARISON_BUDGET};
    for (GameHistory history = *played;
         source.games < COMPARED_GAMES && !prover.exhausted && may_play_more(&source, true);
         history = play_another(&source))
        for (int back = 0; back < history.count && back < COMPARED_PLIES; back++) {
            const Word *state = history_back(&history, back)->state;
            int n = find_difference(regression, &prover, state);
            if (n) {
                keep_searches(regression, rules, state, n, host);
                return;
            }
            regression->compared += !prover.exhausted;
        }
}

static void trace_step(const Regression *regression, int n, FILE *out)
{
    static const char *const remarks[] = {"not so in this game: the loser had a way out",
                                          "as in this game", "too deep to check in this game"};
    const GameHistory *history = &regression->history;
    const Game *game = &history->domain->game;
    fprintf(out, "Back through %s, by %s\n", history_back(history, n - 1)->move,
            game->sides[state_side(game, history_back(history, n)->state)]);
    fprintf(out, "  criterion_%d: %s move leads to criterion_%d (%s)\n", n,
            n % 2 ? "some" : "every", n - 1, remarks[regression->verdicts[n]]);
    if (is_condition(regression, n))
        fprintf(out, "    regressed to a condition on the board, which agrees on %d positions\n",
                regression->compared);
    else
        fputs("    kept as a search\n", out);
}

void criteria_print_trace(const Regression *regression, FILE *out)
{
    const GameHistory *history = &regression->history;
    const Game *game = &history->domain->game;
    fputs("The game\n ", out);
    for (int i = 1; i < history->count; i++)
        fprintf(out, "%s %s", i > 1 && i % 12 == 1 ? "\n " : "", history->entries[i].move);
    fputs("\n\n", out);
    draw_board(game, history_back(history, 0)->state, NULL, out);
    fprintf(out, "\nThe goal\n  criterion_0: the side to move is in %s\n",
            game->goals[history_result(history)]);
    for (int n = 1; n < regression->criteria.count; n++)
        trace_step(regression, n, out);
    fprintf(out, "Barring a win\n  draw_0 to draw_%d: no criterion up to that one holds\n",
            regression->criteria.count - 1);
}
