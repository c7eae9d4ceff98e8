#include "runtime/read/reader.h"

#include "runtime/memory.h"
#include "runtime/notation/position.h"
#include "runtime/read/bytes.h"
#include "runtime/read/csa.h"
#include "runtime/state.h"

#include <stdlib.h>

struct RecordReader {
    const Game *game;
    const Rules *rules;
    const Chunk *chunk;
    const char *at, *end;
    PgnLexer *lexer;
    CsaReader *csa; /* NULL until it is needed */
    Fields fields;
    Slice more_games; /* what is left of the text in `fields` after its first game */
    ReaderItem item;
    Problem problem;
};

RecordReader *reader_open(const Game *game)
{
    RecordReader *reader = memory_new(1, sizeof *reader);
    reader->game = game;
    reader->lexer = pgn_lexer_open(game);
    return reader;
}

void reader_close(RecordReader *reader)
{
    pgn_lexer_close(reader->lexer);
    csa_close(reader->csa);
    fields_free(&reader->fields);
    free(reader);
}

void reader_start(RecordReader *reader, const Rules *rules, const Chunk *chunk)
{
    reader->rules = rules;
    reader->chunk = chunk;
    reader->at = chunk->text;
    reader->end = chunk->text + chunk->length;
}

bool reader_can_seek(const RecordReader *reader)
{
    return reader->chunk->format != FORMAT_CSV && reader->chunk->format != FORMAT_JSON;
}

const char *reader_tell(const RecordReader *reader)
{
    return reader->at;
}

void reader_seek(RecordReader *reader, const char *at)
{
    reader->at = at;
}

static void begin_item(RecordReader *r, const char *at, bool is_game)
{
    r->item.at = at;
    r->item.is_game = is_game;
    r->item.has_record = false;
    r->item.problem = NULL;
}

/* Gives the item a problem, and returns its message for the caller to write. */
static ErrorText *add_problem(RecordReader *r, const char *at, Severity severity)
{
    r->problem.severity = severity;
    r->problem.once = false;
    r->item.problem = &r->problem;
    r->item.problem_at = at;
    return &r->problem.error;
}

static void set_position(RecordReader *r, Slice position, Slice fields)
{
    r->item.record = (Record){RECORD_POSITION, position, {"", 0}, .fields = fields};
    r->item.has_record = true;
}

/* Gives the item a warning, if these tags name other rules. */
static bool is_other_variant(RecordReader *r, Slice variant, Slice game_type)
{
    const char *foreign = variant.length || game_type.length
                              ? variant_foreign(r->game, variant, game_type, &r->problem.error)
                              : NULL;
    if (foreign)
        add_problem(r, foreign, SEVERITY_WARNING);
    return foreign;
}

static void set_game(RecordReader *r, const LexedGame *lexed)
{
    if (is_other_variant(r, lexed->variant, lexed->game_type))
        return;
    if (lexed->error)
        error_text_set(add_problem(r, lexed->error_at, SEVERITY_ERROR), "%s", lexed->error);
    r->item.has_record = !lexed->rejected;
    r->item.record = (Record){RECORD_GAME, lexed->fen, lexed->text, .moves = lexed->tokens,
                              .move_count = lexed->ply_count};
    r->item.patterns = lexed->patterns;
}

/* Text with no tag and no first move is no game. A title is harmless; with a result, it was meant
 * for a game, and is an error. */
static void reject_text(RecordReader *r, const LexedGame *lexed)
{
    Slice word = pgn_lexer_move(lexed, 0);
    Name excerpt;
    bool harmless = !lexed->result.length && !lexed->error;
    if (lexed->ply_count == 0)
        error_text_set(add_problem(r, lexed->error_at, SEVERITY_ERROR), "%s", lexed->error);
    else
        error_text_set(add_problem(r, word.start, harmless ? SEVERITY_WARNING : SEVERITY_ERROR),
                       "skipped text that is part of no game, from \"%s\"",
                       notation_excerpt(word.start, word.length, excerpt));
}

static bool next_game(RecordReader *r)
{
    LexedGame lexed;
    if (!pgn_lexer_next(r->lexer, &r->at, r->end, &lexed))
        return false;
    begin_item(r, lexed.text.start,
               lexed.tagged || lexed.other_language ||
                   pgn_lexer_is_move(r->game, pgn_lexer_move(&lexed, 0)));
    if (r->item.is_game)
        set_game(r, &lexed);
    else
        reject_text(r, &lexed);
    return true;
}

static bool mentions(const RecordReader *r, Field field)
{
    return r->fields.mentioned >> field & 1;
}

static Slice value_of(const RecordReader *r, Field field)
{
    return fields_value(&r->fields, field);
}

/* A FEN with moves is a puzzle if it has a puzzle's id or themes. In a table it is one in any case,
 * unless it has both players and a result. */
static RecordKind kind_of_fields(const RecordReader *r)
{
    bool only_fen = value_of(r, FIELD_FEN).length && !value_of(r, FIELD_PGN).length;
    if (!mentions(r, FIELD_MOVES))
        return mentions(r, FIELD_PGN) && !only_fen ? RECORD_GAME : RECORD_POSITION;
    bool was_played = mentions(r, FIELD_WHITE) && mentions(r, FIELD_BLACK) &&
                      (mentions(r, FIELD_RESULT) || mentions(r, FIELD_WINNER));
    bool puzzle = mentions(r, FIELD_PUZZLE_ID) || mentions(r, FIELD_THEMES) ||
                  (r->chunk->format == FORMAT_CSV && !was_played);
    return mentions(r, FIELD_FEN) && puzzle ? RECORD_PUZZLE : RECORD_GAME;
}

/* Plays all the moves of a record from `start`, into `state`. False if one is illegal. */
static bool play_from(const RecordReader *r, Record record, Slice start, Word *state)
{
    int move_number;
    record.start = start;
    return record_play(r->rules, &record, record.move_count, state, &move_number);
}

/* Do the moves lead from the initial position to the pieces of `fen`? */
static bool ends_at(const RecordReader *r, const Record *record, Slice fen)
{
    State end, given;
    size_t pieces = (size_t)game_flag_word(r->game, 0) * sizeof(Word);
    return play_from(r, *record, (Slice){0}, end) &&
           position_parse(r->game, fen.start, given, NULL, NULL) && memcmp(end, given, pieces) == 0;
}

/* A FEN field is the start of the game, unless the moves lead to it. Beside a PGN field it may also
 * be from the middle of the game, so there it is the start only if the moves are legal from it. */
static Slice start_of_game(const RecordReader *r, const Record *record)
{
    Slice initial = value_of(r, FIELD_INITIAL_FEN), fen = value_of(r, FIELD_FEN);
    if (record->start.length)
        return record->start;
    if (initial.length)
        return slice_equals(initial, slice_of("startpos")) ? (Slice){0} : initial;
    State end;
    bool may_start =
        fen.length && (!value_of(r, FIELD_PGN).length || play_from(r, *record, fen, end));
    return may_start && !ends_at(r, record, fen) ? fen : (Slice){0};
}

static Slice tags_of_fields(const RecordReader *r)
{
    return (Slice){r->fields.tags.length ? r->fields.tags.bytes : "", r->fields.tags.length};
}

/* The next game in the text of the fields. False if there is none. */
static bool take_embedded_game(RecordReader *r, RecordKind kind)
{
    LexedGame lexed;
    const char *at = r->more_games.start, *end = slice_end(r->more_games);
    bool found = pgn_lexer_next(r->lexer, &at, end, &lexed);
    r->more_games = slice_between(at, end);
    if (!found)
        return false;
    set_game(r, &lexed);
    Record *record = &r->item.record;
    if (r->item.has_record) {
        record->kind = kind;
        record->fields = tags_of_fields(r);
        record->has_themes = mentions(r, FIELD_THEMES);
        record->start = kind == RECORD_PUZZLE ? value_of(r, FIELD_FEN) : start_of_game(r, record);
        record->lead_in = kind == RECORD_PUZZLE ? record_puzzle_lead_in(lexed.ply_count) : 0;
    }
    return true;
}

/* `POSITION moves M1 M2 ...`, or a transcript. The lexer gets a copy of the moves, since it needs
 * padding. */
static void set_game_of_line(RecordReader *r, Slice position, Slice moves, bool is_uci)
{
    fields_clear(&r->fields);
    fields_add(&r->fields, FIELD_FEN, (Slice){0}, position);
    fields_add(&r->fields, FIELD_MOVES, (Slice){0}, moves);
    const char *at = value_of(r, FIELD_MOVES).start, *end = moves.length ? at + moves.length : at;
    LexedGame lexed = {.text = {"", 0}};
    if (moves.length)
        pgn_lexer_next(r->lexer, &at, end, &lexed);
    if (!lexed.error && moves.length && bytes_skip_blanks(at, end) < end)
        lexed.error = "text follows the result";
    set_game(r, &lexed);
    r->item.record.start = value_of(r, FIELD_FEN);
    r->item.record.fields = tags_of_fields(r);
    r->item.record.is_uci = is_uci;
    r->item.is_game = true;
    r->item.problem_at = r->item.at;
}

static bool next_position(RecordReader *r)
{
    while ((r->at = bytes_skip_blanks(r->at, r->end)) < r->end) {
        const char *start = r->at;
        r->at = bytes_line_end(start, r->end);
        if (bytes_opens_line_comment(*start))
            continue;
        Slice line = slice_between(start, bytes_trim(start, r->at)), position, moves;
        begin_item(r, start, false);
        if (record_transcript_moves(r->game, line))
            set_game_of_line(r, (Slice){start, 0}, line, false);
        else if (record_split_line(line, &position, &moves) && !memchr(start, '\0', line.length))
            set_game_of_line(r, position, moves, true);
        else
            set_position(r, line, (Slice){0});
        return true;
    }
    return false;
}

static bool next_csa_game(RecordReader *r)
{
    if (!r->csa)
        r->csa = csa_open(r->game);
    const CsaGame *found = csa_next(r->csa, &r->at, r->end);
    if (!found)
        return false;
    r->item = (ReaderItem){found->at, found->is_game, found->has_record, found->record,
                           .patterns = found->patterns};
    if (found->error_at)
        *add_problem(r, found->error_at, SEVERITY_ERROR) = found->error;
    return true;
}

static void report_missing(RecordReader *r, const char *field)
{
    error_text_set(add_problem(r, NULL, SEVERITY_ERROR), "the %s has no %s",
                   r->chunk->format == FORMAT_CSV ? "row" : "object", field);
}

/* A game may have been aborted before its first move. A number in place of moves is an error. */
static void set_game_of_fields(RecordReader *r, RecordKind kind)
{
    Slice pgn = value_of(r, FIELD_PGN), moves = value_of(r, FIELD_MOVES);
    r->more_games = kind == RECORD_GAME && pgn.length ? pgn : moves;
    if (r->more_games.length && take_embedded_game(r, kind))
        return;
    bool only_a_number = moves.length && strspn(moves.start, "0123456789.") == moves.length;
    if (kind == RECORD_PUZZLE || !mentions(r, FIELD_MOVES) || only_a_number) {
        report_missing(r, mentions(r, FIELD_MOVES) ? "Moves" : "PGN");
        return;
    }
    r->item.record = (Record){RECORD_GAME, .text = {"", 0}, .fields = tags_of_fields(r)};
    r->item.record.start = start_of_game(r, &r->item.record);
    r->item.has_record = true;
}

static void set_record_of_fields(RecordReader *r, RecordKind kind)
{
    fields_derive_tags(&r->fields);
    if (kind != RECORD_PUZZLE && is_other_variant(r, value_of(r, FIELD_VARIANT), (Slice){0}))
        return;
    if (kind != RECORD_GAME && !value_of(r, FIELD_FEN).length)
        report_missing(r, "FEN");
    else if (kind == RECORD_POSITION)
        set_position(r, value_of(r, FIELD_FEN), tags_of_fields(r));
    else
        set_game_of_fields(r, kind);
    r->item.record.has_themes = mentions(r, FIELD_THEMES);
}

static bool next_row(RecordReader *r)
{
    const CsvTable *table = &r->chunk->table;
    for (Slice row; csv_next_row(table, &r->at, r->end, &row);) {
        fields_clear(&r->fields);
        bool read = csv_read_row(table, row, &r->fields, &r->problem.error);
        bool header = read && csv_was_header(table, &r->fields);
        if (header && csv_header_agrees(table, row))
            continue;
        if (header)
            read = error_text_set(&r->problem.error,
                                  "this header orders the columns differently from the first, by "
                                  "which the rows below are still read");
        RecordKind kind = kind_of_fields(r);
        begin_item(r, row.start, !header && kind != RECORD_POSITION);
        if (read)
            set_record_of_fields(r, kind);
        else
            add_problem(r, NULL, SEVERITY_ERROR);
        return true;
    }
    return false;
}

static void report_once(RecordReader *r, Severity severity, const char *message)
{
    error_text_set(add_problem(r, NULL, severity), "%s; only the first is reported", message);
    r->problem.once = true;
}

static bool next_object(RecordReader *r)
{
    const char *start = r->at = bytes_skip_blanks(r->at, r->end);
    if (start == r->end)
        return false;
    r->at = json_split_item_end(start, r->end);
    begin_item(r, start, false);
    fields_clear(&r->fields);
    if (*start != '{') {
        report_once(r, SEVERITY_ERROR, "skipped text that is not JSON");
    } else if (!r->chunk->decoders->read_json(slice_between(start, r->at), &r->fields,
                                              &r->problem.error)) {
        add_problem(r, NULL, SEVERITY_ERROR);
    } else if (!mentions(r, FIELD_PGN) && !mentions(r, FIELD_MOVES) && !mentions(r, FIELD_FEN)) {
        report_once(r, SEVERITY_WARNING, "skipped a JSON object with no pgn, moves or fen");
    } else {
        RecordKind kind = kind_of_fields(r);
        r->item.is_game = kind != RECORD_POSITION;
        set_record_of_fields(r, kind);
    }
    return true;
}

/* The text of a row or an object is decoded, so any problem in it is placed at its start. */
static bool next_of_fields(RecordReader *r)
{
    begin_item(r, r->item.at, true);
    bool found = (r->more_games.length && take_embedded_game(r, kind_of_fields(r))) ||
                 (r->chunk->format == FORMAT_CSV ? next_row(r) : next_object(r));
    r->item.problem_at = r->item.at;
    return found;
}

const ReaderItem *reader_next(RecordReader *reader)
{
    switch (reader->chunk->format) {
    case FORMAT_PGN:
        return next_game(reader) ? &reader->item : NULL;
    case FORMAT_CSA:
        return next_csa_game(reader) ? &reader->item : NULL;
    case FORMAT_CSV:
    case FORMAT_JSON:
        return next_of_fields(reader) ? &reader->item : NULL;
    default:
        return next_position(reader) ? &reader->item : NULL;
    }
}
