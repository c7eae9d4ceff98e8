/* Any file, read as lines, games, a table or JSON in each notation, gives only valid positions, and
 * the scanner finds in it what the plain reader does, in each format. */
#include "tests/fuzz/fuzz.h"

#include "runtime/memory.h"
#include "runtime/read/decoders.h"
#include "runtime/scan/formats.h"
#include "tests/support/host.h"

typedef struct {
    const Rules *rules;
    uint64_t positions;
} Count;

static bool count_position(void *context, const RecordPosition *position)
{
    Count *count = context;
    assert(count->rules->invalid(position->state) == 0);
    count->positions++;
    return true;
}

/* Archives have a target of their own, since a small one can hold gigabytes. */
static bool is_plain(const char *path)
{
    FileType type;
    Stream *stream = stream_identify(stream_open(path, &(ErrorText){0}), &type);
    stream->close(stream);
    return type.encoding == ENCODING_PLAIN || type.encoding == ENCODING_UTF16;
}

static void read_and_scan(const Rules *rules, const char *path, const ScanFormat *format)
{
    Count count = {rules, 0};
    PositionVisitor visitor = {.position = count_position, .context = &count};
    bool sound = read_file(rules, path, &all_decoders, &visitor, PRINTING(fuzz_null_stream()));
    ScanResult result = scan_run(&(Scan){.rules = rules_fixed(rules),
                                         .paths = &path,
                                         .path_count = 1,
                                         .decoders = &all_decoders,
                                         .threads = 1,
                                         .format = format,
                                         .out = fuzz_null_stream(),
                                         .host = PRINTING(fuzz_null_stream())});
    assert(result.matches == count.positions && result.failed == !sound);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    static const ScanFormat *const formats[] = {&format_text, &format_json, &format_csv};
    const char *path = fuzz_file(data, size);
    for (int game = 0; game < FUZZ_GAMES && is_plain(path); game++)
        read_and_scan(fuzz_rules(game), path, formats[size % COUNT_OF(formats)]);
    return 0;
}
