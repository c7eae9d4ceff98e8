/* The notation of the World Xiangqi Federation, in letters (`C2.5`, `H8+7`, `+R-1`) or in Chinese
 * characters (`炮二平五`). A move gives its piece, its file, a direction, and then a file or a
 * number of ranks. Each side counts the files from its own right. Where like pieces share a file,
 * their order from the front may stand in place of that file, or of the piece. */
#include "runtime/notation/pattern.h"

#include "runtime/state.h"

#include <ctype.h>
#include <string.h>

/* Each Chinese character means the same as the ASCII one that comes last before it. */
static const char signs[] = "1一2二3三4四5五6六7七8八9九+进進前-退后後=平中";

enum { PARTS = 4, CHINESE_LENGTH = 3 };

/* One character of UTF-8. */
typedef char Character[CHINESE_LENGTH + 1];

/* Steps past a character, and gives a full-width form as its ASCII one. False for anything but
 * ASCII or a character of three bytes. */
static bool take_character(const char **text, Character character)
{
    const unsigned char *at = (const unsigned char *)*text;
    bool wide = (at[0] & 0xf0) == 0xe0 && (at[1] & 0xc0) == 0x80 && (at[2] & 0xc0) == 0x80;
    if (!wide && (!at[0] || !isascii(at[0])))
        return false;
    size_t length = wide ? CHINESE_LENGTH : 1;
    int code = wide ? (at[0] & 0xf) << 12 | (at[1] & 0x3f) << 6 | (at[2] & 0x3f) : 0;
    *(char *)mempcpy(character, at, length) = '\0';
    if (code >= 0xff01 && code <= 0xff5e)
        memcpy(character, (char[]){(char)(code - 0xff01 + '!'), '\0'}, 2);
    *text += length;
    return true;
}

/* A digit, `+`, `-` or `=`; or 0. */
static char sign_of(const Character character)
{
    const char *found = strstr(signs, *character == '.' ? "=" : character);
    while (found && !isascii(*found))
        found--;
    return (char)(found ? *found : 0);
}

static int piece_of(const Game *game, const Character character)
{
    if (isascii(*character))
        return (game->notation.spelling.letters[toupper(*character)] + 1) / 2;
    int piece = game->piece_count - 1;
    while (piece > PIECE_NONE && !strstr(game->notation.wxf_names[piece], character))
        piece--;
    return piece;
}

bool wxf_parse(const Game *game, const char *text, WxfMove *move)
{
    int pieces[PARTS];
    char parts[PARTS];
    for (int i = 0; i < PARTS; i++) {
        Character character;
        if (!take_character(&text, character))
            return false;
        parts[i] = sign_of(character);
        pieces[i] = parts[i] ? PIECE_NONE : piece_of(game, character);
        if (!parts[i] && !pieces[i])
            return false;
    }
    if (*text || !parts[2] || isdigit(parts[2]) || !isdigit(parts[3]) || isdigit(parts[0]))
        return false;
    *move = (WxfMove){pieces[0] ? pieces[0] : pieces[1], isdigit(parts[1]) ? parts[1] - '0' : 0,
                      parts[3] - '0', parts[0], parts[2]};
    if (pieces[0] && !move->file)
        move->order = parts[1];
    return !!move->piece + !!move->file + !!move->order == 2;
}

/* Is the piece on `from` the front (`+`), middle (`=`) or rear (`-`) one of its kind on its file?
 */
static bool has_order(const Game *game, const Word *state, int from, char order)
{
    int side = state_side(game, state), ahead = 0, behind = 0;
    Bits like = state_squares(game, state, side, state_piece(game, state, from));
    BITS_EACH (square, &like)
        if (square != from && square % game->files == from % game->files)
            ++*((square > from) != side ? &ahead : &behind);
    return order == (ahead && behind ? '=' : behind ? '+' : ahead ? '-' : 0);
}

bool wxf_fits(const Game *game, const Word *state, const Move *move, const WxfMove *written)
{
    const Roles *roles = &game->notation.roles[move->action];
    if (roles->from < 0 || roles->to < 0)
        return false;
    int side = state_side(game, state), from = move->slot[roles->from], to = move->slot[roles->to];
    int from_file = side ? from % game->files + 1 : game->files - from % game->files;
    int to_file = side ? to % game->files + 1 : game->files - to % game->files;
    int advance = (to / game->files - from / game->files) * (side ? -1 : 1);
    int number = from_file != to_file ? to_file : advance > 0 ? advance : -advance;
    return written->number == number &&
           written->direction == (advance > 0   ? '+'
                                  : advance < 0 ? '-'
                                                : '=') &&
           (!written->file || written->file == from_file) &&
           (!written->piece || written->piece == state_piece(game, state, from)) &&
           (!written->order || has_order(game, state, from, written->order));
}
