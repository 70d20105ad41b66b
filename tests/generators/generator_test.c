/* The engine: what repeats, which mutants become parents, and how feedback moves the schedule. */
#include "tests/support/support.h"

#include "generators/engine/corpus.h"
#include "generators/engine/reach.h"
#include "generators/engine/schedule.h"
#include "generators/engine/step.h"

#include <string.h>

static StringList names(const char *list) {
    return string_split(test_arena(), list, ",");
}

static Generator *from_working_seeds(GeneratorOptions options) {
    Generator *generator = NULL;
    assert_int_equal(generator_new(&options, &generator, NULL), STATUS_OK);
    StringList seeds = test_files("seeds", "-working.cl");
    for (size_t i = 0; i < seeds.count; i++)
        assert_int_equal(generator_add(generator, test_load(seeds.at[i]), true, NULL), STATUS_OK);
    return generator;
}

static Mutant make(const Generator *generator, uint64_t n) {
    Mutant mutant;
    assert_true(generator_make(generator, test_arena(), n, &mutant));
    return mutant;
}

static bool learn(Generator *generator, const Mutant *mutant, Yield yield) {
    return generator_learn(generator, generator_feedback(generator, test_arena(), mutant), yield);
}

static void test_optional_families_are_rare_never_parents_and_only_for_targets_that_have_them(void **state) {
    (void)state;
    enum { MUTANTS = 40 };
    GeneratorOptions options = {.seed = 3};
    list_push(test_arena(), &options.offers, NEW(test_arena(), Needs));
    Generator *generator = from_working_seeds(options);
    unsigned optional = 0;
    for (uint64_t n = 0; n < MUTANTS; n++) {
        Mutant mutant = make(generator, n);
        bool is_optional = false;
        for (size_t i = 0; i < mutant.steps.count; i++) {
            Optional kind = mutations[mutant.steps.at[i]]->optional;
            assert_true(kind == OPTIONAL_NONE || kind == OPTIONAL_PRINTF || kind == OPTIONAL_C11);
            is_optional |= kind != OPTIONAL_NONE;
        }
        optional += is_optional;
        if (is_optional) assert_false(learn(generator, &mutant, (Yield){0}));
    }
    assert_in_range(optional, 1, MUTANTS / 2);
    generator_free(generator);
}

static const char *text_of(const Generator *generator, uint64_t n) {
    return case_print(test_arena(), make(generator, n).c);
}

static void test_a_case_depends_only_on_its_number_and_the_feedback(void **state) {
    (void)state;
    Generator *a = from_working_seeds((GeneratorOptions){.seed = 3}),
              *b = from_working_seeds((GeneratorOptions){.seed = 3});
    for (uint64_t epoch = 0; epoch < 3; epoch++) {
        Mutant forward[4], backward[4];
        for (uint64_t i = 0; i < 4; i++) {
            forward[i] = make(a, epoch * 4 + i);
            backward[3 - i] = make(b, epoch * 4 + 3 - i);
        }
        for (size_t i = 0; i < 4; i++) {
            assert_string_equal(case_print(test_arena(), forward[i].c), case_print(test_arena(), backward[i].c));
            assert_int_equal(learn(a, &forward[i], (Yield){0}), learn(b, &backward[i], (Yield){0}));
        }
    }
    assert_contains(make(a, 40).c->origin, " seed 3 case 40 parent ");
    generator_free(a);
    generator_free(b);
}

static void test_shards_divide_one_stream(void **state) {
    (void)state;
    Generator *whole = from_working_seeds((GeneratorOptions){.seed = 1});
    Generator *second = from_working_seeds((GeneratorOptions){.seed = 1, .shard = 1, .shards = 3});
    assert_string_equal(text_of(second, 2), text_of(whole, 7));
    assert_string_not_equal(text_of(second, 2), text_of(whole, 2));
    generator_free(whole);
    generator_free(second);
}

static void test_only_and_without_choose_the_steps(void **state) {
    (void)state;
    Generator *generator =
        from_working_seeds((GeneratorOptions){.only = names("loop,index-*"), .without = names("loop-nest")});
    for (uint64_t n = 0; n < 8; n++) {
        Mutant mutant = make(generator, n);
        for (size_t i = 0; i < mutant.steps.count; i++) {
            const char *name = mutations[mutant.steps.at[i]]->name;
            assert_true(string_starts_with(name, "loop-") || string_starts_with(name, "index-"));
            assert_string_not_equal(name, "loop-nest");
            assert_contains(mutant.c->origin, name);
        }
    }
    generator_free(generator);

    Error error;
    assert_int_equal(generator_new(&(GeneratorOptions){.only = names("loop-pel")}, &generator, &error), STATUS_INVALID);
    assert_contains(error.text, "did you mean 'loop-peel'");
    assert_int_equal(generator_new(&(GeneratorOptions){.without = names("*")}, &generator, &error), STATUS_INVALID);
    assert_contains(error.text, "leave no mutation");
}

static void test_a_failing_mutant_is_no_parent(void **state) {
    (void)state;
    Generator *generator = from_working_seeds((GeneratorOptions){.only = names("index")});
    size_t size = generator_corpus_size(generator);
    Mutant mutant = make(generator, 0);
    assert_false(learn(generator, &mutant, (Yield){.new_findings = 1}));
    assert_false(learn(generator, &mutant, (Yield){.known_failures = 1}));
    assert_int_equal(generator_corpus_size(generator), size);
    MutationCounts counts = generator_counts(generator)[mutant.steps.at[0]];
    assert_true(counts.found == 1 && counts.known == 1 && counts.new_features == 1);

    assert_true(learn(generator, &mutant, (Yield){0}));
    assert_false(learn(generator, &mutant, (Yield){0}));
    assert_int_not_equal(make(generator, 0).hash, mutant.hash);
    generator_free(generator);
}

static void test_the_corpus_is_bounded_and_keeps_seeds_and_rare_features(void **state) {
    (void)state;
    Generator *generator = NULL;
    assert_int_equal(generator_new(&(GeneratorOptions){0}, &generator, NULL), STATUS_OK);
    const Case *common = test_load("seeds/memset0_32-working.cl"), *rare = test_load("seeds/matrixRotate-working.cl");
    assert_int_equal(generator_add(generator, common, true, NULL), STATUS_OK);
    assert_int_equal(generator_add(generator, rare, false, NULL), STATUS_OK);
    for (int i = 0; i < CORPUS_CAPACITY + 20; i++)
        assert_int_equal(generator_add(generator, common, false, NULL), STATUS_OK);
    assert_int_equal(generator_corpus_size(generator), 1 + CORPUS_CAPACITY);
    bool is_seed = false;
    generator_corpus_case(generator, test_arena(), 0, &is_seed);
    assert_true(is_seed);
    assert_non_null(
        program_function(generator_corpus_case(generator, test_arena(), 1, &is_seed)->program, "matrixRotate"));
    generator_free(generator);
}

static void test_an_undefined_case_is_refused(void **state) {
    (void)state;
    Generator *generator = from_working_seeds((GeneratorOptions){0});
    Error error;
    const Case *c =
        test_parse("//@ buffer out int[1]\n//@ run k(out) global 1\nkernel void k(global int *out) { out[1] = 1; }");
    assert_int_equal(generator_add(generator, c, true, &error), STATUS_INVALID);
    assert_contains(error.text, "undefined");
    generator_free(generator);
}

static void test_a_seed_may_take_the_steps_that_the_user_allows(void **state) {
    (void)state;
    const Case *c = test_load("seeds/sort_analysis-working.cl");
    uint64_t steps = test_check(c).steps;
    Generator *strict = NULL, *lenient = NULL;
    Limits few = DEFAULT_LIMITS, many = DEFAULT_LIMITS;
    few.steps = steps / 2;
    many.steps = steps * 2;
    assert_int_equal(generator_new(&(GeneratorOptions){.limits = &few}, &strict, NULL), STATUS_OK);
    assert_int_equal(generator_new(&(GeneratorOptions){.limits = &many}, &lenient, NULL), STATUS_OK);
    assert_int_equal(generator_add(strict, c, true, NULL), STATUS_INVALID);
    assert_int_equal(generator_add(lenient, c, true, NULL), STATUS_OK);
    generator_free(strict);
    generator_free(lenient);
}

static Generator *from_seed(const Case *seed, const Limits *limits) {
    Generator *generator = NULL;
    assert_int_equal(generator_new(&(GeneratorOptions){.only = names("arith"), .limits = limits}, &generator, NULL),
                     STATUS_OK);
    assert_int_equal(generator_add(generator, seed, true, NULL), STATUS_OK);
    return generator;
}

/* Its four work-items read `in` at multiples of the stride. */
static Case *strided_case(size_t count, size_t stride, const Limits *limits) {
    const char *text = string_format(test_arena(),
                                     "//@ buffer in int[%zu] = 3 1 4 1 5\n//@ buffer out int[4]\n"
                                     "//@ run k(in, out) global 4 local 1\n"
                                     "kernel void k(global int *in, global int *out) {\n"
                                     "    out[get_global_id(0)] = in[get_global_id(0) * %zu] + 1;\n}",
                                     count, stride);
    Case *c = NULL;
    assert_int_equal(case_parse(test_arena(), "k.cl", string_bytes(text), &(ReadOptions){.limits = *limits}, &c, NULL),
                     STATUS_OK);
    return c;
}

static void test_large_buffers_are_cut_to_what_the_kernel_reaches(void **state) {
    (void)state;
    const Case *c = strided_case(100000, 1000, &DEFAULT_LIMITS);
    Check check = test_check(c);
    CheckedCase whole = checked_case_of(test_arena(), c, &check), trimmed;
    assert_true(trim_buffers(test_arena(), &whole, &trimmed));
    assert_int_equal(trimmed.c->buffers.at[0].count, 4096);
    assert_int_equal(trimmed.c->buffers.at[1].count, 4);
    assert_memory_equal(trimmed.check.allowed[1].bytes, check.allowed[1].bytes, 4 * sizeof(int));
    assert_false(trim_buffers(test_arena(), &trimmed, &(CheckedCase){0}));
}

static void test_a_mutant_that_stays_large_is_no_parent_and_does_not_vary(void **state) {
    (void)state;
    Generator *generator = from_seed(strided_case(100000, 33333, &DEFAULT_LIMITS), NULL);
    Mutant mutant = make(generator, 0);
    assert_int_equal(mutant.c->buffers.at[0].count, 100000);
    assert_false(learn(generator, &mutant, (Yield){0}));
    assert_false(generator_vary_inputs(generator, test_arena(), &mutant, &(Rng){1}, &(Case *){NULL}, &(Check){0}));
    generator_free(generator);
}

static void test_a_seed_may_have_the_buffers_that_the_user_allows(void **state) {
    (void)state;
    Limits limits = DEFAULT_LIMITS;
    size_t count = limits.buffer_bytes / sizeof(int) + 1;
    limits.buffer_bytes *= 2;
    Generator *generator = from_seed(strided_case(count, 1, &limits), &limits);
    assert_false(case_is_large(make(generator, 0).c));
    generator_free(generator);
}

static void test_mutants_keep_to_a_lowered_limit(void **state) {
    (void)state;
    const Case *seed = strided_case(8, 1, &DEFAULT_LIMITS);
    Limits limits = DEFAULT_LIMITS;
    limits.steps = 4 * test_check(seed).steps;
    Generator *held = from_seed(seed, &limits), *free_to_grow = from_seed(seed, NULL);
    size_t made = 0, past = 0;
    for (uint64_t n = 0; n < 32 || (made == 0 && n < 256); n++) {
        past += make(free_to_grow, n).check.steps > limits.steps;
        Mutant mutant;
        if (!generator_make(held, test_arena(), n, &mutant)) continue;
        made++;
        Check again;
        check_case(test_arena(), mutant.c, &(CheckOptions){.limits = limits}, &again);
        assert_int_equal(again.verdict, CHECK_DEFINED);
    }
    assert_true(made > 0);
    assert_true(past > 0);
    generator_free(held);
    generator_free(free_to_grow);
}

static void test_feedback_teaches_the_same_after_it_has_waited(void **state) {
    (void)state;
    enum { COUNT = 24 };
    Generator *prompt = from_working_seeds((GeneratorOptions){0}), *late = from_working_seeds((GeneratorOptions){0});
    const Feedback *feedbacks[COUNT];
    Mutant mutants[COUNT];
    for (uint64_t n = 0; n < COUNT; n++) {
        Arena scratch = {0};
        Mutant mutant;
        assert_true(generator_make(late, &scratch, n, &mutant));
        feedbacks[n] = generator_feedback(late, test_arena(), &mutant);
        arena_free(&scratch);
        mutants[n] = make(prompt, n);
    }
    size_t joined = 0;
    for (size_t n = 0; n < COUNT; n++) {
        bool joins = learn(prompt, &mutants[n], (Yield){0});
        assert_int_equal(generator_learn(late, feedbacks[n], (Yield){0}), joins);
        joined += joins;
    }
    assert_in_range(joined, 1, COUNT - 1);
    assert_memory_equal(generator_counts(prompt), generator_counts(late), mutation_count * sizeof(MutationCounts));
    assert_string_equal(text_of(prompt, COUNT), text_of(late, COUNT));
    generator_free(prompt);
    generator_free(late);
}

static void test_weights_follow_the_record(void **state) {
    (void)state;
    Arena *arena = test_arena();
    bool *enabled = NULL;
    assert_int_equal(schedule_enable(arena, &(GeneratorOptions){.only = names("loop")}, &enabled, NULL), STATUS_OK);
    MutationCounts *counts = NEW_ARRAY(arena, MutationCounts, mutation_count);
    for (size_t i = 0; i < 4; i++) counts[i] = (MutationCounts){.admitted = 100, .new_features = 10, .known = 10};
    counts[1].found = 10;
    counts[2].new_features = 80;
    counts[3].known = 80;
    const uint64_t *weights = schedule_weights(arena, enabled, counts, &(Payoffs){0}, &(Rng){1});
    double shift[4];
    for (size_t i = 0; i < 4; i++) shift[i] = (double)weights[i] / mutations[i]->weight;
    assert_true(shift[1] > 1.5 * shift[0] && shift[2] > 1.5 * shift[0] && shift[3] < shift[0] / 1.5 && shift[3] > 0);
}

static size_t index_of(const char *name) {
    size_t index = 0;
    while (!string_equal(mutations[index]->name, name)) index++;
    return index;
}

/* Each family finds as much as the other in all, so only a record for each target can tell them apart. */
static void test_mutants_are_made_for_the_target_on_which_their_family_pays(void **state) {
    (void)state;
    Arena *arena = test_arena();
    size_t steps[] = {index_of("dense-loop"), index_of("sync-tree")};
    size_t siblings[] = {index_of("dense-chain"), index_of("sync-nest")};
    Payoffs both = {0}, first = {0};
    for (size_t i = 0; i < 400; i++) {
        Feedback feedback = {.cost = 1};
        list_push(arena, &feedback.steps, steps[i % 2]);
        uint64_t found_on = i % 10 < 2 ? 1ULL << i % 2 : 0;
        schedule_credit(arena, &both, &feedback, (Yield){.ran_on = 3, .found_on = found_on});
        schedule_credit(arena, &first, &feedback, (Yield){.ran_on = 1, .found_on = found_on});
    }
    bool *enabled = NULL;
    assert_int_equal(schedule_enable(arena, &(GeneratorOptions){0}, &enabled, NULL), STATUS_OK);
    const MutationCounts *counts = NEW_ARRAY(arena, MutationCounts, mutation_count);
    unsigned dense_favoured[2] = {0};
    for (uint64_t n = 0; n < 200; n++) {
        const uint64_t *weights = schedule_weights(arena, enabled, counts, n % 2 ? &both : &first, &(Rng){n});
        dense_favoured[n % 2] += weights[siblings[0]] / mutations[siblings[0]]->weight >
                                 weights[siblings[1]] / mutations[siblings[1]]->weight;
    }
    assert_in_range(dense_favoured[0], 90, 100);
    assert_in_range(dense_favoured[1], 35, 65);
}

static void test_varied_inputs_share_the_program_and_leave_the_mutant_alone(void **state) {
    (void)state;
    Generator *generator = from_working_seeds((GeneratorOptions){.without = names("dense")});
    size_t varied = 0;
    for (uint64_t n = 0; n < 10; n++) {
        Mutant mutant = make(generator, n);
        const char *before = case_print_directives(test_arena(), mutant.c);
        Case *c = NULL;
        Check check;
        if (!generator_vary_inputs(generator, test_arena(), &mutant, &(Rng){n}, &c, &check)) continue;
        varied++;
        assert_ptr_equal(c->program, mutant.c->program);
        assert_int_equal(test_check(c).verdict, CHECK_DEFINED);
        assert_string_not_equal(case_print_directives(test_arena(), c), before);
        assert_string_equal(case_print_directives(test_arena(), mutant.c), before);
    }
    assert_in_range(varied, 5, 10);
    generator_free(generator);
}

static void test_reach_leaves_out_what_no_output_needs(void **state) {
    (void)state;
    const Case *c = test_parse("//@ buffer out int[1]\n//@ run k(out) global 1\n"
                               "kernel void k(global int *out) {\n"
                               "    int guard = 1;\n"
                               "    int idle = 2;\n"
                               "    int value = 0;\n"
                               "    if (guard) value = 3;\n"
                               "    for (int i = 0; i < 4; i++) idle += value;\n"
                               "    out[0] = value;\n"
                               "}\n");
    Check check = test_check(c);
    const bool *reaches = reach_outputs(test_arena(), c, &check), expected[] = {true, false, true, true, false, true};
    NodeList statements = c->program->functions.at[0]->body->items;
    for (size_t i = 0; i < COUNT_OF(expected); i++) assert_int_equal(reaches[statements.at[i]->id], expected[i]);
}

static HashList features_of(const char *statement) {
    const Case *c = test_parse(string_format(test_arena(),
                                             "//@ buffer out int[1]\n//@ run k(out, int(0)) global 1\n"
                                             "kernel void k(global int *out, int n) { %s }",
                                             statement));
    Check check = test_check(c);
    return case_features(test_arena(), c, &check);
}

static bool same_features(const char *first, const char *second) {
    HashList a = features_of(first), b = features_of(second);
    return a.count == b.count && memcmp(a.at, b.at, a.count * sizeof *a.at) == 0;
}

static void test_features_see_what_ran_and_not_names_or_values(void **state) {
    (void)state;
    assert_true(same_features("int a = n + 1; *out = a;", "int b = n + 7; *out = b;"));
    assert_true(same_features("if (n) *out = n + 1;", "if (n) *out = clz(n);"));
    assert_false(same_features("*out = n + 1;", "*out = n * 1;"));
    assert_false(same_features("int a = n; *out = a;", "short a = n; *out = a;"));
    assert_true(same_features("*out = get_local_id(0);", "*out = get_local_id(2);"));
    assert_true(same_features("int a[2] = {1, 2}; *out = a[n];", "int a[2] = {0, 5}; *out = a[n];"));
}

static bool has_new_feature(const char *known, const char *statement) {
    HashList old = features_of(known), features = features_of(statement);
    for (size_t i = 0; i < features.count; i++)
        if (!memmem(old.at, old.count * sizeof *old.at, &features.at[i], sizeof *old.at)) return true;
    return false;
}

static void test_a_chain_through_variables_is_a_feature(void **state) {
    (void)state;
#define COPYING(name) "for (int i = 0; i < 3; i++) { int a = i * 3; int b = i >> 1; int c = " name "; *out = c - 1; }"
    assert_true(has_new_feature(COPYING("a"), COPYING("b")));
    assert_true(has_new_feature(COPYING("b"), COPYING("a")));
    assert_false(has_new_feature(COPYING("a"), COPYING("n")));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_a_case_depends_only_on_its_number_and_the_feedback),
        cmocka_unit_test(test_optional_families_are_rare_never_parents_and_only_for_targets_that_have_them),
        cmocka_unit_test(test_shards_divide_one_stream),
        cmocka_unit_test(test_only_and_without_choose_the_steps),
        cmocka_unit_test(test_a_failing_mutant_is_no_parent),
        cmocka_unit_test(test_the_corpus_is_bounded_and_keeps_seeds_and_rare_features),
        cmocka_unit_test(test_an_undefined_case_is_refused),
        cmocka_unit_test(test_a_seed_may_take_the_steps_that_the_user_allows),
        cmocka_unit_test(test_large_buffers_are_cut_to_what_the_kernel_reaches),
        cmocka_unit_test(test_a_mutant_that_stays_large_is_no_parent_and_does_not_vary),
        cmocka_unit_test(test_a_seed_may_have_the_buffers_that_the_user_allows),
        cmocka_unit_test(test_mutants_keep_to_a_lowered_limit),
        cmocka_unit_test(test_feedback_teaches_the_same_after_it_has_waited),
        cmocka_unit_test(test_weights_follow_the_record),
        cmocka_unit_test(test_mutants_are_made_for_the_target_on_which_their_family_pays),
        cmocka_unit_test(test_a_chain_through_variables_is_a_feature),
        cmocka_unit_test(test_varied_inputs_share_the_program_and_leave_the_mutant_alone),
        cmocka_unit_test(test_reach_leaves_out_what_no_output_needs),
        cmocka_unit_test(test_features_see_what_ran_and_not_names_or_values),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
