/* Prints an explanation as an indented tree. Each line is one step, with the variables that it
 * bound. The continuation of each move of a `forall`, or of each failed try, is indented under it.
 */
#include "compiler/interp/explanation.h"

#include "compiler/explain/played_words.h"
#include "compiler/interp/step.h"
#include "compiler/support/diagnostic.h"
#include "runtime/notation/move.h"
#include "runtime/notation/notation.h"
#include "runtime/terminal.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

typedef struct {
    FILE *out;
    Arena *arena;
    const Rules *rules;
    int indent;
    const Line *line;
    const int *shown;   /* the values that the lines above have shown; NULL before the first */
    bool globals_shown; /* by an earlier move of a `forall` */
    int side;           /* of the concept at hand */
} ProofPrinter;

static void print_proof(ProofPrinter printer, const Proof *proof);
static void print_explanation(ProofPrinter printer, const Explanation *explanation);

static ProofPrinter indented(ProofPrinter printer)
{
    printer.indent += 2;
    return printer;
}

static void begin_line(ProofPrinter printer, const char *keyword)
{
    fprintf(printer.out, "%*s%-6s ", printer.indent, "", keyword);
}

static const char *keyword_of(const Step *step)
{
    const Concept *used = step->concept;
    if (used && used->reachability)
        return used->wins ? "forces" : "suffers";
    return step_keyword(step->kind);
}

static void print_value(FILE *out, const Game *game, Sort sort, int value)
{
    Name buffer;
    fputs(notation_value_name(game, sort, value, buffer), out);
}

static void print_set(FILE *out, const Game *game, const Bits *set)
{
    int count = 0;
    fputc('{', out);
    BITS_EACH (square, &game->squares)
        if (bits_has(set, square)) {
            fputs(count++ > 0 ? ", " : "", out);
            print_value(out, game, SORT_SQUARE, square);
        }
    fputc('}', out);
}

void proof_print_slots(FILE *out, const Game *game, const Signature *signature, const Move *move)
{
    fputs(signature->name, out);
    for (int i = 0; i < signature->slot_count; i++) {
        fprintf(out, "%s%s: ", i == 0 ? "(" : ", ", signature->slots[i].name);
        if (signature->slots[i].sort == SORT_SQUARES)
            print_set(out, game, &move->set);
        else
            print_value(out, game, signature->slots[i].sort, move->slot[i]);
    }
    fputs(signature->slot_count > 0 ? ")" : "", out);
}

const char *proof_step_text(Arena *arena, const Step *step)
{
    const char *text = step->span.source->text, *keyword = keyword_of(step);
    size_t at = step->span.begin, length = strlen(keyword);
    if (strncmp(text + at, keyword, length) == 0 &&
        (at + length == step->span.end || isspace((unsigned char)text[at + length])))
        at += length;
    char *words = ARENA_ARRAY(arena, char, step->span.end - at + 1), *end = words;
    for (bool comment = false, gap = false; at < step->span.end; at++) {
        comment = text[at] == '#' || (comment && text[at] != '\n');
        bool blank = comment || isspace((unsigned char)text[at]);
        if (!blank && gap && end > words)
            *end++ = ' ';
        if (!blank)
            *end++ = text[at];
        gap = blank;
    }
    return words;
}

static void print_new_values(ProofPrinter printer, const int *values)
{
    int count = 0;
    for (int i = 0; i < printer.line->variable_count; i++) {
        if (values[i] == UNBOUND || (printer.shown && printer.shown[i] != UNBOUND) ||
            (printer.globals_shown && printer.line->global[i]))
            continue;
        const Variable *variable = printer.line->variables[i];
        fprintf(printer.out, "%s%s = ", count++ > 0 ? ", " : "  [", variable->name);
        print_value(printer.out, printer.rules->game, variable->sort, values[i]);
    }
    fputs(count > 0 ? "]" : "", printer.out);
}

static void print_subject(ProofPrinter printer, const Proof *proof, const ProofCase *branch)
{
    MoveText text;
    if (!branch->move)
        fputs(proof_step_text(printer.arena, proof->step), printer.out);
    else if (proof->step->kind == STEP_NOTE)
        proof_print_slots(printer.out, printer.rules->game,
                          step_signature(printer.rules->game, proof->step), branch->move);
    else
        fputs(move_write(printer.rules, proof->state, branch->move, text), printer.out);
}

static const char *refutation(const Proof *forall)
{
    return forall->case_count > 1 ? " refutes it with those globals" : " refutes it";
}

static void print_exchange(ProofPrinter printer, const ExchangeResult *exchange)
{
    if (exchange->worse >= 0)
        fprintf(printer.out, ", as it is in %s", printer.rules->game->goals[exchange->worse]);
    else
        fprintf(printer.out, ", with a net %s of %d", exchange->loss < 0 ? "gain" : "loss",
                abs(exchange->loss));
    for (int i = 0; i < exchange->move_count; i++) {
        MoveText text;
        const struct ExchangePly *taking = &exchange->moves[i];
        fprintf(printer.out, "%s %s", i == 0 ? " after" : "",
                move_write(printer.rules, taking->state, &taking->move, text));
    }
}

/* The extra details of a `best` step or a gain goal. */
static void print_details(ProofPrinter printer, const Proof *proof)
{
    if (proof->exchange)
        print_exchange(printer, proof->exchange);
    if (proof->best_count > 0 && proof->move_count == 1)
        fputs(", the only move", printer.out);
    else if (proof->best_count > 0)
        fprintf(printer.out, ", where all %d moves lose, and %d %s the least bad",
                proof->move_count, proof->best_count, proof->best_count > 1 ? "are" : "is");
}

/* The moves that a `later` skips, and the value of a `gain`. */
static void print_played_details(ProofPrinter printer, const Proof *proof, const ProofCase *branch)
{
    const Step *step = proof->step;
    if (step->kind == STEP_GAIN && step->plies <= proof->index)
        fprintf(printer.out, ", as it is %d", proof->gain);
    if (step->kind != STEP_LATER)
        return;
    const char *moves = played_words_skipped(printer.arena, printer.rules, proof, branch);
    fprintf(printer.out, "%sskips %s", step->index < 0 ? "" : ", ", *moves ? moves : "nothing");
}

static void print_case(ProofPrinter printer, const Proof *proof, const ProofCase *branch,
                       bool indent_rest)
{
    bool refutes = proof->step->kind == STEP_FORALL && branch->rest && !branch->rest->holds;
    begin_line(printer, keyword_of(proof->step));
    print_subject(printer, proof, branch);
    fputs(branch->kind == CASE_EXCUSED ? " is excused" : "", printer.out);
    fputs(refutes ? refutation(proof) : "", printer.out);
    print_details(printer, proof);
    print_played_details(printer, proof, branch);
    if (branch->kind == CASE_MATCHES) {
        print_new_values(printer, branch->values);
        printer.shown = branch->values;
    }
    fputc('\n', printer.out);
    if (proof->inner)
        print_explanation(indented(printer), proof->inner);
    if (branch->rest)
        print_proof(indent_rest ? indented(printer) : printer, branch->rest);
}

/* Names the step at which the line fails, and begins the line that says why. */
static void begin_failure(ProofPrinter printer, const Step *step)
{
    begin_line(printer, "fails");
    fprintf(printer.out, "%s %s", keyword_of(step), proof_step_text(printer.arena, step));
    terminal_print_line(printer.out, "  (%s:%d)", step->span.source->path,
                        diagnostic_place(step->span).line);
    begin_line(printer, "");
}

static void print_misfit(ProofPrinter printer, const Proof *proof, const ProofCase *misfit)
{
    begin_failure(printer, proof->step);
    print_subject(printer, proof, misfit);
    fprintf(printer.out, "%s, as it does not fit: ", refutation(proof));
    proof_print_slots(printer.out, printer.rules->game,
                      &printer.rules->game->actions[misfit->move->action], misfit->move);
    fputc('\n', printer.out);
}

static void print_forall(ProofPrinter printer, const Proof *proof)
{
    bool counted = false;
    for (const ProofCase *branch = proof->cases;
         branch && branch < proof->cases + proof->case_count; branch++) {
        counted |= branch->kind != CASE_EXCUSED;
        if (branch->kind == CASE_MISMATCH)
            print_misfit(printer, proof, branch);
        else
            print_case(printer, proof, branch, true);
        printer.globals_shown |= counted;
    }
    if (counted)
        return;
    begin_failure(printer, proof->step);
    fputs(proof->case_count > 0 ? "every move is excused\n" : "there is no legal move\n",
          printer.out);
}

static void print_failed_step(ProofPrinter printer, const Proof *proof)
{
    static const char *const reasons[] = {[STEP_NOTE] = "the note has no answer that fits",
                                          [STEP_HOLDS] = "it is false here",
                                          [STEP_CONCEPT] = "it is false here",
                                          [STEP_EXISTS] = "no legal move fits",
                                          [STEP_BEST] = "no least bad move fits",
                                          [STEP_GOAL] = "the side to move is not in that goal"};
    begin_failure(printer, proof->step);
    MoveText text;
    if (proof->escape)
        fprintf(printer.out, "%s refutes it, as the goal cannot then be forced",
                move_write(printer.rules, proof->state, proof->escape, text));
    else if (proof->step->kind == STEP_BEST && proof->move_count == 0)
        fputs("there is no legal move", printer.out);
    else if (is_played_step(proof->step))
        fputs(played_words(printer.arena, printer.rules, proof, printer.side), printer.out);
    else
        fputs(reasons[proof->step->kind], printer.out);
    print_details(printer, proof);
    fputc('\n', printer.out);
    if (proof->inner)
        print_explanation(indented(printer), proof->inner);
}

/* The step has several solutions, and the rest of the line fails after each. */
static void print_tries(ProofPrinter printer, const Proof *proof)
{
    bool moves = step_is_move(proof->step->kind);
    const Step *next = proof->cases[0].rest->step;
    if (moves && next->kind == STEP_GOAL) {
        begin_failure(printer, next);
        fprintf(printer.out, "none of the %d moves that fit the step before leads to it\n",
                proof->tried);
        return;
    }
    begin_line(printer, keyword_of(proof->step));
    fprintf(printer.out, "%d %s, and none works; %s furthest:\n", proof->tried,
            moves ? "moves fit" : "ways fit", proof->case_count > 1 ? "these get" : "this gets");
    for (int i = 0; i < proof->case_count; i++)
        print_case(indented(printer), proof, &proof->cases[i], true);
}

static void print_proof(ProofPrinter printer, const Proof *proof)
{
    if (proof->step->kind == STEP_FORALL)
        print_forall(printer, proof);
    else if (proof->case_count == 0)
        print_failed_step(printer, proof);
    else if (proof->tried > 1)
        print_tries(printer, proof);
    else
        print_case(printer, proof, &proof->cases[0], false);
}

static void print_play(ProofPrinter printer, const Explanation *explanation)
{
    int count = explanation->turn_count;
    bool won = explanation->verdict == VERDICT_TRUE;
    if (count == 0)
        return;
    fprintf(printer.out, "%*s", printer.indent, "");
    if (won)
        fprintf(printer.out, "in %d %s, with the best play:", (count + 1) / 2,
                count > 2 ? "moves" : "move");
    for (int i = 0; i < count; i++) {
        MoveText text;
        const struct PlayedPly *turn = &explanation->turns[i];
        fprintf(printer.out, won ? " %s" : "%s escapes",
                move_write(printer.rules, turn->state, &turn->move, text));
    }
    fputc('\n', printer.out);
}

static void print_explanation(ProofPrinter printer, const Explanation *explanation)
{
    const Concept *concept = explanation->concept;
    if (concept->reachability) {
        print_play(printer, explanation);
        return;
    }
    fprintf(printer.out, "%*s%s is %s\n", printer.indent, "", concept->name,
            verdict_name(explanation->verdict));
    printer = indented(printer);
    printer.side = explanation->side;
    if (explanation->line_count == 0)
        fprintf(printer.out, "%*sthe %s is larger than the budget of nodes allows\n",
                printer.indent, "",
                explanation->verdict == VERDICT_UNKNOWN ? "search" : "explanation");
    for (int i = 0; i < explanation->line_count; i++) {
        printer.line = explanation->lines[i].line;
        printer.shown = NULL;
        printer.globals_shown = false;
        if (concept->line_count > 1)
            fprintf(printer.out, "%*sline %d of %d\n", printer.indent, "",
                    (int)(printer.line - concept->lines) + 1, concept->line_count);
        if (explanation->lines[i].proof)
            print_proof(concept->line_count > 1 ? indented(printer) : printer,
                        explanation->lines[i].proof);
    }
}

void proof_print(FILE *out, const Rules *rules, const Explanation *explanation)
{
    Arena arena = {0};
    print_explanation((ProofPrinter){out, &arena, .rules = rules}, explanation);
    arena_free(&arena);
}
