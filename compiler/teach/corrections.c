#include "compiler/teach/corrections.h"

#include "compiler/support/contents.h"
#include "compiler/teach/lesson_item.h"

#include <errno.h>
#include <string.h>

/* Is the row this item, or does it have this single move among others? */
static bool row_has(const Game *game, const PlayedRow *row, ItemKind kind, uint64_t key)
{
    for (int i = kind == ITEM_MOVE ? 0 : row->count - 1; i < row->count; i++)
        if (item_key(game, &(LessonItem){kind, *row->moves[i].line, row->moves[i].index}) == key)
            return true;
    return false;
}

static PlayedRow row_of(Arena *arena, const LessonItem *item, uint64_t key)
{
    const PlayedLine *line = arena_copy(arena, &item->line, sizeof item->line);
    int stride = item->kind == ITEM_MOVE ? line->move_count : item_stride(item);
    return played_row_of(arena, line, item->first, stride, key);
}

/* A row that has the right label stays where it is, so that agreeing with it changes no rule. */
static void correct(PlayedRowReader *reader, const LessonItem *item, bool is_example)
{
    const Game *game = reader->rules->game;
    PlayedRows *right = is_example ? &reader->examples : &reader->others;
    PlayedRows *wrong = is_example ? &reader->others : &reader->examples;
    uint64_t key = item_key(game, item);
    int kept = 0;
    for (int i = 0; i < wrong->count; i++)
        if (!row_has(game, &wrong->items[i], item->kind, key))
            wrong->items[kept++] = wrong->items[i];
    wrong->seen -= (uint64_t)(wrong->count - kept);
    wrong->count = kept;
    reader->marked |= is_example && item->kind == ITEM_MOVE;
    for (int i = 0; i < right->count; i++)
        if (row_has(game, &right->items[i], item->kind, key))
            return;
    ARENA_PUSH(reader->arena, right->items, right->count, row_of(reader->arena, item, key));
    right->seen++;
}

bool corrections_apply(PlayedRowReader *reader, const char *path, bool are_examples)
{
    const Source *source = contents_read(reader->arena, path);
    if (!source)
        return host_report(reader->host, (Diagnostic){.path = path}, "cannot open: %s",
                           strerror(errno));
    char *rest = arena_format(reader->arena, "%s", contents_after_mark(source->text));
    bool ok = true;
    uint64_t number = 1;
    for (const char *line; (line = strsep(&rest, "\n")); number++) {
        LessonItem item;
        ErrorText error;
        if (strchr("#\r", line[strspn(line, " \t")]))
            continue;
        if (item_read_played(reader->arena, reader->rules, line, &item, &error))
            correct(reader, &item, are_examples);
        else
            ok = host_report(reader->host, (Diagnostic){.path = path, .line = number}, "%s",
                             error.text);
    }
    return ok;
}
