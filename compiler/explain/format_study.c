/* A PGN game for each match, with its position and its solution. Lichess imports each as a chapter
 * of a study. Nothing before the moves gives the answer away. */
#include "compiler/explain/match_formats.h"

#include "compiler/explain/pgn_game.h"
#include "runtime/memory.h"
#include "runtime/scan/formats.h"
#include "runtime/state.h"

#include <inttypes.h>
#include <stdlib.h>

static const char *chapter_name(Arena *arena, const Game *game, const RecordPosition *at)
{
    char *first = record_player(game, at->record, 0), *second = record_player(game, at->record, 1);
    const char *name =
        first && second
            ? arena_format(arena, "%s - %s, move %d", first, second, at->move_number)
            : arena_format(arena, "%s:%" PRIu64, format_file_name(&at->place), at->place.line);
    free(first);
    free(second);
    return name;
}

/* The record's other tags, such as its result, are not true of the chapter. */
static void add_tags(PgnGame *chapter, const Match *match, const MatchProof *proof)
{
    static const char *const kept[] = {"Event", "Site", "Date", "Round", "White", "Black", "Link"};
    const Game *game = chapter->rules->game;
    const RecordPosition *at = &match->at;
    for (size_t i = 0; i < COUNT_OF(kept); i++) {
        char *value = record_tag(at->record, kept[i]);
        pgn_add_tag(chapter, kept[i], value ? value : "");
        free(value);
    }
    const char *name = chapter_name(&chapter->arena, game, at);
    pgn_add_tag(chapter, "Event", name);
    pgn_add_tag(chapter, "ChapterName", name);
    pgn_add_tag(chapter, "Orientation", game->sides[state_side(game, at->state) != proof->defends]);
    pgn_add_start(chapter, at->state, at->move_number);
}

static void add_solution(PgnGame *chapter, const Variation *variation)
{
    for (int i = 0; i < variation->event_count; i++) {
        const Event *event = &variation->events[i];
        State next;
        if (event->kind == EVENT_NOTE)
            continue;
        chapter->rules->apply(event->state, event->move, next);
        pgn_add_move(chapter, chapter->line, event->move, next);
    }
}

static void print_chapter(const Match *match)
{
    const MatchProof *proof = format_solved_proof(match);
    if (!proof)
        return;
    PgnGame chapter = {.rules = explainer_rules(match->scan)};
    Cleanup cleanup;
    cleanup_push(&cleanup, arena_release, &chapter.arena);
    add_tags(&chapter, match, proof);
    chapter.line = pgn_new_line(&chapter, match->at.state, match->at.move_number);
    add_solution(&chapter, proof->variation);
    chapter.line->plies[chapter.line->count - 1].finding = format_comments(&chapter.arena, match);
    pgn_print(&chapter, match->scan->out);
    cleanup_remove(&cleanup);
    arena_free(&chapter.arena);
}

const ScanFormat format_study = {.match = print_chapter, .omits_repeats = true};
