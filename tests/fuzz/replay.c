/* A `main` for a target that is built without libFuzzer: it tries each file that it is given. */
#include "tests/fuzz/fuzz.h"

enum { INPUT_MAX = 1 << 20 };

int main(int count, char **paths)
{
    static uint8_t data[INPUT_MAX];
    for (int i = 1; i < count; i++) {
        FILE *file = fopen(paths[i], "rb");
        assert(file);
        size_t size = fread(data, 1, sizeof data, file);
        fclose(file);
        fprintf(stderr, "%s\n", paths[i]);
        LLVMFuzzerTestOneInput(data, size);
    }
    return count > 1 ? EXIT_SUCCESS : EXIT_FAILURE;
}
