/* This folder has the tasks that libwyl and built programs share, beside scanning. It takes
 * compiled rules and positions as text, and gives verdicts or counts. It assumes no standard
 * stream.
 *
 * A Tester finds the verdict of each concept on each position. */
#ifndef WYL_RUNTIME_TASKS_TESTER_H
#define WYL_RUNTIME_TASKS_TESTER_H

#include "runtime/read/read.h"
#include "runtime/rules_source.h"

/* Where the verdicts go. The stream and the callback may each be NULL. */
typedef struct {
    int count;    /* of the verdicts on one position: one for each concept, and at least one */
    FILE *stream; /* gets a line for each position, with tabs between its verdicts */
    /* `verdicts` is NULL for a position that has an error. Returns false to stop. */
    bool (*callback)(void *context, const Verdict *verdicts);
    void *context;
} VerdictOutput;

/* False if testing should stop. */
bool verdict_output_write(const VerdictOutput *output, const Verdict *verdicts);

typedef struct {
    RulesSource rules; /* with no recognizer, every valid position is true */
    const Host *host;
    VerdictOutput output;
    /* May be NULL. It answers in place of the recognizers. */
    Verdict (*verdict)(void *context, const Rules *rules, int concept, const PlayedLine *line,
                       int index);
    void *context;
    bool with_lines;    /* some concept is about played moves */
    bool without_moves; /* no text has moves after its position, so none needs a LineBuffer */
} Tester;

/* A position that is bad or passes a limit is reported, and the rest are still tested. The result
 * is then false. A file needs READ_PARTS, and each of its lines is answered as it arrives.
 * `POSITION moves M1 M2 ...` gets one answer, for that position, and needs PART_MOVES. */
bool tester_test_texts(const Tester *tester, const char *const *positions, int count);
bool tester_test_file(const Tester *tester, const char *path, const Decoders *decoders);

/* Reads a position that is in no file, or reports an error that quotes it. */
bool tester_read_position(const Rules *rules, const char *text, Word *state, const Host *host);

/* Reports a position that has passed a limit: by its place, or if that is NULL by its text. */
void tester_report_limit(const Rules *rules, const Word *state, const Place *place, Limit limit,
                         const Host *host);

#endif
