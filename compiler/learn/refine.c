/* Gathers evidence for each frame that the examples have, and chooses claims under rising pressure
 * until few enough positions are astray. A claim becomes a line by way of the first stage: its
 * facts prune the examples' trees, and a draft is fitted to what is left. */
#include "compiler/learn/refine.h"

#include "compiler/jit/jit.h"
#include "compiler/learn/catalogue.h"
#include "compiler/learn/choose.h"
#include "compiler/learn/generalize.h"
#include "compiler/learn/shape.h"
#include "runtime/memory.h"

#include <stdlib.h>
#include <string.h>

/* A position of the background that needs more nodes counts as having no proof. */
enum { BACKGROUND_NODES = 300 * 1000 };

/* It takes so many near misses and positions of the background to tell what matters. */
enum { OTHERS_ENOUGH = 20 };

static const double pressures[] = {0, 1, 3, 10, 1000};

typedef struct {
    Arena *arena, *work; /* for the result, and for all else */
    const Lesson *lesson;
    const Game *game;
    const Grounds *grounds;
    Path *path;
    Ranges ranges;
    Trial trial;
} Refiner;

static Frame frame_of(const Game *game, Grounds grounds)
{
    Draft draft;
    int64_t effort = AIM_EFFORT;
    Group alone = {1, &grounds.tree, &effort};
    if (!shape_find(&draft, game, grounds.aim, alone, false))
        shape_find(&draft, game, grounds.aim, alone, true);
    Frame frame = {grounds.aim, {0}};
    for (int i = 0, ply = 0; i < draft.step_count; i++)
        if (draft.steps[i].kind != STEP_NOTE)
            frame.actions[++ply] = draft.steps[i].index;
    return frame;
}

static const Tree *example_tree(const Refiner *refiner, int example, Aim aim)
{
    const Grounds *grounds = &refiner->grounds[example];
    return aim_equal(grounds->aim, aim) ? grounds->tree : NULL;
}

static void add_others(const Refiner *refiner, Evidence *evidence, const Samples *samples,
                       int first, uint64_t budget)
{
    for (int i = 0; i < samples->count; i++) {
        Arena arena = {0};
        const Word *state = samples->items[i].state;
        const Tree *tree = aim_tree(&arena, refiner->lesson, evidence->frame.aim, state, budget);
        if (tree)
            evidence_add(refiner->work, evidence, refiner->path, first + i, state, tree);
        arena_free(&arena);
    }
}

static Evidence *gather(const Refiner *refiner, Frame frame)
{
    const Lesson *lesson = refiner->lesson;
    int examples = lesson->examples.count, labelled = examples + lesson->near_misses.count;
    const Tree **trees = ARENA_ARRAY(refiner->work, const Tree *, examples);
    for (int i = 0; i < examples; i++)
        trees[i] = example_tree(refiner, i, frame.aim);
    Facts facts =
        catalogue_facts(refiner->work, lesson->program->domain, &refiner->ranges, &frame,
                        refiner->path, (Witnesses){examples, lesson->examples.items, trees});
    Evidence *evidence =
        evidence_open(refiner->work, frame, facts, labelled + lesson->background.count);
    for (int i = 0; i < examples; i++)
        if (trees[i])
            evidence_add(refiner->work, evidence, refiner->path, i, lesson->examples.items[i].state,
                         trees[i]);
    add_others(refiner, evidence, &lesson->near_misses, examples, LESSON_NODES_MAX);
    add_others(refiner, evidence, &lesson->background, labelled, BACKGROUND_NODES);
    return evidence;
}

static void add_frame(Refiner *refiner, Frame frame)
{
    Trial *trial = &refiner->trial;
    for (int i = 0; i < trial->evidence_count; i++)
        if (memcmp(&trial->evidence[i]->frame, &frame, sizeof frame) == 0)
            return;
    Evidence *evidence = gather(refiner, frame);
    ARENA_PUSH(refiner->work, trial->evidence, trial->evidence_count, evidence);
}

static Facts facts_of(Arena *arena, const Claim *claim)
{
    Facts facts = {claim->count, ARENA_ARRAY(arena, Fact, claim->count)};
    for (int i = 0; i < claim->count; i++)
        facts.items[i] = claim->evidence->facts.items[claim->facts[i]];
    return facts;
}

/* Does the claim cover a near miss, once this draft is asked too? */
static bool covers_near_miss(const Refiner *refiner, const Claim *claim, const Draft *draft,
                             int index)
{
    const Lesson *lesson = refiner->lesson;
    if (!evidence_covers(claim, lesson->examples.count + index))
        return false;
    Arena arena = {0};
    const Frame *frame = &claim->evidence->frame;
    const Word *state = lesson->near_misses.items[index].state;
    const Tree *tree = aim_tree(&arena, lesson, frame->aim, state, LESSON_NODES_MAX);
    tree = fact_prune(&arena, refiner->path, frame, facts_of(&arena, claim), state, tree);
    int64_t effort = AIM_EFFORT;
    bool covered = draft_covers(draft, (Group){1, &tree, &effort});
    arena_free(&arena);
    return covered;
}

static int count_near_misses(const Refiner *refiner, const Claim *claim, const Draft *draft)
{
    int count = 0;
    for (int i = 0; i < refiner->lesson->near_misses.count; i++)
        count += covers_near_miss(refiner, claim, draft, i);
    return count;
}

static void share_variable(Draft *draft, const Fact *fact)
{
    int a = draft_leader(draft, draft_column(draft, fact->cells[0].ply, fact->cells[0].slot));
    int b = draft_leader(draft, draft_column(draft, fact->cells[1].ply, fact->cells[1].slot));
    if (a != b)
        draft->columns[a > b ? a : b].same = a > b ? b : a;
}

/* With too few other positions to say which of them matter, the draft keeps all the constants and
 * variables that the examples share. */
static void fit_draft(const Refiner *refiner, const Claim *claim, LearnedLine *line)
{
    const Samples *examples = &refiner->lesson->examples;
    Facts facts = facts_of(refiner->work, claim);
    const Tree **trees = ARENA_ARRAY(refiner->work, const Tree *, examples->count);
    int64_t effort = AIM_EFFORT;
    for (int i = 0; i < examples->count; i++)
        if (evidence_covers(claim, i)) {
            trees[line->example_count] =
                fact_prune(refiner->work, refiner->path, &claim->evidence->frame, facts,
                           examples->items[i].state, refiner->grounds[i].tree);
            ARENA_PUSH(refiner->arena, line->examples, line->example_count, &examples->items[i]);
        }
    Group group = {line->example_count, trees, &effort};
    if (!shape_find(line->draft, refiner->game, line->aim, group, false))
        shape_find(line->draft, refiner->game, line->aim, group, true);
    for (int i = 0; i < facts.count; i++)
        if (facts.items[i].kind == FACT_SAME)
            share_variable(line->draft, &facts.items[i]);
    if (refiner->lesson->near_misses.count + refiner->lesson->background.count < OTHERS_ENOUGH)
        generalize_draft(line->draft, group); /* if it gives up, it has asked less */
}

/* Lists the claim's facts with what each excludes, and drops those that the draft makes idle. */
static void add_facts(const Refiner *refiner, Claim *claim, LearnedLine *line)
{
    int near_misses = count_near_misses(refiner, claim, line->draft);
    for (int place = 0; place < claim->count;) {
        Claim wider = choose_without(*claim, place);
        Addition addition = {claim->evidence->facts.items[claim->facts[place]],
                             count_near_misses(refiner, &wider, line->draft) - near_misses,
                             trial_tally(&refiner->trial, &wider).of[ROLE_BACKGROUND] -
                                 trial_tally(&refiner->trial, claim).of[ROLE_BACKGROUND]};
        if (addition.near_misses + addition.background == 0) {
            *claim = wider;
            continue;
        }
        ARENA_PUSH(refiner->arena, line->additions, line->addition_count, addition);
        place++;
    }
}

static void find_astray(const Refiner *refiner, const Claims *claims, Learned *learned)
{
    const Lesson *lesson = refiner->lesson;
    for (int i = 0; i < lesson->examples.count; i++) {
        bool covered = false;
        for (int k = 0; k < claims->count && !covered; k++)
            covered = evidence_covers(&claims->items[k], i);
        if (!covered)
            learn_set_aside(refiner->arena, learned, &lesson->examples.items[i],
                            refiner->grounds[i].tree ? ASIDE_ODD : ASIDE_UNPROVED);
    }
    for (int i = 0; i < lesson->near_misses.count; i++) {
        bool covered = false;
        for (int k = 0; k < claims->count && !covered; k++)
            covered = covers_near_miss(refiner, &claims->items[k], learned->lines[k].draft, i);
        if (covered)
            learn_set_aside(refiner->arena, learned, &lesson->near_misses.items[i], ASIDE_COVERED);
    }
}

/* The shortest lines come first, and among those the ones with most examples. */
static int compare_claims(const void *first, const void *second, void *trial)
{
    const Claim *a = first, *b = second;
    int difference = a->evidence->frame.aim.depth - b->evidence->frame.aim.depth;
    return difference
               ? difference
               : trial_tally(trial, b).of[ROLE_EXAMPLE] - trial_tally(trial, a).of[ROLE_EXAMPLE];
}

static Learned *make_lines(Refiner *refiner, Claims claims)
{
    Learned *learned = ARENA_NEW(refiner->arena, Learned);
    qsort_r(claims.items, (size_t)claims.count, sizeof(Claim), compare_claims, &refiner->trial);
    for (Claim *claim = claims.items; claim < claims.items + claims.count; claim++) {
        LearnedLine line = {claim->evidence->frame.aim, ARENA_NEW(refiner->arena, Draft),
                            .refined = true};
        fit_draft(refiner, claim, &line);
        add_facts(refiner, claim, &line);
        ARENA_PUSH(refiner->arena, learned->lines, learned->line_count, line);
    }
    find_astray(refiner, &claims, learned);
    return learned;
}

static Learned *refine(Refiner *refiner)
{
    for (int i = 0; i < refiner->lesson->examples.count; i++)
        if (refiner->grounds[i].tree)
            add_frame(refiner, frame_of(refiner->game, refiner->grounds[i]));
    trial_price_facts(&refiner->trial);
    Claims claims = {0};
    Learned *learned = NULL;
    for (size_t i = 0; i < COUNT_OF(pressures); i++) {
        refiner->trial.pressure = pressures[i];
        choose_claims(&refiner->trial, &claims);
        learned = make_lines(refiner, claims);
        if (learn_is_within_noise(refiner->lesson, learned))
            break;
    }
    return learned;
}

Learned *refine_concept(Arena *arena, const Lesson *lesson, const Grounds *grounds,
                        const Host *host)
{
    Engine *terms = jit_open(lesson->program, PART_TERMS, host);
    if (!terms)
        return NULL;
    Arena work = {0};
    const Domain *domain = lesson->program->domain;
    Refiner refiner = {arena,
                       &work,
                       lesson,
                       &domain->game,
                       grounds,
                       path_open(&work, &domain->game, lesson->rules, engine_source(terms)),
                       catalogue_ranges(arena, domain),
                       {.positions = {{lesson->examples.count, lesson->near_misses.count,
                                       lesson->background.count}}}};
    Learned *learned = refine(&refiner);
    path_close(refiner.path);
    arena_free(&work);
    engine_close(terms);
    return learned;
}
