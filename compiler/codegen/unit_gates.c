#include "compiler/codegen/unit_gates.h"

static const char *gate_text(Arena *arena, const Function *gate, int kind)
{
    int count = gate->parameters.count - 2;
    Text parameters = {.arena = arena}, features = {.arena = arena};
    for (int i = 0; i < count; i++) {
        text_printf(&parameters, ", int64_t f%d", i);
        text_separate(&features, ", ");
        text_printf(&features, "f%d", i);
    }
    CWriter c = c_fragment_open(arena);
    c_open(&c, "static inline bool @private_%s(const @game_position *p, @wyl_list *list%s)",
           gate->name, text_string(&parameters));
    c_line(&c, "(void)p;");
    c_line(&c, "@wyl_gate *gate = (@wyl_gate *)list;");
    c_line(&c, "const int64_t features[] = {%s};", text_string(&features));
    c_line(&c, "return gate->admits(gate, %d, features, %d);", kind, count);
    c_close(&c);
    return c_fragment_close(&c);
}

void unit_gates_define(Arena *arena, const GatedSearch *search)
{
    for (int kind = 0; kind < GATE_COUNT; kind++)
        if (search->gates[kind])
            search->gates[kind]->text = gate_text(arena, search->gates[kind], kind);
}

void unit_gates_export(CWriter *c, int index, const GatedSearch *search)
{
    c_short_function(
        c, C_TEXT(c, "bool wyl_test_gated_%d(const @game_position *p, @wyl_gate *gate)", index),
        "return @private_%s(p, (@wyl_list *)gate);", search->test->name);
}
