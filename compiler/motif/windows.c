#include "compiler/motif/windows.h"

#include "runtime/state.h"

#include <stdlib.h>

typedef struct {
    Arena *arena;
    Windows windows;
    WindowOptions options;
    HashTable numbers; /* from the address of a state to its number */
} Layout;

static int compare_rows(const void *a, const void *b)
{
    const PlayedRow *left = a, *right = b;
    return left->count != right->count ? right->count - left->count
                                       : (left->key > right->key) - (left->key < right->key);
}

static int words_for(int bits)
{
    return (bits + WORD_BITS - 1) / WORD_BITS;
}

static RowGroup group_of(Arena *arena, PlayedRows rows, int first_word)
{
    if (rows.count > 1)
        qsort(rows.items, (size_t)rows.count, sizeof *rows.items, compare_rows);
    int planes = rows.count ? rows.items[0].count : 0;
    RowGroup group = {rows.count, planes, ARENA_ARRAY(arena, int, planes + 1)};
    group.plane_starts[0] = first_word;
    for (int plane = 0, count = rows.count; plane < planes; plane++) {
        while (rows.items[count - 1].count <= plane)
            count--;
        group.plane_starts[plane + 1] = group.plane_starts[plane] + words_for(count);
    }
    return group;
}

static int number_of(Layout *layout, const Word *state)
{
    Windows *windows = &layout->windows;
    int *number = hash_table_get(&layout->numbers, (uintptr_t)state);
    if (!number) {
        number = arena_copy(layout->arena, &windows->state_count, sizeof *number);
        hash_table_set(layout->arena, &layout->numbers, (uintptr_t)state, number);
        ARENA_PUSH(layout->arena, windows->states, windows->state_count, state);
    }
    return *number;
}

static Window window_of(Layout *layout, const PlayedRow *row, int plane)
{
    const Game *game = layout->windows.game;
    const PlayedLine *line = row->moves[plane].line;
    int last = row->moves[plane].index + layout->options.shift;
    if (last >= line->move_count)
        return (Window){0};
    const Word *before = line->states + (ptrdiff_t)last * game->state_words;
    const Word *posed = line->states + (ptrdiff_t)line->posed * game->state_words;
    Window window = {row, line, last - LAST_MOVE, state_side(game, before),
                     .viewer = state_side(game, layout->options.from_posed ? posed : before)};
    for (int board = 0; board <= LAST_BOARD; board++)
        window.boards[board] =
            window.first + board < 0
                ? -1
                : number_of(layout, before + (ptrdiff_t)(board - LAST_MOVE) * game->state_words);
    return window;
}

static void fill(Layout *layout, const RowGroup *group, PlayedRows rows)
{
    for (int i = 0; i < rows.count; i++)
        for (int plane = 0; plane < rows.items[i].count; plane++)
            layout->windows.items[group->plane_starts[plane] * WORD_BITS + i] =
                window_of(layout, &rows.items[i], plane);
}

Windows windows_lay_out(Arena *arena, const Game *game, PlayedRows examples, PlayedRows others,
                        WindowOptions options)
{
    Layout layout = {
        arena,
        {arena, game, group_of(arena, examples, 0), .operands = ARENA_NEW(arena, HashTable)},
        .options = options};
    Windows *windows = &layout.windows;
    windows->others = group_of(arena, others, row_group_end(&windows->examples));
    windows->word_count = row_group_end(&windows->others);
    windows->items = ARENA_ARRAY(arena, Window, windows->word_count * WORD_BITS);
    fill(&layout, &windows->examples, examples);
    fill(&layout, &windows->others, others);
    return *windows;
}

static int find_operand(const Windows *windows, const Window *window, const Operand *operand,
                        int board)
{
    if (!window->row || window->first + (operand->slot ? operand->move : board) < 0)
        return -1;
    if (operand->slot) {
        const Move *move = &window->line->moves[window->first + operand->move];
        int index = operand->slot->index[move->action];
        return index < 0 ? -1 : move->slot[index];
    }
    return operand_square(windows->game, operand, windows->states[window->boards[board]], board);
}

const int16_t *windows_operand(const Windows *windows, const Operand *operand, int board)
{
    uint64_t key = (uintptr_t)operand + (uint64_t)(operand->slot ? 0 : board);
    int16_t *values = hash_table_get(windows->operands, key);
    if (values)
        return values;
    values = ARENA_ARRAY(windows->arena, int16_t, windows->word_count * WORD_BITS);
    for (int i = 0; i < windows->word_count * WORD_BITS; i++)
        values[i] = (int16_t)find_operand(windows, &windows->items[i], operand, board);
    hash_table_set(windows->arena, windows->operands, key, values);
    return values;
}
