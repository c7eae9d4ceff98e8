#include "compiler/recall/trial.h"

#include <math.h>
#include <stddef.h>
#include <string.h>

static const float IMPORTANCE_MIN = 0.05F, IMPORTANCE_MAX = 20;

/* The state of one call of the gated search. */
typedef struct {
    Gate gate; /* first, so that a Gate leads here */
    Trial *trial;
    TrialSetup setup;
    int thresholds[GATE_COUNT];
    int skipped_moves; /* so many of the first are rejected whatever they score */
    bool holds;

    int move_count, before_move_score;
    /* The last move that was admitted, which is the one that proves an instance if any does. */
    int last_number, last_score; /* the number counts from 1, and is 0 for none */
    int last_feature_count;
    uint8_t last_features[FEATURE_MAX];
} Search;

float trial_importance(int score)
{
    float ratio = expf((float)score / SCORE_UNIT);
    return ratio < IMPORTANCE_MIN   ? IMPORTANCE_MIN
           : ratio > IMPORTANCE_MAX ? IMPORTANCE_MAX
                                    : ratio;
}

static int score_of(const ScoreTable *table, const uint8_t *values)
{
    int sum = -table->feature_count * WEIGHT_ZERO;
    for (int i = 0; i < table->feature_count; i++)
        sum += table->weights[i][values[i]];
    return sum;
}

static void clamp_features(uint8_t *values, const int64_t *features, int count)
{
    for (int i = 0; i < count; i++) {
        int64_t value = features[i] < 0 ? 0 : features[i];
        values[i] = (uint8_t)(value < FEATURE_VALUES ? value : FEATURE_VALUES - 1);
    }
}

static bool admits_position(Search *search, const int64_t *features, int count)
{
    const TrainedFilter *filter = search->setup.filter;
    Trial *trial = search->trial;
    uint8_t *values = trial->row.values[GATE_POSITION];
    clamp_features(values, features, count);
    trial->feature_counts[GATE_POSITION] = count;
    trial->legal_moves = (int)features[0];
    trial->position_score = filter->biases[GATE_POSITION] + score_of(&filter->position, values);
    if (trial->position_score < search->thresholds[GATE_POSITION])
        return false;
    search->before_move_score = filter->biases[GATE_MOVE] + score_of(&filter->before_move, values);
    return true;
}

static void keep_move(Trial *trial, const uint8_t *values, int count)
{
    memcpy(trial->row.values[GATE_MOVE], values, FEATURE_MAX);
    trial->feature_counts[GATE_MOVE] = count;
}

/* Weighted reservoir sampling of one move. */
static void offer_move(Search *search, const uint8_t *values, int count, int score)
{
    Trial *trial = search->trial;
    float importance = trial_importance(score);
    trial->total_importance += importance;
    if (random_fraction(&search->setup.random) * trial->total_importance < importance) {
        keep_move(trial, values, count);
        trial->move_importance = importance;
    }
}

static bool admits_move(Search *search, const int64_t *features, int count)
{
    if (++search->move_count <= search->skipped_moves)
        return false;
    uint8_t values[FEATURE_MAX] = {0};
    clamp_features(values, features, count);
    int score = search->before_move_score + score_of(&search->setup.filter->move, values);
    if (search->trial->verdict == VERDICT_FALSE)
        offer_move(search, values, count, score);
    if (score < search->thresholds[GATE_MOVE])
        return false;
    search->last_number = search->move_count;
    search->last_score = score;
    search->last_feature_count = count;
    memcpy(search->last_features, values, FEATURE_MAX);
    return true;
}

static bool admits(Gate *gate, int kind, const int64_t *features, int count)
{
    Search *search = (Search *)gate;
    bool admitted = (kind == GATE_MOVE ? admits_move : admits_position)(search, features, count);
    search->trial->asked[kind]++;
    search->trial->admitted[kind] += admitted;
    return admitted;
}

static void call_recognizer(void *context)
{
    Search *search = context;
    search->holds = search->setup.recognizer->test_gated(search->setup.state, &search->gate);
}

static Verdict run_search(Search *search)
{
    search->move_count = search->last_number = 0;
    return protected_call(call_recognizer, search) ? VERDICT_UNKNOWN
           : search->holds                         ? VERDICT_TRUE
                                                   : VERDICT_FALSE;
}

static Search search_begin(Trial *trial, TrialSetup setup, int for_position, int for_moves)
{
    memset(trial, 0, offsetof(Trial, row));
    return (Search){{admits}, trial, setup, .thresholds = {for_position, for_moves}};
}

/* The search stops at the first move that proves the concept, so it is repeated for later moves
 * that score more. If it succeeds with no move admitted, the moves do not limit the level. */
static void find_level(Search *search)
{
    Trial *trial = search->trial;
    do {
        if (search->last_number == 0) {
            trial->feature_counts[GATE_MOVE] = 0;
            trial->level = trial->position_score;
            return;
        }
        keep_move(trial, search->last_features, search->last_feature_count);
        trial->level =
            search->last_score < trial->position_score ? search->last_score : trial->position_score;
        search->skipped_moves = search->last_number;
        search->thresholds[GATE_MOVE] = search->last_score + 1;
    } while (run_search(search) == VERDICT_TRUE);
}

void trial_run(Trial *trial, TrialSetup setup, int threshold)
{
    Search search = search_begin(trial, setup, threshold, threshold);
    trial->verdict = run_search(&search);
    if (trial->verdict == VERDICT_TRUE)
        find_level(&search);
}

void trial_observe(Trial *trial, TrialSetup setup, bool with_moves)
{
    Search search = search_begin(trial, setup, with_moves ? ADMIT_ALL : ADMIT_NONE, ADMIT_NONE);
    run_search(&search);
}

void trial_run_exact(Trial *trial, TrialSetup setup, bool wants_row)
{
    RecognizerCall call = {setup.recognizer, .state = setup.state};
    bool is_known = !protected_call(recognizer_call_run, &call);
    if (is_known && call.holds) {
        trial_run(trial, setup, ADMIT_ALL);
    } else if (is_known && wants_row) {
        trial_observe(trial, setup, true);
    } else {
        memset(trial, 0, offsetof(Trial, row));
        trial->verdict = is_known ? VERDICT_FALSE : VERDICT_UNKNOWN;
    }
}
