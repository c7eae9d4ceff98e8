/* The tokens of a position: numbers, words and squares. Text ends at a NUL or a line end, and
 * nothing past that is read. */
typedef enum {
    SPELLING_UNEXPECTED,
    SPELLING_NO_PIECE,
    SPELLING_NO_SIDE,
    SPELLING_NO_SQUARE,
    SPELLING_LONG_RANK,
    SPELLING_SHORT_RANK,
    SPELLING_RANK_COUNT,
    SPELLING_NOT_PLAYED_ON,
    SPELLING_TWICE,
    SPELLING_BAD_CASTLING,
    SPELLING_BAD_NUMBER,
    SPELLING_BAD_HAND,
    SPELLING_NO_EXTRA
} SpellingError;

typedef struct {
    const Spelling *spelling;
    const char *at; /* after an error, its place */
    uint64_t *words;
    int move_number;
    bool castles_by_file; /* the castling field named a file */
    SpellingError error;
    int detail; /* the rank or square of the error */
} SpellingReader;

static inline bool spelling_fail(SpellingReader *r, SpellingError error, int detail)
{
    r->error = error;
    r->detail = detail;
    return false;
}

static inline bool spelling_is_digit(char c)
{
    return c >= '0' && c <= '9';
}

static inline char spelling_lower(char c)
{
    return (char)(c >= 'A' && c <= 'Z' ? c - 'A' + 'a' : c);
}

static inline bool spelling_is_letter(char c)
{
    return spelling_lower(c) >= 'a' && spelling_lower(c) <= 'z';
}

static inline bool spelling_is_end(char c)
{
    return c == '\0' || c == '\n' || c == '\r';
}

/* The bytes of white space at `at`, where a no-break space counts. */
static inline int spelling_space(const char *at)
{
    if (at[0] == ' ' || at[0] == '\t')
        return 1;
    return at[0] == '\302' && at[1] == '\240' ? 2 : 0;
}

static inline void spelling_skip_space(SpellingReader *r)
{
    while (spelling_space(r->at))
        r->at += spelling_space(r->at);
}

/* Is the rest of the line empty, or a comment? */
static inline bool spelling_is_done(const char *at)
{
    return spelling_is_end(*at) || *at == ';' || *at == '#';
}

static inline bool spelling_ends_field(const char *at)
{
    return spelling_is_done(at) || spelling_space(at);
}

/* Steps to the next field, if the current one ends here. */
static inline bool spelling_next_field(SpellingReader *r, SpellingError error)
{
    if (!spelling_ends_field(r->at))
        return spelling_fail(r, error, 0);
    spelling_skip_space(r);
    return true;
}

static inline bool spelling_take(SpellingReader *r, char c)
{
    if (*r->at != c)
        return false;
    r->at++;
    return true;
}

static inline bool spelling_take_word(SpellingReader *r, const char *word, char after)
{
    int length = 0;
    while (word[length] && r->at[length] == word[length])
        length++;
    if (word[length] || r->at[length] != after)
        return false;
    r->at += length + 1;
    return true;
}

static inline bool spelling_at_number(const SpellingReader *r)
{
    return spelling_is_digit(r->at[r->at[0] == '-']);
}

static inline bool spelling_number(SpellingReader *r, int64_t *value)
{
    const char *digits = r->at + (r->at[0] == '-');
    int length = 0;
    for (*value = 0; length < 18 && spelling_is_digit(digits[length]); length++)
        *value = *value * 10 + (digits[length] - '0');
    if (length == 0 || spelling_is_digit(digits[length]))
        return spelling_fail(r, SPELLING_BAD_NUMBER, 0);
    *value = digits == r->at ? *value : -*value;
    r->at = digits + length;
    return true;
}

/* A number from 1 to `most`, which is stepped past; or 0. */
static inline int spelling_ordinal(const char **text, int most)
{
    const char *at = *text;
    int number = 0;
    while (spelling_is_digit(*at) && number <= most)
        number = number * 10 + (*at++ - '0');
    if (number == 0 || number > most)
        return 0;
    *text = at;
    return number;
}

static inline bool spelling_has(const uint64_t *set, int square)
{
    return (set[square >> 6] >> (square & 63) & 1) != 0;
}

static inline void spelling_add(uint64_t *set, int square)
{
    set[square >> 6] |= (uint64_t)1 << (square & 63);
}

/* The symbol of a piece, which is stepped past. Returns its kind, times two, plus its side; or -1.
 */
static inline int spelling_piece(const Spelling *s, const char **text)
{
    const char *at = *text;
    if (s->pair_count > 0)
        for (int i = 0; i < s->pair_count; i++)
            if (at[0] == s->pairs[i].text[0] && at[1] == s->pairs[i].text[1]) {
                *text += 2;
                return s->pairs[i].piece - 1;
            }
    unsigned char letter = (unsigned char)*at;
    int piece = letter && letter < SPELLING_LETTERS ? s->letters[letter] - 1 : -1;
    *text += piece >= 0;
    return piece;
}

/* The place of a square's letter in the alphabet, which is stepped past; or -1. */
static inline int spelling_coordinate(const Spelling *s, const char **text, int count)
{
    int index = (s->either_case ? spelling_lower(**text) : **text) - 'a';
    if (index < 0 || index >= count)
        return -1;
    ++*text;
    return index;
}

/* A rank's number, which is stepped past. Returns the rank, counted from 0; or -1. */
static inline int spelling_rank_number(const Spelling *s, const char **text)
{
    if (s->first_rank == 0 && **text == '0') {
        ++*text;
        return 0;
    }
    int number = spelling_ordinal(text, s->ranks - 1 + s->first_rank);
    return number ? number - s->first_rank : -1;
}

/* `e4`, which is stepped past even after a failure. */
static inline int spelling_algebraic_square(const Spelling *s, const char **text)
{
    int file = spelling_coordinate(s, text, s->files);
    int rank = file < 0 ? -1 : spelling_rank_number(s, text);
    return rank < 0 ? -1 : rank * s->files + file;
}

/* The same for `7g`. */
static inline int spelling_usi_square(const Spelling *s, const char **text)
{
    int column = spelling_ordinal(text, s->files);
    int row = column ? spelling_coordinate(s, text, s->ranks) : -1;
    return row < 0 ? -1 : (s->ranks - row) * s->files - column;
}

static inline int spelling_numbered_square(const Spelling *s, const char **text)
{
    int number = spelling_ordinal(text, s->square_count);
    return number ? s->squares[number - 1] : -1;
}

/* A square's name, which is stepped past; or -1. */
static inline int spelling_square(const Spelling *s, const char **text)
{
    if (s->numbered)
        return spelling_numbered_square(s, text);
    if (s->pdn && spelling_is_digit(**text))
        return spelling_numbered_square(s, text);
    const char *at = *text;
    int square = s->usi_squares ? -1 : spelling_algebraic_square(s, &at);
    if (s->usi_squares)
        square = spelling_usi_square(s, &at);
    if (square < 0 || !spelling_has(s->played_on, square))
        return -1;
    *text = at;
    return square;
}

/* The file that `K` (toward the last file) or `Q` means in a side's castling rights: the corner's,
 * or in X-FEN that of the outermost rook on that wing. */
static inline int spelling_castling_file(const Spelling *s, const uint64_t *words, int side,
                                         bool kingside)
{
    int corner = kingside ? s->files - 1 : 0;
    const uint64_t *owned = &words[side == (int)words[s->side_word] ? 0 : s->set_words];
    for (int i = 0; s->castling_rook >= 0 && i < s->files; i++) {
        int file = kingside ? corner - i : i, square = side * (s->ranks - 1) * s->files + file;
        if (!spelling_has(owned, square))
            continue;
        if (spelling_has(&words[(ptrdiff_t)(2 + s->castler) * s->set_words], square))
            break;
        if (spelling_has(&words[(ptrdiff_t)(2 + s->castling_rook) * s->set_words], square))
            return file;
    }
    return corner;
}
