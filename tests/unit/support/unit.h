/* cmocka, with what it needs included before it. */
#pragma once

#include <math.h>
#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

#include <cmocka.h>

#define TEST(name) static void name(void **test_state __attribute__((unused)))

/* The Bytes of a string literal, which may hold zeros. */
#define LITERAL(text) ((Bytes){(const uint8_t *)(text), sizeof(text) - 1})

/* cmocka's own float check compares in single precision, and lets a NaN pass. */
#define assert_near(actual, expected, tolerance)                                                   \
    check_near((actual), (expected), (tolerance), __FILE__, __LINE__)

static inline void check_near(double actual, double expected, double tolerance, const char *file,
                              int line)
{
    if (!(fabs(actual - expected) <= tolerance)) {
        print_error("%.12g is not within %g of %.12g\n", actual, tolerance, expected);
        _fail(file, line);
    }
}

#define assert_contains(text, part) check_contains((text), (part), __FILE__, __LINE__)

static inline void check_contains(const char *text, const char *part, const char *file, int line)
{
    if (!text || !strstr(text, part)) {
        print_error("\"%s\" does not contain \"%s\"\n", text ? text : "(null)", part);
        _fail(file, line);
    }
}

/* A failed assertion never returns, which cmocka does not tell the static analyser. */
#ifdef __clang_analyzer__
#undef assert_true
#undef assert_non_null
#define assert_true(condition) ((condition) ? (void)0 : abort())
#define assert_non_null(pointer) ((pointer) ? (void)0 : abort())
#endif
