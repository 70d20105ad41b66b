/* The inputs that `make fuzz-readers` starts from. Those named found-* once made a reader fail. */
#include "core/base/file.h"
#include "tests/fuzz/readers.h"
#include "tests/support/support.h"

static void inputs_are_read_safely(void **state) {
    (void)state;
    StringList paths = test_files("tests/fuzz/inputs/readers", "");
    for (size_t i = 0; i < paths.count; i++) {
        Bytes input = {0};
        assert_int_equal(file_read(test_arena(), paths.at[i], 1 << 20, &input, NULL), STATUS_OK);
        Readings readings = read_every_way(test_arena(), input);
        if (readings.fault) fail_msg("%s: %s", paths.at[i], readings.fault);
        if (readings.cases == 0 && !string_starts_with(path_name(paths.at[i]), "found-"))
            fail_msg("%s gives no case, so it is a poor start for fuzzing", paths.at[i]);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(inputs_are_read_safely)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
