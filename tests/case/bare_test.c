/* Each file in tests/case/bare/ is a bare kernel whose first line is the answer of `check`, in brief. */
#include "tests/support/support.h"

#include <string.h>

static const char *brief_answer(const char *path) {
    Ran ran = RUN("cldiverge", "check", "--json", path);
    const json_t *row = json_array_get(test_json_lines(ran.out), 0), *entry = NULL;
    Text brief = {.arena = test_arena()};
    text_format(&brief, "// exit %d: %s", ran.status, test_json_string(row, "verdict"));
    if (json_object_get(row, "kind")) text_format(&brief, " %s", test_json_string(row, "kind"));
    for (size_t i = 0; (entry = json_array_get(json_object_get(row, "hazards"), i)); i++)
        text_format(&brief, ", %s %s %d", json_is_true(json_object_get(entry, "certain")) ? "certain" : "hazard",
                    test_json_string(entry, "kind"), (int)test_json_integer(entry, "line"));
    for (size_t i = 0; (entry = json_array_get(json_object_get(row, "left_out"), i)); i++)
        text_format(&brief, ", without %s", test_json_string(entry, "kernel"));
    return text_string(&brief);
}

static void each_file_gets_its_answer(void **state) {
    (void)state;
    StringList paths = test_files("tests/case/bare", ".cl");
    size_t wrong = 0;
    for (size_t i = 0; i < paths.count; i++) {
        const char *answer = brief_answer(paths.at[i]);
        if (string_starts_with(test_read(paths.at[i]), string_format(test_arena(), "%s\n", answer))) continue;
        print_error("%s gives %s\n", paths.at[i], answer);
        wrong++;
    }
    assert_int_equal(wrong, 0);
}

static void a_hazards_launch_can_be_pasted(void **state) {
    (void)state;
    const char *path = "tests/case/bare/early-return.cl";
    const json_t *row = json_array_get(test_json_lines(RUN("cldiverge", "check", "--json", path).out), 0);
    const char *launch = test_json_string(json_array_get(json_object_get(row, "hazards"), 0), "launch");
    assert_contains(RUN("cldiverge", "check", path).out, launch);
    Check check = test_check(test_parse(string_format(test_arena(), "%s%s", test_read(path), launch)));
    assert_int_equal(check.verdict, CHECK_UNDEFINED);
    assert_string_equal(check.problem.kind, "barrier-divergence");
}

static void the_kernel_flag_picks(void **state) {
    (void)state;
    const char *path = "tests/case/bare/unsupported-neighbour.cl";
    Ran ran = RUN("cldiverge", "check", path, "--kernel", "twice");
    assert_status(ran, 0);
    assert_contains(ran.out, "cldiverge run tests/case/bare/unsupported-neighbour.cl --kernel=twice\n");
    ran = RUN("cldiverge", "check", path, "--kernel", "log_all");
    assert_status(ran, 4);
    assert_contains(ran.out, "unsupported: the function __builtin_trap");
    ran = RUN("cldiverge", "check", path, "--kernel", "twyce");
    assert_status(ran, 2);
    assert_contains(ran.err, "the file has twice, log_all");
}

static void a_missing_macro_is_named(void **state) {
    (void)state;
    Ran ran = RUN("cldiverge", "check", test_file("k.cl", "kernel void k(global int *x) { *x = BLOCK_SIZE; }\n"));
    assert_status(ran, 2);
    assert_contains(ran.err, "give -D BLOCK_SIZE=VALUE");
}

static void the_defined_kernels_of_a_file_are_seeds(void **state) {
    (void)state;
    Ran ran =
        RUN("cldiverge", "mutate", "tests/case/bare/not-comparable-neighbour.cl", "--count", "2", "-o", test_folder());
    assert_status(ran, 0);
    assert_contains(ran.err, "ticket is left out");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_file_gets_its_answer),
        cmocka_unit_test(a_hazards_launch_can_be_pasted),
        cmocka_unit_test(the_kernel_flag_picks),
        cmocka_unit_test(a_missing_macro_is_named),
        cmocka_unit_test(the_defined_kernels_of_a_file_are_seeds),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
