/* Whatever a driver does costs one case, or makes the device unusable by name; and nothing is left behind. */
#include "core/base/file.h"
#include "tests/target/rig.h"

#include <signal.h>
#include <stdio.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

/* Enough for the test driver's builds, and little to wait for. */
static const double short_timeout = 1;

/* Workers make their scratch folders here. */
static const char *temporary;

static int private_temporary_folder(void **state) {
    (void)state;
    temporary = test_folder();
    return setenv("TMPDIR", temporary, 1);
}

/* The middle one of three cases meets the fault. */
static Outcome meet(const char *fault, RunnerOptions options, Verdict verdict) {
    Runner *runner = rig_runner(fault, options);
    Outcome *outcomes = rig_run(runner, rig_trials(3, 1, KERNEL_DO), (RunOptions){0});
    runner_close(runner);
    rig_expect(outcomes, 3, 1, verdict);
    assert_int_equal(rig_count_entries(temporary), 0);
    assert_int_equal(waitpid(-1, NULL, WNOHANG), -1);
    return outcomes[1];
}

static void spinning_and_deadlock_are_hangs(void **state) {
    (void)state;
    RunnerOptions options = {.timeout = short_timeout};
    assert_contains(meet("vload-histogram@do-loop", options, VERDICT_HANG).backtrace, "libfaulty.so+0x");
    assert_int_equal(meet("deadlock", options, VERDICT_HANG).stage, STAGE_LAUNCH);
}

static void a_flood_is_cut_short(void **state) {
    (void)state;
    assert_contains(meet("flood", (RunnerOptions){0}, VERDICT_OK).log, "bytes left out");
    assert_in_range(strlen(meet("endless-flood", (RunnerOptions){.timeout = short_timeout}, VERDICT_HANG).log), 1,
                    1 << 16);
}

static void exits_garbage_and_fatal_messages_are_crashes(void **state) {
    (void)state;
    assert_string_equal(meet("exit", (RunnerOptions){0}, VERDICT_CRASH).signature, "exit status 3");
    assert_contains(meet("garbage", (RunnerOptions){0}, VERDICT_CRASH).signature, "garbage");
    assert_string_equal(meet("fatal-message", (RunnerOptions){0}, VERDICT_CRASH).signature,
                        "FATAL ERROR in process N: no register for kernel NAME");
}

static void a_refused_call_is_an_api_error(void **state) {
    (void)state;
    assert_string_equal(meet("api-error", (RunnerOptions){0}, VERDICT_API_ERROR).signature,
                        "clEnqueueNDRangeKernel gave CL_INVALID_OPERATION");
    assert_string_equal(meet("failed-event", (RunnerOptions){0}, VERDICT_API_ERROR).signature,
                        "the launch's event gave error -1");
}

static void limits_are_skipped(void **state) {
    (void)state;
    assert_contains(meet("out-of-resources", (RunnerOptions){0}, VERDICT_SKIPPED).detail, "CL_OUT_OF_RESOURCES");
    assert_contains(meet("small-groups", (RunnerOptions){0}, VERDICT_SKIPPED).detail, "groups of at most 1");
    assert_contains(meet("eat-memory", (RunnerOptions){.memory_mib = 600}, VERDICT_SKIPPED).detail, "memory limit");

    Runner *runner = rig_runner("", (RunnerOptions){0});
    const char *greedy = "__local int big[1 << 20]; big[id] = n; out[id] = big[id];";
    Outcome *outcomes = rig_run(runner, rig_trials(1, 0, greedy), (RunOptions){0});
    rig_expect(outcomes, 1, 0, VERDICT_SKIPPED);
    assert_contains(outcomes[0].detail, "bytes of local memory");
    assert_int_equal(runner_counts(runner).workers, 0);
    runner_close(runner);
}

static void expect_error(Runner *runner, TrialList trials, Status status, const char *part) {
    Outcome *outcomes = NEW_ARRAY(test_arena(), Outcome, trials.count);
    Error error;
    assert_int_equal(runner_run(runner, test_arena(), trials.at, trials.count, NULL, outcomes, &error), status);
    assert_contains(error.text, part);
    runner_close(runner);
    assert_int_equal(rig_count_entries(temporary), 0);
}

static void a_driver_that_dies_at_start_up_is_unusable(void **state) {
    (void)state;
    expect_error(rig_runner("die-at-start", (RunnerOptions){0}), rig_trials(1, 0, KERNEL_DO), STATUS_SYSTEM,
                 "faulty: the driver died at start-up: SIGSEGV");
}

static void a_driver_that_disappears_is_unusable(void **state) {
    (void)state;
    const char *mark = string_format(test_arena(), "%s-gone", temporary);
    setenv("FAULTY_GONE", mark, 1);
    expect_error(rig_runner("vanish", (RunnerOptions){0}), rig_trials(3, 1, KERNEL_DO), STATUS_SYSTEM, "no platform");
    unsetenv("FAULTY_GONE");
    assert_int_equal(unlink(mark), 0);
}

static void another_driver_is_not_taken_for_the_same(void **state) {
    (void)state;
    Runner *runner = rig_runner("", (RunnerOptions){0});
    setenv("FAULTY_VERSION", "2.0", 1);
    expect_error(runner, rig_trials(1, 0, KERNEL_DO), STATUS_SYSTEM, "the driver has changed");
    unsetenv("FAULTY_VERSION");
}

static void a_gpu_is_retired_after_a_hang_unless_kept(void **state) {
    (void)state;
    const Target *gpu = rig_device("gpu,deadlock");
    TrialList trials = rig_trials(2, 0, KERNEL_DO);
    Runner *keeper, *first, *second;
    runner_open(gpu, &(RunnerOptions){.timeout = short_timeout, .keep_gpu = true}, &keeper, NULL);
    rig_expect(rig_run(keeper, trials, (RunOptions){0}), 2, 0, VERDICT_HANG);
    runner_close(keeper);

    runner_open(gpu, &(RunnerOptions){.timeout = short_timeout}, &first, NULL);
    runner_open(gpu, NULL, &second, NULL);
    Outcome *outcomes = rig_run(first, trials, (RunOptions){0});
    assert_int_equal(outcomes[0].verdict, VERDICT_HANG);
    assert_int_equal(outcomes[1].verdict, VERDICT_SKIPPED);
    runner_close(first);
    assert_true(runner_retired(second));
    expect_error(second, trials, STATUS_SYSTEM, "--keep-gpu");
}

static void a_gpu_is_retired_after_a_failed_launch(void **state) {
    (void)state;
    Runner *runner;
    runner_open(rig_device("gpu,api-error"), NULL, &runner, NULL);
    Outcome *outcomes = rig_run(runner, rig_trials(2, 0, KERNEL_DO), (RunOptions){0});
    assert_int_equal(outcomes[0].verdict, VERDICT_API_ERROR);
    assert_int_equal(outcomes[1].verdict, VERDICT_SKIPPED);
    assert_true(runner_retired(runner));
    expect_error(runner, rig_trials(1, 0, KERNEL_DO), STATUS_SYSTEM,
                 "(clEnqueueNDRangeKernel gave CL_INVALID_OPERATION)");
}

static void a_device_is_spared_what_its_profile_lacks(void **state) {
    (void)state;
    static const char floats[] = "out[id] = id + n * 1.0f;";
    static const char *const spared[][3] = {{"embedded,basic-floats", floats, "floats that round to nearest"},
                                            {"embedded", "out[id] = id + (long)n;", "64-bit integers"},
                                            {"embedded", floats, NULL}};
    for (size_t i = 0; i < COUNT_OF(spared); i++) {
        Runner *runner;
        runner_open(rig_device(spared[i][0]), NULL, &runner, NULL);
        Outcome *outcomes = rig_run(runner, rig_trials(2, 0, spared[i][1]), (RunOptions){0});
        rig_expect(outcomes, 2, 0, spared[i][2] ? VERDICT_SKIPPED : VERDICT_OK);
        if (spared[i][2]) assert_contains(outcomes[0].detail, spared[i][2]);
        runner_close(runner);
    }
}

static void an_unfit_temporary_folder_is_named(void **state) {
    (void)state;
    Runner *runner = rig_runner("", (RunnerOptions){0});
    setenv("TMPDIR", "/nowhere", 1);
    expect_error(runner, rig_trials(1, 0, KERNEL_DO), STATUS_SYSTEM,
                 "in /nowhere: No such file or directory; set TMPDIR");
    setenv("TMPDIR", temporary, 1);
}

static bool after_some_polls(void) {
    static int polls;
    return ++polls > 40;
}

static void an_interrupt_ends_a_hung_run(void **state) {
    (void)state;
    Runner *runner = rig_runner("deadlock", (RunnerOptions){.timeout = 3600, .stopping = after_some_polls});
    expect_error(runner, rig_trials(1, 0, KERNEL_DO), STATUS_INTERRUPTED, "interrupted");
}

static void a_killed_parent_leaves_nothing(void **state) {
    (void)state;
    Runner *runner = rig_runner("deadlock", (RunnerOptions){.timeout = 3600});
    TrialList trials = rig_trials(1, 0, KERNEL_DO);
    pid_t parent = fork();
    if (parent == 0) _exit(rig_run(runner, trials, (RunOptions){0})[0].verdict);
    rig_await_entries(temporary, 1);
    usleep(500000);
    kill(parent, SIGKILL);
    waitpid(parent, NULL, 0);
    rig_await_entries(temporary,
                      0); /* the supervisor removes the folder last, once the driver's processes are reaped */
    runner_close(runner);
}

static pid_t child_of(pid_t parent) {
    DIR *processes = opendir("/proc");
    assert_non_null(processes);
    pid_t child = 0;
    const char *mark = string_format(test_arena(), "PPid:\t%d\n", parent);
    for (struct dirent *entry; !child && (entry = readdir(processes));) {
        char status[512] = "";
        FILE *file = fopen(string_format(test_arena(), "/proc/%s/status", entry->d_name), "r");
        if (!file) continue;
        if (fread(status, 1, sizeof status - 1, file) && strstr(status, mark))
            child = (pid_t)strtol(entry->d_name, NULL, 10);
        fclose(file);
    }
    closedir(processes);
    assert_true(child > 0);
    return child;
}

static void a_death_between_cases_is_blamed_on_none(void **state) {
    (void)state;
    Runner *runner = rig_runner("", (RunnerOptions){0});
    TrialList trials = rig_trials(1, 0, KERNEL_DO);
    rig_run(runner, trials, (RunOptions){0});
    kill(child_of(child_of(getpid())), SIGSEGV);
    rig_await_entries(temporary, 0);
    rig_expect(rig_run(runner, trials, (RunOptions){0}), 1, 0, VERDICT_OK);
    assert_int_equal(runner_counts(runner).workers, 2);
    runner_close(runner);
}

static void the_folder_of_a_killed_worker_is_swept_by_the_next(void **state) {
    (void)state;
    assert_int_equal(folder_make(path_join(test_arena(), temporary, "cldiverge-scratch-abcdef/pocl"), NULL), STATUS_OK);
    meet("", (RunnerOptions){0}, VERDICT_OK);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(spinning_and_deadlock_are_hangs),
        cmocka_unit_test(a_flood_is_cut_short),
        cmocka_unit_test(exits_garbage_and_fatal_messages_are_crashes),
        cmocka_unit_test(a_refused_call_is_an_api_error),
        cmocka_unit_test(limits_are_skipped),
        cmocka_unit_test(a_driver_that_dies_at_start_up_is_unusable),
        cmocka_unit_test(a_driver_that_disappears_is_unusable),
        cmocka_unit_test(another_driver_is_not_taken_for_the_same),
        cmocka_unit_test(a_gpu_is_retired_after_a_hang_unless_kept),
        cmocka_unit_test(a_gpu_is_retired_after_a_failed_launch),
        cmocka_unit_test(a_device_is_spared_what_its_profile_lacks),
        cmocka_unit_test(an_unfit_temporary_folder_is_named),
        cmocka_unit_test(an_interrupt_ends_a_hung_run),
        cmocka_unit_test(a_killed_parent_leaves_nothing),
        cmocka_unit_test(a_death_between_cases_is_blamed_on_none),
        cmocka_unit_test(the_folder_of_a_killed_worker_is_swept_by_the_next),
    };
    return cmocka_run_group_tests(tests, private_temporary_folder, NULL);
}
