/* How a move or a note is drawn over a board: an arrow for each hop, or a ring where it has only
 * one square; and a cross on each piece that it takes without landing there. */
#ifndef WYL_EXPLAIN_SVG_STROKES_H
#define WYL_EXPLAIN_SVG_STROKES_H

#include "compiler/explain/svg_layout.h"

/* The `class` and the `d` of a <path>. */
typedef struct {
    const char *class, *path;
} Stroke;

typedef struct {
    int count;
    Stroke *items;
    Point badge; /* where the event's number goes */
} Strokes;

/* Arrows are moved to their right by `shift`. An event with no square has no strokes. */
Strokes svg_strokes(Arena *arena, const Rules *rules, const Event *event, double shift);

/* The class that gives an event its colour. */
const char *svg_class(EventKind kind);

#endif
