
/* The Pattern of runtime/rules.h, and the least `first` of one that is not complete. */
typedef struct {
    uint16_t first, second, mask, key;
} @ppattern;
#define @MINCOMPLETE 361

int wyl_play(const @gposition *p, const @ppattern *patterns, int count, @gposition *next)
{
    const @ppattern *move = patterns, *end = patterns + count;
    while (move < end && move->first < @MINCOMPLETE &&
           @iplay(p, move->first, move->second, move->mask, move->key, next) == 1) {
        p = next++;
        move++;
    }
    return (int)(move - patterns);
}

int wyl_lanes(void)
{
    return @MPLAYS;
}

uint64_t wyl_play_block(const @gblock *block, const @ppattern *patterns, @gblock *next)
{
    uint64_t made = 0;
#if @MPLAYS > 1
    if (block->used && block->side[@MLOWEST(block->used)])
        for (int i = 0; i < 64 && block->used >> i; i += @MLANES)
            made |= @iplay_second(block, @MLOAD(patterns + i), next, i) << i;
    else
        for (int i = 0; i < 64 && block->used >> i; i += @MLANES)
            made |= @iplay_first(block, @MLOAD(patterns + i), next, i) << i;
#endif
    return made & block->used;
}

