/* A header's parser is the runtime's own source, with the game's prefix before each name, and the
 * game's Spelling as a constant. That constant is a static local of an inline function, so it takes
 * no space in a program that reads no position. */
#include "compiler/codegen/header_parser.h"

static void emit_arrays(CWriter *c, const Spelling *s)
{
    uint64_t values[SPELLING_SQUARES];
    for (int i = 0; i < SPELLING_LETTERS; i++)
        values[i] = s->letters[i];
    c_array_element(c, values, SPELLING_LETTERS, false);
    for (int i = 0; i < SPELLING_KINDS; i++)
        values[i] = s->hands[i];
    c_array_element(c, values, SPELLING_KINDS, false);
    c_array_element(c, s->played_on, SPELLING_SET_WORDS, true);
    for (int i = 0; i < SPELLING_SQUARES; i++)
        values[i] = s->squares[i];
    c_array_element(c, values, SPELLING_SQUARES, false);
}

static void emit_pairs(CWriter *c, const Spelling *s)
{
    Text pairs = {.arena = c->arena};
    for (int i = 0; i < s->pair_count; i++) {
        text_separate(&pairs, i % 4 ? ", " : ",\n");
        text_printf(&pairs, "{{'%c', '%c'}, %d}", s->pairs[i].text[0], s->pairs[i].text[1],
                    s->pairs[i].piece);
    }
    c_line(c, "{%s},", s->pair_count ? text_string(&pairs) : "{{0, 0}, 0}");
}

static void emit_extras(CWriter *c, const Spelling *s)
{
    static const char *const kinds[] = {[SPELLING_FLAG] = "FLAG",
                                        [SPELLING_COUNTER] = "COUNTER",
                                        [SPELLING_COUNTER_PAIR] = "COUNTER_PAIR"};
    Text extras = {.arena = c->arena};
    for (int i = 0; i == 0 || i < s->extra_count; i++) {
        text_separate(&extras, ",\n");
        text_printf(&extras, "{\"%s\", @game_SPELLING_%s, %d}", s->extras[i].name,
                    kinds[s->extras[i].kind], s->extras[i].word);
    }
    c_line(c, "{%s},", text_string(&extras));
}

static void emit_spelling(CWriter *c, const Spelling *s)
{
    c_open_initializer(c, "static const @game_Spelling spelling");
    c_line(c, "%d, %d, %d, %d, %d, %d, %d, %d, %d, %d, %d, %d, %d,", s->pdn, s->numbered, s->sfen,
           s->usi_squares, s->either_case, s->has_hands, s->first_rank, s->files, s->ranks,
           s->set_words, s->state_words, s->side_word, s->kinds);
    c_line(c, "%d, %d, %d, %d, %d, %d, %d, %d, %d, %d, %d, {'%c', '%c'}, {%d, %d},", s->castling,
           s->en_passant, s->halfmove, s->promoted, s->checks, s->check_limit, s->castler,
           s->castling_rook, s->square_count, s->pair_count, s->extra_count, s->sides[0],
           s->sides[1], s->other_sides[0], s->other_sides[1]);
    emit_arrays(c, s);
    emit_pairs(c, s);
    emit_extras(c, s);
    c_close_initializer(c);
}

static void emit_read(CWriter *c, const Game *game)
{
    c_comment(c, "Checks syntax alone. On failure, *p is left as it was.");
    c_open(c, "static inline bool @game_read(@game_SpellingReader *reader, @game_position *p,\n"
              "const char *text)");
    emit_spelling(c, &game->notation.spelling);
    c_line(c, "uint64_t words[%d];", game->state_words);
    c_control(c, "if (!@game_spelling_read(reader, &spelling, text, words))");
    c_line(c, "return false;");
    c_control(c, "for (size_t i = 0; i < sizeof words; i++)");
    c_line(c, "((unsigned char *)p)[i] = ((const unsigned char *)words)[i];");
    c_line(c, "return true;");
    c_close(c);
}

void header_emit_parser(CWriter *c, const Game *game)
{
    c_insert_runtime_source(c, "runtime/spelling.inc", "spelling");
    c_insert_runtime_source(c, "runtime/notation/spelling_text.inc", "spelling");
    c_insert_runtime_source(c, "runtime/notation/spelling_read.inc", "spelling");
    emit_read(c, game);
    c_comment(c, "Reads a position, and tells whether it is a valid one.");
    c_open(c, "static inline bool @game_parse(@game_position *p, const char *text)");
    c_line(c, "@game_position as_written;");
    c_line(c, "@game_SpellingReader reader;");
    c_control(c, "if (!@game_read(&reader, &as_written, text))");
    c_line(c, "return false;");
    c_line(c, "@private_settle(&as_written, p);");
    c_line(c, "return !@game_spelling_lost_rights(&reader, &as_written, p) &&\n"
              "@private_invalid(p) == 0;");
    c_close(c);
}
