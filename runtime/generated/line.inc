/* The moves of a game or a puzzle as they were played. The caller owns both arrays. */
typedef struct {
    @game_position *positions; /* before each move, and after the last */
    @wyl_move *moves;
    int move_count, capacity;
    int posed; /* the index of the position that `holds posed` means; at first 0 */
} @game_line;

/* Starts a line with no moves. It has room for `capacity` moves, and one position more. */
static inline void @game_line_start(@game_line *line, const @game_position *start,
                                    @game_position *positions, @wyl_move *moves, int capacity)
{
    line->positions = positions;
    line->moves = moves;
    line->move_count = line->posed = 0;
    line->capacity = capacity;
    positions[0] = *start;
}

/* Returns the number of legal moves after the line's last, and stores up to `capacity` of them. */
static inline int @game_line_moves(const @game_line *line, @wyl_move *moves, int capacity)
{
    @wyl_list list = {moves, capacity, 0};
    @private_moves(&line->positions[line->move_count], &list);
    return list.count;
}

/* Appends one of those moves. False if the line is full. */
static inline bool @game_line_play(@game_line *line, const @wyl_move *move)
{
    int i = line->move_count;
    if (i >= line->capacity)
        return false;
    line->moves[i] = *move;
    @private_apply(&line->positions[i], move, &line->positions[i + 1]);
    line->move_count++;
    return true;
}

/* Appends the move that leads to the pieces and the side to move of `p`. False if no legal move
 * does, or the line is full. */
static inline bool @game_line_add(@game_line *line, const @game_position *p)
{
    const @game_position *last = &line->positions[line->move_count];
    @wyl_move move = {0, 0, {0}, {0}};
    @wyl_list list = {&move, 1, 0};
    if (p->@side == last->@side)
        return false;
    @private_moves_to(last, &list, @pieces);
    return list.count > 0 && @game_line_play(line, &move);
}
