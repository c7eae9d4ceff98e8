/* The notation of the World Xiangqi Federation, in letters (`C2.5`, `H8+7`, `+R-1`) or in Chinese
 * characters (`炮二平五`). A move gives its piece, its file, a direction, and then a file or a
 * number of ranks. Each side counts the files from its own right. Where like pieces share a file,
 * their order from the front may stand in place of that file, or of the piece. */
#include "runtime/notation/pattern.h"

#include "runtime/memory.h"
#include "runtime/state.h"

#include <ctype.h>
#include <string.h>

/* Each character that follows an ASCII one means the same as that. */
static const char signs[] =
    "1一１2二２3三３4四４5五５6六６7七７8八８9九９+进進前＋-退后後－=平中＝";

enum { PARTS = 4 };

static size_t character_length(const char *at)
{
    size_t length = 1;
    while (*at & 0x80 && (at[length] & 0xc0) == 0x80)
        length++;
    return length;
}

static char sign_of(const char *at, size_t length)
{
    if (*at == '.')
        return '=';
    const char *found = length == 1 && *at & 0x80 ? NULL : memmem(signs, sizeof signs, at, length);
    while (found && *found & 0x80)
        found--;
    return (char)(found ? *found : 0);
}

static int piece_of(const Game *game, const char *at, size_t length)
{
    if (length == 1)
        return isascii(*at) ? (game->notation.spelling.letters[toupper(*at)] + 1) / 2 : PIECE_NONE;
    int piece = game->piece_count - 1;
    while (piece > PIECE_NONE && !memmem(game->notation.wxf_names[piece], NAME_SIZE, at, length))
        piece--;
    return piece;
}

bool wxf_parse(const Game *game, const char *text, WxfMove *move)
{
    int pieces[PARTS];
    char parts[PARTS];
    for (int i = 0; i < PARTS; i++) {
        size_t length = character_length(text);
        if (!*text)
            return false;
        parts[i] = sign_of(text, length);
        pieces[i] = parts[i] ? PIECE_NONE : piece_of(game, text, length);
        if (!parts[i] && !pieces[i])
            return false;
        text += length;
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
