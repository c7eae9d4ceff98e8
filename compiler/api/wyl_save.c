/* A program as bytes: how it was named, and every file that loading it looked at. Those hold no
 * compiled code, and restoring them runs the front end again.
 *
 * The bytes are MAGIC and a list of fields. Each is a letter for its kind, its length in decimal, a
 * colon, and its bytes. */
#include "compiler/api/api.h"

#include "runtime/text.h"

#include <ctype.h>
#include <string.h>

static const char MAGIC[] = "wyl program 1\n";

typedef enum {
    FIELD_GAME = 'g',
    FIELD_NAME = 'n',
    FIELD_SOURCE = 's', /* the text that the one name stands for */
    FIELD_PATH = 'p',   /* begins a file, to which the next two belong */
    FIELD_REAL_PATH = 'r',
    FIELD_TEXT = 't',
    FIELD_TARGET = 'c'
} FieldKind;

static void write_bytes(FILE *out, FieldKind kind, const char *bytes, size_t length)
{
    if (!bytes)
        return;
    fprintf(out, "%c%zu:", kind, length);
    fwrite(bytes, 1, length, out);
}

static void write_string(FILE *out, FieldKind kind, const char *string)
{
    write_bytes(out, kind, string, string ? strlen(string) : 0);
}

static const Concept *find_target(ApiCall *call, const WylProgram *program, const char *name)
{
    for (int i = 0; i < wyl_concept_count(program); i++)
        if (strcmp(wyl_concept_name(program, i), name) == 0)
            return program->checked->targets[i];
    report_error(call->host, "'%s' has no concept named '%s'", program->name, name);
    return NULL;
}

static WylStatus save(ApiCall *call, WylProgram *program, const void *only)
{
    if (only && !find_target(call, program, only))
        return WYL_ERROR;
    const Origin *origin = &program->origin;
    FILE *out = api_stream(call, NULL);
    fputs(MAGIC, out);
    write_string(out, FIELD_GAME, origin->game);
    for (int i = 0; i < origin->name_count; i++)
        write_string(out, FIELD_NAME, origin->names[i]);
    write_bytes(out, FIELD_SOURCE, origin->text, origin->length);
    for (int i = 0; i < origin->disk.count; i++) {
        const DiskFile *file = origin->disk.files[i];
        write_string(out, FIELD_PATH, file->path);
        write_string(out, FIELD_REAL_PATH, file->real_path);
        write_bytes(out, FIELD_TEXT, file->text, file->length);
    }
    for (int i = 0; i < (only ? 1 : wyl_concept_count(program)); i++)
        write_string(out, FIELD_TARGET, only ? only : wyl_concept_name(program, i));
    return WYL_OK;
}

WylStatus wyl_save(WylProgram *program, const char *only)
{
    return api_run_on(program, save, only);
}

typedef struct {
    const char *at, *end;
    Origin origin;
    const char **names, **targets;
    int target_count;
    WylProgram *program;
} Restoration;

static bool keep_field(Arena *arena, Restoration *r, int kind, const char *bytes, size_t length)
{
    Disk *disk = &r->origin.disk;
    DiskFile *file = disk->count ? disk->files[disk->count - 1] : NULL;
    if (kind == FIELD_GAME) {
        r->origin.game = bytes;
    } else if (kind == FIELD_NAME) {
        ARENA_PUSH(arena, r->names, r->origin.name_count, bytes);
    } else if (kind == FIELD_SOURCE) {
        r->origin.text = bytes;
        r->origin.length = length;
    } else if (kind == FIELD_PATH) {
        file = arena_copy(arena, &(DiskFile){.path = bytes, .real_path = bytes}, sizeof *file);
        ARENA_PUSH(arena, disk->files, disk->count, file);
    } else if (kind == FIELD_REAL_PATH && file) {
        file->real_path = bytes;
    } else if (kind == FIELD_TEXT && file) {
        file->text = bytes;
        file->length = length;
    } else if (kind == FIELD_TARGET) {
        ARENA_PUSH(arena, r->targets, r->target_count, bytes);
    } else {
        return false;
    }
    return true;
}

static bool read_field(Arena *arena, Restoration *r)
{
    int kind = (unsigned char)*r->at++;
    size_t length = 0, left = (size_t)(r->end - r->at);
    for (; r->at < r->end && isdigit((unsigned char)*r->at) && length <= left; r->at++)
        length = 10 * length + (size_t)(*r->at - '0');
    if (r->at == r->end || *r->at++ != ':' || length > (size_t)(r->end - r->at))
        return false;
    const char *bytes = memcpy(arena_alloc(arena, length + 1), r->at, length);
    r->at += length;
    return keep_field(arena, r, kind, bytes, length);
}

static bool read_fields(Arena *arena, Restoration *r)
{
    bool ok = (size_t)(r->end - r->at) >= strlen(MAGIC) && !memcmp(r->at, MAGIC, strlen(MAGIC));
    for (r->at += ok ? strlen(MAGIC) : 0; ok && r->at < r->end;)
        ok = read_field(arena, r);
    r->origin.names = r->names;
    return ok && (r->origin.text ? r->origin.name_count == 1 : r->origin.name_count > 0);
}

static bool choose_targets(ApiCall *call, WylProgram *program, const Restoration *r)
{
    const Concept **targets = ARENA_ARRAY(&program->arena, const Concept *, r->target_count);
    for (int i = 0; i < r->target_count; i++) {
        targets[i] = find_target(call, program, r->targets[i]);
        if (!targets[i])
            return false;
    }
    api_set_targets(program, targets, r->target_count);
    return true;
}

static WylStatus restore(ApiCall *call, void *arguments)
{
    Restoration *r = arguments;
    if (!read_fields(call->arena, r))
        return api_status(report_error(call->host, "this is not a program that wyl has saved"));
    r->program = api_load_origin(call, &r->origin);
    return api_status(r->program && choose_targets(call, r->program, r));
}

WylProgram *wyl_restore(WylContext *context, const char *bytes, size_t length)
{
    Restoration r = {bytes, bytes + length, .origin = {.is_quiet = true, .disk.is_frozen = true}};
    if (api_run(context, restore, &r) == WYL_OK)
        return r.program;
    wyl_program_free(r.program);
    return NULL;
}
