/* The seeds, and the `mutate` command on them. */
#include "tests/support/support.h"

#include "core/base/file.h"
#include "core/base/map.h"
#include "fuzzer/target/choose.h"
#include "fuzzer/target/runner.h"
#include "generators/generator.h"

static void test_every_seed_is_defined_and_meets_its_expectations(void **state) {
    (void)state;
    StringList seeds = test_files("seeds", ".cl");
    for (size_t i = 0; i < seeds.count; i++) assert_contains(test_read(seeds.at[i]), "//@ expect ");
    assert_status(RUN("cldiverge", "check", "seeds"), 0);
}

static StringList mutate(const char *seed_file, const char *seed, const char *count, const char *only) {
    const char *folder = test_folder();
    assert_status(RUN("cldiverge", "mutate", seed_file, "--seed", seed, "--count", count, "--only", only, "-o", folder),
                  0);
    return test_files(folder, ".cl");
}

static void test_a_hundred_mutants_are_distinct_and_repeat(void **state) {
    (void)state;
    StringList seeds = test_files("seeds", "-working.cl");
    for (size_t s = 0; s < seeds.count; s++) {
        StringList files = mutate(seeds.at[s], "5", "100", "*"), again = mutate(seeds.at[s], "5", "5", "*");
        assert_int_equal(files.count, 100);
        for (size_t i = 0; i < again.count; i++) assert_string_equal(test_read(files.at[i]), test_read(again.at[i]));
        Map programs = {0};
        for (size_t i = 0; i < files.count; i++) {
            Arena arena = {0};
            Case *c = NULL;
            Error error;
            if (case_load(&arena, files.at[i], NULL, &c, &error) != STATUS_OK) fail_msg("%s", error.text);
            assert_true(map_add(test_arena(), &programs, case_program_hash(c)));
            arena_free(&arena);
        }
    }
}

static void test_another_seed_gives_other_mutants(void **state) {
    (void)state;
    const char *file = "seeds/matrixRotate-working.cl";
    assert_int_not_equal(case_program_hash(test_load(mutate(file, "1", "1", "*").at[0])),
                         case_program_hash(test_load(mutate(file, "2", "1", "*").at[0])));
}

/* Only that they build: POCL has bugs, and mutants meet them. */
static void test_mutants_build_on_pocl(void **state) {
    (void)state;
    Arena *arena = test_arena();
    StringList seeds = test_files("seeds", "-working.cl");
    TrialList trials = {0};
    for (size_t s = 0; s < seeds.count; s++) {
        const Case *c = test_load(mutate(seeds.at[s], "5", "1", "*").at[0]);
        Check check = test_check(c);
        list_push(arena, &trials, (Trial){c, arena_copy(arena, &check, sizeof check)});
    }
    TargetList targets;
    Target *oracle = NULL;
    Runner *runner = NULL;
    Outcome *outcomes = NEW_ARRAY(arena, Outcome, trials.count);
    Error error;
    if (targets_choose_subject(arena, &(TargetChoice){0}, false, &targets, &oracle, &error) != STATUS_OK ||
        runner_open(oracle, &(RunnerOptions){0}, &runner, &error) != STATUS_OK ||
        runner_run(runner, arena, trials.at, trials.count, &(RunOptions){0}, outcomes, &error) != STATUS_OK)
        fail_msg("%s", error.text);
    runner_close(runner);
    for (size_t i = 0; i < trials.count; i++) {
        Verdict verdict = outcomes[i].verdict;
        bool launched = outcomes[i].results || (verdict_is_failure(verdict) && outcomes[i].stage == STAGE_LAUNCH);
        bool is_for_others =
            target_lacks(arena, oracle, &trials.at[i].check->needs) && trials.at[i].check->needs.language;
        if (!launched && !is_for_others)
            fail_msg("a mutant of %s: %s\n%s", seeds.at[i], outcomes[i].detail, outcomes[i].log);
    }
}

static void test_each_core_family_applies_to_each_seed(void **state) {
    (void)state;
    StringList seeds = test_files("seeds", ".cl");
    const char *const families[] = {"loop-*", "index-*", "space-*"};
    for (size_t s = 0; s < seeds.count; s++) {
        /* New loops and barriers are kept out of launches this large, and it has none of its own. */
        bool large = launch_work_items(&test_load(seeds.at[s])->launches.at[0]) > 1024;
        for (size_t f = 0; f < COUNT_OF(families); f++)
            if (!large || f > 0) assert_int_equal(mutate(seeds.at[s], "1", "1", families[f]).count, 1);
    }
    seeds = test_files("seeds", "-working.cl");
    for (size_t s = 0; s < seeds.count; s++)
        if (string_starts_with(path_name(seeds.at[s]), "memset")) mutate(seeds.at[s], "1", "10", "width-element");
}

static void test_mutations_of_the_host_alone_differ_in_their_launches(void **state) {
    (void)state;
    assert_int_equal(mutate("seeds/memset0_32-working.cl", "1", "3", "host-global-size").count, 3);
}

static void test_the_list_names_every_mutation(void **state) {
    (void)state;
    Ran ran = RUN("cldiverge", "mutate", "--list");
    assert_status(ran, 0);
    for (size_t i = 0; i < mutation_count; i++) assert_contains(ran.out, mutations[i]->name);
    assert_int_equal(json_array_size(test_json_lines(RUN("cldiverge", "mutate", "--list", "--json").out)),
                     mutation_count);
}

static void expect_refusal(Ran ran, int status, const char *words) {
    assert_status(ran, status);
    assert_contains(ran.err, words);
}

static void test_bad_requests_name_their_cause(void **state) {
    (void)state;
    const char *seed = "seeds/memset0_32-working.cl", *out = path_join(test_arena(), test_folder(), "out");
    const char *racy = test_file("racy.cl", "//@ buffer out int[1]\n//@ run k(out) global 2\n"
                                            "kernel void k(global int *out) { *out = get_global_id(0); }\n");
    expect_refusal(RUN("cldiverge", "mutate", seed), 2, "-o DIR");
    expect_refusal(RUN("cldiverge", "mutate", "-o", out), 2, "needs a CASE");
    expect_refusal(RUN("cldiverge", "mutate", "absent.cl", "-o", out), 2, "absent.cl");
    expect_refusal(RUN("cldiverge", "mutate", seed, "-o", out, "--only", "lop"), 2, "did you mean 'loop'");
    expect_refusal(RUN("cldiverge", "mutate", racy, "-o", out), 3, "only a defined case");
    assert_false(file_exists(out));
    expect_refusal(RUN("cldiverge", "mutate", seed, "-o", out, "--only", "loop-peel"), 2,
                   "none of the chosen mutations");
    expect_refusal(RUN("cldiverge", "mutate", seed, "-o", out, "--only", "host-required-group"), 2, "gave only");
}

static void test_a_file_in_the_way_is_found_before_any_is_written(void **state) {
    (void)state;
    const char *seed = "seeds/memset0_32-working.cl", *folder = test_folder();
    const char *first = path_join(test_arena(), folder, "mutant-0000.cl"),
               *own = path_join(test_arena(), folder, "mutant-0002.cl");
    assert_int_equal(file_write(own, string_bytes("// mine\n"), NULL), STATUS_OK);
    expect_refusal(RUN("cldiverge", "mutate", seed, "-o", folder, "--count", "3"), 2, "mutant-0002.cl");
    assert_false(file_exists(first));
    assert_status(RUN("cldiverge", "mutate", seed, "-o", folder, "--count", "2"), 0);
    assert_true(file_exists(first));
    assert_string_equal(test_read(own), "// mine\n");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_every_seed_is_defined_and_meets_its_expectations),
        cmocka_unit_test(test_a_hundred_mutants_are_distinct_and_repeat),
        cmocka_unit_test(test_another_seed_gives_other_mutants),
        cmocka_unit_test(test_mutants_build_on_pocl),
        cmocka_unit_test(test_each_core_family_applies_to_each_seed),
        cmocka_unit_test(test_mutations_of_the_host_alone_differ_in_their_launches),
        cmocka_unit_test(test_the_list_names_every_mutation),
        cmocka_unit_test(test_a_file_in_the_way_is_found_before_any_is_written),
        cmocka_unit_test(test_bad_requests_name_their_cause),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
