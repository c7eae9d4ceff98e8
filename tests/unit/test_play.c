/* The criteria, the player and the classifier on all of tic-tac-toe, against a minimax that shares
 * nothing with wyl. */
#include "compiler/play/player.h"

#include "compiler/api/driver.h"
#include "compiler/front/load.h"
#include "compiler/play/classifier.h"
#include "runtime/memory.h"
#include "tests/support/host.h"
#include "tests/support/unit.h"

#include <stdlib.h>
#include <string.h>

enum { CELLS = 9, FULL = (1 << CELLS) - 1, POSITIONS = 5478, DRAWN = 99, PLENTY = 1 << 30 };

/* A state of this game is its first three words: the mover's cells, the other's, and the side. */
typedef struct {
    Arena arena;
    Engine *engine;
    const Rules *rules;
    Criteria criteria; /* with conditions on the board for the first two */
    Criteria searches;
    uint8_t solved[FULL + 1][FULL + 1]; /* 1 plus the plies to the end of best play, or DRAWN */
    int count;
    Word states[POSITIONS][3];
} TicTacToe;

static bool has_three(Word cells)
{
    static const Word rows[] = {0007, 0070, 0700, 0111, 0222, 0444, 0421, 0124};
    bool three = false;
    for (size_t i = 0; i < COUNT_OF(rows); i++)
        three |= (cells & rows[i]) == rows[i];
    return three;
}

/* Greater is better for the side to move, which wins where the plies are odd. */
static int merit(int plies)
{
    return plies == DRAWN ? 0 : plies % 2 ? 20 - plies : plies - 20;
}

static int solve(TicTacToe *world, Word own, Word other, Word side)
{
    if (world->solved[own][other])
        return world->solved[own][other] - 1;
    memcpy(world->states[world->count++], (Word[]){own, other, side}, sizeof *world->states);
    int best = !has_three(other) && (own | other) == FULL ? DRAWN : 0;
    for (Word cell = 1; cell <= FULL && !has_three(other); cell *= 2) {
        if (cell & (own | other))
            continue;
        int plies = solve(world, other, own | cell, !side);
        plies += plies != DRAWN;
        best = merit(plies) > merit(best) ? plies : best;
    }
    world->solved[own][other] = (uint8_t)(best + 1);
    return best;
}

static int plies_of(const TicTacToe *world, const Word *state)
{
    return world->solved[state[0]][state[1]] - 1;
}

static Verdict truth_of(const TicTacToe *world, int n, const Word *state)
{
    int plies = plies_of(world, state);
    return (Verdict)(plies <= n && plies % 2 == n % 2);
}

static int set_up(void **fixture)
{
    TicTacToe *world = *fixture = memory_new(1, sizeof *world);
    const Program *game =
        load_program(&world->arena, (const char *[]){"tictactoe"}, 1, PRINTING(stderr));
    Engine *engine = driver_open_engine(game, PLAY_PARTS, PRINTING(stderr));
    Regression regression = {{&world->arena, game->domain, .rules = engine_rules(engine)},
                             CRITERIA_DEPTH,
                             "use tictactoe\n",
                             .path = "criteria.wyl"};
    assert_true(criteria_discover(&regression, (State){0}, 1, PRINTING(stderr)));
    criteria_find_conditions(&regression);
    engine_close(engine);
    assert_int_equal(regression.condition_count, 2);
    world->searches = regression.searches;
    world->criteria = regression.criteria;
    world->engine =
        driver_open_engine(world->criteria.program, PLAY_PARTS | PART_TEST, PRINTING(stderr));
    world->rules = engine_rules(world->engine);
    assert_int_equal(world->rules->game->state_words, 3);
    solve(world, 0, 0, 0);
    assert_int_equal(world->count, POSITIONS);
    return 0;
}

static int tear_down(void **fixture)
{
    TicTacToe *world = *fixture;
    engine_close(world->engine);
    arena_free(&world->arena);
    free(world);
    return 0;
}

/* It trains on every proof. A transposition table of one entry leaves all the work to the two
 * definitions. */
static Classifier *new_classifier(const TicTacToe *world, size_t table_size)
{
    return classifier_new(
        world->searches.program, world->rules,
        (ClassifierOptions){&backprop_kind, 1, DEFAULT_MIN_INSTANCES, table_size, .eager = true});
}

static Verdict ask(Classifier *classifier, const Concept *concept, const Word *state,
                   uint64_t budget, double reliability)
{
    return classifier_ask(classifier, concept, state, &budget, reliability);
}

static void expect_verdict(const TicTacToe *world, const Concept *concept, const Word *state,
                           Verdict truth)
{
    assert_int_equal(
        interpreter_test(world->criteria.program, world->rules, concept, state, PLENTY), truth);
    assert_int_equal(recognizer_verdict(&world->rules->recognizers[concept->index], state), truth);
}

static void criteria_agree_with_minimax(void **fixture)
{
    static const int published[] = {942, 2358, 508, 356, 124, 122, 1068}; /* the last are drawn */
    const TicTacToe *world = *fixture;
    int counts[COUNT_OF(published)] = {0};
    assert_int_equal(world->criteria.count, 6);
    for (int i = 0; i < POSITIONS; i++) {
        const Word *state = world->states[i];
        int plies = plies_of(world, state);
        counts[plies == DRAWN ? 6 : plies]++;
        for (int n = 0; n < world->criteria.count; n++) {
            expect_verdict(world, world->criteria.wins[n], state, truth_of(world, n, state));
            expect_verdict(world, world->criteria.draws[n], state, (Verdict)(plies > n));
        }
    }
    assert_memory_equal(counts, published, sizeof counts);
}

/* The worst that can befall the player, as a merit, when its opponent tries every line. */
static int worst_outcome(const TicTacToe *world, Player *player, const Word *state, bool to_move,
                         int ply)
{
    MoveList moves = {0};
    State next;
    moves_legal(&moves, world->rules, state);
    int worst = moves.count ? INT16_MAX : has_three(state[1]) ? merit(ply) : 0;
    if (to_move && moves.count) {
        moves.items[0] = player_choose(player, state, &moves).move;
        moves.count = 1;
    }
    for (int i = 0; i < moves.count; i++) {
        world->rules->apply(state, &moves.items[i], next);
        int outcome = worst_outcome(world, player, next, !to_move, ply + 1);
        worst = outcome < worst ? outcome : worst;
    }
    moves_free(&moves);
    return worst;
}

/* So it wins what is won by the shortest way, holds what is drawn, and loses by the longest. */
static void player_is_perfect_against_every_line(void **fixture)
{
    const TicTacToe *world = *fixture;
    ClassifierOptions options = {&backprop_kind, 1, DEFAULT_MIN_INSTANCES, DEFAULT_TABLE_SIZE,
                                 .eager = true};
    Player player = {&world->criteria,
                     classifier_new(world->criteria.program, world->rules, options), PLENTY,
                     .reliability = CERTAINTY};
    for (int i = 0; i < POSITIONS; i++)
        assert_int_equal(worst_outcome(world, &player, world->states[i], true, 0),
                         merit(plies_of(world, world->states[i])));
    assert_int_equal(player.search_stats.unknowns, 0);
    classifier_free(player.classifier);
}

typedef struct {
    int wrong, unknown;
} ErrorCounts;

/* Asks criterion_n of every position, in a scattered order. */
static ErrorCounts sweep(const TicTacToe *world, Classifier *classifier, int n, uint64_t budget,
                         double reliability)
{
    ErrorCounts counts = {0};
    for (int i = 0; i < POSITIONS; i++) {
        const Word *state = world->states[i * 1009 % POSITIONS];
        Verdict verdict = ask(classifier, world->searches.wins[n], state, budget, reliability);
        counts.unknown += verdict == VERDICT_UNKNOWN;
        counts.wrong += verdict == (Verdict)!truth_of(world, n, state);
    }
    return counts;
}

static bool is_trusted(const TicTacToe *world, const Classifier *classifier, int n,
                       double reliability)
{
    return classifier_trusts(classifier, world->searches.wins[n], false, reliability) &&
           classifier_trusts(classifier, world->searches.wins[n], true, reliability);
}

static void train_until_trusted(const TicTacToe *world, Classifier *classifier, int n,
                                double reliability)
{
    for (int sweeps = 0; !is_trusted(world, classifier, n, reliability); sweeps++) {
        assert_in_range(sweeps, 0, 200);
        assert_int_equal(sweep(world, classifier, n, PLENTY, CERTAINTY).wrong, 0);
    }
}

static ConceptModel *model_of(const TicTacToe *world, Classifier *classifier, int n)
{
    return &classifier->models[world->searches.wins[n]->index];
}

static void it_switches_over_only_after_n_and_m(void **fixture)
{
    const TicTacToe *world = *fixture;
    Classifier *classifier = new_classifier(world, 1);
    ModelStats *stats = &model_of(world, classifier, 1)->stats;
    *stats = (ModelStats){DEFAULT_MIN_INSTANCES, .since = {{12, 12}, {12, 12}}};
    assert_true(is_trusted(world, classifier, 1, 0.75));
    assert_false(is_trusted(world, classifier, 1, 0.76));
    assert_false(is_trusted(world, classifier, 1, CERTAINTY));
    stats->instances--;
    assert_false(is_trusted(world, classifier, 1, 0.75));
    *stats = (ModelStats){PLENTY, .since = {{PLENTY, 11}, {PLENTY, 11}}};
    assert_false(is_trusted(world, classifier, 1, 0.75));
    classifier_free(classifier);
}

static void faster_lower_concept_turns_unknowns_into_answers(void **fixture)
{
    const TicTacToe *world = *fixture;
    Classifier *classifier = new_classifier(world, 1);
    train_until_trusted(world, classifier, 1, 0.999);
    classifier->options.instances = model_of(world, classifier, 1)->stats.instances;
    ErrorCounts slow = sweep(world, classifier, 2, 24, CERTAINTY),
                fast = sweep(world, classifier, 2, 24, 0.999);
    assert_int_equal(slow.wrong, 0);
    assert_in_range(slow.unknown, 500, POSITIONS);
    assert_in_range(fast.unknown, 0, slow.unknown / 2);
    assert_in_range(fast.wrong, 0, POSITIONS / 1000);
    assert_int_equal(model_of(world, classifier, 2)->stats.guesses, 0);
    classifier_free(classifier);
}

static void plant_opposite(const TicTacToe *world, Classifier *classifier, int n)
{
    Input buffer[ATTRIBUTE_MAX];
    for (int i = 0; i < 5 * POSITIONS; i++) {
        const Word *state = world->states[i * 1009 % POSITIONS];
        learner_update(model_of(world, classifier, n)->fast,
                       encoder_encode(&classifier->encoder, state, buffer),
                       !truth_of(world, n, state));
    }
}

static void wrong_fast_definition_is_caught_and_retrained(void **fixture)
{
    const TicTacToe *world = *fixture;
    Classifier *classifier = new_classifier(world, 1);
    const ModelStats *stats = &model_of(world, classifier, 1)->stats;
    train_until_trusted(world, classifier, 1, 0.99);
    plant_opposite(world, classifier, 1);
    assert_true(is_trusted(world, classifier, 1, 0.99));
    assert_in_range(sweep(world, classifier, 1, PLENTY, 0.99).wrong, 1, 10 * SPOT_CHECK_EVERY);
    assert_true(stats->caught > 0);
    assert_false(is_trusted(world, classifier, 1, 0.99));

    uint64_t guesses;
    int wrong, sweeps = 0;
    do {
        assert_in_range(sweeps++, 0, 200);
        guesses = stats->guesses;
        wrong = sweep(world, classifier, 1, PLENTY, 0.99).wrong;
    } while (stats->guesses - guesses < POSITIONS * 3 / 4);
    assert_in_range(wrong, 0, POSITIONS / 100);
    classifier_free(classifier);
}

/* Not even by way of the transposition table, where a proof rested on a wrong guess. */
static void certainty_is_never_misled(void **fixture)
{
    const TicTacToe *world = *fixture;
    Classifier *classifier = new_classifier(world, DEFAULT_TABLE_SIZE);
    ask(classifier, world->searches.wins[1], world->states[0], PLENTY, CERTAINTY);
    plant_opposite(world, classifier, 1);
    int wrong = 0;
    for (int i = 0; i < POSITIONS; i++) {
        model_of(world, classifier, 1)->stats =
            (ModelStats){PLENTY, .since = {{PLENTY, PLENTY}, {PLENTY, PLENTY}}};
        const Word *state = world->states[i];
        Verdict truth = truth_of(world, 2, state);
        wrong += ask(classifier, world->searches.wins[2], state, PLENTY, 0.9) != truth;
        assert_int_equal(ask(classifier, world->searches.wins[2], state, PLENTY, CERTAINTY), truth);
    }
    assert_true(wrong > 0);
    for (uint64_t budget = 0; budget < 200; budget += 33)
        assert_int_equal(sweep(world, classifier, 5, budget, CERTAINTY).wrong, 0);
    classifier_free(classifier);
}

/* At this reliability no model is trusted, so each must stop at its share of the proofs' cost. */
static void a_model_that_saves_nothing_costs_a_small_share(void **fixture)
{
    const TicTacToe *world = *fixture;
    Classifier *classifier = new_classifier(world, 1);
    classifier->options.eager = false;
    classifier->starts_models = true;
    sweep(world, classifier, 5, PLENTY, CERTAINTY);
    assert_null(model_of(world, classifier, 5)->fast);
    assert_int_equal(sweep(world, classifier, 5, PLENTY, 0.999999).wrong, 0);
    const ModelAccount *account = &model_of(world, classifier, 5)->account;
    assert_int_equal(account->saved, 0);
    assert_in_range(account->cost, 1, account->observed / 30);
    assert_null(model_of(world, classifier, 0)->fast);
    classifier_free(classifier);
}

/* Of 40,960 moves, how many are ordered if that adds `extra` to a cost of 1,000 to 1,999? */
static int count_ordered(int extra, uint64_t belief_cost)
{
    MoveOrdering ordering = {0};
    int ordered = 0;
    for (uint64_t i = 0; i < 40960; i++) {
        OrderingMode mode = move_ordering_mode(&ordering, belief_cost);
        int cost = 1000 + (int)(random_at(i) % 1000) + (mode == ORDERING_ON ? extra : 0);
        move_ordering_record(&ordering, (uint64_t)cost, 0);
        ordered += mode == ORDERING_ON;
    }
    return ordered;
}

static void moves_are_ordered_unless_that_is_dearer(void **fixture)
{
    (void)fixture;
    assert_int_equal(count_ordered(-200, 50), 40960 * 7 / 8 - 1);
    assert_in_range(count_ordered(200, 50), 1, 4096);
    assert_int_equal(count_ordered(-200, 500), 0);
}

static char *save(const Classifier *classifier, size_t *size)
{
    char *bytes;
    FILE *out = open_memstream(&bytes, size);
    classifier_save(classifier, out);
    fclose(out);
    return bytes;
}

static Classifier *load(const TicTacToe *world, char *bytes, size_t size)
{
    Classifier *classifier = new_classifier(world, 64);
    FILE *in = fmemopen(bytes, size, "r");
    bool stale;
    ErrorText error;
    bool read = classifier_load(classifier, in, &stale, &error);
    fclose(in);
    if (read)
        return classifier;
    classifier_free(classifier);
    return NULL;
}

static void saving_loses_nothing_and_damage_is_an_error(void **fixture)
{
    const TicTacToe *world = *fixture;
    Classifier *classifier = new_classifier(world, 64);
    train_until_trusted(world, classifier, 1, 0.9);
    size_t size, size_again;
    char *bytes = save(classifier, &size);
    Classifier *loaded = load(world, bytes, size);
    assert_non_null(loaded);
    assert_true(is_trusted(world, loaded, 1, 0.9));
    char *again = save(loaded, &size_again);
    assert_int_equal(size, size_again);
    assert_memory_equal(bytes, again, size);
    for (size_t at = 1; at < size; at += at < 320 ? 1 : 61) {
        assert_null(load(world, bytes, at));
        bytes[at] ^= 0x10;
        assert_null(load(world, bytes, size));
        bytes[at] ^= 0x10;
    }
    free(bytes);
    free(again);
    classifier_free(loaded);
    classifier_free(classifier);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(criteria_agree_with_minimax),
        cmocka_unit_test(player_is_perfect_against_every_line),
        cmocka_unit_test(it_switches_over_only_after_n_and_m),
        cmocka_unit_test(faster_lower_concept_turns_unknowns_into_answers),
        cmocka_unit_test(wrong_fast_definition_is_caught_and_retrained),
        cmocka_unit_test(certainty_is_never_misled),
        cmocka_unit_test(a_model_that_saves_nothing_costs_a_small_share),
        cmocka_unit_test(moves_are_ordered_unless_that_is_dearer),
        cmocka_unit_test(saving_loses_nothing_and_damage_is_an_error),
    };
    return cmocka_run_group_tests(tests, set_up, tear_down);
}
