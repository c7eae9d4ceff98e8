/* A header's parser is the text of runtime/notation/spelling*.inc, with the game's name put before
 * each of its identifiers, and then the game's Spelling as a constant. That constant is a static
 * local of an inline function, so it vanishes from a program that reads no position. */
#include "compiler/codegen/header_parser.h"

#include "compiler/support/embedded.h"
#include "runtime/memory.h"

#include <ctype.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

static bool is_renamed(const char *name, const char *word)
{
    size_t length = strlen(word);
    return strncasecmp(name, word, length) == 0 &&
           (isupper((unsigned char)*name) || name[length] == '_');
}

void emit_renamed(const char *path, const char *word, const char *stem, FILE *out)
{
    const char *text = embedded_find(path)->text;
    for (const char *at = text; *at; at++) {
        bool inside_word = at > text && (isalnum((unsigned char)at[-1]) || at[-1] == '_');
        if (!inside_word && is_renamed(at, word))
            fputs(stem, out);
        fputc(*at, out);
    }
    fputc('\n', out);
}

/* Prints an array's initializer, less the zeros at its end. */
static void print_array(const uint64_t *values, size_t count, bool sets, FILE *out)
{
    while (count > 1 && values[count - 1] == 0)
        count--;
    size_t per_line = sets ? 3 : 20;
    fputs("        {", out);
    for (size_t i = 0; i < count; i++) {
        fputs(i == 0 ? "" : i % per_line ? ", " : ",\n         ", out);
        fprintf(out, sets ? "0x%016" PRIx64 "u" : "%" PRIu64, values[i]);
    }
    fputs("},\n", out);
}

static void print_arrays(const Spelling *s, FILE *out)
{
    uint64_t values[SPELLING_SQUARES];
    for (int i = 0; i < SPELLING_LETTERS; i++)
        values[i] = s->letters[i];
    print_array(values, SPELLING_LETTERS, false, out);
    print_array(s->played_on, SPELLING_SET_WORDS, true, out);
    for (int i = 0; i < SPELLING_SQUARES; i++)
        values[i] = s->squares[i];
    print_array(values, SPELLING_SQUARES, false, out);
}

static void print_extras(const Spelling *s, const char *stem, FILE *out)
{
    static const char *const kinds[] = {[SPELLING_FLAG] = "FLAG",
                                        [SPELLING_COUNTER] = "COUNTER",
                                        [SPELLING_COUNTER_PAIR] = "COUNTER_PAIR"};
    fputs("        {", out);
    for (int i = 0; i == 0 || i < s->extra_count; i++)
        fprintf(out, "%s{\"%s\", %sSPELLING_%s, %d}", i ? ",\n         " : "", s->extras[i].name,
                stem, kinds[s->extras[i].kind], s->extras[i].word);
    fputs("}", out);
}

static void print_table(const Spelling *s, const char *stem, FILE *out)
{
    fprintf(out, "    static const %sSpelling spelling = {\n", stem);
    fprintf(out, "        %s, %d, %d, %d, %d, %d, %d, %d, %d, %d, %d, %d, {'%c', '%c'},\n",
            s->numbered ? "true" : "false", s->files, s->ranks, s->set_words, s->state_words,
            s->side_word, s->kinds, s->castling, s->en_passant, s->halfmove, s->square_count,
            s->extra_count, s->sides[0], s->sides[1]);
    print_arrays(s, out);
    print_extras(s, stem, out);
    fputs("};\n", out);
}

static void print_entry(const Game *game, const char *stem, FILE *out)
{
    fprintf(out,
            "/* Checks syntax alone. On failure, *p is left as it was. */\n"
            "static inline bool %sread(%sSpellingReader *reader, %sposition *p,\n"
            "    const char *text)\n{\n",
            stem, stem, stem);
    print_table(&game->notation.spelling, stem, out);
    fprintf(out,
            "    uint64_t words[%d];\n"
            "    if (!%sspelling_read(reader, &spelling, text, words))\n"
            "        return false;\n"
            "    for (size_t i = 0; i < sizeof words; i++)\n"
            "        ((unsigned char *)p)[i] = ((const unsigned char *)words)[i];\n"
            "    return true;\n}\n",
            game->state_words, stem);
}

void emit_parser(const Game *game, const char *prefix, FILE *out)
{
    size_t size = strlen(prefix) + NAME_SIZE + 1;
    char *stem = memory_new(size, 1);
    snprintf(stem, size, "%s%s_", prefix, game->name);
    emit_renamed("runtime/spelling.inc", "spelling", stem, out);
    emit_renamed("runtime/notation/spelling_text.inc", "spelling", stem, out);
    emit_renamed("runtime/notation/spelling_read.inc", "spelling", stem, out);
    print_entry(game, stem, out);
    free(stem);
}
