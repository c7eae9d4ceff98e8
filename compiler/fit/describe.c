#include "compiler/fit/describe.h"

#include "runtime/memory.h"

#include <stdlib.h>
#include <string.h>

enum { LINE_WIDTH = 100, INDENT = 9 };

const char *describe_counts(Glossary *glossary, const Dataset *dataset,
                            const MaterialRows *material_rows)
{
    int own = 0, enemy = 0;
    for (int i = 0; i < material_rows->count; i++)
        ++*(material_rows->roles[i].plane == PLANE_OWN ? &own : &enemy);
    const char *name = arena_format(glossary->arena, "has_%d_against_%d", own, enemy);
    Meaning meaning =
        glossary_meaning(glossary->game, SENSE_COUNTS, &(Bits){{(Word)own, (Word)enemy}});
    const char *known = glossary_find(glossary, meaning);
    if (!known) {
        known = glossary_coin(glossary, meaning, name);
        fprintf(glossary->parts,
                "query %s\n    when count(sq: own at sq) = %d, count(sq: enemy at sq) = %d\n",
                known, own, enemy);
    }
    if (!dataset->program->asks_side)
        return known;
    return arena_format(glossary->arena, "%s, playing %s", known,
                        glossary->game->sides[material_rows->sides[1]]);
}

/* Where a line that is too long is best broken: at the last space that fits and is in no brackets.
 */
static size_t find_break(const char *line, size_t length, size_t room)
{
    size_t found = length;
    int depth = 0;
    for (size_t i = INDENT; length > room && i < length && (i <= room || found == length); i++) {
        depth += (line[i] == '(') - (line[i] == ')');
        if (depth <= 0 && line[i] == ' ' &&
            (line[i - 1] == ',' || strchr("<>", line[i + 1]) || strncmp(line + i, " or ", 4) == 0))
            found = i;
    }
    return line[strspn(line, " ")] == '#' ? length : found;
}

typedef struct {
    FILE *stream;
    char *text;
    size_t size;
} Page;

static FILE *page_open(Page *page)
{
    return page->stream = memory_check(open_memstream(&page->text, &page->size));
}

static const char *page_close(Arena *arena, Page *page)
{
    fclose(page->stream);
    const char *text = arena_copy(arena, memory_check(page->text), page->size + 1);
    free(page->text);
    return text;
}

/* The page's text with its lines folded, and each begun with a prefix. */
static const char *page_fold(Arena *arena, Page *page, const char *prefix)
{
    Page folded;
    FILE *out = page_open(&folded);
    int indent = 0;
    for (const char *line = page_close(arena, page); *line;) {
        size_t length = strcspn(line, "\n");
        size_t kept = *prefix ? length : find_break(line, length, (size_t)(LINE_WIDTH - indent));
        fprintf(out, "%s%*s%.*s\n", length ? prefix : "", indent, "", (int)kept, line);
        indent = kept < length ? INDENT : 0;
        line += kept + 1;
    }
    return page_close(arena, &folded);
}

Description describe_fit(const Fit *fit, Glossary *glossary, bool draws)
{
    Arena *arena = glossary->arena;
    Page terms, drawings, parts, lines;
    glossary->definitions = page_open(&terms);
    glossary->parts = page_open(&parts);
    glossary->drawings = draws ? page_open(&drawings) : NULL;
    const char *name =
        glossary_coin(glossary, 0, arena_format(arena, "%s_compact", fit->dataset->concept->name));
    fit->method->describe(fit->model, glossary, page_open(&lines));
    const char *steps = page_fold(arena, &lines, ""), *rules = page_fold(arena, &parts, "");
    return (Description){
        page_fold(arena, &terms, ""), draws ? page_fold(arena, &drawings, "#   ") : "",
        arena_format(arena, "concept %s\n%s%s%s", name, *steps ? steps : "    holds 0 = 1\n",
                     *rules ? "\n" : "", rules)};
}
