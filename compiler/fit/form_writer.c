#include "compiler/fit/form_writer.h"

#include "compiler/codegen/position_members.h"
#include "runtime/state.h"

static const char *word_of(const FormWriter *writer, int plane, int word)
{
    return writer->words[plane * writer->domain->game.set_words + word];
}

static void write_take_function(const FormWriter *writer)
{
    CWriter *c = writer->c;
    c_comment(
        c, "Takes a piece of this side and kind from those that are left, and tells its square.");
    c_open(c,
           "static inline bool %s_take(const uint64_t *side, const uint64_t *kind, uint64_t *left, "
           "unsigned *square)",
           writer->stem);
    c_open(c, "for (unsigned i = 0; i < %d; i++)", writer->domain->game.set_words);
    c_line(c, "uint64_t found = side[i] & kind[i] & left[i];");
    c_open(c, "if (found)");
    c_line(c, "*square = 64 * i + (unsigned)@WYL_LOWEST(found);");
    c_line(c, "left[i] ^= found & (0 - found);");
    c_line(c, "return true;");
    c_close(c);
    c_close(c);
    c_line(c, "return false;");
    c_close(c);
}

FormWriter form_writer_begin(CWriter *c, const Domain *domain, const Concept *concept)
{
    FormWriter writer = {c, domain, C_TEXT(c, "@private_compiled_form_of_%s", concept->name),
                         position_members(c->arena, &domain->game).word_access};
    write_take_function(&writer);
    return writer;
}

/* The digit of the piece at this position of a piece list. */
static const Digit *digit_of(const Space *space, int piece)
{
    const Digit *digit = space->digits;
    while (piece < digit->first || piece >= digit->first + digit->count)
        digit++;
    return digit;
}

void form_write_piece_list(const FormWriter *writer, const Space *space, int side)
{
    const Game *game = &writer->domain->game;
    CWriter *c = writer->c;
    int count = material_size(&space->material);
    c_line(c, "unsigned at[%d];", count + !count);
    c_line(c, "uint64_t left[%d];", game->set_words);
    for (int i = 0; i < game->set_words; i++)
        c_line(c, "left[%d] = p->%s | p->%s;", i, word_of(writer, PLANE_OWN, i),
               word_of(writer, PLANE_ENEMY, i));
    Text differs = {.arena = c->arena};
    if (side != NOBODY)
        text_printf(&differs, "p->side != %d ||\n", side);
    for (int i = 0; i < count; i++) {
        const Digit *digit = digit_of(space, i);
        int kind = game_piece_planes(game) ? game_piece_plane(digit->piece) : digit->plane;
        text_printf(&differs, "!%s_take(&p->%s, &p->%s, left, &at[%d]) ||\n", writer->stem,
                    word_of(writer, digit->plane, 0), word_of(writer, kind, 0), i);
    }
    for (int i = 0; i < game->set_words; i++)
        text_printf(&differs, "%sleft[%d]", i ? " || " : "", i);
    c_control(c, "if (%s)", text_string(&differs));
    c_line(c, "return -1;");
}

void form_write_exclusions(const FormWriter *writer)
{
    const Game *game = &writer->domain->game;
    bool excludes[STATE_WORDS_MAX] = {false};
    for (int word = game_flag_word(game, 0); word < game_side_word(game); word++)
        excludes[word] = true;
    for (int i = 0; i < game->counter_count; i++)
        for (int side = 0; side <= game->counters[i].per_side; side++)
            excludes[game->counters[i].word + side] = writer->domain->counter_matters[i];
    for (int word = 0; word < game->state_words; word++)
        if (excludes[word]) {
            c_control(writer->c, "if (p->%s)", writer->words[word]);
            c_line(writer->c, "return -1;");
        }
}
