#include "runtime/random.h"
#include "runtime/terminal.h"
#include "tests/support/unit.h"

#include <locale.h>
#include <stdlib.h>
#include <string.h>
#include <wchar.h>

static void assert_shown(const char *text, const char *expected)
{
    char *copy = strdup(text), *written;
    size_t length;
    copy[terminal_sanitize(copy, strlen(copy))] = '\0';
    assert_string_equal(copy, expected);
    FILE *out = open_memstream(&written, &length);
    terminal_write(out, text, strlen(text));
    terminal_printf(out, "%s", text);
    fclose(out);
    assert_int_equal(length, 2 * strlen(expected));
    assert_memory_equal(written, expected, length / 2);
    assert_string_equal(written + length / 2, expected);
    free(written);
    free(copy);
}

static void control_codes_are_replaced(void **state)
{
    (void)state;
    assert_shown("\033[31mred\a\177", "?[31mred??");
    assert_shown("a\tb\r\nc", "a b  c");
    assert_shown("\xc2\x9bm \x9bm \xc2\x80\xc2\x9f", "?m ?m ??");
    assert_shown("\xc0\x9b \xe0\x82\x9b \xe2\x80", "\xc0? \xe0\x82? \xe2\x80");
    assert_shown("\x8aip\x9a \x96 \x90\x9d", "\x8aip\x9a \x96 ??"); /* Windows-1252 */
}

static void other_text_is_kept(void **state)
{
    (void)state;
    assert_shown("", "");
    assert_shown("Đurić – ♘f3 棋 🨀\xc2\xa0", "Đurić – ♘f3 棋 🨀\xc2\xa0");
    assert_shown("M\xefra \xc2", "M\xefra \xc2");
}

/* The C library decodes the result. What is not UTF-8 is taken as Windows-1252. */
static void random_bytes_leave_no_control_code(void **state)
{
    (void)state;
    static const char bytes[] = "\0\033a\177\x80\x8f\x9b\xa0\xbf\xc0\xc2\xc3\xe0\xe2\xed\xf0\xf4";
    assert_non_null(setlocale(LC_CTYPE, "C.UTF-8"));
    Random random = {1};
    for (int round = 0; round < 20000; round++) {
        char text[8];
        for (size_t i = 0; i < sizeof text; i++)
            text[i] = bytes[random_next(&random) % (sizeof bytes - 1)];
        size_t length = terminal_sanitize(text, sizeof text);
        for (size_t at = 0, size; at < length; at += size) {
            wchar_t code;
            size = mbrtowc(&code, text + at, length - at, &(mbstate_t){0});
            if (size > length)
                code = text[at] == '\x80' ? L'€' : (unsigned char)text[at], size = 1;
            assert_true(code >= ' ' && (code < 0x7f || code >= 0xa0));
        }
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(control_codes_are_replaced),
                                       cmocka_unit_test(other_text_is_kept),
                                       cmocka_unit_test(random_bytes_leave_no_control_code)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
