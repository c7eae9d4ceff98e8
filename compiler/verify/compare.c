/* The reference evaluator is always asked first, so that the compiled rules are given only valid
 * states, and none with more moves than the budget allows. Each compare_ function returns false to
 * end the comparison: after describing a difference, or because the budget has run out. */
#include "compiler/verify/compare.h"

#include "compiler/front/bounds.h"
#include "compiler/interp/explanation.h"
#include "compiler/support/diagnostic.h"
#include "compiler/verify/queries.h"
#include "runtime/block.h"
#include "runtime/memory.h"
#include "runtime/notation/notation.h"
#include "runtime/notation/pattern.h"
#include "runtime/notation/position.h"
#include "runtime/text.h"

#include <inttypes.h>
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>

enum {
    PERFT_MOVES_MAX = 3, /* with more moves, the reference does not count the replies itself */
    QUERY_TRIALS_MAX = 64,
    DEBT_MAX = 1000 * 1000 /* a query further over its share than this gets no colour test either */
};

struct Comparer {
    const Program *program;
    const Game *game;
    const Rules *rules;
    Reference *reference;
    Random random;
    int64_t *credits; /* the work that each condition, and then each fact, may still take */
    Word *block, *next_block;

    Arena arena;       /* for one position */
    const Word *given; /* that position */
    State state;       /* the same, settled */
    MoveList moves;    /* its legal moves, by the reference */
    Word **successors; /* the state after each of them */
    const Move *last;  /* while one of those states is compared, the move that led to it */
    MoveList expected, found;
    const char *difference;
};

Comparer *compare_open(const Program *program, const Rules *rules, Reference *reference)
{
    Comparer *comparer = memory_new(1, sizeof *comparer);
    size_t queries = (size_t)queries_count(program) + 1;
    *comparer = (Comparer){program,
                           rules->game,
                           rules,
                           reference,
                           .credits = memory_new(queries, sizeof(int64_t)),
                           .block = block_new(rules->game),
                           .next_block = block_new(rules->game)};
    return comparer;
}

void compare_close(Comparer *comparer)
{
    arena_free(&comparer->arena);
    moves_free(&comparer->moves);
    moves_free(&comparer->expected);
    moves_free(&comparer->found);
    free(comparer->credits);
    free(comparer->block);
    free(comparer->next_block);
    free(comparer);
}

static bool has_budget(const Comparer *comparer)
{
    return !reference_exhausted(comparer->reference);
}

/* Describing a difference */

static const char *position_text(Comparer *comparer, const Word *state)
{
    PositionText text;
    position_format(comparer->game, state, 1, text);
    return arena_format(&comparer->arena, "\"%s\"", text);
}

/* Miscompiled rules may give any numbers. */
static bool is_well_formed(const Game *game, const Signature *signature, const Move *move)
{
    for (int i = 0; i < signature->slot_count; i++) {
        Bits values = game_values(game, signature->slots[i].sort);
        if (signature->slots[i].sort != SORT_SQUARES &&
            (move->slot[i] >= BITS_MAX || !bits_has(&values, move->slot[i])))
            return false;
    }
    return true;
}

static const char *move_text(Comparer *comparer, const Signature *signature, const Move *move)
{
    if (!is_well_formed(comparer->game, signature, move))
        return arena_format(&comparer->arena, "%s with a slot out of range", signature->name);
    Text text = {.arena = &comparer->arena};
    FILE *out = text_stream(&text);
    proof_print_slots(out, comparer->game, signature, move);
    fclose(out);
    return text_string(&text);
}

__attribute__((format(printf, 2, 3))) static bool differ(Comparer *comparer, const char *format,
                                                         ...)
{
    Text text = {.arena = &comparer->arena};
    const Move *last = comparer->last;
    if (last)
        text_printf(&text, "after %s, ",
                    move_text(comparer, &comparer->game->actions[last->action], last));
    va_list arguments;
    va_start(arguments, format);
    text_vprintf(&text, format, arguments);
    va_end(arguments);
    comparer->difference = text_string(&text);
    return false;
}

static bool compare_states(Comparer *comparer, const char *what, const Word *expected,
                           const Word *found)
{
    return has_budget(comparer) &&
           (state_equal(comparer->game, expected, found) ||
            differ(comparer, "%s: reference %s, compiled %s", what,
                   position_text(comparer, expected), position_text(comparer, found)));
}

/* Validity, moves, notes and goals */

static const char *validity_text(Comparer *comparer, int invalid)
{
    if (invalid < 1 || invalid > comparer->game->validity_rule_count)
        return invalid ? "not valid" : "valid";
    return arena_format(&comparer->arena, "fails \"%s\"",
                        comparer->game->validity_rules[invalid - 1]);
}

static bool compare_validity(Comparer *comparer, const Word *state, bool *valid)
{
    int expected = reference_invalid(comparer->reference, state);
    if (!has_budget(comparer))
        return false;
    int found = comparer->rules->invalid(state);
    *valid = expected == 0;
    return expected == found ||
           differ(comparer, "validity: reference %s, compiled %s",
                  validity_text(comparer, expected), validity_text(comparer, found));
}

static int order_moves(const void *a, const void *b)
{
    const Move *left = a, *right = b;
    int order =
        left->action != right->action ? left->action - right->action : left->clause - right->clause;
    order = order ? order : memcmp(left->slot, right->slot, sizeof left->slot);
    return order ? order : memcmp(&left->set, &right->set, sizeof left->set);
}

/* Clears the fields that runtime/rules.h leaves undefined, and sorts. `note` may be LEGAL_MOVES. */
static void normalize(const Domain *domain, MoveList *list, int note)
{
    for (int i = 0; i < list->count; i++) {
        Move *move = &list->items[i];
        move->action %= note == LEGAL_MOVES ? domain->game.action_count : domain->game.note_count;
        const Action *action =
            &(note == LEGAL_MOVES ? domain->actions : domain->notes)[move->action];
        for (int slot = 0; slot < SLOT_MAX; slot++)
            if (slot >= action->signature->slot_count || slot == action->set_slot)
                move->slot[slot] = 0;
        for (int word = action->set_slot < 0 ? 0 : domain->game.set_words; word < BITS_WORDS;
             word++)
            move->set.word[word] = 0;
    }
    if (list->count > 1)
        qsort(list->items, (size_t)list->count, sizeof(Move), order_moves);
}

static bool compare_lists(Comparer *comparer, MoveList *expected, int note)
{
    MoveList *found = &comparer->found;
    normalize(comparer->program->domain, expected, note);
    normalize(comparer->program->domain, found, note);
    for (int i = 0; i < expected->count || i < found->count; i++) {
        int order = i == found->count      ? -1
                    : i == expected->count ? 1
                                           : order_moves(&expected->items[i], &found->items[i]);
        if (order == 0)
            continue;
        const Move *move = &(order < 0 ? expected : found)->items[i];
        const Game *game = comparer->game;
        const Signature *signatures = note == LEGAL_MOVES ? game->actions : game->notes;
        return differ(comparer, "%s: only the %s %s", note == LEGAL_MOVES ? "moves" : "notes",
                      order < 0 ? "reference gives" : "compiled rules give",
                      move_text(comparer, &signatures[move->action], move));
    }
    return true;
}

static bool compare_moves(Comparer *comparer)
{
    reference_moves(comparer->reference, comparer->state, &comparer->moves);
    if (!has_budget(comparer))
        return false;
    moves_legal(&comparer->found, comparer->rules, comparer->state);
    return compare_lists(comparer, &comparer->moves, LEGAL_MOVES);
}

static bool compare_successors(Comparer *comparer)
{
    comparer->successors = ARENA_ARRAY(&comparer->arena, Word *, comparer->moves.count + 1);
    for (int i = 0; i < comparer->moves.count; i++) {
        const Move *move = comparer->last = &comparer->moves.items[i];
        Word *expected = ARENA_ARRAY(&comparer->arena, Word, comparer->game->state_words);
        State found;
        reference_apply(comparer->reference, comparer->state, move, expected);
        comparer->rules->apply(comparer->state, move, found);
        if (!compare_states(comparer, "position", expected, found))
            return false;
        comparer->successors[i] = expected;
    }
    comparer->last = NULL;
    return true;
}

static bool compare_notes(Comparer *comparer, const Word *state)
{
    for (int note = 0; note < comparer->game->note_count; note++) {
        reference_answers(comparer->reference, state, note, &comparer->expected);
        if (!has_budget(comparer))
            return false;
        moves_answers(&comparer->found, comparer->rules, state, note);
        if (!compare_lists(comparer, &comparer->expected, note))
            return false;
    }
    return true;
}

static bool compare_goals(Comparer *comparer, const Word *state)
{
    const Game *game = comparer->game;
    for (int goal = 0; goal < game->goal_count + game->has_win; goal++) {
        bool expected = reference_in_goal(comparer->reference, state, comparer->last, goal);
        if (!has_budget(comparer))
            return false;
        if (comparer->rules->in_goal(state, comparer->last, goal) != expected)
            return differ(comparer, "goal %s: reference %s, compiled %s",
                          goal < game->goal_count ? game->goals[goal] : "won",
                          verdict_name((Verdict)expected), verdict_name((Verdict)!expected));
    }
    return true;
}

/* Compares the states after the moves, from a random one on, until that has taken `work`. */
static bool compare_after_moves(Comparer *comparer, int64_t work)
{
    int64_t end = comparer->reference->budget - work;
    int count = comparer->moves.count,
        first = (int)random_below(&comparer->random, (uint32_t)count);
    for (int i = 0; i < count && comparer->reference->budget > end; i++) {
        const Word *next = comparer->successors[(first + i) % count];
        comparer->last = &comparer->moves.items[(first + i) % count];
        bool valid;
        if (!compare_validity(comparer, next, &valid) ||
            (valid && !(compare_notes(comparer, next) && compare_goals(comparer, next))))
            return false;
    }
    comparer->last = NULL;
    return true;
}

/* Perft */

static bool compare_count(Comparer *comparer, int depth, const char *source, uint64_t expected)
{
    if (!has_budget(comparer))
        return false;
    uint64_t found = comparer->rules->perft(comparer->state, depth);
    return found == expected || differ(comparer, "perft %d: %s %" PRIu64 ", compiled %" PRIu64,
                                       depth, source, expected, found);
}

/* Perft counts its last ply with code of its own, which takes a depth of 2 to reach. */
static bool compare_perft(Comparer *comparer)
{
    if (!compare_count(comparer, 1, "reference", (uint64_t)comparer->moves.count))
        return false;
    for (int i = 0; i < comparer->moves.count; i++)
        if (comparer->rules->invalid(comparer->successors[i]))
            return true;
    if (comparer->moves.count <= PERFT_MOVES_MAX)
        return compare_count(comparer, 2, "reference",
                             reference_perft(comparer->reference, comparer->state, 2));
    uint64_t replies = 0;
    for (int i = 0; i < comparer->moves.count; i++) {
        moves_legal(&comparer->found, comparer->rules, comparer->successors[i]);
        reference_spend(comparer->reference, comparer->found.count);
        replies += (uint64_t)comparer->found.count;
    }
    return compare_count(comparer, 2, "the lists of moves", replies);
}

/* The readers' fast path */

/* The index of the one legal move that matches a pattern; -1 if none or several do. */
static int only_match(const Comparer *comparer, Pattern pattern)
{
    const Notation *notation = &comparer->game->notation;
    int matching = 0, index = -1;
    reference_spend(comparer->reference, 1 + comparer->moves.count / 8);
    for (int i = 0; i < comparer->moves.count; i++) {
        const Move *move = &comparer->moves.items[i];
        if (pattern_has_slots(notation, pattern, move) && pattern_fits(notation, pattern, move)) {
            matching++;
            index = i;
        }
    }
    return matching == 1 ? index : -1;
}

/* `match` is the result of only_match(), and `played` is NULL if no move was made. */
static bool compare_played(Comparer *comparer, int match, const Word *played)
{
    if (match < 0)
        return !played || differ(comparer,
                                 "reading a move: the compiled rules reach %s by a text that names "
                                 "no single legal move",
                                 position_text(comparer, played));
    const Move *move = &comparer->moves.items[match];
    if (played && state_equal(comparer->game, comparer->successors[match], played))
        return true;
    return differ(comparer, "reading %s: reference %s, compiled %s",
                  move_text(comparer, &comparer->game->actions[move->action], move),
                  position_text(comparer, comparer->successors[match]),
                  played ? position_text(comparer, played) : "no move");
}

void compare_fill_block(const Game *game, Word *block, const Word *state, int count)
{
    ptrdiff_t size = (ptrdiff_t)game->state_words * BLOCK_SIZE;
    for (ptrdiff_t i = 0; i < size; i++)
        block[i] = state[i / BLOCK_SIZE];
    block[size] = ~(Word)0 >> (BLOCK_SIZE - count);
}

/* Plays each pattern alone, and in a lane of a block. A lane may leave any move unmade. */
static bool compare_patterns(Comparer *comparer, const Pattern patterns[BLOCK_SIZE], int count)
{
    ptrdiff_t words = comparer->game->state_words;
    compare_fill_block(comparer->game, comparer->block, comparer->state, count);
    Word made = comparer->rules->play_block(comparer->block, patterns, comparer->next_block);
    for (int lane = 0; lane < count; lane++) {
        int match = only_match(comparer, patterns[lane]);
        State alone, in_lane;
        bool played = comparer->rules->play(comparer->state, &patterns[lane], 1, alone);
        for (ptrdiff_t i = 0; i < words; i++)
            in_lane[i] = comparer->next_block[i * BLOCK_SIZE + lane];
        if (!compare_played(comparer, match, played ? alone : NULL) ||
            (made >> lane & 1 && !compare_played(comparer, match, in_lane)))
            return false;
    }
    return has_budget(comparer);
}

/* The `first` (0) or `second` (1) of a pattern: the move's own value, or else a random one. */
static uint16_t pattern_value(Comparer *comparer, const Move *move, int which, bool own)
{
    const Game *game = comparer->game;
    for (int i = 0; i < game->action_count; i++) {
        int action = (move->action + i) % game->action_count;
        int slot = game->notation.find_slots[action][which];
        if (slot >= 0 && own && i == 0)
            return move->slot[slot];
        if (slot >= 0)
            return queries_choose_value(game, &comparer->random,
                                        game->actions[action].slots[slot].sort);
    }
    return 0;
}

/* Each move gives patterns of several degrees of detail, in three forms: correct, with a random
 * `first`, and with a random `second`. */
static bool compare_play(Comparer *comparer)
{
    static const uint16_t masks[] = {0, KEY_FILE, KEY_ALL & ~KEY_ORIGIN, KEY_ALL};
    Pattern patterns[BLOCK_SIZE] = {0};
    int count = 0;
    for (int i = 0; i < 3 * comparer->moves.count; i++) {
        const Move *move = &comparer->moves.items[i / 3];
        uint16_t first = pattern_value(comparer, move, 0, i % 3 != 1);
        uint16_t second = pattern_value(comparer, move, 1, i % 3 != 2);
        uint16_t key = (uint16_t)pattern_key(&comparer->game->notation, move);
        for (size_t mask = 0; mask < COUNT_OF(masks); mask++)
            patterns[count++] = (Pattern){first, second, masks[mask], key & masks[mask]};
        if (count < BLOCK_SIZE && i + 1 < 3 * comparer->moves.count)
            continue;
        if (!compare_patterns(comparer, patterns, count))
            return false;
        count = 0;
    }
    return true;
}

/* Conditions and facts */

static const char *query_text(Comparer *comparer, const Query *query, bool is_fact,
                              const uint16_t *arguments)
{
    Text text = {.arena = &comparer->arena};
    if (is_fact)
        text_printf(&text, "fact %s", query->name);
    else
        text_printf(&text, "the condition at %s:%d", query->span.source->path,
                    diagnostic_place(query->span).line);
    for (int i = 0; i < query->parameter_count; i++) {
        const Variable *parameter = query->parameters[i];
        Name buffer;
        text_printf(&text, "%s %s = %s", i ? "," : " with", parameter->name,
                    notation_value_name(comparer->game, parameter->sort, arguments[i], buffer));
    }
    return text_string(&text);
}

static bool compare_query(Comparer *comparer, const ProgramUnderTest *tested, int index,
                          const uint16_t *arguments)
{
    const Query *query = queries_at(comparer->program, index);
    int64_t before = comparer->reference->budget;
    int64_t expected = reference_ask(comparer->reference, comparer->state, query, arguments);
    comparer->credits[index] -= before - comparer->reference->budget;
    if (!has_budget(comparer))
        return false;
    int64_t found = queries_ask(tested, comparer->state, index, arguments);
    bool is_fact = index >= comparer->program->condition_count;
    return found == expected ||
           differ(comparer, "%s: reference %" PRId64 ", compiled %" PRId64,
                  query_text(comparer, query, is_fact, arguments), expected, found);
}

/* Tries the arguments that fail the colour test, and then random ones. For those, `work` is shared
 * equally among the queries, and one that exceeds its share skips later positions. */
static bool compare_queries(Comparer *comparer, int64_t work)
{
    ProgramUnderTest tested = {comparer->program, comparer->rules, comparer->reference};
    int count = queries_count(comparer->program);
    uint16_t arguments[VARIABLE_MAX];
    for (int i = 0; i < count; i++) {
        int64_t *credit = &comparer->credits[i];
        *credit += 1 + work / count;
        if (*credit > -DEBT_MAX && colour_test_query(&tested, comparer->state, i, arguments) &&
            !compare_query(comparer, &tested, i, arguments))
            return false;
        for (int trial = 0; *credit > 0 && trial < QUERY_TRIALS_MAX; trial++) {
            queries_choose_arguments(&tested, &comparer->random, comparer->state,
                                     queries_at(comparer->program, i), arguments);
            if (!compare_query(comparer, &tested, i, arguments))
                return false;
        }
    }
    return true;
}

/* The sampled parts get work in proportion to what the moves took. */
static bool compare_valid_position(Comparer *comparer)
{
    int64_t before = comparer->reference->budget;
    if (!compare_moves(comparer) || !compare_successors(comparer))
        return false;
    int64_t work = before - comparer->reference->budget;
    return compare_notes(comparer, comparer->state) && compare_goals(comparer, comparer->state) &&
           compare_play(comparer) && compare_after_moves(comparer, work) &&
           compare_queries(comparer, work / 2) && compare_perft(comparer);
}

static void compare_any_position(void *context)
{
    Comparer *comparer = context;
    State found;
    bool valid;
    reference_settle(comparer->reference, comparer->given, comparer->state);
    comparer->rules->settle(comparer->given, found);
    if (compare_states(comparer, "flags that stand", comparer->state, found) &&
        compare_validity(comparer, comparer->state, &valid) && valid)
        compare_valid_position(comparer);
}

const char *compare_position(Comparer *comparer, const Word *state)
{
    arena_free(&comparer->arena);
    comparer->given = state;
    comparer->difference = NULL;
    comparer->last = NULL;
    if (protected_call(compare_any_position, comparer))
        comparer->reference->budget = -1;
    return comparer->difference;
}
