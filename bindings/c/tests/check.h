// Assertions that stay in a release build.
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include <taut.h>

static inline void check_at(bool holds, const char *text, const char *file, int line) {
    if (holds) return;
    fprintf(stderr, "%s:%d: %s\n  last error: %s\n", file, line, text, taut_last_error());
    exit(1);
}

#define CHECK(...) check_at((__VA_ARGS__), #__VA_ARGS__, __FILE__, __LINE__)
#define NEAR(found, expected) CHECK(fabs((found) - (expected)) < 1e-9)
#define OK(call) CHECK((call) == TAUT_OK)
#define INVALID(call, words) CHECK((call) == TAUT_INVALID_INPUT && strstr(taut_last_error(), words))
