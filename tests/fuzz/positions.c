/* The parser of a generated header reads any text just as wyl does, in each notation, and what wyl
 * reads it writes back without loss. */
#include "tests/fuzz/fuzz.h"

#include "runtime/notation/position.h"
#include "runtime/state.h"

#include "depots.h"
#include "knight_fork.h"
#include "trap.h"

#include <string.h>

static void check_round_trip(const Rules *rules, const Word *state, int move_number)
{
    PositionText text;
    State again;
    position_format(rules->game, state, move_number, text);
    bool readable = position_read(rules, text, again, NULL, &(ErrorText){0});
    assert(readable && state_equal(rules->game, state, again));
}

/* `parsed` is the header's position, or NULL if it rejected the text. */
static void compare(int game, const char *text, const void *parsed, bool verdict)
{
    const Rules *rules = fuzz_rules(game);
    State state;
    ErrorText error = {0};
    int move_number;
    bool valid = position_read(rules, text, state, &move_number, &error);
    assert(valid == (parsed != NULL) && (valid || error.text[0]));
    if (!valid)
        return;
    assert(memcmp(parsed, state, state_size(rules->game)) == 0);
    assert(verdict == rules->recognizers[0].test(state));
    check_round_trip(rules, state, move_number);
}

#define COMPARE(index, game, concept, text)                                                        \
    do {                                                                                           \
        wyl_##game##_position position;                                                            \
        bool valid = wyl_##game##_parse(&position, text);                                          \
        compare(index, text, valid ? &position : NULL, valid &&wyl_##game##_##concept(&position)); \
    } while (0)

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    char *text = strndup((const char *)data, size);
    COMPARE(FUZZ_CHESS, chess, knight_fork, text);
    COMPARE(FUZZ_CHECKERS, checkers, trap, text);
    COMPARE(FUZZ_DEPOTS, depots, cornered, text);
    free(text);
    return 0;
}
