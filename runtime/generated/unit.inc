#ifdef __TINYC__
typedef unsigned char uint8_t;
typedef short int16_t;
typedef unsigned short uint16_t;
typedef int int32_t;
typedef unsigned uint32_t;
typedef unsigned long uint64_t;
typedef long int64_t;
typedef unsigned long size_t;
#define bool _Bool
#define true 1
#define false 0
#else
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#endif

/* The PlayedLine of runtime/played_line.h. */
typedef struct {
    int move_count, posed;
    const void *moves, *states;
} @wyl_record;

/* The Gate of runtime/gate.h. */
typedef struct @wyl_gate {
    bool (*admits)(struct @wyl_gate *gate, int kind, const int64_t *features, int count);
} @wyl_gate;

/* Called, if the host has set it, when a move list or a chain of hops passes its limit. It does
 * not return. */
void (*wyl_overflow)(void);
/* Called when a search has spent budget[0]. It refills that from budget[1], or does not return. */
void (*wyl_exhausted)(int64_t *budget);

