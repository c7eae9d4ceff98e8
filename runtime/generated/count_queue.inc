/* Until a batch is flushed, `used` counts its positions. The SIMD code gives -1 for a position
 * that it cannot count. */
static inline int64_t @function_flush(@game_block *batch)
{
    int64_t total = 0;
#if @WYL_LANES > 2
    int count = (int)batch->used;
    uint64_t counts[64];
    @game_position p;
    if (count == 0)
        return 0;
    @game_block_get(batch, 0, &p);
    for (int i = count; i % @WYL_LANES; i++)
        @game_block_set(batch, (size_t)i, &p);
    for (int i = 0; i < count; i += @WYL_LANES)
        @WYL_STORE(counts + i, p.side ? @function_second(batch, i) : @function_first(batch, i));
    for (int i = 0; i < count; i++) {
        if (~counts[i]) {
            total += (int64_t)counts[i];
            continue;
        }
        @game_block_get(batch, (size_t)i, &p);
        total += @function(&p);
    }
#endif
    batch->used = 0;
    return total;
}

/* With two lanes, counting in SIMD saves less than the queue costs. */
static inline int64_t @function_queue(@game_block *batch, const @game_position *p)
{
    if (@WYL_LANES <= 2)
        return @function(p);
    size_t count = (size_t)batch->used;
    @game_block_set(batch, count, p);
    batch->used = count + 1;
    return count == 63 ? @function_flush(batch) : 0;
}

