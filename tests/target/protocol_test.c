/* Frames: what is encoded decodes, and damaged bytes never do harm. */
#include "core/base/file.h"
#include "core/base/random.h"
#include "tests/fuzz/protocol.h"
#include "tests/support/support.h"

#include <string.h>

static Bytes encode(const Message *message) {
    size_t size = message_encode(message, NULL, 0);
    uint8_t *frame = NEW_ARRAY(test_arena(), uint8_t, size);
    assert_int_equal(message_encode(message, frame, size), size);
    return (Bytes){frame, size};
}

static Bytes trial_frame(uint64_t buffer_index) {
    WireBuffer buffer = {.data = {(const uint8_t *)"a\0cd", 4}, .readonly = true};
    WireArgument arguments[] = {{.kind = WIRE_BUFFER, .number = buffer_index}, {.kind = WIRE_LOCAL, .number = 64}};
    WireLaunch launch = {"k", arguments, 2, 2, {8, 1ULL << 40, 1}, {4, 1, 1}, {0, 3, 0}, false};
    return encode(&(Message){.kind = MESSAGE_TRIAL,
                             .timeout_ms = 1500,
                             .trial = {.buffers = &buffer, .launches = &launch, .buffer_count = 1, .launch_count = 1}});
}

static void a_trial_survives_the_trip(void **state) {
    (void)state;
    Bytes frame = trial_frame(0);
    Message message;
    assert_true(message_decode(frame.at, frame.size, &message));
    assert_int_equal(message.timeout_ms, 1500);
    assert_memory_equal(message.trial.buffers[0].data.at, "a\0cd", 4);
    assert_true(message.trial.buffers[0].readonly);
    assert_string_equal(message.trial.launches[0].kernel, "k");
    assert_int_equal(message.trial.launches[0].global[1], 1ULL << 40);
    assert_int_equal(message.trial.launches[0].arguments[1].number, 64);
    message_free(&message);
}

/* A remote worker may be from another build, so the bytes themselves are the contract. */
static void the_layout_is_fixed(void **state) {
    (void)state;
    static const char expected[] = "CLD\2\3\0\0\0\22\0\0\0"
                                   "\7\0\0\0\0\0\0\0"
                                   "\2\0\0\0\0\0\0\0k";
    Bytes frame = encode(&(Message){.kind = MESSAGE_KERNEL, .timeout_ms = 7, .text = "k"});
    assert_int_equal(frame.size, sizeof expected);
    assert_memory_equal(frame.at, expected, sizeof expected);
}

static void streams_are_told_apart(void **state) {
    (void)state;
    Bytes frame = trial_frame(0);
    size_t size;
    for (size_t cut = 0; cut < frame.size; cut++) assert_int_equal(frame_state(frame.at, cut, &size), FRAME_PARTIAL);
    assert_int_equal(frame_state((const uint8_t *)"Welcome", 7, &size), FRAME_GARBAGE);
    uint8_t *newer = arena_copy(test_arena(), frame.at, frame.size);
    newer[3]++;
    assert_int_equal(frame_state(newer, frame.size, &size), FRAME_OTHER_VERSION);
}

static void an_argument_must_name_a_buffer_that_exists(void **state) {
    (void)state;
    Bytes frame = trial_frame(1);
    Message message;
    assert_false(message_decode(frame.at, frame.size, &message));
}

static void a_call_must_name_slots_that_exist(void **state) {
    (void)state;
    for (uint64_t slot = SLOT_QUEUE; slot <= SLOT_FIRST_BUFFER; slot++) {
        WireOperand operands[] = {{.number = 1}, {.kind = OPERAND_SLOTS, .list = &slot, .count = 1}};
        WireTrial trial = {.calls = &(WireCall){CALL_clWaitForEvents, 0, operands, 2},
                           .call_count = 1,
                           .slot_count = SLOT_FIRST_BUFFER};
        Bytes frame = encode(&(Message){.kind = MESSAGE_TRIAL, .trial = trial});
        assert_int_equal(try_frame(frame.at, frame.size), slot < SLOT_FIRST_BUFFER);
    }
}

static void damaged_frames_are_refused_or_read_exactly(void **state) {
    (void)state;
    Bytes frame = trial_frame(0);
    Rng rng = {1};
    size_t refused = 0, rounds = 20000;
    uint8_t *damaged = malloc(frame.size);
    for (size_t round = 0; round < rounds; round++) {
        memcpy(damaged, frame.at, frame.size);
        for (size_t hits = 1 + round % 3; hits--;) {
            size_t at = rng_below(&rng, frame.size);
            damaged[at] = (uint8_t)rng_below(&rng, round % 2 ? 256 : 16);
        }
        refused += !try_frame(damaged, frame.size);
    }
    assert_in_range(refused, 1, rounds - 1);
    free(damaged);
}

static void the_fuzzers_inputs_are_still_frames(void **state) {
    (void)state;
    StringList paths = test_files("tests/fuzz/inputs/protocol", "");
    for (size_t i = 0; i < paths.count; i++) {
        Bytes bytes;
        assert_int_equal(file_read(test_arena(), paths.at[i], SIZE_MAX, &bytes, NULL), STATUS_OK);
        if (!try_frame(bytes.at, bytes.size) && strstr(paths.at[i], "sample-")) fail_msg("%s is refused", paths.at[i]);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_trial_survives_the_trip),
        cmocka_unit_test(the_layout_is_fixed),
        cmocka_unit_test(streams_are_told_apart),
        cmocka_unit_test(an_argument_must_name_a_buffer_that_exists),
        cmocka_unit_test(a_call_must_name_slots_that_exist),
        cmocka_unit_test(damaged_frames_are_refused_or_read_exactly),
        cmocka_unit_test(the_fuzzers_inputs_are_still_frames),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
