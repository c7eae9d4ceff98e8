#include "runtime/scan/filter.h"

#include "runtime/memory.h"
#include "runtime/read/fields.h"
#include "runtime/scan/letters.h"

#include <ctype.h>
#include <stdlib.h>

#define COMPARISON_SIGNS "<>=!~"

char *filter_lower(Arena *arena, const char *text)
{
    char *lower = text ? letters_lower(text) : NULL;
    char *copy = text ? arena_format(arena, "%s", lower) : NULL;
    free(lower);
    return copy;
}

/* Releases a tag's value, which may be NULL, and gives it in lower case. */
static char *take_lower(char *value)
{
    char *lower = letters_lower(value ? value : "");
    free(value);
    return lower;
}

/* Without blanks or a pair of quotes around it. */
static char *trimmed(Arena *arena, const char *start, const char *end)
{
    while (start < end && isspace((unsigned char)*start))
        start++;
    while (start < end && isspace((unsigned char)end[-1]))
        end--;
    bool quoted = end - start >= 2 && strchr("\"'", *start) && end[-1] == *start;
    return arena_format(arena, "%.*s", (int)(end - start) - 2 * quoted, start + quoted);
}

static bool is_comparison(const char *text)
{
    static const char *const known[] = {"=", "==", "!=", "<", "<=", ">", ">=", "~", "!~"};
    for (size_t i = 0; i < COUNT_OF(known); i++)
        if (strcmp(text, known[i]) == 0)
            return true;
    return false;
}

/* PGN writes 2024-01-05 as 2024.01.05. */
static void normalize_date(const char *tag, char *value)
{
    for (char *at = value; strcasestr(tag, "date") && (at = strchr(at, '-'));)
        *at = '.';
}

bool filter_parse_condition(Arena *arena, const char *text, TagCondition *condition,
                            ErrorText *error)
{
    const char *sign = text + strcspn(text, COMPARISON_SIGNS);
    const char *rest = sign + strspn(sign, COMPARISON_SIGNS);
    char *value = filter_lower(arena, trimmed(arena, rest, rest + strlen(rest)));
    *condition = (TagCondition){trimmed(arena, text, sign), value, trimmed(arena, sign, rest)};
    normalize_date(condition->tag, value);
    if (!*condition->tag || !is_comparison(condition->comparison))
        return error_text_set(error, "write a tag, one of = != < <= > >= ~ !~, and a value, as in "
                                     "'WhiteElo>=2000'");
    if (strpbrk(condition->comparison, "<>") && strpbrk(value, COMPARISON_SIGNS))
        return error_text_set(error, "write one test, and repeat --where for each other");
    return *value || !strpbrk(condition->comparison, "<>~") ||
           error_text_set(error, "a value must follow '%s'", condition->comparison);
}

static bool parse_number(const char *text, double *number)
{
    char *end;
    *number = strtod(text, &end);
    return end > text && !*end && !strpbrk(text, "einx");
}

static bool starts_with_digit(const char *text)
{
    return isdigit((unsigned char)text[*text == '-' || *text == '+']);
}

/* Numbers compare by value. Text that starts with a digit, such as a date or a time control,
 * compares by each of its numbers in turn. */
static int compare_values(const char *a, const char *b)
{
    double x, y;
    if (parse_number(a, &x) && parse_number(b, &y))
        return (x > y) - (x < y);
    return starts_with_digit(a) && starts_with_digit(b) ? strverscmp(a, b) : strcmp(a, b);
}

/* Does a value only add numbers to a bound, as the date 2024.03.09 does to 2024? */
static bool extends_bound(const char *value, const char *bound)
{
    size_t length = strlen(bound);
    return starts_with_digit(bound) && strncmp(value, bound, length) == 0 &&
           ispunct((unsigned char)value[length]) && !parse_number(value, &(double){0});
}

/* A value that is missing or unknown, such as a rating of `?`, is neither more nor less. */
static bool value_fits(const TagCondition *condition, const char *value)
{
    const char *signs = condition->comparison;
    bool negated = *signs == '!';
    if (strchr(signs, '~'))
        return (strstr(value, condition->value) != NULL) != negated;
    bool is_order = strpbrk(signs, "<>");
    if (is_order && (!*value || (starts_with_digit(condition->value) && !starts_with_digit(value))))
        return false;
    int order = is_order && extends_bound(value, condition->value)
                    ? 0
                    : compare_values(value, condition->value);
    return (strchr(signs, order < 0 ? '<' : order > 0 ? '>' : '=') != NULL) != negated;
}

static bool record_fits(const TagCondition *condition, const Record *record)
{
    char *value = record_tag(record, condition->tag);
    value = take_lower(value ? value : record_tag(record, fields_tag_name(condition->tag)));
    bool fits = value_fits(condition, value);
    free(value);
    return fits;
}

/* Files of any game may use White and Black, whatever its sides are called. */
char *record_player(const Game *game, const Record *record, int side)
{
    char *name = record_tag(record, game->sides[side]);
    bool black_is_first =
        strcasecmp(game->sides[0], "black") == 0 || strcasecmp(game->sides[1], "white") == 0;
    return name ? name : record_tag(record, side != black_is_first ? "Black" : "White");
}

static bool is_played_by(const Game *game, const Record *record, int side, const char *wanted)
{
    if (!wanted)
        return true;
    char *name = take_lower(record_player(game, record, side));
    bool fits = *name && strcmp(name, wanted) == 0;
    free(name);
    return fits;
}

bool filter_is_player(const ScanFilter *filter, const Game *game, const Record *record, int side)
{
    return is_played_by(game, record, side, filter->player) &&
           is_played_by(game, record, !side, filter->against);
}

bool filter_keeps_record(const ScanFilter *filter, const Game *game, const Record *record)
{
    for (int i = 0; i < filter->condition_count; i++)
        if (!record_fits(&filter->conditions[i], record))
            return false;
    return filter_is_player(filter, game, record, 0) || filter_is_player(filter, game, record, 1);
}
