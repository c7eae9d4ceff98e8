#include "compiler/teach/lesson_item.h"

#include "runtime/notation/move.h"
#include "runtime/notation/position.h"
#include "runtime/read/line_buffer.h"
#include "runtime/state.h"
#include "runtime/text.h"

#include <string.h>
#include <xxhash.h>

/* The moves, from a marked one on, that a learned line can mention. */
enum { MOTIF_MOVES = 3 };

PlayedLine item_played_part(PlayedLine line)
{
    int count = 0;
    while (count < line.move_count && line.moves[count].action != NULL_MOVE_ACTION)
        count++;
    line.move_count = count;
    return line;
}

LessonItem item_copy(Arena *arena, const Game *game, const LessonItem *item)
{
    LessonItem copy = *item;
    const PlayedLine *line = &item->line;
    copy.line.moves = ARENA_COPY(arena, line->moves, line->move_count);
    copy.line.states =
        arena_copy(arena, line->states, ((size_t)line->move_count + 1) * state_size(game));
    return copy;
}

static bool read_item(Arena *arena, const Rules *rules, const char *text, LineBuffer *buffer,
                      LessonItem *item, ErrorText *error)
{
    text = arena_format(arena, "%.*s", (int)strcspn(text, "\r\n"), text);
    const char *mark = strchr(text, '{'), *star = strrchr(text, '*');
    *item = (LessonItem){.kind = star && !star[1] ? ITEM_GAME : ITEM_PUZZLE};
    if (mark) {
        const char *before = arena_format(arena, "%.*s", (int)(mark - text), text);
        if (!line_buffer_read(buffer, rules, before, error))
            return false;
        if (buffer->line.move_count == 0)
            return error_text_set(error, "a comment must follow the move that it marks");
        *item = (LessonItem){ITEM_MOVE, .first = buffer->line.move_count - 1};
    }
    if (!line_buffer_read(buffer, rules, text, error))
        return false;
    item->line = buffer->line;
    if (item->line.move_count == 0)
        return error_text_set(error, "this lesson is about played moves; add `moves` and those");
    if (item_played_part(item->line).move_count < item->line.move_count)
        return error_text_set(error, "a lesson cannot have a null move");
    if (item->kind == ITEM_PUZZLE)
        item->first = item->line.posed = record_puzzle_lead_in(item->line.move_count);
    *item = item_copy(arena, rules->game, item);
    return true;
}

static void free_buffer(void *buffer)
{
    line_buffer_free(buffer);
}

bool item_read_played(Arena *arena, const Rules *rules, const char *text, LessonItem *item,
                      ErrorText *error)
{
    LineBuffer buffer = {0};
    Cleanup cleanup;
    cleanup_push(&cleanup, free_buffer, &buffer);
    bool ok = read_item(arena, rules, text, &buffer, item, error);
    cleanup_remove(&cleanup);
    line_buffer_free(&buffer);
    return ok;
}

const char *item_text(Arena *arena, const Rules *rules, const LessonItem *item, const char *name)
{
    const PlayedLine *line = &item->line;
    PositionText position;
    position_write(rules, line->states, 1, position);
    Text text = {.arena = arena};
    text_printf(&text, "%s%s", position, line->move_count > 0 ? " moves" : "");
    for (int i = 0; i < line->move_count; i++) {
        MoveText move;
        move_write(rules, played_line_state(rules->game, line, i), &line->moves[i], move);
        text_printf(&text, " %s", move);
        if (item->kind == ITEM_MOVE && i == item->first)
            text_printf(&text, " { %s }", name);
    }
    text_add(&text, item->kind == ITEM_GAME ? " *" : "");
    return text_string(&text);
}

uint64_t item_key(const Game *game, const LessonItem *item)
{
    int last = item->line.move_count;
    if (item->kind == ITEM_MOVE && item->first + MOTIF_MOVES < last)
        last = item->first + MOTIF_MOVES;
    size_t size = (size_t)(game_side_word(game) + 1) * sizeof(Word);
    uint64_t key = 0;
    for (int i = item->first; i <= last; i++)
        key = XXH3_64bits_withSeed(played_line_state(game, &item->line, i), size, key);
    return key;
}
