/* Splits PGN and PDN into games, and each game into the moves of its main line. No position is
 * looked at, so where a game ends never depends on whether its moves are legal. A game ends with
 * its result, at a tag that follows its moves, or where its first tag comes again. */
#ifndef WYL_RUNTIME_READ_PGN_LEXER_H
#define WYL_RUNTIME_READ_PGN_LEXER_H

#include "runtime/read/san_cache.h"

enum {
    /* A comment that holds a line of tags must close within this many bytes of it. Otherwise it is
     * taken to have been left open, and the tags start a game. */
    PGN_LOOKAHEAD = 1 << 14
};

typedef struct {
    Slice text;
    Slice fen, variant, game_type; /* the values of these tags; NULL starts where there are none */
    Slice result;                  /* the marker after the moves; empty where there is none */
    int ply_count;                 /* before any error */
    bool tagged, other_language;
    bool rejected; /* because of the error, none of its positions count */
    const Pattern *patterns;
    const Token *tokens;          /* with an empty one after the last */
    const char *error, *error_at; /* a message and its place; NULL for a well-formed game */
} LexedGame;

static inline Slice pgn_lexer_move(const LexedGame *lexed, int ply)
{
    return (Slice){lexed->text.start + lexed->tokens[ply].offset, lexed->tokens[ply].length};
}

/* It caches the words that it has parsed, and so belongs to one thread. */
typedef struct PgnLexer PgnLexer;

PgnLexer *pgn_lexer_open(const Game *game);
void pgn_lexer_close(PgnLexer *lexer);

/* Reads the game at or after `*at`, and steps past it. The text must be padded as
 * runtime/read/bytes.h asks. The result lasts until the next call. False where no game is left. */
bool pgn_lexer_next(PgnLexer *lexer, const char **at, const char *end, LexedGame *lexed);

/* A part of a game that is neither a tag, a main-line move nor the result. */
typedef enum {
    PGN_COMMENT,   /* in braces, or to the end of its line */
    PGN_VARIATION, /* in parentheses, with any variations that are nested in it */
    PGN_ANNOTATION /* a move number, a glyph such as `$1` or `+-`, or `e.p.` */
} PgnElementKind;

/* `text` includes the delimiters, of which the closing one is missing after an error. */
typedef void PgnElementVisitor(void *context, PgnElementKind kind, Slice text);

/* Makes the lexer report each such part as it skips it, which disables the SAN cache. */
void pgn_lexer_set_visitor(PgnLexer *lexer, PgnElementVisitor *visit, void *context);

/* Is this word a move in form, legal or not, and in any language? */
bool pgn_lexer_is_move(const Game *game, Slice word);

/* pgn_cut.c: finds game boundaries in PGN and PDN, at which the text can be split without changing
 * how it is read. Each function returns the length of the first part, or 0. The text must be
 * padded; see runtime/read/bytes.h. */

/* The whole games at the start of a text that breaks off. With `final`, no more will come. */
size_t pgn_cut(PgnLexer *lexer, Slice text, bool final);

/* All of a text that ends with a game's result and a line end. */
size_t pgn_cut_after_result(PgnLexer *lexer, Slice text);

/* Up to where the next game seems to start, in a text that starts in the middle of one. */
size_t pgn_cut_first(Slice text);

/* piece_letters.c: SAN in other languages, which must not be taken for English: Dutch `Pf3` is a
 * knight's move, and French `Rf1` a king's. */

/* Is this a move whose piece, or promotion, has a letter of another language? */
bool piece_letter_is_foreign(const Game *game, const char *move);

#endif
