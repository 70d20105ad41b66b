/* Captures host.c and a PyOpenCL script on Debian's POCL. */
#include "core/base/file.h"
#include "tests/support/support.h"

#include <signal.h>
#include <string.h>

enum { HOST_STATUS = 7 };

static const char *folder, *cache;

#define CAPTURE(...)                                                                                                   \
    (folder = test_folder(), RUN("OCL_ICD_VENDORS=pocl.icd", cache, "cldiverge", "capture", "-o", folder, __VA_ARGS__))
#define HOST(mode) "--", test_built("tests/capture-host"), mode

static const char *written(const char *name) {
    return path_join(test_arena(), folder, name);
}

static void the_program_runs_as_ever_and_repeats_are_folded(void **state) {
    (void)state;
    Ran ran = CAPTURE(HOST("add"));
    assert_status(ran, HOST_STATUS);
    assert_string_equal(ran.out, "last: 263\n");
    assert_contains(ran.err, "left out 4 launches of add: they repeat");
    assert_contains(ran.err, "may not have: -cl-std=CL1.1");
    assert_int_equal(test_files(folder, ".cl").count, 1);
    assert_contains(test_read(written("add.cl")), "//@ options -DSCALE=2\n//@ case 1\n"
                                                  "//@ buffer out int[64] writeonly = iota\n"
                                                  "//@ buffer in int[64] readonly = iota\n"
                                                  "//@ run add(out, in, local(8), int(100)) global 64\n");
    assert_status(RUN("cldiverge", "check", folder), 0);
    assert_status(RUN("cldiverge", "mutate", written("add.cl"), "--count", "2", "-o", test_folder()), 0);
}

static void a_race_is_found_at_the_programs_own_line(void **state) {
    (void)state;
    assert_status(CAPTURE(HOST("race")), HOST_STATUS);
    Ran ran = RUN("cldiverge", "check", folder);
    assert_status(ran, 3);
    assert_contains(ran.out, "shift.cl:7: undefined");
    assert_contains(ran.out, "[race-read-write]");
}

static void what_is_written_is_bounded(void **state) {
    (void)state;
    assert_contains(CAPTURE("--max-launches", "2", HOST("vary")).err, "3 launches of add: it has enough");
    assert_int_equal(test_files(folder, ".cl").count, 2);
    assert_contains(test_read(written("add-2.cl")), "add(out, out, local(8), int(1))");
    assert_contains(CAPTURE("--max-bytes", "800", HOST("vary")).err, "see --max-bytes");
    assert_int_equal(test_files(folder, ".cl").count, 1);
    assert_contains(CAPTURE("--kernel", "shift", HOST("vary")).err, "captured 0 cases");
}

static void processes_share_one_count(void **state) {
    (void)state;
    Ran ran = CAPTURE(HOST("fork"));
    assert_string_equal(ran.out, "last: 263\nlast: 263\n");
    assert_contains(ran.err, "left out 9 launches");
    assert_contains(ran.err, "captured 1 case");
}

static void a_launch_behind_a_user_event_has_its_later_data(void **state) {
    (void)state;
    assert_status(CAPTURE(HOST("event")), HOST_STATUS);
    assert_contains(test_read(written("add.cl")), "buffer in int[64] = 7\n");
}

static void sub_buffers_are_captured_unless_they_overlap(void **state) {
    (void)state;
    assert_contains(CAPTURE(HOST("sub")).err, "1 launch of add: two arguments are sub-buffers that overlap");
    assert_contains(test_read(written("add.cl")), "buffer in int[32] = 32 33 34 ");
}

static void images_samplers_and_null_are_captured(void **state) {
    (void)state;
    assert_status(CAPTURE(HOST("image")), HOST_STATUS);
    const char *text = test_read(written("pick.cl"));
    assert_contains(text, "image in 2x2 r float readonly = 1");
    assert_contains(text, "pick(out, null, in, sampler(unnormalized, clamp, nearest))");
}

static void a_crash_leaves_its_cause(void **state) {
    (void)state;
    assert_status(CAPTURE(HOST("crash")), 128 + SIGSEGV);
    assert_contains(RUN("cldiverge", "check", folder).out, "[null-pointer]");
    assert_status(CAPTURE(HOST("build")), 128 + SIGABRT);
    assert_status(RUN("cldiverge", "check", written("unfinished-build.cl"), "--kernel", "add"), 0);
}

static void a_file_of_the_users_is_kept(void **state) {
    (void)state;
    const char *mine = test_file("shift.cl", "mine\n");
    folder = path_folder(test_arena(), mine);
    assert_status(RUN("OCL_ICD_VENDORS=pocl.icd", cache, "cldiverge", "capture", "-o", folder, HOST("race")),
                  HOST_STATUS);
    assert_string_equal(test_read(mine), "mine\n");
    assert_contains(test_read(written("shift-2.cl")), "//@ run shift(a)");
}

static void a_case_from_another_run_is_named(void **state) {
    (void)state;
    assert_null(strstr(CAPTURE(HOST("race")).err, "also holds"));
    Ran ran = RUN("OCL_ICD_VENDORS=pocl.icd", cache, "cldiverge", "capture", "-o", folder, HOST("add"));
    assert_contains(ran.err, "also holds 1 .cl file that this run did not write");
    ran = RUN("cldiverge", "check", folder);
    assert_contains(ran.out, "Of 2 cases, 1 showed no fault, 1 had undefined behaviour.\nThe gravest is ");
    assert_true(string_ends_with(ran.out, "shift.cl\n"));
}

static void a_signal_to_capture_alone_reaches_the_program(void **state) {
    (void)state;
    assert_status(
        CAPTURE("--", "sh", "-c", "trap 'kill $!; exit 9' USR1; sleep 20 & sleep 0.2; kill -USR1 $PPID; wait"), 9);
}

static void a_program_without_opencl_is_said_to_be_one(void **state) {
    (void)state;
    Ran ran = CAPTURE("--", "true");
    assert_status(ran, 0);
    assert_contains(ran.err, "captured nothing");
    ran = CAPTURE("--", "./absent");
    assert_status(ran, 2);
    assert_contains(ran.err, "cannot run ./absent");
}

static void a_pyopencl_script_is_captured_with_a_warm_cache(void **state) {
    (void)state;
    if (!file_is_folder("/usr/lib/python3/dist-packages/pyopencl")) {
        print_message("skipped: python3-pyopencl is not installed\n");
        skip();
    }
    const char *script =
        test_file("smooth.py", "import numpy, pyopencl as cl\n"
                               "context = cl.create_some_context(False)\n"
                               "queue = cl.CommandQueue(context)\n"
                               "data = numpy.arange(256, dtype=numpy.float32)\n"
                               "a = cl.Buffer(context, cl.mem_flags.COPY_HOST_PTR, hostbuf=data)\n"
                               "cl.Program(context, '''kernel void smooth(global float *a, int n) {\n"
                               "    int i = get_global_id(0);\n"
                               "    if (i + 1 < n) a[i] = (a[i] + a[i + 1]) / 2;\n"
                               "}''').build().smooth(queue, data.shape, None, a, numpy.int32(256)).wait()\n");
    assert_status(RUN("OCL_ICD_VENDORS=pocl.icd", cache, "/usr/bin/python3", script), 0);
    assert_status(CAPTURE("--", "/usr/bin/python3", script), 0);
    Ran ran = RUN("cldiverge", "check", folder);
    assert_status(ran, 3);
    assert_contains(ran.out, "smooth.cl:3: undefined");
}

int main(void) {
    cache = string_format(test_arena(), "XDG_CACHE_HOME=%s", test_folder());
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_program_runs_as_ever_and_repeats_are_folded),
        cmocka_unit_test(a_race_is_found_at_the_programs_own_line),
        cmocka_unit_test(what_is_written_is_bounded),
        cmocka_unit_test(processes_share_one_count),
        cmocka_unit_test(a_launch_behind_a_user_event_has_its_later_data),
        cmocka_unit_test(sub_buffers_are_captured_unless_they_overlap),
        cmocka_unit_test(images_samplers_and_null_are_captured),
        cmocka_unit_test(a_crash_leaves_its_cause),
        cmocka_unit_test(a_file_of_the_users_is_kept),
        cmocka_unit_test(a_case_from_another_run_is_named),
        cmocka_unit_test(a_signal_to_capture_alone_reaches_the_program),
        cmocka_unit_test(a_program_without_opencl_is_said_to_be_one),
        cmocka_unit_test(a_pyopencl_script_is_captured_with_a_warm_cache),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
