/* libwyl: wyl as a library. Link with `pkg-config --cflags --libs wyl`.
 *
 *     WylContext *context = wyl_open(NULL);
 *     const char *name = "chess/knight_fork";
 *     WylProgram *fork = wyl_load(context, &name, 1);
 *     if (!fork)
 *         fprintf(stderr, "%s\n", wyl_error(context));
 *     ...
 *     wyl_close(context);
 *
 * Errors. A function that fails returns NULL, WYL_ERROR or WYL_MISUSE, after it has delivered its
 * diagnostics to the context's callback. That includes running out of memory, and a position with
 * more moves than the limit. The context and its programs can still be used afterwards. A
 * function that returns a status or a verdict also fails if its program is NULL.
 *
 * Options. A zeroed struct of options, or NULL in its place, asks for the defaults. A field means
 * what the command's option of the same name does, and messages call it by that name.
 *
 * Threads. A context and its programs serve one call at a time, so a callback must not use them.
 * Separate contexts may be used at once. A callback may run on a thread of the library's, but never
 * on two at once.
 *
 * The process. The library never exits and changes no signal's handler, so SIGPIPE and SIGXFSZ are
 * the caller's to ignore. It uses a standard stream only when it is given one, or `-` as the path
 * of an input. A program may keep a thread and a C compiler at work, until it is freed.
 * The child of a fork may open contexts, but must neither use nor close those that it inherits. */
#ifndef LIBWYL_H
#define LIBWYL_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <stdio.h>

#ifdef __cplusplus
extern "C" {
#endif

/* In an option 0 asks for the default, so this asks for the number 0. */
enum { WYL_ZERO = -1 };

/* Contexts and errors */

typedef struct WylContext WylContext;

typedef enum {
    WYL_OK,
    WYL_NO,    /* no error, but the answer is no: a scan found nothing, or a comparison failed */
    WYL_ERROR, /* an error was delivered */
    WYL_MISUSE /* the same, and it was about options that are missing or do not go together */
} WylStatus;

/* A note adds to the diagnostic before it, and a hint advises on all those of a failed call. */
typedef enum {
    WYL_SEVERITY_ERROR,
    WYL_SEVERITY_WARNING,
    WYL_SEVERITY_NOTE,
    WYL_SEVERITY_HINT
} WylSeverity;

/* Its strings last until the callback returns. They quote the input, control codes and all. */
typedef struct {
    WylSeverity severity;
    const char *path; /* NULL if it is about no file */
    uint64_t line;    /* from 1; 0 for the file as a whole */
    int column;       /* from 1, in characters; 0 for the line as a whole */
    const char *message;
    const char *excerpt; /* NULL, or the source line and a line that underlines the place */
    const char *hint;    /* NULL, or one or more lines of advice */
} WylDiagnostic;

typedef struct {
    void (*diagnostic)(void *user, const WylDiagnostic *diagnostic);
    /* Is told now and then how much of a long task is done, from 0 to 1; and 1 when it ends. */
    void (*progress)(void *user, const char *task, double done);
    void *user;
    /* Is asked often during any long call, on the caller's thread, perhaps while another callback
     * runs. If it returns true, the call stops with an error, and writes no file. */
    bool (*cancelled)(void *user);
    /* "tcc" for libtcc alone, or a C compiler to wait for. If NULL, the variable WYL_CC says. With
     * neither, code starts on libtcc, and the system compiler's code takes over when it is ready.
     */
    const char *compiler;
    /* Lets a compiler that is still at work outlive its program, to fill the cache. */
    bool finish_in_background;
    int cancel_interval; /* `cancelled` is asked at most once in so many milliseconds */
} WylOptions;

/* As in "1.2.3". */
const char *wyl_version(void);

/* NULL if memory runs out. */
WylContext *wyl_open(const WylOptions *options);

/* Frees the context, and those of its programs that are left. Accepts NULL. */
void wyl_close(WylContext *context);

/* The first error of the last call, as `FILE:LINE:COLUMN: message`, or "" if it had none. */
const char *wyl_error(const WylContext *context);

/* Where a function's result goes. A file is written whole or not at all, and is not replaced if it
 * is an input of the call. With neither a path nor a stream, wyl_output gives the result. */
typedef struct {
    const char *path; /* NULL or `-` for the stream */
    FILE *stream;
    bool force; /* replace the file even if a person wrote or edited it */
} WylOutput;

/* What the last call printed where it was given no stream. A NUL follows it, and it lasts until the
 * next call. `length` may be NULL. */
const char *wyl_output(const WylContext *context, size_t *length);

/* Programs */

/* A game or a domain of terms, with some of its concepts. It is compiled when it is first used. */
typedef struct WylProgram WylProgram;

/* Each name is a built-in domain or concept, the path of a `.wyl` file, or `FILE:NAME`. All must be
 * of one domain. */
WylProgram *wyl_load(WylContext *context, const char *const *names, int count);

/* The same in `game`, a built-in game or a `.wyl` file, which must be or extend the game of each
 * name. With NULL for it, this is wyl_load. */
WylProgram *wyl_load_in_game(WylContext *context, const char *game, const char *const *names,
                             int count);

/* Loads the text of a `.wyl` file. Messages call it `path`, and its `use` lines are relative to
 * that. The path may be NULL. */
WylProgram *wyl_load_text(WylContext *context, const char *text, const char *path);
WylProgram *wyl_load_text_in_game(WylContext *context, const char *game, const char *text,
                                  const char *path);

/* Outputs a program as bytes, with every file that it read. Unless `only` is NULL, they keep just
 * the concept of that name. wyl_restore loads them in any context or process, and reads no file. */
WylStatus wyl_save(WylProgram *program, const char *only);
WylProgram *wyl_restore(WylContext *context, const char *bytes, size_t length);

/* Accepts NULL. */
void wyl_program_free(WylProgram *program);

/* The concepts that were named, in that order. The name is NULL for an index out of range. */
int wyl_concept_count(const WylProgram *program);
const char *wyl_concept_name(const WylProgram *program, int index);

/* The text of the file that has the first of those concepts, or NULL if there are none. */
const char *wyl_program_text(const WylProgram *program);

/* False for a domain of terms. There, a position is the text of a term. */
bool wyl_is_game(const WylProgram *program);

/* The name of the game, or of the domain of terms. */
const char *wyl_domain_name(const WylProgram *program);

/* Is this the game's name, or one that its notation lists for a `Variant` tag? */
bool wyl_is_variant(const WylProgram *program, const char *name);

/* Calls `visit` with the name of each built-in domain, such as `chess`, and of each built-in
 * concept, such as `chess/skewer`. */
WylStatus wyl_list_built_in(WylContext *context, void (*visit)(void *user, const char *name),
                            void *user);

/* Of the candidates, the one that a misspelt word most likely stands for; or NULL. */
const char *wyl_suggest(const char *word, const char *const *candidates, int count);

/* Scopes */

/* The positions with at most so many pieces, or else those with one of these materials, such as
 * `KRvKN`. With neither, it is the material that the concept states. */
typedef struct {
    int pieces;
    const char *const *materials;
    int material_count;
} WylScope;

/* Learning and playing */

enum { WYL_LEARN_DEPTH_MAX = 16, WYL_NOISE_MAX = 2000 };

/* Could this be the name of a concept or a term? */
bool wyl_is_name(const char *text);

/* The numbers of examples and of other rows, and how many of each a rule covers. */
typedef struct {
    int examples, others, examples_covered, others_covered;
} WylCoverage;

typedef struct {
    WylCoverage training; /* on the whole lesson */
    WylCoverage held_out; /* on the rows that a lesson about played moves held out, if any */
    int background, background_matches; /* positions, in a lesson from positions */
} WylScore;

/* A file has a position or a Lichess puzzle on each line. */
typedef struct {
    const char *const *examples, *const *example_files;
    int example_count, example_file_count;
    const char *const *near_misses, *const *near_miss_files;
    int near_miss_count, near_miss_file_count;
    const char *const *background_files;
    int background_file_count;
    const char *fallback_file; /* of examples; it is read only if there are no others */
    const char *const *uses;   /* concepts that are further goals, named as for wyl_load */
    int use_count;
    const char *goal;
    int depth, noise;
    WylOutput output; /* if this file has the concept already, its lesson is extended */
    FILE *summary;    /* gets an account of what was learned; may be NULL */
    /* With either of these, the lesson is about the moves that were played in the files. */
    const char *theme; /* rows whose Themes column has this are the examples, and no others */
    bool played; /* every puzzle is an example, and each move of a game that a comment marks */
    /* For such a lesson, the files of answers that a WylSession saved. They overrule the others. */
    const char *answered_yes, *answered_no;
    WylScore *score; /* if given, it gets the score of what was learned */
} WylLearnOptions;

/* Learns a concept of a game, which is named as for wyl_load, and outputs the text of its `.wyl`
 * file. Unless `result` is NULL, it gets a program of that one concept, or NULL on failure. */
WylStatus wyl_learn(WylContext *context, const char *domain, const char *name,
                    const WylLearnOptions *options, WylProgram **result);

enum { WYL_DERIVE_DEPTH_MAX = 30, WYL_DERIVE_BUDGET_MAX = 20000000 };

typedef struct {
    /* A term to solve. In a game, the moves of a won game or a file of one; with NULL, wyl plays
     * one. */
    const char *problem;
    const char *from; /* this, `depth` and `seed` are for games */
    int depth, seed;
    const char *name; /* this, `terms` and `budget` are for terms */
    const char *const *terms;
    int term_count, budget;
    WylOutput output;
    FILE *trace;             /* gets each step of the regression; may be NULL */
    const char *const *uses; /* for terms: more concepts, each of which can be one step */
    int use_count;
    bool search; /* for games: write every criterion as a search, and none as a condition */
} WylDeriveOptions;

/* Regresses the goal through a solution, and outputs the concepts that this gives. */
WylStatus wyl_derive(WylProgram *program, const WylDeriveOptions *options);

typedef struct {
    const char *against; /* by default `person` if there is an `ask_move`, and otherwise `self` */
    const char *side, *from, *method;
    int games, depth, budget, after, seed;
    double reliability;
    const char *memory, *plot;
    bool force;
    FILE *stream; /* gets the boards, or a table of results; NULL for wyl_output */
    /* Returns a person's move, or NULL to stop playing. `moves` lists the legal ones, with spaces
     * between. `error` is NULL, or says why the last answer was not a move. */
    const char *(*ask_move)(void *user, const char *side, const char *moves, const char *error);
    /* Is told when answers may be guesses, or `memory` is out of date. May be NULL. */
    void (*notice)(void *user, const char *message);
    void *user;
    const char *const *uses; /* tactics to seek and avoid, beside the program's own concepts */
    int use_count;
    bool eager; /* train on every proof, even where that costs more than it saves */
} WylPlayOptions;

/* Plays by the program's criteria, or by ones that it derives, and learns to recognize them. */
WylStatus wyl_play(WylProgram *program, const WylPlayOptions *options);

/* Testing. Here and in wyl_explain, a position may be `startpos`, and may be followed by the moves
 * that were played from it, as in UCI: `POSITION moves M1 M2 ...`. */

typedef enum {
    WYL_FALSE,
    WYL_TRUE,
    WYL_UNKNOWN, /* the search stopped at its budget */
    WYL_INVALID  /* the position has an error, which was delivered */
} WylVerdict;

typedef struct {
    bool slow;    /* use the test interpreter, and not the compiled recognizers */
    FILE *stream; /* if given, it gets a line of verdicts for each position */
    /* If given, it gets each position's verdicts, one for each concept. Returns false to stop. */
    bool (*visit)(void *user, const WylVerdict *verdicts);
    void *user;
} WylTestOptions;

/* The verdict of the program's first concept. It is WYL_INVALID after any error. */
WylVerdict wyl_test(WylProgram *program, const char *position);

/* `verdicts`, unless NULL, gets a row for each position, with a verdict for each concept. A bad
 * position makes the result WYL_ERROR, but the others are still tested. */
WylStatus wyl_test_many(WylProgram *program, const char *const *positions, int count,
                        const WylTestOptions *options, WylVerdict *verdicts);

/* The same for each position of a file. A line of a pipe is answered as soon as it arrives. */
WylStatus wyl_test_file(WylProgram *program, const char *path, const WylTestOptions *options);

/* Scanning */

/* How the record's next move compares with a proof's first move. */
typedef enum { WYL_OUTCOME_UNKNOWN, WYL_PLAYED, WYL_AS_GOOD, WYL_MISSED } WylOutcome;

/* What was proved of one concept at a match. */
typedef struct {
    const char *name;               /* of the concept */
    const char *claim, *first_move; /* each may be NULL */
    WylVerdict played;              /* did the game go on with that move? */
    WylOutcome outcome;
    const char *const *solution; /* its moves, from the first */
    int solution_length;
    const char *solver; /* the name of the side that wins */
    bool repeats;       /* it has been on the board since an earlier match */
} WylProof;

typedef struct {
    const char *name, *value;
} WylTag;

/* The fields of scan's JSON. Its strings are UTF-8, and last until the callback returns. */
typedef struct {
    const char *file;
    uint64_t line;
    const char *position;
    const char *const *concepts; /* the names of those that are true */
    const WylProof *proofs;      /* one for each of them; NULL with `no_proofs` */
    int concept_count;

    uint64_t game; /* from 1 in its file; 0 for a position on its own */
    int ply;
    const char *next_move; /* NULL if there is none */
    int move_number;
    const char *player, *opponent; /* who is to move, and who is not; each may be NULL */

    const WylTag *tags;
    int tag_count;
    const char *puzzle_id, *puzzle_rating, *puzzle_themes, *puzzle_url; /* NULL if no puzzle */
} WylMatch;

/* What one player did with a concept. */
typedef struct {
    uint64_t found, missed, allowed;
} WylPlayerCounts;

enum { WYL_DEFAULT_NODES = 50000 };

/* Matches go to the callback if there is one, or else to the stream. */
typedef struct {
    bool (*visit)(void *user, const WylMatch *match); /* returns false to stop the scan */
    void *user;
    bool no_proofs; /* for the callback and for json: skip the search for each match's proofs */

    const char *format; /* text (the default), fen, json, csv, pgn, html, puzzles or study */
    FILE *stream;       /* NULL for wyl_output */
    bool count_only;    /* print nothing */

    int threads;              /* 0 for one on each core */
    uint64_t *concept_counts; /* if given, each concept's number of matches is added to its own */
    /* The same for `player`, with `count_only`. Both sides' matches are then counted. */
    WylPlayerCounts *player_counts;

    const char *player, *against;
    const char *const *where;
    int where_count;
    bool missed;
    int limit;

    const char *engine; /* a UCI engine; every process of it has ended when the call returns */
    int nodes, engine_timeout;
    bool unique;

    /* A bad game or line gets a warning. A file that cannot be read to its end is still an error.
     */
    bool skip_bad;

    /* Above 0 and below 1: a recognizer may train a filter, and miss up to 1 - recall of its
     * matches. 0 and 1 ask for an exact scan. */
    double recall;
    double *recall_estimates; /* if given, it gets each concept's estimated recall */
} WylScanOptions;

/* Finds the positions of which some concept is true, in the order of the input. A path is a file of
 * games or positions, plain or compressed, or a folder or an archive. A bad game makes the result
 * WYL_ERROR, but the rest are still scanned. `count`, unless NULL, gets the number of matches that
 * were visited, printed or counted, and is left alone if the scan does not run. */
WylStatus wyl_scan(WylProgram *program, const char *const *paths, int path_count,
                   const WylScanOptions *options, uint64_t *count);

/* The same, where every position matches, and finding none is WYL_OK. */
WylStatus wyl_positions(WylProgram *program, const char *const *paths, int path_count,
                        const WylScanOptions *options, uint64_t *count);

/* Tagging. A record has a concept if that holds at some ply; in a puzzle, with the solver to move.
 */

typedef struct {
    const char *format; /* csv (the default) or json */
    FILE *stream;       /* NULL for wyl_output */
    bool score;         /* print a table of precision, recall and F1 against the Themes column */
    bool slow;          /* use the test interpreter, and not the compiled recognizers */
    int threads;        /* 0 for one on each core */
    bool skip_bad;      /* as for wyl_scan */
    bool plain; /* for programs to read: each line is an id, a tab and the names, with no quoting */
} WylTagOptions;

/* Prints the concepts that each record has, in the order of the input. Paths are as for wyl_scan. A
 * bad record makes the result WYL_ERROR, but the rest are still tagged. */
WylStatus wyl_tag(WylProgram *program, const char *const *paths, int path_count,
                  const WylTagOptions *options);

enum { WYL_NO_PLY = -1 };

/* Tags one puzzle, given as Lichess's FEN and Moves columns: if the number of moves is even, the
 * first is the opponent's. For each concept, `plies` gets the first ply at which it holds, counted
 * from the position that the solver is shown; or WYL_NO_PLY. */
WylStatus wyl_tag_puzzle(WylProgram *program, const char *position, const char *moves, int *plies);

/* Many rows, for other languages, in which an array of pointers is costly to make. `positions` and
 * `moves` each hold `count` strings, one after the NUL of another. `verdicts` gets a row for each,
 * with a WylVerdict in a byte for each concept. With `skip_bad`, a bad row gives no error. */

/* As wyl_test_many. */
WylStatus wyl_test_packed(WylProgram *program, const char *positions, int count, bool skip_bad,
                          uint8_t *verdicts);

/* As wyl_tag_puzzle. A row whose `moves` is empty is a position as for wyl_test, and every ply of
 * it counts. `threads` is as for wyl_tag, and takes effect with `skip_bad`. */
WylStatus wyl_tag_packed(WylProgram *program, const char *positions, const char *moves, int count,
                         bool skip_bad, int threads, uint8_t *verdicts);

/* One position. Each of these prints on a stream, or for NULL to wyl_output. */

typedef struct {
    bool brief; /* leave out the steps, and keep the words */
    bool board; /* draw the board */
    FILE *stream;
    WylOutput svg; /* if it has a path, a picture goes there; with `-`, no text is printed */
    int ply;       /* ask after this many of the position's moves */
    bool puzzle;   /* the moves are as for wyl_tag_puzzle, and plies are counted likewise */
} WylExplainOptions;

/* Prints the proof of each concept, or its refutation. */
WylStatus wyl_explain(WylProgram *program, const char *position, const WylExplainOptions *options);

/* Prints a position as SVG, with an arrow for each of its moves. */
WylStatus wyl_draw(WylProgram *program, const char *position, FILE *stream);

typedef struct {
    const char *const *after; /* moves to play first; each string may have several */
    int after_count;
    FILE *stream;
} WylShowOptions;

/* Draws a position, or for NULL the start, and lists its legal moves. */
WylStatus wyl_show(WylProgram *program, const char *position, const WylShowOptions *options);

/* Counts the sequences of `depth` legal moves from a position, or for NULL from the start. Only if
 * `division` is given does it print, a line for each first move. */
WylStatus wyl_perft(WylProgram *program, const char *position, int depth, FILE *division,
                    uint64_t *count);

/* Compacting and compiling */

typedef struct {
    WylScope scope;
    const char *method;       /* rules, list or graph */
    const char *order;        /* of the attributes, for rules: `A,B,...` */
    const char *terms;        /* a file whose terms are reused, and to which new ones are added */
    const char *const *names; /* each is OLD=NEW, and renames a new term */
    int name_count;
    /* If given, it is shown each new term, with its drawing after its definition. It returns a name
     * for the term, which is copied, or NULL to keep the one that it has. */
    const char *(*name_term)(void *user, const char *name, const char *definition);
    void *user;
    bool draw; /* draw each set of squares, in a comment */
    WylOutput output;
} WylCompactOptions;

/* Writes a concept that makes no move, and means the same as the program's inside the scope. */
WylStatus wyl_compact(WylProgram *program, const WylCompactOptions *options);

enum { WYL_HIDDEN_MAX = 512 };

/* For the methods that are trained. */
typedef struct {
    bool with_terms; /* train on the invented terms too */
    int seed;
    int hidden; /* the units of a network's hidden layer */
    int steps;  /* a network begins no round after so many examples */
} WylTraining;

typedef struct {
    WylScope scope;
    const char *method; /* how the header answers inside the scope */
    const char *order;  /* as for wyl_compact */
    WylTraining training;
    const char *prefix;  /* of every name in the header; NULL for `wyl_` */
    const char *depfile; /* if given, it gets a make rule that lists the files read */
    WylOutput output;
    bool small;     /* the fewest bytes, at some cost in speed */
    bool no_parser; /* leave out the parser of positions */

    /* Files of games or positions on which to train a filter, which may miss up to 1 - recall of
     * the instances. Give both or neither. */
    const char *const *train;
    int train_count;
    double recall;
} WylCompileOptions;

/* Writes a standalone C header that recognizes the concepts. */
WylStatus wyl_compile(WylProgram *program, const WylCompileOptions *options);

typedef struct {
    WylScope scope;
    const char *const *methods; /* with none, all are compared */
    int method_count;
    WylTraining training;
    const char *format; /* text or csv */
    FILE *stream;       /* NULL for wyl_output */
    WylOutput curves;   /* if it has a path, a picture of the learning curves goes there */
} WylCompareOptions;

/* Fits each method to each concept, and prints a table of how they did. */
WylStatus wyl_compare(WylProgram *program, const WylCompareOptions *options);

typedef struct {
    bool shared;   /* a library with the interface of wyl.h, and not a program */
    bool portable; /* for any processor of this architecture */
    WylOutput output;
} WylBuildOptions;

/* Makes a program or a library for the game and its concepts, which needs only libc. */
WylStatus wyl_build(WylProgram *program, const WylBuildOptions *options);

/* Generating and checking */

enum { WYL_SHARDS_MAX = 1000000, WYL_RANDOM_MAX = 100000000 };

typedef struct {
    WylScope scope;
    bool count;             /* print only the number of instances */
    bool tally;             /* print only each material and side, with its counts */
    int shard, shard_count; /* do only this part of the work, counting from 1 */
    int threads;            /* 0 for one on each core */
    WylOutput output;
} WylGenerateOptions;

/* Lists every position of the scope of which the concept is true, one to a line. */
WylStatus wyl_generate(WylProgram *program, const WylGenerateOptions *options);

typedef struct {
    WylScope scope;
    const char *const *paths; /* of files of positions, games or terms */
    int path_count;
    int random;               /* in a domain of terms: so many seeded random terms */
    const char *default_path; /* is read if there is nothing else to verify */
    FILE *stream, *summary;   /* for the differences and the totals; NULL for wyl_output */
} WylVerifyOptions;

/* Compares the recognizers with the test interpreter, and the compiled rules with the reference
 * evaluator. The result is WYL_NO if they differ. */
WylStatus wyl_verify(WylProgram *program, const WylVerifyOptions *options);

typedef struct {
    const char *dump; /* a stage to print first: syntax, program, guard, plan, ir or c */
    FILE *stream;     /* NULL for wyl_output */
} WylCheckOptions;

/* Looks for mistakes in the rules, and replays the concepts' examples and near misses. */
WylStatus wyl_check(WylProgram *program, const WylCheckOptions *options);

/* Prints which fast paths a game and its concepts get, and the rules that keep them from others. A
 * NULL stream prints to wyl_output. */
WylStatus wyl_check_speed(WylProgram *program, FILE *stream);

/* Teaching */

/* A dialogue in which one concept is taught, a position at a time. Each call prints its reply. */
typedef struct WylSession WylSession;

typedef struct {
    const char
        *path;  /* of the concept's file, by default NAME.wyl; the answers are saved beside it */
    bool force; /* for every call of the session */
    const char *const *from; /* files of positions to offer */
    int from_count;
    FILE *stream; /* for the replies; NULL for wyl_output */
    /* With either of these, the lesson is about played moves, as in WylLearnOptions, and starts
     * from the rows of `files`. Call wyl_session_learn to learn from those. */
    const char *theme;
    bool played;
    const char *const *files;
    int file_count;
} WylTeachOptions;

/* Opens a session, or sets it to NULL. It must be freed before its context is closed. */
WylStatus wyl_teach(WylContext *context, const char *domain, const char *name,
                    const WylTeachOptions *options, WylSession **session);

/* Accepts NULL. */
void wyl_session_free(WylSession *session);

/* Shows a position with the concept's verdict; in a lesson about played moves, it is followed by
 * `moves` and those. WYL_NO if the text looks nothing like a position. */
WylStatus wyl_session_show(WylSession *session, const char *position);

/* Shows the position that the concept is least sure of. `path` is NULL, or a further file of them.
 */
WylStatus wyl_session_offer(WylSession *session, const char *path);

/* Prints the proof for the position that is shown. */
WylStatus wyl_session_explain(WylSession *session);

WylStatus wyl_session_print_rule(WylSession *session);

typedef enum { WYL_UNLABELLED, WYL_EXAMPLE, WYL_NEAR_MISS } WylLabel;

/* Saves a label for the position that is shown, and learns again. The label stays if learning
 * fails. Here and below, the session adds its own files to the options, and ignores their output's
 * path. */
WylStatus wyl_session_answer(WylSession *session, WylLabel label, const WylLearnOptions *options);

/* Restores the files as they were before the last answer. If they have been edited since, it takes
 * back only the label, and learns again. */
WylStatus wyl_session_undo(WylSession *session, const WylLearnOptions *options);

WylStatus wyl_session_learn(WylSession *session, const WylLearnOptions *options);

/* By default these write NAME_compact.wyl with GAME_terms.wyl, and NAME.h, beside the concept. */
WylStatus wyl_session_compact(WylSession *session, const WylCompactOptions *options);
WylStatus wyl_session_compile(WylSession *session, const WylCompileOptions *options);

#ifdef __cplusplus
}
#endif

#endif
