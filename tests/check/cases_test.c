/* Every file under cases/ is a test. Its folder is its verdict. Unless that is `defined`, its first line ends in the
 * problem's kind, and the line of the problem ends in "// here". */
#include "core/base/file.h"
#include "tests/support/support.h"

#include <string.h>

static Check check_briefly(const Case *c, bool trace) {
    CheckOptions options = {.limits = DEFAULT_LIMITS, .trace = trace};
    options.limits.steps = 1000000;
    Check check;
    check_case(test_arena(), c, &options, &check);
    return check;
}

static const char *expected_answer(const char *path) {
    Arena *arena = test_arena();
    const char *verdict = path_name(path_folder(arena, path)), *text = test_read(path);
    const char *mark = strstr(text, "// here");
    if (!mark) return verdict;
    unsigned line = 1;
    for (const char *at = text; at < mark; at++) line += *at == '\n';
    const char *kind = strchr(text, ':') + 2;
    return string_format(arena, "%s %.*s at line %u", verdict, (int)strcspn(kind, "\n"), kind, line);
}

static const char *answer(const Case *c, const Check *check) {
    const char *verdict = check_verdict_name(check->verdict);
    if (check->verdict != CHECK_DEFINED)
        return string_format(test_arena(), "%s %s at line %u", verdict, check->problem.kind, check->problem.line);
    Differences unmet = check_expectations(test_arena(), c, check);
    if (!unmet.total) return verdict;
    return string_format(test_arena(), "defined, with element %zu = %lld", unmet.first.at[0].index,
                         (long long)unmet.first.at[0].actual);
}

static void each_case_gets_its_answer(void **state) {
    (void)state;
    StringList paths = test_files("tests/check/cases", ".cl");
    unsigned wrong = 0;
    for (size_t i = 0; i < paths.count; i++) {
        const Case *c = test_load(paths.at[i]);
        Check check = check_briefly(c, false), traced = check_briefly(c, true);
        const char *expected = expected_answer(paths.at[i]), *got = answer(c, &check);
        /* A trace changes nothing, so a case that a mutation admitted stays admitted. */
        assert_string_equal(got, answer(c, &traced));
        assert_int_equal(check.steps, traced.steps);
        if (string_equal(expected, got)) continue;
        print_error("%s: expected %s, got %s: %s\n", paths.at[i], expected, got,
                    check.problem.message ? check.problem.message : "");
        wrong++;
    }
    assert_int_equal(wrong, 0);
}

static void printing_keeps_the_answer(void **state) {
    (void)state;
    StringList paths = test_files("tests/check/cases", ".cl");
    for (size_t i = 0; i < paths.count; i++) {
        /* The printed program has a uint for an enum and an array for a literal, and so is another program. */
        if (strstr(test_read(paths.at[i]), "// Only as written.")) continue;
        const Case *c = test_load(paths.at[i]), *again = test_parse(case_print(test_arena(), c));
        Check check = check_briefly(c, false), other = check_briefly(again, false);
        bool same = check.verdict == other.verdict &&
                    (check.verdict == CHECK_DEFINED ? !check_expectations(test_arena(), again, &other).total
                                                    : string_equal(check.problem.kind, other.problem.kind));
        if (!same) fail_msg("%s: %s, but once printed %s", paths.at[i], answer(c, &check), answer(again, &other));
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(each_case_gets_its_answer),
                                       cmocka_unit_test(printing_keeps_the_answer)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
