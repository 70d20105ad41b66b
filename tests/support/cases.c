/* Cases for tests. */
#include "tests/support/support.h"

Case *test_parse(const char *text) {
    Case *c = NULL;
    Error error;
    if (case_parse(test_arena(), "test.cl", string_bytes(text), NULL, &c, &error) != STATUS_OK) {
        (void)fprintf(stderr, "%s\n", text);
        fail_msg("%s", error.text);
    }
    return c;
}

Case *test_load(const char *path) {
    Case *c = NULL;
    Error error;
    if (case_load(test_arena(), path, NULL, &c, &error) != STATUS_OK) fail_msg("%s", error.text);
    return c;
}
