/* A campaign that is killed, interrupted, starved of disk, or let down by a driver. */
#include "core/base/clock.h"
#include "core/base/random.h"
#include "tests/campaign/folder.h"

#include <signal.h>
#include <sqlite3.h>
#include <sys/prctl.h>
#include <sys/wait.h>

static const char *inputs(void) {
    const char *folder = path_folder(test_arena(), test_file("do.cl", do_loop_case));
    assert_int_equal(file_write(path_join(test_arena(), folder, "plain.cl"), string_bytes(plain_case), NULL),
                     STATUS_OK);
    return folder;
}

static void expect_whole_store(const char *folder) {
    sqlite3 *database;
    sqlite3_stmt *statement;
    assert_int_equal(sqlite3_open(path_join(test_arena(), folder, "campaign.db"), &database), SQLITE_OK);
    assert_int_equal(sqlite3_prepare_v2(database, "PRAGMA integrity_check", -1, &statement, NULL), SQLITE_OK);
    assert_int_equal(sqlite3_step(statement), SQLITE_ROW);
    assert_string_equal((const char *)sqlite3_column_text(statement, 0), "ok");
    sqlite3_finalize(statement);
    sqlite3_close(database);
}

/* Orphans come to this process, which is a subreaper. */
static void expect_no_process_stays(void) {
    for (int tries = 0; tries < 1200; tries++) {
        pid_t ended = waitpid(-1, NULL, WNOHANG);
        if (ended < 0) return;
        if (ended == 0) sleep_milliseconds(25);
    }
    fail_msg("a process of the campaign is still running");
}

static void expect_no_temporary_file(const char *folder, const char *temporary) {
    assert_string_equal(RUN("find", folder, "-name", ".*", "-o", "-name", "*-journal").out, "");
    assert_string_equal(RUN("find", temporary, "-mindepth", "1").out, "");
}

/* Adds those that a run said it had found. */
static void note_announced(const char *log, StringList *ids) {
    StringList lines = string_split(test_arena(), log, "\n");
    for (size_t i = 0; i < lines.count; i++)
        if (string_starts_with(lines.at[i], "new: "))
            list_push(test_arena(), ids, string_split(test_arena(), lines.at[i], " ").at[1]);
}

static void expect_findings_stay(const char *folder, StringList *ids) {
    StringList listed = {0};
    json_t *findings = findings_of(folder), *finding;
    size_t i;
    json_array_foreach(findings, i, finding) {
        list_push(test_arena(), &listed, test_json_string(finding, "id"));
        assert_contains(read_in(test_json_string(finding, "folder"), "case.cl"), "__kernel");
    }
    for (i = 0; i < ids->count; i++)
        if (!strings_contain(listed, ids->at[i])) fail_msg("%s is lost", ids->at[i]);
    *ids = listed;
}

static void twenty_kills_lose_nothing(void **state) {
    (void)state;
    static const char faults[] = "build-crash,group-id-index,refuse@barrier";
    const char *folder = new_campaign(), *cases = inputs(), *temporary = test_folder();
    const char *setting = string_format(test_arena(), "TMPDIR=%s", temporary);
    /* Moments are scaled to the time that a first finding takes on this machine, today. */
    double start = clock_now();
    Started started =
        START(setting, FAULTS(faults), FUZZ_WORDS(folder), FAULTY_DEVICE, cases, "--seed", "1", "-j", "2");
    await_message(started, "new: ");
    double span = clock_now() - start;

    Rng rng = {20};
    StringList ids = {0};
    for (int kills = 0; kills <= 20; kills++) {
        if (kills > 0) {
            started = START(setting, FAULTS(faults), FUZZ_WORDS(folder), FAULTY_DEVICE, cases, "-j", "2");
            if (kills % 4) await_message(started, "seed 1");
            sleep_milliseconds((long)rng_below(&rng, (size_t)(span * (kills % 5 ? 400 : 1500))));
        }
        assert_int_equal(kill(started.pid, SIGKILL), 0);
        Ran ran = test_wait(started);
        assert_status(ran, 128 + SIGKILL);
        expect_no_process_stays();
        note_announced(ran.err, &ids);
        expect_findings_stay(folder, &ids);
        expect_whole_store(folder);
    }

    /* No run has ended with a summary, so the findings are still news. */
    assert_status(RUN(setting, FAULTS(faults), FUZZ_WORDS(folder), FAULTY_DEVICE, cases, "--cases", "1"), 1);
    expect_findings_stay(folder, &ids);
    for (size_t i = 0; i < ids.count; i++)
        assert_contains(read_in(folder, string_format(test_arena(), "findings/%s/repro.c", ids.at[i])), "main");
    expect_no_temporary_file(folder, temporary);
}

static const char *folder_of_a_killed_run(void) {
    const char *folder = new_campaign();
    Started started = START("FAULTY_VERSION=1.0", FAULTS("build-crash"), FUZZ_WORDS(folder), FAULTY_DEVICE,
                            test_file("do.cl", do_loop_case), "-j", "1");
    await_message(started, "new: ");
    assert_int_equal(kill(started.pid, SIGKILL), 0);
    assert_status(test_wait(started), 128 + SIGKILL);
    return folder;
}

/* The driver is mended by now, so a replay shows as a fix. */
static json_int_t fixed_by_a_run_on(const char *version, const char *folder) {
    Ran ran = RUN(string_format(test_arena(), "FAULTY_VERSION=%s", version), FAULTS(""), FUZZ_WORDS(folder),
                  FAULTY_DEVICE, test_file("plain.cl", plain_case), "--cases", "1");
    return test_json_integer(summary_of(ran), "newly_fixed");
}

static void a_run_after_a_killed_one_does_not_start_its_replay_again(void **state) {
    (void)state;
    const char *folder = folder_of_a_killed_run();
    assert_int_equal(fixed_by_a_run_on("1.0", folder), 0);
    assert_int_equal(fixed_by_a_run_on("1.0", folder), 1);
    assert_int_equal(fixed_by_a_run_on("1.1", folder_of_a_killed_run()), 1);
}

static void a_second_campaign_is_refused_and_ctrl_c_gives_the_summary(void **state) {
    (void)state;
    const char *folder = new_campaign(), *temporary = test_folder();
    Started first = START(string_format(test_arena(), "TMPDIR=%s", temporary), FAULTS("refuse"), FUZZ_WORDS(folder),
                          FAULTY_DEVICE, inputs(), "--time", "1h", "-j", "1");
    await_message(first, "new: ");
    Ran second = FUZZ("", folder, inputs());
    assert_status(second, 2);
    assert_contains(second.err,
                    string_format(test_arena(), "%s is in use by another campaign (process %d on", folder, first.pid));
    assert_true(json_array_size(findings_of(folder)) > 0);

    assert_int_equal(kill(-first.pid, SIGINT), 0);
    Ran ran = test_wait(first);
    assert_status(ran, 1);
    assert_string_equal(test_json_string(summary_of(ran), "ending"), "interrupted");
    expect_no_process_stays();
    expect_no_temporary_file(folder, temporary);
}

/* A small file system, in a namespace of its own, fills up under a folder that has a finding. */
static void a_full_disk_is_an_error_that_loses_nothing(void **state) {
    (void)state;
    static const char script[] =
        "disk=$1 saved=$2; shift 2\n"
        "mount -t tmpfs -o size=1m none \"$disk\" && cp -R tests/campaign/version-1/. \"$disk\" || exit 77\n"
        "head -c \"$SPARE\" /dev/zero >\"$disk/spare\"; cat /dev/zero >\"$disk/filler\" 2>/dev/null\n"
        "rm \"$disk/spare\"; \"$@\" -o \"$disk\"; status=$?\n"
        "rm \"$disk/filler\"; cp -R \"$disk\" \"$saved\"; exit $status\n";
    static const char *const spare_bytes[] = {"SPARE=0", "SPARE=24000", "SPARE=64000"};
    if (RUN("unshare", "-rm", "true").status != 0) skip();
    for (size_t i = 0; i < COUNT_OF(spare_bytes); i++) {
        const char *folder = new_campaign();
        Ran ran = RUN(spare_bytes[i], FAULTS("refuse"), "unshare", "-rm", "sh", "-c", script, "sh", test_folder(),
                      folder, test_built("cldiverge"), "fuzz", test_file("plain.cl", plain_case), "--lazy-oracle",
                      "--only", "index", "--cases", "32", FAULTY_DEVICE);
        if (ran.status == 77) skip();
        assert_status(ran, 2);
        if (!strstr(ran.err, "disk is full")) assert_contains(ran.err, "No space left on device");
        assert_string_equal(test_json_string(only_finding(folder), "verdict"), "build-error");
        expect_whole_store(folder);
        expect_no_temporary_file(folder, test_folder());
        if (i + 1 == COUNT_OF(spare_bytes)) assert_status(FUZZ("refuse", folder, inputs(), "--cases", "1"), 0);
    }
}

static void a_device_that_disappears_is_set_aside(void **state) {
    (void)state;
    const char *folder = new_campaign(), *gone = string_format(test_arena(), "FAULTY_GONE=%s/gone", test_folder());
    Ran ran =
        RUN(gone, FAULTS("vanish"), FUZZ_WORDS(folder), FAULTY_DEVICE, "-d", "oclgrind", inputs(), "--cases", "2");
    assert_status(ran, 0);
    assert_contains(ran.err, "faulty is set aside");
    assert_contains(read_in(folder, "summary.md"), "faulty was set aside");
    assert_int_equal(test_json_integer(device_in(summary_of(ran), "oclgrind"), "ok"), 2);
}

static void a_night_without_a_comparison_is_an_error(void **state) {
    (void)state;
    const char *folder = new_campaign();
    assert_status(FUZZ("die-at-start", folder, inputs(), "--cases", "4"), 2);
    Ran ran = RUN(string_format(test_arena(), "FAULTY_GONE=%s/gone", test_folder()), FAULTS("vanish@any"),
                  FUZZ_WORDS(folder), FAULTY_DEVICE, inputs(), "--time", "1h", "-j", "1");
    assert_status(ran, 2);
    assert_string_equal(test_json_string(summary_of(ran), "ending"), "failed");
    assert_contains(read_in(folder, "junit.xml"), "errors=\"1\"");
    expect_no_process_stays();
}

static void a_driver_that_fails_every_kernel_gives_one_finding(void **state) {
    (void)state;
    const char *folder = new_campaign();
    Ran ran = FUZZ("garbage@any", folder, inputs(), "--time", "1h");
    assert_status(ran, 1);
    assert_contains(test_json_string(device_in(summary_of(ran), "faulty"), "set_aside"), "even a trivial kernel fails");
    assert_string_equal(test_json_string(only_finding(folder), "verdict"), "crash");
}

/* Five epochs, so that the first are given up while the run goes on. */
static void a_device_that_keeps_hanging_is_left_behind(void **state) {
    (void)state;
    json_t *summary =
        summary_of(FUZZ("deadlock", new_campaign(), inputs(), "-d", "oclgrind", "--without", "loop,space,width",
                        "--seed", "1", "--cases", "160", "--timeout", "0.5", "-j", "2"));
    assert_int_equal(test_json_integer(summary, "cases"), 160);
    assert_int_equal(test_json_integer(device_in(summary, "oclgrind"), "ok"), 160);
    json_t *faulty = device_in(summary, "faulty");
    int64_t missed = test_json_integer(faulty, "missed");
    assert_true(missed > 0);
    assert_int_equal(test_json_integer(faulty, "ok") + test_json_integer(faulty, "hang") + missed, 160);
}

static void floods_and_gluttony_cost_one_case(void **state) {
    (void)state;
    static const char *const faults[] = {"flood", "eat-memory"};
    for (size_t i = 0; i < COUNT_OF(faults); i++) {
        Ran ran = FUZZ(faults[i], new_campaign(), inputs(), "--cases", "2", "--no-reduce", "--worker-memory", "400");
        assert_in_range(ran.status, 0, 1);
        assert_in_range(strlen(ran.err), 0, 4096);
        json_t *target = device_in(summary_of(ran), "faulty");
        assert_in_range(test_json_integer(target, "ok"), 1, 2);
        assert_true(json_is_null(json_object_get(target, "set_aside")));
    }
}

int main(int argc, char **argv) {
    choose_tests(argc, argv);
    prctl(PR_SET_CHILD_SUBREAPER, 1);
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(twenty_kills_lose_nothing),
        cmocka_unit_test(a_run_after_a_killed_one_does_not_start_its_replay_again),
        cmocka_unit_test(a_second_campaign_is_refused_and_ctrl_c_gives_the_summary),
        cmocka_unit_test(a_full_disk_is_an_error_that_loses_nothing),
        cmocka_unit_test(a_device_that_disappears_is_set_aside),
        cmocka_unit_test(a_night_without_a_comparison_is_an_error),
        cmocka_unit_test(a_driver_that_fails_every_kernel_gives_one_finding),
        cmocka_unit_test(a_device_that_keeps_hanging_is_left_behind),
        cmocka_unit_test(floods_and_gluttony_cost_one_case),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
