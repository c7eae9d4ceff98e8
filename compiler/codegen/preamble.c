#include "compiler/codegen/preamble.h"

#include <string.h>

bool preamble_claim(const SourceFile *file, const char *name)
{
    SharedNames *shared = file->shared;
    for (int i = 0; i < shared->count; i++)
        if (strcmp(shared->names[i], name) == 0)
            return false;
    ARENA_PUSH(shared->arena, shared->names, shared->count,
               arena_format(shared->arena, "%s", name));
    return true;
}

/* Such as `words[0], words[1]`. */
static const char *each_word(const SourceFile *file, const char *before, const char *after)
{
    Text list = {.arena = file->c->arena};
    for (int i = 0; i < file->game->set_words; i++) {
        text_separate(&list, ", ");
        text_printf(&list, "%s%d%s", before, i, after);
    }
    return text_string(&list);
}

void preamble_fragment(const SourceFile *file, const char *name)
{
    CWriter *c = file->c;
    if (preamble_claim(file, name))
        c_insert_file(c, C_TEXT(c, "runtime/generated/%s.inc", name),
                      (CSubstitution[]){{"@bits", C_TEXT(c, "%d", set_bits(file->game))},
                                        {"@words", C_TEXT(c, "%d", file->game->set_words)},
                                        {"@parameters", each_word(file, "uint64_t w", "")},
                                        {"@arguments", each_word(file, "w", "")},
                                        {"@loads", each_word(file, "words[", "]")},
                                        {0}});
}

static void emit_table(const SourceFile *file, const Table *table)
{
    CWriter *c = file->c;
    if (!preamble_claim(file, table->name))
        return;
    c_open_guard(c, C_TEXT(c, "HAS_%s", table->name));
    if (table->comment && has_comments(file))
        c_comment(c, "%s", table->comment);
    c_table_words(c, C_TEXT(c, "@wyl_%s", table->name), table->entries, (size_t)table->count,
                  table->of_bytes);
    c_close_guard(c);
}

typedef struct {
    const SourceFile *file;
    Graph *graph;
    ExprMap seen;
} Needs;

static void emit_needs(Needs *needs, Expr *expr)
{
    if (expr->count == 0 || !map_visit(needs->graph, &needs->seen, expr))
        return;
    for (int i = 0; i < expr->count; i++)
        emit_needs(needs, expr->operands[i]);
    if (expr->table)
        emit_table(needs->file, expr->table);
    if (expr->op == OP_HIGHEST || expr->op == OP_LINE || expr->op == OP_LONG_LINE)
        preamble_fragment(needs->file, "highest");
    if (expr->op == OP_LINE || expr->op == OP_LONG_LINE)
        preamble_fragment(needs->file, "sliding");
    if (expr->op == OP_FOLD && expr->operands[1]->type != TYPE_TUPLE && !needs->file->has_host)
        preamble_fragment(needs->file, "each");
    if (expr->op == OP_COUNTS)
        preamble_fragment(needs->file, "counts");
    if (expr->op == OP_QUEUE)
        preamble_fragment(needs->file, "lanes");
}

void preamble_emit(const SourceFile *file, Module *module)
{
    preamble_fragment(file, "bits");
    if (file->game->set_words > 1)
        preamble_fragment(file, "wide");
    Needs needs = {file, .graph = &module->graph};
    for (int i = 0; i < module->function_count; i++) {
        if (module->functions[i]->is_rare)
            preamble_fragment(file, "apart");
        if (module->functions[i]->is_simd)
            preamble_fragment(file, "lanes");
        if (!module->functions[i]->text)
            emit_needs(&needs, module->functions[i]->body);
    }
}
