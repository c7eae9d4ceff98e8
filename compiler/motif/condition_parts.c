/* Costs favour the latest moves, and a square on the boards just before and after its move. */
#include "compiler/motif/condition_parts.h"

#include <string.h>

static const float origin_costs[WINDOW_MOVES] = {4, 2.5F, 2, 1.5F};
static const float destination_costs[WINDOW_MOVES] = {3, 2, 2, 1};
static const float board_costs[LAST_BOARD + 1] = {4, 2.5F, 2, 1, 0.5F};

enum { FAR_RANKS = 3 };

typedef struct {
    Arena *arena;
    const InventedTerms *terms;
    const Domain *domain;
    const Game *game;
    ConditionParts parts;
} Listing;

float condition_board_cost(int board)
{
    return board_costs[board];
}

float condition_square_cost(const Operand *square, int board)
{
    if (!square->slot)
        return square->cost + board_costs[board];
    /* The piece stands on an origin before its move, and on any other square after it. */
    float late = (float)(board - square->move);
    float distance = square->slot->is_origin ? (late > 0 ? late : -late)
                     : late > 0              ? late - 1
                                             : 0.5F - late;
    return square->cost + board_costs[board] / 2 + (distance < 2 ? distance : 2);
}

static bool same_bits(const Bits *a, const Bits *b)
{
    return memcmp(a, b, sizeof *a) == 0;
}

/* NULL unless this is the first action that has such a slot. */
static const SharedSlot *share_slot(Arena *arena, const Game *game, int action, int index)
{
    const Slot *slot = &game->actions[action].slots[index];
    const Roles *roles = &game->notation.roles[action];
    SharedSlot shared = {slot->name, slot->sort, roles->from == index, roles->to == index,
                         .is_capture = roles->capture == index};
    for (int i = 0; i < game->action_count; i++) {
        shared.index[i] = -1;
        for (int j = 0; j < game->actions[i].slot_count; j++)
            if (strcmp(game->actions[i].slots[j].name, slot->name) == 0)
                shared.index[i] = j;
        if (shared.index[i] >= 0 &&
            (i < action || game->actions[i].slots[shared.index[i]].sort != slot->sort))
            return NULL;
    }
    return arena_copy(arena, &shared, sizeof shared);
}

static void list_slot(Listing *l, const SharedSlot *slot, bool is_plain_piece)
{
    for (int move = 0; move < WINDOW_MOVES; move++) {
        Operand operand = {slot, move,
                           .cost = (slot->is_origin ? origin_costs : destination_costs)[move]};
        operand.cost += !slot->is_origin && !slot->is_destination && !is_plain_piece;
        if (slot->sort == SORT_SQUARE)
            ARENA_PUSH(l->arena, l->parts.squares, l->parts.square_count, operand);
        else if (slot->sort == SORT_PIECE)
            ARENA_PUSH(l->arena, l->parts.pieces, l->parts.piece_count, operand);
    }
}

static void list_operands(Listing *l)
{
    const Game *game = l->game;
    for (int action = 0; action < game->action_count; action++)
        for (int i = 0; i < game->actions[action].slot_count; i++) {
            const SharedSlot *slot = share_slot(l->arena, game, action, i);
            if (slot)
                list_slot(l, slot, slot->is_capture || game->notation.roles[action].piece == i);
        }
    BITS_EACH (piece, &l->terms->royals)
        for (int of_mover = 0; of_mover < 2; of_mover++)
            ARENA_PUSH(
                l->arena, l->parts.squares, l->parts.square_count,
                ((Operand){.piece = piece, .of_mover = of_mover, .cost = of_mover ? 3 : 1.5F}));
}

/* Does the relation reach a square by its coordinates, given their differences? */
static bool lies_by(const SquareRelation *relation, int files, int ranks)
{
    return (relation->kind == RELATION_RANK && ranks == 0) ||
           (relation->kind == RELATION_FILE && files == 0) ||
           (relation->kind == RELATION_LEFT && files < 0) ||
           (relation->kind == RELATION_RIGHT && files > 0);
}

static Bits related_squares(const Game *game, const SquareRelation *relation, int side, int square)
{
    Bits related = {0};
    int seen = game_seen_by(game, side, SORT_SQUARE, square);
    if (relation->kind == RELATION_SELF)
        bits_add(&related, square);
    BITS_EACH (index, &relation->directions) {
        const Direction *step = &game->directions[game_seen_by(game, side, SORT_DIRECTION, index)];
        int to = game_offset(game, square, step->files, step->ranks);
        if (to >= 0)
            bits_add(&related, to);
    }
    BITS_EACH (other, &game->squares) {
        if (other != seen && lies_by(relation, other % game->files - seen % game->files,
                                     other / game->files - seen / game->files))
            bits_add(&related, game_seen_by(game, side, SORT_SQUARE, other));
    }
    return related;
}

static void add_constant_relation(Listing *l, SquareRelation relation)
{
    for (int i = 0; relation.kind == RELATION_STEP && i < l->parts.relation_count; i++)
        if (same_bits(&l->parts.relations[i].directions, &relation.directions))
            return;
    Bits *table = ARENA_ARRAY(l->arena, Bits, 2 * SQUARE_MAX);
    for (int side = 0; side < 2; side++)
        BITS_EACH (square, &l->game->squares)
            table[side * SQUARE_MAX + square] = related_squares(l->game, &relation, side, square);
    relation.table = table;
    ARENA_PUSH(l->arena, l->parts.relations, l->parts.relation_count, relation);
}

/* The directions of one step whose sign of ranks is `ahead`; with 0, all of one step. */
static Bits adjacent_directions(const Game *game, int ahead)
{
    Bits found = {0};
    for (int i = 0; i < game->direction_count; i++) {
        const Direction *step = &game->directions[i];
        if (step->files * step->files <= 1 && step->ranks * step->ranks <= 1 &&
            (!ahead || step->ranks == ahead))
            bits_add(&found, i);
    }
    return found;
}

static void list_relations(Listing *l)
{
    add_constant_relation(l, (SquareRelation){RELATION_SELF, .cost = 0});
    for (int i = 0; i < l->terms->term_count; i++) {
        const SetTerm *term = &l->terms->terms[i];
        if (term->is_relation)
            ARENA_PUSH(l->arena, l->parts.relations, l->parts.relation_count,
                       ((SquareRelation){RELATION_TERM, term, .cost = term->cost}));
    }
    add_constant_relation(l, (SquareRelation){RELATION_STEP, .cost = 3,
                                              .directions = adjacent_directions(l->game, 0)});
    for (int i = 0; i < l->domain->set_count; i++)
        if (l->domain->sets[i].sort == SORT_DIRECTION)
            add_constant_relation(l, (SquareRelation){RELATION_STEP, .cost = 4,
                                                      .directions = l->domain->sets[i].members});
    for (int ahead = -1; ahead <= 1; ahead += 2)
        add_constant_relation(l,
                              (SquareRelation){RELATION_STEP, .cost = 5,
                                               .directions = adjacent_directions(l->game, ahead)});
    /* With few directions, each may matter by itself. */
    for (int i = 0; l->game->direction_count <= 4 && i < l->game->direction_count; i++) {
        SquareRelation single = {RELATION_STEP, .cost = 5};
        bits_add(&single.directions, i);
        add_constant_relation(l, single);
    }
    add_constant_relation(l, (SquareRelation){RELATION_RANK, .cost = 5});
    add_constant_relation(l, (SquareRelation){RELATION_FILE, .cost = 5});
    add_constant_relation(l, (SquareRelation){RELATION_LEFT, .cost = 3});
    add_constant_relation(l, (SquareRelation){RELATION_RIGHT, .cost = 3});
}

static void add_piece_set(Listing *l, Bits pieces, float cost)
{
    if (bits_count(&pieces) == 0)
        return;
    for (int i = 0; i < l->parts.piece_set_count; i++)
        if (same_bits(&l->parts.piece_sets[i].values, &pieces))
            return;
    float slot_cost = bits_has(&pieces, PIECE_NONE) ? 0 : bits_count(&pieces) == 1 ? 2 : 3;
    ARENA_PUSH(l->arena, l->parts.piece_sets, l->parts.piece_set_count,
               ((ValueSet){pieces, slot_cost}));
    for (Owner owner = OWNER_OWN; owner <= OWNER_ENEMY && !bits_has(&pieces, PIECE_NONE); owner++)
        ARENA_PUSH(l->arena, l->parts.occupancies, l->parts.occupancy_count,
                   ((Occupancy){owner, pieces, .cost = cost}));
}

static Bits pieces_worth_at_least(const Game *game, int worth, const Bits *excluded)
{
    Bits pieces = {0};
    for (int piece = 1; piece < game->piece_count; piece++)
        if (game->worth[piece] >= worth && !(excluded && bits_has(excluded, piece)))
            bits_add(&pieces, piece);
    return pieces;
}

static void list_occupancies(Listing *l)
{
    const Game *game = l->game;
    Bits real = pieces_worth_at_least(game, INT32_MIN, NULL), none = {{1 << PIECE_NONE}};
    const Occupancy plain[] = {{OWNER_ANY, game_values(game, SORT_PIECE), false, 0},
                               {OWNER_ANY, real, false, 2},
                               {OWNER_ANY, none, false, 2},
                               {OWNER_OWN, real, true, 3},
                               {OWNER_ENEMY, real, true, 3}};
    for (size_t i = 0; i < sizeof plain / sizeof *plain; i++)
        ARENA_PUSH(l->arena, l->parts.occupancies, l->parts.occupancy_count, plain[i]);
    add_piece_set(l, none, 0);
    add_piece_set(l, real, 1);
    for (int piece = 1; piece < game->piece_count; piece++)
        add_piece_set(l, (Bits){{(Word)1 << piece}}, bits_has(&l->terms->royals, piece) ? 2 : 3);
    add_piece_set(l, l->terms->sliders, 3);
    add_piece_set(l, pieces_worth_at_least(game, INT32_MIN, &l->terms->royals), 4);
    for (int piece = 1; piece < game->piece_count; piece++) {
        Bits dearer = pieces_worth_at_least(game, game->worth[piece], NULL);
        add_piece_set(l, dearer, bits_count(&dearer) == bits_count(&real) - 1 ? 3 : 5);
    }
    for (int i = 0; i < l->domain->set_count; i++)
        if (l->domain->sets[i].sort == SORT_PIECE)
            add_piece_set(l, l->domain->sets[i].members, 5);
}

static void list_occupancies_of_either_side(Listing *l)
{
    ConditionParts *parts = &l->parts;
    parts->local_occupancy_count = parts->occupancy_count;
    for (int i = 0; i < parts->local_occupancy_count; i++) {
        Occupancy either = parts->occupancies[i];
        bool wanted = either.owner == OWNER_OWN && !either.negated;
        either.owner = OWNER_ANY;
        if (wanted)
            ARENA_PUSH(l->arena, parts->occupancies, parts->occupancy_count, either);
    }
}

static void add_rectangle(Listing *l, int first, int last, float cost)
{
    const Game *game = l->game;
    ValueSet set = {.cost = cost};
    BITS_EACH (square, &game->squares)
        if (first <= square && square <= last && first % game->files <= square % game->files &&
            square % game->files <= last % game->files)
            bits_add(&set.values, square);
    if (bits_count(&set.values) > 0)
        ARENA_PUSH(l->arena, l->parts.square_sets, l->parts.square_set_count, set);
}

/* Each square, rank and file, and all from an edge up to one of those. */
static void list_square_sets(Listing *l)
{
    int files = l->game->files, area = files * l->game->ranks;
    BITS_EACH (square, &l->game->squares)
        add_rectangle(l, square, square, 6);
    for (int file = 0; file < files; file++) {
        add_rectangle(l, file, area - files + file, 5);
        add_rectangle(l, 0, area - files + file, 6);
        add_rectangle(l, file, area - 1, 6);
    }
    for (int first = 0; first < area; first += files) {
        add_rectangle(l, first, first + files - 1, 5);
        add_rectangle(l, 0, first + files - 1, 6);
        add_rectangle(l, first, area - 1, 6);
    }
}

static void add_property(Listing *l, SquareProperty property)
{
    for (int i = 0; !property.term && i < l->parts.property_count; i++)
        if (same_bits(&l->parts.properties[i].region, &property.region))
            return;
    ARENA_PUSH(l->arena, l->parts.properties, l->parts.property_count, property);
}

static void list_regions(Listing *l)
{
    const Game *game = l->game;
    for (int ranks = 1; ranks <= FAR_RANKS && ranks < game->ranks; ranks++) {
        SquareProperty far = {.cost = (float)(2 + ranks)};
        BITS_EACH (square, &game->squares)
            if (square / game->files >= game->ranks - ranks)
                bits_add(&far.region, square);
        add_property(l, far);
    }
    for (int i = 0; i < l->domain->set_count; i++)
        if (l->domain->sets[i].sort == SORT_SQUARE)
            add_property(l, (SquareProperty){.region = l->domain->sets[i].members,
                                             .region_name = l->domain->sets[i].name,
                                             .cost = 4});
}

static void list_properties(Listing *l)
{
    for (int i = 0; i < l->terms->term_count; i++) {
        const SetTerm *term = &l->terms->terms[i];
        for (int negated = 0; !term->is_relation && negated <= term->negatable; negated++)
            add_property(l, (SquareProperty){term, negated, .cost = term->cost + (float)negated});
    }
    list_regions(l);
}

ConditionParts condition_parts_list(Arena *arena, const InventedTerms *terms)
{
    const Domain *domain = terms->program->domain;
    Listing listing = {arena, terms, domain, .game = &domain->game};
    list_operands(&listing);
    list_relations(&listing);
    list_occupancies(&listing);
    list_occupancies_of_either_side(&listing);
    list_square_sets(&listing);
    list_properties(&listing);
    return listing.parts;
}
