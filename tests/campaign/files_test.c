/* No command on a campaign's folder replaces or deletes a file that it did not write, and damage is called damage. */
#include "tests/campaign/folder.h"

static const char *input(void) {
    return test_file("plain.cl", plain_case);
}

static void put(const char *folder, const char *name, const char *text) {
    const char *path = path_join(test_arena(), folder, name);
    assert_int_equal(folder_make(path_folder(test_arena(), path), NULL), STATUS_OK);
    assert_int_equal(file_write(path, string_bytes(text), NULL), STATUS_OK);
}

static const char *listing(const char *folder) {
    return RUN("sh", "-c", "cd \"$0\" && find . | sort && find . -type f | sort | xargs cksum", folder).out;
}

static void a_new_folder_takes_no_name_that_is_in_use(void **state) {
    (void)state;
    static const char *const names[] = {"lock",          "index.html",        "summary.md",  "junit.xml",
                                        "findings/mine", "unconfirmed/00.cl", "corpus/a.cl", "campaign.db-journal"};
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        const char *folder = test_folder();
        put(folder, names[i], "mine");
        const char *before = listing(folder);
        Ran ran = i == 0 ? FUZZ("", folder, input(), "--cases", "1")
                         : RUN("cldiverge", "merge", "-o", folder, "tests/campaign/version-1");
        assert_status(ran, 2);
        assert_contains(ran.err, "cldiverge did not write it");
        assert_string_equal(listing(folder), before);
    }
}

static void a_page_that_the_user_replaced_stops_every_command(void **state) {
    (void)state;
    const char *folder = new_campaign();
    assert_status(RUN("cldiverge", "merge", "-o", folder, "tests/campaign/version-1"), 0);
    put(folder, "summary.md", "my notes");
    Ran runs[] = {FUZZ("", folder, input(), "--cases", "1"), RUN("cldiverge", "replay", folder, FAULTY_DEVICE),
                  RUN("cldiverge", "mark", folder, "faulty"),
                  RUN("cldiverge", "merge", "-o", folder, "tests/campaign/version-1")};
    for (size_t i = 0; i < COUNT_OF(runs); i++) {
        assert_status(runs[i], 2);
        assert_contains(runs[i].err, "will not replace");
    }
    assert_string_equal(read_in(folder, "summary.md"), "my notes");
    assert_false(json_is_true(json_object_get(only_finding(folder), "known")));
}

/* The second run gives the finding a smaller case and a new report. */
static void what_the_user_puts_in_the_folder_stays(void **state) {
    (void)state;
    const char *folder = new_campaign(), *other = new_campaign(), *kept = test_folder();
    const char *failing = test_file("do.cl", do_loop_case);
    assert_status(FUZZ("api-error", folder, failing, "--cases", "1", "--no-reduce"), 1);
    assert_status(FUZZ("", other, input(), "--cases", "3", "--seed", "1"), 0);
    const char *foreign = test_files(path_join(test_arena(), other, "corpus"), ".cl").at[0];
    const char *finding = path_join(test_arena(), "findings", test_json_string(only_finding(folder), "id"));
    const char *files[][2] = {
        {"lock", "my own lock\n"},
        {"corpus/2031030904150000.cl", plain_case},
        {"corpus/00000000000000ff.cl", "not even a case"},
        {path_join(test_arena(), "corpus", path_name(foreign)), test_read(foreign)},
        {"unconfirmed/00.cl", "mine"},
        {path_join(test_arena(), finding, "repro.c"), "/* edited */"},
        {path_join(test_arena(), finding, "notes.txt"), "mine"},
    };
    for (size_t i = 0; i < COUNT_OF(files); i++) put(folder, files[i][0], files[i][1]);

    Ran ran = FUZZ("api-error", folder, failing, "--cases", "1", "--keep-cases", kept);
    assert_status(ran, 0);
    assert_contains(ran.err, "repro.c is not as cldiverge wrote it");
    assert_true(json_is_true(json_object_get(only_finding(folder), "reduced")));
    assert_status(RUN("cldiverge", "merge", "-o", folder, other), 0);
    for (size_t i = 0; i < COUNT_OF(files); i++) assert_string_equal(read_in(folder, files[i][0]), files[i][1]);

    const char *name = path_name(test_files(kept, ".cl").at[0]);
    put(kept, name, "mine");
    assert_status(FUZZ("", new_campaign(), failing, "--cases", "1", "--keep-cases", kept), 2);
    assert_string_equal(read_in(kept, name), "mine");
}

static void expect_damage(const char *folder) {
    const char *before = listing(folder), *into = new_campaign();
    Ran runs[] = {RUN("cldiverge", "findings", folder), RUN("cldiverge", "mark", folder, "faulty"),
                  RUN("cldiverge", "merge", "-o", folder, "tests/campaign/version-1"),
                  RUN("cldiverge", "merge", "-o", into, folder)};
    for (size_t i = 0; i < COUNT_OF(runs); i++) {
        assert_status(runs[i], 2);
        assert_contains(runs[i].err, "campaign.db is damaged");
    }
    assert_string_equal(listing(folder), before);
    assert_false(file_exists(into));
}

static void a_damaged_store_is_called_damaged_and_left_alone(void **state) {
    (void)state;
    const char *folder = new_campaign(), *path = path_join(test_arena(), folder, "campaign.db");
    assert_status(RUN("cldiverge", "merge", "-o", folder, "tests/campaign/version-1"), 0);
    Bytes whole;
    assert_int_equal(file_read(test_arena(), path, SIZE_MAX / 2, &whole, NULL), STATUS_OK);
    uint8_t *holed = arena_copy(test_arena(), whole.at, whole.size);
    memset(holed + whole.size - 4096, 0, 4096);
    const Bytes damaged[] = {{holed, whole.size}, {whole.at, whole.size - 100},
                             {whole.at, 8192},    {whole.at, 50},
                             {whole.at, 1},       {whole.at, 0}};
    for (size_t i = 0; i < COUNT_OF(damaged); i++) {
        assert_int_equal(file_write(path, damaged[i], NULL), STATUS_OK);
        expect_damage(folder);
    }
    const char *before = listing(folder);
    assert_contains(FUZZ("", folder, input(), "--cases", "1").err, "campaign.db is damaged: it is empty");
    assert_string_equal(listing(folder), before);
}

/* All that a kill can leave of a new store is a half-written file under another name, or the whole store alone. */
static void a_kill_while_the_folder_is_made_is_no_damage(void **state) {
    (void)state;
    const char *folder = test_folder();
    put(folder, ".cldiverge-partial-1", "SQLite format 3");
    assert_status(RUN("cldiverge", "merge", "-o", folder, "tests/campaign/version-1"), 0);
    assert_false(file_exists(path_join(test_arena(), folder, ".cldiverge-partial-1")));
    assert_status(RUN("sh", "-c", "cd \"$0\" && rm -r lock corpus findings index.html summary.md junit.xml", folder),
                  0);
    assert_status(RUN("cldiverge", "merge", "-o", folder, "tests/campaign/version-1"), 0);
}

int main(int argc, char **argv) {
    choose_tests(argc, argv);
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_new_folder_takes_no_name_that_is_in_use),
        cmocka_unit_test(a_page_that_the_user_replaced_stops_every_command),
        cmocka_unit_test(what_the_user_puts_in_the_folder_stays),
        cmocka_unit_test(a_damaged_store_is_called_damaged_and_left_alone),
        cmocka_unit_test(a_kill_while_the_folder_is_made_is_no_damage),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
