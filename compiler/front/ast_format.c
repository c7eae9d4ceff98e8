/* Each kind of node has a template, which mirrors its production in grammar/parser.y. */
#include "compiler/front/ast_format.h"

#include <assert.h>
#include <string.h>

enum { LINE_WIDTH = 100, STEP_INDENT = 4, CONTINUATION_INDENT = 9 };

/* From the loosest binding to the tightest. */
typedef enum {
    PREC_SET = -1, /* a, b except c: this takes braces where the others take parentheses */
    PREC_OR,       /* the default, for a node and for its operands */
    PREC_AND,
    PREC_TEST, /* not a, a < b, a -north-> b */
    PREC_SUM,
    PREC_PRODUCT,
    PREC_SIGN,
    PREC_POWER,
    PREC_OWNED, /* own king */
    PREC_PRIMARY
} Precedence;

/* A template is literal text, except for:
 *
 *     $n $l $r $b   the node's name, left, right and body
 *     $t $q         its text, as it is or in quotes
 *     $v $?         its value, or nothing (which makes a [...] depend on the value)
 *     $i            its items
 *     $p            its left, as a list of parameters
 *     $w            its body, as the condition of a `where`
 *     [...]         omitted if the first field in it is null, zero or empty
 *     \t            the space after a step's keyword */
typedef struct Syntax {
    const char *template;
    Precedence precedence;
    Precedence left, right, body, items; /* an operand that binds more loosely is bracketed */
    const char *separator;               /* of items; NULL for a comma */
    const char *line_separator;          /* replaces it before an item that starts a line */
    bool wraps;                          /* a long list continues under its first item */
    const struct Syntax *item_syntax;    /* overrides the items' own */
} Syntax;

static const Syntax COMMA_LIST = {.template = "$i"};
static const Syntax SETTING = {.template = "$n = $b"};
static const Syntax SLOT = {"$n: $b", .body = PREC_PRIMARY};

#define ON_NEXT_LINE "\n    "
#define ROW(kind, ...) [NODE_##kind] = {.template = __VA_ARGS__}
#define EFFECT(kind, text)                                                                         \
    ROW(kind, text "[ where $w]", .left = PREC_PRIMARY, .right = PREC_PRIMARY)
#define ARROW(kind, text)                                                                          \
    ROW(kind, text " $r[ through $b]", .left = PREC_PRIMARY, .right = PREC_PRIMARY,                \
        .body = PREC_PRIMARY)

static const Syntax SYNTAX[] = {
    ROW(NAME, "$t", PREC_PRIMARY),
    ROW(STRING, "$q", PREC_PRIMARY),
    ROW(NUMBER, "$t", PREC_PRIMARY),
    ROW(LIST, "$i", .separator = "\n"),
    ROW(PAIR, "$n[ = $b]", .body = PREC_PRIMARY),
    ROW(COMMENT, "# $t"),
    ROW(BLANK_LINE, ""),

    ROW(USE, "use $l"),
    ROW(GAME, "game $n[ extends $l]"),
    ROW(WITHOUT, "without $i", .wraps = true),
    ROW(BOARD, "board $l x $r[ $b]", .body = PREC_SET),
    ROW(SIDES, "sides $l, $r"),
    ROW(VIEW, "view $l"),
    ROW(PIECES, "pieces $i", .wraps = true),
    ROW(WORTH, "worth $i", .wraps = true, .item_syntax = &SETTING),
    ROW(SET, "set $n = $b", .body = PREC_SET),
    ROW(REGION, "region $n = $b", .body = PREC_SET),
    ROW(DIRECTIONS, "directions [$n = ]$i", .wraps = true),
    ROW(VECTOR, "$n($l, $r)"),
    ROW(QUERY, "query $n$p" ON_NEXT_LINE "when $b"),
    ROW(MEASURE, "number $n$p = $b", .body = PREC_SUM),
    ROW(FLAG, "flag $n$p[$? for one move][ while $b]"),
    ROW(COUNTER, "counter $n[$? each]"),
    ROW(HAND, "hand $b", .body = PREC_SET),
    ROW(ACTION, "action $n$p[" ON_NEXT_LINE "$i]", .separator = ON_NEXT_LINE),
    ROW(NOTE, "note $n$p[" ON_NEXT_LINE "$i]", .separator = ON_NEXT_LINE),
    ROW(EXTEND, "extend $b"),
    ROW(TURN, "turn $i", .separator = " else ", .item_syntax = &COMMA_LIST),
    ROW(LONGEST, "longest $n"),
    ROW(GOAL, "goal\t$n[ when $b][ worth $r]"),
    ROW(VALID, "valid $n" ON_NEXT_LINE "when $b"),
    ROW(SYMMETRY, "symmetry $n[ when $b]"),
    ROW(END, "end when $b"),
    ROW(DRAW, "draw when $b"),
    ROW(WIN, "win when $b"),
    ROW(NOTATION, "notation $n[ $i]", .wraps = true, .item_syntax = &SETTING),
    ROW(FACTS, "facts $i", .wraps = true),
    ROW(START, "start $l"),

    ROW(WHEN, "when [$n: ]$b"),
    ROW(CHAIN, "chain $l -> $r gathering $n[$? may stop][ $b]"),
    ROW(GATHERING, "gathering $n where $b"),
    ROW(THEN, "then $i", .wraps = true),
    ROW(ALWAYS, "always $i", .wraps = true),
    ROW(AFTERWARDS, "afterwards $i", .wraps = true),
    ROW(PROVIDED, "provided [$n: ]$b"),
    ROW(LEAVING, "leaving $b"),
    EFFECT(MOVE, "move $l -> $r"),
    ROW(PUT, "put $l at $r[ where $w]", .left = PREC_OWNED, .right = PREC_PRIMARY),
    ROW(HOLD, "put $l in hand[ where $w]", .left = PREC_OWNED),
    ROW(RELEASE, "remove $l in hand[ where $w]", .left = PREC_OWNED),
    EFFECT(CONVERT, "convert $r"),
    EFFECT(REMOVE, "remove $r"),
    EFFECT(RAISE, "flag $n at $r"),
    EFFECT(LOWER, "unflag $n at $r"),
    ROW(ASSIGN, "set $l = $r[ where $w]", .left = PREC_OWNED, .right = PREC_SUM),

    ROW(OR, "$i", PREC_OR, .items = PREC_AND, " or ", ON_NEXT_LINE "  or "),
    ROW(AND, "$i", PREC_AND, .items = PREC_TEST, ", ", "," ON_NEXT_LINE "     "),
    ROW(NOT, "not $b", PREC_TEST, .body = PREC_TEST),
    ROW(OPPONENT, "opponent $b", PREC_TEST, .body = PREC_TEST),
    ROW(COMPARE, "$l $t $r", PREC_TEST, .left = PREC_SUM, .right = PREC_SUM),
    ROW(IN, "$l in $r", PREC_TEST, .left = PREC_SUM, .right = PREC_PRIMARY),
    ROW(AT, "$l at $r", PREC_TEST, .left = PREC_OWNED, .right = PREC_PRIMARY),
    ROW(OWN, "own[ $b]", PREC_OWNED, .body = PREC_PRIMARY),
    ROW(ENEMY, "enemy[ $b]", PREC_OWNED, .body = PREC_PRIMARY),
    ROW(ANY, "any[ $b]", PREC_OWNED, .body = PREC_PRIMARY),
    ROW(EMPTY, "empty", PREC_PRIMARY),
    ROW(ARROWS, "$l $i", PREC_TEST, .left = PREC_SUM, .separator = " "),
    ARROW(STEP, "-$l[ $n]->"),
    ARROW(RAY, "-$l->>"),
    ARROW(PATH, "~$l~>"),
    ROW(CAN, "can $n[ reaching $b]", PREC_TEST),
    ROW(NO, "no $n[ reaching $b]", PREC_TEST),
    ROW(LAST, "last $b", PREC_TEST),
    ROW(PLAYING, "playing $n", PREC_TEST),
    ROW(CALL, "$n($i)", PREC_PRIMARY, .items = PREC_SUM),
    ROW(COUNT, "$n($l: $b)", PREC_PRIMARY),
    ROW(ADD, "$l + $r", PREC_SUM, .left = PREC_SUM, .right = PREC_OWNED),
    ROW(SUBTRACT, "$l - $r", PREC_SUM, .left = PREC_SUM, .right = PREC_OWNED),

    ROW(UNION, "$i", PREC_SET, .items = PREC_PRIMARY),
    ROW(ONLY, "[$l ]only $r", PREC_SET, .left = PREC_SET, .right = PREC_PRIMARY),
    ROW(EXCEPT, "[$l ]except $r", PREC_SET, .left = PREC_SET, .right = PREC_PRIMARY),
    ROW(RANKS, "rank $l[..$r]", PREC_PRIMARY),
    ROW(FILES, "file $l[..$r]", PREC_PRIMARY),
    ROW(FROM_LAST, "last[ - $v]"),

    ROW(TERMS, "terms $n"),
    ROW(CONSTRUCTORS, "constructors $i", .wraps = true),
    ROW(CLASS, "class $n$p = $i", .separator = ON_NEXT_LINE "or "),
    ROW(RULE, "rule $n: $i", .separator = ON_NEXT_LINE "or "),
    ROW(GOAL_IN, "goal in $n"),
    ROW(CLAUSE, "$l[ -> $r][ when $i][" ON_NEXT_LINE "$b]"),
    ROW(REPEAT, "repeat $i on $l until $n in $r"),
    ROW(COMPUTE, "{$b}", PREC_PRIMARY),
    ROW(APPLY, "apply\t$n[ at $b]"),
    ROW(PREIMAGE, "preimage\t$b"),

    ROW(CONCEPT, "concept $n"), /* format_steps adds the rest */
    ROW(PATTERN, "$n[($i)]", .wraps = true, .item_syntax = &SLOT),
    ROW(GOALS, "goals\t$i", .wraps = true),
    ROW(MATERIAL, "material\t$i", .wraps = true),
    ROW(FORCES, "forces\t$l[ within $r][ by $b]", .left = PREC_PRIMARY),
    ROW(SUFFERS, "suffers\t$l[ within $r][ by $b]", .left = PREC_PRIMARY),
    ROW(GLOBAL, "global\t$i", .wraps = true),
    ROW(NOTED, "note\t$b"),
    ROW(HOLDS, "holds\t$b", .body = PREC_AND),
    ROW(EXISTS, "exists\t$b"),
    ROW(FORALL, "forall\t$b[ unless $n]"),
    ROW(BEST, "best\t$b"),
    ROW(PLAYED, "played\t$b"),
    ROW(BACK, "back\t$l"),
    ROW(LATER, "later[\twhile $b]", .body = PREC_AND),
    ROW(NEXT_LINE, "or"),
    ROW(EXAMPLE, "example $l"),
    ROW(NEAR_MISS, "near_miss $l"),
};

typedef struct {
    Text text;
    bool aligns;
    size_t keyword_width; /* to which the current concept's keywords are padded */
    bool in_where;        /* there a comma would start the next effect, so `and` is written */
} Formatter;

/* In a term, an operator is the name of a call. */
static Syntax operator_syntax(const Node *call)
{
    char sign = *call->name->text;
    if (call->count == 1) /* without its parentheses, -(2) would be the number -2 */
        return call->items[0]->kind == NODE_NUMBER ? (Syntax){"-($r)", .precedence = PREC_SIGN}
                                                   : (Syntax){"-$r", PREC_SIGN, .right = PREC_SIGN};
    if (sign == '^')
        return (Syntax){"$l^$r", PREC_POWER, .left = PREC_PRIMARY, .right = PREC_SIGN};
    Precedence precedence = sign == '+' || sign == '-' ? PREC_SUM : PREC_PRODUCT;
    return (Syntax){"$l $n $r", precedence, .left = precedence, .right = precedence + 1};
}

static bool is_operator(const Node *node)
{
    return node->kind == NODE_CALL && strchr("+-*/^", *node->name->text);
}

/* The table's entry, adjusted for the kinds that have a second form. */
static Syntax syntax_of(const Node *node)
{
    Syntax syntax = SYNTAX[node->kind];
    assert(syntax.template);
    if (is_operator(node))
        return operator_syntax(node);
    if (node->kind == NODE_NUMBER && *node->text == '-')
        syntax.precedence = PREC_SIGN;
    else if (syntax.precedence == PREC_OWNED && !node->body)
        syntax.precedence = PREC_PRIMARY;
    else if (node->kind == NODE_SUBTRACT && !node->left)
        syntax.template = "-$r";
    else if (node->kind == NODE_AT && node->left->kind == NODE_EMPTY)
        syntax.template = "empty $r";
    else if (node->kind == NODE_PATTERN && !node->name)
        syntax.template = "any[($i)]";
    else if (node->kind == NODE_COMPARE && node->body)
        syntax = (Syntax){"$l mod $b $t $r", PREC_TEST, .left = PREC_SIGN};
    return syntax;
}

static const Node *operand(const Node *node, char field)
{
    if (field == 'l')
        return is_operator(node) ? node->items[0] : node->left;
    if (field == 'r')
        return is_operator(node) ? node->items[node->count - 1] : node->right;
    return field == 'n' ? node->name : node->body;
}

static bool has_field(const Node *node, char field)
{
    if (field == 'v' || field == '?')
        return node->value != 0;
    return field == 'i' ? node->count > 0 : operand(node, field) != NULL;
}

static size_t current_column(const Text *text)
{
    const char *string = text_string(text), *newline = memrchr(string, '\n', text->length);
    return text->length - (newline ? (size_t)(newline + 1 - string) : 0);
}

void ast_format_list_item(Text *text, size_t indent, const char *item)
{
    size_t column = current_column(text);
    if (column == indent)
        text_add(text, item);
    else if (column + strlen(", ") + strlen(item) + strlen("),") <= LINE_WIDTH)
        text_printf(text, ", %s", item);
    else
        text_printf(text, ",\n%*s%s", (int)indent, "", item);
}

static void format_node(Formatter *formatter, const Node *node, Precedence context);
static void expand(Formatter *formatter, const Node *node, const Syntax *syntax);

static void format_item(Formatter *formatter, const Node *item, const Syntax *list)
{
    const Syntax *syntax = list->item_syntax;
    if (syntax == &SLOT && item->body->kind == NODE_IN && item->body->left->kind == NODE_NAME)
        expand(formatter, item, &(Syntax){.template = SLOT.template}); /* to: sq in far */
    else if (syntax)
        expand(formatter, item, syntax);
    else
        format_node(formatter, item, list->items);
}

static const char *separator_before(const Formatter *formatter, const Node *list, const Node *item,
                                    const Syntax *syntax)
{
    if (list->kind == NODE_AND && formatter->in_where)
        return " and ";
    if (item->starts_line && syntax->line_separator)
        return syntax->line_separator;
    return syntax->separator ? syntax->separator : ", ";
}

static void format_items(Formatter *formatter, const Node *node, const Syntax *syntax)
{
    size_t indent = syntax->wraps ? current_column(&formatter->text) : 0;
    for (int i = 0; i < node->count; i++) {
        const Node *item = node->items[i];
        if (syntax->wraps) {
            Formatter alone = {.text.arena = formatter->text.arena,
                               .in_where = formatter->in_where};
            format_item(&alone, item, syntax);
            ast_format_list_item(&formatter->text, indent, text_string(&alone.text));
            continue;
        }
        if (i > 0)
            text_add(&formatter->text, separator_before(formatter, node, item, syntax));
        format_item(formatter, item, syntax);
    }
}

static void add_quoted(Text *text, const char *string)
{
    text_add(text, "\"");
    for (; *string; string++)
        text_printf(text, "%s%c", strchr("\"\\", *string) ? "\\" : "", *string);
    text_add(text, "\"");
}

static void format_field(Formatter *formatter, const Node *node, const Syntax *syntax, char field)
{
    switch (field) {
    case 't':
        text_add(&formatter->text, node->text);
        break;
    case 'q':
        add_quoted(&formatter->text, node->text);
        break;
    case 'v':
        text_printf(&formatter->text, "%d", node->value);
        break;
    case '?':
        break;
    case 'i':
        format_items(formatter, node, syntax);
        break;
    case 'p':
        if (node->left)
            expand(formatter, node->left, &(Syntax){.template = "[($i)]"});
        break;
    case 'w':
        formatter->in_where = true;
        format_node(formatter, node->body, PREC_OR);
        formatter->in_where = false;
        break;
    default:
        format_node(formatter, operand(node, field),
                    field == 'l'   ? syntax->left
                    : field == 'r' ? syntax->right
                                   : syntax->body);
    }
}

static void end_keyword(Formatter *formatter)
{
    do
        text_add(&formatter->text, " ");
    while (current_column(&formatter->text) <= STEP_INDENT + formatter->keyword_width);
}

static void expand(Formatter *formatter, const Node *node, const Syntax *syntax)
{
    for (const char *at = syntax->template; *at; at++)
        if (*at == '$')
            format_field(formatter, node, syntax, *++at);
        else if (*at == '\t')
            end_keyword(formatter);
        else if (*at == '[' && !has_field(node, strchr(at, '$')[1]))
            at = strchr(at, ']');
        else if (*at != '[' && *at != ']')
            text_add_bytes(&formatter->text, at, 1);
}

static bool is_sample(const Node *step)
{
    return step->kind == NODE_EXAMPLE || step->kind == NODE_NEAR_MISS;
}

static size_t keyword_width(const Node *concept)
{
    NODE_EACH (step, concept)
        if (step->kind == NODE_PREIMAGE || step->kind == NODE_APPLY)
            return strlen("preimage");
    return strlen("exists");
}

/* A blank line sets the examples and near misses apart from the steps. */
static void format_steps(Formatter *formatter, const Node *concept)
{
    formatter->keyword_width = formatter->aligns ? keyword_width(concept) : 0;
    for (int i = 0; i < concept->count; i++) {
        const Node *step = concept->items[i];
        if (i > 0 && is_sample(step) && !is_sample(concept->items[i - 1]))
            text_add(&formatter->text, "\n");
        text_add(&formatter->text, step->kind == NODE_NEXT_LINE ? "\n" : ON_NEXT_LINE);
        format_node(formatter, step, PREC_OR);
    }
    formatter->keyword_width = 0;
}

static void format_node(Formatter *formatter, const Node *node, Precedence context)
{
    Syntax syntax = syntax_of(node);
    bool bracketed = syntax.precedence < context, is_set = syntax.precedence == PREC_SET;
    if (bracketed)
        text_add(&formatter->text, is_set ? "{" : "(");
    expand(formatter, node, &syntax);
    if (bracketed)
        text_add(&formatter->text, is_set ? "}" : ")");
    if (node->kind == NODE_CONCEPT)
        format_steps(formatter, node);
}

/* The space at which to break a line that is wider than `width`, or else `length`. A break goes
 * after a comma or before `<`, `>` or `or`, outside parentheses: at the last such place that fits,
 * or else the first. A line with a comment or a quoted text is left whole. */
static size_t find_break(const char *line, size_t length, size_t width)
{
    size_t found = length;
    if (length <= width || strcspn(line, "#\"\n") < length)
        return found;
    int depth = 0;
    for (size_t i = CONTINUATION_INDENT; i < length && (i <= width || found == length); i++) {
        depth += (line[i] == '(') - (line[i] == ')');
        if (depth <= 0 && line[i] == ' ' &&
            (line[i - 1] == ',' || strchr("<>", line[i + 1]) || strncmp(line + i, " or ", 4) == 0))
            found = i;
    }
    return found;
}

static void add_with_breaks(Text *text, const char *lines)
{
    for (int indent = 0;;) {
        size_t length = strcspn(lines, "\n");
        size_t kept = find_break(lines, length, (size_t)(LINE_WIDTH - indent));
        text_printf(text, "%*s%.*s", indent, "", (int)kept, lines);
        if (!lines[kept])
            return;
        text_add(text, "\n");
        indent = kept < length ? CONTINUATION_INDENT : 0;
        lines += kept + 1;
    }
}

/* The kinds from NODE_USE to NODE_START are the rules of games. Clauses over terms stay whole. */
static bool breaks_lines(NodeKind kind, bool aligns)
{
    return kind == NODE_CONCEPT ? !aligns : kind >= NODE_USE && kind <= NODE_START;
}

static void add_rules(Text *text, const Node *node, bool aligns)
{
    if (node->kind == NODE_LIST) {
        for (int i = 0; i < node->count; i++) {
            text_add(text, i > 0 ? "\n" : "");
            add_rules(text, node->items[i], aligns);
        }
        return;
    }
    Formatter formatter = {.text.arena = text->arena, .aligns = aligns};
    format_node(&formatter, node, PREC_OR);
    if (breaks_lines(node->kind, aligns))
        add_with_breaks(text, text_string(&formatter.text));
    else
        text_add(text, text_string(&formatter.text));
}

static const char *format(Arena *arena, const Node *node, bool aligns)
{
    Arena scratch = {0};
    Text text = {.arena = &scratch};
    add_rules(&text, node, aligns);
    const char *result = arena_copy(arena, text_string(&text), text.length + 1);
    arena_free(&scratch);
    return result;
}

const char *ast_format(Arena *arena, const Node *node)
{
    return format(arena, node, true);
}

const char *ast_format_unaligned(Arena *arena, const Node *node)
{
    return format(arena, node, false);
}
