/* The grammar of `.wyl` files. It builds the tree of compiler/front/ast.h, and nothing more.
 *
 * Text is free-form. A word is reserved only if it is an operator or may stand before a name in a
 * condition; every other keyword is also a `name`. That is free of conflicts because no rule ends
 * in an optional `name`, so a name that follows a whole rule can only open the next. */
%require "3.6"
%define api.pure full
%define api.prefix {grammar_}
%define api.token.prefix {TOKEN_}
%define api.token.raw
%define api.value.type {Node *}
%define api.location.type {Span}
%define parse.error custom
%define parse.lac full
%locations
%param {Parser *parser}
%expect 0

%code requires {
#include "compiler/front/ast.h"

#include <stdbool.h>

typedef struct {
    Arena *arena;
    const Source *source;
    const Host *host;
    int error_count;
    void *scanner;
    Node *rules;
    Span span, previous_span; /* of the last two tokens */
    int token, previous_token;
    bool skipping;   /* after an error, until a rule opens at the start of a line */
    bool in_concept; /* where `note` and `goal` are steps */
} Parser;
}

%code provides {
int grammar_lex(Node **value, Span *span, Parser *parser);
void grammar_report(Parser *parser, Span span, const char *message, const char *hint);

/* The token of a keyword or a sign, or TOKEN_NAME. */
int grammar_token(const char *text);

/* Is this the first word of a rule, at the start of a line? */
bool grammar_opens_rule(const Parser *parser, int token, Span span);
}

%code {
#include "compiler/front/bounds.h"

#include <ctype.h>
#include <string.h>

#define YYMAXDEPTH (8 * NESTING_MAX)
#define YYLLOC_DEFAULT(span, parts, count)                                                         \
    ((span) = (Span){parser->source, (count) ? YYRHSLOC(parts, 1).begin : YYRHSLOC(parts, 0).end,  \
                     YYRHSLOC(parts, count).end})

#define NEW(...) check_depth(parser, ast_new(parser->arena, (Node){__VA_ARGS__}))
#define NODE(...) NEW(.span = yyloc, .kind = NODE_##__VA_ARGS__)
#define LIKE(head, ...) NEW(.span = yyloc, .kind = (head)->kind, .name = (head)->name, __VA_ARGS__)
#define LIST(item) append(parser, NODE(LIST), item)
#define APPEND(list, item) append(parser, list, item)
#define KEEP(rule) ast_append(parser->arena, parser->rules, rule)
#define TEXT(...) arena_format(parser->arena, __VA_ARGS__)
#define JOIN(what, left, right) join(parser, NODE_##what, left, right)
#define INFIX(left, sign, right) APPEND(APPEND(NODE(CALL, .name = sign), left), right)
#define ITEMS(list) .items = (list)->items, .count = (list)->count, .height = (list)->height

static void grammar_error(const Span *span, Parser *parser, const char *message);

static Node *check_depth(Parser *parser, Node *node)
{
    if (node->height > NESTING_MAX && !parser->error_count)
        grammar_error(&node->span, parser, NULL);
    return node;
}

static Node *append(Parser *parser, Node *list, const Node *item)
{
    ast_append(parser->arena, list, item);
    return check_depth(parser, list);
}

/* A minus straight before a number is its sign. */
static Node *negation(Parser *parser, Node *call, const Node *operand, Span span)
{
    if (operand->kind == NODE_NUMBER && isdigit((unsigned char)span.source->text[span.begin]))
        return NEW(.kind = NODE_NUMBER, .span = call->span, .value = -operand->value,
                   .text = TEXT("-%s", operand->text));
    return append(parser, call, operand);
}

/* Operands of one operator make one flat list. */
static Node *join(Parser *parser, NodeKind kind, Node *left, const Node *right)
{
    if (left->kind != kind)
        left = append(parser, NEW(.kind = kind, .span = left->span), left);
    return append(parser, left, right);
}
}

%token NAME "a name" NUMBER "a number" STRING "a quoted text"

/* The functions of messages.inc rely on the order of these groups. First, the words that open rules. */
%token CONCEPT "concept" USE "use" QUERY "query" MEASURE "number" SET "set" CLASS "class"
%token REGION "region"
%token GAME "game" WITHOUT "without" BOARD "board" SIDES "sides" VIEW "view" PIECES "pieces"
%token WORTH "worth" DIRECTIONS "directions" FLAG "flag" COUNTER "counter" ACTION "action"
%token NOTE "note" TURN "turn" GOAL "goal" VALID "valid" SYMMETRY "symmetry" END "end" DRAW "draw"
%token HAND "hand" EXTEND "extend" WIN "win"
%token TERMS "terms" CONSTRUCTORS "constructors" RULE "rule" NOTATION "notation" FACTS "facts" START "start"

/* The other words that may be names. */
%token EXTENDS "extends" X "x" ONLY "only" EXCEPT "except" FOR "for" ONE "one" WHILE "while"
%token EACH "each" ELSE "else" CHAIN "chain" GATHERING "gathering" MAY "may" STOP "stop"
%token ALWAYS "always" LEAVING "leaving" MOVE "move" PUT "put" CONVERT "convert" REMOVE "remove"
%token UNFLAG "unflag" GOALS "goals" GLOBAL "global" HOLDS "holds" EXISTS "exists" FORALL "forall"
%token UNLESS "unless" EXAMPLE "example" NEAR_MISS "near_miss" MATERIAL "material" FORCES "forces"
%token SUFFERS "suffers" WITHIN "within" BY "by" BEST "best" PLAYED "played" BACK "back"
%token LATER "later" PROVIDED "provided" AFTERWARDS "afterwards" REACHING "reaching" MERGED "merged"
%token APPLY "apply" PREIMAGE "preimage" REPEAT "repeat" ON "on" UNTIL "until" MOD "mod"

/* The reserved words. */
%token WHEN "when" THEN "then" WHERE "where" OR "or" AND "and" NOT "not" OPPONENT "opponent"
%token OWN "own" ENEMY "enemy" ANY "any" EMPTY "empty" AT "at" IN "in" THROUGH "through" CAN "can"
%token NO "no" LAST "last" PLAYING "playing" RANK "rank" FILE "file" LONGEST "longest"

%token COMMA "," COLON ":" OPEN "(" CLOSE ")" OPEN_SET "{" CLOSE_SET "}" SLASH "/" RANGE ".."
%token PLUS "+" MINUS "-" STAR "*" CARET "^" TILDE "~" STEP "->" RAY "->>" PATH "~>"
%token EQUAL "=" UNEQUAL "!=" LESS "<" AT_MOST "<=" MORE ">" AT_LEAST ">="

%%

file: rules | rules concepts;

rules: %empty | rules game_rule { KEEP($2); } | rules shared_rule { KEEP($2); };

concepts
    : concept              { KEEP($1); }
    | concepts concept     { KEEP($2); }
    | concepts shared_rule { KEEP($2); }
    ;

/* Rules */

shared_rule
    : "use" reference                          { $$ = NODE(USE, .left = $2); }
    | "query" name parameters "when" condition
        { $$ = NODE(QUERY, .name = $2, .left = $3, .body = $5); }
    | "number" name parameters "=" sum
        { $$ = NODE(MEASURE, .name = $2, .left = $3, .body = $5); }
    | "set" name "=" filtered                  { $$ = NODE(SET, .name = $2, .body = $4); }
    | "region" name "=" filtered               { $$ = NODE(REGION, .name = $2, .body = $4); }
    | "class" name parameters "=" clauses { $$ = NODE(CLASS, .name = $2, .left = $3, ITEMS($5)); }
    ;

game_rule
    : "game" name                         { $$ = NODE(GAME, .name = $2); }
    | "game" name "extends" reference     { $$ = NODE(GAME, .name = $2, .left = $4); }
    | "without" labels                    { $$ = NODE(WITHOUT, ITEMS($2)); }
    | "board" NUMBER "x" NUMBER filters   { $$ = NODE(BOARD, .left = $2, .right = $4, .body = $5); }
    | "sides" name "," name               { $$ = NODE(SIDES, .left = $2, .right = $4); }
    | "view" name                         { $$ = NODE(VIEW, .left = $2); }
    | "pieces" names                      { $$ = NODE(PIECES, ITEMS($2)); }
    | "worth" worths                      { $$ = NODE(WORTH, ITEMS($2)); }
    | "directions" vectors                { $$ = NODE(DIRECTIONS, ITEMS($2)); }
    | "directions" name "=" vectors       { $$ = NODE(DIRECTIONS, .name = $2, ITEMS($4)); }
    | "flag" name parameters for_one_move while
        { $$ = NODE(FLAG, .name = $2, .left = $3, .value = !!$4, .body = $5); }
    | "counter" name each                 { $$ = NODE(COUNTER, .name = $2, .value = !!$3); }
    | "hand" filtered                     { $$ = NODE(HAND, .name = $1, .body = $2); }
    | action
    | "extend" action                     { $$ = NODE(EXTEND, .body = $2); }
    | "turn" tiers                        { $$ = NODE(TURN, ITEMS($2)); }
    | "goal" name "when" condition        { $$ = NODE(GOAL, .name = $2, .body = $4); }
    | "goal" name "worth" NUMBER          { $$ = NODE(GOAL, .name = $2, .right = $4); }
    | "valid" STRING "when" condition     { $$ = NODE(VALID, .name = $2, .body = $4); }
    | "symmetry" name                     { $$ = NODE(SYMMETRY, .name = $2); }
    | "symmetry" name "when" condition    { $$ = NODE(SYMMETRY, .name = $2, .body = $4); }
    | "end" "when" condition              { $$ = NODE(END, .name = $1, .body = $3); }
    | "draw" "when" condition             { $$ = NODE(DRAW, .name = $1, .body = $3); }
    | "win" "when" condition              { $$ = NODE(WIN, .name = $1, .body = $3); }
    | "notation" name                     { $$ = NODE(NOTATION, .name = $2); }
    | "notation" name settings            { $$ = NODE(NOTATION, .name = $2, ITEMS($3)); }
    | "facts" names                       { $$ = NODE(FACTS, .name = $1, ITEMS($2)); }
    | "start" STRING                      { $$ = NODE(START, .left = $2); }
    | "terms" name                        { $$ = NODE(TERMS, .name = $2); }
    | "constructors" terms                { $$ = NODE(CONSTRUCTORS, ITEMS($2)); }
    | "rule" name ":" rewrites            { $$ = NODE(RULE, .name = $2, ITEMS($4)); }
    | "goal" "in" name                    { $$ = NODE(GOAL_IN, .name = $3); }
    ;

reference
    : STRING
    | name
    | name "/" name { $$ = NODE(NAME, .text = TEXT("%s/%s", $1->text, $3->text)); }
    ;

label:  name | STRING;
labels: label { $$ = LIST($1); } | labels "," label { $$ = APPEND($1, $3); };
names:  name  { $$ = LIST($1); } | names "," name   { $$ = APPEND($1, $3); };

integer
    : NUMBER
    | "+" NUMBER { $$ = $2; }
    | "-" NUMBER { $$ = NODE(NUMBER, .value = -$2->value, .text = TEXT("-%s", $2->text)); }
    ;

value:    label | integer;
setting:  name "=" value { $$ = NODE(PAIR, .name = $1, .body = $3); };
settings
    : key "=" value        { $$ = LIST(NODE(PAIR, .name = $1, .body = $3)); }
    | settings "," setting { $$ = APPEND($1, $3); }
    ;

worth:  name "=" integer { $$ = NODE(PAIR, .name = $1, .body = $3); };
worths: worth { $$ = LIST($1); } | worths "," worth { $$ = APPEND($1, $3); };

vector
    : name "(" integer "," integer ")" { $$ = NODE(VECTOR, .name = $1, .left = $3, .right = $5); }
    ;
vectors: vector { $$ = LIST($1); } | vectors "," vector { $$ = APPEND($1, $3); };

parameter
    : name             { $$ = NODE(PAIR, .name = $1); }
    | name "=" primary { $$ = NODE(PAIR, .name = $1, .body = $3); }
    ;
parameter_list
    : parameter { $$ = LIST($1); }
    | parameter_list "," parameter { $$ = APPEND($1, $3); }
    ;
parameters
    : %empty                 { $$ = NODE(LIST); }
    | "(" ")"                { $$ = NODE(LIST); }
    | "(" parameter_list ")" { $$ = $2; }
    ;

for_one_move: %empty { $$ = NULL; } | "for" "one" "move";
while:        %empty { $$ = NULL; } | "while" condition { $$ = $2; };
each:         %empty { $$ = NULL; } | "each";

choice: name | "longest" name { $$ = NODE(LONGEST, .name = $2); };
tier:   choice { $$ = LIST($1); } | tier "," choice   { $$ = APPEND($1, $3); };
tiers:  tier   { $$ = LIST($1); } | tiers "else" tier { $$ = APPEND($1, $3); };

/* Actions */

action
    : "action" name parameters parts { $$ = NODE(ACTION, .name = $2, .left = $3, ITEMS($4)); }
    | "note" name parameters parts   { $$ = NODE(NOTE, .name = $2, .left = $3, ITEMS($4)); }
    ;

parts: %empty { $$ = NODE(LIST); } | parts part { $$ = APPEND($1, $2); };

part
    : "when" condition                   { $$ = NODE(WHEN, .body = $2); }
    | "when" name ":" condition          { $$ = NODE(WHEN, .name = $2, .body = $4); }
    | "chain" name "->" name "gathering" name may_stop merged
        { $$ = NODE(CHAIN, .left = $2, .right = $4, .name = $6, .value = !!$7, .body = $8); }
    | "gathering" name "where" condition { $$ = NODE(GATHERING, .name = $2, .body = $4); }
    | "then" effects                     { $$ = NODE(THEN, ITEMS($2)); }
    | "always" effects                   { $$ = NODE(ALWAYS, ITEMS($2)); }
    | "afterwards" effects               { $$ = NODE(AFTERWARDS, ITEMS($2)); }
    | "provided" condition               { $$ = NODE(PROVIDED, .body = $2); }
    | "provided" name ":" condition      { $$ = NODE(PROVIDED, .name = $2, .body = $4); }
    | "leaving" condition                { $$ = NODE(LEAVING, .body = $2); }
    ;

may_stop: %empty { $$ = NULL; } | "may" "stop";
merged:   %empty { $$ = NULL; } | "merged";

effects: effect { $$ = LIST($1); } | effects "," effect { $$ = APPEND($1, $3); };

effect
    : "move" primary "->" primary where { $$ = NODE(MOVE, .left = $2, .right = $4, .body = $5); }
    | "put" occupant "at" values where  { $$ = NODE(PUT, .left = $2, .right = $4, .body = $5); }
    | "put" occupant "in" "hand" where  { $$ = NODE(HOLD, .left = $2, .name = $4, .body = $5); }
    | "remove" operand "in" "hand" where
        { $$ = NODE(RELEASE, .left = $2, .name = $4, .body = $5); }
    | "convert" values where            { $$ = NODE(CONVERT, .right = $2, .body = $3); }
    | "remove" values where             { $$ = NODE(REMOVE, .right = $2, .body = $3); }
    | "flag" name "at" values where     { $$ = NODE(RAISE, .name = $2, .right = $4, .body = $5); }
    | "unflag" name "at" values where   { $$ = NODE(LOWER, .name = $2, .right = $4, .body = $5); }
    | "set" operand "=" sum where       { $$ = NODE(ASSIGN, .left = $2, .right = $4, .body = $5); }
    ;

/* A comma separates effects, so here only `and` joins conditions. */
where:     %empty { $$ = NULL; } | "where" where_any { $$ = $2; };
where_any: where_all | where_any "or" where_all { $$ = JOIN(OR, $1, $3); };
where_all: unary     | where_all "and" unary    { $$ = JOIN(AND, $1, $3); };

/* Conditions */

condition: conjunction | condition "or" conjunction { $$ = JOIN(OR, $1, $3); };

conjunction
    : unary
    | conjunction "," unary   { $$ = JOIN(AND, $1, $3); }
    | conjunction "and" unary { $$ = JOIN(AND, $1, $3); }
    ;

unary
    : sum
    | arrows
    | "not" unary           { $$ = NODE(NOT, .body = $2); }
    | "opponent" unary      { $$ = NODE(OPPONENT, .body = $2); }
    | sum comparison sum    { $$ = NODE(COMPARE, .text = $2->text, .left = $1, .right = $3); }
    | sum "in" values       { $$ = NODE(IN, .left = $1, .right = $3); }
    | sum "not" "in" values { $$ = NODE(IN, .left = $1, .right = $4); $$ = NODE(NOT, .body = $$); }
    | occupant "at" primary { $$ = NODE(AT, .left = $1, .right = $3); }
    | "empty" primary
        { $$ = NODE(AT, .left = NEW(.kind = NODE_EMPTY, .span = @1), .right = $2); }
    | "can" name reaching   { $$ = NODE(CAN, .name = $2, .body = $3); }
    | "no" name reaching    { $$ = NODE(NO, .name = $2, .body = $3); }
    | "last" pattern        { $$ = NODE(LAST, .body = $2); }
    | "playing" name        { $$ = NODE(PLAYING, .name = $2); }
    ;

reaching: %empty { $$ = NULL; } | "reaching" name { $$ = $2; };

comparison: "=" | "!=" | "<" | "<=" | ">" | ">=";

owner: "own" { $$ = NODE(OWN); } | "enemy" { $$ = NODE(ENEMY); } | "any" { $$ = NODE(ANY); };
occupant: owner | operand;

/* The first arrow is inlined here, since `a -b` may also start a subtraction. */
arrows
    : sum "-" primary head primary through
        { $$ = APPEND(NODE(ARROWS, .left = $1), LIKE($4, .left = $3, .right = $5, .body = $6)); }
    | arrows "-" primary head primary through
        { $$ = APPEND($1, LIKE($4, .left = $3, .right = $5, .body = $6)); }
    | sum path    { $$ = APPEND(NODE(ARROWS, .left = $1), $2); }
    | arrows path { $$ = APPEND($1, $2); }
    ;

head
    : "->" { $$ = NODE(STEP); }
    | NUMBER "->" { $$ = NODE(STEP, .name = $1); }
    | "->>" { $$ = NODE(RAY); }
    ;
path: "~" primary "~>" primary through { $$ = NODE(PATH, .left = $2, .right = $4, .body = $5); };

through
    : %empty            { $$ = NULL; }
    | "through" "empty" { $$ = NEW(.kind = NODE_EMPTY, .span = @2); }
    | "through" owner   { $$ = $2; }
    | "through" primary { $$ = $2; }
    ;

sum
    : operand
    | "-" operand     { $$ = NODE(SUBTRACT, .right = $2); }
    | sum "+" operand { $$ = NODE(ADD, .left = $1, .right = $3); }
    | sum "-" operand { $$ = NODE(SUBTRACT, .left = $1, .right = $3); }
    ;

operand: primary | owner primary { $$ = LIKE($1, .body = $2); };

primary
    : name
    | NUMBER
    | name "(" ")"                    { $$ = NODE(CALL, .name = $1); }
    | name "(" arguments ")"          { $$ = NODE(CALL, .name = $1, ITEMS($3)); }
    | name "(" name ":" condition ")" { $$ = NODE(COUNT, .name = $1, .left = $3, .body = $5); }
    | axis "(" arguments ")"          { $$ = NODE(CALL, .name = $1, ITEMS($3)); }
    | "(" condition ")"               { $$ = $2; }
    | "{" filtered "}"                { $$ = $2; $$->span = @$; }
    ;

axis: "file" | "rank";

arguments: sum { $$ = LIST($1); } | arguments "," sum { $$ = APPEND($1, $3); };

/* Sets */

values
    : primary
    | "rank" rank           { $$ = NODE(RANKS, .left = $2); }
    | "rank" rank ".." rank { $$ = NODE(RANKS, .left = $2, .right = $4); }
    | "file" file_name      { $$ = NODE(FILES, .left = $2); }
    | "file" file_name ".." file_name { $$ = NODE(FILES, .left = $2, .right = $4); }
    ;

from_last
    : "last" { $$ = NODE(FROM_LAST); }
    | "last" "-" NUMBER { $$ = NODE(FROM_LAST, .value = $3->value); }
    ;
rank:      NUMBER | from_last;
file_name: name   | from_last;

union: values { $$ = APPEND(NODE(UNION), $1); } | union "," values { $$ = APPEND($1, $3); };

filtered
    : union
    | filtered "only" values   { $$ = NODE(ONLY, .left = $1, .right = $3); }
    | filtered "except" values { $$ = NODE(EXCEPT, .left = $1, .right = $3); }
    ;

filters
    : %empty                  { $$ = NULL; }
    | filters "only" values   { $$ = NODE(ONLY, .left = $1, .right = $3); }
    | filters "except" values { $$ = NODE(EXCEPT, .left = $1, .right = $3); }
    ;

/* Terms */

term: product | term plus_or_minus product { $$ = INFIX($1, $2, $3); };
product: factor | product times_or_over factor { $$ = INFIX($1, $2, $3); };
plus_or_minus: "+" | "-";
times_or_over: "*" | "/";

factor
    : atom
    | atom "^" factor { $$ = INFIX($1, $2, $3); }
    | "-" factor      { $$ = negation(parser, NODE(CALL, .name = $1), $2, @2); }
    ;

atom
    : application
    | NUMBER
    | "(" term ")" { $$ = $2; }
    | "{" term "}" { $$ = NODE(COMPUTE, .body = $2); }
    ;

application: name | name "(" terms ")" { $$ = NODE(CALL, .name = $1, ITEMS($3)); };

terms: term { $$ = LIST($1); } | terms "," term { $$ = APPEND($1, $3); };

proviso
    : term "in" application { $$ = NODE(IN, .left = $1, .right = $3); }
    | term comparison term  { $$ = NODE(COMPARE, .text = $2->text, .left = $1, .right = $3); }
    | term "mod" NUMBER comparison NUMBER
        { $$ = NODE(COMPARE, .text = $4->text, .left = $1, .right = $5, .body = $3); }
    ;
proviso_list: proviso { $$ = LIST($1); } | proviso_list "," proviso { $$ = APPEND($1, $3); };
provisos:     %empty { $$ = NODE(LIST); } | "when" proviso_list { $$ = $2; };

clause:  term provisos { $$ = NODE(CLAUSE, .left = $1, ITEMS($2)); };
clauses: clause { $$ = LIST($1); } | clauses "or" clause { $$ = APPEND($1, $3); };

repeat
    : %empty { $$ = NULL; }
    | "repeat" names "on" term "until" name "in" application
        { $$ = NODE(REPEAT, .left = $4, .name = $6, .right = $8, ITEMS($2)); }
    ;
rewrite
    : term "->" term provisos repeat
        { $$ = NODE(CLAUSE, .left = $1, .right = $3, .body = $5, ITEMS($4)); }
    ;
rewrites: rewrite { $$ = LIST($1); } | rewrites "or" rewrite { $$ = APPEND($1, $3); };

/* Concepts */

concept
    : "concept" name { $$ = NODE(CONCEPT, .name = $2); parser->in_concept = true; }
    | concept step   { $$ = APPEND($1, $2); }
    ;

step
    : "goals" names                  { $$ = NODE(GOALS, ITEMS($2)); }
    | "material" labels              { $$ = NODE(MATERIAL, ITEMS($2)); }
    | "global" names                 { $$ = NODE(GLOBAL, ITEMS($2)); }
    | "note" pattern                 { $$ = NODE(NOTED, .body = $2); }
    | "holds" conjunction            { $$ = NODE(HOLDS, .body = $2); }
    | "exists" pattern               { $$ = NODE(EXISTS, .body = $2); }
    | "forall" pattern               { $$ = NODE(FORALL, .body = $2); }
    | "forall" pattern "unless" name { $$ = NODE(FORALL, .body = $2, .name = $4); }
    | "best" pattern                 { $$ = NODE(BEST, .body = $2); }
    | "played" pattern               { $$ = NODE(PLAYED, .body = $2); }
    | "back" NUMBER                  { $$ = NODE(BACK, .left = $2); }
    | "later"                        { $$ = NODE(LATER); }
    | "later" "while" conjunction    { $$ = NODE(LATER, .body = $3); }
    | "goal" name                    { $$ = NODE(GOAL, .name = $2); }
    | "forces" primary within by     { $$ = NODE(FORCES, .left = $2, .right = $3, .body = $4); }
    | "suffers" primary within by    { $$ = NODE(SUFFERS, .left = $2, .right = $3, .body = $4); }
    | "apply" applied                { $$ = NODE(APPLY, .name = $2); }
    | "apply" applied "at" term      { $$ = NODE(APPLY, .name = $2, .body = $4); }
    | "preimage" clause              { $$ = NODE(PREIMAGE, .body = $2); }
    | "or"                           { $$ = NODE(NEXT_LINE); }
    | "example" STRING               { $$ = NODE(EXAMPLE, .left = $2); }
    | "near_miss" STRING             { $$ = NODE(NEAR_MISS, .left = $2); }
    ;
applied: name | STRING;

within: %empty { $$ = NULL; } | "within" NUMBER { $$ = $2; };
by:     %empty { $$ = NULL; } | "by" pattern    { $$ = $2; };

pattern
    : "any"               { $$ = NODE(PATTERN); }
    | "any" "(" slots ")" { $$ = NODE(PATTERN, ITEMS($3)); }
    | name                { $$ = NODE(PATTERN, .name = $1); }
    | name "(" ")"        { $$ = NODE(PATTERN, .name = $1); }
    | name "(" slots ")"  { $$ = NODE(PATTERN, .name = $1, ITEMS($3)); }
    ;

slot
    : name ":" values           { $$ = NODE(PAIR, .name = $1, .body = $3); }
    | name ":" name "in" values
        { $$ = NODE(IN, .left = $3, .right = $5); $$ = NODE(PAIR, .name = $1, .body = $$); }
    ;
slots: slot { $$ = LIST($1); } | slots "," slot { $$ = APPEND($1, $3); };

name
    : key | "concept" | "use" | "query" | "set" | "region" | "game" | "without" | "board" | "sides"
    | "view" | "pieces" | "worth" | "directions" | "flag" | "counter" | "action" | "note" | "turn"
    | "goal" | "valid" | "symmetry" | "end" | "draw" | "notation" | "start" | "number" | "facts"
    | "class" | "terms" | "constructors" | "rule" | "hand" | "extend" | "win"
    ;

/* A name that opens no rule, and so may be optional at the end of one. */
key
    : NAME | "extends" | "x" | "only" | "except" | "for" | "one" | "while" | "each" | "else"
    | "chain" | "gathering" | "may" | "stop" | "always" | "leaving" | "move" | "put" | "convert"
    | "remove" | "unflag" | "goals" | "global" | "holds" | "exists" | "forall" | "unless"
    | "example" | "near_miss" | "material" | "forces" | "suffers" | "within" | "by" | "best"
    | "apply" | "preimage" | "repeat" | "on" | "until" | "mod" | "played" | "back" | "later"
    | "provided" | "afterwards" | "reaching" | "merged"
    ;

%%

#include "grammar/messages.inc"
