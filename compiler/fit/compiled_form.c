#include "compiler/fit/compiled_form.h"

#include "compiler/codegen/names.h"
#include "compiler/fit/index.h"
#include "runtime/memory.h"
#include "runtime/state.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

typedef struct {
    const Fit *fit;
    Arena *arena;
    const Game *game;
    const char *stem;
    const char **words; /* how each word of a position is named */
    FILE *out;
} Frame;

static const char *word_of(const Frame *frame, int plane, int word)
{
    return frame->words[plane * frame->game->set_words + word];
}

static void print_helpers(const Frame *frame)
{
    fprintf(frame->out,
            "/* Takes a piece of this side and kind from those that are left, and tells its "
            "square. */\n"
            "static inline bool @i%1$s_take(const uint64_t *side, const uint64_t *kind, uint64_t "
            "*left, unsigned *square)\n{\n"
            "    for (unsigned i = 0; i < %2$d; i++) {\n"
            "        uint64_t found = side[i] & kind[i] & left[i];\n"
            "        if (found) {\n"
            "            *square = 64 * i + (unsigned)@MLOWEST(found);\n"
            "            left[i] ^= found & (0 - found);\n"
            "            return true;\n        }\n    }\n    return false;\n}\n\n",
            frame->stem, frame->game->set_words);
}

/* A function that searches a list for the index of a row. */
static void print_list(const Frame *frame, const char *name, const Index *index, Array list)
{
    index_print(index, arena_format(frame->arena, "%s_index", name), frame->out);
    fprintf(frame->out, "static inline bool @i%s(const unsigned *at)\n{\n", name);
    array_print(list, frame->out, "listed");
    fprintf(frame->out,
            "    uint32_t index = @i%s_index(at), first = 0;\n"
            "    for (uint32_t count = %zu; count > 1; count -= count / 2)\n"
            "        first += (uint32_t)listed[first + count / 2] <= index ? count / 2 : 0;\n"
            "    return (uint32_t)listed[first] == index;\n}\n\n",
            name, list.count);
}

/* Flags and the side to move lie side by side in a state. */
static int first_flag_word(const Game *game)
{
    return game_flag_plane(game, 0) * game->set_words;
}

static bool have_same_flags(const Game *game, const Word *a, const Word *b)
{
    int first = first_flag_word(game);
    return memcmp(a + first, b + first,
                  sizeof(Word) * (size_t)(game_side_word(game) + 1 - first)) == 0;
}

/* The indices of all that have the flags of this one; none unless it is the first of them. */
static Array flagged_like(const Frame *frame, const MaterialRows *material_rows, int leader)
{
    uint32_t *indices = NULL;
    size_t count = 0;
    for (int i = 0; i < material_rows->flagged_count; i++)
        if (have_same_flags(frame->game, material_rows->flagged[i].state,
                            material_rows->flagged[leader].state)) {
            if (i < leader)
                return (Array){0};
            ARENA_PUSH(frame->arena, indices, count, material_rows->flagged[i].index);
        }
    if (indices)
        qsort(indices, count, sizeof *indices, array_compare);
    return (Array){indices, count};
}

/* Prints a list for each choice of flags, and gives the statements that consult them. */
static const char *print_flagged(const Frame *frame, const MaterialRows *material_rows, int number)
{
    const char *tests = "";
    for (int i = 0; i < material_rows->flagged_count; i++) {
        Array list = flagged_like(frame, material_rows, i);
        if (!list.count)
            continue;
        const char *name = arena_format(frame->arena, "%s_flagged_%d_%d", frame->stem, number, i),
                   *test = "";
        print_list(frame, name, index_open(frame->arena, material_rows, false), list);
        for (int word = first_flag_word(frame->game); word <= game_side_word(frame->game); word++)
            test =
                arena_format(frame->arena, "%s%sp->%s == 0x%" PRIx64 "u", test, *test ? " && " : "",
                             frame->words[word], material_rows->flagged[i].state[word]);
        tests = arena_format(frame->arena, "%s    if (%s)\n        reversed = @i%s(at);\n", tests,
                             test, name);
    }
    return tests;
}

static bool is_power_of_two(int number)
{
    return (number & (number - 1)) == 0;
}

/* The image of the square `at[i]`, as an expression. */
static const char *image_of(const Frame *frame, Transform transform, int role)
{
    int files = frame->game->files, ranks = frame->game->ranks;
    int across[2] = {1, 0}, ahead[2] = {0, 1};
    game_transform_step(transform, &across[0], &across[1]);
    game_transform_step(transform, &ahead[0], &ahead[1]);
    int corner = game_transform(frame->game, transform, SORT_SQUARE, 0);
    if (across[0] && is_power_of_two(files) && is_power_of_two(ranks))
        return arena_format(frame->arena, "at[%d] ^ %d", role, corner);
    return arena_format(
        frame->arena,
        "%2$du + at[%1$d] %% %3$d * (unsigned)%4$d + at[%1$d] / %3$d * (unsigned)%5$d", role,
        corner, files, across[0] + across[1] * files, ahead[0] + ahead[1] * files);
}

/* Maps every square where a condition holds. It takes no branch, which would be hard to predict. */
static void print_turn(const Frame *frame, const MaterialRows *material_rows, Transform transform,
                       const char *condition)
{
    fprintf(frame->out, "    turn = 0 - (unsigned)(%s);\n", condition);
    for (int role = 0; role < material_rows->count; role++)
        fprintf(frame->out, "    at[%1$d] ^= turn & (at[%1$d] ^ (%2$s));\n", role,
                image_of(frame, transform, role));
}

static void print_sorting(const Frame *frame, const MaterialRows *material_rows)
{
    for (int role = 1; role < material_rows->count; role++)
        for (int i = role; material_rows->roles[i].twin; i--)
            fprintf(frame->out,
                    "    turn = at[%1$d] < at[%2$d] ? at[%1$d] ^ at[%2$d] : 0;\n"
                    "    at[%1$d] ^= turn;\n    at[%2$d] ^= turn;\n",
                    i, i - 1);
}

static void print_folding(const Frame *frame, const MaterialRows *material_rows)
{
    int files = frame->game->files, ranks = frame->game->ranks, anchor = material_rows->anchor;
    Arena *arena = frame->arena;
    if (material_rows->folds_files)
        print_turn(frame, material_rows, TRANSFORM_FLIP_FILES,
                   arena_format(arena, "at[%d] %% %d >= %d", anchor, files, (files + 1) / 2));
    if (material_rows->folds_ranks)
        print_turn(frame, material_rows, TRANSFORM_FLIP_RANKS,
                   arena_format(arena, "at[%d] >= %d", anchor, (ranks + 1) / 2 * files));
    if (material_rows->folds_diagonal)
        print_turn(frame, material_rows, TRANSFORM_TRANSPOSE,
                   arena_format(arena, "at[%1$d] %% %2$d > at[%1$d] / %2$d", anchor, files));
}

/* Statements that fill `at`, or return -1 for a position of another material. */
static void print_taking(const Frame *frame, const MaterialRows *material_rows)
{
    const Game *game = frame->game;
    FILE *out = frame->out;
    fprintf(out, "    unsigned at[%d];\n    uint64_t left[%d];\n",
            material_rows->count + !material_rows->count, game->set_words);
    for (int i = 0; i < game->set_words; i++)
        fprintf(out, "    left[%d] = p->%s | p->%s;\n", i, word_of(frame, PLANE_OWN, i),
                word_of(frame, PLANE_ENEMY, i));
    fputs("    if (", out);
    if (material_rows->sides[0] != material_rows->sides[1])
        fprintf(out, "p->side != %d ||\n        ", material_rows->sides[1]);
    for (int i = 0; i < material_rows->count; i++) {
        Role role = material_rows->roles[i];
        int kind = game_piece_planes(game) ? game_piece_plane(role.piece) : role.plane;
        fprintf(out, "!@i%s_take(&p->%s, &p->%s, left, &at[%d]) ||\n        ", frame->stem,
                word_of(frame, role.plane, 0), word_of(frame, kind, 0), i);
    }
    for (int i = 0; i < game->set_words; i++)
        fprintf(out, "%sleft[%d]", i ? " || " : "", i);
    fputs(")\n        return -1;\n", out);
}

static void print_verdict(const Frame *frame, const MaterialRows *material_rows, int number,
                          const char *flagged)
{
    FILE *out = frame->out;
    fputs("    unsigned turn = 0;\n    bool reversed = false;\n", out);
    if (frame->game->view != TRANSFORM_SAME && material_rows->sides[1]) {
        print_turn(frame, material_rows, frame->game->view, "p->side");
        print_sorting(frame, material_rows);
    }
    fputs(flagged, out);
    print_folding(frame, material_rows);
    if (frame->fit->exceptions[number].count)
        fprintf(out, "    reversed = reversed != @i%s_exception_%d(at);\n", frame->stem, number);
    fputs("    (void)turn;\n", out);
    if (material_rows->instance_count)
        fprintf(out, "    return reversed != @i%s_guess_%d(at);\n", frame->stem, number);
    else
        fputs("    return reversed;\n", out);
}

static bool is_never_true(const MaterialRows *material_rows)
{
    return !material_rows->instance_count && !material_rows->flagged_count;
}

static void print_material_rows(const Frame *frame, int number)
{
    const MaterialRows *material_rows = frame->fit->dataset->materials[number];
    const char *flagged = print_flagged(frame, material_rows, number);
    if (frame->fit->exceptions[number].count)
        print_list(frame, arena_format(frame->arena, "%s_exception_%d", frame->stem, number),
                   index_open(frame->arena, material_rows, true), frame->fit->exceptions[number]);
    fputs("/* For", frame->out);
    for (int role = 0; role < material_rows->count; role++)
        fprintf(frame->out, "%s %s", role ? "," : "",
                material_rows_role_name(frame->arena, material_rows, role));
    fprintf(frame->out, "%s. */\nstatic inline int @i%s_lineup_%d(const @gposition *p)\n{\n",
            material_rows->count ? "" : " the empty board", frame->stem, number);
    print_taking(frame, material_rows);
    if (is_never_true(material_rows))
        fputs("    (void)at;\n    return 0;\n", frame->out);
    else
        print_verdict(frame, material_rows, number, flagged);
    fputs("}\n\n", frame->out);
}

static bool is_needed(const Dataset *dataset, int material_rows)
{
    return !dataset->complete || !is_never_true(dataset->materials[material_rows]);
}

/* A scope has no flags, and its counters are 0. */
static void print_exclusions(const Frame *frame)
{
    const Game *game = frame->game;
    bool excludes[STATE_WORDS_MAX] = {false};
    for (int word = first_flag_word(game); word < game_side_word(game); word++)
        excludes[word] = true;
    for (int i = 0; i < game->counter_count; i++)
        for (int side = 0; side <= game->counters[i].per_side; side++)
            excludes[game->counters[i].word + side] =
                frame->fit->dataset->program->domain->counter_matters[i];
    for (int word = 0; word < game->state_words; word++)
        if (excludes[word])
            fprintf(frame->out, "    if (p->%s)\n        return -1;\n", frame->words[word]);
}

static void print_entry(const Frame *frame)
{
    const Dataset *dataset = frame->fit->dataset;
    fprintf(
        frame->out,
        "/* By the method `%s`: 1 or 0%s. */\n"
        "static inline int64_t @i%s(const @gposition *p)\n{\n    int answer = -1;\n    (void)p;\n",
        frame->fit->method->name, dataset->complete ? "" : ", or -1 outside the scope",
        frame->stem);
    if (!dataset->complete)
        print_exclusions(frame);
    for (int i = 0; i < dataset->count; i++)
        if (is_needed(dataset, i))
            fprintf(frame->out, "    if (answer < 0)\n        answer = @i%s_lineup_%d(p);\n",
                    frame->stem, i);
    fprintf(frame->out, "    return answer%s;\n}\n\n", dataset->complete ? " > 0" : "");
}

CompiledForm compiled_form_of(const Fit *fit)
{
    const Dataset *dataset = fit->dataset;
    const Game *game = &dataset->program->domain->game;
    char *text;
    size_t size;
    Frame frame = {fit,
                   dataset->arena,
                   game,
                   arena_format(dataset->arena, "structure_of_%s", dataset->concept->name),
                   names_for(dataset->arena, game, "").words,
                   memory_check(open_memstream(&text, &size))};
    print_helpers(&frame);
    fit->method->print(fit->model, frame.stem, frame.out);
    for (int i = 0; i < dataset->count; i++)
        if (is_needed(dataset, i))
            print_material_rows(&frame, i);
    print_entry(&frame);
    fclose(frame.out);
    CompiledForm structure = {arena_copy(dataset->arena, memory_check(text), size + 1),
                              dataset->complete};
    free(text);
    return structure;
}

const Program *compiled_form_install(Arena *arena, const Program *program, const Concept *concept,
                                     CompiledForm structure)
{
    CompiledForm *compiled_forms = ARENA_ARRAY(arena, CompiledForm, program->concept_count);
    if (program->compiled_forms)
        memcpy(compiled_forms, program->compiled_forms,
               sizeof *compiled_forms * (size_t)program->concept_count);
    compiled_forms[concept->index] = structure;
    Program *copy = arena_copy(arena, program, sizeof *program);
    copy->compiled_forms = compiled_forms;
    return copy;
}
