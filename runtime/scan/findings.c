/* Each finding is a header followed by one of these:
 *   - a Problem;
 *   - a RecordPosition, its state, a bool for each concept and the position as text. The thread
 *     that found the match formats that text, since printing is serial;
 *   - a TaggedRecord, its themes, its id (empty if it has none) and its labels. */
#include "runtime/scan/findings.h"

#include "runtime/memory.h"
#include "runtime/notation/position.h"
#include "runtime/state.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

typedef enum { FINDING_PROBLEM, FINDING_MATCH, FINDING_RECORD } FindingKind;

typedef struct {
    size_t size; /* with the header; a whole number of words */
    FindingKind kind;
    const MatchProof *proofs;
} FindingHeader;

static char *add(Findings *findings, size_t size, FindingKind kind, const MatchProof *proofs)
{
    size = (sizeof(FindingHeader) + size + sizeof(Word) - 1) / sizeof(Word) * sizeof(Word);
    if (findings->length + size > findings->capacity) {
        findings->capacity = (findings->length + size) * 3 / 2;
        findings->bytes = memory_resize(findings->bytes, findings->capacity, 1);
    }
    FindingHeader *header = (FindingHeader *)(findings->bytes + findings->length);
    *header = (FindingHeader){size, kind, proofs};
    findings->length += size;
    findings->weight += size;
    return (char *)(header + 1);
}

static size_t proofs_weight(const MatchProof *proofs, int count)
{
    enum { CLAIM_WEIGHT = 256, VARIATION_WEIGHT = 4096 };
    size_t weight = 0;
    for (int i = 0; proofs && i < count; i++)
        weight += proofs[i].variation ? VARIATION_WEIGHT : CLAIM_WEIGHT;
    return weight;
}

/* The matches of one game share a copy of its record. */
static const Record *keep_record(Findings *findings, const RecordPosition *position)
{
    uint64_t game = position->place.game;
    if (!findings->last_record || !game || game != findings->last_game) {
        size_t size = sizeof(Record) + record_storage_size(position->record);
        Record *record = arena_alloc(&findings->arena, size);
        *record = record_keep(position->record, record + 1);
        findings->weight += size;
        findings->last_record = record;
        findings->last_game = game;
    }
    return findings->last_record;
}

void findings_add_match(Findings *findings, const Scan *scan, const Rules *rules,
                        const MatchDraft *match)
{
    const RecordPosition *position = &match->at;
    const MatchProof *proofs = match->proofs;
    const bool *concepts = match->concepts;
    findings->weight += proofs_weight(proofs, scan->concept_count);
    PositionText text;
    size_t text_size = position_write(rules, position->state, position->move_number, text) + 1;
    size_t concepts_size = (size_t)scan->concept_count * sizeof *concepts;
    size_t size = sizeof *position + state_size(rules->game) + concepts_size + text_size;
    RecordPosition kept = *position;
    kept.record = keep_record(findings, position);
    kept.line = NULL;
    char *at = mempcpy(add(findings, size, FINDING_MATCH, proofs), &kept, sizeof kept);
    at = mempcpy(at, position->state, state_size(rules->game));
    memcpy(mempcpy(at, concepts, concepts_size), text, text_size);
}

void findings_add_record(Findings *findings, const RecordPosition *posed, const Theme *themes,
                         int theme_count)
{
    char *id = record_tag(posed->record, "PuzzleId"), *labels = record_tag(posed->record, "Themes");
    if (!id)
        id = record_tag(posed->record, "Id");
    TaggedRecord record = {.place = posed->place, .theme_count = theme_count};
    if (posed->record->is_uci)
        record.place.game = 0; /* it is numbered by its line, like the positions around it */
    record.labels = labels || posed->record->has_themes ? "" : NULL;
    size_t themes_size = (size_t)theme_count * sizeof *themes;
    size_t text_size = (id ? strlen(id) : 0) + (labels ? strlen(labels) : 0) + 2;
    char *at = add(findings, sizeof record + themes_size + text_size, FINDING_RECORD, NULL);
    at = mempcpy(mempcpy(at, &record, sizeof record), themes, themes_size);
    stpcpy(stpcpy(at, id ? id : "") + 1, labels ? labels : "");
    free(id);
    free(labels);
}

void findings_add_problem(Findings *findings, const Problem *problem)
{
    memcpy(add(findings, sizeof *problem, FINDING_PROBLEM, NULL), problem, sizeof *problem);
}

static void print_match(const FindingHeader *header, const Scan *scan, const Rules *rules,
                        const ReadProgress *progress)
{
    const RecordPosition *position = (const RecordPosition *)(header + 1);
    Match match = {.scan = scan, .at = *position, .proofs = header->proofs};
    match.at.place = progress_place(progress, position->place);
    match.at.state = (const Word *)(position + 1);
    match.concepts = (const bool *)(match.at.state + rules->game->state_words);
    match.position = (const char *)(match.concepts + scan->concept_count);
    scan->format->match(&match);
}

static void print_record(const FindingHeader *header, const Scan *scan,
                         const ReadProgress *progress)
{
    const TaggedRecord *kept = (const TaggedRecord *)(header + 1);
    TaggedRecord record = *kept;
    record.scan = scan;
    record.place = progress_place(progress, kept->place);
    record.themes = (const Theme *)(kept + 1);
    record.id = (const char *)(record.themes + record.theme_count);
    if (record.labels)
        record.labels = record.id + strlen(record.id) + 1;
    Name number;
    if (!*record.id) {
        snprintf(number, sizeof number, "%" PRIu64,
                 record.place.game ? record.place.game : record.place.line);
        record.id = number;
    }
    scan->format->record(&record);
}

void findings_print(Findings *findings, const Scan *scan, ReadProgress *progress)
{
    const Rules *rules = rules_current(scan->rules);
    for (size_t at = 0; at < findings->length;) {
        const FindingHeader *header = (const FindingHeader *)(findings->bytes + at);
        if (header->kind == FINDING_PROBLEM) {
            const Problem *problem = (const Problem *)(header + 1);
            fflush(scan->out);
            progress_report(progress, problem);
        } else if (header->kind == FINDING_RECORD) {
            print_record(header, scan, progress);
        } else {
            print_match(header, scan, rules, progress);
        }
        at += header->size;
    }
    findings_forget(findings);
}

void findings_forget(Findings *findings)
{
    findings->length = findings->weight = 0;
    findings->last_record = NULL;
    arena_free(&findings->arena);
}

void findings_free(Findings *findings)
{
    findings_forget(findings);
    free(findings->bytes);
    *findings = (Findings){0};
}
