/* Each step becomes a sentence or two. The moves of a `forall` whose continuations have the same
 * text are grouped, and each group is a paragraph, indented by a tab for each level. */
#include "compiler/explain/words.h"

#include "compiler/explain/claim.h"
#include "compiler/explain/phrase.h"
#include "compiler/explain/played_words.h"
#include "compiler/explain/witness.h"
#include "compiler/front/bounds.h"
#include "runtime/notation/notation.h"

#include <stdlib.h>
#include <string.h>

enum { LINE_WIDTH = 80, GROUPS_MAX = 6, LEVELS_MAX = 2 };

typedef struct {
    Arena *arena;
    const Rules *rules;
    const Program *program;
    int level; /* of `forall` steps that have branched */
    int side;  /* of the concept at hand */
} Prose;

#define SENTENCE(p, ...) phrase_sentence((p).arena, arena_format((p).arena, __VA_ARGS__))

static const char *describe_proof(Prose p, const Proof *proof);

static const char *join(Prose p, const char *first, const char *second)
{
    return arena_format(p.arena, "%s%s%s", first, *first && *second ? " " : "", second);
}

static const char *mover(Prose p, const Proof *proof)
{
    return p.rules->game->sides[state_side(p.rules->game, proof->state)];
}

static const char *describe_explanation(Prose p, const Explanation *explanation)
{
    const LineProof *line = variation_line(explanation);
    p.side = explanation->side;
    return line ? describe_proof(p, line->proof) : "";
}

/* Lists the moves whose text in `texts` equals that of case `first`, and clears their entries. */
static const char *gather_group(Prose p, const Proof *proof, const char **texts, int first)
{
    const char *answer = texts[first], **moves = NULL;
    int count = 0;
    for (int i = first; i < proof->case_count; i++)
        if (texts[i] && strcmp(texts[i], answer) == 0) {
            ARENA_PUSH(p.arena, moves, count,
                       variation_move(p.arena, p.rules, proof->state, proof->cases[i].move));
            texts[i] = NULL;
        }
    return phrase_list(p.arena, moves, count, "or");
}

static void add_groups(Prose p, Text *text, const Proof *proof, const char **texts)
{
    for (int i = 0, groups = 0; i < proof->case_count; i++) {
        const char *answer = texts[i];
        if (!answer)
            continue;
        text_printf(text, "\n%.*s", p.level, "\t\t\t");
        if (groups++ == (p.level > LEVELS_MAX ? 1 : GROUPS_MAX)) {
            text_add(text, "The other moves fare no better.");
            return;
        }
        text_printf(text, "After %s: %s", gather_group(p, proof, texts, i),
                    *answer ? answer : "It fits.");
    }
}

static const char *describe_every_move(Prose p, const Proof *proof)
{
    if (proof->case_count == 1)
        return join(p,
                    SENTENCE(p, "%s's only move is %s", mover(p, proof),
                             phrase_move(p.arena, p.rules, proof->state, proof->cases[0].move)),
                    describe_proof(p, proof->cases[0].rest));
    p.level += p.level <= LEVELS_MAX;
    const char **texts = ARENA_ARRAY(p.arena, const char *, proof->case_count);
    for (int i = 0; i < proof->case_count; i++)
        texts[i] = proof->cases[i].kind == CASE_EXCUSED
                       ? SENTENCE(p, "%s is even worse off", mover(p, proof))
                       : describe_proof(p, proof->cases[i].rest);
    Text text = {.arena = p.arena};
    text_add(&text, SENTENCE(p, "%s has %d moves", mover(p, proof), proof->case_count));
    add_groups(p, &text, proof, texts);
    return text.bytes;
}

static const char *describe_refutation(Prose p, const Proof *proof)
{
    const ProofCase *last = proof->case_count ? &proof->cases[proof->case_count - 1] : NULL;
    if (!last)
        return SENTENCE(p, "but %s has no move", mover(p, proof));
    if (last->kind == CASE_EXCUSED)
        return SENTENCE(p, "but each of %s's moves leads to something worse", mover(p, proof));
    const char *text = SENTENCE(p, "but %s can play %s", mover(p, proof),
                                phrase_move(p.arena, p.rules, proof->state, last->move));
    if (last->kind == CASE_MISMATCH)
        return join(p, text, "The concept allows for no such move.");
    if (proof->case_count == 1)
        return join(p, text, describe_proof(p, last->rest));
    return join(p, text,
                SENTENCE(p,
                         "the concept asks for the same answer to that as to %s, and there is none",
                         variation_move(p.arena, p.rules, proof->state, proof->cases[0].move)));
}

static void add_move(Prose p, Text *moves, const Word *state, const Move *move)
{
    text_separate(moves, " ");
    text_add(moves, variation_move(p.arena, p.rules, state, move));
}

static const char *describe_exchange(Prose p, const Proof *proof)
{
    const ExchangeResult *exchange = proof->exchange;
    Text moves = {.arena = p.arena};
    for (int i = 0; i < exchange->move_count; i++)
        add_move(p, &moves, exchange->moves[i].state, &exchange->moves[i].move);
    const char *balance =
        exchange->loss == 0
            ? "has lost nothing"
            : arena_format(p.arena, "is %s %s%d", exchange->loss > 0 ? "down" : "up",
                           proof->holds || exchange->loss < 0 ? "" : "only ", abs(exchange->loss));
    return SENTENCE(p, "%s%s%s%s %s in the game's values", moves.length ? "after " : "",
                    text_string(&moves), moves.length ? ", " : "", mover(p, proof), balance);
}

static const char *describe_goal(Prose p, const Proof *proof)
{
    const Game *game = p.rules->game;
    int goal = proof->step->index;
    if (proof->exchange && proof->exchange->worse < 0)
        return describe_exchange(p, proof);
    return phrase_sentence(p.arena, claim_of_goal(p.arena, game,
                                                  proof->exchange ? proof->exchange->worse : goal,
                                                  state_side(game, proof->state), !proof->holds));
}

static const char *describe_reachability(Prose p, const Proof *proof)
{
    const Explanation *reachability = proof->inner;
    Text moves = {.arena = p.arena};
    for (int i = 0; i < reachability->turn_count; i++)
        add_move(p, &moves, reachability->turns[i].state, &reachability->turns[i].move);
    if (reachability->verdict == VERDICT_TRUE)
        return moves.length ? SENTENCE(p, "the best play is %s", moves.bytes)
                            : "The goal is reached.";
    return moves.length ? SENTENCE(p, "%s gets away with %s", mover(p, proof), moves.bytes)
                        : "The goal cannot be forced.";
}

/* A concept that a step refers to is described in full only if it ends the line. */
static const char *describe_inner(Prose p, const Proof *proof, const ProofCase *branch)
{
    bool holds = proof->inner->verdict == VERDICT_TRUE;
    const char *text = SENTENCE(p, "%sthis is %s%s for %s", branch ? "" : "but ",
                                holds ? "" : "not ", proof->inner->concept->name, mover(p, proof));
    return holds && branch && !branch->rest ? join(p, text, describe_explanation(p, proof->inner))
                                            : text;
}

static const char *describe_failed_step(Prose p, const Proof *proof)
{
    const Step *step = proof->step;
    if (proof->escape)
        return SENTENCE(p, "but %s gets away with %s", mover(p, proof),
                        phrase_move(p.arena, p.rules, proof->state, proof->escape));
    if (step->kind == STEP_NOTE)
        return SENTENCE(p, "there is no %s of the kind that the concept asks for",
                        claim_words(p.arena, p.rules->game->notes[step->index].name));
    if (step->kind == STEP_HOLDS)
        return SENTENCE(p, "the condition \"%s\" is not met", proof_step_text(p.arena, step));
    return SENTENCE(p, "%s %s no move of the kind that the concept asks for", mover(p, proof),
                    step->kind == STEP_BEST ? "has, among its least bad," : "has");
}

/* The condition as it is written, with the value of each variable after it. */
static const char *quote_condition(Prose p, const Proof *proof, const ProofCase *branch)
{
    const char *text = proof_step_text(p.arena, proof->step), **values = NULL;
    int count = 0;
    for (int i = 0; i < p.program->conditions[proof->step->index]->parameter_count; i++) {
        const Variable *variable = proof->step->arguments[i];
        Name square;
        ARENA_PUSH(p.arena, values, count,
                   arena_format(p.arena, "%s is %s", variable->name,
                                notation_value_name(p.rules->game, variable->sort,
                                                    branch->values[variable->index], square)));
    }
    return SENTENCE(p, "the condition \"%s\" is met%s%s", text, count ? ", where " : "",
                    phrase_list(p.arena, values, count, "and"));
}

static const char *describe_condition(Prose p, const Proof *proof, const ProofCase *branch)
{
    bool other_side = state_side(p.rules->game, proof->state) != p.side;
    const Query *condition = p.program->conditions[step_condition_index(proof->step, other_side)];
    int arguments[VARIABLE_MAX];
    for (int i = 0; i < condition->parameter_count; i++)
        arguments[i] = branch->values[proof->step->arguments[i]->index];
    const char *text =
        witness_describe(p.arena, p.program->domain, proof->state, condition, arguments);
    return text ? text : quote_condition(p, proof, branch);
}

static const char *describe_choice(Prose p, const Proof *proof, const ProofCase *branch)
{
    const char *move = phrase_move(p.arena, p.rules, proof->state, branch->move);
    if (proof->step->kind == STEP_BEST && proof->move_count == 1)
        return SENTENCE(p, "%s's only move is %s", mover(p, proof), move);
    if (proof->step->kind == STEP_BEST)
        return SENTENCE(p, "none of %s's %d moves saves it; one of the least bad is %s",
                        mover(p, proof), proof->move_count, move);
    if (proof->tried > 1)
        return SENTENCE(p, "%s has %d moves to try, and none works; one is %s", mover(p, proof),
                        proof->tried, move);
    return SENTENCE(p, "%s %s %s", mover(p, proof), proof->holds ? "plays" : "can try", move);
}

static const char *describe_played_step(Prose p, const Proof *proof)
{
    const char *clause = played_words(p.arena, p.rules, proof, p.side);
    return *clause ? SENTENCE(p, "%s%s", proof->case_count ? "" : "but ", clause) : "";
}

static const char *describe_step(Prose p, const Proof *proof, const ProofCase *branch)
{
    const Concept *named = proof->inner ? proof->inner->concept : NULL;
    if (named)
        return named->reachability ? describe_reachability(p, proof)
                                   : describe_inner(p, proof, branch);
    if (is_played_step(proof->step))
        return describe_played_step(p, proof);
    if (proof->step->kind == STEP_GOAL)
        return describe_goal(p, proof);
    if (!branch)
        return describe_failed_step(p, proof);
    if (proof->step->kind == STEP_NOTE)
        return phrase_sentence(p.arena,
                               phrase_note(p.arena, p.rules->game, proof->state, branch->move));
    return branch->move ? describe_choice(p, proof, branch) : describe_condition(p, proof, branch);
}

static const char *describe_proof(Prose p, const Proof *proof)
{
    if (!proof)
        return "";
    if (proof->step->kind == STEP_FORALL)
        return proof->holds ? describe_every_move(p, proof) : describe_refutation(p, proof);
    const ProofCase *branch = proof->case_count ? &proof->cases[0] : NULL;
    return join(p, describe_step(p, proof, branch), branch ? describe_proof(p, branch->rest) : "");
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

/* Prints one paragraph, wrapped, and returns its end. */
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
                     describe_explanation((Prose){&arena, rules, .program = program}, explanation));
    while (*text)
        text = print_paragraph(out, text);
    arena_free(&arena);
}
