/* The text format of one game's positions, and the word of a state in which each part is stored. A
 * state starts with bitboards: the side to move, the other side, then one for each kind of piece.
 */
enum {
    SPELLING_SQUARES = 361,
    SPELLING_SET_WORDS = 6,
    SPELLING_LETTERS = 128,
    SPELLING_EXTRAS = 24,
    SPELLING_NAME_SIZE = 64
};

typedef enum { SPELLING_FLAG, SPELLING_COUNTER, SPELLING_COUNTER_PAIR } SpellingKind;

/* A flag or counter that the format has no field for. It is written `name=value,value`. */
typedef struct {
    char name[SPELLING_NAME_SIZE];
    SpellingKind kind;
    int word;
} SpellingExtra;

typedef struct {
    bool numbered; /* PDN's lists of numbered squares, rather than FEN's ranks */
    int files, ranks, set_words, state_words, side_word;
    int kinds;                          /* of piece; a single kind has no bitboard */
    int castling, en_passant, halfmove; /* the word for each of FEN's fields, or -1 */
    int square_count, extra_count;
    char sides[2];
    uint8_t letters[SPELLING_LETTERS]; /* 1 + 2 * kind + side; [0] is PDN's bare number */
    uint64_t played_on[SPELLING_SET_WORDS];
    uint16_t squares[SPELLING_SQUARES]; /* by number, less 1 */
    SpellingExtra extras[SPELLING_EXTRAS];
} Spelling;
