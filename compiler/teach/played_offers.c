#include "compiler/teach/played_offers.h"

#include "compiler/interp/played_step.h"
#include "compiler/teach/relaxation.h"
#include "runtime/read/decoders.h"

#include <errno.h>
#include <inttypes.h>
#include <string.h>
#include <sys/stat.h>

enum { POSITION_BUDGET = 200 * 1000 };

typedef enum { DOUBT_NONE, DOUBT_BORDER, DOUBT_UNLABELLED_MATCH, DOUBT_DISAGREEMENT } Doubt;

typedef struct {
    RowPool *pool;
    const Program *program;
    const Concept *concept;
    const Labels *labels;
    bool by_moves;
    RowFile file; /* that is being read */
    Doubt doubt;  /* of the offer so far */
    RowOffer *offer;
} RowSearch;

bool row_pool_add(RowPool *pool, RowFile file, const Host *host)
{
    for (int i = 0; i < pool->file_count; i++)
        if (strcmp(pool->files[i].path, file.path) == 0)
            return true;
    struct stat status;
    if (stat(file.path, &status) != 0)
        return host_report(host, (Diagnostic){.path = file.path}, "cannot open: %s",
                           strerror(errno));
    if (!S_ISREG(status.st_mode) && !S_ISDIR(status.st_mode))
        return host_report(host, (Diagnostic){.path = file.path},
                           "this lesson reads its rows many times, so they must be in a file");
    file.path = arena_format(&pool->arena, "%s", file.path);
    ARENA_PUSH(&pool->arena, pool->files, pool->file_count, file);
    return true;
}

static bool note_kind(void *kind, const RecordPosition *position)
{
    *(RecordKind *)kind = position->record->kind;
    return false;
}

bool row_pool_has_moves(const RowPool *pool, const Rules *rules)
{
    RecordKind kind = RECORD_POSITION;
    PositionVisitor visitor = {.position = note_kind, .context = &kind};
    for (int i = 0; i < pool->file_count && !pool->by_theme && kind == RECORD_POSITION; i++)
        if (pool->files[i].labelled)
            read_file(rules, pool->files[i].path, &all_decoders, &visitor, &(Host){0});
    return kind == RECORD_GAME;
}

int item_first_match(const Program *program, const Rules *rules, const Concept *concept,
                     const LessonItem *item)
{
    for (int index = item->first; index <= item_last(item); index += item_stride(item))
        if (interpreter_test_line(program, rules, concept, &item->line, index, POSITION_BUDGET) ==
            VERDICT_TRUE)
            return index;
    return -1;
}

/* Makes an item the offer, unless it has been offered or labelled. */
static void propose(RowSearch *search, Doubt doubt, const Place *place, RowOffer offer)
{
    const Labels *labels = search->labels;
    const Game *game = labels->rules->game;
    if (doubt <= search->doubt ||
        hash_table_get(&search->pool->offered, item_key(game, &offer.item)) ||
        labels_label(labels, &offer.item) != LABEL_NONE)
        return;
    offer.origin = arena_format(labels->arena, "%s:%" PRIu64, place->path, place->line);
    offer.item = item_copy(labels->arena, game, &offer.item);
    *search->offer = offer;
    search->doubt = doubt;
}

static void keep_reason(void *reason, bool is_slot, const char *text)
{
    (void)is_slot;
    *(const char **)reason = text;
}

/* Says which one condition keeps the concept from holding at this index, or returns NULL. */
static const char *sole_obstacle(const RowSearch *search, const PlayedLine *line, int index)
{
    const Rules *rules = search->labels->rules;
    const char *reason = NULL;
    for (int i = 0; i < search->concept->line_count && !reason; i++) {
        Prover prover = {search->program, rules, .budget = POSITION_BUDGET, .catches_limits = true};
        Relaxation relaxation = {search->labels->arena, &prover, search->concept,
                                 &search->concept->lines[i],
                                 played_step_root(rules->game, line, index)};
        relaxation_each_obstacle(&relaxation, keep_reason, &reason);
    }
    return reason;
}

static void examine(RowSearch *search, const Place *place, LessonItem item, bool is_example)
{
    int match = item_first_match(search->program, search->labels->rules, search->concept, &item);
    if (match >= 0 && !search->file.labelled)
        propose(search, DOUBT_UNLABELLED_MATCH, place,
                (RowOffer){NULL, "It matches.", item, match});
    else if (match >= 0 && !is_example)
        propose(search, DOUBT_DISAGREEMENT, place,
                (RowOffer){NULL, "It matches, but its file has it as no example.", item, match});
    else if (match < 0 && is_example)
        propose(search, DOUBT_DISAGREEMENT, place,
                (RowOffer){NULL, "It fails, but its file has it as an example.", item, -1});
    for (int index = item.first;
         match < 0 && !is_example && search->doubt == DOUBT_NONE && index <= item_last(&item);
         index += item_stride(&item)) {
        const char *reason = sole_obstacle(search, &item.line, index);
        if (reason)
            propose(search, DOUBT_BORDER, place, (RowOffer){NULL, reason, item, index});
    }
}

static bool is_example(const RowSearch *search, const Record *record, const LessonItem *item)
{
    const char *name = search->pool->name;
    if (!search->file.labelled || search->file.labelling == LABEL_OTHER)
        return false;
    if (search->file.labelling == LABEL_BY_THEME)
        return played_record_has_theme(record, name);
    return item->kind != ITEM_MOVE || played_record_is_marked(record, item->first, name);
}

/* Can the rest of this file still give a better offer? */
static bool may_improve(const RowSearch *search)
{
    return search->doubt < (search->file.labelled ? DOUBT_DISAGREEMENT : DOUBT_UNLABELLED_MATCH);
}

static bool visit(void *context, const RecordPosition *position)
{
    RowSearch *search = context;
    const Record *record = position->record;
    bool marks = search->file.labelled && search->file.labelling == LABEL_BY_MARK;
    ItemKind kind = record->kind == RECORD_PUZZLE ? ITEM_PUZZLE
                    : search->by_moves || marks   ? ITEM_MOVE
                                                  : ITEM_GAME;
    if (kind != ITEM_MOVE && position->place.ply > 0)
        return true;
    LessonItem item = {kind, item_played_part(*position->line), record_position_index(position)};
    if (item.first < item.line.move_count)
        examine(search, &position->place, item, is_example(search, record, &item));
    return may_improve(search) && !task_cancelled();
}

bool row_pool_choose(RowPool *pool, const Program *program, const Concept *concept,
                     const Labels *labels, RowOffer *offer)
{
    *offer = (RowOffer){0};
    RowSearch search = {
        pool, program, concept, labels, row_pool_has_moves(pool, labels->rules), .offer = offer};
    PositionVisitor visitor = {
        .position = visit, .context = &search, .posed_only = true, .with_lines = true};
    bool ok = true;
    for (int i = 0; i < pool->file_count; i++) {
        search.file = pool->files[i];
        if (may_improve(&search))
            ok &= read_file(labels->rules, search.file.path, &all_decoders, &visitor, labels->host);
        task_stop_if_cancelled();
    }
    if (offer->origin)
        hash_table_set(&pool->arena, &pool->offered, item_key(labels->rules->game, &offer->item),
                       pool);
    return ok;
}
