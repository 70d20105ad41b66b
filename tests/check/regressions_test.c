/* Each reported driver bug stays a defined case, with the result that its report gave. No driver runs: some of
 * these cases hang or fault. */
#include "tests/support/support.h"

static void every_regression_is_defined_and_meets_its_expect_lines(void **state) {
    (void)state;
    StringList files = test_files("corpus/regressions", ".cl");
    for (size_t i = 0; i < files.count; i++) {
        const Case *c = test_load(files.at[i]);
        Check check = test_check(c);
        if (check.verdict != CHECK_DEFINED) fail_msg("%s: %s", files.at[i], check.problem.message);
        if (check_expectations(test_arena(), c, &check).total) fail_msg("%s has another result", files.at[i]);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(every_regression_is_defined_and_meets_its_expect_lines)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
