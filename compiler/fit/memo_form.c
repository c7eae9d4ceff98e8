#include "compiler/fit/memo_form.h"

#include "compiler/enumerate/space_code.h"
#include "compiler/fit/compiled_form.h"
#include "compiler/fit/form_writer.h"
#include "runtime/state.h"

#include <inttypes.h>

enum {
    MATERIALS_MAX = 4, /* a lookup tries each in turn */
    PLIES_MIN = 2      /* a shallower proof costs about as much as the lookup */
};

/* Does an earlier space of the scope have the same pieces, for the mover and for the other side? */
static bool has_earlier_twin(const Scope *scope, int material, int side)
{
    Material swapped = material_swapped(&scope->materials[material]);
    int twin = scope_find(scope, &swapped);
    return twin >= 0 && 2 * twin + !side < 2 * material + side;
}

/* A space has two entries for each index, one for each colour of the side to move. */
static void write_case(const FormWriter *writer, const Space *space, int number, uint64_t first)
{
    CWriter *c = writer->c;
    const char *index = C_TEXT(c, "%s_index_%d", writer->stem, number);
    space_write_index(c, space, index);
    c_open(c, "static inline int64_t %s_case_%d(const @game_position *p)", writer->stem, number);
    form_write_piece_list(writer, space, NOBODY);
    c_line(c, "return %" PRIu64 " + (p->side ? %" PRIu64 " : 0) + (int64_t)%s(at);", first,
           space->size, index);
    c_close(c);
}

/* Writes the function that gives a position's entry or -1, and returns the number of entries. */
static uint64_t write_entry_function(const FormWriter *writer, const Scope *scope)
{
    CWriter *c = writer->c;
    uint64_t size = 0;
    int count = 0;
    for (int i = 0; i < 2 * scope->count; i++) {
        if (has_earlier_twin(scope, i / 2, i % 2))
            continue;
        Space space;
        space_open(&space, &writer->domain->game, &scope->materials[i / 2], i % 2);
        write_case(writer, &space, count++, size);
        size += 2 * space.size;
    }
    c_open(c, "static inline int64_t %s_entry(const @game_position *p)", writer->stem);
    c_line(c, "int64_t entry = -1;");
    form_write_exclusions(writer);
    for (int i = 0; i < count; i++) {
        c_control(c, "if (entry < 0)");
        c_line(c, "entry = %s_case_%d(p);", writer->stem, i);
    }
    c_line(c, "return entry;");
    c_close(c);
    return size;
}

/* An entry is a byte: 1 plus the verdict, or 0 until that is known. Threads need no lock, since any
 * that writes an entry writes the same value. */
static CompiledForm memo_form(Arena *arena, const Domain *domain, const Concept *concept,
                              const Scope *scope)
{
    CWriter c = c_fragment_open(arena);
    FormWriter writer = form_writer_begin(&c, domain, concept);
    uint64_t size = write_entry_function(&writer, scope);
    c_line(&c, "static volatile uint8_t %s_memo[%" PRIu64 "];", writer.stem, size);
    c_open(&c, "static inline int64_t %s(const @game_position *p)", writer.stem);
    c_line(&c, "int64_t entry = %s_entry(p);", writer.stem);
    c_line(&c, "return entry < 0 ? -1 : %s_memo[entry] - 1;", writer.stem);
    c_close(&c);
    CompiledForm form = {c_fragment_close(&c), .complete = false};

    c = c_fragment_open(arena);
    c_open(&c, "static inline bool @private_remember_%s(const @game_position *p, bool holds)",
           concept->name);
    c_line(&c, "int64_t entry = %s_entry(p);", writer.stem);
    c_control(&c, "if (entry >= 0)");
    c_line(&c, "%s_memo[entry] = 1 + holds;", writer.stem);
    c_line(&c, "return holds;");
    c_close(&c);
    form.remember = c_fragment_close(&c);
    return form;
}

/* The concept that a step asks about, or NULL. */
static const Concept *concept_of_step(const Concept *concept, const Step *step)
{
    return step->kind == STEP_GOAL ? concept->goals[step->index].concept : step->concept;
}

static bool is_worth_a_memo(const Concept *asked)
{
    for (int i = 0; i < asked->line_count; i++)
        if (asked->lines[i].plies >= PLIES_MIN)
            return !asked->needs_line;
    return false;
}

typedef enum { ASKED_NEVER, ASKED_AT_ROOT, ASKED_AFTER_MOVE } Asked;

static void mark_asked(const Concept *concept, Asked *asked)
{
    for (const Line *line = concept->lines; line && line < concept->lines + concept->line_count;
         line++)
        for (const Step *step = line->steps; step < line->steps + line->step_count; step++) {
            const Concept *inner = concept_of_step(concept, step);
            Asked where = step->ply > 0 ? ASKED_AFTER_MOVE : asked[concept->index];
            if (inner && where > asked[inner->index])
                asked[inner->index] = where;
        }
}

/* A concept comes after all that it uses. Those that only a memoized one uses need no memo. */
const Program *memo_forms_install(Arena *arena, const Program *program, const Concept *target,
                                  const Scope *scope)
{
    if (scope->count == 0 || scope->count > MATERIALS_MAX)
        return program;
    Asked *asked = ARENA_ARRAY(arena, Asked, program->concept_count);
    asked[target->index] = ASKED_AT_ROOT;
    int memos_left = (int)(DATASET_SIZE_MAX / scope->size);
    for (int i = target->index; i >= 0 && memos_left > 0; i--) {
        const Concept *concept = program->concepts[i];
        if (asked[i] == ASKED_AFTER_MOVE && is_worth_a_memo(concept)) {
            program = compiled_form_install(arena, program, concept,
                                            memo_form(arena, program->domain, concept, scope));
            memos_left--;
        } else if (asked[i] != ASKED_NEVER) {
            mark_asked(concept, asked);
        }
    }
    return program;
}
