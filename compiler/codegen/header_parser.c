/* A header's parser is as much of the runtime's own source as the game's notation needs, and the
 * game's Spelling as a constant. That constant is a static local of an inline function, so it takes
 * no space in a program that reads no position. */
#include "compiler/codegen/header_parser.h"

#include "compiler/codegen/source_pruning.h"
#include "compiler/support/embedded.h"

/* A header says only whether the text is a position, and not why it is none. */
static const char *without_errors(Arena *arena, const char *source)
{
    static const char *const replacements[][2] = {
        {" || spelling_fail(r", ""},
        {"spelling_fail(r", "false"},
        {"spelling_next_field(r", "spelling_next_field(r)"},
        {"spelling_next_field(SpellingReader", "spelling_next_field(SpellingReader *r)"}};
    for (size_t i = 0; i < sizeof replacements / sizeof *replacements; i++)
        source = source_replace_calls(arena, source, replacements[i][0], replacements[i][1]);
    return source;
}

static const char *needed_source(CWriter *c, const Spelling *s)
{
    const KnownCondition features[] = {{"s->pdn", s->pdn},
                                       {"s->sfen", s->sfen},
                                       {"s->numbered", s->numbered},
                                       {"s->usi_squares", s->usi_squares},
                                       {"s->has_hands", s->has_hands},
                                       {"s->promoted >= 0", s->promoted >= 0},
                                       {"s->checks >= 0", s->checks >= 0},
                                       {"s->castling_rook >= 0", s->castling_rook >= 0},
                                       {"s->pair_count > 0", s->pair_count > 0},
                                       {"r->spelling->extra_count > 0", s->extra_count > 0},
                                       {0}};
    const char *source = C_TEXT(c, "%s\n%s\n%s", embedded_find("runtime/spelling.inc")->text,
                                embedded_find("runtime/notation/spelling_text.inc")->text,
                                embedded_find("runtime/notation/spelling_read.inc")->text);
    return source_prune(
        c->arena, without_errors(c->arena, source),
        (SourceUse){features, "spelling_read spelling_lost_rights", "Spelling SpellingReader"});
}

/* Each entry is a line of the struct, under its first member. */
static void emit_scalars(CWriter *c, const Spelling *s, const char *source)
{
    const struct {
        const char *member;
        int count, values[5];
    } lines[] = {{"pdn", 1, {s->pdn}},
                 {"numbered", 1, {s->numbered}},
                 {"sfen", 1, {s->sfen}},
                 {"usi_squares", 1, {s->usi_squares}},
                 {"either_case", 1, {s->either_case}},
                 {"has_hands", 1, {s->has_hands}},
                 {"first_rank", 1, {s->first_rank}},
                 {"files", 5, {s->files, s->ranks, s->set_words, s->state_words, s->side_word}},
                 {"kinds", 1, {s->kinds}},
                 {"castling", 3, {s->castling, s->en_passant, s->halfmove}},
                 {"promoted", 1, {s->promoted}},
                 {"checks", 1, {s->checks}},
                 {"check_limit", 1, {s->check_limit}},
                 {"castler", 1, {s->castler}},
                 {"castling_rook", 1, {s->castling_rook}},
                 {"square_count", 1, {s->square_count}},
                 {"pair_count", 1, {s->pair_count}},
                 {"extra_count", 1, {s->extra_count}}};
    Text values = {.arena = c->arena};
    for (size_t i = 0; i < sizeof lines / sizeof *lines; i++)
        for (int j = 0; j < lines[i].count &&
                        (lines[i].count > 1 || source_reads_member(source, lines[i].member));
             j++)
            text_printf(&values, "%d, ", lines[i].values[j]);
    c_line(c, "%s{'%c', '%c'}, {%d, %d},", text_string(&values), s->sides[0], s->sides[1],
           s->other_sides[0], s->other_sides[1]);
}

static void emit_arrays(CWriter *c, const Spelling *s, const char *source)
{
    uint64_t values[SPELLING_SQUARES];
    for (int i = 0; i < SPELLING_LETTERS; i++)
        values[i] = s->letters[i];
    c_array_element(c, values, SPELLING_LETTERS, false);
    for (int i = 0; i < SPELLING_KINDS; i++)
        values[i] = s->hands[i];
    if (source_reads_member(source, "hands"))
        c_array_element(c, values, SPELLING_KINDS, false);
    if (source_reads_member(source, "played_on"))
        c_array_element(c, s->played_on, SPELLING_SET_WORDS, true);
    for (int i = 0; i < SPELLING_SQUARES; i++)
        values[i] = s->squares[i];
    if (source_reads_member(source, "squares"))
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

static void emit_extras(CWriter *c, const Spelling *s, const char *prefix)
{
    static const char *const kinds[] = {[SPELLING_FLAG] = "FLAG",
                                        [SPELLING_COUNTER] = "COUNTER",
                                        [SPELLING_COUNTER_PAIR] = "COUNTER_PAIR"};
    Text extras = {.arena = c->arena};
    for (int i = 0; i == 0 || i < s->extra_count; i++) {
        text_separate(&extras, ",\n");
        text_printf(&extras, "{\"%s\", %s%s, %d}", s->extras[i].name, prefix,
                    kinds[s->extras[i].kind], s->extras[i].word);
    }
    c_line(c, "{%s},", text_string(&extras));
}

void header_emit_parser(CWriter *c, const Game *game, const char *prefix)
{
    const Spelling *s = &game->notation.spelling;
    const char *source = needed_source(c, s);
    c_insert(c, source_rename(c->arena, source, "spelling", prefix, true));
    c_blank_line(c);
    c_comment(c, "Reads a position, and tells whether it is a valid one.");
    c_open(c, "static inline bool @game_parse(@game_position *p, const char *text)");
    c_open_initializer(c, "static const %sSpelling spelling", prefix);
    emit_scalars(c, s, source);
    emit_arrays(c, s, source);
    if (source_reads_member(source, "pairs"))
        emit_pairs(c, s);
    if (source_reads_member(source, "extras"))
        emit_extras(c, s, prefix);
    c_close_initializer(c);
    c_line(c, "%sReader reader;", prefix);
    c_line(c, "uint64_t words[%d];", game->state_words);
    c_control(c, "if (!%sread(&reader, &spelling, text, words))", prefix);
    c_line(c, "return false;");
    c_control(c, "for (size_t i = 0; i < sizeof words; i++)");
    c_line(c, "((unsigned char *)p)[i] = ((const unsigned char *)words)[i];");
    c_line(c, "@private_settle(p, p);");
    c_line(c, "return !%slost_rights(&reader, words, p) && @private_invalid(p) == 0;", prefix);
    c_close(c);
}
