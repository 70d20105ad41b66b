/* A folder over several nights, as a driver breaks, is mended, and breaks again. */
#include "fuzzer/store/store.h"
#include "tests/campaign/folder.h"

static Ran night(const char *folder, const char *faults, const char *version) {
    return RUN(string_format(test_arena(), "FAULTY_VERSION=%s", version), FAULTS(faults), FUZZ_WORDS(folder),
               FAULTY_DEVICE, test_file("do.cl", do_loop_case), "--cases", "1");
}

static void expect_state(const char *folder, const char *status, const char *last_version) {
    json_t *finding = only_finding(folder);
    assert_string_equal(test_json_string(finding, "status"), status);
    assert_string_equal(test_json_string(finding, "first_version"), "1.0");
    assert_string_equal(test_json_string(finding, "last_version"), last_version);
}

static void new_then_fixed_then_back_again(void **state) {
    (void)state;
    const char *folder = new_campaign();
    assert_status(night(folder, "build-crash", "1.0"), 1);
    expect_state(folder, "new", "1.0");
    assert_contains(read_in(folder, "junit.xml"), "failures=\"1\"");

    assert_status(night(folder, "", "1.1"), 0);
    expect_state(folder, "fixed", "1.0");
    assert_contains(read_in(folder, "summary.md"), "# cldiverge: 1 fixed\n");
    assert_contains(read_in(folder, "junit.xml"), "failures=\"0\"");

    assert_status(night(folder, "build-crash", "1.2"), 1);
    expect_state(folder, "back-again", "1.2");
    assert_contains(read_in(folder, "index.html"), "1 back again");

    assert_status(night(folder, "build-crash", "1.3"), 0);
    expect_state(folder, "still-failing", "1.3");
    assert_int_equal(test_json_integer(only_finding(folder), "hits"), 3);
}

/* A copy of a folder that version 0.1.0 wrote. Its one finding is the test driver's `refuse`. */
static const char *old_folder(void) {
    const char *folder = new_campaign();
    assert_status(RUN("cp", "-R", "tests/campaign/version-1", folder), 0);
    return folder;
}

static void a_version_1_folder_replays(void **state) {
    (void)state;
    const char *folder = old_folder();
    expect_state(folder, "new", "1.0");
    assert_status(RUN(FAULTS("refuse"), "cldiverge", "replay", folder, FAULTY_DEVICE), 1);
    expect_state(folder, "still-failing", "1.0");

    Ran absent = RUN("cldiverge", "replay", folder, "-d", "oclgrind");
    assert_status(absent, 2);
    assert_contains(absent.err, "no finding could be replayed");
    expect_state(folder, "still-failing", "1.0");
    assert_string_equal(test_json_string(json_object_get(only_finding(folder), "verdicts"), "oclgrind"), "ok");
}

static void a_marked_finding_does_not_fail_the_night(void **state) {
    (void)state;
    const char *folder = old_folder(), *id = test_json_string(only_finding(folder), "id");
    assert_status(RUN("cldiverge", "replay", folder, FAULTY_DEVICE), 0);
    assert_status(RUN("cldiverge", "mark", folder, id, "--link", "https://tracker.example/7"), 0);
    assert_status(night(folder, "refuse", "2.0"), 0);
    expect_state(folder, "back-again", "2.0");
    assert_contains(read_in(folder, "summary.md"), "known ([tracker](https://tracker.example/7))");

    assert_status(RUN("cldiverge", "mark", folder, "--clear", "faulty"), 0);
    assert_true(json_is_false(json_object_get(only_finding(folder), "known")));
    assert_status(RUN("cldiverge", "mark", folder, "nothing"), 2);
}

static void a_finding_of_a_driver_that_is_gone_is_replayed_on_its_successor(void **state) {
    (void)state;
    const char *folder = old_folder();
    Store *store;
    FindingRecords findings;
    assert_int_equal(store_open(test_arena(), folder, STORE_OWN, &store, NULL), STATUS_OK);
    assert_int_equal(store_findings(store, test_arena(), &findings, NULL), STATUS_OK);
    findings.at[0]->target = "pocl0";
    assert_int_equal(store_save_finding(store, findings.at[0], NULL), STATUS_OK);
    store_close(store);

    Ran ran = RUN("cldiverge", "replay", folder);
    assert_status(ran, 0);
    assert_contains(ran.err, "pocl0 is gone");
    expect_state(folder, "fixed", "1.0");
}

static void a_later_run_reduces_what_was_only_recorded(void **state) {
    (void)state;
    const char *folder = new_campaign(), *input = test_file("do.cl", do_loop_case);
    assert_status(FUZZ("api-error", folder, input, "--cases", "1", "--no-reduce"), 1);
    json_t *before = only_finding(folder);
    assert_true(json_is_false(json_object_get(before, "reduced")));
    size_t length = strlen(read_in(test_json_string(before, "folder"), "case.cl"));

    assert_status(FUZZ("api-error", folder, input, "--cases", "1"), 0);
    json_t *after = only_finding(folder);
    assert_string_equal(test_json_string(after, "id"), test_json_string(before, "id"));
    assert_true(json_is_true(json_object_get(after, "reduced")));
    assert_true(strlen(read_in(test_json_string(after, "folder"), "case.cl")) < length);
}

static void a_failure_left_over_is_taken_up_by_the_next_run(void **state) {
    (void)state;
    const char *folder = new_campaign();
    Store *store;
    assert_int_equal(store_open(test_arena(), folder, STORE_CREATE, &store, NULL), STATUS_OK);
    assert_int_equal(store_add_pending(store, (Pending){"faulty", do_loop_case}, NULL), STATUS_OK);
    store_close(store);

    Ran ran = FUZZ("refuse", folder, test_file("plain.cl", plain_case), "--cases", "1");
    assert_status(ran, 1);
    assert_int_equal(test_json_integer(summary_of(ran), "queued"), 0);
    assert_string_equal(test_json_string(only_finding(folder), "verdict"), "build-error");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(new_then_fixed_then_back_again),
        cmocka_unit_test(a_version_1_folder_replays),
        cmocka_unit_test(a_marked_finding_does_not_fail_the_night),
        cmocka_unit_test(a_finding_of_a_driver_that_is_gone_is_replayed_on_its_successor),
        cmocka_unit_test(a_later_run_reduces_what_was_only_recorded),
        cmocka_unit_test(a_failure_left_over_is_taken_up_by_the_next_run),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
