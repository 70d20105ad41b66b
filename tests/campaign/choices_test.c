/* The campaign's decisions that need no driver: what to reduce, what is a fresh failure, and how to replay. */
#include "fuzzer/campaign/novelty.h"
#include "fuzzer/campaign/queue.h"
#include "fuzzer/campaign/replay.h"
#include "tests/support/support.h"

#include <math.h>

static const QueueChoice anyone = {.targets = UINT64_MAX, .targets_if_new = UINT64_MAX, .most_charged = INFINITY};

static QueuedFailure *add(Queue *queue, size_t target, const char *signature, size_t size, uint64_t features) {
    QueuedFailure *queued = NEW(test_arena(), QueuedFailure);
    *queued =
        (QueuedFailure){.target = target, .size = size, .program = size, .sketch.words = {features}, .covered = true};
    queued->outcome = (Outcome){.verdict = VERDICT_CRASH, .signature = signature};
    queue_add(queue, queued);
    return queued;
}

static Queue new_queue(void) {
    Queue queue;
    queue_start(&queue, test_arena(), 2);
    return queue;
}

static void small_and_unusual_failures_go_first(void **state) {
    (void)state;
    Queue queue = new_queue();
    QueuedFailure *unusual = add(&queue, 0, "", 300, 0xff00), *twin = add(&queue, 0, "", 110, 0xff);
    QueuedFailure *smallest = add(&queue, 0, "", 100, 0xff);
    assert_ptr_equal(queue_choose(&queue, anyone), smallest);
    queue_charge(&queue, smallest, 1, true);
    queue_remove(&queue, smallest);
    assert_ptr_equal(queue_choose(&queue, anyone), unusual);
    twin->covered = false;
    assert_ptr_equal(queue_choose(&queue, anyone), twin);
}

static void one_signature_is_never_reduced_twice_at_once(void **state) {
    (void)state;
    Queue queue = new_queue();
    add(&queue, 0, "a", 1, 1)->taken = true;
    add(&queue, 0, "a", 2, 1);
    add(&queue, 1, "a", 4, 1);
    add(&queue, 1, "", 1, 1);
    assert_null(queue_choose(&queue, anyone));
    QueuedFailure *other = add(&queue, 0, "b", 3, 1);
    assert_ptr_equal(queue_choose(&queue, anyone), other);
}

static void the_device_with_the_cheapest_findings_goes_first(void **state) {
    (void)state;
    Queue queue = new_queue();
    QueuedFailure *dear = add(&queue, 0, "", 1, 1), *cheap = add(&queue, 1, "", 1, 1);
    queue_charge(&queue, dear, 60, true);
    for (int i = 0; i < 20; i++) {
        assert_ptr_equal(queue_choose(&queue, anyone), cheap);
        queue_charge(&queue, cheap, 10, true);
    }
    unsigned misses = 0;
    for (; misses < 100 && queue_choose(&queue, anyone) == cheap; misses++) queue_charge(&queue, cheap, 10, false);
    assert_in_range(misses, 3, 10);
    assert_null(queue_choose(&queue, (QueueChoice){.targets = UINT64_MAX, .most_charged = 10}));
}

static void a_frequent_failure_does_not_crowd_out_a_rare_one(void **state) {
    (void)state;
    Queue queue = new_queue();
    QueuedFailure *rare = add(&queue, 1, "rare", 100000, 1);
    for (size_t i = 0; i < 1000; i++) add(&queue, 0, string_format(test_arena(), "%zu", i % 10), 2000 - i, 1);
    assert_int_equal(queue.count, QUEUE_CAPACITY);
    assert_int_equal(queue.dropped, 1001 - QUEUE_CAPACITY);
    assert_ptr_equal(queue_choose(&queue, (QueueChoice){.targets = 2, .most_charged = INFINITY}), rare);
    assert_int_equal(queue_choose(&queue, anyone)->size, 1001);
}

static void the_largest_failures_go_when_memory_is_short(void **state) {
    (void)state;
    Queue queue = new_queue();
    QueuedFailure *taken = add(&queue, 0, "taken", 1, 1), *huge = add(&queue, 0, "huge", 1, 1);
    taken->bytes = huge->bytes = (size_t)4 * QUEUE_BYTES;
    taken->taken = true;
    for (size_t i = 0; i < 4; i++) add(&queue, 0, "small", 100 + i, 1)->bytes = QUEUE_BYTES / 4;
    add(&queue, 0, "small", 200, 1)->bytes = 1;
    assert_int_equal(queue.dropped, 0);

    add(&queue, 0, "small", 300, 1);
    assert_int_equal(queue.dropped, 1);
    assert_ptr_equal(queue.at[0], taken);
    for (size_t i = 1; i < queue.count; i++) assert_string_equal(queue.at[i]->outcome.signature, "small");
}

static unsigned fresh_failures(Novelty *novelty, uint64_t feature, const char *signature) {
    FailureKey key =
        signature ? failure_key(0, &(Outcome){.verdict = VERDICT_CRASH, .signature = signature}) : (FailureKey){0};
    Yield yield = novelty_judge(novelty, (HashList){.at = (uint64_t[]){1, feature}, .count = 2}, &key, 1);
    assert_int_equal(yield.new_findings + yield.known_failures, signature != NULL);
    return yield.new_findings;
}

static void repeated_failures_stop_counting_as_fresh(void **state) {
    (void)state;
    Novelty novelty = {0};
    for (int i = 0; i < 100; i++) fresh_failures(&novelty, 2, NULL);
    assert_int_equal(fresh_failures(&novelty, 2, "assertion"), 1);
    assert_int_equal(fresh_failures(&novelty, 3, "assertion"), 0);
    unsigned fresh = 0;
    for (int i = 0; i < 10; i++) fresh += fresh_failures(&novelty, 4, "");
    assert_int_equal(fresh, 3);
    assert_int_equal(fresh_failures(&novelty, 5, ""), 1);
    novelty_free(&novelty);
}

static void new_signatures_add_no_counts_for_common_features(void **state) {
    (void)state;
    Novelty novelty = {0};
    for (int i = 0; i < 100; i++) fresh_failures(&novelty, 2, NULL);
    for (int i = 0; i < 50; i++) assert_int_equal(fresh_failures(&novelty, 2, string_format(test_arena(), "%d", i)), 1);
    assert_int_equal(novelty.failures.map.count, 50);
    novelty_free(&novelty);
}

static bool is_foreseen(const Novelty *novelty, uint64_t feature) {
    return novelty_foresees(novelty, (HashList){.at = (uint64_t[]){1, feature}, .count = 2});
}

static void a_feature_that_mostly_fails_in_one_way_is_foreseen(void **state) {
    (void)state;
    Novelty novelty = {0};
    for (int i = 0; i < 100; i++) fresh_failures(&novelty, 2, NULL);
    for (int i = 0; i < 3; i++) {
        assert_false(is_foreseen(&novelty, 3));
        fresh_failures(&novelty, 3, "assertion");
        fresh_failures(&novelty, 4, string_format(test_arena(), "assertion %d", i));
    }
    assert_true(is_foreseen(&novelty, 3));
    assert_false(is_foreseen(&novelty, 2) || is_foreseen(&novelty, 4) || is_foreseen(&novelty, 5));
    for (int i = 0; i < 4; i++) fresh_failures(&novelty, 3, NULL);
    assert_false(is_foreseen(&novelty, 3));
    novelty_free(&novelty);
}

static void a_rare_fault_needs_more_passes_to_be_fixed(void **state) {
    (void)state;
    assert_int_equal(replay_attempts(32, 32), 1);
    for (unsigned failures = 1; failures < 32; failures++)
        assert_true(pow(1 - failures / 32.0, replay_attempts(failures, 32)) < 0.001);
}

static void a_finding_follows_its_driver_to_the_next_version(void **state) {
    (void)state;
    TargetList targets = {0};
    Target all[] = {{.name = "pocl3"}, {.name = "pocl10"}, {.name = "pocl7"}, {.name = "intel"}, {.name = "other8"}};
    for (size_t i = 0; i < COUNT_OF(all); i++) list_push(test_arena(), &targets, &all[i]);
    assert_int_equal(replay_successor(targets, "pocl6"), 2);
    assert_int_equal(replay_successor(targets, "pocl8"), 1);
    assert_int_equal(replay_successor(targets, "pocl11"), SIZE_MAX);
    assert_int_equal(replay_successor(targets, "other"), SIZE_MAX);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(small_and_unusual_failures_go_first),
        cmocka_unit_test(one_signature_is_never_reduced_twice_at_once),
        cmocka_unit_test(the_device_with_the_cheapest_findings_goes_first),
        cmocka_unit_test(a_frequent_failure_does_not_crowd_out_a_rare_one),
        cmocka_unit_test(the_largest_failures_go_when_memory_is_short),
        cmocka_unit_test(new_signatures_add_no_counts_for_common_features),
        cmocka_unit_test(repeated_failures_stop_counting_as_fresh),
        cmocka_unit_test(a_feature_that_mostly_fails_in_one_way_is_foreseen),
        cmocka_unit_test(a_rare_fault_needs_more_passes_to_be_fixed),
        cmocka_unit_test(a_finding_follows_its_driver_to_the_next_version),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
