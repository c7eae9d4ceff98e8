#ifndef @WYL_HAS_move
#define @WYL_HAS_move
typedef struct {
    uint16_t action, clause, slot[8];
    uint64_t set[6];
} @wyl_move;

typedef struct {
    @wyl_move *moves;
    int capacity, count;
} @wyl_list;
#endif

