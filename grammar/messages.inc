/* The end of the parser: token lookup, and the messages for syntax errors. These functions rely on
 * the order of the groups of tokens in parser.y. */
#include "compiler/support/diagnostic.h"
#include "compiler/support/suggestion.h"
#include "runtime/text.h"

static const char *token_text(int token)
{
    return yysymbol_name((yysymbol_kind_t)token);
}

int grammar_token(const char *text)
{
    for (int token = TOKEN_CONCEPT; token < YYNTOKENS; token++)
        if (*text == *token_text(token) && !strcmp(text, token_text(token)))
            return token;
    return TOKEN_NAME;
}

bool grammar_opens_rule(const Parser *parser, int token, Span span)
{
    int last = parser->in_concept ? TOKEN_REGION : TOKEN_START;
    return token >= TOKEN_CONCEPT && token <= last && span.begin > 0 &&
           (span.source->text[span.begin - 1] == '\n' || span.source->text[span.begin - 1] == '\r');
}

void grammar_report(Parser *parser, Span span, const char *message, const char *hint)
{
    if (!parser->skipping && parser->error_count++ < ERROR_MAX)
        diagnostic_error(parser->host, span, hint, "%s", message);
}

/* Bison calls this only when its stack is full. */
static void grammar_error(const Span *span, Parser *parser, const char *message)
{
    message = arena_format(parser->arena, "this is nested more than %d deep", NESTING_MAX);
    grammar_report(parser, *span, message, "give a part of it a name");
}

/* The expected tokens, in words; NULL if there are too many choices to be of help. */
static const char *describe_choices(Arena *arena, const bool *expected)
{
    if (expected[TOKEN_OPPONENT])
        return "a condition";
    if (expected[TOKEN_MINUS] && expected[TOKEN_OPEN_SET] && !expected[TOKEN_OWN])
        return "a term";
    if (expected[TOKEN_NAME])
        return expected[TOKEN_STRING] ? "a name or a quoted text" : "a name";
    if (expected[TOKEN_UNFLAG])
        return "an effect (move, put, convert, remove, flag, unflag or set)";
    if (expected[TOKEN_CONCEPT])
        return NULL;

    Text choices = {.arena = arena};
    for (int token = TOKEN_NUMBER; token < YYNTOKENS; token++) {
        bool ends_group = token == TOKEN_CLOSE || token == TOKEN_CLOSE_SET || token == TOKEN_COMMA;
        if (!expected[token] ||
            ((expected[TOKEN_CLOSE] || expected[TOKEN_CLOSE_SET]) && !ends_group))
            continue;
        text_separate(&choices, " or ");
        text_printf(&choices, token <= TOKEN_STRING ? "%s" : "'%s'", token_text(token));
    }
    return choices.bytes;
}

static const char *likely_fix(Parser *parser, const bool *expected, const char *found)
{
    int token = parser->token, previous = parser->previous_token;
    if (grammar_opens_rule(parser, previous, parser->previous_span) && expected[TOKEN_CONCEPT])
        return "the rule before this line is not finished";
    if (token >= TOKEN_WHEN && token <= TOKEN_LONGEST && expected[TOKEN_NAME])
        return arena_format(parser->arena, "'%s' is a reserved word, and cannot be a name", found);
    if (expected[TOKEN_NAME])
        return NULL;
    if (grammar_opens_rule(parser, token, parser->span) && !expected[TOKEN_CONCEPT])
        return "the rule before this line is not finished";
    if (token > TOKEN_REGION && token <= TOKEN_START && expected[TOKEN_CONCEPT])
        return "a game's rules come before its concepts";

    Suggestion suggestion = {.typed = found};
    for (int word = TOKEN_CONCEPT; word < TOKEN_COMMA; word++)
        if (expected[word])
            suggestion_offer(&suggestion, token_text(word));
    if (suggestion.best)
        return suggestion_hint(parser->arena, &suggestion);
    if (expected[TOKEN_UNFLAG] && previous == TOKEN_COMMA)
        return "after 'where', join conditions with 'and'";
    if (expected[TOKEN_COLON] && !expected[TOKEN_COMMA])
        return "name each slot, as in 'to: x'";
    return expected[TOKEN_COMMA] && token != TOKEN_YYEOF && token < TOKEN_COMMA
               ? "is a comma missing?"
               : NULL;
}

static int yyreport_syntax_error(const yypcontext_t *context, Parser *parser)
{
    yysymbol_kind_t tokens[YYNTOKENS];
    bool expected[YYNTOKENS] = {false};
    for (int i = yypcontext_expected_tokens(context, tokens, YYNTOKENS); i-- > 0;)
        expected[tokens[i]] = true;

    Arena *arena = parser->arena;
    bool at_end = parser->token == TOKEN_YYEOF;
    Span span = at_end ? parser->previous_span : parser->span;
    const char *text =
        arena_format(arena, "%.*s", (int)(span.end - span.begin), span.source->text + span.begin);
    const char *found = at_end                          ? "the end of the file"
                        : parser->token == TOKEN_STRING ? token_text(TOKEN_STRING)
                                                        : arena_format(arena, "'%s'", text);
    const char *choices = describe_choices(arena, expected);
    const char *message = choices ? arena_format(arena, "expected %s, but found %s", choices, found)
                                  : arena_format(arena, "did not expect %s here", found);
    grammar_report(parser, span, message, likely_fix(parser, expected, at_end ? "" : text));
    return 0;
}
