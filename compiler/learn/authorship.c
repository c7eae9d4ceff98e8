#include "compiler/learn/concept_file.h"

#include "compiler/support/contents.h"

#include <string.h>
#include <unistd.h>

Authorship authorship_of(Arena *arena, const ConceptFile *file)
{
    const Concept *extended = file->concept;
    if (!extended)
        return RULE_LEARNED;
    if (!file->provenance.line.source)
        return extended->example_count > 0 ? RULE_UNVERIFIED : RULE_WRITTEN;
    const char *rule = comments_strip(arena, concept_file_rule(arena, extended));
    return contents_checksum(rule) == file->provenance.checksum ? RULE_LEARNED : RULE_EDITED;
}

static bool is_rule(Arena *arena, const char *rule, const Lesson *lesson, const Learned *learned)
{
    return strcmp(comments_strip(arena, learn_rule_text(arena, lesson, learned)), rule) == 0;
}

static bool teaches(const Lesson *lesson, const char *rule)
{
    Arena arena = {0};
    const Learned *learned = learn_concept(&arena, lesson, &(Host){0});
    bool same = learned && is_rule(&arena, rule, lesson, learned);
    arena_free(&arena);
    if (same || lesson->as_released)
        return same;
    Lesson released = *lesson;
    released.as_released = true;
    released.uses = NULL; /* it invented no terms */
    return teaches(&released, rule);
}

/* The rule may come from a first lesson or from an extension, and they search differently. Or wyl
 * 0.1.0 gave all its examples one endpoint, although some force the worst goal sooner. */
static bool teaches_either_way(Lesson lesson, const char *rule)
{
    if (teaches(&lesson, rule))
        return true;
    Lesson first = lesson;
    first.earlier = (Endpoint){LESSON_OPEN, LESSON_OPEN};
    first.extended = NULL;
    lesson.fixed = lesson.earlier;
    return teaches(&first, rule) || (lesson.fixed.goal == 0 && teaches(&lesson, rule));
}

static Samples recorded_only(Arena *arena, Samples samples)
{
    Samples recorded = {0};
    for (int i = 0; i < samples.count; i++)
        if (samples.items[i].recorded)
            ARENA_PUSH(arena, recorded.items, recorded.count, samples.items[i]);
    return recorded;
}

bool authorship_verify(Arena *arena, const ConceptFile *file, const Lesson *lesson,
                       const Learned *learned)
{
    const char *rule = comments_strip(arena, concept_file_rule(arena, file->concept));
    if (is_rule(arena, rule, lesson, learned))
        return true;
    Lesson old = *lesson;
    old.examples = recorded_only(arena, lesson->examples);
    old.near_misses = recorded_only(arena, lesson->near_misses);
    if (teaches_either_way(old, rule))
        return true;
    bool has_options = old.background.count > 0 || old.noise > 0 ||
                       old.fixed.depth != LESSON_OPEN || old.fixed.goal != LESSON_OPEN ||
                       old.goal_count > file->concept->goal_count;
    old.background = (Samples){0};
    old.noise = 0;
    old.fixed = (Endpoint){LESSON_OPEN, LESSON_OPEN};
    old.goal_count = file->concept->goal_count;
    return has_options && teaches_either_way(old, rule);
}

const char *authorship_recorded_options(Arena *arena, const ConceptFile *file,
                                        LessonOptions *options)
{
    const LessonOptions *recorded = &file->provenance.options;
    options->depth = options->depth ? options->depth : recorded->depth;
    options->goal = options->goal ? options->goal : recorded->goal;
    options->noise = options->noise ? options->noise : recorded->noise;
    if (options->background_count > 0)
        return NULL;
    const char *missing = NULL, *slash = file->path ? strrchr(file->path, '/') : NULL;
    int folder = slash ? (int)(slash + 1 - file->path) : 0;
    for (int i = 0; i < recorded->background_count; i++) {
        const char *name = recorded->backgrounds[i];
        const char *path =
            arena_format(arena, "%.*s%s", *name == '/' ? 0 : folder, file->path, name);
        if (strcmp(name, "-") == 0)
            missing = name;
        else if (access(path, R_OK) != 0)
            missing = path;
        else
            ARENA_PUSH(arena, options->backgrounds, options->background_count, path);
    }
    return missing;
}
