#include "tests/support/random_concepts.h"

#include "compiler/learn/proof_tree.h"
#include "runtime/moves.h"
#include "runtime/notation/notation.h"
#include "runtime/notation/position.h"
#include "runtime/text.h"

#include <stdlib.h>
#include <string.h>

enum {
    PLIES_MAX = 4, /* in a line, with those of the concepts that it names */
    VARIABLES_MAX = 6
};

static int below(RandomPool *pool, int limit)
{
    return rand_r(&pool->seed) % limit;
}

static bool chance(RandomPool *pool, int percent)
{
    return below(pool, 100) < percent;
}

static int member_of(RandomPool *pool, Bits set)
{
    int member = bits_next(&set, 0);
    for (int skip = below(pool, bits_count(&set)); skip > 0; skip--)
        member = bits_next(&set, member + 1);
    return member;
}

static bool random_move(RandomPool *pool, const Word *state, int note, Move *move)
{
    MoveList list = {0};
    prover_list(&(Prover){.rules = pool->rules, .in_order = true}, state, note, &list);
    bool found = list.count > 0;
    if (found)
        *move = list.items[below(pool, list.count)];
    moves_free(&list);
    return found;
}

static void play(RandomPool *pool, Word *state, const Move *move)
{
    State next;
    pool->rules->apply(state, move, next);
    state_copy(pool->rules->game, state, next);
}

static void played_position(RandomPool *pool, Word *state)
{
    ErrorText error;
    Move move;
    position_read(pool->rules, pool->rules->game->start, state, NULL, &error);
    for (int plies = below(pool, 90); plies > 0 && random_move(pool, state, LEGAL_MOVES, &move);
         plies--)
        play(pool, state, &move);
}

static void sparse_position(RandomPool *pool, Word *state)
{
    const Game *game = pool->rules->game;
    do {
        State raw;
        state_clear(game, raw, below(pool, 2));
        for (int pieces = 2 + below(pool, 7); pieces > 0; pieces--)
            state_put(game, raw, member_of(pool, game->squares), pieces % 2,
                      1 + below(pool, game->piece_count - 1));
        pool->rules->settle(raw, state);
    } while (pool->rules->invalid(state));
}

/* The proof tree of a random goal and depth, if the state can force that goal. */
static const ProofTree *proofs_of(RandomPool *pool, const Word *state, Endpoint *endpoint)
{
    static const Goal own_goals[GOAL_MAX];
    ProofSearch search = {{pool->program, pool->rules, .budget = 20000, .in_order = true},
                          .goals = own_goals};
    *endpoint = (Endpoint){1 + below(pool, PLIES_MAX), below(pool, pool->rules->game->goal_count)};
    return proof_tree_exists(&search, *endpoint, state)
               ? proof_tree_build(pool->arena, &search, *endpoint, state, false)
               : NULL;
}

void random_positions(RandomPool *pool, int count)
{
    for (int i = 0; i < count; i++) {
        Word *state = arena_alloc(pool->arena, state_size(pool->rules->game));
        Endpoint endpoint;
        (i % 5 == 0 ? played_position : sparse_position)(pool, state);
        for (int tries = i % 5 > 2 ? 10 : 0; tries > 0 && !proofs_of(pool, state, &endpoint);
             tries--)
            sparse_position(pool, state);
        ARENA_PUSH(pool->arena, pool->positions, pool->position_count, state);
    }
}

typedef struct {
    Sort sort;
    int value; /* on the path */
    bool global;
} KnownVariable;

/* What later concepts need to know about an earlier one. */
typedef struct {
    int plies;     /* with those of the concepts that it names */
    bool harmless; /* some line is not bad for the side to move, so it cannot be a goal */
} EarlierConcept;

/* One line, while it is being written. */
typedef struct {
    RandomPool *pool;
    const Game *game;
    EarlierConcept *earlier;
    int earlier_count;
    int side, ply, plies; /* `plies` counts the concepts that it names too */
    int goal_concept;     /* the earlier concept that is among the goals, or -1 */
    State state;
    int known_count;
    KnownVariable known[VARIABLES_MAX];
    Text text;
} LineBuilder;

#define FORMAT(builder, ...) arena_format((builder)->pool->arena, __VA_ARGS__)

static void add_step(LineBuilder *builder, const char *step)
{
    text_printf(&builder->text, "    %s\n", step);
}

static const char *value_name(LineBuilder *builder, Sort sort, int value)
{
    if (sort != SORT_SQUARE)
        return sort == SORT_PIECE ? builder->game->pieces[value]
                                  : builder->game->directions[value].name;
    Name name;
    return FORMAT(builder, "%s", notation_name_in_rules(builder->game, SORT_SQUARE, value, name));
}

/* A constant, a list or a region that has this value of the board. */
static const char *values_with(LineBuilder *builder, Sort sort, int value)
{
    RandomPool *pool = builder->pool;
    const Game *game = builder->game;
    int seen = game_seen_by(game, builder->side, sort, value);
    if (sort == SORT_SQUARE && chance(pool, 70)) {
        int rank = seen / game->files + 1;
        return FORMAT(builder, "rank %d..%d", 1 + below(pool, rank) / 2,
                      game->ranks - below(pool, game->ranks - rank + 1) / 2);
    }
    Bits listed = {0}, all = game_values(game, sort);
    for (int more = below(pool, bits_count(&all)); more > 0; more--)
        bits_add(&listed, member_of(pool, all));
    Text text = {.arena = pool->arena};
    text_add(&text, value_name(builder, sort, seen));
    BITS_EACH (other, &listed)
        if (other != seen)
            text_printf(&text, ", %s", value_name(builder, sort, other));
    return strchr(text.bytes, ',') ? FORMAT(builder, "{%s}", text.bytes) : text.bytes;
}

static int new_variable(LineBuilder *builder, Sort sort, int value)
{
    if (builder->known_count == VARIABLES_MAX)
        return -1;
    builder->known[builder->known_count] = (KnownVariable){sort, value, chance(builder->pool, 50)};
    return builder->known_count++;
}

/* A variable of this sort, with this value unless that is -1; or -1. */
static int known_variable(LineBuilder *builder, Sort sort, int value)
{
    int start = below(builder->pool, VARIABLES_MAX);
    for (int i = 0; i < builder->known_count; i++) {
        int at = (start + i) % builder->known_count;
        if (builder->known[at].sort == sort && (value < 0 || builder->known[at].value == value))
            return at;
    }
    return -1;
}

/* A constraint that this value of a slot satisfies, or NULL. */
static const char *slot_pattern(LineBuilder *builder, Sort sort, int value, int keenness)
{
    RandomPool *pool = builder->pool;
    int variable = chance(pool, 2 * keenness) ? known_variable(builder, sort, value) : -1;
    if (variable < 0 && chance(pool, keenness))
        variable = new_variable(builder, sort, value);
    if (!chance(pool, keenness / 2))
        return variable < 0 ? NULL : FORMAT(builder, "v_%d", variable);
    const char *values = values_with(builder, sort, value);
    return variable < 0 ? values : FORMAT(builder, "v_%d in %s", variable, values);
}

static int slot_value(LineBuilder *builder, const Signature *signature, const Move *move, int slot)
{
    if (signature->slots[slot].sort != SORT_SQUARES)
        return move->slot[slot];
    Bits set = {0};
    memcpy(set.word, move->set.word, (size_t)builder->game->set_words * sizeof(Word));
    return bits_count(&set) > 0 ? member_of(builder->pool, set) : -1;
}

static const char *pattern_of(LineBuilder *builder, const Signature *signature, const Move *move,
                              int keenness)
{
    const char *slots = NULL;
    for (int i = 0; i < signature->slot_count; i++) {
        Sort sort =
            signature->slots[i].sort == SORT_SQUARES ? SORT_SQUARE : signature->slots[i].sort;
        int value = slot_value(builder, signature, move, i);
        const char *asked = value < 0 ? NULL : slot_pattern(builder, sort, value, keenness);
        if (asked)
            slots = FORMAT(builder, "%s%s%s: %s", slots ? slots : "", slots ? ", " : "",
                           signature->slots[i].name, asked);
    }
    return slots ? FORMAT(builder, "%s(%s)", signature->name, slots) : signature->name;
}

/* A condition on a square that is true on the path, or else as likely true as not. */
static const char *condition_on(LineBuilder *builder, int square, bool bound)
{
    RandomPool *pool = builder->pool;
    int value = builder->known[square].value, other = known_variable(builder, SORT_SQUARE, -1);
    int piece = state_piece(builder->game, builder->state, value);
    int direction = known_variable(builder, SORT_DIRECTION, -1);
    bool own = state_owner(builder->game, builder->state, value) ==
               state_side(builder->game, builder->state);
    if (bound && other != square && chance(pool, 40))
        return FORMAT(builder, "v_%d != v_%d", square, other);
    if (chance(pool, 25))
        return FORMAT(builder, "v_%d in %s", square, values_with(builder, SORT_SQUARE, value));
    if (bound && chance(pool, 30))
        return FORMAT(builder, "%s(v_%d -%s-%s end_%d, any at end_%d)",
                      chance(pool, 60) ? "not " : "", square,
                      direction >= 0 ? FORMAT(builder, "v_%d", direction)
                                     : value_name(builder, SORT_DIRECTION, below(pool, 4)),
                      chance(pool, 50) ? ">" : ">>", builder->ply, builder->ply);
    if (piece == PIECE_NONE)
        return FORMAT(builder, "empty v_%d", square);
    return FORMAT(builder, "%s %s at v_%d", own ? "own" : "enemy",
                  chance(pool, 50) ? builder->game->pieces[piece] : "", square);
}

/* An earlier concept that fits in the line's remaining plies, or -1. */
static int affordable_concept(LineBuilder *builder, int concept)
{
    if (concept < 0 || builder->ply + builder->earlier[concept].plies > PLIES_MAX)
        return -1;
    if (builder->ply + builder->earlier[concept].plies > builder->plies)
        builder->plies = builder->ply + builder->earlier[concept].plies;
    return concept;
}

static int earlier_concept(RandomPool *pool, int count)
{
    return count > 0 ? below(pool, count) : -1;
}

static void add_holds(LineBuilder *builder)
{
    RandomPool *pool = builder->pool;
    int square = known_variable(builder, SORT_SQUARE, -1);
    bool bound = square >= 0 && chance(pool, 75);
    if (!bound) {
        int value = member_of(pool, builder->game->squares);
        for (int tries = 20; tries > 0 && !state_piece(builder->game, builder->state, value);
             tries--)
            value = member_of(pool, builder->game->squares);
        square = new_variable(builder, SORT_SQUARE, value);
    }
    if (square < 0)
        return;
    const char *condition = condition_on(builder, square, bound);
    if (!bound) /* a variable that is used just once would be taken for a misspelling */
        condition = FORMAT(builder, "%s, v_%d in %s", condition, square,
                           values_with(builder, SORT_SQUARE, builder->known[square].value));
    add_step(builder, FORMAT(builder, "holds  %s", condition));
}

static void add_steps_without_turn(LineBuilder *builder)
{
    RandomPool *pool = builder->pool;
    Move answer;
    for (int note = 0; note < builder->game->note_count; note++)
        if (chance(pool, 60) && random_move(pool, builder->state, note, &answer))
            add_step(builder,
                     FORMAT(builder, "note   %s",
                            pattern_of(builder, &builder->game->notes[note], &answer, 35)));
    if (chance(pool, 20))
        add_holds(builder);
    int concept = chance(pool, 8) ? earlier_concept(pool, builder->earlier_count) : -1;
    if (affordable_concept(builder, concept) >= 0)
        add_step(builder, FORMAT(builder, "holds  %sc%d", chance(pool, 60) ? "not " : "", concept));
}

static const char *goal_name(LineBuilder *builder, int goal)
{
    return goal < builder->game->goal_count ? builder->game->goals[goal]
                                            : FORMAT(builder, "c%d", builder->goal_concept);
}

/* `goal` is the mover's at the end of the line, or -1. */
static void add_move(LineBuilder *builder, const Move *move, bool every, int goal)
{
    RandomPool *pool = builder->pool;
    bool best = every && goal >= 0 && chance(pool, 30);
    every &= !best;
    const char *pattern =
        chance(pool, 12)
            ? "any"
            : pattern_of(builder, &builder->game->actions[move->action], move, every ? 18 : 30);
    const char *unless =
        every && goal >= 0 && chance(pool, 60)
            ? FORMAT(builder, " unless %s", goal_name(builder, below(pool, goal + 1)))
            : "";
    add_step(builder, FORMAT(builder, "%s %s%s",
                             best    ? "best  "
                             : every ? "forall"
                                     : "exists",
                             pattern, unless));
    play(pool, builder->state, move);
    builder->ply++;
}

static bool next_move(LineBuilder *builder, const ProofTree **tree, Move *move)
{
    if (!*tree)
        return random_move(builder->pool, builder->state, LEGAL_MOVES, move);
    const ProofBranch *branch;
    do
        branch = &(*tree)->moves.items[below(builder->pool, (*tree)->moves.count)];
    while (!branch->next);
    *move = branch->move;
    *tree = branch->next;
    return true;
}

/* Chooses where the line starts and ends. With no tree it is a random walk, whose goal is the
 * earlier concept or -1. */
static const ProofTree *choose_path(LineBuilder *builder, Endpoint *endpoint)
{
    RandomPool *pool = builder->pool;
    const ProofTree *tree = NULL;
    int tries = chance(pool, builder->goal_concept >= 0 ? 20 : 65) ? 50 : 0;
    do {
        state_copy(builder->game, builder->state,
                   pool->positions[below(pool, pool->position_count)]);
        tree = tries > 0 ? proofs_of(pool, builder->state, endpoint) : NULL;
    } while (!tree && --tries > 0);
    if (!tree && builder->goal_concept >= 0)
        *endpoint =
            (Endpoint){below(pool, PLIES_MAX + 1 - builder->earlier[builder->goal_concept].plies),
                       builder->game->goal_count};
    else if (!tree)
        *endpoint = (Endpoint){1 + below(pool, 3), -1};
    return tree;
}

static void add_steps(LineBuilder *builder)
{
    Endpoint endpoint;
    Move move;
    const ProofTree *tree = choose_path(builder, &endpoint);
    builder->side = state_side(builder->game, builder->state);
    builder->plies = endpoint.depth;
    add_steps_without_turn(builder);
    while (builder->ply < endpoint.depth && next_move(builder, &tree, &move)) {
        bool loser = (endpoint.depth - builder->ply) % 2 == 0;
        bool every = chance(builder->pool, loser ? 85 : endpoint.goal < 0 ? 40 : 8);
        add_move(builder, &move, every, loser ? endpoint.goal : -1);
        add_steps_without_turn(builder);
    }
    for (; builder->ply < endpoint.depth; builder->ply++)
        add_step(builder, "exists any");
    if (endpoint.goal == builder->game->goal_count)
        affordable_concept(builder, builder->goal_concept);
    builder->earlier[builder->earlier_count].harmless |= endpoint.goal < 0 || endpoint.depth % 2;
    if (endpoint.goal >= 0)
        add_step(builder, FORMAT(builder, "goal   %s", goal_name(builder, endpoint.goal)));
}

static const char *line_text(LineBuilder *builder)
{
    add_steps(builder);
    const char *globals = NULL;
    for (int i = 0; i < builder->known_count; i++)
        if (builder->known[i].global)
            globals =
                globals ? FORMAT(builder, "%s, v_%d", globals, i) : FORMAT(builder, "v_%d", i);
    return globals ? FORMAT(builder, "    global %s\n%s", globals, text_string(&builder->text))
                   : text_string(&builder->text);
}

static void add_concept(Text *text, RandomPool *pool, EarlierConcept *earlier, int index)
{
    int goal = chance(pool, 50) ? earlier_concept(pool, index) : -1;
    if (goal >= 0 && earlier[goal].harmless)
        goal = -1;
    text_printf(text, "\nconcept c%d\n", index);
    if (goal >= 0)
        text_printf(text, "    goals  c%d\n", goal);
    for (int line = 0; line == 0 || (line < 3 && chance(pool, 20)); line++) {
        LineBuilder builder = {pool,  pool->rules->game,    earlier,
                               index, .goal_concept = goal, .text.arena = pool->arena};
        text_printf(text, "%s%s", line > 0 ? "or\n" : "", line_text(&builder));
        if (builder.plies > earlier[index].plies)
            earlier[index].plies = builder.plies;
    }
}

const char *random_concepts(RandomPool *pool, int count)
{
    EarlierConcept *earlier = ARENA_ARRAY(pool->arena, EarlierConcept, count);
    Text text = {.arena = pool->arena};
    text_printf(&text, "use %s\n", pool->rules->game->name);
    for (int i = 0; i < count; i++)
        add_concept(&text, pool, earlier, i);
    return text.bytes;
}
