/* To find a threat, `leaving` is translated again, assuming that there is one royal piece and
 * nothing else. So the result holds after any move that keeps that piece, whatever the `valid`
 * rules say. If it is written as steps and rays from the royal piece, they are read off. Otherwise
 * they are guessed, and then proved to mean the same. */
#include "compiler/plan/legality/forbidden.h"

#include "compiler/ir/analysis.h"
#include "compiler/ir/geometry.h"

enum { CHEAP_RULE = 16 };

/* Parsing steps and rays */

typedef struct {
    Graph *graph;
    Contents royal, enemy;
    Reaches reaches;
} ThreatParser;

static bool parse_reach(ThreatParser *parser, const Expr *reach, Contents attackers)
{
    const Expr *source = reach->operands[0];
    if (source->op != OP_CELLS || source->may != parser->royal || !reach->operands[1]->bits ||
        (reach->op == OP_RAY && reach->operands[2] != expr_cells(parser->graph, 1)))
        return false;
    BITS_EACH (direction, reach->operands[1]->bits)
        (reach->op == OP_RAY ? parser->reaches.rays : parser->reaches.steps)[direction] |=
            attackers;
    return contents_within(attackers, parser->enemy);
}

static bool parse_attacks(ThreatParser *parser, const Expr *expr, Contents attackers);

/* A reach between two unique pieces may have been written starting from either. */
static bool parse_intersection(ThreatParser *parser, Expr *cells, const Expr *set,
                               Contents attackers)
{
    bool inward = (set->op == OP_STEP || set->op == OP_RAY) && set->operands[0]->op == OP_CELLS &&
                  cells->may == parser->royal;
    if (inward && attackers == parser->graph->contents)
        return parse_attacks(parser, expr_reach_back(parser->graph, set, cells),
                             set->operands[0]->may);
    return parse_attacks(parser, set, attackers & cells->may);
}

static bool parse_attacks(ThreatParser *parser, const Expr *expr, Contents attackers)
{
    if (expr->op == OP_STEP || expr->op == OP_RAY)
        return parse_reach(parser, expr, attackers);
    if (expr->op == OP_AND && expr->type == TYPE_SET && expr->count == 2) {
        int cells = expr->operands[1]->op == OP_CELLS;
        return expr->operands[cells]->op == OP_CELLS &&
               parse_intersection(parser, expr->operands[cells], expr->operands[!cells], attackers);
    }
    bool parsed = expr->op == OP_OR || expr->op == OP_SOME;
    for (int i = 0; parsed && i < expr->count; i++)
        parsed = parse_attacks(parser, expr->operands[i], attackers);
    return parsed;
}

static ThreatParser *parser_new(Graph *graph, Contents royal)
{
    ThreatParser *parser = ARENA_NEW(graph->arena, ThreatParser);
    parser->graph = graph;
    parser->royal = royal;
    parser->enemy = contents_of_side(graph->game, royal & contents_of_side(graph->game, false));
    return parser;
}

/* Translating */

const SymbolicBoard *forbidden_other_board(Planner *planner)
{
    void **memo = planner_memo(planner, "other board", NULL, 0);
    if (!*memo)
        *memo = board_flip(planner, planner->board);
    return *memo;
}

static Expr *translate_forbidden(Planner *planner, const SymbolicBoard *board,
                                 const SymbolicMove *move)
{
    const Clause *clause = move_clause(move);
    Environment environment =
        environment_new(planner, board, clause->variable_count, (ExprList){0});
    for (int i = 0; i < move->action->signature->slot_count; i++) {
        Expr *slot = move->slots.count ? move->slots.items[i] : NULL;
        const Variable *variable = clause->slots[i];
        if (variable->sort == SORT_SQUARE)
            slot = move_slot_variable(planner, i, TYPE_SQUARE, variable->name);
        else if (!slot || (slot->op != OP_CONSTANT && slot->op != OP_VARIABLE))
            slot = planner_unknown(planner, variable);
        environment.values[i] = slot;
    }
    return expr_not(planner->graph, translate_formula(environment, clause->leaving));
}

static bool reads_slots(const Graph *graph, const Expr *condition)
{
    return condition->free_count > expr_depends(condition, graph->state);
}

/* What is known of a forbidden condition. */
typedef struct {
    SymbolicMove move; /* with no slots, if the condition reads none */
    Expr *condition;
    bool has_been_recognized;
    const Threat *threat;
} Forbidden;

static Forbidden *memoize(Planner *planner, const void *key, SymbolicMove move)
{
    void **memo = planner_memo(planner, "forbidden", key, move.before->flipped);
    if (!*memo) {
        const SymbolicBoard *board =
            move.before->flipped ? forbidden_other_board(planner) : planner->board;
        Forbidden forbidden = {move, translate_forbidden(planner, board, &move), false, NULL};
        *memo = arena_copy(planner->graph->arena, &forbidden, sizeof forbidden);
    }
    return *memo;
}

/* Are both the same combination of queries that have no parameters? */
static bool is_same_formula(const Formula *a, const Formula *b)
{
    if (a->kind != b->kind || a->count != b->count)
        return false;
    if (a->kind == FORMULA_NOT || a->kind == FORMULA_OPPONENT)
        return is_same_formula(a->body, b->body);
    if (a->kind != FORMULA_AND && a->kind != FORMULA_OR)
        return a->kind == FORMULA_CALL && a->count == 0 && a->query == b->query;
    for (int i = 0; i < a->count; i++)
        if (!is_same_formula(a->parts[i], b->parts[i]))
            return false;
    return true;
}

/* The first clause of the move's action that evidently has the same `leaving`. */
static const Clause *representative_clause(const SymbolicMove *move)
{
    const Clause *clause = move->action->clauses, *own = move_clause(move);
    while (clause < own && !is_same_formula(clause->leaving, own->leaving))
        clause++;
    return clause;
}

static Forbidden *forbidden_of(Planner *planner, const SymbolicMove *move)
{
    SymbolicMove any = *move;
    any.slots = (ExprList){0};
    Forbidden *of_clause = memoize(planner, representative_clause(move), any);
    return move->slots.count && reads_slots(planner->graph, of_clause->condition)
               ? memoize(planner, move->slots.items, *move)
               : of_clause;
}

Expr *forbidden_condition(Planner *planner, const SymbolicMove *move)
{
    return move_clause(move)->leaving->kind == FORMULA_TRUE
               ? planner->graph->no
               : forbidden_of(planner, move)->condition;
}

/* The simplifier takes it for granted that a unique piece is on the board. Does the condition still
 * cover all that is forbidden once the enemy's has been captured? */
static bool survives_capture(Planner *planner, const Forbidden *forbidden, int piece)
{
    Graph *graph = planner->graph;
    SymbolicBoard *board = board_copy(planner, planner->board);
    Contents captured = board->kinds[OWNER_ENEMY][piece]->may;
    board->all[OWNER_ENEMY] = expr_without(graph, board->all[OWNER_ENEMY], captured);
    board->all[OWNER_ANY] = expr_without(graph, board->all[OWNER_ANY], captured);
    board->kinds[OWNER_ENEMY][piece] = graph->nowhere;
    board->kinds[OWNER_ANY][piece] = board->kinds[OWNER_OWN][piece];
    Expr *exact =
        expr_without(graph, translate_forbidden(planner, board, &forbidden->move), captured);
    Expr *simplified = expr_without(graph, forbidden->condition, captured);
    return expr_or(graph, simplified, exact) == simplified;
}

bool forbidden_sensitivity(Planner *planner, SymbolicMove *move, SimpleMove ends,
                           Sensitivity *sensitivity)
{
    Graph *graph = planner->graph;
    const Forbidden *forbidden = forbidden_of(planner, move);
    if (!sensitivity_find(planner, move, ends, forbidden->condition, sensitivity))
        return false;
    void **memo = planner_memo(planner, "presumed pieces", forbidden, 0);
    if (!*memo) {
        Expr *presumed = graph->nowhere;
        for (int piece = 1; piece < planner->game->piece_count; piece++) {
            Expr *pieces = planner->board->kinds[OWNER_ENEMY][piece];
            if (pieces->single && !survives_capture(planner, forbidden, piece))
                presumed = expr_or(graph, presumed, pieces);
        }
        *memo = presumed;
    }
    sensitivity->targets =
        expr_named(graph, "sensitive_targets", expr_or(graph, sensitivity->targets, *memo));
    return true;
}

/* Translates the condition for a state of which it is known only that the own side has one piece of
 * this kind. With a parser, it then sets `*parsed`. With none, it assumes that there is no such
 * piece instead. */
static Expr *translate_assuming(Planner *planner, const SymbolicMove *move, int piece,
                                ThreatParser *parser, bool *parsed)
{
    Graph *graph = planner->graph;
    Expr *state = graph->state;
    Contents unique = graph->unique, scarce = graph->scarce;
    graph->scarce = 0;
    graph->unique = parser ? parser->royal : 0;
    void **memo =
        planner_memo(planner, "assumed state", NULL, parser ? __builtin_ctzll(parser->royal) : 0);
    graph->state = *memo = *memo ? *memo : expr_variable(graph, TYPE_STATE, "p");

    Planner assuming = *planner;
    assuming.memo_count = 0;
    assuming.memos = NULL;
    assuming.known = (ExprList){0};
    assuming.board = board_of_state(&assuming);
    SymbolicBoard *board =
        (move->before->flipped ? board_flip : board_copy)(planner, assuming.board);
    if (!parser) {
        board->kinds[OWNER_OWN][piece] = graph->nowhere;
        board->kinds[OWNER_ANY][piece] = board->kinds[OWNER_ENEMY][piece];
    }
    Expr *condition = translate_forbidden(&assuming, board, move);
    if (parser)
        *parsed = parse_attacks(parser, condition, graph->contents);
    graph->state = state;
    graph->unique = unique;
    graph->scarce = scarce;
    return condition;
}

/* Recognizing */

/* Equal threats are one object. */
static const Threat *intern(Planner *planner, const Threat *threat)
{
    void **memo = planner_memo(planner, "threat", threat_in_check_of_any(planner->graph, threat),
                               threat->applies->id);
    if (!*memo)
        *memo = arena_copy(planner->graph->arena, threat, sizeof *threat);
    return *memo;
}

static const Threat *threat_to_piece(Planner *planner, const Forbidden *forbidden, int piece)
{
    Graph *graph = planner->graph;
    const SymbolicMove *move = &forbidden->move;
    Contents royal = contents_of(planner->game, move->before->flipped, piece);
    ThreatParser *parser = parser_new(graph, royal);
    bool parsed = false;
    Expr *condition = translate_assuming(planner, move, piece, parser, &parsed);
    void **memo = planner_memo(planner, "threat to piece", condition, piece);
    if (*memo && (graph->unique & royal))
        return *memo;
    MeaningScope scope = {.royal = royal};
    if (!parsed) {
        parser = parser_new(graph, royal);
        if (!meaning_guess_reaches(graph, scope, condition, &parser->reaches) ||
            !parser->reaches.is_open)
            return NULL;
    }
    Threat threat = threat_new(graph, move->before->flipped, piece, &parser->reaches);
    if (threat.count == 0 || geometry_rays_overlap(graph, threat.rays->bits) ||
        !(parsed || *memo ||
          meaning_is_equal(graph, scope, condition, threat_in_check_of_any(graph, &threat))))
        return NULL;
    threat.condition = forbidden->condition;
    threat.applies = list_has(planner->known, threat.applies) ? graph->yes : threat.applies;
    if (!threat.royals->single && translate_assuming(planner, move, piece, NULL, NULL) != graph->no)
        threat.applies = expr_and(graph, threat.applies, expr_some(graph, threat.royals));
    return *memo = (void *)intern(planner, &threat);
}

/* Finds the pieces that a condition tells apart from all others of their side. False if it calls a
 * function. */
static bool find_named_pieces(Graph *graph, ExprMap *seen, Expr *expr, Contents own,
                              Contents *named)
{
    if (!map_visit(graph, seen, expr))
        return true;
    if (expr->op == OP_CELLS && __builtin_popcountll(expr->may & own) == 1)
        *named |= expr->may & own;
    if (expr->op == OP_CELLS && __builtin_popcountll(~expr->may & own) == 1)
        *named |= ~expr->may & own;
    bool has_no_call = !expr->function;
    for (int i = 0; !expr->function && i < expr->count; i++)
        has_no_call &= find_named_pieces(graph, seen, expr->operands[i], own, named);
    return has_no_call;
}

static const Threat *recognize(Planner *planner, const Forbidden *forbidden)
{
    Graph *graph = planner->graph;
    bool flipped = forbidden->move.before->flipped;
    void **is_no_threat = planner_memo(planner, "no threat", forbidden->condition, flipped);
    Contents named = 0;
    if (*is_no_threat || reads_slots(graph, forbidden->condition) ||
        !find_named_pieces(graph, &(ExprMap){0}, forbidden->condition,
                           contents_of_side(planner->game, flipped), &named))
        return NULL;
    for (int piece = planner->game->piece_count - 1; piece > 0; piece--) {
        const Threat *threat = named & contents_of(planner->game, flipped, piece)
                                   ? threat_to_piece(planner, forbidden, piece)
                                   : NULL;
        if (threat)
            return threat;
    }
    *is_no_threat = planner;
    return NULL;
}

const Threat *forbidden_threat(Planner *planner, const SymbolicMove *move)
{
    if (move_clause(move)->leaving->kind == FORMULA_TRUE || move->before->before)
        return NULL;
    Forbidden *forbidden = forbidden_of(planner, move);
    if (!forbidden->has_been_recognized)
        forbidden->threat = recognize(planner, forbidden);
    forbidden->has_been_recognized = true;
    return forbidden->threat;
}

const Threat *forbidden_threat_of_game(Planner *planner, const SymbolicBoard *board)
{
    const Threat *threat = NULL;
    bool depends_on_case = false;
    for (int i = 0; i < planner->game->action_count; i++)
        for (int j = 0; !threat && j < planner->domain->actions[i].clause_count; j++) {
            SymbolicMove any = {&planner->domain->actions[i], i, j, .before = board};
            threat = forbidden_threat(planner, &any);
            depends_on_case |= reads_slots(planner->graph, forbidden_condition(planner, &any));
        }
    MoveCases cases = !threat && depends_on_case ? cases_of_board(planner, board) : (MoveCases){0};
    for (int i = 0; !threat && i < cases.count; i++)
        threat = forbidden_threat(planner, &cases.items[i].move);
    return threat;
}

/* The squares on which the cheap `valid` rules let a royal piece stand. */
static Bits home_squares(Planner *planner, Contents royal)
{
    Graph *graph = planner->graph;
    Expr *valid = graph->yes;
    for (int i = 0; i < planner->known.count; i++)
        if (planner->known.items[i]->cost <= CHEAP_RULE)
            valid = expr_and(graph, valid, planner->known.items[i]);
    return meaning_royal_squares(graph, royal, valid);
}

static const ScreenedThreat *screened_threat_to(Planner *planner, const SymbolicMove *move,
                                                int piece)
{
    Graph *graph = planner->graph;
    ThreatParser *parser = parser_new(graph, contents_of(planner->game, false, piece));
    Expr *condition = translate_assuming(planner, move, piece, parser, &(bool){false});
    Bits home = home_squares(planner, parser->royal);
    bool is_confined = !bits_within(&planner->game->squares, &home);
    MeaningScope scope = {.royal = parser->royal, .centres = is_confined ? &home : NULL};
    ScreenedThreat *threat = ARENA_NEW(graph->arena, ScreenedThreat);
    if (!meaning_guess_reaches(graph, scope, condition, &threat->reaches))
        return NULL;
    Threat open = threat_new(graph, false, piece, &threat->reaches);
    threat->open = *threat_on_sets(graph, &open);
    threat->condition = forbidden_condition(planner, move);
    threat->squares = expr_constant_set(graph, TYPE_SET, &home);
    for (int i = 0; i < graph->vector_count; i++) {
        threat->reaches.screened[i] &= parser->enemy;
        threat->reaches.lame[i] &= parser->enemy;
    }
    Expr *attacked = expr_and(graph, open.royals, screened_danger(graph, threat));
    return meaning_is_equal(graph, scope, condition, expr_some(graph, attacked)) ? threat : NULL;
}

const ScreenedThreat *forbidden_screened_threat(Planner *planner, const SymbolicMove *move)
{
    Graph *graph = planner->graph;
    Contents royals = graph->unique & contents_of_side(planner->game, false);
    if (!royals || move_clause(move)->leaving->kind == FORMULA_TRUE ||
        reads_slots(graph, forbidden_condition(planner, move)))
        return NULL;
    return screened_threat_to(planner, move, __builtin_ctzll(royals));
}

/* Parses each alternative of a condition as an attack on one side's royal piece or the other's. */
static bool parse_either(ThreatParser **parsers, Expr *expr)
{
    Graph *graph = parsers[0]->graph;
    bool parsed = expr->op == OP_OR || expr->op == OP_SOME;
    for (int i = 0; parsed && i < expr->count; i++)
        parsed = parse_either(parsers, expr->operands[i]);
    for (int side = 0; !parsed && side < 2; side++)
        parsed = parse_attacks(parser_new(graph, parsers[side]->royal), expr, graph->contents) &&
                 parse_attacks(parsers[side], expr, graph->contents);
    return parsed;
}

ThreatPair forbidden_threat_pair(Planner *planner, const SymbolicMove *move)
{
    Graph *graph = planner->graph;
    Contents own = graph->unique & contents_of_side(planner->game, false);
    if (!own)
        return (ThreatPair){0};
    int piece = __builtin_ctzll(own);
    Expr *condition = forbidden_condition(planner, move);
    ThreatParser *parsers[] = {parser_new(graph, contents_of(planner->game, false, piece)),
                               parser_new(graph, contents_of(planner->game, true, piece))};
    if (!parse_either(parsers, condition))
        return (ThreatPair){0};
    Threat *threats = ARENA_ARRAY(graph->arena, Threat, 2);
    for (int side = 0; side < 2; side++) {
        threats[side] = threat_new(graph, side, piece, &parsers[side]->reaches);
        if (geometry_rays_overlap(graph, threats[side].rays->bits))
            return (ThreatPair){0};
    }
    return (ThreatPair){condition, &threats[0], &threats[1]};
}

bool forbidden_is_masked(Planner *planner, const Threat *threat, SymbolicMove *move,
                         SimpleMove ends)
{
    return forbidden_threat(planner, move) == threat &&
           threat_mover(planner, threat, move, ends) != MOVER_UNKNOWN;
}

Expr *forbidden_drop_exceptions(Planner *planner, const Threat *threat, SymbolicMove *drop,
                                int slot)
{
    Graph *graph = planner->graph;
    SimpleMove ends = {NULL, drop->slots.items[slot]};
    if (forbidden_is_masked(planner, threat, drop, ends))
        return graph->nowhere;
    Expr *to = move_slot_variable(planner, slot, TYPE_SQUARE, "to");
    Conjuncts parts = alternatives_split(graph, to, forbidden_condition(planner, drop));
    if (parts.without != threat->condition ||
        threat_mover(planner, threat, drop, ends) != MOVER_OTHER)
        return graph->everywhere;
    return sensitivity_drop_targets(planner, drop, to, parts.with);
}

static bool is_among_attacks(const Threat *threat, const Reaches *reaches, int direction)
{
    Contents steps = reaches->steps[direction], rays = reaches->rays[direction];
    for (int i = 0; i < threat->count; i++)
        if (bits_has(threat->attacks[i].directions->bits, direction)) {
            steps &= ~threat->attacks[i].attackers;
            rays &= threat->attacks[i].op == OP_RAY ? ~threat->attacks[i].attackers : ~(Contents)0;
        }
    return !steps && !rays;
}

bool forbidden_is_implied(Planner *planner, const Threat *threat, Expr *condition)
{
    Graph *graph = planner->graph;
    ThreatParser *parser = parser_new(graph, threat->royals->may);
    if (parse_attacks(parser, condition, graph->contents)) {
        bool implied = true;
        for (int i = 0; i < graph->vector_count; i++)
            implied = implied && is_among_attacks(threat, &parser->reaches, i);
        return implied;
    }
    MeaningScope scope = {.royal = threat->royals->may};
    Contents named = 0;
    find_named_pieces(graph, &(ExprMap){0}, condition, threat->own->may, &named);
    return condition == threat->condition ||
           ((named & scope.royal) &&
            meaning_implies(graph, scope, condition, threat_in_check_of_any(graph, threat)));
}

/* The call of a query, written out. Any other condition is left as it is. */
static Expr *inline_call(Graph *graph, Expr *call)
{
    if (call->op != OP_CALL || call->operands[0] != graph->state || !call->function->body)
        return call;
    Expr *body = call->function->body;
    for (int i = 1; i < call->count; i++)
        body = expr_substitute(graph, body, call->function->parameters.items[i], call->operands[i]);
    return body;
}

/* Negated conjuncts are moved to the conclusion, which keeps both normal forms small. */
bool forbidden_rules_out(Planner *planner, Expr *condition)
{
    Graph *graph = planner->graph;
    void **memo = planner_memo(planner, "ruled out", condition, 0);
    if (*memo)
        return *memo == graph->yes;
    const Threat *threat = forbidden_threat_of_game(planner, planner->board);
    ExprList conjuncts = expr_parts(graph, OP_AND, condition), premises = {0};
    Expr *conclusion = graph->no;
    for (Expr **part = conjuncts.items; part < conjuncts.items + conjuncts.count; part++)
        if ((*part)->op == OP_NOT)
            conclusion = expr_or(graph, conclusion, inline_call(graph, (*part)->operands[0]));
        else
            list_push(graph, &premises, *part);
    list_push(graph, &premises, threat_in_check_of_any(graph, threat));
    bool is_proved = conclusion != graph->no && (graph->unique & threat->royals->may) &&
                     meaning_implies(graph, (MeaningScope){.royal = threat->royals->may},
                                     expr_in_order(graph, OP_AND, premises), conclusion);
    *memo = is_proved ? graph->yes : graph->no;
    return is_proved;
}
