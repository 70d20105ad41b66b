/* The drivers that `make drivers` adds. Each test is skipped where one that it needs is absent. */
#include "core/base/file.h"
#include "tests/target/rig.h"

#define FORMAT(...) string_format(test_arena(), __VA_ARGS__)

static const Target *needed(const char *name) {
    static TargetList installed;
    if (!installed.count) assert_int_equal(targets_list(test_arena(), &(TargetChoice){0}, &installed, NULL), STATUS_OK);
    for (size_t i = 0; i < installed.count; i++)
        if (string_equal(installed.at[i]->name, name)) return installed.at[i];
    print_message("%s is not installed\n", name);
    skip();
    abort();
}

static void a_work_group_method_cures_pocl7(void **state) {
    (void)state;
    if (needed("pocl7")->release != 701) skip(); /* a later release may have fixed it */
    Ran ran =
        RUN("cldiverge", "run", "corpus/regressions/pocl7-early-return.cl", "--json", "-d", "pocl7", "-d", "pocl7+cbs");
    assert_field(rig_result(ran, "pocl7"), "verdict", "wrong-result");
    assert_field(rig_result(ran, "pocl7+cbs"), "verdict", "ok");
}

static void each_trial_of_a_program_with_variables_gets_a_new_build(void **state) {
    (void)state;
    Runner *runner = NULL;
    assert_int_equal(runner_open(needed("intel"), NULL, &runner, NULL), STATUS_OK);
    const Case *c = test_load("tests/check/cases/defined/program-variables.cl");
    Trial own = rig_trial_of(c), copy = rig_trial_of(case_clone(test_arena(), c));
    TrialList trials = {.at = (Trial[]){own, copy, own, copy}, .count = 4};
    rig_expect(rig_run(runner, trials, (RunOptions){0}), trials.count, SIZE_MAX, VERDICT_OK);
    assert_int_equal(runner_counts(runner).programs, 2);
    trials = (TrialList){.at = (Trial[]){own, own}, .count = 2};
    rig_expect(rig_run(runner, trials, (RunOptions){.repeats = true}), trials.count, 1, VERDICT_SKIPPED);
    runner_close(runner);
}

static void pocl7_runs_image_kernels(void **state) {
    (void)state;
    needed("pocl7");
    const char *path = test_file("k.cl", "//@ image in 1x1 rgba int readonly = 1 2 3 4\n//@ buffer out int[1]\n"
                                         "//@ run k(out, in) global 1\n__kernel void k(__global int *out, __read_only "
                                         "image2d_t in) { *out = read_imagei(in, (int2)(0)).y; }\n");
    assert_field(rig_result(RUN("cldiverge", "run", path, "--json", "-d", "pocl7"), "pocl7"), "verdict", "ok");
}

static void the_targets_of_sid_take_a_float_case(void **state) {
    (void)state;
    needed("rusticl-sid");
    Ran ran = RUN("cldiverge", "run", rig_file("out[id] = fma(id, 2.0f, n);"), "--json", "-d", "rusticl-sid", "-d",
                  "zink-sid", "-d", "module=rusticl-sid", "--route", "spirv", "-d", "radeonsi-sid", "-d", "amdgpu-sid");
    static const char *const names[] = {"rusticl-sid", "zink-sid", "module", "radeonsi-sid", "amdgpu-sid"};
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        assert_field(rig_result(ran, names[i]), "verdict", "ok");
        assert_int_equal(test_json_integer(rig_result(ran, names[i]), "compared"), i < 3 ? 4 : 0);
    }
}

/* Clang, after a script has had its way with a program that has a `do` loop. */
static json_t *result_with_translator(const char *device, const char *before, const char *after) {
    const Target *clang = needed("amdgpu-sid");
    const char *script =
        rig_script(FORMAT("%s\n'%s' %s -c --target=spirv64v1.2 \"$1\" -o \"$2\"\ngrep -qw do \"$1\" || exit 0\n%s",
                          before, clang->launcher, clang->device_name, after));
    Ran ran = RUN("cldiverge", "run", rig_file(KERNEL_DO), "--json", "-d", device, "--route", "spirv",
                  "--spirv-compiler", FORMAT("%s {in} {out}", script));
    assert_status(ran, 1);
    return rig_result(ran, device);
}

static void an_invalid_module_is_the_translators_fault(void **state) {
    (void)state;
    json_t *row = result_with_translator("rusticl-sid", "", "truncate -s -4 \"$2\"");
    assert_field(row, "at_fault", "translator");
    assert_contains(test_json_string(row, "detail"), "the SPIR-V compiler failed: the validator");
}

static void a_call_that_the_module_leaves_undefined_is_the_translators_fault(void **state) {
    (void)state;
    needed("intel");
    json_t *row =
        result_with_translator("rusticl-sid", "sed -i '1i int missing(int);\ns/id + i/missing(id)/' \"$1\"", "");
    assert_field(row, "verdict", "build-error");
    assert_field(row, "at_fault", "translator");
}

static void a_module_that_is_wrong_everywhere_is_the_translators_fault(void **state) {
    (void)state;
    needed("intel");
    json_t *row = result_with_translator("rusticl-sid", "sed -i 's/id + i/id - i/' \"$1\"", "");
    assert_field(row, "verdict", "wrong-result");
    assert_field(row, "at_fault", "translator");
}

static void a_module_that_is_right_elsewhere_is_the_drivers_fault(void **state) {
    (void)state;
    needed("rusticl-sid");
    if (needed("pocl7")->release != 701) skip();
    Ran ran = RUN("cldiverge", "run", "corpus/regressions/pocl7-early-return.cl", "--json", "-d", "pocl7", "--route",
                  "spirv");
    if (ran.status == 0) skip(); /* a later Clang may optimise the trigger away */
    assert_field(rig_result(ran, "pocl7"), "at_fault", "driver");
}

/* Zink happens to give the right value from Clang's wrong module. */
static void one_right_result_does_not_outweigh_several_wrong_ones(void **state) {
    (void)state;
    needed("intel");
    needed("zink-sid");
    Ran ran = RUN("cldiverge", "run", "tests/triage/twins/spirv-lane-of-vloada-half3.cl", "--json", "-d", "intel",
                  "--route", "spirv");
    if (ran.status == 0) skip(); /* a later Clang may be mended */
    assert_field(rig_result(ran, "intel"), "at_fault", "translator");
}

/* A stray read may give the zero that is expected, and a stray store may do no harm. */
static void a_stray_access_that_passes_elsewhere_proves_no_module_right(void **state) {
    (void)state;
    needed("intel");
    needed("pocl7");
    needed("amdgpu-sid");
    static const char *const paths[] = {"tests/triage/twins/spirv-zero-behind-pointer.cl",
                                        "tests/triage/twins/spirv-store-behind-pointer.cl"};
    for (size_t i = 0; i < COUNT_OF(paths); i++) {
        Ran ran = RUN("cldiverge", "run", paths[i], "--json", "-d", "intel", "--route", "spirv");
        if (ran.status == 0) skip(); /* a later Clang may be mended */
        assert_string_not_equal(test_json_string(rig_result(ran, "intel"), "at_fault"), "driver");
        ran = RUN("cldiverge", "explain", paths[i], "-d", "intel", "--route", "spirv");
        assert_true(string_starts_with(ran.out, "clang-spirv "));
    }
}

static void the_translator_is_not_blamed_for_what_its_spirv_lacks(void **state) {
    (void)state;
    needed("amdgpu-sid");
    needed("intel");
    const char *path = rig_file("out[id] = sub_group_broadcast_first(n);");
    Ran ran = RUN("cldiverge", "run", path, "--json", "-d", "intel", "--route", "spirv");
    assert_field(rig_result(ran, "intel"), "verdict", "skipped");
    assert_contains(test_json_string(rig_result(ran, "intel"), "detail"), "SPIR-V 1.2 cannot express");
}

static void a_setting_that_conflicts_with_the_kernel_is_no_bug(void **state) {
    (void)state;
    needed("intel");
    const char *path = test_file("k.cl", "//@ options -cl-std=CL3.0\n//@ buffer out int[1]\n//@ run k(out) global 1\n"
                                         "__kernel __attribute__((intel_reqd_sub_group_size(8)))\n"
                                         "void k(__global int *out) { *out = 1; }\n");
    Ran ran = RUN("cldiverge", "run", path, "--json", "-d", "intel", "-d", "intel+width4");
    assert_field(rig_result(ran, "intel"), "verdict", "ok");
    assert_field(rig_result(ran, "intel+width4"), "verdict", "skipped");
}

static void start_up_is_cached_and_no_case_is(void **state) {
    (void)state;
    const Target *rusticl = needed("rusticl-sid");
    const char *cache = test_folder();
    setenv("XDG_CACHE_HOME", cache, 1);
    size_t entries = 0;
    for (size_t i = 0; i < 2; i++) {
        Runner *runner = NULL;
        assert_int_equal(runner_open(rusticl, NULL, &runner, NULL), STATUS_OK);
        Outcome *outcome = rig_run(runner, rig_trials(1, 0, i ? KERNEL_DO : KERNEL_PLAIN), (RunOptions){0});
        rig_expect(outcome, 1, 0, VERDICT_OK);
        assert_null(strstr(outcome->log, "cache"));
        runner_close(runner);
        size_t now = test_files(cache, "").count;
        if (i) assert_int_equal(now, entries);
        entries = now;
    }
    unsetenv("XDG_CACHE_HOME");
    assert_int_not_equal(entries, 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_work_group_method_cures_pocl7),
        cmocka_unit_test(each_trial_of_a_program_with_variables_gets_a_new_build),
        cmocka_unit_test(pocl7_runs_image_kernels),
        cmocka_unit_test(the_targets_of_sid_take_a_float_case),
        cmocka_unit_test(an_invalid_module_is_the_translators_fault),
        cmocka_unit_test(a_call_that_the_module_leaves_undefined_is_the_translators_fault),
        cmocka_unit_test(a_module_that_is_wrong_everywhere_is_the_translators_fault),
        cmocka_unit_test(a_module_that_is_right_elsewhere_is_the_drivers_fault),
        cmocka_unit_test(one_right_result_does_not_outweigh_several_wrong_ones),
        cmocka_unit_test(a_stray_access_that_passes_elsewhere_proves_no_module_right),
        cmocka_unit_test(the_translator_is_not_blamed_for_what_its_spirv_lacks),
        cmocka_unit_test(a_setting_that_conflicts_with_the_kernel_is_no_bug),
        cmocka_unit_test(start_up_is_cached_and_no_case_is),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
