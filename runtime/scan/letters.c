#include "runtime/scan/letters.h"

#include "runtime/memory.h"

#include <ctype.h>
#include <iconv.h>
#include <limits.h>
#include <locale.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>
#include <wchar.h>
#include <wctype.h>

enum { GROWTH_MAX = 4 }; /* bytes of a result, for each byte of a text */

/* Returns the thread's previous locale. */
static locale_t enter_utf8(void)
{
    return uselocale(newlocale(LC_CTYPE_MASK, "C.UTF-8", (locale_t)0));
}

static void leave_utf8(locale_t previous)
{
    locale_t utf8 = uselocale(previous);
    if (utf8 != previous)
        freelocale(utf8);
}

static void lower_unicode(const char *text, char *out)
{
    locale_t previous = enter_utf8();
    for (size_t left = strlen(text), length; left > 0; text += length, left -= length) {
        wchar_t code = (unsigned char)*text;
        length = mbrtowc(&code, text, left, &(mbstate_t){0});
        length = length > left ? 1 : length;
        size_t written = wcrtomb(out, (wchar_t)towlower((wint_t)code), &(mbstate_t){0});
        out += written > MB_LEN_MAX ? 0 : written;
    }
    leave_utf8(previous);
}

/* Loading a locale is slow, so that waits for the first letter that needs it. */
char *letters_lower(const char *text)
{
    char *lower = memory_new(strlen(text) + 1, GROWTH_MAX), *out = lower;
    for (; *text && isascii(*text); text++)
        *out++ = (char)tolower((unsigned char)*text);
    if (*text)
        lower_unicode(text, out);
    return lower;
}

char *letters_ascii(const char *text)
{
    size_t left = strlen(text), room = left * GROWTH_MAX;
    char *ascii = memory_new(room + 1, 1), *out = ascii, *in = (char *)text;
    locale_t previous = enter_utf8();
    iconv_t converter = iconv_open("ASCII//TRANSLIT//IGNORE", "UTF-8");
    if ((intptr_t)converter != -1) {
        iconv(converter, &in, &left, &out, &room);
        iconv_close(converter);
    }
    leave_utf8(previous);
    return ascii;
}
