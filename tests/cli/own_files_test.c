/* What `run`, `reduce` and `report` make of a user's file that is not simply defined. */
#include "core/base/file.h"
#include "tests/support/support.h"

#include <string.h>

#define FAULTY "-d", test_built("tests/faulty.icd")

static const char *ticket_file(void) {
    return test_file("ticket.cl",
                     "//@ buffer out int[4]\n//@ buffer next int[1]\n//@ run k(out, next) global 4 local 4\n"
                     "kernel void k(global int *out, global int *next) {\n"
                     "    do out[get_global_id(0)] = atomic_inc(next); while (0);\n"
                     "}\n");
}

static void a_compiler_crash_is_blamed_though_nothing_can_be_compared(void **state) {
    (void)state;
    const char *path = ticket_file(), *folder = test_folder(), *small = path_join(test_arena(), folder, "small.cl");
    Ran ran = RUN("FAULTY=build-crash", "cldiverge", "run", path, FAULTY);
    assert_status(ran, 1);
    assert_contains(ran.out, "The driver is at fault, not the kernel.\n  To reduce it: cldiverge reduce ");
    ran = RUN("FAULTY=build-crash", "cldiverge", "reduce", path, FAULTY, "-o", small);
    assert_status(ran, 0);
    assert_contains(ran.out, "cldiverge report ");
    assert_contains(test_read(small), "do {");
    assert_null(strstr(test_read(small), "atomic_inc"));
    assert_status(RUN("FAULTY=build-crash", "cldiverge", "report", path, FAULTY, "-o", folder), 0);
    assert_contains(test_read(path_join(test_arena(), folder, "report.md")), "crash");
}

static void such_a_case_is_never_launched(void **state) {
    (void)state;
    const char *path = ticket_file();
    Ran ran = RUN("FAULTY=exit", "cldiverge", "run", path, FAULTY, "--json");
    assert_status(ran, 4);
    assert_int_equal(json_array_size(test_json_lines(ran.out)), 1);
    ran = RUN("FAULTY=exit", "cldiverge", "reduce", path, FAULTY, "-o", path_join(test_arena(), test_folder(), "o.cl"));
    assert_status(ran, 4);
    assert_contains(ran.err, "[atomic-order]");
}

static void a_failure_of_our_rewrite_is_said_to_be_one(void **state) {
    (void)state;
    /* The test driver takes the second arm, and the checker the first. */
    const char *text =
        "kernel void k(global int *o) {\n#if __OPENCL_VERSION__ == 120 && !defined(cl_khr_depth_images) && "
        "!defined(cl_khr_spir)\n    do o[0] = N; while (0);\n#else\n    o[0] = N;\n#endif\n}\n";
    Ran ran = RUN("FAULTY=refuse", "cldiverge", "run", test_file("k.cl", text), "-DN=3", FAULTY);
    assert_status(ran, 1);
    assert_contains(ran.out, "the file's own text builds");
    text = "kernel void k(global int *o) { do o[0] = 3; while (0); }\n";
    ran = RUN("FAULTY=refuse", "cldiverge", "run", test_file("k.cl", text), "-DN=3", FAULTY);
    assert_status(ran, 1);
    assert_null(strstr(ran.out, "the file's own text builds"));
}

static void run_tells_hazards_and_what_it_left_out(void **state) {
    (void)state;
    Ran ran = RUN("cldiverge", "run", "tests/case/bare/early-return.cl", FAULTY);
    assert_status(ran, 4);
    assert_contains(ran.out, "early-return.cl:6: hazard: ");
    assert_null(strstr(ran.out, "Neither"));
    ran = RUN("cldiverge", "run", "tests/case/bare/not-comparable-neighbour.cl", FAULTY, "--json");
    assert_status(ran, 4);
    const json_t *row = json_array_get(test_json_lines(ran.out), 1);
    assert_string_equal(test_json_string(row, "verdict"), "ok");
    assert_string_equal(test_json_string(json_array_get(json_object_get(row, "left_out"), 0), "kernel"), "ticket");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_compiler_crash_is_blamed_though_nothing_can_be_compared),
        cmocka_unit_test(such_a_case_is_never_launched),
        cmocka_unit_test(a_failure_of_our_rewrite_is_said_to_be_one),
        cmocka_unit_test(run_tells_hazards_and_what_it_left_out),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
