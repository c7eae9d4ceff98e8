/* A header, and then a row for each match or each tagged record. It needs only libc, since built
 * programs use it. */
#include "runtime/scan/formats.h"

#include "runtime/memory.h"
#include "runtime/terminal.h"
#include "runtime/text.h"

#include <ctype.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

static const struct {
    const char *column, *tag;
} tag_columns[] = {{"white", "White"}, {"black", "Black"}, {"event", "Event"},
                   {"site", "Site"},   {"date", "Date"},   {"result", "Result"}};

static void print_quoted(const char *text, size_t length, FILE *out)
{
    fputc_unlocked('"', out);
    for (size_t i = 0; i < length; i++) {
        if (text[i] == '"')
            fputc_unlocked('"', out);
        fputc_unlocked(text[i], out);
    }
    fputc_unlocked('"', out);
}

/* A field that starts like a formula gets an apostrophe, so that a spreadsheet does not run it.
 * Newlines are kept, and other control codes are replaced. */
static void print_field(const char *text, size_t length, FILE *out)
{
    char *field = memory_new(length + 1, 1), *end = field;
    if (length >= 2 && strchr("=+-@\t\r", text[0]))
        *end++ = '\'';
    for (size_t at = 0; at < length; at++) {
        const char *newline = memchr(text + at, '\n', length - at);
        size_t line = newline ? (size_t)(newline - text) - at : length - at;
        end += terminal_sanitize(memcpy(end, text + at, line), line);
        at += line;
        if (newline)
            *end++ = '\n';
    }
    print_quoted(field, (size_t)(end - field), out);
    free(field);
}

static void print_header(const Scan *scan)
{
    fputs("file,line,game,ply,concepts,position,next_move", scan->out);
    for (size_t i = 0; i < COUNT_OF(tag_columns); i++)
        fprintf(scan->out, ",%s", tag_columns[i].column);
    fputs(",puzzle,claim,first_move,played\n", scan->out);
}

static void print_tag(const Match *match, const char *name, FILE *out)
{
    char *value = record_tag(match->at.record, name);
    fputc(',', out);
    print_field(value, value ? strlen(value) : 0, out);
    free(value);
}

/* Prints the claims, the first moves and whether each was played, with a part for each concept. */
static void print_proofs(const Match *match, FILE *out)
{
    Arena arena = {0};
    Text columns[] = {{.arena = &arena}, {.arena = &arena}, {.arena = &arena}};
    for (int i = 0, count = 0; match->proofs && i < match->scan->concept_count; i++) {
        const MatchProof *proof = &match->proofs[i];
        const char *played = !format_knows_played(match, i) ? NULL : proof->played ? "yes" : "no";
        const char *parts[] = {proof->claim, proof->first_move, played};
        for (size_t c = 0; match->concepts[i] && c < COUNT_OF(columns); c++)
            text_printf(&columns[c], "%s%s", count ? "; " : "", parts[c] ? parts[c] : "");
        count += match->concepts[i];
    }
    for (size_t c = 0; c < COUNT_OF(columns); c++) {
        fputc(',', out);
        print_field(columns[c].bytes, columns[c].length, out);
    }
    arena_free(&arena);
}

static void print_row(const Match *match)
{
    FILE *out = match->scan->out;
    const Place *place = &match->at.place;
    print_field(place->path, strlen(place->path), out);
    fprintf(out, ",%" PRIu64, place->line);
    if (place->game)
        fprintf(out, ",%" PRIu64 ",%d,", place->game, place->ply);
    else
        fputs(",,,", out);
    format_print_concepts(match, out);
    fputc(',', out);
    print_quoted(match->position, strlen(match->position), out);
    fputc(',', out);
    Slice next = record_move(match->at.record, place->ply);
    print_field(next.start, next.length, out);
    for (size_t i = 0; i < COUNT_OF(tag_columns); i++)
        print_tag(match, tag_columns[i].tag, out);
    print_tag(match, "PuzzleId", out);
    print_proofs(match, out);
    fputc('\n', out);
}

const ScanFormat format_csv = {.begin = print_header, .match = print_row};

static void print_themes_header(const Scan *scan)
{
    fputs("id,themes\n", scan->out);
}

void format_theme_names(const TaggedRecord *record)
{
    FILE *out = record->scan->out;
    for (int i = 0; i < record->theme_count; i++) {
        if (i > 0)
            fputc_unlocked(' ', out);
        fputs_unlocked(record->scan->names[record->themes[i].concept], out);
    }
    fputc_unlocked('\n', out);
}

/* Lichess's ids, and numbers, need no quotes. */
static void print_themes_row(const TaggedRecord *record)
{
    FILE *out = record->scan->out;
    const char *rest = record->id;
    while (isalnum((unsigned char)*rest))
        rest++;
    if (*rest)
        print_field(record->id, strlen(record->id), out);
    else
        fputs_unlocked(record->id, out);
    fputc_unlocked(',', out);
    format_theme_names(record);
}

const ScanFormat format_themes_csv = {.begin = print_themes_header, .record = print_themes_row};
