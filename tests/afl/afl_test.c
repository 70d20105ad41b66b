/* The harness and `cldiverge afl`, with the real AFL++ tools and the faulty test driver. */
#include "tests/support/support.h"

#include "core/base/file.h"
#include "fuzzer/afl/folder.h"

#include <glob.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#define LAUNCH "//@ buffer out int[4]\n//@ run k(out) global 4 local 2\n"
#define KERNEL(body) LAUNCH "__kernel void k(__global int *out) { int id = get_global_id(0); " body " }\n"
#define PLAIN KERNEL("out[id] = id;")
#define DO_LOOP KERNEL("do out[id]++; while (out[id] < 3);")
#define UNDEFINED KERNEL("do out[id + 4]++; while (0);")

enum { FEATURE_BYTES = 1 << 16, MOST_POLLS = 3000, POLL_MICROSECONDS = 100000 };

static const char *harness, *faulty;

static const char *in(const char *folder, const char *name) {
    return path_join(test_arena(), folder, name);
}

static StringList matching(const char *pattern) {
    StringList paths = {0};
    glob_t found;
    if (glob(pattern, 0, NULL, &found) != 0) return paths;
    for (size_t i = 0; i < found.gl_pathc; i++)
        list_push(test_arena(), &paths, string_copy(test_arena(), found.gl_pathv[i]));
    globfree(&found);
    return paths;
}

static void need_afl(void) {
    /* A sanitized library cannot be loaded into afl-fuzz; mutator_test.c covers it. */
#ifdef __SANITIZE_ADDRESS__
    skip();
#endif
    if (RUN("sh", "-c", "command -v afl-fuzz").status != 0) skip();
}

static int set_up(void **state) {
    (void)state;
    harness = test_built("cldiverge-harness");
    faulty = test_built("tests/faulty.icd");
    setenv("AFL_NO_UI", "1", 1);
    return 0;
}

static void test_by_hand_the_harness_prints_the_verdicts(void **state) {
    (void)state;
    Ran ran = RUN("FAULTY=build-crash", harness, "-d", faulty, test_file("do.cl", DO_LOOP));
    assert_status(ran, 1);
    assert_contains(ran.out, ": ok\nfaulty: crash");
    assert_status(RUN("FAULTY=build-crash", harness, "-d", faulty, test_file("undefined.cl", UNDEFINED)), 3);
    assert_status(RUN(harness, "-d", faulty, test_file("garbage.cl", "\xff{{")), 2);
    ran = RUN("CLDIVERGE_ONLY=lop", harness, "-d", faulty, test_file("plain.cl", PLAIN));
    assert_status(ran, 2);
    assert_contains(ran.err, "did you mean 'loop'");
}

static void test_a_gpu_runs_mutants_only_if_it_is_named(void **state) {
    (void)state;
    const char *vendors = test_folder(), *plain = test_file("plain.cl", PLAIN);
    assert_status(RUN("cp", faulty, "/etc/OpenCL/vendors/pocl.icd", vendors), 0);
    const char *only_these = string_format(test_arena(), "OCL_ICD_VENDORS=%s", vendors);
    const char *no_others = string_format(test_arena(), "CLDIVERGE_DRIVERS=%s", test_folder());
    Ran ran = RUN(only_these, no_others, "FAULTY=gpu", harness, plain);
    assert_null(strstr(ran.out, "faulty"));
    assert_contains(ran.err, "-d faulty");
    assert_contains(RUN(only_these, no_others, "FAULTY=gpu", harness, plain, "-d", "faulty").out, "faulty: ok");
    ran = RUN(only_these, no_others, "FAULTY=gpu", "cldiverge", "afl", plain, "-o", test_folder(), "--", "-E", "1");
    assert_contains(ran.err, "-d faulty");
}

static const char *folder_of(const char *const *texts, size_t count) {
    const char *folder = test_folder();
    for (size_t i = 0; i < count; i++)
        assert_int_equal(file_write(string_format(test_arena(), "%s/%zu.cl", folder, i), string_bytes(texts[i]), NULL),
                         STATUS_OK);
    return folder;
}

/* For each text, the lines "index:count" that afl-showmap writes. */
static StringList maps_of(const char *faults, const char *target, const char *const *texts, size_t count) {
    const char *out = in(test_folder(), "maps");
    Ran ran = RUN(faults, "afl-showmap", "-t", "100000", "-i", folder_of(texts, count), "-o", out, "--", harness, "-d",
                  target);
    StringList maps = {0}, files = matching(in(out, "*.cl"));
    if (files.count != count) fail_msg("%s%s", ran.out, ran.err);
    for (size_t i = 0; i < count; i++) list_push(test_arena(), &maps, test_read(files.at[i]));
    return maps;
}

static size_t count_hits(const char *map, bool of_driver) {
    StringList lines = string_split(test_arena(), map, "\n");
    size_t count = 0;
    for (size_t i = 0; i < lines.count; i++) count += (strtoul(lines.at[i], NULL, 10) >= FEATURE_BYTES) == of_driver;
    return count;
}

static void test_the_map_holds_features_or_else_the_signature(void **state) {
    (void)state;
    need_afl();
    const char *const texts[] = {PLAIN, DO_LOOP, KERNEL("do out[id] += clz(id); while (0);"), UNDEFINED, "\xff"};
    StringList maps = maps_of("FAULTY=build-crash", faulty, texts, COUNT_OF(texts));
    assert_true(count_hits(maps.at[0], false) > 10);
    assert_int_equal(count_hits(maps.at[0], true), 0);
    /* Two kernels with one crash fall into one bucket, and so does all that is not admitted. */
    assert_int_equal(count_hits(maps.at[1], false), 1);
    assert_string_equal(maps.at[1], maps.at[2]);
    assert_string_equal(maps.at[3], maps.at[4]);
    assert_string_not_equal(maps.at[1], maps.at[3]);
}

static void test_an_instrumented_driver_adds_its_edges(void **state) {
    (void)state;
    need_afl();
    const char *const texts[] = {PLAIN, PLAIN "\n",
                                 LAUNCH "//@ run k(out) global 2\n__kernel void k(__global int *out) {}"};
    StringList maps = maps_of("FAULTY=", test_built("tests/libfaulty-instrumented.so"), texts, COUNT_OF(texts));
    assert_true(count_hits(maps.at[1], true) > 10);
    assert_string_not_equal(strstr(maps.at[1], "\n0655"), strstr(maps.at[2], "\n0655"));
}

static void test_cmin_keeps_one_of_each_kind(void **state) {
    (void)state;
    need_afl();
    const char *const texts[] = {PLAIN, PLAIN "/* the same */\n", DO_LOOP}, *out = in(test_folder(), "kept");
    assert_status(RUN("AFL_ALLOW_TMP=1", "afl-cmin", "-t", "100000", "-i", folder_of(texts, COUNT_OF(texts)), "-o", out,
                      "--", harness, "-d", faulty, "@@"),
                  0);
    assert_int_equal(matching(in(out, "*.cl")).count, 2);
}

/* The fault needs a do loop and mad24 in one kernel. No seed has either, and no one mutation here brings both. */
static void test_afl_fuzz_finds_a_fault_that_needs_two_mutations(void **state) {
    (void)state;
    need_afl();
    const char *out = in(test_folder(), "out");
    Ran ran = RUN("FAULTY=stacked", "AFL_BENCH_UNTIL_CRASH=1", "cldiverge", "afl", "seeds/sort_analysis-working.cl",
                  "seeds/memset0_32-working.cl", "-o", out, "-d", faulty, "--only", "loop-form,index-arithmetic", "--",
                  "-s", "1", "-E", "400", "-S", "second");
    assert_status(ran, 1);
    StringList crashes = matching(in(out, "second/crashes/id:*"));
    assert_int_equal(crashes.count, 1);
    assert_contains(crashes.at[0], ",op:");
    assert_contains(test_parse(test_read(crashes.at[0]))->origin, "steps");
    assert_status(RUN("FAULTY=stacked", "cldiverge", "run", crashes.at[0], "-d", faulty), 1);
    assert_contains(test_read(in(out, "second/fuzzer_stats")), "stability         : 100.00%");

    json_t *counts = json_array_get(test_json_lines(test_read(in(out, "second/harness.json"))), 0);
    assert_int_equal(test_json_integer(counts, "admitted"), test_json_integer(counts, "executions"));
    assert_true(test_json_integer(counts, "batches") > 0);

    assert_status(RUN("FAULTY=stacked", "cldiverge", "afl", "--collect", "-o", out, "-d", faulty), 0);
    json_t *findings = test_json_lines(RUN("cldiverge", "findings", "--json", out).out);
    assert_int_equal(json_array_size(findings), 1);
    const json_t *finding = json_array_get(findings, 0);
    assert_string_equal(test_json_string(finding, "device"), "faulty");
    assert_string_equal(test_json_string(finding, "verdict"), "crash");
    assert_int_equal(test_json_integer(finding, "hits"), 1);
    assert_int_equal(matching(in(out, "findings/*/report.md")).count, 1);
}

static void test_a_resumed_run_takes_new_inputs(void **state) {
    (void)state;
    need_afl();
    const char *out = in(test_folder(), "out"), *plain = test_file("plain.cl", PLAIN);
    const char *inputs[] = {plain, plain, test_file("new.cl", DO_LOOP)};
    for (size_t i = 0; i < COUNT_OF(inputs); i++)
        assert_status(RUN("FAULTY=build-crash", "cldiverge", "afl", inputs[i], "-o", out, "-d", faulty, "--only",
                          "host-data", "--", "-E", "1"),
                      inputs[i] == plain ? 0 : 1);
    assert_int_equal(matching(in(out, "default/queue/*plain.cl")).count, 1);
    assert_int_equal(matching(in(out, "default/queue/*new.cl")).count, 1);
    assert_int_equal(matching(in(out, "findings/*/report.md")).count, 1);
}

static AflResults collect_anew(const char *folder, TargetList targets, AflCollector *collector) {
    AflResults results = {0};
    assert_int_equal(afl_collector_open(test_arena(), folder, targets, &DEFAULT_LIMITS, collector, NULL), STATUS_OK);
    assert_int_equal(afl_collect(collector, &results, NULL), STATUS_OK);
    return results;
}

static void test_a_renamed_mutant_is_no_input(void **state) {
    (void)state;
    const char *out = test_folder(), *queue = in(out, "default/queue");
    assert_int_equal(folder_make(queue, NULL), STATUS_OK);
    const char *input = in(queue, "id:000000,time:0,execs:0,orig:000-plain.cl");
    const char *mutant = in(queue, "id:000001,time:0,execs:0,orig:id:000007,src:000000,op:flow-loop");
    assert_int_equal(file_write(input, string_bytes(PLAIN), NULL), STATUS_OK);
    assert_int_equal(file_write(mutant, string_bytes(DO_LOOP), NULL), STATUS_OK);

    Target *target = &(Target){.name = "mine", .driver_version = "1"};
    TargetList targets = {.at = &target, .count = 1};
    AflCollector collector;
    AflResults results = collect_anew(out, targets, &collector);
    assert_string_equal(strings_join(test_arena(), results.to_run, " "), input);
    assert_string_equal(strings_join(test_arena(), results.corpus, " "), mutant);

    /* Each is taken once, but an input is run again on another driver. */
    assert_int_equal(afl_mark_collected(&collector, NULL), STATUS_OK);
    results = collect_anew(out, targets, &collector);
    assert_int_equal(results.to_run.count + results.corpus.count, 0);
    target->driver_version = "2";
    results = collect_anew(out, targets, &collector);
    assert_string_equal(strings_join(test_arena(), results.to_run, " "), input);
    assert_int_equal(results.corpus.count, 0);

    /* A file that was seen half written comes again. */
    assert_int_equal(file_write(input, string_bytes(PLAIN "/* the rest */\n"), NULL), STATUS_OK);
    assert_int_equal(afl_collect(&collector, &results, NULL), STATUS_OK);
    assert_int_equal(results.to_run.count, 2);
}

static void test_a_crash_is_reported_while_afl_fuzz_runs(void **state) {
    (void)state;
    need_afl();
    const char *out = in(test_folder(), "out");
    Started started = START("FAULTY=build-crash", "cldiverge", "afl", test_file("plain.cl", PLAIN),
                            test_file("do.cl", DO_LOOP), "-o", out, "-d", faulty, "--only", "host-data");
    for (int polls = 0; matching(in(out, "findings/*/report.md")).count == 0; polls++) {
        if (polls == MOST_POLLS) fail_msg("no report was written");
        usleep(POLL_MICROSECONDS);
    }
    kill(started.pid, SIGINT);
    Ran ran = test_wait(started);
    assert_status(ran, 1);
    assert_contains(ran.out, "aborted by user");
    assert_true(file_exists(in(out, "afl-judged.txt")));
}

/* The live processes that have `mark` in their environment, and whose program's name is `name`, or any for NULL. */
static StringList processes_with(const char *mark, const char *name) {
    StringList all = matching("/proc/[0-9]*"), pids = {0};
    for (size_t i = 0; i < all.count; i++) {
        Bytes environment, program;
        if (file_read(test_arena(), in(all.at[i], "comm"), 64, &program, NULL) != STATUS_OK) continue;
        const char *own = (const char *)program.at;
        if (name ? !string_starts_with(own, name)
                 : !strstr(own, "cldiverge") && !strstr(own, "afl") && !strstr(own, "faulty"))
            continue;
        if (file_read(test_arena(), in(all.at[i], "environ"), 1 << 20, &environment, NULL) == STATUS_OK &&
            memmem(environment.at, environment.size, mark, strlen(mark)))
            list_push(test_arena(), &pids, path_name(all.at[i]));
    }
    return pids;
}

static void await_processes(const char *mark, const char *name, bool wanted) {
    for (int polls = 0; (processes_with(mark, name).count > 0) != wanted; polls++) {
        if (polls == MOST_POLLS) fail_msg("%s is %s", name ? name : "a process", wanted ? "missing" : "left behind");
        usleep(POLL_MICROSECONDS);
    }
}

/* The kill comes while a driver is stuck in a launch that would not time out for an hour. */
static void kill_while_stuck(const char *victim) {
    const char *out = in(test_folder(), "out"), *mark = string_format(test_arena(), "TEST_MARK=%s", out);
    Started started = START(mark, "FAULTY=deadlock", "cldiverge", "afl", test_file("do.cl", DO_LOOP), "-o", out, "-d",
                            faulty, "--timeout", "1h");
    await_processes(mark, "cldiverge-harne", true);
    /* Only the harness's lasting workers leave the scanner running. */
    while (!file_exists(in(out, "default/.cur_input")) || processes_with(mark, "cldiverge-harne").count < 2)
        usleep(POLL_MICROSECONDS);
    await_processes(mark, "faulty-scanner", true);
    kill(victim ? (pid_t)strtol(processes_with(mark, victim).at[0], NULL, 10) : started.pid, SIGKILL);
    assert_status(test_wait(started), victim ? 2 : 128 + SIGKILL);
    await_processes(mark, NULL, false);
}

static void test_nothing_outlives_a_killed_afl_fuzz(void **state) {
    (void)state;
    need_afl();
    kill_while_stuck("afl-fuzz");
    kill_while_stuck(NULL);
}

/* The later -V stands for an afl-fuzz whose own clock runs late. */
static void test_time_ends_afl_fuzz_whatever_its_own_clock_says(void **state) {
    (void)state;
    need_afl();
    Ran ran = RUN("cldiverge", "afl", test_file("plain.cl", PLAIN), "-o", in(test_folder(), "out"), "-d", faulty,
                  "--only", "index-pointer,type", "--time", "1s", "--", "-V", "3600");
    assert_in_range(ran.status, 0, 1); /* the real driver behind the faulty one may fail a mutant */
    assert_contains(ran.out, "aborted by user");
}

static void test_flags_reach_afl_fuzz_and_the_harness(void **state) {
    (void)state;
    const char *echo = test_file("afl-fuzz", "#!/bin/sh\necho \"$@\"\nexit 1\n");
    assert_status(RUN("chmod", "+x", echo), 0);
    const char *path = string_format(test_arena(), "PATH=%s:%s", path_folder(test_arena(), echo), getenv("PATH"));
    Ran ran = RUN(path, "cldiverge", "afl", test_file("plain.cl", PLAIN), "-o", in(test_folder(), "out"), "-d", faulty,
                  "--timeout", "7", "--max-steps", "12345", "--", "-t", "99");
    assert_contains(ran.out, "/out -t 99 -- ");
    assert_contains(strstr(ran.out, " -- "), "--timeout 7");
    assert_contains(strstr(ran.out, " -- "), "--max-steps 12345");
}

static void test_bad_requests_name_their_cause(void **state) {
    (void)state;
    const char *out = in(test_folder(), "out");
    Ran ran = RUN("cldiverge", "afl", test_file("undefined.cl", UNDEFINED), "-o", out, "-d", faulty);
    assert_status(ran, 3);
    assert_contains(ran.err, "none of the cases is defined");
    ran = RUN("cldiverge", "afl", "--collect", "-o", test_folder());
    assert_status(ran, 2);
    assert_contains(ran.err, "no queue");
    ran = RUN("PATH=/nonexistent", "cldiverge", "afl", test_file("plain.cl", PLAIN), "-o", out, "-d", faulty);
    assert_status(ran, 2);
    assert_contains(ran.err, "apt install afl++");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_by_hand_the_harness_prints_the_verdicts),
        cmocka_unit_test(test_a_gpu_runs_mutants_only_if_it_is_named),
        cmocka_unit_test(test_the_map_holds_features_or_else_the_signature),
        cmocka_unit_test(test_an_instrumented_driver_adds_its_edges),
        cmocka_unit_test(test_cmin_keeps_one_of_each_kind),
        cmocka_unit_test(test_afl_fuzz_finds_a_fault_that_needs_two_mutations),
        cmocka_unit_test(test_a_resumed_run_takes_new_inputs),
        cmocka_unit_test(test_a_renamed_mutant_is_no_input),
        cmocka_unit_test(test_a_crash_is_reported_while_afl_fuzz_runs),
        cmocka_unit_test(test_nothing_outlives_a_killed_afl_fuzz),
        cmocka_unit_test(test_time_ends_afl_fuzz_whatever_its_own_clock_says),
        cmocka_unit_test(test_flags_reach_afl_fuzz_and_the_harness),
        cmocka_unit_test(test_bad_requests_name_their_cause),
    };
    return cmocka_run_group_tests(tests, set_up, NULL);
}
