/* The main job from end to end: the working seeds trigger nothing, and their mutants find each reported fault. */
#include "tests/campaign/folder.h"
#include "tests/target/rig.h"

static const char *const faults[] = {"constant-argument", "peeled-loop", "vload-histogram", "group-id-index",
                                     "narrow-store"};

static const char *working_seeds(size_t *count) {
    const char *folder = test_folder();
    StringList seeds = test_files("seeds", "-working.cl");
    for (size_t i = 0; i < seeds.count; i++)
        assert_int_equal(file_write(path_join(test_arena(), folder, path_name(seeds.at[i])),
                                    string_bytes(test_read(seeds.at[i])), NULL),
                         STATUS_OK);
    *count = seeds.count;
    return folder;
}

static void the_working_seeds_trigger_nothing(void **state) {
    (void)state;
    size_t count;
    const char *seeds = working_seeds(&count);
    Ran ran = FUZZ("reported", new_campaign(), seeds, "--cases", string_format(test_arena(), "%zu", count));
    assert_status(ran, 0);
    assert_int_equal(test_json_integer(device_in(summary_of(ran), "faulty"), "ok"), count);
}

static size_t kernel_lines(const char *source) {
    StringList lines = string_split(test_arena(), source, "\n");
    size_t count = 0;
    for (size_t i = 0; i < lines.count; i++) count += !string_starts_with(lines.at[i], "//");
    return count;
}

/* The one fault under which the reduced case fails. On a busy machine a short timeout would make any case hang. */
static size_t fault_of(const char *path, bool hangs) {
    Trial trial = rig_trial_of(test_load(path));
    size_t culprit = SIZE_MAX;
    for (size_t i = 0; i < COUNT_OF(faults); i++) {
        Runner *runner = rig_runner(faults[i], (RunnerOptions){.timeout = hangs ? 3 : 0});
        Verdict verdict = rig_run(runner, (TrialList){.at = &trial, .count = 1}, (RunOptions){0})->verdict;
        runner_close(runner);
        if (verdict == VERDICT_OK) continue;
        if (culprit != SIZE_MAX) fail_msg("%s fails under both %s and %s", path, faults[culprit], faults[i]);
        culprit = i;
    }
    if (culprit == SIZE_MAX) fail_msg("%s fails under no fault", path);
    return culprit;
}

/* The oracle is a real driver, and may show a real bug of its own on the way. */
static json_t *faulty_findings(const char *folder) {
    json_t *findings = findings_of(folder);
    for (size_t i = json_array_size(findings); i-- > 0;)
        if (!string_equal(test_json_string(json_array_get(findings, i), "device"), "faulty"))
            json_array_remove(findings, i);
    return findings;
}

static void five_faults_give_five_reduced_findings(void **state) {
    (void)state;
#ifdef __SANITIZE_ADDRESS__
    skip(); /* it takes minutes, and the shorter campaigns of the other tests run the same code */
#endif
    size_t count;
    const char *seeds = working_seeds(&count), *folder = new_campaign();
    /* Two or three runs mostly do, but the fault that comes and goes gives each campaign another corpus. Every other
     * run takes the loop mutations alone, because a fault that needs two of them is otherwise rare. */
    enum { MOST_RUNS = 8 };
    for (int run = 0; run < MOST_RUNS && (run == 0 || json_array_size(faulty_findings(folder)) < COUNT_OF(faults));
         run++) {
        Ran ran = FUZZ("reported", folder, seeds, "--seed", "1", "--cases", "64", "--timeout", "3",
                       run % 2 ? "--without" : NULL, "index,space,width");
        if (ran.status != 0) assert_status(ran, 1);
        assert_int_equal(test_json_integer(summary_of(ran), "queued"), 0);
    }

    setenv("FAULTY_CHANCE", "100", 1);
    unsigned found[COUNT_OF(faults)] = {0};
    json_t *findings = faulty_findings(folder), *finding;
    size_t i;
    json_array_foreach(findings, i, finding) {
        const char *place = test_json_string(finding, "folder");
        assert_true(json_is_true(json_object_get(finding, "reduced")));
        assert_false(json_is_true(json_object_get(finding, "disputed")));
        assert_in_range(kernel_lines(read_in(place, "case.cl")), 1, 15);
        assert_contains(read_in(place, "report.md"), "faulty");
        assert_contains(read_in(place, "repro.c"), "main");
        bool hangs = string_equal(test_json_string(finding, "verdict"), "hang");
        found[fault_of(path_join(test_arena(), place, "case.cl"), hangs)]++;
    }
    for (size_t f = 0; f < COUNT_OF(faults); f++)
        if (found[f] != 1)
            fail_msg("%s has %u findings\n%s", faults[f], found[f], RUN("cldiverge", "findings", folder).out);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_working_seeds_trigger_nothing),
        cmocka_unit_test(five_faults_give_five_reduced_findings),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
