/* The text format of one game's positions, and the word of a state in which each part is stored. A
 * state starts with bitboards: the side to move, the other side, then one for each kind of piece.
 */
enum {
    SPELLING_SQUARES = 361,
    SPELLING_SET_WORDS = 6,
    SPELLING_LETTERS = 128,
    SPELLING_KINDS = 24,
    SPELLING_PAIRS = 64,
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

/* A piece whose symbol has two characters, such as `+P`. */
typedef struct {
    char text[2];
    uint8_t piece; /* as in `letters` */
} SpellingPair;

typedef struct {
    bool pdn;         /* PDN's lists of squares, rather than FEN's ranks */
    bool numbered;    /* squares are written as PDN's numbers */
    bool sfen;        /* the ranks are followed by the side, the hands and a count of plies */
    bool usi_squares; /* `7g`: a file counted from the right, and a rank lettered from the top */
    bool either_case; /* a square's letter may be a capital */
    bool has_hands;
    int first_rank; /* the number of the nearest rank */
    int files, ranks, set_words, state_words, side_word;
    int kinds; /* of piece, counted from 0; a single kind has no bitboard */
    int castling, en_passant, halfmove; /* the word for each of these, or -1 */
    int promoted;                       /* likewise */
    int checks;                         /* likewise */
    int check_limit;                    /* the checks that win */
    int castler;                        /* a kind, if a rook may castle from any file; or -1 */
    int castling_rook;                  /* the rook's kind, or -1 */
    int square_count;
    int pair_count;
    int extra_count;
    char sides[2], other_sides[2];     /* the second letter of a side is only read, and may be 0 */
    uint8_t letters[SPELLING_LETTERS]; /* 1 + 2 * kind + side; [0] is PDN's bare number */
    uint16_t hands[SPELLING_KINDS];    /* the first of two words for a kind that is held, or 0 */
    uint64_t played_on[SPELLING_SET_WORDS];
    uint16_t squares[SPELLING_SQUARES]; /* by number, less 1 */
    SpellingPair pairs[SPELLING_PAIRS];
    SpellingExtra extras[SPELLING_EXTRAS];
} Spelling;
