/* Host commands on POCL 3, the oracle: its verdicts, and the reproducers. The first line of a case names the drivers
 * that fail it. */
#include "core/base/file.h"
#include "tests/target/rig.h"

static void the_oracle_is_blamed_where_a_case_says_so(void **state) {
    (void)state;
    TargetList targets;
    Error error;
    if (targets_choose(test_arena(), &(TargetChoice){0}, &targets, &error) != STATUS_OK) fail_msg("%s", error.text);
    const Target *oracle = targets.at[0];
    Runner *runner = NULL;
    assert_int_equal(runner_open(oracle, NULL, &runner, NULL), STATUS_OK);
    StringList paths = test_files("tests/host/cases", ".cl");
    for (size_t i = 0; i < paths.count; i++) {
        Trial trial = rig_trial_of(test_load(paths.at[i]));
        assert_int_equal(check_expectations(test_arena(), trial.c, trial.check).total, 0);
        const Outcome *outcome = rig_run(runner, (TrialList){&trial, 1, 1}, (RunOptions){.own_text = true});
        const char *first_line = string_split(test_arena(), trial.c->source, "\n").at[0];
        bool fails = strings_contain(string_split(test_arena(), first_line, " "), oracle->name);
        if (fails ? !verdict_is_failure(outcome->verdict) : outcome->verdict != VERDICT_OK)
            fail_msg("%s is %s on %s: %s", paths.at[i], verdict_name(outcome->verdict), oracle->name, outcome->detail);
    }
    runner_close(runner);
}

static Ran reproduce(const char *path, const char **folder) {
    *folder = path_join(test_arena(), test_folder(), "report");
    assert_in_range(RUN("cldiverge", "report", path, "-d", "pocl3", "-o", *folder).status, 0, 1);
    const char *program = path_join(test_arena(), *folder, "repro");
    assert_status(RUN("cc", "-Wall", "-Wextra", "-Werror", path_join(test_arena(), *folder, "repro.c"), "-lOpenCL",
                      "-o", program),
                  0);
    return RUN(program);
}

static void a_runtime_finding_has_a_reproducer_with_no_kernel(void **state) {
    (void)state;
    const char *folder = NULL;
    Ran ran = reproduce("tests/host/cases/fill-image-rounding.cl", &folder);
    assert_status(ran, 1);
    assert_contains(ran.out, "unorm8[0] is 100, expected 101");
    assert_contains(test_read(path_join(test_arena(), folder, "report.md")), "- Class: runtime.");
    assert_null(strstr(test_read(path_join(test_arena(), folder, "repro.c")), "clBuildProgram"));
}

static void the_reproducer_of_a_right_list_passes(void **state) {
    (void)state;
    const char *folder = NULL;
    assert_status(reproduce("tests/host/cases/every-call.cl", &folder), 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_oracle_is_blamed_where_a_case_says_so),
        cmocka_unit_test(a_runtime_finding_has_a_reproducer_with_no_kernel),
        cmocka_unit_test(the_reproducer_of_a_right_list_passes),
    };
    return cmocka_run_group_tests(tests, rig_no_further_drivers, NULL);
}
