/* No command replaces or deletes a file that it did not write: the rule itself, and then the commands. */
#include "core/base/file.h"
#include "core/base/output.h"
#include "tests/support/support.h"

#include <stdio.h>
#include <sys/stat.h>
#include <unistd.h>

#define DO_LOOP                                                                                                        \
    "//@ buffer out int[4]\n//@ run k(out) global 4 local 2\n"                                                         \
    "__kernel void k(__global int *out) { int id = get_global_id(0); do out[id]++; while (out[id] < 3); }\n"
#define MINE "// the user's own\n"

static const char *in(const char *folder, const char *name) {
    return path_join(test_arena(), folder, name);
}

static const char *put(const char *path, const char *text) {
    assert_int_equal(folder_make(path_folder(test_arena(), path), NULL), STATUS_OK);
    FILE *file = fopen(path, "w"); /* in place, as many editors save */
    assert_true(file && fputs(text, file) >= 0 && fclose(file) == 0);
    return path;
}

static Status write_as(const char *command, const char *path, const char *text) {
    return output_write(&(Output){.arena = test_arena(), .command = command}, path, string_bytes(text), NULL);
}

static void a_command_replaces_only_its_own_unchanged_file(void **state) {
    (void)state;
    const char *folder = test_folder(), *path = in(folder, "small.cl"), *kept = in(folder, "kept.cl");
    assert_int_equal(write_as("reduce", path, "one"), STATUS_OK);
    assert_int_equal(write_as("reduce", path, "two"), STATUS_OK);
    assert_int_equal(write_as("mutate", path, "three"), STATUS_INVALID);
    assert_int_equal(rename(path, kept), 0);
    assert_int_equal(write_as("reduce", kept, "three"), STATUS_INVALID);
    assert_string_equal(test_read(kept), "two");

    assert_int_equal(write_as("reduce", path, "one"), STATUS_OK);
    put(path, "edited");
    assert_int_equal(write_as("reduce", path, "two"), STATUS_INVALID);
    assert_int_equal(symlink(path, in(folder, "link.cl")), 0);
    assert_int_equal(write_as("reduce", in(folder, "link.cl"), "two"), STATUS_INVALID);
    assert_string_equal(test_read(path), "edited");
}

static void what_loses_nothing_is_allowed(void **state) {
    (void)state;
    const char *empty = test_file("made-by-mktemp", "");
    assert_int_equal(write_as("reduce", empty, "one"), STATUS_OK);
    assert_string_equal(test_read(empty), "one");
    assert_int_equal(write_as("reduce", test_file("same.cl", "one"), "one"), STATUS_OK);
    assert_int_equal(write_as("reduce", "/dev/null", "one"), STATUS_OK);
}

static void a_command_deletes_only_its_own_file(void **state) {
    (void)state;
    Output output = {.arena = test_arena(), .command = "report"};
    const char *ours = in(test_folder(), "piglit.cl"), *theirs = test_file("piglit.cl", MINE);
    assert_int_equal(write_as("report", ours, "one"), STATUS_OK);
    assert_int_equal(output_discard(&output, ours, NULL), STATUS_OK);
    assert_int_equal(output_discard(&output, theirs, NULL), STATUS_OK);
    assert_false(file_exists(ours));
    assert_string_equal(test_read(theirs), MINE);
}

static void assert_refused(Ran ran, const char *path, const char *text) {
    assert_status(ran, 2);
    assert_contains(ran.err, path_name(path));
    assert_string_equal(test_read(path), text);
}

static void reduce_keeps_its_input_and_other_files(void **state) {
    (void)state;
    const char *faulty = test_built("tests/faulty.icd"), *input = test_file("a.cl", DO_LOOP);
    const char *other = test_file("b.cl", MINE);
    assert_refused(RUN("FAULTY=build-crash", "cldiverge", "reduce", input, "-d", faulty, "-o", input), input, DO_LOOP);
    assert_refused(RUN("FAULTY=build-crash", "cldiverge", "reduce", input, "-d", faulty, "-o", other), other, MINE);
}

static void mutate_keeps_its_input_and_other_files(void **state) {
    (void)state;
    const char *folder = test_folder(), *seed = test_file("a.cl", DO_LOOP), *first = in(folder, "mutant-0001.cl");
    assert_status(RUN("cldiverge", "mutate", seed, "-o", folder, "--count", "2"), 0);
    assert_status(RUN("cldiverge", "mutate", seed, "-o", folder, "--count", "2", "--seed", "2"), 0);
    const char *text = test_read(first);
    assert_refused(RUN("cldiverge", "mutate", first, "-o", folder), first, text);
    put(first, MINE);
    assert_refused(RUN("cldiverge", "mutate", seed, "-o", folder), first, MINE);
}

static void afl_keeps_what_is_under_its_names(void **state) {
    (void)state;
    static const char *const names[] = {"default/plot_data", "afl-judged.txt", "index.html", "lock"};
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        const char *seed = test_file("a.cl", DO_LOOP), *out = test_folder(), *mine = put(in(out, names[i]), MINE);
        Ran ran = RUN("cldiverge", "afl", seed, "-o", out, "-d", test_built("tests/faulty.icd"), "--", "-E", "1");
        assert_status(ran, 2);
        assert_contains(ran.err, "will not use");
        assert_string_equal(test_read(mine), MINE);
    }
}

static void a_pipe_in_a_folder_is_no_case(void **state) {
    (void)state;
    const char *folder = path_folder(test_arena(), test_file("a.cl", DO_LOOP));
    assert_int_equal(mkfifo(in(folder, "x.cl"), 0600), 0);
    Ran ran = RUN("timeout", "60", test_built("cldiverge"), "check", folder, "--json");
    assert_status(ran, 0);
    assert_int_equal(json_array_size(test_json_lines(ran.out)), 1);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_command_replaces_only_its_own_unchanged_file),
        cmocka_unit_test(what_loses_nothing_is_allowed),
        cmocka_unit_test(a_command_deletes_only_its_own_file),
        cmocka_unit_test(reduce_keeps_its_input_and_other_files),
        cmocka_unit_test(mutate_keeps_its_input_and_other_files),
        cmocka_unit_test(afl_keeps_what_is_under_its_names),
        cmocka_unit_test(a_pipe_in_a_folder_is_no_case),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
