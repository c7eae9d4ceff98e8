#include "runtime/read/members.h"

#include "runtime/memory.h"

#include <stdlib.h>
#include <string.h>

enum { ENCODINGS_MAX = 16 }; /* layers around one member; an archive can contain itself */

/* A container that is being read. */
typedef struct OpenContainer {
    struct OpenContainer *outer;
    Container *container;
    char *path;
    int encodings; /* the layers of archive and compression around its members */
} OpenContainer;

struct Members {
    const char *operand;
    const Decoders *decoders;
    int threads;
    bool opened, gave_member;
    OpenContainer *level;
    char *path;
    InputMember member;
};

Members *members_open(const char *path, const Decoders *decoders, int threads)
{
    Members *members = memory_new(1, sizeof *members);
    members->operand = path;
    members->decoders = decoders;
    members->threads = threads;
    return members;
}

static void close_member(Members *m)
{
    if (m->member.stream)
        m->member.stream->close(m->member.stream);
    free(m->path);
    m->path = NULL;
    m->member = (InputMember){0};
}

static void enter(Members *m, Container *container, int encodings)
{
    OpenContainer *level = memory_new(1, sizeof *level);
    *level = (OpenContainer){m->level, container, m->path, encodings};
    m->level = level;
    m->path = NULL;
}

static void leave(Members *m)
{
    OpenContainer *level = m->level;
    m->level = level->outer;
    level->container->close(level->container);
    free(level->path);
    free(level);
}

void members_close(Members *members)
{
    close_member(members);
    while (members->level)
        leave(members);
    free(members);
}

void members_reject(InputMember *member, const char *kind)
{
    member->severity = member->named ? SEVERITY_ERROR : SEVERITY_WARNING;
    error_text_set(&member->error, "%s is %s, which wyl does not read",
                   member->named ? "this" : "skipped: it", kind);
}

static bool is_archive(FileType type)
{
    return type.encoding == ENCODING_ZIP || type.encoding == ENCODING_TAR;
}

/* If not, sets the member's error. */
static bool can_decode(Members *m, FileType type, int encodings)
{
    if (type.encoding == ENCODING_UNSUPPORTED) {
        members_reject(&m->member, type.name);
        return false;
    }
    if (encodings > ENCODINGS_MAX)
        return error_text_set(&m->member.error,
                              "archives and compression are nested more than %d deep",
                              ENCODINGS_MAX);
    return m->decoders || type.encoding == ENCODING_UTF16 ||
           error_text_set(&m->member.error, "this program cannot read %s files; %s it first",
                          type.name, is_archive(type) ? "unpack" : "decompress");
}

/* Removes the encodings of a stream one by one. False if it is an archive, which is then
 * entered. */
static bool decode(Members *m, Stream *stream, int encodings)
{
    for (FileType type;;) {
        stream = stream_identify(stream, &type);
        if (type.encoding == ENCODING_PLAIN) {
            m->member.stream = stream;
            return true;
        }
        if (!can_decode(m, type, ++encodings)) {
            stream->close(stream);
            return true;
        }
        if (is_archive(type)) {
            enter(m, m->decoders->open_archive(stream, type), encodings);
            return false;
        }
        stream = type.encoding == ENCODING_UTF16
                     ? stream_from_utf16(stream)
                     : m->decoders->decompress(stream, type, m->threads);
    }
}

static char *operand_name(const Members *m)
{
    return memory_check(strdup(strcmp(m->operand, "-") == 0 ? "(standard input)" : m->operand));
}

/* Finds the next entry, and sets its path. */
static bool next_entry(Members *m, ContainerEntry *entry)
{
    *entry = (ContainerEntry){0};
    if (!m->opened) {
        m->opened = true;
        m->path = operand_name(m);
        container_open_path(m->operand, entry);
        return true;
    }
    for (; m->level; leave(m))
        if (m->level->container->next(m->level->container, entry)) {
            m->path = entry->name ? container_join(m->level->path, entry->name)
                                  : memory_check(strdup(m->level->path));
            return true;
        }
    if (m->gave_member)
        return false;
    m->path = operand_name(m);
    entry->severity = SEVERITY_WARNING;
    error_text_set(&entry->error, "it holds no file to read, and so no position");
    return true;
}

InputMember *members_next(Members *members)
{
    close_member(members);
    for (ContainerEntry entry; next_entry(members, &entry);) {
        int encodings = members->level ? members->level->encodings : 0;
        members->member =
            (InputMember){members->path, !members->level, NULL, entry.severity, entry.error};
        if (entry.container) {
            enter(members, entry.container, encodings);
        } else if (!entry.stream || decode(members, entry.stream, encodings)) {
            members->gave_member = true;
            return &members->member;
        }
    }
    return NULL;
}
