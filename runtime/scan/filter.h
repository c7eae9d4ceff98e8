/* Selects records by their tags, and positions by the player who is to move. */
#ifndef WYL_RUNTIME_SCAN_FILTER_H
#define WYL_RUNTIME_SCAN_FILTER_H

#include "runtime/arena.h"
#include "runtime/read/record.h"

/* `TAG OP VALUE`. */
typedef struct {
    const char *tag, *value;
    const char *comparison; /* such as `>=` */
} TagCondition;

/* Names and values are in lower case, and match in any. A zeroed filter keeps everything. */
typedef struct {
    const char *player, *against; /* who must be to move, and who must not; each may be NULL */
    bool both_sides;              /* keep both sides' positions in the games of those players */
    const TagCondition *conditions;
    int condition_count;
} ScanFilter;

/* A name as a filter holds it; NULL for NULL. */
char *filter_lower(Arena *arena, const char *text);

bool filter_parse_condition(Arena *arena, const char *text, TagCondition *condition,
                            ErrorText *error);

/* Could the filter keep any position of this record? */
bool filter_keeps_record(const ScanFilter *filter, const Game *game, const Record *record);

/* Is this side of a record the filter's `player`, and the other its `against`? */
bool filter_is_player(const ScanFilter *filter, const Game *game, const Record *record, int side);

/* The name of a side's player, or NULL. Release it with free(). */
char *record_player(const Game *game, const Record *record, int side);

#endif
