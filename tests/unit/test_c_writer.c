/* The layout, tables and comments of the C writer. */
#include "compiler/codegen/c_writer.h"

#include <setjmp.h>
#include <stddef.h>
#include <string.h>

#include <cmocka.h>

static void statements_are_indented_by_depth(void **unused)
{
    (void)unused;
    Arena arena = {0};
    CWriter c = c_fragment_open(&arena);
    c_open(&c, "int f(int n)");
    c_open(&c, "if (n > %d)", 1);
    c_control(&c, "while (n)");
    c_control(&c, "if (--n)");
    c_line(&c, "return n +\n1;");
    c_else(&c);
    c_unindented(&c, "done:");
    c_line(&c, "n = 0;");
    c_close(&c);
    c_close(&c);
    assert_string_equal(c_fragment_close(&c), "int f(int n)\n"
                                              "{\n"
                                              "    if (n > 1) {\n"
                                              "        while (n)\n"
                                              "            if (--n)\n"
                                              "                return n +\n"
                                              "                    1;\n"
                                              "    } else {\n"
                                              "done:\n"
                                              "        n = 0;\n"
                                              "    }\n"
                                              "}\n\n");
    arena_free(&arena);
}

static void a_fragment_takes_the_prefixes_of_its_file(void **unused)
{
    (void)unused;
    Arena arena = {0};
    CWriter fragment = c_fragment_open(&arena);
    c_line(&fragment, "@wyl_a @WYL_B @game_c @private_d '@'");
    Text text = {.arena = &arena};
    CWriter c = c_writer_open(&arena, text_stream(&text), "my_", "hex");
    c.private_prefix = "my_1_";
    c_insert(&c, c_fragment_close(&fragment));
    fclose(c.out);
    assert_string_equal(text_string(&text), "my_a MY_B my_hex_c my_1_d '@'\n");
    arena_free(&arena);
}

static void a_table_has_the_narrowest_type(void **unused)
{
    (void)unused;
    static const uint32_t largest[] = {255, 256, 65535, 65536}, bits[] = {8, 16, 16, 32};
    Arena arena = {0};
    for (int i = 0; i < 4; i++) {
        CTable table = {(uint32_t[]){1, largest[i]}, 2};
        CWriter c = c_fragment_open(&arena);
        c_table(&c, "t", table);
        assert_string_equal(
            c_fragment_close(&c),
            C_TEXT(&c, "static const uint%u_t t[2] = {\n    1,%u,\n};\n\n", bits[i], largest[i]));
        assert_int_equal(c_table_bytes(table), 2 * bits[i] / 8);
    }
    arena_free(&arena);
}

static void a_quotation_cannot_leave_its_comment(void **unused)
{
    (void)unused;
    static const char quoted[] = "a */*\r/ b ?\?\?/\n@wyl_ \033\\";
    Arena arena = {0};
    Text text = {.arena = &arena};
    CWriter c = c_writer_open(&arena, text_stream(&text), "my_", "hex");
    c_open_comment(&c, "");
    c_comment_quotation(&c, quoted, strlen(quoted));
    c_close_comment(&c);
    fclose(c.out);
    assert_string_equal(text_string(&text),
                        "/*\n *     a * / * / b ? ? ?/\n *     @wyl_ _|\n */\n");
    arena_free(&arena);
}

int main(void)
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(statements_are_indented_by_depth),
                                       cmocka_unit_test(a_fragment_takes_the_prefixes_of_its_file),
                                       cmocka_unit_test(a_table_has_the_narrowest_type),
                                       cmocka_unit_test(a_quotation_cannot_leave_its_comment)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
