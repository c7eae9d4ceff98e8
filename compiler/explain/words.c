/* Each step becomes a sentence or two. The moves of a `forall` that are answered in the same words
 * are told together, and each such group is a paragraph, indented by a tab for each level. */
#include "compiler/explain/words.h"

#include "compiler/explain/claim.h"
#include "compiler/explain/phrase.h"

#include <stdlib.h>
#include <string.h>

enum { LINE_WIDTH = 80, GROUPS_MAX = 6, LEVELS_MAX = 2 };

typedef struct {
    Arena *arena;
    const Rules *rules;
    const Program *program;
    int level; /* of `forall` steps that have branched */
} Speaker;

#define SAY(speaker, ...)                                                                          \
    phrase_sentence((speaker).arena, arena_format((speaker).arena, __VA_ARGS__))

static const char *tell(Speaker s, const Proof *proof);

static const char *then(Speaker s, const char *first, const char *second)
{
    return arena_format(s.arena, "%s%s%s", first, *first && *second ? " " : "", second);
}

static const char *mover(Speaker s, const Proof *proof)
{
    return s.rules->game->sides[state_side(s.rules->game, proof->state)];
}

static const char *tell_explanation(Speaker s, const Explanation *explanation)
{
    const LineProof *line = variation_line(explanation);
    return line ? tell(s, line->proof) : "";
}

/* The moves of a `forall` whose answers are `told` as that of case `first` is; they are struck. */
static const char *gather_group(Speaker s, const Proof *proof, const char **told, int first)
{
    const char *answer = told[first], **moves = NULL;
    int count = 0;
    for (int i = first; i < proof->case_count; i++)
        if (told[i] && strcmp(told[i], answer) == 0) {
            ARENA_PUSH(s.arena, moves, count,
                       variation_move(s.arena, s.rules, proof->state, proof->cases[i].move));
            told[i] = NULL;
        }
    return phrase_list(s.arena, moves, count, "or");
}

static void add_groups(Speaker s, Text *text, const Proof *proof, const char **told)
{
    for (int i = 0, groups = 0; i < proof->case_count; i++) {
        const char *answer = told[i];
        if (!answer)
            continue;
        text_printf(text, "\n%.*s", s.level, "\t\t\t");
        if (groups++ == (s.level > LEVELS_MAX ? 1 : GROUPS_MAX)) {
            text_add(text, "The other moves fare no better.");
            return;
        }
        text_printf(text, "After %s: %s", gather_group(s, proof, told, i),
                    *answer ? answer : "It fits.");
    }
}

static const char *tell_every_move(Speaker s, const Proof *proof)
{
    if (proof->case_count == 1)
        return then(s,
                    SAY(s, "%s's only move is %s", mover(s, proof),
                        phrase_move(s.arena, s.rules, proof->state, proof->cases[0].move)),
                    tell(s, proof->cases[0].rest));
    s.level += s.level <= LEVELS_MAX;
    const char **told = ARENA_ARRAY(s.arena, const char *, proof->case_count);
    for (int i = 0; i < proof->case_count; i++)
        told[i] = proof->cases[i].kind == CASE_EXCUSED
                      ? SAY(s, "%s is even worse off", mover(s, proof))
                      : tell(s, proof->cases[i].rest);
    Text text = {.arena = s.arena};
    text_add(&text, SAY(s, "%s has %d moves", mover(s, proof), proof->case_count));
    add_groups(s, &text, proof, told);
    return text.bytes;
}

static const char *tell_refutation(Speaker s, const Proof *proof)
{
    const Case *last = proof->case_count ? &proof->cases[proof->case_count - 1] : NULL;
    if (!last)
        return SAY(s, "but %s has no move", mover(s, proof));
    if (last->kind == CASE_EXCUSED)
        return SAY(s, "but each of %s's moves leads to something worse", mover(s, proof));
    const char *text = SAY(s, "but %s can play %s", mover(s, proof),
                           phrase_move(s.arena, s.rules, proof->state, last->move));
    if (last->kind == CASE_MISFIT)
        return then(s, text, "The concept allows for no such move.");
    if (proof->case_count == 1)
        return then(s, text, tell(s, last->rest));
    return then(s, text,
                SAY(s, "the concept asks for the same answer to that as to %s, and there is none",
                    variation_move(s.arena, s.rules, proof->state, proof->cases[0].move)));
}

static void add_move(Speaker s, Text *moves, const Word *state, const Move *move)
{
    text_separate(moves, " ");
    text_add(moves, variation_move(s.arena, s.rules, state, move));
}

static const char *tell_reckoning(Speaker s, const Proof *proof)
{
    const ExchangeResult *reckoning = proof->reckoning;
    Text moves = {.arena = s.arena};
    for (int i = 0; i < reckoning->move_count; i++)
        add_move(s, &moves, reckoning->moves[i].state, &reckoning->moves[i].move);
    const char *balance =
        reckoning->loss == 0
            ? "has lost nothing"
            : arena_format(s.arena, "is %s %s%d", reckoning->loss > 0 ? "down" : "up",
                           proof->holds || reckoning->loss < 0 ? "" : "only ",
                           abs(reckoning->loss));
    return SAY(s, "%s%s%s%s %s in the game's values", moves.length ? "after " : "",
               text_string(&moves), moves.length ? ", " : "", mover(s, proof), balance);
}

static const char *tell_goal(Speaker s, const Proof *proof)
{
    const Game *game = s.rules->game;
    int goal = proof->step->index;
    if (proof->reckoning && proof->reckoning->worse < 0)
        return tell_reckoning(s, proof);
    return phrase_sentence(s.arena, claim_of_goal(s.arena, game,
                                                  proof->reckoning ? proof->reckoning->worse : goal,
                                                  state_side(game, proof->state), !proof->holds));
}

static const char *tell_reachability(Speaker s, const Proof *proof)
{
    const Explanation *reachability = proof->inner;
    Text moves = {.arena = s.arena};
    for (int i = 0; i < reachability->turn_count; i++)
        add_move(s, &moves, reachability->turns[i].state, &reachability->turns[i].move);
    if (reachability->verdict == VERDICT_TRUE)
        return moves.length ? SAY(s, "the best play is %s", moves.bytes) : "The goal is reached.";
    return moves.length ? SAY(s, "%s gets away with %s", mover(s, proof), moves.bytes)
                        : "The goal cannot be forced.";
}

/* A concept that a step names is told in full only where the line ends in it. */
static const char *tell_inner(Speaker s, const Proof *proof, const Case *met)
{
    bool holds = proof->inner->verdict == VERDICT_TRUE;
    const char *text = SAY(s, "%sthis is %s%s for %s", met ? "" : "but ", holds ? "" : "not ",
                           proof->inner->concept->name, mover(s, proof));
    return holds && met && !met->rest ? then(s, text, tell_explanation(s, proof->inner)) : text;
}

static const char *tell_dead_end(Speaker s, const Proof *proof)
{
    const Step *step = proof->step;
    if (proof->escape)
        return SAY(s, "but %s gets away with %s", mover(s, proof),
                   phrase_move(s.arena, s.rules, proof->state, proof->escape));
    if (step->kind == STEP_NOTE)
        return SAY(s, "there is no %s of the kind that the concept asks for",
                   claim_words(s.arena, s.rules->game->notes[step->index].name));
    if (step->kind == STEP_HOLDS)
        return SAY(s, "the condition \"%s\" is not met", proof_step_text(s.arena, step));
    return SAY(s, "%s %s no move of the kind that the concept asks for", mover(s, proof),
               step->kind == STEP_BEST ? "has, among its least bad," : "has");
}

/* The condition as it is written, with the value of each variable after it. */
static const char *tell_condition(Speaker s, const Proof *proof, const Case *met)
{
    const char *text = proof_step_text(s.arena, proof->step), **values = NULL;
    int count = 0;
    for (int i = 0; i < s.program->conditions[proof->step->index]->parameter_count; i++) {
        const Variable *variable = proof->step->arguments[i];
        Name square;
        ARENA_PUSH(s.arena, values, count,
                   arena_format(s.arena, "%s is %s", variable->name,
                                proof_value_name(s.rules->game, variable->sort,
                                                 met->values[variable->index], square)));
    }
    return SAY(s, "the condition \"%s\" is met%s%s", text, count ? ", where " : "",
               phrase_list(s.arena, values, count, "and"));
}

static const char *tell_choice(Speaker s, const Proof *proof, const Case *met)
{
    const char *move = phrase_move(s.arena, s.rules, proof->state, met->move);
    if (proof->step->kind == STEP_BEST && proof->move_count == 1)
        return SAY(s, "%s's only move is %s", mover(s, proof), move);
    if (proof->step->kind == STEP_BEST)
        return SAY(s, "none of %s's %d moves saves it; one of the least bad is %s", mover(s, proof),
                   proof->move_count, move);
    if (proof->tried > 1)
        return SAY(s, "%s has %d moves to try, and none works; one is %s", mover(s, proof),
                   proof->tried, move);
    return SAY(s, "%s %s %s", mover(s, proof), proof->holds ? "plays" : "can try", move);
}

static const char *tell_step(Speaker s, const Proof *proof, const Case *met)
{
    const Concept *named = proof->inner ? proof->inner->concept : NULL;
    if (named)
        return named->reachability ? tell_reachability(s, proof) : tell_inner(s, proof, met);
    if (proof->step->kind == STEP_GOAL)
        return tell_goal(s, proof);
    if (!met)
        return tell_dead_end(s, proof);
    if (proof->step->kind == STEP_NOTE)
        return phrase_sentence(s.arena,
                               phrase_note(s.arena, s.rules->game, proof->state, met->move));
    return met->move ? tell_choice(s, proof, met) : tell_condition(s, proof, met);
}

static const char *tell(Speaker s, const Proof *proof)
{
    if (!proof)
        return "";
    if (proof->step->kind == STEP_FORALL)
        return proof->holds ? tell_every_move(s, proof) : tell_refutation(s, proof);
    const Case *met = proof->case_count ? &proof->cases[0] : NULL;
    return then(s, tell_step(s, proof, met), met ? tell(s, met->rest) : "");
}

const char *words_verdict(Arena *arena, const Game *game, const Explanation *explanation,
                          const Word *state)
{
    const char *name = explanation->concept->name;
    if (explanation->verdict == VERDICT_UNKNOWN)
        return arena_format(arena, "The search for %s stopped at its budget, with no answer.",
                            name);
    if (explanation->verdict == VERDICT_FALSE)
        return arena_format(arena, "This is not %s.", name);
    const char *claim = explanation->line_count
                            ? claim_of_line(arena, game, explanation->concept,
                                            explanation->lines[0].line, state_side(game, state))
                            : NULL;
    return arena_format(arena, "This is %s%s%s.", name, claim ? ": " : "", claim ? claim : "");
}

/* Gives the end of the paragraph. */
static const char *print_paragraph(FILE *out, const char *at)
{
    int tabs = (int)strspn(at, "\t"), column = fprintf(out, "%*s", 2 * tabs, "");
    at += tabs;
    for (const char *gap = ""; *at && *at != '\n'; at += strspn(at, " "), gap = " ") {
        int length = (int)strcspn(at, " \n");
        if (*gap && column + 1 + length > LINE_WIDTH)
            column = fprintf(out, "\n%*s", 2 * tabs + (tabs ? 2 : 0), "") - 1;
        else
            column += fprintf(out, "%s", gap);
        column += fprintf(out, "%.*s", length, at);
        at += length;
    }
    fputc('\n', out);
    return at + (*at == '\n');
}

void words_print(FILE *out, const Program *program, const Rules *rules,
                 const Explanation *explanation, const Word *state)
{
    Arena arena = {0};
    const char *text =
        arena_format(&arena, "%s\n%s", words_verdict(&arena, rules->game, explanation, state),
                     tell_explanation((Speaker){&arena, rules, .program = program}, explanation));
    while (*text)
        text = print_paragraph(out, text);
    arena_free(&arena);
}
