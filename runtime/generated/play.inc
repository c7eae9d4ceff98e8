
/* The Pattern of runtime/rules.h, and the lowest `first` that marks an incomplete one. */
typedef struct {
    uint16_t first, second, mask, key;
} @wyl_pattern;
#define @WYL_INCOMPLETE 361

int wyl_play(const @game_position *p, const @wyl_pattern *patterns, int count, @game_position *next)
{
    const @wyl_pattern *move = patterns, *end = patterns + count;
    while (move < end && move->first < @WYL_INCOMPLETE &&
           @private_play(p, move->first, move->second, move->mask, move->key, next) == 1) {
        p = next++;
        move++;
    }
    return (int)(move - patterns);
}

int wyl_lanes(void)
{
    return @WYL_PLAY_LANES;
}

uint64_t wyl_play_block(const @game_block *block, const @wyl_pattern *patterns, @game_block *next)
{
    uint64_t made = 0;
#if @WYL_PLAY_LANES > 1
    if (block->used && block->side[@WYL_LOWEST(block->used)])
        for (int i = 0; i < 64 && block->used >> i; i += @WYL_LANES)
            made |= @private_play_second(block, @WYL_LOAD(patterns + i), next, i) << i;
    else
        for (int i = 0; i < 64 && block->used >> i; i += @WYL_LANES)
            made |= @private_play_first(block, @WYL_LOAD(patterns + i), next, i) << i;
#endif
    return made & block->used;
}

