/* The named values of a table row or a JSON object, and what they mean. The two share their names,
 * so that `white_id` or `createdAt` gives the same tag in either. */
#ifndef WYL_RUNTIME_READ_FIELDS_H
#define WYL_RUNTIME_READ_FIELDS_H

#include "runtime/read/slice.h"

typedef enum {
    FIELD_PGN,
    FIELD_MOVES,
    FIELD_FEN,
    FIELD_INITIAL_FEN,
    FIELD_FIRST_TAG, /* earlier fields make up the game, and the rest are its tags */
    FIELD_PUZZLE_ID = FIELD_FIRST_TAG,
    FIELD_THEMES,
    FIELD_RATING,
    FIELD_SITE,
    FIELD_EVENT,
    FIELD_DATE,
    FIELD_WHITE,
    FIELD_BLACK,
    FIELD_WHITE_ELO,
    FIELD_BLACK_ELO,
    FIELD_RESULT,
    FIELD_VARIANT,
    FIELD_TIMESTAMP,
    FIELD_WINNER,
    FIELD_STATUS,
    FIELD_OTHER
} Field;

typedef struct {
    char *bytes;
    size_t length, capacity;
} FieldBuffer;

/* It starts zeroed, and is used for one record after another. */
typedef struct {
    FieldBuffer parts[FIELD_FIRST_TAG]; /* each is padded (see runtime/read/bytes.h) */
    FieldBuffer tags;                   /* as Record.fields has them */
    size_t tag_offsets[FIELD_OTHER];    /* of each value in `tags`; 0 where there is none */
    unsigned mentioned;                 /* a bit for each field, even one that is empty */
} Fields;

/* The field that a name stands for. Only its letters and digits count, in any case. */
Field fields_lookup(Slice name);

/* The tag that a column or key of this name becomes: `WhiteElo` for `white_rating`. */
const char *fields_tag_name(const char *name);

void fields_clear(Fields *fields);
void fields_free(Fields *fields);

/* Adds a value that holds no NUL. An empty one is left out. A field that PGN has a tag for gets
 * that tag's name in place of `name`, the first time. */
void fields_add(Fields *fields, Field field, Slice name, Slice value);

/* Adds Date and Result, where they are missing and other fields tell them. */
void fields_derive_tags(Fields *fields);

/* Empty where there is none. A NUL follows a tag's value. */
Slice fields_value(const Fields *fields, Field field);

/* json_split.c: finds the objects of a JSON text that are records, without parsing it, so that a
 * text of any size can be streamed. An object is a record if it has a `pgn`, `moves`, `fen` or
 * `initialFen` of its own. Arrays, and the objects that only hold records, are wrappers. Text must
 * be padded as runtime/read/bytes.h asks. */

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
