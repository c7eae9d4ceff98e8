/* The tokens of a position: numbers, words and squares. Text ends at a NUL or a line end, and
 * nothing past that is read. */
typedef enum {
    SPELLING_OK,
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

/* A square's name, which is stepped past; or -1. */
static inline int spelling_square(const Spelling *s, const char **text)
{
    if (s->numbered) {
        int number = spelling_ordinal(text, s->square_count);
        return number ? s->squares[number - 1] : -1;
    }
    int file = **text - 'a';
    if (file < 0 || file >= s->files)
        return -1;
    const char *at = *text + 1;
    int square = (spelling_ordinal(&at, s->ranks) - 1) * s->files + file;
    if (square < 0 || !spelling_has(s->played_on, square))
        return -1;
    *text = at;
    return square;
}
