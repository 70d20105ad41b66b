/* The files in contrib/, each before its own linter. A linter that is not installed skips its test. */
#include "core/base/file.h"
#include "tests/support/support.h"

static void expect_silence(Ran ran) {
    if (ran.status == 127) skip();
    assert_status(ran, 0);
    assert_string_equal(ran.out, "");
    assert_string_equal(ran.err, "");
}

/* The units name an installed program, so they are checked as part of a small system that has one. */
static void systemd_accepts_the_units(void **state) {
    (void)state;
    const char *root = test_folder();
    assert_status(RUN("install", "-D", "-t", path_join(test_arena(), root, "usr/bin"), test_built("cldiverge")), 0);
    assert_status(RUN("install", "-D", "-m", "644", "-t", path_join(test_arena(), root, "etc/systemd/system"),
                      "contrib/systemd/cldiverge.service", "contrib/systemd/cldiverge.timer"),
                  0);
    expect_silence(RUN("systemd-analyze", "verify", "--man=no", "--recursive-errors=no", "--root", root,
                       "cldiverge.service", "cldiverge.timer"));
}

static void actionlint_accepts_the_workflow(void **state) {
    (void)state;
    expect_silence(RUN("actionlint", "contrib/github/nightly.yml"));
}

static void shellcheck_accepts_the_slurm_script(void **state) {
    (void)state;
    expect_silence(RUN("shellcheck", "contrib/slurm/campaign.sh"));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(systemd_accepts_the_units),
        cmocka_unit_test(actionlint_accepts_the_workflow),
        cmocka_unit_test(shellcheck_accepts_the_slurm_script),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
