/* However a scan with a UCI engine ends, libwyl leaves no process and no descriptor behind. */
#include "compiler/api/libwyl.h"
#include "tests/support/scratch.h"
#include "tests/support/unit.h"

#include <errno.h>
#include <string.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

#define MISSED_MATE "[White \"Ann\"] [FEN \"7k/8/6K1/8/8/8/8/R7 w - - 0 1\"] 1. Rb1 *\n\n"

/* For the mate it says that White wins, and after any other move that Black does. */
#define ENGINE(ON_GO)                                                                              \
    "#!/bin/sh\nwhile read -r word rest; do case $word in\n"                                       \
    "uci) echo uciok;; isready) echo readyok;; position) fen=$rest;; go) " ON_GO ";; esac; done\n"
#define ANSWER                                                                                     \
    "case $fen in *' w '*) echo info score mate 1 pv a1a8; echo bestmove a1a8;;"                   \
    "*) echo info score cp 500 pv h8g8; echo bestmove h8g8;; esac"

static int first_free_descriptor(void)
{
    int descriptor = dup(STDERR_FILENO);
    close(descriptor);
    return descriptor;
}

static bool has_searched(void *user)
{
    (void)user;
    return access("searched", F_OK) == 0;
}

static WylStatus scan_with(const char *engine, WylScanOptions options, uint64_t *count)
{
    const char *name = "chess/mate_in_1", *paths[] = {"a.pgn", "a.pgn", "a.pgn"};
    scratch_write("a.pgn", MISSED_MATE MISSED_MATE);
    scratch_write("engine", engine);
    chmod("engine", S_IRWXU);
    WylContext *context = wyl_open(&(WylOptions){.cancelled = has_searched, .compiler = "tcc"});
    int descriptor = first_free_descriptor();
    options.engine = "./engine";
    WylStatus status = wyl_scan(wyl_load(context, &name, 1), paths, 3, &options, count);
    assert_int_equal(waitpid(-1, NULL, WNOHANG), -1);
    assert_int_equal(errno, ECHILD);
    assert_int_equal(first_free_descriptor(), descriptor);
    wyl_close(context);
    return status;
}

static bool keep_if_missed_mate(void *user, const WylMatch *match)
{
    const WylProof *proof = match->proofs;
    *(bool *)user = strcmp(match->player, "Ann") == 0 && proof->outcome == WYL_MISSED &&
                    proof->solution_length == 1 && strcmp(proof->solution[0], "Ra8#") == 0;
    return false;
}

static void callback_stops_it(void **state)
{
    (void)state;
    bool kept = false;
    uint64_t count;
    WylScanOptions options = {.visit = keep_if_missed_mate, .user = &kept, .threads = 3};
    assert_int_equal(scan_with(ENGINE(ANSWER), options, &count), WYL_OK);
    assert_true(kept);
    assert_int_equal(count, 1);
}

static void it_counts_for_a_player(void **state)
{
    (void)state;
    WylPlayerCounts counts = {0};
    WylScanOptions options = {.count_only = true, .player_counts = &counts, .player = "ann"};
    assert_int_equal(scan_with(ENGINE(ANSWER), options, NULL), WYL_OK);
    assert_memory_equal(&counts, &((WylPlayerCounts){.missed = 6}), sizeof counts);
}

static void engines_die(void **state)
{
    (void)state;
    assert_int_equal(scan_with(ENGINE("exit"), (WylScanOptions){.threads = 3}, NULL), WYL_ERROR);
}

/* With no cancelling, this would outlast the test's own time limit. */
static void it_is_cancelled_in_a_search(void **state)
{
    (void)state;
    WylScanOptions options = {.threads = 1, .engine_timeout = 3600};
    assert_int_equal(scan_with(ENGINE(": >searched"), options, NULL), WYL_ERROR);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        SCRATCH_TEST(callback_stops_it), SCRATCH_TEST(it_counts_for_a_player),
        SCRATCH_TEST(engines_die), SCRATCH_TEST(it_is_cancelled_in_a_search)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
