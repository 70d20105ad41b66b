/* `devices` and `run`, as a user meets them. */
#include "core/base/file.h"
#include "tests/target/rig.h"

#include <string.h>

static void devices_lists_each_driver_once_and_says_why_one_is_unusable(void **state) {
    (void)state;
    Ran ran = RUN("cldiverge", "devices", "--json", "-d", "/etc/OpenCL/vendors/pocl.icd", "-d",
                  test_file("gone.icd", "/nowhere/libgone.so\n"), "-d", test_file("libc.icd", "libc.so.6\n"));
    assert_status(ran, 0);
    json_t *rows = test_json_lines(ran.out);
    assert_true(rig_is_set(rig_row(rows, "name", "pocl"), "oracle"));
    assert_null(strstr(ran.out, "-2\", \"oracle\""));
    assert_true(rig_is_set(rig_row(rows, "name", "rusticl"), "usable"));
    assert_false(rig_is_set(rig_row(rows, "name", "oclgrind"), "gpu"));
    assert_contains(test_json_string(rig_row(rows, "name", "gone"), "reason"), "/nowhere/libgone.so");
    assert_contains(ran.out, "is not an OpenCL driver");
}

static void a_wrapper_of_pocl_is_not_the_oracle(void **state) {
    (void)state;
    const char *pocl = string_split(test_arena(), test_read("/etc/OpenCL/vendors/pocl.icd"), "\n").at[0];
    const char *wraps = string_format(test_arena(), "FAULTY_WRAPS=%s", pocl);
    Ran ran = RUN(wraps, "cldiverge", "run", test_file("k.cl", rig_text(KERNEL_PLAIN, 0)), "--oracle", rig_faulty());
    assert_status(ran, 2);
    assert_contains(ran.err, "the oracle must be a POCL device, and faulty is not");
}

static void installed_drivers_are_named_by_their_folders_and_clashes_numbered(void **state) {
    (void)state;
    const char *drivers = test_folder(), *vendors = path_join(test_arena(), drivers, "oclgrind/etc/OpenCL/vendors");
    assert_int_equal(folder_make(vendors, NULL), STATUS_OK);
    assert_status(RUN("cp", rig_faulty(), vendors), 0);
    Ran ran = RUN(string_format(test_arena(), "CLDIVERGE_DRIVERS=%s", drivers), "cldiverge", "devices", "--json");
    json_t *rows = test_json_lines(ran.out);
    assert_string_equal(test_json_string(rig_row(rows, "platform", "Oclgrind"), "name"), "oclgrind");
    assert_string_equal(test_json_string(rig_row(rows, "platform", "Faulty"), "name"), "oclgrind-2");
}

static void missing_devices_come_with_advice(void **state) {
    (void)state;
    const char *path = test_file("k.cl", rig_text(KERNEL_PLAIN, 0));
    Ran ran = RUN(string_format(test_arena(), "OCL_ICD_VENDORS=%s", test_folder()), "cldiverge", "run", path);
    assert_status(ran, 2);
    assert_contains(ran.err, "apt install pocl-opencl-icd");
    ran = RUN("OCL_ICD_VENDORS=pocl.icd", "cldiverge", "run", path);
    assert_status(ran, 2);
    assert_contains(ran.err, "apt install mesa-opencl-icd");
    ran = RUN("cldiverge", "run", path, "-d", "rustcl");
    assert_status(ran, 2);
    assert_contains(ran.err, "did you mean rusticl?");
    ran = RUN("FAULTY=die-at-start", "cldiverge", "run", path, "-d", rig_faulty());
    assert_status(ran, 2);
    assert_contains(ran.err, "died at start-up: SIGSEGV");
}

static void all_agree_on_every_kind_of_argument(void **state) {
    (void)state;
    const char *path =
        test_file("arguments.cl",
                  "//@ image in 2x1 r int readonly = 10 20\n"
                  "//@ buffer out int[6]\n"
                  "//@ run k(out, in, sampler(clamp_to_edge), null, local(8), int2(3, 4), bytes(0500000006000000)) "
                  "global 2 local 2 offset 4\n"
                  "//@ expect out = 0 0 0 0 31 41\n"
                  "struct Pair { int a, b; };\n"
                  "__kernel void k(__global int *out, __read_only image2d_t in, sampler_t s, __global int *none,\n"
                  "                __local int *tile, int2 v, struct Pair p) {\n"
                  "    int l = get_local_id(0);\n"
                  "    tile[l] = read_imagei(in, s, (int2)(l * 5, 0)).x + v.x * v.y + p.a + p.b - (none ? 0 : 2);\n"
                  "    out[get_global_id(0)] = tile[l];\n"
                  "}\n");
    Ran ran = RUN("cldiverge", "run", path, "-d", "oclgrind");
    assert_status(ran, 0);
    assert_contains(ran.out, "All agree");
    assert_contains(ran.out, ", oclgrind.");
}

static void a_faulty_device_is_named_with_the_values_and_the_next_command(void **state) {
    (void)state;
    const char *path = test_file("it's mine.cl", rig_text(KERNEL_PLAIN, 0));
    Ran ran = RUN("FAULTY=group-id-index@any", "cldiverge", "run", path, "-d", rig_faulty());
    assert_status(ran, 1);
    assert_contains(ran.out, "faulty is at fault");
    assert_contains(ran.out, "out[3] is 251, expected 4");
    assert_contains(ran.out, string_format(test_arena(), "/it'\\''s mine.cl' -d %s -o", rig_faulty()));
    assert_null(strstr(ran.out, "disputed"));
}

static void an_undefined_kernel_runs_only_by_force(void **state) {
    (void)state;
    const char *path = test_file("k.cl", rig_text("out[id] = id + n; int unused = INT_MAX + n;", 0));
    Ran ran = RUN("FAULTY=group-id-index@any", "cldiverge", "run", path, "-d", rig_faulty());
    assert_status(ran, 3);
    assert_contains(ran.out, "k.cl:3");
    assert_contains(ran.out, "No device ran it");

    ran = RUN("FAULTY=group-id-index@any", "cldiverge", "run", path, "-d", rig_faulty(), "--force", "--json");
    assert_status(ran, 3);
    json_t *row = rig_row(test_json_lines(ran.out), "device", "faulty");
    assert_string_equal(test_json_string(row, "verdict"), "wrong-result");
    assert_true(rig_is_set(row, "unverified"));
}

static void a_false_expect_line_blames_no_device(void **state) {
    (void)state;
    const char *text = string_format(test_arena(), "%s//@ expect out = 1 2 3 5\n", rig_text(KERNEL_PLAIN, 0));
    Ran ran = RUN("cldiverge", "run", test_file("k.cl", text), "-d", "oclgrind");
    assert_status(ran, 1);
    assert_contains(ran.out, "out[3] is 4, but the line says 5");
    assert_contains(ran.out, "The kernel or its `expect` lines are at fault, not the driver.");
}

static void a_result_that_no_device_shares_is_disputed(void **state) {
    (void)state;
    const Outcome only_built = {.verdict = VERDICT_OK}, right = {.verdict = VERDICT_OK, .results = &(Bytes){0}};
    const Outcome outcomes[] = {{.verdict = VERDICT_CRASH}, {.verdict = VERDICT_WRONG_RESULT}, only_built, right};
    assert_false(outcomes_disputed(outcomes, 1));
    assert_true(outcomes_disputed(outcomes, 2));
    assert_true(outcomes_disputed(outcomes, 3));
    assert_false(outcomes_disputed(outcomes, 4));
}

static void a_case_fails_whatever_ran_before_it(void **state) {
    (void)state;
    Ran ran = RUN("FAULTY=first-program", "cldiverge", "run", rig_file(KERNEL_PLAIN), rig_file(KERNEL_DO), "-d",
                  rig_faulty());
    assert_status(ran, 1);
    assert_contains(ran.out, "faulty is at fault");
}

static void agreement_is_claimed_only_for_what_was_compared(void **state) {
    (void)state;
    const char *first = "//@ buffer f float[3] = 1 2 3\n//@ run k(f) global 1\n"
                        "__kernel void k(__global float *f) { f[0] = native_sin(f[2]);";
    Ran ran = RUN("cldiverge", "run", test_file("k.cl", string_format(test_arena(), "%s}\n", first)), "-d", "oclgrind");
    assert_status(ran, 4);
    assert_contains(ran.out, "Nothing was compared");
    assert_null(strstr(ran.out, "is right"));

    ran = RUN("cldiverge", "run", test_file("k.cl", string_format(test_arena(), "%s f[1] = 7; }\n", first)), "-d",
              "oclgrind", "--json");
    assert_status(ran, 0);
    assert_int_equal(test_json_integer(rig_result(ran, "oclgrind"), "compared"), 1);
    assert_int_equal(test_json_integer(rig_result(ran, "oclgrind"), "elements"), 2);
}

static void run_says_what_it_sent(void **state) {
    (void)state;
    json_t *row = rig_result(RUN("cldiverge", "run", rig_file(KERNEL_PLAIN), "-d", "oclgrind", "--json"), "oclgrind");
    assert_field(row, "sent", "own-text");
    assert_field(row, "options", "");
    assert_field(row, "route", "source");
    Ran ran =
        RUN("cldiverge", "run", rig_file("\n#ifdef cl_khr_fp16\nn = 0;\n#endif\n" KERNEL_PLAIN), "-d", "oclgrind");
    assert_status(ran, 0);
    assert_contains(ran.out, "Sent: the parsed program");
    assert_contains(ran.out, "cl_khr_fp16");
}

static void a_device_of_opencl_1_2_skips_a_later_language(void **state) {
    (void)state;
    const char *text = string_format(test_arena(), "//@ options -cl-std=CL3.0\n%s", rig_text(KERNEL_PLAIN, 0));
    Ran ran = RUN("cldiverge", "run", test_file("k.cl", text), "-d", "oclgrind", "--json");
    assert_field(rig_result(ran, "oclgrind"), "verdict", "skipped");
}

static void correctly_rounded_division_is_asked_only_of_a_device_that_has_it(void **state) {
    (void)state;
    const char *text = string_format(test_arena(), "//@ options -cl-fp32-correctly-rounded-divide-sqrt\n%s",
                                     rig_text("out[id] = id / (float)n;", 0));
    Ran ran = RUN("FAULTY=basic-floats", "cldiverge", "run", test_file("k.cl", text), "-d", rig_faulty(), "--json");
    assert_status(ran, 0);
    assert_field(rig_result(ran, "faulty"), "detail", "the device lacks correctly rounded division and square root");
}

static TargetList for_fuzzing(const char *device, const char **notice) {
    TargetChoice choice = {0};
    if (device) target_choice_add(test_arena(), &choice, "device", device);
    TargetList targets;
    Error error;
    if (targets_choose_for_fuzzing(test_arena(), &choice, &targets, notice, &error) != STATUS_OK)
        fail_msg("%s", error.text);
    return targets;
}

static size_t count_gpus(TargetList targets) {
    size_t count = 0;
    for (size_t i = 0; i < targets.count; i++)
        count += string_equal(targets.at[i]->name, "faulty") && targets.at[i]->is_gpu;
    return count;
}

static void only_a_named_gpu_gets_mutants_or_unchecked_kernels(void **state) {
    (void)state;
    setenv("OCL_ICD_FILENAMES", test_built("tests/libfaulty.so"), 1);
    setenv("FAULTY", "gpu", 1);
    const char *notice;
    assert_int_equal(count_gpus(for_fuzzing(NULL, &notice)), 0);
    assert_contains(notice, "-d faulty");
    assert_null(strchr(notice, '\n'));
    assert_int_equal(count_gpus(for_fuzzing("faulty", &notice)), 1);
    assert_null(notice);

    TargetList further_opinions;
    Target *first;
    assert_int_equal(targets_choose_subject(test_arena(), &(TargetChoice){0}, true, &further_opinions, &first, NULL),
                     STATUS_OK);
    assert_int_equal(count_gpus(further_opinions), 0);

    const char *undefined = rig_file("out[id] = id + n; int unused = INT_MAX + n;");
    Ran forced = RUN("OCL_ICD_VENDORS=pocl.icd", "cldiverge", "run", undefined, "--force", "--json");
    Ran checked = RUN("OCL_ICD_VENDORS=pocl.icd", "cldiverge", "run", rig_file(KERNEL_PLAIN), "--json");
    unsetenv("OCL_ICD_FILENAMES");
    unsetenv("FAULTY");
    assert_field(rig_result(forced, "faulty"), "verdict", "skipped");
    assert_field(rig_result(checked, "faulty"), "verdict", "ok");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(devices_lists_each_driver_once_and_says_why_one_is_unusable),
        cmocka_unit_test(a_wrapper_of_pocl_is_not_the_oracle),
        cmocka_unit_test(installed_drivers_are_named_by_their_folders_and_clashes_numbered),
        cmocka_unit_test(missing_devices_come_with_advice),
        cmocka_unit_test(all_agree_on_every_kind_of_argument),
        cmocka_unit_test(a_faulty_device_is_named_with_the_values_and_the_next_command),
        cmocka_unit_test(an_undefined_kernel_runs_only_by_force),
        cmocka_unit_test(a_case_fails_whatever_ran_before_it),
        cmocka_unit_test(agreement_is_claimed_only_for_what_was_compared),
        cmocka_unit_test(run_says_what_it_sent),
        cmocka_unit_test(a_device_of_opencl_1_2_skips_a_later_language),
        cmocka_unit_test(correctly_rounded_division_is_asked_only_of_a_device_that_has_it),
        cmocka_unit_test(only_a_named_gpu_gets_mutants_or_unchecked_kernels),
        cmocka_unit_test(a_false_expect_line_blames_no_device),
        cmocka_unit_test(a_result_that_no_device_shares_is_disputed),
    };
    return cmocka_run_group_tests(tests, rig_no_further_drivers, NULL);
}
