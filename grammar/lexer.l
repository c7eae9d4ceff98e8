/* The scanner of `.wyl` files, and the loop that runs the parser over one. Words and signs are
 * looked up among the parser's tokens, so each is written only there. */
%option reentrant prefix="scanner_" extra-type="Parser *"
%option noyywrap nounput noinput nodefault never-interactive 8bit

%{
#include "compiler/front/bounds.h"
#include "grammar/parser.h"
#include "runtime/limits.h"
#include "runtime/memory.h"

#include <ctype.h>

/* The scanner reads from memory, so it can fail only for lack of that. */
#define YY_FATAL_ERROR(message) ((void)yy_fatal_error, (void)memory_check(NULL))
#define YY_DECL static int scan(yyscan_t yyscanner)
#define YY_USER_ACTION                                                                             \
    yyextra->span.begin = yyextra->span.end;                                                       \
    yyextra->span.end += (size_t)yyleng;

#define LEX_ERROR(message, hint) return lex_error(yyextra, message, hint)
#define INSTEAD(sign) LEX_ERROR("this sign is not part of the language", "write " sign " instead")
#define OVER_LIMIT(limit, format) LEX_ERROR(arena_format(yyextra->arena, format, limit), NULL)

static int lex_error(Parser *parser, const char *message, const char *hint)
{
    grammar_report(parser, parser->span, message, hint);
    return TOKEN_GRAMMAR_error;
}

/* No rule has `=` after its keyword, so there the word is a name, such as a key of `notation`. */
static int word_token(const Parser *parser, const char *word)
{
    const Source *source = parser->source;
    size_t next = parser->span.end;
    while (next < source->length && isspace((unsigned char)source->text[next]))
        next++;
    int token = grammar_token(word);
    bool is_key = next < source->length && source->text[next] == '=';
    return is_key && token >= TOKEN_CONCEPT && token <= TOKEN_START ? TOKEN_NAME : token;
}
%}

%x TIMES

BYTE_ORDER_MARK \xef\xbb\xbf
NO_BREAK_SPACE  \xc2\xa0
WORD            [A-Za-z_][A-Za-z0-9_]*
QUOTED          \"([^"\\\r\n]|\\[^\r\n])*
CURLED_QUOTE    \xe2\x80[\x98\x99\x9c\x9d\x9e]|[\x91-\x94]
DASH            \xe2\x80[\x90-\x95]|\xe2\x88\x92

%%

[ \t\r\n\f\v]+|{BYTE_ORDER_MARK}|{NO_BREAK_SPACE}|#[^\r\n]* ;

{WORD} {
    if (yyleng >= NAME_SIZE)
        OVER_LIMIT(NAME_SIZE - 1, "a name may have at most %d characters");
    return word_token(yyextra, yytext);
}

[0-9]{1,2}/x[0-9] { BEGIN(TIMES); return TOKEN_NUMBER; }
<TIMES>.|\n       { BEGIN(INITIAL); return TOKEN_X; }

[0-9]+ {
    if (strtol(yytext, NULL, 10) > INTEGER_MAX)
        OVER_LIMIT(INTEGER_MAX, "a number may be at most %d");
    return TOKEN_NUMBER;
}

{QUOTED}\" return TOKEN_STRING;
{QUOTED}   LEX_ERROR("this text has no closing quote", "it must end on the line where it starts");

[-,:(){}/+*^~=<>]|".."|"->"|"->>"|"~>"|"!="|"<="|">=" return grammar_token(yytext);

{CURLED_QUOTE}|['`]    INSTEAD("a plain \"");
{DASH}                 INSTEAD("a plain -");
\xe2\x86\x92|"=>"      INSTEAD("->");
\xe2\x89\xa0|"<>"|"/=" INSTEAD("!=");
\xe2\x89\xa4|"=<"      INSTEAD("<=");
\xe2\x89\xa5           INSTEAD(">=");
\xc3\x97               INSTEAD("x");
"=="|":="              INSTEAD("=");
"&"+|";"               INSTEAD("a comma");
"|"+                   INSTEAD("'or'");
"!"                    INSTEAD("'not'");
[][]                   INSTEAD("{ and }");
"//"|"/*"|"%"          LEX_ERROR("this sign is not part of the language", "a comment starts with #");

[\x80-\xff]+ {
    LEX_ERROR("this character may stand only in a comment or a quoted text",
              "a name is made of a to z, A to Z, digits and _");
}

. LEX_ERROR("this sign is not part of the language", NULL);

%%

/* Only \" and \\ are escapes. A NUL would cut the text short, so it reads as a space. */
static void unquote(char *text, size_t length)
{
    char *out = text;
    for (size_t i = 1; i + 1 < length; i++) {
        i += text[i] == '\\' && (text[i + 1] == '"' || text[i + 1] == '\\');
        *out++ = text[i] ? text[i] : ' ';
    }
    *out = '\0';
}

static Node *leaf(Parser *parser)
{
    Span span = parser->span;
    char *text = arena_alloc(parser->arena, span.end - span.begin + 1);
    memcpy(text, span.source->text + span.begin, span.end - span.begin);
    Node node = {.kind = NODE_NAME, .span = span, .text = text};
    if (parser->token == TOKEN_NUMBER) {
        node.kind = NODE_NUMBER;
        node.value = (int)strtol(text, NULL, 10);
    } else if (parser->token == TOKEN_STRING) {
        node.kind = NODE_STRING;
        unquote(text, span.end - span.begin);
    }
    return ast_new(parser->arena, node);
}

int grammar_lex(Node **value, Span *span, Parser *parser)
{
    parser->previous_token = parser->token;
    parser->previous_span = parser->span;
    do
        parser->token = scan(parser->scanner);
    while (parser->skipping && parser->token != TOKEN_YYEOF &&
           !grammar_opens_rule(parser, parser->token, parser->span));
    parser->skipping = false;
    *value = leaf(parser);
    *span = parser->span;
    return parser->token;
}

static bool is_utf16(const Source *source)
{
    const char *text = source->text;
    return source->length >= 2 &&
           (!memcmp(text, "\xff\xfe", 2) || !memcmp(text, "\xfe\xff", 2) || !text[0] != !text[1]);
}

const Node *ast_parse(Arena *arena, const Source *source, const Host *host)
{
    Parser parser = {.arena = arena, .source = source, .host = host, .span = {source, 0, 0}};
    if (is_utf16(source)) {
        grammar_report(&parser, parser.span, "this file is in UTF-16", "save it as UTF-8");
        return NULL;
    }
    parser.rules = ast_new(arena, (Node){.kind = NODE_LIST, .span = parser.span});
    scanner_lex_init_extra(&parser, &parser.scanner);
    memory_check(parser.scanner);
    scanner__scan_bytes(source->text, (int)source->length, parser.scanner);
    while (grammar_parse(&parser) && parser.token != TOKEN_YYEOF && parser.error_count < ERROR_MAX)
        parser.skipping = true;
    scanner_lex_destroy(parser.scanner);
    return parser.error_count ? NULL : parser.rules;
}
