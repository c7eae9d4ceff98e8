#include "compiler/fit/compiled_form.h"

#include "compiler/enumerate/space_code.h"
#include "compiler/fit/form_writer.h"
#include "runtime/state.h"

#include <inttypes.h>
#include <string.h>

typedef struct {
    const Fit *fit;
    CWriter *c;
    const Game *game;
    FormWriter form;
} Wrapper;

/* A function that finds the index of a row in a sorted list, by binary search. */
static void write_search(CWriter *c, const char *name, const Space *space, CTable list)
{
    space_write_index(c, space, C_TEXT(c, "%s_index", name));
    c_open(c, "static inline bool %s(const unsigned *at)", name);
    c_table(c, "listed", list);
    c_line(c, "uint32_t index = %s_index(at), first = 0;", name);
    c_control(c, "for (uint32_t count = %zu; count > 1; count -= count / 2)", list.count);
    c_line(c, "first += (uint32_t)listed[first + count / 2] <= index ? count / 2 : 0;");
    c_line(c, "return (uint32_t)listed[first] == index;");
    c_close(c);
}

/* The side to move is compared too. */
static bool have_same_flags(const Game *game, const Word *a, const Word *b)
{
    int first = game_flag_word(game, 0);
    return memcmp(a + first, b + first,
                  sizeof(Word) * (size_t)(game_side_word(game) + 1 - first)) == 0;
}

/* The indices of the flagged positions that have the same flags as `leader`. The list is empty
 * unless `leader` is the first of them. */
static CTable flagged_like(const Wrapper *wrapper, const MaterialRows *material, int leader)
{
    uint32_t *indices = NULL;
    size_t count = 0;
    for (int i = 0; i < material->flagged_count; i++)
        if (have_same_flags(wrapper->game, material->flagged[i].state,
                            material->flagged[leader].state)) {
            if (i < leader)
                return (CTable){0};
            ARENA_PUSH(wrapper->c->arena, indices, count, material->flagged[i].index);
        }
    return sorted_indices(indices, count);
}

static const char *flagged_name(const Wrapper *wrapper, int number, int leader)
{
    return C_TEXT(wrapper->c, "%s_flagged_%d_%d", wrapper->form.stem, number, leader);
}

/* Writes a search for each combination of flags, and returns the lists by their leaders. */
static const CTable *write_flagged_searches(const Wrapper *wrapper, int number)
{
    const MaterialRows *material = wrapper->fit->dataset->materials[number];
    CTable *lists = ARENA_ARRAY(wrapper->c->arena, CTable, material->flagged_count + 1);
    for (int i = 0; i < material->flagged_count; i++) {
        lists[i] = flagged_like(wrapper, material, i);
        if (lists[i].count)
            write_search(wrapper->c, flagged_name(wrapper, number, i), &material->space, lists[i]);
    }
    return lists;
}

static void write_flagged_test(const Wrapper *wrapper, const Word *state, const char *search)
{
    Text test = {.arena = wrapper->c->arena};
    for (int word = game_flag_word(wrapper->game, 0); word <= game_side_word(wrapper->game);
         word++) {
        text_separate(&test, " && ");
        text_printf(&test, "p->%s == 0x%" PRIx64 "u", wrapper->form.words[word], state[word]);
    }
    c_control(wrapper->c, "if (%s)", text_string(&test));
    c_line(wrapper->c, "reversed = %s(at);", search);
}

static bool is_power_of_two(int number)
{
    return (number & (number - 1)) == 0;
}

/* The image of the square `at[column]`, as an expression. */
static const char *image_of(const Wrapper *wrapper, Transform transform, int column)
{
    int files = wrapper->game->files, ranks = wrapper->game->ranks;
    int across[2] = {1, 0}, ahead[2] = {0, 1};
    game_transform_step(transform, &across[0], &across[1]);
    game_transform_step(transform, &ahead[0], &ahead[1]);
    int corner = game_transform(wrapper->game, transform, SORT_SQUARE, 0);
    if (across[0] && is_power_of_two(files) && is_power_of_two(ranks))
        return C_TEXT(wrapper->c, "at[%d] ^ %d", column, corner);
    return C_TEXT(
        wrapper->c, "%2$du + at[%1$d] %% %3$d * (unsigned)%4$d + at[%1$d] / %3$d * (unsigned)%5$d",
        column, corner, files, across[0] + across[1] * files, ahead[0] + ahead[1] * files);
}

/* Transforms every square if a condition holds. It uses a mask, since a branch would be
 * mispredicted. */
static void write_transform(const Wrapper *wrapper, const MaterialRows *material,
                            Transform transform, const char *condition)
{
    c_line(wrapper->c, "mask = 0 - (unsigned)(%s);", condition);
    for (int column = 0; column < material->count; column++)
        c_line(wrapper->c, "at[%1$d] ^= mask & (at[%1$d] ^ (%2$s));", column,
               image_of(wrapper, transform, column));
}

static void write_sorting(const Wrapper *wrapper, const MaterialRows *material)
{
    for (int column = 1; column < material->count; column++)
        for (int i = column; material->columns[i].ordinal; i--) {
            c_line(wrapper->c, "mask = at[%1$d] < at[%2$d] ? at[%1$d] ^ at[%2$d] : 0;", i, i - 1);
            c_line(wrapper->c, "at[%d] ^= mask;", i);
            c_line(wrapper->c, "at[%d] ^= mask;", i - 1);
        }
}

static void write_folding(const Wrapper *wrapper, const MaterialRows *material)
{
    int files = wrapper->game->files, ranks = wrapper->game->ranks, pivot = material->pivot;
    if (material->folds_files)
        write_transform(wrapper, material, TRANSFORM_FLIP_FILES,
                        C_TEXT(wrapper->c, "at[%d] %% %d >= %d", pivot, files, (files + 1) / 2));
    if (material->folds_ranks)
        write_transform(wrapper, material, TRANSFORM_FLIP_RANKS,
                        C_TEXT(wrapper->c, "at[%d] >= %d", pivot, (ranks + 1) / 2 * files));
    if (material->folds_diagonal)
        write_transform(wrapper, material, TRANSFORM_TRANSPOSE,
                        C_TEXT(wrapper->c, "at[%1$d] %% %2$d > at[%1$d] / %2$d", pivot, files));
}

static void write_verdict(const Wrapper *wrapper, int number, const CTable *flagged_lists)
{
    CWriter *c = wrapper->c;
    const MaterialRows *material = wrapper->fit->dataset->materials[number];
    c_line(c, "unsigned mask = 0;");
    c_line(c, "bool reversed = false;");
    if (wrapper->game->view != TRANSFORM_SAME && material->sides[1]) {
        write_transform(wrapper, material, wrapper->game->view, "p->side");
        write_sorting(wrapper, material);
    }
    for (int i = 0; i < material->flagged_count; i++)
        if (flagged_lists[i].count)
            write_flagged_test(wrapper, material->flagged[i].state,
                               flagged_name(wrapper, number, i));
    write_folding(wrapper, material);
    if (wrapper->fit->exceptions[number].count)
        c_line(c, "reversed = reversed != %s_exception_%d(at);", wrapper->form.stem, number);
    c_line(c, "(void)mask;");
    if (material->instance_count)
        c_line(c, "return reversed != %s_predict_%d(at);", wrapper->form.stem, number);
    else
        c_line(c, "return reversed;");
}

static bool is_never_true(const MaterialRows *material)
{
    return !material->instance_count && !material->flagged_count;
}

static void write_material(const Wrapper *wrapper, int number)
{
    CWriter *c = wrapper->c;
    const MaterialRows *material = wrapper->fit->dataset->materials[number];
    const CTable *flagged_lists = write_flagged_searches(wrapper, number);
    if (wrapper->fit->exceptions[number].count)
        write_search(c, C_TEXT(c, "%s_exception_%d", wrapper->form.stem, number), &material->folded,
                     wrapper->fit->exceptions[number]);
    Text pieces = {.arena = c->arena};
    for (int column = 0; column < material->count; column++) {
        text_separate(&pieces, ", ");
        text_add(&pieces, material_rows_piece_name(c->arena, material, column));
    }
    c_comment(c, "For %s.", pieces.length ? text_string(&pieces) : "the empty board");
    c_open(c, "static inline int %s_case_%d(const @game_position *p)", wrapper->form.stem, number);
    form_write_piece_list(&wrapper->form, &material->space,
                          material->sides[0] == material->sides[1] ? NOBODY : material->sides[1]);
    if (is_never_true(material)) {
        c_line(c, "(void)at;");
        c_line(c, "return 0;");
    } else {
        write_verdict(wrapper, number, flagged_lists);
    }
    c_close(c);
}

static bool is_needed(const Dataset *dataset, int number)
{
    return !dataset->complete || !is_never_true(dataset->materials[number]);
}

static void write_entry(const Wrapper *wrapper)
{
    CWriter *c = wrapper->c;
    const Dataset *dataset = wrapper->fit->dataset;
    c_comment(c, "By the method `%s`: 1 or 0%s.", wrapper->fit->method->name,
              dataset->complete ? "" : ", or -1 outside the scope");
    c_open(c, "static inline int64_t %s(const @game_position *p)", wrapper->form.stem);
    c_line(c, "int answer = -1;");
    c_line(c, "(void)p;");
    if (!dataset->complete)
        form_write_exclusions(&wrapper->form);
    for (int i = 0; i < dataset->count; i++)
        if (is_needed(dataset, i)) {
            c_control(c, "if (answer < 0)");
            c_line(c, "answer = %s_case_%d(p);", wrapper->form.stem, i);
        }
    c_line(c, "return answer%s;", dataset->complete ? " > 0" : "");
    c_close(c);
}

CompiledForm compiled_form_of(const Fit *fit)
{
    const Dataset *dataset = fit->dataset;
    const Game *game = &dataset->program->domain->game;
    CWriter c = c_fragment_open(dataset->arena);
    Wrapper wrapper = {fit, &c, game,
                       form_writer_begin(&c, dataset->program->domain, dataset->concept)};
    fit->method->write_c(fit->model, wrapper.form.stem, &c);
    for (int i = 0; i < dataset->count; i++)
        if (is_needed(dataset, i))
            write_material(&wrapper, i);
    write_entry(&wrapper);
    return (CompiledForm){c_fragment_close(&c), .complete = dataset->complete};
}

const Program *compiled_form_install(Arena *arena, const Program *program, const Concept *concept,
                                     CompiledForm form)
{
    CompiledForm *compiled_forms = ARENA_ARRAY(arena, CompiledForm, program->concept_count);
    if (program->compiled_forms)
        memcpy(compiled_forms, program->compiled_forms,
               sizeof *compiled_forms * (size_t)program->concept_count);
    compiled_forms[concept->index] = form;
    Program *copy = arena_copy(arena, program, sizeof *program);
    copy->compiled_forms = compiled_forms;
    return copy;
}
