#include "compiler/explain/page_frames.h"

#include "compiler/explain/key_pieces.h"
#include "compiler/explain/svg_shapes.h"
#include "compiler/explain/svg_strokes.h"
#include "runtime/notation/move.h"
#include "runtime/notation/position.h"
#include "runtime/state.h"

typedef struct {
    Arena arena;
    const Rules *rules;
    const Variation *variation;
    int solver;
    json_t *frames;
    json_t *frame; /* the last so far, which these two describe */
    int move_number;
    Bits key_pieces;
} FrameWriter;

static void add_pieces(json_t *frame, const Game *game, const Word *state)
{
    int squares = game->files * game->ranks;
    char codes[SQUARE_MAX + 1] = "";
    json_t *promoted = json_array();
    for (int square = 0; square < squares; square++) {
        Occupant occupant = svg_occupant(game, state, square);
        codes[square] =
            (char)(occupant.count ? FIRST_CODE + svg_piece(occupant.piece, occupant.side) : '.');
        if (occupant.promoted)
            json_array_append_new(promoted, json_integer(square));
    }
    if (json_array_size(promoted) > 0)
        json_object_set(frame, "promoted", promoted);
    json_decref(promoted);
    json_object_set_new(frame, "board", json_string(codes));
    if (!game_has_hands(game))
        return;
    json_t *hands = json_array();
    for (int place = squares; place < svg_place_count(game); place++)
        json_array_append_new(hands, json_integer(svg_occupant(game, state, place).count));
    json_object_set_new(frame, "hands", hands);
}

static void add_frame(FrameWriter *writer, const Word *state)
{
    const Game *game = writer->rules->game;
    PositionText position;
    position_format(game, state, writer->move_number, position);
    json_t *keys = json_array();
    BITS_EACH (square, &writer->key_pieces)
        json_array_append_new(keys, json_integer(square));
    writer->frame =
        json_pack("{s:s, s:i, s:i, s:o, s:[]}", "position", position, "side",
                  state_side(game, state), "number", writer->move_number, "keys", keys, "strokes");
    add_pieces(writer->frame, game, state);
    json_array_append_new(writer->frames, writer->frame);
}

static void add_strokes(FrameWriter *writer, const Event *event)
{
    Strokes strokes = svg_strokes(&writer->arena, writer->rules, event, 0);
    for (int i = 0; i < strokes.count; i++)
        json_array_append_new(json_object_get(writer->frame, "strokes"),
                              json_pack("[ss]", strokes.items[i].class, strokes.items[i].path));
}

/* Does the move put the opponent in the worst of the game's goals? */
static bool wins_at_once(const Rules *rules, const Word *state, const Move *move)
{
    if (rules->game->goal_count == 0 || rules->game->gains[0])
        return false;
    State next;
    rules->apply(state, move, next);
    return rules->in_goal(next, move, 0);
}

static void add_legal_moves(FrameWriter *writer, const Word *state)
{
    const Rules *rules = writer->rules;
    MoveList moves = {0};
    Text legal = {.arena = &writer->arena};
    json_t *alternatives = json_array();
    moves_try(&moves, rules, state, LEGAL_MOVES);
    for (int i = 0; i < moves.count; i++) {
        Event event = variation_event(rules->game, EVENT_MOVE, state, &moves.items[i]);
        MoveText text;
        move_write(rules, state, event.move, text);
        text_separate(&legal, " ");
        text_printf(&legal, "%d,%d,%s", svg_origin(rules->game, &event), event.to, text);
        if (wins_at_once(rules, state, event.move))
            json_array_append_new(alternatives, json_string(text));
    }
    moves_free(&moves);
    const Variation *variation = writer->variation;
    for (int i = 0; json_array_size(writer->frames) == 1 && i < variation->alternative_count; i++)
        json_array_append_new(
            alternatives,
            json_string(variation_move(&writer->arena, rules, state, &variation->alternatives[i])));
    json_object_set_new(writer->frame, "legal", json_string(text_string(&legal)));
    json_object_set_new(writer->frame, "alternatives", alternatives);
}

static void play(FrameWriter *writer, const Event *move)
{
    const Rules *rules = writer->rules;
    const Game *game = rules->game;
    int side = state_side(game, move->state);
    if (side == writer->solver)
        add_legal_moves(writer, move->state);
    State next;
    MoveText text;
    rules->apply(move->state, move->move, next);
    writer->move_number = position_move_number(game, writer->move_number, side, 1);
    writer->key_pieces = key_pieces_after(game, &writer->key_pieces, move, next, writer->solver);
    add_frame(writer, next);
    json_object_set_new(writer->frame, "move",
                        json_string(move_write(rules, move->state, move->move, text)));
    json_object_set_new(writer->frame, "moved",
                        json_pack("[ii]", svg_origin(game, move), move->to));
}

json_t *page_frames(const Rules *rules, const RecordPosition *start, const Variation *variation,
                    int solver)
{
    FrameWriter writer = {.rules = rules,
                          .variation = variation,
                          .solver = solver,
                          .move_number = start->move_number};
    Cleanup cleanup;
    cleanup_push(&cleanup, arena_release, &writer.arena);
    writer.frames = json_array();
    if (variation)
        writer.key_pieces = key_pieces_of_variation(rules, variation, solver);
    add_frame(&writer, start->state);
    for (int i = 0; variation && i < variation->event_count; i++) {
        add_strokes(&writer, &variation->events[i]);
        if (variation->events[i].kind != EVENT_NOTE)
            play(&writer, &variation->events[i]);
    }
    cleanup_remove(&cleanup);
    arena_free(&writer.arena);
    return writer.frames;
}
