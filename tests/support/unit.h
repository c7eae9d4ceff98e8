/* cmocka, with the headers that must come before it. */
#ifndef WYL_TESTS_UNIT_H
#define WYL_TESTS_UNIT_H

#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>

#endif
