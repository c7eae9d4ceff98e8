/* The output formats of a scan; docs/reference/formats.md shows each. */
#ifndef WYL_RUNTIME_SCAN_FORMATS_H
#define WYL_RUNTIME_SCAN_FORMATS_H

#include "runtime/notation/move.h"
#include "runtime/scan/scan.h"

/* These need only libc. */
extern const ScanFormat format_text, format_fen, format_csv, format_themes_csv;

/* These are in a file of their own, so that only their users need Jansson. */
extern const ScanFormat format_json, format_themes_json;

/* Prints the names of the concepts that are true of a match, with spaces between them. */
void format_print_concepts(const Match *match, FILE *out);

/* The record's next move in the game's own notation, or NULL if it has none that is legal. */
const char *format_next_move(const Match *match, MoveText text);

/* Is it known whether the first move was played? That needs a first move, and a game. */
bool format_knows_played(const Match *match, int concept);

/* Prints `prefix`, and then a concept's claim, its first move and whether that was played. Prints
 * nothing if none of them is known. */
void format_print_proof(const Match *match, int concept, const char *prefix, FILE *out);

/* The name of a place's file without its folders, for output that people pass on. */
const char *format_file_name(const Place *place);

/* Ends a line with the names of a record's themes, which spaces separate. */
void format_theme_names(const TaggedRecord *record);

#endif
