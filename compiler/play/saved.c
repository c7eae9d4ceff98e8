/* Format 1, which every later release must read. Numbers are little-endian.
 *
 *     Heading
 *     for each concept with a learner:  Entry, and then that learner's own record
 *     for each note:                    a word, twice its concept's index plus its answer; its
 * state a checksum of all but the learners' records, which have their own
 */
#include "compiler/play/saved.h"

#include "compiler/learn/concept_file.h"
#include "runtime/notation/notation.h"

#include <assert.h>
#include <string.h>
#include <xxhash.h>

#define MAGIC "wyl-play\n"

enum { VERSION = 1 };

typedef struct {
    char magic[12];
    uint32_t version;
    char game[64];
    uint64_t sources; /* a hash of their text */
    uint64_t state_words, learners, notes;
} Heading;

typedef struct {
    char concept[64];
    Standing standing;
} Entry;

static_assert(sizeof(Heading) == 112 && sizeof(Entry) == 144, "a new layout needs a new version");

typedef struct {
    FILE *file;
    uint64_t sum;
} Channel;

static void put(Channel *channel, const void *bytes, size_t size)
{
    fwrite(bytes, size, 1, channel->file);
    channel->sum = XXH3_64bits_withSeed(bytes, size, channel->sum);
}

static bool get(Channel *channel, void *bytes, size_t size)
{
    if (fread(bytes, size, 1, channel->file) != 1)
        return false;
    channel->sum = XXH3_64bits_withSeed(bytes, size, channel->sum);
    return true;
}

static Heading heading_of(const Classifier *classifier)
{
    const Program *program = classifier->program;
    const Game *game = &program->domain->game;
    Heading heading = {MAGIC, VERSION, .state_words = (uint64_t)game->state_words};
    snprintf(heading.game, sizeof heading.game, "%s", game->name);
    for (int i = 0; i < program->source_count; i++)
        heading.sources = XXH3_64bits_withSeed(program->sources[i]->text,
                                               program->sources[i]->length, heading.sources);
    for (int i = 0; i < program->concept_count; i++)
        heading.learners += classifier->subproblems[i].fast != NULL;
    Note note;
    for (size_t i = 0; i < classifier->transposition_table.size; i++)
        heading.notes += transposition_table_read(&classifier->transposition_table, i, &note);
    return heading;
}

static void write_learner(Channel *channel, const Concept *concept, const Subproblem *subproblem)
{
    Entry entry = {.standing = subproblem->standing};
    snprintf(entry.concept, sizeof entry.concept, "%s", concept->name);
    put(channel, &entry, sizeof entry);
    learner_save(subproblem->fast, channel->file);
}

void saved_write(const Classifier *classifier, FILE *out)
{
    Channel channel = {.file = out};
    Heading heading = heading_of(classifier);
    put(&channel, &heading, sizeof heading);
    for (int i = 0; i < classifier->program->concept_count; i++)
        if (classifier->subproblems[i].fast)
            write_learner(&channel, classifier->program->concepts[i], &classifier->subproblems[i]);
    Note note;
    for (size_t i = 0; i < classifier->transposition_table.size; i++)
        if (transposition_table_read(&classifier->transposition_table, i, &note)) {
            put(&channel, &(Word){2 * (Word)note.concept + note.holds}, sizeof(Word));
            put(&channel, note.state, state_size(classifier->transposition_table.game));
        }
    fwrite(&channel.sum, sizeof channel.sum, 1, out);
}

static bool refuse_damage(ErrorText *cause)
{
    return error_text_set(cause, "it is damaged or cut short");
}

static bool read_heading(Channel *channel, Heading *heading, const Heading *own, ErrorText *cause)
{
    Name name;
    if (!get(channel, heading, sizeof *heading) ||
        memcmp(heading->magic, own->magic, sizeof own->magic) != 0)
        return error_text_set(cause, "it was not saved by 'wyl play'");
    if (heading->version != VERSION)
        return error_text_set(cause, "it is in format %u, and this wyl reads %d", heading->version,
                              VERSION);
    if (memcmp(heading->game, own->game, sizeof own->game) != 0)
        return error_text_set(
            cause, "it was learned in %s, not in %s",
            notation_excerpt(heading->game, strnlen(heading->game, sizeof own->game), name),
            own->game);
    return heading->state_words <= STATE_WORDS_MAX || refuse_damage(cause);
}

static bool read_learner(Channel *channel, Classifier *classifier, bool stale, ErrorText *cause)
{
    Entry entry;
    Name name;
    if (!get(channel, &entry, sizeof entry) || entry.concept[sizeof entry.concept - 1])
        return refuse_damage(cause);
    const Concept *concept = concept_file_find(classifier->program, entry.concept);
    if (!concept)
        return error_text_set(cause, "it has learned %s, which is not among these criteria",
                              notation_excerpt(entry.concept, strlen(entry.concept), name));
    Subproblem *subproblem = &classifier->subproblems[concept->index];
    if (subproblem->fast)
        return refuse_damage(cause);
    *subproblem = (Subproblem){learner_load(channel->file, &classifier->encoder.schema, cause),
                               .standing = stale ? (Standing){0} : entry.standing};
    return subproblem->fast;
}

static bool read_notes(Channel *channel, Classifier *classifier, const Heading *heading, bool stale)
{
    for (uint64_t i = 0; i < heading->notes; i++) {
        Word tag;
        State state = {0};
        if (!get(channel, &tag, sizeof tag) ||
            !get(channel, state, heading->state_words * sizeof tag))
            return false;
        if (!stale && tag / 2 < (Word)classifier->program->concept_count)
            transposition_table_write(&classifier->transposition_table,
                                      (Note){(int)(tag / 2), tag % 2, state});
    }
    return true;
}

static bool ends_well(Channel *channel)
{
    uint64_t expected = channel->sum, sum;
    return get(channel, &sum, sizeof sum) && sum == expected && fgetc(channel->file) == EOF;
}

bool saved_read(Classifier *classifier, FILE *in, bool *stale, ErrorText *cause)
{
    Channel channel = {.file = in};
    Heading heading, own = heading_of(classifier);
    if (!read_heading(&channel, &heading, &own, cause))
        return false;
    *stale = heading.sources != own.sources || heading.state_words != own.state_words;
    for (uint64_t i = 0; i < heading.learners; i++)
        if (!read_learner(&channel, classifier, *stale, cause))
            return false;
    return (read_notes(&channel, classifier, &heading, *stale) && ends_well(&channel)) ||
           refuse_damage(cause);
}
