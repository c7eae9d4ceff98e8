#include "compiler/analysis/uci.h"

#include "compiler/analysis/uci_move.h"
#include "runtime/notation/notation.h"
#include "runtime/read/record.h"
#include "runtime/state.h"

#include <stdlib.h>
#include <string.h>

#define BLANKS " \t\r"

enum {
    BASE_SECONDS = 10,
    SLOWEST_NODES_PER_SECOND = 10000,
    NODES_PER_HASH_MB = 3125,
    HASH_MB_MAX = 128,
    SCORE_MAX = UCI_MATE - 2 * UCI_MATE_MOVES_MAX, /* of any but a mate */
};

/* Takes the next word off a line; empty at its end. */
static const char *take_word(char **line)
{
    const char *word = strtok_r(NULL, BLANKS, line);
    return word ? word : "";
}

static bool is(const char *word, const char *keyword)
{
    return strcmp(word, keyword) == 0;
}

static void await(Uci *uci, const char *word, int nodes)
{
    int seconds = uci->settings.seconds;
    uci_channel_await(&uci->channel, word,
                      seconds ? seconds : BASE_SECONDS + nodes / SLOWEST_NODES_PER_SECOND);
}

static bool wait_until_ready(Uci *uci)
{
    uci_channel_send(&uci->channel, "isready");
    await(uci, "readyok", 0);
    for (char *line; (line = uci_channel_read(&uci->channel));)
        if (is(take_word(&line), "readyok"))
            return true;
    return false;
}

/* The options that an engine offers, as far as they matter. */
typedef struct {
    bool has_threads, has_hash, has_chess960;
    Name variant; /* the value of UCI_Variant that names the game, if any */
} EngineOptions;

static void read_option(Uci *uci, const Game *game, char *line, EngineOptions *options)
{
    take_word(&line);
    const char *name = take_word(&line);
    if (!is(take_word(&line), "type"))
        return;
    uci->has_multipv |= strcasecmp(name, "MultiPV") == 0;
    options->has_chess960 |= strcasecmp(name, "UCI_Chess960") == 0;
    options->has_hash |= strcasecmp(name, "Hash") == 0;
    options->has_threads |= strcasecmp(name, "Threads") == 0;
    for (const char *word; is(name, "UCI_Variant") && *(word = take_word(&line));)
        if (is(word, "var") && variant_names_game(game, word = take_word(&line)) &&
            !*options->variant)
            snprintf(options->variant, sizeof options->variant, "%s", word);
}

static bool read_options(Uci *uci, const Game *game, EngineOptions *options)
{
    uci_channel_send(&uci->channel, "uci");
    await(uci, "uciok", 0);
    for (char *line; (line = uci_channel_read(&uci->channel));) {
        const char *word = take_word(&line);
        if (is(word, "uciok"))
            return true;
        if (is(word, "option"))
            read_option(uci, game, line, options);
    }
    return false;
}

/* As in PGN, a game in SAN that names no variant is chess. */
static bool is_chess(const Game *game)
{
    enum { CHESS_SIZE = 8 };
    return game->notation.style == MOVES_AS_SAN && game->notation.variants.count == 0 &&
           game->files == CHESS_SIZE && game->ranks == CHESS_SIZE;
}

/* With no UCI_Variant, the protocol's games are standard chess and Chess960. */
static bool choose_variant(Uci *uci, const Game *game, const EngineOptions *options)
{
    UciChannel *channel = &uci->channel;
    if (options->has_chess960 && variant_names_game(game, "chess960"))
        return uci_channel_send(channel, "setoption name UCI_Chess960 value true");
    if (*options->variant && uci_move_fits_game(game))
        return uci_channel_send(channel, "setoption name UCI_Variant value %s", options->variant);
    return is_chess(game) || uci_channel_fail(channel, "does not play %s", game->name);
}

/* The table is cleared for each position, so one larger than the searches need only costs time. */
static int hash_megabytes(int nodes)
{
    int megabytes = 1 + (nodes - 1) / NODES_PER_HASH_MB;
    return megabytes < HASH_MB_MAX ? megabytes : HASH_MB_MAX;
}

bool uci_open(Uci *uci, const UciSettings *settings, const Game *game)
{
    EngineOptions options = {0};
    uci->settings = *settings;
    if (!uci_channel_open(&uci->channel, settings->program) || !read_options(uci, game, &options) ||
        !choose_variant(uci, game, &options))
        return false;
    if (options.has_threads)
        uci_channel_send(&uci->channel, "setoption name Threads value 1");
    if (options.has_hash)
        uci_channel_send(&uci->channel, "setoption name Hash value %d",
                         hash_megabytes(settings->nodes));
    return wait_until_ready(uci);
}

void uci_close(Uci *uci)
{
    uci_channel_close(&uci->channel);
    moves_free(&uci->moves);
}

bool uci_new_game(Uci *uci)
{
    return uci_channel_send(&uci->channel, "ucinewgame") && wait_until_ready(uci);
}

/* What an `info` line says of one of the best moves. */
typedef struct {
    int rank; /* from 1 */
    bool has_score, is_bound;
    int score;
    Name move, reply; /* each may be empty */
} Info;

static bool read_score(char **line, int *score)
{
    const char *unit = take_word(line), *digits = take_word(line);
    char *end;
    long value = strtol(digits, &end, 10), most = is(unit, "mate") ? UCI_MATE_MOVES_MAX : SCORE_MAX;
    value = value > most ? most : value < -most ? -most : value;
    *score = (int)(is(unit, "cp") ? value : (value > 0 ? UCI_MATE : -UCI_MATE) - value);
    return (is(unit, "cp") || is(unit, "mate")) && end > digits && !*end;
}

static Info read_info(char *line)
{
    Info info = {.rank = 1};
    for (const char *word; *(word = take_word(&line)) && !is(word, "string");)
        if (is(word, "multipv")) {
            info.rank = (int)strtol(take_word(&line), NULL, 10);
        } else if (is(word, "score")) {
            info.has_score = read_score(&line, &info.score);
        } else if (is(word, "lowerbound") || is(word, "upperbound")) {
            info.is_bound = true;
        } else if (is(word, "pv")) {
            snprintf(info.move, sizeof info.move, "%s", take_word(&line));
            snprintf(info.reply, sizeof info.reply, "%s", take_word(&line));
        }
    return info;
}

/* The engine's report at one depth: the best moves in order. */
typedef struct {
    int count;
    bool has_bound;
    Info infos[UCI_LINES_MAX];
} Report;

/* The node limit interrupts the last depth, which may then have fewer moves, or only a bound for a
 * score. Such a report does not replace a complete one. */
static void add_info(Report *latest, Report *best, const Info *info)
{
    if (info->rank == 1)
        *latest = (Report){0};
    if (info->rank != latest->count + 1 || info->rank > UCI_LINES_MAX ||
        (info->rank > 1 && is(info->move, latest->infos[0].move)))
        return;
    latest->infos[latest->count++] = *info;
    latest->has_bound |= info->is_bound;
    if (latest->count > best->count ||
        (latest->count == best->count && latest->has_bound <= best->has_bound))
        *best = *latest;
}

/* One question to the engine. */
typedef struct {
    Uci *uci;
    const Rules *rules;
    const Word *state;
    int nodes;
} Question;

static bool read_move(const Question *question, const Word *state, const char *text, Move *move)
{
    MoveList *legal = &question->uci->moves;
    moves_legal(legal, question->rules, state);
    Name name;
    for (int i = 0; i < legal->count; i++)
        if (is(uci_move_write(question->rules->game, &legal->items[i], name), text)) {
            *move = legal->items[i];
            return true;
        }
    return false;
}

static bool read_legal_move(const Question *question, const char *text, Move *move)
{
    Name excerpt;
    return read_move(question, question->state, text, move) ||
           uci_channel_fail(&question->uci->channel, "gave the illegal move \"%s\"",
                            notation_excerpt(text, strlen(text), excerpt));
}

/* The lines of a report, given the rest of the `bestmove` line. Returns their number. */
static int read_report(const Question *question, const Report *report, char *rest, UciLine *lines)
{
    Move best;
    if (!read_legal_move(question, take_word(&rest), &best))
        return 0;
    if (report->count == 0)
        return uci_channel_fail(&question->uci->channel, "gave a move but no score");
    for (int i = 0; i < report->count; i++) {
        const Info *info = &report->infos[i];
        lines[i] = (UciLine){info->score, best, false, {0}};
        if (*info->move && !read_legal_move(question, info->move, &lines[i].move))
            return 0;
        State next;
        question->rules->apply(question->state, &lines[i].move, next);
        lines[i].has_reply = read_move(question, next, info->reply, &lines[i].reply);
    }
    return report->count;
}

/* `limits` follows the limit of nodes in the command. */
static int ask(const Question *question, int wanted, const char *limits, UciLine *lines)
{
    Uci *uci = question->uci;
    PositionText position;
    uci_position_write(question->rules, question->state, position);
    if (uci->has_multipv && uci->multipv != wanted)
        uci_channel_send(&uci->channel, "setoption name MultiPV value %d", uci->multipv = wanted);
    uci_channel_send(&uci->channel, "position fen %s\ngo nodes %d%s", position, question->nodes,
                     limits);
    await(uci, "bestmove", question->nodes);
    Report latest = {0}, best = {0};
    for (char *line; (line = uci_channel_read(&uci->channel));) {
        const char *word = take_word(&line);
        if (is(word, "bestmove"))
            return read_report(question, &best, line, lines);
        Info info = is(word, "info") ? read_info(line) : (Info){0};
        if (info.has_score && info.rank <= wanted)
            add_info(&latest, &best, &info);
    }
    return 0;
}

/* For an engine that gives one line at a time. */
static bool ask_second(const Question *question, UciLine lines[2])
{
    const Game *game = question->rules->game;
    MoveList *legal = &question->uci->moves;
    moves_legal(legal, question->rules, question->state);
    char limits[UCI_LINE_MAX] = " searchmoves";
    Name first, other;
    uci_move_write(game, &lines[0].move, first);
    for (int i = 0; i < legal->count; i++) {
        size_t length = strlen(limits);
        if (!is(uci_move_write(game, &legal->items[i], other), first))
            snprintf(limits + length, sizeof limits - length, " %s", other);
    }
    return ask(question, 1, limits, &lines[1]) &&
           (!is(uci_move_write(game, &lines[1].move, other), first) ||
            uci_channel_fail(&question->uci->channel,
                             "gives no second move, either with MultiPV or with searchmoves"));
}

int uci_search(Uci *uci, const Rules *rules, const Word *state, int nodes, int wanted,
               UciLine *lines)
{
    int legal = moves_total(rules, state, LEGAL_MOVES);
    Question question = {uci, rules, state, nodes};
    wanted = wanted < legal ? wanted : legal;
    int count = wanted ? ask(&question, wanted, "", lines) : 0;
    if (count == 0 || count == wanted)
        return count;
    return ask_second(&question, lines) ? wanted : 0;
}
