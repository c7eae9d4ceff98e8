/* Until a batch is flushed, `used` counts its positions. */
static inline bool @i_flush(@gblock *batch@B)
{
    size_t count = (size_t)batch->used;
    if (count == 0)
        return false;
    @gposition first;
    @gblock_get(batch, 0, &first);
    for (size_t i = count; i % @MLANES; i++)
        @gblock_set(batch, i, &first);
    batch->used = ~(uint64_t)0 >> (64 - count);
    bool found = @i_block(batch@b) != 0;
    batch->used = 0;
    return found;
}

static inline bool @i_queue(@gblock *batch, const @gposition *p@B)
{
    if (@MLANES == 1)
        return @i(p@b);
    size_t count = (size_t)batch->used;
    @gblock_set(batch, count, p);
    batch->used = count + 1;
    return count == 63 && @i_flush(batch@b);
}

