/* Any compressed file is unpacked to its end, or refused with a cause. */
#include "tests/fuzz/fuzz.h"

#include "runtime/read/stream.h"
#include "runtime/read/unpack.h"

enum { READS_MAX = 256 }; /* a small archive can hold gigabytes */

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    Cause cause = {0};
    Stream *stream = stream_open(fuzz_file(data, size), unpack_stream, &cause);
    assert(stream || cause.text[0]);
    if (!stream)
        return 0;
    char bytes[BUFSIZ];
    ptrdiff_t count = 1;
    for (int i = 0; i < READS_MAX && count > 0; i++)
        count = stream->read(stream, bytes, sizeof bytes, &cause);
    assert(count <= (ptrdiff_t)sizeof bytes && (count >= 0 || cause.text[0]));
    stream->close(stream);
    return 0;
}
