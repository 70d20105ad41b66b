/* Which cases a campaign runs: the same at any -j, others in another shard, and further ones when it resumes. */
#include "fuzzer/campaign/stream.h"
#include "tests/campaign/folder.h"

static const char *input(void) {
    return test_file("plain.cl", plain_case);
}

static size_t count_shared(const char *folder, const char *other) {
    StringList cases = test_files(folder, ".cl");
    size_t shared = 0;
    for (size_t i = 0; i < cases.count; i++)
        shared += file_exists(path_join(test_arena(), other, path_name(cases.at[i])));
    return shared;
}

/* Four epochs, so that the last is made with feedback from a device's failures. */
static void any_number_of_jobs_gives_the_same_cases(void **state) {
    (void)state;
    json_t *summaries[3];
    static const char *const settings[][2] = {
        {"1", "api-error@narrow-store"}, {"3", "api-error@narrow-store"}, {"2", ""}};
    for (size_t i = 0; i < COUNT_OF(settings); i++)
        summaries[i] = summary_of(FUZZ(settings[i][1], new_campaign(), input(), "--seed", "7", "--cases", "112", "-j",
                                       settings[i][0], "--without", "loop-many-trips"));
    assert_int_equal(test_json_integer(summaries[0], "cases"), 112);
    assert_true(test_json_integer(summaries[0], "failures") > 0);
    static const char *const keys[] = {"digest", "cases", "failures", "features", "corpus", "median_lines"};
    for (size_t i = 0; i < COUNT_OF(keys); i++)
        assert_true(json_equal(json_object_get(summaries[0], keys[i]), json_object_get(summaries[1], keys[i])));
    assert_string_not_equal(test_json_string(summaries[0], "digest"), test_json_string(summaries[2], "digest"));
}

static void shards_are_disjoint_and_repeat(void **state) {
    (void)state;
    static const char *const shards[] = {"0/2", "1/2", "1/2"};
    const char *kept[COUNT_OF(shards)];
    for (size_t i = 0; i < COUNT_OF(shards); i++) {
        kept[i] = test_folder();
        assert_status(FUZZ("", new_campaign(), input(), "--seed", "1", "--cases", "20", "--shard", shards[i],
                           "--keep-cases", kept[i]),
                      0);
    }
    assert_int_equal(count_shared(kept[0], kept[1]), 0);
    assert_int_equal(count_shared(kept[1], kept[2]), 20);
}

static void a_second_run_goes_on_with_the_folders_seed_and_corpus(void **state) {
    (void)state;
    const char *folder = new_campaign(), *kept[] = {test_folder(), test_folder()};
    json_t *first = summary_of(FUZZ("", folder, input(), "--seed", "5", "--cases", "20", "--keep-cases", kept[0]));
    StringList corpus = test_files(path_join(test_arena(), folder, "corpus"), ".cl");
    assert_int_equal(corpus.count + 1, test_json_integer(first, "corpus"));

    Ran ran = FUZZ("", folder, input(), "--cases", "20", "--keep-cases", kept[1]);
    assert_contains(ran.err, string_format(test_arena(), "seed 5, resuming at case %d, corpus of %zu",
                                           (int)test_json_integer(first, "next_case"), corpus.count + 1));
    assert_int_equal(test_json_integer(summary_of(ran), "cases"), 20);
    assert_int_equal(count_shared(kept[0], kept[1]), 1); /* the input */
}

static void the_oracle_runs_every_case_unless_it_is_lazy(void **state) {
    (void)state;
    json_t *eager = summary_of(RUN("cldiverge", "fuzz", input(), "-o", new_campaign(), "--json", "--seed", "1",
                                   "--cases", "3", "--only", "index", FAULTY_DEVICE));
    json_t *oracle = json_array_get(json_object_get(eager, "devices"), 0);
    assert_true(json_is_true(json_object_get(oracle, "oracle")));
    assert_int_equal(test_json_integer(oracle, "ok"), 3);

    json_t *lazy =
        summary_of(FUZZ("refuse", new_campaign(), input(), test_file("do.cl", do_loop_case), "--cases", "2"));
    assert_int_equal(test_json_integer(json_array_get(json_object_get(lazy, "devices"), 0), "ok"), 1);
    assert_int_equal(test_json_integer(device_in(lazy, "faulty"), "build-error"), 1);
}

static void an_undefined_input_is_left_out(void **state) {
    (void)state;
    const char *undefined = test_file("bad.cl", "//@ buffer out int[1]\n//@ run k(out) global 1\n"
                                                "__kernel void k(__global int *out) { out[1] = 1; }\n");
    assert_status(FUZZ("", new_campaign(), undefined, "--cases", "1"), 3);
    Ran ran = FUZZ("", new_campaign(), undefined, input(), "--cases", "1");
    assert_status(ran, 0);
    assert_contains(ran.err, "bad.cl is left out");
}

static bool never(void) {
    return false;
}

static void large_inputs_make_short_epochs(void **state) {
    (void)state;
    CampaignOptions options = {.cases = 5, .folder = new_campaign(), .read.limits = DEFAULT_LIMITS};
    static const int megabytes[] = {1, 1, 2, 20, 1};
    for (size_t i = 0; i < COUNT_OF(megabytes); i++)
        list_push(test_arena(), &options.inputs,
                  test_parse(string_format(test_arena(),
                                           "//@ buffer out char[%d]\n//@ run k(out) global 1 local 1\n"
                                           "kernel void k(global char *out) { out[0] = %zu; }",
                                           megabytes[i] << 20, i)));
    Stream stream;
    assert_int_equal(stream_open(&stream, &options, &options.generator, NULL), STATUS_OK);
    static const size_t sizes[] = {3, 1, 1};
    for (size_t i = 0; i < COUNT_OF(sizes); i++) {
        Epoch *epoch = stream_make(&stream, never);
        assert_int_equal(epoch->slots.count, sizes[i]);
        epoch_free(epoch);
    }
    assert_false(stream_has_more(&stream));
    stream_close(&stream);
}

int main(int argc, char **argv) {
    choose_tests(argc, argv);
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(any_number_of_jobs_gives_the_same_cases),
        cmocka_unit_test(shards_are_disjoint_and_repeat),
        cmocka_unit_test(a_second_run_goes_on_with_the_folders_seed_and_corpus),
        cmocka_unit_test(the_oracle_runs_every_case_unless_it_is_lazy),
        cmocka_unit_test(an_undefined_input_is_left_out),
        cmocka_unit_test(large_inputs_make_short_epochs),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
