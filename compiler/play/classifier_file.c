/* Format 1, which every later release must read. Numbers are little-endian.
 *
 *     FileHeader
 *     for each concept with a model:  ModelHeader, and then the learner's own record
 *     for each cached proof:          a word (2 * concept index + answer), and then the state
 *     a checksum of all but the learners' records, which have their own */
#include "compiler/play/classifier.h"

#include "compiler/learn/concept_file.h"
#include "compiler/support/embedded.h"
#include "runtime/memory.h"
#include "runtime/notation/notation.h"

#include <assert.h>
#include <string.h>
#include <xxhash.h>

#define MAGIC "wyl-play\n"

enum { VERSION = 1 };

/* The hashes of the built-in games' files in release 0.1.0. Since then their comments and notations
 * have changed, but not their play, so proofs that were saved then still hold. A game whose play
 * changes must lose its entry. */
static const uint64_t RELEASED_GAMES[] = {
    0x60165f2cb30d6494, /* breakthrough */
    0xd8fa5d790815ba3a, /* checkers */
    0xf6f702001fbd2ca4, /* chess, which is also the first source of losalamos */
    0x0677e093f04ee58b, /* connect4 */
    0xd20596562dd90b43, /* gomoku */
    0x1d20c5515ebc278f, /* hex */
    0x6de507bb4be6a31a, /* reversi */
    0x50868c727a2b7952, /* tictactoe */
};

typedef struct {
    char magic[12];
    uint32_t version;
    char game[64];
    uint64_t sources; /* a hash of their text */
    uint64_t state_words, learners, proofs;
} FileHeader;

typedef struct {
    char concept[64];
    ModelStats stats;
} ModelHeader;

static_assert(sizeof(FileHeader) == 112 && sizeof(ModelHeader) == 144,
              "a new layout needs a new version");

typedef struct {
    FILE *file;
    uint64_t sum;
} SummedStream;

static void put(SummedStream *stream, const void *bytes, size_t size)
{
    fwrite(bytes, size, 1, stream->file);
    stream->sum = XXH3_64bits_withSeed(bytes, size, stream->sum);
}

static bool get(SummedStream *stream, void *bytes, size_t size)
{
    if (fread(bytes, size, 1, stream->file) != 1)
        return false;
    stream->sum = XXH3_64bits_withSeed(bytes, size, stream->sum);
    return true;
}

static const Program *identity_of(const Classifier *classifier)
{
    return classifier->options.identity ? classifier->options.identity : classifier->program;
}

/* Continues a hash with the text of the program's sources from `first` on. */
static uint64_t hash_sources(const Program *program, int first, uint64_t hash)
{
    for (int i = first; i < program->source_count; i++)
        hash = XXH3_64bits_withSeed(program->sources[i]->text, program->sources[i]->length, hash);
    return hash;
}

/* Was a file with this hash saved for this program, or for it with an earlier text of its built-in
 * game? */
static bool has_same_sources(const Program *program, uint64_t saved)
{
    bool same = saved == hash_sources(program, 0, 0);
    for (size_t i = 0; i < COUNT_OF(RELEASED_GAMES) && embedded_holds(program->sources[0]); i++)
        same |= saved == hash_sources(program, 1, RELEASED_GAMES[i]);
    return same;
}

static FileHeader header_of(const Classifier *classifier)
{
    const Program *program = classifier->program;
    const Game *game = &program->domain->game;
    FileHeader header = {MAGIC, VERSION, .state_words = (uint64_t)game->state_words};
    snprintf(header.game, sizeof header.game, "%s", game->name);
    header.sources = hash_sources(identity_of(classifier), 0, 0);
    for (int i = 0; i < program->concept_count; i++)
        header.learners += classifier->models[i].fast != NULL;
    CachedProof proof;
    for (size_t i = 0; i < classifier->table.size; i++)
        header.proofs += transposition_table_read(&classifier->table, i, &proof);
    return header;
}

static void write_learner(SummedStream *stream, const Concept *concept, const ConceptModel *model)
{
    ModelHeader entry = {.stats = model->stats};
    snprintf(entry.concept, sizeof entry.concept, "%s", concept->name);
    put(stream, &entry, sizeof entry);
    learner_save(model->fast, stream->file);
}

void classifier_save(const Classifier *classifier, FILE *out)
{
    SummedStream stream = {.file = out};
    FileHeader header = header_of(classifier);
    put(&stream, &header, sizeof header);
    for (int i = 0; i < classifier->program->concept_count; i++)
        if (classifier->models[i].fast)
            write_learner(&stream, classifier->program->concepts[i], &classifier->models[i]);
    CachedProof proof;
    for (size_t i = 0; i < classifier->table.size; i++)
        if (transposition_table_read(&classifier->table, i, &proof)) {
            put(&stream, &(Word){2 * (Word)proof.concept + proof.holds}, sizeof(Word));
            put(&stream, proof.state, state_size(classifier->table.game));
        }
    fwrite(&stream.sum, sizeof stream.sum, 1, out);
}

static bool report_damage(ErrorText *error)
{
    return error_text_set(error, "it is damaged or cut short");
}

static bool read_header(SummedStream *stream, FileHeader *header, const FileHeader *own,
                        ErrorText *error)
{
    Name name;
    if (!get(stream, header, sizeof *header) ||
        memcmp(header->magic, own->magic, sizeof own->magic) != 0)
        return error_text_set(error, "it was not saved by 'wyl play'");
    if (header->version != VERSION)
        return error_text_set(error, "it is in format %u, and this wyl reads %d", header->version,
                              VERSION);
    if (memcmp(header->game, own->game, sizeof own->game) != 0)
        return error_text_set(
            error, "it was learned in %s, not in %s",
            notation_excerpt(header->game, strnlen(header->game, sizeof own->game), name),
            own->game);
    return header->state_words <= STATE_WORDS_MAX || report_damage(error);
}

static bool read_learner(SummedStream *stream, Classifier *classifier, bool stale, ErrorText *error)
{
    ModelHeader entry;
    Name name;
    if (!get(stream, &entry, sizeof entry) || entry.concept[sizeof entry.concept - 1])
        return report_damage(error);
    const Concept *concept = concept_file_find(classifier->program, entry.concept);
    if (!concept)
        return error_text_set(error, "it has learned %s, which is not among these criteria",
                              notation_excerpt(entry.concept, strlen(entry.concept), name));
    ConceptModel *model = &classifier->models[concept->index];
    if (model->fast)
        return report_damage(error);
    *model = (ConceptModel){learner_load(stream->file, &classifier->encoder.schema, error),
                            .stats = stale ? (ModelStats){0} : entry.stats};
    return model->fast;
}

static bool read_proofs(SummedStream *stream, Classifier *classifier, const FileHeader *header,
                        bool stale)
{
    for (uint64_t i = 0; i < header->proofs; i++) {
        Word tag;
        State state = {0};
        if (!get(stream, &tag, sizeof tag) || !get(stream, state, header->state_words * sizeof tag))
            return false;
        if (!stale && tag / 2 < (Word)classifier->program->concept_count)
            transposition_table_write(&classifier->table,
                                      (CachedProof){(int)(tag / 2), tag % 2, state});
    }
    return true;
}

static bool checksum_matches(SummedStream *stream)
{
    uint64_t expected = stream->sum, sum;
    return get(stream, &sum, sizeof sum) && sum == expected && fgetc(stream->file) == EOF;
}

bool classifier_load(Classifier *classifier, FILE *in, bool *stale, ErrorText *error)
{
    SummedStream stream = {.file = in};
    FileHeader header, own = header_of(classifier);
    if (!read_header(&stream, &header, &own, error))
        return false;
    *stale = !has_same_sources(identity_of(classifier), header.sources) ||
             header.state_words != own.state_words;
    for (uint64_t i = 0; i < header.learners; i++)
        if (!read_learner(&stream, classifier, *stale, error))
            return false;
    return (read_proofs(&stream, classifier, &header, *stale) && checksum_matches(&stream)) ||
           report_damage(error);
}
