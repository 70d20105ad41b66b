/* `cldiverge explain` on real bugs. A test is skipped unless the very release that has its bug is installed. */
#include "tests/target/rig.h"

static void need(const char *name, unsigned release) {
    static TargetList installed;
    if (!installed.count) assert_int_equal(targets_list(test_arena(), &(TargetChoice){0}, &installed, NULL), STATUS_OK);
    for (size_t i = 0; i < installed.count; i++)
        if (string_equal(installed.at[i]->name, name) && installed.at[i]->release == release) return;
    print_message("skipped: %s is not installed in release %u\n", name, release);
    skip();
}

static json_t *explain(const char *name, const char *target) {
    Ran ran = RUN("cldiverge", "explain", string_format(test_arena(), "corpus/regressions/%s.cl", name), "-d", target,
                  "--json");
    assert_status(ran, 1);
    return json_array_get(test_json_lines(ran.out), 0);
}

static bool is_cured_by(const json_t *row, const char *text) {
    const json_t *cures = json_object_get(row, "cured_by");
    for (size_t i = 0; i < json_array_size(cures); i++)
        if (string_equal(json_string_value(json_array_get(cures, i)), text)) return true;
    return false;
}

static void a_work_group_method_cures_a_miscompile(void **state) {
    (void)state;
    need("pocl7", 701);
    json_t *row = explain("pocl7-early-return", "pocl7");
    assert_field(row, "class", "miscompile");
    assert_true(is_cured_by(row, "POCL_WORK_GROUP_METHOD=cbs") && !is_cured_by(row, "-cl-opt-disable"));
    assert_true(json_is_null(json_object_get(row, "doubt")));
}

static void a_bug_that_a_newer_version_lacks_is_doubted(void **state) {
    (void)state;
    need("pocl3", 301);
    need("pocl7", 701);
    json_t *row = explain("pocl3-fourth-dimension", "pocl3");
    assert_contains(test_json_string(row, "doubt"), "A newer version passes");
}

static void a_narrow_cure_is_named(void **state) {
    (void)state;
    need("pocl7", 701);
    assert_true(json_is_true(json_object_get(explain("pocl7-first-work-item-id", "pocl7"), "depends_on_global_id")));
    json_t *row = explain("pocl7-local-load-across-barrier", "pocl7");
    assert_true(json_is_false(json_object_get(row, "depends_on_global_id")));
    assert_contains(json_string_value(json_array_get(json_object_get(row, "needs_optimisations"), 0)),
                    "rematerialisation");
}

static void bisection_names_a_first_pass(void **state) {
    (void)state;
    need("intel", 202622);
    Ran ran = RUN("cldiverge", "explain", "corpus/regressions/intel-negation-across-barrier.cl", "-d", "intel");
    if (ran.status == 0) skip(); /* it depends on the host's CPU */
    assert_status(ran, 1);
    assert_contains(ran.out, "The first optimiser pass that it needs is ");
    assert_contains(ran.out, "It depends on the work-group size.");
}

static void a_waived_result_is_a_doubted_library_finding(void **state) {
    (void)state;
    need("oclgrind", 2110);
    json_t *row = explain("oclgrind-convert-sat-nan", "oclgrind");
    assert_field(row, "class", "library");
    assert_contains(test_json_string(row, "doubt"), "OpenCL-CTS");
}

static void it_exits_as_run_does(void **state) {
    (void)state;
    rig_no_further_drivers(NULL);
    const char *path = rig_file(KERNEL_DO);
    Ran ran = RUN("FAULTY=", "cldiverge", "explain", path, "-d", rig_faulty(), "--json");
    assert_status(ran, 0);
    assert_true(json_is_null(json_object_get(json_array_get(test_json_lines(ran.out), 0), "class")));
    ran = RUN("FAULTY=refuse", "cldiverge", "explain", path, "-d", rig_faulty());
    assert_status(ran, 1);
    assert_contains(ran.out, "Class: refusal.\nIt still fails with -cl-opt-disable.");
    assert_status(RUN("cldiverge", "explain", path), 2);
    assert_status(RUN("cldiverge", "explain", rig_file("out[id + 1] = n;"), "-d", rig_faulty()), 3);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_work_group_method_cures_a_miscompile),
        cmocka_unit_test(a_bug_that_a_newer_version_lacks_is_doubted),
        cmocka_unit_test(a_narrow_cure_is_named),
        cmocka_unit_test(bisection_names_a_first_pass),
        cmocka_unit_test(a_waived_result_is_a_doubted_library_finding),
        cmocka_unit_test(it_exits_as_run_does),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
