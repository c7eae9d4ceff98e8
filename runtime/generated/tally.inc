/* Until a batch is flushed, `used` counts its positions. A lane gives -1 for one that it cannot count. */
static inline int64_t @i_flush(@gblock *batch)
{
    int64_t total = 0;
#if @MLANES > 1
    int count = (int)batch->used;
    uint64_t counts[64];
    @gposition p;
    if (count == 0)
        return 0;
    @gblock_get(batch, 0, &p);
    for (int i = count; i % @MLANES; i++)
        @gblock_set(batch, (size_t)i, &p);
    for (int i = 0; i < count; i += @MLANES)
        @MSTORE(counts + i, p.side ? @i_second(batch, i) : @i_first(batch, i));
    for (int i = 0; i < count; i++) {
        if (~counts[i]) {
            total += (int64_t)counts[i];
            continue;
        }
        @gblock_get(batch, (size_t)i, &p);
        total += @i(&p);
    }
#endif
    batch->used = 0;
    return total;
}

static inline int64_t @i_queue(@gblock *batch, const @gposition *p)
{
    if (@MLANES == 1)
        return @i(p);
    size_t count = (size_t)batch->used;
    @gblock_set(batch, count, p);
    batch->used = count + 1;
    return count == 63 ? @i_flush(batch) : 0;
}

