/* Runs recognizers over every position in some files, on many threads. Its output and its
 * diagnostics are in the order of the input and does not depend on the number of threads. */
#ifndef WYL_RUNTIME_SCAN_SCAN_H
#define WYL_RUNTIME_SCAN_SCAN_H

#include "runtime/arena.h"
#include "runtime/host.h"
#include "runtime/read/read.h"
#include "runtime/rules_source.h"
#include "runtime/scan/filter.h"
#include "runtime/scan/tagger.h"

enum { SCAN_PARTS = READ_PARTS | PART_SCAN, SCAN_THREADS_MAX = 256 };

typedef struct Scan Scan;
typedef struct MatchExplainer MatchExplainer;

/* How the record's next move compares with a proof's first move. */
typedef enum {
    OUTCOME_UNKNOWN, /* one of the two is missing, or the search ran out of budget */
    OUTCOME_PLAYED,
    OUTCOME_AS_GOOD,
    OUTCOME_MISSED
} MatchOutcome;

/* What was proved of one concept at one match. Each pointer may be NULL. */
typedef struct {
    const char *claim, *first_move;
    bool played;  /* the game went on with the first move */
    bool defends; /* the side to move is the one that loses */
    bool repeats; /* it has been on the board, with this first move, since an earlier match */
    MatchOutcome outcome;
    int solution_length;
    const char *const *solution;       /* from the first move on */
    const struct Variation *variation; /* the same moves, with their positions and notes */
} MatchProof;

/* A match for which a thread is to find the proofs. */
typedef struct {
    RecordPosition at;
    bool same_game;     /* as the thread's previous match */
    bool *concepts;     /* which are true; a match whose concepts are all cleared is dropped */
    MatchProof *proofs; /* by concept */
    Arena *arena;       /* for what the proofs point to */
    ErrorText error;
} MatchDraft;

/* Each thread calls `open` at its first match, and passes the result to the other two. */
typedef struct {
    void *(*open)(const Scan *scan);
    bool (*prove)(void *thread, MatchDraft *draft); /* false ends the scan with the draft's error */
    void (*close)(void *thread);
    /* Rules that can write moves in full; see runtime/notation/move.h. */
    const Rules *(*move_rules)(const Scan *scan);
} ExplainerHooks;

/* A position that is to be printed. It lasts until the format returns. */
typedef struct {
    const Scan *scan;
    RecordPosition at;
    const char *position;     /* as text */
    const bool *concepts;     /* which of the scan's are true of it */
    const MatchProof *proofs; /* by concept; NULL if the scan proves nothing */
} Match;

/* A record with its themes. It lasts until the format returns. */
typedef struct {
    const Scan *scan;
    Place place;
    const char *id;     /* its PuzzleId or Id, or else its number in its file */
    const char *labels; /* its Themes column or tag; NULL if it has none */
    const Theme *themes;
    int theme_count;
} TaggedRecord;

/* How matches are printed. One thread at a time calls these; `begin` and `end` may be NULL. A
 * format that has `record` in place of `match` makes the scan tag whole records, with PART_TEST. */
typedef struct {
    void (*begin)(const Scan *scan);
    void (*match)(const Match *match);
    void (*end)(const Scan *scan);
    void (*record)(const TaggedRecord *record);
    bool omits_repeats; /* it wants no proof that repeats an earlier one */
} ScanFormat;

/* Gives verdicts in place of the recognizers, which then need PART_BLOCKS. It sees the positions in
 * the order of the input, in batches that do not depend on the number of threads. One thread at a
 * time calls it. */
typedef struct ScanDecider {
    /* `verdicts` has a Verdict for each concept of each state in turn. Any that is left as
     * VERDICT_UNKNOWN comes from the recognizer. Returns false if it will decide no more. */
    bool (*decide)(struct ScanDecider *decider, const Word *states, size_t count,
                   uint8_t *verdicts);
} ScanDecider;

struct Scan {
    RulesSource rules;
    int concept_count;        /* the recognizers to run; with none, every position matches */
    const char *const *names; /* of the concepts */
    const char *const *paths; /* standard input if there is none */
    int path_count;
    const Decoders *decoders; /* may be NULL */
    int threads;              /* 0 for one on each core */
    const ScanFormat *format; /* NULL to count only */
    uint64_t *tallies;        /* if not NULL, each recognizer's number of matches is added here */
    FILE *out;
    const bool *stop; /* may be NULL; the format sets it to end the scan after a match */
    const Host *host;
    bool skips_bad; /* a bad record gets a warning; what loses the rest of a file is still an error
                     */

    /* May be NULL. A format gets only what it keeps; the counts ignore who is to move. */
    const ScanFilter *filter;

    ExplainerHooks hooks; /* each may be NULL */
    bool slow_matches;    /* proofs take long, so divide the work finely and print without delay */
    MatchExplainer *explainer;
    LineTest test;        /* for tagging; zeroed for the compiled recognizers */
    ScanDecider *decider; /* may be NULL */
};

typedef struct {
    uint64_t matches; /* positions of which some concept is true */
    bool failed;      /* an error was reported */
    bool any_kept;    /* there is a filter, and it kept some record */
} ScanResult;

/* A bad line, game or file is reported and skipped, and so is a position that passes a limit. A
 * failure to write ends the scan. If memory runs out, that is raised once every thread has ended.
 */
ScanResult scan_run(const Scan *scan);

/* One for each core that the process may use, up to a limit. */
int scan_default_threads(void);

#endif
