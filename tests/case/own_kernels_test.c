/* Kernels without //@ lines: guessing their launches, using them as seeds, and the import command. */
#include "core/base/file.h"
#include "core/check/infer.h"
#include "tests/support/support.h"

#include <string.h>

static Case *inferred(Case *c) {
    Error error;
    Inference inference;
    CheckOptions options = {.limits = DEFAULT_LIMITS};
    if (infer_launches(test_arena(), c, (StringList){0}, &options, &inference, &error) != STATUS_OK)
        fail_msg("%s", error.text);
    if (inference.hazards.count)
        fail_msg("a sound kernel has a hazard: %s", inference.hazards.at[0].check.problem.message);
    assert_int_equal(inference.left_out.count, 0);
    assert_true(c->launch_guessed);
    assert_int_equal(case_resolve(test_arena(), c, NULL), STATUS_OK);
    return c;
}

static void real_kernels_get_a_launch_that_runs_their_code(void **state) {
    (void)state;
    StringList paths = test_files("tests/kernels", ".cl");
    assert_true(paths.count >= 10);
    for (size_t i = 0; i < paths.count; i++) {
        const Case *c = inferred(test_load(paths.at[i]));
        Check check = test_check(c);
        if (check.verdict != CHECK_DEFINED) fail_msg("%s: %s", paths.at[i], check.problem.message);
        size_t run = 0;
        for (size_t id = 1; id < c->program->nodes.count; id++) run += check.trace[id].runs > 0;
        if (run * 10 < c->program->nodes.count * 8) fail_msg("%s: only %zu nodes ran", paths.at[i], run);
    }
}

static void real_kernels_serve_as_seeds(void **state) {
    (void)state;
    StringList paths = test_files("tests/kernels", ".cl");
    for (size_t i = 0; i < paths.count; i++) {
        const char *folder = test_folder();
        assert_status(RUN("cldiverge", "mutate", paths.at[i], "--count", "5", "-o", folder), 0);
        StringList mutants = test_files(folder, ".cl");
        assert_int_equal(mutants.count, 5);
        assert_int_equal(test_check(test_load(mutants.at[4])).verdict, CHECK_DEFINED);
    }
}

static const char *launch_for(const char *text) {
    const Case *c = inferred(test_parse(text));
    assert_int_equal(test_check(c).verdict, CHECK_DEFINED);
    return case_print_directives(test_arena(), c);
}

static void feedback_mends_the_first_guess(void **state) {
    (void)state;
    assert_contains(launch_for("kernel void k(global int *o) { o[100 * get_global_id(0)] = 1; }"), "o int[4096]");
    assert_contains(launch_for("kernel void k(global int *o, int n) { while (--n) o[0] += o[n]; }"),
                    "int(32)) global 1 ");
    assert_contains(launch_for("kernel void k(global int *o) { o[get_local_id(0)] = 1; }"), "global 16 local 16");
    assert_contains(
        launch_for(
            "kernel void k(image2d_t in, global uint4 *o) { o[get_global_id(0)] = read_imageui(in, (int2)(1)); }"),
        "rgba uint readonly");
    assert_contains(launch_for("kernel void k(global int *o, int mode) { if (mode == 2) o[get_global_id(0)] = 1; }"),
                    "int(2)");
}

static void a_guess_neither_blames_nor_hides(void **state) {
    (void)state;
    /* It would be defined for n = 0, where it does nothing. */
    const char *path =
        test_file("racy.cl", "kernel void k(global int *o, int n) { if (n) o[0] = get_global_id(0) * 3 + n; }\n");
    Ran ran = RUN("cldiverge", "check", path);
    assert_status(ran, 4);
    assert_contains(ran.err, "//@ run k(o, int(");
    assert_contains(ran.out, "guess");
}

static const char *imported(const char *folder, const char *name) {
    return path_join(test_arena(), folder, name);
}

static void a_sim_file_keeps_its_data(void **state) {
    (void)state;
    const char *program =
        test_file("add.cl", "kernel void add(global int *a, global float *b, local int *t, uchar2 v, global int *n) {\n"
                            "    a[get_global_id(0)] += v.y;\n}\n");
    const char *sim = imported(path_folder(test_arena(), program), "run.sim"), *out = test_folder();
    const char *text = "# adds\r\nadd.cl\r\nadd\r\n4 1 1\r\n2 1 1\r\n<size=16 range=10:-2:4 dump>\r\n"
                       "< size=8 ro fill=0.5 >\r\n<size=8>\r\n<size=2 hex> 0a ff\r\n<null>";
    assert_int_equal(file_write(sim, string_bytes(text), NULL), STATUS_OK);
    Ran ran = RUN("cldiverge", "import", path_folder(test_arena(), program), "-o", out);
    assert_status(ran, 0);
    assert_contains(ran.out, "1 case written, 0 skipped");
    assert_contains(test_read(imported(out, "run.cl")),
                    "//@ buffer a int[4] = 10 8 6 4\n//@ buffer b float[2] readonly = 0.5\n"
                    "//@ run add(a, b, local(8), uchar2(10, 255), null) global 4 local 2\n");

    assert_int_equal(file_write(sim, string_bytes("add.cl add 4 1 1 2 1 1\n<size=16> 1 2 3\n<size=8 fill=0>"), NULL),
                     STATUS_OK);
    ran = RUN("cldiverge", "import", sim, "-o", out);
    assert_status(ran, 2);
    assert_contains(ran.err, "run.sim:3: expected another value, but found '<'");
}

static void a_folder_is_imported_with_a_count_of_the_rest(void **state) {
    (void)state;
    static const char *const files[][2] = {
        {"two.cl", "// mine\nkernel void a(global int *o) { o[get_global_id(0)] = 1; }\nkernel void b(void) {}\n"},
        {"helper.cl", "int f(void) { return 1; }\n"},
        {"broken.cl", "kernel void k( {\n"},
        {"talks.cl", "kernel void k(void) { __builtin_trap(); }\n"},
        {"piglit.cl", "/*!\n[config]\nkernel_name: k\n[test]\nname: ../one test\narg_out: 0 buffer int[1] 7\n!*/\n"
                      "kernel void k(global int *o) { *o = 7; }\n"},
    };
    const char *in = test_folder(), *out = test_folder();
    for (size_t i = 0; i < COUNT_OF(files); i++)
        assert_int_equal(file_write(imported(in, files[i][0]), string_bytes(files[i][1]), NULL), STATUS_OK);
    for (int again = 0; again < 2; again++) {
        Ran ran = RUN("cldiverge", "import", in, "-o", out);
        assert_status(ran, 0);
        assert_contains(ran.out, "3 cases written, 3 skipped");
        assert_contains(ran.out, "1  unsupported: the function __builtin_trap");
        assert_contains(ran.out, "1  it has no kernel");
        assert_contains(ran.err, "broken.cl:1:");
        assert_int_equal(test_files(out, ".cl").count, 3);
    }
    assert_contains(test_read(imported(out, "two-a.cl")), "// mine");
    assert_contains(test_read(imported(out, "piglit-one-test.cl")), "= 7");
    assert_contains(RUN("cldiverge", "check", "tests/fuzz/inputs/readers/scan.sim").err, "`cldiverge import`");
    assert_status(RUN("cldiverge", "check", out), 0);
}

static void import_replaces_nothing(void **state) {
    (void)state;
    const char *text = "#include \"n.h\"\nkernel void k(global int *o) { o[get_global_id(0)] = N + M; }\n";
    const char *path = test_file("k.cl", text), *folder = path_folder(test_arena(), path);
    const char *headers = path_folder(test_arena(), test_file("n.h", "#define N 40\n"));
    assert_status(RUN("cldiverge", "import", path, "-I", headers, "-DM=2", "-o", folder), 0);
    assert_string_equal(test_read(path), text);
    assert_contains(case_print(test_arena(), test_load(imported(folder, "k-2.cl"))), "40 + 2");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(real_kernels_get_a_launch_that_runs_their_code),
        cmocka_unit_test(real_kernels_serve_as_seeds),
        cmocka_unit_test(feedback_mends_the_first_guess),
        cmocka_unit_test(a_guess_neither_blames_nor_hides),
        cmocka_unit_test(a_sim_file_keeps_its_data),
        cmocka_unit_test(a_folder_is_imported_with_a_count_of_the_rest),
        cmocka_unit_test(import_replaces_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
