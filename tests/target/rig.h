/* A runner on the faulty test driver, and small cases to give it. */
#pragma once

#include "fuzzer/target/choose.h"
#include "fuzzer/target/runner.h"
#include "tests/support/support.h"

#include <dirent.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

/* Each ends in `out[id] = id + n`. The faults that are tied to a `do` loop strike KERNEL_DO alone. */
#define KERNEL_PLAIN "out[id] = id + n;"
#define KERNEL_DO "int i = 0; do i++; while (i < n); out[id] = id + i;"
#define KERNEL_BARRIER "barrier(CLK_LOCAL_MEM_FENCE); out[id] = id + n;"

static inline const char *rig_text(const char *body, size_t n) {
    return string_format(test_arena(),
                         "//@ buffer out int[4]\n//@ run k(out, int(%zu)) global 4 local 2\n"
                         "__kernel void k(__global int *out, int n) { int id = get_global_id(0); %s }\n",
                         n + 1, body);
}

static inline Trial rig_trial_of(const Case *c) {
    Check *check = NEW(test_arena(), Check);
    *check = test_check(c);
    assert_int_equal(check->verdict, CHECK_DEFINED);
    return (Trial){c, check};
}

/* `count` plain trials, of which the one at `odd` has this body instead. */
static inline TrialList rig_trials(size_t count, size_t odd, const char *body) {
    TrialList trials = {0};
    for (size_t i = 0; i < count; i++)
        list_push(test_arena(), &trials, rig_trial_of(test_parse(rig_text(i == odd ? body : KERNEL_PLAIN, i))));
    return trials;
}

/* Workers take their faults, and the place for their scratch folder, from our environment. */
static inline const Target *rig_device(const char *faults) {
    setenv("FAULTY", faults, 1);
    TargetChoice choice = {0};
    target_choice_add(test_arena(), &choice, "device", test_built("tests/faulty.icd"));
    TargetList targets;
    Error error;
    if (targets_choose(test_arena(), &choice, &targets, &error) != STATUS_OK) fail_msg("%s", error.text);
    return targets.at[1];
}

static inline Runner *rig_runner(const char *faults, RunnerOptions options) {
    static const Target *target;
    if (!target) target = rig_device("");
    setenv("FAULTY", faults, 1);
    Runner *runner = NULL;
    assert_int_equal(runner_open(target, &options, &runner, NULL), STATUS_OK);
    return runner;
}

static inline Outcome *rig_run(Runner *runner, TrialList trials, RunOptions options) {
    Outcome *outcomes = NEW_ARRAY(test_arena(), Outcome, trials.count);
    Error error;
    if (runner_run(runner, test_arena(), trials.at, trials.count, &options, outcomes, &error) != STATUS_OK)
        fail_msg("%s", error.text);
    return outcomes;
}

/* The trial at `odd` has this verdict, and all others are ok. */
static inline void rig_expect(const Outcome *outcomes, size_t count, size_t odd, Verdict verdict) {
    for (size_t i = 0; i < count; i++)
        if (outcomes[i].verdict != (i == odd ? verdict : VERDICT_OK))
            fail_msg("trial %zu is %s: %s\n%.2000s", i, verdict_name(outcomes[i].verdict), outcomes[i].detail,
                     outcomes[i].log);
}

static inline const char *rig_faulty(void) {
    return test_built("tests/faulty.icd");
}

static inline int rig_no_further_drivers(void **state) {
    (void)state;
    return setenv("CLDIVERGE_DRIVERS", test_folder(), 1);
}

static inline json_t *rig_row(json_t *rows, const char *key, const char *start) {
    for (size_t i = 0; i < json_array_size(rows); i++)
        if (string_starts_with(test_json_string(json_array_get(rows, i), key), start)) return json_array_get(rows, i);
    fail_msg("no row's %s starts with %s", key, start);
}

static inline bool rig_is_set(json_t *row, const char *key) {
    return json_is_true(json_object_get(row, key));
}

/* The line of `run --json` for this target. */
static inline json_t *rig_result(Ran ran, const char *name) {
    json_t *rows = test_json_lines(ran.out);
    for (size_t i = 0; i < json_array_size(rows); i++)
        if (string_equal(test_json_string(json_array_get(rows, i), "device"), name)) return json_array_get(rows, i);
    fail_msg("no result for %s in:\n%s%s", name, ran.out, ran.err);
}

#define assert_field(row, key, text) assert_string_equal(test_json_string(row, key), text)

static inline const char *rig_file(const char *body) {
    return test_file("k.cl", rig_text(body, 0));
}

/* The path of a new shell script. */
static inline const char *rig_script(const char *text) {
    const char *path = test_file("script", string_format(test_arena(), "#!/bin/sh\n%s\n", text));
    assert_int_equal(chmod(path, 0700), 0);
    return path;
}

static inline size_t rig_count_entries(const char *path) {
    size_t count = 0;
    DIR *folder = opendir(path);
    if (!folder) fail_msg("cannot list %s", path);
    for (struct dirent *entry; (entry = readdir(folder));) count += entry->d_name[0] != '.';
    closedir(folder);
    return count;
}

static inline void rig_await_entries(const char *path, size_t count) {
    for (int tenths = 0; rig_count_entries(path) != count; tenths++) {
        assert_in_range(tenths, 0, 1200);
        usleep(100000);
    }
}
