/* Finds the objects of a JSON text that are records, without parsing it, so that a text of any size
 * can be streamed. An object is a record if it has a `pgn`, `moves`, `fen` or `initialFen` of its
 * own. Arrays, and the objects that only hold records, are wrappers. Text must be padded as
 * runtime/read/bytes.h asks. */
#ifndef WYL_RUNTIME_READ_JSON_SPLIT_H
#define WYL_RUNTIME_READ_JSON_SPLIT_H

#include "runtime/read/slice.h"

/* It starts zeroed. */
typedef struct {
    size_t depth;     /* of the wrappers that are open */
    bool after_colon; /* what comes next is the value of a wrapper's key */
} JsonSplitter;

/* Does a JSON object or array open here, rather than a PGN comment or tag? `*unsure` is set if that
 * depends on text after `end`. */
bool json_split_starts_at(const char *at, const char *end, bool *unsure);

/* Overwrites the wrappers with spaces, keeping the line ends, and returns how far it got: up to the
 * first item that may go on after the text. With `final`, no more text will come. */
size_t json_split_unwrap(JsonSplitter *splitter, char *text, size_t length, bool final);

/* The end of the item that starts at `at` in unwrapped text: an object, or text that is no JSON. */
const char *json_split_item_end(const char *at, const char *end);

#endif
