#include "compiler/motif/invented_terms.h"

#include "compiler/front/ast_build.h"
#include "compiler/front/ast_format.h"
#include "compiler/front/load.h"
#include "compiler/jit/jit.h"
#include "compiler/motif/attack_rules.h"
#include "compiler/motif/term_definitions.h"
#include "compiler/support/embedded.h"
#include "runtime/memory.h"
#include "runtime/state.h"

#include <string.h>
#include <xxhash.h>

/* Two queries mean the same if they agree on so many positions, and are not nearly always empty. */
enum { COMPARED_STATES = 400, COMPARED_NONEMPTY = 20 };

static const float USERS_COST = 3, BY_KIND_COST = 5, SAFE_SQUARE_COST = 3;

/* The rules of terms.wyl that a concept may use directly, with their costs in bits. */
static const struct {
    const char *name;
    float cost;
    bool negatable;
} offered[] = {{"attacks", 2, false},
               {"would_win", 3, false},
               {"x_rays_target", 4, false},
               {"screens", 4, false},
               {"attacks_across", 3, false},
               {"attacked", 2, true},
               {"attacked_twice", 5, false},
               {"attacked_by_cheaper", 5, false},
               {"undefended", 3, false},
               {"en_prise", 3, true},
               {"attacking", 5, false},
               {"threatening", 5, false},
               {"checking", 3, false},
               {"confining", 4, false},
               {"pinning", 5, false},
               {"pinned", 3, false},
               {"pinned_and_threatened", 4, false},
               {"pinned_and_threatening", 4, false},
               {"trapped", 3, false}};

typedef struct {
    Arena *arena;
    TermRequest request;
    const Domain *domain;
    InventedTerms *result;
    TermDefinitions *definitions;
    Node *probes; /* a query for each SetTerm, whose last parameter is the set's square */
} Invention;

/* The kinds of which each side has exactly one in every position. */
static Bits find_royals(const Game *game, TermRequest request)
{
    Bits royals = {0};
    for (int piece = 1; piece < game->piece_count; piece++) {
        bool unique = true;
        for (int i = 0; i < 2 * request.state_count && unique; i++) {
            Bits squares = state_squares(game, request.states[i / 2], i % 2, piece);
            unique = bits_count(&squares) == 1;
        }
        if (unique)
            bits_add(&royals, piece);
    }
    return royals;
}

static void find_slides(InventedTerms *terms, const Game *game, CaptureShapes shapes)
{
    for (int i = 0; i < shapes.count; i++) {
        Bits pieces;
        const Atom *slide = capture_shape_slide(&shapes.items[i], &pieces);
        for (int word = 0; slide && word < BITS_WORDS; word++) {
            terms->sliders.word[word] |= pieces.word[word];
            terms->line_directions.word[word] |=
                shapes.items[i].values[slide->direction].word[word];
        }
    }
    if (bits_count(&terms->sliders) == 0)
        terms->line_directions = game_values(game, SORT_DIRECTION);
}

static const Node *variable(void *context, const char *suggestion)
{
    const Invention *invention = context;
    return ast_name(invention->arena,
                    term_definitions_variable(invention->definitions, suggestion));
}

static void define(Invention *invention, const char *name, const char *const *parameters,
                   const Node *body)
{
    const Node *names[TERM_PARAMETER_MAX] = {0};
    for (int i = 0; parameters[i]; i++)
        names[i] = variable(invention, parameters[i]);
    const Node *head = ast_call(invention->arena, name, names, COUNT_OF(names));
    term_definitions_add(invention->definitions,
                         ast_define(invention->arena, NODE_QUERY, head, body));
}

static void define_royals(Invention *invention)
{
    const Bits *royals = &invention->result->royals;
    int first = bits_next(royals, 0);
    if (bits_count(royals) > 1)
        term_definitions_add(
            invention->definitions,
            ast_define(invention->arena, NODE_SET, ast_name(invention->arena, "royal"),
                       ast_constants(invention->arena, invention->domain, SORT_PIECE, royals)));
    else
        term_definitions_set_name(invention->definitions, "royal",
                                  first < 0 ? NULL : invention->domain->game.pieces[first]);
}

static void define_from_rules(Invention *invention)
{
    const Game *game = &invention->domain->game;
    InventedTerms *result = invention->result;
    RuleContext context = {invention->arena, invention->domain, variable, invention};
    CaptureShapes shapes = capture_shapes_find(invention->arena, invention->domain);
    find_slides(result, game, shapes);
    result->royals = find_royals(game, invention->request);
    define_royals(invention);
    define(invention, "attacks", (const char *[]){"from", "to", NULL},
           attack_rules_attacks(context, shapes));
    define(invention, "x_rays", (const char *[]){"from", "front", "to", NULL},
           attack_rules_x_rays(context, shapes));
    define(invention, "between", (const char *[]){"a", "sq", "b", NULL},
           game->direction_count ? attack_rules_between(context, &result->line_directions) : NULL);
    result->between = term_definitions_name(invention->definitions, "between");
    if (game_piece_planes(game) == 0)
        term_definitions_set_name(invention->definitions, "worth_more", NULL);
}

static void add_term(Invention *invention, SetTerm term)
{
    Arena *arena = invention->arena;
    InventedTerms *result = invention->result;
    const Node *given = term.is_relation ? variable(invention, "given") : NULL;
    const Node *found = variable(invention, "found");
    const Node *call = term.inverse ? AST_CALL(arena, term.name, found, given)
                                    : AST_CALL(arena, term.name, given, found);
    const char *name = term_definitions_variable(
        invention->definitions, arena_format(arena, "probe_%d", result->term_count));
    ast_append(arena, invention->probes,
               ast_define(arena, NODE_QUERY, AST_CALL(arena, name, given, found),
                          term.opponent ? ast_unary(arena, NODE_OPPONENT, call) : call));
    ARENA_PUSH(arena, result->terms, result->term_count, term);
}

/* Offers a query for each side, and a relation in each direction. */
static void offer(Invention *invention, SetTerm term)
{
    for (int i = 0; term.name && i < (term.is_relation ? 4 : 2); i++) {
        term.opponent = i % 2;
        term.inverse = i / 2;
        add_term(invention, term);
    }
}

static void offer_templates(Invention *invention)
{
    const Node *rules =
        ast_parse(invention->arena, embedded_find("compiler/motif/terms.wyl"), &(Host){0});
    NODE_EACH (rule, rules)
        term_definitions_add_template(invention->definitions, rule);
    for (size_t i = 0; i < COUNT_OF(offered); i++) {
        bool is_relation = strcmp(offered[i].name, "attacks") == 0;
        NODE_EACH (rule, rules)
            is_relation |= !strcmp(rule->name->text, offered[i].name) && rule->left->count == 2;
        offer(invention,
              (SetTerm){term_definitions_name(invention->definitions, offered[i].name), is_relation,
                        .negatable = offered[i].negatable, .cost = offered[i].cost});
    }
}

static void offer_safe_squares(Invention *invention)
{
    const char *name = term_definitions_name(invention->definitions, "safe_square");
    offer(invention, (SetTerm){name, true, .cost = SAFE_SQUARE_COST, .gives_targets = true});
}

/* Returns the query's name, or NULL if the game has no attacks. */
static const char *define_attacked_by(Invention *invention, const char *name, const Node *from,
                                      const Node *attacker)
{
    Arena *arena = invention->arena;
    const char *attacks = term_definitions_name(invention->definitions, "attacks");
    if (!attacks)
        return NULL;
    const Node *attack = AST_CALL(arena, attacks, from, variable(invention, "sq"));
    define(invention, name, (const char *[]){"sq", NULL},
           ast_unary(arena, NODE_OPPONENT, ast_and(arena, attacker, attack)));
    return term_definitions_name(invention->definitions, name);
}

static void offer_attacks_by_kind(Invention *invention)
{
    Arena *arena = invention->arena;
    const Game *game = &invention->domain->game;
    const Node *from = variable(invention, "from");
    for (int piece = 1; piece <= game_piece_planes(game); piece++) {
        const char *kind = game->pieces[piece];
        const Node *is_kind = ast_at(arena, NODE_OWN, kind, from);
        const char *name = arena_format(arena, "attacked_by_%.32s", kind);
        offer(invention,
              (SetTerm){define_attacked_by(invention, name, from, is_kind), .cost = BY_KIND_COST});
        if (game_piece_planes(game) <= 2 || bits_has(&invention->result->royals, piece))
            continue;
        name = arena_format(arena, "attacked_by_non_%.32s", kind);
        name = define_attacked_by(invention, name, from, ast_unary(arena, NODE_NOT, is_kind));
        if (name)
            add_term(invention, (SetTerm){name, .cost = BY_KIND_COST});
    }
}

static bool is_offered(const InventedTerms *terms, const char *name)
{
    for (int i = 0; i < terms->term_count; i++)
        if (strcmp(terms->terms[i].name, name) == 0)
            return true;
    return false;
}

static bool is_users(const Program *program, const Query *query)
{
    for (int i = 0; i < program->domain->term_count; i++)
        if (program->domain->terms[i] == query)
            return true;
    return query->span.source != program->game_source && !embedded_holds(query->span.source);
}

static void offer_users_queries(Invention *invention)
{
    for (int i = 0; i < invention->domain->query_count; i++) {
        const Query *query = invention->domain->queries[i];
        if (query_is_set(query) && is_users(invention->request.program, query) &&
            !is_offered(invention->result, query->name) &&
            !term_definitions_has(invention->definitions, query->name))
            offer(invention,
                  (SetTerm){query->name, query->parameter_count == 2, .cost = USERS_COST});
    }
}

static int find_query(const Domain *domain, const char *name)
{
    for (int i = 0; i < domain->query_count; i++)
        if (strcmp(domain->queries[i]->name, name) == 0)
            return i;
    return -1;
}

/* The system compiler would take longer than a whole lesson does under libtcc. */
static bool compile(Invention *invention, const Host *host)
{
    Arena *arena = invention->arena;
    InventedTerms *result = invention->result;
    const char *text =
        arena_format(arena, "%s\n%s\n%s\n", invention->request.uses,
                     ast_format(arena, term_definitions_list(invention->definitions, NULL)),
                     ast_format(arena, invention->probes));
    result->program = load_source(arena, &(Source){"<invented terms>", text, strlen(text)}, host);
    if (!result->program)
        return false;
    for (int i = 0; i < result->term_count; i++)
        result->terms[i].query =
            find_query(result->program->domain, invention->probes->items[i]->name->text);
    Host with_libtcc = *host;
    with_libtcc.compiler = "tcc";
    result->engine =
        invention->request.exact
            ? jit_open(result->program, PART_SETS, host)
            : jit_open(result->program, PART_PROOF | PART_TERMS | PART_SETS, &with_libtcc);
    result->rules = result->engine ? engine_rules(result->engine) : NULL;
    return result->engine;
}

Bits invented_terms_ask(const Rules *rules, const SetTerm *term, const Word *state, int square)
{
    Move answer;
    Bits squares = {0};
    rules->squares(state, term->query, square, &answer);
    memcpy(squares.word, answer.set.word, (size_t)rules->game->set_words * sizeof(Word));
    return squares;
}

/* A hash of a query's answers on the sample; 0 if they say too little. */
static uint64_t meaning_of(const Invention *invention, int index)
{
    const Rules *rules = invention->result->rules;
    const Query *query = invention->result->program->domain->queries[index];
    const TermRequest *request = &invention->request;
    uint64_t hash = (uint64_t)query->parameter_count;
    int nonempty = 0, stride = request->state_count / COMPARED_STATES + 1;
    for (int i = 0; query_is_set(query) && i < request->state_count; i += stride)
        BITS_EACH (square, &rules->game->squares) {
            Bits set =
                invented_terms_ask(rules, &(SetTerm){.query = index}, request->states[i], square);
            hash = XXH3_64bits_withSeed(&set, sizeof set, hash);
            nonempty += bits_next(&set, 0) >= 0;
            if (query->parameter_count == 1)
                break;
        }
    return nonempty >= COMPARED_NONEMPTY ? hash : 0;
}

static void use_name(Invention *invention, const char *invented, const char *known)
{
    InventedTerms *result = invention->result;
    term_definitions_replace(invention->definitions, invented, known);
    for (int i = 0; i < result->term_count; i++)
        if (strcmp(result->terms[i].name, invented) == 0)
            result->terms[i].name = known;
}

static void reuse_known_names(Invention *invention)
{
    const Domain *known = invention->domain, *all = invention->result->program->domain;
    uint64_t *meanings = ARENA_ARRAY(invention->arena, uint64_t, known->query_count);
    for (int i = 0; i < known->query_count; i++) {
        int index = find_query(all, known->queries[i]->name);
        meanings[i] = index < 0 ? 0 : meaning_of(invention, index);
    }
    const Node *rules = term_definitions_list(invention->definitions, NULL);
    NODE_EACH (rule, rules) {
        int index = find_query(all, rule->name->text), i = 0;
        uint64_t meaning = index < 0 ? 0 : meaning_of(invention, index);
        while (i < known->query_count && meanings[i] != meaning)
            i++;
        if (meaning && i < known->query_count)
            use_name(invention, rule->name->text, known->queries[i]->name);
    }
}

bool invented_terms_make(Arena *arena, TermRequest request, InventedTerms *terms, const Host *host)
{
    *terms = (InventedTerms){
        .definitions = term_definitions_open(arena, request.program, request.concept_name)};
    Invention invention = {arena,
                           request,
                           request.program->domain,
                           terms,
                           terms->definitions,
                           ast_node(arena, NODE_LIST)};
    define_from_rules(&invention);
    offer_templates(&invention);
    if (request.exact)
        offer_safe_squares(&invention);
    offer_attacks_by_kind(&invention);
    offer_users_queries(&invention);
    if (!compile(&invention, host))
        return false;
    if (!request.exact)
        reuse_known_names(&invention);
    return true;
}
