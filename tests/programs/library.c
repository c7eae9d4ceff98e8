/* Prints what each function of wyl.h gives, for a library of checkers/trap_in_2 and trap. */
#include <wyl.h>

#include <stdio.h>

static void print_pair(void *out, const char *text, const char *position)
{
    fprintf(out, "  %s %s\n", text, position);
}

static void report(WylGame *game, const char *call, int64_t result)
{
    const char *error = wyl_game_error(game);
    printf("%s: %lld%s%s\n", call, (long long)result, *error ? ", " : "", error);
}

int main(void)
{
    WylGame *game = wyl_game_open();
    for (int i = 0; wyl_game_concept(game, i); i++)
        puts(wyl_game_concept(game, i));
    report(game, "no such concept", wyl_game_test(game, "fork", NULL));
    report(game, "a trap", wyl_game_test(game, "trap", "B:W10:B2"));
    report(game, "a bad position", wyl_game_test(game, "trap", "B:W99:B2"));
    report(game, "with moves", wyl_game_test(game, "trap", "B:W10:B2 moves 2-7 10x3"));
    report(game, "a bad move", wyl_game_test(game, "trap", "startpos moves 11-19"));
    int plies[2];
    report(game, "tag", wyl_game_tag(game, "W:W14:B2", "14-10 2-7", plies));
    printf("  at plies %d and %d\n", plies[0], plies[1]);
    report(game, "a bad puzzle", wyl_game_tag(game, "W:W14:B2", "14-10 2-9", plies));
    report(game, "the start", wyl_game_test(game, "trap", NULL));
    report(game, "moves", wyl_game_moves(game, "B:W18:B1,14", print_pair, stdout));
    report(game, "perft 0", wyl_game_perft(game, NULL, 0));
    report(game, "perft 6", wyl_game_perft(game, NULL, 6));
    report(game, "perft -1", wyl_game_perft(game, NULL, -1));
    report(game, "scan", wyl_game_scan(game, "trap", "good.pdn", 2, print_pair, stdout));
    report(game, "the other", wyl_game_scan(game, "trap_in_2", "good.pdn", 2, print_pair, stdout));
    report(game, "count", wyl_game_scan(game, "trap", "good.pdn", 0, NULL, NULL));
    report(game, "too many threads", wyl_game_scan(game, "trap", "good.pdn", 999, NULL, NULL));
    report(game, "a bad game", wyl_game_scan(game, "trap", "bad.pdn", 0, NULL, NULL));
    report(game, "no file", wyl_game_scan(game, "trap", "gone.pdn", 0, NULL, NULL));
    wyl_game_close(game);
    return 0;
}
