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

    Ran mended = night(folder, "", "1.1");
    assert_status(mended, 0);
    assert_contains(mended.err, "faulty has changed from version 1.0 to 1.1");
    assert_contains(read_in(folder, "index.html"), "faulty has changed from version 1.0 to 1.1");
    assert_string_equal(test_json_string(only_finding(folder), "fixed_in"), "1.1");
    assert_contains(test_json_string(only_finding(folder), "fixed_at"), "T");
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

static FindingRecord *open_first_finding(const char *folder, Store **store) {
    FindingRecords findings;
    assert_int_equal(store_open(test_arena(), folder, STORE_OWN, store, NULL), STATUS_OK);
    assert_int_equal(store_findings(*store, test_arena(), &findings, NULL), STATUS_OK);
    return findings.at[0];
}

static void replay_restores_the_reports_of_an_old_folder(void **state) {
    (void)state;
    const char *folder = old_folder();
    expect_state(folder, "new", "1.0");
    assert_status(RUN("rm", "-r", path_join(test_arena(), folder, "findings")), 0);
    assert_status(RUN(FAULTS("refuse"), "cldiverge", "replay", folder, FAULTY_DEVICE), 1);
    expect_state(folder, "still-failing", "1.0");
    const char *restored = test_json_string(only_finding(folder), "folder");
    assert_contains(read_in(restored, "case.cl"), "__kernel");
    assert_contains(read_in(restored, "report.md"), "faulty");
    assert_contains(read_in(restored, "repro.c"), "main");

    assert_status(RUN("rm", "-r", restored), 0);
    Ran absent = RUN("cldiverge", "replay", folder, "-d", "oclgrind");
    assert_contains(read_in(restored, "case.cl"), "__kernel");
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
    FindingRecord *finding = open_first_finding(folder, &store);
    finding->target = "pocl0";
    assert_int_equal(store_save_finding(store, finding, NULL), STATUS_OK);
    store_close(store);

    Ran ran = RUN("cldiverge", "replay", folder, "-d", "pocl3");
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

/* Version 0.2.1 wrote this folder from three of Oclgrind's bugs, and marked the first. */
static void a_folder_of_schema_1_opens_merges_and_resumes(void **state) {
    (void)state;
    static const char *const original = "tests/campaign/version-1-oclgrind";
    const char *folder = new_campaign(), *merged = new_campaign();
    assert_status(RUN("cp", "-R", original, folder), 0);
    assert_status(RUN("cldiverge", "merge", "-o", merged, folder), 0);
    assert_int_equal(json_array_size(findings_of(folder)), 3);
    assert_status(RUN("diff", "-r", original, folder), 0);

    assert_status(RUN("cldiverge", "merge", "-o", folder, merged), 0);
    Ran ran = RUN(FUZZ_WORDS(folder), "-d", "oclgrind", "corpus/regressions/oclgrind-mad-sat-long.cl", "--cases", "1");
    assert_status(ran, 0);
    assert_contains(ran.err, "seed 1, resuming at case");
    assert_int_equal(test_json_integer(summary_of(ran), "explained"), 1);

    const char *const folders[] = {merged, folder};
    for (size_t f = 0; f < COUNT_OF(folders); f++) {
        json_t *findings = findings_of(folders[f]), *finding;
        size_t i, marked = 0;
        assert_int_equal(json_array_size(findings), 3);
        json_array_foreach(findings, i, finding) {
            const char *old = string_format(test_arena(), "%s/findings/%s", original, test_json_string(finding, "id"));
            bool is_refusal = string_equal(test_json_string(finding, "verdict"), "build-error");
            assert_string_equal(test_json_string(finding, "class"), is_refusal ? "refusal" : "library");
            assert_int_equal(json_is_true(json_object_get(finding, "explained")), folders[f] == folder);
            assert_string_equal(
                read_in(test_json_string(finding, "folder"), folders[f] == folder ? "report.md.orig" : "report.md"),
                read_in(old, "report.md"));
            marked += string_equal(test_json_string(finding, "link"), "https://tracker.example/7");
        }
        assert_int_equal(marked, 1);
    }
    StringList corpus = test_files(path_join(test_arena(), original, "corpus"), ".cl");
    for (size_t i = 0; i < corpus.count; i++)
        assert_true(file_exists(string_format(test_arena(), "%s/corpus/%s", folder, path_name(corpus.at[i]))));
}

static void a_finding_is_replayed_with_its_own_settings(void **state) {
    (void)state;
    const char *folder = new_campaign(), *input = test_file("do.cl", do_loop_case);
    assert_status(FUZZ("", folder, "--env", "FAULTY=refuse", "--route", "binary", input, "--cases", "1", "--no-reduce"),
                  1);
    assert_status(RUN("cldiverge", "replay", folder, FAULTY_DEVICE), 1);
    expect_state(folder, "still-failing", "1.0");
    assert_contains(read_in(folder, "index.html"), "It was found with --env FAULTY=refuse --route binary.");

    /* A path is never taken from the folder. */
    folder = new_campaign();
    assert_status(FUZZ("refuse", folder, "--env", "FAULTY_GONE=/a", input, "--cases", "1", "--no-reduce"), 1);
    Ran ran = RUN("cldiverge", "replay", folder, FAULTY_DEVICE);
    assert_status(ran, 2);
    assert_contains(ran.err, "it needs --env FAULTY_GONE=/a");
    assert_status(RUN("cldiverge", "replay", folder, FAULTY_DEVICE, "--env", "FAULTY_GONE=/b"), 0);
    expect_state(folder, "fixed", "1.0");
}

static void targets_of_one_driver_share_a_finding(void **state) {
    (void)state;
    const char *folder = new_campaign(), *icd = test_built("tests/faulty.icd");
    Ran ran = RUN(FUZZ_WORDS(folder), test_file("do.cl", do_loop_case), "--cases", "1", "-j", "2", "-d",
                  string_format(test_arena(), "a=%s", icd), "--env", "FAULTY=group-id-index@do-loop", "-d",
                  string_format(test_arena(), "b=%s", icd), "--env", "FAULTY=group-id-index@do-loop,slow@barrier", "-d",
                  string_format(test_arena(), "c=%s", icd), "--compiler", "copy=cp {in} {out}");
    assert_status(ran, 1);
    json_t *finding = only_finding(folder);
    assert_int_equal(test_json_integer(finding, "hits"), 2);
    assert_int_equal(json_array_size(json_object_get(finding, "also_fails")), 1);
    assert_status(RUN("cldiverge", "replay", folder, FAULTY_DEVICE), 1);
}

/* This fault shows only in the first program of a process, so a used worker hides it. */
static void what_replay_says_of_other_targets_holds_in_a_fresh_worker(void **state) {
    (void)state;
    const char *folder = old_folder();
    Store *store;
    FindingRecord *finding = open_first_finding(folder, &store);
    finding->source = do_loop_case;
    assert_int_equal(store_save_finding(store, finding, NULL), STATUS_OK);
    finding->id = "absent-1";
    finding->target = "absent";
    finding->verdicts.count = 0;
    assert_int_equal(store_save_finding(store, finding, NULL), STATUS_OK);
    store_close(store);

    assert_status(RUN(FAULTS("first-program"), "cldiverge", "replay", folder, FAULTY_DEVICE, "-j", "1"), 2);
    json_t *absent = json_array_get(findings_of(folder), 0);
    assert_string_equal(test_json_string(absent, "id"), "absent-1");
    assert_string_equal(test_json_string(json_object_get(absent, "verdicts"), "faulty"), "wrong-result");
    assert_int_equal(json_array_size(json_object_get(absent, "also_fails")), 0);
}

static void a_bug_of_an_oracle_that_is_not_under_test_is_listed_apart(void **state) {
    (void)state;
    const char *folder = new_campaign(), *input = "tests/triage/twins/pocl3-untaken-return.cl";
    Ran ran = RUN("cldiverge", "fuzz", "-o", folder, "--json", FAULTY_DEVICE, input, "--cases", "1");
    assert_status(ran, 0);
    json_t *finding = only_finding(folder);
    assert_true(json_is_true(json_object_get(finding, "oracle")));
    assert_true(json_is_false(json_object_get(finding, "reduced")));
    assert_contains(read_in(folder, "junit.xml"), "failures=\"0\"");
    assert_contains(read_in(folder, "summary.md"), "## In the oracle");

    assert_status(RUN("cldiverge", "fuzz", "-o", folder, "-d", test_json_string(finding, "device"),
                      test_file("plain.cl", plain_case), "--cases", "1", "--no-reduce"),
                  1);
    assert_true(json_is_false(json_object_get(only_finding(folder), "oracle")));
}

static void a_gpu_is_fuzzed_only_if_it_is_named(void **state) {
    (void)state;
    const char *vendors = test_folder(), *input = test_file("plain.cl", plain_case);
    assert_status(RUN("cp", test_built("tests/faulty.icd"), "/etc/OpenCL/vendors/pocl.icd", vendors), 0);
    Ran ran = RUN(string_format(test_arena(), "OCL_ICD_VENDORS=%s", vendors),
                  string_format(test_arena(), "CLDIVERGE_DRIVERS=%s", test_folder()), FAULTS("gpu"),
                  FUZZ_WORDS(new_campaign()), input, "--cases", "1");
    assert_status(ran, 2);
    assert_contains(ran.err, "add it with -d faulty");
    assert_int_equal(
        test_json_integer(device_in(summary_of(FUZZ("gpu", new_campaign(), input, "--cases", "1")), "faulty"), "ok"),
        1);
}

/* Both faults give the verdict `crash`. */
static void a_known_crash_does_not_hide_another_on_its_case(void **state) {
    (void)state;
    const char *folder = new_campaign(), *plain = test_file("plain.cl", plain_case);
    assert_status(FUZZ("fatal-message", folder, test_file("do.cl", do_loop_case), "--cases", "1", "--no-reduce"), 1);
    json_t *known = only_finding(folder);
    assert_status(RUN("cldiverge", "mark", folder, test_json_string(known, "id")), 0);

    assert_status(FUZZ("build-crash", folder, plain, "--cases", "1", "--no-reduce"), 1);
    json_t *findings = findings_of(folder);
    assert_int_equal(json_array_size(findings), 2);
    assert_contains(test_json_string(json_array_get(findings, 0), "signature"), "faulty_lower_loop");
    assert_string_equal(test_json_string(json_array_get(findings, 1), "signature"),
                        test_json_string(known, "signature"));
}

static void a_crash_that_a_new_build_has_moved_is_the_same_finding(void **state) {
    (void)state;
    const char *folder = new_campaign(), *input = test_file("do.cl", do_loop_case);
    assert_status(FUZZ("build-crash", folder, input, "--cases", "1", "--no-reduce"), 1);
    Store *store;
    FindingRecord *finding = open_first_finding(folder, &store);
    const char *signature = finding->signature, *offset = strstr(signature, "+0x");
    assert_non_null(offset);
    finding->signature = string_format(test_arena(), "%.*s+0xf%s", (int)(offset - signature), signature, offset + 3);
    assert_int_equal(store_save_finding(store, finding, NULL), STATUS_OK);
    store_close(store);
    assert_status(FUZZ("build-crash", folder, input, "--cases", "1", "--no-reduce"), 0);
    assert_string_equal(test_json_string(only_finding(folder), "signature"), signature);
}

static void a_related_case_that_outlives_the_fix_comes_out_again(void **state) {
    (void)state;
    static const char barrier_case[] =
        "//@ run k() global 2\n__kernel void k(void) { barrier(CLK_LOCAL_MEM_FENCE); }\n";
    const char *folder = new_campaign(), *merged = new_campaign(), *plain = test_file("plain.cl", plain_case);
    assert_status(night(folder, "build-crash", "1.0"), 1);
    Store *store;
    FindingRecord *finding = open_first_finding(folder, &store);
    assert_true(
        finding_add_related(test_arena(), finding, (RelatedCase){"faulty", "", barrier_case, VERDICT_CRASH, 1}));
    assert_false(finding_add_related(test_arena(), finding, (RelatedCase){"faulty", "", "a copy", VERDICT_CRASH, 1}));
    assert_int_equal(store_save_finding(store, finding, NULL), STATUS_OK);
    store_close(store);
    assert_status(RUN("cldiverge", "merge", "-o", merged, folder), 0);
    assert_int_equal(json_array_size(json_object_get(only_finding(merged), "related")), 1);

    assert_status(FUZZ("", merged, plain, "--cases", "1"), 0);
    assert_status(FUZZ("refuse@barrier", merged, plain, "--cases", "1"), 1);
    assert_string_equal(test_json_string(json_array_get(findings_of(merged), 0), "verdict"), "build-error");
}

static void a_pass_on_another_cpu_is_no_fix(void **state) {
    (void)state;
    const char *folder = old_folder();
    Store *store;
    FindingRecord *finding = open_first_finding(folder, &store);
    finding->evidence.host_cpu = "another model";
    assert_int_equal(store_save_finding(store, finding, NULL), STATUS_OK);
    store_close(store);
    assert_contains(RUN("FAULTY_VERSION=1.0", "cldiverge", "replay", folder, FAULTY_DEVICE).err,
                    "another model of CPU");
    expect_state(folder, "still-failing", "1.0");
    assert_status(RUN("FAULTY_VERSION=1.1", "cldiverge", "replay", folder, FAULTY_DEVICE), 0);
    expect_state(folder, "fixed", "1.0");
}

static void an_edited_report_stays_the_users_through_a_merge(void **state) {
    (void)state;
    const char *folder = old_folder(), *merged = new_campaign();
    assert_status(RUN(FAULTS("refuse"), "cldiverge", "replay", folder, FAULTY_DEVICE), 1);
    const char *report = path_join(test_arena(), test_json_string(only_finding(folder), "folder"), "report.md");
    assert_int_equal(file_write(report, string_bytes("my notes"), NULL), STATUS_OK);
    assert_status(RUN("cldiverge", "merge", "-o", merged, folder), 0);
    const char *copy = test_json_string(only_finding(merged), "folder");
    assert_status(RUN("rm", path_join(test_arena(), copy, "case.cl")), 0);
    assert_status(RUN(FAULTS("refuse"), "cldiverge", "replay", merged, FAULTY_DEVICE), 1);
    assert_string_equal(read_in(copy, "report.md"), "my notes");
}

/* The case's build crashes. A smaller one without the barrier builds, and its launch fails. */
static void a_reduction_that_harms_a_gpu_is_not_repeated(void **state) {
    (void)state;
    static const char faults[] = "gpu,build-crash@barrier,api-error@do-loop";
    const char *folder = new_campaign();
    const char *input = test_file("do.cl", "//@ buffer out int[1]\n//@ run k(out) global 1 local 1\n"
                                           "__kernel void k(__global int *out) {\n"
                                           "    do barrier(CLK_LOCAL_MEM_FENCE); while (out[0]++ < 2);\n}\n");
    Ran ran = FUZZ(faults, folder, input, "--cases", "1");
    assert_status(ran, 1);
    assert_contains(ran.err, "faulty is set aside");
    assert_int_equal(test_json_integer(summary_of(ran), "queued"), 0);
    assert_int_equal(test_files(path_join(test_arena(), folder, "unconfirmed"), ".cl").count, 1);
    assert_string_equal(test_json_string(only_finding(folder), "verdict"), "crash");
    assert_status(FUZZ(faults, folder, test_file("plain.cl", plain_case), "--cases", "1"), 0);
}

int main(int argc, char **argv) {
    choose_tests(argc, argv);
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(new_then_fixed_then_back_again),
        cmocka_unit_test(replay_restores_the_reports_of_an_old_folder),
        cmocka_unit_test(a_marked_finding_does_not_fail_the_night),
        cmocka_unit_test(a_finding_of_a_driver_that_is_gone_is_replayed_on_its_successor),
        cmocka_unit_test(a_later_run_reduces_what_was_only_recorded),
        cmocka_unit_test(a_failure_left_over_is_taken_up_by_the_next_run),
        cmocka_unit_test(a_folder_of_schema_1_opens_merges_and_resumes),
        cmocka_unit_test(a_finding_is_replayed_with_its_own_settings),
        cmocka_unit_test(targets_of_one_driver_share_a_finding),
        cmocka_unit_test(what_replay_says_of_other_targets_holds_in_a_fresh_worker),
        cmocka_unit_test(a_bug_of_an_oracle_that_is_not_under_test_is_listed_apart),
        cmocka_unit_test(a_gpu_is_fuzzed_only_if_it_is_named),
        cmocka_unit_test(a_known_crash_does_not_hide_another_on_its_case),
        cmocka_unit_test(a_crash_that_a_new_build_has_moved_is_the_same_finding),
        cmocka_unit_test(a_related_case_that_outlives_the_fix_comes_out_again),
        cmocka_unit_test(a_pass_on_another_cpu_is_no_fix),
        cmocka_unit_test(an_edited_report_stays_the_users_through_a_merge),
        cmocka_unit_test(a_reduction_that_harms_a_gpu_is_not_repeated),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
