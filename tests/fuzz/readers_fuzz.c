/* The fuzz target for the readers of cases, piglit tests and .sim files. */
#include "tests/fuzz/readers.h"

#include <stdio.h>
#include <stdlib.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    Arena arena = {0};
    uint8_t *terminated = arena_alloc(&arena, size + 1, 1); /* as file_read() gives it */
    for (size_t i = 0; i < size; i++) terminated[i] = data[i];
    Readings readings = read_every_way(&arena, (Bytes){terminated, size});
    if (readings.fault) {
        (void)fprintf(stderr, "%s\n", readings.fault);
        abort();
    }
    arena_free(&arena);
    return 0;
}
