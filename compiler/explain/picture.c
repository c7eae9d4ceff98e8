#include "compiler/explain/picture.h"

#include "runtime/notation/draw.h"

/* A square keeps the number of the first move that goes there. */
static Marks marks_of(const Variation *variation)
{
    Marks marks = {0};
    for (int i = 0, number = 0; i < variation->event_count; i++) {
        const Event *event = &variation->events[i];
        if (event->kind != EVENT_NOTE && ++number <= 9 && event->to >= 0 && !marks.on[event->to])
            marks.on[event->to] = (char)('0' + number);
    }
    return marks;
}

void picture_print(FILE *out, const Rules *rules, const Word *state, const Variation *variation)
{
    Arena arena = {0};
    Marks marks = marks_of(variation);
    draw_board(rules->game, state, &marks, out);
    fprintf(out, "%s\n", variation_heading(&arena, rules, state, variation));
    arena_free(&arena);
}
