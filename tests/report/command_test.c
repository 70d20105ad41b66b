/* `cldiverge report` as a user runs it. */
#include "core/base/file.h"
#include "tests/target/rig.h"

static const char *in(const char *folder, const char *name) {
    return path_join(test_arena(), folder, name);
}

static const char *put(const char *folder, const char *name, const char *text) {
    assert_int_equal(file_write(in(folder, name), string_bytes(text), NULL), STATUS_OK);
    return in(folder, name);
}

static void assert_nowhere(const char *folder, const char *secret) {
    StringList files = test_files(folder, "");
    for (size_t i = 0; i < files.count; i++)
        if (strstr(test_read(files.at[i]), secret)) fail_msg("%s holds %s", files.at[i], secret);
}

static Ran build_and_run(const char *folder) {
    const char *program = in(test_folder(), "repro");
    assert_status(
        RUN("cc", "-std=c11", "-Wall", "-Wextra", "-Werror", in(folder, "repro.c"), "-lOpenCL", "-o", program), 0);
    return RUN(program);
}

static void a_report_holds_every_devices_opinion(void **state) {
    (void)state;
    const char *folder = in(test_folder(), "new/folder"), *path = rig_file(KERNEL_PLAIN);
    Ran ran = RUN("cldiverge", "report", path, "-d", rig_faulty(), "-o", folder, "--json");
    assert_status(ran, 0);
    assert_field(json_array_get(test_json_lines(ran.out), 0), "verdict", "ok");
    const char *markdown = test_read(in(folder, "report.md"));
    assert_contains(markdown, "| pocl");
    assert_contains(markdown, "| oclgrind with `-cl-opt-disable` | ");

    assert_status(RUN("cldiverge", "report", path, "-o", folder), 2);
    assert_status(RUN("cldiverge", "report", rig_file("out[id + 1] = n;"), "-d", rig_faulty(), "-o", folder), 3);
}

static void no_file_of_the_users_is_lost(void **state) {
    (void)state;
    const char *folder = test_folder(), *text = rig_text(KERNEL_PLAIN, 1), *path = put(folder, "case.cl", text);
    Ran ran = RUN("cldiverge", "report", path, "-d", rig_faulty(), "-o", folder);
    assert_status(ran, 2);
    assert_contains(ran.err, "it is the input");
    assert_string_equal(test_read(path), text);
    assert_int_equal(rig_count_entries(folder), 1);

    folder = test_folder();
    put(folder, "report.md", "mine");
    assert_status(RUN("cldiverge", "report", path, "-d", rig_faulty(), "-o", folder), 2);
    assert_string_equal(test_read(in(folder, "report.md")), "mine");

    /* This case has no piglit test. */
    folder = test_folder();
    put(folder, "piglit.cl", "mine");
    assert_status(RUN("cldiverge", "report", "tests/report/cases/sequence.cl", "-d", rig_faulty(), "-o", folder), 0);
    assert_string_equal(test_read(in(folder, "piglit.cl")), "mine");
}

static void nothing_private_gets_out(void **state) {
    (void)state;
    const char *home = test_folder(), *folder = test_folder();
    put(home, "acme.h",
        "// secret comment\n#define SECRET_MACRO 1\nconstant int secret_table[2] = {1, 2};\n"
        "int secret_function(int a) { return secret_table[a]; }\nint twice(int a) { return 2 * a; }\n");
    const char *path =
        put(home, "k.cl", string_format(test_arena(), "#include \"acme.h\"\n%s", rig_text("out[id] = twice(n);", 1)));
    put(home, "cc",
        "#!/bin/sh\n! grep -q twice \"$1\" && exit 0\necho \"$HOME/secret/a.cc:7: error: no $1\"\nexit 1\n");
    assert_int_equal(chmod(in(home, "cc"), 0700), 0);
    const char *set_home = string_format(test_arena(), "HOME=%s", home);
    assert_status(RUN(set_home, "cldiverge", "report", path, "--compiler",
                      string_format(test_arena(), "mine=%s/cc {in}", home), "-o", folder),
                  0);
    assert_nowhere(folder, "secret");
    assert_nowhere(folder, "SECRET");
    assert_nowhere(folder, home);
    const char *markdown = test_read(in(folder, "report.md"));
    assert_contains(markdown, "these headers: acme.h");
    assert_contains(markdown, ".../a.cc:7: error");

    assert_status(RUN(set_home, "sh", in(folder, "repro.sh")), 1);
    assert_status(RUN("sh", in(folder, "repro.sh")), 2);
    assert_status(RUN("sh", in(folder, "bisect.sh"), "true"), 0);
    assert_status(RUN("sh", in(folder, "bisect.sh"), in(home, "cc")), 1);
    assert_status(RUN("sh", in(folder, "bisect.sh"), in(home, "absent")), 125);
}

static void unused_code_stays_only_if_the_failure_needs_it(void **state) {
    (void)state;
    const char *folder = test_folder();
    const char *path = test_file("k.cl", string_format(test_arena(),
                                                       "int secret(int a) { return a; }\n"
                                                       "void spin(int a) { do a--; while (a > 0); }\n%s",
                                                       rig_text(KERNEL_PLAIN, 1)));
    const char *compiler = rig_script("! grep -qw do \"$1\"");
    Ran ran = RUN("cldiverge", "report", path, "--compiler", string_format(test_arena(), "mine=%s {in}", compiler),
                  "-o", folder);
    assert_status(ran, 0);
    assert_contains(ran.out, "build refused");
    assert_nowhere(folder, "secret");
    assert_status(RUN("sh", in(folder, "repro.sh")), 1);
}

static void the_reproducer_brings_its_settings_and_route(void **state) {
    (void)state;
    const char *folder = test_folder();
    assert_status(RUN("cldiverge", "report", rig_file(KERNEL_PLAIN), "-d", rig_faulty(), "--env",
                      "FAULTY=group-id-index@any", "--build-options", "-cl-mad-enable", "-o", folder),
                  0);
    const char *markdown = test_read(in(folder, "report.md"));
    assert_contains(markdown, "It was found with FAULTY=group-id-index\\@any -cl-mad-enable");
    assert_contains(markdown, "- Host CPU: ");
    assert_contains(test_read(in(folder, "repro.c")), "-cl-mad-enable");
    assert_status(build_and_run(folder), 1);

    static const char *const routes[][2] = {{"link", "clLinkProgram"}, {"binary", "clCreateProgramWithBinary"}};
    for (size_t i = 0; i < COUNT_OF(routes); i++) {
        folder = test_folder();
        assert_status(
            RUN("cldiverge", "report", rig_file(KERNEL_PLAIN), "-d", "oclgrind", "--route", routes[i][0], "-o", folder),
            0);
        assert_contains(test_read(in(folder, "repro.c")), routes[i][1]);
        assert_status(build_and_run(folder), 0);
    }
}

static void a_library_faults_twin_keeps_the_call(void **state) {
    (void)state;
    const char *folder = test_folder();
    const char *path = test_file("k.cl", "//@ buffer out int[1]\n//@ run k(out, float(-4.5)) global 1\n"
                                         "kernel void k(global int *out, float a) { *out = convert_int_rtn(a); }\n");
    Ran ran = RUN("cldiverge", "report", path, "-d", "oclgrind", "-o", folder);
    assert_status(ran, 0);
    if (strstr(ran.out, "right result")) skip(); /* a later release than 21.10 */
    const char *markdown = test_read(in(folder, "report.md"));
    assert_contains(markdown, "\n+//@ run k(out, float(1))");
    assert_contains(markdown, "\n     *out = convert_int_rtn(a);");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_report_holds_every_devices_opinion),
        cmocka_unit_test(no_file_of_the_users_is_lost),
        cmocka_unit_test(a_library_faults_twin_keeps_the_call),
        cmocka_unit_test(nothing_private_gets_out),
        cmocka_unit_test(unused_code_stays_only_if_the_failure_needs_it),
        cmocka_unit_test(the_reproducer_brings_its_settings_and_route),
    };
    return cmocka_run_group_tests(tests, rig_no_further_drivers, NULL);
}
