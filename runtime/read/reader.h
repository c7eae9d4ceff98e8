/* Parses the text of a chunk, in any format, into records. */
#ifndef WYL_RUNTIME_READ_READER_H
#define WYL_RUNTIME_READ_READER_H

#include "runtime/read/chunker.h"

/* A record, a problem, or a record and then the problem that cut it short. */
typedef struct {
    const char *at; /* where it starts in the chunk */
    bool is_game;   /* it counts in the numbering of games, even if it gave no record */
    bool has_record;
    Record record;
    const Pattern *patterns; /* one for each of the record's moves */
    const Problem *problem;  /* NULL if there is none; its place is not set */
    const char *problem_at;  /* in the chunk */
} ReaderItem;

/* The working memory of one thread. */
typedef struct RecordReader RecordReader;

RecordReader *reader_open(const Game *game);
void reader_close(RecordReader *reader);

void reader_start(RecordReader *reader, const Rules *rules, const Chunk *chunk);

/* The next item, which lasts until the next call; or NULL at the end of the chunk. */
const ReaderItem *reader_next(RecordReader *reader);

/* Like ftell and fseek. They do not work in a table or in JSON, where an item may hold several
 * games. */
bool reader_can_seek(const RecordReader *reader);
const char *reader_tell(const RecordReader *reader);
void reader_seek(RecordReader *reader, const char *at);

#endif
