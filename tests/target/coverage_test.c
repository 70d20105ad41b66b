/* The edges of an instrumented library in a worker reach AFL++'s map, above the harness's part of it. */
#include "core/base/file.h"
#include "tests/support/support.h"

#include <sys/shm.h>

enum { HARNESS_PART = 1 << 16, MAP_SIZE = 1 << 17 };

static void edges_reach_the_map(void **state) {
    (void)state;
    if (!file_exists("/usr/bin/afl-clang-fast")) skip();
    const char *library = path_join(test_arena(), test_folder(), "libedges.so");
    const char *source = test_file("edges.c", "void *clGetExtensionFunctionAddress(const char *name) { return 0; }\n");
    assert_status(RUN("afl-clang-fast", "-shared", "-fPIC", source, "-o", library), 0);

    int id = shmget(IPC_PRIVATE, MAP_SIZE, 0600);
    const uint8_t *map = shmat(id, NULL, 0);
    shmctl(id, IPC_RMID, NULL);
    assert_int_not_equal((intptr_t)map, -1);
    Ran ran = RUN(string_format(test_arena(), "__AFL_SHM_ID=%d", id),
                  string_format(test_arena(), "OCL_ICD_VENDORS=%s", library),
                  string_format(test_arena(), "CLDIVERGE_DRIVERS=%s", test_folder()), "cldiverge", "devices");
    assert_contains(ran.out, "is not an OpenCL driver");
    size_t hits[2] = {0};
    for (size_t i = 0; i < MAP_SIZE; i++) hits[i >= HARNESS_PART] += map[i];
    shmdt(map);
    assert_int_equal(hits[0], 0);
    assert_true(hits[1] > 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(edges_reach_the_map)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
