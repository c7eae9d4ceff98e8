/* The IR as text. A node that is used more than once is printed once, as `%n = ...`. */
#include "compiler/ir/module.h"

#include "compiler/ir/analysis.h"
#include "compiler/ir/geometry.h"
#include "runtime/notation/notation.h"

#include <inttypes.h>

enum { INLINE_COST = 24 };

typedef struct {
    Graph *graph;
    FILE *out;
    ExprMap seen, shared, labels;
    int label_count;
} IrPrinter;

static const char *const fold_names[] = {"any", "union", "sum", "max", "first"};

static void print_value(const IrPrinter *printer, Type type, int value)
{
    const Game *game = printer->graph->game;
    Name name;
    if (type == TYPE_SQUARE || type == TYPE_SET) {
        notation_square_name(game, value, name);
        fputs(name, printer->out);
    } else if (type == TYPE_PIECE || type == TYPE_PIECES) {
        fputs(value == PIECE_NONE ? "none" : game->pieces[value], printer->out);
    } else if (value < game->direction_count) {
        fputs(game->directions[value].name, printer->out);
    } else {
        Vector vector = printer->graph->vectors[value];
        fprintf(printer->out, "(%d, %d)", vector.files, vector.ranks);
    }
}

static void print_constant(const IrPrinter *printer, const Expr *constant)
{
    FILE *out = printer->out;
    if (constant == printer->graph->everywhere) {
        fputs("everywhere", out);
    } else if (constant->bits) {
        bool most = constant->type == TYPE_SET && constant->probability > 0.5;
        Bits listed =
            most ? bits_minus(&printer->graph->game->squares, constant->bits) : *constant->bits;
        fputs(most ? "{all but " : "{", out);
        BITS_EACH (member, &listed) {
            fputs(member == bits_next(&listed, 0) ? "" : " ", out);
            print_value(printer, constant->type, member);
        }
        fputc('}', out);
    } else if (constant->type == TYPE_BOOL) {
        fputs(constant->number ? "true" : "false", out);
    } else if (constant->type == TYPE_WORD) {
        fprintf(out, "0x%" PRIx64, (Word)constant->number);
    } else if (constant->type == TYPE_NUMBER) {
        fprintf(out, "%" PRId64, constant->number);
    } else {
        print_value(printer, constant->type, (int)constant->number);
    }
}

static void print_cells(const IrPrinter *printer, Contents contents)
{
    const Game *game = printer->graph->game;
    const char *separator = contents & 1 ? ", " : "";
    fputs(contents & 1 ? "[empty" : "[", printer->out);
    for (int enemy = 0; enemy < 2; enemy++) {
        bool whole = contents_within(contents_of_side(game, enemy), contents);
        for (int piece = 1; piece < (whole ? 2 : game->piece_count); piece++)
            if (contents & contents_of(game, enemy, piece)) {
                fprintf(printer->out, "%s%s%s%s", separator, enemy ? "enemy" : "own",
                        whole ? "" : " ", whole ? "" : game->pieces[piece]);
                separator = ", ";
            }
    }
    fputc(']', printer->out);
}

static bool is_leaf(const Expr *expr)
{
    return expr->count == 0 || expr->op == OP_CELLS;
}

static void print_head(const IrPrinter *printer, const Expr *expr)
{
    FILE *out = printer->out;
    if (expr->op == OP_FOLD || expr->op == OP_SERIES)
        fprintf(out, "%s%s", fold_names[expr->number], expr->op == OP_FOLD ? "_over" : "");
    else if (expr->function || expr->table || expr->op == OP_NAMED)
        fputs(expr->function ? expr->function->name
              : expr->table  ? expr->table->name
                             : expr->name,
              out);
    else if (expr->number)
        fprintf(out, "%s.%" PRId64, op_info[expr->op].name, expr->number);
    else
        fputs(op_info[expr->op].name, out);
}

static void print_operand(const IrPrinter *printer, const Expr *expr, int depth);

static void print_node(const IrPrinter *printer, const Expr *expr, int depth)
{
    print_head(printer, expr);
    fputc('(', printer->out);
    bool nested = expr->heavy && expr->op != OP_CALL && expr->op != OP_EMIT;
    for (int i = 0; i < expr->count; i++) {
        bool breaks = nested && (expr->op != OP_FOLD || i == 2);
        fputs(i == 0 ? "" : breaks ? "," : ", ", printer->out);
        if (breaks)
            fprintf(printer->out, "\n%*s", 2 * depth + 6, "");
        print_operand(printer, expr->operands[i], depth + 1);
    }
    fputc(')', printer->out);
}

static void print_operand(const IrPrinter *printer, const Expr *expr, int depth)
{
    const int *label = map_get(&printer->labels, expr);
    if (label)
        fprintf(printer->out, "%%%d", *label);
    else if (expr->op == OP_CONSTANT)
        print_constant(printer, expr);
    else if (expr->op == OP_VARIABLE)
        fputs(expr->name, printer->out);
    else if (expr->op == OP_CELLS)
        print_cells(printer, (Contents)expr->number);
    else
        print_node(printer, expr, depth);
}

static void find_shared(IrPrinter *printer, Expr *expr)
{
    if (!map_visit(printer->graph, &printer->seen, expr)) {
        map_put(printer->graph, &printer->shared, expr, expr);
        return;
    }
    for (int i = 0; i < expr->count; i++)
        find_shared(printer, expr->operands[i]);
}

static void print_definitions(IrPrinter *printer, Expr *expr, bool in_expression)
{
    if (is_leaf(expr) || map_get(&printer->labels, expr))
        return;
    for (int i = 0; i < expr->count; i++)
        print_definitions(printer, expr->operands[i], !expr->heavy);
    bool long_line = in_expression && expr->cost > INLINE_COST && expr->count > 1;
    if (!long_line && !map_get(&printer->shared, expr))
        return;
    int *label = ARENA_NEW(printer->graph->arena, int);
    *label = ++printer->label_count;
    fprintf(printer->out, "    %%%d = ", *label);
    print_node(printer, expr, 0);
    fputc('\n', printer->out);
    map_put(printer->graph, &printer->labels, expr, label);
}

static void print_function(Graph *graph, const Function *function, FILE *out)
{
    fprintf(out, "%s(", function->name);
    for (int i = 0; i < function->parameters.count; i++)
        fprintf(out, "%s%s", i ? ", " : "", function->parameters.items[i]->name);
    fputs(")\n", out);

    IrPrinter printer = {.graph = graph, .out = out};
    find_shared(&printer, function->body);
    print_definitions(&printer, function->body, false);
    fputs("    ", out);
    print_operand(&printer, function->body, 0);
    fputc('\n', out);
}

void module_print(Module *module, FILE *out)
{
    for (int i = 0; i < module->function_count; i++) {
        fputs(i ? "\n" : "", out);
        print_function(&module->graph, module->functions[i], out);
    }
}
