/* Until a batch is flushed, `used` counts its positions. */
static inline bool @function_flush(@game_block *batch@budget_parameter)
{
    size_t count = (size_t)batch->used;
    if (count == 0)
        return false;
    @game_position first;
    @game_block_get(batch, 0, &first);
    for (size_t i = count; i % @WYL_LANES; i++)
        @game_block_set(batch, i, &first);
    batch->used = ~(uint64_t)0 >> (64 - count);
    bool found = @function_block(batch@budget_argument) != 0;
    batch->used = 0;
    return found;
}

static inline bool @function_queue(@game_block *batch, const @game_position *p@budget_parameter)
{
    if (@WYL_LANES == 1)
        return @function(p@budget_argument);
    size_t count = (size_t)batch->used;
    @game_block_set(batch, count, p);
    batch->used = count + 1;
    return count == 63 && @function_flush(batch@budget_argument);
}

