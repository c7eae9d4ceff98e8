/* The formats that need only libc, and the helpers that all formats share. */
#include "runtime/scan/formats.h"

#include "runtime/state.h"
#include "runtime/terminal.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

void format_print_concepts(const Match *match, FILE *out)
{
    const char *separator = "";
    for (int i = 0; i < match->scan->concept_count; i++)
        if (match->concepts[i]) {
            fprintf(out, "%s%s", separator, match->scan->names[i]);
            separator = " ";
        }
}

const char *format_next_move(const Match *match, MoveText text)
{
    const Scan *scan = match->scan;
    Slice written = record_move(match->at.record, match->at.place.ply);
    if (!written.length)
        return NULL;
    const Rules *rules =
        scan->hooks.move_rules ? scan->hooks.move_rules(scan) : rules_current(scan->rules);
    MoveList found = {0};
    State next;
    bool legal =
        move_play(rules, match->at.state, written.start, written.length, &found, next, NULL);
    bool is_null = found.count == 0;
    Move move = is_null ? (Move){0} : found.items[0];
    moves_free(&found);
    return !legal ? NULL : is_null ? "--" : move_write(rules, match->at.state, &move, text);
}

bool format_knows_played(const Match *match, int concept)
{
    return match->proofs && match->proofs[concept].first_move && match->at.place.game;
}

void format_print_proof(const Match *match, int concept, const char *prefix, FILE *out)
{
    MatchProof proof = match->proofs ? match->proofs[concept] : (MatchProof){0};
    if (proof.claim)
        fprintf(out, "%s%s", prefix, proof.claim);
    if (proof.first_move)
        fprintf(out, "%s%s", proof.claim ? ", starting with " : prefix, proof.first_move);
    if (format_knows_played(match, concept))
        fputs(proof.played ? " (played)" : " (not played)", out);
    MoveText text;
    if (proof.outcome == OUTCOME_MISSED || proof.outcome == OUTCOME_AS_GOOD)
        fprintf(out, "; %s %s", format_next_move(match, text),
                proof.outcome == OUTCOME_MISSED ? "missed it" : "was as good");
}

const char *format_file_name(const Place *place)
{
    const char *slash = strrchr(place->path, '/');
    return slash ? slash + 1 : place->path;
}

static void print_game(const Match *match, FILE *out)
{
    char *white = record_tag(match->at.record, "White"),
         *black = record_tag(match->at.record, "Black");
    fprintf(out, "game %" PRIu64, match->at.place.game);
    if ((white && *white) || (black && *black))
        terminal_printf(out, " (%s - %s)", white ? white : "?", black ? black : "?");
    fprintf(out, ", ply %d: ", match->at.place.ply);
    free(white);
    free(black);
}

static void print_puzzle(const Match *match, FILE *out)
{
    char *id = record_tag(match->at.record, "PuzzleId");
    terminal_printf(out, "puzzle%s%s, ply %d: ", id ? " " : "", id ? id : "", match->at.place.ply);
    free(id);
}

static void print_text(const Match *match)
{
    FILE *out = match->scan->out;
    const Place *place = &match->at.place;
    terminal_write(out, place->path, strlen(place->path));
    fprintf(out, ":%" PRIu64 ": ", place->line);
    if (match->at.record->kind == RECORD_PUZZLE)
        print_puzzle(match, out);
    else if (place->game)
        print_game(match, out);
    if (match->scan->concept_count > 1) {
        format_print_concepts(match, out);
        fputs(": ", out);
    }
    fputs(match->position, out);
    for (int i = 0; i < match->scan->concept_count; i++)
        if (match->concepts[i])
            format_print_proof(match, i, " ; ", out);
    fputc('\n', out);
}

static void print_fen(const Match *match)
{
    fputs(match->position, match->scan->out);
    fputc('\n', match->scan->out);
}

const ScanFormat format_text = {.match = print_text, .omits_repeats = true};
const ScanFormat format_fen = {.match = print_fen};
