#include "tests/support/random_concepts.h"

#include "compiler/learn/envision.h"
#include "runtime/moves.h"
#include "runtime/notation/notation.h"
#include "runtime/notation/position.h"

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
    ErrorText cause;
    Move move;
    position_read(pool->rules, pool->rules->game->start, state, NULL, &cause);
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

/* The proofs of a random aim, if the state reaches that. */
static const Tree *proofs_of(RandomPool *pool, const Word *state, Aim *aim)
{
    static const Goal own_goals[GOAL_MAX];
    Prover prover = {
        .program = pool->program, .rules = pool->rules, .budget = 20000, .in_order = true};
    *aim = (Aim){1 + below(pool, PLIES_MAX), below(pool, pool->rules->game->goal_count)};
    if (!envision_reaches(&prover, own_goals, *aim, state))
        return NULL;
    const Tree *tree = envision_tree(pool->arena, &prover, own_goals, *aim, state, false);
    return prover.exhausted ? NULL : tree;
}

void random_positions(RandomPool *pool, int count)
{
    for (int i = 0; i < count; i++) {
        Word *state = arena_alloc(pool->arena, state_size(pool->rules->game));
        Aim aim;
        (i % 5 == 0 ? played_position : sparse_position)(pool, state);
        for (int tries = i % 5 > 2 ? 10 : 0; tries > 0 && !proofs_of(pool, state, &aim); tries--)
            sparse_position(pool, state);
        ARENA_PUSH(pool->arena, pool->positions, pool->position_count, state);
    }
}

typedef struct {
    Sort sort;
    int value; /* on the path */
    bool global;
} Known;

/* What later concepts need to know of one. */
typedef struct {
    int plies;     /* with those of the concepts that it names */
    bool harmless; /* some line is not bad for the side to move, so it cannot be a goal */
} Earlier;

/* One line, while it is being written. */
typedef struct {
    RandomPool *pool;
    const Game *game;
    Earlier *earlier;
    int earlier_count;
    int side, ply, plies; /* `plies` counts the concepts that it names too */
    int goal_concept;     /* the earlier concept that is among the goals, or -1 */
    State state;
    int known_count;
    Known known[VARIABLES_MAX];
    const char *text;
} Author;

#define WORDS(author, ...) arena_format((author)->pool->arena, __VA_ARGS__)

static void add_step(Author *author, const char *step)
{
    author->text = WORDS(author, "%s    %s\n", author->text, step);
}

static const char *value_name(Author *author, Sort sort, int value)
{
    if (sort != SORT_SQUARE)
        return sort == SORT_PIECE ? author->game->pieces[value]
                                  : author->game->directions[value].name;
    Name name;
    notation_square_name(author->game, value, name);
    return WORDS(author, "%s", name);
}

/* A constant, a list or a region that has this value of the board. */
static const char *values_with(Author *author, Sort sort, int value)
{
    RandomPool *pool = author->pool;
    const Game *game = author->game;
    int seen = game_seen_by(game, author->side, sort, value);
    if (sort == SORT_SQUARE && chance(pool, 70)) {
        int rank = seen / game->files + 1;
        return WORDS(author, "rank %d..%d", 1 + below(pool, rank) / 2,
                     game->ranks - below(pool, game->ranks - rank + 1) / 2);
    }
    Bits listed = {0}, all = game_values(game, sort);
    for (int more = below(pool, bits_count(&all)); more > 0; more--)
        bits_add(&listed, member_of(pool, all));
    const char *text = value_name(author, sort, seen);
    BITS_EACH (other, &listed)
        if (other != seen)
            text = WORDS(author, "%s, %s", text, value_name(author, sort, other));
    return strchr(text, ',') ? WORDS(author, "{%s}", text) : text;
}

static int new_variable(Author *author, Sort sort, int value)
{
    if (author->known_count == VARIABLES_MAX)
        return -1;
    author->known[author->known_count] = (Known){sort, value, chance(author->pool, 50)};
    return author->known_count++;
}

/* A variable of this sort, with this value unless that is -1; or -1. */
static int known_variable(Author *author, Sort sort, int value)
{
    int start = below(author->pool, VARIABLES_MAX);
    for (int i = 0; i < author->known_count; i++) {
        int at = (start + i) % author->known_count;
        if (author->known[at].sort == sort && (value < 0 || author->known[at].value == value))
            return at;
    }
    return -1;
}

/* What to ask of a slot that has this value, or NULL. */
static const char *slot_pattern(Author *author, Sort sort, int value, int keenness)
{
    RandomPool *pool = author->pool;
    int variable = chance(pool, 2 * keenness) ? known_variable(author, sort, value) : -1;
    if (variable < 0 && chance(pool, keenness))
        variable = new_variable(author, sort, value);
    if (!chance(pool, keenness / 2))
        return variable < 0 ? NULL : WORDS(author, "v_%d", variable);
    const char *values = values_with(author, sort, value);
    return variable < 0 ? values : WORDS(author, "v_%d in %s", variable, values);
}

static int slot_value(Author *author, const Signature *signature, const Move *move, int slot)
{
    if (signature->slots[slot].sort != SORT_SQUARES)
        return move->slot[slot];
    Bits set = {0};
    memcpy(set.word, move->set.word, (size_t)author->game->set_words * sizeof(Word));
    return bits_count(&set) > 0 ? member_of(author->pool, set) : -1;
}

static const char *pattern_of(Author *author, const Signature *signature, const Move *move,
                              int keenness)
{
    const char *slots = NULL;
    for (int i = 0; i < signature->slot_count; i++) {
        Sort sort =
            signature->slots[i].sort == SORT_SQUARES ? SORT_SQUARE : signature->slots[i].sort;
        int value = slot_value(author, signature, move, i);
        const char *asked = value < 0 ? NULL : slot_pattern(author, sort, value, keenness);
        if (asked)
            slots = WORDS(author, "%s%s%s: %s", slots ? slots : "", slots ? ", " : "",
                          signature->slots[i].name, asked);
    }
    return slots ? WORDS(author, "%s(%s)", signature->name, slots) : signature->name;
}

/* A condition on a square that is true on the path, or else as likely true as not. */
static const char *condition_on(Author *author, int square, bool bound)
{
    RandomPool *pool = author->pool;
    int value = author->known[square].value, other = known_variable(author, SORT_SQUARE, -1);
    int piece = state_piece(author->game, author->state, value);
    int direction = known_variable(author, SORT_DIRECTION, -1);
    bool own =
        state_owner(author->game, author->state, value) == state_side(author->game, author->state);
    if (bound && other != square && chance(pool, 40))
        return WORDS(author, "v_%d != v_%d", square, other);
    if (chance(pool, 25))
        return WORDS(author, "v_%d in %s", square, values_with(author, SORT_SQUARE, value));
    if (bound && chance(pool, 30))
        return WORDS(author, "%s(v_%d -%s-%s end_%d, any at end_%d)",
                     chance(pool, 60) ? "not " : "", square,
                     direction >= 0 ? WORDS(author, "v_%d", direction)
                                    : value_name(author, SORT_DIRECTION, below(pool, 4)),
                     chance(pool, 50) ? ">" : ">>", author->ply, author->ply);
    if (piece == PIECE_NONE)
        return WORDS(author, "empty v_%d", square);
    return WORDS(author, "%s %s at v_%d", own ? "own" : "enemy",
                 chance(pool, 50) ? author->game->pieces[piece] : "", square);
}

/* An earlier concept that the line has plies to spare for, or -1. */
static int affordable_concept(Author *author, int concept)
{
    if (concept < 0 || author->ply + author->earlier[concept].plies > PLIES_MAX)
        return -1;
    if (author->ply + author->earlier[concept].plies > author->plies)
        author->plies = author->ply + author->earlier[concept].plies;
    return concept;
}

static int earlier_concept(RandomPool *pool, int count)
{
    return count > 0 ? below(pool, count) : -1;
}

static void add_holds(Author *author)
{
    RandomPool *pool = author->pool;
    int square = known_variable(author, SORT_SQUARE, -1);
    bool bound = square >= 0 && chance(pool, 75);
    if (!bound) {
        int value = member_of(pool, author->game->squares);
        for (int tries = 20; tries > 0 && !state_piece(author->game, author->state, value); tries--)
            value = member_of(pool, author->game->squares);
        square = new_variable(author, SORT_SQUARE, value);
    }
    if (square < 0)
        return;
    const char *condition = condition_on(author, square, bound);
    if (!bound) /* a variable that is used just once would be taken for a misspelling */
        condition = WORDS(author, "%s, v_%d in %s", condition, square,
                          values_with(author, SORT_SQUARE, author->known[square].value));
    add_step(author, WORDS(author, "holds  %s", condition));
}

static void add_steps_without_turn(Author *author)
{
    RandomPool *pool = author->pool;
    Move answer;
    for (int note = 0; note < author->game->note_count; note++)
        if (chance(pool, 60) && random_move(pool, author->state, note, &answer))
            add_step(author, WORDS(author, "note   %s",
                                   pattern_of(author, &author->game->notes[note], &answer, 35)));
    if (chance(pool, 20))
        add_holds(author);
    int concept = chance(pool, 8) ? earlier_concept(pool, author->earlier_count) : -1;
    if (affordable_concept(author, concept) >= 0)
        add_step(author, WORDS(author, "holds  %sc%d", chance(pool, 60) ? "not " : "", concept));
}

static const char *goal_name(Author *author, int goal)
{
    return goal < author->game->goal_count ? author->game->goals[goal]
                                           : WORDS(author, "c%d", author->goal_concept);
}

/* `goal` is the mover's at the end of the line, or -1. */
static void add_move(Author *author, const Move *move, bool every, int goal)
{
    RandomPool *pool = author->pool;
    bool best = every && goal >= 0 && chance(pool, 30);
    every &= !best;
    const char *pattern =
        chance(pool, 12)
            ? "any"
            : pattern_of(author, &author->game->actions[move->action], move, every ? 18 : 30);
    const char *unless = every && goal >= 0 && chance(pool, 60)
                             ? WORDS(author, " unless %s", goal_name(author, below(pool, goal + 1)))
                             : "";
    add_step(author, WORDS(author, "%s %s%s",
                           best    ? "best  "
                           : every ? "forall"
                                   : "exists",
                           pattern, unless));
    play(pool, author->state, move);
    author->ply++;
}

static bool next_move(Author *author, const Tree **tree, Move *move)
{
    if (!*tree)
        return random_move(author->pool, author->state, LEGAL_MOVES, move);
    const Branch *branch;
    do
        branch = &(*tree)->moves.items[below(author->pool, (*tree)->moves.count)];
    while (!branch->next);
    *move = branch->move;
    *tree = branch->next;
    return true;
}

/* Chooses where the line starts and ends. With no tree it is a random walk, whose goal is the
 * earlier concept or -1. */
static const Tree *choose_path(Author *author, Aim *aim)
{
    RandomPool *pool = author->pool;
    const Tree *tree = NULL;
    int tries = chance(pool, author->goal_concept >= 0 ? 20 : 65) ? 50 : 0;
    do {
        state_copy(author->game, author->state, pool->positions[below(pool, pool->position_count)]);
        tree = tries > 0 ? proofs_of(pool, author->state, aim) : NULL;
    } while (!tree && --tries > 0);
    if (!tree && author->goal_concept >= 0)
        *aim = (Aim){below(pool, PLIES_MAX + 1 - author->earlier[author->goal_concept].plies),
                     author->game->goal_count};
    else if (!tree)
        *aim = (Aim){1 + below(pool, 3), -1};
    return tree;
}

static void add_steps(Author *author)
{
    Aim aim;
    Move move;
    const Tree *tree = choose_path(author, &aim);
    author->side = state_side(author->game, author->state);
    author->plies = aim.depth;
    add_steps_without_turn(author);
    while (author->ply < aim.depth && next_move(author, &tree, &move)) {
        bool loser = (aim.depth - author->ply) % 2 == 0;
        bool every = chance(author->pool, loser ? 85 : aim.goal < 0 ? 40 : 8);
        add_move(author, &move, every, loser ? aim.goal : -1);
        add_steps_without_turn(author);
    }
    for (; author->ply < aim.depth; author->ply++)
        add_step(author, "exists any");
    if (aim.goal == author->game->goal_count)
        affordable_concept(author, author->goal_concept);
    author->earlier[author->earlier_count].harmless |= aim.goal < 0 || aim.depth % 2;
    if (aim.goal >= 0)
        add_step(author, WORDS(author, "goal   %s", goal_name(author, aim.goal)));
}

static const char *line_text(Author *author)
{
    add_steps(author);
    const char *globals = NULL;
    for (int i = 0; i < author->known_count; i++)
        if (author->known[i].global)
            globals = globals ? WORDS(author, "%s, v_%d", globals, i) : WORDS(author, "v_%d", i);
    return globals ? WORDS(author, "    global %s\n%s", globals, author->text) : author->text;
}

static const char *concept_text(RandomPool *pool, Earlier *earlier, int index)
{
    int goal = chance(pool, 50) ? earlier_concept(pool, index) : -1;
    if (goal >= 0 && earlier[goal].harmless)
        goal = -1;
    const char *text = arena_format(pool->arena, "\nconcept c%d\n", index);
    if (goal >= 0)
        text = arena_format(pool->arena, "%s    goals  c%d\n", text, goal);
    for (int line = 0; line == 0 || (line < 3 && chance(pool, 20)); line++) {
        Author author = {pool, pool->rules->game, earlier, index, .goal_concept = goal, .text = ""};
        text = WORDS(&author, "%s%s%s", text, line > 0 ? "or\n" : "", line_text(&author));
        if (author.plies > earlier[index].plies)
            earlier[index].plies = author.plies;
    }
    return text;
}

const char *random_concepts(RandomPool *pool, int count)
{
    Earlier *earlier = ARENA_ARRAY(pool->arena, Earlier, count);
    const char *text = arena_format(pool->arena, "use %s\n", pool->rules->game->name);
    for (int i = 0; i < count; i++)
        text = arena_format(pool->arena, "%s%s", text, concept_text(pool, earlier, i));
    return text;
}
