/* The reader of the layer's records. The program under capture can write over them. */
#include "tests/support/support.h"

#include "fuzzer/cli/captured.h"
#include "tests/fuzz/sample_capture.h"

static Status read_sample(uint64_t image, uint64_t dimensions, Captured *out) {
    uint8_t record[SAMPLE_CAPACITY];
    Error error;
    return captured_read(test_arena(), (Bytes){record, sample_capture(image, dimensions, record)}, out, &error);
}

static void a_damaged_record_is_refused(void **state) {
    (void)state;
    Captured captured;
    assert_int_equal(read_sample(1, 1, &captured), STATUS_OK);
    assert_int_equal(test_parse(captured.text)->buffers.count, 2);
    assert_int_equal(read_sample(2, 1, &captured), STATUS_INVALID);
    assert_int_equal(read_sample(1, 0, &captured), STATUS_INVALID);
    assert_int_equal(read_sample(1, 4, &captured), STATUS_INVALID);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(a_damaged_record_is_refused)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
