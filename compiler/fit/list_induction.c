/* Builds a decision list by sequential covering, with Quinlan's windowing. Rules are searched for
 * on a window of the rows that are left. The best is then tested on all rows of the other verdict,
 * and its counterexamples join the window, until it has none. The rows that it covers are set
 * aside.
 *
 * The runners-up stay in a pool. Setting rows aside cannot make them wrong, so they are good
 * candidates for the next rule. */
#include "compiler/fit/list_search.h"

#include "runtime/memory.h"

#include <stdlib.h>
#include <string.h>
#include <sys/param.h>

/* A rule that keeps the last one's verdict scores this much more, and more again for each run. */
static const double SAME_VERDICT_BONUS = 1.5, BONUS_PER_RUN = 0.03;

enum {
    COUNTEREXAMPLES_MAX = 128, /* from one test */
    WINDOW_SIZE = 2048,        /* rows of each verdict, before counterexamples */
    POOL_SIZE = 4,
    ATTEMPTS_MIN = 4,
    ATTEMPTS_MAX = 64,
    RULES_MAX = 4096,
    RUNS_MAX = 40 /* of rules with one verdict; each is a level of definitions in the text */
};

/* A row of the window. The values of the row's attributes are followed by each target's. */
typedef struct {
    uint16_t target_counts[TARGET_SETS_MAX];
    uint8_t values[];
} WindowRow;

/* The rows of one verdict. Those that are left come first, in random order, and the window is the
 * first of them. After them come the rows that each rule covers, the latest rule's first. */
typedef struct {
    uint32_t *rows;
    size_t left;
    size_t window_count;
    WindowRow **window;
    int pool_count;
    ScoredRule pool[POOL_SIZE]; /* the best first */
} Class;

typedef struct {
    size_t first, count; /* in Class.rows */
} Range;

typedef struct {
    Arena arena;
    Arena binding_arena; /* until the window changes */
    DecisionList *list;
    RowReader *reader;
    ListSearch search;
    Class classes[2];
    uint32_t *covered_rows; /* scratch */
    ListRule rules[RULES_MAX];
    Range covered[RULES_MAX]; /* by rule */
    int count, run_count;
} Induction;

static bool passes(RowReader *reader, Test test)
{
    const Attribute *attributes = reader->attributes->items;
    int right = test.right ? row_reader_value(reader, &attributes[test.right]) : 0;
    return test_admits(test, row_reader_value(reader, &attributes[test.left]) - right);
}

/* Tests come in three stages, by what they cost to compute. */
static int stage_of(const Attributes *attributes, Test test)
{
    return test.left >= attributes->of_target
               ? 2
               : attributes->items[test.left].kind != ATTRIBUTE_MEASURE;
}

static bool passes_stage(RowReader *reader, const ListRule *rule, int stage)
{
    for (int i = 0; i < rule->count; i++)
        if (stage_of(reader->attributes, rule->tests[i]) == stage &&
            !passes(reader, rule->tests[i]))
            return false;
    return true;
}

static bool applies(RowReader *reader, const ListRule *rule)
{
    if (!passes_stage(reader, rule, 0) || !passes_stage(reader, rule, 1))
        return false;
    if (rule->targets == NO_SET)
        return true;
    int set = reader->attributes->target_sets[rule->targets];
    for (int cursor = 0; row_reader_next_target(reader, set, &cursor);)
        if (passes_stage(reader, rule, 2))
            return true;
    return false;
}

static bool applies_to(RowReader *reader, const ListRule *rule, size_t row)
{
    row_reader_go_to(reader, row);
    return applies(reader, rule);
}

static uint8_t *write_values(RowReader *reader, int first, int end, uint8_t *values)
{
    for (int i = first; i < end; i++)
        *values++ = (uint8_t)row_reader_value(reader, &reader->attributes->items[i]);
    return values;
}

static WindowRow *tabulate(RowReader *reader, size_t row)
{
    const Attributes *attributes = reader->attributes;
    WindowRow head = {{0}};
    size_t size = (size_t)attributes->of_target + 1;
    row_reader_go_to(reader, row);
    for (int i = 0; i < attributes->target_set_count; i++)
        for (int cursor = 0; row_reader_next_target(reader, attributes->target_sets[i], &cursor);) {
            head.target_counts[i]++;
            size += (size_t)(attributes->count - attributes->of_target);
        }
    WindowRow *example = memory_new(1, sizeof head + size);
    *example = head;
    uint8_t *values = write_values(reader, 0, attributes->of_target, example->values);
    for (int i = 0; i < attributes->target_set_count; i++)
        for (int cursor = 0; row_reader_next_target(reader, attributes->target_sets[i], &cursor);)
            values = write_values(reader, attributes->of_target, attributes->count, values);
    return example;
}

/* Moves a row that is left, and not yet in the window, to the window's end. */
static void add_to_window(Induction *induction, Class *class, size_t place)
{
    uint32_t row = class->rows[place];
    class->rows[place] = class->rows[class->window_count];
    class->rows[class->window_count] = row;
    WindowRow *example = tabulate(induction->reader, row);
    class->window[class->window_count++] = example;
}

static void list_bindings(Induction *induction, bool verdict)
{
    const Attributes *attributes = induction->list->attributes;
    const Class *class = &induction->classes[verdict];
    Arena *arena = &induction->binding_arena;
    Bindings all[1 + TARGET_SETS_MAX] = {{0}};
    for (size_t i = 0; i < class->window_count; i++) {
        const WindowRow *example = class->window[i];
        ARENA_PUSH(arena, all[0].items, all[0].count, ((Binding){example->values, NULL}));
        Binding binding = {example->values, example->values + attributes->of_target};
        for (int set = 0; set < attributes->target_set_count; set++)
            for (int j = 0; j < example->target_counts[set]; j++) {
                ARENA_PUSH(arena, all[1 + set].items, all[1 + set].count, binding);
                binding.target += attributes->count - attributes->of_target;
            }
    }
    int longest = 1;
    for (int i = 0; i <= TARGET_SETS_MAX; i++) {
        induction->search.window[i][verdict] = all[i];
        longest = MAX(longest, all[i].count);
    }
    induction->search.scratch[verdict] = ARENA_ARRAY(arena, Binding, longest);
    induction->search.row_counts[verdict] = (int)class->window_count;
}

/* Rules with the same score are taken to be the same. */
static void add_to_pool(Class *class, ScoredRule rule)
{
    int place = 0;
    while (place<class->pool_count &&class->pool[place].score> rule.score)
        place++;
    if (rule.score <= 0 || place == POOL_SIZE ||
        (place < class->pool_count && class->pool[place].score == rule.score))
        return;
    class->pool_count += class->pool_count < POOL_SIZE;
    memmove(class->pool + place + 1, class->pool + place,
            (size_t)(class->pool_count - place - 1) * sizeof rule);
    class->pool[place] = rule;
}

/* Tops the window up, and fits the pooled rules to it. */
static void update_window(Induction *induction)
{
    arena_free(&induction->binding_arena);
    for (int verdict = 0; verdict < 2; verdict++) {
        Class *class = &induction->classes[verdict];
        while (class->window_count < MIN(class->left, WINDOW_SIZE))
            add_to_window(induction, class, class->window_count);
        list_bindings(induction, verdict);
    }
    for (Class *class = induction->classes; class < induction->classes + 2; class ++) {
        Class old = *class;
        class->pool_count = 0;
        for (int i = 0; i < old.pool_count; i++)
            add_to_pool(class, list_search_complete(&induction->search, old.pool[i].rule));
    }
}

/* The first few attempts start afresh, and the others vary a pooled rule. */
static void fill_pool(Induction *induction, bool verdict, int attempts)
{
    Class *class = &induction->classes[verdict];
    ListSearch *search = &induction->search;
    for (int i = 0; i < attempts || (class->pool_count == 0 && i < ATTEMPTS_MAX); i++) {
        task_stop_if_cancelled();
        if (10 * i < 3 * attempts || class->pool_count == 0) {
            add_to_pool(class, list_search_new(search, verdict));
            continue;
        }
        uint32_t parent = random_below(&search->random, (uint32_t) class->pool_count);
        add_to_pool(class, list_search_vary(search, class->pool[parent].rule));
    }
}

/* Returns false if the rule has none. */
static bool add_counterexamples(Induction *induction, const ListRule *rule)
{
    Class *class = &induction->classes[!rule->verdict];
    size_t before = class->window_count;
    for (size_t i = before; i < class->left && class->window_count < before + COUNTEREXAMPLES_MAX;
         i++)
        if (applies_to(induction->reader, rule, class->rows[i]))
            add_to_window(induction, class, i);
    return class->window_count > before;
}

/* Appends the rule to the list, and sets aside the rows that it covers. */
static void accept(Induction *induction, ListRule rule)
{
    Class *class = &induction->classes[rule.verdict];
    size_t left = 0, covered = 0, window_count = 0;
    for (size_t i = 0; i < class->left; i++) {
        bool in_window = i < class->window_count;
        if (applies_to(induction->reader, &rule, class->rows[i])) {
            induction->covered_rows[covered++] = class->rows[i];
            free(in_window ? class->window[i] : NULL);
            continue;
        }
        class->rows[left++] = class->rows[i];
        if (in_window)
            class->window[window_count++] = class->window[i];
    }
    memcpy(class->rows + left, induction->covered_rows, covered * sizeof *class->rows);
    class->left = left;
    class->window_count = window_count;
    int count = induction->count++;
    induction->run_count += count == 0 || induction->rules[count - 1].verdict != rule.verdict;
    induction->rules[count] = rule;
    induction->covered[count] = (Range){left, covered};
}

static bool may_say(const Induction *induction, bool verdict)
{
    if (induction->search.plain)
        return verdict;
    return induction->run_count < RUNS_MAX ||
           induction->rules[induction->count - 1].verdict == verdict;
}

/* The best pooled rule, or NULL. A change of verdict must pay for the definition that it needs. */
static const ListRule *best_pooled(const Induction *induction)
{
    const ListRule *best = NULL;
    double best_score = 0;
    for (int verdict = 0; verdict < 2; verdict++) {
        const Class *class = &induction->classes[verdict];
        if (class->pool_count == 0 || !may_say(induction, verdict))
            continue;
        bool continues =
            induction->count > 0 && induction->rules[induction->count - 1].verdict == verdict;
        double score = class->pool[0].score *
                       (continues ? SAME_VERDICT_BONUS + induction->run_count * BONUS_PER_RUN : 1);
        if (score > best_score) {
            best = &class->pool[0].rule;
            best_score = score;
        }
    }
    return best;
}

/* A rule that is right on all the rows that are left, or NULL. */
static const ListRule *find_rule(Induction *induction, int attempts)
{
    for (;; attempts = MAX(attempts / 2, ATTEMPTS_MIN)) {
        update_window(induction);
        for (int verdict = 0; verdict < 2; verdict++)
            if (may_say(induction, verdict))
                fill_pool(induction, verdict, attempts);
        const ListRule *rule = best_pooled(induction);
        if (!rule || !add_counterexamples(induction, rule))
            return rule;
    }
}

static bool is_finished(const Induction *induction)
{
    return induction->classes[0].left == 0 || induction->classes[1].left == 0;
}

/* They end with one that adds less than a twentieth of the instances. */
static void find_leading_rules(Induction *induction, int attempts)
{
    size_t instances = induction->classes[true].left;
    induction->search.plain = true;
    while (!is_finished(induction) && induction->count < LEADING_RULES_MAX) {
        const ListRule *rule = find_rule(induction, attempts);
        if (!rule)
            break;
        accept(induction, *rule);
        if (induction->covered[induction->count - 1].count < instances / 20)
            break;
    }
    induction->list->leading_count = induction->count;
    induction->search.plain = false;
}

/* Do the rules after this one give its verdict to all the rows that it covers? */
static bool is_redundant(const Induction *induction, int index)
{
    bool verdict = induction->rules[index].verdict;
    Range range = induction->covered[index];
    for (size_t i = range.first; i < range.first + range.count; i++) {
        row_reader_go_to(induction->reader, induction->classes[verdict].rows[i]);
        int next = index + 1;
        while (next < induction->count && !applies(induction->reader, &induction->rules[next]))
            next++;
        if (verdict !=
            (next < induction->count ? induction->rules[next].verdict : induction->list->otherwise))
            return false;
    }
    return true;
}

/* It starts from the end, so the rows of a dropped rule go only to rules that stay. */
static void drop_redundant_rules(Induction *induction)
{
    for (int i = induction->count - 1; i >= induction->list->leading_count; i--)
        if (is_redundant(induction, i))
            memmove(&induction->rules[i], &induction->rules[i + 1],
                    (size_t)(--induction->count - i) * sizeof(ListRule));
}

static void count_instances(const Induction *induction)
{
    DecisionList *list = induction->list;
    const MaterialRows *material = list->attributes->material;
    for (size_t row = 0; row < material->row_count; row++) {
        if (!material->verdicts[row])
            continue;
        row_reader_go_to(induction->reader, row);
        unsigned rules = 0;
        for (int i = 0; i < list->leading_count; i++)
            rules |= (unsigned)applies(induction->reader, &induction->rules[i]) << i;
        list->instances[rules] += (uint64_t)material_rows_count_positions(material, row);
    }
}

static void open_classes(Induction *induction, const MaterialRows *material)
{
    Arena *arena = &induction->arena;
    for (int verdict = 0; verdict < 2; verdict++) {
        size_t count =
            verdict ? material->instance_count : material->row_count - material->instance_count;
        induction->classes[verdict].rows = ARENA_ARRAY(arena, uint32_t, count + 1);
        induction->classes[verdict].window = ARENA_ARRAY(arena, WindowRow *, count + 1);
    }
    induction->covered_rows = ARENA_ARRAY(arena, uint32_t, material->row_count);
    for (size_t row = 0; row < material->row_count; row++) {
        Class *class = &induction->classes[material->verdicts[row]];
        size_t place = random_at(row) % (class->left + 1);
        class->rows[class->left++] = class->rows[place];
        class->rows[place] = (uint32_t)row;
    }
}

static void close_induction(void *object)
{
    Induction *induction = object;
    for (int verdict = 0; verdict < 2; verdict++)
        for (size_t i = 0; i < induction->classes[verdict].window_count; i++)
            free(induction->classes[verdict].window[i]);
    arena_free(&induction->binding_arena);
    arena_free(&induction->arena);
    free(induction);
}

/* The longer the list is, the fewer attempts its next rule gets. */
static int count_attempts(const Induction *induction, int effort)
{
    return MAX(ATTEMPTS_MIN, MIN(effort / MAX(induction->count, 64), ATTEMPTS_MAX));
}

static bool find_rules(Induction *induction, int effort, ErrorText *error)
{
    find_leading_rules(induction, 2 * count_attempts(induction, effort));
    while (!is_finished(induction)) {
        if (induction->count == RULES_MAX)
            return error_text_set(error, "a list would need more than %d rules", RULES_MAX);
        const ListRule *rule = find_rule(induction, count_attempts(induction, effort));
        if (!rule)
            return error_text_set(error, "the terms cannot tell some positions apart");
        accept(induction, *rule);
    }
    induction->list->otherwise = induction->classes[true].left > 0;
    return true;
}

bool decision_list_induce(Arena *arena, DecisionList *list, int effort, ErrorText *error)
{
    const Attributes *attributes = list->attributes;
    Induction *induction = memory_new(1, sizeof *induction);
    Cleanup cleanup;
    cleanup_push(&cleanup, close_induction, induction);
    induction->list = list;
    induction->reader = row_reader_open(&induction->arena, attributes);
    induction->search = (ListSearch){attributes, random_seeded(0),
                                     .sample = test_search_open(&induction->arena, attributes)};
    open_classes(induction, attributes->material);
    bool found = find_rules(induction, effort, error);
    if (found) {
        drop_redundant_rules(induction);
        count_instances(induction);
        list->count = induction->count;
        list->rules = ARENA_COPY(arena, induction->rules, induction->count);
    }
    cleanup_remove(&cleanup);
    close_induction(induction);
    return found;
}
