/* Reads the text of a position into the words of a state. Only syntax is checked. */

/* The first bitboard and hand are side 0's, until spelling_face makes them the side to move's. */
static inline void spelling_put(SpellingReader *r, int square, int side, int kind)
{
    const Spelling *s = r->spelling;
    spelling_add(&r->words[(ptrdiff_t)side * s->set_words], square);
    if (s->kinds > 1)
        spelling_add(&r->words[(ptrdiff_t)(2 + kind) * s->set_words], square);
}

static inline void spelling_swap(uint64_t *a, uint64_t *b)
{
    uint64_t kept = *a;
    *a = *b;
    *b = kept;
}

static inline void spelling_face(SpellingReader *r, int side)
{
    const Spelling *s = r->spelling;
    r->words[s->side_word] = (uint64_t)side;
    for (int i = 0; side && i < s->set_words; i++)
        spelling_swap(&r->words[i], &r->words[s->set_words + i]);
    if (s->has_hands && side)
        for (int kind = 0; kind < s->kinds; kind++)
            if (s->hands[kind])
                spelling_swap(&r->words[s->hands[kind]], &r->words[s->hands[kind] + 1]);
}

static inline bool spelling_side(SpellingReader *r, int *side)
{
    const Spelling *s = r->spelling;
    for (*side = 0; *side < 2; ++*side)
        if (spelling_take(r, s->sides[*side]) ||
            (s->other_sides[*side] && spelling_take(r, s->other_sides[*side])))
            return true;
    for (*side = 0; *side < 2; ++*side)
        if (spelling_lower(*r->at) == spelling_lower(s->sides[*side]))
            return spelling_take(r, *r->at);
    return spelling_fail(r, SPELLING_NO_SIDE, 0);
}

/* Why a rank stops at `at`, where it has `excess` squares more than it should. */
static inline SpellingError spelling_rank_error(const Spelling *s, const char *at, int excess)
{
    if (excess <= 0 && spelling_piece(s, &at) < 0)
        return SPELLING_NO_PIECE;
    return excess < 0 ? SPELLING_NOT_PLAYED_ON : SPELLING_LONG_RANK;
}

/* Pieces are tried first, since most characters are pieces. Errors are told apart after the loop.
 */
static inline bool spelling_rank(SpellingReader *r, int rank)
{
    const Spelling *s = r->spelling;
    const char *at = r->at;
    int square = rank * s->files, end = square + s->files;
    for (;;) {
        const char *after = at;
        int piece = spelling_piece(s, &after);
        if (piece >= 0 && square < end && spelling_has(s->played_on, square)) {
            at = after;
            if (s->promoted >= 0 && *at == '~') {
                spelling_add(&r->words[s->promoted], square);
                at++;
            }
            spelling_put(r, square++, piece & 1, piece >> 1);
        } else if (spelling_is_digit(*at) && square <= end) {
            int run = *at++ - '0';
            square += s->files > 9 && run == 1 && spelling_is_digit(*at) ? 10 + (*at++ - '0') : run;
        } else {
            break;
        }
    }
    r->at = at;
    if (square <= end &&
        (*at == '/' || (*at == '[' && s->has_hands && !s->sfen) || spelling_ends_field(at)))
        return square == end || spelling_fail(r, SPELLING_SHORT_RANK, rank + 1);
    return spelling_fail(r, spelling_rank_error(s, at, square - end),
                         square < end ? square : rank + 1);
}

/* `-`, or the pieces in hand, each perhaps after a count: `RB2Pp`. */
static inline bool spelling_hands(SpellingReader *r)
{
    const Spelling *s = r->spelling;
    for (bool none = spelling_take(r, '-');
         !none && *r->at != ']' && !spelling_ends_field(r->at);) {
        const char *at = r->at;
        int count = spelling_ordinal(&at, 1000000), piece = spelling_piece(s, &at);
        if (piece < 0 || !s->hands[piece >> 1])
            return spelling_fail(r, SPELLING_BAD_HAND, 0);
        r->words[s->hands[piece >> 1] + (piece & 1)] += (uint64_t)(count ? count : 1);
        r->at = at;
    }
    return true;
}

/* FEN has the hands in brackets, or as one more rank. */
static inline bool spelling_fen_hands(SpellingReader *r)
{
    if (!spelling_take(r, '['))
        return r->at[-1] != '/' || spelling_hands(r);
    return spelling_hands(r) && (spelling_take(r, ']') || spelling_fail(r, SPELLING_UNEXPECTED, 0));
}

static inline bool spelling_ranks(SpellingReader *r)
{
    const Spelling *s = r->spelling;
    for (int rank = s->ranks - 1; rank >= 0; rank--) {
        if (!spelling_rank(r, rank))
            return false;
        if (!spelling_take(r, '/') && rank > 0)
            return spelling_fail(r, SPELLING_RANK_COUNT, 0);
    }
    if (s->has_hands && !s->sfen && !spelling_fen_hands(r))
        return false;
    return spelling_next_field(r, SPELLING_RANK_COUNT);
}

/* KQkq name wings, and other letters name files. A game with no such flag drops them. */
static inline bool spelling_castling(SpellingReader *r)
{
    const Spelling *s = r->spelling;
    for (bool none = spelling_take(r, '-'); !none && spelling_is_letter(*r->at); r->at++) {
        char letter = spelling_lower(*r->at);
        bool by_wing = letter == 'k' || letter == 'q';
        int side = letter == *r->at;
        int file = !by_wing ? letter - 'a' : letter == 'k' ? s->files - 1 : 0;
        if (s->castling_rook >= 0 && by_wing)
            file = spelling_castling_file(s, r->words, side, letter == 'k');
        if (file >= s->files)
            break;
        r->castles_by_file = r->castles_by_file || !by_wing;
        if (s->castling >= 0)
            spelling_add(&r->words[s->castling], side * (s->ranks - 1) * s->files + file);
    }
    return spelling_next_field(r, SPELLING_BAD_CASTLING);
}

/* `-`, or squares with commas between them. They are dropped if `word` is -1. */
static inline bool spelling_squares(SpellingReader *r, int word)
{
    for (bool more = !spelling_take(r, '-'); more; more = spelling_take(r, ',')) {
        int square = spelling_square(r->spelling, &r->at);
        if (square < 0)
            return spelling_fail(r, SPELLING_NO_SQUARE, 0);
        if (word >= 0)
            spelling_add(&r->words[word], square);
    }
    return spelling_next_field(r, SPELLING_NO_SQUARE);
}

static inline bool spelling_counter(SpellingReader *r, int word)
{
    int64_t value;
    if (!spelling_number(r, &value))
        return false;
    if (word >= 0)
        r->words[word] = (uint64_t)value;
    return true;
}

static inline bool spelling_move_number(SpellingReader *r)
{
    const char *start = r->at;
    int64_t value;
    if (!spelling_number(r, &value) || value < 0 || value > 999999999) {
        r->at = start;
        return spelling_fail(r, SPELLING_BAD_NUMBER, 0);
    }
    r->move_number = value ? (int)value : 1;
    return true;
}

/* Is there a field here that is written `name=value`? */
static inline bool spelling_at_extra(const SpellingReader *r)
{
    const char *at = r->at;
    while (spelling_is_letter(*at) || spelling_is_digit(*at) || *at == '_')
        at++;
    return *at == '=';
}

static inline bool spelling_at_own_field(const SpellingReader *r)
{
    return !spelling_is_done(r->at) && !spelling_at_number(r) && !spelling_at_extra(r);
}

/* The checks that each side has yet to give, as `3+3`; or has given, as `+0+0`. Each is optional.
 */
static inline bool spelling_checks(SpellingReader *r, bool remaining)
{
    const Spelling *s = r->spelling;
    const char *start = r->at, *plus = start;
    while (remaining && spelling_is_digit(*plus))
        plus++;
    if (*plus != '+' || (remaining && plus == start))
        return true;
    for (int side = 0; side < 2; side++) {
        int64_t count;
        bool marked = (remaining && side == 0) || spelling_take(r, '+');
        if (!marked || !spelling_number(r, &count) || count < 0 || count > s->check_limit) {
            r->at = start;
            return spelling_fail(r, SPELLING_BAD_NUMBER, 0);
        }
        r->words[s->checks + (side != (int)r->words[s->side_word])] =
            (uint64_t)(remaining ? s->check_limit - count : count);
    }
    return spelling_next_field(r, SPELLING_BAD_NUMBER);
}

static inline bool spelling_move_number_field(SpellingReader *r)
{
    return !spelling_at_number(r) ||
           (spelling_move_number(r) && spelling_next_field(r, SPELLING_BAD_NUMBER));
}

/* The fields after the side to move. Those at the end may be left out. */
static inline bool spelling_fields(SpellingReader *r)
{
    const Spelling *s = r->spelling;
    if (spelling_at_own_field(r) && !spelling_castling(r))
        return false;
    if (spelling_at_own_field(r) && !spelling_squares(r, s->en_passant))
        return false;
    if (s->checks >= 0 && !spelling_checks(r, true))
        return false;
    if (spelling_at_number(r) &&
        !(spelling_counter(r, s->halfmove) && spelling_next_field(r, SPELLING_BAD_NUMBER)))
        return false;
    if (!spelling_move_number_field(r))
        return false;
    if (s->checks >= 0)
        return spelling_checks(r, false);
    return true;
}

static inline bool spelling_extra_value(SpellingReader *r, const SpellingExtra *extra)
{
    if (extra->kind == SPELLING_FLAG)
        return spelling_squares(r, extra->word);
    if (!spelling_counter(r, extra->word))
        return false;
    if (extra->kind == SPELLING_COUNTER_PAIR) {
        if (!spelling_take(r, ',') || !spelling_counter(r, extra->word + 1))
            return spelling_fail(r, SPELLING_BAD_NUMBER, 0);
        if (r->words[r->spelling->side_word])
            spelling_swap(&r->words[extra->word], &r->words[extra->word + 1]);
    }
    return spelling_next_field(r, SPELLING_BAD_NUMBER);
}

/* Stops at a name that the game does not have. */
static inline bool spelling_known_extras(SpellingReader *r)
{
    const Spelling *s = r->spelling;
    for (;;) {
        int i = 0;
        while (i < s->extra_count && !spelling_take_word(r, s->extras[i].name, '='))
            i++;
        if (i == s->extra_count)
            return true;
        if (!spelling_extra_value(r, &s->extras[i]))
            return false;
    }
}

static inline bool spelling_extras(SpellingReader *r)
{
    if (r->spelling->extra_count > 0 && !spelling_known_extras(r))
        return false;
    return !spelling_at_extra(r) || spelling_fail(r, SPELLING_NO_EXTRA, 0);
}

/* EPD's operations. Only `hmvc` and `fmvn` are used. Data sets for engine tuning have labels here
 * instead, after `[` or `|`. */
static inline bool spelling_operations(SpellingReader *r)
{
    if (*r->at == '[' || *r->at == '|')
        return true;
    if (!spelling_is_done(r->at) &&
        !(spelling_is_letter(*r->at) && !spelling_ends_field(r->at + 1)))
        return spelling_fail(r, SPELLING_UNEXPECTED, 0);
    while (!spelling_is_end(*r->at) && *r->at != '#') {
        if (spelling_take_word(r, "hmvc", ' ') && !spelling_counter(r, r->spelling->halfmove))
            return false;
        if (spelling_take_word(r, "fmvn", ' ') && !spelling_move_number(r))
            return false;
        for (bool quoted = false; !spelling_is_end(*r->at) && (quoted || *r->at != ';'); r->at++)
            quoted = quoted != (*r->at == '"');
        spelling_take(r, ';');
        spelling_skip_space(r);
    }
    return true;
}

static inline bool spelling_fen(SpellingReader *r)
{
    int side;
    if (!spelling_ranks(r) || !spelling_side(r, &side) || !spelling_next_field(r, SPELLING_NO_SIDE))
        return false;
    spelling_face(r, side);
    return spelling_fields(r) && spelling_extras(r) && spelling_operations(r);
}

/* The hands and the move number may be left out, and the word `sfen` may come first. */
static inline bool spelling_sfen(SpellingReader *r)
{
    int side;
    if (spelling_take_word(r, "sfen", ' '))
        spelling_skip_space(r);
    if (!spelling_ranks(r) || !spelling_side(r, &side) || !spelling_next_field(r, SPELLING_NO_SIDE))
        return false;
    if (!spelling_at_extra(r) && !(spelling_hands(r) && spelling_next_field(r, SPELLING_BAD_HAND)))
        return false;
    spelling_face(r, side);
    return spelling_move_number_field(r) && spelling_extras(r) && spelling_operations(r);
}

static inline bool spelling_put_once(SpellingReader *r, int square, int side, int kind)
{
    if (spelling_has(r->words, square) || spelling_has(&r->words[r->spelling->set_words], square))
        return spelling_fail(r, SPELLING_TWICE, square);
    spelling_put(r, square, side, kind);
    return true;
}

/* One item of a PDN list: `5`, `K5` or `1-12`; where squares are algebraic, also `c3` or `Kc3`. */
static inline bool spelling_item(SpellingReader *r, int side)
{
    const Spelling *s = r->spelling;
    int piece = spelling_is_digit(*r->at) ? s->letters[0] - 1 : spelling_piece(s, &r->at);
    if (piece < 0 && !s->numbered)
        piece = s->letters[0] - 1;
    if (piece < 0)
        return spelling_fail(r, SPELLING_NO_PIECE, 0);
    if (!s->numbered && !spelling_is_digit(*r->at)) {
        int square = spelling_square(s, &r->at);
        return square < 0 ? spelling_fail(r, SPELLING_NO_SQUARE, 0)
                          : spelling_put_once(r, square, side, piece >> 1);
    }
    int first = spelling_ordinal(&r->at, s->square_count);
    int last = first && spelling_take(r, '-') ? spelling_ordinal(&r->at, s->square_count) : first;
    if (last == 0 || last < first)
        return spelling_fail(r, last ? SPELLING_UNEXPECTED : SPELLING_NO_SQUARE, 0);
    for (int number = first; number <= last; number++)
        if (!spelling_put_once(r, s->squares[number - 1], side, piece >> 1))
            return false;
    return true;
}

static inline bool spelling_take_mark(SpellingReader *r, char mark)
{
    spelling_skip_space(r);
    bool taken = spelling_take(r, mark);
    spelling_skip_space(r);
    return taken;
}

/* A side's letter and its pieces, or one of the clocks that some programs add: `H0`, `F1`. */
static inline bool spelling_list(SpellingReader *r)
{
    int side;
    if (!spelling_side(r, &side)) {
        if (spelling_take(r, 'F'))
            return spelling_move_number(r);
        return spelling_take(r, 'H') && spelling_counter(r, -1);
    }
    spelling_skip_space(r);
    do
        if (!spelling_is_done(r->at) && !spelling_at_extra(r) && *r->at != ':' && *r->at != '.' &&
            !spelling_item(r, side))
            return false;
    while (spelling_take_mark(r, ','));
    return true;
}

static inline bool spelling_pdn(SpellingReader *r)
{
    int side, lists = 0;
    if (!spelling_side(r, &side))
        return false;
    for (; spelling_take_mark(r, ':'); lists++)
        if (!spelling_list(r))
            return false;
    if (lists == 0)
        return spelling_fail(r, SPELLING_UNEXPECTED, 0);
    spelling_take_mark(r, '.');
    spelling_face(r, side);
    return spelling_extras(r) &&
           (spelling_is_done(r->at) || spelling_fail(r, SPELLING_UNEXPECTED, 0));
}

static inline bool spelling_read(SpellingReader *r, const Spelling *s, const char *text,
                                 uint64_t *words)
{
    r->spelling = s;
    r->at = text;
    r->words = words;
    r->move_number = 1;
    r->castles_by_file = false;
    for (int i = 0; i < s->state_words; i++)
        words[i] = 0;
    if (text[0] == '\357' && text[1] == '\273' && text[2] == '\277')
        r->at += 3; /* a byte order mark */
    spelling_skip_space(r);
    if (s->pdn)
        return spelling_pdn(r);
    if (s->sfen)
        return spelling_sfen(r);
    return spelling_fen(r);
}

/* Were castling rights that name a file dropped as impossible? They suggest Chess960. */
static inline bool spelling_lost_rights(const SpellingReader *r, const void *written,
                                        const void *settled)
{
    const Spelling *s = r->spelling;
    if (!r->castles_by_file || s->castling < 0 || s->castling_rook >= 0)
        return false;
    for (int i = 8 * s->castling; i < 8 * (s->castling + s->set_words); i++)
        if (((const unsigned char *)written)[i] != ((const unsigned char *)settled)[i])
            return true;
    return false;
}
