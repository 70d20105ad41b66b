/* What `make install` and `make deb` put in place does the main job far from the checkout. */
#include "core/base/file.h"
#include "core/base/version.h"
#include "tests/support/support.h"

static Ran make(const char *target, const char *destination) {
    Arena *arena = test_arena();
    const char *build = path_folder(arena, test_built("cldiverge"));
    /* `all` is built already, and other tests are running it: it must not be linked again. */
    return RUN("MAKEFLAGS=", "make", "-s", "-o", "all", "-o", test_built("cldiverge"), target,
               string_format(arena, "BUILD=%s", build), "PREFIX=/opt/cl",
               string_format(arena, "DESTDIR=%s", destination));
}

static void assert_fuzzes(const char *prefix) {
    const char *folder = test_folder(), *program = path_join(test_arena(), prefix, "bin/cldiverge");
    Ran ran = RUN("env", "-C", folder, program, "fuzz", "-o", "out", "--cases", "8", "-d", "oclgrind", "--lazy-oracle",
                  "--no-reduce", "--json");
    if (ran.status != 1) assert_status(ran, 0);
    json_t *lines = test_json_lines(ran.out);
    assert_true(test_json_integer(json_array_get(lines, json_array_size(lines) - 1), "cases") >= 8);
}

static void an_installation_works_and_goes_away_whole(void **state) {
    (void)state;
    Arena *arena = test_arena();
    const char *stage = path_join(arena, test_folder(), "staging area"), *prefix = path_join(arena, stage, "opt/cl");
    assert_status(make("install", stage), 0);
    assert_fuzzes(prefix);
    assert_true(file_exists(path_join(arena, prefix, "lib/cldiverge/cldiverge-mutator.so")));
    assert_contains(test_read(path_join(arena, prefix, "share/man/man1/cldiverge.1")), "\\-\\-lazy\\-oracle");

    assert_status(make("uninstall", stage), 0);
    assert_string_equal(RUN("find", stage, "-type", "f").out, "");
}

static void the_debian_package_works(void **state) {
    (void)state;
    if (RUN("sh", "-c", "command -v dpkg-deb").status != 0) skip();
    Arena *arena = test_arena();
    assert_status(make("deb", ""), 0);
    const char *architecture = string_split(arena, RUN("dpkg", "--print-architecture").out, "\n").at[0];
    const char *package = test_built(string_format(arena, "cldiverge_" CLDIVERGE_VERSION "_%s.deb", architecture));
    const char *root = test_folder();
    assert_contains(RUN("dpkg-deb", "--field", package, "Depends").out, "pocl-opencl-icd");
    assert_status(RUN("dpkg-deb", "--extract", package, root), 0);
    assert_fuzzes(path_join(arena, root, "usr"));
}

static const char *complete(const char *first, const char *second, const char *third) {
    static const char script[] =
        ". packaging/completion.bash; COMP_WORDS=(\"$0\" \"$@\"); COMP_CWORD=$#; "
        "_cldiverge \"$0\" \"${COMP_WORDS[-1]}\" \"${COMP_WORDS[-2]}\"; echo \"${COMPREPLY[*]}\"";
    return RUN("bash", "-c", script, test_built("cldiverge"), first, second, third).out;
}

static void completion_knows_commands_flags_devices_and_mutations(void **state) {
    (void)state;
    assert_string_equal(complete("fu", NULL, NULL), "fuzz\n");
    assert_string_equal(complete("fuzz", "--lazy", NULL), "--lazy-oracle\n");
    assert_string_equal(complete("run", "-d", "oclg"), "oclgrind\n");
    assert_contains(complete("fuzz", "--only", "loop-p"), "loop-peel");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_installation_works_and_goes_away_whole),
        cmocka_unit_test(the_debian_package_works),
        cmocka_unit_test(completion_knows_commands_flags_devices_and_mutations),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
