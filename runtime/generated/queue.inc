static inline bool @i_flush(@gblock *batch)
{
    @gposition first;
    uint64_t used = batch->used;
    if (!used)
        return false;
    @gblock_get(batch, 0, &first);
    for (size_t i = (size_t)@MPOPCOUNT(used); i % @MLANES; i++)
        @gblock_set(batch, i, &first);
    batch->used = used;
    bool found = @i_block(batch) != 0;
    batch->used = 0;
    return found;
}

static inline bool @i_queue(@gblock *batch, const @gposition *p)
{
    if (@MLANES == 1)
        return @i(p);
    @gblock_set(batch, (size_t)@MPOPCOUNT(batch->used), p);
    return !~batch->used && @i_flush(batch);
}

