/* Each member of any compressed file or archive is read to its end, or gives an error. */
#include "tests/fuzz/fuzz.h"

#include "runtime/read/members.h"

enum { READS_MAX = 256 }; /* a small archive can hold gigabytes */

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    Members *members = members_open(fuzz_file(data, size), &all_decoders, 2);
    InputMember *member = members_next(members);
    assert(member);
    for (int reads = 0; member && reads++ < READS_MAX;) {
        char bytes[BUFSIZ];
        Stream *stream = member->stream;
        ptrdiff_t count = stream ? stream->read(stream, bytes, sizeof bytes, &member->error) : -1;
        assert(count <= (ptrdiff_t)sizeof bytes && (count >= 0 || member->error.text[0]));
        if (count <= 0)
            member = members_next(members);
    }
    members_close(members);
    return 0;
}
