/* What the fuzz targets share. Each is a file here that defines LLVMFuzzerTestOneInput, runs in the
 * source tree, and aborts when it finds a bug. */
#ifndef WYL_TESTS_FUZZ_H
#define WYL_TESTS_FUZZ_H

#include "compiler/api/driver.h"
#include "compiler/front/load.h"
#include "runtime/scan/scan.h"
#include "tests/support/host.h"

#include <assert.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <unistd.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

/* A game for each notation, with a concept. */
enum { FUZZ_CHESS, FUZZ_CHECKERS, FUZZ_DEPOTS, FUZZ_GAMES };

/* Each is compiled once, and lasts as long as the process. */
static inline const Rules *fuzz_rules(int game)
{
    static const char *const names[] = {"chess/knight_fork", "checkers/trap",
                                        "tests/games/depots.wyl"};
    static Arena arena;
    static Engine *engines[FUZZ_GAMES];
    if (!engines[game]) {
        const Program *program = load_program(&arena, &names[game], 1, PRINTING(stderr));
        assert(program);
        engines[game] = driver_open_engine(program, SCAN_PARTS | PART_TEST, PRINTING_WITH_LIBTCC);
    }
    assert(engines[game]);
    return engine_rules(engines[game]);
}

/* A stream that discards its output. */
static inline FILE *fuzz_null_stream(void)
{
    static FILE *sink;
    if (!sink)
        sink = fopen("/dev/null", "w");
    return sink;
}

/* The path of a file that holds these bytes until the next call. */
static inline const char *fuzz_file(const uint8_t *data, size_t size)
{
    static Name path;
    static int file;
    if (!path[0]) {
        file = memfd_create("input", 0);
        snprintf(path, sizeof path, "/proc/self/fd/%d", file);
    }
    if (ftruncate(file, 0) != 0 || pwrite(file, data, size, 0) != (ssize_t)size)
        abort();
    return path;
}

#endif
