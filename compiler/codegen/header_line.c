#include "compiler/codegen/header_line.h"

#include "compiler/codegen/header.h"
#include "compiler/codegen/preamble.h"

#include <string.h>

bool header_line_is_needed(const Program *program)
{
    for (int i = 0; i < program->target_count; i++)
        if (program->targets[i]->needs_line)
            return true;
    return false;
}

static void describe_moves(CWriter *c, const Game *game)
{
    c_open_comment(c, "The `action` of a move tells what its other members hold:");
    c_comment_blank_line(c);
    for (int i = 0; i < game->action_count; i++) {
        const Signature *action = &game->actions[i];
        c_comment_example(c, "%d: %s", i, action->name);
        for (int slot = 0; slot < action->slot_count; slot++)
            c_comment_example(
                c, "    %-7s %s",
                action->slots[slot].sort == SORT_SQUARES ? "set" : C_TEXT(c, "slot[%d]", slot),
                action->slots[slot].name);
    }
    c_comment_blank_line(c);
    c_comment_line(c,
                   "A square is the number of its bit. Pieces and directions have these numbers:");
    c_comment_blank_line(c);
    for (int i = 0; i < game->piece_count; i++)
        c_comment_example(c, "piece %d: %s", i, game->pieces[i]);
    for (int i = 0; i < game->direction_count; i++)
        c_comment_example(c, "direction %d: %s", i, game->directions[i].name);
    c_close_comment(c);
}

/* The bitboards of the pieces of `p`, as arguments. */
static const char *piece_sets(const SourceFile *file)
{
    Text sets = {.arena = file->c->arena};
    for (int i = 0; i < game_flag_plane(file->game, 0); i++) {
        text_separate(&sets, ", ");
        if (file->game->set_words > 1)
            text_printf(&sets, "%sload%d(p->%s)", file->c->prefix, set_bits(file->game),
                        file->members.items[i].name);
        else
            text_printf(&sets, "p->%s", file->members.items[i].name);
    }
    return text_string(&sets);
}

void header_line_emit(const SourceFile *file, unsigned game_hash, Module *moves)
{
    CWriter *c = file->c;
    preamble_fragment(file, "move");
    emit_shared(file, moves);
    header_open_section(c, C_TEXT(c, "%s_line", file->game->name),
                        header_hash(game_hash, "line", strlen("line")));
    describe_moves(c, file->game);
    emit_module(file, moves);
    c_insert_file(
        c, "runtime/generated/line.inc",
        (CSubstitution[]){{"@side", file->members.word_access[game_side_word(file->game)]},
                          {"@pieces", piece_sets(file)},
                          {0}});
    c_close_guard(c);
}

void header_line_emit_test(CWriter *c, const Concept *concept, RecognizerPlan plan)
{
    c_comment(c, "Does it hold at the position after `index` moves, from 0 to `move_count`?");
    c_short_function(c,
                     C_TEXT(c, "static inline bool @game_%s_at(const @game_line *line, int index)",
                            concept->name),
                     "return @private_%s(&line->positions[index], line->moves,\n"
                     "line->move_count, line->posed, index);",
                     plan.line_test->name);
}
