/* The third layer of reading: from the text of a chunk, in any format, to records. */
#ifndef WYL_RUNTIME_READ_READER_H
#define WYL_RUNTIME_READ_READER_H

#include "runtime/read/chunker.h"

/* A record, a problem, or a record and then the problem that cut it short. */
typedef struct {
    const char *at; /* where it starts in the chunk */
    bool is_game;   /* it counts in the numbering of games, even if it gave no record */
    bool has_record;
    Record record;
    const Pattern *patterns; /* what the text of each of the record's moves says */
    const Problem *problem;  /* NULL if there is none; its place is not set */
    const char *problem_at;  /* in the chunk */
} ReaderItem;

/* The working memory of one thread. */
typedef struct Reader Reader;

Reader *reader_open(const Game *game);
void reader_close(Reader *reader);

void reader_start(Reader *reader, const Rules *rules, const Chunk *chunk);

/* The next item, which lasts until the next call; or NULL at the end of the chunk. */
const ReaderItem *reader_next(Reader *reader);

/* Where the reader stands in a chunk of PGN, and a return to such a place. */
const char *reader_tell(const Reader *reader);
void reader_seek(Reader *reader, const char *at);

#endif
