/* Follows the export format of the PGN standard, except that the moves are not wrapped and `!` and
 * `?` stay as they are. */
#include "compiler/explain/pgn_game.h"

#include "compiler/explain/variation.h"
#include "runtime/memory.h"
#include "runtime/notation/pattern.h"
#include "runtime/notation/position.h"
#include "runtime/state.h"
#include "runtime/terminal.h"

#include <ctype.h>
#include <string.h>
#include <strings.h>

/* The Seven Tag Roster, each with its value for "unknown". */
static const PgnTag roster[] = {{"Event", "?"}, {"Site", "?"},  {"Date", "????.??.??"},
                                {"Round", "?"}, {"White", "?"}, {"Black", "?"},
                                {"Result", "*"}};

static char *copy_safely(Arena *arena, const char *text, size_t length)
{
    char *copy = memcpy(ARENA_ARRAY(arena, char, length + 1), text, length);
    copy[terminal_sanitize(copy, length)] = '\0';
    return copy;
}

static int tag_index(const PgnTag *tags, int count, const char *name)
{
    while (--count >= 0 && strcasecmp(tags[count].name, name) != 0)
        continue;
    return count;
}

static PgnTag *find_tag(const PgnGame *game, const char *name)
{
    int index = tag_index(game->tags, game->tag_count, name);
    return index < 0 ? NULL : &game->tags[index];
}

void pgn_add_tag(PgnGame *game, const char *name, const char *value)
{
    char *symbol = arena_format(&game->arena, "%s", name);
    for (char *at = symbol; *at; at++)
        *at = (char)(isascii(*at) && isalnum((unsigned char)*at) ? *at : '_');
    PgnTag tag = {symbol, copy_safely(&game->arena, value, strlen(value))};
    if (*value && !find_tag(game, symbol))
        ARENA_PUSH(&game->arena, game->tags, game->tag_count, tag);
}

void pgn_add_start(PgnGame *game, const Word *state, int move_number)
{
    PositionText text;
    position_write(game->rules, state, move_number, text);
    pgn_add_tag(game, "SetUp", "1");
    pgn_add_tag(game, "FEN", text);
}

PgnLine *pgn_new_line(PgnGame *game, const Word *state, int move_number)
{
    size_t size = state_size(game->rules->game);
    PgnLine *line = ARENA_NEW(&game->arena, PgnLine);
    line->first_turn = 2 * move_number + state_side(game->rules->game, state);
    line->before_last = arena_alloc(&game->arena, size);
    line->end = arena_copy(&game->arena, state, size);
    ARENA_PUSH(&game->arena, line->plies, line->count, (PgnPly){0});
    return line;
}

void pgn_add_move(PgnGame *game, PgnLine *line, const Move *move, const Word *next)
{
    PgnPly ply = {.move = move ? variation_move(&game->arena, game->rules, line->end, move) : "--"};
    ARENA_PUSH(&game->arena, line->plies, line->count, ply);
    state_copy(game->rules->game, line->before_last, line->end);
    state_copy(game->rules->game, line->end, next);
}

void pgn_add_note(PgnGame *game, PgnLine *line, PgnNote note)
{
    PgnPly *ply = &line->plies[line->count - 1];
    ARENA_PUSH(&game->arena, ply->notes, ply->note_count, note);
}

/* A comment has no way to escape a brace. */
void pgn_add_comment(PgnGame *game, PgnLine *line, const char *text, size_t length)
{
    char *comment = copy_safely(&game->arena, text, length);
    for (char *at = comment; (at = strpbrk(at, "{}"));)
        *at = *at == '{' ? '(' : ')';
    if (comment[strspn(comment, " ")])
        pgn_add_note(game, line, (PgnNote){.comment = comment});
}

/* The standard form of a win or a draw; NULL for any other text. PDN also counts points. */
static const char *standard_result(const Game *game, const char *text)
{
    static const char *const points[] = {"2-0", "0-2", "1-1", "0-0"};
    if (!text || !*text)
        return NULL;
    if (strncmp(text, "1/2", 3) == 0 || strncmp(text, "½", 2) == 0 || *text == '\xbd')
        return "1/2-1/2";
    char score[] = {text[0], '-', text[strlen(text) - 1], '\0'};
    if (strlen(text) < strlen(score) || strcspn(text + 1, "0123456789") != strlen(text) - 2)
        return NULL;
    for (size_t i = 0; game->notation.style == MOVES_AS_PDN && i < COUNT_OF(points); i++)
        if (strcmp(score, points[i]) == 0)
            return points[i];
    return strcmp(score, "1-0") == 0 ? "1-0" : strcmp(score, "0-1") == 0 ? "0-1" : NULL;
}

/* PGN's result, if the side to move cannot move, and has won or is in the worst goal. */
static const char *result_on_board(const Rules *rules, const Word *state)
{
    const Notation *notation = &rules->game->notation;
    bool is_pgn = notation->style == MOVES_AS_SAN || pattern_has_coordinates(notation);
    if (!is_pgn || !rules->in_goal || moves_total(rules, state, LEGAL_MOVES) > 0)
        return "*";
    bool won = rules_side_has_won(rules, state);
    if (!won && !rules->in_goal(state, NULL, 0))
        return "*";
    return state_side(rules->game, state) != won ? "1-0" : "0-1";
}

/* If the input stated a result other than the one chosen, keeps it as a comment. */
static void note_other_result(PgnGame *game, const char *stated, const char *result)
{
    const char *standard = standard_result(game->rules->game, stated);
    if (stated && strcmp(stated, "*") != 0 && (!standard || strcmp(standard, result) != 0))
        pgn_add_comment(game, game->line, stated, strlen(stated));
}

/* The Result tag and the termination marker must agree. The tag takes precedence, then the marker,
 * then the final position. */
static const char *choose_result(PgnGame *game)
{
    pgn_add_tag(game, "Result", "*");
    PgnTag *tag = find_tag(game, "Result");
    const char *result = standard_result(game->rules->game, tag->value);
    result = result ? result : standard_result(game->rules->game, game->marker);
    result = result ? result : result_on_board(game->rules, game->line->end);
    note_other_result(game, tag->value, result);
    if (game->marker && strcmp(game->marker, tag->value) != 0)
        note_other_result(game, game->marker, result);
    return tag->value = result;
}

static void print_tag(const char *name, const char *value, FILE *out)
{
    fprintf(out, "[%s \"", name);
    for (; *value; value++) {
        if (*value == '"' || *value == '\\')
            fputc('\\', out);
        fputc(*value, out);
    }
    fputs("\"]\n", out);
}

static void print_tags(const PgnGame *game, FILE *out)
{
    for (size_t i = 0; i < COUNT_OF(roster); i++) {
        const PgnTag *tag = find_tag(game, roster[i].name);
        print_tag(roster[i].name, (tag ? tag : &roster[i])->value, out);
    }
    for (int i = 0; i < game->tag_count; i++)
        if (tag_index(roster, COUNT_OF(roster), game->tags[i].name) < 0)
            print_tag(game->tags[i].name, game->tags[i].value, out);
}

/* Each element has a space before it. The second side's move has a number only after an
 * interruption. */
static Text format_line(Arena *arena, const PgnLine *line)
{
    Text text = {.arena = arena};
    for (int i = 0; i < line->count; i++) {
        const PgnPly *ply = &line->plies[i];
        int turn = line->first_turn + i - 1;
        if (i > 0 && (i == 1 || turn % 2 == 0 || ply[-1].finding || ply[-1].note_count))
            text_printf(&text, " %d%s", turn / 2, turn % 2 ? "..." : ".");
        if (ply->move)
            text_printf(&text, " %s", ply->move);
        if (ply->finding)
            text_printf(&text, " %s", ply->finding);
        for (int n = 0; n < ply->note_count; n++)
            if (ply->notes[n].comment)
                text_printf(&text, " {%s}", ply->notes[n].comment);
            else
                text_printf(&text, " (%s)", format_line(arena, ply->notes[n].variation).bytes + 1);
    }
    return text;
}

void pgn_print(PgnGame *game, FILE *out)
{
    const char *result = choose_result(game);
    pgn_add_tag(game, "Variant", game->rules->game->notation.variants.values[0]);
    pgn_add_tag(game, "GameType", game->rules->game->notation.game_types.values[0]);
    print_tags(game, out);
    Text moves = format_line(&game->arena, game->line);
    text_printf(&moves, " %s", result);
    fprintf(out, "\n%s\n\n", moves.bytes + 1);
}
