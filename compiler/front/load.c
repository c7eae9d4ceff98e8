/* The front end as a pipeline: read the files, merge the game's rules, declare every name, check
 * every definition, and pick the targets. A pass runs only if the earlier ones found no error. */
#include "compiler/front/load.h"

#include "compiler/front/checker.h"

#include <string.h>

/* One name of a command line. */
typedef struct {
    const File *file;
    const char *concept; /* NULL for all of the file's */
} LoadRequest;

static bool is_used(const File *file, const File *by)
{
    for (int i = 0; !by->header && i < by->use_count; i++)
        if (by->uses[i] == file)
            return true;
    return false;
}

/* An inherited game's concepts are left out, unless its file is named or used. */
static bool is_in_program(const Checker *checker, const File *file, const LoadRequest *requests,
                          int count)
{
    bool found = !file->header || file == checker->game_file;
    for (int i = 0; i < count; i++)
        found |= requests[i].file == file;
    for (int i = 0; i < checker->files->count; i++)
        found |= is_used(file, checker->files->files[i]);
    return found;
}

static void declare_concept_files(Checker *checker, const LoadRequest *requests, int count)
{
    for (int i = 0; i < checker->files->count; i++) {
        const File *file = checker->files->files[i];
        if (is_in_program(checker, file, requests, count))
            NODE_EACH (rule, file->rules)
                if (!file->header || rule->kind == NODE_CONCEPT)
                    vocabulary_declare_rule(checker, rule);
    }
}

/* An inherited query or set is checked only if it is used, since it may not fit the new board. */
static void check_definitions(Checker *checker)
{
    for (int i = 0; i < checker->symbol_count; i++) {
        Symbol *symbol = checker->symbols[i];
        if (!(symbol->kind & (SYMBOL_QUERY | SYMBOL_SET)) ||
            !inherit_is_inherited(checker, symbol->span))
            checker_require(checker, symbol, symbol->span);
    }
    rules_check_anonymous(checker);
    endgame_check_counters(checker);
}

static void add_target(Checker *checker, const Concept **targets, const Node *name)
{
    const Concept *concept = NULL;
    for (int i = 0; i < checker->program->concept_count; i++)
        if (strcmp(checker->program->concepts[i]->name, name->text) == 0)
    concept = checker->program->concepts[i];
    int *count = &checker->program->target_count;
    for (int i = 0; i < *count; i++)
        if (targets[i] == concept)
            return;
    targets[(*count)++] = concept;
}

static void add_targets(Checker *checker, const Concept **targets, LoadRequest request)
{
    Suggestion suggestion = {.typed = request.concept};
    bool found = !request.concept;
    NODE_EACH (rule, request.file->rules) {
        if (rule->kind != NODE_CONCEPT)
            continue;
        if (request.concept && strcmp(rule->name->text, request.concept) != 0) {
            suggestion_offer(&suggestion, rule->name->text);
            continue;
        }
        add_target(checker, targets, rule->name);
        found = true;
    }
    if (!found)
        checker_error(checker, (Span){0}, suggestion_hint(checker->arena, &suggestion),
                      "'%s' has no concept named '%s'", request.file->source->path,
                      request.concept);
}

static void finish_program(Checker *checker, const Files *files, const LoadRequest *requests,
                           int count)
{
    Program *program = checker->program;
    const Concept **targets = ARENA_ARRAY(checker->arena, const Concept *, program->concept_count);
    const Source **sources = ARENA_ARRAY(checker->arena, const Source *, files->count);
    for (int i = 0; i < count; i++)
        add_targets(checker, targets, requests[i]);
    for (int i = 0; i < files->count; i++)
        sources[program->source_count++] = files->files[i]->source;
    program->domain = checker->domain;
    program->conditions = checker->conditions;
    program->targets = targets;
    program->sources = sources;
    program->files = files->files;
    program->game_source = checker->game_file->source;
}

static const Program *check_terms(const Files *files, const LoadRequest *requests, int count,
                                  TermChecker *check)
{
    if (!check) {
        diagnostic_error(files->host, (Span){0},
                         "terms work with derive, test, explain, compile, verify and check",
                         "this needs a game, but '%s' is about terms",
                         requests->file->source->path);
        return NULL;
    }
    Checker checker = {files->arena, files->host, ARENA_NEW(files->arena, Program),
                       .game_file = requests->file->game};
    if (!check(checker.program, files))
        return NULL;
    finish_program(&checker, files, requests, count);
    return checker.failures ? NULL : checker.program;
}

static const Program *check_program(const Files *files, const File *game,
                                    const LoadRequest *requests, int count, TermChecker *check,
                                    bool warns)
{
    if (files_is_of_terms(requests->file))
        return check_terms(files, requests, count, check);
    Domain *domain = ARENA_NEW(files->arena, Domain);
    Checker checker = {files->arena,  files->host,   ARENA_NEW(files->arena, Program),
                       domain,        &domain->game, .game_file = game,
                       .files = files};
    inherit_rules(&checker);
    if (warns)
        inherit_warn_of_replacements(&checker);
    if (!checker.failures)
        vocabulary_declare_game(&checker);
    if (!checker.failures)
        declare_concept_files(&checker, requests, count);
    if (!checker.failures)
        notation_rules_name_squares(&checker);
    if (!checker.failures)
        check_definitions(&checker);
    if (!checker.failures)
        notation_rules_resolve(&checker);
    if (!checker.failures)
        diagram_rules_resolve(&checker);
    if (!checker.failures)
        inherit_check_drops(&checker);
    checker.program->concepts = checker.concepts;
    if (!checker.failures)
        finish_program(&checker, files, requests, count);
    if (!checker.failures && warns) {
        warnings_check_roots(&checker);
        warnings_print(&checker);
    }
    return checker.failures ? NULL : checker.program;
}

/* A colon separates a file from a concept, unless it is part of a file's name. */
static LoadRequest request_of(Files *files, const char *name)
{
    const char *colon = strrchr(name, ':');
    if (!colon || disk_find(files->arena, &files->disk, name))
        return (LoadRequest){files_open(files, name), NULL};
    return (LoadRequest){
        files_open(files, arena_format(files->arena, "%.*s", (int)(colon - name), name)),
        colon + 1};
}

static const File *open_game(Files *files, const char *name)
{
    const File *file = files_open(files, name);
    if (!file || (file->header && !files_is_of_terms(file)))
        return file;
    diagnostic_error(files->host, (Span){0}, NULL, "'%s' is not a game", name);
    return NULL;
}

static bool report_different_games(const Files *files, const char *first, const char *other,
                                   const char *hint)
{
    diagnostic_error(files->host, (Span){0}, hint, "'%s' and '%s' are of different games", first,
                     other);
    return false;
}

static bool check_same_game(const Files *files, const LoadRequest *requests,
                            const char *const *names, int index)
{
    const File *first = requests[0].file, *file = requests[index].file;
    bool related = files_generations(file, first) > 0 || files_generations(first, file) > 0;
    return file->game == first->game ||
           report_different_games(files, names[0], names[index],
                                  related ? "--game runs a concept in a game that extends its own"
                                          : NULL);
}

static bool check_extends(const Files *files, const File *game, const File *file, const char *name)
{
    if (files_generations(game, file) >= 0)
        return true;
    diagnostic_error(files->host, (Span){0}, NULL, "'%s' is of %s, which %s does not extend", name,
                     file->game->header->name->text, game->header->name->text);
    return false;
}

static LoadRequest request_of_text(Files *files, const Origin *origin)
{
    Source source = {origin->names[0], origin->text, origin->length};
    return (LoadRequest){files_open_source(files, arena_copy(files->arena, &source, sizeof source)),
                         NULL};
}

const Program *load_origin(Arena *arena, Origin *origin, TermChecker *check, const Host *host)
{
    Files files = {.arena = arena, .host = host, .disk = origin->disk};
    const char *game = origin->game, *const *names = origin->names;
    int count = origin->name_count;
    LoadRequest *requests = ARENA_ARRAY(arena, LoadRequest, count);
    const File *game_file = game ? open_game(&files, game) : NULL;
    bool opened = count > 0 && (game_file || !game);
    for (int i = 0; i < count; i++) {
        requests[i] = origin->text ? request_of_text(&files, origin) : request_of(&files, names[i]);
        opened = opened && requests[i].file &&
                 (game ? check_extends(&files, game_file, requests[i].file, names[i])
                       : check_same_game(&files, requests, names, i));
    }
    origin->disk = files.disk;
    if (!opened)
        return NULL;
    return check_program(&files, game ? game_file : requests->file->game, requests, count, check,
                         !origin->is_quiet);
}

const Program *load_names(Arena *arena, const char *const *names, int count, TermChecker *check,
                          const Host *host)
{
    return load_origin(arena, &(Origin){.names = names, .name_count = count}, check, host);
}

const Program *load_lesson(Arena *arena, const char *const *names, int count, int use_count,
                           const Host *host)
{
    Files files = {.arena = arena, .host = host};
    LoadRequest *requests = ARENA_ARRAY(arena, LoadRequest, count);
    for (int i = 0; i < count; i++) {
        requests[i] = request_of(&files, names[i]);
        if (!requests[i].file)
            return NULL;
        int generations = files_generations(requests->file, requests[i].file);
        if (generations < 0 || (generations > 0 && i > use_count)) {
            report_different_games(&files, names[0], names[i], NULL);
            return NULL;
        }
    }
    return check_program(&files, requests->file->game, requests, count, NULL, true);
}

const Program *load_text(Arena *arena, const Source *source, TermChecker *check, const Host *host)
{
    Origin origin = {&source->path, 1, source->length ? source->text : "", source->length,
                     .is_quiet = true};
    return load_origin(arena, &origin, check, host);
}
