/* A row of Lichess's puzzle CSV for each match. A row opens with the move that allowed the tactic,
 * if the record has one. The columns that only solvers can fill are empty. */
#include "compiler/explain/match_formats.h"

#include "compiler/analysis/uci_move.h"
#include "runtime/memory.h"
#include "runtime/notation/move.h"
#include "runtime/read/line_buffer.h"
#include "runtime/scan/formats.h"
#include "runtime/scan/letters.h"
#include "runtime/state.h"

#include <ctype.h>
#include <stdlib.h>
#include <xxhash.h>

enum { ID_LENGTH = 8 };

typedef struct {
    Arena arena;
    const Match *match;
    const Rules *rules;
    LineBuffer buffer;
    PositionText position;
    Text moves;
} PuzzleRow;

const MatchProof *format_solved_proof(const Match *match)
{
    for (int i = 0; i < match->scan->concept_count; i++)
        if (match->concepts[i] && match->proofs[i].solution_length > match->proofs[i].defends)
            return &match->proofs[i];
    match->scan->explainer->unsolved++;
    return NULL;
}

static void add_move(PuzzleRow *row, const Word *state, const Move *move)
{
    const Game *game = row->rules->game;
    MoveText text;
    text_separate(&row->moves, " ");
    text_add(&row->moves, game->notation.style == MOVES_AS_SAN
                              ? uci_move_write(game, move, text)
                              : move_write(row->rules, state, move, text));
}

/* False if the record has no move before the match, or only a null move. */
static bool start_before_match(PuzzleRow *row)
{
    const RecordPosition *at = &row->match->at;
    Slice text = record_move(at->record, at->place.ply - 1);
    State before;
    int number;
    if (!text.length ||
        !record_play(row->rules, at->record, at->record->lead_in + at->place.ply - 1, before,
                     &number) ||
        !move_find(row->rules, before, text.start, text.length, &row->buffer.found, NULL))
        return false;
    position_write(row->rules, before, number, row->position);
    add_move(row, before, row->buffer.found.items);
    return true;
}

/* Readers tell who is to solve a row from its last move, so that must be the solver's. */
static void add_line(PuzzleRow *row, const MatchProof *proof)
{
    const Variation *variation = proof->variation;
    if (proof->defends || !start_before_match(row))
        snprintf(row->position, sizeof row->position, "%s", row->match->position);
    int length = proof->solution_length - (proof->solution_length % 2 == proof->defends);
    for (const Event *event = variation->events; length > 0; event++)
        if (event->kind != EVENT_NOTE) {
            add_move(row, event->state, event->move);
            length--;
        }
}

/* The same position of the same record has the same id in any scan. */
static void print_id(const PuzzleRow *row, FILE *out)
{
    static const char digits[] = "0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz";
    const Record *record = row->match->at.record;
    const Slice parts[] = {record->text, record->fields, slice_of(row->match->position)};
    uint64_t hash = (uint64_t)row->match->at.place.ply;
    for (size_t i = 0; i < COUNT_OF(parts); i++)
        hash = XXH64(parts[i].start, parts[i].length, hash);
    for (int i = 0; i < ID_LENGTH; i++, hash /= sizeof digits - 1)
        fputc(digits[hash % (sizeof digits - 1)], out);
}

/* The themes have rules of their own, so they read the row as `wyl tag` would. */
static const char *themes_of(PuzzleRow *row)
{
    const Scan *scan = row->match->scan;
    const MatchExplainer *explainer = scan->explainer;
    const Rules *rules = rules_current(explainer->themes);
    Text names = {.arena = &row->arena};
    if (!rules ||
        !line_buffer_read_puzzle(&row->buffer, rules, row->position, row->moves.bytes, NULL)) {
        FILE *out = text_stream(&names);
        format_print_concepts(row->match, out);
        fclose(out);
        return text_string(&names);
    }
    Tagger tagger = {rules, .themes = ARENA_ARRAY(&row->arena, Theme, rules->recognizer_count)};
    Limit limit = tagger_run(&tagger, &row->buffer.line, true);
    if (limit)
        limit_raise(limit);
    for (int i = 0; i < tagger.theme_count; i++) {
        text_separate(&names, " ");
        text_add(&names, explainer->theme_names[tagger.themes[i].concept]);
    }
    return text_string(&names);
}

static char *tag_of(PuzzleRow *row, const char *name)
{
    char *value = record_tag(row->match->at.record, name);
    char *copy = arena_format(&row->arena, "%s", value ? value : "");
    free(value);
    return copy;
}

/* Only an address that needs no quotes. */
static bool is_web_address(const char *text)
{
    for (const char *at = text; *at; at++)
        if (!isascii(*at) || !isgraph(*at) || strchr("\",", *at))
            return false;
    return strncmp(text, "https://", strlen("https://")) == 0 ||
           strncmp(text, "http://", strlen("http://")) == 0;
}

/* Lichess opens a game at the ply that follows a `#`. */
static const char *game_address(PuzzleRow *row, const MatchProof *proof)
{
    static const char lichess[] = "https://lichess.org/";
    const RecordPosition *at = &row->match->at;
    const char *site = tag_of(row, "Site");
    if (!is_web_address(site))
        site = tag_of(row, "Link");
    if (!is_web_address(site))
        return "";
    if (at->record->kind != RECORD_GAME || strncmp(site, lichess, strlen(lichess)) != 0 ||
        strchr(site, '#'))
        return site;
    return arena_format(&row->arena, "%s#%d", site, at->place.ply + proof->defends);
}

/* Prints the words of an opening's name with underscores between them. */
static void print_opening_tag(const char *name, size_t length, FILE *out)
{
    bool has_word = false, after_space = false;
    for (const char *at = name; at < name + length; at++)
        if (isalnum((unsigned char)*at) || (*at == '-' && has_word)) {
            fprintf(out, "%s%c", has_word && after_space ? "_" : "", *at);
            has_word = true;
            after_space = false;
        } else {
            after_space |= *at == ' ';
        }
}

/* `Sicilian Defense: Open, Dragon` is `Sicilian_Defense Sicilian_Defense_Open`. */
static void print_opening(const char *tag, FILE *out)
{
    char *name = letters_ascii(tag);
    size_t family = strcspn(name, ":,");
    print_opening_tag(name, family, out);
    if (name[family] == ':') {
        fputc(' ', out);
        print_opening_tag(name, strcspn(name, ","), out);
    }
    free(name);
}

static void release_row(void *context)
{
    PuzzleRow *row = context;
    line_buffer_free(&row->buffer);
    arena_free(&row->arena);
}

static void print_row(const Match *match)
{
    const MatchProof *proof = format_solved_proof(match);
    if (!proof)
        return;
    FILE *out = match->scan->out;
    PuzzleRow row = {
        .match = match, .rules = explainer_rules(match->scan), .moves.arena = &row.arena};
    Cleanup cleanup;
    cleanup_push(&cleanup, release_row, &row);
    add_line(&row, proof);
    const char *themes = themes_of(&row), *quote = strchr(row.position, ',') ? "\"" : "";
    print_id(&row, out);
    fprintf(out, ",%s%s%s,%s,,,,,%s,%s,", quote, row.position, quote, row.moves.bytes, themes,
            game_address(&row, proof));
    print_opening(tag_of(&row, "Opening"), out);
    fputc('\n', out);
    cleanup_remove(&cleanup);
    release_row(&row);
}

static void print_header(const Scan *scan)
{
    fputs(
        "PuzzleId,FEN,Moves,Rating,RatingDeviation,Popularity,NbPlays,Themes,GameUrl,OpeningTags\n",
        scan->out);
}

const ScanFormat format_puzzles = {
    .begin = print_header, .match = print_row, .omits_repeats = true};
