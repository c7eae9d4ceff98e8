/* The calls of a WylSession that show a position or a played line: typed, offered or explained. */
#include "compiler/api/session.h"

#include "compiler/explain/picture.h"
#include "compiler/explain/words.h"
#include "runtime/tasks/tester.h"
#include "runtime/terminal.h"

#include <string.h>

/* An offer of one move of a game shows so many moves, from that one on. */
enum { EXCERPT_MOVES = 5 };

static const Explanation *explain_at(const WylSession *session, int index)
{
    return proof_explain_line(session->call->arena, session->program->checked,
                              engine_rules(session->engine), session->concept,
                              &session->shown->line, index, INTERPRETER_BUDGET);
}

/* The first index at which the concept holds, or else the one at which a line gets furthest. */
static int most_telling_index(const WylSession *session)
{
    const LessonItem *item = session->shown;
    int best = item->first, furthest = -1;
    if (!session->concept || item_last(item) == item->first)
        return best;
    for (int index = item->first; index <= item_last(item); index += item_stride(item)) {
        const Explanation *explanation = explain_at(session, index);
        const LineProof *line = variation_line(explanation);
        if (explanation->verdict == VERDICT_TRUE)
            return index;
        if (line && line->proof->reached > furthest) {
            furthest = line->proof->reached;
            best = index;
        }
    }
    return best;
}

/* Draws the position at an index of the item's line, or for -1 the most telling one. */
static void show_item(WylSession *session, const LessonItem *item, int index)
{
    Labels labels = session_labels(session);
    const Rules *rules = labels.rules;
    FILE *out = session->out;
    LessonItem kept = item_copy(&session->arena, rules->game, item);
    session->shown = arena_copy(&session->arena, &kept, sizeof kept);
    session->shown_index = index = index < 0 ? most_telling_index(session) : index;
    const Word *state = played_line_state(rules->game, &kept.line, index);
    const Explanation *explanation = session->concept ? explain_at(session, index) : NULL;
    Variation variation =
        explanation ? variation_of(labels.arena, rules, explanation, NULL) : (Variation){0};
    if (index > 0 && item->kind != ITEM_MOVE)
        fprintf(out, "After %d of the %d moves:\n", index, item->line.move_count);
    picture_print(out, rules, state, &variation);
    if (explanation)
        words_print(out, session->program->checked, rules, explanation, state);
    Label label = labels_label(&labels, item);
    if (label != LABEL_NONE)
        fprintf(out, "You have said that it is%s.\n", label == LABEL_EXAMPLE ? "" : " not");
    fprintf(out, "Is this an example of %s? (yes or no)\n", session->name);
}

/* Where the lesson's examples are single moves, a line with no comment stands for its first. */
static WylStatus show_line(WylSession *session, const char *text)
{
    const Rules *rules = engine_rules(session->engine);
    LessonItem item;
    ErrorText error;
    if (!item_read_played(session->call->arena, rules, text, &item, &error))
        return api_status(report_error(session->call->host, "line '%s': %s", text, error.text));
    bool by_moves = row_pool_has_moves(&session->rows, rules);
    if (item.kind == ITEM_MOVE && !by_moves && session->example_file_count > 0)
        return api_status(report_error(session->call->host,
                                       "this lesson labels whole lines; leave the comment out"));
    if (item.kind != ITEM_MOVE && by_moves) {
        item.kind = ITEM_MOVE;
        item.first = item.line.posed = 0;
    }
    show_item(session, &item, -1);
    return WYL_OK;
}

/* After a bad position none is shown, so that its label cannot go to the one before. */
static WylStatus show(WylSession *session, const void *text)
{
    const Rules *rules = engine_rules(session->engine);
    bool is_line = session->played && record_split_line(slice_of(text), &(Slice){0}, &(Slice){0});
    State state;
    session->shown = NULL;
    if (!is_line && !strpbrk(text, "/:") && rules->game->ranks > 1)
        return WYL_NO;
    if (session->played)
        return show_line(session, text);
    if (!tester_read_position(rules, text, state, session->call->host))
        return WYL_ERROR;
    LessonItem item = item_of_state(state);
    show_item(session, &item, 0);
    return WYL_OK;
}

WylStatus wyl_session_show(WylSession *session, const char *position)
{
    return session_run(session, show, position);
}

static WylStatus explain(WylSession *session, const void *unused)
{
    (void)unused;
    if (!session_has_concept(session) || !session_is_showing(session))
        return WYL_ERROR;
    if (session->shown_index < 0)
        session->shown_index = most_telling_index(session);
    proof_print(session->out, engine_rules(session->engine),
                explain_at(session, session->shown_index));
    return WYL_OK;
}

WylStatus wyl_session_explain(WylSession *session)
{
    return session_run(session, explain, NULL);
}

/* The item, or for one move of a game just the moves from there on. */
static LessonItem excerpt_of(const Game *game, LessonItem item)
{
    if (item.kind != ITEM_MOVE)
        return item;
    int left = item.line.move_count - item.first;
    PlayedLine line = {left < EXCERPT_MOVES ? left : EXCERPT_MOVES, 0, item.line.moves + item.first,
                       played_line_state(game, &item.line, item.first)};
    return (LessonItem){ITEM_MOVE, line, 0};
}

static void show_offer(WylSession *session, RowOffer offer)
{
    const Rules *rules = engine_rules(session->engine);
    LessonItem excerpt = excerpt_of(rules->game, offer.item);
    terminal_print_line(session->out, "%s: %s", offer.origin,
                        item_text(session->call->arena, rules, &excerpt, session->name));
    terminal_print_line(session->out, "%s", offer.reason);
    show_item(session, &offer.item, offer.index);
}

static void choose_position(WylSession *session)
{
    Labels labels = session_labels(session);
    for (;;) {
        Offer offer =
            pool_choose(&session->pool, session->program->checked, labels.rules, session->concept);
        if (!offer.candidate) {
            session->shown = NULL;
            fprintf(session->out, "None of %d positions is in doubt.%s\n", offer.tried,
                    offer.tried < session->pool.count ? " `offer` goes on through the rest." : "");
            return;
        }
        LessonItem item = item_of_state(offer.candidate->state);
        if (labels_label(&labels, &item) == LABEL_NONE) {
            show_offer(session, (RowOffer){offer.candidate->origin, offer.reason, item, 0});
            return;
        }
    }
}

/* A file with errors still gives an offer, if it has any good positions. */
static WylStatus offer_position(WylSession *session, const void *path)
{
    PositionPool *pool = &session->pool;
    int before = pool->count;
    bool ok = !path || pool_read(pool, engine_rules(session->engine), path, session->call->host);
    if (!ok && pool->count == before)
        return WYL_ERROR;
    if (pool->count == 0)
        return api_status(
            report_error(session->call->host,
                         "there are no positions to offer; give a file, as in `offer games.pgn`"));
    if (!session_has_concept(session))
        return WYL_ERROR;
    choose_position(session);
    return api_status(ok);
}

static WylStatus offer_row(WylSession *session, const void *path)
{
    if (path && !row_pool_add(&session->rows, (RowFile){.path = path}, session->call->host))
        return WYL_ERROR;
    if (!session_has_concept(session))
        return WYL_ERROR;
    Labels labels = session_labels(session);
    RowOffer offer;
    session->shown = NULL;
    bool ok = row_pool_choose(&session->rows, session->program->checked, session->concept, &labels,
                              &offer);
    if (offer.origin)
        show_offer(session, offer);
    else
        fputs("No further row is in doubt.\n", session->out);
    return api_status(ok);
}

WylStatus wyl_session_offer(WylSession *session, const char *path)
{
    return session_run(session, session->played ? offer_row : offer_position, path);
}
